package io.snowmig.route.clock;

import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the code of a statement from its comments, strings and quoted names. */
public final class SqlCode {
    /** Python reads it as Java does. */
    static final String INERT =
            "(?s)(--[^\\n]*|/\\*.*?\\*/|\\$\\$.*?\\$\\$|'[^'\\\\]*(?:\\\\.[^'\\\\]*)*'|\"[^\"]*\"|`[^`]*`)";

    private static final Pattern PATTERN = Pattern.compile(INERT);

    private SqlCode() {}

    /** With a blank for all that is no code. */
    public static String of(String sql) {
        return PATTERN.matcher(sql).replaceAll(" ");
    }

    public static String withoutComments(String sql) {
        return PATTERN.matcher(sql).replaceAll(inert -> inert.group().matches("(?s)(--|/\\*).*") ? " " : "$0");
    }

    static String mapCode(String sql, UnaryOperator<String> change) {
        StringBuilder changed = new StringBuilder();
        Matcher inert = PATTERN.matcher(sql);
        int from = 0;
        while (inert.find()) {
            changed.append(change.apply(sql.substring(from, inert.start()))).append(inert.group());
            from = inert.end();
        }
        return changed.append(change.apply(sql.substring(from))).toString();
    }
}
