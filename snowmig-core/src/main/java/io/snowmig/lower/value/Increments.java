package io.snowmig.lower.value;

import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Trees;
import io.snowmig.type.SqlType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Joins two branches that each add to the same value, as {@code IF c SET @total += 5} does. A CASE around both would
 * hold that value twice, and so double with every such IF; here the CASE goes around what is added.
 */
public final class Increments {
    /** A smaller value may as well be repeated. */
    private static final int LEAST_TERMS = 4;

    private static final int MOST_STEPS = 8;

    private Increments() {}

    public static Expr chosen(Expr condition, Expr then, Expr otherwise) {
        if (!(condition.form() instanceof Form.Literal)) {
            List<Expr> theirs = steps(otherwise);
            for (Expr base : steps(then)) {
                if (!Trees.isSmallerThan(base, LEAST_TERMS)
                        && theirs.stream().anyMatch(step -> step.form().equals(base.form()))) {
                    Expr first = regrown(then, base, base, (amount, none) -> Logic.chosen(condition, amount, none));
                    Expr both = first == null
                            ? null
                            : regrown(otherwise, base, first, (amount, none) -> Logic.chosen(condition, none, amount));
                    return both == null ? Logic.chosen(condition, then, otherwise) : both;
                }
            }
        }
        return Logic.chosen(condition, then, otherwise);
    }

    /** The value, the one that it adds to, and so on. */
    private static List<Expr> steps(Expr value) {
        List<Expr> steps = new ArrayList<>();
        for (Expr step = value; step != null && steps.size() < MOST_STEPS; step = addedTo(step)) {
            steps.add(step);
        }
        return steps;
    }

    private static @Nullable Expr addedTo(Expr value) {
        if (value.form() instanceof Form.Conversion conversion && conversion.style() == null) {
            return conversion.operand();
        }
        if (value.form() instanceof Form.Binary sum
                && Set.of(Operator.ADD, Operator.SUBTRACT, Operator.CONCAT).contains(sum.operator())) {
            return prepends(sum) ? sum.right() : sum.left();
        }
        return null;
    }

    /** What is added is the smaller operand. */
    private static boolean prepends(Form.Binary sum) {
        for (int terms = LEAST_TERMS; sum.operator() != Operator.SUBTRACT && terms < Keeper.LARGEST; terms *= 2) {
            if (Trees.isSmallerThan(sum.right(), terms)) {
                return false;
            }
            if (Trees.isSmallerThan(sum.left(), terms)) {
                return true;
            }
        }
        return false;
    }

    /**
     * The steps from {@code base} to {@code value}, taken from {@code start} with guarded amounts. Null if one of them
     * could change {@code start} even by adding nothing.
     */
    private static @Nullable Expr regrown(Expr value, Expr base, Expr start, BinaryOperator<Expr> guard) {
        if (!holds(value.type(), start.type())) {
            return null;
        }
        if (value.form().equals(base.form())) {
            return start;
        }
        Expr inner = regrown(Objects.requireNonNull(addedTo(value)), base, start, guard);
        if (inner == null) {
            return null;
        }
        SqlType type = value.type()
                .withNullable(value.type().nullable() || inner.type().nullable());
        if (value.form() instanceof Form.Conversion conversion) {
            return new Expr(
                    new Form.Conversion(inner, null, conversion.lenient(), conversion.stated()), type, value.span());
        }
        Form.Binary sum = (Form.Binary) value.form();
        Expr amount = prepends(sum) ? sum.left() : sum.right();
        if (amount.kind().isPadded()
                || !(amount.kind().isText() || amount.kind().isExact())) {
            return null;
        }
        Expr none = Exprs.literal(
                amount.kind().isText() ? "" : BigDecimal.ZERO, amount.type().withNullable(false));
        Expr guarded = guard.apply(amount, none);
        return new Expr(
                prepends(sum)
                        ? new Form.Binary(sum.operator(), guarded, inner)
                        : new Form.Binary(sum.operator(), inner, guarded),
                type,
                value.span());
    }

    /** Whether every value of the second type is unchanged as one of the first. */
    private static boolean holds(SqlType type, SqlType other) {
        if (type.kind().isText() && other.kind().isText()) {
            return type.kind() == other.kind()
                    && !type.kind().isPadded()
                    && (type.isMax() || (!other.isMax() && type.length() >= other.length()));
        }
        return type.kind().isExact()
                && other.kind().isExact()
                && type.scale() >= other.scale()
                && type.precision() - type.scale() >= other.precision() - other.scale();
    }
}
