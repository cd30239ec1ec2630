package io.snowmig.dialect.spark;

import io.snowmig.dialect.Need;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.Idioms;
import io.snowmig.dialect.sql.JsonPath;
import io.snowmig.dialect.sql.Kind;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Shape;
import io.snowmig.dialect.sql.Site;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.Type;
import io.snowmig.dialect.sql.Value;
import io.snowmig.tree.Form;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The functions of Snowflake's VARIANT and OBJECT on Spark, where they are JSON text. */
final class SparkJson {
    private final Pen pen;

    SparkJson(Pen pen) {
        this.pen = pen;
    }

    Value special(String handler, Site site) {
        return switch (handler) {
            case "toJson" -> site.rewrite(Difference.JSON_VALUE, "$1", SparkVariants.encoded(site.get(0)));
            case "parseJson" -> helped(site, "snowflake_parse_json");
            case "path" -> site.name().equals("GET") ? step(site.node()) : path(site);
            case "object" -> object(site.node(), site.name().endsWith("KEEP_NULL"));
            case "objectAgg" -> collected(site);
            case "changed" -> changed(site);
            case "merged" -> helped(site, "snowflake_map_cat");
            case "extremeJson" ->
                site.rewriteHead(
                        Difference.JSON_VALUE,
                        Shape.key(site.name()) + "_by($1, $2)",
                        site.get(0),
                        SparkCasts.sortKey(site.get(0)));
            default -> typeOf(site);
        };
    }

    private static Value helped(Site site, String helper) {
        return site.rewrite(
                Difference.JSON_VALUE,
                "$1",
                ToSpark.HELPERS.call(helper, site.arguments().toArray()));
    }

    /** One step of a path, which takes in the steps before it. */
    Value step(Value node) {
        pen.met("JSON path");
        Value key = node.part(1);
        if (node.part(0).type().isList()) {
            return pen.rewrite(
                            node,
                            Difference.ARRAY_SEMANTICS,
                            key.whole() == null ? "get($1, cast($2 as int))" : "get($1, $2)",
                            node.part(0),
                            key)
                    .typed(node.part(0).type().element().asVariant());
        }
        JsonPath path = JsonPath.of(node);
        if (!path.steps().isEmpty()) {
            return pen.rewrite(node, Difference.JSON_PATH, "$1", SparkVariants.json(path))
                    .typed(Type.VARIANT);
        }
        Value owner = SparkVariants.container(node.part(0), pen);
        Value plain = SparkVariants.bare(key, pen);
        Snippet byIndex = Snippet.of("get($1, try_cast($2 as int))", SparkVariants.elements(owner), plain);
        Snippet byKey = ToSpark.HELPERS.call(
                "snowflake_get", owner, key.is(Kind.TEXT) ? plain : Snippet.of("cast($1 as string)", plain));
        return pen.rewrite(
                        node,
                        Difference.JSON_PATH,
                        "$1",
                        key.type().isNumber()
                                ? byIndex
                                : key.is(Kind.TEXT) ? byKey : Snippet.of("coalesce($1, $2)", byIndex, byKey))
                .typed(Type.VARIANT);
    }

    /** To Snowflake a JSON null is not NULL, so only a missing key is. */
    Value isNull(Value node, boolean negated) {
        JsonPath path = JsonPath.of(node.part(0));
        if (!path.isOfJson()) {
            return node;
        }
        Object owner = SparkVariants.read(path.parent());
        Snippet present = path.last() instanceof String key
                ? Snippet.of("coalesce(array_contains(json_object_keys($1), $2), false)", owner, Pen.string(key))
                : Snippet.of("coalesce(json_array_length($1) > $2, false)", owner, Objects.requireNonNull(path.last()));
        return pen.rewrite(node, Difference.JSON_VALUE, negated ? "$1" : "not $1", present);
    }

    Value object(Value node, boolean keepsNulls) {
        if (node.parts().isEmpty()) {
            return pen.rewrite(node, Difference.JSON_VALUE, "'{}'");
        }
        if (node.part(0).expr().form() instanceof Form.Star) {
            throw Pen.refusal(node.span(), "An object of all columns");
        }
        List<List<Value>> pairs = Idioms.pairs(node, true);
        if (pairs.stream().allMatch(pair -> isStructural(pair.get(1), keepsNulls))) {
            return pen.rewrite(
                    node,
                    Difference.JSON_VALUE,
                    keepsNulls ? "to_json($1, map('ignoreNullFields', 'false'))" : "to_json($1)",
                    struct(node));
        }
        pairs.forEach(pair -> pen.expect(pair.get(1), Need.NO_TIMESTAMP));
        List<Snippet> members = Rewriter.map(
                pairs,
                pair -> Snippet.of(
                        keepsNulls ? "concat($1, coalesce($2, 'null'))" : "concat($1, $2)",
                        Pen.string("\"" + pair.get(0).string() + "\":"),
                        SparkVariants.encoded(pair.get(1))));
        return pen.rewrite(node, Difference.JSON_VALUE, "concat('{', concat_ws(',', $1), '}')", members);
    }

