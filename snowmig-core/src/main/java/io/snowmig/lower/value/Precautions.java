package io.snowmig.lower.value;

import io.snowmig.bind.Queries;
import io.snowmig.function.Failures;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Correlation;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
        if (Logic.isTrue(reached)) {
            return new Rewriter();
        }
        return Correlation.outerColumns(reached).isEmpty() ? new Precautions(reached) : new OfOuterRow(reached);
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

    /** In a function or a loop, a lookup is made for every outer row. So the text that it converts is NULL for those that do not get here. */
    private static final class OfOuterRow extends Rewriter {
        private final Expr reached;
        private final Set<Alias> local = new HashSet<>();

        OfOuterRow(Expr reached) {
            this.reached = reached;
        }

        @Override
        public Select select(Select select) {
            local.addAll(Correlation.aliases(select.from()));
            return super.select(select);
        }

        @Override
        public Expr expr(Expr expr) {
            if (!(expr.form() instanceof Form.Conversion cast)
                    || !Failures.isFallible(expr)
                    || !Collections.disjoint(local, Terms.relationsRead(expr))) {
                return super.expr(expr);
            }
            boolean guarded = cast.operand().form() instanceof Form.Case choice && choice.otherwise() == null;
            return guarded
                    ? expr
                    : Terms.nullable(expr.with(new Form.Conversion(
                            Exprs.when(reached, cast.operand(), null), cast.style(), false, cast.stated())));
        }
    }
}
