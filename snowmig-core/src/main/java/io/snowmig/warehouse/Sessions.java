package io.snowmig.warehouse;

import io.snowmig.diagnostic.SnowmigException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lends connections to threads. One is opened when none is idle, and dropped after any failure. */
public final class Sessions implements AutoCloseable {
    private static final int MOST_FAILED_LOGINS = 3;

    @FunctionalInterface
    public interface Work<T> {
        T with(Queries queries) throws SQLException;
    }

    @FunctionalInterface
    public interface Action {
        void with(Queries queries) throws SQLException;
    }

    private final Supplier<Connection> opener;
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;
    private int loginsLeft = 1;
    private @Nullable SnowmigException refusal;

    public Sessions(Supplier<Connection> opener) {
        this.opener = opener;
    }

    /**
     * @param subject what the work is about, as a failure will name it
     * @throws QueryFailure if the work throws an SQLException
     */
    public <T> T get(String subject, Work<T> work) {
        Connection waiting = idle.pollFirst();
        Connection connection = waiting == null ? open() : waiting;
        boolean sound = false;
        try {
            T result = work.with(new Queries(connection));
            sound = true;
            return result;
        } catch (SQLException e) {
            QueryFailure failure = new QueryFailure(subject, e);
            if (failure.isTransient()) {
                // What cut this connection has likely cut the idle ones, and each would use up an attempt.
                forEachIdle(Sessions::drop);
            }
            throw failure;
        } finally {
            if (sound && !closed) {
                idle.addFirst(connection);
            } else {
                drop(connection);
            }
        }
    }

    public void run(String subject, Action action) {
        get(subject, queries -> {
            action.with(queries);
            return subject;
        });
    }

    /** Gives up soon: a wrong password that is tried for every object would lock the account. */
    private synchronized Connection open() {
        if (loginsLeft == 0 && refusal != null) {
            throw refusal;
        }
        try {
            Connection connection = opener.get();
            loginsLeft = MOST_FAILED_LOGINS;
            return connection;
        } catch (SnowmigException e) {
            Queries.stopIfCancelled();
            loginsLeft--;
            refusal = e;
            throw e;
        }
    }

    /** In the background, as a server that is still busy with a cancelled query may be slow to let go. */
    private static void drop(Connection connection) {
        Job.start(() -> {
            connection.close();
            return connection;
        });
    }

    @Override
    public void close() {
        closed = true;
        forEachIdle(Sessions::closeQuietly);
    }

    private void forEachIdle(Consumer<Connection> closer) {
        for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
            closer.accept(connection);
        }
    }

    public static void closeQuietly(Connection connection) {
        try {
            connection.close();
        } catch (SQLException e) {
            // Its work is done, and the server ends a session that it has lost.
        }
    }
}
