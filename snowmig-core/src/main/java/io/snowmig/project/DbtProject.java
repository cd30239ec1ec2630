package io.snowmig.project;

import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.layer.Layer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * What a conversion must know of the dbt project that it writes into. Paths are relative to it, with forward slashes.
 *
 * @param modelFolder ends with a slash, as does {@code macroFolder}
 * @param nestsTestArguments false if the project may be run by a dbt that lacks the {@code arguments} property of tests
 * @param usersModels the path of each model, seed and snapshot that snowmig did not write, by its name in lower case
 * @param usersProperties the paths, in lower case, of the YAML files that snowmig did not write
 */
public record DbtProject(
        String name,
        String modelFolder,
        String macroFolder,
        boolean nestsTestArguments,
        Map<String, String> usersModels,
        Set<String> usersSources,
        Set<String> usersProperties,
        Ledger ledger) {
    static final String FILE = "dbt_project.yml";

    /** The project in a folder, or the one that will be created there. */
    public static DbtProject read(Path folder) {
        try {
            return new ProjectReader(folder).read();
        } catch (IOException | UncheckedIOException e) {
            throw new SnowmigException(
                    "Cannot read the dbt project in " + folder + ": " + e + ". Check snowmig.project.", e);
        }
    }

    public String modelPath(Layer layer, String model) {
        return folderOf(layer) + model + ".sql";
    }

    String folderOf(Layer layer) {
        return modelFolder + layer.folder() + "/";
    }

    boolean isUsers(String propertiesPath) {
        return usersProperties.contains(propertiesPath.toLowerCase(Locale.ROOT));
    }
}
