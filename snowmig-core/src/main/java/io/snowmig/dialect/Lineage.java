package io.snowmig.dialect;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;

/**
 * What a value's type and text depend on, so that a test of those columns can stand in for knowing them.
 *
 * @param traced whether the origins decide its type, if that is not known
 * @param digits of an unknown type: how many fractional digits were worked into it; {@link #WHOLE} if it was rounded
 */
public record Lineage(Set<Origin> origins, boolean traced, Text text, int digits) {
    public static final int WHOLE = -1;
    public static final int QUOTIENT = 12;

    /** That of a number, a date or a short literal. */
    public static final Lineage HARMLESS = new Lineage(Set.of(), true, Text.COPIED, WHOLE);

    public static final Lineage COMPUTED_TEXT = new Lineage(Set.of(), true, Text.ANY, 0);
    public static final Lineage UNTRACED = new Lineage(Set.of(), false, Text.ANY, 0);

    /** What its text may be, from the least to the most. */
    public enum Text {
        /** That of an origin, or a short literal that ends in no blank. */
        COPIED,
        /** It ends in a blank only if an origin does. */
        UNPADDED,
        ANY
    }

    public static Lineage of(Origin origin) {
        return new Lineage(Set.of(origin), true, Text.COPIED, 0);
    }

    /** That of a value which may be either. */
    public Lineage or(Lineage other) {
        if (equals(other)) {
            return this;
        }
        Set<Origin> both = new HashSet<>(origins);
        both.addAll(other.origins);
        return new Lineage(
                Set.copyOf(both),
                traced && other.traced,
                ObjectUtils.max(text, other.text),
                Math.max(digits, other.digits));
    }

    public Lineage withDigits(int count) {
        return new Lineage(origins, traced, text, count);
    }

    /** Once the build has been made to fail for a blank at the end. */
    public Lineage unpadded() {
        return new Lineage(origins, traced, Text.UNPADDED, digits);
    }

    public Lineage named(String column) {
        return new Lineage(
                origins.stream().map(origin -> origin.named(column)).collect(Collectors.toUnmodifiableSet()),
                traced,
                text,
                digits);
    }

    /** Whether it is a quotient or an average of unknown type, which has more digits than a sum or product may keep. */
    public boolean isQuotient() {
        return digits >= QUOTIENT;
    }

    /** Whether all that it depends on are columns. */
    public boolean isOfColumns() {
        return traced && origins.stream().noneMatch(Origin::isParameter);
    }
}
