package io.snowmig.lower.value;

import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.type.SqlType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions of whole days whose value steers a procedure, as in the name of a month's table. */
final class ConstantDates {
    private static final Map<String, ChronoField> PARTS =
            Map.of("year", ChronoField.YEAR, "month", ChronoField.MONTH_OF_YEAR, "day", ChronoField.DAY_OF_MONTH);
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "year", ChronoUnit.YEARS, "month", ChronoUnit.MONTHS, "week", ChronoUnit.WEEKS, "day", ChronoUnit.DAYS);
    private static final int FIRST_YEAR = 1901;
    private static final int LAST_YEAR = 2078;

    private ConstantDates() {}

    /** Null if it is not worked out here. Its arguments are literals, after a date part. */
    static @Nullable Expr evaluate(Form.Call call, String part, SqlType type) {
        List<Expr> arguments = call.arguments();
        if (call.name().equals("DATEPART") && PARTS.containsKey(part) && moment(arguments.get(1)) != null) {
            return Exprs.integer(
                    Objects.requireNonNull(moment(arguments.get(1))).get(PARTS.get(part)));
        }
        Temporal end = arguments.size() == 3 ? moment(arguments.get(2)) : null;
        ChronoUnit unit = UNITS.get(part);
        if (end == null || unit == null) {
            return null;
        }
        if (call.name().equals("DATEADD")
                && arguments.get(1).constant() instanceof BigDecimal amount
                && amount.precision() < 7) {
            Temporal sum = end.plus(amount.longValue(), unit);
            // Every type holds these years.
            int year = sum.get(ChronoField.YEAR);
            return year >= FIRST_YEAR && year <= LAST_YEAR ? Exprs.literal(sum, type) : null;
        }
        Temporal start = moment(arguments.get(1));
        if (!call.name().equals("DATEDIFF") || start == null || unit == ChronoUnit.WEEKS) {
            return null;
        }
        ChronoField count = unit == ChronoUnit.DAYS
                ? ChronoField.EPOCH_DAY
                : unit == ChronoUnit.MONTHS ? ChronoField.PROLEPTIC_MONTH : ChronoField.YEAR;
        return Exprs.integer(end.getLong(count) - start.getLong(count));
    }

    private static @Nullable Temporal moment(Expr value) {
        if (value.constant() instanceof OffsetDateTime zoned) {
            // DATEDIFF reads text so, and counts in UTC.
            return zoned.getOffset().equals(ZoneOffset.UTC) ? zoned : null;
        }
        return value.constant() instanceof LocalDate || value.constant() instanceof LocalDateTime
                ? (Temporal) value.constant()
                : null;
    }
}
