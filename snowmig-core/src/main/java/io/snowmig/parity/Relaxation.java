package io.snowmig.parity;

import io.snowmig.result.ModelColumn;
import io.snowmig.result.ModelColumn.Caveat;
import io.snowmig.type.Collation;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import io.snowmig.value.Blanks;
import java.text.Normalizer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a column is compared once the exact comparison has failed. */
enum Relaxation {
    NONE(""),
    REAL("were compared as 4-byte floats, which is their type in the source"),
    TOLERANCE("agree within a relative tolerance of 1e-12, as SQL Server's own last digits may vary"),
    SPELLING("agree only under their collation, as SQL Server picks any one of the spellings that it holds equal"),
    CLOCK("depend on the clock"),
    RUN_STAMP("name the run that wrote them");

    private static final double RELATIVE_TOLERANCE = 1e-12;
    private static final Pattern ACCENTS = Pattern.compile("\\p{Mn}");

    private final String explanation;

    Relaxation(String explanation) {
        this.explanation = explanation;
    }

    static Relaxation of(ModelColumn column) {
        TypeKind kind = column.type().kind();
        if (column.caveats().contains(Caveat.RUN_STAMP)) {
            return RUN_STAMP;
        }
        if (column.caveats().contains(Caveat.CLOCK)) {
            return CLOCK;
        }
        if (kind == TypeKind.REAL) {
            return REAL;
        }
        if (kind == TypeKind.FLOAT && column.caveats().contains(Caveat.APPROXIMATE)) {
            return TOLERANCE;
        }
        return kind.isText() && column.caveats().contains(Caveat.ARBITRARY_SPELLING) ? SPELLING : NONE;
    }

    /** Whether two readings of unchanged data may give different values. */
    boolean variesBetweenReadings() {
        return this == TOLERANCE || this == SPELLING || this == CLOCK || this == RUN_STAMP;
    }

    String note(String columns) {
        return "Values of " + columns + " " + explanation + ".";
    }

    /** A value that is the same for any two that may match. Those under a tolerance must also be {@link #close}. */
    @Nullable
    Object fold(@Nullable Object value, SqlType type) {
        if (value == null) {
            return null;
        }
        return switch (this) {
            case NONE -> value;
            case REAL -> value instanceof Double number ? (Object) number.floatValue() : value;
            case TOLERANCE -> this;
            case SPELLING -> spelling(value.toString(), type.collationOrDefault());
            case CLOCK, RUN_STAMP -> null;
        };
    }

    static boolean close(double one, double other) {
        double gap = Math.abs(one - other);
        return Double.isFinite(gap) && gap <= RELATIVE_TOLERANCE * Math.max(Math.abs(one), Math.abs(other));
    }

    private static String spelling(String text, Collation collation) {
        String folded = Blanks.trimEnd(text);
        if (collation.ignoresAccents()) {
            folded = ACCENTS.matcher(Normalizer.normalize(folded, Normalizer.Form.NFD))
                    .replaceAll("");
        }
        if (!collation.ignoresCase()) {
            return folded;
        }
        // Letter by letter, or a sharp s would become SS.
        char[] letters = folded.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] = Character.toUpperCase(letters[i]);
        }
        return new String(letters);
    }
}
