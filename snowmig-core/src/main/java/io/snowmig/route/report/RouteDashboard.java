package io.snowmig.route.report;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.deploy.Deployment;
import io.snowmig.diagnostic.Code;
import io.snowmig.parity.ParityResult;
import io.snowmig.parity.Verdict.Status;
import io.snowmig.report.Dashboard;
import io.snowmig.result.Conversion;
import io.snowmig.result.ConvertedObject;
import io.snowmig.route.convert.Route;
import io.snowmig.route.prove.Incrementals;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The text of dashboard.md, in the shape that every route gives it. */
public record RouteDashboard(
        Route route, Conversion conversion, Deployment deployment, Incrementals incrementals, ParityResult parity) {
    public String text() {
        long models = count(ObjectKind.MODEL);
        long refused = conversion.objects().stream()
                .filter(object ->
                        object.kind() == ObjectKind.MODEL && object.status() == ConvertedObject.Status.REFUSED)
                .count();
        boolean ran = !deployment.rehearsal() || route != Route.SNOWFLAKE_TO_FABRIC;
        return String.format(
                Locale.ROOT,
                """
                # %s dbt Migration Dashboard

                Scope:        %d objects (%d models, %d seeds, %d snapshots, %d reports)
                Route:        %s
                Target:       %s  (NOT prod)%s

                ## Conversion
                Models created:   %d  (%d refused)
                Sources defined:  %d
                TRAP rewrites:    %s

                ## Deployment
                dbt build:        %s (%d models, %d tests, %ds)
                Second run:       %d / %d incremental models and snapshots pass
                Objects landed:   %d in %s

                %s""",
                route.title(),
                parity.objects().size(),
                models,
                conversion.objects().stream()
                        .filter(object -> object.kind() == ObjectKind.SEED && object.yieldsRows())
                        .count(),
                count(ObjectKind.SNAPSHOT),
                count(ObjectKind.REPORT),
                route,
                deployment.boundary(),
                deployment.rehearsal() ? "  (" + rehearsal() + ")" : "",
                models - refused,
                refused,
                count(ObjectKind.SOURCE),
                Dashboard.rewrites(conversion),
                !ran ? "NOT RUN" : deployment.passed() ? "PASS" : "FAIL",
                deployment.models(),
                deployment.tests(),
                Math.round(deployment.seconds()),
                incrementals.models().stream()
                        .filter(load -> load.status() == Status.PASS)
                        .count(),
                incrementals.models().size(),
                deployment.relations().size(),
                deployment.boundary(),
                Dashboard.ending(parity, "", nextSteps()));
    }

    private long count(ObjectKind kind) {
        return conversion.objects().stream()
                .filter(object -> object.kind() == kind)
                .count();
    }

    private String rehearsal() {
        return switch (route) {
            case SNOWFLAKE_TO_DATABRICKS -> "rehearsal on local Spark with Delta, not Databricks";
            case DATABRICKS_TO_SNOWFLAKE -> "rehearsal on a local emulator, not Snowflake";
            case SNOWFLAKE_TO_FABRIC -> "compiled and parsed only: nothing runs Fabric locally";
        };
    }

    public List<String> nextSteps() {
        List<String> steps = new ArrayList<>();
        if (!deployment.passed() || !parity.passed()) {
            steps.add("Settle what failed or is unverified. punch-list.md shows what each model still lacks.");
        }
        for (Code code : List.of(Code.SECURITY_LOST, Code.REFRESH_LOST, Code.PACKAGE, Code.CHECK_BY_HAND)) {
            List<String> names = conversion.objects().stream()
                    .filter(object -> object.findings().stream().anyMatch(finding -> finding.code() == code))
                    .map(ConvertedObject::name)
                    .toList();
            if (!names.isEmpty()) {
                steps.add(code + " in " + names.get(0)
                        + (names.size() > 1 ? " and " + (names.size() - 1) + " more" : "") + ": " + code.advice());
            }
        }
        if (deployment.rehearsal()) {
            steps.add("Repeat this on " + Route.title(route.to())
                    + " itself: -Dsnowmig.target=migration -Dsnowmig.approve=true.");
        }
        steps.addAll(Checklists.cutover(route).stream()
                .map(step -> "Cutover: " + step)
                .toList());
        return steps;
    }
}
