package io.snowmig.lower;

import io.snowmig.bind.Frame;
import io.snowmig.bind.Queries;
import io.snowmig.diagnostic.Span;
import io.snowmig.lower.value.Logic;
import io.snowmig.lower.value.Terms;
import io.snowmig.lower.write.Targets;
import io.snowmig.naming.Naming;
import io.snowmig.read.DottedName;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.OrderItem;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Statement;
import io.snowmig.tree.Statements;
import io.snowmig.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A loop that picks the first row of a table, deals with it, and deletes or marks it. It is a cursor over the table's keys. */
record Queue(Interpreter routine, Loop loop) {
    /** The loop over a cursor, which has been opened and fetched from; null, with nothing done, if it is of another kind. */
    @Nullable
    Loop asCursor() {
        boolean picksFirst = loop.tail().isEmpty();
        List<Statement> body =
                loop.body().stream().filter(each -> !Upkeep.is(each)).toList();
        List<Statement> head = picksFirst ? body.subList(0, Math.min(1, body.size())) : loop.tail();
        Dml.SelectVariables pick = head.size() == 1 ? asSelect(head.get(0)) : null;
        Leftovers rows = pick == null ? null : Leftovers.of(pick.query());
        if (pick == null
                || rows == null
                || !(rows.from() instanceof Relation.Named table)
                || !(picksFirst ? rows.isSame(Leftovers.awaited(loop)) : endsWithoutRow(head.get(0)))) {
            return null;
        }
        List<Statement> rest = picksFirst ? body.subList(1, body.size()) : body;
        Statement others = new Statement.Block(rest, loop.span());
        Set<String> assigned = Footprint.of(others, routine).variables();
        boolean steady = Stream.concat(assigned.stream(), pick.variables().stream())
                .noneMatch(variable -> Statements.mentions(pick, variable));
        Query query = steady
                        && !Statements.contains(
                                others,
                                part -> part instanceof Statement.Other other
                                        && Set.of("CONTINUE", "GOTO").contains(other.verb()))
                ? allRows(pick.query())
                : null;
        List<Integer> key = query == null ? List.of() : key(rest, rows, table, query, pick.variables());
        if (query == null
                || key.isEmpty()
                || key.stream()
                        .anyMatch(place ->
                                assigned.contains(Frame.key(pick.variables().get(place))))) {
            return null;
        }
        String name = Naming.unquoted(DottedName.last(table.name())) + "_queue";
        Statement.DeclareCursor cursor = new Statement.DeclareCursor(name, query, pick.span());
        Statement fetch = new Statement.Fetch(name, "NEXT", pick.variables(), pick.span());
        new Definitions(routine).declare(cursor, routine.reached());
        routine.cursors.openOncePerKey(cursor, key);
        routine.run(fetch);
        return new Loop(
                Terms.equal(Expr.untyped(new Form.Variable(Implicit.FETCH_STATUS), Span.NONE), Exprs.integer(0)),
                false,
                Stream.concat(
                                rest.stream()
                                        .map(each -> each instanceof Statement.TryCatch attempt
                                                        && retries(
                                                                attempt,
                                                                table,
                                                                handler -> key.equals(key(
                                                                        handler, rows, table, query, pick.variables())))
                                                ? Rescues.failing(attempt)
                                                : each),
                                Stream.of(fetch))
                        .toList(),
                List.of(),
                loop.span());
    }

    /** Whether a row that reaches the CATCH block may be picked again, which a cursor does not do. */
    private boolean retries(Statement.TryCatch attempt, Relation.Named table, Predicate<List<Statement>> takesRow) {
        return writes(attempt, table)
                && !Statements.contains(attempt, Errors::mayRaise)
                && !takesRow.test(Loop.flattened(new Statement.Block(attempt.handler(), attempt.span())));
    }

    private boolean writes(Statement statement, Relation.Named table) {
        return Footprint.of(statement, routine).tables().stream()
                .anyMatch(name -> Targets.isSameName(name, table.name()));
    }

