package io.snowmig.dialect.sql;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One of Snowflake's formats that write an amount: FM, a dollar sign, nines and zeros, commas at the thousands and a point.
 *
 * @param compact whether it drops the blanks that keep its width
 * @param whole its places before the point, with their commas
 * @param fraction those after it
 */
public record NumberMask(boolean compact, String currency, String whole, String fraction) {
    private static final Pattern FORMAT =
            Pattern.compile("(FM)?(\\$?)([09]{1,3}(?:,[09]{3})+|[09]+)(?:\\.([09]+))?", Pattern.CASE_INSENSITIVE);

    /** Null if the second argument is no such format. */
    public static @Nullable NumberMask of(Site site) {
        Matcher parts = FORMAT.matcher(Objects.toString(site.get(1).string(), ""));
        return parts.matches()
                ? new NumberMask(
                        parts.group(1) != null, parts.group(2), parts.group(3), Objects.toString(parts.group(4), ""))
                : null;
    }

    /** The same places as Java and .NET write them, with every digit of the fraction. */
    public String pattern() {
        int zero = whole.contains("0") ? whole.indexOf('0') : whole.length() - 1;
        return whole.substring(0, zero).replace('9', '#') + (whole.substring(zero) + point()).replace('9', '0');
    }

    /** The least number that does not fit. */
    public String limit() {
        return "1" + "0".repeat(whole.replace(",", "").length());
    }

    /** What stands for such a number. */
    public String overflow() {
        return StringUtils.replaceChars(whole + point(), "09", "##");
    }

    /** With the place of the sign. */
    public int width() {
        return 1 + currency.length() + whole.length() + point().length();
    }

    /** How many of the last digits are left out if they are zeros. */
    public int optionalDigits() {
        return fraction.length() - StringUtils.stripEnd(fraction, "9").length();
    }

    private String point() {
        return fraction.isEmpty() ? "" : "." + fraction;
    }
}
