package io.snowmig.dialect.fabric;

import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.JsonPath;
import io.snowmig.dialect.sql.Kind;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.Type;
import io.snowmig.dialect.sql.Value;
import io.snowmig.text.Quotes;

/** A VARIANT is JSON text on Fabric. What reads it as a plain value wants it without the quotes of a string. */
final class FabricVariants {
    private FabricVariants() {}

    static String text(JsonPath path) {
        return Quotes.single("$" + path.text(".\"", "\""));
    }

    static Snippet scalar(JsonPath path) {
        return Snippet.of("json_value($1, $2)", path.text(), text(path));
    }

    /** JSON_VALUE gives only scalars, and JSON_QUERY only the rest. */
    static Snippet read(JsonPath path) {
        return Snippet.of("coalesce(json_query($1, $2), $3)", path.text(), text(path), whole(path.text(), text(path)));
    }

    /** Only a strict path fails for a string of more than 4,000 characters, and does not give NULL. */
    static Snippet whole(Object json, String path) {
        return Snippet.of(
                "iif(json_path_exists($1, $2) = 1, json_value($1, $3), null)",
                json,
                path,
                "'strict " + path.substring(1));
    }

    static Snippet json(Object owner, Object path) {
        return ToFabric.HELPERS.call("snowflake_get", owner, path);
    }

    /** The JSON text of a row of OPENJSON. */
    static Snippet ofRow(String alias) {
        return Snippet.of(
                "case $1.type when 0 then 'null' when 1 then '\"' + string_escape($1.value, 'json') + '\"' else $1.value end",
                alias);
    }

    /** Without quotes, and NULL for a JSON null. */
    static Value bare(Value value, Pen pen) {
        if (!value.is(Kind.VARIANT) || value.type().isBare()) {
            return value;
        }
        JsonPath path = JsonPath.of(value);
        Snippet text = path.steps().isEmpty() ? ToFabric.HELPERS.call("snowflake_unquoted", value) : read(path);
        return pen.rewrite(value, Difference.JSON_PATH, "$1", text).typed(Type.BARE);
    }

    /** For what reads only an object or an array, whose text is the same either way. */
    static Value container(Value value, Pen pen) {
        return JsonPath.of(value).steps().isEmpty() ? value : bare(value, pen);
    }

    /** JSON_QUERY marks text as JSON, so that it is not quoted. */
    static Object member(Value value) {
        return value.is(Kind.OBJECT) || value.is(Kind.ARRAY) ? Snippet.of("json_query($1)", value) : value;
    }

    /** The JSON of a value of any type; NULL of NULL. */
    static Object encoded(Value value) {
        return (value.type().isJson() && !value.type().isBare()) || value.type().isList()
                ? value
                : Snippet.of("nullif(substring(json_array($1), 2, len(json_array($1)) - 2), '')", value);
    }
}
