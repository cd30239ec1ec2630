package io.snowmig.lower;

import io.snowmig.bind.Frame;
import io.snowmig.diagnostic.Span;
import io.snowmig.lower.table.Shape;
import io.snowmig.lower.table.Shapes;
import io.snowmig.lower.table.Table;
import io.snowmig.lower.value.Logic;
import io.snowmig.lower.write.Targets;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Statement;
import io.snowmig.tree.Statements;
import io.snowmig.tree.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * {@code INSERT #all (a) EXEC ...} and then {@code UPDATE #all SET k = @k WHERE k IS NULL}, by which each pass labels its own
 * rows. It is one INSERT of the labelled rows, as long as no other row lacks a label.
 */
record PassLabels(Interpreter routine, Dml.Insert insert, Dml.Update label) {
    private static final List<String> UNLABELLED = List.of("#unlabelled_rows");

    /** Null if the loop labels no rows. */
    static @Nullable PassLabels of(Loop loop, Interpreter routine) {
        List<Statement> body = loop.body();
        for (int i = 1; i < body.size(); i++) {
            if (body.get(i - 1) instanceof Dml.Insert insert && body.get(i) instanceof Dml.Update update) {
                PassLabels labels = new PassLabels(routine, insert, update);
                if (labels.applies() && labels.isOnlyWriter(loop)) {
                    return labels;
                }
            }
        }
        return null;
    }

    /** The loop with the one INSERT. Each pass gathers its rows in a work table, which this makes. */
    Loop merged(Loop loop) {
        Span span = insert.span();
        Shape shape = routine.tables
                .writable(Targets.of(label).get(0), routine.module.name(), span)
                .shape();
        routine.tables.create(
                UNLABELLED.get(0),
                new Shapes(routine.binder, routine.frame())
                        .selected(Rewriter.map(
                                insert.columns(), column -> shape.modelColumns().get(shape.position(column, span)))),
                routine.reached());
        Relation rows = new Relation.Named(UNLABELLED, null, null, span);
        List<Select.Item> all = new ArrayList<>(
                Rewriter.map(insert.columns(), column -> new Select.Item(Exprs.name(column, span), null, span)));
        List<String> columns = new ArrayList<>(insert.columns());
        for (Dml.Assignment each : label.assignments()) {
            all.add(new Select.Item(each.value(), null, span));
            columns.add(Leftovers.columnOf(each.target()));
        }
        List<Statement> body = new ArrayList<>(loop.body());
        int place = body.indexOf(insert);
        body.subList(place, place + 2).clear();
        body.addAll(
                place,
                List.of(
                        new Dml.Truncate(UNLABELLED, span),
                        new Dml.Insert(
                                insert.with(),
                                insert.top(),
                                rows,
                                List.of(),
                                insert.query(),
                                insert.execute(),
                                List.of(),
                                span),
                        new Dml.Insert(
                                List.of(),
                                null,
                                insert.target(),
                                columns,
                                Query.of(Select.of(all, rows)),
                                null,
                                List.of(),
                                span)));
        return new Loop(loop.test(), loop.until(), body, loop.tail(), loop.span());
    }

    /** For after the loop. The passes would have labelled a row that was there before, or one that got NULL. */
    void requireAllLabelled() {
        Query unlabelled =
                Query.of(Select.of(List.of(new Select.Item(Exprs.integer(1), null, label.span())), insert.target())
                        .withWhere(label.where()));
        Expr any = routine.binder.condition(Expr.untyped(new Form.Exists(unlabelled), label.span()), routine.frame());
        routine.run.checks.assume(
                Logic.and(routine.reached(), any),
                label.span(),
                "This UPDATE finds rows that an earlier pass, or no pass, has inserted");
    }

    private boolean applies() {
        Table table = insert.target() instanceof Relation.Named named
                        && label.target() instanceof Relation.Named same
                        && Targets.isSameName(named.name(), same.name())
                ? routine.tables.table(named.name(), routine.module.name())
                : null;
        boolean plain = label.from() == null
                && label.top() == null
                && label.with().isEmpty()
                && label.outputs().isEmpty()
                && insert.outputs().isEmpty()
                && !insert.columns().isEmpty()
                // DEFAULT would be that of the work table.
                && !Statements.uses(insert, part -> part.form() instanceof Form.Keyword);
        if (table == null
                || !plain
                || table.shape().identity() != null
                || label.where() == null
                || !(label.where().form() instanceof Form.IsNull test && !test.negated())) {
            return false;
        }
        List<String> assigned = Rewriter.map(label.assignments(), each -> Leftovers.columnOf(each.target()));
        String tested = Leftovers.columnOf(test.operand());
        Shape shape = table.shape();
        return assigned.contains(tested)
                && !assigned.contains("")
                && Collections.disjoint(assigned, Rewriter.map(insert.columns(), Frame::key))
                && shape.columns().get(shape.position(tested, label.span())).defaultValue() == null
                && label.assignments().stream().noneMatch(each -> Trees.any(each.value(), PassLabels::dependsOnRows));
    }

    private boolean isOnlyWriter(Loop loop) {
        List<Statement> others = new ArrayList<>(Loop.flattened(loop.whole()));
        others.remove(insert);
        others.remove(label);
        Optional.ofNullable(insert.execute()).ifPresent(others::add);
        Statement rest = new Statement.Block(others, loop.span());
        return routine.run.loops.isEmpty()
                && routine.site().rowLimit() == null
                && !Statements.contains(
                        rest,
                        each -> each instanceof Statement.Return
                                || (each instanceof Statement.Other other
                                        && other.verb().equals("GOTO")))
                && Footprint.of(rest, routine).tables().stream()
                        .noneMatch(name ->
                                Targets.isSameName(name, Targets.of(label).get(0)));
    }

    private static boolean dependsOnRows(Expr part) {
        return Trees.subquery(part) != null
                || part.form() instanceof Form.UserCall
                || part.form() instanceof Form.Name
                || (part.form() instanceof Form.Variable variable
                        && variable.name().startsWith("@@"));
    }
}
