package io.snowmig.route.prove;

import io.snowmig.parity.Verdict;
import io.snowmig.parity.Verdict.Status;
import io.snowmig.route.clock.Dependence;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What can be proved of a result in which the clock or chance may have a part.
 *
 * @param columns all that would be compared, in lower case
 * @param asOf the time at which the clock was held
 */
record ClockBound(
        Dependence dependence,
        List<String> columns,
        @Nullable LocalDateTime asOf) {
    private List<String> decided() {
        return columns.stream().filter(dependence.columns()::contains).toList();
    }

    private boolean isWhole() {
        return dependence.rows() || (!columns.isEmpty() && dependence.columns().containsAll(columns));
    }

    /** A difference in such a column is a fault. Where there is none, all are compared, for what that may show. */
    boolean leavesToCompare(String column) {
        return isWhole() || !dependence.columns().contains(column);
    }

    /** @param held whether the result would have depended on a running clock */
    Verdict qualify(Verdict verdict, boolean held) {
        String cure = asOf == null
                ? " Set snowmig.asOf to hold the clock of SQL still, or waive it."
                : " snowmig.asOf holds neither chance nor the clock of Jinja or of a snapshot.";
        boolean equal = verdict.status() == Status.PASS;
        if (isWhole()) {
            return verdict.notVerified("Its rows depend on the clock or on chance. They "
                    + (equal ? "were equal" : "differ") + " this time." + cure);
        }
        if (!decided().isEmpty()) {
            String why = "The clock or chance decides " + String.join(", ", decided()) + ".";
            return equal
                    ? verdict.notVerified(why + " The other columns are equal." + cure)
                    : verdict.withNote(why + " Only the other columns were compared.");
        }
        return held ? verdict.withNote("It depends on the clock, which was held at " + asOf + " UTC.") : verdict;
    }
}
