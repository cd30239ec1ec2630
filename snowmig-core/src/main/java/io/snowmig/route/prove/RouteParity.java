package io.snowmig.route.prove;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.dbt.Manifest;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.extract.ExtractWriter;
import io.snowmig.extract.Extracts;
import io.snowmig.parity.ParityResult;
import io.snowmig.parity.StreamedComparison;
import io.snowmig.parity.Verdict;
import io.snowmig.parity.Verdict.Status;
import io.snowmig.parity.Waivers;
import io.snowmig.result.Conversion;
import io.snowmig.result.ConvertedObject;
import io.snowmig.result.ModelColumn;
import io.snowmig.result.Output;
import io.snowmig.route.clock.ClockFlow;
import io.snowmig.route.clock.Dependence;
import io.snowmig.route.clock.HeldClock;
import io.snowmig.route.clock.SqlCode;
import io.snowmig.route.convert.BiReport;
import io.snowmig.route.convert.RouteSettings;
import io.snowmig.route.read.ConfigValues;
import io.snowmig.route.read.DbtSource;
import io.snowmig.route.read.NodeGraph;
import io.snowmig.route.read.Relations;
import io.snowmig.route.warehouse.TableColumn;
import io.snowmig.route.warehouse.TypedRows;
import io.snowmig.route.warehouse.Warehouse;
import io.snowmig.text.TextFiles;
import io.snowmig.warehouse.Failures;
import io.snowmig.warehouse.RelationName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each model, seed, snapshot and report its verdict, and exports their rows. */
public final class RouteParity {
    private final Workbench bench;
    private final RouteSettings settings;
    private final Conversion conversion;
    private final RouteDeployer.Builds builds;
    private final DbtSource source;
    private final NodeGraph graph;
    private final ConfigValues values;
    private @Nullable SideBuild old;

    public RouteParity(Workbench bench, Conversion conversion, RouteDeployer.Builds builds) {
        this.bench = bench;
        this.settings = bench.options().settings();
        this.conversion = conversion;
        this.builds = builds;
        source = DbtSource.read(settings.source(), settings.leftOut());
        graph = NodeGraph.of(source, settings.route().from());
        values = source.evaluator(settings.route().from());
    }

    /** The name of the extract that holds an object's rows as the old warehouse has them. */
    static Optional<String> answerOf(ConvertedObject object, Extracts extracts) {
        return Stream.of("model", object.kind().name().toLowerCase(Locale.ROOT))
                .map(kind -> kind + "." + object.name())
                .filter(name -> extracts.header(name).isPresent())
                .findFirst();
    }

    private List<ConvertedObject> objects() {
        return conversion.objects().stream().filter(ConvertedObject::yieldsRows).toList();
    }

    public ParityResult check(StreamedComparison comparison, Waivers waivers) {
        if (bench.target().reality() == Warehouse.Reality.REHEARSED && builds.source() != null) {
            // Both start at once.
            bench.source(bench.options().sourceTarget() != null);
        }
        return comparison.all(conversion, objects(), object -> verdict(object, comparison), waivers);
    }

    private Optional<String> obstacle(ConvertedObject object) {
        if (object.status() == ConvertedObject.Status.REFUSED) {
            Finding finding = object.findings().get(0);
            return Optional.of("It was refused (" + finding.code() + ", " + finding.file() + ":" + finding.line()
                    + "): " + finding.message());
        }
        return Optional.ofNullable(object.unverifiable())
                .or(() -> Optional.ofNullable(builds.target().missing().get(object.name())));
    }

