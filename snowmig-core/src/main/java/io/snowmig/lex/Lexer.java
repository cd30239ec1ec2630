package io.snowmig.lex;

import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.tree.Comment;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the tokens of a stretch of a file, one at a time. It never throws: what it cannot read is an INVALID token. */
public final class Lexer {
    private static final String[] SYMBOLS = new String[128];
    private static final List<String> TSQL_PAIRS = List.of(
            "<=", ">=", "<>", "!=", "!<", "!>", "::", "||", "<<", ">>", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=");
    private static final List<String> SNOWFLAKE_PAIRS = List.of("<=", ">=", "<>", "!=", "::", "||", "=>", "->");
    private static final List<String> SPARK_PAIRS = List.of("<=", ">=", "<>", "!=", "::", "||", "=>", "->", "==");
    private static final Set<String> NUMBER_SUFFIXES = Set.of("L", "S", "Y", "D", "F", "BD");

    static {
        for (char symbol : "(),.;+-*/%&|^~=<>!:{}[]".toCharArray()) {
            SYMBOLS[symbol] = String.valueOf(symbol).intern();
        }
    }

    private final SourceFile file;
    private final String text;
    private final int end;
    private final Dialect dialect;
    private final boolean tsql;
    private final boolean spark;
    private final Consumer<Comment> comments;
    private int at;
    private int commentsReportedTo;

    /** Each comment is handed to {@code comments} once, in order, as it is passed. */
    public Lexer(SourceFile file, int start, int end, Dialect dialect, Consumer<Comment> comments) {
        this.file = file;
        this.text = file.text();
        this.at = start;
        this.end = end;
        this.dialect = dialect;
        this.tsql = dialect == Dialect.TSQL;
        this.spark = dialect == Dialect.SPARK;
        this.comments = comments;
    }

    /** Goes back to the start of an earlier token. */
    public void rewind(int offset) {
        at = offset;
    }

    /** The next token; after the last one, END for ever. */
    public Token next() {
        while (at < end) {
            char c = text.charAt(at);
            if (isSpace(c)) {
                at++;
            } else if ((c == '-' || (c == '/' && dialect == Dialect.SNOWFLAKE)) && charAt(at + 1) == c) {
                lineComment();
            } else if (c == '/' && charAt(at + 1) == '*') {
                int start = at;
                if (!blockComment()) {
                    return token(TokenKind.INVALID, "a comment that is never closed", start);
                }
            } else {
                return tokenStartingWith(c);
            }
        }
        return token(TokenKind.END, "", at);
    }

    private Token tokenStartingWith(char c) {
        int start = at;
        char following = charAt(at + 1);
        Token own = tsql ? null : spark ? sparkToken(c, following) : snowflakeToken(c, following);
        if (own != null) {
            return own;
        }
        if (following == '\'' && (tsql ? c == 'N' || c == 'n' : c == 'X' || c == 'x')) {
            at++;
            return quoted(tsql ? TokenKind.NATIONAL_STRING : TokenKind.BINARY, '\'', start);
        }
        if (startsWord(c) || (tsql && (c == '#' || (c == '$' && startsWord(following))))) {
            return word(start);
        }
        if (isDigit(c) || (c == '.' && isDigit(following))) {
            return tsql && c == '0' && (following == 'x' || following == 'X') ? binary(start) : number(start);
        }
        if (c == '\'' || c == '"') {
            return quoted(c == '"' ? TokenKind.DOUBLE_QUOTED : TokenKind.STRING, c, start);
        }
        if (tsql && c == '[') {
            return quoted(TokenKind.BRACKETED, ']', start);
        }
        if (c == '@') {
            skipWord();
            return token(TokenKind.VARIABLE, text.substring(start, at), start);
        }
        if (c < SYMBOLS.length && SYMBOLS[c] != null) {
            return symbol(c, following, start);
        }
        at++;
        if (!tsql && c == '$' && isDigit(following)) {
            skipDigits();
            return token(TokenKind.HOLE, text.substring(start + 1, at), start);
        }
        if (tsql && Character.getType(c) == Character.CURRENCY_SYMBOL) {
            return following == '(' ? token(TokenKind.INVALID, "a SQLCMD variable", start) : money(start);
        }
        return token(TokenKind.INVALID, "the character " + c, start);
    }

    private @Nullable Token snowflakeToken(char c, char following) {
        int start = at;
        if (c == '$' && startsWord(following)) {
            skipWord();
            return token(TokenKind.VARIABLE, text.substring(start, at), start);
        }
        return c == '$' && following == '$' ? verbatim("$$") : null;
    }

    private @Nullable Token sparkToken(char c, char following) {
        int start = at;
        if (c == '`' || c == '"') {
            return quoted(c == '`' ? TokenKind.BRACKETED : TokenKind.STRING, c, start);
        }
        if ((c == 'r' || c == 'R') && (following == '\'' || following == '"')) {
            return verbatim(String.valueOf(following));
        }
        if (c == '<' && following == '=' && charAt(at + 2) == '>') {
            at += 3;
            return new Token(TokenKind.SYMBOL, "<=>", "<=>", start, at);
        }
        return isDigit(c) ? sparkNumber(start) : null;
    }

    /** Letters after the digits give the number's type, or else make a name of it. */
    private Token sparkNumber(int start) {
        Token number = number(start);
        if (!startsWord(charAt(at))) {
            return number;
        }
        String suffix = word(at).key();
        if (NUMBER_SUFFIXES.contains(suffix)) {
            boolean approximate = suffix.equals("D") || suffix.equals("F");
            return token(approximate ? TokenKind.FLOAT : number.kind(), number.text(), start);
        }
        if (number.kind() != TokenKind.INTEGER) {
            at = number.end();
            return number;
        }
        at = start;
        return word(start);
    }

    /** A string without escapes, which two characters open. */
    private Token verbatim(String closer) {
        int start = at;
        int close = text.indexOf(closer, start + 2);
        if (close < 0 || close + closer.length() > end) {
            at = end;
            return token(TokenKind.INVALID, "a string that is never closed", start);
        }
        at = close + closer.length();
        return token(TokenKind.STRING, text.substring(start + 2, close), start);
    }

    private Token symbol(char first, char second, int start) {
        String symbol = SYMBOLS[first];
        if (second == '=' || second == '<' || second == '>' || second == ':' || second == '|') {
            for (String pair : tsql ? TSQL_PAIRS : spark ? SPARK_PAIRS : SNOWFLAKE_PAIRS) {
                if (pair.charAt(0) == first && pair.charAt(1) == second) {
                    symbol = pair;
                }
            }
        }
        if (tsql && symbol.equals("||") && charAt(at + 2) == '=') {
            symbol = "||=";
        }
        at += symbol.length();
        return new Token(TokenKind.SYMBOL, symbol, symbol, start, at);
    }

    private Token word(int start) {
        skipWord();
        Word word = Word.of(text, start, at);
        return new Token(
                dialect.reserves(word.key()) ? TokenKind.RESERVED_WORD : TokenKind.WORD,
                word.text(),
                word.key(),
                start,
                at);
    }

    private void skipWord() {
        do {
            at++;
        } while (continuesWord(charAt(at)));
    }

    private Token number(int start) {
        TokenKind kind = skipAmount() ? TokenKind.DECIMAL : TokenKind.INTEGER;
        if (charAt(at) == 'e' || charAt(at) == 'E') {
            int digits = isSign(charAt(at + 1)) ? at + 2 : at + 1;
            // SQL Server reads 1e as a float too.
            if (tsql || isDigit(charAt(digits))) {
                at = digits;
                skipDigits();
                kind = TokenKind.FLOAT;
            }
        }
        return token(kind, text.substring(start, at), start);
    }

    private Token money(int start) {
        int amount = at;
        while (charAt(amount) == ' ') {
            amount++;
        }
        int digits = isSign(charAt(amount)) ? amount + 1 : amount;
        if (!isDigit(charAt(digits)) && !(charAt(digits) == '.' && isDigit(charAt(digits + 1)))) {
            return token(TokenKind.MONEY, "0", start);
        }
        at = digits;
        skipAmount();
        return token(TokenKind.MONEY, text.substring(amount, at), start);
    }

    /** Returns whether the digits have a decimal point. */
    private boolean skipAmount() {
        skipDigits();
        if (charAt(at) != '.') {
            return false;
        }
        at++;
        skipDigits();
        return true;
    }

    private Token binary(int start) {
        at += 2;
        while (true) {
            if (HexFormat.isHexDigit(charAt(at))) {
                at++;
            } else if (charAt(at) == '\\' && charAt(at + 1) == '\n') {
                at += 2;
            } else if (charAt(at) == '\\' && charAt(at + 1) == '\r' && charAt(at + 2) == '\n') {
                at += 3;
            } else {
                return token(TokenKind.BINARY, Escapes.joinContinuedLines(text.substring(start + 2, at)), start);
            }
        }
    }

    private Token quoted(TokenKind kind, char closer, int start) {
        boolean string = closer == '\'' || kind == TokenKind.STRING;
        // To Spark a doubled quote ends one string and starts the next.
        boolean doubles = !(string && spark);
        boolean escapes = string && !tsql;
        StringBuilder earlier = null;
        int from = ++at;
        while (at < end) {
            char c = text.charAt(at);
            if (c == closer && (charAt(at + 1) != closer || !doubles)) {
                String value = earlier != null
                        ? earlier.append(text, from, at).toString()
                        : string
                                ? text.substring(from, at)
                                : Word.of(text, from, at).text();
                at++;
                return token(kind, string && tsql ? Escapes.joinContinuedLines(value) : value, start);
            }
            if (c == closer || (escapes && c == '\\' && at + 1 < end)) {
                earlier = (earlier == null ? new StringBuilder() : earlier).append(text, from, at);
                if (c == closer) {
                    earlier.append(closer);
                    at += 2;
                } else {
                    at = spark
                            ? Escapes.appendSpark(text, at + 1, end, earlier)
                            : Escapes.appendSnowflake(text, at + 1, end, earlier);
                }
                from = at;
            } else {
                at++;
            }
        }
        return token(TokenKind.INVALID, (string ? "a string" : "a quoted name") + " that is never closed", start);
    }

    private void lineComment() {
        int start = at;
        while (at < end && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
            at++;
        }
        report(start, at);
    }

    /** Returns whether the comment is closed. Snowflake's do not nest. */
    private boolean blockComment() {
        int start = at;
        int depth = 1;
        at += 2;
        while (at < end) {
            char c = text.charAt(at++);
            if (c == '*' && charAt(at) == '/') {
                at++;
                if (--depth == 0) {
                    report(start, at - 2);
                    return true;
                }
            } else if ((tsql || spark) && c == '/' && charAt(at) == '*') {
                at++;
                depth++;
            }
        }
        return false;
    }

    private void report(int start, int textEnd) {
        if (at > commentsReportedTo) {
            commentsReportedTo = at;
            comments.accept(new Comment(text.substring(start + 2, textEnd), new Span(file, start, at)));
        }
    }

    private void skipDigits() {
        while (isDigit(charAt(at))) {
            at++;
        }
    }

    private Token token(TokenKind kind, String value, int start) {
        return new Token(kind, value, "", start, at);
    }

    private char charAt(int offset) {
        return offset < end ? text.charAt(offset) : '\0';
    }

    private boolean continuesWord(char c) {
        return startsWord(c)
                || isDigit(c)
                || c == '$'
                || (tsql && (c == '@' || c == '#'))
                || (c > 127 && Character.isUnicodeIdentifierPart(c) && !isSpace(c));
    }

    private static boolean startsWord(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c > 127 && Character.isLetter(c));
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isSign(char c) {
        return c == '+' || c == '-';
    }

    private static boolean isSpace(char c) {
        return c <= ' ' || (c > 127 && (Character.isSpaceChar(c) || c == 0x85 || c == 0x200B || c == 0xFEFF));
    }
}
