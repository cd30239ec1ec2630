package io.snowmig.dump;

import io.snowmig.tree.Operator;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.util.Objects;

/** The operators that dumps hold, where their result is exact. */
final class Arithmetic {
    private static final int LONGEST_TEXT = 16_000_000;

    private static final int LONGEST_BYTES = 8000;

    private Arithmetic() {}

    static Constant negate(Constant operand) {
        if (operand.value() instanceof BigDecimal number) {
            boolean unsigned = operand.type().kind() == TypeKind.TINYINT;
            return new Constant(number.negate(), unsigned ? SqlType.of(TypeKind.SMALLINT) : operand.type());
        }
        if (operand.value() instanceof Double number) {
            return new Constant(0 - number, operand.type());
        }
        if (operand.value() != null) {
            throw new Unknown("only a number has a sign");
        }
        return operand;
    }

    static Constant apply(Operator operator, Constant left, Constant right, Evaluator evaluator) {
        SqlType type = Constant.common(left.type(), right.type());
        if (left.value() == null || right.value() == null) {
            return new Constant(null, type);
        }
        if (operator == Operator.ADD && type.kind().isText()) {
            String text = evaluator.convert(left, type).value()
                    + (String) evaluator.convert(right, type).value();
            return joined(text, type, left.type().isMax() || right.type().isMax());
        }
        if (type.kind() == TypeKind.DATETIME
                && (operator == Operator.ADD || operator == Operator.SUBTRACT)
                && left.value() instanceof LocalDateTime time
                && right.type().kind().isInteger()) {
            long days = ((BigDecimal) right.value()).intValue();
            return evaluator.convert(new Constant(time.plusDays(operator == Operator.ADD ? days : -days), type), type);
        }
        if (type.kind().isExact() && type.kind() != TypeKind.BIT) {
            BigDecimal one = (BigDecimal) Objects.requireNonNull(evaluator
                    .convert(left, left.type().kind().isExact() ? left.type() : type)
                    .value());
            BigDecimal other = (BigDecimal) Objects.requireNonNull(evaluator
                    .convert(right, right.type().kind().isExact() ? right.type() : type)
                    .value());
            BigDecimal result = exact(operator, one, other, type);
            // Beyond this the server gives up digits of the fraction.
            if (type.precision() * 2 < SqlType.MAX_PRECISION || type.kind() != TypeKind.DECIMAL || type.scale() == 0) {
                SqlType wide = SqlType.decimal(Math.max(result.precision(), result.scale()), result.scale());
                return evaluator.convert(
                        new Constant(result, wide),
                        type.kind() == TypeKind.DECIMAL && wide.precision() <= SqlType.MAX_PRECISION ? wide : type);
            }
        }
        throw new Unknown("the operator " + operator.symbol() + " is not evaluated for "
                + type.kind().sqlName());
    }

    /** Text that is put together from parts, none of them {@code max}, is cut at 8,000 bytes. */
    static Constant joined(String text, SqlType type, boolean unlimited) {
        requireHeld(text.length());
        if (unlimited) {
            return new Constant(text, Constant.unlimited(type));
        }
        int length = Math.min(text.length(), type.kind().isUnicode() ? LONGEST_BYTES / 2 : LONGEST_BYTES);
        SqlType sized = SqlType.sized(Constant.unlimited(type).kind(), Math.max(1, length));
        return new Constant(text.substring(0, length), sized.withCollation(type.collation()));
    }

    private static BigDecimal exact(Operator operator, BigDecimal one, BigDecimal other, SqlType type) {
        if (operator == Operator.DIVIDE && type.kind().isInteger() && other.signum() != 0) {
            return one.divide(other, 0, RoundingMode.DOWN);
        }
        return switch (operator) {
            case ADD -> one.add(other);
            case SUBTRACT -> one.subtract(other);
            case MULTIPLY -> one.multiply(other);
            default -> throw new Unknown("the operator " + operator.symbol() + " is not evaluated for these values");
        };
    }

    /** A text that doubles from line to line would fill the heap. */
    static void requireHeld(long length) {
        if (length > LONGEST_TEXT) {
            throw new Unknown("it builds a text of more than 16 million characters");
        }
    }
}
