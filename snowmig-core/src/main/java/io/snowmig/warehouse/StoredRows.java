package io.snowmig.warehouse;

import static java.util.stream.Collectors.joining;

import io.snowmig.value.RowSource;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Some columns of a relation in the warehouse. */
public record StoredRows(Sessions sessions, RelationName relation, List<StoredColumn> columns) implements RowSource {
    public static String subject(RelationName relation) {
        return "Cannot read " + relation;
    }

    @Override
    public void forEach(Consumer<List<@Nullable Object>> action) {
        sessions.run(subject(relation), queries -> read(queries, relation, columns, action));
    }

    public static void read(
            Queries queries, RelationName relation, List<StoredColumn> columns, Consumer<List<@Nullable Object>> action)
            throws SQLException {
        queries.forEachRow(
                "select " + texts(columns) + " from " + relation.sql(),
                row -> action.accept(Queries.values(row, columns)));
    }

    /** The items of a SELECT that {@link Queries#values} reads. */
    public static String texts(List<StoredColumn> columns) {
        return columns.stream()
                .map(column -> column.textSql(column.sql(), column.scale()))
                .collect(joining(", "));
    }
}
