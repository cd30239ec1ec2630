package io.snowmig.lower.write;

import io.snowmig.bind.Binder;
import io.snowmig.bind.NamedRows;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.function.Failures;
import io.snowmig.lower.table.Table;
import io.snowmig.lower.value.Logic;
import io.snowmig.lower.value.Terms;
import io.snowmig.rule.Context;
import io.snowmig.rule.Rule;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Correlation;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.OrderItem;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Spreads one statement over the passes of the loops around it, by joining those to the rows that it reads. */
public final class Spread {
    static final Rule RULE = Rule.syntax(
            "set-based-loop",
            "A model has no loops, so a write in a loop is made once, joined to a row for each pass.");

    private final List<Repetition> loops;
    private final Rewriter rewriter;
    private final Relation passes;
    private final List<Expr> numbers = new ArrayList<>();

    /** @param loops the outermost first */
    private Spread(List<Repetition> loops, Binder binder) {
        this.loops = loops;
        // With aliases of its own, the table's next version can be read again inside the same loop.
        Map<Alias, Alias> own = new HashMap<>();
        loops.forEach(loop ->
                own.put(loop.pass(), binder.context().newAlias(loop.pass().name())));
        this.rewriter = Terms.renaming(own);
        Relation all = null;
        for (Repetition loop : loops) {
            Alias alias = Objects.requireNonNull(own.get(loop.pass()));
            Relation rows = rewriter.relation(binder.read(loop.passes(), alias));
            all = all == null ? rows : joined(all, rows);
            numbers.add(Repetition.number(alias));
        }
        this.passes = Objects.requireNonNull(all);
    }

    /** Null where the table does not outlast a pass of any loop. */
    static @Nullable Spread of(Site site, Table table) {
        List<Repetition> loops =
                site.loops().stream().filter(loop -> loop.shares(table)).toList();
        return loops.isEmpty() ? null : new Spread(loops, site.binder());
    }

    /** Whether the condition holds in any pass. */
    public static Expr inAnyPass(List<Repetition> loops, Expr condition, Binder binder) {
        if (loops.isEmpty()) {
            return condition;
        }
        Spread spread = new Spread(loops, binder);
        spread.noteReading(condition);
        return Terms.exists(Query.of(Terms.rows(spread.passes, spread.rewriter.expr(condition))));
    }

    /** Empties the table where the guard holds. One that every pass empties is its own in each. */
    public static void clear(Site site, Table table, Expr guard, Span span) {
        Spread spread = of(site, table);
        // A work table that is filled and then emptied. A pass that finds no rows for it may skip that.
        boolean drains = spread != null
                && (Logic.isTrue(guard) || Terms.hasSubquery(guard))
                && spread.innermost().writes().stream()
                        .anyMatch(write -> write.table().equals(table) && write.kind() == Repetition.Kind.INSERT);
        if (spread != null && !drains && !Logic.isTrue(guard)) {
            throw new Refusal(
                    span,
                    Code.UNSUPPORTED_STATEMENT,
                    "Only some passes of the loop empty " + table.sourceName()
                            + ", so its rows depend on their order.");
        }
        if (spread != null) {
            spread.innermost().emptied().putIfAbsent(table, drains);
        }
        table.clear(guard);
    }

    static Expr unknownCount(Span span) {
        return Failures.refused(
                new Refusal(
                        span,
                        Code.UNSUPPORTED_STATEMENT,
                        "In a loop, @@ROWCOUNT does not convert after a MERGE, or after a write with a join."),
                SqlType.INT);
    }

    static void refuseOutput(boolean hasOutput, Span span) {
        if (hasOutput) {
            throw repeatedOutput(span);
        }
    }

    static Refusal repeatedOutput(Span span) {
        return new Refusal(span, Code.UNSUPPORTED_STATEMENT, "An OUTPUT clause does not convert in a loop.");
    }

    void record(Repetition.Write write, Context context) {
        if (padsLeft(write.rows().from())) {
            throw new Refusal(
                    write.span(),
                    Code.UNSUPPORTED_STATEMENT,
                    "A write with a RIGHT or FULL join does not convert in a loop.");
        }
        loops.forEach(loop -> loop.writes().add(write));
        noteReading(Terms.exists(Query.of(write.rows())));
        context.fire(RULE);
    }

    private Repetition innermost() {
        return loops.get(loops.size() - 1);
    }

    List<Repetition> loops() {
        return loops;
    }

    /** In a trial the passes have no columns yet. */
    boolean isTrial() {
        return loops.stream().anyMatch(loop -> loop.passes().columns().isEmpty());
    }

    /** Whether no two passes touch the same row of the table. */
    boolean slices(Table table) {
        return loops.stream().allMatch(loop -> loop.slices(table));
    }

    /** The outermost loop decides, as it has seen every INSERT. */
    @Nullable
    List<RepeatedInserts.Waiting> waiting(Table table) {
        return loops.get(0).waiting(table);
    }

    /** Makes an expression of one pass read the joined passes. */
    Rewriter rewriter() {
        return rewriter;
    }

    List<OrderItem> order(boolean lastFirst) {
        return Rewriter.map(numbers, number -> new OrderItem(number, lastFirst, OrderItem.Nulls.UNSTATED));
    }

    /** The number of the pass, as the body reads it, if there is only one loop. */
    @Nullable
    Expr onlyNumber() {
        return loops.size() == 1 ? Repetition.number(loops.get(0).pass()) : null;
    }

    /** The FROM clause of one pass, for all of them. */
    Relation before(@Nullable Relation from) {
        return from == null ? passes : prefixed(rewriter.relation(from));
    }

    static boolean padsLeft(@Nullable Relation from) {
        return from instanceof Relation.Join join && (join.kind().padsLeft() || padsLeft(join.left()));
    }

    private Relation prefixed(Relation from) {
        if (!(from instanceof Relation.Join join)) {
            return joined(passes, from);
        }

        return new Relation.Join(join.kind(), prefixed(join.left()), join.right(), join.on(), join.span());
    }

    /** An outer loop has to supply what the passes of an inner one are computed from, too. */
    private void noteReading(Expr value) {
        for (int i = 0; i < loops.size(); i++) {
            List<Expr> reads = loops.get(i).reads();
            reads.add(value);
            for (Repetition inner : loops.subList(i + 1, loops.size())) {
                reads.add(Terms.exists(Query.of(Terms.rows(
                        inner.passes() instanceof NamedRows.Stored stored
                                ? new Relation.Scan(stored.origin(), inner.pass(), Span.NONE)
                                : new Relation.Derived(((NamedRows.Correlated) inner.passes()).query(), inner.pass()),
                        Exprs.TRUE))));
            }
        }
    }

    private static Relation joined(Relation left, Relation right) {
        return new Relation.Join(
                Correlation.outerColumns(right).isEmpty() ? Relation.JoinKind.CROSS : Relation.JoinKind.CROSS_APPLY,
                left,
                right,
                null,
                Span.NONE);
    }
}
