package io.snowmig.warehouse;

/**
 * A column as the warehouse describes it.
 *
 * @param typeName the driver's name of its type
 */
public record StoredColumn(String name, StoredType type, String typeName, int precision, int scale) {
    /** Its type, for people. */
    public String declaration() {
        return type == StoredType.NUMBER ? typeName + "(" + precision + "," + scale + ")" : typeName;
    }

    /** The {@link StoredType#textSql} of an expression of this column's type. */
    public String textSql(String expression, int wantedScale) {
        return type == StoredType.NUMBER && wantedScale == scale
                ? expression + "::varchar"
                : type.textSql(expression, wantedScale);
    }

    public String sql() {
        return RelationName.identifier(name);
    }
}
