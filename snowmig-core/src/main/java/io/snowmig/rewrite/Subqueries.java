package io.snowmig.rewrite;

import io.snowmig.bind.Queries;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.function.InternalFunctions;
import io.snowmig.rule.Context;
import io.snowmig.rule.Rule;
import io.snowmig.tree.Correlation;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Select;
import io.snowmig.tree.Trees;
import io.snowmig.type.SqlType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Turns the correlated subqueries of an expression into values that {@link Laterals} joins in. */
record Subqueries(Laterals laterals, Context context) {
    static final Rule ONE_OF_MANY = Rule.deliberate(
            "subquery-many-rows",
            "Where a correlated subquery gives several rows, SQL Server fails and the model takes the least.");

    Expr resolve(Expr expr, String name) {
        Expr inner = Trees.mapChildren(expr, child -> resolve(child, name));
        Query query = Trees.subquery(inner);
        return query == null || Correlation.outerColumns(query).isEmpty() ? inner : joined(inner, query, name);
    }

    /** The value of a subquery of any kind, correlated or not, from a join. */
    Expr joined(Expr inner, Query query, String name) {
        Expr value;
        if (inner.form() instanceof Form.Quantified test) {
            value = quantified(test, name, inner.span());
        } else if (inner.form() instanceof Form.Exists) {
            value = Exprs.compare(
                    aggregate(anyRows(query, context), Exprs.rowCount(), "matches", name),
                    Operator.GREATER,
                    Exprs.integer(0));
        } else {
            value = scalar(query, name);
        }
        return inner.with(value.form());
    }

    /** Where unknown counts as false, IN is an EXISTS; NOT IN is one only without NULLs. Anything else stays. */
    static Expr membershipAsExists(Expr condition, Context context) {
        if (!(condition.form() instanceof Form.Quantified test)) {
            return condition;
        }
        Select candidates = candidates(test, context);
        if (test.all()
                && (test.operand().type().nullable()
                        || candidates.items().get(0).expr().type().nullable())) {
            return condition;
        }
        Select deciding = candidates.withWhere(Exprs.and(candidates.where(), decisive(test, candidates)));
        Expr exists = condition.with(new Form.Exists(Query.of(anyRows(Query.of(deciding), context))));
        return test.all() ? Exprs.not(exists) : exists;
    }

    /** A plain SELECT that has rows exactly when the query has. */
    static Select anyRows(Query query, Context context) {
        Query all = query;
        if (query.body() instanceof Select select && query.offset() == null) {
            boolean keepsSome = select.top() != null
                    && select.top().count().constant() instanceof BigDecimal count
                    && count.signum() > 0;
            all = query.withBody(select.withDistinct(false).withTop(keepsSome ? null : select.top()));
        }
        return Queries.plain(all, "found", context).withItems(List.of(new Select.Item(Exprs.integer(1), "found")));
    }

    /** A plain SELECT that has the values of an IN, ANY or ALL as its column. */
    static Select candidates(Form.Quantified test, Context context) {
        Query query = test.query();
        boolean idleDistinct = query.body() instanceof Select && !Queries.isCut(query);
        return Queries.plain(
                idleDistinct ? query.withBody(((Select) query.body()).withDistinct(false)) : query,
                "candidates",
                context);
    }

    /** What makes a candidate decide the test: a match for ANY, and a mismatch for ALL. */
    static Expr decisive(Form.Quantified test, Select candidates) {
        Expr candidate = candidates.items().get(0).expr();
        if (test.all() && test.comparison() == Operator.NOT_EQUAL) {
            return Exprs.compare(candidate, Operator.EQUAL, test.operand());
        }
        Expr comparison = Exprs.compare(test.operand(), test.comparison(), candidate);
        return test.all() ? Exprs.not(comparison) : comparison;
    }

    private Expr scalar(Query query, String name) {
        if (Queries.isSingleRow(query)) {
            return laterals.apply(query, true, cteName(query, name)).get(0);
        }
        context.fireAt(ONE_OF_MANY, query.span());
        boolean idleDistinct = query.body() instanceof Select && !Queries.isCut(query);
        Select rows = Queries.plain(
                idleDistinct ? query.withBody(((Select) query.body()).withDistinct(false)) : query, "found", context);
        Select.Item item = rows.items().get(0);
        return aggregate(rows, InternalFunctions.anyOf(item.expr()), item.name(), name);
    }

    /** Ranks each candidate as deciding (2), unknown (1) or neither (0), which keeps the logic three-valued. */
    private Expr quantified(Form.Quantified test, String name, Span span) {
        if (Trees.any(test.operand(), Exprs::isWindowed)) {
            throw new Refusal(
                    span,
                    Code.UNSUPPORTED_QUERY,
                    "A window function cannot be compared with a correlated subquery in Snowflake.");
        }
        Select candidates = candidates(test, context);
        Expr decisive = decisive(test, candidates);
        List<Form.When> ranks = List.of(
                new Form.When(decisive, Exprs.integer(2)), new Form.When(Exprs.not(decisive), Exprs.integer(0)));
        Expr rank = Expr.of(new Form.Case(null, ranks, Exprs.integer(1)), SqlType.INT);
        Expr best = aggregate(candidates, Exprs.call("MAX", SqlType.INT, rank), "best_match", name);
        Expr known = Exprs.call(
                "NULLIF", SqlType.INT, Exprs.call("COALESCE", SqlType.INT, best, Exprs.integer(0)), Exprs.integer(1));
        return Exprs.compare(known, Operator.EQUAL, Exprs.integer(test.all() ? 0 : 2));
    }

    private Expr aggregate(Select rows, Expr aggregate, String column, String name) {
        Query total = Query.of(rows.withItems(List.of(new Select.Item(aggregate, column))));
        return laterals.apply(total, true, cteName(total, name)).get(0);
    }

    /** Named for the column that it gives, or else for the model that it reads. */
    private static String cteName(Query query, String column) {
        if (!column.isEmpty()) {
            return column + "_lookup";
        }
        List<String> models = new ArrayList<>();
        Trees.walk(query, part -> {}, relation -> {
            if (relation instanceof Relation.Scan scan && scan.origin() instanceof Relation.ModelRef ref) {
                models.add(ref.model().replaceFirst("^(stg|int)_", "") + "_");
            }
        });
        return (models.isEmpty() ? "" : models.get(0)) + "lookup";
    }
}
