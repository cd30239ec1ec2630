package io.snowmig.live;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.catalog.ObjectName;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.inventory.ServedScripts;
import io.snowmig.parse.Batch;
import io.snowmig.parse.Parser;
import io.snowmig.threads.Workers;
import io.snowmig.tree.Statement;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An object as the server has it now.
 *
 * @param definition one statement; a stand-in that only names the object if there is an {@code obstacle}
 * @param after statements that follow it, for its descriptions
 * @param obstacle why its definition cannot be had
 * @param rows of a table, as the catalog estimates them
 * @param masked whether the login sees masks in place of some of its values
 * @param filtered whether row-level security may keep rows from the login
 */
record ServerObject(
        ObjectName name,
        ObjectKind kind,
        String definition,
        String after,
        boolean ansiNulls,
        boolean quotedIdentifier,
        ServedScripts.@Nullable Obstacle obstacle,
        long rows,
        boolean masked,
        boolean filtered) {
    /** Empty if it is hidden, or does not parse. */
    Optional<Statement> syntax() {
        return obstacle == null
                ? parse(definition, quotedIdentifier)
                        .filter(all -> all.size() == 1)
                        .map(all -> all.get(0))
                : Optional.empty();
    }

    static Optional<List<Statement>> parse(String text, boolean quotedIdentifier) {
        Batch batch = Workers.run(() -> Parser.batch(new SourceFile("", text), 0, text.length(), quotedIdentifier));
        return batch.errors().isEmpty() ? Optional.of(batch.statements()) : Optional.empty();
    }

    /** A whole script, which defines it in the database of that name. */
    String script(String database) {
        return "USE " + Tsql.name(database) + "; SET ANSI_NULLS " + (ansiNulls ? "ON" : "OFF")
                + "; SET QUOTED_IDENTIFIER " + (quotedIdentifier ? "ON" : "OFF") + ";\nGO\n" + definition + "\nGO\n"
                + after;
    }

    @Override
    public String toString() {
        return name.schema() + "." + name.name();
    }
}
