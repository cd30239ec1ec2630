package io.snowmig.warehouse;

import java.sql.SQLException;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Says why rows could not be read, with or without the values that the cause may quote. */
public final class Failures {
    private static final Pattern QUOTED = Pattern.compile("(?s)(?<!\\w)N?'.*'(?!\\w)");

    private Failures() {}

    public static String describe(RuntimeException failure, boolean showValues) {
        if (showValues) {
            return String.valueOf(failure.getMessage());
        }
        String message = withoutServerText(failure);
        return failure instanceof QueryFailure ? message : describe(message, false);
    }

    /** The failure's message, less what it repeats of a server's, if that may quote the value which it failed on. */
    public static String withoutServerText(RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        SQLException cause = ExceptionUtils.throwableOfType(failure, SQLException.class);
        return cause == null || QueryFailure.quotesNoData(cause)
                ? message
                : message.replace(
                        String.valueOf(cause.getMessage()),
                        "error " + cause.getErrorCode() + ", SQLSTATE " + cause.getSQLState()
                                + ". Its text may quote data, so snowmig.showValues=false withholds it.");
    }

    /** For snowmig's own messages, which put every value in single quotes. */
    public static String describe(String message, boolean showValues) {
        return showValues ? message : QUOTED.matcher(message).replaceAll("(hidden)");
    }
}
