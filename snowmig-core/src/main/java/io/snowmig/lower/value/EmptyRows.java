package io.snowmig.lower.value;

import io.snowmig.bind.Queries;
import io.snowmig.function.Builtins;
import io.snowmig.rule.Context;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Trees;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Works out the subqueries that read a table which is known to have no rows, such as a table-valued parameter that nobody fills. */
public final class EmptyRows extends Rewriter {
    private final Context context;

    public EmptyRows(Context context) {
        this.context = context;
    }

    @Override
    public Expr expr(Expr expr) {
        Query query = expr.form() instanceof Form.Quantified ? null : Trees.subquery(expr);
        if (query == null) {
            return super.expr(expr);
        }
        if (!(query.body() instanceof Select select)
                || !isEmpty(select.from())
                || !select.groupBy().isEmpty()
                || select.having() != null) {
            return expr;
        }
        if (!Queries.isAggregated(query)) {
            return expr.form() instanceof Form.Exists ? Exprs.FALSE : Exprs.literal(null, expr.type());
        }
        Expr value = select.items().get(0).expr();
        if (expr.form() instanceof Form.Exists || Queries.isCut(query) || !Builtins.isAggregate(value)) {
            return expr;
        }
        return Exprs.literal(((Form.Call) value.form()).name().contains("COUNT") ? BigDecimal.ZERO : null, expr.type());
    }

    private boolean isEmpty(@Nullable Relation from) {
        Query rows = from instanceof Relation.Scan scan && scan.origin() instanceof Relation.CteRef cte
                ? context.definition(cte)
                : null;
        return rows != null
                && !Queries.isAggregated(rows)
                && rows.body() instanceof Select select
                && select.where() != null
                && Logic.isNever(select.where());
    }
}
