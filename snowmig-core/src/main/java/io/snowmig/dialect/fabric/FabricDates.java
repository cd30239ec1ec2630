package io.snowmig.dialect.fabric;

import io.snowmig.dialect.Need;
import io.snowmig.dialect.sql.Analytics;
import io.snowmig.dialect.sql.DateFormat;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.Idioms;
import io.snowmig.dialect.sql.NumberMask;
import io.snowmig.dialect.sql.Shape;
import io.snowmig.dialect.sql.Site;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.Unit;
import io.snowmig.dialect.sql.Value;
import io.snowmig.text.Quotes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Snowflake's date functions on Fabric. Nothing here depends on DATEFIRST or the language. */
final class FabricDates {
    private static final String EPOCH = "cast('1970-01-01' as datetime2(6))";

    /** Days since a Monday. */
    private static final String DAYS = "datediff(day, cast('0001-01-01' as date), $1)";

    private static final List<DateFormat.Element> ISO_ORDER = List.of(
            DateFormat.Element.YEAR,
            DateFormat.Element.MONTH,
            DateFormat.Element.DAY,
            DateFormat.Element.HOUR,
            DateFormat.Element.MINUTE,
            DateFormat.Element.SECOND);
    private static final Map<String, Integer> STYLES = Map.of(
            "YYYY-MM-DD",
            23,
            "YYYYMMDD",
            112,
            "MM/DD/YYYY",
            101,
            "DD/MM/YYYY",
            103,
            "DD.MM.YYYY",
            104,
            "DD-MM-YYYY",
            105,
            "MM-DD-YYYY",
            110,
            "YYYY/MM/DD",
            111,
            "YYYY-MM-DD HH24:MI:SS",
            120,
            "DD-MON-YYYY",
            106);

    private FabricDates() {}

    static Value special(String handler, Site site) {
        String given = Set.of("DATEADD", "DATEDIFF", "DATE_TRUNC").contains(site.name()) ? site.unitOfJinja(0) : null;
        if (given != null) {
            Snippet call = Snippet.of(
                    Shape.key(site.name()).replace("_", "") + "($1, $2)",
                    given,
                    site.arguments().subList(1, site.size()));
            return site.rewrite(
                    Difference.FUNCTION_NAME, "$1", ToFabric.HELPERS.call("snowflake_plain_part", given, call));
        }
        return switch (handler) {
            case "format" -> format(site);
            case "dateAdd" -> add(site);
            case "addMonths" ->
                site.rewrite(
                        Difference.DATE_ARITHMETIC,
                        "iif(day(dateadd(day, 1, $1)) = 1, dateadd(day, -1, dateadd(month, $2, dateadd(day, 1, $1))), dateadd(month, $2, $1))",
                        site.get(0),
                        site.get(1));
            case "dateDiff" -> difference(site);
            case "trunc" -> {
                int part = site.name().equals("TRUNC") ? 1 : 0;
                Unit unit = site.unit(part).asLength(site.node().span());
                yield site.rewrite(
                        unit == Unit.WEEK ? Difference.WEEKDAY : Difference.FUNCTION_NAME,
                        "datetrunc(" + (unit == Unit.WEEK ? "iso_week" : unit.word()) + ", $1)",
                        site.get(1 - part));
            }
            case "part" -> part(site);
            case "timeSlice" -> slice(site);
            case "lastDay" -> {
                Unit unit = site.unit(1).asLength(site.node().span());
                yield site.rewrite(
                        Difference.FUNCTION_NAME,
                        "dateadd(day, -1, dateadd(" + unit.word() + ", 1, datetrunc("
                                + (unit == Unit.WEEK ? "iso_week" : unit.word()) + ", cast($1 as date))))",
                        site.get(0));
            }
            default -> {
                if (site.size() > 2 || !Idioms.isUtc(site.get(0))) {
                    throw site.refusal("a zone other than UTC, as Fabric knows only Windows' names,");
                }
                yield site.rewrite(Difference.TYPE_NAME, "cast($1 as datetime2(6))", site.get(1));
            }
        };
    }

    /** DATEADD takes only 32 bits, so days are added first. */
    static Snippet sinceEpoch(Value count, long perSecond) {
        Snippet whole = Snippet.of("cast($1 as bigint)", count);
        return Snippet.of(
                "dateadd(" + (perSecond == 1 ? "second" : "millisecond") + ", $1 % $2, dateadd(day, $1 / $2, " + EPOCH
                        + "))",
                whole,
                86_400 * perSecond);
    }

    static Object timestamp(Value value) {
        return value.type().isTimestamp() ? value : Snippet.of("cast($1 as datetime2(6))", value);
    }

