package io.snowmig.lower;

import io.snowmig.bind.Frame;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Statement;
import io.snowmig.tree.Statements;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code SET @total += @@ROWCOUNT} in a loop of batches, perhaps by way of another variable. */
record BatchTotal(Loop loop) {
    /** The statement, as it would count all the rows at once; null if the body has none after its write. */
    Statement.@Nullable Assign find(List<Statement> body, int write) {
        Expr rowCount = Expr.untyped(new Form.Variable(Implicit.ROW_COUNT), loop.span());
        String counted = Implicit.ROW_COUNT;
        for (int i = write + 1; i < body.size() && !Loop.mayLeave(body.get(i)); i++) {
            if (body.get(i) instanceof Statement.Assign assign && isAssignedOnce(assign.variable())) {
                if (assign.value().form() instanceof Form.Binary sum
                        && sum.operator() == Operator.ADD
                        && Exprs.isVariable(sum.left(), assign.variable())
                        && Exprs.isVariable(sum.right(), counted)) {
                    Expr all = assign.value().with(new Form.Binary(Operator.ADD, sum.left(), rowCount));
                    return new Statement.Assign(assign.variable(), all, assign.span());
                }
                counted = i == write + 1 && Exprs.isVariable(assign.value(), counted) ? assign.variable() : counted;
            }
            if (counted.equals(Implicit.ROW_COUNT)) {
                break;
            }
        }
        return null;
    }

    private boolean isAssignedOnce(String variable) {
        List<String> assigned = new ArrayList<>();
        Statements.walk(loop.whole(), each -> assigned.addAll(Rewriter.map(Footprint.assigned(each), Frame::key)));
        return Collections.frequency(assigned, Frame.key(variable)) == 1;
    }
}
