package io.snowmig.script;

import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.lex.Dialect;
import io.snowmig.lex.Lexer;
import io.snowmig.lex.Token;
import io.snowmig.lex.TokenKind;
import io.snowmig.tree.Comment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the tokens of a stretch as far as they are asked for. Each of SnowConvert's markers is one {@link #MARKER}. */
public final class Tokenizer {
    public static final String BODY = "$$";
    public static final String MARKER = "!!!";

    private static final Pattern MARKED = Pattern.compile(
            "!!!\\s*RESOLVE\\s+EWI\\s*!!!(?:\\s*/\\*.*?\\*/(?:\\s*!!!(?!\\s*RESOLVE))?)?",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    // A path is not quoted, and may have the look of a comment.
    private static final Pattern LOCATION =
            Pattern.compile("@((?:\"[^\"\\n]*+\"|[^\\s/;,()'\"@])*+)(?:/[^\\s;,()]*+)?");
    private static final Pattern URL_PATH = Pattern.compile("://[^\\s;,()]*");
    /** Stands for the second of two quotes in a quoted body, so that offsets stay. The lexer takes it for a blank. */
    private static final String FILLER = "\u0001";

    private static final Set<String> OTHER_LANGUAGES = Set.of("JAVASCRIPT", "PYTHON", "JAVA", "SCALA");

    /** What becomes of a stage's path, and of the body of a SQL routine or of {@code EXECUTE IMMEDIATE $$}. */
    public enum Depth {
        /** Each is one token. */
        OUTLINE,
        /** The stage's name follows an {@code @}, and the body's tokens stand between two {@link #BODY} tokens. */
        CODE
    }

    private final SourceFile file;
    private final Span stretch;
    private final Depth depth;
    private final Lexer lexer;
    private final Token end;
    private final List<Token> tokens = new ArrayList<>();
    private final List<Comment> comments = new ArrayList<>();
    private @Nullable Flaw flaw;
    private boolean inSqlRoutine;

    /** @param stretch of the file, or of a copy in which parts are blanked out */
    public Tokenizer(SourceFile file, Span stretch, Depth depth) {
        this.file = file;
        this.stretch = stretch;
        this.depth = depth;
        lexer = new Lexer(stretch.file(), stretch.start(), stretch.end(), Dialect.SNOWFLAKE, comments::add);
        end = new Token(TokenKind.END, "", "", stretch.end(), stretch.end());
    }

    /** The END token, for an index outside the stretch. */
    public Token at(int index) {
        while (index >= tokens.size()) {
            Token token = lexer.next();
            if (token.kind() == TokenKind.END) {
                return end;
            }
            lexer.rewind(take(token));
        }
        return index < 0 ? end : tokens.get(index);
    }

    public List<Token> first(int count) {
        at(count - 1);
        return tokens.subList(0, Math.min(count, tokens.size()));
    }

    public List<Token> all() {
        return first(Integer.MAX_VALUE);
    }

    /** Those that have been passed. */
    public List<Comment> comments() {
        return comments;
    }

    /** A quote or a comment that has been met and is never closed. */
    public Optional<Flaw> flaw() {
        return Optional.ofNullable(flaw);
    }

    /** Returns the offset at which to go on. */
    private int take(Token token) {
        String text = stretch.file().text();
        int start = token.start();
        char first = text.charAt(start);
        boolean dollars = text.startsWith(BODY, start);
        if (token.kind() == TokenKind.STRING && depth == Depth.CODE && opensBody(dollars)) {
            body(token, dollars);
            return token.end();
        }
        if (first == '!' || first == '@' || first == ':') {
            Pattern form = first == '!' ? MARKED : first == '@' ? LOCATION : URL_PATH;
            Matcher match = form.matcher(text).region(start, stretch.end());
            if (match.lookingAt()) {
                special(first, match);
                return match.end();
            }
        }
        if (token.kind() != TokenKind.INVALID) {
            add(token);
        } else if (token.text().endsWith("never closed")) {
            String what = dollars ? "a $$ that is never closed" : token.text();
            flaw = new Flaw(file.line(start), "It has " + what);
        } else {
            symbol(String.valueOf(first), start, token.end());
        }
        return token.end();
    }

    private void special(char first, Matcher match) {
        if (first == '!') {
            symbol(MARKER, match.start(), match.end());
        } else if (first == '@' && depth == Depth.OUTLINE) {
            tokens.add(new Token(TokenKind.VARIABLE, match.group(), "", match.start(), match.end()));
        } else {
            symbol(String.valueOf(first), match.start(), match.start() + 1);
            if (first == '@') {
                insert(match.group(1), match.start(1));
            }
        }
    }

    private void add(Token token) {
        if (token.is("PROCEDURE") || token.is("FUNCTION")) {
            inSqlRoutine = true;
        } else if (token.is(";") || (follows("LANGUAGE") && OTHER_LANGUAGES.contains(token.key()))) {
            inSqlRoutine = false;
        }
        tokens.add(token);
    }

    private boolean follows(String key) {
        return !tokens.isEmpty() && tokens.get(tokens.size() - 1).is(key);
    }

    private boolean opensBody(boolean dollars) {
        return (inSqlRoutine && follows("AS")) || (dollars && follows("IMMEDIATE"));
    }

    private void body(Token string, boolean dollars) {
        inSqlRoutine = false;
        int from = string.start() + (dollars ? 2 : 1);
        int to = string.end() - (dollars ? 2 : 1);
        String inside = stretch.file().text().substring(from, to);
        symbol(BODY, string.start(), from);
        insert(dollars ? inside : inside.replace("''", "'" + FILLER), from);
        symbol(BODY, to, string.end());
    }

    /** Adds the tokens of a text that stands at this offset. */
    private void insert(String text, int offset) {
        SourceFile part = new SourceFile(file.path(), text, file.line(offset));
        Tokenizer inner = new Tokenizer(part, new Span(part, 0, text.length()), depth);
        for (Token token : inner.all()) {
            tokens.add(new Token(
                    token.kind(),
                    token.text().replace(FILLER, ""),
                    token.key(),
                    offset + token.start(),
                    offset + token.end()));
        }
        for (Comment comment : inner.comments) {
            Span span = comment.span();
            comments.add(new Comment(comment.text(), new Span(file, offset + span.start(), offset + span.end())));
        }
        flaw = inner.flaw == null ? flaw : inner.flaw;
    }

    private void symbol(String key, int start, int stop) {
        tokens.add(new Token(TokenKind.SYMBOL, key, key, start, stop));
    }
}
