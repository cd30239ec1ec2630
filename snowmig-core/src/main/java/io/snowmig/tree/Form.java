package io.snowmig.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shape of an expression. Parentheses leave no node, and neither does a unary plus. */
public sealed interface Form {
    /**
     * A value: BigDecimal (exact numbers), Double (real, float), String (text, uniqueidentifier, opaque types), Bytes,
     * Boolean, LocalDate, LocalTime, LocalDateTime, OffsetDateTime, or null.
     */
    record Literal(@Nullable Object value) implements Form {}

    /** A column's name as written, before binding. Also {@code $action}, and a date part such as {@code day}. */
    record Name(List<String> parts) implements Form {}

    /** A bound column, under its name in Snowflake. */
    record Column(Alias relation, String name) implements Form {}

    /** {@code @name} or {@code @@name}, with its at signs. After lowering, a Jinja variable of the model. */
    record Variable(String name) implements Form {}

    /** {@code *} or {@code t.*}, in a select list or in COUNT. */
    record Star(List<String> qualifier) implements Form {}

    /** A bare word that is no column: DEFAULT, or a bound date part. */
    record Keyword(String word) implements Form {}

    /** Snowflake's {@code $1}. In an idiom, the place of an operand. */
    record Hole(int number) implements Form {}

    record Unary(Operator operator, Expr operand) implements Form {}

    record Binary(Operator operator, Expr left, Expr right) implements Form {}

    /** AND or OR, over two or more operands, so that thousands of them make no deep tree. */
    record Logical(Operator operator, List<Expr> operands) implements Form {}

    record IsNull(Expr operand, boolean negated) implements Form {}

    record Between(Expr operand, Expr low, Expr high, boolean negated) implements Form {}

    record InList(Expr operand, List<Expr> values, boolean negated) implements Form {}

    /** LIKE, or Snowflake's ILIKE. */
    record Like(Expr operand, Expr pattern, @Nullable Expr escape, boolean negated, boolean ignoresCase)
            implements Form {}

    record Subquery(Query query) implements Form {}

    record Exists(Query query) implements Form {}

    /** {@code x > ALL (...)} and {@code x > ANY (...)}. IN is {@code = ANY}, and NOT IN is {@code <> ALL}. */
    record Quantified(Expr operand, Operator comparison, boolean all, Query query) implements Form {}

    record Case(
            @Nullable Expr operand,
            List<When> whens,
            @Nullable Expr otherwise) implements Form {}

    record When(Expr condition, Expr result) {}

    /** CAST, CONVERT, their TRY_ forms and {@code ::}, as written. The binder turns T-SQL's into a Conversion. */
    record Cast(Expr operand, TypeName target, @Nullable Expr style, boolean lenient) implements Form {}

    /** SQL Server's conversion, stated or implicit, to the type of the expression that holds it. */
    record Conversion(Expr operand, @Nullable Integer style, boolean lenient, boolean stated) implements Form {}

    record Collate(Expr operand, String collation) implements Form {}

    /** A built-in function, named in upper case. */
    record Call(
            String name,
            List<Expr> arguments,
            boolean distinct,
            List<OrderItem> withinGroup,
            boolean ignoreNulls,
            @Nullable Window window)
            implements Form {
        public Call(String name, List<Expr> arguments) {
            this(name, arguments, false, List.of(), false, null);
        }

        public Call renamed(String other) {
            return new Call(other, arguments, distinct, withinGroup, ignoreNulls, window);
        }

        public Call withArguments(List<Expr> other) {
            return new Call(name, other, distinct, withinGroup, ignoreNulls, window);
        }

        public Call withWindow(@Nullable Window other) {
            return new Call(name, arguments, distinct, withinGroup, ignoreNulls, other);
        }
    }

    /** A call with a dotted name: a user's function, or a method of a column. */
    record UserCall(List<String> name, List<Expr> arguments) implements Form {}

    /** Snowflake's {@code name => value}. */
    record NamedArgument(String name, Expr value) implements Form {}

    /** ROLLUP, CUBE and GROUPING SETS in a GROUP BY. A TUPLE is a parenthesised list in them, perhaps empty. */
    record Grouping(GroupingKind kind, List<Expr> items) implements Form {}

    enum GroupingKind {
        ROLLUP,
        CUBE,
        SETS,
        TUPLE
    }

    /** Syntax that Snowflake or Spark has and T-SQL lacks. */
    record Construct(Syntax syntax, List<Expr> operands) implements Form {}

    /** {@code NEXT VALUE FOR}, with the order of its OVER clause as it is written. */
    record NextValue(List<String> sequence, List<OrderItem> order) implements Form {}

    /** Valid T-SQL that has no conversion, named for the refusal: "the method value()". */
    record Unsupported(String what, List<Expr> operands) implements Form {}
}
