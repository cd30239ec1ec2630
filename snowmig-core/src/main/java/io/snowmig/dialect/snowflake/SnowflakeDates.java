package io.snowmig.dialect.snowflake;

import io.snowmig.dialect.sql.DateFormat;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.Interval;
import io.snowmig.dialect.sql.Kind;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Shape;
import io.snowmig.dialect.sql.Site;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.Target;
import io.snowmig.dialect.sql.Type;
import io.snowmig.dialect.sql.Unit;
import io.snowmig.dialect.sql.Value;
import io.snowmig.dialect.template.Rendering;
import io.snowmig.lex.Token;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spark's date functions and intervals on Snowflake. */
final class SnowflakeDates {
    private static final Map<Unit, Long> MICROSECONDS = Map.of(
            Unit.WEEK,
            604_800_000_000L,
            Unit.DAY,
            86_400_000_000L,
            Unit.HOUR,
            3_600_000_000L,
            Unit.MINUTE,
            60_000_000L,
            Unit.SECOND,
            1_000_000L,
            Unit.MILLISECOND,
            1000L,
            Unit.MICROSECOND,
            1L);

    /** Snowflake has no format for a number without its leading zero, nor for the full name of a day. */
    private static final Map<String, String> COMPUTED = Map.ofEntries(
            Map.entry("d", "day($1)::string"),
            Map.entry("M", "month($1)::string"),
            Map.entry("H", "hour($1)::string"),
            Map.entry("h", "to_char($1, 'HH12')::int::string"),
            Map.entry("m", "minute($1)::string"),
            Map.entry("s", "second($1)::string"),
            Map.entry("D", "dayofyear($1)::string"),
            Map.entry("DDD", "lpad(dayofyear($1), 3, '0')"),
            Map.entry("Q", "quarter($1)::string"),
            Map.entry("q", "quarter($1)::string"),
            Map.entry("QQQ", "concat('Q', quarter($1))"),
            Map.entry(
                    "EEEE",
                    "decode(dayofweekiso($1), 1, 'Monday', 2, 'Tuesday', 3, 'Wednesday', 4, 'Thursday', 5, 'Friday', 6, 'Saturday', 7, 'Sunday')"));

    private static final List<Unit> INTERVAL_PARTS =
            List.of(Unit.YEAR, Unit.MONTH, Unit.WEEK, Unit.DAY, Unit.HOUR, Unit.MINUTE, Unit.SECOND);

    private final Pen pen;
    private final SnowflakeCasts casts;
    private final boolean ansi;

    SnowflakeDates(Pen pen, SnowflakeCasts casts, boolean ansi) {
        this.pen = pen;
        this.casts = casts;
        this.ansi = ansi;
    }

    Value special(String handler, Site site) {
        return switch (handler) {
            case "dateAdd" ->
                site.rewrite(
                        Difference.DATE_ARITHMETIC,
                        "dateadd(" + site.unit(0).asLength(site.node().span()).word() + ", $1, $2)",
                        site.get(1),
                        timestamp(site.get(2)));
            case "dateDiff" -> difference(site);
            case "trunc" -> truncate(site);
            case "part" -> part(site);
            case "format" -> format(site);
            case "epoch" ->
                site.rewrite(
                        Difference.EPOCH,
                        "date_part(epoch_second, $1)",
                        site.size() == 1
                                ? timestamp(casts.coerce(site.get(0), Target.Want.DATED))
                                : parsed(site, "timestamp_ntz"));
            case "sequence" -> sequence(site);
            default -> {
                Token before = pen.tokens().before(site.node().span().start());
                if (!before.is("+") && !before.is("-")) {
                    throw site.refusal("no date to add it to");
                }
                yield site.node().typed(Type.of(Kind.INTERVAL));
            }
        };
    }

    /** Snowflake has only the form with one string. */
    Value interval(Value literal) {
        List<Interval> terms = Interval.of(literal);
        if (literal.parts().size() == 1 && terms.size() == 1) {
            return literal;
        }
        String text = terms.stream()
                .map(term ->
                        (term.amount() instanceof Value amount ? amount.span().text() : term.amount()) + " "
                                + term.unit().word())
                .collect(Collectors.joining(", "));
        return pen.rendering().holes(literal.span().start(), literal.span().end()).stream()
                        .allMatch(hole -> text.contains(String.valueOf(Rendering.MARK)))
                ? pen.rewrite(literal, Difference.DATE_ARITHMETIC, "interval $1", Pen.string(text))
                : pen.rewrite(
                        literal,
                        Difference.DATE_ARITHMETIC,
                        "interval $1$2$3",
                        "'",
                        terms.get(0).amount(),
                        " " + terms.get(0).unit().word() + "'");
    }

