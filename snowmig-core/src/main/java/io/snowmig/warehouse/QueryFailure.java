package io.snowmig.warehouse;

import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Pattern;

/** A statement failed on either server. */
public final class QueryFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /**
     * SQLSTATEs whose messages quote no data: connections, logins, rights, syntax, unknown names and timeouts. Not all of
     * class 42, where Snowflake's 42P18 lists the row that a MERGE met twice.
     */
    private static final Pattern WITHOUT_DATA = Pattern.compile("(08|28|57|HY|42[05S]|426|427|42P0).*");

    /** SQL Server's states say little. These are its errors for unknown names, denied rights and locks. */
    private static final Set<Integer> SERVER_ERRORS_WITHOUT_DATA = Set.of(207, 208, 229, 230, 297, 916, 1205, 1222);

    private static final int DEADLOCK_VICTIM = 1205;

    private final SQLException failure;

    public QueryFailure(String subject, SQLException failure) {
        super(subject + ": " + failure.getMessage(), failure);

        this.failure = failure;
    }

    public static boolean quotesNoData(String sqlState) {
        return WITHOUT_DATA.matcher(sqlState).matches();
    }

    static boolean quotesNoData(SQLException failure) {
        return quotesNoData(String.valueOf(failure.getSQLState()))
                || SERVER_ERRORS_WITHOUT_DATA.contains(failure.getErrorCode());
    }

    /** Whether trying again may well succeed. */
    public boolean isTransient() {
        return state().startsWith("08") || failure.getErrorCode() == DEADLOCK_VICTIM;
    }

    private String state() {
        return String.valueOf(failure.getSQLState());
    }
}
