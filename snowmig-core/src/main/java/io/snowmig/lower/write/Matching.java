package io.snowmig.lower.write;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Span;
import io.snowmig.function.Failures;
import io.snowmig.lower.table.Scanned;
import io.snowmig.lower.value.Logic;
import io.snowmig.lower.value.Precautions;
import io.snowmig.lower.value.Stage;
import io.snowmig.lower.value.Terms;
import io.snowmig.result.ModelColumn;
import io.snowmig.rule.Rule;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Correlation;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.OrderItem;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each row of an UPDATE's or DELETE's table once, beside whether the statement changes it and what it reads for it. */
record Matching(Site site, Span span) {
    static final Rule ONE_MATCH = Rule.trap(
            "write-one-match",
            "An UPDATE or DELETE changes a row once however many rows it joins, where a join would repeat the row.");

    /** A condition of fewer terms than this is repeated for each column, rather than given a step of its own. */
    private static final int SHORT_CONDITION = 16;

    /** @param wanted the expressions that were asked for, as they are computed from this relation */
    record Rows(Relation from, List<Expr> old, Expr matched, List<Expr> wanted) {}

    /**
     * @param limit the statement's TOP
     * @param assigned as for {@link Lineage#trace}
     * @param preferred which of several matches counts
     * @param single whether it is known that no row has several
     * @param uses how often the condition will be written
     */
    record Request(
            Relation from,
            Target target,
            @Nullable String assigned,
            Expr where,
            Select.@Nullable Top limit,
            List<Expr> wanted,
            int uses,
            List<OrderItem> preferred,
            boolean single) {
        Request(
                Relation from,
                Target target,
                @Nullable String assigned,
                Expr where,
                Select.@Nullable Top limit,
                List<Expr> wanted,
                int uses) {
            this(from, target, assigned, where, limit, wanted, uses, List.of(), false);
        }
    }

    Rows match(Request request) {
        Target target = request.target();
        Expr where =
                Failures.canFail(request.where()) || request.wanted().stream().anyMatch(Failures::canFail)
                        ? Precautions.condition(request.where(), site.reached())
                        : Logic.and(request.where(), target.table().guard(site.reached()));
        Spread spread = Spread.of(site, target.table());
        if (spread != null) {
            return inEachPass(request, where, spread);
        }
        boolean lateral = !request.preferred().isEmpty()
                && Targets.leaves(request.from()).stream()
                        .anyMatch(leaf -> !Correlation.outerColumns(leaf).isEmpty());
        OuterJoins joins = target.whole() && request.limit() == null && !lateral
                ? OuterJoins.of(request.from(), target.alias(), where, new Uniqueness(site))
                : null;
        if (joins == null) {
            return byRowId(request, where);
        }
        if (!joins.single() && !request.single()) {
            return firstMatches(request, joins);
        }
        Rows rows = new Rows(
                Lineage.replaced(joins.from(), target.relation()), target.old(), joins.matched(), request.wanted());
        if (request.uses() < 2 || Trees.isSmallerThan(rows.matched(), SHORT_CONDITION)) {
            return rows;
        }
        Stage stage = stage(target);
        Rows staged = staged(stage, rows, target);
        return new Rows(
                stage.read(Terms.rows(rows.from(), Exprs.TRUE)), staged.old(), staged.matched(), staged.wanted());
    }

    /** Of the passes that match a row, the last one counts. */
    private Rows inEachPass(Request request, Expr where, Spread spread) {

        Rewriter all = spread.rewriter();
        return new Matching(site.outsideLoops(), span)
                .match(new Request(
                        spread.before(request.from()),
                        request.target(),
                        request.assigned(),
                        all.expr(where),
                        null,
                        all.all(request.wanted()),
                        request.uses(),
                        spread.order(true),
                        spread.slices(request.target().table()) && !(request.from() instanceof Relation.Join)));
    }

    /** Reads the table once, so its row ids need not be the same from one evaluation to the next. */
    private Rows firstMatches(Request request, OuterJoins joins) {
        Target target = numbered(request, Target.Numbering.ANY_ORDER);
        Relation from = Lineage.replaced(joins.from(), target.relation());
        Stage stage = stage(target);
        Rows staged = staged(stage, new Rows(from, target.old(), joins.matched(), request.wanted()), target);
        Expr misses = Exprs.when(joins.matched(), Exprs.integer(0), Exprs.integer(1));
        Expr first = isFirst(
                target,
                Stream.concat(Stream.of(Terms.ascending(misses)), request.preferred().stream())
                        .toList(),
                request.wanted(),
                from);
        return new Rows(
                stage.read(Terms.rows(from, Exprs.TRUE).withQualify(first)),
                staged.old(),
                staged.matched(),
                staged.wanted());
    }

