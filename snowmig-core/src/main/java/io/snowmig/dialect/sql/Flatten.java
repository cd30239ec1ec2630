package io.snowmig.dialect.sql;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.lex.Token;
import io.snowmig.lex.TokenKind;
import io.snowmig.tree.Form;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Trees;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call of Snowflake's FLATTEN or SPLIT_TO_TABLE.
 *
 * @param delimiter null for FLATTEN
 * @param path what is read from the input before it is flattened
 */
public record Flatten(Value input, @Nullable Value delimiter, JsonPath path, boolean outer, String alias) {
    private static final Type MISSING = new Type(Kind.OTHER, 1, 0, List.of());
    private static final List<String> PARAMETERS = List.of("input", "path", "outer", "recursive", "mode");

    /** @throws Refusal for any other table function */
    public static Flatten of(
            Relation.TableCall call, List<Value> arguments, Relation.@Nullable Join join, Scope scope) {
        Flatten flatten = of(call, arguments, scope);
        if (join != null && join.kind().padsRight() && !flatten.outer) {
            throw Pen.refusal(call.span(), "An outer join to a table function that lacks OUTER => TRUE");
        }
        return flatten;
    }

    private static Flatten of(Relation.TableCall call, List<Value> arguments, Scope scope) {
        String name = String.join(".", call.name());
        String alias = call.alias() == null
                ? "flattened_" + scope.sources().size()
                : call.alias().name();
        if (!call.columns().isEmpty()) {
            throw Pen.refusal(call.span(), "A list of column names after " + name);
        }

        if (name.equals("SPLIT_TO_TABLE") && arguments.size() == 2) {
            return new Flatten(
                    arguments.get(0), arguments.get(1), new JsonPath(arguments.get(0), List.of()), false, alias);
        }
        Map<String, Value> given = new HashMap<>();
        for (Value argument : arguments) {
            boolean named = argument.expr().form() instanceof Form.NamedArgument;
            String parameter = argument.expr().form() instanceof Form.NamedArgument label
                    ? Shape.key(label.name())
                    : PARAMETERS.get(Math.min(given.size(), PARAMETERS.size() - 1));
            given.put(parameter, named ? argument.part(0) : argument);
        }
        Value input = given.get("input");
        if (!name.equals("FLATTEN") || input == null) {
            throw new Refusal(
                    call.span(),
                    Code.UNSUPPORTED_FUNCTION,
                    "The table function " + name + " has no exact translation.");
        }
        Object path = setting(given, "path", "");
        JsonPath steps = path instanceof String text ? JsonPath.parse(input, text) : null;
        if (steps == null
                || !(setting(given, "outer", false) instanceof Boolean outer)
                || !Boolean.FALSE.equals(setting(given, "recursive", false))
                || !"both".equalsIgnoreCase(String.valueOf(setting(given, "mode", "both")))) {
            throw Pen.refusal(call.span(), "FLATTEN with RECURSIVE, MODE or a computed option");
        }
        return new Flatten(input, null, steps, outer, alias);
    }

    /** The row count of {@code table(generator(rowcount => n))}, or null for any other call. */
    public static @Nullable Value rowCount(Relation.TableCall call, List<Value> arguments) {
        return call.name().equals(List.of("GENERATOR"))
                        && arguments.size() == 1
                        && arguments.get(0).expr().form() instanceof Form.NamedArgument named
                        && named.name().equalsIgnoreCase("rowcount")
                ? arguments.get(0).part(0)
                : null;
    }

    /** Whether a column is SEQ, PATH or THIS. A star may carry them along, but nothing may read them. */
    public static boolean isMissing(Type.Field column) {
        return column.type().equals(MISSING);
    }

    static void refuseMissing(Shape result, Span place) {
        if (result.columns().stream().anyMatch(Flatten::isMissing)) {
            throw new Refusal(
                    place,
                    Code.UNSUPPORTED_QUERY,
                    "A star brings FLATTEN's SEQ, PATH and THIS into this result, and the target has no such columns. List the others.");
        }
    }

    /** The names of its columns, in Snowflake's order. */
    public List<String> columns() {
        return delimiter == null
                ? List.of("seq", "key", "path", "index", "value", "this")
                : List.of("seq", "index", "value");
    }

    /** Its relation. The columns that {@code readings} leaves out keep their names. */
    public Source source(Type value, Map<String, Snippet> readings) {
        Map<String, Type> types = Map.of("value", value, "index", Type.INTEGER, "key", Type.TEXT);
        return new Source(
                alias,
                Shape.closed(Rewriter.map(columns(), name -> new Type.Field(name, types.getOrDefault(name, MISSING)))),
                readings);
    }

    /** Whether the query only casts its values or reads paths of them, so that their quotes are never missed. */
    public boolean isReadAsText(Scope scope, TokenList tokens) {
        Select select = scope.select();
        if (select == null || isStarred(scope)) {
            return false;
        }
        return tokens.within(select.span()).stream()
                .filter(token ->
                        token.kind() != TokenKind.STRING && token.text().equalsIgnoreCase("value"))
                .filter(token -> !tokens.before(token.start()).is("AS")
                        && !tokens.before(token.start()).is(":"))
                .allMatch(token -> {
                    Token next = tokens.after(token);
                    return next.is(":")
                            || next.is("[")
                            || (next.is("::") && !tokens.after(next).is("VARIANT"));
                });
    }

    private static @Nullable Object setting(Map<String, Value> given, String name, Object fallback) {
        Value value = given.get(name);
        return value == null ? fallback : value.expr().constant();
    }

    /** Whether a star lists its columns, which must then be there under their own names. */
    public boolean isStarred(Scope scope) {
        Select select = scope.select();
        return select != null
                && select.items().stream()
                        .anyMatch(item -> Selects.isStar(item.expr())
                                && Trees.any(
                                        item.expr(),
                                        part -> part.form() instanceof Form.Star star
                                                && (star.qualifier().isEmpty()
                                                        || star.qualifier()
                                                                .get(0)
                                                                .equalsIgnoreCase(alias))));
    }
}