    Value arithmetic(Value node, Operator operator) {
        Value left = node.part(0);
        Value right = node.part(1);
        if (left.is(Kind.INTERVAL)
                || (operator != Operator.ADD && operator != Operator.SUBTRACT)
                || !(right.isConstruct(Syntax.INTERVAL) || right.isCallOf("MAKE_INTERVAL"))) {
            throw Pen.refusal(node.span(), "An interval as a value, which Snowflake lacks,");
        }
        Value start = casts.coerce(left, Target.Want.DATED);
        if (right.isConstruct(Syntax.INTERVAL)) {
            return node;
        }
        Object sum = start;
        for (int i = 0; i < right.parts().size(); i++) {
            if (!Objects.equals(right.part(i).whole(), 0)) {
                sum = Snippet.of(
                        "dateadd(" + INTERVAL_PARTS.get(i).word()
                                + (operator == Operator.ADD ? ", $1, $2)" : ", -$1, $2)"),
                        right.part(i),
                        sum);
            }
        }
        return pen.rewrite(node, Difference.DATE_ARITHMETIC, "$1", sum).typed(start.type());
    }

    /** TO_DATE and TO_TIMESTAMP with a format. */
    Value parse(Site site) {
        return site.rewrite(
                Difference.DATE_FORMAT, "$1", parsed(site, site.node().is(Kind.DATE) ? "date" : "timestamp_ntz"));
    }

    private Snippet parsed(Site site, String type) {
        Value text = site.get(0);
        if (text.type().isDated()) {
            return Snippet.of("$1::" + type, text);
        }
        DateFormat format = DateFormat.ofSpark(site, 1, true);
        if (format.items().contains(DateFormat.Element.SHORT_YEAR)) {
            throw site.refusal("a year of two digits");
        }
        boolean zoned = format.items().contains(DateFormat.Element.OFFSET)
                || format.items().contains(DateFormat.Element.COMPACT_OFFSET);
        String parse = (ansi && !site.name().startsWith("TRY_") ? "to_" : "try_to_") + (zoned ? "timestamp_tz" : type)
                + "($1, $2)";
        return Snippet.of(
                zoned ? "convert_timezone('UTC', " + parse + ")::" + type : parse,
                text.is(Kind.TEXT) ? text : Snippet.of("$1::string", text),
                spelled(format));
    }

    private static Value format(Site site) {
        boolean epoch = site.name().equals("FROM_UNIXTIME");
        Object time = epoch
                ? Snippet.of(
                        site.get(0).type().isWhole() ? "to_timestamp_ntz($1)" : "to_timestamp_ntz(trunc($1)::bigint)",
                        site.get(0))
                : timestamp(site.get(0));
        Difference why = epoch ? Difference.EPOCH : Difference.DATE_FORMAT;
        if (site.size() == 1) {
            return site.rewrite(why, "to_char($1, 'YYYY-MM-DD HH24:MI:SS')", time);
        }
        List<Snippet> parts = new ArrayList<>();
        List<Object> run = new ArrayList<>();
        for (Object item : DateFormat.ofSpark(site, 1, false).items()) {
            if (item instanceof DateFormat.Letters letters) {
                endRun(run, time, parts);
                parts.add(Snippet.of(
                        Optional.ofNullable(COMPUTED.get(letters.run()))
                                .orElseThrow(() -> site.refusal("the format letters " + letters.run())),
                        time));
            } else {
                run.add(item);
            }
        }
        endRun(run, time, parts);
        return site.rewrite(why, "$1", Snippet.joined(" || ", parts));
    }

    private static void endRun(List<Object> run, Object time, List<Snippet> parts) {
        if (run.size() == 1 && run.get(0) instanceof String plain && !parts.isEmpty()) {
            parts.add(Snippet.of("$1", Pen.string(plain)));
        } else if (!run.isEmpty()) {
            parts.add(Snippet.of("to_char($1, $2)", time, spelled(new DateFormat(run))));
        }
        run.clear();
    }

    private static String spelled(DateFormat format) {
        return Pen.string(
                format.spelled(element -> element.snowflake, digits -> "FF" + digits, text -> '"' + text + '"'));
    }

