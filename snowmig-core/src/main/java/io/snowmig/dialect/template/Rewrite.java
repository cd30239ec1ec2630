package io.snowmig.dialect.template;

import java.util.Comparator;
import java.util.List;

/**
 * New text for a stretch of the template.
 *
 * @param level how many other rewrites of the same stretch it is wrapped around
 */
record Rewrite(int start, int end, int level, List<Part> parts) {
    /** From this level on, a rewrite adds a clause to an expression, and is no part of its value. */
    static final int CLAUSE = 1 << 10;

    /** Each comes before those that lie within it. */
    static final Comparator<Rewrite> OUTER_FIRST = (a, b) -> a.start != b.start
            ? Integer.compare(a.start, b.start)
            : a.end != b.end ? Integer.compare(b.end, a.end) : Integer.compare(b.level, a.level);

    sealed interface Part {}

    record Text(String text) implements Part {}

    /**
     * A use of a helper, with the parts of each argument.
     *
     * @param quote that of the Jinja string which it stands in, or 0
     * @param callable whether Jinja can call a macro at this place
     */
    record Call(Helper helper, List<List<Part>> arguments, char quote, boolean callable) implements Part {}

    /** Another stretch, with the rewrites within it, and those of all of it that are below a level. */
    record Copy(int start, int end, int belowLevel) implements Part {
        Copy(int start, int end) {
            this(start, end, Integer.MAX_VALUE);
        }
    }
}
