package io.snowmig.translate;

import io.snowmig.function.Builtins;
import io.snowmig.function.Failures;
import io.snowmig.rule.Context;
import io.snowmig.rule.Rule;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * {@code ISNUMERIC(x) = 1 AND CAST(x AS int) > 3}. SQL Server mostly tests the first part first, and Snowflake either.
 * So what can fail is given NULL where another test of the same value has decided the whole.
 */
final class ShortCircuits {
    static final Rule RULE = Rule.trap(
            "guarded-conversion",
            "Snowflake may test the parts of AND and OR in any order, so a value is converted only where the test beside it allows.");

    private ShortCircuits() {}

    static Form.Logical apply(Form.Logical logical, Context context) {
        List<Expr> tests = logical.operands().stream()
                .filter(operand -> !Failures.canFail(operand))
                .toList();
        if (tests.isEmpty() || tests.size() == logical.operands().size()) {
            return logical;
        }
        return new Form.Logical(
                logical.operator(),
                Rewriter.map(logical.operands(), operand -> guarded(operand, tests, logical.operator(), context)));
    }

    private static Expr guarded(Expr part, List<Expr> tests, Operator operator, Context context) {
        if (isOfManyRows(part)) {
            return part;
        }
        Expr inner = Trees.mapChildren(part, child -> guarded(child, tests, operator, context));
        if (!Failures.isFallible(part)) {
            return inner;
        }
        List<Expr> operands = new ArrayList<>(Trees.children(inner));
        Expr value = operands.get(0);
        Set<Form> read = inputs(value);
        List<Form.When> decided = tests.stream()
                .filter(test -> !Trees.any(test, ShortCircuits::isOfManyRows)
                        && !inputs(test).isEmpty()
                        && read.containsAll(inputs(test)))
                .map(test -> new Form.When(
                        operator == Operator.AND ? Exprs.not(test) : test, Exprs.literal(null, value.type())))
                .toList();
        if (decided.isEmpty()) {
            return inner;
        }
        context.fireAt(RULE, part.span());
        operands.set(
                0, Expr.of(new Form.Case(null, decided, value), value.type().withNullable(true)));
        Iterator<Expr> next = operands.iterator();
        return Trees.mapChildren(inner, child -> next.next());
    }

    private static boolean isOfManyRows(Expr value) {
        return Builtins.isAggregate(value) || Exprs.isWindowed(value);
    }

    private static Set<Form> inputs(Expr value) {
        Set<Form> inputs = new HashSet<>();
        if (value.form() instanceof Form.Column
                || value.form() instanceof Form.Variable
                || Trees.subquery(value) != null) {
            inputs.add(value.form());
        }
        Trees.children(value).forEach(child -> inputs.addAll(inputs(child)));
        return inputs;
    }
}