    /** Spark counts whole units. */
    private static Value difference(Site site) {
        Unit unit = site.unit(0).asLength(site.node().span());
        if (Stream.of(site.get(1), site.get(2))
                .allMatch(side -> side.isCallOf("DATE_TRUNC")
                        && Unit.of(String.valueOf(side.part(0).string())) == unit)) {
            return site.rewrite(
                    Difference.DATE_DIFFERENCE,
                    "datediff(" + unit.word() + ", $1, $2)",
                    site.get(1).part(1),
                    site.get(2).part(1));
        }
        Long length = MICROSECONDS.get(unit);
        if (length != null) {
            return site.rewrite(
                    Difference.DATE_DIFFERENCE,
                    "trunc(datediff(microsecond, $1, $2)::number(38,14) / $3)",
                    site.get(1),
                    site.get(2),
                    length);
        }
        Snippet months = Snippet.of(
                "datediff(month, $1, $2) - case when $2 > $1 and to_char($2, 'DDHH24MISSFF6') < to_char($1, 'DDHH24MISSFF6') then 1"
                        + " when $2 < $1 and to_char($2, 'DDHH24MISSFF6') > to_char($1, 'DDHH24MISSFF6') then -1 else 0 end",
                timestamp(site.get(1)),
                timestamp(site.get(2)));
        return site.rewrite(
                Difference.DATE_DIFFERENCE,
                unit == Unit.MONTH ? "$1" : "trunc($1 / $2)",
                months,
                unit == Unit.YEAR ? 12 : 3);
    }

    private Value truncate(Site site) {
        if (site.name().equals("TRUNC")) {
            Unit unit = site.unit(1);
            if (unit.compareTo(Unit.WEEK) > 0) {
                throw site.refusal("a part shorter than a week");
            }
            return site.rewrite(
                    Difference.DATE_TRUNCATION, "date_trunc($2, to_date($1))", site.get(0), Pen.string(unit.word()));
        }
        // Snowflake reads each of Spark's spellings alike, so Jinja may give any.
        if (site.get(0).constant() != null) {
            site.unit(0).asLength(site.node().span());
        }
        if (!site.get(1).type().isTimestamp()) {
            pen.rewrite(site.get(1), Difference.DATE_TRUNCATION, "$1", timestamp(site.get(1)));
        }
        return site.node();
    }

    private static Value part(Site site) {
        if (site.size() == 1) {
            return site.rewrite(Difference.FUNCTION_NAME, Shape.key(site.name()) + "($1)", timestamp(site.get(0)));
        }
        Unit unit = site.unit(0);
        String pattern = switch (unit) {
            case DAYOFWEEK -> "dayofweek($1) + 1";
            case WEEK -> "weekiso($1)";
            case YEAROFWEEK -> "yearofweekiso($1)";
            case SECOND -> "second($1) + date_part(nanosecond, $1) / 1000000000";
            case YEAR, QUARTER, MONTH, DAY, HOUR, MINUTE, DAYOFYEAR, DAYOFWEEKISO -> unit.word() + "($1)";
            default -> throw site.refusal("the date part " + unit.word());
        };
        if (unit.isOfDate() && unit != Unit.WEEK && !site.name().equals("DATEPART")) {
            return site.node();
        }
        Value result = site.rewrite(
                unit == Unit.DAYOFWEEK ? Difference.WEEKDAY : Difference.FUNCTION_NAME,
                pattern,
                timestamp(site.get(1)));
        return unit == Unit.SECOND ? result.typed(Type.decimal(8, 6)) : result;
    }

    /** Spark's sequence has its end, and runs down if that is lower. */
    private static Value sequence(Site site) {
        Value start = site.get(0);
        Value end = site.get(1);
        if (start.type().isNumber() || end.type().isNumber()) {
            Object step = site.size() > 2 ? site.get(2) : Snippet.of("iff($2 < $1, -1, 1)", start, end);
            return site.rewrite(
                            Difference.ARRAY_SEMANTICS, "array_generate_range($1, $2 + sign($3), $3)", start, end, step)
                    .typed(Type.arrayOf(Type.INTEGER));
        }
        List<Interval> steps =
                site.size() > 2 && site.get(2).isConstruct(Syntax.INTERVAL) ? Interval.of(site.get(2)) : List.of();
        if (site.size() == 2 && start.type().isDated()) {
            steps = List.of(new Interval("1", Unit.DAY));
        }
        if (steps.size() != 1
                || !(steps.get(0).amount() instanceof Value amount
                                ? amount.span().text()
                                : steps.get(0).amount().toString())
                        .chars()
                        .allMatch(Character::isDigit)) {
            throw site.refusal("this step, or with ends of unknown type,");
        }
        String unit = steps.get(0).unit().word();
        Snippet moment = Snippet.of("dateadd(" + unit + ", n::int, $1)", start);
        return site.rewrite(
                        Difference.ARRAY_SEMANTICS,
                        "transform(filter(array_generate_range(0, datediff(" + unit
                                + ", $1, $2) + 1, $3), n -> $4 <= $2), n -> $4)",
                        start,
                        end,
                        steps.get(0).amount(),
                        moment)
                .typed(Type.arrayOf(
                        start.is(Kind.DATE)
                                        && !end.type().isTimestamp()
                                        && steps.get(0).unit().isOfDate()
                                ? Type.DATE
                                : Type.TIMESTAMP));
    }

    private static Object timestamp(Value value) {
        return value.type().isTimestamp() ? value : Snippet.of("$1::timestamp_ntz", value);
    }
}
