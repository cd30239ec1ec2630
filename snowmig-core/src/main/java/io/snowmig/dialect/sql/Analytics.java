package io.snowmig.dialect.sql;

import io.snowmig.dialect.Need;
import io.snowmig.lex.Token;
import io.snowmig.tree.Window;

/** Snowflake's averages and window functions that Spark and Fabric write alike, each with its own helpers. */
public final class Analytics {
    private Analytics() {}

    /** An average of a type that is not known, as the quotient of a sum and a count. */
    public static Value average(Site site, Helpers helpers) {
        Decimals.dropZeros(site.get(0), site.pen());
        if (site.over() == null && !site.call().distinct()) {
            return site.rewrite(Difference.AVERAGE_SCALE, "$1", helpers.call("snowflake_avg", site.get(0)));
        }
        String values = site.call().distinct() ? "(distinct $1)$2" : "($1)$2";
        return site.rewrite(
                Difference.AVERAGE_SCALE,
                "$1",
                helpers.call(
                        site.over() == null ? "snowflake_divide" : "snowflake_window_avg",
                        Snippet.of("sum" + values, site.get(0), site.window()),
                        Snippet.of("nullif(count" + values + ", 0)", site.get(0), site.window())));
    }

    public static Value ratioToReport(Site site, Helpers helpers) {
        Window window = site.call().window();
        if (window == null || !window.orderBy().isEmpty()) {
            throw site.refusal("an ORDER BY, or without OVER,");
        }
        Value value = site.get(0);
        Snippet total = Snippet.of("nullif(sum($1)$2, 0)", value, site.window());
        return site.rewrite(
                Difference.DIVISION_SCALE,
                "$1",
                value.is(Kind.FLOAT)
                        ? Snippet.of("$1 / $2", value, total)
                        : helpers.call("snowflake_divide", value, total));
    }

    /** CONDITIONAL_TRUE_EVENT counts the rows so far for which its condition holds. */
    public static Value trueEvents(Site site) {
        Token closing = site.pen().tokens().before(site.node().span().end());
        if (site.over() == null || !closing.is(")")) {
            throw site.refusal("a named window");
        }
        site.pen().replace(closing, Difference.WINDOW_FRAME, " rows unbounded preceding)");
        return site.rewriteHead(Difference.FUNCTION_NAME, "count(case when $1 then 1 end)", site.get(0));
    }

    /** MEDIAN and PERCENTILE_CONT of exact numbers keep three more digits, where the target gives a float. */
    public static Value interpolated(Site site) {
        Value value = site.order().isEmpty() ? site.get(0) : site.order().get(0).value();
        Type type = value.type();
        if (site.name().equals("PERCENTILE_DISC")) {
            return site.node();
        }
        if (!type.hasScale()) {
            site.pen().expect(value, Need.NO_SCALE);
            return site.node().typed(Type.FLOAT);
        }
        int scale = Math.max(type.scale(), Math.min(type.scale() + 3, 12));
        return site.pen()
                .wrap(site.node(), Difference.AVERAGE_SCALE, "cast($1 as decimal(38," + scale + "))")
                .typed(Type.decimal(Type.MOST_DIGITS, scale));
    }

    /** The length of TIME_SLICE's slices, and whether it asks for their end. */
    public record Slice(Unit unit, int count, boolean end) {
        public static Slice of(Site site) {
            Unit unit = site.unit(2).asLength(site.node().span());
            if (unit.compareTo(Unit.SECOND) > 0
                    || (unit.isOfDate() && !site.get(0).type().isDated())) {
                throw site.refusal("this part, or with a value that may be a date or a timestamp,");
            }
            return new Slice(
                    unit,
                    site.whole(1, 1, "a length"),
                    site.size() > 3 && site.string(3, "an end").equalsIgnoreCase("end"));
        }

        /** Slices are counted from 1970, and weeks from the Monday before. */
        public String origin() {
            return unit == Unit.WEEK ? "'1969-12-29'" : "'1970-01-01'";
        }
    }
}
