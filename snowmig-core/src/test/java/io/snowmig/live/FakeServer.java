package io.snowmig.live;

import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.result.ModelColumn;
import io.snowmig.value.Columns;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Stands in for a SQL Server from before 2019, behind JDBC. It has one database, Shop, whose tables and views all hold
 * {@code Id int} and {@code Name nvarchar}. It answers the catalog's queries and plain reads, and rejects all else.
 */
public final class FakeServer {
    public static final List<ModelColumn> COLUMNS = Columns.of("Id int", "Name nvarchar(20)");

    private static final Pattern READ =
            Pattern.compile("(?:select (.*) from|EXEC) \\[dbo]\\.\\[(\\w+)](?: where (.*))?.*");
    private static final Pattern BOUND = Pattern.compile("\\[(\\w+)] (<=|>) (?:(\\d+)|N'(\\w+)')");
    private static final Pattern CHECKSUM = Pattern.compile("abs\\(checksum\\(.*\\) % (\\d+)\\) = (\\d+)");

    /** With no labels, each row has its own. */
    record Answer(List<String> labels, List<Map<String, Object>> rows) {}

    /** Runs before each row is given, and may fail or wait. */
    public interface Trouble {
        void before(String sql, int row) throws SQLException, InterruptedException;
    }

    public final List<String> statements = new CopyOnWriteArrayList<>();
    public volatile Trouble trouble = (sql, row) -> {};
    private final Map<CatalogView, List<Map<String, Object>>> catalog = new EnumMap<>(CatalogView.class);
    private final Map<String, List<Map<String, Object>>> data = new HashMap<>();

    public FakeServer() {
        add(
                CatalogView.DATABASE,
                "id",
                0,
                "name",
                "Shop",
                "collation_name",
                "Latin1_General_CS_AS",
                "sees_definitions",
                1);
    }

    public Server server() {
        return new Server("fake", this::connect, Log.SILENT);
    }

    /** Returns its object id. */
    public int table(String name, int rows) {
        int id = object(name, "U", null);
        add(CatalogView.COLUMNS, "id", id, "column_id", 1, "name", "Id", "type_name", "int");
        add(
                CatalogView.COLUMNS,
                "id",
                id,
                "column_id",
                3,
                "name",
                "Name",
                "type_name",
                "nvarchar",
                "max_length",
                40,
                "is_nullable",
                1);
        add(CatalogView.KEYS, "id", id, "key_id", 1, "is_primary_key", 1, "column_id", 1);
        add(CatalogView.ROWS, "id", id, "row_count", rows);
        fill(name, rows);
        return id;
    }

    public int object(String name, String type, String definition) {
        int id = catalog.getOrDefault(CatalogView.OBJECTS, List.of()).size() + 1;
        add(CatalogView.OBJECTS, "id", id, "schema_name", "dbo", "name", name, "type", type, "definition", definition);
        return id;
    }

    public void fill(String name, int rows) {
        data.put(
                name,
                IntStream.rangeClosed(1, rows)
                        .mapToObj(id -> row("Id", BigDecimal.valueOf(id), "Name", "n" + id))
                        .toList());
    }

    void add(CatalogView view, Object... namesAndValues) {
        catalog.computeIfAbsent(view, any -> new ArrayList<>()).add(row(namesAndValues));
    }

    private static Map<String, Object> row(Object... namesAndValues) {
        Map<String, Object> row = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            row.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return row;
    }

    private Connection connect(String database) {
        if (database != null) {
            throw new SnowmigException("Cannot open database " + database);
        }
        return fake(Connection.class, (method, arguments) -> {
            if (method.equals("rollback")) {
                statements.add(method);
            }
            return method.equals("createStatement") ? statement() : null;
        });
    }

    private Statement statement() {
        ResultSet[] current = new ResultSet[1];
        return fake(Statement.class, (method, arguments) -> switch (method) {
            case "executeQuery" -> result((String) arguments[0]);
            case "execute" -> (current[0] = result((String) arguments[0])) != null;
            case "getResultSet" -> current[0];
            case "getMoreResults" -> false;
            case "getUpdateCount" -> -1;
            default -> null;
        });
    }

