package io.snowmig.translate;

import io.snowmig.cast.NumberCasts;
import io.snowmig.cast.TextCasts;
import io.snowmig.rule.Context;
import io.snowmig.rule.Division;
import io.snowmig.rule.Rule;
import io.snowmig.rule.Sql;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;

/** Arithmetic, bitwise and concatenation operators. */
record Arithmetic(Context context) {
    static final Rule INTEGER_DIVISION = Rule.trap(
            "integer-division", "SQL Server drops the fraction when it divides integers, and Snowflake keeps it.");
    static final Rule DECIMAL_DIVISION = Rule.trap(
            "decimal-division",
            "SQL Server cuts a quotient at a scale that the types decide; Snowflake rounds it at 6 to 12 places.");
    static final Rule DECIMAL_SCALE = Rule.trap(
            "decimal-scale",
            "SQL Server and Snowflake keep different numbers of places in a product, or in a sum of over 38 digits.");
    static final Rule CONCATENATION = Rule.trap(
            "string-plus", "Between strings, + joins them in SQL Server and adds them as numbers in Snowflake.");
    static final Rule BITWISE = Rule.syntax("bitwise", "Snowflake has functions in place of &, |, ^ and ~.");

    /** Snowflake rounds a product at this many places, unless a factor has more. */
    private static final int PRODUCT_PLACES = 12;
    /** Enough places beyond the result's that rounding twice does no harm, and the most that leaves room for digits. */
    private static final int SPARE_PLACES = 10;

    private static final int MOST_WIDENED_PLACES = 24;

    Expr binary(Form.Binary binary, SqlType type) {
        Expr left = binary.left();
        Expr right = binary.right();
        return switch (binary.operator()) {
            case CONCAT -> concatenation(left, right, type);
            case BIT_AND -> context.fire(BITWISE, Sql.of("bitand($1, $2)", left, right));
            case BIT_OR -> context.fire(BITWISE, Sql.of("bitor($1, $2)", left, right));
            case BIT_XOR -> context.fire(BITWISE, Sql.of("bitxor($1, $2)", left, right));
            case MODULO -> Sql.of("mod($1, $2)", left, divisor(right));
            default -> type.kind().isApproximate() ? approximate(binary, type) : exact(binary, type);
        };
    }

    Expr inverted(Expr operand) {
        String idiom = switch (operand.kind()) {
            case BIT -> "1 - $1";
            case TINYINT -> "255 - $1";
            default -> "bitnot($1)";
        };
        return context.fire(BITWISE, Sql.of(idiom, operand));
    }

    private Expr approximate(Form.Binary binary, SqlType type) {
        Expr right = binary.operator() == Operator.DIVIDE ? divisor(binary.right()) : binary.right();
        Expr result = Expr.of(new Form.Binary(binary.operator(), binary.left(), right), type);
        return type.kind() == TypeKind.REAL ? NumberCasts.roundedToReal(result, context) : result;
    }

    private Expr exact(Form.Binary binary, SqlType type) {
        Expr left = binary.left();
        Expr right = binary.right();
        if (binary.operator() == Operator.DIVIDE) {
            Expr quotient = Division.truncated(left, divisor(right), type.scale());
            return context.fire(type.kind().isInteger() ? INTEGER_DIVISION : DECIMAL_DIVISION, quotient);
        }
        int widest = Math.max(left.type().scale(), right.type().scale());
        int exactScale = binary.operator() == Operator.MULTIPLY
                ? left.type().scale() + right.type().scale()
                : widest;
        Expr result = Expr.of(binary, type);
        if (exactScale > Math.max(widest, PRODUCT_PLACES)) {
            int places = Math.min(
                    exactScale, Math.max(type.scale(), Math.min(type.scale() + SPARE_PLACES, MOST_WIDENED_PLACES)));
            result = context.fire(DECIMAL_SCALE, widenedProduct(left, right, places));
        } else if (exactScale > type.scale()) {
            context.fire(DECIMAL_SCALE);
        }
        return exactScale > type.scale() ? Sql.cast(result, type) : result;
    }

    /** Widens the factor that has the fewer whole digits. */
    private static Expr widenedProduct(Expr left, Expr right, int places) {
        boolean widenLeft = left.type().precision() - left.type().scale()
                <= right.type().precision() - right.type().scale();
        Expr factor = widenLeft ? left : right;
        Expr widened = Sql.cast(
                factor,
                SqlType.decimal(
                        SqlType.MAX_PRECISION, Math.max(places, factor.type().scale())));
        return Sql.of("$1 * $2", widenLeft ? widened : left, widenLeft ? right : widened);
    }

    private Expr concatenation(Expr left, Expr right, SqlType type) {
        context.fire(CONCATENATION);
        if (type.isMax() || left.type().length() + right.type().length() <= type.length()) {
            return Sql.of("$1 || $2", left, right);
        }
        // One cut at the end of a chain does the work of a cut at every step.
        Expr limit = Exprs.integer(type.length());
        boolean cutAlready = left.form() instanceof Form.Call call
                && call.name().equals("LEFT")
                && limit.equals(call.arguments().get(1));
        Expr start = cutAlready ? ((Form.Call) left.form()).arguments().get(0) : left;
        return context.fire(TextCasts.CUT, Sql.of("left($1 || $2, $3)", start, right, limit));
    }

    /** One that fails where it is zero needs no guard. */
    private Expr divisor(Expr value) {
        return value.form() instanceof Form.Call call && call.name().equalsIgnoreCase("snowmig_divisor")
                ? value
                : Division.guarded(value, context);
    }
}
