package io.snowmig.lower;

import io.snowmig.bind.Binder;
import io.snowmig.bind.BoundQuery;
import io.snowmig.bind.Frame;
import io.snowmig.bind.NamedRows;
import io.snowmig.bind.Routines;
import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectName;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.function.Builtins;
import io.snowmig.lower.table.Scanned;
import io.snowmig.lower.table.StoredTables;
import io.snowmig.lower.table.Table;
import io.snowmig.lower.table.Tables;
import io.snowmig.lower.value.Constants;
import io.snowmig.lower.value.Keeper;
import io.snowmig.lower.value.Logic;
import io.snowmig.lower.value.Steps;
import io.snowmig.lower.value.Terms;
import io.snowmig.rule.Rule;
import io.snowmig.tree.Correlation;
import io.snowmig.tree.Ddl;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.TableElement;
import io.snowmig.tree.Trees;
import io.snowmig.type.SqlType;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes users' functions out where they are called. */
public final class Inliner implements Routines {
    static final Rule INLINED = Rule.syntax(
            "inline-function",
            "A user's function is written out at each call, with its arguments and result converted to their declared types.");

    /** Functions that each call the next twice double the work at every step. */
    private static final int MOST_CALLS = 2000;

    /** SQL Server stops at 32. */
    private static final int DEEPEST = 100;

    private final Set<ObjectName> calling = new HashSet<>();
    private int nestedCalls;

    @Override
    public Expr scalar(Binder binder, Definition.Module function, List<Expr> arguments, Frame caller, Span call) {
        if (!(function.syntax() instanceof Ddl.ScalarFunction syntax)) {
            throw new Refusal(call, Code.INVALID_QUERY, function.name().name() + " returns a table, not a value.");
        }
        Interpreter body = enter(binder, function, syntax.parameters(), arguments, caller, call);
        SqlType type = new Definitions(body).scalarType(syntax.returns());
        Expr value = returned(body, syntax, type, call);
        if (body.run.keeper.isUnwieldy() && arguments.stream().noneMatch(Inliner::needsItsOwnQuery)) {
            Steps steps = new Steps(arguments, binder.context());
            Interpreter again = enter(binder, function, syntax.parameters(), arguments, caller, call);
            again.run.keeper.keepIn(steps);
            value = steps.under(function.name().name(), returned(again, syntax, type, call));
        }
        if (Terms.hasSubquery(value) && arguments.stream().anyMatch(Inliner::needsItsOwnQuery)) {
            throw new Refusal(
                    call,
                    Code.UNSUPPORTED_QUERY,
                    "A row count or a window function cannot be passed into a function that reads tables.");
        }
        return value.typed(type.withNullable(value.type().nullable())).at(value.constant() == null ? call : Span.NONE);
    }

    private Expr returned(Interpreter body, Ddl.ScalarFunction syntax, SqlType type, Span call) {
        Expr nullInput = syntax.nullOnNullInput()
                ? Constants.fold(Logic.any(Rewriter.map(
                        syntax.parameters(), parameter -> Exprs.isNull(body.variables.get(parameter.name()), false))))
                : Exprs.FALSE;
        body.variables.declare(Implicit.RETURN_VALUE, type, Exprs.literal(null, type));
        body.exits.watch(Implicit.RETURN_VALUE);
        inside(body.binder, body.module, call, () -> walked(body));
        return body.run.keeper.keep(
                body.module.name().name(),
                Logic.chosen(
                        Logic.any(Stream.concat(Stream.of(nullInput), body.run.checks.failures().stream())
                                .toList()),
                        Exprs.literal(null, type),
                        body.exits.value(Implicit.RETURN_VALUE)),
                Exprs.TRUE);
    }

