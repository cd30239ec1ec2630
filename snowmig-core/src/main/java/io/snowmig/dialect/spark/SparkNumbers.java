package io.snowmig.dialect.spark;

import io.snowmig.dialect.sql.Analytics;
import io.snowmig.dialect.sql.Arithmetic;
import io.snowmig.dialect.sql.Decimals;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.Idioms;
import io.snowmig.dialect.sql.Kind;
import io.snowmig.dialect.sql.NumberMask;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Site;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.Type;
import io.snowmig.dialect.sql.Value;
import io.snowmig.tree.Operator;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Snowflake's decimal arithmetic on Spark. Past 38 digits Spark gives up fractional ones, so the scale of a result is
 * set by the precision that its operands are given.
 */
final class SparkNumbers {
    private static final int AVERAGE_GAIN = 4;
    private static final int AMPLE_SCALE = 12;
    private static final Map<Operator, String> OF_ANY_TYPE = Map.of(
            Operator.MULTIPLY,
            "snowflake_multiply",
            Operator.ADD,
            "snowflake_add",
            Operator.SUBTRACT,
            "snowflake_subtract");

    private final Pen pen;

    SparkNumbers(Pen pen) {
        this.pen = pen;
    }

    Value special(String handler, Site site) {
        if (handler.equals("div0")) {
            Object dividend = dividend(site.get(0), site.get(1));
            return Idioms.division(
                    site,
                    dividend == null
                            ? quotient(site.get(0), site.get(1))
                            : Snippet.of("$1 / $2", dividend, site.get(1)));
        }
        if (handler.equals("round")) {
            boolean even = site.string(2, "a mode").equalsIgnoreCase("HALF_TO_EVEN");
            return site.rewrite(
                    Difference.FUNCTION_NAME, even ? "bround($1, $2)" : "round($1, $2)", site.get(0), site.get(1));
        }
        Type type = site.get(0).type();
        if (type.hasScale()) {
            int wanted = site.node().type().scale();
            // What is rounded twice needs many digits the first time.
            int scale =
                    wanted - AVERAGE_GAIN >= type.scale() ? wanted - AVERAGE_GAIN : Math.max(type.scale(), AMPLE_SCALE);
            pen.wrap(site.get(0), Difference.AVERAGE_SCALE, "cast($1 as decimal(28," + scale + "))");
            return scale + AVERAGE_GAIN == site.node().type().scale()
                    ? site.node()
                    : pen.wrap(
                            site.node(),
                            Difference.AVERAGE_SCALE,
                            "round($1, $2)",
                            site.node().type().scale());
        }
        return site.node().is(Kind.FLOAT) ? site.node() : Analytics.average(site, ToSpark.HELPERS);
    }

    static Value formatted(Site site, NumberMask mask) {
        Snippet rounded =
                Snippet.of("round($1, $2)", site.get(0), mask.fraction().length());
        Snippet text = Snippet.of(
                "concat(if($1 < 0, '-', ''), $2if(abs($1) >= $3, $4, format_number(abs($1), $5)))",
                rounded,
                mask.currency().isEmpty() ? Snippet.NOTHING : Snippet.of("'$', "),
                mask.limit(),
                Pen.string(mask.overflow()),
                Pen.string(mask.pattern()));
        text = mask.compact() ? text : Snippet.of("lpad($1, $2)", text, mask.width());
        if (mask.optionalDigits() > 0) {
            text = Snippet.of("regexp_replace($1, $2, '')", text, "'0{1," + mask.optionalDigits() + "}$'");
            text = mask.compact() ? text : Snippet.of("rpad($1, $2)", text, mask.width());
        }
        return site.rewrite(Difference.TEXT_CONVERSION, "$1", text);
    }

    Value arithmetic(Value node, Operator operator, Value left, Value right) {
        if (operator == Operator.DIVIDE) {
            Object dividend = dividend(left, right);
            if (dividend == null) {
                return pen.rewrite(node, Difference.DIVISION_SCALE, "$1", quotient(left, right));
            }
            if (!dividend.equals(left)) {
                pen.rewrite(left, Difference.DIVISION_SCALE, "$1", dividend);
            }
            return node;
        }
        if (operator == Operator.MULTIPLY && node.is(Kind.INTEGER)) {
            widenFactor(left, right);
        }
        if (Decimals.mayLoseDigits(node) && OF_ANY_TYPE.containsKey(operator)) {
            return pen.rewrite(
                    node,
                    Difference.DIVISION_SCALE,
                    "$1",
                    ToSpark.HELPERS.call(OF_ANY_TYPE.get(operator), left, right));
        }
        Decimals.expectOperands(node, operator, pen);
        return Decimals.fitted(node, operator, pen);
    }

    /** Cast so that the quotient has just Snowflake's scale, and is rounded once. Null if only the types tell how. */
    private static @Nullable Object dividend(Value left, Value right) {
        Type a = left.type();
        Type b = right.type();
        if (a.is(Kind.FLOAT) || b.is(Kind.FLOAT) || a.is(Kind.NULL) || b.is(Kind.NULL)) {
            return left;
        }
        // Spark never keeps fewer than six digits, so a whole dividend suits any divisor.
        if (a.hasScale() && (b.hasScale() || a.isWhole())) {
            int digits = Type.MOST_DIGITS - (b.hasScale() ? b.scale() : 0);
            return Snippet.of("cast($1 as decimal(" + digits + "," + Arithmetic.quotientScale(a) + "))", left);
        }
        return null;
    }

    private Snippet quotient(Value left, Value right) {
        Decimals.dropZeros(left, pen);
        Object dividend = left.type().hasScale()
                ? Snippet.of("cast($1 as decimal(38," + left.type().scale() + "))", left)
                : left;
        return ToSpark.HELPERS.call("snowflake_divide", dividend, right);
    }

    /** Spark's literals and most of its functions have 32 bits, which a product with a large factor soon exceeds. */
    private void widenFactor(Value left, Value right) {
        Value factor = right.constant() instanceof BigDecimal ? right : left;
        Value other = factor.equals(right) ? left : right;
        if (factor.expr().constant() instanceof BigDecimal literal
                && literal.precision() > 3
                && other.name().isEmpty()) {
            pen.rewrite(factor, Difference.TYPE_NAME, "$1", literal.toPlainString() + "L");
        }
    }
}
