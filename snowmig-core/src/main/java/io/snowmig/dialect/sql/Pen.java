package io.snowmig.dialect.sql;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.Need;
import io.snowmig.dialect.template.Rendering;
import io.snowmig.dialect.template.Rewrites;
import io.snowmig.dialect.template.Splicer;
import io.snowmig.lex.Dialect;
import io.snowmig.lex.Token;
import io.snowmig.tree.Form;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Rewrites parts of one rendering. It adds parentheses where they are needed, and follows the text's letter case. */
public final class Pen {

    private final Rendering rendering;
    private final TokenList tokens;
    private final Splicer splicer;
    private final Rewrites rewrites;
    private final Remarks remarks;
    private final boolean upperKeywords;
    private final boolean jinja;
    private final Set<Long> rewritten = new HashSet<>();

    private final Checks checks;

    public Pen(
            Rendering rendering, Dialect source, Helpers helpers, boolean jinja, Rewrites rewrites, Remarks remarks) {
        this.checks = new Checks(this, source, helpers, remarks);
        this.rendering = rendering;
        this.tokens = new TokenList(rendering.file(), source);
        this.splicer = new Splicer(rendering, rewrites, jinja, tokens.comments());
        this.rewrites = rewrites;
        this.remarks = remarks;
        this.jinja = jinja;
        this.upperKeywords = tokens.all().stream()
                .filter(token -> token.is("SELECT") && rendering.isOwn(token.start()))
                .findFirst()
                .map(token -> token.text().equals("SELECT"))
                .orElse(false);
    }

    public TokenList tokens() {
        return tokens;
    }

    public Rendering rendering() {
        return rendering;
    }

    boolean hasJinja() {
        return jinja;
    }

    /** Whether this expression has been replaced as a whole, and so may have lost its name. */
    boolean isRewritten(Span span) {
        return rewritten.contains(key(span));
    }

    private static long key(Span span) {
        return ((long) span.start() << Integer.SIZE) + span.end();
    }

    /** Replaces an expression. */
    public Value rewrite(Value node, Difference why, String pattern, Object... operands) {
        return rewrite(node, node.span(), why, Snippet.of(pattern, operands));
    }

    /** Puts an expression into a pattern as its {@code $1}. */
    public Value wrap(Value value, Difference why, String pattern, Object... more) {
        List<Object> operands = new ArrayList<>(List.of(value));
        operands.addAll(List.of(more));
        return rewrite(value, value.span(), why, new Snippet(pattern, operands));
    }

    Value rewrite(Value node, Span span, Difference why, Snippet snippet) {
        boolean atomic = Precedence.isAtomic(snippet);
        boolean grouped = !atomic && !Precedence.standsAlone(span, snippet, node.atomic(), tokens, rendering);
        replace(span, why, grouped ? Snippet.of("($1)", snippet) : snippet);
        rewritten.add(key(span));
        return node.rewritten(atomic || grouped);
    }

    /** Replaces text that is no expression: a keyword, a name, a clause. */
    public void replace(Span span, Difference why, String pattern, Object... operands) {
        replace(span, why, Snippet.of(pattern, operands));
    }

    public void replace(Token token, Difference why, String pattern, Object... operands) {
        replace(tokens.span(token), why, Snippet.of(pattern, operands));
    }

    /** Deletes a clause with the white space before it, unless a comment or Jinja stands between. */
    public void delete(Span span, Difference why) {
        int previous = tokens.before(span.start()).end();
        boolean plain = previous < span.start()
                && rendering.isFixed(tokens.span(previous, span.start() + 1))
                && tokens.span(previous, span.start()).text().isBlank();
        splicer.delete(plain ? previous : span.start(), span.end(), why.rule());
    }

    /** Gives an expression what is no part of its value, such as an alias, so that copies of it go without. */
    public void extend(Span span, Difference why, String pattern, Object... operands) {
        replace(span, why, Snippet.of(pattern, operands), true);
    }

    private void replace(Span span, Difference why, Snippet snippet) {
        replace(span, why, snippet, false);
    }

    private void replace(Span span, Difference why, Snippet snippet, boolean clause) {
        Token first = tokens.from(span.start());
        boolean called = first.isWord() && tokens.after(first).is("(") && first.end() <= span.end();
        List<Object> parts = new ArrayList<>();
        write(snippet, false, called ? first.text().equals(first.key()) : upperKeywords, parts);
        splicer.replace(span.start(), span.end(), parts, clause, why.rule());
    }

    /** Notes a construct of the source's dialect, for the inventory. */
    public void met(String construct) {
        remarks.met(construct);
    }

    public Checks checks() {
        return checks;
    }

    /** Says what a value of unknown type must be for the translation to be right. */
    public void expect(Value value, Need need) {
        if (value.type().isUnknown() && !checks.tests(value.span(), value.type().lineage(), need)) {
            checks.guard(value, need);
        }
    }

    /** As {@link #expect}, for a need that only a test of columns can check. */
    public void expectColumns(Value value, Need need) {
        if (value.type().lineage().traced()) {
            expect(value, need);
        }
    }

