package io.snowmig.live;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes a table's columns and constraints as T-SQL, which is then read like any script. */
record TableScript(CatalogRows catalog, long table) {
    private static final int ROW_START = 1;
    private static final int ROW_END = 2;
    private static final int SYSTEM_VERSIONED = 2;

    /** Only ALTER TABLE can say that old rows may break a constraint, and only an index can have a filter. */
    String statements(String name) {
        return "CREATE TABLE " + name + " " + body()
                + catalog.of(CatalogView.CHECKS, table).stream()
                        .filter(check -> check.has("definition"))
                        .map(check -> ";\nALTER TABLE " + name + (check.is("is_not_trusted") ? " WITH NOCHECK" : "")
                                + " ADD CONSTRAINT " + Tsql.name(check.text("name")) + " CHECK ("
                                + check.text("definition") + ")")
                        .collect(joining())
                + grouped(CatalogView.KEYS).stream()
                        .filter(TableScript::isFiltered)
                        .map(key -> ";\nCREATE UNIQUE INDEX filtered_"
                                + key.get(0).number("key_id") + " ON " + name + " " + names(table, key, "column_id")
                                + " WHERE " + key.get(0).text("filter_definition"))
                        .collect(joining());
    }

    private static boolean isFiltered(List<CatalogRow> key) {
        return !key.get(0).text("filter_definition").isEmpty();
    }

    /** What follows the name in CREATE TABLE, or AS TABLE in CREATE TYPE. */
    String body() {
        List<String> elements = new ArrayList<>();
        columns().forEach(column -> elements.add(column(column)));
        grouped(CatalogView.KEYS).stream().filter(key -> !isFiltered(key)).forEach(key -> elements.add(key(key)));
        grouped(CatalogView.FOREIGN_KEYS).forEach(key -> foreignKey(key).ifPresent(elements::add));
        String period = columns().stream()
                .filter(column -> !generated(column).isEmpty())
                .sorted(Comparator.comparing(column -> column.number("generated_always_type")))
                .map(column -> Tsql.name(column.text("name")))
                .collect(joining(", "));
        if (!period.isEmpty()) {
            elements.add("PERIOD FOR SYSTEM_TIME (" + period + ")");
        }
        return elements.stream().collect(joining(",\n    ", "(\n    ", "\n)"))
                + catalog.first(CatalogView.TABLES, table)
                        .filter(row -> row.number("temporal_type") == SYSTEM_VERSIONED)
                        .flatMap(row -> catalog.name(row.number("history_table_id")))
                        .map(history -> " WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = " + history + "))")
                        .orElse("");
    }

    /** From the columns that sys.columns, sys.types and sys.sequences share. Lengths are in bytes there. */
    static String type(CatalogRow row) {
        String name = row.text("type_name");
        long length = row.number("max_length");
        return switch (name) {
            case "char", "varchar", "binary", "varbinary" -> name + "(" + (length < 0 ? "max" : length) + ")";
            case "nchar", "nvarchar" -> name + "(" + (length < 0 ? "max" : length / 2) + ")";
            case "decimal", "numeric" -> name + "(" + row.number("precision") + ", " + row.number("scale") + ")";
            case "time", "datetime2", "datetimeoffset" -> name + "(" + row.number("scale") + ")";
            default -> name.matches("\\w+") ? name : Tsql.name(name);
        };
    }

    private List<CatalogRow> columns() {
        return catalog.of(CatalogView.COLUMNS, table).stream()
                // A graph table's internal columns cannot be selected.
                .filter(column -> !column.has("graph_type") || !column.is("is_hidden"))
                .toList();
    }

    /** A computed column whose text the login cannot see is scripted as a stored one, and so landed as data. */
    private String column(CatalogRow column) {
        String name = Tsql.name(column.text("name"));
        Optional<String> computed = definition(CatalogView.COMPUTED, column);
        if (computed.isPresent()) {
            return name + " AS " + computed.get();
        }
        return name + " " + type(column)
                + (column.text("collation_name").matches("\\w+") ? " COLLATE " + column.text("collation_name") : "")
                + catalog.ofColumn(CatalogView.IDENTITIES, table, column.number("column_id"))
                        .map(identity -> " IDENTITY(" + identity.text("seed") + ", " + identity.text("step") + ")")
                        .orElse("")
                + generated(column)
                + (column.is("is_hidden") && !generated(column).isEmpty() ? " HIDDEN" : "")
                + (column.is("is_nullable") ? " NULL" : " NOT NULL")
                + definition(CatalogView.DEFAULTS, column)
                        .map(" DEFAULT "::concat)
                        .orElse("");
    }

    private static String generated(CatalogRow column) {
        long kind = column.number("generated_always_type");
        return kind == ROW_START || kind == ROW_END
                ? " GENERATED ALWAYS AS ROW " + (kind == ROW_START ? "START" : "END")
                : "";
    }

    private Optional<String> definition(CatalogView view, CatalogRow column) {
        return catalog.ofColumn(view, table, column.number("column_id"))
                .map(row -> row.text("definition"))
                .filter(text -> !text.isEmpty());
    }

    private Collection<List<CatalogRow>> grouped(CatalogView view) {
        return catalog.of(view, table).stream()
                .collect(Collectors.groupingBy(row -> row.number("key_id"), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private String key(List<CatalogRow> key) {
        return (key.get(0).is("is_primary_key") ? "PRIMARY KEY " : "UNIQUE ")
                + names(table, key, "column_id")
                + (key.get(0).is("ignore_dup_key") ? " WITH (IGNORE_DUP_KEY = ON)" : "");
    }

    private Optional<String> foreignKey(List<CatalogRow> key) {
        CatalogRow first = key.get(0);
        long parent = first.number("referenced_object_id");
        return catalog.name(parent)
                .map(name -> "FOREIGN KEY " + names(table, key, "column_id") + " REFERENCES " + name + " "
                        + names(parent, key, "referenced_column_id")
                        + action("DELETE", first.text("delete_referential_action_desc"))
                        + action("UPDATE", first.text("update_referential_action_desc")));
    }

    private static String action(String event, String action) {
        return action.isEmpty() || action.equals("NO_ACTION") ? "" : " ON " + event + " " + action.replace('_', ' ');
    }

    private String names(long owner, List<CatalogRow> key, String idColumn) {
        return key.stream()
                .flatMap(part -> catalog.ofColumn(CatalogView.COLUMNS, owner, part.number(idColumn)).stream())
                .map(column -> Tsql.name(column.text("name")))
                .collect(joining(", ", "(", ")"));
    }
}
