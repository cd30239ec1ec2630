package io.snowmig.dialect.spark;

import io.snowmig.dialect.Need;
import io.snowmig.dialect.sql.Analytics;
import io.snowmig.dialect.sql.Arithmetic;
import io.snowmig.dialect.sql.DateFormat;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.Idioms;
import io.snowmig.dialect.sql.Interval;
import io.snowmig.dialect.sql.Kind;
import io.snowmig.dialect.sql.NumberMask;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Shape;
import io.snowmig.dialect.sql.Site;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.Unit;
import io.snowmig.dialect.sql.Value;
import io.snowmig.text.Quotes;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Select;
import io.snowmig.tree.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Snowflake's date functions on Spark, for a session in UTC whose weeks start on Monday. */
final class SparkDates {
    private SparkDates() {}

    static Value special(String handler, Site site) {
        return switch (handler) {
            case "format" -> format(site);
            case "dateAdd" -> add(site);
            case "addMonths" -> addMonths(site);
            case "dateDiff" -> difference(site);
            case "trunc" -> truncate(site);
            case "part" -> part(site);
            case "lastDay" -> lastDay(site);
            case "slice" -> slice(site);
            default -> zone(site);
        };
    }

    static Value arithmetic(Value node, Operator operator, Pen pen) {
        Value left = node.part(0);
        Value right = node.part(1);
        boolean subtracts = operator == Operator.SUBTRACT;
        if (right.isConstruct(Syntax.INTERVAL)) {
            pen.expect(left, Need.NO_TEXT);
            List<Interval> terms = Interval.of(right);
            Unit first = terms.get(0).unit();
            if (terms.size() == 1
                    && first != Unit.QUARTER
                    && Shape.key(right.span().text()).contains(first.word())) {
                return node;
            }
            List<Object> sum = new ArrayList<>(List.of(left));
            for (Interval term : terms) {
                sum.add(interval(
                        term.unit(),
                        term.amount() instanceof String digits ? Snippet.of("$1", digits) : term.amount()));
            }
            return pen.rewrite(node, Difference.DATE_ARITHMETIC, "$1", Snippet.joined(subtracts ? " - " : " + ", sum));
        }
        if (Arithmetic.subtractsDates(operator, left, right)) {
            node.parts().forEach(side -> pen.expect(side, Need.DATE));
            return pen.rewrite(node, Difference.DATE_DIFFERENCE, "datediff($1, $2)", left, right);
        }
        Value days = left.is(Kind.DATE) ? right : left;
        pen.expect(days, Need.NO_DATE);
        if (days.whole() == null && (days.type().isNumber() || days.type().isUnknown())) {
            pen.rewrite(days, Difference.DATE_ARITHMETIC, "$1", amount(days));
        }
        return node;
    }

    /** TO_DATE and TO_TIMESTAMP with a format. */
    static Value parse(Site site, boolean lenient, Snippet type) {
        DateFormat format = DateFormat.ofSnowflake(site, 1);
        List<Object> items = format.items();
        if (items.contains(DateFormat.Element.SHORT_YEAR) || items.contains(DateFormat.Element.WEEKDAY)) {
            throw site.refusal("a year of two digits or the name of a day");
        }
        // Snowflake reads one digit for two. Spark's strict form fails on it, but its lenient one would give NULL.
        boolean delimited = IntStream.range(1, items.size())
                .allMatch(i -> items.get(i) instanceof String || items.get(i - 1) instanceof String);
        boolean clock = items.contains(DateFormat.Element.HALF_DAY);
        String pattern = Pen.string(spelled(format, element -> {
            String letters = clock && element == DateFormat.Element.HOUR ? "hh" : element.spark;
            return lenient && delimited && letters.length() == 2 && !letters.startsWith("x")
                    ? letters.substring(1)
                    : letters;
        }));
        if (lenient) {
            return site.rewrite(
                    Difference.DATE_FORMAT, "cast(try_to_timestamp($1, $2) as $3)", site.get(0), pattern, type);
        }
        site.pen().rewrite(site.get(1), Difference.DATE_FORMAT, "$1", pattern);
        return site.rename(
                Difference.FUNCTION_NAME,
                site.node().is(Kind.DATE)
                        ? "to_date"
                        : site.node().is(Kind.TIMESTAMP) ? "to_timestamp_ntz" : "to_timestamp");
    }

