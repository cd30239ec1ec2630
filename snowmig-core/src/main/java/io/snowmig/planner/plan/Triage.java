package io.snowmig.planner.plan;

import io.snowmig.planner.estate.Asset;
import io.snowmig.planner.estate.Kind;
import io.snowmig.planner.estate.Name;
import io.snowmig.planner.plan.Plan.Blocked;
import io.snowmig.planner.plan.Plan.Category;
import io.snowmig.threads.Workers;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Puts each table and view in exactly one of two lists. */
final class Triage {
    final Map<Name, Candidate> candidates = new ConcurrentHashMap<>();
    final Map<Name, Blocked> blocked = new ConcurrentHashMap<>();

    private final Map<Name, Asset> assets;

    Triage(Map<Name, Asset> assets, Map<Name, String> excluded, Dependencies dependencies, Examiner examiner) {
        this.assets = assets;
        Workers.map(List.copyOf(assets.values()), asset -> {
            String restriction = excluded.get(asset.name());
            if (restriction != null) {
                return block(asset, Category.RESTRICTION, restriction, asset.name());
            }
            try {
                Candidate candidate = examiner.examine(asset);
                candidates.put(asset.name(), candidate);
                return candidate;
            } catch (Obstacle obstacle) {
                return block(asset, obstacle.category(), obstacle.reason(), asset.name());
            }
        });
        blockReaders(dependencies);
    }

    private Blocked block(Asset asset, Category category, String reason, Name root) {
        Blocked entry = new Blocked(asset.name(), asset.kind(), category, reason, root);
        blocked.put(asset.name(), entry);
        return entry;
    }

    /** A snapshot has its own rows, so only views need what they read. */
    private void blockReaders(Dependencies dependencies) {
        Set<Name> roots = new HashSet<>(blocked.keySet());
        // A view that only hands on a column of a blocked table has no fault of its own.
        roots.removeIf(name -> inheritsItsType(Objects.requireNonNull(assets.get(name))));
        assets.values()
                .forEach(asset -> asset.dependsOn().stream()
                        .filter(read -> !assets.containsKey(read))
                        .forEach(roots::add));
        Map<Name, Name> reached = dependencies.spread(roots, reader -> reader.kind() == Kind.VIEW);
        reached.forEach((name, root) -> {
            Asset view = assets.get(name);
            if (view != null && !root.equals(name)) {
                candidates.remove(name);
                List<Name> missing =
                        view.dependsOn().stream().filter(reached::containsKey).toList();
                String needs = missing.stream()
                        .map(read -> roots.contains(read)
                                ? standing(read)
                                : read + ", which needs " + standing(Objects.requireNonNull(reached.get(read))))
                        .collect(Collectors.joining("; and "));
                block(view, Category.DEPENDENCY_NOT_MIGRATED, "It needs " + needs + ".", root);
            }
        });
    }

    private boolean inheritsItsType(Asset asset) {
        return asset.kind() == Kind.VIEW
                && Objects.requireNonNull(blocked.get(asset.name())).category() == Category.UNMAPPED_TYPE
                && asset.dependsOn().stream().anyMatch(read -> blocked.containsKey(read) || !assets.containsKey(read));
    }

    /** The name of something that does not move, and why. */
    String standing(Name name) {
        Blocked entry = blocked.get(name);
        if (entry == null) {
            return name + ", which is out of scope: the assessment does not have it";
        }
        return name + (entry.category() == Category.RESTRICTION ? ", which is excluded" : ", which is blocked") + " ("
                + entry.category() + ")";
    }
}
