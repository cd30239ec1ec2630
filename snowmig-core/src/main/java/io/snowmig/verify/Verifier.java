package io.snowmig.verify;

import com.fasterxml.jackson.databind.JsonNode;
import io.snowmig.dbt.Dbt;
import io.snowmig.dbt.Manifest;
import io.snowmig.dbt.Manifest.Node;
import io.snowmig.dbt.RunResults;
import io.snowmig.dbt.Selection;
import io.snowmig.dbt.SqlNames;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.isolation.Boundary;
import io.snowmig.isolation.Isolation;
import io.snowmig.isolation.Isolation.Violation;
import io.snowmig.isolation.IsolationCheck;
import io.snowmig.threads.Workers;
import io.snowmig.warehouse.RelationName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Takes a project as far as it can go without writing to the warehouse. */
public final class Verifier {
    /** A project that may be built: {@code fingerprint} is of its files before dbt read them. */
    public record Verified(
            Manifest manifest,
            Selection selection,
            String fingerprint,
            Verification verification,
            Isolation isolation,
            Map<String, String> compiled) {}

    /** dbt's own generic tests and snowmig's, which paste their arguments into one query. */
    private static final Pattern KNOWN_TEST =
            Pattern.compile("not_null|unique|relationships|accepted_values|snowmig_\\w+");

    private static final Pattern UNPLAIN_ARGUMENT =
            Pattern.compile(";|->>|\\$|(?i:\\bcall\\s|\\btable\\s*\\()|\\b(env_)?var\\b|\\{%");

    private static final int FILES_OF_ONE_CAUSE = 3;

    private final Dbt dbt;
    private final Boundary boundary;
    private final Origins origins;
    private final Consumer<Isolation> record;

    /** {@code record} is given each verdict on isolation, before a bad one stops the build. */
    public Verifier(Dbt dbt, Boundary boundary, Origins origins, Consumer<Isolation> record) {
        this.dbt = dbt;
        this.boundary = boundary;
        this.origins = origins;
        this.record = record;
    }

    /**
     * @param trusted the names of hooks and macros that may do as they please
     * @param fullRefresh whether the build will start incremental models afresh
     */
    public Verified verify(List<String> trusted, boolean fullRefresh) {
        String fingerprint = dbt.project().fingerprint();
        Manifest manifest = origins.namingObjects(dbt::parse);
        Selection selection = Selection.of(manifest, origins.models());
        // Compiling is no dry run: it executes run_query.
        Isolation isolation = IsolationCheck.check(
                manifest, selection.reachable(), boundary, dbt.project().dispatchesToPackages(), trusted);
        stopUnless(isolation);

        Map<String, String> compiled = compile(manifest, selection, fullRefresh);
        List<Node> models = selection.built().stream()
                .filter(node -> node.isModel() && !node.isEphemeral())
                .toList();
        List<String> unchecked = new ArrayList<>();
        List<Violation> rejected = new ArrayList<>();
        List<SecondReading> readings = Workers.map(models, model -> {
            String sql = compiled.get(model.uniqueId());
            return sql == null
                    ? new SecondReading.Rejected("dbt did not compile it. See " + dbt.logFile() + ".")
                    : SecondReading.of(sql, declared(manifest, model));
        });
        for (int i = 0; i < models.size(); i++) {
            Node model = models.get(i);
            SecondReading reading = readings.get(i);
            if (reading instanceof SecondReading.Rejected rejection) {
                rejected.add(new Violation(model.uniqueId(), model.originalFilePath(), rejection.reason()));
            } else if (reading instanceof SecondReading.Unchecked) {
                unchecked.add(model.name());
            }
        }
        for (Node node : selection.reachable()) {
            if (!node.isModel()) {
                Statements.objection(compiled.getOrDefault(node.uniqueId(), ""))
                        .ifPresent(reason ->
                                rejected.add(new Violation(node.uniqueId(), node.originalFilePath(), reason)));
            }
        }
        stopUnless(isolation.and(rejected));
        record.accept(isolation);
        dbt.log()
                .info("Isolation: all " + isolation.checked() + " models and tests stay in " + boundary + ", by "
                        + isolation.way().words());
        isolation.trusted().forEach(hook -> dbt.log().info("Trusted, and not checked: " + hook));
        dbt.log()
                .info("Compiled " + models.size() + " models. JSqlParser confirmed "
                        + (models.size() - unchecked.size())
                        + (unchecked.isEmpty()
                                ? ""
                                : ", and left " + unchecked.size() + " unchecked that it cannot read"));
        return new Verified(
                manifest,
                selection,
                fingerprint,
                new Verification(1, manifest.metadata().dbtVersion(), models.size(), unchecked),
                isolation,
                compiled);
    }

