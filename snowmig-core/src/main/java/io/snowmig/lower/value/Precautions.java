package io.snowmig.lower.value;

import io.snowmig.bind.Queries;
import io.snowmig.function.Failures;
import io.snowmig.tree.Correlation;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Snowflake runs every step of a model, also those of a branch that is not taken. So a query that can fail is given no
 * rows unless its statement is reached.
 */
public final class Precautions extends Rewriter {
    private final Expr reached;

    private Precautions(Expr reached) {
        this.reached = reached;
    }

    /** Changes only what the query gives where the condition does not hold. */
    public static Rewriter within(Expr reached) {
        return Logic.isTrue(reached) || !Correlation.outerColumns(reached).isEmpty()
                ? new Rewriter()
                : new Precautions(reached);
    }

    /** The condition, with no part that can fail tested unless the statement is reached. */
    public static Expr condition(@Nullable Expr where, Expr reached) {
        List<Expr> parts = new ArrayList<>(Rewriter.map(
                Exprs.conjuncts(where),
                part -> Failures.canFail(part) && !Logic.isTrue(reached)
                        ? Exprs.when(reached, part, Exprs.FALSE)
                        : part));
        parts.add(reached);
        return Logic.all(parts);
    }

    @Override
    public Expr expr(Expr expr) {
        Expr inner = super.expr(expr);
        // A second row is an error too.
        return inner.form() instanceof Form.Subquery subquery
                        && !Queries.isSingleRow(subquery.query())
                        && !Keeper.readsStep(inner)
                        && Correlation.outerColumns(inner).isEmpty()
                        && subquery.query().body() instanceof Select select
                ? inner.with(new Form.Subquery(subquery.query().withBody(Terms.filtered(select, reached))))
                : inner;
    }

    @Override
    public Select select(Select written) {
        Select select = super.select(written);
        boolean fallible = Stream.concat(Terms.values(select).stream(), Stream.ofNullable(select.where()))
                .anyMatch(Failures::canFail);
        return fallible && select.from() != null ? select.withWhere(condition(select.where(), reached)) : select;
    }
}
