package io.snowmig.toolchain;

import io.snowmig.diagnostic.Log;
import io.snowmig.text.Resources;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** dbt, its Snowflake adapter and the emulator, at the versions that snowmig is tested with. */
public record Toolchain(PythonEnvironment environment) {
    /** Each has a lock of its own. */
    public enum Adapter {
        SNOWFLAKE,
        /** With Spark itself. */
        SPARK,
        DATABRICKS,
        FABRIC
    }

    /** Installs on first use, with the given Python or, if that is null, one from the PATH. */
    public static Toolchain install(Path cacheDirectory, @Nullable Path python, Log log) {
        return new Toolchain(PythonEnvironment.install("toolchain", lock(), cacheDirectory, python, log));
    }

    /** dbt with another adapter, in an environment of its own, so that only those who need it wait for it. */
    public static Toolchain install(Adapter adapter, Path cacheDirectory, @Nullable Path python, Log log) {
        if (adapter == Adapter.SNOWFLAKE) {
            return install(cacheDirectory, python, log);
        }
        String name = adapter.name().toLowerCase(Locale.ROOT);
        String lock = Resources.read(Toolchain.class, name + ".txt");
        return new Toolchain(PythonEnvironment.install(name, lock, cacheDirectory, python, log));
    }

    /** snowmig's folder in the place where this operating system keeps a user's caches. */
    public static Path defaultCache() {
        return defaultCache(System.getProperty("os.name"), Path.of(System.getProperty("user.home")), System.getenv());
    }

    static Path defaultCache(String system, Path home, Map<String, String> variables) {
        if (system.startsWith("Mac")) {
            return home.resolve(Path.of("Library", "Caches", "snowmig"));
        }
        boolean windows = system.startsWith("Windows");
        String chosen = variables.getOrDefault(windows ? "LOCALAPPDATA" : "XDG_CACHE_HOME", "");
        Path usual = home.resolve(windows ? Path.of("AppData", "Local") : Path.of(".cache"));
        return (chosen.isBlank() ? usual : Path.of(chosen)).resolve("snowmig");
    }

    public Path python() {
        return environment.python();
    }

    public Path dbt() {
        return environment.executable("dbt");
    }

    static String lock() {
        return Resources.read(Toolchain.class, "requirements.txt");
    }
}
