package io.snowmig.dialect.fabric;

import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.Idioms;
import io.snowmig.dialect.sql.JsonPath;
import io.snowmig.dialect.sql.Kind;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Site;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.TokenList;
import io.snowmig.dialect.sql.Type;
import io.snowmig.dialect.sql.Value;
import io.snowmig.text.Quotes;
import io.snowmig.tree.Rewriter;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Snowflake's VARIANT, OBJECT and ARRAY on Fabric, where all are JSON text. */
final class FabricJson {
    private final Pen pen;

    FabricJson(Pen pen) {
        this.pen = pen;
    }

    Value special(String handler, Site site) {
        return switch (handler) {
            case "parseJson" ->
                site.rewrite(
                        Difference.JSON_VALUE,
                        site.name().startsWith("TRY_") ? "iif(isjson($1, value) = 1, $1, null)" : "$1",
                        site.get(0));
            case "toJson" -> site.rewrite(Difference.JSON_VALUE, "$1", FabricVariants.encoded(site.get(0)));
            case "path" -> path(site);
            case "object" -> object(site.node(), site.name().endsWith("KEEP_NULL"));
            case "array" -> array(site.node(), site.name().endsWith("COMPACT"));
            case "contains" ->
                site.rewrite(
                        Difference.ARRAY_SEMANTICS,
                        "case when exists (select 1 from openjson($2) as items where $3 = $1) then cast(1 as bit) when $1 is not null and $2 is not null then cast(0 as bit) end",
                        FabricVariants.encoded(site.get(0)),
                        site.get(1),
                        FabricVariants.ofRow("items"));
            case "joined" ->
                site.rewrite(
                        Difference.ARRAY_SEMANTICS,
                        "iif($1 is null, null, coalesce((select string_agg(coalesce(items.value, ''), $2) within group (order by cast(items.[key] as int)) from openjson($1) as items), ''))",
                        site.get(0),
                        site.get(1));
            case "slice" ->
                site.rewrite(
                        Difference.ARRAY_SEMANTICS,
                        "iif($1 is null, null, '[' + coalesce((select string_agg(case type when 0 then 'null' when 1 then '\"' + string_escape(value, 'json') + '\"' else value end, ',')"
                                + " within group (order by place) from (select type, value, cast([key] as int) as place, count(*) over () as size from openjson($1)) as items"
                                + " where place >= iif($2 < 0, size + $2, $2) and place < iif($3 < 0, size + $3, $3)), '') + ']')",
                        site.get(0),
                        site.get(1),
                        site.get(2));
            case "split" -> site.rewrite(Difference.SPLIT, "$1", split(site.get(0), site.get(1)));
            case "splitPart" -> splitPart(site);
            default ->
                site.rewrite(
                        Difference.ORDERED_AGGREGATE,
                        "'[' + coalesce($1, '') + ']'",
                        FabricFunctions.aggregated(
                                site,
                                Snippet.of("cast($1 as varchar(max))", FabricVariants.encoded(site.get(0))),
                                "','"));
        };
    }

    Value step(Value node) {
        pen.met("JSON path");
        JsonPath path = JsonPath.of(node);
        if (!path.steps().isEmpty()) {
            return pen.rewrite(
                            node,
                            Difference.JSON_PATH,
                            "$1",
                            FabricVariants.json(path.text(), FabricVariants.text(path)))
                    .typed(Type.VARIANT);
        }
        Snippet text = Snippet.of(
                node.part(1).is(Kind.TEXT) ? "concat('$.\"', $1, '\"')" : "concat('$[', $1, ']')",
                FabricVariants.bare(node.part(1), pen));
        return pen.rewrite(
                        node,
                        Difference.JSON_PATH,
                        "$1",
                        FabricVariants.json(FabricVariants.container(node.part(0), pen), text))
                .typed(Type.VARIANT);
    }