    /** A format that is no style of CONVERT is read by position. */
    static Value parse(Site site) {
        String type = String.valueOf(FabricTypes.name(site.node().type()));
        String prefix = site.name().startsWith("TRY_") ? "try_" : "";
        Integer scale = site.get(1).string() == null ? site.get(1).whole() : null;
        if (scale != null && (scale == 0 || scale == 3)) {
            return site.rewrite(Difference.EPOCH, "$1", sinceEpoch(site.get(0), scale == 0 ? 1 : 1000));
        }
        Integer style = STYLES.get(site.string(1, "a format").toUpperCase(Locale.ROOT));
        if (style != null) {
            return site.rewrite(Difference.DATE_FORMAT, prefix + "convert(" + type + ", $1, $2)", site.get(0), style);
        }
        List<Object> fields = new ArrayList<>(List.of("'1970'", "'01'", "'01'", "'00'", "'00'", "'00'"));
        int at = 1;
        for (Object item : DateFormat.ofSnowflake(site, 1).items()) {
            int width = item instanceof String plain ? plain.length() : item == DateFormat.Element.YEAR ? 4 : 2;
            if (item instanceof DateFormat.Element element && ISO_ORDER.contains(element)) {
                fields.set(ISO_ORDER.indexOf(element), Snippet.of("substring($1, $2, $3)", site.get(0), at, width));
            } else if (!(item instanceof String)) {
                throw site.refusal("this format");
            }
            at += width;
        }
        return site.rewrite(
                Difference.DATE_FORMAT,
                prefix + "cast($1 + '-' + $2 + '-' + $3 + 'T' + $4 + ':' + $5 + ':' + $6 as " + type + ")",
                fields.toArray());
    }

    private static Value slice(Site site) {
        Analytics.Slice slice = Analytics.Slice.of(site);
        String unit = slice.unit().word();
        Snippet start =
                Snippet.of("datetrunc(" + (slice.unit() == Unit.WEEK ? "iso_week" : unit) + ", $1)", site.get(0));
        return site.rewrite(
                Difference.DATE_TRUNCATION,
                "dateadd(" + unit + ", $4 - (datediff_big(" + unit + ", $2, $1) % $3 + $3) % $3, $1)",
                start,
                slice.origin(),
                slice.count(),
                slice.end() ? slice.count() : 0);
    }

    private static Value format(Site site) {
        NumberMask mask = NumberMask.of(site);
        if (mask != null) {
            return FabricNumbers.formatted(site, mask);
        }
        DateFormat format = DateFormat.ofSnowflake(site, 1);
        boolean missing = format.items().stream()
                .anyMatch(item -> (item instanceof DateFormat.Element element && element.fabric.isEmpty())
                        || (item instanceof DateFormat.Fraction fraction && fraction.digits() > 7));
        if (missing || site.get(0).type().isNumber() || format.items().stream().allMatch(String.class::isInstance)) {
            throw site.refusal("this format");
        }
        String pattern = format.spelled(element -> element.fabric, "f"::repeat, text -> '"' + text + '"');
        return site.rewrite(Difference.DATE_FORMAT, "format($1, $2, 'en-US')", site.get(0), Quotes.single(pattern));
    }

    private static Value add(Site site) {
        Unit unit = site.unit(0).asLength(site.node().span());
        Value count = FabricVariants.bare(site.get(1), site.pen());
        site.pen().expect(site.get(2), Need.NO_TEXT);
        Object amount = count.whole() != null && count.string() != null
                ? count.whole()
                : count.type().isWhole() ? count : Snippet.of("round($1, 0)", count);
        return site.rewrite(
                Difference.DATE_ARITHMETIC,
                "dateadd(" + unit.word() + ", $1, $2)",
                amount,
                unit.isOfDate() ? site.get(2) : timestamp(site.get(2)));
    }

    /** T-SQL's weeks always start on Sunday here. */
    private static Value difference(Site site) {
        Unit unit = site.unit(0).asLength(site.node().span());
        if (unit == Unit.WEEK) {
            return site.rewrite(
                    Difference.WEEKDAY,
                    "datediff(week, dateadd(day, -1, $1), dateadd(day, -1, $2))",
                    site.get(1),
                    site.get(2));
        }
        return site.rewrite(
                Difference.FUNCTION_NAME,
                (unit.compareTo(Unit.SECOND) >= 0 ? "datediff_big(" : "datediff(") + unit.word() + ", $1, $2)",
                site.get(1),
                site.get(2));
    }

    private static Value part(Site site) {
        Unit unit = site.size() == 2 ? site.unit(0) : Objects.requireNonNull(Unit.of(site.name()));
        String pattern = switch (unit) {
            case DAYOFWEEK -> "(" + DAYS + " + 1) % 7";
            case DAYOFWEEKISO -> DAYS + " % 7 + 1";
            case WEEK, WEEKISO -> "datepart(iso_week, $1)";
            case YEAROFWEEK -> "year(dateadd(day, 3 - " + DAYS + " % 7, $1))";
            case EPOCH_SECOND, EPOCH_MILLISECOND, EPOCH_MICROSECOND ->
                "datediff_big(" + unit.word().substring("epoch_".length()) + ", " + EPOCH + ", $1)";
            case MILLISECOND, MICROSECOND -> throw site.refusal("the date part " + unit.word());
            default -> "datepart(" + unit.word() + ", $1)";
        };
        boolean weekly = unit.name().contains("WEEK");
        return site.rewrite(weekly ? Difference.WEEKDAY : Difference.FUNCTION_NAME, pattern, site.get(site.size() - 1));
    }
}
