package io.snowmig.load;

import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectName;
import io.snowmig.read.DottedName;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Select;
import io.snowmig.tree.Statement;
import io.snowmig.type.TypeKind;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Recognises a load that deletes exactly the keys which it then inserts, as dbt's delete+insert does. */
public record Replacements(Survey survey) {
    /** @param writes all that the load does to the table */
    public @Nullable String key(ObjectName load, Definition.Table table, List<Write> writes) {
        if (writes.size() != 2
                || !(writes.get(0).statement() instanceof Dml.Delete delete)
                || !(writes.get(1).statement() instanceof Dml.Insert insert)
                || delete.top() != null
                || insert.top() != null
                || !delete.with().isEmpty()
                || !insert.with().isEmpty()
                || delete.from() instanceof Relation.Join
                || !runsOnceInARow(load, writes.get(0).procedure(), delete, insert)
                || delete.where() == null
                || !(delete.where().form() instanceof Form.Quantified among)
                || among.all()
                || among.comparison() != Operator.EQUAL
                || !(among.operand().form() instanceof Form.Name deleted)) {
            return null;
        }
        ObjectName user = writes.get(0).procedure();
        Definition.Table source = wholeTable(among.query(), user);
        Query rows = insert.query();
        if (source == null
                || rows == null
                || source.name().equals(table.name())
                || !source.equals(wholeTable(rows, user))) {
            return null;
        }
        Definition.Column key = table.column(DottedName.last(deleted.parts()));
        Definition.Column listed = selected(among.query(), 0, source);
        List<Definition.@Nullable Column> filled = InsertedRows.columns(insert.columns(), table).stream()
                .map(name -> table.column(name))
                .toList();
        // Text would have to be matched by its collation, and dbt matches it exactly.
        boolean same = key != null
                && listed != null
                && (key.type().kind().isExact() || key.type().kind() == TypeKind.DATE)
                && key.type().sameDomain(listed.type())
                && filled.size() == InsertedRows.values(rows).get(0).size()
                && filled.contains(key)
                && listed.equals(selected(rows, filled.indexOf(key), source));
        return same ? Objects.requireNonNull(key).name() : null;
    }

    private boolean runsOnceInARow(ObjectName load, ObjectName writer, Statement first, Statement second) {
        boolean[] adjacent = {false};
        Bodies.rewrite(survey.catalog().find(writer).orElseThrow(), statements -> {
            adjacent[0] |= Collections.indexOfSubList(statements, List.of(first, second)) >= 0;
            return statements;
        });
        List<ObjectName> callers = survey.reached(load).stream()
                .filter(each -> survey.reached(each).contains(writer))
                .toList();
        long calls = callers.stream()
                .flatMap(each -> survey.calls(each).stream())
                .filter(call -> callers.contains(call.callee()))
                .count();
        return adjacent[0]
                && calls == callers.size() - 1
                && callers.stream()
                        .noneMatch(each -> survey.contains(
                                each,
                                statement -> statement instanceof Statement.While
                                        || (statement instanceof Statement.SetOption option
                                                && option.options().contains("ROWCOUNT"))));
    }

    /** The table of which the query gives a row for each row. */
    private Definition.@Nullable Table wholeTable(Query query, ObjectName user) {
        return query.body() instanceof Select select
                        && query.with().isEmpty()
                        && query.limit() == null
                        && query.offset() == null
                        && select.top() == null
                        && select.where() == null
                        && select.having() == null
                        && select.groupBy().isEmpty()
                        && select.from() instanceof Relation.Named named
                        && survey.catalog().resolve(named.name(), user).orElse(null) instanceof Definition.Table table
                ? table
                : null;
    }

    private static Definition.@Nullable Column selected(Query query, int place, Definition.Table source) {
        return InsertedRows.values(query).get(0).get(place).form() instanceof Form.Name name
                ? source.column(DottedName.last(name.parts()))
                : null;
    }
}
