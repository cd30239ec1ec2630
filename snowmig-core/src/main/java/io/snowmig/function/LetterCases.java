package io.snowmig.function;

import io.snowmig.characters.Texts;
import io.snowmig.rule.Rule;
import io.snowmig.rule.Sql;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.type.Collation;
import io.snowmig.type.SqlType;
import io.snowmig.value.CodePage;
import java.util.List;
import java.util.Locale;

/** UPPER and LOWER. */
final class LetterCases {
    static final Rule ONE_FOR_ONE = Rule.trap(
            "case-mapping", "SQL Server changes case one character for one, so ß stays ß where Snowflake makes it SS.");

    static final List<Builtin> ALL = List.of(
            Builtin.scalar(
                    "UPPER", 1, 1, TextTypes::respelled, call -> changed(call, upper(turkish(call, "iı", "İI")))),
            Builtin.scalar(
                    "LOWER", 1, 1, TextTypes::respelled, call -> changed(call, lower(turkish(call, "İI", "iı")))));

    private LetterCases() {}

    static Expr upper(Expr text) {
        String value = Texts.constant(text);
        return value != null && CodePage.isAscii(value)
                ? Exprs.text(value.toUpperCase(Locale.ROOT))
                : Sql.of("snowmig_upper($1)", text);
    }

    static Expr lower(Expr text) {
        String value = Texts.constant(text);
        if (value != null && CodePage.isAscii(value)) {
            return Exprs.text(value.toLowerCase(Locale.ROOT));
        }
        boolean special = CodePage.of(text.type()).charset().newEncoder().canEncode('Σ') || isTurkish(text.type());
        return Sql.of(special ? "snowmig_lower($1)" : "lower($1)", text);
    }

    private static Expr changed(TypedCall call, Expr result) {
        boolean guarded = result.form() instanceof Form.Call made
                && !made.name().equals(call.call().name());
        return guarded ? call.context().fire(ONE_FOR_ONE, result) : result;
    }

    /** Turkish pairs the dotted i with İ, and the dotless ı with I. */
    private static Expr turkish(TypedCall call, String from, String to) {
        Expr text = call.argument(0);
        return isTurkish(text.type())
                ? Sql.of("translate($1, $2, $3)", text, Exprs.text(from), Exprs.text(to))
                        .typed(text.type())
                : text;
    }

    private static boolean isTurkish(SqlType type) {
        Collation collation = type.collationOrDefault();
        String name = collation.name().toUpperCase(Locale.ROOT);
        return name.startsWith("TURKISH") || name.startsWith("AZERI") || collation.has("_CP1254");
    }
}
