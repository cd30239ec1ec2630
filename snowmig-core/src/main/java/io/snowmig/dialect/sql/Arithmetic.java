package io.snowmig.dialect.sql;

import io.snowmig.dialect.Lineage;
import io.snowmig.lex.Dialect;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Syntax;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;

/** The types of sums, products and quotients, by the rules of Snowflake and of Spark. */
public final class Arithmetic {
    private static final int ADDED_SCALE = 6;
    private static final int USUAL_SCALE = 12;

    private static final Pattern DATE_NAME = Pattern.compile("(?i)date$|^date_|_(at|on|dt|day)$|^dob$");

    private Arithmetic() {}

    static Type of(Operator operator, Value left, Value right, Dialect source) {
        Type a = left.type();
        Type b = right.type();
        boolean additive = operator == Operator.ADD || operator == Operator.SUBTRACT;
        if (a.is(Kind.INTERVAL) || b.is(Kind.INTERVAL)) {
            Value interval = a.is(Kind.INTERVAL) ? left : right;
            Type other = a.is(Kind.INTERVAL) ? b : a;
            boolean ofDate = !interval.isConstruct(Syntax.INTERVAL) || Interval.isOfDate(interval);
            return !additive ? Type.of(Kind.INTERVAL) : ofDate || other.isTimestamp() ? other : Type.TIMESTAMP;
        }
        if (a.isDated() || b.isDated()) {
            Type difference = source == Dialect.SPARK ? Type.of(Kind.INTERVAL) : Type.INTEGER;
            Type other = a.isDated() ? b : a;
            boolean subtractsDate = operator == Operator.SUBTRACT && (b.isDated() || isNamedAsDate(right));
            return subtractsDate
                    ? difference
                    : other.isNumber() || other.isUnknown() ? a.isDated() ? a : b : Type.UNKNOWN;
        }
        if (a.is(Kind.FLOAT) || b.is(Kind.FLOAT) || a.is(Kind.VARIANT) || b.is(Kind.VARIANT)) {
            return Type.FLOAT;
        }
        if (source == Dialect.SPARK && (a.is(Kind.TEXT) || b.is(Kind.TEXT))) {
            return Type.FLOAT;
        }
        if (subtractsDates(operator, left, right) && source == Dialect.SNOWFLAKE) {
            return Type.INTEGER;
        }
        if (!a.hasScale() || !b.hasScale()) {
            int places = operator == Operator.DIVIDE ? Lineage.QUOTIENT : Math.max(a.places(), b.places());
            return Type.UNKNOWN.from(a.lineage().or(b.lineage()).withDigits(places));
        }
        if (a.is(Kind.INTEGER) && b.is(Kind.INTEGER) && operator != Operator.DIVIDE) {
            return source == Dialect.SPARK ? a.or(b) : Type.INTEGER;
        }
        return source == Dialect.SPARK ? ofSpark(operator, left, right) : ofSnowflake(operator, a, b);
    }

    /** Whether both sides of a minus are dates, or likely to be. A test of the columns holds the guess to account. */
    public static boolean subtractsDates(Operator operator, Value left, Value right) {
        return operator == Operator.SUBTRACT
                && (right.is(Kind.DATE) || (isNamedAsDate(right) && (left.is(Kind.DATE) || isNamedAsDate(left))));
    }

    private static boolean isNamedAsDate(Value value) {
        Value column = value.isCallOf("MIN", "MAX", "LAG", "LEAD", "COALESCE") ? value.part(0) : value;
        return value.type().isUnknown() && DATE_NAME.matcher(column.name()).find();
    }

    /** The scale of a quotient or an average in Snowflake. */
    public static int quotientScale(Type dividend) {
        return Math.max(dividend.scale(), Math.min(dividend.scale() + ADDED_SCALE, USUAL_SCALE));
    }

