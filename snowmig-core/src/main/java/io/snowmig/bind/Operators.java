package io.snowmig.bind;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.function.Failures;
import io.snowmig.rule.Collating;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Rewriter;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import io.snowmig.typing.Coercion;
import io.snowmig.typing.Types;
import java.math.BigDecimal;
import java.util.List;

/** Types the arithmetic, bitwise and concatenation operators. */
final class Operators {
    private final ExpressionBinder expressions;
    private final Coercion coercion;

    Operators(ExpressionBinder expressions) {
        this.expressions = expressions;
        this.coercion = expressions.coercion();
    }

    Expr unary(Operator operator, Expr operand, Span span) {
        Expr number = operand.kind() == TypeKind.NULL ? coercion.to(operand, SqlType.INT) : operand;
        if (operator == Operator.BIT_NOT
                ? !isBits(number.kind())
                : !number.kind().isNumeric()) {
            throw invalid(operator, number.kind(), span);
        }
        if (operator == Operator.BIT_NOT) {
            return new Expr(new Form.Unary(operator, number), number.type(), span);
        }
        if (number.kind() == TypeKind.TINYINT) {
            number = coercion.to(number, SqlType.of(TypeKind.SMALLINT));
        }
        if (number.constant() instanceof BigDecimal exact) {
            return new Expr(
                    new Form.Literal(exact.negate()),
                    number.type(),
                    number.span().isKnown() ? span : Span.NONE);
        }
        return new Expr(
                number.constant() instanceof Double value ? new Form.Literal(-value) : new Form.Unary(operator, number),
                number.type(),
                span);
    }

    Expr binary(Operator operator, Expr left, Expr right, Span span) {
        TypeKind kind = Types.higher(left.kind(), right.kind());
        boolean sequence = kind.isText() || kind.isBinary();
        if (operator == Operator.CONCAT || (operator == Operator.ADD && sequence)) {
            return concatenation(left, right, kind.isBinary(), span);
        }
        if ((kind == TypeKind.DATETIME || kind == TypeKind.SMALLDATETIME)
                && (operator == Operator.ADD || operator == Operator.SUBTRACT)) {
            return new Calls(expressions).apply(new Form.Call("$DATETIME_" + operator, List.of(left, right)), span);
        }
        if (kind == TypeKind.NULL) {
            return Exprs.literal(null, SqlType.INT);
        }
        boolean bitwise = operator == Operator.BIT_AND || operator == Operator.BIT_OR || operator == Operator.BIT_XOR;
        boolean valid = bitwise
                ? isBits(kind)
                : kind.isNumeric() && kind != TypeKind.BIT && (operator != Operator.MODULO || kind.isExact());
        if (!valid) {
            throw invalid(operator, kind, span);
        }
        SqlType higher = (left.kind() == kind ? left : right).type();
        Expr first = number(left, higher);
        Expr second = number(right, higher);
        SqlType type = kind == TypeKind.DECIMAL
                ? Types.decimalResult(operator, Types.asDecimal(first), Types.asDecimal(second))
                : SqlType.of(kind);
        boolean mayDivideByZero = (operator == Operator.DIVIDE || operator == Operator.MODULO)
                && !(second.constant() instanceof Number divisor && divisor.doubleValue() != 0);
        boolean nullable = first.type().nullable() || second.type().nullable() || mayDivideByZero;
        boolean caught = mayDivideByZero && coercion.session().catchesErrors();
        return new Expr(
                new Form.Binary(operator, first, caught ? Failures.divisor(second, first) : second),
                type.withNullable(nullable),
                span);
    }

    /** Exact numbers keep their own precision and scale, which decide the result's. */
    private Expr number(Expr operand, SqlType higher) {
        return operand.kind().isExact() && higher.kind().isExact() ? operand : coercion.to(operand, higher);
    }

    private Expr concatenation(Expr left, Expr right, boolean binary, Span span) {
        List<Expr> parts = Rewriter.map(List.of(left, right), part -> {
            if (binary) {
                return part.kind().isBinary() ? part : coercion.to(part, SqlType.sized(TypeKind.VARBINARY, 1));
            }
            return part.kind().isText() ? part : coercion.to(part, Types.asText(part.type()));
        });
        SqlType first = parts.get(0).type();
        SqlType second = parts.get(1).type();
        TypeKind kind = Types.higher(first.kind(), second.kind());
        long length = first.isMax() || second.isMax() ? SqlType.MAX : (long) first.length() + second.length();
        SqlType type = Types.sized(
                        first.kind().isPadded() && second.kind().isPadded() ? kind : Types.varying(kind), length)
                .withCollation(Collating.common(parts))
                .withNullable(first.nullable() || second.nullable());
        return new Expr(new Form.Binary(Operator.CONCAT, parts.get(0), parts.get(1)), type, span);
    }

    private static boolean isBits(TypeKind kind) {
        return kind.isInteger() || kind == TypeKind.BIT;
    }

    private static Refusal invalid(Operator operator, TypeKind kind, Span span) {
        return new Refusal(
                span,
                Code.INVALID_QUERY,
                "The operator " + operator.symbol() + " does not take " + kind.sqlName() + ".");
    }
}
