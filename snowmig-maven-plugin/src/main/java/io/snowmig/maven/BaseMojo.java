package io.snowmig.maven;

import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.goal.Terminal;
import io.snowmig.run.Workspace;
import java.io.Console;
import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** What every goal needs of Maven: its folders, log and terminal, and its way to fail. */
public abstract class BaseMojo extends AbstractMojo {
    /** Where results go. The default is target/snowmig. Each work directory has a run of its own. */
    @Parameter(property = "snowmig.workDirectory")
    private @Nullable String workDirectory;

    /** Skips the goal. */
    @Parameter(property = "snowmig.skip", defaultValue = "false")
    private boolean skip;

    @Parameter(defaultValue = "${basedir}", readonly = true, required = true)
    private File baseDirectory;

    @Parameter(defaultValue = "${project.build.directory}", readonly = true)
    private @Nullable String buildDirectory;

    @Parameter(defaultValue = "${project.file}", readonly = true)
    private @Nullable File pom;

    @Parameter(defaultValue = "${settings.interactiveMode}", readonly = true)
    private boolean interactive;

    @Parameter(defaultValue = "${session.userProperties}", readonly = true)
    private @Nullable Properties commandLine;

    @Parameter(defaultValue = "${session.goals}", readonly = true)
    private @Nullable List<String> goals;

    BaseMojo() {}

    abstract void run(Workspace workspace);

    @Override
    public final void execute() throws MojoFailureException {
        if (skip) {
            getLog().info("Skipped, as snowmig.skip says");
            return;
        }
        try {
            Path build = Path.of(pom == null || buildDirectory == null ? "target" : buildDirectory);
            Workspace workspace = Workspace.of(baseDirectory.toPath(), build, workDirectory);
            Jit.restrain(goals == null ? List.of() : goals, () -> mayReadDump(workspace));
            run(workspace);
        } catch (SnowmigException e) {
            // Maven would append the message of each cause.
            throw new MojoFailureException(e.getMessage(), getLog().isDebugEnabled() ? e : null);
        } catch (OutOfMemoryError e) {
            throw new MojoFailureException(
                    "Maven ran out of memory. Give it more, as with MAVEN_OPTS=-Xmx4g, and run the goal again.");
        }
    }

    boolean mayReadDump(Workspace workspace) {
        return false;
    }

    final boolean hasPom() {
        return pom != null;
    }

    /** The names of the properties on the command line. */
    final Set<String> typed() {
        return commandLine == null ? Set.of() : commandLine.stringPropertyNames();
    }

    /** Maven passes over a misspelt property in silence. */
    final void warnOfUnknown(Collection<String> known) {
        typed().stream()
                .filter(name -> name.startsWith("snowmig.") && !known.contains(name))
                .filter(name -> !name.equals("snowmig.workDirectory") && !name.equals("snowmig.skip"))
                .sorted()
                .forEach(name -> getLog().warn(name
                        + " is no property of this goal, and has no effect. The help goal lists them, with -Ddetail."));
    }

    final Terminal terminal() {
        Console console = interactive ? System.console() : null;
        return console == null ? Terminal.NONE : question -> Optional.ofNullable(console.readLine("%s", question));
    }

    final void log(Log.Level level, String message) {
        switch (level) {
            case DEBUG -> getLog().debug(message);
            case INFO -> getLog().info(message);
            case WARN -> getLog().warn(message);
        }
    }
}
