package io.snowmig.route.clock;

import java.util.Set;
import java.util.TreeSet;

/**
 * What of a result depends on the clock or on chance.
 *
 * @param rows whether it decides which rows there are, or columns that cannot be named
 * @param columns in lower case
 */
public record Dependence(boolean rows, Set<String> columns) {
    public static final Dependence NONE = new Dependence(false, Set.of());
    public static final Dependence WHOLE = new Dependence(true, Set.of());

    public boolean exists() {
        return rows || !columns.isEmpty();
    }

    public Dependence and(Dependence other) {
        Set<String> both = new TreeSet<>(columns);
        both.addAll(other.columns);
        return new Dependence(rows || other.rows, both);
    }
}
