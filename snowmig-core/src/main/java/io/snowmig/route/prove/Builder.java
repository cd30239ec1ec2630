package io.snowmig.route.prove;

import io.snowmig.dbt.Dbt;
import io.snowmig.dbt.Engine;
import io.snowmig.dbt.Manifest.Node;
import io.snowmig.dbt.RunResults;
import io.snowmig.dbt.Selection;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.isolation.Boundary;
import io.snowmig.route.clock.Dependence;
import io.snowmig.route.warehouse.Warehouse;
import io.snowmig.warehouse.RelationName;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Builds one project on one warehouse: the sources, everything once, the tests, and the incremental nodes again. */
final class Builder {
    private final Warehouse warehouse;
    private final Dbt dbt;
    private final BuildPlan plan;
    private final String prefix;
    private final Map<String, RelationName> relations = new TreeMap<>();
    private final Map<String, String> missing;
    private final boolean clockHeld;
    private final Map<String, List<String>> ran = new HashMap<>();
    private final Map<String, List<String>> bookkeeping = new TreeMap<>();
    private final Map<String, Boolean> testsPassed = new TreeMap<>();
    private final Map<String, SideBuild.SecondLoad> loads = new TreeMap<>();
    private final List<String> failures = new ArrayList<>();
    private int tests;

    /** Every row counts, and their order does not. */
    private record Content(long rows, BigInteger hash) {}

    Builder(Warehouse warehouse, Dbt dbt, BuildPlan plan, Workbench.Options options) {
        this.warehouse = warehouse;
        this.dbt = dbt;
        this.plan = plan;
        this.prefix = options.prefix();
        this.clockHeld = options.asOf() != null;
        this.missing = new TreeMap<>(plan.missing());
    }

    /** With {@code nextLoad}, incremental models and snapshots keep their rows. */
    SideBuild build(Feeds feeds, boolean nextLoad, boolean withTests) {
        long start = System.nanoTime();
        plan.sources()
                .forEach((name, source) -> relation(source).ifPresent(relation -> {
                    relations.put(name, relation);
                    if (feeds.has(name)) {
                        land(name, relation, feeds);
                    }
                }));
        if (!nextLoad) {
            // A snapshot, and a model may, outlive --full-refresh.
            Map<RelationName, Boolean> present = warehouse.relations(prefix);
            plan.selection().built().stream()
                    .filter(Builder::loadsAgain)
                    .flatMap(node -> relation(node).stream())
                    .filter(present::containsKey)
                    .forEach(relation -> warehouse.drop(relation, present.getOrDefault(relation, false)));
        }
        Map<String, RunResults.Result> results = byId(withoutTests(plan.selection(), !nextLoad));
        Set<RelationName> present = warehouse.relations(prefix).keySet();
        plan.selection().built().stream()
                .filter(node -> !node.isEphemeral())
                .forEach(node -> audit(node, results.get(node.uniqueId()), present, nextLoad));
        if (withTests) {
            test();
        }
        loadAgain();
        Map<String, Dependence> running = new Dependences(plan, warehouse.platform(), ran, nextLoad, false).all();
        Map<String, Dependence> clocked =
                clockHeld ? new Dependences(plan, warehouse.platform(), ran, nextLoad, true).all() : running;
        Set<String> held = new TreeSet<>(running.keySet());
        held.removeIf(name -> Objects.equals(running.get(name), clocked.get(name)));
        Map<String, Set<String>> columns = new TreeMap<>();
        clocked.entrySet().stream()
                .filter(entry -> !entry.getValue().rows())
                .forEach(entry -> columns.put(entry.getKey(), entry.getValue().columns()));
        return new SideBuild(
                relations,
                missing,
                clocked.keySet(),
                columns,
                held,
                bookkeeping,
                testsPassed,
                loads,
                failures,
                tests,
                (System.nanoTime() - start) / 1e9);
    }

    /** Tests are run apart, so that one that fails keeps no model from being built and compared. */
    private RunResults withoutTests(Selection selection, boolean fullRefresh) {
        return adapted(arguments -> Stream.concat(arguments, Stream.of("--exclude-resource-type", "test", "unit_test")))
                .build(selection, fullRefresh);
    }

    private Dbt adapted(UnaryOperator<Stream<String>> commandLine) {
        Engine engine = (arguments, directory, timeout, lines) ->
                dbt.engine().run(commandLine.apply(arguments.stream()).toList(), directory, timeout, lines);
        return new Dbt(
                engine,
                dbt.project(),
                dbt.files(),
                dbt.profiles(),
                dbt.target(),
                dbt.variables(),
                dbt.timeout(),
                dbt.log());
    }

