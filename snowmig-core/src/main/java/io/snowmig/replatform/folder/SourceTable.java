package io.snowmig.replatform.folder;

import io.snowmig.naming.Identifiers;
import io.snowmig.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A table that a project declares as a source.
 *
 * @param read what the models read of it, by {@link Column#key}
 */
public record SourceTable(SourceName name, Yaml source, Yaml table, Map<String, Column> read) {
    /** By {@link Column#key}. */
    public Map<String, Column> declared() {
        Map<String, Column> columns = new LinkedHashMap<>();
        for (Yaml column : table.get("columns").items()) {
            String text = column.get("name").textOr(column.textOr(""));
            boolean quoted = Objects.equals(column.get("quote").value(), true);
            String sql = text.matches("\"[^\"]+\"") ? text : quoted ? Identifiers.quoted(text) : Identifiers.sql(text);
            Optional<String> type =
                    Optional.of(column.get("data_type").textOr("")).filter(word -> !word.isBlank());
            if (!text.isEmpty()) {
                columns.put(Column.key(text), new Column(sql, type));
            }
        }
        return columns;
    }

    /** Those declared and those read, spelled as the models spell them. */
    public List<Column> columns() {
        Map<String, Column> columns = declared();
        read.forEach((key, column) ->
                columns.merge(key, column, (declared, used) -> new Column(used.sql(), declared.type()).or(used)));
        return List.copyOf(columns.values());
    }
}
