package io.snowmig.load;

import io.snowmig.catalog.Catalog;
import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectName;
import io.snowmig.tree.Ddl;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Statement;
import io.snowmig.tree.Statements;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** The procedures and functions that one load runs, and the ways in which a value gets into one of their variables. */
final class Routines {
    /** Stands for what a procedure returns. */
    private static final String RETURNED = "";

    /** @param statement the one that gives the value */
    record Given(Expr value, Definition.Module user, Statement statement) {}

    private record Call(Definition.Module caller, Statement statement, List<Statement.Argument> arguments) {}

    private final Catalog catalog;
    private final ObjectName load;
    private final Map<ObjectName, Definition.Module> modules = new LinkedHashMap<>();
    private final Map<ObjectName, List<Call>> calls = new HashMap<>();

    Routines(Catalog catalog, ObjectName load) {
        this.catalog = catalog;
        this.load = load;
        catalog.find(load).ifPresent(this::add);
    }

    /** With the views that they read. */
    Collection<Definition.Module> all() {
        return modules.values();
    }

    /** Each value that the variable may be given, by a statement, a caller or a callee. */
    List<Given> values(String variable, Definition.Module user) {
        List<Given> values = new ArrayList<>();
        Statements.walk(user.syntax(), statement -> {
            if (statement instanceof Statement.Execute call) {
                addReturned(variable, call, user, values);
            } else if (statement instanceof Statement.Return exit && variable.equals(RETURNED)) {
                values.add(new Given(Objects.requireNonNullElse(exit.value(), Exprs.integer(0)), user, exit));
            } else {
                Assignment.in(statement).stream()
                        .filter(assignment -> assignment.variable().equalsIgnoreCase(variable))
                        .forEach(assignment -> values.add(new Given(assignment.value(), user, statement)));
            }
        });
        List<Ddl.Parameter> parameters = parameters(user);
        for (Ddl.Parameter parameter : parameters) {
            if (parameter.name().equalsIgnoreCase(variable)) {
                if (user.name().equals(load)) {
                    values.add(unknown(user, user.syntax()));
                }
                for (Call call : calls.getOrDefault(user.name(), List.of())) {
                    values.add(IntStream.range(0, call.arguments().size())
                            .filter(i ->
                                    parameterOf(call.arguments(), i, parameters).equalsIgnoreCase(variable))
                            .mapToObj(i -> call.arguments().get(i).value())
                            .findFirst()
                            .or(() -> Optional.ofNullable(parameter.defaultValue()))
                            .map(value -> new Given(value, call.caller(), call.statement()))
                            .orElse(unknown(user, call.statement())));
                }
            }
        }
        return values;
    }

    private void addReturned(String variable, Statement.Execute call, Definition.Module user, List<Given> values) {
        Definition.Module callee = catalog.resolve(call.procedure(), user.name())
                .map(found -> modules.get(found.name()))
                .orElse(null);
        List<String> sources = new ArrayList<>();
        if (variable.equalsIgnoreCase(call.returnVariable())) {
            sources.add(RETURNED);
        }
        for (int i = 0; i < call.arguments().size(); i++) {
            Statement.Argument argument = call.arguments().get(i);
            if (argument.output()
                    && argument.value().form() instanceof Form.Variable target
                    && target.name().equalsIgnoreCase(variable)) {
                sources.add(parameterOf(call.arguments(), i, callee == null ? List.of() : parameters(callee)));
            }
        }
        sources.forEach(source -> values.add(
                callee == null
                        ? unknown(user, call)
                        : new Given(Expr.untyped(new Form.Variable(source), call.span()), callee, call)));
    }

    private static String parameterOf(List<Statement.Argument> arguments, int place, List<Ddl.Parameter> parameters) {
        return Objects.requireNonNullElse(
                arguments.get(place).name(),
                place < parameters.size() ? parameters.get(place).name() : "?");
    }

    private static Given unknown(Definition.Module user, Statement statement) {
        return new Given(Bodies.unknown("a value from outside", statement.span()), user, statement);
    }

    private static List<Ddl.Parameter> parameters(Definition.Module routine) {
        Ddl.Module syntax = routine.syntax();
        if (syntax instanceof Ddl.Procedure procedure) {
            return procedure.parameters();
        }
        if (syntax instanceof Ddl.ScalarFunction function) {
            return function.parameters();
        }
        if (syntax instanceof Ddl.InlineFunction function) {
            return function.parameters();
        }
        return syntax instanceof Ddl.TableFunction function ? function.parameters() : List.of();
    }

    private void add(Definition definition) {
        if (!(definition instanceof Definition.Module module) || modules.putIfAbsent(module.name(), module) != null) {
            return;
        }
        Statements.walk(module.syntax(), statement -> {
            if (statement instanceof Statement.Execute call) {
                called(call.procedure(), new Call(module, statement, call.arguments()));
            }
        });
        BiConsumer<List<String>, List<Expr>> function = (name, values) -> called(
                name,
                new Call(
                        module,
                        module.syntax(),
                        Rewriter.map(values, value -> new Statement.Argument(null, value, false))));
        Statements.walk(
                module.syntax(),
                part -> {
                    if (part.form() instanceof Form.UserCall call) {
                        function.accept(call.name(), call.arguments());
                    }
                },
                relation -> {
                    if (relation instanceof Relation.TableCall call) {
                        function.accept(call.name(), call.arguments());
                    } else if (relation instanceof Relation.Named named) {
                        function.accept(named.name(), List.of());
                    }
                });
    }

    private void called(List<String> name, Call call) {
        catalog.resolve(name, call.caller().name()).ifPresent(callee -> {
            calls.computeIfAbsent(callee.name(), key -> new ArrayList<>()).add(call);
            add(callee);
        });
    }
}
