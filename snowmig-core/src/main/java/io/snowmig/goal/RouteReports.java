package io.snowmig.goal;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.deploy.Deployment;
import io.snowmig.diagnostic.Log;
import io.snowmig.parity.ParityResult;
import io.snowmig.report.Document;
import io.snowmig.report.HtmlReport;
import io.snowmig.report.JunitReport;
import io.snowmig.report.MigrationPage;
import io.snowmig.report.Page;
import io.snowmig.result.Conversion;
import io.snowmig.result.Details;
import io.snowmig.route.convert.PunchList;
import io.snowmig.route.convert.Route;
import io.snowmig.route.convert.RouteSettings;
import io.snowmig.route.prove.Incrementals;
import io.snowmig.route.prove.RouteDeployer;
import io.snowmig.route.read.DbtSource;
import io.snowmig.route.report.Checklists;
import io.snowmig.route.report.RouteDashboard;
import io.snowmig.run.Phase;
import io.snowmig.run.ResultFiles;
import io.snowmig.run.Run;
import io.snowmig.run.Workspace;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes what people read of a route's run, from as much of it as is done. */
record RouteReports(Run run, RouteSettings settings, Log log) {
    static final String BUILDS = "builds.json";
    static final String INCREMENTALS = "incremental.json";

    <T> T read(String file, Class<T> type) {
        return ResultFiles.read(run.workspace().work().resolve(file), type);
    }

    Details details() {
        return ResultFiles.read(run.workspace().details(), Details.class);
    }

    /** @param parity null before it has run */
    void write(DbtSource source, Conversion conversion, @Nullable ParityResult parity) {
        Workspace workspace = run.workspace();
        Route route = settings.route();
        boolean deployed = run.isDone(Phase.DEPLOY_ISOLATED);
        Incrementals loads = deployed ? read(INCREMENTALS, Incrementals.class) : new Incrementals(1, List.of());
        PunchList files = PunchList.of(source, settings, conversion, new Choices(run).waivers()::reasonFor);
        Document checklists = new Checklists(
                        route,
                        conversion,
                        files,
                        Checklists.sameMaterialization(
                                source, DbtSource.read(settings.project(), settings.leftOut()), route),
                        deployed ? read(BUILDS, RouteDeployer.Builds.class).target() : null,
                        loads.models(),
                        parity == null ? List.of() : parity.objects())
                .document();
        ResultFiles.writeJson(workspace.work().resolve("punch-list.json"), files);
        ResultFiles.writeText(workspace.work().resolve("punch-list.md"), checklists.markdown());
        // A profile may hold a password, and the report gets passed on.
        Conversion shown = conversion.withObjects(conversion.objects().stream()
                .filter(object ->
                        object.kind() != ObjectKind.FILE || !object.name().contains("profile"))
                .toList());
        MigrationPage migration =
                new MigrationPage(route.title(), Route.title(route.from()), shown, details(), settings.project());
        if (parity == null) {
            HtmlReport.write(workspace.htmlReport(), with(migration.converted(), checklists));
            log.info(String.format(
                    Locale.ROOT,
                    "%.1f%% of the files are migrated. changes.patch, punch-list.md and report.html are in %s",
                    files.percentMigrated(),
                    workspace.work()));
            return;
        }
        Deployment deployment = run.result(Phase.DEPLOY_ISOLATED, Deployment.class);
        RouteDashboard dashboard = new RouteDashboard(route, conversion, deployment, loads, parity);
        HtmlReport.write(
                workspace.htmlReport(),
                with(migration.compared(deployment, parity, dashboard.nextSteps()), checklists));
        ResultFiles.writeText(workspace.dashboard(), dashboard.text());
        ResultFiles.writeText(workspace.junitReport(), JunitReport.of(parity));
        parity.lines().forEach(parity.passed() ? log::info : log::warn);
        ("\n" + dashboard.text() + "\n").lines().forEach(log::info);
        log.info("The results are in " + workspace.work());
    }

    private static Page with(Page page, Document tab) {
        return new Page(
                page.title(),
                page.sourceLanguage(),
                page.verdict(),
                page.facts(),
                page.nextSteps(),
                page.columns(),
                page.objects(),
                page.rules(),
                page.causes(),
                page.vault(),
                List.of(tab));
    }
}
