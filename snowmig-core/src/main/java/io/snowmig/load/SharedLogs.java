package io.snowmig.load;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.catalog.ObjectName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A log that holds the loads' watermarks or run ids has to be a model, even while refused procedures write to it in SQL
 * Server. The model lacks their rows, so it serves only the loads that never see those.
 */
public final class SharedLogs {
    private final Survey survey;
    private final Set<ObjectName> loads;
    private final Set<ObjectName> needed;
    private final Map<List<ObjectName>, Partition> accessed = new HashMap<>();
    private final Map<List<ObjectName>, Partition> written = new HashMap<>();

    /** @param needed tables that are written like logs, and reach other tables */
    public SharedLogs(Survey survey, Set<ObjectName> loads, Set<ObjectName> needed) {
        this.survey = survey;
        this.loads = loads;
        this.needed = needed;
    }

    /** @param converted the writes to it that models make */
    public boolean has(ObjectName table, List<Write> converted) {
        SingleRows rows = new SingleRows(survey);
        return needed.contains(table)
                || (LogFinder.isCalledALog(table)
                        && converted.stream().noneMatch(write -> write.is(Write.Kind.INSERT) && rows.isSetBased(write))
                        && survey.catalog().objects().stream()
                                .noneMatch(object -> object.kind() == ObjectKind.VIEW
                                        && survey.tablesBehind(object).contains(table)));
    }

    /** The loads that use the table themselves, and may see what one of the outside procedures writes there. */
    public List<ObjectName> exposed(ObjectName table, Set<ObjectName> outside, Predicate<ObjectName> isConverted) {
        return loads.stream()
                .filter(isConverted)
                .filter(load -> outside.contains(load)
                        ? reads(load, table)
                        : (reads(load, table) || writes(load, table))
                                && !keepsApart(load, table, outside, isConverted, new HashSet<>()))
                .toList();
    }

    private boolean writes(ObjectName load, ObjectName table) {
        return survey.ownWrites(load).stream().anyMatch(write -> write.table().equals(table));
    }

    private boolean reads(ObjectName load, ObjectName table) {
        return survey.reached(load).stream()
                .anyMatch(each -> (each.equals(load) || !loads.contains(each))
                        && survey.ownReads(each).contains(table));
    }

    /** A helper's rows are those that its callers name. */
    private boolean keepsApart(
            ObjectName load,
            ObjectName table,
            Set<ObjectName> outside,
            Predicate<ObjectName> isConverted,
            Set<ObjectName> asked) {
        Partition own =
                accessed.computeIfAbsent(List.of(load, table), key -> new Partitions(survey, load, table).find());
        if (own.isOnlyAdded()
                || outside.stream()
                        .allMatch(other -> own.avoids(written.computeIfAbsent(
                                List.of(other, table), key -> new Partitions(survey, other, table).written())))) {
            return true;
        }
        List<ObjectName> callers = loads.stream()
                .filter(isConverted)
                .filter(caller -> survey.calls(caller).stream()
                        .anyMatch(call -> call.callee().equals(load)))
                .toList();
        return asked.add(load)
                && !callers.isEmpty()
                && callers.stream()
                        .allMatch(caller -> keepsApart(caller, table, outside, isConverted, new HashSet<>(asked)));
    }
}
