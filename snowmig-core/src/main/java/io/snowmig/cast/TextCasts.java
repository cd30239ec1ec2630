package io.snowmig.cast;

import io.snowmig.characters.Encodings;
import io.snowmig.characters.Utf16;
import io.snowmig.rule.Context;
import io.snowmig.rule.Rule;
import io.snowmig.rule.Sql;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Trees;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import io.snowmig.value.CodePage;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Conversions among text types; and, for those with binary, numbers and uniqueidentifier, the choice of the class. */
public final class TextCasts {
    public static final Rule CUT = Rule.trap(
            "text-truncation", "SQL Server cuts text that is too long for its type, and Snowflake fails or keeps it.");
    public static final Rule PADDING =
            Rule.trap("char-padding", "SQL Server pads char and nchar with blanks to their length.");
    static final Rule NARROWING = Rule.trap(
            "code-page-loss",
            "A character that a varchar's code page lacks becomes a look-alike or '?'; Snowflake would keep it.");
    static final Rule GUID = Rule.trap(
            "text-to-guid", "A uniqueidentifier is the same whatever its letter case or braces were as text.");

    private static final int GUID_LENGTH = 36;
    private static final Pattern BETWEEN_ELEMENTS = Pattern.compile("</(\\w+)><\\1>");

    private TextCasts() {}

    /** Text of at most {@code length} characters ({@link SqlType#MAX} if unknown), cut or padded as the type has it. */
    public static Expr fitted(Expr text, int length, SqlType type, Context context) {
        Expr size = Exprs.integer(type.length());
        if (type.kind().isPadded()) {
            return context.fire(PADDING, Sql.of("rpad($1, $2)", text, size));
        }
        return fits(length, type) ? text : context.fire(CUT, Sql.of("left($1, $2)", text, size));
    }

    static boolean fits(int length, SqlType type) {
        return type.isMax() || (length != SqlType.MAX && length <= type.length());
    }

    static Expr translate(Casting cast) {
        TypeKind from = cast.from().kind();
        TypeKind to = cast.to().kind();
        if (from == to && (from.isOpaque() || from == TypeKind.UNIQUEIDENTIFIER)) {
            return cast.operand();
        }
        if (from == TypeKind.SQL_VARIANT && to.isInteger()) {
            // Its text does not tell its type, which decides how a fraction is lost. So only whole numbers are read, by
            // TRY_CAST too.
            Expr text = cast.operand().typed(SqlType.sized(TypeKind.NVARCHAR, SqlType.MAX));
            return TextToNumber.translate(
                    new Casting(text, cast.to(), null, false, cast.stated(), cast.span(), cast.context()));
        }
        if (to == TypeKind.XML && from.isText() && !cast.lenient()) {
            return xmlList(cast);
        }
        if (to == TypeKind.SQL_VARIANT && (from.isText() || from.isInteger())) {
            return from.isText() ? cast.operand() : cast.idiom("$1::varchar");
        }
        if (from.isOpaque() || to.isOpaque()) {
            throw cast.refuse();
        }
        if (from.isBinary() || to.isBinary()) {
            return BinaryCasts.translate(cast);
        }
        if (from.isText()) {
            return to.isText() ? textToText(cast) : to.isNumeric() ? TextToNumber.translate(cast) : textToGuid(cast);
        }
        if (!to.isText()) {
            throw cast.refuse();
        }
        return from.isNumeric() ? NumberToText.translate(cast) : guidToText(cast);
    }

    /** SQL Server respells XML as it reads it, so only the flat list converts that is made to split text. */
    private static Expr xmlList(Casting cast) {
        List<String> tags = new ArrayList<>();
        Trees.walk(
                cast.operand(),
                part -> {
                    Matcher between = BETWEEN_ELEMENTS.matcher(part.constant() instanceof String text ? text : "");
                    if (between.matches()) {
                        tags.add(between.group(1));
                    }
                },
                relation -> {});
        if (tags.size() != 1) {
            throw cast.refuse();
        }
        return Sql.of(
                "replace($1, $2, $3)",
                cast.operand(),
                Exprs.text("<%1$s></%1$s>".formatted(tags.get(0))),
                Exprs.text("<" + tags.get(0) + "/>"));
    }

    private static Expr textToText(Casting cast) {
        SqlType from = cast.from();
        SqlType to = cast.to();
        Expr text = cast.operand();
        if (!to.kind().isUnicode() && !CodePage.of(from).equals(CodePage.of(to)) && !Encodings.isUtf8(to)) {
            if (Encodings.codePage(to, cast.span()) != Encodings.WESTERN) {
                throw cast.refuse();
            }
            text = cast.idiom(NARROWING, "snowmig_to_varchar($1)");
        }
        int longest = from.length();
        if (Encodings.isMultiByte(to)) {
            // A UTF-16 unit, or a character of another code page, can need three bytes.
            return fittedInBytes(
                    text, from.isMax() || CodePage.of(from).equals(CodePage.of(to)) ? longest : 3 * longest, cast);
        }
        if (from.kind().isPadded() && longest == to.length()) {
            return text;
        }
        return to.kind().isUnicode() ? fittedInUnits(text, longest, cast) : fitted(text, longest, to, cast.context());
    }

    /** As {@link #fitted}, for nchar and nvarchar, whose lengths count a surrogate pair as two under every collation. */
    static Expr fittedInUnits(Expr text, int units, Casting cast) {
        SqlType to = cast.to();
        if (!text.kind().isUnicode() || (fits(units, to) && !to.kind().isPadded())) {
            return fitted(text, units, to, cast.context());
        }
        cast.context().fire(Utf16.PAIRS);
        Expr padded = to.kind().isPadded() ? fitted(text, units, to, cast.context()) : text;
        return cast.context().fire(CUT, Sql.of("snowmig_left($1, $2)", padded, Exprs.integer(to.length())));
    }

    /** As {@link #fitted}, for a type whose characters can take several of the bytes that its length counts. */
    static Expr fittedInBytes(Expr text, int bytes, Casting cast) {
        SqlType to = cast.to();
        if (fits(bytes, to) && !to.kind().isPadded()) {
            return text;
        }
        if (!Encodings.isUtf8(to)) {
            throw cast.refuse();
        }
        Expr size = Exprs.integer(to.length());
        Expr cut = fits(bytes, to) ? text : cast.context().fire(CUT, Sql.of("snowmig_utf8_left($1, $2)", text, size));
        return to.kind().isPadded()
                ? cast.context().fire(PADDING, Sql.of("$1 || space($2 - octet_length($1))", cut, size))
                : cut;
    }

    private static Expr textToGuid(Casting cast) {
        return cast.idiom(GUID, cast.lenient() ? "snowmig_to_guid($1, true)" : "snowmig_to_guid($1)");
    }

    /** Too short a type is an error. */
    private static Expr guidToText(Casting cast) {
        if (cast.lenient() && !fits(GUID_LENGTH, cast.to())) {
            return Sql.cast(Exprs.NULL, cast.to());
        }
        return cast.to().length() == GUID_LENGTH
                ? cast.operand()
                : fitted(cast.operand(), GUID_LENGTH, cast.to(), cast.context());
    }
}
