package io.snowmig.dialect.spark;

import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.Flatten;
import io.snowmig.dialect.sql.Idioms;
import io.snowmig.dialect.sql.JsonPath;
import io.snowmig.dialect.sql.Kind;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Scope;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.Source;
import io.snowmig.dialect.sql.TokenList;
import io.snowmig.dialect.sql.Type;
import io.snowmig.dialect.sql.Value;
import io.snowmig.lex.Token;
import io.snowmig.lex.TokenKind;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Select;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Snowflake's table functions on Spark. */
final class SparkFlatten {
    private static final String NO_TEXT = "cast(null as string)";

    private final Pen pen;
    private final TokenList tokens;
    private final boolean databricks;

    SparkFlatten(Pen pen, boolean databricks) {
        this.pen = pen;
        this.tokens = pen.tokens();
        this.databricks = databricks;
    }

    Source tableFunction(Relation.TableCall call, List<Value> arguments, Relation.@Nullable Join join, Scope scope) {
        Value count = Flatten.rowCount(call, arguments);
        if (count != null) {
            Source generator = Idioms.generator(call);
            pen.replace(call.span(), Difference.FLATTEN, "range($1) as $2(seq)", count, generator.alias());
            return generator;
        }
        Flatten flatten = Flatten.of(call, arguments, join, scope);
        Value input = flatten.input();
        Value delimiter = flatten.delimiter();
        boolean starred = flatten.isStarred(scope);
        boolean keyed = mentions(scope, "key");
        boolean indexed = mentions(scope, "index");
        JsonPath path = flatten.path();
        Object json = path.steps().isEmpty() && !input.isCallOf("PARSE_JSON")
                ? SparkVariants.container(input, pen)
                : SparkVariants.read(path);
        boolean asText = flatten.isReadAsText(scope, tokens);
        Snippet elements = asText ? Snippet.of("from_json($1, 'array<string>')", json) : SparkVariants.elements(json);
        Snippet members = asText
                ? Snippet.of("from_json($1, 'map<string,string>')", json)
                : ToSpark.HELPERS.call("snowflake_members", json);
        Type whole = flatten.path().steps().isEmpty() ? input.type() : Type.VARIANT;
        if (!databricks && delimiter == null && !whole.isList()) {
            throw Pen.refusal(call.span(), "FLATTEN of untyped data, whose shape only its rows tell,");
        }
        Map<String, Snippet> readings = new HashMap<>();
        Snippet rows;
        String generator = indexed ? "posexplode" : "explode";
        String columns = indexed ? "index, value" : "value";
        if (starred) {
            boolean listed = delimiter != null || whole.isList();
            Snippet items =
                    delimiter != null ? SparkText.split(input, delimiter) : listed ? Snippet.of("$1", json) : elements;
            rows = Snippet.of(
                    "transform($1, (v, i) -> " + row(flatten, NO_TEXT, delimiter == null ? "i" : "i + 1", "v") + ")",
                    items);
            if (!listed) {
                rows = Snippet.of(
                        "coalesce($1, transform(map_entries($2), e -> "
                                + row(flatten, "e.key", "cast(null as int)", "e.value") + "))",
                        rows,
                        members);
            }
            generator = "inline";
            columns = String.join(", ", flatten.columns());
        } else if (delimiter != null || whole.is(Kind.ARRAY)) {
            rows = delimiter != null
                    ? SparkText.split(input, delimiter)
                    : whole.isList() ? Snippet.of("$1", json) : elements;
            readings.put("key", Snippet.of("cast(null as string)"));
            readings.putAll(
                    delimiter == null ? Map.of() : Map.of("index", Snippet.of("$1.index + 1", flatten.alias())));
        } else if (whole.is(Kind.OBJECT)) {
            rows = members;
            generator = "explode";
            columns = "key, value";
            readings.put("index", Snippet.of("cast(null as int)"));
        } else if (keyed || indexed) {
            // It may hold an array or an object, row by row.
            rows = Snippet.of(
                    "coalesce(transform($1, (v, i) -> named_struct('key', cast(null as string), 'index', i, 'value', v)),"
                            + " transform(map_entries($2), e -> named_struct('key', e.key, 'index', cast(null as int), 'value', e.value)))",
                    elements,
                    members);
            generator = "inline";
            columns = "key, index, value";
        } else {
            rows = Snippet.of("coalesce($1, map_values($2))", elements, members);
        }
        pen.replace(
                call.span(),
                Difference.FLATTEN,
                (join == null ? "" : "lateral ") + generator + (flatten.outer() ? "_outer" : "") + "($1) as $2("
                        + columns + ")",
                rows,
                flatten.alias());
        Token before = tokens.before(call.span().start());
        if (before.is(",")
                && Set.of("JOIN", "INNER", "LEFT", "RIGHT", "FULL", "CROSS")
                        .contains(tokens.from(call.span().end()).key())) {
            pen.replace(before, Difference.FLATTEN, " cross join");
        }
        return flatten.source(
                delimiter != null
                        ? Type.TEXT
                        : whole.isList() ? whole.element().asVariant() : asText ? Type.BARE : Type.VARIANT,
                readings);
    }

    /** All of its columns. Those that nothing may read are NULL. */
    private static String row(Flatten flatten, String key, String index, String value) {
        Map<String, String> cells = Map.of("key", key, "index", index, "value", value);
        return flatten.columns().stream()
                .map(name -> "'" + name + "', " + cells.getOrDefault(name, NO_TEXT))
                .collect(Collectors.joining(", ", "named_struct(", ")"));
    }

    private boolean mentions(Scope scope, String column) {
        Select select = scope.select();
        Span rest = tokens.span(
                select == null ? 0 : select.span().start(),
                pen.rendering().file().text().length());
        return tokens.within(rest).stream()
                .anyMatch(token ->
                        token.kind() != TokenKind.STRING && token.text().equalsIgnoreCase(column));
    }
}
