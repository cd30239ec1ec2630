package io.snowmig.route.convert;

import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.route.read.ProjectTree;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * The query behind one BI report.
 *
 * @param path of its converted text, in the new project
 */
public record BiReport(String name, String path, Path file) {
    private static final String FOLDER = "reports/";

    /** The old query of a report in the new project. */
    public static Path original(Path folder, String path) {
        return folder.resolve(path.substring(FOLDER.length()));
    }

    /** @param taken whether a node has the name, so that the report needs another */
    static List<BiReport> in(@Nullable Path folder, Predicate<String> taken) {
        Set<String> names = new HashSet<>();
        if (folder == null) {
            return List.of();
        }
        List<BiReport> reports = ProjectTree.files(folder, List.of()).stream()
                .filter(path -> path.matches("(?i).+\\.sql"))
                .map(path -> {
                    String name = FilenameUtils.removeExtension(path).replace('/', '_');
                    while (taken.test(name) || !names.add(name)) {
                        name = "report_" + name;
                    }
                    return new BiReport(name, FOLDER + path, folder.resolve(path));
                })
                .toList();
        if (reports.isEmpty()) {
            throw new SnowmigException(
                    folder + " holds no .sql file. Set snowmig.reports to the folder of the reports' queries.");
        }
        return reports;
    }
}
