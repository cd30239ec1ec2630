package io.snowmig.bind;

import io.snowmig.catalog.Definition;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.rule.Context;
import io.snowmig.rule.Rule;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Body;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import java.util.List;
import java.util.Objects;

/** Writes FOR SYSTEM_TIME out as a query on a temporal table and its history. */
record SystemTimes(Context context) {
    static final Rule RULE = Rule.syntax(
            "system-time",
            "Snowflake has no FOR SYSTEM_TIME, so the table and its history are read together and filtered.");

    Relation expand(Relation.Named named, Definition definition, String exposedName) {
        Definition.Temporal temporal = definition instanceof Definition.Table table ? table.temporal() : null;
        if (temporal == null || temporal.history() == null) {
            throw new Refusal(
                    named.span(),
                    Code.UNSUPPORTED_QUERY,
                    "FOR SYSTEM_TIME converts only on a table whose history table is defined.");
        }
        Span span = named.span();
        List<Select.Item> columns = Rewriter.map(
                ((Definition.Table) definition).columns(),
                column -> new Select.Item(Exprs.name(column.name(), span), null, Span.NONE));
        Expr where = Exprs.and(conditions(
                Objects.requireNonNull(named.systemTime()),
                Exprs.name(temporal.startColumn(), span),
                Exprs.name(temporal.endColumn(), span)));
        List<Body> arms = Rewriter.map(
                List.of(definition.name(), temporal.history()),
                table -> Select.of(
                                columns,
                                new Relation.Named(
                                        List.of(table.database(), table.schema(), table.name()), null, null, span))
                        .withWhere(where));
        context.fire(RULE);
        return new Relation.Derived(
                Query.of(new Body.SetOperation(Body.SetOperator.UNION_ALL, arms, span)), Alias.unbound(exposedName));
    }

    private static List<Expr> conditions(Relation.SystemTime time, Expr start, Expr end) {
        // A version that began and ended in one transaction is never shown.
        Expr lasted = Exprs.compare(start, Operator.LESS, end);
        if (time.period() == Relation.Period.ALL) {
            return List.of(lasted);
        }
        Expr from = time.bounds().get(0);
        Expr to = time.bounds().get(time.bounds().size() - 1);
        if (time.period() == Relation.Period.CONTAINED_IN) {
            return List.of(
                    lasted,
                    Exprs.compare(start, Operator.GREATER_OR_EQUAL, from),
                    Exprs.compare(end, Operator.LESS_OR_EQUAL, to));
        }
        Operator beganBy = time.period() == Relation.Period.FROM_TO ? Operator.LESS : Operator.LESS_OR_EQUAL;
        return List.of(lasted, Exprs.compare(start, beganBy, to), Exprs.compare(end, Operator.GREATER, from));
    }
}
