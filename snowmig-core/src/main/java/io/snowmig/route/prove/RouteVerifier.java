package io.snowmig.route.prove;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.dbt.Dbt;
import io.snowmig.dbt.Manifest;
import io.snowmig.dbt.Manifest.Node;
import io.snowmig.dbt.ProjectFolder;
import io.snowmig.dbt.RunResults;
import io.snowmig.dbt.Selection;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.isolation.Isolation;
import io.snowmig.result.Conversion;
import io.snowmig.result.ConvertedObject;
import io.snowmig.route.convert.RouteSettings;
import io.snowmig.route.read.DbtSource;
import io.snowmig.route.warehouse.Platform;
import io.snowmig.route.warehouse.Warehouse;
import io.snowmig.verify.Listing;
import io.snowmig.verify.Statements;
import io.snowmig.verify.Verification;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Checks that the new project compiles, and stays in the run's schemas. */
public final class RouteVerifier {
    /** A project that may be built. */
    public record Verified(
            Dbt dbt, BuildPlan plan, Isolation isolation, Verification verification, String fingerprint) {}

    private final Workbench bench;
    private final RouteSettings settings;
    private final Conversion conversion;
    private final Feeds feeds;

    public RouteVerifier(Workbench bench, Conversion conversion) {
        this.bench = bench;
        this.settings = bench.options().settings();
        this.conversion = conversion;
        feeds = new Feeds(
                DbtSource.read(settings.source(), settings.leftOut()),
                settings,
                bench.options().target() == null);
    }

    /** @param record is given the verdict on isolation, before a bad one stops the build */
    public Verified verify(Consumer<Isolation> record) {
        Warehouse target = bench.target();
        String fingerprint = ProjectFolder.read(settings.project()).fingerprint();
        Dbt dbt = bench.dbt(
                "new",
                target,
                new BuildCopy(
                        DbtSource.read(settings.project(), settings.leftOut()),
                        bench.options().prefix(),
                        feeds,
                        target.reality() != Warehouse.Reality.REAL,
                        bench.clock(target)));
        Manifest manifest = dbt.parse();
        Map<String, String> obstacles = new HashMap<>();
        for (ConvertedObject object : conversion.objects()) {
            Optional.ofNullable(
                            object.status() == ConvertedObject.Status.REFUSED
                                    ? object.name() + " was refused."
                                    : object.unverifiable())
                    .filter(reason -> object.kind() != ObjectKind.MACRO)
                    .ifPresent(reason -> obstacles.put(object.name(), reason));
        }
        Function<Node, Optional<String>> refused = node -> Optional.ofNullable(obstacles.getOrDefault(
                BuildPlan.nameOf(node),
                obstacles.get(node.testMetadata().path("name").asText())));
        // What has no rows to read can still be compiled.
        BuildPlan compiled = BuildPlan.of(manifest, wanted(conversion), refused);
        if (compiled.selection().built().isEmpty()) {
            throw new SnowmigException(
                    "No node in scope can be built. Settle the findings in conversion.json, or widen snowmig.scope.");
        }
        RouteIsolation.Checked checked = new RouteIsolation(
                        target, bench.boundary(), dbt, bench.options().trusted())
                .check(compiled.selection());
        stopUnless(checked.isolation(), record);
        // A model that queries what it reads cannot be compiled before that is built.
        Selection plain = compiled.only(node -> !node.isEphemeral()
                && !compiled.inlines(node, part -> checked.introspective().contains(part.uniqueId())));
        List<RunResults.Result> results =
                plain.built().isEmpty() ? List.of() : dbt.compile(plain, true).results();
        Isolation isolation = checked.isolation()
                .and(results.stream()
                        .flatMap(result -> secondStatement(result, manifest).stream())
                        .toList());
        stopUnless(isolation, record);
        bench.log().info("Isolation: all " + isolation.checked() + " nodes and tests stay in " + bench.boundary());
        Set<String> read = plain.built().stream().map(Node::uniqueId).collect(Collectors.toCollection(HashSet::new));
        if (target.platform() == Platform.FABRIC) {
            read.removeAll(ReadBack.require(results, compiled));
        }
        List<String> unchecked = compiled.selection().built().stream()
                .filter(node -> !node.isEphemeral() && !read.contains(node.uniqueId()))
                .map(BuildPlan::nameOf)
                .toList();

        return new Verified(
                dbt,
                BuildPlan.of(
                        manifest,
                        wanted(conversion),
                        node -> refused.apply(node).or(() -> feeds.lack(node, target))),
                isolation,
                new Verification(1, manifest.metadata().dbtVersion(), read.size(), unchecked),
                fingerprint);
    }

    static List<String> wanted(Conversion conversion) {
        return conversion.objects().stream()
                .filter(object -> object.yieldsRows() && object.kind() != ObjectKind.REPORT)
                .map(ConvertedObject::name)
                .toList();
    }

    private static Optional<Isolation.Violation> secondStatement(RunResults.Result result, Manifest manifest) {
        Node node = manifest.nodes().get(result.uniqueId());
        return Optional.ofNullable(result.compiledCode())
                .filter(sql -> node != null && BuildPlan.isBuilt(node))
                .flatMap(sql -> Statements.objection(sql.replaceFirst(";\\s*$", "")))
                .map(reason -> new Isolation.Violation(
                        result.uniqueId(), Objects.requireNonNull(node).originalFilePath(), reason));
    }

    private void stopUnless(Isolation isolation, Consumer<Isolation> record) {
        record.accept(isolation);
        if (isolation.status() != Isolation.Status.PASS) {
            List<String> lines = isolation.violations().stream()
                    .map(violation -> violation.file() + ": " + violation.message())
                    .distinct()
                    .toList();
            throw new SnowmigException("The isolation check of " + settings.project()
                    + " failed, so nothing was built:\n" + Listing.of(lines, "isolation.json"));
        }
    }
}
