package io.snowmig.route.prove;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.dbt.Dbt;
import io.snowmig.dbt.Manifest.Node;
import io.snowmig.deploy.Deployment;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.parity.Verdict;
import io.snowmig.result.Conversion;
import io.snowmig.route.convert.RouteSettings;
import io.snowmig.route.prove.RouteVerifier.Verified;
import io.snowmig.route.read.DbtSource;
import io.snowmig.route.warehouse.Platform;
import io.snowmig.route.warehouse.Warehouse;
import io.snowmig.threads.Background;
import io.snowmig.verify.Listing;
import io.snowmig.warehouse.RelationName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the new project, and the old one too where its rows are needed. */
public final class RouteDeployer {
    /**
     * The content of builds.json.
     *
     * @param source null if the old project was not rehearsed
     */
    public record Builds(
            int formatVersion, SideBuild target, @Nullable SideBuild source) {}

    public record Deployed(Deployment deployment, Builds builds, Incrementals incrementals) {}

    private final Workbench bench;
    private final RouteSettings settings;
    private final Conversion conversion;
    private final DbtSource source;
    private final Feeds feeds;

    public RouteDeployer(Workbench bench, Conversion conversion) {
        this.bench = bench;
        this.settings = bench.options().settings();
        this.conversion = conversion;
        source = DbtSource.read(settings.source(), settings.leftOut());
        feeds = new Feeds(source, settings, bench.options().target() == null);
    }

    /** All that a deployment may create. */
    public Set<RelationName> planned(Verified verified) {
        Platform platform = bench.target().platform();
        Function<Node, Stream<RelationName>> relation =
                node -> Optional.ofNullable(node.relationName()).flatMap(platform::parse).stream();
        BuildPlan plan = verified.plan();
        Stream<RelationName> landed = plan.sources().values().stream()
                .filter(table -> feeds.has(BuildPlan.nameOf(table)))
                .flatMap(relation)
                .flatMap(table -> Stream.of(table, Warehouse.staging(table)));
        return Stream.concat(
                        landed,
                        Stream.concat(plan.selection().built().stream(), plan.selection().tests().stream())
                                .flatMap(relation))
                .filter(name ->
                        bench.boundary().admits(name.database(), name.schema().toUpperCase(Locale.ROOT)))
                .collect(Collectors.toSet());
    }

    public Deployed deploy(Verified verified, boolean nextLoad) {
        Warehouse warehouse = bench.target();
        SideBuild target;
        SideBuild old = null;
        if (warehouse.reality() == Warehouse.Reality.ABSENT) {

            Function<String, String> reason = name -> "Nothing runs Fabric locally. "
                    + (verified.verification().unchecked().contains(name)
                            ? "Its SQL is known only once what it reads is built."
                            : "Its SQL compiles, and parses as T-SQL.")
                    + " Name a Fabric warehouse in snowmig.target.";
            target = SideBuild.of(
                    Map.of(),
                    RouteVerifier.wanted(conversion).stream()
                            .collect(Collectors.toMap(name -> name, reason, (first, second) -> first)));
        } else {
            if (verified.plan().selection().built().isEmpty()) {
                throw new SnowmigException("Nothing can be built:\n"
                        + Listing.of(
                                verified.plan().missing().values().stream()
                                        .distinct()
                                        .toList(),
                                "conversion.json"));
            }
            boolean answered = conversion.objects().stream()
                    .filter(object -> object.yieldsRows()
                            && object.kind() != ObjectKind.SEED
                            && !verified.plan().missing().containsKey(object.name()))
                    .allMatch(object ->
                            RouteParity.answerOf(object, settings.extracts()).isPresent());
            boolean seedsAnswered = conversion.objects().stream()
                    .filter(object -> object.yieldsRows() && object.kind() == ObjectKind.SEED)
                    .allMatch(object ->
                            RouteParity.answerOf(object, settings.extracts()).isPresent());
            Background<SideBuild> rehearsed =
                    (answered && seedsAnswered) || bench.options().sourceTarget() != null
                            ? null
                            : Background.start(() -> rehearseSource(verified, nextLoad, answered));
            target = new Builder(warehouse, verified.dbt(), verified.plan(), bench.options())
                    .build(feeds, nextLoad, true);
            old = rehearsed == null ? null : rehearsed.get();
            if ((old == null || answered) && target.loads().values().stream().anyMatch(SideBuild.SecondLoad::changed)) {
                old = rehearseSource(verified, nextLoad, false);
            }
        }
        Incrementals incrementals = Incrementals.of(target, old);
        List<String> failures = new ArrayList<>(target.failures());
        incrementals.models().stream()
                .filter(load -> load.status() == Verdict.Status.FAIL)
                .forEach(load -> failures.add(load.name() + ": " + load.reason()));
        Map<String, RelationName> built = new TreeMap<>(target.relations());
        built.keySet().removeAll(verified.plan().sources().keySet());
        Deployment deployment = new Deployment(
                1,
                warehouse.reality() != Warehouse.Reality.REAL,
                warehouse.login().database(),
                bench.options().prefix(),
                verified.fingerprint(),
                built.size(),
                target.tests(),
                target.seconds(),
                built,
                target.missing(),
                failures,
                nextLoad);
        return new Deployed(deployment, new Builds(1, target, old), incrementals);
    }

    /** What goes wrong here leaves nodes unverified, and is no fault of the new project. */
    private SideBuild rehearseSource(Verified verified, boolean nextLoad, boolean seedsAlone) {
        List<String> wanted = verified.plan().selection().built().stream()
                .filter(node -> !seedsAlone || node.resourceType().equals("seed"))
                .map(BuildPlan::nameOf)
                .toList();
        try {
            Warehouse warehouse = bench.source(false);
            Dbt dbt = bench.dbt(
                    "old",
                    warehouse,
                    new BuildCopy(source, bench.options().prefix(), feeds, true, bench.clock(warehouse)));
            BuildPlan plan = BuildPlan.of(dbt.parse(), wanted, node -> feeds.lack(node, warehouse));
            return plan.selection().built().isEmpty()
                    ? SideBuild.of(Map.of(), plan.missing())
                    : new Builder(warehouse, dbt, plan, bench.options()).build(feeds, nextLoad, false);
        } catch (SnowmigException e) {
            if (!bench.isClosed()) {
                bench.log().warn("The source project could not be rehearsed: " + e.getMessage());
            }
            return SideBuild.of(
                    Map.of(),
                    wanted.stream()
                            .collect(Collectors.toMap(
                                    name -> name, name -> String.valueOf(e.getMessage()), (first, second) -> first)));
        }
    }
}
