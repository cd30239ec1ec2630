package io.snowmig.bind;

import io.snowmig.diagnostic.Span;
import io.snowmig.result.ModelColumn;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Rewriter;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One relation of a FROM clause, as names see it.
 *
 * @param exposedName its alias, or else its own name
 * @param schema set if it is a table or view that has no alias
 * @param hidden source names of the columns that {@code *} leaves out
 */
record Range(String exposedName, @Nullable String schema, Alias alias, List<ModelColumn> columns, Set<String> hidden) {

    boolean answersTo(List<String> qualifier) {
        int last = qualifier.size() - 1;
        return exposedName.equalsIgnoreCase(qualifier.get(last))
                && (last == 0
                        || qualifier.get(last - 1).isEmpty()
                        || qualifier.get(last - 1).equalsIgnoreCase(schema));
    }

    @Nullable
    ModelColumn column(String name) {
        for (ModelColumn column : columns) {
            if (column.source().equalsIgnoreCase(name)) {
                return column;
            }
        }
        return null;
    }

    Expr reference(ModelColumn column, Span span) {
        return new Expr(new Form.Column(alias, column.target()), column.type(), span);
    }

    /** As the optional side of an outer join sees it. */
    Range nullable() {
        List<ModelColumn> widened = Rewriter.map(
                columns,
                column -> column.type().nullable()
                        ? column
                        : new ModelColumn(
                                column.source(), column.target(), column.type().withNullable(true), column.caveats()));
        return new Range(exposedName, schema, alias, widened, hidden);
    }
}
