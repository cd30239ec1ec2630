package io.snowmig.lower;

import io.snowmig.bind.BoundQuery;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.function.Failures;
import io.snowmig.lower.loop.PassRows;
import io.snowmig.lower.table.Shape;
import io.snowmig.lower.table.Table;
import io.snowmig.lower.table.Tables;
import io.snowmig.lower.value.Logic;
import io.snowmig.lower.value.Terms;
import io.snowmig.lower.write.Inserts;
import io.snowmig.lower.write.Repetition;
import io.snowmig.lower.write.Spread;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Select;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** How long each table's rows last in a loop: from one pass to the next, or only until the pass empties or drops it. */
final class PassTables {
    private final Interpreter routine;
    private final Span loop;
    private final Map<Table, Table.State> before = new LinkedHashMap<>();

    /** Those that every pass empties, with whether it also leaves them empty. */
    private final Map<Table, Boolean> scratch = new LinkedHashMap<>();

    /** Those of them that a pass fills before it empties them, and so expects to find empty. */
    private final Set<Table> drained = new LinkedHashSet<>();

    /** Those that a statement of the body spoils. The next pass would find them so. */
    private final Map<Table, Refusal> spoiled = new LinkedHashMap<>();

    /** The temporary tables that a pass makes and does not drop. */
    private final Set<String> made = new LinkedHashSet<>();

    private final List<Expr> leftOver = new ArrayList<>();

    PassTables(Interpreter routine, Span loop) {
        this.routine = routine;
        this.loop = loop;
        routine.tables.all().forEach(table -> before.put(table, table.state()));
    }

    boolean isShared(Table table) {
        return outlasts(table) && !scratch.containsKey(table);
    }

    /** Whether the loop changes it other than by the writes that it records. */
    boolean isLost(Table table) {
        return spoiled.containsKey(table) || scratch.containsKey(table);
    }

    /** Takes in what a trial did. Returns true if it has to be made again with that known. */
    boolean learn(Repetition trial) {
        boolean more = false;
        leftOver.clear();
        for (Table table : trial.emptied().keySet()) {
            if (scratch.putIfAbsent(table, table.isEmpty()) == null) {
                more = true;
                if (trial.emptied().getOrDefault(table, false)) {
                    drained.add(table);
                }
            }
        }
        for (Table table : routine.tables.all()) {
            Refusal failure = table.failure();
            if (!outlasts(table)) {

                more |= !Logic.isNever(table.exists()) && made.add(table.sourceName());
            } else if (scratch.containsKey(table)) {
                if (failure == null) {
                    leftOver.add(Terms.exists(rows(table).query()));
                }
            } else if (failure != null
                    && (!before.containsKey(table) || !before.get(table).equals(table.state()))) {
                more |= spoiled.putIfAbsent(table, failure) == null;
            }
        }
        return more;
    }

    /** The rows that a pass leaves in the tables which it empties. */
    List<Expr> leftOver() {
        return leftOver;
    }

    /** Puts the tables as any pass may find them. */
    void begin() {
        spoiled.forEach(Table::spoil);
        scratch.forEach((table, leftEmpty) -> {
            before.putIfAbsent(table, table.state());
            boolean isStored = !Tables.isLocal(List.of(table.sourceName()));
            if (drained.contains(table) && isStored && table.failure() == null) {
                table.clear(Exprs.TRUE);
            }
            if (!(leftEmpty || drained.contains(table)) || !table.isEmpty()) {
                table.spoil(handedOn(table.sourceName()));
            } else if (table.shape().identity() != null) {
                table.lastIdentity(Failures.refused(handedOn(table.sourceName()), Terms.COUNT));
            }
        });
        made.forEach(name -> routine.tables
                .create(name, new Shape(routine.module.name(), List.of(), List.of()), Exprs.TRUE)
                .spoil(handedOn(name)));
    }

    /** A table that each pass empties is left with the rows of the last. */
    void finish(PassRows passes) {
        for (Table table : scratch.keySet()) {
            Table.State earlier = Objects.requireNonNull(before.get(table));
            if (table.failure() != null) {
                continue;
            }
            Select last = table.isEmpty() || drained.contains(table)
                    ? null
                    : passes.inLast(rows(table).query());
            if (drained.contains(table)) {
                requireEmpty(table, passes);
            }
            table.restore(earlier);
            if (drained.contains(table) && table.failure() == null) {
                requireEmpty(table, passes);
            }
            if (table.failure() == null) {
                Spread.clear(routine.site(), table, passes.any(Exprs.TRUE), loop);
            }
            if (last != null) {
                new Inserts(routine.site().reachedAlways(), loop).restore(table, last);
            }
            table.lastIdentity(Failures.refused(handedOn(table.sourceName()), Terms.COUNT));
        }
        routine.tables.all().stream()
                .filter(table -> !outlasts(table))
                .forEach(table -> table.spoil(handedOn(table.sourceName())));
    }

    private void requireEmpty(Table table, PassRows passes) {
        if (!table.isEmpty()) {
            routine.run.checks.assume(
                    Spread.inAnyPass(
                            routine.run.loops,
                            passes.any(Terms.exists(rows(table).query())),
                            routine.binder),
                    loop,
                    "The work table " + table.sourceName() + " has rows before this loop, or after one of its passes");
        }
    }

    private BoundQuery rows(Table table) {
        return table.scan().select(table.shape(), Exprs.TRUE, routine.binder);
    }

    private boolean outlasts(Table table) {
        return before.containsKey(table) || routine.tables.stored().containsValue(table);
    }

    private Refusal handedOn(String table) {
        return new Refusal(
                loop,
                Code.UNSUPPORTED_STATEMENT,
                "Each pass of this loop starts " + table + " anew, but what one leaves in it is used afterwards.");
    }
}
