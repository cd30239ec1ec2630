package io.snowmig.dbt;

import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;

/**
 * dbt's commands for one project, target and run.
 *
 * @param files where dbt writes its artifacts and its log, so that the project gains none
 * @param profiles the folder of the profiles.yml to use
 * @param variables dbt's {@code --vars}
 */
public record Dbt(
        Engine engine,
        ProjectFolder project,
        Path files,
        Path profiles,
        String target,
        Map<String, String> variables,
        Duration timeout,
        Log log) {

    /** Installs the project's packages, if it has any. */
    public void deps(Supplier<Engine> online) {
        if (project.packages() == 0) {
            return;
        }
        // dbt empties the folder of packages before it fetches any, so a failure would cost the user those installed.
        if (project.hasPackagesInstalled()) {
            log.info("The project's dbt packages are installed. Run dbt deps yourself to update them.");
            return;
        }
        Events events = new Events(log);
        try (Engine installer = online.get()) {
            if (!installer.run(commandLine("deps", List.of()), project.directory(), timeout, events)) {
                throw failure(
                        "deps",
                        events,
                        "Correct packages.yml, or install the packages with dbt deps where they can be reached");
            }
        }
    }

    /** Reads the project afresh. Runs no SQL. */
    public Manifest parse() {
        FileUtils.deleteQuietly(artifacts().toFile());
        Events events = new Events(log);
        if (!run("parse", List.of("--no-partial-parse"), events)) {
            throw failure("parse", events, "Correct the file that it names");
        }
        return Manifest.read(artifacts().resolve("manifest.json"));
    }

    /**
     * Compiles the models alone: the build compiles the tests.
     *
     * @param fullRefresh whether incremental models take the branch that such a build takes
     */
    public RunResults compile(Selection selection, boolean fullRefresh) {
        List<String> arguments = select(selection, "--indirect-selection", "empty", "--exclude", "resource_type:test");
        if (fullRefresh) {
            arguments.add("--full-refresh");
        }
        return compile(arguments);
    }

    /** Compiles just the tests that are selected by name. */
    public RunResults compileTests(Selection selection) {
        return compile(select(selection, "--indirect-selection", "empty"));
    }

    private RunResults compile(List<String> arguments) {
        // So that dbt connects only if a model asks the warehouse something.
        arguments.add("--no-populate-cache");
        Events events = new Events(log);
        if (!run("compile", arguments, events)) {
            throw failure("compile", events, "Correct the file that it names");
        }
        return Artifacts.read(runResults(), RunResults.class);
    }

    /** Builds and tests. A model or test that fails is in the results, and is no error here. */
    public RunResults build(Selection selection, boolean fullRefresh) {
        List<String> arguments = select(selection, "--indirect-selection", "buildable", "--no-fail-fast");
        if (fullRefresh) {
            arguments.add("--full-refresh");
        }
        Events events = new Events(log);
        if (!run("build", arguments, events) && !Files.exists(runResults())) {
            throw failure("build", events, "Settle what it reports");
        }
        return Artifacts.read(runResults(), RunResults.class);
    }

    private static List<String> select(Selection selection, String... options) {
        if (selection.selectors().isEmpty()) {
            throw new IllegalArgumentException("With no selector dbt would run the whole project");
        }
        List<String> arguments = new ArrayList<>(List.of("--select"));
        arguments.addAll(selection.selectors());
        arguments.addAll(List.of(options));
        return arguments;
    }

    private boolean run(String command, List<String> options, Events events) {
        FileUtils.deleteQuietly(runResults().toFile());
        List<String> arguments = commandLine(command, options);
        arguments.addAll(List.of("--target-path", artifacts().toString(), "--profile", project.profile()));
        arguments.addAll(List.of("--profiles-dir", profiles.toString(), "--target", target));
        return engine.run(arguments, project.directory(), timeout, events);
    }

    private List<String> commandLine(String command, List<String> options) {
        List<String> arguments = new ArrayList<>(List.of(command));
        arguments.addAll(options);
        arguments.addAll(List.of("--no-send-anonymous-usage-stats", "--no-use-colors", "--no-use-colors-file"));
        arguments.addAll(List.of("--log-format-file", "text", "--log-level-file", "info"));
        arguments.addAll(List.of(
                "--log-path",
                files.toString(),
                "--project-dir",
                project.directory().toString()));
        // YAML that needs no quotes, which Windows would strip. The values are plain names.
        arguments.add("--vars");
        arguments.add(new TreeMap<>(variables)
                .entrySet().stream()
                        .map(variable -> variable.getKey() + ": " + variable.getValue())
                        .collect(Collectors.joining(", ", "{", "}")));
        log.debug("dbt " + String.join(" ", arguments));
        return arguments;
    }

    private SnowmigException failure(String command, Events events, String cure) {
        if (events.errors().contains("No space left on device")) {
            return new SnowmigException(
                    "dbt " + command + " failed: No space left on device. Free some, and run the goal again.");
        }
        return new SnowmigException("dbt " + command + " failed in " + project.directory() + ":\n"
                + events.errors().strip().indent(2) + cure + ", and run the goal again. dbt's log is " + logFile()
                + ".");
    }

    public Path logFile() {
        return files.resolve("dbt.log");
    }

    private Path artifacts() {
        return files.resolve("target");
    }

    private Path runResults() {
        return artifacts().resolve("run_results.json");
    }
}
