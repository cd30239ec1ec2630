package io.snowmig.lower.write;

import io.snowmig.bind.Queries;
import io.snowmig.bind.Sorting;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Span;
import io.snowmig.lower.value.Logic;
import io.snowmig.lower.value.Terms;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.OrderItem;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Settles the order in which a cursor or an assignment visits a query's rows. */
public record RowOrders(Site site) {
    /** A plain SELECT of the rows, in that order. With no ORDER BY, a lone table is read by its key, as SQL Server usually reads it. */
    public Query of(Query query, String name, Span span) {
        Query rows = Queries.isPlain(query) ? query : Sorting.outside(query, name + "_source", site.context());
        if (query.orderBy().isEmpty()) {
            site.context()
                    .note(
                            span,
                            Code.ARBITRARY_ORDER,
                            "The query has no ORDER BY, so SQL Server may visit its rows in any order.");
        }
        List<OrderItem> order = new ArrayList<>(rows.orderBy());
        Set<Form> stated = new HashSet<>(Rewriter.map(order, key -> key.expr().form()));
        Relation from = ((Select) rows.body()).from();
        if (from != null) {
            key(from).values().stream()
                    .filter(column -> stated.add(column.form()))
                    .forEach(column -> order.add(Terms.ascending(column)));
        }
        return rows.withOrderBy(List.copyOf(order));
    }

    /** Whether no two rows of the plain query agree in all of these values of its select list. */
    public boolean differ(Query rows, List<Expr> values) {
        return new Uniqueness(site).differ((Select) rows.body(), values);
    }

    /** Of the ordered rows that agree in the values at these places, the first. */
    public Query firstOfEach(Query rows, List<Integer> places, String name) {
        List<Expr> values = Terms.values(rows);
        List<Expr> key = Rewriter.map(places, values::get);
        if (differ(rows, key)) {
            return rows;
        }
        Expr first = Terms.equal(Terms.rowNumber(key, Terms.settled(rows.orderBy(), values)), Exprs.integer(1));
        return Sorting.outside(
                rows.withBody(((Select) rows.body()).withQualify(first)), name + "_keys", site.context());
    }

    /** The columns that tell a lone table's rows apart, by their source names; none for any other relation. */
    public Map<String, Expr> key(Relation from) {
        return new Uniqueness(site).key(from);
    }

    /** Whether the query gives one row at most: by its form, or because it asks for one key of a table. */
    public boolean isOneRow(Query query) {
        return Queries.isSingleRow(query)
                || (query.body() instanceof Select select
                        && select.from() != null
                        && select.groupBy().isEmpty()
                        && new Uniqueness(site).findsOneRow(select.from(), Exprs.conjuncts(select.where())));
    }

    /**
     * The ordered rows that are the first with their key, or else all the others. A key that has a NULL equals no other.
     *
     * @param key the values that take the places of those columns
     */
    public Query byKey(Query rows, List<Integer> places, List<Expr> key, boolean firsts, String name) {
        Select select = (Select) rows.body();
        List<Select.Item> items = new ArrayList<>(select.items());
        IntStream.range(0, places.size())
                .forEach(i -> items.set(places.get(i), items.get(places.get(i)).with(key.get(i))));
        List<OrderItem> order = Terms.settled(rows.orderBy(), Terms.values(select));
        List<Expr> tests = new ArrayList<>(List.of(Terms.equal(Terms.rowNumber(key, order), Exprs.integer(1))));
        key.stream().filter(value -> value.type().nullable()).forEach(value -> tests.add(Exprs.isNull(value, false)));
        Expr first = Logic.any(tests);
        return Sorting.outside(
                rows.withBody(select.withItems(List.copyOf(items)).withQualify(firsts ? first : Exprs.not(first))),
                name + "_keys",
                site.context());
    }
}
