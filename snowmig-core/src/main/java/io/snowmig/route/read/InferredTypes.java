package io.snowmig.route.read;

import io.snowmig.dialect.Column;
import io.snowmig.value.RowSource;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The types that rows of text have, in names that Snowflake and Databricks share wherever they can. */
final class InferredTypes {
    private static final int USUAL_PRECISION = 18;
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d*)(?:\\.(\\d+))?");

    /** A column has the first that all its values fit. */
    private enum Shape {
        BIGINT("[-+]?\\d{1,18}"),
        DECIMAL("[-+]?(\\d{1,38}|\\d{0,20}\\.\\d{1,18})"),
        DOUBLE("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?"),
        BOOLEAN("(?i)true|false"),
        DATE("\\d{4}-\\d\\d-\\d\\d"),
        TIMESTAMP("\\d{4}-\\d\\d-\\d\\d([ T]\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?)?"),
        VARIANT("(?s)\\s*(\\{\\s*[\"}].*|\\[.*])\\s*"),
        STRING("(?s).*");

        @SuppressWarnings("ImmutableEnumChecker")
        private final Pattern pattern;

        Shape(String pattern) {
            this.pattern = Pattern.compile(pattern);
        }
    }

    private final EnumSet<Shape> possible = EnumSet.allOf(Shape.class);
    private boolean seen;
    private int wholeDigits;
    private int scale;

    private InferredTypes() {}

    /** @param asSeed whether dbt loads the rows, which makes fractions floats and reads no JSON */
    static List<Column> of(List<String> names, RowSource rows, String adapter, boolean asSeed) {
        List<InferredTypes> columns =
                names.stream().map(name -> new InferredTypes()).toList();
        for (InferredTypes column : columns) {
            if (asSeed || !adapter.equals("snowflake")) {
                column.possible.remove(Shape.VARIANT);
            }
        }
        rows.forEach(row -> {
            for (int i = 0; i < Math.min(row.size(), columns.size()); i++) {
                if (row.get(i) instanceof String text
                        && !text.isBlank()
                        && !text.equalsIgnoreCase("null")
                        && (asSeed || !text.equals("\\N"))) {
                    columns.get(i).add(text, asSeed);
                }
            }
        });
        return IntStream.range(0, names.size())
                .mapToObj(i -> new Column(names.get(i), columns.get(i).type(adapter, asSeed)))
                .toList();
    }

    private void add(String text, boolean asSeed) {
        if (text.isEmpty() || possible.size() == 1) {
            return;
        }
        seen = true;
        possible.removeIf(shape -> !shape.pattern.matcher(text).matches());
        Matcher digits = DECIMAL.matcher(text);
        if (possible.contains(Shape.DOUBLE) && digits.matches()) {
            wholeDigits = Math.max(wholeDigits, digits.group(1).length());
            scale = Math.max(
                    scale, Objects.requireNonNullElse(digits.group(2), "").length());
            // A code such as 007 would lose its zeros. dbt reads it as a number all the same.
            if (!asSeed && digits.group(1).length() > 1 && digits.group(1).startsWith("0")) {
                possible.retainAll(Set.of(Shape.STRING));
            }
        }
    }

    private String type(String adapter, boolean asSeed) {
        Shape shape = seen || asSeed ? possible.iterator().next() : Shape.STRING;
        return switch (shape) {
            case DECIMAL ->
                asSeed
                        ? "double"
                        : "decimal(" + Math.min(38, Math.max(USUAL_PRECISION, wholeDigits + scale)) + "," + scale + ")";
            case TIMESTAMP -> adapter.equals("snowflake") ? "timestamp_ntz" : "timestamp";
            default -> shape.name().toLowerCase(Locale.ROOT);
        };
    }
}
