package io.snowmig.load;

import io.snowmig.catalog.Definition;
import io.snowmig.catalog.Names;
import io.snowmig.catalog.ObjectName;
import io.snowmig.read.DottedName;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Statements;
import io.snowmig.tree.Trees;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What the text of two loads says of the part that each plays in a table which they share. */
record Roles(Survey survey, ObjectName table) {

    /** Whether both only update it, and neither names a column that the other assigns. */
    boolean updateApart(ObjectName one, ObjectName other) {
        return leavesAlone(one, other) && leavesAlone(other, one);
    }

    private boolean leavesAlone(ObjectName load, ObjectName updater) {
        Definition.Table definition = survey.table(table);
        List<Write> writes = writes(updater);
        Set<String> changed = Names.caseless();
        definition.columns().stream()
                .filter(column -> writes.stream().anyMatch(write -> write.updates(column, definition)))
                .forEach(column -> changed.add(column.name()));
        return writes.stream().allMatch(write -> write.statement() instanceof Dml.Update)
                && !uses(load, part -> isAmong(part, changed))
                && survey.routines(load).all().stream()
                        .noneMatch(routine -> Bodies.contains(
                                routine.syntax(),
                                each -> Statements.children(each).isEmpty()
                                        && survey.reads(each, routine.name()).contains(table)
                                        && Bodies.uses(each, part -> part.form() instanceof Form.Star)))
                && writes(load).stream()
                        .flatMap(write -> Write.assignedBy(write.statement()).stream())
                        .noneMatch(changed::contains);
    }

    /**
     * Whether a load that only changes rows may be clearing the way for one that adds some: by closing old versions from
     * the same source, or by deleting a window. A purge of old rows is not.
     */
    boolean mayMakeRoom(ObjectName changer, ObjectName filler) {
        Set<ObjectName> shared = survey.reads(changer);
        shared.remove(table);
        Set<ObjectName> sources = writes(filler).stream()
                .flatMap(write -> survey.copiedBy(write).stream())
                .collect(Collectors.toSet());
        // Behind a CTE or a temporary table, any table that it reads may be the source.
        shared.retainAll(sources.isEmpty() ? survey.reads(filler) : sources);
        return !shared.isEmpty()
                || writes(changer).stream().anyMatch(write -> write.is(Write.Kind.DELETE) && !isPurge(write));
    }

    private static boolean isPurge(Write write) {
        return write.statement() instanceof Dml.Delete delete
                && Exprs.conjuncts(delete.where()).stream()
                        .anyMatch(condition -> condition.form() instanceof Form.Binary test
                                && test.left().form() instanceof Form.Name
                                && (test.operator() == Operator.LESS || test.operator() == Operator.LESS_OR_EQUAL))
                && Exprs.conjuncts(delete.where()).stream()
                        .noneMatch(condition -> condition.form() instanceof Form.Binary test
                                && (test.operator() == Operator.GREATER
                                        || test.operator() == Operator.GREATER_OR_EQUAL));
    }

    /** Whether the load only adds rows that its own text spells out, keys included, as those of unknown members are. */
    boolean onlySeeds(ObjectName load) {
        return Set.of(table).containsAll(survey.reads(load))
                && writes(load).stream()
                        .allMatch(write -> write.kinds().equals(Set.of(Write.Kind.INSERT))
                                && survey.table(table).columns().stream()
                                        .allMatch(
                                                column -> column.identity() == null || write.supplies(column.name())));
    }

    /** Whether it fills the table from others, which a reset does not. */
    boolean copies(ObjectName load) {
        return writes(load).stream()
                .anyMatch(write -> write.is(Write.Kind.INSERT) && new SingleRows(survey).isSetBased(write));
    }

    /** Whether it fills another table with the help of this one's rows. */
    boolean passesOn(ObjectName load) {
        return survey.writes(load).values().stream()
                .flatMap(List::stream)
                .anyMatch(write -> !write.table().equals(table)
                        && write.is(Write.Kind.INSERT)
                        && write.isToTarget()
                        && new SingleRows(survey).isSetBased(write)
                        && survey.reads(write.statement(), write.procedure()).contains(table)
                        && !LogFinder.isCalledALog(write.table()));
    }

    /** Whether the writer may be recording how far the reader has got: by moving a watermark, or by flagging all rows as done. */
    boolean mayMarkProgress(ObjectName writer, ObjectName reader) {

        return !copies(writer)
                && writes(writer).stream()
                        .anyMatch(write -> write.statement() instanceof Dml.Update update
                                && !(update.from() instanceof Relation.Join)
                                && Exprs.conjuncts(update.where()).stream()
                                        .noneMatch(test -> Trees.any(test, part -> Trees.subquery(part) != null))
                                && (flagsAll(update, reader) || movesMark(update, reader)));
    }

    private boolean flagsAll(Dml.Update update, ObjectName reader) {
        Set<String> flags = Names.caseless();
        flags.addAll(Write.assignedBy(update));
        return update.assignments().stream().noneMatch(each -> hasColumn(each.value()))
                && Exprs.conjuncts(update.where()).stream()
                        .noneMatch(test ->
                                Trees.any(test, part -> part.form() instanceof Form.Name && !isAmong(part, flags)))
                && uses(
                        reader,
                        part -> (part.form() instanceof Form.IsNull
                                        || part.form() instanceof Form.InList
                                        || (part.form() instanceof Form.Binary
                                                && Trees.children(part).stream()
                                                        .anyMatch(side -> side.constant() != null)))
                                && Trees.any(part, operand -> isAmong(operand, flags)));
    }

    /** A stamp on the rows that the reader copies is none. */
    private boolean movesMark(Dml.Update update, ObjectName reader) {
        if (survey.writes(reader).values().stream()
                .flatMap(List::stream)
                .anyMatch(write -> survey.copiedBy(write).contains(table))) {
            return false;
        }
        Set<String> marks = Names.caseless();
        update.assignments().stream()
                .filter(each -> each.value().constant() == null && !hasColumn(each.value()))
                .forEach(each ->
                        marks.add(each.target().form() instanceof Form.Name name ? DottedName.last(name.parts()) : ""));
        return uses(reader, part -> isAmong(part, marks));
    }

    /** Outside its subqueries, and as more than a date part. */
    private boolean hasColumn(Expr value) {
        return value.form() instanceof Form.Name name
                ? name.parts().size() > 1
                        || survey.table(table).column(name.parts().get(0)) != null
                : Trees.children(value).stream().anyMatch(this::hasColumn);
    }

    private static boolean isAmong(Expr value, Set<String> columns) {
        return value.form() instanceof Form.Name name && columns.contains(DottedName.last(name.parts()));
    }

    private boolean uses(ObjectName load, Predicate<Expr> test) {
        return survey.routines(load).all().stream().anyMatch(routine -> Bodies.uses(routine.syntax(), test));
    }

    private List<Write> writes(ObjectName load) {
        return survey.writes(load).getOrDefault(table, List.of());
    }
}
