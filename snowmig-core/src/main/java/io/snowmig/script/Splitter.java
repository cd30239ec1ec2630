package io.snowmig.script;

import io.snowmig.diagnostic.SourceFile;
import io.snowmig.lex.Token;
import io.snowmig.lex.TokenKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Finds where statements end: at a semicolon outside any block of Snowflake Scripting, or at a CREATE that lacks one. */
public final class Splitter {
    private static final Set<String> BEFORE_A_BLOCK = Set.of(
            ";", "AS", "DECLARE", "BEGIN", "THEN", "ELSE", "DO", "LOOP", "REPEAT", Tokenizer.BODY, Tokenizer.MARKER);
    /** After BEGIN, these show a transaction or a column. */
    private static final Set<String> NO_BLOCK =
            Set.of("TRANSACTION", "WORK", "NAME", "FROM", ",", ")", "ELSE", "WHEN", "AS");

    private static final Set<String> BEFORE_AN_END = Set.of(";", "BEGIN", Tokenizer.MARKER);
    private static final Set<String> OTHER_ENDS = Set.of("IF", "FOR", "WHILE", "LOOP", "REPEAT", "CASE");
    private static final Set<String> BEFORE_CREATE =
            Set.of("AS", "THEN", "GRANT", "REVOKE", "FOR", "EXPLAIN", "SHOW", ",", ":", ".", Tokenizer.MARKER);

    /**
     * The tokens of a statement, without its semicolon.
     *
     * @param compound whether it holds semicolons that no quotes hide
     */
    public record Piece(int from, int to, boolean compound, Optional<Flaw> flaw) {}

    private final SourceFile file;
    private final IntFunction<Token> tokens;
    private final int from;
    private final Deque<Integer> blocks = new ArrayDeque<>();
    private final Deque<Integer> parentheses = new ArrayDeque<>();
    private int blocksOutsideBody = -1;
    private boolean declaring;
    /** In a query, BEGIN and DECLARE are names. */
    private boolean query;

    private boolean compound;
    private @Nullable Flaw flaw;

    private Splitter(SourceFile file, IntFunction<Token> tokens, int from) {
        this.file = file;
        this.tokens = tokens;
        this.from = from;
    }

    /** @param tokens gives END for an index outside the text */
    public static List<Piece> split(SourceFile file, IntFunction<Token> tokens, int from, int to) {
        List<Piece> pieces = new ArrayList<>();
        int at = from;
        while (at < to) {
            if (tokens.apply(at).is(";")) {
                at++;
            } else {
                Piece piece = new Splitter(file, tokens, at).read(to);
                pieces.add(piece);
                at = Math.max(piece.to(), at + 1);
            }
        }
        return pieces;
    }

    /** The first statement. It asks for no more than two tokens after it. */
    public static Piece first(SourceFile file, IntFunction<Token> tokens) {
        return new Splitter(file, tokens, 0).read(Integer.MAX_VALUE);
    }

    private Piece read(int to) {
        int at = from;
        while (at < to && !endsAt(at)) {
            step(at++);
        }
        if (declaring) {
            report(from, "It has a DECLARE that no BEGIN follows");
        }
        if (at < to && key(at).equals("CREATE")) {
            report(at, "The statement before this CREATE lacks its semicolon");
        }
        requireClosed(0);
        return new Piece(from, at, compound, Optional.ofNullable(flaw));
    }

    private boolean endsAt(int at) {
        Token token = tokens.apply(at);
        if (token.is("CREATE")) {
            return at > from && isOutside() && !BEFORE_CREATE.contains(key(at - 1));
        }
        return token.kind() == TokenKind.END || (token.is(";") && isOutside());
    }

    private String key(int at) {
        return tokens.apply(at).key();
    }

    private boolean isOutside() {
        return blocks.isEmpty() && !declaring && blocksOutsideBody < 0;
    }

    private boolean opensStatement(int at) {
        return at == from || (!query && BEFORE_A_BLOCK.contains(key(at - 1)));
    }

    private void step(int at) {
        switch (key(at)) {
            case "(" -> parentheses.push(at);
            case ")" -> {
                if (parentheses.poll() == null) {
                    report(at, "It has a ) that closes nothing");
                }
            }
            case ";" -> {
                compound |= blocksOutsideBody < 0;
                requireClosed(blocks.size());
            }
            case "SELECT" -> query |= isOutside() && parentheses.isEmpty();
            case "DECLARE" -> declaring |= parentheses.isEmpty() && opensStatement(at);
            case "BEGIN" -> {
                if (parentheses.isEmpty() && opensStatement(at) && opensBlock(at)) {
                    blocks.push(at);
                    declaring = false;
                }
            }
            case "END" -> {
                if (BEFORE_AN_END.contains(key(at - 1))
                        && !OTHER_ENDS.contains(key(at + 1))
                        && !query
                        && blocks.poll() == null) {
                    report(at, "It has an END that closes no BEGIN");
                }
            }
            case Tokenizer.BODY -> toggleBody();
            default -> {}
        }
    }

    private boolean opensBlock(int at) {
        if (key(at + 1).equals(";")) {
            // What is left when a marker is deleted from a block that held nothing else.
            return key(at + 2).equals("END")
                    || key(at - 1).equals("AS")
                    || key(at - 1).equals(Tokenizer.BODY);
        }
        return !NO_BLOCK.contains(key(at + 1));
    }

    private void toggleBody() {
        if (blocksOutsideBody < 0) {
            blocksOutsideBody = blocks.size();
        } else {
            requireClosed(blocksOutsideBody);
            blocksOutsideBody = -1;
            declaring = false;
        }
    }

    private void requireClosed(int blocksAllowed) {
        if (!parentheses.isEmpty()) {
            report(parentheses.getLast(), "It has a ( that is never closed");
            parentheses.clear();
        }
        while (blocks.size() > blocksAllowed) {
            report(blocks.pop(), "It has a BEGIN whose END is missing, or follows no semicolon");
        }
    }

    private void report(int at, String message) {
        if (flaw == null) {
            flaw = new Flaw(file.line(tokens.apply(at).start()), message);
        }
    }
}
