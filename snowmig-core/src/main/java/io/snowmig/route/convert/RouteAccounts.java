package io.snowmig.route.convert;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Span;
import io.snowmig.result.Conversion;
import io.snowmig.result.ConvertedObject;
import io.snowmig.result.Details;
import io.snowmig.result.Diagram;
import io.snowmig.result.Listing;
import io.snowmig.result.RootCause;
import io.snowmig.result.RuleUse;
import io.snowmig.route.read.DbtNode;
import io.snowmig.route.read.NodeGraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what became of each object of a route. */
final class RouteAccounts {
    /** One object, before it is known what the user has done in the new project. */
    record Entry(
            String name,
            ObjectKind kind,
            String path,
            Span span,
            Notes notes,
            List<String> reads,
            boolean yieldsRows,
            @Nullable DbtNode node) {}

    private final List<Entry> entries;
    private final Set<String> edited;
    private final IdentityHashMap<Entry, Entry> blockers;

    /** @param edited the paths of the files that the user has converted by hand */
    RouteAccounts(List<Entry> entries, NodeGraph graph, Set<String> edited) {
        this.entries = entries;
        this.edited = edited;
        this.blockers = blockers(graph);
    }

    /** @param newPath where a file of the source is in the new project */
    Conversion conversion(String project, UnaryOperator<String> newPath) {
        List<ConvertedObject> objects = entries.stream()
                .map(entry -> object(entry, newPath.apply(entry.path())))
                .toList();
        Map<String, RuleUse> rules = new TreeMap<>();
        entries.stream()
                .filter(entry -> !entry.notes().isRefused())
                .flatMap(entry -> entry.notes().rules().stream())
                .forEach(use -> rules.merge(use.id(), use, RuleUse::plus));
        return new Conversion(Conversion.FORMAT_VERSION, project, objects, List.copyOf(rules.values()), 0);
    }

    private boolean isRefused(Entry entry) {
        return entry.notes().isRefused() && !edited.contains(entry.path());
    }

    private List<Entry> refused() {
        return entries.stream().filter(this::isRefused).toList();
    }

    /** For each object that reads or calls a refused one, directly or not, the first such. */
    private IdentityHashMap<Entry, Entry> blockers(NodeGraph graph) {
        IdentityHashMap<DbtNode, List<Entry>> users = new IdentityHashMap<>();
        for (Entry entry : entries) {
            DbtNode node = entry.node();
            List<DbtNode> needs = node == null
                    ? entry.reads().stream()
                            .flatMap(name -> graph.find(name).stream())
                            .toList()
                    : graph.needs(node);
            Stream.concat(needs.stream(), entry.notes().calls().stream().flatMap(name -> graph.macro(name).stream()))
                    .forEach(need -> users.computeIfAbsent(need, key -> new ArrayList<>())
                            .add(entry));
        }
        IdentityHashMap<Entry, Entry> found = new IdentityHashMap<>();
        for (Entry root : refused()) {
            Deque<Entry> open = new ArrayDeque<>(List.of(root));
            while (!open.isEmpty()) {
                users.getOrDefault(open.remove().node(), List.of()).stream()
                        .filter(user -> found.putIfAbsent(user, root) == null)
                        .forEach(open::add);
            }
        }
        return found;
    }

    private ConvertedObject object(Entry entry, String path) {
        boolean refused = isRefused(entry);
        Entry blocker = blockers.get(entry);
        List<Finding> findings = new ArrayList<>(entry.notes().findings());
        if (entry.notes().isRefused() && !refused) {
            findings.set(
                    0,
                    new Finding(
                            Code.SUPPLIED_MODEL,
                            "It was converted by hand. snowmig had refused it: "
                                    + findings.get(0).message(),
                            path,
                            1,
                            1,
                            "",
                            Code.SUPPLIED_MODEL.advice()));
        }
        return new ConvertedObject(
                entry.name(),
                entry.kind(),
                refused ? ConvertedObject.Status.REFUSED : ConvertedObject.Status.CONVERTED,
                List.of(path),
                refused
                        ? List.of()
                        : entry.notes().rules().stream()
                                .map(RuleUse::id)
                                .distinct()
                                .sorted()
                                .toList(),
                findings,
                entry.reads(),
                entry.yieldsRows(),
                List.of(),
                null,
                blocker == null || refused ? null : "It depends on " + blocker.name() + ", which was refused.");
    }

    Details details() {
        IdentityHashMap<Entry, List<String>> blocked = new IdentityHashMap<>();
        entries.stream()
                .filter(blockers::containsKey)
                .forEach(entry -> blocked.computeIfAbsent(blockers.get(entry), root -> new ArrayList<>())
                        .add(entry.name()));
        return new Details(
                Details.FORMAT_VERSION,
                entries.parallelStream()
                        .filter(entry -> entry.span().isKnown())
                        .map(entry -> Listing.of(
                                entry.name(), entry.span(), entry.notes().rules()))
                        .toList(),
                refused().stream()
                        .map(root -> new RootCause(
                                root.notes().findings().get(0),
                                List.of(root.name()),
                                Stream.concat(Stream.of(root.name()), blocked.getOrDefault(root, List.of()).stream())
                                        .distinct()
                                        .toList()))
                        .sorted(Comparator.comparingInt(
                                cause -> -cause.blocked().size()))
                        .toList(),
                Diagram.NONE);
    }
}
