package io.snowmig.load;

import io.snowmig.catalog.ObjectName;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.TopologicalOrderIterator;

/** Derives the order of loads from their data flow: what fills a table comes before what changes or reads it. */
public final class Scheduler {
    /** What one load does to one table. */
    private record Use(ObjectName load, Set<Write.Kind> kinds, boolean reads) {
        boolean fills() {
            return kinds.contains(Write.Kind.INSERT) || kinds.contains(Write.Kind.BULK);
        }

        boolean clears() {
            return kinds.contains(Write.Kind.CLEAR);
        }

        /** Of two that fill a table, one may be a first load or a reset that is not run at all, unless one only seeds it. */
        boolean precedes(Use other, Roles roles) {
            if (!fills()) {
                return false;
            }
            if (!other.fills()) {
                return other.clears() ? roles.passesOn(other.load) : clears() || !roles.mayMakeRoom(other.load, load);
            }
            if (other.kinds.equals(Set.of(Write.Kind.INSERT)) && roles.passesOn(other.load) && !roles.passesOn(load)) {
                // As a fact's load does, that adds the members which the dimension still lacks.
                return roles.copies(load);
            }
            return roles.onlySeeds(load) != roles.onlySeeds(other.load)
                    && (roles.onlySeeds(load)
                            ? !other.clears() && !other.kinds.contains(Write.Kind.DELETE)
                            : clears() && roles.copies(load));
        }

        boolean onlyAppends() {
            return kinds.equals(Set.of(Write.Kind.INSERT)) && !reads;
        }
    }

    /** @param mayReset whether just one of them empties the table: then it may be a reset, whatever the data flow says */
    private record Rivals(ObjectName one, ObjectName other, ObjectName table, boolean mayReset, boolean otherWrites) {}

    private final Survey survey;
    private final Set<ObjectName> settled;
    private final Graph<ObjectName, DefaultEdge> before = new DefaultDirectedGraph<>(DefaultEdge.class);
    private final Map<ObjectName, String> unsettled = new LinkedHashMap<>();
    private final Map<List<ObjectName>, Partition> partitions = new HashMap<>();
    private final List<Rivals> rivals = new ArrayList<>();

    private Scheduler(Survey survey, Set<ObjectName> settled) {
        this.survey = survey;
        this.settled = settled;
    }

    /**
     * @param listed those that the user has put in order
     * @param counts whether writes to a table are converted
     */
    public static Schedule derive(
            Survey survey, List<ObjectName> loads, List<ObjectName> listed, Predicate<ObjectName> counts) {
        List<ObjectName> chain =
                listed.stream().filter(Set.copyOf(loads)::contains).toList();
        Scheduler scheduler = new Scheduler(survey, Set.copyOf(chain));
        loads.forEach(scheduler.before::addVertex);
        for (int i = 1; i < chain.size(); i++) {
            scheduler.before.addEdge(chain.get(i - 1), chain.get(i));
        }
        scheduler.followData(loads, counts);
        scheduler.cutCycles();
        List<ObjectName> order = new ArrayList<>();
        new TopologicalOrderIterator<>(
                        scheduler.before,
                        Comparator.comparing(survey.catalog()::displayName, String.CASE_INSENSITIVE_ORDER))
                .forEachRemaining(order::add);
        scheduler.markRivals(order);
        return new Schedule(List.copyOf(order), Collections.unmodifiableMap(scheduler.unsettled));
    }

    private void followData(List<ObjectName> loads, Predicate<ObjectName> counts) {
        Map<ObjectName, List<Use>> writers = new LinkedHashMap<>();
        Map<ObjectName, List<ObjectName>> readers = new HashMap<>();
        for (ObjectName load : loads) {
            Set<ObjectName> reads = survey.reads(load);
            survey.writes(load).forEach((table, writes) -> {
                Set<Write.Kind> kinds =
                        writes.stream().flatMap(write -> write.kinds().stream()).collect(Collectors.toSet());
                Use use = new Use(load, kinds, reads.remove(table));
                if (counts.test(table)) {
                    writers.computeIfAbsent(table, key -> new ArrayList<>()).add(use);
                }
            });
            reads.forEach(table ->
                    readers.computeIfAbsent(table, key -> new ArrayList<>()).add(load));
        }
        writers.forEach((table, uses) -> {
            for (int i = 0; i < uses.size(); i++) {
                Use use = uses.get(i);
                readers.getOrDefault(table, List.of()).forEach(reader -> feed(use, reader, table));
                uses.subList(0, i).forEach(earlier -> compare(earlier, use, table));
            }
        });
    }

