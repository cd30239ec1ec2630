package io.snowmig.parse;

import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.lex.Dialect;
import io.snowmig.tree.Body;
import io.snowmig.tree.Comment;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Query;
import io.snowmig.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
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
        List<Statement> statements = new ArrayList<>();
        Batch batch = read(new Span(file, start, end), quotedIdentifier, statements::add, false);
        return new Batch(
                List.copyOf(statements), batch.comments(), batch.errors(), batch.quotedIdentifier(), batch.span());
    }

    /**
     * Hands each top-level statement over as soon as it is read. So that a dump of rows needs no memory, the result
     * holds no statements, nor the comments in and before a top-level INSERT of VALUES.
     */
    public static Batch batch(
            SourceFile file, int start, int end, boolean quotedIdentifier, Consumer<? super Statement> consumer) {
        return read(new Span(file, start, end), quotedIdentifier, consumer, true);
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

    private static Batch read(
            Span span, boolean quotedIdentifier, Consumer<? super Statement> consumer, boolean dropsRowComments) {
        List<Comment> comments = new ArrayList<>();
        Tokens in = new Tokens(span, Dialect.TSQL, quotedIdentifier, comments::add);
        Grammar grammar = new Grammar(in);
        List<Finding> errors = List.of();
        int keptTo = span.start();
        for (boolean first = true; in.skipSemicolons(); first = false) {
            Statement statement;
            try {
                statement = guarded(in, first ? grammar.flow::first : grammar.flow::topLevel);
            } catch (Refusal refusal) {
                Finding error = refusal.finding();
                errors = List.of(error);
                grammar.definition.unparsed(error, span).ifPresent(consumer);
                break;
            }
            if (dropsRowComments && insertsValues(statement)) {
                dropBetween(comments, keptTo, statement.span().end());
            }
            keptTo = statement.span().end();
            consumer.accept(statement);
        }
        return new Batch(List.of(), List.copyOf(comments), errors, in.quotedIdentifier(), span);
    }

    private static boolean insertsValues(Statement statement) {
        return statement instanceof Dml.Insert insert
                && insert.query() != null
                && insert.query().body() instanceof Body.Values;
    }

    private static void dropBetween(List<Comment> comments, int start, int end) {
        int from = comments.size();
        while (from > 0 && comments.get(from - 1).span().start() >= start) {
            from--;
        }
        comments.subList(from, comments.size())
                .removeIf(comment -> comment.span().end() <= end);
    }

    private static <T> T guarded(Tokens in, Supplier<T> rule) {
        try {
            return rule.get();
        } catch (StackOverflowError overflow) {
            throw in.tooDeep();
        }
    }
}
