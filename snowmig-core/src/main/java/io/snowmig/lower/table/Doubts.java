package io.snowmig.lower.table;

import io.snowmig.bind.Binder;
import io.snowmig.bind.BoundQuery;
import io.snowmig.bind.NamedRows;
import io.snowmig.diagnostic.Span;
import io.snowmig.function.Failures;
import io.snowmig.lower.value.Logic;
import io.snowmig.lower.value.Terms;
import io.snowmig.rule.Rule;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The constraints of a temporary table that its new rows may break. Snowflake enforces none, so a step of the model does.
 *
 * @param required the places of NOT NULL columns
 */
public record Doubts(Set<List<String>> keys, Set<Integer> required) {
    static final Rule RULE = Rule.trap(
            "temporary-constraints",
            "SQL Server rejects rows that break a temporary table's key or NOT NULL, so the model fails to build.");

    public static final Doubts NONE = new Doubts(Set.of(), Set.of());

    public boolean isEmpty() {
        return keys.isEmpty() && required.isEmpty();
    }

    Doubts and(Doubts other) {
        return other.isEmpty() ? this : new Doubts(union(keys, other.keys), union(required, other.required));
    }

    /** The same rows, unless they break a constraint. */
    BoundQuery checked(NamedRows all, Shape shape, String name, Binder binder) {
        Scanned rows = Scanned.of(all, name, binder);
        List<Expr> failures = new ArrayList<>();
        shape.keys().stream().filter(keys::contains).forEach(key -> {
            List<Expr> columns = Rewriter.map(key, column -> rows.columns().get(shape.position(column, Span.NONE)));
            failures.add(exceeds(
                    Terms.rowCount(),
                    columns,
                    1,
                    "Rows of the temporary table " + name + " repeat the key " + String.join(", ", key)
                            + ", which fails in SQL Server too. To keep the newest source row, set snowmig.dedupeBy"));
        });
        if (!required.isEmpty()) {
            Expr missing = Logic.any(required.stream()
                    .sorted()
                    .map(place -> Exprs.isNull(Terms.nullable(rows.columns().get(place)), false))
                    .toList());
            failures.add(exceeds(
                    Exprs.call("COUNT", Terms.COUNT, Exprs.when(missing, Exprs.integer(1), null)),
                    List.of(),
                    0,
                    "A NOT NULL column of the temporary table " + name + " gets NULL, which fails in SQL Server too"));
        }
        binder.context().fire(RULE);
        return shape.select(
                rows.columns(),
                Terms.rows(rows.relation(), Exprs.TRUE).withQualify(Exprs.and(Rewriter.map(failures, Exprs::not))),
                binder);
    }

    private static Expr exceeds(Expr count, List<Expr> partition, int most, String message) {
        return Failures.failIf(
                Exprs.compare(
                        Terms.over(count, new Window(partition, List.of(), null)),
                        Operator.GREATER,
                        Exprs.integer(most)),
                message);
    }

    private static <T> Set<T> union(Set<T> first, Set<T> second) {
        return Stream.concat(first.stream(), second.stream()).collect(Collectors.toUnmodifiableSet());
    }
}
