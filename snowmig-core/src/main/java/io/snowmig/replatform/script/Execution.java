package io.snowmig.replatform.script;

import io.snowmig.diagnostic.Span;
import io.snowmig.lex.TokenKind;
import io.snowmig.script.Tokenizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An {@code EXECUTE DBT PROJECT}.
 *
 * @param arguments dbt's command line, if it is one literal, or a variable that holds one
 * @param arrow the {@code =>} that stands where {@code =} should
 */
public record Execution(Name project, Optional<String> arguments, Optional<Span> arrow) {
    private static final Set<String> ENDS = Set.of(";", "ARGS", Tokenizer.BODY);

    /** Leaves out those that run a workspace, or whose project is computed. */
    static List<Execution> within(SqlText sql, int from, int to) {
        List<Execution> executions = new ArrayList<>();
        for (int at = from; at < to; at++) {
            if (sql.is(at, "EXECUTE") && sql.reads(at + 1, "DBT", "PROJECT")) {
                sql.name(sql.reads(at + 3, "IF", "EXISTS") ? at + 5 : at + 3)
                        .filter(name -> !sql.is(name.next(), "("))
                        .ifPresent(name -> executions.add(read(sql, name, from, to)));
            }
        }
        return executions;
    }

    private static Execution read(SqlText sql, Name project, int from, int to) {
        int at = sql.find(project.next(), to, ENDS);
        if (!sql.is(at, "ARGS")) {
            return new Execution(project, Optional.of(""), Optional.empty());
        }
        return new Execution(
                project,
                sql.is(at + 2, ":") ? assigned(sql, from, at + 3) : literal(sql, at + 2),
                sql.is(at + 1, "=>") ? Optional.of(sql.span(at + 1)) : Optional.empty());
    }

    private static Optional<String> literal(SqlText sql, int at) {
        return Optional.of(sql.at(at).text())
                .filter(text -> sql.at(at).kind() == TokenKind.STRING && !sql.is(at + 1, "||"));
    }

    /** The value of a variable, if where it was last named it was declared or assigned with a literal. */
    private static Optional<String> assigned(SqlText sql, int from, int variable) {
        int at = variable - 1;
        while (at >= from
                && !sql.is(at, "CREATE")
                && !sql.is(at, sql.at(variable).key())) {
            at--;
        }
        int end = sql.find(at, variable, Set.of(";"));
        boolean assigns =
                sql.is(at, sql.at(variable).key()) && (sql.reads(end - 3, ":", "=") || sql.is(end - 2, "DEFAULT"));
        return assigns ? literal(sql, end - 1) : Optional.empty();
    }

    /** The value of one of dbt's options, under any of its names. */
    public Optional<String> option(String... names) {
        List<String> words = words();
        for (String name : names) {
            for (int i = 0; i < words.size(); i++) {
                if (words.get(i).equals(name) && i + 1 < words.size()) {
                    return Optional.of(words.get(i + 1));
                }
                if (words.get(i).startsWith(name + "=")) {
                    return Optional.of(words.get(i).substring(name.length() + 1));
                }
            }
        }
        return Optional.empty();
    }

    /** Splits at blanks outside quotes and braces. */
    private List<String> words() {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        String line = arguments.orElse("") + " ";
        char quote = 0;
        int braces = 0;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (c == '\\' && quote == '"' && line.charAt(Math.min(i + 1, line.length() - 1)) == '"') {
                word.append(line.charAt(++i));
            } else if (braces == 0 && (quote == 0 ? c == '\'' || c == '"' : c == quote)) {
                quote = quote == 0 ? c : 0;
            } else if (quote != 0 || braces > 0 || !Character.isWhitespace(c)) {
                braces += quote != 0 ? 0 : c == '{' ? 1 : c == '}' ? -1 : 0;
                word.append(c);
            } else if (!word.isEmpty()) {
                words.add(word.toString());
                word.setLength(0);
            }
        }
        return words;
    }
}
