package io.snowmig.bind;

import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectKind;
import io.snowmig.catalog.ObjectName;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.function.Builtin;
import io.snowmig.function.Builtins;
import io.snowmig.function.InternalFunctions;
import io.snowmig.function.Invocation;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Correlation;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.OrderItem;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Window;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Binds calls: built-in functions from their table, and users' functions by writing them out. */
final class Calls {
    private static final Set<String> PARSING = Set.of("PARSE", "TRY_PARSE");
    private static final Set<String> RANDOM = Set.of("NEWID", "NEWSEQUENTIALID", "RAND", "CRYPT_GEN_RANDOM");

    private final ExpressionBinder expressions;
    private final Binder binder;

    Calls(ExpressionBinder expressions) {
        this.expressions = expressions;
        this.binder = expressions.binder();
    }

    Expr builtin(Form.Call call, Span span) {
        List<Expr> written = call.arguments();
        if (call.name().equals("IIF") && written.size() == 3) {
            Form.When when = new Form.When(written.get(0), written.get(1));
            return expressions.value(Expr.untyped(new Form.Case(null, List.of(when), written.get(2)), span));
        }
        // A routine knows the value of SCOPE_IDENTITY() and its like, and holds it as a variable.
        Expr known = written.isEmpty() ? expressions.scope().frame().variables().get(call.name() + "()") : null;
        if (known != null) {
            return known;
        }
        ObjectName owner = expressions.scope().frame().owner();
        if ((call.name().equals("OBJECT_NAME") || call.name().equals("OBJECT_SCHEMA_NAME"))
                && written.size() == 1
                && written.get(0).form() instanceof Form.Variable id
                && id.name().equalsIgnoreCase("@@PROCID")
                && binder.catalog()
                        .find(owner)
                        .filter(routine -> routine.kind() == ObjectKind.PROCEDURE)
                        .isPresent()) {
            return Exprs.literal(
                    call.name().equals("OBJECT_NAME") ? owner.name() : owner.schema(),
                    expressions.scope().frame().session().collate(SqlType.sized(TypeKind.NVARCHAR, 128)));
        }
        if (Shorthands.NAMES.contains(call.name())) {
            return new Shorthands(expressions).builtin(call, span);
        }
        Builtin builtin = find(call.name(), span);
        List<Expr> arguments = new ArrayList<>();
        for (Expr argument : written) {
            if (arguments.isEmpty() ? builtin.takesDatePart() : call.name().equals("ISJSON")) {
                arguments.add(datePart(argument));
            } else if (PARSING.contains(call.name())
                    && arguments.isEmpty()
                    && argument.form() instanceof Form.Cast cast) {
                // PARSE reads by other rules than CAST, so it is given the text, and a NULL of the type.
                arguments.add(expressions.value(cast.operand()));
                arguments.add(expressions.value(argument.with(new Form.Cast(Exprs.NULL, cast.target(), null, false))));
            } else {
                boolean countsRows =
                        argument.form() instanceof Form.Star && call.name().startsWith("COUNT");
                arguments.add(countsRows ? argument : expressions.value(argument));
            }
        }
        Window window = call.window();
        boolean aggregates = builtin.role() == Builtin.Role.AGGREGATE && window == null && !arguments.isEmpty();
        if (aggregates && readsOnlyVariables(arguments.get(0))) {
            arguments.set(0, InternalFunctions.own(arguments.get(0)));
        }
        Expr typed = apply(
                new Form.Call(
                        call.name(),
                        List.copyOf(arguments),
                        call.distinct(),
                        order(call.withinGroup()),
                        call.ignoreNulls(),
                        window == null
                                ? null
                                : new Window(
                                        expressions.values(window.partitionBy()),
                                        order(window.orderBy()),
                                        window.frame())),
                span);
        return aggregates ? inUsualOrder(typed, Rewriter.map(expressions.scope().ranges(), Range::alias)) : typed;
    }

