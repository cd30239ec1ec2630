package io.snowmig.lower;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.lower.table.Shape;
import io.snowmig.lower.table.Table;
import io.snowmig.lower.table.Tables;
import io.snowmig.lower.write.Effect;
import io.snowmig.lower.write.Reseeds;
import io.snowmig.lower.write.Targets;
import io.snowmig.lower.write.Writes;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Statement;
import io.snowmig.type.SqlType;
import java.util.List;
import java.util.stream.Stream;

/** Runs the statements that change something. One that does not convert spoils what it changes, and refuses the routine only if that is needed. */
record Effects(Interpreter routine) {
    void run(Statement statement) {
        try {
            dispatch(statement);
        } catch (Refusal refusal) {
            // A survey looks past what does not convert, but for what makes it write a loop out.
            if (routine.run.texts == null || !routine.run.loops.isEmpty()) {
                throw refusal;
            }
            abandon(statement, refusal);
        }
    }

    private void dispatch(Statement statement) {
        if (Upkeep.is(statement)) {
            routine.leftOut(statement.span(), Obstacles.what(statement) + " is left out.");
            routine.rowCount(Exprs.integer(0));
        } else if (DynamicSql.isDynamic(statement) || DynamicSql.isAccepted(statement)) {
            new DynamicSql(routine).run(statement);
        } else if (statement instanceof Statement.Execute call) {
            new Executions(routine).run(call);
        } else if (statement instanceof Dml.Insert insert && insert.execute() != null) {
            new Executions(routine).insert(insert, insert.execute());
        } else {
            try {
                attempt(statement);
            } catch (Refusal refusal) {
                abandon(statement, refusal);
            }
        }
    }

    /** Spoils all that the statement may change, unless it has an effect that the caller would see. */
    void abandon(Statement statement, Refusal refusal) {
        if (routine.run.texts == null && Footprint.of(statement, routine).isVisible()) {
            throw refusal;
        }
        spoil(statement, refusal);
    }

    /** For a statement that is known to change nothing but its variables and the tables that it names. */
    void spoil(Statement statement, Refusal refusal) {
        Footprint footprint = Footprint.of(statement, routine);
        Expr spoiled = routine.deferred(refusal, SqlType.INT, statement.span());
        for (List<String> name : footprint.tables()) {
            if (!routine.tables.ignoreWrite(name, routine.module.name(), statement.span())) {
                Table table = routine.tables.table(name, routine.module.name());
                if (table == null || (footprint.creates(name) && Tables.isLocal(name))) {
                    table = routine.tables.create(
                            name.get(name.size() - 1),
                            new Shape(routine.module.name(), List.of(), List.of()),
                            routine.reached());
                }
                table.spoil(refusal);
            }
        }
        Stream.concat(footprint.variables().stream(), Stream.of(Implicit.ROW_COUNT))
                .filter(routine.variables::has)
                .forEach(name ->
                        routine.variables.set(name, spoiled.typed(routine.variables.type(name, statement.span()))));
    }

    void apply(Effect effect, Span span) {
        Expr identity = effect.lastIdentity();
        if (identity != null) {
            routine.assign(Implicit.SCOPE_IDENTITY, identity, span);
            routine.variables.set(Implicit.LAST_IDENTITY, routine.variables.get(Implicit.SCOPE_IDENTITY));
        }
        if (effect.returned() != null) {
            Results.send(routine, effect.returned(), span);
        }
        routine.rowCount(effect.rowCount());
    }

    private void attempt(Statement statement) {
        if (statement instanceof Statement.Declare declare) {
            if (declare.value() != null) {
                attempt(new Statement.Assign(declare.variable(), declare.value(), declare.span()));
            }
        } else if (statement instanceof Statement.Assign assign) {
            routine.assign(assign.variable(), new CatalogGuards(routine).value(assign.value()), assign.span());
            routine.rowCount(Exprs.integer(1));
        } else if (statement instanceof Dml.SelectVariables select) {
            new SelectedVariables(routine).assign(select);
        } else if (statement instanceof Dml.SelectRows select && select.into().isEmpty()) {
            Results.select(routine, select);
        } else if (statement instanceof Statement.While loop) {
            new Loops(routine).run(loop);
        } else if (statement instanceof Statement.DeclareCursor cursor) {
            routine.cursors.declare(cursor);
        } else if (statement instanceof Statement.Fetch fetch) {
            routine.cursors.fetch(fetch);
        } else if (statement instanceof Statement.Other other && Cursors.VERBS.contains(other.verb())) {
            routine.cursors.run(other);
        } else if (statement instanceof Statement.SetOption option) {
            new Settings(routine).set(option);
        } else if (statement instanceof Statement.Other other
                && (other.verb().equals("RAISERROR") || other.verb().equals("THROW"))) {
            new Errors(routine).raise(other);
        } else if (statement instanceof Statement.Other other && Transactions.VERBS.contains(other.verb())) {
            routine.run.transactions.run(other, routine);
        } else if (!(statement instanceof Statement.DeclareTable)) {
            change(statement);
        }
    }

    private void change(Statement statement) {

        List<List<String>> targets = Targets.of(statement);
        if (!targets.isEmpty() && routine.tables.ignoresWrites(targets.get(0), routine.module.name())) {
            String table = String.join(".", targets.get(0));
            abandon(
                    statement,
                    new Refusal(
                            statement.span(),
                            Code.UNSUPPORTED_STATEMENT,
                            "Writes to " + table + " are not converted."));
        } else if (UpdatedVariables.assigns(statement)) {
            new UpdatedVariables(routine, (Dml.Update) statement).run();
        } else if (!Reseeds.table(statement).isEmpty()) {
            new Reseeds(routine.site()).run(statement);
        } else if (statement instanceof Dml write) {
            apply(new Writes(routine.site()).run(routine.cursors.positioned(write)), write.span());
        } else if (!new Definitions(routine).run(statement)) {
            throw Obstacles.refusal(statement, routine);
        }
    }
}