    Answer answer(String sql) throws SQLException {
        statements.add(sql);
        for (CatalogView view : CatalogView.values()) {
            if (view.sql().equals(sql)) {
                return new Answer(null, catalog.getOrDefault(view, List.of()));
            }
        }
        Matcher read = READ.matcher(sql);
        if (!read.matches() || sql.contains("hashbytes")) {
            throw new SQLException("Invalid collation 'Latin1_General_100_BIN2_UTF8'.", "S0001", 448);
        }
        List<Map<String, Object>> rows = data.get(read.group(2));
        if (sql.startsWith("select top (0)")) {
            return new Answer(
                    sql.contains("*,") ? List.of("Id", "Name", "Id", "Name") : List.of("Id", "Name"), List.of());
        }
        if (sql.contains("row_number()")) {
            int step = Integer.parseInt(sql.replaceAll(".* % (\\d+).*", "$1"));
            String key = sql.replaceAll(".*order by \\[(\\w+).*", "$1");
            List<Map<String, Object>> sorted = rows.stream()
                    .sorted(Comparator.comparing(row -> rank(row.get(key))))
                    .toList();
            return new Answer(
                    List.of(key),
                    IntStream.rangeClosed(1, rows.size() / step)
                            .mapToObj(i -> sorted.get(i * step - 1))
                            .toList());
        }
        for (Matcher bound = BOUND.matcher(String.valueOf(read.group(3))); bound.find(); ) {
            String key = bound.group(1);
            boolean above = bound.group(2).equals(">");
            String limit = rank(bound.group(3) == null ? bound.group(4) : new BigDecimal(bound.group(3)));
            rows = rows.stream()
                    .filter(row -> (rank(row.get(key)).compareTo(limit) > 0) == above)
                    .toList();
        }
        Matcher sum = CHECKSUM.matcher(String.valueOf(read.group(3)));
        if (sum.matches()) {
            rows = rows.stream()
                    .filter(row ->
                            Math.abs(row.hashCode() % Integer.parseInt(sum.group(1))) == Integer.parseInt(sum.group(2)))
                    .toList();
        }
        return new Answer(List.of("Id", "Name"), rows);
    }

    /** A text that sorts as the value does. */
    private static String rank(Object value) {
        return value instanceof BigDecimal number ? "%09d".formatted(number.intValue()) : value.toString();
    }

    private ResultSet result(String sql) throws SQLException {
        Answer answer = answer(sql);
        List<String> labels = answer.labels();
        List<Map<String, Object>> rows = answer.rows();
        int[] at = {-1};
        Supplier<List<String>> names =
                () -> labels == null ? List.copyOf(rows.get(at[0]).keySet()) : labels;
        ResultSetMetaData metadata = fake(ResultSetMetaData.class, (method, arguments) -> switch (method) {
            case "getColumnCount" -> names.get().size();
            case "getColumnLabel" -> names.get().get((int) arguments[0] - 1);
            case "getColumnTypeName" -> (int) arguments[0] % 2 == 1 ? "int" : "nvarchar";
            default -> 20;
        });
        return fake(ResultSet.class, (method, arguments) -> switch (method) {
            case "next" -> {
                trouble.before(sql, ++at[0]);
                yield at[0] < rows.size();
            }
            case "getMetaData" -> metadata;
            case "getString" -> Objects.toString(rows.get(at[0]).get(names.get().get((int) arguments[0] - 1)), null);
            default -> rows.get(at[0]).get(names.get().get((int) arguments[0] - 1));
        });
    }

    private interface Behaviour {
        Object of(String method, Object[] arguments) throws SQLException, InterruptedException;
    }

    private static <T> T fake(Class<T> type, Behaviour behaviour) {
        return type.cast(Proxy.newProxyInstance(
                FakeServer.class.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> behaviour.of(method.getName(), arguments)));
    }
}
