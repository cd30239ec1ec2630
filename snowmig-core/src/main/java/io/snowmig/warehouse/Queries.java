package io.snowmig.warehouse;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs queries on one connection. */
public record Queries(Connection connection) {
    /** An interrupt does not reach a thread that waits on a socket, so stopping it takes its statement. */
    private static final Map<Thread, Statement> RUNNING = new ConcurrentHashMap<>();

    @FunctionalInterface
    public interface RowAction {
        void accept(ResultSet row) throws SQLException;
    }

    @FunctionalInterface
    public interface StatementAction {
        void accept(Statement statement) throws SQLException;
    }

    public void forEachRow(String sql, RowAction action) throws SQLException {
        withStatement(statement -> forEachRow(statement.executeQuery(sql), action));
    }

    public static void forEachRow(ResultSet rows, RowAction action) throws SQLException {
        while (rows.next()) {
            stopIfCancelled();
            action.accept(rows);
        }
    }

    public void execute(String sql) throws SQLException {
        withStatement(statement -> statement.execute(sql));
    }

    /** The statement can be cancelled while the action runs. Its results are closed with it. */
    public void withStatement(StatementAction action) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            RUNNING.put(Thread.currentThread(), statement);
            try {
                stopIfCancelled();
                action.accept(statement);
            } catch (RuntimeException e) {
                // Closing would read the rest of the rows first.
                statement.cancel();
                throw e;
            } finally {
                RUNNING.remove(Thread.currentThread());
            }
        }
    }

    static Optional<Statement> runningOn(Thread thread) {
        return Optional.ofNullable(RUNNING.get(thread));
    }

    public static void stopIfCancelled() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    /** The relation's columns by their stored names, in order. */
    public Map<String, StoredColumn> describe(RelationName relation) throws SQLException {
        return describe(List.of(relation)).get(0);
    }

    /** The columns of each relation, by one statement that reads no row. A marker column ends each relation's. */
    public List<Map<String, StoredColumn>> describe(List<RelationName> relations) throws SQLException {
        String marker = "snowmig: end of relation ";
        String query = IntStream.range(0, relations.size())
                        .mapToObj(i -> "r" + i + ".*, 0 as \"" + marker + i + "\"")
                        .collect(joining(", ", "select ", " from "))
                + IntStream.range(0, relations.size())
                        .mapToObj(i -> relations.get(i).sql() + " as r" + i)
                        .collect(joining(", ", "", " limit 0"));
        List<Map<String, StoredColumn>> described = new ArrayList<>();
        withStatement(statement -> {
            ResultSetMetaData metadata = statement.executeQuery(query).getMetaData();
            Map<String, StoredColumn> columns = new LinkedHashMap<>();
            for (int i = 1; i <= metadata.getColumnCount(); i++) {
                String name = metadata.getColumnLabel(i);
                if (name.equalsIgnoreCase(marker + described.size())) {
                    described.add(columns);
                    columns = new LinkedHashMap<>();
                } else {
                    String type = metadata.getColumnTypeName(i);
                    columns.put(
                            name,
                            new StoredColumn(
                                    name,
                                    StoredType.named(type),
                                    type,
                                    metadata.getPrecision(i),
                                    metadata.getScale(i)));
                }
            }
        });
        return described;
    }

    /** The values of a row that holds the {@link StoredType#textSql} of each column. */
    public static List<@Nullable Object> values(ResultSet row, List<StoredColumn> columns) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            String text = row.getString(i + 1);
            values.add(text == null ? null : columns.get(i).type().parse(text));
        }
        return values;
    }
}
