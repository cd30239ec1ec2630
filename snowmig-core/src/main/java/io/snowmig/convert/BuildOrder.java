package io.snowmig.convert;

import io.snowmig.catalog.ObjectName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/** The order in which objects can be compiled. */
final class BuildOrder {
    private final Map<ObjectName, List<ObjectName>> needs = new LinkedHashMap<>();
    private List<List<ObjectName>> waves;
    private final Map<ObjectName, List<ObjectName>> cycles = new HashMap<>();

    /**
     * Orders the objects, and all that they depend on.
     *
     * @param standsAlone objects that can do without a dependency which leads back to them, as a table can whose
     *     computed column calls a function that reads it
     */
    BuildOrder(
            Collection<ObjectName> objects,
            Function<ObjectName, List<ObjectName>> dependencies,
            Predicate<ObjectName> standsAlone) {
        withDependencies(objects, dependencies).forEach(object -> needs.put(object, dependencies.apply(object)));
        waves = untangled();
        if (waves.stream().mapToInt(List::size).sum() < needs.size()) {
            cutKnots(standsAlone);
            waves = untangled();
        }
    }

    static Set<ObjectName> withDependencies(
            Collection<ObjectName> objects, Function<ObjectName, List<ObjectName>> dependencies) {
        Set<ObjectName> found = new LinkedHashSet<>(objects);
        Deque<ObjectName> open = new ArrayDeque<>(found);
        while (!open.isEmpty()) {
            for (ObjectName other : dependencies.apply(open.remove())) {
                if (found.add(other)) {
                    open.add(other);
                }
            }
        }
        return found;
    }

    /** Each wave depends only on those before it. */
    List<List<ObjectName>> waves() {
        return waves;
    }

    /** Those that come in earlier waves. */
    List<ObjectName> dependencies(ObjectName object) {
        return Objects.requireNonNull(needs.get(object));
    }

    /** A cycle among the objects that this one both reads and is read by. */
    Optional<List<ObjectName>> cycle(ObjectName object) {
        return Optional.ofNullable(cycles.get(object));
    }

    /** The waves of all objects that no cycle holds up. */
    private List<List<ObjectName>> untangled() {
        final class Waiting {
            final List<ObjectName> readers = new ArrayList<>();
            int needed;
        }
        Map<ObjectName, Waiting> waiting = new HashMap<>(needs.size() * 2);
        Function<ObjectName, Waiting> state = object -> waiting.computeIfAbsent(object, key -> new Waiting());
        List<ObjectName> free = new ArrayList<>();
        needs.forEach((object, others) -> {
            state.apply(object).needed = others.size();
            others.forEach(other -> state.apply(other).readers.add(object));
            if (others.isEmpty()) {
                free.add(object);
            }
        });
        List<List<ObjectName>> found = new ArrayList<>();
        for (List<ObjectName> wave = free; !wave.isEmpty(); ) {
            found.add(wave);
            List<ObjectName> next = new ArrayList<>();
            for (ObjectName done : wave) {
                for (ObjectName reader : state.apply(done).readers) {
                    if (--state.apply(reader).needed == 0) {
                        next.add(reader);
                    }
                }
            }
            wave = next;
        }
        return found;
    }

    private void cutKnots(Predicate<ObjectName> standsAlone) {
        for (Set<ObjectName> knot : knots()) {
            knot.stream().filter(standsAlone).forEach(object -> cutLoose(object, knot));
        }
        for (Set<ObjectName> knot : knots()) {
            List<ObjectName> cycle = cycleIn(knot);
            for (ObjectName object : knot) {
                cycles.put(object, cycle);
                cutLoose(object, knot);
            }
        }
    }

    /** Sets of objects that all depend on each other. */
    private List<Set<ObjectName>> knots() {
        Graph<ObjectName, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
        needs.forEach((object, others) -> others.forEach(other -> Graphs.addEdgeWithVertices(graph, object, other)));
        return new KosarajuStrongConnectivityInspector<>(graph)
                .stronglyConnectedSets().stream()
                        .filter(set -> set.size() > 1
                                || graph.containsEdge(
                                        set.iterator().next(), set.iterator().next()))
                        .toList();
    }

    private void cutLoose(ObjectName object, Set<ObjectName> knot) {
        needs.put(
                object,
                dependencies(object).stream()
                        .filter(other -> !knot.contains(other))
                        .toList());
    }

    /** Any walk inside a knot comes back on itself. */
    private List<ObjectName> cycleIn(Set<ObjectName> knot) {
        Set<ObjectName> walked = new LinkedHashSet<>();
        ObjectName at =
                knot.stream().min(Comparator.comparing(ObjectName::toString)).orElseThrow();
        while (walked.add(at)) {
            at = dependencies(at).stream().filter(knot::contains).findFirst().orElseThrow();
        }
        List<ObjectName> path = List.copyOf(walked);
        return path.subList(path.indexOf(at), path.size());
    }
}
