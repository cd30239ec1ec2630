package io.snowmig.dialect;

/**
 * A column of a relation.
 *
 * @param type as the source warehouse writes it, such as {@code NUMBER(10,2)} or {@code array<string>}; empty if unknown
 * @param lineage what a model made it of, if its type is unknown
 */
public record Column(String name, String type, Lineage lineage) {
    public Column(String name, String type) {
        this(name, type, Lineage.UNTRACED);
    }
}
