package io.snowmig.rewrite;

import io.snowmig.bind.Queries;
import io.snowmig.bind.Tallies;
import io.snowmig.rule.Context;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Body;
import io.snowmig.tree.Correlation;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Trees;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A query whose rows differ only in their row number, such as a numbered cross join of constants.
 *
 * @param items which read nothing of its FROM but through that number
 * @param rows how many it has; if not {@code exact}, how many at least
 */
record Counter(List<Select.Item> items, double rows, boolean exact) {

    /** Finds counters, and remembers the size of each CTE. */
    static final class Finder {
        private static final Counter UNKNOWN = new Counter(List.of(), 0, false);

        private final Context context;
        private final Map<Relation.CteRef, Counter> sizes = new HashMap<>();

        Finder(Context context) {
            this.context = context;
        }

        @Nullable
        Counter of(Relation relation) {
            Query query = query(relation);
            return query == null || Queries.isCut(query) ? null : beforeCut(query);
        }

        @Nullable
        Counter beforeCut(Query query) {
            if (!(query.body() instanceof Select select) || select.from() == null || !keepsRows(query, select)) {
                return null;
            }
            Relation from = select.from();
            Counter size = size(from);
            if (size.rows() == 0) {
                return null;
            }
            Counter inner = Queries.isWindowed(query) ? null : of(from);
            List<Select.Item> items = inner == null
                    ? select.items()
                    : Rewriter.map(select.items(), item -> item.with(inner.inlined(item.expr(), from)));
            Set<Alias> local = Correlation.aliases(from);
            Set<Form> numbers = new HashSet<>();
            return items.stream().allMatch(item -> readsOnlyNumber(item.expr(), local, numbers)) && numbers.size() <= 1
                    ? new Counter(items, size.rows(), size.exact())
                    : null;
        }

        private static boolean keepsRows(Query query, Select select) {
            return select.where() == null && !select.distinct() && !Queries.isAggregated(query);
        }

        private static boolean readsOnlyNumber(Expr expr, Set<Alias> local, Set<Form> numbers) {
            if (Tallies.isRowNumber(expr)) {
                numbers.add(expr.form());
                return true;
            }
            return !Exprs.isWindowed(expr)
                    && !Correlation.isCorrelatedSubquery(expr)
                    && !(expr.form() instanceof Form.Column column && local.contains(column.relation()))
                    && Trees.children(expr).stream().allMatch(child -> readsOnlyNumber(child, local, numbers));
        }

        private Counter size(Relation relation) {
            if (relation instanceof Relation.Join join) {
                if (join.kind() != Relation.JoinKind.CROSS) {
                    return UNKNOWN;
                }
                Counter left = size(join.left());
                Counter right = size(join.right());
                return new Counter(List.of(), left.rows() * right.rows(), left.exact() && right.exact());
            }
            if (relation instanceof Relation.TableCall call
                    && call.name().contains(Tallies.SYSTEM_ROWS)
                    && call.arguments().get(0).constant() instanceof Double fewest) {
                return new Counter(List.of(), fewest, false);
            }
            Query query = query(relation);
            if (query == null) {
                return UNKNOWN;
            }
            if (!(relation instanceof Relation.Scan scan && scan.origin() instanceof Relation.CteRef cte)) {
                return size(query);
            }
            // A recursive CTE finds itself unknown.
            if (sizes.putIfAbsent(cte, UNKNOWN) == null) {
                sizes.put(cte, size(query));
            }
            return sizes.getOrDefault(cte, UNKNOWN);
        }

        private Counter size(Query query) {
            if (Queries.isCut(query)) {
                return UNKNOWN;
            }
            if (query.body() instanceof Body.Values values) {
                return new Counter(List.of(), values.rows().size(), true);
            }
            if (query.body() instanceof Body.SetOperation set && set.operator() == Body.SetOperator.UNION_ALL) {
                List<Counter> arms = Rewriter.map(set.arms(), arm -> size(Query.of(arm)));
                return arms.stream().allMatch(Counter::exact)
                        ? new Counter(
                                List.of(),
                                arms.stream().mapToDouble(Counter::rows).sum(),
                                true)
                        : UNKNOWN;
            }
            if (!(query.body() instanceof Select select) || !keepsRows(query, select)) {
                return UNKNOWN;
            }
            return select.from() == null ? new Counter(List.of(), 1, true) : size(select.from());
        }

        private @Nullable Query query(Relation relation) {
            if (relation instanceof Relation.Scan scan && scan.origin() instanceof Relation.CteRef cte) {
                return context.definition(cte);
            }
            return relation instanceof Relation.Derived derived ? derived.query() : null;
        }
    }

    /** The expression, with this counter's items in place of the columns of the relation that reads it. */
    Expr inlined(Expr expr, Relation reader) {
        Alias alias = Objects.requireNonNull(Correlation.aliasOf(reader));
        Substitution substitution = new Substitution();
        items.forEach(item -> substitution.put(new Form.Column(alias, item.name()), item.expr()));
        return substitution.expr(expr);
    }

    /** What the expression adds to the row number, if it is that number plus or minus a constant. */
    static @Nullable Long offset(Expr expr) {
        if (Tallies.isRowNumber(expr)) {
            return 0L;
        }
        if (expr.form() instanceof Form.Conversion conversion && expr.kind().isInteger()) {
            return offset(conversion.operand());
        }
        if (!(expr.form() instanceof Form.Binary sum
                && (sum.operator() == Operator.ADD || sum.operator() == Operator.SUBTRACT)
                && expr.kind().isInteger())) {
            return null;
        }
        boolean swapped = sum.operator() == Operator.ADD && sum.left().constant() != null;
        Long inner = offset(swapped ? sum.right() : sum.left());
        return inner != null && (swapped ? sum.left() : sum.right()).constant() instanceof BigDecimal term
                ? Long.valueOf(inner + (sum.operator() == Operator.ADD ? term : term.negate()).longValue())
                : null;
    }
}
