package io.snowmig.rewrite;

import io.snowmig.bind.Queries;
import io.snowmig.diagnostic.Span;
import io.snowmig.rule.Context;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Correlation;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Trees;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A variable in a GROUP BY may have become a subquery, and a subquery there is never taken for the one in the select
 * list. So such values become the columns of a row that is joined to the others.
 */
final class GroupedVariables {
    private GroupedVariables() {}

    static Query apply(Query query, Context context) {
        if (!(query.body() instanceof Select select)
                || select.from() == null
                || select.groupBy().stream().noneMatch(key -> Trees.any(key, GroupedVariables::isVariable))) {
            return query;
        }
        Alias row = context.newAlias("variables");
        Map<Form, Select.Item> values = new LinkedHashMap<>();
        Rewriter reading = Trees.replacing(part -> isVariable(part)
                ? Exprs.column(
                        row,
                        values.computeIfAbsent(
                                        part.form(), form -> new Select.Item(part, "variable_" + (values.size() + 1)))
                                .name(),
                        part.type())
                : null);
        Map<Form, Form> keys = new HashMap<>();
        Queries.groupingKeys(select.groupBy()).stream()
                .filter(key -> Trees.any(key, GroupedVariables::isVariable))
                .forEach(key -> keys.put(key.form(), reading.expr(key).form()));
        Rewriter grouped = Trees.replacing(part -> keys.containsKey(part.form())
                ? part.with(keys.get(part.form()))
                : Trees.subquery(part) != null ? part : null);
        Relation joined = new Relation.Join(
                Relation.JoinKind.CROSS,
                select.from(),
                Queries.relation(Query.of(Select.of(List.copyOf(values.values()), null)), row, context),
                null,
                Span.NONE);
        return query.withBody(grouped.select(select.withFrom(null).withWhere(null))
                        .withFrom(joined)
                        .withWhere(select.where()))
                .withOrderBy(grouped.order(query.orderBy()));
    }

    private static boolean isVariable(Expr part) {
        return Trees.subquery(part) != null && Correlation.outerColumns(part).isEmpty();
    }
}
