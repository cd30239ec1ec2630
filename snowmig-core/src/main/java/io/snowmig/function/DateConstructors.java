package io.snowmig.function;

import io.snowmig.cast.Moments;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.rule.Sql;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Functions that make a date or a time. Parts out of range roll over in Snowflake, where SQL Server fails. */
final class DateConstructors {
    static final List<Builtin> ALL = List.of(
            Builtin.scalar(
                    "EOMONTH",
                    1,
                    2,
                    DateConstructors::bindMonthEnd,
                    call -> call.idiom(call.count() == 1 ? "last_day($1)" : "last_day(dateadd(month, $2, $1))")),
            fromParts("DATEFROMPARTS", 3, TypeKind.DATE, call -> call.renamed("date_from_parts")),
            fromParts(
                    "SMALLDATETIMEFROMPARTS",
                    5,
                    TypeKind.SMALLDATETIME,
                    call -> call.idiom("timestamp_ntz_from_parts($1, $2, $3, $4, $5, 0)")),
            fromParts("DATETIMEFROMPARTS", 7, TypeKind.DATETIME, DateConstructors::datetime),
            fromParts("DATETIME2FROMPARTS", 8, TypeKind.DATETIME2, DateConstructors::timestamp),
            fromParts("DATETIMEOFFSETFROMPARTS", 10, TypeKind.DATETIMEOFFSET, DateConstructors::withOffset),
            fromParts("TIMEFROMPARTS", 5, TypeKind.TIME, call -> withFraction("time_from_parts", 3, call)),
            Builtin.scalar("ISDATE", 1, 1, DateConstructors::bindIsDate, DateConstructors::isDate));

    private static final int TIMESTAMP_PARTS = 6;

    private DateConstructors() {}

    private static Builtin fromParts(String name, int count, TypeKind kind, Builtin.Translation translation) {
        return Builtin.scalar(name, count, count, call -> bindParts(call, kind), translation);
    }

    private static Expr bindParts(Invocation call, TypeKind kind) {
        List<Expr> parts =
                IntStream.range(0, call.count()).mapToObj(call::integer).toList();
        if (kind == TypeKind.DATE || kind.isLegacyTimestamp()) {
            return call.returning(SqlType.of(kind), parts);
        }
        if (parts.get(parts.size() - 1).constant() instanceof BigDecimal digits
                && digits.signum() >= 0
                && digits.longValue() <= Moments.DATETIME2.scale()) {
            return call.returning(SqlType.temporal(kind, digits.intValue()), parts);
        }
        throw new Refusal(
                call.span(),
                Code.INVALID_QUERY,
                "The precision of " + call.call().name() + " must be a constant from 0 to 7.");
    }

    private static Expr datetime(TypedCall call) {
        Expr moment = timestamp(call);
        boolean onTick = call.argument(TIMESTAMP_PARTS).constant() instanceof BigDecimal millis
                && Set.of(0, 3, 7).contains(millis.intValue() % 10);
        return onTick ? moment : Moments.rounded(moment, call.type(), call.context());
    }

    private static Expr timestamp(TypedCall call) {
        return withFraction("timestamp_ntz_from_parts", TIMESTAMP_PARTS, call);
    }

    private static Expr withOffset(TypedCall call) {
        Expr minutes = call.argument(7).constant() instanceof BigDecimal hours
                        && call.argument(8).constant() instanceof BigDecimal rest
                ? Exprs.integer(hours.longValue() * 60 + rest.longValue())
                : call.idiom("$8 * 60 + $9");
        return Moments.atOffset(timestamp(call), minutes, call.type(), call.context());
    }

    /** The fraction follows the whole parts, and counts units of the type's last digit. */
    private static Expr withFraction(String function, int wholeParts, TypedCall call) {
        List<Expr> parts = new ArrayList<>(call.arguments().subList(0, wholeParts));
        Expr fraction = call.argument(wholeParts);
        if (!(fraction.constant() instanceof BigDecimal number && number.signum() == 0)) {
            parts.add(Sql.of(
                    "$1 * $2",
                    fraction,
                    Exprs.integer(Moments.powerOfTen(9 - call.type().scale()))));
        }
        return Sql.call(function, parts);
    }

    private static Expr bindMonthEnd(Invocation call) {
        Expr value = DatePart.MONTH.requireIn(call.temporal(0, SqlType.DATE), call);
        Expr day = value.kind() == TypeKind.DATETIMEOFFSET ? call.coercion().to(value, SqlType.DATE) : value;
        return call.count() == 1
                ? call.returning(SqlType.DATE, day)
                : call.returning(SqlType.DATE, day, call.integer(1));
    }

    private static Expr bindIsDate(Invocation call) {
        Expr order = Exprs.text(call.coercion().session().dateOrder().name().toLowerCase(Locale.ROOT));
        return call.returning(SqlType.INT, call.text(0), order).typed(SqlType.INT.withNullable(false));
    }

    private static Expr isDate(TypedCall call) {
        String order = String.valueOf(call.argument(1).constant());
        return order.equals("mdy")
                ? call.idiom("snowmig_is_date($1)")
                : Sql.of("snowmig_is_date($1, $2)", call.argument(0), Sql.word(order));
    }
}
