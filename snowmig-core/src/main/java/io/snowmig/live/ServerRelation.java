package io.snowmig.live;

import static java.util.stream.Collectors.joining;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.result.ModelColumn;
import io.snowmig.value.RowSource;
import io.snowmig.warehouse.Sessions;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some columns of a table or view on the server. */
public final class ServerRelation implements RowSource {
    private final Server server;
    private final ServerObject object;
    private final Sessions sessions;
    private final List<ModelColumn> columns;
    private final boolean whole;
    private @Nullable ServerColumns described;

    /** @param whole whether the object should have no other columns */
    ServerRelation(Server server, ServerObject object, List<ModelColumn> columns, boolean whole) {
        this.server = server;
        this.object = object;
        this.sessions = server.database(object.name().database()).orElseThrow().sessions();
        this.columns = columns;
        this.whole = whole;
    }

    public Sessions sessions() {
        return sessions;
    }

    public String sql() {
        return Tsql.name(object.name());
    }

    /** How a failure to read it begins. */
    public String subject() {
        return "Cannot read " + object + " on the SQL Server";
    }

    /** The same for as long as it is the same object of the same server. */
    public String identity() {
        return server.identity() + " " + object.name();
    }

    /** Whether row-level security may keep rows from the login. */
    public boolean isFiltered() {
        return object.filtered();
    }

    /** All its columns as the server has them, given the names of those that a star leaves out. */
    List<ModelColumn> columns(List<String> hidden) {
        String items = hidden.stream().map(name -> ", " + Tsql.name(name)).collect(joining("", "*", ""));
        List<ModelColumn> found = new ArrayList<>();
        sessions.run(
                subject(),
                queries -> queries.withStatement(statement -> found.addAll(ServerColumns.asServed(statement
                        .executeQuery("select top (0) " + items + " from " + sql())
                        .getMetaData()))));
        return found;
    }

    /** @throws Drift if the columns are not those that were converted */
    public synchronized ServerColumns describe() {
        if (described == null) {
            // A star leaves out hidden columns, so each is named too.
            String names =
                    columns.stream().map(column -> Tsql.name(column.source())).collect(joining(", "));
            List<ServerColumns> found = new ArrayList<>();
            sessions.run(
                    subject(),
                    queries -> queries.withStatement(statement -> found.add(describe(statement
                            .executeQuery("select top (0) *, " + names + " from " + sql())
                            .getMetaData()))));
            described = found.get(0);
        }
        return described;
    }

    private ServerColumns describe(ResultSetMetaData metadata) throws SQLException {
        int starred = metadata.getColumnCount() - columns.size();
        Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        columns.forEach(column -> known.add(column.source()));
        for (int i = 1; whole && i <= starred; i++) {
            if (!known.contains(metadata.getColumnLabel(i))) {
                throw new Drift("The server has a column " + metadata.getColumnLabel(i) + " that the model lacks.");
            }
        }
        return ServerColumns.of(metadata, starred + 1, columns);
    }

    @Override
    public void forEach(Consumer<List<@Nullable Object>> action) {
        where("").forEach(action);
    }

    @Override
    public boolean isSmall() {
        return object.kind() == ObjectKind.TABLE
                && object.rows() <= FEW_ROWS
                && columns.stream()
                        .map(ModelColumn::type)
                        .noneMatch(type -> type.isMax() || type.kind().isOpaque());
    }

    /** @param condition one of {@link #split}'s; empty for every row */
    public RowSource where(String condition) {
        return action -> {
            ServerColumns actual = describe();
            String items = IntStream.range(0, columns.size())
                    .mapToObj(i -> actual.select(i, columns.get(i).source()))
                    .collect(joining(", "));
            sessions.run(
                    subject(),
                    queries -> queries.forEachRow(
                            "select " + items + " from " + sql() + (condition.isEmpty() ? "" : " where " + condition),
                            row -> action.accept(actual.read(row, columns))));
        };
    }

    /** Conditions that every row meets exactly one of, each for about so many rows. */
    public List<String> split(List<String> key, long rowsEach) {
        return object.rows() <= rowsEach
                ? List.of("")
                : new Chunking(this, columns, describe().types()).conditions(key, object.rows(), rowsEach);
    }
}
