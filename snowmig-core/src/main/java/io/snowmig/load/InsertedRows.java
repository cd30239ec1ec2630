package io.snowmig.load;

import io.snowmig.catalog.Definition;
import io.snowmig.read.DottedName;
import io.snowmig.tree.Body;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the text of a write by columns. */
final class InsertedRows {
    private InsertedRows() {}

    /** Those that an INSERT lists; with no list, all that can be given. */
    static List<String> columns(List<String> listed, Definition.Table table) {
        return listed.isEmpty()
                ? table.columns().stream()
                        .filter(column -> column.identity() == null && column.computed() == null && !column.hidden())
                        .map(Definition.Column::name)
                        .toList()
                : listed;
    }

    /** The select list, or each row of VALUES; nothing for any other query. */
    static List<List<Expr>> values(@Nullable Query query) {
        if (query != null && query.body() instanceof Select select) {
            return List.of(Rewriter.map(select.items(), Select.Item::expr));
        }
        return query != null && query.body() instanceof Body.Values values ? values.rows() : List.of();
    }

    static boolean isOneRow(Dml.Insert insert) {
        Query rows = insert.query();
        return rows == null
                ? insert.execute() == null
                : values(rows).size() == 1
                        && !(rows.body() instanceof Select select && (select.from() != null || select.where() != null));
    }

    /** The name of the column, if the value may be one of this relation's. */
    static @Nullable String columnOf(Expr value, Relation.Named relation) {
        return columnOf(
                value,
                relation.alias() == null
                        ? DottedName.last(relation.name())
                        : relation.alias().name());
    }

    /** What a source of one SELECT, or of one row of VALUES, gives for a column of its; any other value as it is. */
    static Expr behind(Expr value, Relation source) {
        if (!(source instanceof Relation.Derived derived)) {
            return value;
        }
        String column = columnOf(value, derived.alias().name());
        List<List<Expr>> rows = values(derived.query());
        List<@Nullable String> names = new ArrayList<>(derived.columns());
        if (names.isEmpty() && derived.query().body() instanceof Select select) {
            select.items().forEach(item -> names.add(item.alias()));
        }
        return IntStream.range(0, rows.size() == 1 && rows.get(0).size() == names.size() ? names.size() : 0)
                .filter(i -> column != null && column.equalsIgnoreCase(names.get(i)))
                .mapToObj(rows.isEmpty() ? i -> value : rows.get(0)::get)
                // A column's name means something else outside its query.
                .filter(given -> !(given.form() instanceof Form.Name))
                .findFirst()
                .orElse(value);
    }

    private static @Nullable String columnOf(Expr value, String relation) {
        return value.form() instanceof Form.Name name
                        && (name.parts().size() == 1
                                || name.parts().get(name.parts().size() - 2).equalsIgnoreCase(relation))
                ? DottedName.last(name.parts())
                : null;
    }
}
