package io.snowmig.load;

import io.snowmig.catalog.ObjectName;
import io.snowmig.function.Builtin;
import io.snowmig.function.Builtins;
import io.snowmig.lower.table.Tables;
import io.snowmig.tree.Body;
import io.snowmig.tree.Ddl;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Statement;
import io.snowmig.tree.Statements;
import io.snowmig.tree.Trees;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Follows, through variables and calls, whether a value describes the run or comes from the data. */
final class Provenance {
    /** A value is of the last kind that any of its parts is. */
    enum Kind {
        CONSTANT,
        /** A time, a row count or an error. */
        RUN,
        /** A count of the rows that pass a filter, which may as well be a figure of the business. */
        COUNT,
        DATA;

        Kind and(Kind other) {
            return compareTo(other) >= 0 ? this : other;
        }
    }

    private record Variable(ObjectName procedure, String name) {
        Variable {
            name = name.toUpperCase(Locale.ROOT);
        }
    }

    private record Flow(Variable into, Supplier<Kind> value) {}

    private static final Pattern OF_THE_RUN = Pattern.compile(
            "(?i)GET(UTC)?DATE|SYS(UTC)?DATETIME(OFFSET)?|CURRENT_TIMESTAMP|ERROR_\\w+|ROWCOUNT_BIG|@@(ROWCOUNT|ERROR|PROCID)");

    private final Survey survey;
    private final Set<ObjectName> logs;
    private final Map<Variable, Kind> kinds = new HashMap<>();

    /** @param logs the tables that are taken to describe the run */
    Provenance(Survey survey, Collection<ObjectName> procedures, Set<ObjectName> logs) {
        this.survey = survey;
        this.logs = logs;
        List<Flow> flows = new ArrayList<>();
        procedures.forEach(procedure -> collect(procedure, flows));
        boolean changed = true;
        while (changed) {
            changed = false;
            for (Flow flow : flows) {
                Kind before = of(flow.into());
                Kind after = before.and(flow.value().get());
                kinds.put(flow.into(), after);
                changed |= after != before;
            }
        }
    }

    /** What the statement writes. */
    Kind of(Write write) {
        Statement statement = write.statement();
        ObjectName user = write.procedure();
        if (statement instanceof Dml.Insert insert
                && insert.execute() == null
                && insert.with().isEmpty()
                && write.isToTarget()) {
            Query rows = insert.query();
            boolean listed = rows != null
                    && rows.body() instanceof Body.Values values
                    && values.rows().size() > 1;
            return listed ? Kind.DATA : rows == null ? Kind.CONSTANT : of(rows, user);
        }
        if (statement instanceof Dml.Update update && !(update.from() instanceof Relation.Join) && write.isToTarget()) {
            return update.assignments().stream()
                    .map(each -> of(each.value(), user))
                    .reduce(Kind.CONSTANT, Kind::and);
        }
        return write.is(Write.Kind.DELETE) || write.is(Write.Kind.CLEAR)
                ? write.kinds().size() == 1 ? Kind.CONSTANT : Kind.DATA
                : Kind.DATA;
    }

    Kind of(Expr value, ObjectName user) {
        Form form = value.form();
        Query subquery = Trees.subquery(value);
        Kind kind = subquery == null ? Kind.CONSTANT : of(subquery, user);
        String name = form instanceof Form.Variable variable
                ? variable.name()
                : form instanceof Form.Call call ? call.name() : "";
        if (OF_THE_RUN.matcher(name).matches()) {
            kind = Kind.RUN;
        } else if (form instanceof Form.Variable) {
            kind = of(new Variable(user, name));
        }
        for (Expr operand : Trees.children(value)) {
            kind = kind.and(of(operand, user));
        }
        return kind;
    }

    private Kind of(Query query, ObjectName user) {
        if (query.body() instanceof Body.Values values) {
            return values.rows().stream()
                    .flatMap(List::stream)
                    .map(value -> of(value, user))
                    .reduce(Kind.CONSTANT, Kind::and);
        }
        if (!(query.body() instanceof Select select) || !query.with().isEmpty()) {
            return Kind.DATA;
        }
        Kind kind = select.items().stream().map(item -> of(item.expr(), user)).reduce(Kind.CONSTANT, Kind::and);
        if (select.from() == null || describesRun(select.from(), user)) {
            return kind;
        }
        if (countsActions(select)) {
            return kind.and(Kind.RUN);
        }
        boolean onlyCounts = select.groupBy().isEmpty()
                && select.items().stream().anyMatch(item -> Trees.any(item.expr(), Provenance::isCount))
                && select.items().stream().noneMatch(item -> readsColumn(item.expr()));
        boolean whole = select.where() == null && select.from() instanceof Relation.Named;
        return kind.and(!onlyCounts ? Kind.DATA : whole ? Kind.RUN : Kind.COUNT);
    }

