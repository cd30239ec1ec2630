package io.snowmig.function;

import io.snowmig.diagnostic.Refusal;
import io.snowmig.rule.Rule;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Trees;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import java.util.List;
import java.util.Objects;

/** Expressions that stop the conversion, or the build. */
public final class Failures {
    private static final String REFUSED = "$REFUSED";
    private static final String FAIL_IF = "$FAIL_IF";
    private static final String FITTED = "$FITTED";
    private static final String DIVISOR = "$DIVISOR";
    private static final int BRIEF = 20;

    static final Rule TOO_LONG = Rule.trap(
            "text-too-long",
            "A write fails in SQL Server where its text does not fit the column, so the model fails to build and cuts nothing.");

    static final List<Builtin> ALL = List.of(
            Builtin.internal(REFUSED, call -> {
                throw (Refusal) Objects.requireNonNull(call.argument(0).constant());
            }),
            Builtin.internal(FITTED, call -> call.idiom(TOO_LONG, "snowmig_fit($1, $2, $3)")),
            Builtin.internal(DIVISOR, call -> call.idiom("snowmig_divisor($1, $2)")),
            Builtin.internal(FAIL_IF, call -> call.idiom("snowmig_fail_if($1, $2)")));

    private Failures() {}

    /** Stands for a value that does not convert. It refuses the object only if a model turns out to need it. */
    public static Expr refused(Refusal refusal, SqlType type) {
        return Exprs.call(REFUSED, type.withNullable(true), Exprs.literal(refusal, SqlType.UNKNOWN));
    }

    public static boolean isRefused(Expr value) {
        return value.form() instanceof Form.Call call && call.name().equals(REFUSED);
    }

    /** False, but it fails the build with the message where the condition holds. */
    public static Expr failIf(Expr condition, String message) {
        return Exprs.call(FAIL_IF, SqlType.BOOLEAN.withNullable(false), condition, Exprs.text(message));
    }

    /** The text, which fails the build where more than blanks would be cut off to fit the column. */
    public static Expr fitted(Expr text, int length, String column) {
        SqlType type = SqlType.sized(text.kind().isUnicode() ? TypeKind.NVARCHAR : TypeKind.VARCHAR, length)
                .withCollation(text.type().collation())
                .withNullable(text.type().nullable());
        return Exprs.call(FITTED, type, text, Exprs.integer(length), Exprs.text(column))
                .at(text.span());
    }

    /** The divisor, which fails the build where SQL Server raises an error. */
    public static Expr divisor(Expr divisor, Expr dividend) {
        // Only whether the dividend is NULL matters, and repeating a long one would double a chain of divisions at each
        // step.
        boolean brief = Trees.isSmallerThan(dividend, BRIEF);
        return Exprs.call(DIVISOR, divisor.type(), divisor, brief ? dividend : Exprs.integer(1))
                .at(divisor.span());
    }

    public static boolean isFitted(Expr value) {
        return value.form() instanceof Form.Call call && call.name().equals(FITTED);
    }

    public static boolean isDivisor(Expr value) {
        return value.form() instanceof Form.Call call && call.name().equals(DIVISOR);
    }

    /** Whether some rows make a part of the value fail. Its subqueries are not looked into. */
    public static boolean canFail(Expr value) {
        return Trees.any(value, Failures::isFallible);
    }

    /** Whether it fails for some values of its operands. */
    public static boolean isFallible(Expr value) {
        if (value.form() instanceof Form.Conversion cast) {
            // Text that is made of numbers and dates, as in a key such as 20240131, reads back.
            return !cast.lenient()
                    && readsText(value)
                    && Trees.any(
                            cast.operand(),
                            part -> part.kind().isText()
                                    && part.constant() == null
                                    && Trees.children(part).isEmpty());
        }
        return isFitted(value) || isDivisor(value);
    }

    /** Whether it converts text to a type that only some texts spell. */
    public static boolean readsText(Expr value) {
        return value.form() instanceof Form.Conversion cast
                && cast.operand().kind().isText()
                && (value.kind().isNumeric() || value.kind().isTemporal() || value.kind() == TypeKind.UNIQUEIDENTIFIER);
    }
}
