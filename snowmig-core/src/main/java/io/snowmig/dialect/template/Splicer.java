package io.snowmig.dialect.template;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.edit.Edits;
import io.snowmig.rule.Rule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Carries rewrites of one rendering back to the template, with the comments and line breaks that they would drop. */
public final class Splicer {
    /**
     * A stretch of the rendering to keep, with its own rewrites.
     *
     * @param bound whether operators stand beside it, so that Jinja which may give several terms needs parentheses
     * @param value whether it is wanted without an alias or a direction that was added to it
     */
    public record Kept(int start, int end, boolean bound, boolean value) {
        public Kept(int start, int end) {
            this(start, end, false, false);
        }
    }

    /** A stretch that another rewrite has taken elsewhere, with its comments and Jinja. Nothing is written for it. */
    public record Moved(int start, int end) {}

    /** Jinja to write as it is. */
    public record Tags(String text) {}

    /** What opens a helper's arguments, parts them or closes them. */
    public record Bracket(Helper helper, char sign) {}

    record Placed(Kept kept, Rendering.Range range) {}

    private record Place(Region region, int start, int end) {}

    private final Rendering rendering;
    private final Rewrites rewrites;
    private final boolean jinja;
    private final String sql;
    private final String template;
    private final NavigableMap<Integer, Integer> comments;
    private final Map<Place, Integer> levels = new HashMap<>();

    /** @param comments where each comment of the SQL starts and ends */
    public Splicer(Rendering rendering, Rewrites rewrites, boolean jinja, NavigableMap<Integer, Integer> comments) {
        this.rendering = rendering;
        this.rewrites = rewrites;
        this.jinja = jinja;
        this.comments = comments;
        this.sql = rendering.file().text();
        this.template = rendering.draft.root.inside.file().text();
        rewrites.count(rendering.draft);
    }

    /**
     * Puts strings and {@link Kept} stretches in the place of some SQL. A hole's name in a string stands for the hole.
     *
     * @param clause whether it adds what is no part of a value, such as an alias
     * @throws Refusal if Jinja cuts through what must move
     */
    public void replace(int start, int end, List<Object> parts, boolean clause, Rule rule) {
        Rendering.Range range = rendering.range(start, end, null);
        if (range == null) {
            throw cut(start, end);
        }
        // What one use of a variable needs around it is written at that use.
        if (range.region().shared
                && parts.stream()
                        .anyMatch(part -> part instanceof Kept kept && kept.start() == start && kept.end() == end)) {
            range = Objects.requireNonNullElse(
                    rendering.range(start, end, range.region().outer()), range);
        }
        List<Object> items = new ArrayList<>();
        NavigableMap<Integer, Placed> inside = new TreeMap<>();
        for (Object part : withHoles(parts, start, end)) {
            if (part instanceof Moved moved) {
                Kept gone = new Kept(moved.start(), moved.end());
                inside.put(moved.start(), new Placed(gone, own(gone, range)));
            } else if (part instanceof Tags tags) {
                if (range.region().quote != 0) {
                    throw cut(start, end);
                }
                items.add(new Rewrite.Text(tags.text()));
            } else if (part instanceof Kept kept) {
                boolean own = kept.start() >= start && kept.end() <= end;
                Placed placed = new Placed(kept, own ? own(kept, range) : borrowed(kept, range));
                items.add(placed);
                if (own) {

                    inside.merge(
                            kept.start(),
                            placed,
                            (a, b) -> a.kept().end() >= b.kept().end() ? a : b);
                }
            } else {
                items.add(part);
            }
        }
        keepLayout(items, inside.values(), start, end, range);
        int level = nextLevel(range) + (clause ? Rewrite.CLAUSE : 0);
        rewrites.add(
                new Rewrite(range.start(), range.end(), level, new PartWriter(template, jinja).encoded(items, range)),
                range.region(),
                rule);
    }

    /** Deletes some SQL, and keeps its comments. */
    public void delete(int start, int end, Rule rule) {
        Rendering.Range range = rendering.range(start, end, null);
        if (range == null) {
            throw cut(start, end);
        }
        // A hole in what is dropped gives nothing that is needed.
        boolean commented = !comments.subMap(start, end).isEmpty();
        if (!commented && !template.substring(range.start(), range.end()).contains("{%")) {
            rewrites.add(new Rewrite(range.start(), range.end(), nextLevel(range), List.of()), range.region(), rule);
        } else {
            replace(start, end, List.of(), false, rule);
        }
    }

    private int nextLevel(Rendering.Range range) {
        return levels.merge(new Place(range.region(), range.start(), range.end()), 1, Integer::sum) - 1;
    }

    private List<Object> withHoles(List<Object> parts, int start, int end) {
        List<Object> split = new ArrayList<>();
        for (Object part : parts) {
            if (!(part instanceof String text) || text.indexOf(Rendering.MARK) < 0 || !jinja) {
                split.add(part);
                continue;
            }
            int at = 0;
            for (int mark = text.indexOf(Rendering.MARK); mark >= 0; mark = text.indexOf(Rendering.MARK, mark + 1)) {
                Rendering.Hole hole = holeNamedAt(text, mark, start, end);
                if (hole != null) {
                    split.add(text.substring(at, mark));
                    split.add(new Kept(hole.start(), hole.end()));
                    at = mark + hole.end() - hole.start();
                    mark = at - 1;
                }
            }
            split.add(text.substring(at));
        }
        return split;
    }

