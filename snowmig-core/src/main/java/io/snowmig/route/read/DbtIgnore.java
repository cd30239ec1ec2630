package io.snowmig.route.read;

import io.snowmig.text.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.codehaus.plexus.util.SelectorUtils;

/** The files that .dbtignore hides from dbt. Its patterns are git's. */
record DbtIgnore(List<String> patterns) {
    static DbtIgnore of(Path root) {
        Path file = root.resolve(".dbtignore");
        return new DbtIgnore(
                Files.isRegularFile(file)
                        ? TextFiles.read(file)
                                .lines()
                                .map(String::strip)
                                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                                .toList()
                        : List.of());
    }

    /** The last pattern that matches decides. */
    boolean hides(String path) {
        boolean hidden = false;
        for (String pattern : patterns) {
            boolean negated = pattern.startsWith("!");
            if (matches(pattern.substring(negated ? 1 : 0), path)) {
                hidden = !negated;
            }
        }
        return hidden;
    }

    private static boolean matches(String pattern, String path) {
        String name = pattern.replaceFirst("/$", "");
        String rooted = name.contains("/") ? name.replaceFirst("^/", "") : "**/" + name;
        return SelectorUtils.matchPath(rooted + "/**/*", path, "/", true)
                || (!pattern.endsWith("/") && SelectorUtils.matchPath(rooted, path, "/", true));
    }
}
