package io.snowmig.dialect.fabric;

import io.snowmig.dialect.Need;
import io.snowmig.dialect.sql.Arithmetic;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.Interval;
import io.snowmig.dialect.sql.Kind;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.Target;
import io.snowmig.dialect.sql.TokenList;
import io.snowmig.dialect.sql.Value;
import io.snowmig.text.Quotes;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Syntax;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Snowflake's operators and predicates on Fabric. */
final class FabricOperators {
    private final Pen pen;
    private final TokenList tokens;
    private final FabricCasts casts;

    private final Set<Integer> guardedTexts = new HashSet<>();
    private final FabricNumbers numbers;
    private final Blanks blanks;

    FabricOperators(Pen pen, FabricCasts casts, FabricNumbers numbers, Blanks blanks) {
        this.numbers = numbers;
        this.blanks = blanks;
        this.pen = pen;
        this.tokens = pen.tokens();
        this.casts = casts;
    }

    Value operation(Value node) {
        Form form = node.expr().form();
        if (form instanceof Form.Binary binary) {
            return binary(node, binary.operator());
        }
        if (form instanceof Form.Like like) {
            Object escape = like.escape() == null ? Snippet.NOTHING : Snippet.of(" escape $1", node.part(2));
            Snippet test = like(node.part(0), node.part(1), like.ignoresCase(), like.negated(), escape);
            boolean same = !like.ignoresCase() && test.operands().get(1).equals(node.part(1));
            return same ? node : pen.rewrite(node, Difference.LIKE_PATTERN, "$1", test);
        }
        Pen.refuseCollateAndPosition(node);
        return form instanceof Form.Construct construct ? construct(node, construct.syntax()) : node;
    }

    private Value construct(Value node, Syntax syntax) {
        return switch (syntax) {
            case LIKE_ANY, LIKE_ALL, ILIKE_ANY, ILIKE_ALL -> {
                List<Snippet> tests = node.parts().stream()
                        .skip(1)
                        .map(pattern ->
                                like(node.part(0), pattern, syntax.name().startsWith("I"), false, Snippet.NOTHING))
                        .toList();
                yield pen.rewrite(
                        node,
                        Difference.LIKE_PATTERN,
                        "$1",
                        Snippet.joined(syntax.name().endsWith("ANY") ? " or " : " and ", tests));
            }
            case IS, IS_NOT ->
                pen.rewrite(
                        node,
                        Difference.BOOLEAN_BIT,
                        "iif(" + (Boolean.TRUE.equals(node.part(1).constant()) ? "$1" : "not $1") + ", 1, 0) = "
                                + (syntax == Syntax.IS ? 1 : 0),
                        node.part(0));
            case RLIKE, NOT_RLIKE -> throw Pen.refusal(node.span(), "A regular expression");
            case TUPLE -> throw Pen.refusal(node.span(), "A list of values in parentheses");
            default -> node;
        };
    }

    private Snippet like(Value text, Value pattern, boolean ignoresCase, boolean negated, Object escape) {
        String written = pattern.string();
        if (!StringUtils.endsWith(written, "%") && guardedTexts.add(text.span().start())) {
            blanks.guarded(text);
        }
        Object own = written == null
                ? Snippet.of("replace($1, '[', '[[]')", pattern)
                : written.contains("[") ? Quotes.single(written.replace("[", "[[]")) : pattern;
        String like = negated ? " not like " : " like ";
        return Snippet.of(ignoresCase ? "lower($1)" + like + "lower($2)$3" : "$1" + like + "$2$3", text, own, escape);
    }

    private Value binary(Value node, Operator operator) {
        Value left = node.part(0);
        Value right = node.part(1);
        if (operator == Operator.CONCAT) {
            node.parts().forEach(operand -> grouped(casts.coerce(operand, Target.Want.WRITTEN)));
            pen.replace(tokens.from(tokens.parenthesized(left.span()).end()), Difference.FUNCTION_NAME, "+");
            return node;
        }

        if (operator.isComparison()) {
            return node;
        }
        if (right.isConstruct(Syntax.INTERVAL)) {
            Object start =
                    Interval.isOfDate(right) ? casts.coerce(left, Target.Want.DATED) : FabricDates.timestamp(left);
            return pen.rewrite(
                    node,
                    Difference.DATE_ARITHMETIC,
                    "$1",
                    Interval.added(right, operator == Operator.SUBTRACT, start));
        }
        if (left.is(Kind.DATE) || right.is(Kind.DATE) || Arithmetic.subtractsDates(operator, left, right)) {
            return dates(node, operator, left, right);
        }
        return numbers.arithmetic(
                node, operator, casts.coerce(left, Target.Want.NUMBER), casts.coerce(right, Target.Want.NUMBER));
    }

    private Value dates(Value node, Operator operator, Value left, Value right) {
        if (Arithmetic.subtractsDates(operator, left, right)) {
            node.parts().forEach(side -> pen.expect(side, Need.DATE));
            return pen.rewrite(node, Difference.DATE_DIFFERENCE, "datediff(day, $2, $1)", left, right);
        }
        pen.expect(left.is(Kind.DATE) ? right : left, Need.WHOLE);
        return pen.rewrite(
                node,
                Difference.DATE_ARITHMETIC,
                operator == Operator.SUBTRACT ? "dateadd(day, -$2, $1)" : "dateadd(day, $2, $1)",
                left.is(Kind.DATE) ? left : right,
                left.is(Kind.DATE) ? right : left);
    }

    /** T-SQL's + binds tighter than Snowflake's ||. */
    private void grouped(Value operand) {
        boolean concatenation =
                operand.expr().form() instanceof Form.Binary inner && inner.operator() == Operator.CONCAT;
        if (!operand.atomic() && !concatenation) {
            pen.wrap(operand, Difference.FUNCTION_NAME, "($1)");
        }
    }
}
