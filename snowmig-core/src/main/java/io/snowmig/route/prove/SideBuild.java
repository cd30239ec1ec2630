package io.snowmig.route.prove;

import io.snowmig.route.clock.Dependence;
import io.snowmig.warehouse.RelationName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one warehouse has of a project. Keys are the nodes' names.
 *
 * @param relations of the models, seeds and snapshots that are there, and of the sources
 * @param missing why a node is not
 * @param clocked the nodes whose result depends on the clock or on chance
 * @param clockedColumns for those of them whose rows do not, the columns that do
 * @param held the nodes whose result would depend on the clock, had that not been held
 * @param bookkeeping the columns of a snapshot that dbt fills from the clock, or from a text that each engine spells its own way
 * @param testsPassed for each node that has tests, whether all passed
 * @param loads of the nodes that were built a second time
 */
public record SideBuild(
        Map<String, RelationName> relations,
        Map<String, String> missing,
        Set<String> clocked,
        @Nullable Map<String, Set<String>> clockedColumns,
        @Nullable Set<String> held,
        Map<String, List<String>> bookkeeping,
        Map<String, Boolean> testsPassed,
        Map<String, SecondLoad> loads,
        List<String> failures,
        int tests,
        double seconds) {
    /** @param error why the second run failed */
    public record SecondLoad(
            long firstRows,
            long secondRows,
            boolean changed,
            @Nullable String error) {}

    Dependence dependence(String name) {
        Set<String> columns = clockedColumns == null ? null : clockedColumns.get(name);
        return columns == null ? new Dependence(clocked.contains(name), Set.of()) : new Dependence(false, columns);
    }

    /** For tables that snowmig did not build, or for none. */
    static SideBuild of(Map<String, RelationName> relations, Map<String, String> missing) {
        return new SideBuild(
                relations, missing, Set.of(), Map.of(), Set.of(), Map.of(), Map.of(), Map.of(), List.of(), 0, 0);
    }
}
