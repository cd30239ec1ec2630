package io.snowmig.dialect.snowflake;

import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.sql.Block;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.Idioms;
import io.snowmig.dialect.sql.Kind;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Scope;
import io.snowmig.dialect.sql.Shape;
import io.snowmig.dialect.sql.Site;
import io.snowmig.dialect.sql.SortKey;
import io.snowmig.dialect.sql.Sorting;
import io.snowmig.dialect.sql.Spelling;
import io.snowmig.dialect.sql.TokenList;
import io.snowmig.dialect.sql.Value;
import io.snowmig.lex.Token;
import io.snowmig.text.Quotes;
import io.snowmig.tree.Body;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Select;
import io.snowmig.tree.Syntax;
import io.snowmig.tree.Window;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spark's clauses on Snowflake. */
final class SnowflakeClauses {
    private final Pen pen;
    private final TokenList tokens;

    /** A named window's keys are met once for each use. */
    private final Set<Integer> sortedKeys = new HashSet<>();

    SnowflakeClauses(Pen pen) {
        this.pen = pen;
        this.tokens = pen.tokens();
    }

    void window(Site site, List<SortKey> order) {
        order.stream().filter(key -> sortedKeys.add(key.written().start())).forEach(key -> key.stateNulls(pen));
        Idioms.stateFrame(site, "range between unbounded preceding and current row");
        Token name = tokens.before(site.node().span().end());
        Select select = site.scope().select();
        if (!name.is(")") && select != null) {
            Token defined = tokens.from(select.span().end());
            while (!defined.text().equalsIgnoreCase(name.text())
                    || !tokens.after(defined).is("AS")) {
                defined = tokens.after(defined.is("(") ? tokens.closing(defined) : defined);
            }
            Token opening = tokens.after(tokens.after(defined));
            pen.replace(
                    name,
                    Difference.CLAUSE_SYNTAX,
                    "$1",
                    tokens.span(opening.start(), tokens.closing(opening).end()));
        }
    }

    /** FIRST and LAST mean something only in a window with an order. */
    Value endmost(Site site) {
        Window window = site.call().window();
        if (window == null
                || window.orderBy().isEmpty()
                || (site.size() > 1 && site.get(1).constant() == null)) {
            throw site.refusal("no order, in which the row that it takes is arbitrary,");
        }
        String name = site.name().startsWith("FIRST") ? "first_value" : "last_value";
        if (site.size() == 1) {
            return site.rename(Difference.FUNCTION_NAME, name);
        }
        return site.rewriteHead(
                Difference.FUNCTION_NAME,
                name + (Boolean.TRUE.equals(site.get(1).constant()) ? "($1 ignore nulls)" : "($1)"),
                site.get(0));
    }

    /** Without arguments it is of all the grouping's columns, in the order in which they are first named. */
    Value groupingId(Site site) {
        Map<Form, Span> keys = new LinkedHashMap<>();
        Select select = site.scope().select();
        if (select != null) {
            select.groupBy().forEach(key -> collectKeys(key, keys));
        }
        if (keys.isEmpty()) {
            throw site.refusal("no GROUP BY in the same text");
        }
        return site.rewrite(Difference.FUNCTION_NAME, "grouping_id($1)", List.copyOf(keys.values()));
    }

    private static void collectKeys(Expr key, Map<Form, Span> keys) {
        if (key.form() instanceof Form.Grouping grouping) {
            grouping.items().forEach(item -> collectKeys(item, keys));
        } else {
            keys.putIfAbsent(key.form(), key.span());
        }
    }

    /** The rows that FILTER leaves out become NULLs, which these aggregates skip. */
    Value filter(Value node) {
        Value call = node.part(0);
        Value condition = node.part(1);
        if (call.parts().size() != 1 || call.isCallOf("FIRST", "LAST", "FIRST_VALUE", "LAST_VALUE", "ANY_VALUE")) {
            throw Pen.refusal(node.span(), "FILTER after this function");
        }
        Value argument = call.part(0);
        pen.wrap(
                argument,
                Difference.CLAUSE_SYNTAX,
                argument.expr().form() instanceof Form.Star ? "iff($2, 1, null)" : "iff($2, $1, null)",
                condition);
        Token keyword = tokens.back(condition.span().start(), "FILTER");
        pen.delete(
                tokens.span(
                        keyword.start(), tokens.closing(tokens.after(keyword)).end()),
                Difference.CLAUSE_SYNTAX);
        return node;
    }

    void relation(Relation relation, Scope scope) {
        if (relation instanceof Relation.Derived derived) {
            Idioms.nameValues(derived, pen, scope);
        } else if (relation instanceof Relation.Pivot pivot) {
            pivot(pivot);
        } else if (relation instanceof Relation.Unpivot) {
            throw Pen.refusal(relation.span(), "UNPIVOT, whose labels Snowflake gives in upper case,");
        } else if (relation instanceof Relation.Join join
                && join.on() != null
                && join.on().form() instanceof Form.Construct manner
                && !manner.operands().isEmpty()
                && manner.syntax() != Syntax.USING) {
            semiJoin(join, manner, scope);
        }
    }

