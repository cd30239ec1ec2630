package io.snowmig.verify;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds, by Snowflake's rules for strings and comments, what makes compiled SQL more than one query. */
public final class Statements {
    private static final Pattern INERT = Pattern.compile(
            "'(?:[^'\\\\]++|\\\\.)*+'|\"[^\"]*+\"|(?<![\\w$])\\$\\$.*?\\$\\$|(?:--|//)[^\\r\\n]*+|/\\*.*?\\*/",
            Pattern.DOTALL);
    /** SYSTEM$TYPEOF only names the type of its argument. */
    private static final Pattern CALL = Pattern.compile(
            "(?i)^\\s*call\\s|\\bas\\s+procedure\\s*\\(|\\bsystem\\$(?!typeof\\s*\\()\\w+\\s*\\(|\\btable\\s*\\(\\s*([\\w$.\"]+)\\s*\\(");
    /** Any other name in TABLE(...) may be a stored procedure. */
    private static final Set<String> TABLE_FUNCTIONS =
            Set.of("flatten", "generator", "split_to_table", "strtok_split_to_table");

    private Statements() {}

    /** What is wrong, with its cure. */
    public static Optional<String> objection(String sql) {
        String code = INERT.matcher(sql).replaceAll(inert -> inert.group().startsWith("\"") ? "\"q\"" : " ");
        if (code.contains(";") || code.contains("->>")) {
            return Optional.of("It holds a semicolon or ->>, so it is not one query. Remove that and what follows it.");
        }
        return CALL.matcher(code)
                .results()
                .filter(call -> call.group(1) == null
                        || !TABLE_FUNCTIONS.contains(call.group(1).toLowerCase(Locale.ROOT)))
                .map(call -> "It holds " + call.group()
                        + "..., which may be a procedure, and can write anywhere. Remove the call.")
                .findFirst();
    }
}