    private void feed(Use writer, ObjectName reader, ObjectName table) {
        Readings readings = new Readings(survey, table);
        if (readings.consumes(writer.load())) {
            order(reader, writer.load());
        } else if (readings.mayComeFirst(reader, writer.load())) {
            rivals.add(new Rivals(writer.load(), reader, table, false, false));
        } else {
            order(writer.load(), reader);
        }
    }

    private void compare(Use one, Use other, ObjectName table) {
        Roles roles = new Roles(survey, table);
        if (partition(one, table).avoids(partition(other, table)) || roles.updateApart(one.load(), other.load())) {
            return;
        }
        if (one.precedes(other, roles)) {
            order(one.load(), other.load());
        } else if (other.precedes(one, roles)) {
            order(other.load(), one.load());
        } else if (!one.onlyAppends() || !other.onlyAppends()) {
            rivals.add(new Rivals(one.load(), other.load(), table, one.clears() != other.clears(), true));
        }
    }

    private Partition partition(Use use, ObjectName table) {
        return partitions.computeIfAbsent(
                List.of(use.load(), table), key -> new Partitions(survey, use.load(), table).find());
    }

    private void order(ObjectName first, ObjectName second) {
        if (!settled.contains(first) || !settled.contains(second)) {
            before.addEdge(first, second);
        }
    }

    private void cutCycles() {
        for (Set<ObjectName> knot : new KosarajuStrongConnectivityInspector<>(before).stronglyConnectedSets()) {
            List<ObjectName> members =
                    knot.stream().sorted(Comparator.comparing(this::name)).toList();
            for (ObjectName load : members) {
                if (members.size() > 1 && !settled.contains(load)) {
                    unsettled.put(
                            load,
                            "It and " + name(members.get(load.equals(members.get(0)) ? 1 : 0))
                                    + " each depend on what the other writes.");
                    Graphs.neighborSetOf(before, load).stream()
                            .filter(knot::contains)
                            .forEach(other -> {
                                before.removeEdge(load, other);
                                before.removeEdge(other, load);
                            });
                }
            }
        }
    }

    private void markRivals(List<ObjectName> order) {
        Map<ObjectName, Integer> places = new HashMap<>();
        Map<ObjectName, BitSet> earlier = new HashMap<>();
        for (ObjectName load : order) {
            BitSet ancestors = new BitSet();
            ancestors.set(places.size());
            Graphs.predecessorListOf(before, load)
                    .forEach(first -> ancestors.or(Objects.requireNonNull(earlier.get(first))));
            places.put(load, places.size());
            earlier.put(load, ancestors);
        }
        BiPredicate<ObjectName, ObjectName> follows =
                (load, first) -> Objects.requireNonNull(earlier.get(load)).get(places.getOrDefault(first, 0));
        for (Rivals pair : rivals) {
            if (pair.mayReset()
                    || (!follows.test(pair.one(), pair.other()) && !follows.test(pair.other(), pair.one()))) {
                String table = name(pair.table());
                doubt(
                        pair.one(),
                        "It writes " + table
                                + (pair.otherWrites()
                                        ? ", and so does " + name(pair.other()) + "."
                                        : ", which " + name(pair.other()) + " may read before or after that."));
                doubt(
                        pair.other(),
                        pair.otherWrites()
                                ? "It writes " + table + ", and so does " + name(pair.one()) + "."
                                : "It may read " + table + " before or after " + name(pair.one()) + " writes it.");
            }
        }
    }

    private void doubt(ObjectName load, String why) {
        if (!settled.contains(load)) {
            unsettled.putIfAbsent(load, why);
        }
    }

    private String name(ObjectName object) {
        return survey.catalog().displayName(object);
    }
}
