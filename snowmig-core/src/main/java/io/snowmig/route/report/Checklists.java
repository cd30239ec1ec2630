package io.snowmig.route.report;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.parity.Verdict;
import io.snowmig.report.Document;
import io.snowmig.result.Conversion;
import io.snowmig.result.ConvertedObject;
import io.snowmig.route.convert.PunchList;
import io.snowmig.route.convert.Route;
import io.snowmig.route.prove.Incrementals;
import io.snowmig.route.prove.SideBuild;
import io.snowmig.route.read.ConfigValues;
import io.snowmig.route.read.DbtNode;
import io.snowmig.route.read.DbtSource;
import io.snowmig.route.read.NodeGraph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The text of punch-list.md.
 *
 * @param build null before a deployment
 * @param materialized the names of the models that the new project materializes as the old one does
 */
public record Checklists(
        Route route,
        Conversion conversion,
        PunchList files,
        Set<String> materialized,
        @Nullable SideBuild build,
        List<Incrementals.Load> loads,
        List<Verdict> verdicts) {
    private static final String NOT_NEEDED = "n/a";

    /** snowmig does none of these. */
    static List<String> cutover(Route route) {
        List<String> steps = new ArrayList<>();
        if (route == Route.DATABRICKS_TO_SNOWFLAKE) {
            steps.add("set TIMEZONE to UTC for dbt's Snowflake user, as the converted SQL expects.");
        }
        steps.addAll(List.of(
                "keep both projects in a parallel run, and compare them with snowmig.sourceTarget.",
                "copy each snapshot's history, then do a full refresh in production with dbt build --full-refresh.",
                "run dbt test, then dbt docs generate.",
                "repoint the exposures and reports, then stop the old schedule."));
        return steps;
    }

    public static Set<String> sameMaterialization(DbtSource old, DbtSource moved, Route route) {
        Map<String, Optional<String>> now = new HashMap<>();
        NodeGraph.of(moved, route.to()).nodes().stream()
                .filter(DbtNode::hasRows)
                .forEach(node -> now.put(node.name(), node.materialization(moved.evaluator(route.to()))));
        ConfigValues values = old.evaluator(route.from());
        return NodeGraph.of(old, route.from()).nodes().stream()
                .filter(node -> node.hasRows() && node.materialization(values).equals(now.get(node.name())))
                .map(DbtNode::name)
                .collect(Collectors.toSet());
    }

    public Document document() {
        Map<String, Verdict.Status> twice = new HashMap<>();
        loads.forEach(load -> twice.put(load.name(), load.status()));
        Map<String, Verdict.Status> compared = new HashMap<>();
        verdicts.forEach(verdict -> compared.put(verdict.name(), verdict.status()));
        List<List<String>> models = conversion.objects().stream()
                .filter(object -> object.kind() == ObjectKind.MODEL || object.kind() == ObjectKind.SNAPSHOT)
                .map(object -> row(object, twice.get(object.name()), compared.get(object.name())))
                .toList();
        return new Document("Punch list")
                .paragraph(String.format(
                        Locale.ROOT,
                        "%.1f%% of the source's %d files are migrated.",
                        files.percentMigrated(),
                        files.files().size()))
                .heading("Files that are not simply migrated")
                .table(
                        List.of("File", "Status", "Reason", "Owner"),
                        files.files().stream()
                                .filter(file -> file.status() != PunchList.Status.MIGRATED)
                                .map(file -> List.of(
                                        file.path(),
                                        file.status().name(),
                                        Objects.requireNonNullElse(file.reason(), "It is now " + file.movedTo()),
                                        Objects.requireNonNullElse(file.owner(), "")))
                                .toList())
                .heading("Models")
                .table(
                        List.of(
                                "Model",
                                "built",
                                "tested",
                                "run twice",
                                "compared",
                                "configs cleaned",
                                "same materialization"),
                        models)
                .heading("Cutover")
                .list(cutover(route));
    }

    private List<String> row(
            ConvertedObject object, Verdict.@Nullable Status twice, Verdict.@Nullable Status compared) {
        String name = object.name();
        boolean built = build != null && build.relations().containsKey(name);
        Boolean tested = build == null ? null : build.testsPassed().get(name);
        boolean converted = object.status() == ConvertedObject.Status.CONVERTED;
        List<String> proof = List.of(
                box(built),
                built && tested == null ? "no tests" : box(Boolean.TRUE.equals(tested)),
                built && twice == null ? NOT_NEEDED : box(twice == Verdict.Status.PASS),
                box(compared == Verdict.Status.PASS));
        return Stream.of(
                        List.of(name),
                        object.yieldsRows() ? proof : Collections.nCopies(proof.size(), NOT_NEEDED),
                        List.of(box(converted), box(materialized.contains(name))))
                .flatMap(List::stream)
                .toList();
    }

    private static String box(boolean done) {
        return done ? "☑" : "☐";
    }
}