    /** Whether this is in a branch that the target has its own of. */
    boolean isFrozen(Span place) {
        return rewrites.isFrozen(rendering.origin(place.start()).start());
    }

    public void warn(Span place, String message) {
        if (!isFrozen(place)) {
            remarks.warn(rendering.origin(place.start()), message);
        }
    }

    /** Records a refusal and goes on, so that all of a file's are found. */
    public void report(Refusal refusal) {
        Span origin = rendering.origin(refusal.span().start());
        if (!rewrites.isFrozen(origin.start())) {
            remarks.refuse(origin, refusal.code(), Rendering.readable(String.valueOf(refusal.getMessage())));
        }
    }

    public void attempt(Runnable step) {
        try {
            step.run();
        } catch (Refusal refusal) {
            report(refusal);
        }
    }

    public static Refusal refusal(Span place, String what) {
        return new Refusal(place, Code.UNSUPPORTED_QUERY, what + " has no exact translation.");
    }

    /** Two forms of Snowflake's that no other warehouse matches. */
    public static void refuseCollateAndPosition(Value node) {
        if (node.expr().form() instanceof Form.Collate) {
            throw refusal(node.span(), "COLLATE");
        }
        if (node.expr().form() instanceof Form.Hole) {
            throw refusal(
                    node.span(), "A column by its position, as " + node.span().text() + ",");
        }
    }

    /** A string literal of Snowflake and Spark. */
    public static String string(String text) {
        return "'"
                + text.replace("\\", "\\\\")
                        .replace("'", "\\'")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r") + "'";
    }

    private void write(Object operand, boolean bound, boolean upper, List<Object> parts) {
        boolean grouped = bound && !Precedence.isAtomic(operand);
        append(parts, grouped ? "(" : "");
        if (operand instanceof Value value) {
            parts.add(new Splicer.Kept(value.span().start(), value.span().end(), bound && !grouped, true));
        } else if (operand instanceof Span span) {
            parts.add(new Splicer.Kept(span.start(), span.end()));
        } else if (operand instanceof List<?> items && isWrittenAsList(items)) {
            parts.add(new Splicer.Kept(
                    ((Value) items.get(0)).span().start(),
                    ((Value) items.get(items.size() - 1)).span().end()));
        } else if (operand instanceof List<?> items) {
            for (int i = 0; i < items.size(); i++) {
                append(parts, i == 0 ? "" : ", ");
                write(items.get(i), false, upper, parts);
            }
        } else if (operand instanceof Snippet snippet) {
            fill(snippet, bound && !grouped, upper, parts);
        } else if (operand instanceof Helpers.Use use) {
            for (int i = 0; i < use.arguments().size(); i++) {
                parts.add(new Splicer.Bracket(use.helper(), i == 0 ? '(' : ','));
                write(use.arguments().get(i), false, upper, parts);
            }
            parts.add(new Splicer.Bracket(use.helper(), ')'));
        } else if (operand instanceof Splicer.Moved || operand instanceof Splicer.Tags) {
            parts.add(operand);
        } else {
            append(parts, operand.toString());
        }
        append(parts, grouped ? ")" : "");
    }

    /** Values that stand side by side already are kept as one stretch, with any loop that gives them. */
    private boolean isWrittenAsList(List<?> items) {
        if (items.size() < 2 || !items.stream().allMatch(Value.class::isInstance)) {
            return false;
        }
        return IntStream.range(1, items.size()).allMatch(i -> {
            Token comma = tokens.from(((Value) items.get(i - 1)).span().end());
            return comma.is(",")
                    && tokens.after(comma).start()
                            == ((Value) items.get(i)).span().start();
        });
    }

    private void fill(Snippet snippet, boolean bound, boolean upper, List<Object> parts) {
        String pattern = snippet.pattern();
        StringBuilder text = new StringBuilder();
        boolean quoted = false;
        int at = 0;
        while (at < pattern.length()) {
            char c = pattern.charAt(at);
            int end = at + 1;
            while (c == '$' && !quoted && end < pattern.length() && Character.isDigit(pattern.charAt(end))) {
                end++;
            }
            if (end > at + 1) {
                append(parts, text.toString());
                text.setLength(0);
                Object operand = snippet.operands().get(Integer.parseInt(pattern, at + 1, end, 10) - 1);
                boolean whole = at == 0 && end == pattern.length();
                write(
                        operand,
                        whole ? bound : !Precedence.isDelimited(pattern, at, end, Precedence.isComparison(operand)),
                        upper,
                        parts);
            } else if (quoted && c == '\\') {
                text.append(pattern, at, ++end);
            } else {
                quoted ^= c == '\'';
                text.append(upper && !quoted ? Character.toUpperCase(c) : c);
            }
            at = end;
        }
        append(parts, text.toString());
    }

    private static void append(List<Object> parts, String text) {
        if (!parts.isEmpty() && parts.get(parts.size() - 1) instanceof String last) {
            parts.set(parts.size() - 1, last + text);
        } else if (!text.isEmpty()) {
            parts.add(text);
        }
    }
}
