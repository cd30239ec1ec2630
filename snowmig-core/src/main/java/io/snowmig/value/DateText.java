package io.snowmig.value;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the spellings of dates and times that SQL Server accepts in English. Throws DateTimeException for others. */
public final class DateText {
    private static final String SCRIPTED = "2024-01-31T09:30:00.000";
    private static final int LAST_TWO_DIGIT_YEAR = 49;

    /** The styles that leave the order of a date's numbers to the session. */
    private static final Set<Integer> FREE_STYLES =
            Set.of(0, 100, 6, 106, 7, 107, 8, 24, 108, 9, 109, 13, 113, 14, 114);

    /** Styles that SQL Server lacks. They stand for no style, under a SET DATEFORMAT. */
    private static final int DAY_FIRST = 1001;

    private static final int YEAR_FIRST = 1002;

    private static final Pattern TIME = Pattern.compile("(?<![\\d:])(?<hour>\\d{1,2})"
            + "(?::(?<minute>\\d{1,2})(?::(?<second>\\d{1,2})(?:\\.(?<fraction>\\d*)|:(?<millis>\\d{1,9}))?)?"
            + "|(?= *[AP]M))(?![\\d.:]) *(?<half>[AP]M)? *(?<zone>Z|[-+] ?\\d{1,2}:\\d{1,2})?");
    private static final Pattern ISO_TIME = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)T(?=\\d\\d:\\d\\d:\\d\\d)");
    private static final Pattern XML_DATE = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(Z|[-+]\\d\\d:\\d\\d)");
    private static final Pattern NUMERIC = Pattern.compile("(\\d{1,4}) *[-/.] *(\\d{1,4}) *[-/.] *(\\d{1,4})");
    private static final Pattern UNSEPARATED = Pattern.compile("\\d{4}|\\d{6}|\\d{8}");
    private static final Pattern WORD = Pattern.compile("\\G[-/., ]*(?:(\\d{1,4})(?!\\d)|([A-Z]+))");

    private DateText() {}

    /** @param legacy whether the target is datetime or smalldatetime, whose rules are older */
    static OffsetDateTime parse(String original, boolean legacy, int style, DateOrder sessionOrder) {
        DateOrder order = orderOf(style, sessionOrder);
        // Every row of a dump has its timestamps so, and patterns are slow.
        if (original.length() == SCRIPTED.length()
                && original.indexOf('T') == SCRIPTED.indexOf('T')
                && IsoText.parse(original.replace('T', ' ')) instanceof LocalDateTime moment) {
            return moment.atOffset(ZoneOffset.UTC);
        }
        String text = original.strip().toUpperCase(Locale.ROOT);
        Matcher xml = XML_DATE.matcher(text);
        if (xml.matches()) {
            return LocalDate.parse(xml.group(1)).atStartOfDay().atOffset(offset(xml.group(2), legacy));
        }
        Matcher iso = ISO_TIME.matcher(text);
        boolean isIso = iso.lookingAt();
        if (isIso) {
            text = text.substring(iso.end());
        }
        LocalTime time = LocalTime.MIDNIGHT;
        ZoneOffset offset = ZoneOffset.UTC;
        Matcher clock = TIME.matcher(text);
        if (clock.find()) {
            time = time(clock, legacy);
            offset = offset(clock.group("zone"), legacy);
            text = (text.substring(0, clock.start()) + " " + text.substring(clock.end())).strip();
        }
        require(!isIso || text.isEmpty());
        LocalDate date = isIso ? LocalDate.parse(iso.group(1)) : date(text, legacy, style, order);
        return OffsetDateTime.of(date, time, offset);
    }

    /** Whether a date of three numbers may have a year of four digits in this style. */
    public static boolean takesCentury(int style) {
        return style < 1 || style > 12;
    }

    public static boolean takesShortYear(int style) {
        return style <= 100 || style > 112;
    }

    /** The style that reads text as this one does under a SET DATEFORMAT. */
    public static @Nullable Integer under(DateOrder session, @Nullable Integer style) {
        if (session == DateOrder.MDY || (style != null && !FREE_STYLES.contains(style))) {
            return style;
        }
        return session == DateOrder.DMY ? DAY_FIRST : YEAR_FIRST;
    }

    public static DateOrder orderOf(int style, DateOrder session) {
        return FREE_STYLES.contains(style)
                ? session
                : switch (style) {
                    case DAY_FIRST -> DateOrder.DMY;
                    case YEAR_FIRST -> DateOrder.YMD;

                    case 1, 101, 10, 110, 22 -> DateOrder.MDY;
                    case 3, 103, 4, 104, 5, 105 -> DateOrder.DMY;
                    case 2, 102, 11, 111, 12, 112, 20, 120, 21, 25, 121, 23, 126, 127 -> DateOrder.YMD;
                    default -> throw new Values.Unsupported("date style " + style + " is not evaluated");
                };
    }

    private static LocalTime time(Matcher clock, boolean legacy) {
        int hour = number(clock.group("hour"));
        String half = clock.group("half");
        if (half != null) {
            require(half.equals("AM") ? hour <= 12 : hour > 0 && hour < 24);
            hour = hour % 12 + (half.equals("PM") ? 12 : 0);
        }
        String fraction = clock.group("fraction");
        String millis = clock.group("millis");
        if (millis != null) {
            // After a colon the digits count thousandths, so :5 is .005.
            fraction = "0".repeat(Math.max(0, 3 - millis.length())) + millis;
        }
        require(fraction == null || !legacy || fraction.length() <= 3);
        int nanos = fraction == null ? 0 : number((fraction + "000000000").substring(0, 9));
        return LocalTime.of(hour, number(clock.group("minute")), number(clock.group("second")), nanos);
    }

    private static ZoneOffset offset(@Nullable String zone, boolean legacy) {
        if (zone == null || zone.equals("Z")) {
            return ZoneOffset.UTC;
        }
        int colon = zone.indexOf(':');
        int minutes = number(zone.substring(colon + 1));
        int total = number(zone.substring(1, colon).strip()) * 60 + minutes;
        require(!legacy && minutes < 60 && total <= 14 * 60);
        return ZoneOffset.ofTotalSeconds(total * (zone.startsWith("-") ? -60 : 60));
    }

    private static LocalDate date(String text, boolean legacy, int style, DateOrder order) {
        if (text.isEmpty()) {
            return Ticks.DAY_ZERO;
        }
        if (UNSEPARATED.matcher(text).matches()) {
            String digits = text.length() == 4 ? text + "0101" : text;
            int month = digits.length() - 4;
            return LocalDate.of(
                    year(digits.substring(0, month)),
                    number(digits.substring(month, month + 2)),
                    number(digits.substring(month + 2)));
        }
        Matcher numeric = NUMERIC.matcher(text);
        return numeric.matches() ? numeric(numeric, legacy, style, order) : named(text);
    }

    private static LocalDate numeric(Matcher numeric, boolean legacy, int style, DateOrder order) {
        List<String> parts = new ArrayList<>(List.of(numeric.group(1), numeric.group(2), numeric.group(3)));
        int yearAt = order.yearPosition();
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i).length() == 4) {
                yearAt = i;
            }
        }
        String year = parts.remove(yearAt);
        boolean century = year.length() == 4;
        // A style says whether the year has its century.
        require(century ? takesCentury(style) || (!legacy && yearAt == 0) : takesShortYear(style));
        require(parts.get(0).length() <= 2 && parts.get(1).length() <= 2);
        // Only the older types read 2024-01-02 as February under a day-first order.
        boolean monthFirst = order.monthBeforeDay() || (!legacy && century && yearAt == 0);
        return LocalDate.of(year(year), number(parts.get(monthFirst ? 0 : 1)), number(parts.get(monthFirst ? 1 : 0)));
    }

    /** A month's name may stand anywhere. The day comes before a two-digit year, and defaults to the first. */
    private static LocalDate named(String text) {
        List<String> numbers = new ArrayList<>();
        List<Month> months = new ArrayList<>();
        Matcher word = WORD.matcher(text);
        int end = 0;
        while (word.find()) {
            if (word.group(1) != null) {
                numbers.add(word.group(1));
            } else {
                months.add(month(word.group(2)));
            }
            end = word.end();
        }
        require(end == text.length() && months.size() == 1 && !numbers.isEmpty() && numbers.size() <= 2);
        if (numbers.size() == 1) {
            require(numbers.get(0).length() == 4);
            return LocalDate.of(year(numbers.get(0)), months.get(0), 1);
        }
        int yearAt = numbers.get(0).length() == 4 ? 0 : 1;
        return LocalDate.of(year(numbers.get(yearAt)), months.get(0), number(numbers.get(1 - yearAt)));
    }

    private static Month month(String word) {
        for (Month month : Month.values()) {
            if (month.name().equals(word) || (word.length() == 3 && month.name().startsWith(word))) {
                return month;
            }
        }
        throw new DateTimeException("no such month");
    }

    private static int year(String digits) {
        require(digits.length() != 3);
        int year = number(digits);
        return digits.length() == 4 ? year : year + (year <= LAST_TWO_DIGIT_YEAR ? 2000 : 1900);
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new DateTimeException("not a date");
        }
    }
}
