package io.snowmig.dialect.sql;

import io.snowmig.dialect.Lineage;
import java.util.List;

/**
 * The type of a value in the source warehouse.
 *
 * @param size digits or characters; 0 if unknown
 * @param scale -1 if unknown
 * @param fields those of a struct, the element of an array, or the key and value of a map. Snowflake's untyped ARRAY
 *     has none, and is JSON text on the target; one that SQL builds has an element, and is a real array on Spark.
 */
public record Type(Kind kind, int size, int scale, List<Field> fields, Lineage lineage) {
    public static final int MOST_DIGITS = 38;
    public static final Type UNKNOWN = of(Kind.UNKNOWN);
    public static final Type NULL = of(Kind.NULL);
    public static final Type BOOLEAN = of(Kind.BOOLEAN);
    public static final Type INTEGER = new Type(Kind.INTEGER, 19, 0, List.of());
    public static final Type FLOAT = of(Kind.FLOAT);
    public static final Type TEXT = of(Kind.TEXT);
    public static final Type DATE = of(Kind.DATE);
    public static final Type TIMESTAMP = of(Kind.TIMESTAMP);
    public static final Type VARIANT = of(Kind.VARIANT);

    /** A VARIANT that the target has read as text: a string has lost its quotes. */
    public static final Type BARE = new Type(Kind.VARIANT, 0, 1, List.of());

    public record Field(String name, Type type) {}

    public Type(Kind kind, int size, int scale, List<Field> fields) {
        this(
                kind,
                size,
                scale,
                fields,
                switch (kind) {
                    case UNKNOWN -> Lineage.UNTRACED;
                    case TEXT, VARIANT -> Lineage.COMPUTED_TEXT;
                    default -> Lineage.HARMLESS;
                });
    }

    /** Only text, and what is not known, has a lineage. */
    public Type from(Lineage other) {
        return isUnknown() || is(Kind.TEXT) ? new Type(kind, size, scale, fields, other) : this;
    }

    /** Text that Snowflake holds as a VARIANT, and so stores with quotes. */
    public Type asVariant() {
        return is(Kind.TEXT) ? new Type(kind, size, 1, fields, lineage) : this;
    }

    public boolean isBare() {
        return is(Kind.VARIANT) && scale == 1;
    }

    /** The decimal places that it brings to a result of unknown type. */
    int places() {
        if (isExact()) {
            return isWhole() ? Lineage.WHOLE : scale > 6 ? Lineage.QUOTIENT : Math.max(scale, 1);
        }
        return lineage.digits();
    }

    public boolean isVariantText() {
        return is(Kind.TEXT) && scale == 1;
    }

    /** Whether a value of this type can stand beside JSON values as one of them. */
    public boolean joinsJson() {
        return (isJson() && !isBare()) || isList() || isVariantText() || is(Kind.NULL);
    }

    public static Type of(Kind kind) {
        return new Type(kind, 0, 0, List.of());
    }

    public static Type decimal(int digits, int scale) {
        return new Type(Kind.DECIMAL, Math.min(digits, MOST_DIGITS), scale, List.of());
    }

    public static Type arrayOf(Type element) {
        return new Type(Kind.ARRAY, 0, 0, List.of(new Field("", element)));
    }

    public static Type mapOf(Type key, Type value) {
        return new Type(Kind.MAP, 0, 0, List.of(new Field("", key), new Field("", value)));
    }

    public static Type structOf(List<Field> fields) {
        return new Type(Kind.STRUCT, 0, 0, List.copyOf(fields));
    }

    public boolean is(Kind other) {
        return kind == other;
    }

    public boolean isUnknown() {
        return kind == Kind.UNKNOWN;
    }

    public boolean isExact() {
        return kind == Kind.INTEGER || kind == Kind.DECIMAL;
    }

    public boolean isWhole() {
        return isExact() && scale == 0;
    }

    public boolean hasScale() {
        return isExact() && scale >= 0;
    }

    public boolean isNumber() {
        return isExact() || kind == Kind.FLOAT;
    }

    public boolean isTimestamp() {
        return kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_LTZ || kind == Kind.TIMESTAMP_TZ;
    }

    public boolean isDated() {
        return kind == Kind.DATE || isTimestamp();
    }

    public boolean isList() {
        return kind == Kind.ARRAY && !fields.isEmpty();
    }

    public boolean isJson() {
        return kind == Kind.VARIANT || kind == Kind.OBJECT || (kind == Kind.ARRAY && fields.isEmpty());
    }

    public boolean isScalar() {
        return kind.compareTo(Kind.BOOLEAN) >= 0 && kind.compareTo(Kind.TIMESTAMP_TZ) <= 0;
    }

    /** The element of an array, or the value of a map. */
    public Type element() {
        return fields.isEmpty() || kind == Kind.STRUCT
                ? UNKNOWN
                : fields.get(fields.size() - 1).type();
    }

    public Field field(String name) {
        return fields.stream()
                .filter(field -> field.name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(new Field(name, kind == Kind.MAP ? element() : UNKNOWN));
    }

    public int wholeDigits() {
        return size == 0 ? MOST_DIGITS - Math.max(scale, 0) : size - Math.max(scale, 0);
    }

    /** The type of a choice between values of these two. */
    public Type or(Type other) {
        Type wider = wider(other);
        if (is(Kind.NULL) || other.is(Kind.NULL)) {
            return wider;
        }
        Lineage both = lineage.or(other.lineage);

        // Known types that do not go together leave nothing to test.
        boolean clashes = wider.isUnknown() && !isUnknown() && !other.isUnknown();
        Type type = wider.from(clashes ? Lineage.UNTRACED : both.withDigits(Math.max(places(), other.places())));
        return isVariantText() && other.isVariantText() ? type.asVariant() : type;
    }

    private Type wider(Type other) {
        if (kind == Kind.NULL || other.kind == Kind.NULL || equals(other)) {
            return kind == Kind.NULL ? other : this;
        }
        if (kind.compareTo(other.kind) > 0) {
            return other.wider(this);
        }
        if (isUnknown()) {
            // Beside a number or a date, what is unknown may be any wider type; text yields to all.
            return other.is(Kind.FLOAT) || other.is(Kind.BOOLEAN) || other.isTimestamp() || other.isJson()
                    ? other
                    : this;
        }
        if (isExact() && other.isExact()) {
            int widest = scale < 0 || other.scale < 0 ? -1 : Math.max(scale, other.scale);
            return other.is(Kind.INTEGER)
                    ? new Type(kind, Math.max(size, other.size), 0, List.of())
                    : decimal(Math.max(wholeDigits(), other.wholeDigits()) + Math.max(widest, 0), widest);
        }
        if (isList() && other.isList()) {
            return arrayOf(element().or(other.element()));
        }
        if (kind == other.kind) {
            return kind == Kind.STRUCT || kind == Kind.MAP ? this : of(kind);
        }
        if (isJson() && (other.isJson() || other.isList())) {
            return VARIANT;
        }
        boolean widens = (isNumber() && other.isNumber()) || ((isDated() || is(Kind.TEXT)) && other.isDated());
        return widens ? other : UNKNOWN;
    }

    public static Type common(List<Value> values) {
        Type type = NULL;
        for (Value value : values) {
            type = type.or(value.type());
        }
        return type;
    }
}
