package io.snowmig.dialect.template;

import io.snowmig.jinja.Strings;
import io.snowmig.print.Jinja;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Spells a rewrite for its place in the template, which may be within a string of Jinja. */
record PartWriter(String template, boolean jinja) {

    List<Rewrite.Part> encoded(List<Object> items, Rendering.Range range) {
        Region region = range.region();
        String quote = String.valueOf(region.quote);
        List<Rewrite.Part> parts = new ArrayList<>();
        Deque<List<List<Rewrite.Part>>> calls = new ArrayDeque<>();
        add(parts, opensBare(range) ? quote : "");
        for (Object item : items) {
            if (item instanceof Splicer.Bracket bracket) {
                parts = enter(bracket, parts, calls, region);
            } else if (item instanceof Splicer.Placed placed) {
                Rendering.Range kept = placed.range();
                boolean grouped = placed.kept().bound() && kept.widened();
                add(parts, (grouped ? "(" : "") + (opensBare(kept) ? quote + " ~ " : strips(kept.start() + 2, parts)));
                parts.add(new Rewrite.Copy(
                        kept.start(), kept.end(), placed.kept().value() ? Rewrite.CLAUSE : Integer.MAX_VALUE));
                boolean stripsAfter =
                        jinja && template.startsWith("}", kept.end() - 1) && template.charAt(kept.end() - 3) == '-';
                add(parts, (closesBare(kept) ? " ~ " + quote : stripsAfter ? "{{ '' }}" : "") + (grouped ? ")" : ""));
            } else if (item instanceof Rewrite.Text layout) {
                add(parts, layout.text());
            } else if (region.quote != 0) {
                add(parts, Strings.escape(item.toString(), region.quote));
            } else {
                add(parts, jinja ? Jinja.template(item.toString()) : item.toString());
            }
        }
        add(parts, closesBare(range) ? quote : "");
        return List.copyOf(parts);
    }

    /**
     * The list that takes the parts after a bracket.
     *
     * @param calls for each open call, the parts around it and then those of each argument
     */
    private List<Rewrite.Part> enter(
            Splicer.Bracket bracket, List<Rewrite.Part> parts, Deque<List<List<Rewrite.Part>>> calls, Region region) {
        if (bracket.sign() == ')') {
            List<List<Rewrite.Part>> call = calls.pop();
            call.get(0)
                    .add(new Rewrite.Call(
                            bracket.helper(), call.subList(1, call.size()), region.quote, canBeJoined(region)));
            return call.get(0);
        }
        if (bracket.sign() == '(') {
            calls.push(new ArrayList<>(List.of(parts)));
        }
        List<Rewrite.Part> argument = new ArrayList<>();
        calls.element().add(argument);
        return argument;
    }

    /** A string can be broken up by {@code ~} if it is a whole argument or item, to which no filter or operator binds. */
    private boolean canBeJoined(Region region) {
        if (region.quote == 0) {
            return true;
        }
        int start = region.inside.start();
        int end = region.inside.end();
        String before = template.substring(Math.max(0, start - 40), start).stripTrailing();
        String after =
                template.substring(end, Math.min(template.length(), end + 40)).stripLeading();
        return StringUtils.endsWithAny(before, "(", ",", "[", "=") && StringUtils.startsWithAny(after, ")", ",", "]");
    }

    /** A tag that strips white space must not join itself to a new word before it. */
    private String strips(int sign, List<Rewrite.Part> before) {
        boolean stripping = jinja && template.startsWith("{", sign - 2) && template.startsWith("-", sign);
        boolean spaced = !before.isEmpty()
                && before.get(before.size() - 1) instanceof Rewrite.Text last
                && last.text().endsWith(" ");
        return stripping && spaced ? "{{ '' }}" : "";
    }

    /** Whether the stretch starts with the first operand of a concatenation, outside any quotes. */
    private static boolean opensBare(Rendering.Range range) {
        return range.region().quote != 0
                && range.start() == range.region().inside.start()
                && !isSingle(range.region());
    }

    private static boolean closesBare(Rendering.Range range) {
        return range.region().quote != 0 && range.end() == range.region().inside.end() && !isSingle(range.region());
    }

    /** One literal of a concatenation that changes quotes. */
    private static boolean isSingle(Region region) {
        return region.outer().quote != 0;
    }

    private static void add(List<Rewrite.Part> parts, String text) {
        if (!text.isEmpty()) {
            parts.add(new Rewrite.Text(text));
        }
    }
}
