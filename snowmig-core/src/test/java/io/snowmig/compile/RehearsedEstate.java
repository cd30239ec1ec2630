package io.snowmig.compile;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.bind.Options;
import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectName;
import io.snowmig.convert.ConvertSettings;
import io.snowmig.convert.Converter;
import io.snowmig.convert.Draft;
import io.snowmig.convert.ProcedureSettings;
import io.snowmig.diagnostic.Log;
import io.snowmig.dump.DumpRows;
import io.snowmig.export.Exporter;
import io.snowmig.inventory.Estate;
import io.snowmig.inventory.Scope;
import io.snowmig.land.Lander;
import io.snowmig.layer.Layering;
import io.snowmig.lex.Dialect;
import io.snowmig.load.LoadSettings;
import io.snowmig.load.OrderFile;
import io.snowmig.naming.Identifiers;
import io.snowmig.parse.Parser;
import io.snowmig.print.SnowflakeFunctions;
import io.snowmig.rehearsal.Rehearsal;
import io.snowmig.rehearsal.SharedRehearsal;
import io.snowmig.result.Baseline;
import io.snowmig.result.Conversion;
import io.snowmig.result.ConvertedObject;
import io.snowmig.result.Landing;
import io.snowmig.result.ModelColumn;
import io.snowmig.result.Output;
import io.snowmig.run.ResultFiles;
import io.snowmig.tree.Form;
import io.snowmig.tree.Trees;
import io.snowmig.warehouse.RelationName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An estate that is converted at once, and built on the rehearsal warehouse as far as a test asks for its rows. */
public final class RehearsedEstate {
    private static final Pattern REF = Pattern.compile("\\bref\\('(\\w+)'\\)");
    private static final Pattern UNIQUE_KEY = Pattern.compile("unique_key=\\[(.*?)]");
    private static final AtomicInteger SCHEMAS = new AtomicInteger();
    private static final Connection CONNECTION = SharedRehearsal.connect();
    /** Most estates of the tests share their tables, which are landed once. */
    private static final Map<List<Object>, RelationName> LANDED = new HashMap<>();

    private final Path scratch;
    private final Draft draft;

    private final String schema = "MODELS_" + SCHEMAS.incrementAndGet();

    private final Map<String, RelationName> built = new HashMap<>();
    private Estate estate;
    private DumpRows dump;
    private Map<String, String> sql;
    private int builds = 1;

    public RehearsedEstate(Estate estate, Options options, Path arguments, Path scratch)
            throws IOException, SQLException {
        this(estate, options, arguments, scratch, "");
    }

    private RehearsedEstate(Estate estate, Options options, Path arguments, Path scratch, String order)
            throws IOException, SQLException {
        this.estate = estate;
        this.scratch = Files.createDirectories(scratch.resolve(schema));
        List<String> accepted = estate.catalog().objects().stream()
                .map(object -> object.name().name())
                .filter(name -> name.startsWith("accepted_"))
                .toList();
        ConvertSettings settings = new ConvertSettings(
                        this.scratch.resolve("dbt"),
                        options,
                        arguments,
                        null,
                        Layering.MEDALLION,
                        new LoadSettings(
                                List.of(), List.of("DedupeAt"), List.of("LookbackAt=3d"), false, table -> false),
                        new ProcedureSettings(accepted, List.of(), table -> 0))
                .withBaselines(table -> estate.rows(table) > 0);
        ResultFiles.writeText(settings.project().resolve(OrderFile.NAME), order);
        this.draft = Converter.draft(estate.catalog(), Scope.select(estate.catalog(), null), settings, Log.SILENT);
        this.dump = rowsOf(estate);
        this.sql = RenderedModels.of(draft, Rehearsal.DATABASE + "." + schema, this.scratch);
        execute("create schema " + Rehearsal.DATABASE + "." + schema);
    }

    /** The objects of a script, under the default options and with no arguments. */
    public static RehearsedEstate of(String script, Path scratch) throws IOException, SQLException {
        return new RehearsedEstate(Estate.parse(script), Options.DEFAULTS, null, scratch);
    }

    /** Likewise, with the text of an order file. */
    public static RehearsedEstate of(String script, String order, Path scratch) throws IOException, SQLException {
        return new RehearsedEstate(Estate.parse(script), Options.DEFAULTS, null, scratch, order);
    }

    /** Ends this build and starts the next, a day later, whose sources hold the rows of another script. */
    public void nextLoad(String script) throws IOException, SQLException {
        for (String model : sql.keySet()) {
            build(model);
        }
        built.clear();
        builds++;
        estate = Estate.parse(script);
        dump = rowsOf(estate);
        sql = RenderedModels.of(draft, Rehearsal.DATABASE + "." + schema, scratch, builds);
    }

    private DumpRows rowsOf(Estate scripts) {
        return DumpRows.open(scripts, scratch.resolve("dump" + builds), LocalDateTime.of(2024, 1, 1, 0, 0));
    }

