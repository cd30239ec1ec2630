package io.snowmig.dialect.sql;

import io.snowmig.dialect.template.Rendering;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A date format of Snowflake or Spark, as elements that all three warehouses have a spelling for. */
public record DateFormat(List<Object> items) {
    /** Longer spellings come first. An empty one is missing from that warehouse. */
    public enum Element {
        YEAR("YYYY", "yyyy", "yyyy"),
        SHORT_YEAR("YY", "yy", "yy"),
        MONTH_NAME("MMMM", "MMMM", "MMMM"),
        SHORT_MONTH_NAME("MON", "MMM", "MMM"),
        MONTH("MM", "MM", "MM"),
        DAY("DD", "dd", "dd"),
        WEEKDAY("DY", "EEE", "ddd"),
        HOUR("HH24", "HH", "HH"),
        CLOCK_HOUR("HH12", "hh", "hh"),
        MINUTE("MI", "mm", "mm"),
        SECOND("SS", "ss", "ss"),
        HALF_DAY("AM", "a", "tt"),
        OFFSET("TZH:TZM", "xxx", ""),
        COMPACT_OFFSET("TZHTZM", "xx", "");

        public final String snowflake;
        public final String spark;
        public final String fabric;

        Element(String snowflake, String spark, String fabric) {
            this.snowflake = snowflake;
            this.spark = spark;
            this.fabric = fabric;
        }
    }

    /** Letters of Spark's that no element stands for. Only a format that writes text has any. */
    public record Letters(String run) {}

    /** The digits of a second. */
    public record Fraction(int digits) {}

    private static final Map<String, Element> OTHER_SPARK_SPELLINGS = Map.of(
            "E",
            Element.WEEKDAY,
            "EE",
            Element.WEEKDAY,
            "y",
            Element.YEAR,
            "XXX",
            Element.OFFSET,
            "Z",
            Element.COMPACT_OFFSET,
            "LLL",
            Element.SHORT_MONTH_NAME);

    /** Its items are elements, fractions and strings of plain text. */
    public static DateFormat ofSnowflake(Site site, int argument) {
        String text = written(site, argument);
        List<Object> items = new ArrayList<>();
        int at = 0;
        while (at < text.length()) {
            int start = at;
            Element element = Stream.of(Element.values())
                    .filter(candidate ->
                            text.regionMatches(true, start, candidate.snowflake, 0, candidate.snowflake.length()))
                    .findFirst()
                    .orElse(null);
            String pair = text.substring(at, Math.min(at + 2, text.length())).toUpperCase(Locale.ROOT);
            if (element != null || pair.equals("HH") || pair.equals("PM")) {
                items.add(element != null ? element : pair.equals("HH") ? Element.HOUR : Element.HALF_DAY);
                at += element == null ? 2 : element.snowflake.length();
            } else if (pair.equals("FF")) {
                boolean counted = at + 2 < text.length() && Character.isDigit(text.charAt(at + 2));
                items.add(new Fraction(counted ? text.charAt(at + 2) - '0' : 9));
                at += counted ? 3 : 2;
            } else if (pair.equals("TZ") || pair.equals("UU")) {
                throw site.refusal("the format " + text);
            } else {
                at = literal(text, at, '"', items);
            }
        }
        return new DateFormat(items);
    }

    /** @param parsing whether it reads text, where one letter is as good as two */
    public static DateFormat ofSpark(Site site, int argument, boolean parsing) {
        String text = written(site, argument);
        List<Object> items = new ArrayList<>();
        int at = 0;
        while (at < text.length()) {
            char letter = text.charAt(at);
            int end = at;
            while (end < text.length() && text.charAt(end) == letter) {
                end++;
            }
            String run = text.substring(at, end);
            if (letter == 'S') {
                items.add(new Fraction(run.length()));
            } else if (Character.isLetter(letter) || letter == '[') {
                items.add(Stream.of(Element.values())
                        .filter(element -> element.spark.equals(run)
                                || (parsing && run.length() == 1 && element.spark.equals(run + run)))
                        .findFirst()
                        .or(() -> Optional.ofNullable(OTHER_SPARK_SPELLINGS.get(run)))
                        .<Object>map(element -> element)
                        .or(() -> Optional.of(new Letters(run)).filter(letters -> !parsing))
                        .orElseThrow(() -> site.refusal("the format letters " + run)));
            } else {
                end = literal(text, at, '\'', items);
            }
            at = end;
        }
        return new DateFormat(items);
    }

    /** The format, with plain text that has letters or other special characters in it as {@code quote} gives it. */
    public String spelled(
            Function<Element, String> elements, IntFunction<String> fraction, UnaryOperator<String> quote) {
        StringBuilder text = new StringBuilder();
        for (Object item : items) {
            if (item instanceof String plain) {
                text.append(StringUtils.containsOnly(plain, " -/:.,_") ? plain : quote.apply(plain));
            } else {
                text.append(
                        item instanceof Fraction digits
                                ? fraction.apply(digits.digits)
                                : elements.apply((Element) item));
            }
        }
        return text.toString();
    }

    private static String written(Site site, int argument) {
        String text = site.string(argument, "a format");
        if (text.indexOf(Rendering.MARK) >= 0) {
            throw site.refusal("a format that Jinja gives");
        }
        return text;
    }

    private static int literal(String text, int at, char quote, List<Object> items) {
        int close = text.charAt(at) == quote ? text.indexOf(quote, at + 1) : -1;
        String plain = close < 0 ? text.substring(at, at + 1) : text.substring(at + 1, close);
        if (!items.isEmpty() && items.get(items.size() - 1) instanceof String before) {
            items.set(items.size() - 1, before + plain);
        } else {
            items.add(plain);
        }
        return close < 0 ? at + 1 : close + 1;
    }
}