    /** A function's parameter may be its caller's column, and that does not make the aggregate the caller's. */
    private boolean readsOnlyVariables(Expr operand) {
        List<Expr> columns = Correlation.outerColumns(operand);
        return !columns.isEmpty()
                && columns.stream().allMatch(column -> expressions.scope().origin((Form.Column) column.form()) == null);
    }

    /** Gives an order to a STRING_AGG over these relations, if it has none. */
    Expr inUsualOrder(Expr aggregate, Collection<Alias> relations) {
        return aggregate.form() instanceof Form.Call call
                        && call.name().equals("STRING_AGG")
                        && call.withinGroup().isEmpty()
                ? aggregate.with(new Form.Call(
                        call.name(), call.arguments(), false, binder.context().usualOrder(relations), false, null))
                : aggregate;
    }

    /** Types a call whose arguments are bound. */
    Expr apply(Form.Call call, Span span) {
        Builtin builtin = find(call.name(), span);
        int count = call.arguments().size();
        if (count < builtin.fewestArguments() || count > builtin.mostArguments()) {
            throw new Refusal(
                    span, Code.UNSUPPORTED_FUNCTION, call.name() + " with " + count + " arguments has no conversion.");
        }
        if (call.window() == null ? builtin.role() == Builtin.Role.WINDOW : builtin.role() == Builtin.Role.SCALAR) {
            throw new Refusal(
                    span,
                    Code.INVALID_QUERY,
                    call.name() + (call.window() == null ? " needs" : " takes no") + " OVER.");
        }
        return builtin.typing().bind(new Invocation(call, span, expressions.coercion(), binder.context()));
    }

    Expr user(Form.UserCall call, Span span) {
        List<String> name = call.name();
        Expr holder = expressions.scope().findColumn(name.subList(0, name.size() - 1), span);
        if (holder != null && holder.kind().isOpaque()) {
            String method = name.get(name.size() - 1);
            return new XmlLists(expressions)
                    .method(method, () -> holder, call.arguments())
                    .orElseThrow(() -> new Refusal(
                            span,
                            Code.UNSUPPORTED_TYPE,
                            "Snowflake has no exact form of the " + holder.type() + " method " + method + "()."));
        }
        Optional<Expr> system = new Shorthands(expressions).system(call);
        if (system.isPresent()) {
            return system.get();
        }
        Definition.Module function = binder.function(name, expressions.scope().frame(), span);
        List<Expr> arguments = arguments(call.arguments());
        return expressions.once(
                List.of(function.name(), arguments),
                () -> binder.routines()
                        .scalar(binder, function, arguments, expressions.scope().frame(), span));
    }

    /** The arguments of a user's function, among which DEFAULT may stand. */
    List<Expr> arguments(List<Expr> written) {
        return Rewriter.map(
                written, argument -> argument.form() instanceof Form.Keyword ? argument : expressions.value(argument));
    }

    private List<OrderItem> order(List<OrderItem> keys) {
        return Rewriter.map(keys, key -> key.with(expressions.value(key.expr())));
    }

    private static Builtin find(String name, Span span) {
        return Builtins.find(name)
                .orElseThrow(() -> RANDOM.contains(name)
                        ? new Refusal(span, Code.NOT_DETERMINISTIC, name + " gives another value each time.")
                        : new Refusal(
                                span,
                                Code.UNSUPPORTED_FUNCTION,
                                "No Snowflake function is known to give the same values as " + name + "."));
    }

    private static Expr datePart(Expr argument) {
        Object word = argument.form() instanceof Form.Name name && name.parts().size() == 1
                ? name.parts().get(0)
                : argument.constant();
        if (!(word instanceof String part)) {
            throw new Refusal(argument.span(), Code.INVALID_QUERY, "A date part, such as day, is needed here.");
        }
        return argument.with(new Form.Keyword(part.toLowerCase(Locale.ROOT)));
    }
}
