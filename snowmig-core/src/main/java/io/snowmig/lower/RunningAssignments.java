package io.snowmig.lower;

import io.snowmig.bind.Binder;
import io.snowmig.bind.Frame;
import io.snowmig.bind.Queries;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.function.Builtins;
import io.snowmig.lower.loop.Carried;
import io.snowmig.lower.loop.PassRows;
import io.snowmig.lower.loop.Recurrence;
import io.snowmig.lower.value.Formulas;
import io.snowmig.lower.value.Logic;
import io.snowmig.lower.value.Stage;
import io.snowmig.lower.value.Terms;
import io.snowmig.lower.write.RowOrders;
import io.snowmig.lower.write.Site;
import io.snowmig.lower.write.Writes;
import io.snowmig.naming.Naming;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Correlation;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Query;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Trees;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** {@code SELECT @text = @text + name FROM ...}, which is a loop with a pass for each row. */
record RunningAssignments(Interpreter routine) {
    /** Whether a value reads a variable that the statement has assigned by then. */
    static boolean isRunning(Dml.SelectVariables statement, boolean singleRow) {
        List<String> assigned = Rewriter.map(statement.variables(), Frame::key);
        List<Select.Item> items = Queries.items(statement.query());
        return IntStream.range(0, items.size())
                .anyMatch(i -> !Collections.disjoint(
                        Footprint.variablesOf(items.get(i).expr()), singleRow ? assigned.subList(0, i) : assigned));
    }

    void assign(Dml.SelectVariables statement) {
        Binder binder = routine.binder;
        Span span = statement.span();
        Site site = routine.site();
        Frame frame = site.frame();
        String name = Naming.unquoted(statement.variables().get(0));
        Alias pass = binder.context().newAlias(name);
        Map<String, Expr> starts = new LinkedHashMap<>();
        Map<Form, Expr> initial = new HashMap<>();
        for (String variable : statement.variables()) {
            Expr start = starts.computeIfAbsent(
                    Frame.key(variable),
                    key -> Exprs.column(
                            pass, Naming.unquoted(variable) + "_so_far", routine.variables.type(variable, span)));
            initial.put(start.form(), routine.variables.get(variable));
        }
        Map<String, Expr> variables = new HashMap<>(frame.variables());
        variables.putAll(starts);
        Query query = binder.query(statement.query(), Terms.withVariables(frame, variables))
                .query();
        if (!(query.body() instanceof Select select)
                || select.distinct()
                || query.orderBy().stream()
                        .anyMatch(key -> Terms.relationsRead(key.expr()).contains(pass))) {
            throw undefined(span);
        }

        Stage pieces = new Stage(binder, pass);
        Formulas formulas = new Formulas(binder, frame);
        Map<Form, Expr> next = new HashMap<>();
        for (int i = 0; i < select.items().size(); i++) {
            Expr start = Objects.requireNonNull(
                    starts.get(Frame.key(statement.variables().get(i))));
            Expr value =
                    overPieces(select.items().get(i).expr(), pass, pieces, Correlation.aliases(select.from()), span);
            next.put(start.form(), formulas.held(Terms.substituting(next).expr(value), start.type()));
        }
        if (pieces.values().isEmpty()) {
            pieces.add("piece", Queries.isAggregated(query) ? Exprs.rowCount() : Exprs.integer(1));
        }
        Query rows = Writes.limited(
                Terms.substituting(initial).query(pieces.bound(query).query()), site.rowLimit(), binder.context());
        if (new RowOrders(site).isOneRow(rows)) {
            once(
                    rows,
                    statement,
                    pieces.alias(),
                    initial,
                    starts.entrySet().stream()
                            .collect(Collectors.toMap(
                                    Map.Entry::getKey,
                                    start -> Objects.requireNonNull(
                                            next.get(start.getValue().form())))));
            return;
        }
        PassRows passes = Cursors.numbered(name, pass, new RowOrders(site).of(rows, name, span), binder);

        Map<String, Carried> carried = new LinkedHashMap<>();
        starts.forEach((variable, start) -> {
            Expr value = Objects.requireNonNull(next.get(start.form()));
            carried.put(variable, new Carried(start, routine.variables.get(variable), value, value));
        });
        Recurrence recurrence = new Recurrence(
                formulas,
                name,
                pass,
                carried.values(),
                new Recurrence.Control(Exprs.TRUE, Exprs.TRUE, Exprs.FALSE, passes));
        carried.forEach((variable, each) -> routine.assign(variable, recurrence.after(each), span));
        routine.rowCount(passes.select("row_count", Exprs.rowCount(), Exprs.TRUE));
    }

    /** With one row at most, each piece is a lookup of its own, which a recursion can make too. */
    private void once(
            Query rows, Dml.SelectVariables statement, Alias pass, Map<Form, Expr> initial, Map<String, Expr> next) {
        SelectedVariables selected = new SelectedVariables(routine);
        List<Expr> found = selected.columns(
                selected.lastRow(rows, statement.span()), statement.variables().get(0));
        Map<Form, Expr> values = new HashMap<>(initial);
        IntStream.range(0, found.size())
                .forEach(i -> values.put(
                        new Form.Column(pass, Queries.items(rows).get(i).name()), found.get(i)));
        Expr any = Terms.exists(Objects.requireNonNull(Trees.subquery(found.get(0))));
        Rewriter looking = Trees.replacing(part -> part.form() instanceof Form.Column ? values.get(part.form()) : null);
        new TreeMap<>(next)
                .forEach((variable, value) -> routine.assign(
                        variable,
                        Logic.chosen(any, looking.expr(value), routine.variables.get(variable)),
                        statement.span()));
        routine.rowCount(Exprs.when(any, Exprs.integer(1), Exprs.integer(0)));
    }

    /** The value, with each part that comes from the row alone made a column of the pass. */
    private static Expr overPieces(Expr value, Alias pass, Stage pieces, Set<Alias> from, Span span) {
        Set<Alias> read = Terms.relationsRead(value);
        boolean ofRows = Trees.any(value, part -> Builtins.isAggregate(part) || Exprs.isWindowed(part));
        if (!read.contains(pass)) {
            return ofRows || !Collections.disjoint(read, from)
                    ? pieces.add(value.form() instanceof Form.Column column ? "row_" + column.name() : "piece", value)
                    : value;
        }
        if (Builtins.isAggregate(value)
                || Exprs.isWindowed(value)
                || (Trees.subquery(value) != null && !Collections.disjoint(read, from))) {
            throw undefined(span);
        }
        return Trees.mapChildren(value, child -> overPieces(child, pass, pieces, from, span));
    }

    private static Refusal undefined(Span span) {
        return new Refusal(
                span,
                Code.NOT_DETERMINISTIC,
                "This SELECT groups, sorts or looks up by a variable that it assigns, so its result depends on SQL Server's plan.");
    }
}
