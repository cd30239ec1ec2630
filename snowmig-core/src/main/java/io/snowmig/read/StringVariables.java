package io.snowmig.read;

import io.snowmig.tree.Dml;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Select;
import io.snowmig.tree.Statement;
import io.snowmig.tree.Trees;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Keeps the strings in a script's variables, which a later EXEC may run. */
final class StringVariables {
    private static final int LONGEST = 16_000_000;

    private final Map<String, DynamicText> variables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    /** In the innermost branch. */
    private Set<String> assigned = new HashSet<>();

    DynamicText text(Expr expr) {
        if (expr.constant() instanceof String text) {
            return new DynamicText(text, true, expr.span());
        }
        DynamicText known = expr.form() instanceof Form.Variable variable ? variables.get(variable.name()) : null;
        if (known != null) {
            return known;
        }
        if (expr.form() instanceof Form.Binary sum && sum.operator() == Operator.ADD) {
            DynamicText left = text(sum.left());
            DynamicText right = text(sum.right());
            if (left.text().length() + right.text().length() > LONGEST) {
                return left.uncertain();
            }
            return new DynamicText(left.text() + right.text(), left.complete() && right.complete(), left.span());
        }
        StringBuilder parts = new StringBuilder(" ");
        for (Expr child : Trees.children(expr)) {
            String part = text(child).text();
            parts.append(parts.length() + part.length() > LONGEST ? "" : part).append(' ');
        }
        return new DynamicText(parts.toString(), false, expr.span());
    }

    void follow(Statement statement, boolean inLoop) {
        if (statement instanceof Statement.Declare declare) {
            variables.remove(declare.variable());
            if (declare.value() != null) {
                assign(declare.variable(), declare.value(), !inLoop);
            }
        } else if (statement instanceof Statement.Assign assign) {
            assign(assign.variable(), assign.value(), !inLoop);
        } else if (statement instanceof Dml.SelectVariables assign
                && assign.query().body() instanceof Select select) {
            for (int i = 0; i < assign.variables().size(); i++) {
                assign(assign.variables().get(i), select.items().get(i).expr(), !inLoop && select.from() == null);
            }
        } else if (statement instanceof Statement.Fetch fetch) {
            fetch.into().forEach(variables::remove);
        } else if (statement instanceof Statement.Execute call) {
            for (Statement.Argument argument : call.arguments()) {
                if (argument.output() && argument.value().form() instanceof Form.Variable variable) {
                    variables.remove(variable.name());
                }
            }
        }
    }

    /** After a branch, what it assigned may or may not hold. */
    void perhaps(Runnable branch) {
        Set<String> outer = assigned;
        assigned = new HashSet<>();
        branch.run();
        assigned.forEach(name -> variables.computeIfPresent(name, (key, text) -> text.uncertain()));
        assigned = outer;
    }

    private void assign(String variable, Expr value, boolean certain) {
        DynamicText text = text(value);
        assigned.add(variable);
        variables.put(variable, certain ? text : text.uncertain());
    }
}
