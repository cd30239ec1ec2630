package io.snowmig.goal;

import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.run.Run;
import io.snowmig.warehouse.Failures;
import io.snowmig.warehouse.QueryFailure;
import java.util.logging.Level;

/** Keeps values out of what Maven's {@code -X} and {@code -e} add, once a run says {@code snowmig.showValues=false}. */
final class Discretion implements Log {
    private final Log log;
    private volatile boolean hidesValues;

    Discretion(Log log) {
        this.log = log;
    }

    void follow(Run run) {
        hidesValues = !new RowChoices(run).showValues();
    }

    /** Debug lines repeat whatever a child process prints. */
    @Override
    public void write(Level level, String message) {
        if (level != Level.DEBUG || !hidesValues) {
            log.write(level, message);
        }
    }

    /** The failure without its causes, whose messages were not written with that in mind. */
    RuntimeException fitToShow(RuntimeException failure) {
        if (!hidesValues) {
            return failure;
        }
        RuntimeException bare = failure instanceof SnowmigException || failure instanceof QueryFailure
                ? new SnowmigException(Failures.withoutServerText(failure))
                : new IllegalStateException(
                        failure.getClass().getName() + ", whose message snowmig.showValues=false withholds");
        bare.setStackTrace(failure.getStackTrace());
        return bare;
    }
}