    private Verdict verdict(ConvertedObject object, StreamedComparison comparison) {
        String name = object.name();
        Optional<String> obstacle = obstacle(object);
        if (obstacle.isPresent()) {
            return Verdict.unread(name, Status.NOT_VERIFIED, obstacle.get());
        }
        TypedRows target = rows(
                object,
                bench.target(),
                builds.target(),
                settings.project().resolve(object.models().get(0)));
        Optional<String> answer = answerOf(object, settings.extracts());
        List<String> names = Alignment.names(target);
        TypedRows original = answer.map(extract -> answer(extract, target)).orElseGet(() -> oldRows(object));
        TypedRows expected = object.kind() == ObjectKind.REPORT ? Alignment.withNamesOf(target, original) : original;
        List<String> ignored = builds.target().bookkeeping().getOrDefault(name, List.of());
        Predicate<String> compared = column -> ignored.stream().noneMatch(column::equalsIgnoreCase);
        List<String> faults = new ArrayList<>();
        Alignment.names(expected).stream()
                .filter(compared)
                .filter(column -> !names.contains(column))
                .forEach(column -> faults.add("The target has no column " + column + "."));
        names.stream()
                .filter(compared)
                .filter(column -> !Alignment.names(expected).contains(column))
                .forEach(column -> faults.add("The source has no column " + column + "."));
        if (!faults.isEmpty()) {
            return Verdict.unread(name, Status.FAIL, String.join(" ", faults));
        }
        ClockBound bound = new ClockBound(
                dependence(object, bench.options().asOf() != null),
                names.stream().filter(compared).toList(),
                bench.options().asOf());
        Verdict verdict =
                compare(name, new Alignment(expected, target, compared.and(bound::leavesToCompare)), comparison);
        if (!ignored.isEmpty()) {
            verdict = verdict.withNote("dbt's own " + String.join(", ", ignored)
                    + " cannot be the same in two builds, and went uncompared.");
        }
        if (!expected.columns().equals(original.columns())) {
            verdict = verdict.withNote(
                    "Each warehouse has its own name for a column without an alias, so those were matched by place.");
        }
        if (verdict.status() == Status.PASS && !verdict.hasRows()) {
            return verdict.notVerified(
                    "Neither side has rows, so nothing is proved. Give the sources rows that reach it.");
        }
        return bound.qualify(verdict, neededHolding(object));
    }

    private boolean neededHolding(ConvertedObject object) {
        Set<String> held = Objects.requireNonNullElse(builds.target().held(), Set.of());
        return object.kind() == ObjectKind.REPORT
                ? bench.options().asOf() != null
                        && (object.dependsOn().stream().anyMatch(held::contains)
                                || dependence(object, false).exists())
                : held.contains(object.name());
    }

    private Verdict compare(String name, Alignment sides, StreamedComparison comparison) {
        List<String> key = graph.find(name).map(node -> node.key(values)).orElse(List.of()).stream()
                .map(column -> column.toLowerCase(Locale.ROOT))
                .toList();
        boolean usable =
                sides.columns().stream().map(ModelColumn::source).toList().containsAll(key);
        Verdict verdict = comparison.compare(
                new Output(name, name, sides.columns(), usable ? key : List.of()), sides.source(), sides.target());
        return verdict.status() == Status.FAIL
                ? DailyTotals.explain(sides).map(verdict::withNote).orElse(verdict)
                : verdict;
    }

    private Dependence dependence(ConvertedObject object, boolean held) {
        SideBuild build = builds.target();
        if (object.kind() != ObjectKind.REPORT) {
            return build.dependence(object.name());
        }
        Relations relations = new Relations(graph, values);
        return new ClockFlow(bench.target().platform().dialect(), held)
                .of(
                        TextFiles.read(
                                settings.project().resolve(object.models().get(0))),
                        table -> relations
                                .find(table)
                                .map(node -> build.dependence(node.name()))
                                .orElse(Dependence.NONE),
                        object.dependsOn().stream().anyMatch(build.clocked()::contains),
                        text -> false);
    }

    /** An extract has no types, so it is read with the target's. */
    private TypedRows answer(String extract, TypedRows target) {
        List<String> names = Alignment.names(target);
        List<String> header = settings.extracts().header(extract).orElseThrow();
        List<TableColumn> columns = header.stream()
                .map(name -> {
                    int place = Alignment.placeOf(name, header, names);
                    return new TableColumn(
                            name,
                            place < 0 ? "text" : target.columns().get(place).type());
                })
                .toList();
        return new TypedRows(
                columns,
                settings.extracts()
                        .find(
                                extract,
                                columns.stream().map(TableColumn::asModelColumn).toList())
                        .orElseThrow());
    }

