package io.snowmig.planner.ddl;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.lex.Token;
import io.snowmig.lex.TokenKind;
import io.snowmig.script.Splitter;
import io.snowmig.script.Tokenizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The tokens of one statement, and a place among them. What it cannot read is a {@link Refusal}. */
public final class Command {
    private final SourceFile file;
    private final List<Token> tokens;
    private final Token end;
    private int at;

    Command(SourceFile file, List<Token> tokens) {
        this.file = file;
        this.tokens = tokens;
        int last = tokens.isEmpty() ? 0 : tokens.get(tokens.size() - 1).end();
        end = new Token(TokenKind.END, "", "", last, last);
    }

    /** The first statement of a text. */
    public static Command of(String origin, String text) {
        SourceFile file = new SourceFile(origin, text);
        Tokenizer tokens = new Tokenizer(file, new Span(file, 0, text.length()), Tokenizer.Depth.OUTLINE);
        return new Command(file, tokens.first(Splitter.first(file, tokens::at).to()));
    }

    /** Another reader of the same statement, from the same place. */
    Command copy() {
        Command copy = new Command(file, tokens);
        copy.at = at;
        return copy;
    }

    SourceFile file() {
        return file;
    }

    String place() {
        return file.path() + ":"
                + file.line(tokens.isEmpty() ? 0 : tokens.get(0).start());
    }

    /** Its first words. Strings may be secrets, so it stops before any. */
    String opening() {
        return tokens.stream()
                .limit(5)
                .takeWhile(Token::isWord)
                .map(Token::text)
                .collect(Collectors.joining(" "));
    }

    boolean hasJinja() {
        return IntStream.range(1, tokens.size())
                .anyMatch(i -> tokens.get(i - 1).is("{")
                        && (tokens.get(i).is("{") || tokens.get(i).is("%"))
                        && tokens.get(i - 1).end() == tokens.get(i).start());
    }

    public boolean atEnd() {
        return at >= tokens.size();
    }

    public Token peek(int distance) {
        return at + distance < tokens.size() ? tokens.get(at + distance) : end;
    }

    public Token next() {
        if (atEnd()) {
            throw expected("more");
        }
        return tokens.get(at++);
    }

    boolean at(String... keys) {
        for (int i = 0; i < keys.length; i++) {
            if (!peek(i).is(keys[i])) {
                return false;
            }
        }
        return true;
    }

    boolean atAny(Set<String> keys) {
        return keys.contains(peek(0).key());
    }

    /** Takes all of the words, or none. */
    public boolean accept(String... keys) {
        boolean found = at(keys);
        at += found ? keys.length : 0;
        return found;
    }

    void expect(String key) {
        if (!accept(key)) {
            throw expected(key);
        }
    }

    /** As Snowflake stores it. */
    String identifier() {
        Token token = peek(0);
        if (token.kind() != TokenKind.DOUBLE_QUOTED && !token.isWord()) {
            throw expected("a name");
        }
        at++;
        return token.isWord() ? token.text().toUpperCase(Locale.ROOT) : token.text();
    }

    /** A dotted name, in which a part that is left out is empty. */
    List<String> name() {
        List<String> parts = new ArrayList<>(List.of(identifier()));
        while (accept(".")) {
            parts.add(at(".") ? "" : identifier());
        }
        return parts;
    }

    String string() {
        if (peek(0).kind() != TokenKind.STRING) {
            throw expected("a string");
        }
        return next().text();
    }

    /** Passes one token, or one pair of parentheses with all in it, and gives its text. */
    String item() {
        int start = peek(0).start();
        int depth = 0;
        do {
            if (atEnd()) {
                throw expected(depth > 0 ? ")" : "more");
            }
            Token token = next();
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        } while (depth > 0);
        return since(start);
    }

    /** The text up to the next comma, closing parenthesis or word of these. It has at least one item. */
    String until(Set<String> words) {
        int start = peek(0).start();
        do {
            item();
        } while (!atItemEnd() && !atAny(words));
        return since(start);
    }

    boolean atItemEnd() {
        return atEnd() || at(",") || at(")");
    }

    <T> List<T> parenthesized(Supplier<T> item) {
        expect("(");
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        expect(")");
        return items;
    }

    /** Takes all that is left. */
    Span rest() {
        Span rest = new Span(file, peek(0).start(), end.start());
        at = tokens.size();
        return rest;
    }

    private String since(int start) {
        return file.text().substring(start, tokens.get(at - 1).end());
    }

    Refusal expected(String what) {
        Token token = peek(0);
        String found = switch (token.kind()) {
            case END -> "the end of the statement";
            case STRING -> "a string";
            default -> token.text();
        };
        return error("Expected " + what + ", but found " + found + ".");
    }

    Refusal error(String message) {
        return new Refusal(new Span(file, peek(0).start(), peek(0).end()), Code.SYNTAX_ERROR, message);
    }

    /** The refusal, for people. */
    public static String describe(Finding finding) {
        return finding.file() + ":" + finding.line() + ": " + finding.message();
    }
}
