package io.snowmig.route.read;

import io.snowmig.text.FileTrees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The files of a dbt project, less what dbt, git, Python and snowmig leave in it. */
public final class ProjectTree {
    private static final Set<String> AT_THE_TOP = Set.of("target", "logs", "snowmig-updates", "snowmig.json");
    private static final Set<String> ANYWHERE = Set.of(
            "dbt_packages",
            "dbt_modules",
            "dbt_internal_packages",
            ".git",
            ".snowmig",
            "__pycache__",
            "node_modules",
            ".user.yml");

    private ProjectTree() {}

    /** Sorted, relative, and with forward slashes. */
    public static List<String> files(Path root, Collection<Path> leftOut) {
        Predicate<Path> unwanted = path -> {
            String name = String.valueOf(path.getFileName());
            return !path.equals(root)
                    && (ANYWHERE.contains(name)
                            || leftOut.contains(path)
                            || (root.equals(path.getParent()) && AT_THE_TOP.contains(name)));
        };
        return FileTrees.files(root, unwanted.or(folder -> Files.exists(folder.resolve("pyvenv.cfg"))))
                .entrySet()
                .stream()
                .filter(file -> !unwanted.test(file.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }
}