    private TypedRows oldRows(ConvertedObject object) {
        Path reports = settings.reports();
        Path report = reports == null || object.kind() != ObjectKind.REPORT
                ? settings.source()
                : BiReport.original(reports, object.models().get(0));
        SideBuild build = old();
        String missing = build.missing().get(object.name());
        if (missing != null) {
            throw new SnowmigException(
                    "The source project was not rehearsed that far. " + missing + " Give its rows as model."
                            + object.name() + ".csv in snowmig.extracts, or set snowmig.sourceTarget.");
        }
        return rows(object, bench.source(bench.options().sourceTarget() != null), build, report);
    }

    private synchronized SideBuild old() {
        if (old == null) {
            old = bench.options().sourceTarget() == null ? builds.source() : locate();
        }
        if (old == null) {
            throw new SnowmigException(
                    "There are no rows to compare with. Give them in snowmig.extracts, set snowmig.sourceTarget, or run deploy-isolated again, which rehearses the source project.");
        }
        return old;
    }

    /** Parsing connects to nothing, and tells where the old warehouse has each node. */
    private SideBuild locate() {
        Warehouse warehouse = bench.source(true);
        Manifest manifest = bench.dbt(
                        "source-target",
                        warehouse,
                        new BuildCopy(source, bench.options().prefix(), null, false, null))
                .parse();
        Map<String, RelationName> relations = new HashMap<>();
        Stream.concat(
                        manifest.sources().values().stream(),
                        manifest.nodes().values().stream().filter(BuildPlan::isBuilt))
                .forEach(node -> Optional.ofNullable(node.relationName())
                        .flatMap(warehouse.platform()::parse)
                        .ifPresent(relation -> relations.put(BuildPlan.nameOf(node), relation)));
        return SideBuild.of(relations, Map.of());
    }

    /** A report's query is run on the relations that stand for its tables. */
    private TypedRows rows(ConvertedObject object, Warehouse warehouse, SideBuild build, Path report) {
        Function<String, RelationName> relation =
                name -> Optional.ofNullable(build.relations().get(name))
                        .orElseThrow(() -> new SnowmigException(
                                "The target " + warehouse.login().target() + " has no " + name + ". "
                                        + build.missing().getOrDefault(name, "")));
        if (object.kind() != ObjectKind.REPORT) {
            return warehouse.read(relation.apply(object.name()));
        }
        String sql = TextFiles.read(report).replaceFirst(";(\\s|--[^\\n]*+)*+$", "");
        if (SqlCode.of(sql).contains(";")) {
            throw new SnowmigException(report + " holds more than one statement. Keep one query in each file.");
        }
        String repointed = new Relations(graph, values)
                .replace(sql, node -> warehouse.platform().sql(relation.apply(node.name())));
        HeldClock clock = bench.clock(warehouse);
        return warehouse.query(clock == null ? repointed : clock.hold(repointed), object.name());
    }

    /** Writes {@code model.<name>.csv} for each object that was built, and returns their number. */
    public int export(Path folder) {
        int written = 0;
        for (ConvertedObject object : objects()) {
            Optional<String> obstacle = obstacle(object);
            try {
                if (obstacle.isEmpty()) {
                    TypedRows rows = rows(
                            object,
                            bench.target(),
                            builds.target(),
                            settings.project().resolve(object.models().get(0)));
                    List<ModelColumn> columns = rows.columns().stream()
                            .map(column -> new TableColumn(column.name().toLowerCase(Locale.ROOT), column.type())
                                    .asModelColumn())
                            .toList();
                    ExtractWriter.write(folder, "model." + object.name(), columns, rows.rows());
                    written++;
                }
            } catch (SnowmigException e) {
                obstacle = Optional.of(Failures.describe(e, bench.options().showValues()));
            }
            obstacle.ifPresent(reason -> bench.log().warn(object.name() + " is not exported. " + reason));
        }
        return written;
    }
}
