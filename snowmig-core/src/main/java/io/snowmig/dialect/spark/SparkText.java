package io.snowmig.dialect.spark;

import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.Kind;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Regex;
import io.snowmig.dialect.sql.Shape;
import io.snowmig.dialect.sql.Site;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.Value;

/** Snowflake's splitting, LIKE and regular expressions on Spark, whose regular expressions are Java's. */
final class SparkText {
    private static final String WORD_DELIMITERS = "'(?<=[\\\\s!?@\"^#$&~_,.:;+\\\\-*%/|\\\\\\\\\\\\[\\\\](){}<>])'";

    private SparkText() {}

    static Value special(String handler, Site site) {
        return switch (handler) {
            case "initcap" ->
                site.rewrite(
                        Difference.FUNCTION_SEMANTICS,
                        "array_join(transform(split($1, $2), w -> initcap(w)), '')",
                        site.get(0),
                        WORD_DELIMITERS);
            case "character" -> character(site);
            case "split" -> site.rewrite(Difference.SPLIT, "$1", split(site.get(0), site.get(1)));
            case "tokens" -> tokens(site);
            case "splitPart" -> splitPart(site);
            case "like" -> {
                likePattern(site.get(1), site.pen());
                yield site.node();
            }
            case "matches" ->
                site.rewrite(
                        Difference.REGULAR_EXPRESSION,
                        "regexp_like($1, $2)",
                        site.get(0),
                        matchWhole(site.get(1), flags(site, 2), site.pen()));
            case "extract", "extractAll" -> extract(site, handler.equals("extractAll"));
            case "replace" -> replace(site);
            default -> count(site);
        };
    }

    /** Spark's chr goes round after 255. */
    private static Value character(Site site) {
        int code = site.whole(0, 0, "a code");
        return code >= 0 && code < 256
                ? site.node()
                : site.rewrite(Difference.FUNCTION_SEMANTICS, "$1", Pen.string(Character.toString(code)));
    }

    static Snippet split(Value text, Value delimiter) {
        if (!(delimiter.constant() instanceof String plain)) {
            return Snippet.of("if($2 = '', array($1), split($1, concat('\\\\Q', $2, '\\\\E')))", text, delimiter);
        }
        if (plain.isEmpty()) {
            return Snippet.of("if($1 is null, null, array($1))", text);
        }
        StringBuilder pattern = new StringBuilder();
        plain.chars()
                .forEach(c -> pattern.append("\\^$.|?*+()[]{}".indexOf(c) < 0 ? "" : "\\")
                        .append((char) c));
        return Snippet.of(
                "split($1, $2)", text, pattern.length() == plain.length() ? delimiter : Pen.string(pattern.toString()));
    }

    private static Value tokens(Site site) {
        String delimiters = site.size() > 1 ? site.string(1, "delimiters") : " ";
        String token =
                delimiters.isEmpty() ? "(?s).+" : "[^" + delimiters.replaceAll("[\\\\\\[\\]^&-]", "\\\\$0") + "]+";
        Snippet all = Snippet.of("regexp_extract_all($1, $2, 0)", site.get(0), Pen.string(token));
        return site.rewrite(
                Difference.SPLIT,
                site.node().is(Kind.TEXT) ? "try_element_at($1, int($2))" : "$1",
                all,
                site.size() > 2 ? site.get(2) : 1);
    }

    /** Snowflake takes part 0 for part 1. */
    private static Value splitPart(Site site) {
        Integer part = site.get(2).whole();
        if (part == null || part == 0) {
            site.pen().wrap(site.get(2), Difference.SPLIT, part == null ? "if($1 = 0, 1, $1)" : "1");
        }
        return site.node();
    }

    /** Without ESCAPE, a backslash is plain text to Snowflake. */
    static void likePattern(Value pattern, Pen pen) {
        String text = pattern.string();
        if (text == null && pen.rendering().hole(pattern.span()) == null) {
            pen.wrap(pattern, Difference.LIKE_PATTERN, "replace($1, '\\\\', '\\\\\\\\')");
        } else if (text != null && text.contains("\\")) {
            pen.rewrite(pattern, Difference.LIKE_PATTERN, "$1", Pen.string(text.replace("\\", "\\\\")));
        }
    }

