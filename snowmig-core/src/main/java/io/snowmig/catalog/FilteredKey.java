package io.snowmig.catalog;

import io.snowmig.tree.Expr;
import java.util.List;

/** A unique index with a WHERE clause, which is as it is written. */
public record FilteredKey(List<String> columns, Expr filter) {}