    private static Value slice(Site site) {
        Analytics.Slice slice = Analytics.Slice.of(site);
        String unit = slice.unit().word();
        Snippet start = Snippet.of("date_trunc('" + unit + "', $1)", site.get(0));
        Snippet moment = Snippet.of(
                "timestampadd(" + unit + ", $4 - int(pmod(timestampdiff(" + unit + ", timestamp($2), $1), $3)), $1)",
                start,
                slice.origin(),
                slice.count(),
                slice.end() ? slice.count() : 0);
        return site.rewrite(Difference.DATE_TRUNCATION, site.get(0).is(Kind.DATE) ? "to_date($1)" : "$1", moment);
    }

    private static Value format(Site site) {
        NumberMask mask = NumberMask.of(site);
        if (mask != null) {
            return SparkNumbers.formatted(site, mask);
        }
        DateFormat format = DateFormat.ofSnowflake(site, 1);
        if (site.get(0).type().isNumber() || format.items().stream().allMatch(String.class::isInstance)) {
            throw site.refusal("this number format");
        }
        site.pen()
                .rewrite(
                        site.get(1),
                        Difference.DATE_FORMAT,
                        "$1",
                        Pen.string(spelled(format, element -> element.spark)));
        return site.rename(Difference.FUNCTION_NAME, "date_format");
    }

    private static String spelled(DateFormat format, Function<DateFormat.Element, String> elements) {
        return format.spelled(elements, "S"::repeat, Quotes::single);
    }

    private static Value add(Site site) {
        String given = site.unitOfJinja(0);
        if (given != null) {
            // Spark rejects a part that is not spelled in full.
            Object count = amount(site.get(1));
            return site.rewrite(
                    Difference.DATE_ARITHMETIC,
                    "$1",
                    site.get(2).type().isTimestamp()
                            ? Snippet.of("timestampadd($1, $2, $3)", given, count, site.get(2))
                            : ToSpark.HELPERS.call("snowflake_dateadd", given, count, site.get(2)));
        }
        Unit unit = site.unit(0).asLength(site.node().span());
        Value count = site.get(1);
        Value start = site.get(2);
        if (start.type().isTimestamp() || !unit.isOfDate()) {
            return site.rewrite(
                    Difference.DATE_ARITHMETIC,
                    "timestampadd(" + unit.word() + ", $1, $2)",
                    count.type().isWhole() ? count : amount(count),
                    start);
        }
        if (!start.is(Kind.DATE)) {
            // An interval keeps a date a date, and a timestamp its time.
            site.pen().expect(start, Need.NO_TEXT);
            return site.rewrite(
                    Difference.DATE_ARITHMETIC,
                    "$1 + $2",
                    start,
                    interval(unit, count.whole() == null ? amount(count) : count.whole()));
        }
        int factor = Map.of(Unit.YEAR, 12, Unit.QUARTER, 3, Unit.WEEK, 7).getOrDefault(unit, 1);
        String function = unit.compareTo(Unit.MONTH) <= 0 ? "add_months" : "date_add";
        return site.rewrite(
                Difference.DATE_ARITHMETIC,
                function + (factor == 1 ? "($1, $2)" : "($1, $2 * $3)"),
                start,
                amount(count),
                factor);
    }

    private static Snippet interval(Unit unit, Object count) {
        if (count instanceof Integer number && unit != Unit.QUARTER) {
            return Snippet.of("interval $1 " + unit.word(), number);
        }
        String arguments = switch (unit) {
            case YEAR -> "$1";
            case QUARTER -> "0, $1 * 3";
            case MONTH -> "0, $1";
            case WEEK -> "0, 0, $1";
            case DAY -> "0, 0, 0, $1";
            default -> "";
        };
        return Snippet.of(
                arguments.isEmpty() ? "interval $1 " + unit.word() : "make_interval(" + arguments + ")", count);
    }

    private static Object amount(Value count) {
        if (count.whole() != null) {
            return count.string() == null ? count : count.whole();
        }
        return Snippet.of(count.type().isWhole() ? "cast($1 as int)" : "cast(round($1) as int)", count);
    }

    /** Snowflake's ADD_MONTHS keeps the time, and the end of a month. */
    private static Value addMonths(Site site) {
        return site.rewrite(
                Difference.DATE_ARITHMETIC,
                site.get(0).is(Kind.DATE)
                        ? "if($1 = last_day($1), last_day(add_months($1, $2)), add_months($1, $2))"
                        : "$1 + make_interval(0, $2, 0, if(to_date($1) = last_day($1), datediff(last_day(add_months($1, $2)), add_months($1, $2)), 0))",
                site.get(0),
                site.get(1));
    }

