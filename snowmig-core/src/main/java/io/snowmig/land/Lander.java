package io.snowmig.land;

import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.live.Drift;
import io.snowmig.live.ServerRelation;
import io.snowmig.naming.Identifiers;
import io.snowmig.result.Landing;
import io.snowmig.value.RowSource;
import io.snowmig.warehouse.Failures;
import io.snowmig.warehouse.Fingerprint;
import io.snowmig.warehouse.Job;
import io.snowmig.warehouse.QueryFailure;
import io.snowmig.warehouse.RelationName;
import io.snowmig.warehouse.Sessions;
import io.snowmig.warehouse.SharedConnection;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lands tables by PUT and COPY, in chunks and in parallel. No table is replaced until the rows of all are staged, and a
 * landing that is cut short goes on from what it staged.
 */
public final class Lander {
    /** The stage that each landed schema gets. */
    public static final String STAGE = "SNOWMIG_LANDING";

    private static final int ATTEMPTS = 3;
    private static final Duration PAUSE = Duration.ofMillis(300);
    private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(15);

    /** @param problem why a live table could not be read, and is landed empty */
    public record Outcome(Fingerprint rows, @Nullable String problem) {}

    private final class Table {
        final Load load;
        final Stage stage;
        final Map<Integer, Chunk> chunks = new ConcurrentSkipListMap<>();
        List<RowSource> parts;
        volatile @Nullable String problem;

        Table(Load load, Stage stage) {
            this.load = load;
            this.stage = stage;
            this.parts = List.of(load.rows());
        }

        void plan() {
            if (load.rows() instanceof ServerRelation served) {
                reading(() -> parts = journal.plan(load, () -> served.split(load.key(), settings.chunkRows())).stream()
                        .map(served::where)
                        .toList());
            }
        }

        void stage(int number) {
            Optional<Chunk> earlier = journal.find(load, number)
                    .filter(chunk -> chunk.files().stream().allMatch(stage::has));
            if (earlier.isPresent()) {
                chunks.put(number, earlier.get());
                resumed.addAndGet(earlier.get().rows().rows());
                return;
            }
            reading(() -> {
                Chunk chunk = LoadFiles.stage(load, number, parts.get(number), stage, settings.scratch());
                if (load.rows() instanceof ServerRelation) {
                    journal.record(load, number, chunk);
                }
                chunks.put(number, chunk);
                report(chunk);
            });
        }

        /** A file that cannot be read stops the landing, as its owner can mend it. A live table only stays unverified. */
        private void reading(Runnable work) {
            for (int attempt = 1; problem == null; attempt++) {
                try {
                    work.run();
                    return;
                } catch (QueryFailure | Drift | SnowmigException e) {
                    String cause = Failures.describe(e, settings.showValues());
                    if (!(load.rows() instanceof ServerRelation)) {
                        throw new SnowmigException(cause);
                    }
                    if (attempt == ATTEMPTS || !(e instanceof QueryFailure failure && failure.isTransient())) {
                        problem = cause;
                    } else {
                        // An outage of a moment would otherwise use up every attempt.
                        LockSupport.parkNanos(PAUSE.toNanos() * attempt);
                    }
                }
            }
        }

        Outcome copy() {
            Collection<Chunk> staged = problem == null ? chunks.values() : List.of();
            Fingerprint rows = staged.stream().map(Chunk::rows).reduce(Fingerprint.EMPTY, Fingerprint::plus);
            long loaded = stage.copy(
                    load,
                    staged.stream().flatMap(chunk -> chunk.files().stream()).toList());
            if (loaded != rows.rows()) {
                throw new SnowmigException(loaded + " rows were loaded into " + load.table() + " in place of "
                        + rows.rows() + ". See the table's load history in the warehouse, and deploy again.");
            }
            return new Outcome(rows, problem);
        }
    }

    private final LandSettings settings;
    private final Log log;
    private final Journal journal;
    private final AtomicLong resumed = new AtomicLong();
    private long staged;
    private long reported = System.nanoTime();

    private Lander(LandSettings settings, Log log) {
        this.settings = settings;
        this.log = log;
        this.journal = new Journal(settings.scratch().resolve("unfinished"));
    }

    /** Where a table is landed. The database is given by its stored name. */
    public static RelationName relation(String database, String schemaPrefix, Landing landing) {
        return new RelationName(
                database, Identifiers.stored(schemaPrefix + landing.schema()), Identifiers.stored(landing.table()));
    }

    /** Replaces one table by one with these rows, and returns their number. */
    public static long land(
            Connection connection,
            String database,
            String schemaPrefix,
            Landing landing,
            RowSource rows,
            Path scratch) {
        Load load = new Load(relation(database, schemaPrefix, landing), landing.columns(), rows, List.of());
        Sessions warehouse = new Sessions(() -> SharedConnection.of(connection));
        return land(List.of(load), warehouse, LandSettings.serial(scratch), Log.SILENT)
                .values()
                .iterator()
                .next()
                .rows()
                .rows();
    }

    /** Replaces each table by one with its rows. */
    public static Map<RelationName, Outcome> land(
            List<Load> loads, Sessions warehouse, LandSettings settings, Log log) {
        try {
            return new Lander(settings, log).land(loads, warehouse);
        } catch (Halt halt) {
            throw new SnowmigException(String.valueOf(halt.getMessage()));
        }
    }

    private Map<RelationName, Outcome> land(List<Load> loads, Sessions warehouse) {
        Map<String, Stage> stages = new HashMap<>();
        List<Table> tables = new ArrayList<>();
        for (Load load : loads) {
            tables.add(new Table(
                    load,
                    stages.computeIfAbsent(
                            load.table().schemaSql(),
                            schema -> new Stage(warehouse, load.table(), journal.resumes(), settings.showValues()))));
        }
        inParallel(tables.stream().map(table -> table::plan));
        inParallel(tables.stream()
                .flatMap(table -> IntStream.range(0, table.parts.size()).mapToObj(i -> () -> table.stage(i))));
        if (resumed.get() > 0) {
            log.info(String.format(
                    Locale.ROOT,
                    "An earlier deployment had staged %,d rows, which were not read again",
                    resumed.get()));
        }
        Map<RelationName, Outcome> outcomes = new ConcurrentHashMap<>();
        inParallel(tables.stream().map(table -> () -> outcomes.put(table.load.table(), table.copy())));
        tables.stream().filter(table -> table.problem == null).forEach(table -> journal.forget(table.load));
        if (tables.stream().allMatch(table -> table.problem == null)) {
            stages.values().forEach(Stage::clear);
            journal.finish();
        }
        return outcomes;
    }

    private void inParallel(Stream<Runnable> tasks) {
        Job.runAll(tasks.toList(), settings.parallelism());
    }

    private synchronized void report(Chunk chunk) {
        staged += chunk.rows().rows();
        if (System.nanoTime() - reported >= BETWEEN_REPORTS.toNanos()) {
            reported = System.nanoTime();
            log.info(String.format(Locale.ROOT, "Staged %,d rows so far", staged));
        }
    }
}
