package io.snowmig.parse;

import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.lex.Dialect;
import io.snowmig.tree.Comment;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Query;
import io.snowmig.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The way in to the parser. Any construct may nest 500 levels deep, given the stack for it; much deeper nesting is
 * reported as LIMIT_EXCEEDED.
 */
public final class Parser {
    private Parser() {}

    /** Reads one T-SQL batch, which holds no GO and no SQLCMD syntax. Whatever the text, it does not throw. */
    public static Batch batch(SourceFile file, int start, int end, boolean quotedIdentifier) {
        Span span = new Span(file, start, end);
        List<Statement> statements = new ArrayList<>();
        List<Comment> comments = new ArrayList<>();
        Tokens in = new Tokens(span, Dialect.TSQL, quotedIdentifier, comments::add);
        Grammar grammar = new Grammar(in);
        List<Finding> errors = List.of();
        for (boolean first = true; in.skipSemicolons(); first = false) {
            try {
                statements.add(guarded(in, first ? grammar.flow::first : grammar.flow::topLevel));
            } catch (Refusal refusal) {
                Finding error = refusal.finding();
                errors = List.of(error);
                grammar.definition.unparsed(error, span).ifPresent(statements::add);
                break;
            }
        }
        return new Batch(List.copyOf(statements), List.copyOf(comments), errors, in.quotedIdentifier(), span);
    }

    /** Reads a value or a condition that is the whole text, or throws a {@link Refusal}. */
    public static Expr expression(String text, Dialect dialect) {
        return whole(text, dialect, grammar -> {
            Expr expression = grammar.expressions.valueOrCondition();
            grammar.windows.requireDefined();
            return expression;
        });
    }

    /** Reads a query that is the whole text, but for a closing semicolon, or throws a {@link Refusal}. */
    public static Query query(String text, Dialect dialect) {
        return whole(text, dialect, grammar -> {
            Query query = grammar.queries.outermost(grammar.queries.with());
            grammar.in.accept(";");
            return query;
        });
    }

    /** Reads statements of Snowflake or Spark, or throws a {@link Refusal}. */
    public static Script script(SourceFile file, Dialect dialect) {
        Tokens in = new Tokens(new Span(file, 0, file.text().length()), dialect, true, comment -> {});
        return guarded(in, () -> new Script(new Commands(in, new Grammar(in)).all(), in.names()));
    }

    /** Reads again what was once read as the query of a view. */
    static Query viewQuery(Span text, boolean quotedIdentifier) {
        Tokens in = new Tokens(text, Dialect.TSQL, quotedIdentifier, comment -> {});
        return guarded(in, new Grammar(in).queries::nested);
    }

    private static <T> T whole(String text, Dialect dialect, Function<Grammar, T> rule) {
        Tokens in = new Tokens(new Span(new SourceFile("", text), 0, text.length()), dialect, true, comment -> {});
        T result = guarded(in, () -> rule.apply(new Grammar(in)));
        if (!in.atEnd()) {
            throw in.expected("the end of the text");
        }
        return result;
    }

    private static <T> T guarded(Tokens in, Supplier<T> rule) {
        try {
            return rule.get();
        } catch (StackOverflowError overflow) {
            throw in.tooDeep();
        }
    }
}
