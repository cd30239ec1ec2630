package io.snowmig.dialect.snowflake;

import io.snowmig.dialect.sql.Kind;
import io.snowmig.dialect.sql.Shape;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.Type;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Snowflake's names for Spark's types. */
public final class SnowflakeTypes {
    private static final Set<String> ALIKE = Set.of(
            "boolean",
            "tinyint",
            "smallint",
            "int",
            "integer",
            "bigint",
            "double",
            "string",
            "binary",
            "date",
            "timestamp_ntz",
            "variant");

    private SnowflakeTypes() {}

    /** The text as it is written if Snowflake means the same by it; null if Snowflake has no such type. */
    public static @Nullable String name(Type type, String written) {
        return ALIKE.contains(Shape.key(written.strip())) || (type.is(Kind.DECIMAL) && written.contains("("))
                ? written
                : name(type);
    }

    static @Nullable String name(Type type) {
        return switch (type.kind()) {
            case BOOLEAN, BINARY, DATE, FLOAT, VARIANT, ARRAY, OBJECT ->
                type.kind().name().toLowerCase(Locale.ROOT);
            case INTEGER -> "bigint";
            case DECIMAL ->
                type.hasScale() ? "number(" + (type.wholeDigits() + type.scale()) + "," + type.scale() + ")" : null;
            case TEXT -> "string";
            case TIMESTAMP, TIMESTAMP_LTZ, TIMESTAMP_TZ -> "timestamp_ntz";
            case MAP, STRUCT -> "object";
            case UNKNOWN, NULL, TIME, INTERVAL, OTHER -> null;
        };
    }

    /** What is taken out of an array or an object is a VARIANT, and is cast back to the type that Spark knew it had. */
    static Snippet restored(Object variant, Type type) {
        String name = type.isScalar() ? name(type) : null;
        return Snippet.of(type.isUnknown() ? "strip_null_value($1)" : name == null ? "$1" : "$1::" + name, variant);
    }

    /** The type of such a value: where Spark's is not known, it stays a VARIANT. */
    static Type ofRestored(Type type) {
        return type.isUnknown() ? Type.BARE : type;
    }
}