    private static Type ofSnowflake(Operator operator, Type a, Type b) {
        int widest = Math.max(a.scale(), b.scale());
        if (operator == Operator.MULTIPLY) {
            int scale = Math.min(a.scale() + b.scale(), Math.max(widest, USUAL_SCALE));
            return Type.decimal(a.wholeDigits() + b.wholeDigits() + scale, scale);
        }
        if (operator == Operator.DIVIDE) {
            return Type.decimal(Type.MOST_DIGITS, quotientScale(a));
        }
        return Type.decimal(Math.max(a.wholeDigits(), b.wholeDigits()) + 1 + widest, widest);
    }

    private static Type ofSpark(Operator operator, Value left, Value right) {
        if (left.is(Kind.INTEGER) && right.is(Kind.INTEGER)) {
            return Type.FLOAT;
        }
        int a = wholeDigits(left);
        int b = wholeDigits(right);
        int s1 = left.type().scale();
        int s2 = right.type().scale();
        if (operator == Operator.MULTIPLY) {
            return fitted(a + b + 1, s1 + s2);
        }
        if (operator == Operator.DIVIDE) {
            return fitted(a + s2, Math.max(ADDED_SCALE, s1 + b + s2 + 1));
        }
        return fitted(operator == Operator.MODULO ? Math.min(a, b) : Math.max(a, b) + 1, Math.max(s1, s2));
    }

    /** Beside a decimal, Spark gives an integer literal only the digits that it has. */
    private static int wholeDigits(Value value) {
        if (!value.is(Kind.INTEGER)) {
            return value.type().wholeDigits();
        }
        return value.constant() instanceof BigDecimal literal
                ? literal.precision()
                : value.type().size() > 10 ? 20 : 10;
    }

    /** Past 38 digits Spark gives up fractional ones, down to six. */
    private static Type fitted(int wholeDigits, int scale) {
        int kept = wholeDigits + scale <= Type.MOST_DIGITS
                ? scale
                : Math.max(Type.MOST_DIGITS - wholeDigits, Math.min(scale, ADDED_SCALE));
        return Type.decimal(wholeDigits + kept, kept);
    }

    static Type sum(Type type, Dialect source) {
        if (type.is(Kind.DECIMAL)) {
            return Type.decimal(source == Dialect.SPARK ? type.size() + 10 : Type.MOST_DIGITS, type.scale());
        }
        return type.is(Kind.INTEGER) ? Type.INTEGER : type.isUnknown() ? type : Type.FLOAT;
    }

    static Type average(Type type, Dialect source) {
        if (source == Dialect.SPARK && type.is(Kind.DECIMAL)) {
            return Type.decimal(type.size() + 4, type.scale() + 4);
        }
        if (source == Dialect.SNOWFLAKE && type.hasScale()) {
            return Type.decimal(Type.MOST_DIGITS, quotientScale(type));
        }
        // To Snowflake, Spark's average of what is not known is held to be a double.
        boolean open = source == Dialect.SNOWFLAKE && (type.isUnknown() || type.isExact());
        return open ? Type.UNKNOWN.from(type.lineage().withDigits(Lineage.QUOTIENT)) : Type.FLOAT;
    }

    /** Over a window, Snowflake's average gains only three digits. */
    static Type windowAverage(Type type, Dialect source) {
        return source == Dialect.SNOWFLAKE && type.hasScale()
                ? Type.decimal(Type.MOST_DIGITS, type.scale() + 3)
                : average(type, source);
    }

    /** The type of ROUND, FLOOR and their like. */
    static Type rounded(List<Value> arguments) {
        Type type = arguments.get(0).type();
        Integer digits = arguments.size() > 1 ? arguments.get(1).whole() : Integer.valueOf(0);
        if (type.isUnknown() && digits != null) {
            return type.from(
                    type.lineage().withDigits(digits <= 0 ? Lineage.WHOLE : digits > 6 ? Lineage.QUOTIENT : digits));
        }
        if (!type.is(Kind.DECIMAL)) {
            return type.is(Kind.TEXT) || type.is(Kind.VARIANT) ? Type.FLOAT : type;
        }
        int scale = digits == null || type.scale() < 0 ? -1 : Math.min(type.scale(), Math.max(digits, 0));
        return Type.decimal(type.wholeDigits() + 1 + Math.max(scale, 0), scale);
    }
}
