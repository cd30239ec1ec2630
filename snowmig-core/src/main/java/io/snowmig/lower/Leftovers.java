package io.snowmig.lower;

import io.snowmig.bind.Frame;
import io.snowmig.bind.Queries;
import io.snowmig.lower.value.Logic;
import io.snowmig.lower.value.Terms;
import io.snowmig.lower.write.Targets;
import io.snowmig.read.DottedName;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Statement;
import io.snowmig.tree.Trees;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of a table that a loop has still to deal with, as its text names them. */
record Leftovers(Relation from, @Nullable Expr where) {
    /** {@code column = @variable}, either way round, by their keys. */
    record Equality(String column, String variable) {
        static @Nullable Equality of(Expr condition) {
            if (!(condition.form() instanceof Form.Binary test) || test.operator() != Operator.EQUAL) {
                return null;
            }
            boolean turned = test.left().form() instanceof Form.Variable;
            String column = columnOf(turned ? test.right() : test.left());
            return !column.isEmpty() && (turned ? test.left() : test.right()).form() instanceof Form.Variable variable
                    ? new Equality(column, Frame.key(variable.name()))
                    : null;
        }
    }

    /** Those for whose sake the loop goes on: {@code WHILE EXISTS (...)} or {@code WHILE (SELECT COUNT(*) ...) > 0}. */
    static @Nullable Leftovers awaited(Loop loop) {
        Expr test = loop.test();
        boolean none = test.form() instanceof Form.Unary not && not.operator() == Operator.NOT;
        Form form = none ? Trees.children(test).get(0).form() : test.form();
        Query query = null;
        if (form instanceof Form.Exists exists && !Queries.isAggregated(exists.query())) {
            query = exists.query();
        } else if (form instanceof Form.Binary compared
                && compared.left().form() instanceof Form.Subquery count
                && isRowCount(count.query())
                && compared.right().constant() instanceof BigDecimal zero
                && zero.signum() == 0
                && Set.of(Operator.GREATER, Operator.NOT_EQUAL, Operator.EQUAL).contains(compared.operator())) {
            query = count.query();
            none ^= compared.operator() == Operator.EQUAL;
        }
        return query != null && none == loop.until() ? of(query) : null;
    }

    static @Nullable Leftovers of(Query query) {
        return query.with().isEmpty()
                        && query.offset() == null
                        && query.body() instanceof Select select
                        && select.from() != null
                        && select.groupBy().isEmpty()
                        && select.having() == null
                ? new Leftovers(select.from(), select.where())
                : null;
    }

    /** Those that a write adds, changes or removes. */
    static @Nullable Leftovers of(Statement write) {
        if (write instanceof Dml.Insert insert) {
            return insert.query() == null ? null : of(insert.query());
        }
        if (write instanceof Dml.Delete delete && delete.with().isEmpty()) {
            return new Leftovers(Objects.requireNonNullElse(delete.from(), delete.target()), delete.where());
        }
        return write instanceof Dml.Update update && update.with().isEmpty()
                ? new Leftovers(Objects.requireNonNullElse(update.from(), update.target()), update.where())
                : null;
    }

    boolean isSame(@Nullable Leftovers other) {
        return other != null && spelled().equals(other.spelled());
    }

    boolean isInTableOf(@Nullable Leftovers other) {
        return other != null
                && from instanceof Relation.Named one
                && other.from instanceof Relation.Named two
                && Targets.isSameName(one.name(), two.name());
    }

    /** Whether a row is no longer among them once the UPDATE has written its constants. */
    boolean areLeftBy(Dml.Update update, Interpreter routine) {
        Map<String, Expr> constants = new HashMap<>();
        update.assignments().stream()
                .filter(each -> each.value().form() instanceof Form.Literal)
                .forEach(each -> constants.put(columnOf(each.target()), each.value()));
        Rewriter written = Trees.replacing(part -> constants.get(columnOf(part)));
        return !(from instanceof Relation.Join)
                && Exprs.conjuncts(where).stream()
                        .filter(condition -> !Terms.hasSubquery(condition))
                        .map(written::expr)
                        .anyMatch(condition -> !Trees.any(condition, part -> part.form() instanceof Form.Name)
                                && Logic.isNever(routine.condition(condition)));
    }

    /** The key of the column that the text names; empty for any other expression. */
    static String columnOf(Expr syntax) {
        return syntax.form() instanceof Form.Name name ? Frame.key(DottedName.last(name.parts())) : "";
    }

    /** Without the letter case of names, nor a lone table's alias. */
    private List<Object> spelled() {
        boolean lone = from instanceof Relation.Named && (where == null || !Terms.hasSubquery(where));
        Rewriter folding = Trees.replacing(part -> part.form() instanceof Form.Name name
                ? part.with(new Form.Name(lone ? List.of(columnOf(part)) : Rewriter.map(name.parts(), Frame::key)))
                : part.form() instanceof Form.Variable variable
                        ? part.with(new Form.Variable(Frame.key(variable.name())))
                        : null);
        return List.of(
                from instanceof Relation.Named table && lone
                        ? Rewriter.map(table.name(), Frame::key)
                        : folding.relation(from),
                Objects.requireNonNullElse(folding.optional(where), Exprs.TRUE));
    }

    static boolean isRowCount(Query query) {
        return Queries.items(query).get(0).expr().form() instanceof Form.Call call
                && call.name().startsWith("COUNT")
                && call.window() == null
                && call.arguments().stream()
                        .allMatch(counted -> counted.form() instanceof Form.Star || counted.constant() != null);
    }
}
