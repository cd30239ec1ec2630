package io.snowmig.value;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.snowmig.type.Bytes;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;

/** Spells values as extracts do. Digits beyond the type's scale are written too, never rounded away. */
public final class ValueText {
    private static final int LONGEST_PLAIN_EXPONENT = 20;
    private static final int LONGEST_TIMESTAMP = 29;
    private static final int DIGITS_OF_A_LONG = 18;

    private ValueText() {}

    public static String of(Object value, SqlType type) {
        if (value instanceof String text) {
            return text;
        }
        if (value instanceof BigDecimal number) {
            return plain(atLeast(type.scale(), number));
        }
        if (value instanceof Double number) {
            return shortest(number, type.kind() == TypeKind.REAL);
        }
        if (value instanceof Bytes bytes) {
            return "0x" + bytes.hex();
        }
        if (value instanceof LocalTime time) {
            return clock(new byte[LONGEST_TIMESTAMP], 0, time, type.scale());
        }
        if (value instanceof LocalDateTime moment) {
            return timestamp(moment, type.scale());
        }
        if (value instanceof OffsetDateTime moment) {
            return of(moment.toLocalDateTime(), type) + " "
                    + moment.getOffset().getId().replace("Z", "+00:00");
        }
        return value.toString();
    }

    /** The number at this scale, or at the smallest greater one that loses nothing. */
    public static BigDecimal atLeast(int scale, BigDecimal number) {
        BigDecimal bare = number.scale() > scale ? number.stripTrailingZeros() : number;
        return bare.scale() < scale ? bare.setScale(scale) : bare;
    }

    /** The text with the blanks that a char column would give it. */
    public static String padded(String text, SqlType type) {
        return type.kind().isPadded()
                ? Blanks.append(text, type.length() - CodePage.of(type).length(text))
                : text;
    }

    private static String shortest(double number, boolean real) {
        if (!Double.isFinite(number)) {
            return Double.toString(number);
        }
        // Java 17's own toString sometimes gives a digit too many.
        String digits = real ? NumberOutput.toString((float) number, true) : NumberOutput.toString(number, true);
        BigDecimal decimal = new BigDecimal(digits).stripTrailingZeros();
        return Math.abs(decimal.precision() - decimal.scale()) > LONGEST_PLAIN_EXPONENT
                ? decimal.toString()
                : decimal.toPlainString();
    }

    /** As {@link BigDecimal#toPlainString}, which is several times slower. Landing and parity spell every value. */
    public static String plain(BigDecimal number) {
        int scale = number.scale();
        int width = Math.max(number.precision(), scale + 1);
        if (scale < 0 || width > DIGITS_OF_A_LONG) {
            return number.toPlainString();
        }
        if (scale == 0) {
            return Long.toString(number.longValue());
        }
        int sign = number.signum() < 0 ? 1 : 0;
        int point = sign + width - scale;
        byte[] text = new byte[point + 1 + scale];
        text[0] = '-';
        text[point] = '.';
        long whole = digits(
                text, point + 1, scale, Math.abs(number.scaleByPowerOfTen(scale).longValue()));
        digits(text, sign, width - scale, whole);
        return new String(text, StandardCharsets.ISO_8859_1);
    }

    private static String timestamp(LocalDateTime moment, int scale) {
        byte[] text = new byte[LONGEST_TIMESTAMP];
        if (moment.getYear() < 0 || digits(text, 0, 4, moment.getYear()) != 0) {
            return moment.toLocalDate() + " " + clock(text, 0, moment.toLocalTime(), scale);
        }
        text[4] = '-';
        digits(text, 5, 2, moment.getMonthValue());
        text[7] = '-';
        digits(text, 8, 2, moment.getDayOfMonth());
        text[10] = ' ';
        return clock(text, 11, moment.toLocalTime(), scale);
    }

    /** What the text holds before {@code at}, and then the time. */
    private static String clock(byte[] text, int at, LocalTime time, int scale) {
        digits(text, at, 2, time.getHour());
        text[at + 2] = ':';
        digits(text, at + 3, 2, time.getMinute());
        text[at + 5] = ':';
        digits(text, at + 6, 2, time.getSecond());
        int fraction = at + 9;
        text[fraction - 1] = '.';
        digits(text, fraction, 9, time.getNano());
        int end = fraction + 9;
        while (end > fraction + scale && text[end - 1] == '0') {
            end--;
        }
        return new String(text, 0, end == fraction ? end - 1 : end, StandardCharsets.ISO_8859_1);
    }

    /** Writes the number's last digits, and returns what is left of it. */
    private static long digits(byte[] text, int at, int count, long number) {
        long left = number;
        for (int i = at + count - 1; i >= at; i--, left /= 10) {
            text[i] = (byte) ('0' + left % 10);
        }
        return left;
    }
}
