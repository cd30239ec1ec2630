package io.snowmig.rehearsal;

import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.process.Child;
import io.snowmig.process.Command;
import io.snowmig.process.LocalServer;
import io.snowmig.toolchain.PythonEnvironment;
import io.snowmig.toolchain.Toolchain;
import io.snowmig.warehouse.SnowflakeJdbc;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;

/** A running emulator of Snowflake on a loopback port. It ends with this JVM, however that ends. */
public final class Rehearsal implements AutoCloseable {
    /** The one database, whose content lasts from one start to the next. */
    public static final String DATABASE = "REHEARSAL";

    private static final String HOST = "127.0.0.1";
    private static final String LOGIN = "rehearsal";
    private static final Map<String, String> NO_CALLS_OUT = Map.of(
            "SNOWFLAKE_DISABLE_PLATFORM_DETECTION", "true",
            "SNOWFLAKE_DISABLE_MINICORE", "true",
            "SF_TELEMETRY_DISABLE_CONNECTION_SHAPE", "true",
            "SF_OCSP_RESPONSE_CACHE_SERVER_ENABLED", "false",
            "AWS_EC2_METADATA_DISABLED", "true",
            "DBT_SEND_ANONYMOUS_USAGE_STATS", "false",
            "DO_NOT_TRACK", "1",
            // Windows and macOS also keep proxies outside the environment.
            "NO_PROXY", HOST);

    private final LocalServer server;
    private final int port;

    private Rehearsal(LocalServer server) {
        this.server = server;
        this.port = server.port();
    }

    /** Starts the emulator on the data in a folder, which is made if need be. */
    public static Rehearsal start(Toolchain toolchain, Path dataDirectory, Log log) {
        Path directory = dataDirectory.toAbsolutePath();
        try {
            Launcher.unpack(directory);
        } catch (IOException e) {
            throw new SnowmigException("Could not write to " + directory + " (" + e + "). Choose another folder.", e);
        }
        Command command = Command.of(toolchain.python().toString(), "-u", "-m", Launcher.PACKAGE, DATABASE)
                .in(directory)
                .withEnvironment(serverEnvironment());
        return new Rehearsal(LocalServer.start(command, "The rehearsal warehouse in " + directory, log));
    }

    private static Map<String, String> serverEnvironment() {
        Map<String, String> variables = environment(System.getenv());
        // It would hide the package in the working directory.
        variables.remove("PYTHONSAFEPATH");
        return variables;
    }

    /**
     * The given variables, changed for a child that talks to a rehearsal: no proxies, probes, telemetry or certificate
     * revocation checks. Not for a child that talks to a real account.
     */
    public static Map<String, String> environment(Map<String, String> inherited) {
        Map<String, String> variables = PythonEnvironment.isolate(inherited);
        variables.keySet().removeIf(name -> name.toLowerCase(Locale.ROOT).endsWith("_proxy"));
        variables.putAll(NO_CALLS_OUT);
        return variables;
    }

    public Child process() {
        return server.child();
    }

    public int port() {
        return port;
    }

    /** A new session through Snowflake's own driver, in the schema PUBLIC. */
    public Connection connect() {
        return connect(port);
    }

    /** A new session with the emulator that a loopback port leads to. */
    public static Connection connect(int port) {

        Properties properties = new Properties();
        properties.putAll(
                Map.of("account", LOGIN, "user", LOGIN, "password", LOGIN, "db", DATABASE, "schema", "PUBLIC"));
        properties.putAll(Map.of(
                "ssl", "off",
                "disablePlatformDetection", "true",
                "disableOCSPChecks", "true",
                "CLIENT_TELEMETRY_ENABLED", "false",
                "CLIENT_OUT_OF_BAND_TELEMETRY_ENABLED", "false",
                "maxHttpRetries", "1"));
        try {
            return SnowflakeJdbc.connect("jdbc:snowflake://" + HOST + ":" + port + "/", properties);
        } catch (SQLException e) {
            throw new SnowmigException("Could not connect to the rehearsal warehouse: " + e.getMessage(), e);
        }
    }

    /** The output of a dbt profile that builds here, in the schema that the variable DBT_SCHEMA names. */
    public Map<String, Object> profileOutput() {
        Map<String, Object> output = new LinkedHashMap<>();
        output.put("type", "snowflake");
        output.put("account", LOGIN);
        output.put("user", LOGIN);
        output.put("password", LOGIN);
        output.put("host", HOST);
        output.put("port", port);
        output.put("protocol", "http");
        output.put("database", DATABASE);
        output.put("schema", "{{ env_var('DBT_SCHEMA') }}");
        output.put("threads", 4);
        output.put("connect_retries", 0);
        output.put("platform_detection_timeout_seconds", 0.0);
        output.put("insecure_mode", true);
        return output;
    }

    /** Asks the emulator to save its data and stop, which it does when its input ends. */
    @Override
    public void close() {
        server.close();
    }
}
