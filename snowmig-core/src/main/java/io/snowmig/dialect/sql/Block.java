package io.snowmig.dialect.sql;

import io.snowmig.tree.Select;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One SELECT that has been walked. */
public record Block(
        Select select,
        Scope scope,
        List<Item> items,
        List<Value> groupBy,
        @Nullable Value qualify,
        Shape shape) {
    /**
     * @param name that of its column; empty if it has none, or is a star
     * @param starred the columns of a star
     */
    public record Item(
            Select.Item written,
            Value value,
            String name,
            @Nullable Shape starred) {}

    /** The item that a number in GROUP BY or ORDER BY stands for, if no star or Jinja comes before it. */
    public @Nullable Item item(int ordinal) {
        boolean counted = ordinal >= 1
                && ordinal <= items.size()
                && items.subList(0, ordinal).stream().allMatch(item -> item.starred() == null);
        return counted ? items.get(ordinal - 1) : null;
    }

    /** With these names, in order, for the columns that have none. */
    public Block naming(List<String> given) {
        Iterator<String> names = given.iterator();
        List<Type.Field> columns = shape.columns().stream()
                .map(column -> column.name().isEmpty() && names.hasNext()
                        ? new Type.Field(names.next(), column.type())
                        : column)
                .toList();
        return new Block(select, scope, items, groupBy, qualify, new Shape(columns, shape.isOpen(), shape.origin()));
    }
}
