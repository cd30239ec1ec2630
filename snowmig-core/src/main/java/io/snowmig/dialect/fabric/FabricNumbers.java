package io.snowmig.dialect.fabric;

import io.snowmig.dialect.sql.Analytics;
import io.snowmig.dialect.sql.Arithmetic;
import io.snowmig.dialect.sql.Decimals;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.Kind;
import io.snowmig.dialect.sql.NumberMask;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Site;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.Value;
import io.snowmig.text.Quotes;
import io.snowmig.tree.Operator;

/** Snowflake's decimal arithmetic on Fabric. T-SQL cuts a quotient off, so it is given more digits, and then rounded. */
final class FabricNumbers {
    private final Pen pen;

    FabricNumbers(Pen pen) {
        this.pen = pen;
    }

    Value arithmetic(Value node, Operator operator, Value left, Value right) {
        if (left.is(Kind.FLOAT) || right.is(Kind.FLOAT)) {
            return node;
        }
        if (operator == Operator.DIVIDE) {
            if (!node.type().hasScale()) {
                return pen.rewrite(node, Difference.DIVISION_SCALE, "$1", quotient(left, right));
            }
            pen.rewrite(left, Difference.DIVISION_SCALE, "$1", widened(left));
            return pen.wrap(
                    node,
                    Difference.DIVISION_SCALE,
                    "cast($1 as decimal(38," + node.type().scale() + "))");
        }
        if (!Decimals.mayLoseDigits(node)) {
            Decimals.expectOperands(node, operator, pen);
            return Decimals.fitted(node, operator, pen);
        }
        if (operator != Operator.MULTIPLY) {
            node.parts().forEach(term -> exact(term, "decimal(37,12)"));
            return node;
        }
        boolean both = node.parts().stream().allMatch(FabricNumbers::isFine);
        if (node.parts().stream().noneMatch(Value::isNeverNull)) {
            node.parts()
                    .forEach(factor -> exact(
                            factor, both ? "decimal(18,12)" : isFine(factor) ? "decimal(21,12)" : "decimal(16,6)"));
        }
        return pen.wrap(node, Difference.DIVISION_SCALE, "cast($1 as decimal(28,12))");
    }

    private static boolean isFine(Value value) {
        return value.type().lineage().isQuotient() || value.type().scale() > 6;
    }

    private void exact(Value operand, String type) {
        if (!operand.isNeverNull()) {
            pen.rewrite(
                    operand, Difference.DIVISION_SCALE, "$1", ToFabric.HELPERS.call("snowflake_exact", operand, type));
        }
    }

    Snippet quotient(Value dividend, Value divisor) {
        if (dividend.is(Kind.FLOAT) || divisor.is(Kind.FLOAT)) {
            return Snippet.of("$1 / $2", dividend, divisor);
        }
        if (dividend.type().hasScale() && divisor.type().hasScale()) {
            return Snippet.of(
                    "cast($1 / $2 as decimal(38," + Arithmetic.quotientScale(dividend.type()) + "))",
                    widened(dividend),
                    divisor);
        }
        Decimals.dropZeros(dividend, pen);
        return ToFabric.HELPERS.call("snowflake_divide", dividend, divisor);
    }

    private static Snippet widened(Value dividend) {
        return Snippet.of("cast($1 as decimal(30," + (Arithmetic.quotientScale(dividend.type()) + 2) + "))", dividend);
    }

    static Value formatted(Site site, NumberMask mask) {
        Snippet rounded = Snippet.of(
                "round(cast($1 as decimal(38,12)), $2)",
                site.get(0),
                mask.fraction().length());
        Snippet text = Snippet.of(
                "iif($1 < 0, $2, $3) + iif(abs($1) >= $4, $5, format(abs($1), $6, 'en-US'))",
                rounded,
                Quotes.single("-" + mask.currency()),
                Quotes.single(mask.currency()),
                mask.limit(),
                Quotes.single(mask.overflow()),
                Quotes.single(mask.pattern()));
        text = mask.compact() ? text : Snippet.of("right(space($2) + $1, $2)", text, mask.width());
        if (mask.optionalDigits() > 0) {
            text = Snippet.of(
                    "left($1, len($1) - $2) + replace(rtrim(replace(right($1, $2), '0', ' ')), ' ', '0')",
                    text,
                    mask.optionalDigits());
            text = mask.compact() ? text : Snippet.of("left($1 + space($2), $2)", text, mask.width());
        }
        return site.rewrite(Difference.TEXT_CONVERSION, "$1", text);
    }

    /** T-SQL's average of integers is an integer, and any other is cut off. */
    Value average(Site site) {
        Value value = site.get(0);
        if (value.type().hasScale()) {
            int scale = site.node().type().scale();
            pen.wrap(value, Difference.AVERAGE_SCALE, "cast($1 as decimal(38," + (scale + 2) + "))");
            return pen.wrap(site.node(), Difference.AVERAGE_SCALE, "cast($1 as decimal(38," + scale + "))");
        }
        return value.is(Kind.FLOAT) ? site.node() : Analytics.average(site, ToFabric.HELPERS);
    }
}
