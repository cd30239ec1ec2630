package io.snowmig.dialect.sql;

import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.template.Rendering;
import io.snowmig.lex.Token;
import io.snowmig.lex.TokenKind;
import io.snowmig.tree.Form;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Tells where a rewritten expression may go without parentheses. */
final class Precedence {
    /** Words and symbols that end an expression, whatever its operators. */
    private static final Set<String> OPENERS = Set.of(
            "(",
            ",",
            "[",
            "=>",
            "->",
            "SELECT",
            "DISTINCT",
            "WHERE",
            "WHEN",
            "THEN",
            "ELSE",
            "ON",
            "BY",
            "HAVING",
            "QUALIFY",
            "CASE");

    private static final Set<String> COMPARISONS = Set.of("=", "<>", "!=", "<", "<=", ">", ">=", "IN");
    private static final Set<String> CONNECTIVES = Set.of("AND", "OR", "NOT");
    private static final Set<String> OPERATORS =
            Set.of("AND", "OR", "NOT", "IS", "IN", "LIKE", "ILIKE", "RLIKE", "REGEXP", "BETWEEN", "COLLATE", "DIV");

    private Precedence() {}

    /** Whether no operator stands beside this place. What a macro's caller writes beside it is not known. */
    static boolean standsAlone(Span span, Snippet snippet, boolean wasAtomic, TokenList tokens, Rendering rendering) {
        Token before = tokens.before(span.start());
        Token after = tokens.from(span.end());
        boolean tighter = isTighterThanConnectives(snippet);
        boolean inCondition = CONNECTIVES.contains(before.key()) || CONNECTIVES.contains(after.key());
        boolean wholeQuery = rendering.isOwn(0);
        if (wasAtomic
                && !inCondition
                && !(rendering.isOwn(before.start()) && (rendering.isOwn(after.start()) || wholeQuery))) {
            return false;
        }
        boolean sums =
                snippet.pattern().startsWith("$1 + ") && StringUtils.containsNone(outline(snippet.pattern()), "=<>");
        boolean opens = OPENERS.contains(before.key())
                || (sums && COMPARISONS.contains(before.key()))
                || (tighter && CONNECTIVES.contains(before.key()));
        boolean closes = after.kind() == TokenKind.SYMBOL
                ? after.is(")") || after.is(",") || after.is("]") || after.is(";")
                : !OPERATORS.contains(after.key()) || (tighter && (after.is("AND") || after.is("OR")));
        return opens && (closes || (sums && COMPARISONS.contains(after.key())));
    }

    static boolean isDelimited(String pattern, int start, int end, boolean comparison) {
        String before = pattern.substring(Math.max(0, start - 10), start).stripTrailing();
        String word = before.substring(before.lastIndexOf(' ') + 1).toUpperCase(Locale.ROOT);
        boolean opens = before.isEmpty()
                || "(,[".indexOf(before.charAt(before.length() - 1)) >= 0
                || OPENERS.contains(word.substring(word.lastIndexOf('(') + 1))
                || (comparison && CONNECTIVES.contains(word));
        String after =
                pattern.substring(end, Math.min(pattern.length(), end + 10)).stripLeading();
        String next = after.substring(0, after.indexOf(' ') < 0 ? after.length() : after.indexOf(' '));
        return opens
                && (after.isEmpty()
                        || "),]$".indexOf(after.charAt(0)) >= 0
                        || (comparison && (next.equals("and") || next.equals("or")))
                        || (Character.isLetter(after.charAt(0)) && !OPERATORS.contains(next.toUpperCase(Locale.ROOT))));
    }

    static boolean isAtomic(Object operand) {
        if (operand instanceof Value value) {
            return value.atomic();
        }
        if (!(operand instanceof Snippet snippet)) {
            return true;
        }
        if (snippet.pattern().equals("$1")) {
            return isAtomic(snippet.operands().get(0));
        }
        String outline = outline(snippet.pattern());
        return (outline.indexOf(' ') < 0 && !outline.startsWith("-"))
                || (outline.startsWith("case ") && outline.endsWith(" end"))
                || outline.startsWith("interval ")
                || outline.contains(" within group ")
                || outline.contains(" as ")
                || outline.startsWith("when ")
                || outline.startsWith("else ")
                || outline.startsWith("$1 $2")
                || outline.contains(",")
                || outline.endsWith(" ")
                || outline.startsWith(" ");
    }

    /** Whether it binds tighter than AND, OR and NOT. */
    static boolean isComparison(Object operand) {
        if (operand instanceof Value value) {
            return value.predicate()
                    && !value.parts().isEmpty()
                    && (value.expr().form() instanceof Form.Binary
                            || value.expr().form() instanceof Form.IsNull);
        }
        return operand instanceof Snippet snippet
                && !snippet.pattern().equals("$1")
                && isTighterThanConnectives(snippet);
    }

    private static boolean isTighterThanConnectives(Snippet snippet) {
        if (snippet.pattern().equals("$1") && snippet.operands().get(0) instanceof Snippet inner) {
            return isTighterThanConnectives(inner);
        }
        if (snippet.pattern().equals("$1") && snippet.operands().get(0) instanceof Value value) {
            return !(value.expr().form() instanceof Form.Logical);
        }
        String outline = outline(snippet.pattern());
        return !outline.contains(" or ") && !outline.contains(" and ") && !outline.startsWith("not ");
    }

    /** A pattern without what its brackets and quotes hold. */
    private static String outline(String pattern) {
        StringBuilder outline = new StringBuilder();
        int depth = 0;
        boolean quoted = false;
        int at = 0;
        while (at < pattern.length()) {
            char c = pattern.charAt(at);
            quoted ^= c == '\'';
            depth += quoted ? 0 : c == '(' ? 1 : c == ')' ? -1 : 0;
            at += quoted && c == '\\' ? 2 : 1;
            if (depth == 0 && !quoted) {
                outline.append(c);
            }
        }
        return outline.toString();
    }
}
