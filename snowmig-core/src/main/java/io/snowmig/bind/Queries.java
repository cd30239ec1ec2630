package io.snowmig.bind;

import io.snowmig.diagnostic.Span;
import io.snowmig.function.Builtins;
import io.snowmig.rule.Context;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Body;
import io.snowmig.tree.Correlation;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Trees;
import io.snowmig.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Questions about a bound query, and the changes that keep its rows. */
public final class Queries {
    private Queries() {}

    /** The select list that names the query's columns: that of its first arm. */
    public static List<Select.Item> items(Body body) {
        if (body instanceof Select select) {
            return select.items();
        }
        return items(
                body instanceof Query query
                        ? query.body()
                        : ((Body.SetOperation) body).arms().get(0));
    }

    /** The query's columns, as read through the alias. */
    public static List<Select.Item> references(Body body, Alias alias) {
        List<Select.Item> items = items(body);
        List<Select.Item> references = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            Select.Item item = items.get(i);
            SqlType type = item.expr().type().withNullable(nullable(body, i));
            references.add(new Select.Item(Exprs.column(alias, item.name(), type), item.name()));
        }
        return List.copyOf(references);
    }

    /** A relation for the query: a CTE, unless the query reads columns from outside itself. */
    public static Relation relation(Query query, Alias alias, Context context) {
        return Correlation.outerColumns(query).isEmpty()
                ? new Relation.Scan(context.define(alias.name(), query), alias, Span.NONE)
                : new Relation.Derived(query, alias);
    }

    /** A row for each element of the array, which is its column {@code value}. */
    public static Relation flatten(Expr array, Alias alias) {
        List<Expr> input = List.of(Expr.untyped(new Form.NamedArgument("input", array), Span.NONE));
        return new Relation.TableCall(List.of("FLATTEN"), input, List.of(), alias, List.of(), Span.NONE);
    }

    /** A plain SELECT of all the query's rows and columns. */
    public static Select wrapped(Body body, String name, Context context) {
        Alias alias = context.newAlias(name);
        return Select.of(references(body, alias), relation(Query.of(body), alias, context));
    }

    /** The query as a SELECT that only joins, filters and projects, so that more of each can be added. */
    public static Select plain(Query query, String name, Context context) {
        return isPlain(query) ? (Select) query.body() : wrapped(query, name, context);
    }

    public static boolean isPlain(Query query) {
        return query.body() instanceof Select select
                && !select.distinct()
                && !isCut(query)
                && !isAggregated(query)
                && !isWindowed(query);
    }

    /** Whether TOP, OFFSET or FETCH leaves rows out. */
    public static boolean isCut(Query query) {
        return query.offset() != null
                || query.limit() != null
                || (query.body() instanceof Select select && (select.top() != null || select.qualify() != null));
    }

    public static boolean isAggregated(Query query) {
        return query.body() instanceof Select select
                && (!select.groupBy().isEmpty() || select.having() != null || computes(query, Builtins::isAggregate));
    }

    public static boolean isWindowed(Query query) {
        return computes(query, Exprs::isWindowed);
    }

    /** Whether the query gives one row at most, whatever the data. */
    public static boolean isSingleRow(Query query) {
        if (!(query.body() instanceof Select select)) {
            return false;
        }
        Select.Top top = select.top();
        Expr limit = top == null || top.percent() || top.withTies() ? query.limit() : top.count();
        return select.from() == null
                || (select.groupBy().isEmpty() && isAggregated(query))
                || (limit != null && limit.isNumber(1));
    }

    /** The query with each column's value replaced, after any DISTINCT or set operator has seen the old ones. */
    public static Query mapColumns(Query query, BiFunction<Integer, Expr, Expr> function, Context context) {
        List<Select.Item> items = items(query);
        if (IntStream.range(0, items.size())
                .allMatch(i -> function.apply(i, items.get(i).expr())
                        .equals(items.get(i).expr()))) {
            return query;
        }
        Query open = query.body() instanceof Select select && !select.distinct()
                ? query
                : Query.of(wrapped(query, "unconverted", context));
        Select select = (Select) open.body();
        List<Select.Item> mapped = new ArrayList<>();
        for (Select.Item item : select.items()) {
            mapped.add(item.with(function.apply(mapped.size(), item.expr())));
        }
        return open.withBody(select.withItems(List.copyOf(mapped)));
    }

    /** The query as the arm of a set operation. One that is cut becomes a CTE, since LIMIT would cut the whole. */
    public static Body arm(Query query, Context context) {
        return isCut(query) ? wrapped(query, "first_rows", context) : query.body();
    }

    public static Body renamed(Body body, List<String> names) {
        if (body instanceof Query query) {
            return query.withBody(renamed(query.body(), names));
        }
        if (body instanceof Body.SetOperation set) {
            return new Body.SetOperation(
                    set.operator(), Rewriter.map(set.arms(), arm -> renamed(arm, names)), set.span());
        }
        Select select = (Select) body;
        List<Select.Item> items = new ArrayList<>();
        for (Select.Item item : select.items()) {
            items.add(new Select.Item(item.expr(), names.get(items.size()), item.span()));
        }
        return select.withItems(List.copyOf(items));
    }

    /** The expressions that a GROUP BY names, within ROLLUP, CUBE and GROUPING SETS too. */
    public static List<Expr> groupingKeys(List<Expr> groupBy) {
        List<Expr> keys = new ArrayList<>();
        for (Expr key : groupBy) {
            keys.addAll(key.form() instanceof Form.Grouping grouping ? groupingKeys(grouping.items()) : List.of(key));
        }
        return keys;
    }

    private static boolean computes(Query query, Predicate<Expr> test) {
        if (!(query.body() instanceof Select select)) {
            return false;
        }
        for (Select.Item item : select.items()) {
            if (Trees.any(item.expr(), test)) {
                return true;
            }
        }
        return query.orderBy().stream().anyMatch(key -> Trees.any(key.expr(), test));
    }

    private static boolean nullable(Body body, int column) {
        if (body instanceof Body.SetOperation set) {
            return set.arms().stream().anyMatch(arm -> nullable(arm, column));
        }
        return body instanceof Query query
                ? nullable(query.body(), column)
                : items(body).get(column).expr().type().nullable();
    }
}