    /** The SQL by unique id. Most tests are of a known kind, and too many to compile twice. */
    private Map<String, String> compile(Manifest manifest, Selection selection, boolean fullRefresh) {
        List<RunResults.Result> results = new ArrayList<>(
                origins.namingObjects(() -> dbt.compile(selection, fullRefresh)).results());
        Set<String> unusual = selection.tests().stream()
                .filter(test -> !test.isUnitTest())
                .filter(test -> !KNOWN_TEST
                                .matcher(test.testMetadata().path("name").asText())
                                .matches()
                        || test.testMetadata().path("namespace").isTextual()
                        || UNPLAIN_ARGUMENT
                                .matcher(test.testMetadata().path("kwargs").toString())
                                .find())
                .map(Node::uniqueId)
                .collect(Collectors.toSet());
        if (!unusual.isEmpty()) {
            results.addAll(origins.namingObjects(() -> dbt.compileTests(selection.narrowedTo(manifest, unusual)))
                    .results());
        }
        Map<String, String> compiled = new HashMap<>();
        results.forEach(result ->
                Optional.ofNullable(result.compiledCode()).ifPresent(sql -> compiled.put(result.uniqueId(), sql)));
        return compiled;
    }

    /** The model's own relation and its parents'. An ephemeral parent is inlined, with what it reads. */
    private static Set<RelationName> declared(Manifest manifest, Node node) {
        Set<RelationName> names = new HashSet<>();
        node.relation().ifPresent(names::add);
        // A model that keeps another's rows from before the build cannot ref() it, so it names it in its config.
        for (JsonNode kept : node.config().path("meta").path("snowmig_past_of")) {
            Optional.ofNullable(manifest.nodes().get("model." + node.packageName() + "." + kept.asText()))
                    .flatMap(Node::relation)
                    .ifPresent(names::add);
        }
        for (Node parent : manifest.parents(node)) {
            if (parent.isEphemeral()) {
                names.addAll(declared(manifest, parent));
            }
            parent.relation().ifPresent(names::add);
            if (manifest.sources().containsKey(parent.uniqueId())) {
                // The manifest applies a project's quoting to its sources, and the compiled SQL does not.
                parent.relation()
                        .flatMap(quoted -> SqlNames.parse(quoted.toString()))
                        .ifPresent(names::add);
            }
        }
        return names;
    }

    private void stopUnless(Isolation isolation) {
        if (isolation.status() == Isolation.Status.PASS) {
            return;
        }
        record.accept(isolation);
        Map<String, Set<String>> files = new LinkedHashMap<>();
        isolation
                .violations()
                .forEach(violation -> files.computeIfAbsent(violation.message(), message -> new LinkedHashSet<>())
                        .add(origins.describe(violation.file())));
        // A setting of the whole project would otherwise crowd out every other cause.
        List<String> lines = new ArrayList<>();
        files.forEach((message, places) -> {
            if (places.size() > FILES_OF_ONE_CAUSE) {
                lines.add(places.iterator().next() + " and " + (places.size() - 1) + " more: " + message);
            } else {
                places.forEach(place -> lines.add(place + ": " + message));
            }
        });
        throw new SnowmigException("The isolation check of " + dbt.project().directory()
                + " failed, so nothing was built:\n" + Listing.of(lines, "isolation.json") + isolation.remedy());
    }
}