    private boolean endsWithoutRow(Statement pick) {
        if (!(pick instanceof Dml.SelectVariables select)
                || Queries.isAggregated(select.query())
                || !Footprint.variablesOf(loop.test()).equals(Set.of(Implicit.ROW_COUNT))) {
            return false;
        }
        Interpreter.Path before = routine.here();
        routine.rowCount(Exprs.integer(0));
        boolean ends = Logic.isNever(loop.condition(routine));
        routine.rowCount(Exprs.integer(1));
        boolean goesOn = Logic.isTrue(loop.condition(routine));
        routine.resume(before);
        return ends && goesOn;
    }

    /** The places among the picked values of those by which every pass takes its rows off the queue; none if it may not. */
    private List<Integer> key(
            List<Statement> body, Leftovers rows, Relation.Named table, Query query, List<String> variables) {
        List<Statement> writes = Loop.withoutTry(body).stream()
                .filter(each -> writes(each, table))
                .toList();
        Statement last = writes.isEmpty() ? null : writes.get(writes.size() - 1);
        Leftovers taken =
                last == null || writes.stream().anyMatch(Dml.Insert.class::isInstance) ? null : Leftovers.of(last);
        if (taken == null
                || writes.stream().anyMatch(this::isLimited)
                || !rows.isInTableOf(taken)
                || !writes.stream().allMatch(each -> taken.isSame(Leftovers.of(each)))
                || (last instanceof Dml.Update update && !rows.areLeftBy(update, routine))) {
            return List.of();
        }
        List<String> picked = Rewriter.map(Terms.values(query), Leftovers::columnOf);
        List<String> names = Rewriter.map(variables, Frame::key);
        List<Integer> key = new ArrayList<>();
        for (Expr condition : Exprs.conjuncts(taken.where())) {
            Leftovers.Equality test = Leftovers.Equality.of(condition);
            int place = test == null ? -1 : names.indexOf(test.variable());
            if (test == null || place < 0 || !test.column().equals(picked.get(place))) {
                return List.of();
            }
            key.add(place);
        }
        return key;
    }

    /** Such a write may leave some rows of the key for another pass. */
    private boolean isLimited(Statement write) {
        return Batches.top(write) != null
                || routine.site().rowLimit() != null
                || Statements.contains(
                        loop.whole(),
                        part -> part instanceof Statement.SetOption option
                                && option.options().contains("ROWCOUNT"));
    }

    /** All the rows, in the order in which TOP 1, MIN or MAX would pick them. */
    private static @Nullable Query allRows(Query pick) {
        Select select = (Select) pick.body();
        if (Stream.concat(Terms.values(select).stream(), Stream.ofNullable(select.where()))
                .anyMatch(part -> Trees.any(
                        part,
                        each -> Trees.subquery(each) != null
                                || Exprs.isWindowed(each)
                                || each.form() instanceof Form.UserCall))) {
            return null;
        }
        if (!Queries.isAggregated(pick)) {
            return Queries.isSingleRow(pick)
                    ? pick.withBody(select.withTop(null)).withRange(null, null)
                    : null;
        }
        if (select.items().size() > 1
                || !(select.items().get(0).expr().form() instanceof Form.Call call)
                || !Set.of("MIN", "MAX").contains(call.name())) {
            return null;
        }
        Expr key = call.arguments().get(0);
        return Query.of(select.withTop(null)
                        .withItems(List.of(select.items().get(0).with(key))))
                .withOrderBy(List.of(new OrderItem(key, call.name().equals("MAX"), OrderItem.Nulls.UNSTATED)));
    }

    private static Dml.@Nullable SelectVariables asSelect(Statement statement) {
        if (statement instanceof Statement.Assign assign && assign.value().form() instanceof Form.Subquery subquery) {
            return new Dml.SelectVariables(List.of(assign.variable()), subquery.query(), assign.span());
        }
        return statement instanceof Dml.SelectVariables select ? select : null;
    }
}