    private void pivot(Relation.Pivot pivot) {
        if (pivot.aggregate().form() instanceof Form.Call call
                && !Set.of("SUM", "MIN", "MAX").contains(call.name())) {
            throw Pen.refusal(pivot.span(), "A PIVOT of " + call.name());
        }
        for (Expr value : ((Form.InList) pivot.column().form()).values()) {
            if (value.constant() instanceof String text) {
                pen.replace(
                        value.span(),
                        Difference.QUOTING,
                        "$1 as $2",
                        value.span(),
                        Spelling.isPlain(text) ? '"' + text.toUpperCase(Locale.ROOT) + '"' : Quotes.doubled(text));
            }
        }
    }

    /** As the last join, it is a condition of WHERE. */
    private void semiJoin(Relation.Join join, Form.Construct manner, Scope scope) {
        Select select = scope.select();
        Expr on = manner.operands().get(0);
        if (select == null
                || select.from() == null
                || select.from().span().end() != join.span().end()
                || on.form() instanceof Form.Construct) {
            throw Pen.refusal(join.right().span(), "A SEMI or ANTI join that has USING or is not the last");
        }
        Token keyword = tokens.back(join.right().span().start(), manner.syntax().name());
        Token first = tokens.before(keyword.start()).is("LEFT") ? tokens.before(keyword.start()) : keyword;
        pen.replace(
                tokens.span(first.start(), join.right().span().start()),
                Difference.CLAUSE_SYNTAX,
                manner.syntax() == Syntax.SEMI ? "where exists (select 1 from " : "where not exists (select 1 from ");
        Span criterion = tokens.parenthesized(on.span());
        pen.replace(
                tokens.span(tokens.before(criterion.start()).start(), criterion.end()),
                Difference.CLAUSE_SYNTAX,
                "where $1)",
                criterion);
        Expr where = select.where();
        if (where != null) {
            Span condition = tokens.parenthesized(where.span());
            pen.replace(
                    tokens.span(tokens.before(condition.start()).start(), condition.end()),
                    Difference.CLAUSE_SYNTAX,
                    "and ($1)",
                    condition);
        }
    }

    /** Snowflake's VALUES stands only in FROM, takes no arrays or objects, and wants each row in parentheses. */
    void values(Body.Values values, List<List<Value>> rows, Relation.@Nullable Derived table) {
        boolean selects = rows.stream()
                .flatMap(List::stream)
                .anyMatch(cell -> !cell.type().isScalar() && !cell.is(Kind.NULL));
        Token keyword = tokens.from(values.span().start());
        for (int i = 0; i < rows.size(); i++) {
            List<Value> row = rows.get(i);
            Token opening =
                    tokens.before(tokens.parenthesized(row.get(0).span()).start());
            Span written = row.size() == 1
                    ? tokens.parenthesized(row.get(0).span())
                    : tokens.span(opening.start(), tokens.closing(opening).end());
            boolean bare = written.start() == row.get(0).span().start();
            if (selects) {
                pen.replace(written, Difference.CLAUSE_SYNTAX, "select $1", row);
                if (i > 0) {
                    pen.replace(tokens.before(written.start()), Difference.CLAUSE_SYNTAX, " union all ");
                }
            } else if (bare) {
                pen.replace(written, Difference.CLAUSE_SYNTAX, "($1)", written);
            }
        }
        boolean enclosed = table != null && table.span().start() < keyword.start();
        if (selects) {
            pen.replace(keyword, Difference.CLAUSE_SYNTAX, table == null || enclosed ? "" : "(");
        }
        if (selects && table != null && !enclosed) {
            pen.replace(values.span(), Difference.CLAUSE_SYNTAX, "$1)", values.span());
        } else if (!selects && table == null) {
            pen.replace(keyword, Difference.CLAUSE_SYNTAX, "select * from $1", tokens.span(keyword));
        }
    }

    void select(Block block) {
        Select select = block.select();
        if (select.items().isEmpty()) {
            pen.replace(select.span(), Difference.CLAUSE_SYNTAX, "select * from $1", select.span());
        }
        for (Block.Item item : block.items()) {
            if (item.written().expr().form() instanceof Form.Construct star && star.syntax() == Syntax.EXCLUDE) {
                pen.replace(tokens.from(star.operands().get(0).span().end()), Difference.CLAUSE_SYNTAX, "exclude");
            }
        }
        Token next = tokens.from(select.span().end());
        if (next.is("WINDOW")) {
            Token last = next;
            do {
                last = tokens.closing(
                        tokens.after(tokens.after(tokens.after(last.is(")") ? tokens.after(last) : last))));
            } while (tokens.after(last).is(","));
            pen.delete(tokens.span(next.start(), last.end()), Difference.CLAUSE_SYNTAX);
        }
        for (Value key : block.groupBy()) {
            if (key.expr().form() instanceof Form.Grouping grouping
                    && tokens.before(tokens.before(key.span().end()).start()).is("WITH")) {
                pen.replace(
                        key.span(),
                        Difference.CLAUSE_SYNTAX,
                        Shape.key(grouping.kind().name()) + "($1)",
                        key.parts());
            }
        }
    }

    void query(Sorting sorting) {
        sorting.keys().forEach(key -> key.stateNulls(pen));
        Expr limit = sorting.query().limit();
        Span range = sorting.range(tokens);
        if (limit != null && limit.form() instanceof Form.Keyword) {
            pen.replace(limit.span(), Difference.CLAUSE_SYNTAX, "null");
        } else if (limit == null && range != null) {
            pen.replace(range, Difference.CLAUSE_SYNTAX, "limit null $1", range);
        }
    }
}
