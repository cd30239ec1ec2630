package io.snowmig.route.warehouse;

import io.snowmig.dbt.SqlNames;
import io.snowmig.lex.Dialect;
import io.snowmig.naming.Identifiers;
import io.snowmig.route.warehouse.TableColumn.Kind;
import io.snowmig.text.Quotes;
import io.snowmig.warehouse.RelationName;
import io.snowmig.warehouse.StoredType;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The little SQL that snowmig itself writes for each kind of warehouse. */
public enum Platform {
    SNOWFLAKE,
    DATABRICKS,
    FABRIC;

    private static final Pattern PART = Pattern.compile("\"((?:[^\"]|\"\")++)\"|`([^`]++)`|\\[([^]]++)]|([^.]++)");

    public static Platform of(String adapter) {
        return valueOf(adapter.toUpperCase(Locale.ROOT));
    }

    public String adapter() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** A regular expression for the adapters whose macros dbt dispatches to. */
    public String macroPrefixes() {
        return this == DATABRICKS ? "(databricks|spark)" : adapter();
    }

    public Dialect dialect() {
        return switch (this) {
            case SNOWFLAKE -> Dialect.SNOWFLAKE;
            case DATABRICKS -> Dialect.SPARK;
            case FABRIC -> Dialect.TSQL;
        };
    }

    /** A name of three parts as dbt spells it, as the warehouse stores it. */
    public Optional<RelationName> parse(String sql) {
        if (this == SNOWFLAKE) {
            return SqlNames.parse(sql);
        }
        List<String> parts = PART.matcher(sql)
                .results()
                .map(part -> IntStream.rangeClosed(1, part.groupCount())
                        .mapToObj(part::group)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElseThrow())
                .map(part -> this == DATABRICKS ? part.toLowerCase(Locale.ROOT) : part)
                .toList();
        return parts.size() == 3
                ? Optional.of(new RelationName(parts.get(0), parts.get(1), parts.get(2)))
                : Optional.empty();
    }

    public String quote(String stored) {
        return switch (this) {
            case SNOWFLAKE -> Quotes.doubled(stored);
            case DATABRICKS -> Quotes.backticks(stored);
            case FABRIC -> Quotes.brackets(stored);
        };
    }

    /** How a column is named whose case does not count. On Snowflake a reserved word is in capitals, as any other word. */
    public String column(String name) {
        return this == SNOWFLAKE
                ? Identifiers.sql(Identifiers.isReserved(name) ? name.toUpperCase(Locale.ROOT) : name)
                : quote(name);
    }

    public String sql(RelationName relation) {
        return this == SNOWFLAKE
                ? relation.sql()
                : quote(relation.database()) + "." + quote(relation.schema()) + "." + quote(relation.name());
    }

    /** Fabric takes no database before a schema. */
    String schemaSql(RelationName relation) {
        return (this == FABRIC ? "" : quote(relation.database()) + ".") + quote(relation.schema());
    }

    String literal(String text) {
        return switch (this) {
            case SNOWFLAKE, DATABRICKS ->
                "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("${", this == DATABRICKS ? "$\\{" : "${")
                        + "'";
            case FABRIC -> "N" + Quotes.single(text);
        };
    }

    /** The column as text that loses nothing and depends on no setting of the driver. */
    String textOf(TableColumn column) {
        String name = quote(column.name());
        Kind kind = column.kind();
        return switch (this) {
            case SNOWFLAKE -> {
                boolean zoned = column.type().matches("(?i)timestamp_?l?tz.*");
                yield kind == Kind.JSON
                        ? "to_json(" + name + ")"
                        : stored(kind)
                                .textSql(
                                        zoned ? "convert_timezone('UTC', " + name + ")::timestamp_ntz" : name,
                                        column.scale());
            }
            case DATABRICKS ->
                switch (kind) {
                    case JSON -> "to_json(" + name + ", map('ignoreNullFields', 'false'))";
                    case BINARY -> "hex(" + name + ")";
                    // The shortest text of a float of 32 bits is that of another double.
                    case FLOAT -> "cast(double(" + name + ") as string)";
                    default -> "cast(" + name + " as string)";
                };
            case FABRIC ->
                "convert(varchar(max), " + name
                        + switch (kind) {
                            case FLOAT -> ", 3)";
                            case BINARY -> ", 2)";
                            case DATE, TIME, TIMESTAMP -> ", 121)";
                            default -> ")";
                        };
        };
    }

    private static StoredType stored(Kind kind) {
        return switch (kind) {
            case TIMESTAMP -> StoredType.TIMESTAMP_NTZ;
            case JSON, NONE, TEXT -> StoredType.OTHER;
            default -> StoredType.valueOf(kind.name());
        };
    }

    /** Reads what {@link #textOf} gives. */
    Function<String, Object> reader(TableColumn column) {
        Kind kind = column.kind();
        return this == SNOWFLAKE && kind == Kind.FLOAT ? StoredType.FLOAT::parse : kind::parse;
    }

    /** The column, made from the text in another. */
    String fromText(String text, TableColumn column) {
        String type = column.type();
        String value = switch (column.kind()) {
            case JSON ->
                this == SNOWFLAKE || type.equalsIgnoreCase("variant")
                        ? "cast(parse_json(" + text + ") as " + type + ")"
                        : "from_json(" + text + ", " + literal(type) + ")";
            case BINARY -> this == FABRIC ? "convert(" + type + ", " + text + ", 2)" : "to_binary(" + text + ", 'hex')";
            default -> "cast(" + text + " as " + type + ")";
        };
        return value + " as " + column(column.name());
    }
}
