package io.snowmig.dialect.template;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.edit.Edit;
import io.snowmig.rule.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** The rewrites of all renderings of one file. They stand only if every rendering that has their text agrees. */
public final class Rewrites {
    private static final int MIRROR = 1 << 20;
    private static final int LONGEST_GROWTH = 4_000_000;

    /** Why a rewrite was made, and by how many passes through its region. */
    private static final class Votes {
        private final int region;
        private final Rule rule;
        private int count;

        Votes(int region, Rule rule) {
            this.region = region;
            this.rule = rule;
        }
    }

    private final SourceFile file;
    private final Map<Rewrite, Votes> votes = new HashMap<>();
    private final Set<Rewrite> mirrors = new HashSet<>();
    private final Set<Rewrite> written = new HashSet<>();
    private final Map<Integer, Integer> passes = new HashMap<>();
    private final Map<Integer, Span> frozen = new HashMap<>();

    private final Predicate<Helper> callable;
    private final Set<Helper> called = new HashSet<>();

    /** @param callable whether a helper may be called as a macro here */
    public Rewrites(SourceFile file, Predicate<Helper> callable) {
        this.file = file;
        this.callable = callable;
    }

    /** The helpers that the edits call as macros. */
    public Set<Helper> called() {
        return Set.copyOf(called);
    }

    /** Whether this place is in a branch that the target has its own of. */
    public boolean isFrozen(int offset) {
        for (Span span : frozen.values()) {
            if (offset >= span.start() && offset < span.end()) {
                return true;
            }
        }
        return false;
    }

    public boolean addsForTarget() {
        return !mirrors.isEmpty();
    }

    /** The rule of each rewrite that has changed something in the edits. */
    public List<Rule> rules() {
        return written.stream()
                .map(votes::get)
                .filter(Objects::nonNull)
                .map(vote -> vote.rule)
                .toList();
    }

    /** @throws Refusal if two renderings need different text in one place */
    public List<Edit> edits() {
        NavigableSet<Rewrite> all = new TreeSet<>(Rewrite.OUTER_FIRST);
        all.addAll(mirrors);
        Rewrite disputed = null;
        for (Map.Entry<Rewrite, Votes> entry : votes.entrySet()) {
            Rewrite rewrite = entry.getKey();
            boolean agreed =
                    all.add(rewrite) && entry.getValue().count == passes.getOrDefault(entry.getValue().region, 0);
            if (!agreed && (disputed == null || rewrite.start() < disputed.start())) {
                disputed = rewrite;
            }
        }
        if (disputed != null) {
            throw dispute(disputed);
        }
        List<Edit> edits = new ArrayList<>();
        for (Rewrite rewrite : outermost(all, 0, file.text().length(), Integer.MAX_VALUE)) {
            StringBuilder text = new StringBuilder();
            write(all, rewrite, text);
            narrowed(rewrite, text.toString()).ifPresent(edits::add);
        }
        return edits;
    }

    void count(Draft draft) {
        draft.regions.forEach(region -> passes.merge(region.key(), 1, Integer::sum));
    }

    void add(Rewrite rewrite, Region region, Rule rule) {
        if (!isFrozen(rewrite.start())) {
            votes.computeIfAbsent(rewrite, key -> new Votes(region.key(), rule)).count++;
        }
    }

    void mirror(Span span, Rewrite.Part... parts) {
        if (!isFrozen(span.start())) {
            mirrors.add(new Rewrite(span.start(), span.end(), MIRROR, List.of(parts)));
        }
    }

    void freeze(Span span) {
        frozen.put(span.start(), span);
    }

    private List<Rewrite> outermost(NavigableSet<Rewrite> all, int start, int end, int belowLevel) {
        List<Rewrite> found = new ArrayList<>();
        Rewrite next = all.higher(new Rewrite(start, end, belowLevel, List.of()));
        while (next != null && next.start() < end) {
            if (next.end() > end) {
                throw dispute(next);
            }
            found.add(next);
            next = all.ceiling(new Rewrite(next.end(), Integer.MAX_VALUE, 0, List.of()));
        }
        return found;
    }

    private void write(NavigableSet<Rewrite> all, Rewrite rewrite, StringBuilder text) {
        int start = text.length();
        write(all, rewrite, rewrite.parts(), text);
        if (text.length() - start != rewrite.end() - rewrite.start()
                || !text.substring(start).equals(spanOf(rewrite).text())) {
            written.add(rewrite);
        }
    }

    private String called(NavigableSet<Rewrite> all, Rewrite rewrite, Rewrite.Call call) {
        List<String> arguments = new ArrayList<>();
        for (List<Rewrite.Part> parts : call.arguments()) {
            StringBuilder argument = new StringBuilder();
            write(all, rewrite, parts, argument);
            arguments.add(argument.toString());
        }
        Helper helper = call.helper();
        String tag = call.callable() && callable.test(helper) ? helper.call(arguments, call.quote()) : null;
        if (tag == null) {
            return helper.writtenOut(arguments, call.quote());
        }
        called.add(helper);
        return tag;
    }

    private void write(NavigableSet<Rewrite> all, Rewrite rewrite, List<Rewrite.Part> parts, StringBuilder text) {
        for (Rewrite.Part part : parts) {
            if (part instanceof Rewrite.Call call) {
                text.append(called(all, rewrite, call));
            } else if (part instanceof Rewrite.Copy copy) {
                boolean itself = copy.start() == rewrite.start() && copy.end() == rewrite.end();
                int at = copy.start();
                for (Rewrite inner : outermost(
                        all,
                        at,
                        copy.end(),
                        itself ? Math.min(rewrite.level(), copy.belowLevel()) : copy.belowLevel())) {
                    text.append(file.text(), at, inner.start());
                    write(all, inner, text);
                    at = inner.end();
                }
                text.append(file.text(), at, copy.end());
            } else {
                text.append(((Rewrite.Text) part).text());
            }
            if (text.length() > 2 * file.text().length() + LONGEST_GROWTH) {
                throw new Refusal(spanOf(rewrite), Code.LIMIT_EXCEEDED, "The translation of this would be too long.");
            }
        }
    }

    private Optional<Edit> narrowed(Rewrite rewrite, String text) {
        String old = spanOf(rewrite).text();
        int head = StringUtils.indexOfDifference(old, text);
        if (head < 0) {
            return Optional.empty();
        }
        int tail = 0;
        while (tail < Math.min(old.length(), text.length()) - head
                && old.charAt(old.length() - 1 - tail) == text.charAt(text.length() - 1 - tail)) {
            tail++;
        }
        return Optional.of(
                new Edit(rewrite.start() + head, rewrite.end() - tail, text.substring(head, text.length() - tail)));
    }

    private Refusal dispute(Rewrite rewrite) {
        return new Refusal(
                spanOf(rewrite),
                Code.UNSUPPORTED_QUERY,
                "This needs one translation in one branch or turn of the Jinja, and another in another. Write it out whole in each.");
    }

    private Span spanOf(Rewrite rewrite) {
        return new Span(file, rewrite.start(), rewrite.end());
    }
}