    /** The general form: the statement's own FROM and WHERE find row ids, which are joined back to the table. */
    private Rows byRowId(Request request, Expr where) {
        Target target = numbered(request, Target.Numbering.STABLE);
        Relation from = Lineage.replaced(request.from(), target.relation());
        Stage found = new Stage(site.binder(), target.table().name() + "_matches");
        Expr id = found.add("row_id", target.id());
        List<Expr> wanted = Rewriter.map(request.wanted(), value -> found.carry(value, Correlation.aliases(from)));
        Select rows = Terms.rows(from, where);
        if (from instanceof Relation.Join || !target.whole()) {
            rows = rows.withQualify(isFirst(target, request.preferred(), request.wanted(), from));
        }
        Relation matches = found.read(rows);
        if (request.limit() != null) {
            site.context()
                    .note(
                            span,
                            Code.ARBITRARY_ORDER,
                            "The write has a limit and no order, so SQL Server may change any of the rows.");
            Stage first = new Stage(site.binder(), target.table().name() + "_first_matches");
            Query cut = Query.of(Terms.rows(matches, Exprs.isNull(Terms.nullable(id), true))
                            .withTop(request.limit()))
                    .withOrderBy(List.of(Terms.ascending(id)));
            id = first.carry(id, Set.of(found.alias()));
            wanted = Rewriter.map(wanted, value -> first.carry(value, Set.of(found.alias())));
            matches = first.read(cut);
        }
        Scanned all = Scanned.of(
                Objects.requireNonNull(target.numbered()), target.table().name(), site.binder());
        int width = target.old().size();
        Relation joined = new Relation.Join(
                Relation.JoinKind.LEFT,
                all.relation(),
                matches,
                Terms.equal(id, all.columns().get(width)),
                Span.NONE);
        return new Rows(joined, all.columns().subList(0, width), Exprs.isNull(Terms.nullable(id), true), wanted);
    }

    /** Of several matches, the one with the least values, so that the choice is the same each time. */
    private Expr isFirst(Target target, List<OrderItem> order, List<Expr> wanted, Relation from) {
        Set<Alias> relations = Correlation.aliases(from);
        // A pass is told apart by its number already.
        order.stream()
                .filter(key -> key.expr().form() instanceof Form.Column)
                .forEach(key -> relations.remove(Correlation.relationOf(key.expr())));
        Set<Form> own = new HashSet<>(Rewriter.map(target.old(), Expr::form));
        List<Expr> read = wanted.stream()
                .flatMap(value -> Correlation.outerColumns(value).stream())
                .filter(column -> relations.contains(Correlation.relationOf(column)) && !own.contains(column.form()))
                .toList();
        if (!read.isEmpty() && from instanceof Relation.Join) {
            site.context()
                    .note(
                            span,
                            Code.ARBITRARY_ORDER,
                            "If several rows match one that is written, SQL Server may take the values of any of them.");
        }
        return site.context()
                .fire(
                        ONE_MATCH,
                        Terms.equal(
                                Terms.rowNumber(List.of(target.id()), Terms.settled(order, read)), Exprs.integer(1)));
    }

    private Target numbered(Request request, Target.Numbering numbering) {
        return new Lineage(site, span)
                .trace(Lineage.leaf(request.from(), request.target().alias()), request.assigned(), numbering);
    }

    private Stage stage(Target target) {
        return new Stage(site.binder(), target.table().name() + "_matched");
    }

    private static Rows staged(Stage stage, Rows rows, Target target) {
        List<Expr> old = new ArrayList<>();
        for (ModelColumn column : target.table().shape().modelColumns()) {
            old.add(stage.add(column.target(), rows.old().get(old.size())));
        }
        List<Expr> wanted = Rewriter.map(rows.wanted(), value -> stage.carry(value, Correlation.aliases(rows.from())));
        return new Rows(rows.from(), old, stage.add("is_matched", Terms.nullable(rows.matched())), wanted);
    }
}
