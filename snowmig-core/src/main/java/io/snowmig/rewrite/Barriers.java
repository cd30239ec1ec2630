package io.snowmig.rewrite;

import io.snowmig.bind.Queries;
import io.snowmig.diagnostic.Span;
import io.snowmig.function.Builtins;
import io.snowmig.function.Failures;
import io.snowmig.rule.Context;
import io.snowmig.rule.Rule;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Body;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Trees;
import io.snowmig.tree.Window;
import io.snowmig.type.SqlType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a condition that can fail from being tested on rows which an earlier step has dropped. An optimizer moves
 * conditions into the CTEs that they read, but never past a window over all the rows.
 */
final class Barriers {
    static final Rule RULE = Rule.trap(
            "filter-before-conversion",
            "Snowflake may convert text before it applies an earlier step's filter, and so fail on rows that were dropped.");

    /** A column that some condition depends on, and whether it gets there through something that can fail. */
    private record Need(Alias relation, String column, boolean fallible) {}

    private final Map<Alias, Body> bodies = new HashMap<>();
    private final Map<Alias, Alias> scanned = new HashMap<>();
    private final Set<Need> seen = new HashSet<>();
    private final Deque<Need> waiting = new ArrayDeque<>();
    private final Set<Alias> barred = new HashSet<>();

    private Barriers() {}

    /** The query has all its CTEs in its WITH. */
    static Query apply(Query query, Context context) {
        boolean[] fallible = {false};
        if (!query.with().isEmpty()) {
            Trees.walk(query, part -> fallible[0] |= Failures.isFallible(part), relation -> {});
        }
        if (!fallible[0]) {
            return query;
        }
        Set<Alias> barred = new Barriers().find(query);
        return query.withCtes(Rewriter.map(
                query.with(),
                cte -> barred.contains(cte.name()) && !cte.recursive() ? cte.with(barred(cte, context)) : cte));
    }

    private Set<Alias> find(Query query) {
        query.with().forEach(cte -> bodies.put(cte.name(), cte.query()));
        new Rewriter() {
            @Override
            public Select select(Select select) {
                need(select.where(), false);
                return super.select(select);
            }

            @Override
            public Relation relation(Relation relation) {
                if (relation instanceof Relation.Join join) {
                    need(join.on(), false);
                } else if (relation instanceof Relation.Derived derived) {
                    bodies.put(derived.alias(), derived.query());
                } else if (relation instanceof Relation.Scan scan && scan.origin() instanceof Relation.CteRef cte) {
                    scanned.put(scan.alias(), cte.name());
                }
                return super.relation(relation);
            }
        }.query(query);
        while (!waiting.isEmpty()) {
            Need need = waiting.remove();
            Alias step = scanned.getOrDefault(need.relation(), need.relation());
            if (bodies.containsKey(step) && seen.add(new Need(step, need.column(), need.fallible()))) {
                follow(bodies.get(step), step, need);
            }
        }
        return barred;
    }

    private void follow(Body body, Alias step, Need need) {
        if (body instanceof Query query) {
            follow(query.body(), step, need);
        } else if (body instanceof Body.SetOperation set) {
            set.arms().forEach(arm -> follow(arm, step, need));
        } else if (body instanceof Select select) {
            select.items().stream()
                    .filter(item -> need.column().equals(item.alias()))
                    .forEach(item -> {
                        if (filters(select) && (need.fallible() || Failures.canFail(item.expr()))) {
                            barred.add(step);
                        }
                        need(item.expr(), need.fallible());
                    });
        }
    }

    private void need(@Nullable Expr value, boolean fallible) {
        if (value == null) {
            return;
        }
        if (value.form() instanceof Form.Column column) {
            waiting.add(new Need(column.relation(), column.name(), fallible));
        } else if (!Builtins.isAggregate(value) && !Exprs.isWindowed(value)) {
            boolean within = fallible || Failures.isFallible(value);
            Trees.children(value).forEach(child -> need(child, within));
        }
    }

    private static boolean filters(Select select) {
        return select.from() != null
                && select.top() == null
                && (select.where() != null
                        || select.having() != null
                        || select.qualify() != null
                        || filters(select.from()));
    }

    private static boolean filters(Relation from) {
        return from instanceof Relation.Join join
                && (join.kind() == Relation.JoinKind.INNER
                        || join.kind() == Relation.JoinKind.CROSS_APPLY
                        || filters(join.left()));
    }

    private static Query barred(Query.Cte cte, Context context) {
        Expr count = Expr.of(
                new Form.Call("COUNT", List.of(Expr.untyped(new Form.Star(List.of()), Span.NONE)))
                        .withWindow(new Window(List.of(), List.of(), null)),
                SqlType.INT.withNullable(false));
        context.fireAt(RULE, cte.query().span());
        return Query.of(Queries.wrapped(cte.query(), cte.name().name() + "_filtered", context)
                .withQualify(Exprs.compare(count, Operator.GREATER, Exprs.integer(0))));
    }
}