    private static boolean isObject(Value value) {
        return (value.isConstruct(Syntax.OBJECT) || value.isCallOf("OBJECT_CONSTRUCT", "OBJECT_CONSTRUCT_KEEP_NULL"))
                && !value.parts().isEmpty();
    }

    /** Whether to_json would write it rightly as a field of a struct. */
    private static boolean isStructural(Value value, boolean keepsNulls) {
        if (isObject(value)) {
            return value.isCallOf("OBJECT_CONSTRUCT_KEEP_NULL") == keepsNulls
                    && value.parts().stream().allMatch(part -> isStructural(part, keepsNulls));
        }
        return !value.type().isJson() && !value.type().element().isJson();
    }

    private Snippet struct(Value object) {
        List<Object> arguments = new ArrayList<>();
        // Pairs that Jinja gives stay in their order.
        for (List<Value> pair : Idioms.pairs(object, !pen.rendering().varies(object.span()))) {
            Value value = pair.get(1);
            pen.expect(value, Need.NO_TIMESTAMP);
            arguments.addAll(List.of(pair.get(0), isObject(value) ? struct(value) : SparkVariants.member(value)));
        }
        return Snippet.of("named_struct($1)", arguments);
    }

    /** OBJECT_DELETE, and OBJECT_INSERT, to which NULL is no value. */
    private Value changed(Site site) {
        boolean inserts = site.name().equals("OBJECT_INSERT");
        List<Value> keys = site.arguments().subList(1, inserts ? 2 : site.size());
        Object rest = inserts && site.size() == 3
                ? site.get(0)
                : ToSpark.HELPERS.call("snowflake_object_delete", site.get(0), Snippet.of("array($1)", keys));
        if (!inserts) {
            return site.rewrite(Difference.JSON_VALUE, "$1", rest);
        }
        pen.expect(site.get(2), Need.NO_TIMESTAMP);
        Snippet added = Snippet.of(
                "concat('{', concat_ws('', concat($1, ':', $2)), '}')",
                SparkVariants.quoted(site.get(1)),
                SparkVariants.encoded(site.get(2)));
        return site.rewrite(Difference.JSON_VALUE, "$1", ToSpark.HELPERS.call("snowflake_map_cat", rest, added));
    }

    private static Value collected(Site site) {
        Value value = site.get(1);
        if (value.type().isJson()) {
            return site.rewrite(
                    Difference.JSON_VALUE,
                    "concat('{', concat_ws(',', sort_array(collect_list(concat($1, ':', $2))$3)), '}')",
                    SparkVariants.quoted(site.get(0)),
                    SparkVariants.encoded(value),
                    site.window());
        }
        return site.rewrite(
                Difference.JSON_VALUE,
                "to_json(map_from_entries(sort_array(collect_list(if($1 is null or $2 is null, null, struct($1, $2)))$3)))",
                site.get(0),
                SparkVariants.member(value),
                site.window());
    }

    private Value path(Site site) {
        boolean asText = site.node().is(Kind.TEXT);
        JsonPath path = JsonPath.parse(SparkVariants.container(site.get(0), pen), site.string(1, "a path"));
        if (path == null || !path.isOfJson()) {
            throw site.refusal("this path");
        }
        return site.rewrite(Difference.JSON_PATH, "$1", asText ? SparkVariants.read(path) : SparkVariants.json(path));
    }

    private static Value typeOf(Site site) {
        Value value = site.get(0);
        Type type = value.type();
        String known = switch (type.kind()) {
            case INTEGER, DECIMAL -> type.isWhole() ? "INTEGER" : "DECIMAL";
            case FLOAT -> "DOUBLE";
            case TEXT -> "VARCHAR";
            case TIMESTAMP -> "TIMESTAMP_NTZ";
            case BOOLEAN, BINARY, DATE, TIMESTAMP_LTZ, TIMESTAMP_TZ, ARRAY, OBJECT ->
                type.kind().name();
            case VARIANT -> "";
            default -> throw site.refusal("a value of unknown type");
        };
        Snippet kind = known.isEmpty()
                ? ToSpark.HELPERS.call("snowflake_typeof", SparkVariants.encoded(value))
                : Snippet.of("case when $1 is not null then $2 end", value, Pen.string(known));
        return site.rewrite(
                Difference.TYPE_OF,
                site.name().equals("TYPEOF") ? "$1" : "$1 = $2",
                kind,
                Pen.string(site.name().substring(3)));
    }
}
