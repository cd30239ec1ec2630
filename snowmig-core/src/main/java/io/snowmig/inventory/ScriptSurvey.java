package io.snowmig.inventory;

import io.snowmig.catalog.Declarations;
import io.snowmig.catalog.References;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.read.DottedName;
import io.snowmig.read.Script;
import io.snowmig.read.ScriptReader;
import io.snowmig.read.Seed;
import io.snowmig.read.SourceTree;
import io.snowmig.read.Step;
import io.snowmig.tree.Ddl;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The first pass over one script: it keeps the definitions, and counts the rows without keeping them. */
final class ScriptSurvey {
    private static final Set<String> ROW_VERBS =
            Set.of("DBCC", "ALTER SEQUENCE", "ALTER SCHEMA", "ALTER TABLE SWITCH", "WRITETEXT", "UPDATETEXT");

    /** Rows that are added to a table, after it is emptied if {@code cleared}. */
    static final class Count {
        final Declarations.Written table;
        final boolean cleared;
        final Finding place;
        long rows;

        Count(Declarations.Written table, boolean cleared, Finding place) {
            this.table = table;
            this.cleared = cleared;
            this.place = place;
        }
    }

    final Script script;
    final List<Count> counts = new ArrayList<>();
    final ScriptReader.Outcome outcome;

    private final List<Step> steps = new ArrayList<>();
    private final Set<Declarations.Written> written = new HashSet<>();
    private final Map<Declarations.Written, Count> open = new HashMap<>();
    private final IdentityHashMap<Statement, List<References.Reference>> references = new IdentityHashMap<>(2);
    private boolean changesRows;

    ScriptSurvey(SourceTree tree, Script script, ServedScripts.@Nullable Obstacle obstacle) {
        this.script = script;
        this.outcome =
                ScriptReader.read(tree, script, step -> accept(obstacle == null ? step : faulted(step, obstacle)));
    }

    private static Step faulted(Step step, ServedScripts.Obstacle obstacle) {
        Finding fault = Finding.at(step.statement().span(), obstacle.code(), obstacle.message());
        return new Step(
                step.statement(), step.session(), step.branches(), step.batch(), step.comments(), List.of(fault));
    }

    Declarations declarations() {
        return new Declarations(script, steps, written, references);
    }

    /** Whether it has a statement that may change the rows of a table. */
    boolean changesRows() {
        return changesRows;
    }

    private void accept(Step step) {
        Statement statement = step.statement();
        boolean declares = Declarations.isRelevant(statement);
        if (declares) {
            keep(step);
        }
        changesRows |= statement instanceof Dml.SelectRows select
                ? declares && !select.into().isEmpty()
                : statement instanceof Dml
                        || statement instanceof Statement.Execute
                        || statement instanceof Ddl.AddToTable
                        || statement instanceof Ddl.AlterColumn
                        || (statement instanceof Statement.Other other && ROW_VERBS.contains(other.verb()));
        Seed seed = Seed.of(statement);
        if (seed != null) {
            count(step, seed.table(), false, seed.rows().size());
        } else if (statement instanceof Ddl.Drop drop && drop.kind().equals("TABLE") && !counts.isEmpty()) {
            drop.names().forEach(name -> count(step, name, true, 0));
        } else if (!counts.isEmpty()) {
            count(step, Seed.clearedTable(statement), true, 0);
        }
    }

    private void keep(Step step) {
        Statement kept = step.statement() instanceof Ddl.View view ? view.released() : step.statement();
        if (kept instanceof Ddl.Module) {
            references.put(kept, References.of(step.statement()));
        }
        steps.add(new Step(kept, step.session(), step.branches(), step.batch(), step.comments(), step.faults()));
    }

    private void count(Step step, List<String> name, boolean cleared, int rows) {
        if (DottedName.isTransient(name)) {
            return;
        }
        Declarations.Written table = new Declarations.Written(step.session().database(), name);
        if (cleared) {
            open.clear();
        } else {
            written.add(table);
        }
        Count count = open.get(table);
        if (count == null) {
            String message = "Rows are inserted into " + String.join(".", name) + ", which is defined nowhere.";
            count = new Count(table, cleared, Finding.at(step.statement().span(), Code.MISSING_OBJECT, message));
            counts.add(count);
            open.put(table, count);
        }
        count.rows += rows;
    }
}