    private Rendering.@Nullable Hole holeNamedAt(String text, int mark, int start, int end) {
        return Stream.concat(rendering.holes(start, end).stream(), rendering.holes(0, sql.length()).stream())
                .filter(hole -> hole.end() > hole.start()
                        && text.regionMatches(mark, sql, hole.start(), hole.end() - hole.start()))
                .findFirst()
                .orElse(null);
    }

    private Rendering.Range own(Kept kept, Rendering.Range whole) {
        Rendering.Range range = rendering.range(kept.start(), kept.end(), whole.region());
        if (range == null || !range.region().equals(whole.region())) {
            throw cut(kept.start(), kept.end());
        }
        return range;
    }

    /** Text from elsewhere must mean the same here: it is in a region around this one, or has no Jinja. */
    private Rendering.Range borrowed(Kept kept, Rendering.Range whole) {
        for (Region around = whole.region(); around != null; around = around.parent) {
            Rendering.Range range = rendering.range(kept.start(), kept.end(), around);
            if (range != null && range.region().equals(around) && around.quote == whole.region().quote) {
                return range;
            }
        }
        Rendering.Range range = rendering.range(kept.start(), kept.end(), null);
        if (range == null
                || range.region().quote != whole.region().quote
                || hasTag(template.substring(range.start(), range.end()))) {
            throw cut(kept.start(), kept.end());
        }
        return range;
    }

    /** Puts what lay before each kept stretch back before it, and what lay after the last before the closing bracket. */
    private void keepLayout(List<Object> items, Collection<Placed> inside, int start, int end, Rendering.Range range) {
        int at = start;
        int templateAt = range.start();
        for (Placed placed : inside) {
            if (placed.kept().start() >= at) {
                String layout = layout(
                        at, placed.kept().start(), templateAt, placed.range().start());
                insert(items, items.indexOf(placed), layout);
                at = placed.kept().end();
                templateAt = placed.range().end();
            }
        }
        String layout = layout(at, end, templateAt, range.end());
        int last = items.size() - 1;
        if (!layout.isEmpty() && last >= 0 && items.get(last) instanceof String text && text.endsWith(")")) {
            items.set(last, text.substring(0, text.length() - 1).stripTrailing());
            items.add(new Rewrite.Text(layout));
            items.add(")");
        } else if (!layout.isBlank()) {
            items.add(new Rewrite.Text(layout));
        }
    }

    private static void insert(List<Object> items, int index, String layout) {
        if (index < 0 && !layout.isBlank()) {
            items.add(new Rewrite.Text(layout));
        }
        if (index < 0 || layout.isEmpty() || (index == 0 && layout.isBlank())) {
            return;
        }
        if (index > 0 && items.get(index - 1) instanceof String before) {
            // The line breaks before the word that opens an arm of a CASE.
            int word = StringUtils.endsWithAny(before.toLowerCase(Locale.ROOT), " when ", " else ")
                    ? before.length() - 5
                    : before.length();
            items.set(index - 1, before.substring(0, word).stripTrailing());
            items.add(index, before.substring(word));
        }
        items.add(index, new Rewrite.Text(layout));
    }

    /** The comments in a stretch that is dropped, and its last line break with the indentation after it. */
    private String layout(int start, int end, int templateStart, int templateEnd) {
        // A line break within a string is a part of its value.
        boolean keepsBreaks = sql.substring(start, end).chars().noneMatch(c -> c == '\'' || c == '"' || c == '$');
        StringBuilder layout = new StringBuilder();
        String dropped = template.substring(templateStart, Math.max(templateStart, templateEnd));
        int holes = rendering.holes(start, end).size();
        for (Map.Entry<Integer, Integer> comment : comments.subMap(start, end).entrySet()) {
            Rendering.Range written = rendering.range(comment.getKey(), comment.getValue(), null);
            if (written != null && comment.getValue() <= end) {
                String text = template.substring(written.start(), written.end());
                dropped = StringUtils.replaceOnce(dropped, text, "");
                holes -= rendering.holes(comment.getKey(), comment.getValue()).size();
                layout.append(' ').append(text.startsWith("//") ? "--" + text.substring(2) : text);
                layout.append(text.startsWith("/*") ? " " : Edits.lineEnd(template));
            }
        }
        for (String comment :
                jinja ? ArrayUtils.nullToEmpty(StringUtils.substringsBetween(dropped, "{#", "#}")) : new String[0]) {
            layout.append(" {#").append(comment).append("#} ");
            dropped = StringUtils.replaceOnce(dropped, "{#" + comment + "#}", "");
        }
        if (holes > 0 || hasTag(dropped)) {
            throw cut(start, end);
        }
        int lineBreak = dropped.lastIndexOf('\n');
        if (lineBreak < 0 || !keepsBreaks) {
            return layout.toString();
        }
        return layout.toString().stripTrailing()
                + Edits.lineEnd(template)
                + Edits.indentation(dropped, dropped.length());
    }

    private boolean hasTag(String text) {
        return jinja && (text.contains("{%") || text.contains("{{"));
    }

    private Refusal cut(int start, int end) {
        return new Refusal(
                new Span(rendering.file(), start, end),
                Code.UNSUPPORTED_QUERY,
                "This must be rewritten as a whole, but Jinja gives or cuts through a part of it.");
    }
}
