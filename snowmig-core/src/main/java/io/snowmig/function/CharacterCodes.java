package io.snowmig.function;

import io.snowmig.characters.Encodings;
import io.snowmig.characters.Texts;
import io.snowmig.characters.Utf16;
import io.snowmig.rule.Rule;
import io.snowmig.rule.Sql;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import io.snowmig.value.CodePage;
import java.util.List;
import java.util.Objects;

/** Functions between characters and their numbers. */
final class CharacterCodes {
    static final Rule CODES = Rule.trap(
            "character-codes",
            "ASCII and CHAR go by the code page, and give NULL for '' or a number out of range, as UNICODE and NCHAR do.");

    private static final int LAST_BYTE = 255;

    static final List<Builtin> ALL = List.of(
            Builtin.scalar("ASCII", 1, 1, call -> coded(call, TypeKind.VARCHAR), CharacterCodes::ascii),
            Builtin.scalar("UNICODE", 1, 1, call -> coded(call, TypeKind.NVARCHAR), CharacterCodes::unicode),
            Builtin.scalar("CHAR", 1, 1, CharacterCodes::character, CharacterCodes::inCodePage),
            Builtin.scalar("NCHAR", 1, 1, CharacterCodes::unicodeCharacter, CharacterCodes::inUnicode));

    private CharacterCodes() {}

    private static Expr coded(Invocation call, TypeKind kind) {
        Expr text = call.text(0);
        boolean narrows = text.kind().isUnicode() && !kind.isUnicode();
        return call.returningNullable(SqlType.INT, narrows ? call.as(0, SqlType.sized(kind, SqlType.MAX)) : text);
    }

    private static Expr ascii(TypedCall call) {
        Expr text = call.argument(0);
        if (Texts.constant(text) != null && CodePage.isAscii(Objects.requireNonNull(Texts.constant(text)))) {
            return call.idiom("ascii(nullif($1, ''))");
        }
        return call.context().fire(CODES, Encodings.inCodePage("snowmig_ascii", text, text.type(), call.span()));
    }

    private static Expr unicode(TypedCall call) {
        return call.idiom(
                CODES, Utf16.countsPairs(call.argument(0)) ? "snowmig_unicode($1)" : "unicode(nullif($1, ''))");
    }

    private static Expr character(Invocation call) {
        Expr typed = call.returningNullable(SqlType.sized(TypeKind.CHAR, 1), call.integer(0));
        Long code = TextTypes.whole(call.integer(0));
        if (code == null
                || code < 0
                || code > LAST_BYTE
                || (code > Byte.MAX_VALUE && Encodings.isMultiByte(typed.type()))) {
            return typed;
        }
        String value = new String(
                new byte[] {code.byteValue()}, CodePage.of(typed.type()).charset());
        // Windows reads a byte that has no character as the control character of that number.
        return Exprs.literal(value.replace('\ufffd', (char) code.intValue()), typed.type())
                .at(call.span());
    }

    private static Expr inCodePage(TypedCall call) {
        return call.context()
                .fire(CODES, Encodings.inCodePage("snowmig_char", call.argument(0), call.type(), call.span()));
    }

    private static Expr unicodeCharacter(Invocation call) {
        boolean aware = Utf16.isAware(call.coercion().session().collation());
        SqlType type = aware ? SqlType.sized(TypeKind.NVARCHAR, 2) : SqlType.sized(TypeKind.NCHAR, 1);
        Expr typed = call.returningNullable(type, call.integer(0));
        Long code = TextTypes.whole(call.integer(0));
        if (code == null || code < 0 || code > last(typed.type())) {
            return typed;
        }
        if (code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE) {
            throw call.refuse(
                    "Snowflake cannot hold half of a surrogate pair. Write the whole character as a literal.");
        }
        return Exprs.literal(Character.toString(code.intValue()), typed.type()).at(call.span());
    }

    private static Expr inUnicode(TypedCall call) {
        return call.context()
                .fire(
                        CODES,
                        Sql.of(
                                "chr(iff($1 between 0 and $2, $1, null))",
                                call.argument(0),
                                Exprs.integer(last(call.type()))));
    }

    private static int last(SqlType type) {
        return type.kind() == TypeKind.NCHAR ? Character.MAX_VALUE : Character.MAX_CODE_POINT;
    }
}
