package io.snowmig.dialect.fabric;

import io.snowmig.dialect.sql.Type;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Fabric's names for Snowflake's types. */
public final class FabricTypes {
    static final String TEXT = "varchar(8000)";
    static final String LONG_TEXT = "varchar(max)";

    /** The size that Snowflake gives text which is declared without one. */
    static final int UNSIZED = 16_777_216;

    private static final int LONGEST = 8000;

    private FabricTypes() {}

    /** The text as it is written if Fabric means the same by it; null if Fabric has no such type. */
    public static @Nullable String name(Type type, String written) {
        String name = name(type);
        return StringUtils.deleteWhitespace(written)
                        .toLowerCase(Locale.ROOT)
                        .replace("numeric(", "decimal(")
                        .equals(name)
                ? written
                : name;
    }

    static @Nullable String name(Type type) {
        return switch (type.kind()) {
            case BOOLEAN -> "bit";
            case INTEGER -> "bigint";
            case DECIMAL -> "decimal(" + type.size() + "," + type.scale() + ")";
            case FLOAT -> "float";
            case TEXT ->
                type.size() == 0 ? TEXT : type.size() > LONGEST ? "varchar(max)" : "varchar(" + type.size() + ")";
            case VARIANT, OBJECT, ARRAY, MAP, STRUCT -> "varchar(max)";
            case BINARY -> "varbinary(8000)";
            case DATE -> "date";
            case TIME -> "time(6)";
            case TIMESTAMP, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
                "datetime2(" + (type.size() == 0 ? 6 : type.size() - 1) + ")";
            case UNKNOWN, NULL, INTERVAL, OTHER -> null;
        };
    }
}
