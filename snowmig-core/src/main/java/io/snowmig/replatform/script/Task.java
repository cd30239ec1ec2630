package io.snowmig.replatform.script;

import io.snowmig.dbt.SqlNames;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.lex.TokenKind;
import io.snowmig.script.Tokenizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A {@code CREATE TASK}.
 *
 * @param clauses what stands between its name and {@code AS}, in order
 * @param predecessors those after {@code AFTER}, or the root that it finalizes
 */
public record Task(Command command, Name name, List<Clause> clauses, List<Name> predecessors) {
    /**
     * @param key such as WAREHOUSE or AFTER
     * @param stored the value as Snowflake would store a name
     */
    public record Clause(String key, Span span, Span value, String stored) {}

    /** @throws Refusal if its clauses do not parse */
    static Task read(Command command, Name name) {
        SqlText sql = command.sql();
        List<Clause> clauses = new ArrayList<>();
        List<Name> predecessors = new ArrayList<>();
        int at = name.next();
        while (!sql.is(at, "AS") && !sql.is(at, "CLONE")) {
            if (at >= command.to()) {
                throw Script.syntax(sql, command.from(), "The task " + name + " has no AS");
            }
            if (sql.is(at, ",") || sql.is(at, Tokenizer.MARKER)) {
                at++;
                continue;
            }
            int end = clauseEnd(command, at, predecessors);
            int value = Math.min(at + 2, end - 1);
            String stored = sql.at(value).kind() == TokenKind.STRING
                    ? SqlNames.stored(sql.at(value).text())
                    : SqlNames.stored(sql.span(value, end).text());
            clauses.add(new Clause(sql.at(at).key(), sql.span(at, end), sql.span(value, end), stored));
            at = end;
        }
        if (sql.is(at, "AS")) {
            Script.requireStatement(sql, at + 1, command.to());
        }
        return new Task(command, name, List.copyOf(clauses), List.copyOf(predecessors));
    }

    private static int clauseEnd(Command command, int at, List<Name> predecessors) {
        SqlText sql = command.sql();
        if (sql.is(at, "AFTER") || sql.reads(at, "FINALIZE", "=")) {
            int next = sql.is(at, "AFTER") ? at : at + 1;
            do {
                Name predecessor = predecessor(sql, next + 1);
                predecessors.add(predecessor);
                next = predecessor.next();
            } while (sql.is(next, ","));
            return next;
        }
        if (sql.is(at, "WHEN")) {
            return sql.find(at, command.to(), Set.of("AS"));
        }
        if (sql.reads(at, "EXECUTE", "AS", "USER")) {
            return at + 4;
        }
        if (sql.reads(at, "COPY", "GRANTS")) {
            return at + 2;
        }
        if (sql.reads(at, "TAG", "(") || (sql.is(at, "WITH") && sql.is(at + 2, "("))) {
            return sql.closing(at + 1) + 1;
        }
        if (!sql.at(at).isWord() || !sql.is(at + 1, "=") || sql.is(at + 2, "AS")) {
            throw Script.syntax(sql, at, "A task takes NAME = value, AFTER, WHEN or AS here");
        }
        return sql.isAngled(at + 2)
                ? at + 5
                : sql.name(at + 2).map(Name::next).orElse(sql.is(at + 2, "-") ? at + 4 : at + 3);
    }

    private static Name predecessor(SqlText sql, int at) {
        Optional<Name> name = sql.at(at).kind() == TokenKind.STRING
                ? SqlText.of(new Span(
                                sql.file(), sql.at(at).start() + 1, sql.at(at).end() - 1))
                        .name(0)
                        .map(quoted -> new Name(quoted.parts(), quoted.span(), at + 1))
                : sql.name(at);
        return name.orElseThrow(() -> Script.syntax(sql, at, "The name of a task is missing here"));
    }

    public Optional<Clause> clause(String key) {
        return clauses.stream().filter(clause -> clause.key().equals(key)).findFirst();
    }

    public boolean isRoot() {
        return predecessors.isEmpty();
    }

    /** Tasks are told apart by where they stand, not by what they say. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Task task && task.command.equals(command);
    }

    @Override
    public int hashCode() {
        return command.sql().hashCode() * 31 + command.from();
    }
}
