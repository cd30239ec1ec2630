package io.snowmig.dialect.spark;

import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.sql.Block;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.Idioms;
import io.snowmig.dialect.sql.JsonPath;
import io.snowmig.dialect.sql.Kind;
import io.snowmig.dialect.sql.Lowering;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Scope;
import io.snowmig.dialect.sql.Shape;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.Sorting;
import io.snowmig.dialect.sql.Target;
import io.snowmig.dialect.sql.TokenList;
import io.snowmig.dialect.sql.Type;
import io.snowmig.dialect.sql.Value;
import io.snowmig.lex.Token;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Syntax;
import io.snowmig.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Snowflake's clauses on Spark. */
final class SparkClauses {

    private final Pen pen;
    private final TokenList tokens;
    private final Target target;
    private final boolean databricks;

    /** The items that are a bare NULL. */
    private final List<Block.Item> nulls = new ArrayList<>();

    private int namesGiven;

    SparkClauses(Pen pen, Target target, boolean databricks) {
        this.pen = pen;
        this.tokens = pen.tokens();
        this.target = target;
        this.databricks = databricks;
    }

    void membership(Value node, Form.Quantified test) {
        Token operator = tokens.from(tokens.parenthesized(node.part(0).span()).end());
        if (!operator.is("IN") && !operator.is("NOT")) {
            pen.replace(
                    tokens.span(operator.start(), tokens.after(operator).end()),
                    Difference.CLAUSE_SYNTAX,
                    test.all() ? "not in" : "in");
        }
    }

    void relation(Relation relation, Scope scope) {
        if (relation instanceof Relation.Derived derived) {
            Idioms.nameValues(derived, pen, scope);
        } else if (relation instanceof Relation.Pivot pivot) {
            pivot(pivot);
        } else if (relation instanceof Relation.Unpivot unpivot) {
            // Snowflake labels each row with the column's name as it is stored.
            Token closing = tokens.before(tokens.back(unpivot.span().end(), ")").start());
            int end = closing.start();
            for (Token name : tokens.within(tokens.span(tokens.back(end, "(").end(), end))) {
                if (name.isWord() && !name.text().equals(name.key())) {
                    pen.replace(name, Difference.QUOTING, "$1 as $2", tokens.span(name), name.key());
                }
            }
        }
    }

    /** Snowflake names a column for its value with the quotes, and Spark takes no alias after PIVOT. */
    private void pivot(Relation.Pivot pivot) {
        if (pivot.aggregate().form() instanceof Form.Call call && call.name().equals("COUNT")) {
            throw Pen.refusal(pivot.span(), "A PIVOT of COUNT, whose empty cells are 0 only in Snowflake,");
        }
        for (Expr value : ((Form.InList) pivot.column().form()).values()) {
            if (value.constant() instanceof String && pivot.values().isEmpty()) {
                pen.replace(
                        value.span(),
                        Difference.QUOTING,
                        "$1 as $2",
                        value.span(),
                        target.quoted(value.span().text()));
            }
        }
        if (!pivot.alias().name().isEmpty()) {
            Span clause = tokens.span(
                    pivot.span().start(),
                    tokens.from(pivot.column().span().end()).end());
            pen.replace(clause, Difference.CLAUSE_SYNTAX, "(select * from $1)", clause);
        }
    }