    private static Value difference(Site site) {
        String given = site.unitOfJinja(0);
        String word = given != null
                ? given
                : site.unit(0).asLength(site.node().span()).word();
        return site.rewrite(
                Difference.DATE_DIFFERENCE,
                word.equals("day")
                        ? "datediff($2, $1)"
                        : "timestampdiff(" + word + ", date_trunc('" + word + "', $1), date_trunc('" + word + "', $2))",
                site.get(1),
                site.get(2));
    }

    private static Value truncate(Site site) {
        boolean reversed = site.name().equals("TRUNC");
        Value part = site.get(reversed ? 1 : 0);
        Value date = site.get(reversed ? 0 : 1);
        String given = site.unitOfJinja(reversed ? 1 : 0);
        String word = "'"
                + (given != null
                        ? given
                        : site.unit(reversed ? 1 : 0).asLength(part.span()).word()) + "'";
        Object name = given == null ? word : ToSpark.HELPERS.call("snowflake_date_part", word);
        // A cast makes the type plain, but the key of a GROUP BY must be written as the select list has it.
        Select select = site.scope().select();
        boolean cast = Idioms.readsWallClock(site)
                && (select == null || select.groupBy().isEmpty());
        if (date.type().isUnknown() && !cast) {
            return site.rewrite(
                    Difference.DATE_TRUNCATION, "$1", ToSpark.HELPERS.call("snowflake_date_trunc", name, date));
        }
        if (date.is(Kind.DATE) || reversed || given != null) {
            return site.rewrite(
                    Difference.DATE_TRUNCATION,
                    date.is(Kind.DATE) ? "to_date(date_trunc($1, $2))" : "date_trunc($1, $2)",
                    name,
                    date);
        }
        if (!part.span().text().equalsIgnoreCase(word)) {
            site.pen().rewrite(part, Difference.DATE_TRUNCATION, "$1", word);
        }
        return site.node();
    }

    private static Value part(Site site) {
        Unit unit = site.size() == 2 ? site.unit(0) : Objects.requireNonNull(Unit.of(site.name()));
        String pattern = switch (unit) {
            case DAYOFWEEK -> "dayofweek($1) - 1";
            case DAYOFWEEKISO -> "weekday($1) + 1";
            case WEEK, WEEKISO -> "weekofyear($1)";
            case YEAROFWEEK -> "extract(yearofweek from $1)";
            case EPOCH_SECOND -> "unix_seconds(cast($1 as timestamp))";
            case EPOCH_MILLISECOND -> "unix_millis(cast($1 as timestamp))";
            case EPOCH_MICROSECOND -> "unix_micros(cast($1 as timestamp))";
            case MILLISECOND, MICROSECOND -> throw site.refusal("the date part " + unit.word());
            default -> unit.word() + "($1)";
        };
        boolean alike = unit.compareTo(Unit.MINUTE) <= 0
                && site.name().equals("EXTRACT")
                && site.get(0).name().equalsIgnoreCase(unit.word())
                && site.pen().tokens().from(site.get(0).span().end()).is("FROM");
        return alike
                ? site.node()
                : site.rewrite(
                        unit == Unit.DAYOFWEEK || unit == Unit.DAYOFWEEKISO
                                ? Difference.WEEKDAY
                                : Difference.FUNCTION_NAME,
                        pattern,
                        site.get(site.size() - 1));
    }

    private static Value lastDay(Site site) {
        String pattern = switch (site.unit(1)) {
            case YEAR -> "make_date(year($1), 12, 31)";
            case QUARTER -> "last_day(add_months(date_trunc('quarter', $1), 2))";
            case MONTH -> "last_day($1)";
            case WEEK -> "date_add(date_trunc('week', $1), 6)";
            default -> throw site.refusal("this date part");
        };
        return site.rewrite(Difference.FUNCTION_NAME, pattern, site.get(0));
    }

    private static Value zone(Site site) {
        if (Idioms.isUtc(site.get(0))) {
            return site.rewrite(Difference.TYPE_NAME, "cast($1 as timestamp)", site.get(1));
        }
        if (!Idioms.readsWallClock(site)) {
            throw site.refusal("a result whose offset is kept, and not at once cast to timestamp_ntz or date,");
        }
        return site.rewrite(Difference.TYPE_NAME, "from_utc_timestamp($2, $1)", site.get(0), site.get(1));
    }
}
