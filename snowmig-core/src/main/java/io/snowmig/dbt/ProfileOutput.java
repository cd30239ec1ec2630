package io.snowmig.dbt;

import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.text.TextFiles;
import io.snowmig.yaml.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One target of the user's profiles.yml. Its values may be secrets, so no message quotes them. */
public final class ProfileOutput {
    private static final String FILE = "profiles.yml";
    private static final Pattern ENV_VAR = Pattern.compile("\\{\\{\\s*env_var\\(\\s*['\"](\\w+)['\"]\\s*"
            + "(?:,\\s*(?:'([^']*)'|\"([^\"]*)\")\\s*)?\\)(?:\\s*\\|\\s*(?:int|as_number|as_bool|as_text))*\\s*}}");

    private final Path folder;
    private final String target;
    private final Yaml values;
    private final Map<String, String> environment;

    private ProfileOutput(Path folder, String target, Yaml values, Map<String, String> environment) {
        this.folder = folder;
        this.target = target;
        this.values = values;
        this.environment = environment;
    }

    /** Looks where dbt does: in DBT_PROFILES_DIR, else in the project, else in the user's .dbt folder. */
    public static ProfileOutput find(ProjectFolder project, String target, Map<String, String> environment) {
        Path usual = Files.exists(project.directory().resolve(FILE))
                ? project.directory()
                : Path.of(System.getProperty("user.home"), ".dbt");
        Path folder = project.directory().resolve(environment.getOrDefault("DBT_PROFILES_DIR", usual.toString()));
        Yaml values;
        try {
            // This reader follows anchors and merges, as dbt's does.
            Yaml profiles = Yaml.parse(new SourceFile(FILE, TextFiles.read(folder.resolve(FILE))));
            values = profiles.get(project.profile(), "outputs", target);
        } catch (Refusal | SnowmigException e) {
            // The cause would quote the file.
            throw new SnowmigException(
                    folder.resolve(FILE) + " is missing or is not valid YAML. Check it with dbt debug.");
        }
        ProfileOutput output = new ProfileOutput(folder, target, values, environment);
        if (values.kind() != Yaml.Kind.MAPPING) {
            throw output.error("is not in the profile " + project.profile() + ". Add it, or correct snowmig.target");
        }
        return output;
    }

    public Path folder() {
        return folder;
    }

    public String target() {
        return target;
    }

    public Optional<String> value(String key) {
        String text = values.get(key).textOr("");
        String rest = ENV_VAR.matcher(text).replaceAll("");
        if (rest.contains("{{") || rest.contains("{%")) {
            throw error("computes its " + key + " with Jinja that snowmig does not read. Use a plain env_var('NAME')");
        }
        String value = ENV_VAR.matcher(text).replaceAll(call -> {
            String fallback = call.group(2) != null ? call.group(2) : call.group(3);
            String found = environment.getOrDefault(call.group(1), fallback);
            if (found == null) {
                throw error("takes its " + key + " from the environment variable " + call.group(1) + ". Set that");
            }
            return Matcher.quoteReplacement(found);
        });
        return Optional.of(value).filter(found -> !found.isEmpty());
    }

    public String require(String key) {
        return value(key).orElseThrow(() -> error("has no " + key + ". Add it"));
    }

    public SnowmigException error(String problemAndCure) {
        return new SnowmigException(
                "The target " + target + " of " + folder.resolve(FILE) + " " + problemAndCure + ".");
    }
}
