package io.snowmig.route.prove;

import io.snowmig.dbt.Manifest.Node;
import io.snowmig.route.clock.ClockFlow;
import io.snowmig.route.clock.Dependence;
import io.snowmig.route.clock.SqlCode;
import io.snowmig.route.clock.Stamps;
import io.snowmig.route.warehouse.Platform;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What depends on the clock or on chance in each node of a build, by its own SQL or by what it reads. */
final class Dependences {
    private final BuildPlan plan;
    private final Platform platform;
    private final ClockFlow flow;
    private final JinjaSearch jinja;
    private final Map<String, List<String>> ran;
    private final boolean nextLoad;
    private final Map<String, Dependence> found = new HashMap<>();

    /** @param ran by the id of each node that was built, the SQL that gave it rows */
    Dependences(BuildPlan plan, Platform platform, Map<String, List<String>> ran, boolean nextLoad, boolean held) {
        this.ran = ran;
        this.nextLoad = nextLoad;
        this.plan = plan;
        this.platform = platform;
        flow = new ClockFlow(platform.dialect(), held);
        jinja = new JinjaSearch(plan.manifest(), platform, Stamps::isTakenBy);
    }

    /** The columns of a snapshot that dbt fills from the clock. Only a later load finds rows to be deleted. */
    static List<String> stamped(Node node, boolean nextLoad) {
        boolean deletes = node.config().path("invalidate_hard_deletes").asBoolean()
                || node.config().path("hard_deletes").asText().matches("invalidate|new_record");
        boolean stamps = node.resourceType().equals("snapshot")
                && (!node.config().path("updated_at").isTextual() || (nextLoad && deletes));
        return Stream.of("dbt_updated_at", "dbt_valid_from", "dbt_valid_to")
                .filter(column -> stamps)
                .map(column -> metaColumn(node, column))
                .toList();
    }

    static String metaColumn(Node snapshot, String usual) {
        return snapshot.config()
                .path("snapshot_meta_column_names")
                .path(usual)
                .asText(usual)
                .toLowerCase(Locale.ROOT);
    }

    /** By name, for the nodes in which anything does. */
    Map<String, Dependence> all() {
        Map<String, Dependence> all = new TreeMap<>();
        plan.selection().built().stream()
                .filter(node -> ran.containsKey(node.uniqueId()))
                .forEach(node -> all.put(BuildPlan.nameOf(node), of(node)));
        all.values().removeIf(dependence -> !dependence.exists());
        return all;
    }

    private Dependence of(Node node) {
        Dependence known = found.get(node.uniqueId());
        if (known != null) {
            return known;
        }
        Map<String, Dependence> inputs = new HashMap<>();
        addInputs(node, inputs);
        boolean byJinja = plan.inlines(node, jinja::finds);
        Dependence dependence = new Dependence(writesTheClockByHook(node), Set.copyOf(stamped(node, nextLoad)));
        for (String sql : ran.getOrDefault(node.uniqueId(), List.of())) {
            dependence = dependence.and(
                    byJinja && !Stamps.isIn(SqlCode.withoutComments(sql))
                            ? Dependence.WHOLE
                            : flow.of(
                                    sql,
                                    name -> inputs.getOrDefault(key(name), Dependence.NONE),
                                    inputs.values().stream().anyMatch(Dependence::exists),
                                    text -> byJinja && Stamps.isIn(text)));
        }
        found.put(node.uniqueId(), dependence);
        return dependence;
    }

    private boolean writesTheClockByHook(Node node) {
        return node.config().path("post-hook").findValuesAsText("sql").stream()
                .anyMatch(hook -> RouteIsolation.changesOwnTable(hook) && flow.isMentioned(hook));
    }

    /** An ephemeral model is written into its readers, with what it reads. */
    private void addInputs(Node node, Map<String, Dependence> inputs) {
        for (Node parent : plan.manifest().parents(node)) {
            if (parent.isEphemeral()) {
                addInputs(parent, inputs);
            } else {
                platform.parse(String.valueOf(parent.relationName()))
                        .ifPresent(name -> inputs.put(key(List.of(name.schema(), name.name())), of(parent)));
            }
        }
    }

    private static String key(List<String> name) {
        return String.join(".", name.subList(Math.max(0, name.size() - 2), name.size()))
                .toLowerCase(Locale.ROOT);
    }
}
