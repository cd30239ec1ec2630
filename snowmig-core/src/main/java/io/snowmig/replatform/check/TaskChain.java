package io.snowmig.replatform.check;

import io.snowmig.diagnostic.Span;
import io.snowmig.edit.Edit;
import io.snowmig.edit.Edits;
import io.snowmig.naming.Identifiers;
import io.snowmig.replatform.folder.Names;
import io.snowmig.replatform.script.Command;
import io.snowmig.replatform.script.Procedure;
import io.snowmig.replatform.script.SqlText;
import io.snowmig.script.Splitter;
import io.snowmig.script.Tokenizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A straight-line procedure as a root task, and a child for each statement.
 *
 * @param root the root's name, without a schema
 */
record TaskChain(Procedure procedure, String root, List<Splitter.Piece> statements) {
    /** Statements that leave nothing in the session. Each task has a session of its own. */
    private static final Set<String> SELF_CONTAINED = Set.of(
            "CALL",
            "EXECUTE",
            "INSERT",
            "UPDATE",
            "DELETE",
            "MERGE",
            "TRUNCATE",
            "COPY",
            "CREATE",
            "DROP",
            "ALTER",
            "SELECT",
            "WITH",
            "GRANT",
            "REVOKE",
            "REMOVE");

    private static final Set<String> NEED_THE_SESSION = Set.of(
            "TEMP",
            "TEMPORARY",
            "VOLATILE",
            "SESSION",
            "IMMEDIATE",
            "RESULT_SCAN",
            "LAST_QUERY_ID",
            "SQLROWCOUNT",
            "SQLID",
            "SQLFOUND",
            "SQLNOTFOUND",
            "$",
            Tokenizer.MARKER);

    /** Empty if the tasks might not do what the procedure does. */
    static Optional<TaskChain> of(Procedure procedure, String packageName) {
        Command command = procedure.command();
        SqlText sql = command.sql();
        boolean dollars = sql.span(procedure.as() + 1).text().equals(Tokenizer.BODY);
        int begin = procedure.as() + (dollars ? 2 : 1);
        int end = command.to() - (dollars ? 2 : 1);
        end -= sql.is(end, ";") ? 1 : 0;
        if (procedure.hasParameters()
                || !sql.is(begin, "BEGIN")
                || !sql.is(end, "END")
                || needsTheSession(sql, begin, end)) {
            return Optional.empty();
        }
        List<Splitter.Piece> statements = new ArrayList<>(sql.statements(begin + 1, end));
        if (!statements.isEmpty() && isPlainReturn(sql, statements.get(statements.size() - 1))) {
            statements.remove(statements.size() - 1);
        }
        return statements.stream().allMatch(piece -> sql.isAny(piece.from(), SELF_CONTAINED))
                ? Optional.of(new TaskChain(procedure, Identifiers.sql(Names.sanitized(packageName)), statements))
                : Optional.empty();
    }

    private static boolean needsTheSession(SqlText sql, int begin, int end) {
        return IntStream.range(begin, end).anyMatch(at -> sql.isAny(at, NEED_THE_SESSION) || isVariable(sql, at));
    }

    /** The colon of a path into a VARIANT touches what stands before it. */
    private static boolean isVariable(SqlText sql, int at) {
        boolean touches = sql.at(at - 1).end() == sql.at(at).start();
        return sql.is(at, ":") && !(touches && (sql.isName(at - 1) || sql.is(at - 1, ")") || sql.is(at - 1, "]")));
    }

    private static boolean isPlainReturn(SqlText sql, Splitter.Piece piece) {
        return sql.is(piece.from(), "RETURN") && !sql.has(piece.from(), piece.to(), Set.of("CALL", "EXECUTE"));
    }

    /** The root's, then the children's. */
    List<String> names() {
        SqlText sql = procedure.command().sql();
        List<String> names = new ArrayList<>(List.of(root));
        for (Splitter.Piece piece : statements) {
            int project = piece.from() + 3;
            String label = sql.reads(piece.from(), "EXECUTE", "DBT", "PROJECT")
                    ? sql.name(project)
                            .map(name -> Names.sanitized(name.last().text()))
                            .orElse("dbt")
                    : sql.at(piece.from()).key().toLowerCase(Locale.ROOT);
            names.add(root.replace("\"", "") + "_" + names.size() + "_" + label);
        }
        return names;
    }

    /** Replaces what stands between the statements, so that they and every comment stay. */
    Cure cure(String warehouse) {
        Command command = procedure.command();
        SqlText sql = command.sql();
        String text = sql.file().text();
        String newline = Edits.lineEnd(text);
        String qualifier = text.substring(
                procedure.name().span().start(), procedure.name().last().span().start());
        List<String> names = names().stream().map(name -> qualifier + name).toList();
        String create = "CREATE OR REPLACE TASK %s" + newline + "WAREHOUSE=%s" + newline;
        List<Edit> edits = new ArrayList<>();
        int from = command.span().start();
        String pending = create.formatted(names.get(0), warehouse) + "AS" + newline + "   SELECT 1;";
        for (int i = 0; i < statements.size(); i++) {
            Splitter.Piece piece = statements.get(i);
            int start = sql.at(piece.from()).start();
            String indentation = Edits.indentation(text, start);
            edits.add(new Edit(
                    from,
                    start,
                    pending + newline + newline + comments(from, start, newline)
                            + create.formatted(names.get(i + 1), warehouse) + "AFTER " + names.get(i) + newline + "AS"
                            + newline
                            + (indentation.isEmpty() ? "   " : indentation)));
            pending = "";
            from = Layouts.withRemark(sql.span(piece.to())).end();
        }
        int end = sql.span(sql.is(command.to(), ";") ? command.to() : command.to() - 1)
                .end();
        String last = comments(from, end, newline);
        edits.add(new Edit(
                from,
                end,
                last.isEmpty() ? "" : Layouts.fitted(newline + last.stripTrailing(), new Span(sql.file(), from, end))));
        return Cure.of(command.path(), edits);
    }

    private String comments(int from, int to, String newline) {
        return procedure.command().sql().comments().stream()
                .filter(comment ->
                        comment.span().start() >= from && comment.span().start() < to)
                .map(comment -> comment.span().text() + newline)
                .collect(Collectors.joining());
    }
}
