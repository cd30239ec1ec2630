package io.snowmig.dialect.fabric;

import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.sql.Block;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.JsonPath;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.Target;
import io.snowmig.dialect.sql.TokenList;
import io.snowmig.dialect.sql.Type;
import io.snowmig.dialect.sql.Value;
import io.snowmig.dialect.template.Rendering;
import io.snowmig.jinja.Term;
import io.snowmig.tree.Form;
import io.snowmig.tree.Trees;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Snowflake's GROUP BY on Fabric. */
final class FabricGroups {
    private final Pen pen;
    private final TokenList tokens;
    private final Target target;
    private final Blanks blanks;

    FabricGroups(Pen pen, Target target, Blanks blanks) {
        this.pen = pen;
        this.tokens = pen.tokens();
        this.target = target;
        this.blanks = blanks;
    }

    /** T-SQL groups by expressions only, and by no constant. */
    void groupBy(Block block) {
        List<Value> keys = block.groupBy();
        if (keys.isEmpty()) {
            return;
        }
        Value first = keys.get(0);
        Rendering.Hole hole = pen.rendering().holesUpTo(first.span().start(), 1).stream()
                .filter(found -> found.end() > first.span().start())
                .findFirst()
                .orElse(null);
        List<Value> meant = new ArrayList<>();
        if (first.expr().form() instanceof Form.Keyword) {
            block.items().stream()
                    .filter(item -> item.starred() != null || !isAggregated(item.value()))
                    .forEach(item -> meant.add(itemValue(item, first)));
        } else if (hole != null
                && hole.term() instanceof Term.Call call
                && call.name().equals("dbt_utils.group_by")) {
            int count = call.argument(0, "n") instanceof Term.Literal literal
                            && literal.value() instanceof BigDecimal number
                    ? number.intValue()
                    : 0;
            IntStream.rangeClosed(1, Math.max(1, count))
                    .forEach(ordinal -> meant.add(itemValue(count == 0 ? null : block.item(ordinal), first)));
            Span written = tokens.span(hole.start(), hole.end());
            pen.delete(written, Difference.CLAUSE_SYNTAX);
            pen.replace(
                    written,
                    Difference.CLAUSE_SYNTAX,
                    "$1group by $2",
                    written,
                    withLengths(
                            meant.stream().filter(value -> !isConstant(value)).toList()));
            return;
        } else {
            keys.forEach(key -> meant.add(
                    key.string() == null && key.whole() != null
                            ? itemValue(block.item(Objects.requireNonNull(key.whole())), key)
                            : key));
        }
        List<Value> varying = meant.stream().filter(value -> !isConstant(value)).toList();
        Span list = tokens.span(
                tokens.parenthesized(first.span()).start(),
                block.groupBy().get(keys.size() - 1).span().end());
        if (varying.size() == keys.size() && !(first.expr().form() instanceof Form.Keyword)) {
            IntStream.range(0, keys.size()).forEach(i -> groupKey(keys.get(i), meant.get(i)));
        } else {
            pen.replace(list, Difference.CLAUSE_SYNTAX, varying.isEmpty() ? "()" : "$1", withLengths(varying));
        }
    }

    private void groupKey(Value key, Value meant) {
        if (key.whole() != null) {
            pen.replace(key.span(), Difference.CLAUSE_SYNTAX, "$1", meant);
        }
        JsonPath path = JsonPath.of(key);
        if (key.expr().form() instanceof Form.Grouping) {
            guardGrouping(key);
        } else if (key.whole() == null && !path.steps().isEmpty()) {
            // The select list may read it as text.
            pen.extend(
                    key.span(),
                    Difference.JSON_PATH,
                    "$1, $2, $3",
                    key,
                    FabricVariants.scalar(path),
                    FabricVariants.read(path));
        } else if (blanks.needsLength(meant)) {
            pen.extend(key.span(), Difference.TRAILING_BLANKS, "$1, datalength($1)", key);
        }
    }

    /** A length among the keys of ROLLUP or CUBE would add rows. */
    private void guardGrouping(Value key) {
        if (key.expr().form() instanceof Form.Grouping) {
            key.parts().forEach(this::guardGrouping);
        } else {
            blanks.guard(new Type.Field(key.name(), key.type()), key.span());
        }
    }

    private List<Object> withLengths(List<Value> keys) {
        List<Object> all = new ArrayList<>(keys);
        keys.stream().filter(blanks::needsLength).forEach(key -> all.add(Snippet.of("datalength($1)", key)));
        return all;
    }

    static Value itemValue(Block.@Nullable Item item, Value key) {
        if (item == null || item.starred() != null) {
            throw Pen.refusal(key.span(), "Grouping or sorting by the position of a column that a star or Jinja gives");
        }
        return item.value();
    }

    private boolean isAggregated(Value value) {
        return (value.expr().form() instanceof Form.Call call
                        && (call.window() != null || target.functions().isAggregate(call.name())))
                || (!value.name().isEmpty() && value.parts().stream().anyMatch(this::isAggregated))
                || Trees.any(
                        value.expr(),
                        part -> part.form() instanceof Form.Call call
                                && (call.window() != null || target.functions().isAggregate(call.name())))
                || value.parts().stream().anyMatch(this::isAggregated);
    }

    private static boolean isConstant(Value value) {
        if (!value.name().isEmpty()) {
            return !value.parts().isEmpty() && isConstant(value.part(0));
        }
        return !Trees.any(
                value.expr(),
                part -> part.form() instanceof Form.Name
                        || part.form() instanceof Form.Subquery
                        || part.form() instanceof Form.Grouping);
    }
}
