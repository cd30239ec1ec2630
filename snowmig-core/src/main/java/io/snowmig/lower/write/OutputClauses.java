package io.snowmig.lower.write;

import io.snowmig.bind.BoundQuery;
import io.snowmig.bind.Queries;
import io.snowmig.bind.WriteScope;
import io.snowmig.diagnostic.Span;
import io.snowmig.lower.value.Terms;
import io.snowmig.result.ModelColumn;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Query;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The OUTPUT clauses of one write. They are bound first, over rows that stand in for {@code inserted} and {@code deleted}. */
final class OutputClauses {
    private static final SqlType ACTION = SqlType.sized(TypeKind.NVARCHAR, 10).withNullable(false);

    private final Site site;
    private final List<Dml.Output> outputs;
    private final List<BoundQuery> bound;
    private final Map<String, Integer> positions;
    private final Alias inserted;
    private final Alias deleted;
    private final Alias merge;
    private final Span span;

    /** @param positions the place in the table of each column that is one of its own */
    OutputClauses(
            Site site,
            List<Dml.Output> outputs,
            WriteScope scope,
            List<ModelColumn> columns,
            Map<String, Integer> positions,
            Span span) {
        this.site = site;
        this.outputs = outputs;
        this.positions = positions;
        this.span = span;
        this.inserted = site.context().newAlias("inserted");
        this.deleted = site.context().newAlias("deleted");
        this.merge = site.context().newAlias("merge");
        List<ModelColumn> row = columns.stream()
                .filter(column -> positions.containsKey(column.target()))
                .map(column -> new ModelColumn(
                        column.source(), column.target(), column.type().withNullable(true), column.caveats()))
                .toList();
        ModelColumn action =
                new ModelColumn("$action", "action", site.frame().session().collate(ACTION), Set.of());
        WriteScope all = scope.withRow(inserted, row).withRow(deleted, row).withRow(merge, List.of(action));
        this.bound = Rewriter.map(outputs, output -> all.query(Query.of(Select.of(output.items(), null))));
    }

    /** The items of all the clauses, which the write must carry to where {@link #emit} reads them. */
    List<Expr> values() {
        return bound.stream()
                .flatMap(each -> Terms.values(each.query()).stream())
                .toList();
    }

    /** Writes the rows into their tables, and returns those of a clause that has no INTO. */
    @Nullable
    BoundQuery emit(List<Expr> carried, Select changed, List<Expr> before, List<Expr> after, Expr action) {
        Map<Form, Expr> values = new HashMap<>();
        positions.forEach((name, position) -> {
            values.put(new Form.Column(deleted, name), before.get(position));
            values.put(new Form.Column(inserted, name), after.get(position));
        });
        values.put(new Form.Column(merge, "action"), action);
        Iterator<Expr> next = Terms.substituting(values).all(carried).iterator();
        BoundQuery returned = null;
        for (int i = 0; i < outputs.size(); i++) {
            List<Select.Item> items = Rewriter.map(Queries.items(bound.get(i).query()), item -> item.with(next.next()));
            List<ModelColumn> columns = new ArrayList<>();
            for (ModelColumn column : bound.get(i).columns()) {
                columns.add(site.binder()
                        .column(
                                column.source(),
                                column.target(),
                                items.get(columns.size()).expr()));
            }
            Dml.Output output = outputs.get(i);
            Select wanted = output.ofOldRows() && !action.isNullLiteral()
                    ? Terms.filtered(changed, Exprs.compare(action, Operator.NOT_EQUAL, Exprs.text("INSERT")))
                    : changed;
            BoundQuery rows = new BoundQuery(Query.of(wanted.withItems(items)), List.copyOf(columns));
            if (output.into().isEmpty()) {
                returned = rows;
            } else if (!site.tables().ignoreWrite(output.into(), site.frame().owner(), span)) {
                new Inserts(site.withoutLimit(), span)
                        .insert(site.writable(output.into(), span), output.columns(), rows);
            }
        }
        return returned;
    }
}
