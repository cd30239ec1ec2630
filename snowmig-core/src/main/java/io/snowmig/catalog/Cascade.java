package io.snowmig.catalog;

import io.snowmig.tree.TableElement;
import java.util.List;

/** A foreign key of the table {@code child}, by which a write to its parent changes its own rows. */
public record Cascade(
        ObjectName child, List<String> columns, TableElement.Action onDelete, TableElement.Action onUpdate) {}
