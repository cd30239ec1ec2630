package io.snowmig.load;

import io.snowmig.catalog.ObjectName;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The rows of a shared table that one load keeps to, as it does to its own row of a control table. Loads whose
 * partitions do not meet can run in any order.
 *
 * @param values for each column that every access fixes, the constants that it is fixed at
 */
record Partition(Map<String, Set<Object>> values) {
    private static final String ADDED_BY = "$ADDED BY";

    static final Partition ALL_ROWS = new Partition(Map.of());
    static final Partition NO_ROWS = of("", Set.of());

    static Partition of(String column, Set<Object> constants) {
        return new Partition(Map.of(column.toUpperCase(Locale.ROOT), constants));
    }

    /** The rows that the load adds in this run, as if a column named it. */
    static Partition addedBy(ObjectName load) {
        return of(ADDED_BY, Set.of(load));
    }

    /** Whether it holds no row that was there before the run, or that another load adds. */
    boolean isOnlyAdded() {
        return values.containsKey(ADDED_BY);
    }

    /** Holds the rows that are in any; all rows if nothing is known. */
    static Partition union(Stream<Partition> cases) {
        return cases.reduce(Partition::or).orElse(ALL_ROWS);
    }

    boolean avoids(Partition other) {
        return values.entrySet().stream()
                .anyMatch(column -> other.values.containsKey(column.getKey())
                        && Collections.disjoint(column.getValue(), other.values.get(column.getKey())));
    }

    /** Holds the rows that are in both. */
    Partition and(Partition other) {
        Map<String, Set<Object>> both = new HashMap<>(other.values);
        both.putAll(values);
        return new Partition(both);
    }

    /** Holds the rows that are in either. */
    Partition or(Partition other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        Map<String, Set<Object>> either = new HashMap<>();
        values.forEach((column, constants) -> Optional.ofNullable(other.values.get(column))
                .ifPresent(more -> either.put(
                        column, Stream.concat(constants.stream(), more.stream()).collect(Collectors.toSet()))));
        return new Partition(either);
    }

    private boolean isEmpty() {
        return values.containsValue(Set.of());
    }
}
