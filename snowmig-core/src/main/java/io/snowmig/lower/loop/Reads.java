package io.snowmig.lower.loop;

import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.function.Failures;
import io.snowmig.lower.table.Table;
import io.snowmig.lower.table.Tables;
import io.snowmig.lower.value.Terms;
import io.snowmig.rule.Context;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Body;
import io.snowmig.tree.Correlation;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Trees;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds where the body of a loop reads tables, through the CTEs that it has made. */
public final class Reads {
    /**
     * @param rows the SELECT in whose FROM clause the table stands
     * @param outer the SELECTs of which that is a subquery
     */
    public record Read(Table table, Alias alias, Query rows, List<Select> outer, Span span) {
        /** Its rows beside those of the outer SELECTs, as they matter only for outer rows that pass their conditions. */
        Select inContext() {
            Select all = select();
            for (Select around : outer) {
                if (around.from() != null) {
                    all = Terms.filtered(
                            all.withFrom(new Relation.Join(
                                    Relation.JoinKind.CROSS,
                                    Objects.requireNonNull(all.from()),
                                    around.from(),
                                    null,
                                    Span.NONE)),
                            Objects.requireNonNullElse(around.where(), Exprs.TRUE));
                }
            }
            return all;
        }

        Select select() {
            return (Select) rows.body();
        }

        List<Expr> row() {
            return Rewriter.map(
                    table.shape().modelColumns(), column -> Exprs.column(alias, column.target(), column.type()));
        }

        /** The places of the columns that it reads. */
        public Set<Integer> columns() {
            return places(Terms.exists(rows));
        }

        public Set<Integer> sortedBy() {
            return rows.orderBy().stream()
                    .flatMap(key -> places(key.expr()).stream())
                    .collect(Collectors.toSet());
        }

        private Set<Integer> places(Expr value) {
            List<Form> row = Rewriter.map(row(), Expr::form);
            Set<Integer> read = new HashSet<>();
            Trees.walk(
                    value,
                    part -> {
                        if (part.form() instanceof Form.Column && row.contains(part.form())) {
                            read.add(row.indexOf(part.form()));
                        }
                    },
                    relation -> {});
            return read;
        }
    }

    private final Tables tables;
    private final Context context;
    private final Alias since;
    private final Predicate<Table> sought;
    private final Set<Alias> followed = new HashSet<>();
    private final List<Read> found = new ArrayList<>();
    private @Nullable Refusal refusal;

    private Reads(Tables tables, Context context, Alias since, Predicate<Table> sought) {
        this.tables = tables;
        this.context = context;
        this.since = since;
        this.sought = sought;
    }

    /** @param since the alias that was made as the loop began; those of its body have higher numbers */
    public static Reads of(List<Expr> values, Predicate<Table> sought, Alias since, Tables tables, Context context) {
        Reads reads = new Reads(tables, context, since, sought);
        values.forEach(reads.new Search()::expr);
        return reads;
    }

    public List<Read> all() {
        return found;
    }

    /** Why one of the values does not convert, if one is known not to. */
    public @Nullable Refusal refusal() {
        return refusal;
    }

    public boolean reaches(Alias cte) {
        return followed.contains(cte);
    }

    private final class Search extends Rewriter {
        private @Nullable Query around;
        private final Deque<Select> outer = new ArrayDeque<>();

        @Override
        public Expr expr(Expr expr) {
            if (refusal == null && Failures.isRefused(expr)) {
                refusal = Terms.cause(expr);
            }
            return super.expr(expr);
        }

        @Override
        public Query query(Query query) {
            Query enclosing = around;
            boolean nested = enclosing != null && enclosing.body() instanceof Select select && outer.offerFirst(select);
            around = query;
            super.query(query);
            around = enclosing;
            if (nested) {
                outer.pop();
            }
            return query;
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // An arm of a set operation has no query of its own.
        public Body body(Body body) {
            if (body instanceof Select && (around == null || around.body() != body)) {
                return query(Query.of(body));
            }
            return super.body(body);
        }

        @Override
        public Relation relation(Relation relation) {
            Alias alias = Correlation.aliasOf(relation);
            Table table = alias == null ? null : tables.holderOf(relation);
            if (alias != null && table != null && sought.test(table)) {
                if (alias.id() > since.id()) {
                    found.add(new Read(
                            table, alias, Objects.requireNonNull(around), List.copyOf(outer), relation.span()));
                }
                return relation;
            }
            if (relation instanceof Relation.Scan scan
                    && scan.origin() instanceof Relation.CteRef cte
                    && cte.name().id() > since.id()
                    && followed.add(cte.name())) {
                Optional.ofNullable(context.definition(cte)).ifPresent(new Search()::query);
            }
            return super.relation(relation);
        }
    }
}
