package io.snowmig.goal;

import io.snowmig.dbt.Dbt;
import io.snowmig.dbt.DbtEnvironment;
import io.snowmig.dbt.Engine;
import io.snowmig.dbt.ProjectFolder;
import io.snowmig.deploy.AccountTarget;
import io.snowmig.deploy.RehearsalTarget;
import io.snowmig.deploy.Target;
import io.snowmig.diagnostic.Log;
import io.snowmig.isolation.Boundary;
import io.snowmig.result.Landing;
import io.snowmig.run.Run;
import io.snowmig.run.Setting;
import io.snowmig.toolchain.PythonEnvironment;
import io.snowmig.toolchain.Toolchain;
import io.snowmig.vault.Vault;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The warehouse and dbt. Each starts when first asked for, and stops with the goal. */
final class Tools implements AutoCloseable {
    private final Run run;
    private final Map<String, String> inherited;
    private final Log log;
    private @Nullable Toolchain toolchain;
    private volatile @Nullable Target target;
    private volatile @Nullable Engine engine;

    Tools(Run run, Map<String, String> inherited, Log log) {
        this.inherited = inherited;
        this.run = run;
        this.log = log;
    }

    /** Sets a rehearsal's processes loading. An account must wait for the project, which names its profile. */
    void warmUp() {
        if (run.settings().text(Setting.TARGET).isEmpty()) {
            engine();
        }
    }

    /** Does a phase's work within snowmig.timeout, and says now and then that it is at it. */
    <T> T watch(String name, int objects, Supplier<T> work) {
        Target watched = target;
        CompletableFuture<String> lost = watched == null ? new CompletableFuture<>() : watched.lost();
        return new Watchdog(name, new Choices(run).timeout(objects), lost, this::abort, log).run(work);
    }

    private void abort() {
        Optional.ofNullable(engine).ifPresent(Engine::close);
        Optional.ofNullable(target).ifPresent(Target::abort);
    }

    ProjectFolder project() {
        return ProjectFolder.read(new Choices(run).project());
    }

    Target target() {
        if (target == null) {
            Optional<String> name = run.settings().text(Setting.TARGET);
            target = name.isPresent()
                    ? new AccountTarget(name.get(), project(), inherited)
                    : new RehearsalTarget(toolchain(), run.workspace(), log);
        }
        return target;
    }

    Dbt dbt(int objects, boolean nextLoad) {
        ProjectFolder project = project();
        // The second is for projects whose generate_schema_name reads it in place of the target's schema.
        Map<String, String> variables = new HashMap<>(
                Map.of(Landing.PREFIX_VARIABLE, boundary().sourcePrefix(), "target_schema", run.prefix()));
        if (!nextLoad) {
            // So that repeating a deployment gives the same load dates too.
            variables.put(
                    Vault.FIRST_LOAD_VARIABLE, String.valueOf(run.started().getEpochSecond()));
        }
        return new Dbt(
                engine(),
                project,
                run.workspace().dbtFiles(),
                target().profiles(project),
                target().name(),
                variables,
                new Choices(run).timeout(objects),
                log);
    }

    Boundary boundary() {
        return new Boundary(target().database(), run.prefix());
    }

    /** A dbt that keeps the user's proxies, to fetch packages with. */
    Engine online() {
        return start(inherited, run.workspace().dbtFiles().resolve("deps"));
    }

    private Engine engine() {
        if (engine == null) {
            engine = start(target().environment(), run.workspace().dbtFiles())
                    .showingValues(new RowChoices(run).showValues());
        }
        return engine;
    }

    private Engine start(Map<String, String> variables, Path files) {
        Map<String, String> environment = DbtEnvironment.of(variables, run.prefix());
        return new Choices(run)
                .program(Setting.DBT_EXECUTABLE)
                .map(program -> Engine.executable(program.toString(), environment))
                .orElseGet(() -> Engine.resident(toolchain().python(), PythonEnvironment.isolate(environment), files));
    }

    private Toolchain toolchain() {
        if (toolchain == null) {
            toolchain = Toolchain.install(
                    run.settings().path(Setting.CACHE_DIRECTORY).orElseGet(Toolchain::defaultCache),
                    new Choices(run).program(Setting.PYTHON).orElse(null),
                    log);
        }
        return toolchain;
    }

    @Override
    public void close() {
        if (engine != null) {
            engine.close();
        }
        if (target != null) {
            target.close();
        }
    }
}
