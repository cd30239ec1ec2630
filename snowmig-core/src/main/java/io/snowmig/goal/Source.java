package io.snowmig.goal;

import io.snowmig.catalog.Catalog;
import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectName;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.dump.DumpRows;
import io.snowmig.dump.KeptRows;
import io.snowmig.extract.Extracts;
import io.snowmig.inventory.Estate;
import io.snowmig.inventory.Scope;
import io.snowmig.live.Login;
import io.snowmig.live.Server;
import io.snowmig.live.ServerEstate;
import io.snowmig.live.ServerUrl;
import io.snowmig.parity.SourceRows;
import io.snowmig.parity.SourceSides;
import io.snowmig.read.Script;
import io.snowmig.read.SourceSettings;
import io.snowmig.read.SourceTree;
import io.snowmig.result.Conversion;
import io.snowmig.result.Landing;
import io.snowmig.result.ModelColumn;
import io.snowmig.run.Phase;
import io.snowmig.run.Run;
import io.snowmig.run.Setting;
import io.snowmig.value.RowSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The estate's scripts and its live server, read when first needed and then kept for the rest of the goal. */
final class Source implements AutoCloseable {
    private static final int MANY_OBJECTS = 20;

    private final Run run;
    private final Function<String, Optional<Login>> logins;
    private final Log log;
    private final Map<String, ObjectName> names = new HashMap<>();
    private final Map<String, @Nullable Landing> landings = new HashMap<>();
    private final Map<String, RowSource> dumped = new HashMap<>();
    private final Instant opened = Instant.now();
    private @Nullable Map<String, RowSource> kept;
    private @Nullable Estate estate;
    private @Nullable DumpRows dump;
    private @Nullable Server server;

    Source(Run run, Function<String, Optional<Login>> logins, Log log) {
        this.logins = logins;
        this.run = run;
        this.log = log;
    }

    Estate estate() {
        if (estate == null) {
            SourceSettings scripts = new Choices(run).source();
            estate = server().map(live -> read(live, scripts)).orElseGet(() -> Estate.read(scripts, log));
        }
        return estate;
    }

    private Estate read(Server live, SourceSettings scripts) {
        Path folder = run.workspace().serverScripts();
        ServerEstate served = new ServerEstate(live, folder, run.workspace().show(folder), log);
        return run.settings().text(Setting.SOURCE).isPresent() || Files.exists(scripts.source())
                ? served.around(scripts)
                : served.whole();
    }

    Optional<Server> server() {
        RowChoices choices = new RowChoices(run);
        Optional<ServerUrl> url = choices.url();
        if (server == null && url.isPresent()) {
            Login login = run.settings()
                    .text(Setting.SOURCE_SERVER_ID)
                    .map(this::login)
                    .orElse(Login.NONE);
            server = new Server(
                    url.get().toString(), database -> url.get().connect(login, database, choices.queryTimeout()), log);
        }
        return Optional.ofNullable(server);
    }

    private Login login(String id) {
        return logins.apply(id)
                .orElseThrow(() -> new SnowmigException("settings.xml has no <server> with the id " + id
                        + ". Add one with the SQL Server's username and password, or correct snowmig.sourceServerId."));
    }

    /** Every place where the run's rows may be. A further load starts from no baseline. */
    SourceSides sides(boolean nextLoad) {
        return new SourceSides(
                new Choices(run).extracts(),
                new RemoteSource(run, this),
                this::rows,
                table -> nextLoad || new Choices(run).lacksBaseline(table));
    }

    List<Definition> scope() {
        new RowChoices(run).replicas().requireUsed(estate().catalog().objects());
        return Scope.select(estate().catalog(), new Choices(run).scope());
    }

    /** Tells which tables have rows before the first load. */
    Predicate<ObjectName> baselines() {
        Extracts given = new Choices(run).baseline();
        Estate scripts = estate();
        return table -> scripts.rows(table) > 0
                || given.find(scripts.catalog().displayName(table), List.of()).isPresent();
    }

