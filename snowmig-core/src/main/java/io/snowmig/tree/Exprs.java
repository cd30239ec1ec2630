package io.snowmig.tree;

import io.snowmig.diagnostic.Span;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the small bound expressions that every stage needs. */
public final class Exprs {
    public static final Expr NULL = Expr.of(new Form.Literal(null), SqlType.NULL);
    public static final Expr TRUE = Expr.of(new Form.Literal(true), SqlType.BOOLEAN.withNullable(false));
    public static final Expr FALSE = Expr.of(new Form.Literal(false), SqlType.BOOLEAN.withNullable(false));

    private Exprs() {}

    public static Expr literal(@Nullable Object value, SqlType type) {
        return Expr.of(new Form.Literal(value), type.withNullable(value == null));
    }

    public static Expr integer(long value) {
        return literal(BigDecimal.valueOf(value), value == (int) value ? SqlType.INT : SqlType.BIGINT);
    }

    public static Expr text(String value) {
        return literal(value, SqlType.sized(TypeKind.VARCHAR, Math.max(1, value.length())));
    }

    public static Expr call(String name, SqlType type, Expr... arguments) {
        return Expr.of(new Form.Call(name, List.of(arguments)), type);
    }

    public static Expr column(Alias relation, String name, SqlType type) {
        return Expr.of(new Form.Column(relation, name), type);
    }

    /** A comparison of two operands that already have one type. */
    public static Expr compare(Expr left, Operator operator, Expr right) {
        return Expr.of(new Form.Binary(operator, left, right), SqlType.BOOLEAN);
    }

    public static Expr isNull(Expr operand, boolean negated) {
        return Expr.of(new Form.IsNull(operand, negated), SqlType.BOOLEAN.withNullable(false));
    }

    public static Expr not(Expr condition) {
        if (condition.constant() instanceof Boolean value) {
            return value ? FALSE : TRUE;
        }
        return new Expr(new Form.Unary(Operator.NOT, condition), condition.type(), condition.span());
    }

    /** A CASE of one branch, with the type of its result. */
    public static Expr when(Expr condition, Expr result, @Nullable Expr otherwise) {
        boolean nullable = otherwise == null
                || otherwise.type().nullable()
                || result.type().nullable();
        return Expr.of(
                new Form.Case(null, List.of(new Form.When(condition, result)), otherwise),
                result.type().withNullable(nullable));
    }

    /** All of the conditions, or null if there is none. */
    public static @Nullable Expr and(List<Expr> conditions) {
        if (conditions.size() < 2) {
            return conditions.isEmpty() ? null : conditions.get(0);
        }
        return Expr.of(new Form.Logical(Operator.AND, List.copyOf(conditions)), SqlType.BOOLEAN);
    }

    public static Expr and(@Nullable Expr first, Expr second) {
        List<Expr> conditions = new ArrayList<>(conjuncts(first));
        conditions.addAll(conjuncts(second));
        return Objects.requireNonNullElse(and(conditions), TRUE);
    }

    /** The conditions that AND joins, without any plain TRUE. */
    public static List<Expr> conjuncts(@Nullable Expr condition) {
        if (condition == null || Boolean.TRUE.equals(condition.constant())) {
            return List.of();
        }
        if (!(condition.form() instanceof Form.Logical logical) || logical.operator() != Operator.AND) {
            return List.of(condition);
        }
        List<Expr> conjuncts = new ArrayList<>();
        for (Expr operand : logical.operands()) {
            conjuncts.addAll(conjuncts(operand));
        }
        return conjuncts;
    }

    public static Expr rowCount() {
        return call("COUNT", SqlType.INT.withNullable(false), Expr.untyped(new Form.Star(List.of()), Span.NONE));
    }

    /** A column's name, not yet bound. */
    public static Expr name(String column, Span span) {
        return Expr.untyped(new Form.Name(List.of(column)), span);
    }

    public static boolean isVariable(Expr value, String name) {
        return value.form() instanceof Form.Variable variable && variable.name().equalsIgnoreCase(name);
    }

    public static boolean isWindowed(Expr value) {
        return value.form() instanceof Form.Call call && call.window() != null;
    }
}
