package io.snowmig.result;

import io.snowmig.diagnostic.Span;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of one object's definition.
 *
 * @param line of the file, on which the text begins
 */
public record Listing(String name, String file, int line, String text, List<Mark> marks) {
    /** Jackson reads no string that is five times as long, and nobody reads this much. */
    private static final int LONGEST = 4_000_000;

    /** A quoted password, or one in a connection string. */
    private static final Pattern SECRET =
            Pattern.compile("(?i)(?:password|pwd|secret|secret_key|token)\\]?\\s*+=\\s*+N?'((?:[^'\\n]++|'')*+)'"
                    + "|[;'\"]\\s*+(?:password|pwd)\\s*+=\\s*+(?!N?')(\\{[^}\\n]*+\\}|[^;'\\n]++)");

    /** Every match has one of these, which are found many times faster. */
    private static final List<String> SECRET_WORDS = List.of("password", "pwd", "secret", "token");

    /** Where a rule fired, by offsets into the text. */
    public record Mark(String rule, int start, int end) {}

    /** A rule that fired elsewhere, as in a procedure that was called, has no mark. Reports get passed on, so passwords are masked. */
    @SuppressWarnings("ReferenceEquality") // Pieces of one file share its path, and not its offsets.
    public static Listing of(String name, Span whole, List<RuleUse> uses) {
        boolean cut = whole.end() - whole.start() > LONGEST;
        Span definition = cut ? new Span(whole.file(), whole.start(), whole.start() + LONGEST) : whole;
        Set<Mark> marks = new LinkedHashSet<>();
        for (RuleUse use : uses) {
            for (Span place : use.places()) {
                if (place.isKnown()
                        && place.file() == definition.file()
                        && place.start() >= definition.start()
                        && place.end() <= definition.end()) {
                    marks.add(new Mark(use.id(), place.start() - definition.start(), place.end() - definition.start()));
                }
            }
        }
        return new Listing(
                name,
                definition.file().path(),
                definition.line(),
                masked(definition.text()) + (cut ? "\n-- The rest is not shown." : ""),
                List.copyOf(marks));
    }

    /** The text, as long as it was, with stars for what looks like a password. */
    public static String masked(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        if (SECRET_WORDS.stream().noneMatch(lower::contains)) {
            return text;
        }
        char[] characters = text.toCharArray();
        Matcher secret = SECRET.matcher(text);
        while (secret.find()) {
            int group = secret.start(1) < 0 ? 2 : 1;
            Arrays.fill(characters, secret.start(group), secret.end(group), '*');
        }
        return new String(characters);
    }
}