    private void land(String name, RelationName relation, Feeds feeds) {
        if (!new Boundary(warehouse.login().database(), prefix)
                .admits(relation.database(), relation.schema().toUpperCase(Locale.ROOT))) {
            throw new SnowmigException(
                    "The source " + name + " is " + relation
                            + ", outside the run's schemas, so its extract cannot be landed. Define it in the project's own YAML.");
        }
        warehouse.land(relation, feeds.rows(name, warehouse.platform()));
    }

    private Optional<RelationName> relation(Node node) {
        return Optional.ofNullable(node.relationName()).flatMap(warehouse.platform()::parse);
    }

    private static boolean loadsAgain(Node node) {
        return node.materialization().matches("incremental|snapshot");
    }

    private static Map<String, RunResults.Result> byId(RunResults results) {
        return results.results().stream()
                .collect(Collectors.toMap(RunResults.Result::uniqueId, result -> result, (first, second) -> first));
    }

    private void audit(Node node, RunResults.@Nullable Result result, Set<RelationName> present, boolean nextLoad) {
        String name = BuildPlan.nameOf(node);
        Optional<RelationName> relation = relation(node).filter(present::contains);
        if (result != null && result.skipped()) {
            missing.put(name, "dbt skipped it, since a node before it failed.");
        } else if (result == null || !result.succeeded() || relation.isEmpty()) {
            String reason = result != null && result.succeeded()
                    ? "dbt built it, but the warehouse has no " + node.relationName()
                    : summary(result);
            missing.put(name, "It was not built: " + reason);
            failures.add(node.originalFilePath() + ": " + reason);
        } else {
            relations.put(name, relation.get());
            noteSql(node, result);
            if (node.resourceType().equals("snapshot")) {
                bookkeeping.put(
                        name,
                        Stream.concat(
                                        Stream.of(Dependences.metaColumn(node, "dbt_scd_id")),
                                        Dependences.stamped(node, nextLoad).stream())
                                .toList());
            }
        }
    }

    private void noteSql(Node node, RunResults.Result result) {
        ran.computeIfAbsent(node.uniqueId(), id -> new ArrayList<>())
                .addAll(Stream.ofNullable(result.compiledCode()).toList());
    }

    private static String summary(RunResults.@Nullable Result result) {
        return result == null
                ? "dbt did not run it"
                : Objects.requireNonNullElse(result.message(), result.status())
                        .lines()
                        .map(String::strip)
                        .limit(4)
                        .collect(Collectors.joining(" "));
    }

    private void test() {
        List<Node> runnable = plan.selection().tests().stream()
                .filter(test -> plan.manifest().parents(test).stream()
                        .noneMatch(parent -> missing.containsKey(BuildPlan.nameOf(parent))))
                .toList();
        if (runnable.isEmpty()) {
            return;
        }
        Map<String, RunResults.Result> results =
                byId(adapted(arguments -> Stream.concat(Stream.of("test"), arguments.skip(1)))
                        .build(plan.selection(), false));
        for (Node test : runnable) {
            RunResults.Result result = results.get(test.uniqueId());
            boolean passed = result != null && result.succeeded();
            plan.manifest()
                    .parents(test)
                    .forEach(parent -> testsPassed.merge(BuildPlan.nameOf(parent), passed, Boolean::logicalAnd));
            tests += passed ? 1 : 0;
            if (!passed) {
                failures.add(test.originalFilePath() + ": the test " + test.name() + " failed: " + summary(result));
            } else if (result != null && result.warned()) {
                dbt.log().warn("The test " + test.name() + ": " + summary(result));
            }
        }
    }

    private void loadAgain() {
        Selection again = plan.only(node -> loadsAgain(node) && relations.containsKey(BuildPlan.nameOf(node)));
        if (again.built().isEmpty()) {
            return;
        }
        List<Content> before = again.built().stream().map(this::content).toList();
        Map<String, RunResults.Result> results = byId(withoutTests(again, false));
        for (int i = 0; i < before.size(); i++) {
            Node node = again.built().get(i);
            RunResults.Result result = results.get(node.uniqueId());
            Content after = content(node);
            String error = result != null && result.succeeded() ? null : summary(result);
            if (result != null && !after.equals(before.get(i))) {
                noteSql(node, result);
            }
            loads.put(
                    BuildPlan.nameOf(node),
                    new SideBuild.SecondLoad(before.get(i).rows(), after.rows(), !after.equals(before.get(i)), error));
        }
    }

    private Content content(Node node) {
        AtomicReference<Content> sum = new AtomicReference<>(new Content(0, BigInteger.ZERO));
        warehouse.read(relation(node).orElseThrow()).rows().forEach(row -> {
            String text = row.stream()
                    .map(value -> value == null ? "" : value.toString().length() + ":" + value)
                    .collect(Collectors.joining(","));
            sum.updateAndGet(content ->
                    new Content(content.rows() + 1, content.hash().add(new BigInteger(DigestUtils.sha256(text)))));
        });
        return Objects.requireNonNull(sum.get());
    }
}
