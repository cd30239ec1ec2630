package io.snowmig.rule;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.type.Collation;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import io.snowmig.value.CodePage;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Makes Snowflake, which compares code points, compare and sort text as a SQL Server collation does. */
public final class Collating {
    public static final Rule EQUALITY = Rule.trap(
            "collation-equality",
            "SQL Server ignores trailing blanks, and usually letter case, when it compares or groups text.");
    public static final Rule ORDER = Rule.trap(
            "collation-order", "SQL Server sorts text as a dictionary does, where Snowflake sorts by code point.");
    public static final Rule GUID_ORDER =
            Rule.trap("guid-order", "SQL Server sorts a uniqueidentifier by its last group of digits first.");

    /** Marks text that is to be compared as it stands, such as a key that has been folded already. */
    public static final Collation EXACT = new Collation("exact_BIN2", Collation.Label.EXPLICIT);

    private Collating() {}

    /** The collation under which the operands meet: the most firmly held one. */
    public static Collation common(List<Expr> operands) {
        Collation winner = null;
        for (Expr operand : operands) {
            Collation held = operand.type().collation();
            if (held != null && (winner == null || held.label().compareTo(winner.label()) > 0)) {
                winner = held;
            }
        }
        return winner == null ? Collation.SERVER_DEFAULT : winner;
    }

    /** Whether values of the type can be equal although they are spelled differently. */
    public static boolean folds(SqlType type) {
        return type.kind().isText() && !EXACT.equals(type.collation());
    }

    /** A value that is equal exactly where SQL Server finds the operand equal. The operand is Snowflake already. */
    public static Expr key(Expr operand, Context context) {
        if (!folds(operand.type()) || operand.isNullLiteral()) {
            return operand;
        }
        Collation collation = operand.type().collationOrDefault();
        boolean foldedAnyway = collation.ignoresCase() && isCall(operand, "SNOWMIG_UPPER");
        Expr key = fold(
                withoutTrailingBlanks(
                        foldedAnyway ? ((Form.Call) operand.form()).arguments().get(0) : operand),
                collation);
        if (operand.constant() == null) {
            context.fire(EQUALITY);
        }
        return new Expr(key.form(), operand.type().withCollation(EXACT), operand.span());
    }

    /** The text without the differences of case and accent that the collation ignores. Blanks stay. */
    public static Expr fold(Expr text, Collation collation) {
        Expr folded = text;
        if (collation.ignoresCase() && hasDottedCapitalI(collation)) {
            folded = Sql.of("upper(translate($1, 'iı', 'İI'))", text);
        } else if (collation.ignoresCase() && !isCall(text, "UPPER")) {
            folded = text.constant() instanceof String value && CodePage.isAscii(value)
                    ? text.with(new Form.Literal(value.toUpperCase(Locale.ROOT)))
                    : Sql.of("upper($1)", text);
        }
        return collation.ignoresAccents() ? Sql.of("snowmig_unaccent($1)", folded) : folded;
    }

    /** A value that sorts as SQL Server sorts the operand. The operand is Snowflake already. */
    public static Expr sortKey(Expr operand, Context context) {
        SqlType type = operand.type();
        if (type.kind() == TypeKind.UNIQUEIDENTIFIER) {
            return context.fire(GUID_ORDER, Sql.of("snowmig_guid_sort_key($1)", operand));
        }
        if (type.kind().isOpaque()) {
            throw new Refusal(
                    operand.span(), Code.UNSUPPORTED_TYPE, "Snowflake cannot sort " + type + " as SQL Server does.");
        }
        Collation collation = type.collationOrDefault();
        if (!folds(type) || collation.isBinary() || operand.isNullLiteral()) {
            return key(operand, context);
        }
        String name = collation.name().toUpperCase(Locale.ROOT);
        if (!isSortable(type)) {
            throw new Refusal(
                    operand.span(),
                    Code.UNSUPPORTED_COLLATION,
                    "The sort order of " + collation.name() + " has no exact form in Snowflake.");
        }
        Expr text = collation.ignoresAccents() ? Sql.of("snowmig_unaccent($1)", operand) : operand;
        boolean byCharacter = name.startsWith("SQL_") && !type.kind().isUnicode();
        String macro = byCharacter ? "snowmig_varchar_sort_key" : "snowmig_sort_key";
        Expr key = Sql.of(macro + (collation.ignoresCase() ? "($1)" : "($1, true)"), text);
        return context.fire(ORDER, new Expr(key.form(), type.withCollation(EXACT), operand.span()));
    }

    public static boolean isSortable(SqlType type) {
        Collation collation = type.collationOrDefault();
        return !type.kind().isOpaque()
                && (!folds(type)
                        || collation.isBinary()
                        || collation.name().toUpperCase(Locale.ROOT).contains("LATIN1_GENERAL"));
    }

    public static Expr withoutTrailingBlanks(Expr text) {
        if (text.constant() instanceof String value) {
            int end = value.length();
            while (end > 0 && value.charAt(end - 1) == ' ') {
                end--;
            }
            return text.with(new Form.Literal(value.substring(0, end)));
        }
        return isTrimmed(text) ? text : Sql.of("rtrim($1)", text).typed(text.type());
    }

    private static boolean hasDottedCapitalI(Collation collation) {
        return Stream.of("Turkish", "Azeri_Latin")
                .anyMatch(name -> collation.name().regionMatches(true, 0, name, 0, name.length()));
    }

    private static boolean isTrimmed(Expr text) {
        if (isCall(text, "UPPER") || isCall(text, "LOWER") || isCall(text, "LTRIM")) {
            return isTrimmed(((Form.Call) text.form()).arguments().get(0));
        }
        return isCall(text, "RTRIM") || isCall(text, "TRIM");
    }

    private static boolean isCall(Expr expr, String name) {
        return expr.form() instanceof Form.Call call
                && call.name().equals(name)
                && call.arguments().size() == 1;
    }
}