    @Override
    public BoundQuery table(Binder binder, Definition.Module function, List<Expr> arguments, Frame caller, Span call) {
        if (function.syntax() instanceof Ddl.InlineFunction syntax) {
            Frame frame = enter(binder, function, syntax.parameters(), arguments, caller, call)
                    .frame();
            return inside(binder, function, call, () -> binder.query(syntax.query(), frame));
        }
        if (!(function.syntax() instanceof Ddl.TableFunction syntax)) {
            throw new Refusal(call, Code.INVALID_QUERY, function.name().name() + " returns a value, not a table.");
        }
        Interpreter body = enter(binder, function, syntax.parameters(), arguments, caller, call);
        Table returned = new Definitions(body)
                .create(syntax.returns().variable(), syntax.returns().elements(), Exprs.TRUE, syntax.span());
        returned.outlast();
        inside(binder, function, call, () -> walked(body));
        NamedRows rows = returned.rows();
        return body.run.checks.applyTo(
                rows instanceof NamedRows.Correlated perRow
                        ? new BoundQuery(perRow.query(), perRow.columns())
                        : returned.scan().select(returned.shape(), Exprs.TRUE, binder));
    }

    private static Interpreter walked(Interpreter body) {
        body.call(false);
        return body;
    }

    private <T> T inside(Binder binder, Definition.Module function, Span call, Supplier<T> body) {
        nestedCalls = calling.isEmpty() ? 0 : nestedCalls + 1;
        if (nestedCalls > MOST_CALLS) {
            throw new Refusal(
                    call,
                    Code.LIMIT_EXCEEDED,
                    "Writing one function out takes more than " + MOST_CALLS + " calls of others.");
        }
        if (calling.size() >= DEEPEST) {
            throw new Refusal(
                    call, Code.LIMIT_EXCEEDED, "Functions call each other more than " + DEEPEST + " levels deep.");
        }
        if (!calling.add(function.name())) {
            throw new Refusal(
                    call,
                    Code.DEPENDENCY_CYCLE,
                    function.name().name() + " calls itself, so it cannot be written out.");
        }
        try {
            binder.context().fireAt(INLINED, call);
            return body.get();
        } finally {
            calling.remove(function.name());
        }
    }

    private Interpreter enter(
            Binder binder,
            Definition.Module function,
            List<Ddl.Parameter> parameters,
            List<Expr> arguments,
            Frame caller,
            Span call) {
        if (parameters.size() != arguments.size()) {
            throw new Refusal(
                    call, Code.INVALID_QUERY, function.name().name() + " takes " + parameters.size() + " arguments.");
        }
        Keeper keeper = new Keeper(binder, Map.of(), !(function.syntax() instanceof Ddl.TableFunction), false);
        Run run = new Run(binder, keeper, calling, Exprs.TRUE, result -> {
            throw new Refusal(result.span(), Code.INVALID_QUERY, "A function cannot return a result set.");
        });
        Interpreter body =
                new Interpreter(run, function, new Tables(binder, StoredTables.READ_ONLY, caller.tables()), Exprs.TRUE);
        Implicit.adopt(body.variables, caller.session());
        run.isInTry = caller.session().catchesErrors();
        for (int i = 0; i < parameters.size(); i++) {
            Ddl.Parameter parameter = parameters.get(i);
            List<TableElement> elements = Definitions.tableType(parameter.type(), function.name(), binder.catalog());
            if (elements != null) {
                Table table = new Definitions(body).create(parameter.name(), elements, Exprs.TRUE, call);
                NamedRows given = arguments.get(i).form() instanceof Form.Variable variable
                        ? caller.tables().find(List.of(variable.name()), caller.owner(), call)
                        : null;
                if (given != null) {
                    table.replace(
                            "given", Scanned.of(given, table.name(), binder).select(table.shape(), Exprs.TRUE, binder));
                }
                continue;
            }
            Expr argument = arguments.get(i).form() instanceof Form.Keyword
                    ? Parameters.defaultOf(parameter, binder, body.frame()).orElse(Exprs.NULL)
                    : arguments.get(i);
            SqlType type = new Definitions(body).scalarType(parameter.type());
            Expr converted = binder.coercion(body.frame()).to(argument, type);
            body.variables.declare(
                    parameter.name(), type, converted.typed(converted.type().withCollation(type.collation())));
        }
        return body;
    }

    /** Inside a subquery, these would count or rank the subquery's rows. */
    private static boolean needsItsOwnQuery(Expr argument) {
        return Trees.any(
                argument,
                part -> Exprs.isWindowed(part)
                        || (Builtins.isAggregate(part)
                                && Correlation.outerColumns(part).isEmpty()));
    }
}
