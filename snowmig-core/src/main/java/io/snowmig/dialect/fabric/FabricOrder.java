package io.snowmig.dialect.fabric;

import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.sql.Block;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.Kind;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.SortKey;
import io.snowmig.dialect.sql.Sorting;
import io.snowmig.dialect.sql.TokenList;
import io.snowmig.dialect.sql.Value;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Snowflake's ORDER BY, LIMIT and OFFSET on Fabric. */
final class FabricOrder {
    private final Pen pen;
    private final TokenList tokens;
    private final Hoisting hoisting;

    FabricOrder(Pen pen) {
        this.pen = pen;
        this.tokens = pen.tokens();
        this.hoisting = new Hoisting(pen);
    }

    /** T-SQL cannot say where NULLs go, so a key before this one does. It takes no constant as a key of a window. */
    static void sort(SortKey key, Value value, Pen pen) {
        if (key.stated() && pen.rendering().hole(key.written()) != null) {
            // The macro's callers give the keys, and have had them translated.
            return;
        }
        if (value.isNeverNull() || value.is(Kind.NULL)) {
            pen.replace(key.written(), Difference.CLAUSE_SYNTAX, "(select null)");
        } else if (!key.nullsLowest()) {
            pen.extend(
                    key.written(),
                    Difference.NULL_ORDER,
                    key.nullsFirst() ? "iif($1 is null, 0, 1), $2" : "iif($1 is null, 1, 0), $2",
                    value,
                    key.directed());
        } else if (key.stated()) {
            pen.replace(key.written(), Difference.NULL_ORDER, "$1", key.directed());
        }
    }

    void query(Sorting sorting) {
        Query query = sorting.query();
        Block block = sorting.block();
        if (sorting.isRecursive()) {
            throw Pen.refusal(query.span(), "A recursive CTE, which Fabric lacks,");
        }
        hoisting.visit(sorting);
        Span range = sorting.range(tokens);
        Expr limit = query.limit() == null || query.limit().isNullLiteral() ? null : query.limit();
        boolean cuts = limit != null
                || query.offset() != null
                || (block != null && block.select().top() != null);
        List<SortKey> keys = sorting.keys();
        if (!cuts && !keys.isEmpty() && sorting.place() == Sorting.Place.STATEMENT) {
            keepOrder(keys, block);
        } else if (!cuts && !keys.isEmpty()) {
            pen.delete(
                    tokens.span(
                            tokens.back(keys.get(0).written().start(), "ORDER").start(),
                            keys.get(keys.size() - 1).written().end()),
                    Difference.CLAUSE_SYNTAX);
        }
        for (SortKey key : cuts ? keys : List.<SortKey>of()) {
            if (!key.nullsLowest() && (block == null || block.select().distinct())) {
                throw Pen.refusal(
                        key.written(),
                        "Sorting NULL highest after DISTINCT or a set operation, and then cutting the rows,");
            }
            sort(key, block == null ? key.value() : sorted(key.value(), block), pen);
        }
        if (range != null && fetches(sorting) && cuts) {
            String order = block == null || block.select().distinct() ? "order by 1 " : "order by (select null) ";
            String fetch = (keys.isEmpty() ? order : "") + "offset $1 rows"
                    + (limit == null ? "" : " fetch next $2 rows only");
            pen.replace(
                    range,
                    Difference.CLAUSE_SYNTAX,
                    fetch,
                    query.offset() == null ? 0 : query.offset().span(),
                    limit == null ? "" : limit.span());
        } else if (range != null) {
            pen.delete(range, Difference.CLAUSE_SYNTAX);
        }
    }

    /** The offset lets it stand within another query too. After DISTINCT or a set operation, NULLs cannot be placed. */
    private void keepOrder(List<SortKey> keys, @Nullable Block block) {
        for (SortKey key : keys) {
            if (block != null && !block.select().distinct()) {
                sort(key, sorted(key.value(), block), pen);
            } else if (key.stated()) {
                pen.replace(key.written(), Difference.NULL_ORDER, "$1", key.directed());
            }
        }
        Span last = keys.get(keys.size() - 1).written();
        // Without a SELECT of its own it may be the order of an aggregate.
        if (block == null || pen.rendering().isOwn(block.select().span().start())) {
            pen.extend(last, Difference.CLAUSE_SYNTAX, "$1 offset 0 rows", last);
        }
    }

    /** TOP will not do with an offset, for a set operation, or if only one of Jinja's branches has the LIMIT. */
    boolean fetches(Sorting sorting) {
        Span range = sorting.range(tokens);
        return range != null
                && (sorting.query().offset() != null
                        || sorting.block() == null
                        || pen.rendering()
                                .varies(tokens.span(tokens.before(range.start()).start(), range.end())));
    }

    /** T-SQL knows an alias in ORDER BY only when it stands alone. After QUALIFY it is a column of the subquery. */
    private static Value sorted(Value key, Block block) {
        Integer ordinal = key.whole();
        if (ordinal != null) {
            return FabricGroups.itemValue(block.item(ordinal), key);
        }
        boolean bare =
                key.expr().form() instanceof Form.Name name && name.parts().size() == 1 && block.qualify() == null;
        return block.items().stream()
                .filter(item -> bare && item.name().equalsIgnoreCase(key.name()))
                .map(Block.Item::value)
                .findFirst()
                .orElse(key);
    }
}
