package io.snowmig.lower.value;

import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Trees;
import io.snowmig.type.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Builds bound conditions, leaving out what constants decide. */
public final class Logic {
    private Logic() {}

    public static boolean isTrue(Expr condition) {
        return Boolean.TRUE.equals(condition.constant());
    }

    /** Whether the condition is false or unknown, whatever the data. */
    public static boolean isNever(Expr condition) {
        return condition.form() instanceof Form.Literal && !isTrue(condition);
    }

    public static Expr and(Expr first, Expr second) {
        return all(List.of(first, second));
    }

    /** True exactly where all are. It may be false where SQL's AND is unknown. */
    public static Expr all(List<Expr> conditions) {
        Set<Expr> parts = new LinkedHashSet<>();
        conditions.forEach(condition -> parts.addAll(Exprs.conjuncts(condition)));
        if (parts.stream().anyMatch(Logic::isNever)) {
            return Exprs.FALSE;
        }
        return joined(Operator.AND, List.copyOf(parts), Exprs.TRUE);
    }

    /** True exactly where any is. */
    public static Expr any(List<Expr> conditions) {
        if (conditions.stream().anyMatch(Logic::isTrue)) {
            return Exprs.TRUE;
        }
        return joined(
                Operator.OR, conditions.stream().filter(each -> !isNever(each)).toList(), Exprs.FALSE);
    }

    /** Either of two conditions, with what they have in common said once. */
    public static Expr either(Expr first, Expr second) {
        Expr one = given(first, second);
        Expr other = given(second, first);
        boolean opposite = otherwise(one).equals(other) || otherwise(other).equals(one);
        return and(given(first, one), opposite ? Exprs.TRUE : any(List.of(one, other)));
    }

    /** True where the condition is false or unknown, which is when ELSE runs. */
    public static Expr otherwise(Expr condition) {
        if (condition.form() instanceof Form.Literal) {
            return isTrue(condition) ? Exprs.FALSE : Exprs.TRUE;
        }
        if (condition.form() instanceof Form.IsNull test) {
            return Exprs.isNull(test.operand(), !test.negated());
        }
        if (canBeUnknown(condition)) {
            return Exprs.not(Exprs.call("COALESCE", SqlType.BOOLEAN.withNullable(false), condition, Exprs.FALSE));
        }
        return condition.form() instanceof Form.Unary not ? not.operand() : Exprs.not(condition);
    }

    /** What is left of the condition where the other is known to hold. */
    public static Expr given(Expr condition, Expr known) {
        Set<Expr> holding = new HashSet<>(Exprs.conjuncts(known));
        return all(Exprs.conjuncts(condition).stream()
                .filter(part -> !holding.contains(part))
                .toList());
    }

    /** One value or the other, as one flat CASE for a chain of ELSE IF. */
    public static Expr chosen(Expr condition, Expr then, Expr otherwise) {
        if (condition.form() instanceof Form.Literal || then.form().equals(otherwise.form())) {
            return isNever(condition) ? otherwise : then;
        }
        Expr choice = Exprs.when(condition, then, otherwise.isNullLiteral() ? null : otherwise);
        if (!(otherwise.form() instanceof Form.Case rest) || rest.operand() != null) {
            return choice;
        }
        List<Form.When> whens = new ArrayList<>(List.of(new Form.When(condition, then)));
        whens.addAll(rest.whens());
        return choice.with(new Form.Case(null, List.copyOf(whens), rest.otherwise()));
    }

    /** Whether the two conditions are known never to hold together. */
    public static boolean exclude(Expr first, Expr second) {
        return Exprs.conjuncts(first).stream()
                .anyMatch(one -> Exprs.conjuncts(second).stream()
                        .anyMatch(other -> rulesOut(one, other) || rulesOut(other, one)));
    }

    private static boolean rulesOut(Expr holding, Expr other) {
        if (otherwise(holding).equals(other)) {
            return true;
        }
        if (!(holding.form() instanceof Form.Binary known)
                || !(other.form() instanceof Form.Binary test)
                || !known.left().equals(test.left())
                || !test.operator().isComparison()) {
            return false;
        }
        if (known.operator() == Operator.EQUAL && known.right().constant() != null) {
            return isNever(Constants.fold(other.with(new Form.Binary(
                    test.operator(), known.right().typed(known.left().type()), test.right()))));
        }
        return known.right().equals(test.right())
                && ((known.operator() == Operator.LESS && test.operator() == Operator.GREATER_OR_EQUAL)
                        || (known.operator() == Operator.GREATER
                                && (test.operator() == Operator.LESS_OR_EQUAL || test.operator() == Operator.LESS)));
    }

    private static boolean canBeUnknown(Expr condition) {
        Form form = condition.form();
        if (form instanceof Form.Logical || form instanceof Form.Unary) {
            return Trees.children(condition).stream().anyMatch(Logic::canBeUnknown);
        }
        if (form instanceof Form.Binary binary) {
            return !Terms.isNeverNull(binary.left()) || !Terms.isNeverNull(binary.right());
        }
        return !(form instanceof Form.IsNull || form instanceof Form.Exists)
                && condition.type().nullable();
    }

    private static Expr joined(Operator operator, List<Expr> parts, Expr empty) {
        if (parts.size() < 2) {
            return parts.isEmpty() ? empty : parts.get(0);
        }
        return Expr.of(new Form.Logical(operator, parts), SqlType.BOOLEAN);
    }
}
