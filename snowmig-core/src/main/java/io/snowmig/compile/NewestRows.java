package io.snowmig.compile;

import io.snowmig.bind.Binder;
import io.snowmig.bind.NamedRows;
import io.snowmig.catalog.ObjectName;
import io.snowmig.diagnostic.Span;
import io.snowmig.lower.value.Terms;
import io.snowmig.result.RuleUse;
import io.snowmig.rule.Rule;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.OrderItem;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code snowmig.dedupeBy} asks of one model: of a source's rows that share a key, it reads the newest. */
final class NewestRows {
    static final Rule DEDUPE_BY = Rule.deliberate(
            "dedupe-by", "With snowmig.dedupeBy, a load reads only the newest of the source rows that share a key.");

    private record Source(String model, Load.Newest newest) {}

    private final Load load;
    private final @Nullable ObjectName own;
    private final Binder binder;
    private final Map<Source, Query.Cte> ctes = new LinkedHashMap<>();

    /** @param own the table of the model, which keeps all its rows */
    NewestRows(Load load, @Nullable ObjectName own, Binder binder) {
        this.load = load;
        this.own = own;
        this.binder = binder;
    }

    /** What to read in the origin's place. */
    Relation.Origin of(Relation.Origin origin, Span place) {
        if (!(origin instanceof Relation.ModelRef model)) {
            return origin;
        }
        return load.newest()
                .apply(model.model(), place)
                .filter(newest -> !newest.table().equals(own))
                .<Relation.Origin>map(newest -> new Relation.CteRef(
                        ctes.computeIfAbsent(new Source(model.model(), newest), source -> cte(model, newest))
                                .name()))
                .orElse(origin);
    }

    /** They are kept from the context until the model is printed, so that their own reading is not redirected. */
    Collection<Query.Cte> ctes() {
        return ctes.values();
    }

    Set<String> reads() {
        return ctes.keySet().stream().map(Source::model).collect(Collectors.toSet());
    }

    List<RuleUse> rules() {
        return ctes.isEmpty() ? List.of() : List.of(new RuleUse(DEDUPE_BY.id(), DEDUPE_BY.effect(), ctes.size()));
    }

    private Query.Cte cte(Relation.ModelRef model, Load.Newest newest) {
        TableRows rows = TableRows.of(new NamedRows.Stored(model, newest.columns()), model.model(), binder);
        OrderItem latest = new OrderItem(rows.column(newest.order()), true, OrderItem.Nulls.UNSTATED);

        Expr place = Terms.rowNumber(
                Rewriter.map(newest.key(), rows::column), Terms.settled(List.of(latest), rows.values()));
        Select select = rows.select(UnaryOperator.identity()).withQualify(Terms.equal(place, Exprs.integer(1)));
        return new Query.Cte(binder.context().newAlias(model.model() + "_newest"), List.of(), Query.of(select), false);
    }
}
