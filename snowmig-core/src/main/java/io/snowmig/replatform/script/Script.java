package io.snowmig.replatform.script;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.script.Flaw;
import io.snowmig.script.Splitter;
import io.snowmig.script.Tokenizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A file of Snowflake statements.
 *
 * @param flaw the first thing that does not parse; what could be read around it is there all the same
 */
public record Script(
        SqlText sql, List<Command> commands, List<Task> tasks, List<Procedure> procedures, Optional<Flaw> flaw) {
    private static final Set<String> OPENINGS = Set.of("""
            ( ALTER BEGIN CALL COMMENT COMMIT COPY CREATE DECLARE DELETE DESC DESCRIBE DROP EXECUTE EXPLAIN GET GRANT \
            INSERT LIST LS MERGE PUT REMOVE REVOKE RM ROLLBACK SELECT SET SHOW START TRUNCATE UNDROP UNSET UPDATE USE \
            WITH""".split(" "));

    public static Script read(SourceFile file) {
        SqlText sql = SqlText.of(file);
        List<Command> commands = new ArrayList<>();
        List<Task> tasks = new ArrayList<>();
        List<Procedure> procedures = new ArrayList<>();
        List<Flaw> flaws = new ArrayList<>(sql.flaw().stream().toList());
        for (Splitter.Piece piece : sql.statements(0, sql.size())) {
            Command command = Command.of(sql, piece);
            commands.add(command);
            Optional<Flaw> flaw = piece.flaw();
            try {
                requireStatement(sql, piece.from(), piece.to());
                if (command.creates("TASK")) {
                    tasks.add(Task.read(command, command.created().orElseThrow().name()));
                } else if (command.creates("PROCEDURE")) {
                    procedures.add(Procedure.read(
                            command, command.created().orElseThrow().name()));
                } else if (command.created().isEmpty() && lacksItsName(command)) {
                    throw syntax(sql, piece.from(), "This CREATE names nothing");
                }
            } catch (Refusal refusal) {
                Finding finding = refusal.finding();
                flaw = flaw.or(() -> Optional.of(new Flaw(finding.line(), finding.message())));
            }
            // What SnowConvert marks is reported as marked, whatever it left there.
            if (!sql.has(piece.from(), piece.to(), Set.of(Tokenizer.MARKER))) {
                flaw.ifPresent(flaws::add);
            }
        }
        return new Script(sql, commands, tasks, procedures, flaws.stream().findFirst());
    }

    /** A file that could not be read at all. */
    public static Script unreadable(String path, String reason) {
        SqlText nothing = SqlText.of(new SourceFile(path, ""));
        return new Script(nothing, List.of(), List.of(), List.of(), Optional.of(new Flaw(1, reason)));
    }

    private static boolean lacksItsName(Command command) {
        return Stream.of("TASK", "PROCEDURE", "FUNCTION", "TABLE")
                .anyMatch(kind ->
                        command.startsWith("CREATE", kind) || command.startsWith("CREATE", "OR", "REPLACE", kind));
    }

    static void requireStatement(SqlText sql, int from, int to) {
        int first = Command.skipMarkers(sql, from);
        if (first == from && (first >= to || !sql.isAny(first, OPENINGS))) {
            throw syntax(sql, first, "No statement of Snowflake begins like this");
        }
    }

    static Refusal syntax(SqlText sql, int at, String message) {
        return new Refusal(sql.span(at), Code.SYNTAX_ERROR, message);
    }

    public String path() {
        return sql.file().path();
    }

    public List<Execution> executions() {
        return Execution.within(sql, 0, sql.size());
    }
}
