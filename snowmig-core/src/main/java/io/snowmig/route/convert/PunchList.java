package io.snowmig.route.convert;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.project.Ledger;
import io.snowmig.result.Conversion;
import io.snowmig.result.ConvertedObject;
import io.snowmig.route.read.DbtNode;
import io.snowmig.route.read.DbtSource;
import io.snowmig.route.read.NodeGraph;
import io.snowmig.route.read.ProjectTree;
import io.snowmig.text.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * The content of punch-list.json: every file of the source, set against the new project as it is now.
 *
 * @param percentMigrated of the files that are meant to move
 */
public record PunchList(int formatVersion, double percentMigrated, List<Item> files) {
    public enum Status {
        MIGRATED,
        /** The same node is elsewhere. */
        MOVED,
        /** Waived, or holding credentials. */
        WONT_MIGRATE,
        /** Missing, refused or out of scope. */
        TO_MIGRATE
    }

    public record Item(
            String path,
            Status status,
            @Nullable String movedTo,
            @Nullable String reason,
            @Nullable String owner) {}

    /** @param waiver gives the user's reason for leaving a node or a file behind */
    public static PunchList of(
            DbtSource source,
            RouteSettings settings,
            Conversion conversion,
            Function<String, Optional<String>> waiver) {
        Map<String, ConvertedObject> objects = new HashMap<>();
        conversion.objects().forEach(object -> objects.put(object.kind() + object.name(), object));
        Map<String, List<DbtNode>> nodes = NodeGraph.of(source, settings.route().from()).nodes().stream()
                .collect(Collectors.groupingBy(DbtNode::path));
        Map<String, String> moves = moves(source, settings.project());
        List<Item> items = new ArrayList<>();
        for (String path : source.files()) {
            List<DbtNode> own = nodes.getOrDefault(path, List.of());
            List<ConvertedObject> converted = Stream.concat(
                            own.stream().map(node -> node.kind() + node.name()), Stream.of(ObjectKind.FILE + path))
                    .map(objects::get)
                    .filter(Objects::nonNull)
                    .toList();
            String now = moves.getOrDefault(
                    path,
                    converted.stream()
                            .flatMap(object -> object.models().stream())
                            .findFirst()
                            .orElse(path));
            Optional<String> problem = converted.stream()
                    .filter(object -> object.status() == ConvertedObject.Status.REFUSED)
                    .map(object -> object.findings().get(0))
                    .map(finding ->
                            finding.code() + " at " + finding.file() + ":" + finding.line() + ": " + finding.message())
                    .findFirst()
                    .or(() -> Optional.of("It is missing from the new project.")
                            .filter(reason -> !Files.exists(settings.project().resolve(now))))
                    .or(() -> Optional.of("It is out of scope, and was copied unedited.")
                            .filter(reason -> !own.isEmpty() && converted.isEmpty() && path.endsWith(".sql")));
            Optional<String> waived = Stream.concat(
                            Stream.of(path), own.stream().map(DbtNode::name))
                    .flatMap(name -> waiver.apply(name).stream())
                    .findFirst()
                    .or(() -> Optional.of("It may hold credentials, which are never copied.")
                            .filter(reason -> NewFiles.holdsCredentials(path)))
                    .or(() -> Optional.of("snowmig added it for the old warehouse.")
                            .filter(reason -> AddedMacros.isLeftOver(path)));
            String owner = own.stream()
                    .flatMap(node -> node.owner().stream())
                    .findFirst()
                    .orElse(null);
            if (problem.isPresent()) {
                items.add(new Item(
                        path,
                        waived.isPresent() ? Status.WONT_MIGRATE : Status.TO_MIGRATE,
                        null,
                        waived.orElse(problem.get()),
                        owner));
            } else {
                items.add(
                        now.equals(path)
                                ? new Item(path, Status.MIGRATED, null, null, owner)
                                : new Item(path, Status.MOVED, now, null, owner));
            }
        }
        long meant = items.stream()
                .filter(item -> item.status() != Status.WONT_MIGRATE)
                .count();
        long open = items.stream()
                .filter(item -> item.status() == Status.TO_MIGRATE)
                .count();
        // Rounded down, so that 100 means all.
        return new PunchList(1, meant == 0 ? 100 : Math.floor(1000.0 * (meant - open) / meant) / 10, items);
    }

    /** By its path in the source, where the user has moved a node's file within the new project. */
    static Map<String, String> moves(DbtSource source, Path project) {
        if (!Files.isDirectory(project)) {
            return Map.of();
        }
        Set<String> present = new TreeSet<>(ProjectTree.files(project, List.of()));
        Set<String> old = new HashSet<>(source.files());
        Map<String, String> strays = new HashMap<>();
        present.stream()
                .filter(path -> !old.contains(path) && !path.startsWith("reports/"))
                .forEach(path -> strays.put(FilenameUtils.getName(path), path));
        Path record = project.resolve(Ledger.FILE);
        Collection<String> ledger = Files.exists(record) ? Ledger.pathsIn(TextFiles.read(record), project) : Set.of();
        Map<String, String> moves = new HashMap<>();
        Stream.concat(source.nodes().stream().map(DbtNode::path), source.documents().keySet().stream())
                .filter(path -> !present.contains(path))
                .forEach(path -> Optional.ofNullable(strays.get(FilenameUtils.getName(path)))
                        .filter(stray -> !ledger.contains(stray))
                        .ifPresent(stray -> moves.put(path, stray)));
        return moves;
    }
}
