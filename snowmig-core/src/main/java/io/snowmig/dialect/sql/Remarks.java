package io.snowmig.dialect.sql;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.Need;
import io.snowmig.dialect.Origin;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What the translation of one file has to say: why it is refused, what it assumed, and what it met. */
public final class Remarks {
    private final Map<String, Finding> refusals = new LinkedHashMap<>();
    private final Map<String, Finding> notes = new LinkedHashMap<>();
    private final Set<String> constructs = new TreeSet<>();

    private final Set<Need.Of> needs = new HashSet<>();

    private final boolean tested;

    /** @param tested whether the project gets tests of what this text needs */
    public Remarks(boolean tested) {
        this.tested = tested;
    }

    boolean isTested() {
        return tested;
    }

    void need(Origin origin, Need need) {
        needs.add(new Need.Of(origin, need));
    }

    public Set<Need.Of> needs() {
        return Set.copyOf(needs);
    }

    public void refuse(Span place, Code code, String message) {
        refusals.computeIfAbsent(place.start() + message, key -> Finding.at(place, code, message));
    }

    /** Said once for a file, at the first place. */
    public void assume(Span place, String message) {
        notes.computeIfAbsent(message, key -> Finding.at(place, Code.ASSUMED, message));
    }

    void met(String construct) {
        constructs.add(construct);
    }

    public List<Finding> refusals() {
        return byLine(refusals.values());
    }

    public List<Finding> notes() {
        return byLine(notes.values());
    }

    public List<String> constructs() {
        return List.copyOf(constructs);
    }

    private static List<Finding> byLine(Collection<Finding> findings) {
        return findings.stream().sorted(Comparator.comparingInt(Finding::line)).toList();
    }
}
