package io.snowmig.dialect.fabric;

import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.Need;
import io.snowmig.dialect.sql.Analytics;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Site;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.SortKey;
import io.snowmig.dialect.sql.TokenList;
import io.snowmig.dialect.sql.Value;
import io.snowmig.lex.Token;
import io.snowmig.tree.Rewriter;
import java.math.BigDecimal;
import java.util.List;

/** Snowflake's text functions and aggregates that T-SQL writes in another way. */
final class FabricFunctions {
    private FabricFunctions() {}

    static Value special(String handler, Site site) {
        return switch (handler) {
            case "concat", "concatWith" -> joined(site, handler.equals("concatWith"));
            case "initcap" ->
                site.rewrite(
                        Difference.FUNCTION_NAME,
                        "iif(datalength($1) = 0, '', (select string_agg(letter, '') within group (order by place) from (select value as place,"
                                + " iif(charindex(substring(' ' + $1, value, 1), $2) > 0, upper(substring($1, value, 1)), lower(substring($1, value, 1))) as letter"
                                + " from generate_series(1, len($1 + '.') - 1)) as letters))",
                        site.get(0),
                        "' !?@\"^#$&~_,.:;+-*%/|\\[](){}<>'");
            case "substring" -> substring(site);
            case "pad" -> pad(site);
            case "character" ->
                site.rename(Difference.FUNCTION_NAME, site.whole(0, 0, "a code") < 128 ? "char" : "nchar");
            case "sha2" -> sha2(site);
            case "scaled" -> scaled(site);

            case "ofBits" ->
                site.rewrite(
                        Difference.BOOLEAN_BIT,
                        "cast(" + (site.name().equals("MAX") ? "max" : "min") + "(cast($1 as int))$2 as bit)",
                        site.get(0),
                        site.window());
            case "percentile" -> {
                if (site.over() == null) {
                    percentileOfGroup(site);
                }
                yield Analytics.interpolated(site);
            }
            default ->
                site.rewrite(
                        Difference.ORDERED_AGGREGATE,
                        "coalesce($1, '')",
                        aggregated(
                                site,
                                Snippet.of("cast($1 as varchar(max))", site.get(0)),
                                site.size() > 1 ? site.get(1) : "''"));
        };
    }

    /** T-SQL's percentile is only a window function, so the group's values are listed and read again. */
    private static void percentileOfGroup(Site site) {
        if (!site.name().equals("PERCENTILE_CONT") || site.order().size() != 1) {
            throw site.refusal("no OVER clause");
        }
        SortKey key = site.order().get(0);
        site.rewrite(
                Difference.ORDERED_AGGREGATE,
                "(select top 1 percentile_cont($1) within group (order by cast(items.value as float)"
                        + (key.descending() ? " desc" : "")
                        + ") over () from string_split(string_agg(convert(varchar(max), cast($2 as float), 3), ','), ',') as items)",
                site.get(0),
                key.value());
    }

    /** STRING_AGG has no DISTINCT, so the list is split again and its duplicates are dropped. */
    static Snippet aggregated(Site site, Snippet text, Object separator) {
        site.order().forEach(key -> FabricOrder.sort(key, key.value(), site.pen()));
        List<Span> keys = Rewriter.map(site.order(), SortKey::written);
        if (!site.call().distinct() && !site.name().equals("ARRAY_UNIQUE_AGG")) {
            return Snippet.of(
                    keys.isEmpty() ? "string_agg($1, $2)" : "string_agg($1, $2) within group (order by $3)",
                    text,
                    separator,
                    keys);
        }
        Snippet all = Snippet.of(
                keys.isEmpty() ? "string_agg($1, char(31))" : "string_agg($1, char(31)) within group (order by $2)",
                text,
                keys);
        return Snippet.of(
                "(select string_agg(value, $2) within group (order by place) from (select value, min(ordinal) as place from string_split($1, char(31), 1) group by value) as items)",
                all,
                separator);
    }

    /** T-SQL's CONCAT takes NULL for empty text. */
    private static Value joined(Site site, boolean separated) {
        Pen pen = site.pen();
        TokenList tokens = pen.tokens();
        List<Value> parts = site.arguments().subList(separated ? 1 : 0, site.size());
        for (int i = 0; i < parts.size(); i++) {
            Value part = parts.get(i);
            if (!part.atomic()) {
                pen.wrap(part, Difference.TEXT_CONVERSION, "($1)");
            }
            if (i > 0) {
                Token comma = tokens.back(part.span().start(), ",");
                pen.replace(comma, Difference.NULL_ARGUMENT, separated ? " + $1 +" : " +", site.get(0));
            }
        }
        Token name = tokens.from(site.node().span().start());
        Token last = separated ? tokens.back(site.get(1).span().start(), ",") : tokens.after(name);
        pen.replace(tokens.span(name.start(), last.end()), Difference.NULL_ARGUMENT, "(");
        return site.node();
    }

    /** To Snowflake position 0 is 1, and a negative one counts from the end. */
    private static Value substring(Site site) {
        Integer start = site.get(1).whole();
        Value text = site.get(0);
        boolean plain = start != null && start > 0;
        if (plain
                && site.size() == 3
                && !text.type().isUnknown()
                && site.pen().tokens().from(text.span().end()).is(",")) {
            return site.rename(Difference.FUNCTION_NAME, "substring");
        }
        Object subject = text.type().isUnknown() ? Snippet.of("cast($1 as " + FabricTypes.TEXT + ")", text) : text;
        site.pen().expect(text, Need.FITS);
        Object position = plain
                ? site.get(1)
                : Snippet.of(
                        "case when $2 < 0 then len($1 + '.') + $2 when $2 = 0 then 1 else $2 end",
                        subject,
                        site.get(1));
        return site.rewrite(
                plain ? Difference.FUNCTION_NAME : Difference.FUNCTION_SEMANTICS,
                "substring($1, $2, $3)",
                subject,
                position,
                site.size() > 2 ? site.get(2) : Integer.MAX_VALUE);
    }

    private static Value pad(Site site) {
        Object filler = site.size() > 2 ? site.get(2) : "' '";
        Snippet padding = Snippet.of(
                "left(replicate($3, $2), $2 + 1 - len(left($1, $2) + '.'))", site.get(0), site.get(1), filler);
        return site.rewrite(
                Difference.FUNCTION_NAME,
                site.name().equals("LPAD") ? "$3 + left($1, $2)" : "left($1, $2) + $3",
                site.get(0),
                site.get(1),
                padding);
    }

    private static Value sha2(Site site) {
        int bits = site.whole(1, 0, "a size");
        if (bits != 256 && bits != 512) {
            throw site.refusal(bits + " bits");
        }
        return site.rewrite(
                Difference.FUNCTION_NAME,
                "lower(convert(varchar(" + bits / 4 + "), hashbytes('SHA2_" + bits + "', $1), 2))",
                site.get(0));
    }

    private static Value scaled(Site site) {
        int digits = site.whole(1, 0, "a scale");
        if (Math.abs(digits) > 18) {
            throw site.refusal("this scale");
        }
        BigDecimal unit = BigDecimal.ONE.movePointLeft(digits);
        return site.rewrite(
                Difference.FUNCTION_NAME,
                (site.name().equals("CEIL") ? "ceiling" : "floor") + "($1 * $2) * $3",
                site.get(0),
                BigDecimal.ONE.movePointRight(digits).toPlainString(),
                unit.toPlainString());
    }
}
