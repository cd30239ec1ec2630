package io.snowmig.deploy;

import io.snowmig.dbt.ProjectFolder;
import io.snowmig.diagnostic.Log;
import io.snowmig.rehearsal.Rehearsal;
import io.snowmig.run.ResultFiles;
import io.snowmig.run.Workspace;
import io.snowmig.threads.Background;
import io.snowmig.toolchain.Toolchain;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** The emulator. It starts, and the JDBC driver loads, while the goal does other work. */
public final class RehearsalTarget implements Target {
    private final Background<Rehearsal> emulator;
    private final Background<Void> driverLoaded;
    private final Path profiles;
    private final CompletableFuture<String> lost;

    public RehearsalTarget(Toolchain toolchain, Workspace workspace, Log log) {
        profiles = workspace.dbtFiles().resolve("profiles");
        emulator = Background.start(() -> Rehearsal.start(toolchain, workspace.rehearsalData(), log));
        driverLoaded = new Background<>(
                emulator.future().thenAcceptAsync(started -> loadDriver(started, log), Background.THREADS));
        lost = emulator.future()
                .thenCompose(started -> started.process().handle().onExit())
                .thenApply(ended ->
                        "The rehearsal warehouse died. Check that the machine has memory and disk space to spare,"
                                + " and run the goal again.")
                .exceptionally(
                        neverStarted -> String.valueOf(Objects.requireNonNullElse(neverStarted.getCause(), neverStarted)
                                .getMessage()));
    }

    private static void loadDriver(Rehearsal emulator, Log log) {
        try {
            emulator.connect().close();
        } catch (SQLException e) {
            log.debug("The first session did not close: " + e);
        }
    }

    @Override
    public String name() {
        return "rehearsal";
    }

    @Override
    public String database() {
        return Rehearsal.DATABASE;
    }

    @Override
    public boolean isRehearsal() {
        return true;
    }

    @Override
    public Path profiles(ProjectFolder project) {
        Map<String, Object> profile = Map.of(
                "target", name(), "outputs", Map.of(name(), emulator.get().profileOutput()));
        // JSON is YAML too.
        ResultFiles.writeJson(profiles.resolve("profiles.yml"), Map.of(project.profile(), profile));
        return profiles;
    }

    @Override
    public Map<String, String> environment() {
        return Rehearsal.environment(System.getenv());
    }

    @Override
    public Connection connect() {
        driverLoaded.get();
        return emulator.get().connect();
    }

    @Override
    public CompletableFuture<String> lost() {
        return lost.copy();
    }

    @Override
    public void abort() {
        emulator.future()
                .thenAccept(started -> started.process().close())
                .exceptionally(failure -> null)
                .join();
    }

    @Override
    public void close() {
        // A failure to start has reached whoever needed the emulator.
        CompletableFuture.anyOf(driverLoaded.future(), lost)
                .exceptionally(failure -> null)
                .join();
        emulator.future()
                .thenAccept(Rehearsal::close)
                .exceptionally(failure -> null)
                .join();
    }
}
