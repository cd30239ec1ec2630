package io.snowmig.route.read;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.yaml.Yaml;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** What dbt_project.yml says. */
public final class ProjectDefinition {
    public static final String FILE = "dbt_project.yml";
    private static final Map<ObjectKind, String> SECTIONS = Map.of(
            ObjectKind.MODEL, "models",
            ObjectKind.SEED, "seeds",
            ObjectKind.SNAPSHOT, "snapshots",
            ObjectKind.SOURCE, "sources",
            ObjectKind.TEST, "data_tests");

    /** Where a file lies: in which kind of folder, and under which folders within it. */
    record Place(ObjectKind kind, List<String> folders) {}

    private final Yaml yaml;
    private final Map<List<String>, ConfigSite> sites = new LinkedHashMap<>();
    private final Map<String, ObjectKind> roots = new LinkedHashMap<>();

    ProjectDefinition(Yaml yaml) {
        this.yaml = yaml;
        for (String section : List.of("models", "seeds", "snapshots", "sources", "data_tests", "tests")) {
            addSites(List.of(section.equals("tests") ? "data_tests" : section), yaml.get(section));
        }
        addRoots(ObjectKind.MODEL, "models", "model-paths", "source-paths");
        addRoots(ObjectKind.SEED, "seeds", "seed-paths", "data-paths");
        addRoots(ObjectKind.SNAPSHOT, "snapshots", "snapshot-paths");
        addRoots(ObjectKind.MACRO, "macros", "macro-paths");
        addRoots(ObjectKind.TEST, "tests", "test-paths");
        addRoots(ObjectKind.ANALYSIS, "analyses", "analysis-paths");
    }

    private void addSites(List<String> path, Yaml mapping) {
        if (mapping.kind() == Yaml.Kind.MAPPING) {
            sites.put(path, ConfigSite.ofFolder(mapping));
            mapping.entries().stream()
                    .filter(ConfigSite::isFolder)
                    .forEach(folder -> addSites(
                            Stream.concat(path.stream(), Stream.of(folder.name()))
                                    .toList(),
                            folder.value()));
        }
    }

    private void addRoots(ObjectKind kind, String usual, String... keys) {
        List<String> stated = Stream.of(keys)
                .flatMap(key -> yaml.get(key).asList().stream())
                .map(Yaml::text)
                .toList();
        for (String root : stated.isEmpty() ? List.of(usual) : stated) {
            String normal = Objects.requireNonNullElse(FilenameUtils.normalizeNoEndSeparator(root, true), root);
            roots.putIfAbsent(normal.isEmpty() ? "" : normal + "/", kind);
        }
    }

    public Yaml yaml() {
        return yaml;
    }

    public String name() {
        return yaml.get("name").textOr("");
    }

    public String profile() {
        return yaml.get("profile").textOr(name());
    }

    public String packagesFolder() {
        return yaml.get("packages-install-path").textOr("dbt_packages");
    }

    /** The first folder of a kind, with a slash at its end. */
    public String folder(ObjectKind kind) {
        return roots.entrySet().stream()
                .filter(root -> root.getValue() == kind)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("");
    }

    public Collection<ConfigSite> sites() {
        return Collections.unmodifiableCollection(sites.values());
    }

    Map<String, Object> variables() {
        Map<String, Object> variables = new HashMap<>();
        for (Yaml scope : List.of(yaml.get("vars"), yaml.get("vars", name()))) {
            scope.entries()
                    .forEach(entry -> Optional.ofNullable(entry.value().value())
                            .ifPresent(value -> variables.put(entry.name(), value)));
        }
        return variables;
    }

    Optional<Place> place(String path) {
        return roots.keySet().stream()
                .filter(path::startsWith)
                .max(Comparator.comparingInt(String::length))
                .map(root -> {
                    List<String> parts = List.of(path.substring(root.length()).split("/", -1));
                    return new Place(Objects.requireNonNull(roots.get(root)), parts.subList(0, parts.size() - 1));
                });
    }

    /** The sites that apply to a node, the most general first. */
    List<ConfigSite> sitesOf(ObjectKind kind, List<String> folders, String... names) {
        List<String> path = new ArrayList<>(List.of(SECTIONS.getOrDefault(kind, ""), name()));
        path.addAll(folders);
        path.addAll(List.of(names));
        return IntStream.rangeClosed(1, path.size())
                .mapToObj(length -> sites.get(path.subList(0, length)))
                .filter(Objects::nonNull)
                .toList();
    }
}
