package io.snowmig.route.warehouse;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import io.snowmig.dbt.ProfileOutput;
import io.snowmig.dbt.ProjectFolder;
import io.snowmig.deploy.AccountTarget;
import io.snowmig.deploy.RehearsalTarget;
import io.snowmig.deploy.Target;
import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.rehearsal.Rehearsal;
import io.snowmig.route.warehouse.Warehouse.Login;
import io.snowmig.route.warehouse.Warehouse.Reality;
import io.snowmig.run.ResultFiles;
import io.snowmig.run.Workspace;
import io.snowmig.spark.SparkRehearsal;
import io.snowmig.text.Resources;
import io.snowmig.threads.Background;
import io.snowmig.toolchain.Jar;
import io.snowmig.toolchain.JarSource;
import io.snowmig.toolchain.Toolchain;
import io.snowmig.toolchain.Toolchain.Adapter;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Opens warehouses.
 *
 * @param toolchains installs each on first use
 * @param environment the variables that a profile may read
 */
public record Warehouses(
        Workspace workspace,
        Function<Adapter, Toolchain> toolchains,
        JarSource jars,
        Map<String, String> environment,
        Log log) {
    private static final String REHEARSAL = "rehearsal";

    /** Starts the local stand-in, while the caller goes on. {@code ansi} is for Spark. */
    public Warehouse rehearse(Platform platform, boolean ansi) {
        return switch (platform) {
            case SNOWFLAKE -> snowflake(new RehearsalTarget(toolchains.apply(Adapter.SNOWFLAKE), workspace, log));
            case DATABRICKS -> spark(ansi);
            case FABRIC -> absentFabric();
        };
    }

    /** A target of the project's profile. Nothing connects to it yet. */
    public Warehouse connect(Platform platform, String target, ProjectFolder project, boolean toWrite) {
        if (toWrite) {
            AccountTarget.requireNotProduction(target, List.of());
        }
        if (platform == Platform.SNOWFLAKE) {
            return snowflake(AccountTarget.toRead(target, project, environment));
        }
        ProfileOutput output = ProfileOutput.find(project, target, environment);
        if (!output.require("type").equals(platform.adapter())) {
            throw output.error("is not of type " + platform.adapter() + ". Name one that is");
        }
        String database = output.value("catalog").orElseGet(() -> output.require("database"));
        boolean fabric = platform == Platform.FABRIC;
        JdbcLogin login = fabric ? JdbcLogin.fabric(output) : JdbcLogin.databricks(output);
        Supplier<Driver> driver = once(fabric ? SQLServerDriver::new : this::databricksDriver);
        JdbcSession session = new JdbcSession(platform, () -> login.connect(driver.get(), output), workspace.scratch());
        return new Warehouse(
                platform,
                Reality.REAL,
                new Login(
                        target,
                        login.url(),
                        fabric ? database : database.toLowerCase(Locale.ROOT),
                        Adapter.valueOf(platform.name()),
                        any -> output.folder(),
                        environment,
                        null),
                session,
                List.of(session));
    }

    private static <T> Supplier<T> once(Supplier<T> maker) {
        Map<Boolean, T> made = new ConcurrentHashMap<>();
        return () -> made.computeIfAbsent(true, key -> maker.get());
    }

    /** It is large, so it is fetched only now. Its loader lives as long as its connections. */
    Driver databricksDriver() {
        try {
            ClassLoader loader = new URLClassLoader(
                    new URL[] {Jar.DATABRICKS_JDBC.from(jars).toUri().toURL()}, ClassLoader.getPlatformClassLoader());
            return loader.loadClass("com.databricks.client.jdbc.Driver")
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new SnowmigException("Databricks's JDBC driver did not load: " + e + ". Please report this.", e);
        }
    }

    private Warehouse snowflake(Target target) {
        JdbcSession session = new JdbcSession(Platform.SNOWFLAKE, target::connect, workspace.scratch());
        Login login = new Login(
                target.name(),
                target.account(),
                target.database(),
                Adapter.SNOWFLAKE,
                target::profiles,
                target.isRehearsal() ? Rehearsal.environment(environment) : environment,
                null);
        return new Warehouse(
                Platform.SNOWFLAKE,
                target.isRehearsal() ? Reality.REHEARSED : Reality.REAL,
                login,
                session,
                List.of(session, target));
    }

    private Warehouse spark(boolean ansi) {
        Toolchain toolchain = toolchains.apply(Adapter.SPARK);
        Path adapter = workspace.dbtFiles().resolve("spark");
        SparkRehearsal.unpack(adapter);
        Background<SparkRehearsal> spark = Background.start(() ->
                SparkRehearsal.start(toolchain, jars, workspace.rehearsalData().resolve("spark"), ansi, log));
        Login login = new Login(
                REHEARSAL,
                "",
                SparkRehearsal.CATALOG,
                Adapter.SPARK,
                project -> profiles(adapter, project, spark.get().profileOutput()),
                Rehearsal.environment(environment),
                adapter);
        return new Warehouse(
                Platform.DATABRICKS,
                Reality.REHEARSED,
                login,
                new SparkSession(spark, workspace.scratch()),
                List.of(() -> spark.get().close()));
    }

    /** dbt-fabric itself, with a driver that connects to nothing and finds nothing. */
    private Warehouse absentFabric() {
        Path folder = workspace.dbtFiles().resolve("fabric");
        ResultFiles.writeText(folder.resolve("pyodbc.py"), Resources.read(Warehouses.class, "pyodbc.py"));
        Map<String, Object> output = Map.of(
                "type", "fabric",
                "driver", "none",
                "server", "127.0.0.1",
                "database", Rehearsal.DATABASE,
                "schema", "{{ env_var('DBT_SCHEMA') }}",
                "authentication", "ActiveDirectoryAccessToken",
                "access_token", "none");
        Login login = new Login(
                REHEARSAL,
                "",
                Rehearsal.DATABASE,
                Adapter.FABRIC,
                project -> profiles(folder, project, output),
                Rehearsal.environment(environment),
                folder);
        Supplier<Connection> none = () -> {
            throw new SnowmigException("Nothing runs Fabric locally. Name a Fabric warehouse in snowmig.target.");
        };
        return new Warehouse(
                Platform.FABRIC,
                Reality.ABSENT,
                login,
                new JdbcSession(Platform.FABRIC, none, workspace.scratch()),
                List.of());
    }

    private static Path profiles(Path folder, ProjectFolder project, Map<String, Object> output) {
        // JSON is YAML too.
        ResultFiles.writeJson(
                folder.resolve("profiles.yml"),
                Map.of(project.profile(), Map.of("target", REHEARSAL, "outputs", Map.of(REHEARSAL, output))));
        return folder;
    }
}
