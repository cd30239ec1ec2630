package io.snowmig.lower;

import io.snowmig.bind.Frame;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.function.Failures;
import io.snowmig.lower.value.Logic;
import io.snowmig.lower.value.Terms;
import io.snowmig.rule.Rule;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Select;
import io.snowmig.tree.Statement;
import io.snowmig.tree.Trees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * {@code BEGIN TRY SET @x = CAST(...) END TRY BEGIN CATCH SET @x = ... END CATCH}. Where both blocks only assign, a
 * conversion that fails or a division by zero is a way into the CATCH block.
 */
record Rescues(Interpreter routine, List<Errors.Raised> raised) {
    static final Rule RULE = Rule.trap(
            "caught-failure",
            "A CATCH block that gives a variable another value runs where its conversion fails or divides by zero.");

    static boolean applies(Statement.TryCatch attempt) {
        return attempt.body().stream().allMatch(each -> !assignments(each).isEmpty())
                && attempt.handler().stream()
                        .allMatch(each ->
                                !assignments(each).isEmpty() || Upkeep.is(each) || each instanceof Statement.Return);
    }

    void run(List<Statement> body) {
        for (Statement statement : body) {
            List<Statement.Assign> assignments = assignments(statement);
            if (assignments.size() != 1 || routine.isOver() || !rescue(assignments.get(0))) {
                routine.run(statement);
            }
        }
    }

    /** Returns false, having done nothing, if the value has no failure that can be foreseen. */
    private boolean rescue(Statement.Assign assign) {
        Span span = assign.span();
        List<Expr> failures = new ArrayList<>();
        Expr value;
        try {
            Frame frame = routine.frame();
            value = harmless(
                    routine.binder
                            .coercion(frame)
                            .to(
                                    routine.binder.value(assign.value(), frame),
                                    routine.variables.type(assign.variable(), span)),
                    failures);
        } catch (Refusal refusal) {
            return false;
        }
        if (failures.isEmpty()) {
            return false;
        }
        Expr fails = routine.run.keeper.keep("line_" + span.line() + "_fails", Logic.any(failures), Exprs.TRUE);
        Refusal unknown = new Refusal(
                span, Code.UNSUPPORTED_STATEMENT, "Only SQL Server knows the details of this statement's error.");
        Map<String, Expr> details = new LinkedHashMap<>();
        Errors.DETAILS.forEach(
                name -> details.put(name, Failures.refused(unknown, routine.variables.type(name, span))));
        Interpreter.Path before = routine.here();
        routine.narrow(fails, span);
        if (!routine.isOver()) {
            raised.add(new Errors.Raised(routine.here(), details));
        }
        routine.resume(before);
        routine.narrow(Logic.otherwise(fails), span);
        routine.assign(assign.variable(), value, span);
        routine.rowCount(Exprs.integer(1));
        routine.binder.context().fireAt(RULE, span);
        return true;
    }

    /** NULL in place of each failure that does not depend on a branch within the value. */
    private static Expr harmless(Expr written, List<Expr> failures) {
        if (written.form() instanceof Form.Case
                || (written.form() instanceof Form.Call call
                        && Set.of("COALESCE", "ISNULL", "CHOOSE").contains(call.name()))) {
            return written;
        }
        Expr value = Trees.mapChildren(written, child -> harmless(child, failures));
        List<Expr> operands = Trees.children(value);
        if (Failures.isDivisor(value)) {
            Expr zero = Terms.equal(operands.get(0), Exprs.integer(0));
            failures.add(Logic.and(zero, Exprs.isNull(operands.get(1), true)));
            return Exprs.when(Exprs.not(zero), operands.get(0), null);
        }
        if (value.form() instanceof Form.Conversion cast && !cast.lenient() && Failures.readsText(value)) {
            Expr tried =
                    Terms.nullable(value.with(new Form.Conversion(cast.operand(), cast.style(), true, cast.stated())));
            failures.add(Logic.and(Exprs.isNull(cast.operand(), true), Exprs.isNull(tried, false)));
            return tried;
        }
        return value;
    }

    private static List<Statement.Assign> assignments(Statement statement) {
        if (statement instanceof Dml.SelectVariables assigning
                && assigning.query().with().isEmpty()
                && assigning.query().body() instanceof Select select
                && select.from() == null
                && select.where() == null) {
            return IntStream.range(0, select.items().size())
                    .mapToObj(i -> new Statement.Assign(
                            assigning.variables().get(i), select.items().get(i).expr(), statement.span()))
                    .toList();
        }
        return statement instanceof Statement.Assign assign ? List.of(assign) : List.of();
    }
}
