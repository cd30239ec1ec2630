package io.snowmig.parse;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.lex.Dialect;
import io.snowmig.lex.Lexer;
import io.snowmig.lex.Token;
import io.snowmig.lex.TokenKind;
import io.snowmig.tree.Comment;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Syntax;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The parser's place in the text. Keywords are given in upper case, and never match a quoted name. */
final class Tokens {
    /** No construct takes more than four of these for one level of nesting. */
    private static final int DEEPEST_RECURSION = 2500;

    private static final int LONGEST_DEFINITION = 4_000_000;
    private static final int LONGEST_QUOTATION = 40;

    private final SourceFile file;
    private final Lexer lexer;
    private final boolean tsql;
    private final boolean spark;
    private final BitSet names = new BitSet(0);
    private final List<Token> ahead = new ArrayList<>();
    private int aheadTaken;
    private Token current;
    private int previousEnd;
    private int depth;
    private long lastOffset = Long.MAX_VALUE;
    private boolean quotedIdentifier;

    Tokens(Span text, Dialect dialect, boolean quotedIdentifier, Consumer<Comment> comments) {
        this.file = text.file();
        this.lexer = new Lexer(file, text.start(), text.end(), dialect, comments);
        this.tsql = dialect == Dialect.TSQL;
        this.spark = dialect == Dialect.SPARK;
        this.quotedIdentifier = quotedIdentifier;
        this.previousEnd = text.start();
        this.current = lexer.next();
    }

    boolean isTsql() {
        return tsql;
    }

    boolean isSpark() {
        return spark;
    }

    /** Where the names of Snowflake or Spark text start. */
    BitSet names() {
        return names;
    }

    boolean quotedIdentifier() {
        return quotedIdentifier;
    }

    void setQuotedIdentifier(boolean on) {
        quotedIdentifier = on;
    }

    Token peek() {
        return current;
    }

    Token peek(int distance) {
        if (distance == 0) {
            return current;
        }
        while (ahead.size() - aheadTaken < distance) {
            ahead.add(lexer.next());
        }
        return ahead.get(aheadTaken + distance - 1);
    }

    String key() {
        return current.key();
    }

    /** Takes the current token, whatever it is, unless there is none to take. */
    Token next() {
        Token taken = current;
        if (taken.kind() == TokenKind.END || taken.kind() == TokenKind.INVALID) {
            throw expected("the rest of the statement");
        }
        previousEnd = taken.end();
        if (previousEnd > lastOffset) {
            throw new Refusal(here(), Code.LIMIT_EXCEEDED, "The definition has more than 4 million characters.");
        }
        if (ahead.isEmpty()) {
            current = lexer.next();
        } else {
            current = ahead.get(aheadTaken++);
            if (aheadTaken * 2 >= ahead.size()) {
                ahead.subList(0, aheadTaken).clear();
                aheadTaken = 0;
            }
        }
        return taken;
    }

    void skip(int count) {
        for (int i = 0; i < count; i++) {
            next();
        }
    }

    void rewind(int offset) {
        ahead.clear();
        aheadTaken = 0;
        lexer.rewind(offset);
        current = lexer.next();
    }

    boolean atEnd() {
        return current.kind() == TokenKind.END;
    }

    boolean at(TokenKind kind) {
        return current.kind() == kind;
    }

    boolean at(String key) {
        return current.is(key);
    }

    boolean at(String first, String second) {
        return current.is(first) && peek(1).is(second);
    }

    boolean at(int distance, List<String> phrase) {
        for (int i = 0; i < phrase.size(); i++) {
            if (!peek(distance + i).is(phrase.get(i))) {
                return false;
            }
        }
        return true;
    }

    boolean accept(String key) {
        boolean found = current.is(key);
        if (found) {
            next();
        }
        return found;
    }

    /** Takes all of the words, or none. */
    boolean accept(String first, String second, String... more) {
        if (!at(first, second)) {
            return false;
        }
        for (int i = 0; i < more.length; i++) {
            if (!peek(i + 2).is(more[i])) {
                return false;
            }
        }
        skip(2 + more.length);
        return true;
    }

    boolean acceptAny(String... keys) {
        for (String key : keys) {
            if (accept(key)) {
                return true;
            }
        }
        return false;
    }

    void expect(String key) {
        if (!accept(key)) {
            throw expected(Character.isLetter(key.charAt(0)) ? key : "'" + key + "'");
        }
    }

    void expect(String first, String second) {
        expect(first);
        expect(second);
    }

    Token expect(TokenKind kind, String description) {
        if (!at(kind)) {
            throw expected(description);
        }
        return next();
    }

    String expectAny(String... keys) {
        String found = key();
        if (!acceptAny(keys)) {
            throw expected(String.join(" or ", keys));
        }
        return found;
    }

    /** Any bare word, in upper case. */
    String word() {
        if (!current.isWord()) {
            throw expected("a keyword");
        }
        return next().key();
    }

    boolean isName(Token token) {
        return token.kind() == TokenKind.WORD
                || token.kind() == TokenKind.BRACKETED
                || (token.kind() == TokenKind.DOUBLE_QUOTED && quotedIdentifier);
    }

    boolean atName() {
        return isName(current);
    }

    boolean atString() {
        return at(TokenKind.STRING)
                || at(TokenKind.NATIONAL_STRING)
                || (at(TokenKind.DOUBLE_QUOTED) && !quotedIdentifier);
    }

