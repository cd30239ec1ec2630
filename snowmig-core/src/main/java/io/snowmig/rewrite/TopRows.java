package io.snowmig.rewrite;

import io.snowmig.bind.Queries;
import io.snowmig.bind.Sorting;
import io.snowmig.diagnostic.Code;
import io.snowmig.rule.Context;
import io.snowmig.rule.Rule;
import io.snowmig.tree.Correlation;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.OrderItem;
import io.snowmig.tree.Query;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Trees;
import io.snowmig.tree.Window;
import io.snowmig.type.SqlType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** TOP, OFFSET and FETCH, as LIMIT where Snowflake allows it and as QUALIFY elsewhere. */
final class TopRows {
    static final Rule RULE = Rule.syntax(
            "top-rows",
            "Snowflake's LIMIT takes only a constant, so ties, percentages and counts for each outer row use QUALIFY.");

    private TopRows() {}

    static Query apply(Query query, Context context) {
        if (!(query.body() instanceof Select select)
                || (select.top() == null && query.offset() == null && query.limit() == null)) {
            // Unless rows are cut, their order is lost in a view or table anyway.
            return query.withOrderBy(List.of());
        }
        Select.Top top = select.top();
        Expr limit = top == null ? query.limit() : top.count();
        if ((top != null && (top.percent() || top.withTies())) || !isConstant(limit) || !isConstant(query.offset())) {
            return ranked(query, 0, context);
        }
        return ordered(query, context).withBody(select.withTop(null)).withRange(query.offset(), limit);
    }

    /** Cuts the rows for each value of the select list's last {@code keys} columns. */
    static Query ranked(Query written, int keys, Context context) {
        Query query = ordered(written, context);
        Select.Top top = ((Select) query.body()).top();
        Query all = query.withBody(((Select) query.body()).withTop(null)).withRange(null, null);
        if (((Select) all.body()).distinct()
                || all.orderBy().stream().anyMatch(key -> Trees.any(key.expr(), Exprs::isWindowed))) {
            all = Sorting.outside(all, "unranked", context);
        }
        Select select = (Select) all.body();
        List<Select.Item> items = select.items();
        List<Expr> partition = Rewriter.map(items.subList(items.size() - keys, items.size()), Select.Item::expr);
        List<OrderItem> order = all.orderBy().isEmpty() ? List.of(OrderItem.ascending(Exprs.NULL)) : all.orderBy();
        Expr rank = window(
                new Form.Call(top != null && top.withTies() ? "RANK" : "ROW_NUMBER", List.of()), partition, order);

        Expr kept;
        if (top == null) {
            Expr skipped = Objects.requireNonNullElse(query.offset(), Exprs.integer(0));
            kept = Exprs.compare(rank, Operator.GREATER, skipped);
            if (query.limit() != null) {
                kept = Exprs.and(
                        kept,
                        Exprs.compare(rank, Operator.LESS_OR_EQUAL, arithmetic(skipped, Operator.ADD, query.limit())));
            }
        } else if (top.percent()) {
            // A row is kept if the rows before it fall short of the share, which rounds the count up.
            Expr before = arithmetic(
                    arithmetic(rank, Operator.SUBTRACT, Exprs.integer(1)), Operator.MULTIPLY, Exprs.integer(100));
            Expr total = window((Form.Call) Exprs.rowCount().form(), partition, List.of());
            kept = Exprs.compare(before, Operator.LESS, arithmetic(total, Operator.MULTIPLY, top.count()));
        } else {
            kept = Exprs.compare(rank, top.count().isNumber(1) ? Operator.EQUAL : Operator.LESS_OR_EQUAL, top.count());
        }
        context.fire(RULE);
        return all.withBody(select.withQualify(kept)).withOrderBy(List.of());
    }

    private static Query ordered(Query query, Context context) {
        Select select = (Select) query.body();
        Select.Top top = select.top();
        if (top == null || !query.orderBy().isEmpty()) {
            return query;
        }
        context.note(top.count().span(), Code.ARBITRARY_ORDER, "TOP has no ORDER BY, so SQL Server may pick any rows.");
        return select.distinct() || Queries.isAggregated(query)
                ? query
                : query.withOrderBy(context.usualOrder(Correlation.aliases(select.from())));
    }

    private static boolean isConstant(@Nullable Expr count) {
        return count == null || count.constant() != null;
    }

    private static Expr window(Form.Call call, List<Expr> partition, List<OrderItem> order) {
        return Expr.of(call.withWindow(new Window(partition, order, null)), SqlType.BIGINT.withNullable(false));
    }

    private static Expr arithmetic(Expr left, Operator operator, Expr right) {
        return Expr.of(
                new Form.Binary(operator, left, right), right.kind().isInteger() ? SqlType.BIGINT : right.type());
    }
}