    static Value matchWhole(Value pattern, String flags, Pen pen) {
        return pen.rewrite(
                pattern,
                Difference.REGULAR_EXPRESSION,
                "$1",
                expression(pattern, flags + (flags.contains("m") ? "\\A(?:" : "^(?:"), ")\\z"));
    }

    private static Value extract(Site site, boolean all) {
        requireStart(site, 2);
        boolean grouped = site.size() > 5
                || (site.size() > 4 && site.string(4, "parameters").contains("e"));
        String written = site.get(1).string();
        int group = site.whole(5, grouped && (written == null || Regex.groups(written) > 0) ? 1 : 0, "a group");
        int occurrence = site.whole(3, 1, "an occurrence");
        Object pattern = expression(site.get(1), flags(site, 4), "");
        if (all && occurrence != 1) {
            throw site.refusal("an occurrence");
        }
        String sql = all
                ? "regexp_extract_all($1, $2, $3)"
                : occurrence == 1
                        ? "case when $1 rlike $2 then regexp_extract($1, $2, $3) end"
                        : "get(regexp_extract_all($1, $2, $3), $4)";
        return site.rewrite(Difference.REGULAR_EXPRESSION, sql, site.get(0), pattern, group, occurrence - 1);
    }

    private static Value replace(Site site) {
        requireStart(site, 3);
        if (site.whole(4, 0, "an occurrence") != 0) {
            throw site.refusal("an occurrence");
        }
        Object replacement = "''";
        if (site.size() > 2) {
            String text = site.get(2).string();
            String own = text == null ? null : Regex.replacementForJava(text);
            replacement = own == null
                    ? Snippet.of("replace($1, '$', '\\\\$')", site.get(2))
                    : own.equals(text) ? site.get(2) : Pen.string(own);
        }
        return site.rewrite(
                Difference.REGULAR_EXPRESSION,
                "regexp_replace($1, $2, $3)",
                site.get(0),
                expression(site.get(1), flags(site, 5), ""),
                replacement);
    }

    private static Value count(Site site) {
        requireStart(site, 2);
        boolean finds = site.name().equals("REGEXP_INSTR");
        if (finds
                && (site.whole(3, 1, "an occurrence") != 1
                        || site.whole(4, 0, "an option") != 0
                        || (site.size() > 5 && site.string(5, "parameters").contains("e")))) {
            throw site.refusal("these options");
        }
        return site.rewrite(
                Difference.REGULAR_EXPRESSION,
                Shape.key(site.name()) + "($1, $2)",
                site.get(0),
                expression(site.get(1), flags(site, finds ? 5 : 3), ""));
    }

    private static void requireStart(Site site, int argument) {
        if (site.whole(argument, 1, "a position") != 1) {
            throw site.refusal("a position");
        }
    }

    /** The last of c and i counts. */
    private static String flags(Site site, int argument) {
        String parameters = site.size() > argument ? site.string(argument, "parameters") : "";
        String flags = (parameters.lastIndexOf('i') > parameters.lastIndexOf('c') ? "iu" : "")
                + (parameters.contains("m") ? "m" : "")
                + (parameters.contains("s") ? "s" : "");
        return flags.isEmpty() ? "" : "(?" + flags + ")";
    }

    private static Object expression(Value pattern, String before, String after) {
        String text = pattern.string();
        if (text != null) {
            String own = before + Regex.forJava(text, after.isEmpty() && !before.contains("m")) + after;
            return own.equals(text) ? pattern : Pen.string(own);
        }
        Snippet checked = ToSpark.HELPERS.call("snowflake_pattern", pattern);
        return before.isEmpty()
                ? checked
                : Snippet.of("concat($2, $1, $3)", checked, Pen.string(before), Pen.string(after));
    }
}