    boolean atLabel() {
        return tsql && at(TokenKind.WORD) && peek(1).is(":");
    }

    String name() {
        if (!atName()) {
            throw expected("a name");
        }
        return anyName();
    }

    /** A name where no keyword could stand, so that outside T-SQL it may be a reserved word. */
    String anyName() {
        if (!tsql && (current.isWord() || atName())) {
            names.set(current.start());
        } else if (!atName()) {
            throw expected("a name");
        }
        return next().text();
    }

    String string() {
        if (!atString()) {
            throw expected("a string");
        }
        return next().text();
    }

    String variable() {
        return expect(TokenKind.VARIABLE, "a variable").text();
    }

    String nameOrVariable() {
        return at(TokenKind.VARIABLE) ? next().text() : name();
    }

    /** A dotted name, in which a part that is left out is empty. */
    List<String> qualifiedName() {
        List<String> parts = new ArrayList<>(4);
        parts.add(firstPart());
        while (accept(".")) {
            parts.add(at(".") ? "" : anyName());
        }
        return List.copyOf(parts);
    }

    /** The server lets a name start with the dots of the parts that it leaves out. */
    String firstPart() {
        while (at(".")) {
            next();
        }
        return name();
    }

    /** One or more, separated by commas. */
    <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return List.copyOf(items);
    }

    <T> List<T> parenthesizedList(Supplier<T> item) {
        expect("(");
        List<T> items = list(item);
        if (!accept(")")) {
            throw expected("',' or ')'");
        }
        return items;
    }

    /** A list of column names in parentheses, if there is one. */
    List<String> optionalColumns() {
        return at("(") && isName(peek(1)) ? parenthesizedList(this::anyName) : List.of();
    }

    /** Passes over a pair of parentheses and all that they hold. */
    void skipParentheses() {
        expect("(");
        skipToClosingParenthesis();
    }

    void skipToClosingParenthesis() {
        for (int open = 1; open > 0; next()) {
            // Only the login of an OPENROWSET has a semicolon within parentheses.
            if (atEnd()
                    || (at(";") && peek(1).kind() != TokenKind.STRING && peek(1).kind() != TokenKind.NATIONAL_STRING)) {
                throw expected("')'");
            }
            open += at("(") ? 1 : at(")") ? -1 : 0;
        }
    }

    /** Passes over one token, or one pair of parentheses. */
    void skipItem() {
        if (at("(")) {
            skipParentheses();
        } else {
            next();
        }
    }

    /** Passes over {@code word (...)}, if it is there. */
    boolean skipClause(String word) {
        boolean found = at(word, "(");
        if (found) {
            next();
            skipParentheses();
        }
        return found;
    }

    /** Returns whether any text follows the semicolons. */
    boolean skipSemicolons() {
        while (at(";")) {
            next();
        }
        return !atEnd();
    }

    int start() {
        return current.start();
    }

    /** From an offset to the end of the last token taken. */
    Span since(int start) {
        return new Span(file, start, previousEnd);
    }

    Expr expr(Form form, int start) {
        return Expr.untyped(form, since(start));
    }

    Expr construct(Syntax syntax, List<Expr> operands, int start) {
        return expr(new Form.Construct(syntax, List.copyOf(operands)), start);
    }

    /** For valid text that the tree has no node for. */
    Refusal unsupported(String what) {
        return new Refusal(here(), Code.UNSUPPORTED_QUERY, what + " has no exact translation.");
    }

    /** Reads a view or a routine, whose size is limited. That of a script's rows is not. */
    <T> T limited(Supplier<T> definition) {
        lastOffset = (long) start() + LONGEST_DEFINITION;
        try {
            return definition.get();
        } finally {
            lastOffset = Long.MAX_VALUE;
        }
    }

    /** Each link of a chain makes the tree one level deeper. */
    void requireAtMost(int most, int count, String links) {
        if (count > most && (!tsql || lastOffset < Long.MAX_VALUE)) {
            throw new Refusal(
                    here(), Code.LIMIT_EXCEEDED, String.format(Locale.ROOT, "It has more than %,d %s.", most, links));
        }
    }

    void descend() {
        if (++depth > DEEPEST_RECURSION) {
            throw tooDeep();
        }
    }

    void ascend() {
        depth--;
    }

    Refusal tooDeep() {
        return new Refusal(
                here(), Code.LIMIT_EXCEEDED, "The text is nested too deeply. Up to 500 levels are supported.");
    }

    Refusal expected(String what) {
        String found = atEnd() ? "the end of the text" : at(TokenKind.INVALID) ? current.text() : quotation(here());
        return error(here(), "Expected " + what + ", but found " + found + ".");
    }

    static Refusal expected(String what, Span found) {
        return error(found, "Expected " + what + ", but found " + quotation(found) + ".");
    }

    static Refusal error(Span span, String message) {
        return new Refusal(span, Code.SYNTAX_ERROR, message);
    }

    private Span here() {
        return atEnd() ? since(previousEnd) : new Span(file, current.start(), current.end());
    }

    private static String quotation(Span span) {
        int end = Math.min(span.end(), span.start() + LONGEST_QUOTATION);
        String text = span.file().text().substring(span.start(), end).replaceAll("\\s+", " ");
        return "'" + text + (end < span.end() ? "...'" : "'");
    }
}