    public List<ConvertedObject> objects() {
        return draft.conversion().objects();
    }

    public ConvertedObject object(String name) {
        return objects().stream()
                .filter(object -> object.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No object " + name));
    }

    /** The text of the object's models, as written into the project. */
    public String text(ConvertedObject object) {
        return object.models().stream().map(draft.files()::get).collect(Collectors.joining("\n"));
    }

    /** The lines of each of the object's extracts, the header first. */
    public List<List<String>> export(ConvertedObject object) throws IOException, SQLException {
        assertThat(object.status()).as("%s", object.findings()).isEqualTo(ConvertedObject.Status.CONVERTED);
        build(object);
        Conversion only = new Conversion(Conversion.FORMAT_VERSION, "test", List.of(object), List.of(), 0);
        Exporter.Result result = Exporter.export(only, built, CONNECTION, scratch.resolve("export"));
        assertThat(result.problems()).as(text(object)).isEmpty();
        List<List<String>> extracts = new ArrayList<>();
        for (Path file : result.files()) {
            extracts.add(Files.readString(file).lines().toList());
        }
        return extracts;
    }

    private void build(ConvertedObject object) throws SQLException {
        for (Output output : object.outputs()) {
            build(output.model());
        }
    }

    /** As dbt does. */
    private void build(String model) throws SQLException {
        if (built.containsKey(model)) {
            return;
        }
        String path = draft.files().keySet().stream()
                .filter(file -> file.endsWith("/" + model + ".sql"))
                .findFirst()
                .orElseThrow();
        String text = draft.files().get(path);
        for (MatchResult parent : REF.matcher(text).results().toList()) {
            build(parent.group(1));
        }
        String query = sql.get(model);
        if (query.contains(RenderedModels.SOURCE)) {
            ConvertedObject table = objects().stream()
                    .filter(object -> object.models().contains(path))
                    .findFirst()
                    .orElseThrow();
            query = query.replace(RenderedModels.SOURCE, land(table).sql());
        }
        assertOnlyDocumentedFunctions(query);
        RelationName relation = new RelationName(Rehearsal.DATABASE, schema, Identifiers.stored(model));
        try {
            for (String statement : builds == 1
                    ? List.of("create table " + relation.sql() + " as (\n" + query + "\n)")
                    : rebuilding(relation.sql(), text, query)) {
                execute(statement);
            }
        } catch (SQLException e) {
            throw new AssertionError(e.getMessage() + "\n" + text, e);
        }
        built.put(model, relation);
    }

    /** What dbt's strategies do to a table that is there. Merging whole rows by a key replaces them. */
    private List<String> rebuilding(String table, String model, String query) {
        String fresh = Rehearsal.DATABASE + "." + schema + ".FRESH_ROWS";
        Matcher key = UNIQUE_KEY.matcher(model);
        String replaced = String.valueOf(!model.contains("incremental_strategy='append'"));
        if (key.find()) {
            String columns = key.group(1).replace("'", "");
            replaced = "(" + columns + ") in (select " + columns + " from " + fresh + ")";
        }
        return List.of(
                "create or replace table " + fresh + " as (\n" + query + "\n)",
                "delete from " + table + " where " + replaced,
                "insert into " + table + " select * from " + fresh);
    }

    private RelationName land(ConvertedObject object) {
        ObjectName table = estate.catalog().objects().stream()
                .map(Definition::name)
                .filter(name -> estate.catalog().displayName(name).equals(object.name()))
                .findFirst()
                .orElseThrow();
        Landing landing = draft.conversion().baselines().stream()
                .filter(baseline -> baseline.table().equals(object.name()))
                .map(Baseline::landing)
                .findFirst()
                .orElse(object.landing());
        List<List<Object>> rows = new ArrayList<>();
        List<String> columns =
                landing.columns().stream().map(ModelColumn::source).toList();
        if (dump.problem(table, columns).isEmpty()) {
            dump.rows(table, columns).forEach(row -> rows.add(new ArrayList<>(row)));
        }
        return LANDED.computeIfAbsent(List.of(landing, rows), key -> {
            String prefix = schema + "_" + builds + "_";
            Lander.land(CONNECTION, Rehearsal.DATABASE, prefix, landing, rows::forEach, scratch);
            return Lander.relation(Rehearsal.DATABASE, prefix, landing);
        });
    }

    /** The printer checks its own calls, but cannot see those that macros add. */
    public static void assertOnlyDocumentedFunctions(String query) {
        Trees.walk(
                Parser.query(query, Dialect.SNOWFLAKE),
                part -> {
                    if (part.form() instanceof Form.Call call) {
                        assertThat(call.name())
                                .matches(SnowflakeFunctions::isDocumented, "is a documented Snowflake function");
                    }
                },
                relation -> {});
    }

    private static void execute(String statement) throws SQLException {
        try (Statement run = CONNECTION.createStatement()) {
            run.execute(statement);
        }
    }
}
