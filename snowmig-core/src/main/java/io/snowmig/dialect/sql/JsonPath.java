package io.snowmig.dialect.sql;

import io.snowmig.tree.Syntax;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * A chain such as {@code v:a.b[0]}, as far as its steps are written out.
 *
 * @param steps a String for a key, an Integer for an index
 */
public record JsonPath(Value root, List<Object> steps) {
    private static final Pattern STEP =
            Pattern.compile("\\[(\\d{1,9})]|\\['([^']*)']|[.:]?\\[?\"([^\"]*)\"]?|[.:]?([^.:\\[\\]\"*]+)");

    /** Whether the node selects by a key or an index. */
    public static boolean isStep(Value node) {
        return node.isConstruct(Syntax.PATH)
                || node.isConstruct(Syntax.FIELD)
                || (node.isCallOf("GET") && node.parts().size() == 2);
    }

    /** It has no steps if the node's last one is computed. It starts after a value that is no JSON. */
    public static JsonPath of(Value node) {
        Deque<Object> steps = new ArrayDeque<>();
        Value root = node;
        while (isStep(root) && (steps.isEmpty() || !root.part(0).type().isList())) {
            Value key = root.part(1);
            Object step = key.string() != null ? key.string() : key.whole();
            if (step == null) {
                break;
            }
            steps.addFirst(step);
            root = root.part(0);
        }
        JsonPath before = root.isCallOf("GET_PATH") && root.part(1).constant() instanceof String text
                ? parse(root.part(0), text)
                : null;
        return before == null
                ? new JsonPath(root, List.copyOf(steps))
                : new JsonPath(
                        before.root,
                        Stream.concat(before.steps.stream(), steps.stream()).toList());
    }

    /** Whether it has steps, and they lead into JSON text. */
    public boolean isOfJson() {
        return !steps.isEmpty() && !root.type().isList();
    }

    public @Nullable Object last() {
        return steps.isEmpty() ? null : steps.get(steps.size() - 1);
    }

    /** Reads the text of a path, without its {@code $}; null if it has wildcards. */
    public static @Nullable JsonPath parse(Value root, String text) {
        List<Object> steps = new ArrayList<>();
        Matcher step = STEP.matcher(text);
        for (int at = 0; at < text.length(); at = step.end()) {
            if (!step.region(at, text.length()).lookingAt()) {
                return null;
            }
            String key = ObjectUtils.firstNonNull(step.group(2), step.group(3), step.group(4));
            steps.add(key == null ? Integer.valueOf(step.group(1)) : key);
        }
        return new JsonPath(root, steps);
    }

    /** The steps, with a key that is no plain name between these two texts. */
    public String text(String opening, String closing) {
        StringBuilder text = new StringBuilder();
        for (Object step : steps) {
            String key = step.toString();
            text.append(
                    step instanceof Integer
                            ? "[" + key + "]"
                            : Spelling.isPlain(key) ? "." + key : opening + key + closing);
        }
        return text.toString();
    }

    public JsonPath parent() {
        return new JsonPath(root, steps.subList(0, steps.size() - 1));
    }

    /** A path reads JSON text as well as what is parsed from it. */
    public Value text() {
        return root.isCallOf("PARSE_JSON") ? root.part(0) : root;
    }
}
