package io.snowmig.run;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as users type them. */
public final class Durations {
    public static final String EXPECTED = "a time with its unit, such as 90s, 20m or 2h";

    private static final Pattern DURATION =
            Pattern.compile("(?:pt)?([1-9]\\d{0,8})\\s*(?=(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?)$)(.).*");

    private Durations() {}

    /** @throws IllegalArgumentException if the text is none */
    public static Duration parse(String text) {
        Matcher parts = DURATION.matcher(text.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new IllegalArgumentException(text);
        }
        return Duration.parse("PT" + parts.group(1) + parts.group(2));
    }
}
