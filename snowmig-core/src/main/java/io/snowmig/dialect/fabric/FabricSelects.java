package io.snowmig.dialect.fabric;

import io.snowmig.dialect.sql.Block;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.Idioms;
import io.snowmig.dialect.sql.Lowering;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Shape;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.Sorting;
import io.snowmig.dialect.sql.Source;
import io.snowmig.dialect.sql.Target;
import io.snowmig.dialect.sql.TokenList;
import io.snowmig.dialect.sql.Value;
import io.snowmig.dialect.template.Splicer;
import io.snowmig.print.Jinja;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Snowflake's select list, TOP and QUALIFY on Fabric. */
final class FabricSelects {
    private final Pen pen;
    private final TokenList tokens;
    private final Target target;
    private final FabricGroups groups;
    private final FabricOrder order;

    FabricSelects(Pen pen, Target target, Blanks blanks, FabricOrder order) {
        this.pen = pen;
        this.tokens = pen.tokens();
        this.target = target;
        this.groups = new FabricGroups(pen, target, blanks);
        this.order = order;
    }

    void select(Block block, @Nullable Sorting whole) {
        if (block.items().isEmpty()) {
            throw Pen.refusal(block.select().span(), "An alias for joins in parentheses");
        }
        Idioms.dropLastComma(block, pen);
        block.items().forEach(item -> pen.attempt(() -> star(item, block)));
        pen.attempt(() -> groups.groupBy(block));
        Select select = block.select();
        Expr limit =
                whole == null || order.fetches(whole) ? null : whole.query().limit();
        Expr count =
                select.top() != null ? select.top().count() : limit == null || limit.isNullLiteral() ? null : limit;
        Snippet quantifier = Snippet.of(
                (select.distinct() ? "distinct " : "") + (count == null ? "" : "top $1 "),
                count == null ? "" : count.span());
        Value qualify = block.qualify();
        if (qualify != null
                && !Lowering.canList(block, pen)
                && keepsFirstRows(qualify)
                && quantifier.pattern().isEmpty()
                && whole != null
                && whole.range(tokens) == null) {
            // Some row always passes, so those that tie for first place are just those that pass.
            pen.replace(Lowering.head(block, tokens), Difference.QUALIFY, "select top 1 with ties");
            pen.replace(Lowering.qualifyClause(block, tokens), Difference.QUALIFY, "order by iif($1, 0, 1)", qualify);
        } else if (qualify != null) {
            Lowering.qualify(block, whole, quantifier, pen, target);
        } else if (count != null && select.top() == null) {
            pen.replace(
                    Lowering.head(block, tokens),
                    Difference.CLAUSE_SYNTAX,
                    "select " + quantifier.pattern().strip(),
                    count.span());
        }
    }

    private static boolean keepsFirstRows(Value condition) {
        if (!(condition.expr().form() instanceof Form.Binary test)) {
            return false;
        }
        int number = test.operator() == Operator.EQUAL && condition.part(0).whole() != null ? 0 : 1;
        Value other = condition.part(1 - number);
        Value ranked = other.name().isEmpty() || other.parts().isEmpty() ? other : other.part(0);
        int bound = Objects.requireNonNullElse(condition.part(number).whole(), 0);
        return ranked.isCallOf("ROW_NUMBER", "RANK", "DENSE_RANK")
                && ((test.operator() == Operator.EQUAL && bound == 1)
                        || (test.operator() == Operator.LESS_OR_EQUAL && bound >= 1)
                        || (test.operator() == Operator.LESS && bound > 1));
    }

    private void star(Block.Item item, Block block) {
        Shape shape = item.starred();
        boolean bare = item.written().expr().form() instanceof Form.Star star
                && star.qualifier().isEmpty();
        if (shape != null && bare && !block.scope().joinedBy().isEmpty()) {
            throw Pen.refusal(
                    item.written().span(), "A star over a join with USING, whose shared columns T-SQL lists twice,");
        }
        if (shape == null || !Lowering.isModifiedStar(item)) {
            return;
        }
        Form.Construct modifier = (Form.Construct) item.written().expr().form();
        Expr starred = modifier.operands().get(0);
        List<Source> sources = block.scope().sources();
        List<String> qualifier = starred.form() instanceof Form.Star star ? star.qualifier() : null;
        Source source = qualifier == null
                ? null
                : qualifier.isEmpty()
                        ? (sources.size() == 1 ? sources.get(0) : null)
                        : block.scope().source(qualifier.get(0));
        if (!shape.isOpen()
                || source == null
                || source.shape().origin().isEmpty()
                || modifier.syntax() == Syntax.RENAME) {
            Lowering.star(item, pen, target);
            return;
        }
        // Only the warehouse knows the columns, so dbt asks it.
        List<String> left = modifier.syntax() == Syntax.EXCLUDE
                ? modifier.operands().stream()
                        .skip(1)
                        .map(name -> ((Form.Name) name.form()).parts().get(0))
                        .toList()
                : Rewriter.map(item.value().parts(), Lowering::changedName);
        String names = left.stream().map(name -> Jinja.quoted(Shape.key(name))).collect(Collectors.joining(", "));
        Splicer.Tags loop = new Splicer.Tags("{% for column in adapter.get_columns_in_relation("
                + source.shape().origin() + ") if column.name | lower not in [" + names + "] %}"
                + Lowering.qualifier(item, tokens)
                + "{{ adapter.quote(column.name) }}{{ ', ' if not loop.last }}{% endfor %}");
        List<Object> parts = new ArrayList<>(List.of(loop));
        parts.addAll(Rewriter.map(item.value().parts(), Value::span));
        pen.replace(item.written().span(), Difference.CLAUSE_SYNTAX, "$1", parts);
    }
}