    void select(Block block, @Nullable Sorting whole) {
        Idioms.dropLastComma(block, pen);
        for (Value key : block.groupBy()) {
            JsonPath path = JsonPath.of(key);
            if (path.isOfJson()) {
                // The select list may read it as text.
                pen.extend(key.span(), Difference.JSON_PATH, "$1, $2", key, SparkVariants.read(path));
            }
        }
        List<String> given = new ArrayList<>();
        for (Block.Item item : block.items()) {
            if (Lowering.isModifiedStar(item)) {
                pen.attempt(() -> star(item));
            } else if (!databricks && item.name().isEmpty() && item.starred() == null) {
                // Spark 3.5 stores no view with a nameless column.
                Span written = item.written().span();
                String name = "snowmig_column_" + ++namesGiven;
                given.add(name);
                pen.extend(written, Difference.CLAUSE_SYNTAX, "$1 as $2", written, name);
            } else if (item.value().expr().isNullLiteral()
                    && pen.rendering().isFixed(item.written().span())) {
                nulls.add(item);
            }
        }
        Select select = block.select();
        Select.Top top = select.top();
        if (block.qualify() != null && !databricks) {
            Lowering.qualify(block.naming(given), whole, Snippet.of(select.distinct() ? "distinct " : ""), pen, target);
        } else if (top != null) {
            pen.replace(
                    Lowering.head(block, tokens),
                    Difference.CLAUSE_SYNTAX,
                    select.distinct() ? "select distinct" : "select");
        }
        if (top != null) {
            Token last = tokens.before(
                    whole == null ? select.span().end() : whole.query().span().end());
            if (whole == null) {
                throw Pen.refusal(top.count().span(), "TOP in an arm of a set operation");
            }
            Span end = whole.keys().isEmpty()
                    ? tokens.span(last)
                    : tokens.span(whole.query().span().start(), last.end());
            pen.replace(
                    end,
                    Difference.CLAUSE_SYNTAX,
                    "$1 limit $2",
                    end,
                    top.count().span().text());
        }
    }

    /** Databricks leaves columns out with EXCEPT. What is replaced or renamed then comes last. */
    private void star(Block.Item item) {
        if (!databricks || !Objects.requireNonNull(item.starred()).isOpen()) {
            Lowering.star(item, pen, target);
            return;
        }
        List<Object> left = new ArrayList<>();
        Expr star = item.written().expr();
        while (star.form() instanceof Form.Construct modifier) {
            for (Expr change :
                    modifier.operands().subList(1, modifier.operands().size())) {
                left.add(
                        modifier.syntax() == Syntax.EXCLUDE
                                ? change.span()
                                : Trees.children(change)
                                        .get(modifier.syntax() == Syntax.RENAME ? 0 : 1)
                                        .span());
            }
            star = modifier.operands().get(0);
        }
        List<Span> changes = Rewriter.map(item.value().parts(), Value::span);
        pen.replace(
                item.written().span(),
                Difference.CLAUSE_SYNTAX,
                changes.isEmpty() ? "$1 except ($2)" : "$1 except ($2), $3",
                star.span(),
                left,
                changes);
    }

    /** Snowflake stores a column of nothing but NULL as text. Spark gives it no type, and Delta cannot store it. */
    private void typeNulls(Shape result) {
        for (Block.Item item : nulls) {
            Type.Field column = item.name().isEmpty() ? null : result.column(item.name());
            if (column != null && column.type().is(Kind.NULL) && pen.rendering().isOwn(0)) {
                pen.rewrite(item.value(), Difference.TYPE_NAME, "cast(null as string)");
            }
        }
    }

    void query(Sorting sorting) {
        sorting.keys().forEach(key -> key.stateNulls(pen));
        if (sorting.isOutermost()) {
            typeNulls(sorting.shape());
        }
        Query query = sorting.query();
        if (sorting.isRecursive()) {
            if (!databricks) {
                throw Pen.refusal(query.span(), "A recursive CTE, which Spark 3.5 lacks,");
            }
            if (!query.with().get(0).recursive()) {
                pen.replace(tokens.from(query.span().start()), Difference.CLAUSE_SYNTAX, "with recursive");
            }
        } else if (!query.with().isEmpty() && query.with().get(0).recursive()) {
            pen.delete(tokens.span(tokens.after(tokens.from(query.span().start()))), Difference.CLAUSE_SYNTAX);
        }
        Expr limit = query.limit();
        Expr offset = query.offset();
        Span range = sorting.range(tokens);
        if (range != null
                && (tokens.within(range).stream().anyMatch(token -> token.is("ROWS") || token.is("ROW"))
                        || (limit != null && limit.isNullLiteral()))) {
            Snippet count = limit == null || limit.isNullLiteral() ? Snippet.of("all") : Snippet.of("$1", limit.span());
            pen.replace(
                    range,
                    Difference.CLAUSE_SYNTAX,
                    offset == null ? "limit $1" : "limit $1 offset $2",
                    count,
                    offset == null ? "" : offset.span());
        }
    }
}
