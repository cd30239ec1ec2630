package io.snowmig.load;

import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectKind;
import io.snowmig.catalog.ObjectName;
import io.snowmig.naming.Naming;
import io.snowmig.tree.Ddl;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Statements;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the {@link Logs} among the tables that some objects write. */
final class LogFinder {
    private static final Pattern LOG_LIKE =
            Pattern.compile("(.*_)?((etl|run|load|audit|error|job)?logs?|logging|audit\\w*|errors?|trace)(_.*)?");

    /** Beside a column of such a name, a count of some rows is no figure of the business. */
    private static final Pattern OF_A_STEP =
            Pattern.compile("err(or)?_(message|msg|number)|(proc|procedure|sp|step|package|job)_name");

    private final Survey survey;
    private final List<ObjectName> procedures;
    private final Map<ObjectName, List<Write>> writes;

    private final List<Definition> objects;

    LogFinder(Survey survey, List<Definition> objects) {
        this.survey = survey;
        this.objects = objects;
        this.procedures = objects.stream()
                .filter(object -> object.kind() == ObjectKind.PROCEDURE)
                .map(Definition::name)
                .toList();
        this.writes = procedures.stream()
                .flatMap(procedure -> survey.ownWrites(procedure).stream())
                .collect(Collectors.groupingBy(Write::table, LinkedHashMap::new, Collectors.toList()));
    }

    Logs find(Set<ObjectName> needed) {
        Set<ObjectName> pure = new LinkedHashSet<>(writes.keySet());
        pure.removeAll(needed);
        SingleRows rows = new SingleRows(survey);
        pure.removeIf(table -> certainWrites(table).stream().noneMatch(write -> write.is(Write.Kind.INSERT)));
        Set<ObjectName> doubtful = pure.stream()
                .filter(table -> isCalledALog(table)
                        && certainWrites(table).stream()
                                .noneMatch(write -> write.is(Write.Kind.INSERT) && rows.isSetBased(write)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        boolean changed = !pure.isEmpty();
        while (changed) {
            Provenance provenance = new Provenance(survey, procedures, Set.copyOf(pure));
            changed = pure.removeIf(table -> !describesRun(table, provenance));
        }
        doubtful.addAll(pure);
        if (!doubtful.isEmpty()) {
            Set<ObjectName> besideWork = new HashSet<>();
            procedures.stream()
                    .filter(procedure -> works(procedure, doubtful))
                    .forEach(procedure ->
                            besideWork.addAll(survey.writes(procedure).keySet()));
            doubtful.retainAll(besideWork);
            pure.retainAll(besideWork);
            objects.forEach(object -> pure.removeAll(shown(object)));
            doubtful.removeAll(pure);
        }
        return new Logs(pure, doubtful);
    }

    static boolean isCalledALog(ObjectName table) {
        return LOG_LIKE.matcher(Naming.snake(table.name())).matches();
    }

    /** A name in a string of dynamic SQL says nothing of what is written. */
    private List<Write> certainWrites(ObjectName table) {
        return writes.getOrDefault(table, List.of()).stream()
                .filter(write -> !isCalledALog(table) || !(write.statement() instanceof Ddl.Module))
                .toList();
    }

    /** The tables whose rows the object gives to its readers. */
    private Set<ObjectName> shown(Definition object) {
        Set<ObjectName> tables = new HashSet<>();
        if (object instanceof Definition.Module module) {
            Statements.walk(module.syntax(), statement -> {
                if (statement instanceof Ddl.View
                        || (statement instanceof Dml.SelectRows select
                                && select.into().isEmpty())) {
                    tables.addAll(survey.reads(statement, module.name()));
                }
            });
        }
        return tables;
    }

    private boolean describesRun(ObjectName table, Provenance provenance) {
        List<Write> all = certainWrites(table);
        Set<ObjectName> inserters = all.stream()
                .filter(write -> write.is(Write.Kind.INSERT))
                .map(Write::procedure)
                .collect(Collectors.toSet());
        boolean named = isCalledALog(table);
        if (!named
                && all.stream()
                        .anyMatch(write -> write.is(Write.Kind.CLEAR) && inserters.contains(write.procedure()))) {
            return false;
        }
        Provenance.Kind kind = Stream.concat(
                        all.stream().map(provenance::of),
                        survey.table(table).columns().stream()
                                .flatMap(column -> Stream.ofNullable(column.defaultValue()))
                                .map(value -> provenance.of(value, table)))
                .reduce(Provenance.Kind.CONSTANT, Provenance.Kind::and);
        boolean tellsOfSteps = survey.table(table).columns().stream()
                .anyMatch(
                        column -> OF_A_STEP.matcher(Naming.snake(column.name())).matches());
        return named
                ? kind != Provenance.Kind.DATA
                : kind == Provenance.Kind.RUN || (kind == Provenance.Kind.COUNT && tellsOfSteps);
    }

    /** Whether it moves or returns sets of rows, as a load or a report does. */
    private boolean works(ObjectName procedure, Set<ObjectName> logs) {
        SingleRows rows = new SingleRows(survey);
        if (survey.writes(procedure).keySet().stream().anyMatch(table -> !logs.contains(table))) {
            return !rows.isApplicationProcedure(procedure, table -> !logs.contains(table));
        }
        return survey.reached(procedure).stream()
                .flatMap(each -> survey.catalog().find(each).stream())
                .anyMatch(each -> !shown(each).isEmpty());
    }
}
