package io.snowmig.dialect.sql;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.template.Rendering;
import io.snowmig.tree.Form;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A call whose arguments have been walked.
 *
 * @param node has the type that the table gives it
 * @param head from the name to the closing parenthesis
 * @param over the OVER clause, if any
 * @param order the keys of WITHIN GROUP
 */
public record Site(
        Value node, Form.Call call, Span head, @Nullable Span over, List<SortKey> order, Scope scope, Pen pen) {
    public String name() {
        return call.name();
    }

    public List<Value> arguments() {
        return node.parts();
    }

    public Value get(int index) {
        return node.part(index);
    }

    public int size() {
        return node.parts().size();
    }

    /** Whether Jinja decides how many arguments there are. */
    public boolean varies() {
        return pen.rendering().varies(head)
                && arguments().stream().noneMatch(argument -> pen.rendering().varies(argument.span()));
    }

    /** The OVER clause after a blank, or nothing. */
    public Snippet window() {
        return over == null ? Snippet.NOTHING : Snippet.of(" $1", over);
    }

    public Value rewrite(Difference why, String pattern, Object... operands) {
        return pen.rewrite(node, why, pattern, operands);
    }

    /** Replaces the name and arguments, and leaves what follows them. */
    public Value rewriteHead(Difference why, String pattern, Object... operands) {
        return pen.rewrite(node, head, why, Snippet.of(pattern, operands));
    }

    public Value rename(Difference why, String name) {
        if (!name.equalsIgnoreCase(name())) {
            pen.replace(pen.tokens().from(head.start()), why, name);
        }
        return node;
    }

    /** An argument that must be a string literal. */
    public String string(int index, String what) {
        String text = get(index).string();
        if (text == null) {
            throw refusal(what + " that is not written out");
        }
        return text;
    }

    public int whole(int index, int fallback, String what) {
        Integer number = index < size() ? get(index).whole() : Integer.valueOf(fallback);
        if (number == null) {
            throw refusal(what + " that is not written out");
        }
        return number;
    }

    /** The name that stands for a date part which Jinja gives, with or without quotes; else null. */
    public @Nullable String unitOfJinja(int index) {
        String word = Objects.toString(get(index).string(), get(index).name());
        return word.indexOf(Rendering.MARK) < 0 ? null : word;
    }

    public Unit unit(int index) {
        String written = get(index).string();
        String word = written == null ? get(index).name() : written;
        Unit unit = Unit.of(word);
        if (unit == null) {
            throw refusal(
                    word.isEmpty() || word.indexOf(Rendering.MARK) >= 0
                            ? "a date part that is not written out"
                            : "the date part " + word);
        }
        return unit;
    }

    public Refusal refusal(String with) {
        return new Refusal(
                node.span(), Code.UNSUPPORTED_FUNCTION, name() + " with " + with + " has no exact translation.");
    }
}
