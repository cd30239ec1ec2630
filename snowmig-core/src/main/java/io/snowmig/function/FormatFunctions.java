package io.snowmig.function;

import io.snowmig.cast.Moments;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.format.Culture;
import io.snowmig.format.DateFormat;
import io.snowmig.format.NumberFormat;
import io.snowmig.format.Spellings;
import io.snowmig.rule.Rule;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import io.snowmig.typing.Coercion;
import java.util.List;

/** FORMAT and PARSE, which SQL Server leaves to .NET. The format and the culture must be constants. */
final class FormatFunctions {
    static final Rule FORMAT = Rule.trap(
            "dotnet-format",
            "FORMAT takes the patterns and cultures of .NET, in which mm is minutes; TO_CHAR has its own.");
    static final Rule PARSE = Rule.deliberate(
            "parse-known-dates",
            "PARSE reads dates with a day, a month and a four-digit year; another spelling with digits fails the query.");

    private static final String NUMBER_TEXT = "$NUMBER_TEXT";
    private static final String DATE_TEXT = "$DATE_TEXT";
    private static final SqlType TEXT = SqlType.sized(TypeKind.NVARCHAR, 4000);

    static final List<Builtin> ALL = List.of(
            Builtin.scalar("FORMAT", 2, 3, FormatFunctions::bindFormat, FormatFunctions::format),
            Builtin.shorthand("PARSE", 2, 3, call -> parse(call, false)),
            Builtin.shorthand("TRY_PARSE", 2, 3, call -> parse(call, true)),
            Builtin.internal(
                    NUMBER_TEXT,
                    call -> Spellings.number(call.argument(0), call.argument(1).kind(), culture(call))),
            Builtin.internal(
                    DATE_TEXT,
                    call -> Spellings.date(
                            call.argument(0),
                            culture(call),
                            Boolean.TRUE.equals(call.argument(3).constant()))));

    private FormatFunctions() {}

    private static Expr bindFormat(Invocation call) {
        Expr value = call.argument(0);
        if (value.kind() == TypeKind.BIT
                || !(value.kind().isNumeric() || value.kind().isTemporal())) {
            throw new Refusal(
                    call.span(),
                    Code.INVALID_QUERY,
                    "FORMAT does not take " + value.kind().sqlName() + ".");
        }
        // To .NET a date is a time at midnight.
        Expr shown = value.kind() == TypeKind.DATE && constant(call, 1, "").matches("(?s).?|.*[hHmsfFt].*")
                ? call.as(0, Moments.DATETIME2)
                : value;
        return call.returningNullable(
                TEXT,
                shown,
                Exprs.text(constant(call, 1, "")),
                Exprs.text(constant(call, 2, call.coercion().session().culture())));
    }

    private static Expr format(TypedCall call) {
        Expr value = call.argument(0);
        String format = String.valueOf(call.argument(1).constant());
        call.context().fire(FORMAT);
        return value.kind().isTemporal()
                ? DateFormat.write(value, format, culture(call), call.context())
                : NumberFormat.write(value, format, culture(call));
    }

    /** The binder gives the text, a NULL of the target type, and the culture if there is one. */
    private static Expr parse(Invocation call, boolean lenient) {
        SqlType target = call.argument(1).type();
        String culture = constant(call, 2, call.coercion().session().culture());
        boolean isDate = target.kind().isTimestamp() || target.kind() == TypeKind.DATE;
        if (target.kind() == TypeKind.DATETIMEOFFSET
                || target.kind() == TypeKind.BIT
                || !(isDate || target.kind().isNumeric())) {
            throw call.refuse(call.call().name() + " to " + target + " has no exact form in Snowflake.");
        }
        Coercion coercion = call.coercion();
        SqlType plainType = coercion.session().collate(SqlType.sized(TypeKind.VARCHAR, SqlType.MAX));
        Expr plain = Exprs.call(
                        isDate ? DATE_TEXT : NUMBER_TEXT,
                        plainType,
                        call.text(0),
                        call.argument(1),
                        Exprs.text(culture),
                        lenient ? Exprs.TRUE : Exprs.FALSE)
                .at(call.span());
        if (!isDate) {
            return coercion.convert(plain, target, null, lenient, true);
        }
        call.context().fire(PARSE);
        Integer style = Spellings.dateStyle(Culture.named(culture, call.span()));
        Expr moment = coercion.convert(
                plain, target.kind().isLegacyTimestamp() ? Moments.DATETIME2 : target, style, lenient, true);
        return coercion.convert(moment, target, null, lenient, true);
    }

    private static String constant(Invocation call, int index, String omitted) {
        if (index >= call.count()) {
            return omitted;
        }
        if (call.argument(index).constant() instanceof String text) {
            return text;
        }
        throw call.refuse("The format and the culture of " + call.call().name() + " must be constants.");
    }

    private static Culture culture(TypedCall call) {
        return Culture.named(String.valueOf(call.argument(2).constant()), call.span());
    }
}
