package io.snowmig.land;

import static java.util.stream.Collectors.joining;

import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.text.Quotes;
import io.snowmig.warehouse.Failures;
import io.snowmig.warehouse.QueryFailure;
import io.snowmig.warehouse.RelationName;
import io.snowmig.warehouse.Sessions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import net.snowflake.client.api.connection.SnowflakeConnection;
import org.apache.commons.io.FilenameUtils;

/** The stage of one schema, through which its tables are landed. It outlasts a landing that is cut short. */
final class Stage {
    /** COPY takes no more names than this. */
    private static final int MOST_FILES = 1000;

    /** The driver compresses what it uploads. */
    private static final String COMPRESSED = ".gz";

    private final Sessions warehouse;
    private final RelationName name;
    private final boolean showValues;
    private final Set<String> leftOver = new HashSet<>();

    Stage(Sessions warehouse, RelationName anyTable, boolean resumes, boolean showValues) {
        this.warehouse = warehouse;
        this.name = new RelationName(anyTable.database(), anyTable.schema(), Lander.STAGE);
        this.showValues = showValues;
        run("Cannot land tables in " + name.schemaSql(), queries -> {
            queries.execute("create schema if not exists " + name.schemaSql());
            queries.execute((resumes ? "create stage if not exists " : "create or replace stage ") + name.sql());
            if (resumes) {
                queries.forEachRow("list " + location(), row -> leftOver.add(FilenameUtils.getName(row.getString(1))));
            }
        });
    }

    /** Whether an earlier landing left the file here. */
    boolean has(String file) {
        return leftOver.contains(file + COMPRESSED);
    }

    void put(Path content, String file) {
        // The driver's PUT of a stream, because its PUT of a file misreads paths with an apostrophe or a wildcard.
        run("Cannot upload to " + name, queries -> {
            try (InputStream stream = Files.newInputStream(content)) {
                queries.connection().unwrap(SnowflakeConnection.class).uploadStream("@" + name.sql(), file, stream);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** Replaces the table by one with the rows of these files, and returns their number. */
    long copy(Load load, List<String> files) {
        AtomicLong loaded = new AtomicLong();
        run("Cannot land " + load.table(), queries -> {
            queries.execute("create or replace table " + load.table().sql() + " (" + load.definitions() + ")");
            for (int from = 0; from < files.size(); from += MOST_FILES) {
                String names = files.subList(from, Math.min(files.size(), from + MOST_FILES)).stream()
                        .map(file -> "'" + file + COMPRESSED + "'")
                        .collect(joining(", "));
                queries.forEachRow(
                        "copy into " + load.table().sql() + " from " + location() + " files = (" + names
                                + ") file_format = (" + LoadFiles.format(load) + ")",
                        result -> loaded.addAndGet(result.getLong("rows_loaded")));
            }
        });
        return loaded.get();
    }

    /** Replacing a stage removes its files. */
    void clear() {
        run("Cannot empty " + name, queries -> queries.execute("create or replace stage " + name.sql()));
    }

    private String location() {
        String location = "@" + name.sql();
        return location.contains("\"") ? Quotes.single(location.replace("\\", "\\\\")) : location;
    }

    private void run(String subject, Sessions.Action action) {
        try {
            warehouse.run(subject, action);
        } catch (QueryFailure | SnowmigException e) {
            throw new Halt(
                    Failures.describe(e, showValues) + "\nIf access was denied, let the role create schemas, tables and"
                            + " stages in " + name.database() + ". Deploying again goes on from what is staged.",
                    e);
        }
    }
}
