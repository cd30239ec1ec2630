package io.snowmig.route.clock;

import io.snowmig.jinja.Term;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The time, and the id of dbt's run, as Jinja takes them and writes them into SQL. */
public final class Stamps {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Stamps() {}

    /** A package's {@code now()} takes none: it is a macro, and writes SQL that reads the clock. */
    public static boolean isTakenBy(Term term) {
        return term instanceof Term.Name name
                ? name.name().matches("run_started_at|invocation_id")
                : term instanceof Term.Attribute method
                        && method.name().matches("now|utcnow|today")
                        && method.owner().dottedName().matches("(.*\\.)?(datetime|date|dt)");
    }

    /** Whether a text holds the date of a run that began within a day, or a run's id. */
    public static boolean isIn(String text) {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        return UUID.matcher(text).find()
                || today.minusDays(1)
                        .datesUntil(today.plusDays(2))
                        .flatMap(day -> Stream.of(day.toString(), day.format(DateTimeFormatter.BASIC_ISO_DATE)))
                        .anyMatch(text::contains);
    }
}