    /** The rows that the scripts insert into a landed table. */
    SourceRows rows(String table) {
        if (kept == null) {
            kept = estate == null ? keptRows().map(KeptRows::read).orElse(Map.of()) : Map.of();
        }
        SourceRows rows = kept.containsKey(table) ? new SourceRows.Found(kept.get(table)) : runScripts(table);
        if (rows instanceof SourceRows.Found found) {
            dumped.put(table, found.rows());
        }
        return rows;
    }

    /** Spares a later goal the running of the scripts. Rows are not left in the work directory if they may not be shown. */
    void keepRows() {
        if (dump != null
                && (kept == null || kept.isEmpty())
                && estate().findings().isEmpty()) {
            keptRows().ifPresent(rows -> rows.write(estate().includedFiles(), dumped, opened));
        }
    }

    private Optional<KeptRows> keptRows() {
        Choices choices = new Choices(run);
        RowChoices rows = new RowChoices(run);
        if (rows.isRemote() || !rows.showValues()) {
            return Optional.empty();
        }
        SourceSettings settings = choices.source();
        List<Script> scripts = SourceTree.search(settings).scripts();
        List<Path> files = Stream.of(
                        scripts.stream().map(Script::path),
                        Stream.ofNullable(settings.catalogExport()),
                        // It has the columns that are landed.
                        Stream.of(run.resultFile(Phase.CONVERT)))
                .flatMap(Function.identity())
                .toList();
        String basis = List.of(settings, scripts, choices.clock(run.started())).toString();
        return Optional.of(new KeptRows(run.workspace().scratch().resolve("dump"), files, basis))
                .filter(KeptRows::isWorthwhile);
    }

    private SourceRows runScripts(String table) {
        if (dump == null) {
            dump = DumpRows.open(estate(), run.workspace().scratch(), new Choices(run).clock(run.started()));
            Catalog catalog = estate().catalog();
            catalog.objects().forEach(object -> names.put(catalog.displayName(object.name()), object.name()));
            Conversion conversion = run.result(Phase.CONVERT, Conversion.class);
            conversion.objects().forEach(object -> landings.put(object.name(), object.landing()));
            conversion.baselines().forEach(baseline -> landings.put(baseline.table(), baseline.landing()));
        }
        ObjectName name = names.get(table);
        Landing landing = landings.get(table);
        if (name == null && landing != null) {
            // Only a procedure defines it, so the scripts give it no rows.
            return new SourceRows.Found(RowSource.EMPTY);
        }
        if (name == null || landing == null) {
            throw new SnowmigException("The source no longer defines " + table + ". Run convert again.");
        }
        List<String> columns =
                landing.columns().stream().map(ModelColumn::source).toList();
        Finding problem = dump.problem(name, columns).orElse(null);
        return problem == null
                ? new SourceRows.Found(dump.rows(name, columns))
                : new SourceRows.Missing(
                        problem.file() + ":" + problem.line() + ": " + problem.message() + " " + problem.advice());
    }

    /** Says what a large estate with no scope is in for, and tells whether a user at a terminal then chose one. */
    boolean offerToNarrow(int objects, Terminal terminal) {
        if (objects <= MANY_OBJECTS || run.settings().text(Setting.SCOPE).isPresent()) {
            return false;
        }
        log.info("No scope is set, so all " + objects
                + " objects will be migrated. To take fewer, give names or patterns, as in"
                + " -Dsnowmig.scope='Sales.*,!*_old'. What they depend on comes along.");
        ask(terminal, Setting.SCOPE, "all");
        if (run.settings().text(Setting.LAYERING).isEmpty()) {
            ask(terminal, Setting.LAYERING, "medallion");
        }
        new Choices(run).check();
        return run.settings().text(Setting.SCOPE).isPresent();
    }

    private void ask(Terminal terminal, Setting setting, String usual) {
        terminal.ask(setting + " [" + usual + "]: ")
                .filter(answer -> !answer.strip().equalsIgnoreCase(usual))
                .ifPresent(answer -> run.configure(Map.of(setting, List.of(answer))));
    }

    @Override
    public void close() {
        if (dump != null) {
            dump.close();
        }
        if (server != null) {
            server.close();
        }
    }
}