    Value object(Value node, boolean keepsNulls) {
        if (node.parts().stream().anyMatch(part -> part.is(Kind.VARIANT))) {
            // JSON_OBJECT would put quotes around the JSON of a plain value.
            List<Snippet> members = Rewriter.map(
                    Idioms.pairs(node, true),
                    pair -> Snippet.of(
                            keepsNulls
                                    ? "$1 + coalesce(cast($2 as varchar(max)), 'null')"
                                    : "$1 + cast($2 as varchar(max))",
                            Quotes.single("\"" + pair.get(0).string() + "\":"),
                            FabricVariants.encoded(pair.get(1))));
            return pen.rewrite(node, Difference.JSON_VALUE, "'{' + concat_ws(',', $1, null) + '}'", members);
        }
        if (node.isCallOf("OBJECT_CONSTRUCT", "OBJECT_CONSTRUCT_KEEP_NULL")
                && pen.rendering().varies(node.span())) {
            // Pairs that Jinja gives are changed one by one.
            TokenList tokens = pen.tokens();
            Idioms.pairs(node, false)
                    .forEach(pair -> pen.replace(tokens.from(pair.get(0).span().end()), Difference.JSON_VALUE, ":"));
            pen.replace(tokens.from(node.span().start()), Difference.JSON_VALUE, "json_object");
            pen.replace(tokens.before(node.span().end()), Difference.JSON_VALUE, keepsNulls ? ")" : " absent on null)");
            return node;
        }
        List<Snippet> pairs = Rewriter.map(
                Idioms.pairs(node, true),
                pair -> Snippet.of("$1: $2", pair.get(0), FabricVariants.member(pair.get(1))));
        return pen.rewrite(
                node,
                Difference.JSON_VALUE,
                pairs.isEmpty() ? "'{}'" : keepsNulls ? "json_object($1)" : "json_object($1 absent on null)",
                pairs);
    }

    Value array(Value node, boolean compact) {
        if (node.parts().stream().anyMatch(part -> part.is(Kind.VARIANT))) {
            String item =
                    compact ? "nullif(cast($1 as varchar(max)), 'null')" : "coalesce(cast($1 as varchar(max)), 'null')";
            return pen.rewrite(
                    node,
                    Difference.JSON_VALUE,
                    "'[' + concat_ws(',', $1, null) + ']'",
                    Rewriter.map(node.parts(), part -> Snippet.of(item, FabricVariants.encoded(part))));
        }
        List<Object> items = Rewriter.map(node.parts(), FabricVariants::member);
        return pen.rewrite(
                node,
                Difference.JSON_VALUE,
                items.isEmpty() ? "'[]'" : compact ? "json_array($1)" : "json_array($1 null on null)",
                items);
    }

    static Snippet split(Value text, Value delimiter) {
        if (!(delimiter.constant() instanceof String plain)
                || plain.isEmpty()
                || StringUtils.containsAny(plain, "\"\\")
                || StringUtils.containsOnly(plain, "bfnrtu0123456789")) {
            throw Pen.refusal(delimiter.span(), "Splitting at a computed delimiter, or at one that JSON escapes with,");
        }
        return Snippet.of(
                "'[\"' + replace(string_escape($1, 'json'), string_escape($2, 'json'), '\",\"') + '\"]'",
                text,
                delimiter);
    }

    private static Value splitPart(Site site) {
        int part = site.whole(2, 0, "a part");
        if (part >= 0) {
            return site.rewrite(
                    Difference.SPLIT,
                    "iif($1 is null, null, coalesce($2, ''))",
                    site.get(0),
                    FabricVariants.whole(split(site.get(0), site.get(1)), "'$[" + Math.max(0, part - 1) + "]'"));
        }
        return site.rewrite(
                Difference.SPLIT,
                "iif($1 is null, null, coalesce((select items.value from openjson($2) as items order by cast(items.[key] as int) desc offset $3 rows fetch next 1 rows only), ''))",
                site.get(0),
                split(site.get(0), site.get(1)),
                -part - 1);
    }

    private Value path(Site site) {
        if (site.name().equals("GET")) {
            return step(site.node());
        }
        JsonPath path = JsonPath.parse(FabricVariants.container(site.get(0), pen), site.string(1, "a path"));
        if (path == null) {
            throw site.refusal("this path");
        }
        return site.rewrite(
                Difference.JSON_PATH,
                "$1",
                site.node().is(Kind.TEXT)
                        ? FabricVariants.read(path)
                        : FabricVariants.json(path.text(), FabricVariants.text(path)));
    }
}
