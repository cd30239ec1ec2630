package io.snowmig.warehouse;

import java.lang.invoke.MethodHandles;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;
import net.snowflake.client.api.driver.SnowflakeDriver;

/** Snowflake's driver, with its log off: every failure reaches the caller as an exception, so that would only repeat it. */
public final class SnowflakeJdbc {
    // Held here because the logging framework forgets the level of a logger that nobody holds.
    private static final Logger DRIVER_LOG = Logger.getLogger("net.snowflake");
    private static final int RESULT_CHUNK_MB = 48;

    private static final String MINICORE = "net.snowflake.client.internal.core.minicore.Minicore";

    static {
        skipMinicore();
    }

    private SnowflakeJdbc() {}

    /**
     * The driver unpacks a native library only to report its version, and leaves a folder in the temporary directory
     * each time. Its one switch is the variable SNOWFLAKE_DISABLE_MINICORE, which a plugin cannot set for Maven's process,
     * so this sets the two fields that the variable would. Returns whether this version of the driver has them.
     */
    static boolean skipMinicore() {
        try {
            Class<?> minicore = Class.forName(MINICORE);
            // Not by Field, which would load the types of all fields, and JNA with them.
            MethodHandles.Lookup fields = MethodHandles.privateLookupIn(minicore, MethodHandles.lookup());
            fields.findStaticVarHandle(minicore, "DISABLED_VIA_ENV_VAR", boolean.class)
                    .set(true);
            fields.findStaticVarHandle(minicore, "INITIALIZATION_FUTURE", CompletableFuture.class)
                    .set(CompletableFuture.completedFuture(null));
            return true;
        } catch (ReflectiveOperationException | LinkageError e) {
            return false;
        }
    }

    /** What every session with an account has: no probes of the cloud, and no telemetry. */
    public static Properties accountSettings() {
        Properties login = new Properties();
        login.put("disablePlatformDetection", "true");
        login.put("CLIENT_TELEMETRY_ENABLED", "false");
        login.put("CLIENT_OUT_OF_BAND_TELEMETRY_ENABLED", "false");
        // Arrow results would need Maven's JVM to be started with --add-opens.
        login.put("JDBC_QUERY_RESULT_FORMAT", "JSON");
        // By default the driver fills most of the heap with rows that it fetches ahead.
        login.put("CLIENT_RESULT_CHUNK_SIZE", RESULT_CHUNK_MB);
        login.put("CLIENT_PREFETCH_THREADS", 1);
        return login;
    }

    public static Connection connect(String url, Properties login) throws SQLException {
        DRIVER_LOG.setLevel(Level.OFF);
        return SnowflakeDriver.INSTANCE.connect(url, login);
    }
}
