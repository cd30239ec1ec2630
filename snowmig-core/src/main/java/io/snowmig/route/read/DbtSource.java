package io.snowmig.route.read;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.jinja.Template;
import io.snowmig.yaml.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A dbt project as it is written.
 *
 * @param files all of them, by their paths in the project
 * @param templates the SQL files that could be read
 * @param documents the YAML files that dbt reads, if they could be read
 * @param broken by path, why a file could not be read
 * @param sites every place that holds configs
 */
public record DbtSource(
        Path root,
        ProjectDefinition definition,
        List<String> files,
        Map<String, Template> templates,
        Map<String, Yaml> documents,
        Map<String, Finding> broken,
        List<DbtNode> nodes,
        List<ConfigSite> sites) {
    /** @param leftOut folders within it that are no part of it */
    public static DbtSource read(Path root, Collection<Path> leftOut) {
        if (!Files.isRegularFile(root.resolve(ProjectDefinition.FILE))) {
            throw new SnowmigException(root + " has no " + ProjectDefinition.FILE
                    + ". Set snowmig.source to the folder of the dbt project.");
        }
        DbtSource source = new SourceReader(root).read(leftOut);
        if (source.definition().name().isEmpty() && !source.broken().containsKey(ProjectDefinition.FILE)) {
            throw new SnowmigException(root.resolve(ProjectDefinition.FILE)
                    + " has no name, so dbt could not read it either. Add the project's name.");
        }
        return source;
    }

    /** Less the nodes of some files. */
    public DbtSource without(Predicate<String> paths) {
        return new DbtSource(
                root,
                definition,
                files,
                templates,
                documents,
                broken,
                nodes.stream().filter(node -> !paths.test(node.path())).toList(),
                sites);
    }

    public ConfigValues evaluator(String adapter) {
        return new ConfigValues(adapter, definition.variables());
    }

    public List<DbtNode> nodes(ObjectKind kind) {
        return nodes.stream().filter(node -> node.kind() == kind).toList();
    }

    /** The entries under {@code sources} of every YAML file. */
    public List<Yaml> sourceGroups() {
        return documents.values().stream()
                .flatMap(document -> document.get("sources").items().stream())
                .toList();
    }
}
