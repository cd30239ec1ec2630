package io.snowmig.route.read;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.diagnostic.SnowmigException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;

/** The nodes that a route migrates, and what each depends on. */
public final class NodeGraph {
    private final List<DbtNode> nodes;
    private final Map<String, DbtNode> relations = new HashMap<>();
    private final Map<String, DbtNode> macros = new HashMap<>();

    private NodeGraph(List<DbtNode> nodes) {
        this.nodes = nodes;
        for (DbtNode node : nodes) {
            if (node.kind() == ObjectKind.MACRO) {
                macros.put(node.name(), node);
            } else if (node.hasRows() || node.kind() == ObjectKind.SOURCE) {
                relations.putIfAbsent(node.name(), node);
            }
        }
    }

    /** Leaves out the nodes that are there for other warehouses. */
    public static NodeGraph of(DbtSource source, String adapter) {
        ConfigValues evaluator = source.evaluator(adapter);
        Set<String> enabled = source.nodes().stream()
                .filter(node -> node.isEnabled(evaluator))
                .map(node -> node.kind() + node.name())
                .collect(Collectors.toSet());
        return new NodeGraph(source.nodes().stream()
                .filter(node -> node.isEnabled(evaluator) || !enabled.contains(node.kind() + node.name()))
                .filter(node -> node.isFor(adapter))
                .toList());
    }

    /**
     * The nodes that the patterns choose by name or path, what they read, the tests of those, and all macros.
     *
     * @param patterns separated by commas; a leading {@code !} takes nodes out
     */
    public NodeGraph narrow(String patterns) {
        if (patterns.isBlank()) {
            return this;
        }
        Set<String> chosen = new HashSet<>();
        Set<String> excluded = new HashSet<>();
        for (String pattern : patterns.strip().split("\\s*,\\s*", 0)) {
            String wildcard = pattern.replaceFirst("^!\\s*", "");
            List<String> found = relations.values().stream()
                    .filter(node -> Stream.of(node.name(), node.path())
                            .anyMatch(text -> FilenameUtils.wildcardMatch(text, wildcard, IOCase.INSENSITIVE)))
                    .map(DbtNode::name)
                    .toList();
            if (found.isEmpty()) {
                throw new SnowmigException(
                        "No model, seed, snapshot or source matches '" + wildcard + "'. Correct snowmig.scope.");
            }
            (pattern.startsWith("!") ? excluded : chosen).addAll(found);
        }
        if (chosen.isEmpty()) {
            chosen.addAll(relations.keySet());
        }
        chosen.removeAll(excluded);
        if (chosen.isEmpty()) {
            throw new SnowmigException("The scope '" + patterns + "' leaves no object. Widen snowmig.scope.");
        }
        Deque<String> open = new ArrayDeque<>(chosen);
        while (!open.isEmpty()) {
            find(open.remove())
                    .ifPresent(node -> node.reads().stream().filter(chosen::add).forEach(open::add));
        }
        return new NodeGraph(nodes.stream()
                .filter(node -> node.kind() == ObjectKind.MACRO
                        || ((node.hasRows() || node.kind() == ObjectKind.SOURCE)
                                ? chosen.contains(node.name())
                                : chosen.containsAll(node.reads())))
                .toList());
    }

    public List<DbtNode> nodes() {
        return nodes;
    }

    /** A model, seed, snapshot or source table. */
    public Optional<DbtNode> find(String name) {
        return Optional.ofNullable(relations.get(name));
    }

    /** The name may begin with the project's. */
    public Optional<DbtNode> macro(String name) {
        return Optional.ofNullable(macros.get(name.substring(name.indexOf('.') + 1)));
    }

    /** The nodes that it reads, and the project's macros that it calls. */
    public List<DbtNode> needs(DbtNode node) {
        return Stream.concat(
                        node.reads().stream().map(relations::get),
                        node.calls().stream().map(macros::get))
                .filter(Objects::nonNull)
                .toList();
    }

    /** Models, seeds and snapshots. Each wave reads only those before it; any that form a cycle come last. */
    public List<List<DbtNode>> waves() {
        List<DbtNode> built = nodes.stream().filter(DbtNode::hasRows).toList();
        IdentityHashMap<DbtNode, Integer> waiting = new IdentityHashMap<>();
        Map<String, List<DbtNode>> readers = new HashMap<>();
        for (DbtNode node : built) {
            List<String> reads = node.reads().stream()
                    .filter(name -> find(name).filter(DbtNode::hasRows).isPresent())
                    .toList();
            waiting.put(node, reads.size());
            reads.forEach(name ->
                    readers.computeIfAbsent(name, key -> new ArrayList<>()).add(node));
        }
        List<List<DbtNode>> waves = new ArrayList<>();
        List<DbtNode> wave = built.stream()
                .filter(node -> waiting.getOrDefault(node, 0) == 0)
                .toList();
        while (!wave.isEmpty()) {
            waves.add(wave);
            wave.forEach(waiting::remove);
            List<DbtNode> next = new ArrayList<>();
            for (DbtNode done : wave) {
                for (DbtNode reader : Objects.requireNonNullElse(readers.remove(done.name()), List.<DbtNode>of())) {
                    if (waiting.merge(reader, -1, Integer::sum) == 0) {
                        next.add(reader);
                    }
                }
            }
            wave = next.stream().sorted(Comparator.comparing(DbtNode::name)).toList();
        }
        if (!waiting.isEmpty()) {
            waves.add(built.stream().filter(waiting::containsKey).toList());
        }
        return waves;
    }
}