    /** Whether it only tallies what a MERGE has said of its own actions. */
    private static boolean countsActions(Select select) {
        List<Expr> parts = Stream.concat(
                        select.items().stream().map(Select.Item::expr), Stream.ofNullable(select.where()))
                .toList();
        Rewriter withoutTests = Trees.replacing(part -> isActionTest(part) ? Exprs.TRUE : null);
        return select.groupBy().isEmpty()
                && select.from() instanceof Relation.Named named
                && Tables.isLocal(named.name())
                && parts.stream().anyMatch(part -> Trees.any(part, Provenance::isActionTest))
                && withoutTests.all(parts).stream().noneMatch(Provenance::readsColumn);
    }

    private static boolean isActionTest(Expr value) {
        return value.form() instanceof Form.Binary test
                && test.operator() == Operator.EQUAL
                && test.right().constant() instanceof String word
                && word.matches("(?i)INSERT|UPDATE|DELETE");
    }

    /** A log, or the server's own views. */
    private boolean describesRun(Relation from, ObjectName user) {
        return from instanceof Relation.Named named
                && survey.catalog()
                        .resolve(named.name(), user)
                        .map(read -> logs.contains(read.name()))
                        .orElse(named.name().size() > 1
                                && named.name().get(named.name().size() - 2).equalsIgnoreCase("sys"));
    }

    private static boolean isCount(Expr value) {
        return value.form() instanceof Form.Call call && call.name().startsWith("COUNT") && call.window() == null;
    }

    private static boolean readsColumn(Expr value) {
        if (value.form() instanceof Form.Call call
                && Builtins.find(call.name()).filter(Builtin::takesDatePart).isPresent()) {
            return call.arguments().stream().skip(1).anyMatch(Provenance::readsColumn);
        }
        return !isCount(value)
                && (value.form() instanceof Form.Name
                        || value.form() instanceof Form.Star
                        || Trees.children(value).stream().anyMatch(Provenance::readsColumn));
    }

    private Kind of(Variable variable) {
        return kinds.getOrDefault(variable, Kind.CONSTANT);
    }

    private void collect(ObjectName user, List<Flow> flows) {
        Ddl.Procedure syntax = survey.syntax(user);
        if (syntax == null) {
            return;
        }
        BiConsumer<String, Supplier<Kind>> assign =
                (name, value) -> flows.add(new Flow(new Variable(user, name), value));
        Statements.walk(syntax, statement -> {
            if (!(statement instanceof Statement.Execute)) {
                for (Assignment each : Assignment.in(statement)) {
                    assign.accept(
                            each.variable(),
                            () -> statement instanceof Statement.Fetch ? Kind.DATA : of(each.value(), user));
                }
            }
            if (statement instanceof Statement.While loop) {
                // What a loop counts with makes rows, as a calendar's day does.
                Trees.walk(
                        loop.condition(),
                        part -> {
                            if (part.form() instanceof Form.Variable counter) {
                                assign.accept(counter.name(), () -> Kind.COUNT);
                            }
                        },
                        relation -> {});
            }
        });
        survey.calls(user).forEach(call -> passed(user, call, flows));
    }

    private void passed(ObjectName user, Survey.Call call, List<Flow> flows) {
        Ddl.Procedure callee = survey.syntax(call.callee());
        List<Statement.Argument> arguments = call.statement().arguments();
        for (int i = 0;
                callee != null
                        && i < Math.min(arguments.size(), callee.parameters().size());
                i++) {
            Statement.Argument argument = arguments.get(i);
            Variable parameter = new Variable(
                    call.callee(),
                    Objects.requireNonNullElse(
                            argument.name(), callee.parameters().get(i).name()));
            flows.add(new Flow(parameter, () -> of(argument.value(), user)));
            if (argument.output() && argument.value().form() instanceof Form.Variable variable) {
                flows.add(new Flow(new Variable(user, variable.name()), () -> of(parameter)));
            }
        }
    }
}
