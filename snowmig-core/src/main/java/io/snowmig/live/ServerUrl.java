package io.snowmig.live;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import io.snowmig.diagnostic.SnowmigException;
import java.sql.Connection;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The JDBC URL of a SQL Server. It holds no secret, as command lines, logs and the run's state all see it. */
public final class ServerUrl {
    private static final String PREFIX = "jdbc:sqlserver://";
    private static final String EXAMPLE = PREFIX + "host:1433;databaseName=Shop";
    private static final Pattern SECRET = Pattern.compile(
            "(?i)[;?&]\\s*(\\w*password|pwd|\\w*secret|accessToken|keyVaultProviderClientKey)\\s*=|//[^;]*@");

    /** The driver logs what it also throws. Held here, since the framework forgets a logger that nobody holds. */
    private static final Logger DRIVER_LOG = Logger.getLogger("com.microsoft.sqlserver.jdbc");

    private final String text;
    private final Map<String, String> values = new HashMap<>();

    /** Connects to nothing. */
    public ServerUrl(String text) {
        this.text = text;
        if (SECRET.matcher(text).find()) {
            throw new SnowmigException("snowmig.sourceUrl holds a secret, where logs and other processes can see it."
                    + " Put the login in a <server> of settings.xml, and name that in snowmig.sourceServerId.");
        }
        if (!text.startsWith(PREFIX)) {
            throw new SnowmigException("snowmig.sourceUrl is not a SQL Server's JDBC URL. Write it as " + EXAMPLE
                    + ", in quotes on a command line.");
        }
        DRIVER_LOG.setLevel(Level.OFF);
        try {
            for (DriverPropertyInfo property : new SQLServerDriver().getPropertyInfo(text, new Properties())) {
                values.put(property.name, Objects.requireNonNullElse(property.value, ""));
            }
        } catch (SQLException e) {
            throw new SnowmigException(
                    "Cannot read snowmig.sourceUrl: " + e.getMessage() + " Write it as " + EXAMPLE + ".", e);
        }
    }

    /** Whether it names a way to log in that may need no password. */
    public boolean namesAuthentication() {
        return value("integratedSecurity").equalsIgnoreCase("true")
                || value("authentication").toLowerCase(Locale.ROOT).startsWith("activedirectory")
                || !value("accessTokenCallbackClass").isEmpty();
    }

    String host() {
        return value("serverName");
    }

    /** These win over the URL's own. */
    Properties properties(Login login, @Nullable String database, Duration silence) {
        Properties properties = new Properties();
        boolean token = login.user() == null && value("user").isEmpty() && !namesAuthentication();
        Optional.ofNullable(login.user()).ifPresent(user -> properties.put("user", user));
        Optional.ofNullable(login.password())
                .ifPresent(word -> properties.put(token ? "accessToken" : "password", word));
        Optional.ofNullable(login.passphrase()).ifPresent(word -> properties.put("trustStorePassword", word));
        Optional.ofNullable(database).ifPresent(name -> properties.put("databaseName", name));
        if (value("applicationName").startsWith("Microsoft JDBC")) {
            properties.put("applicationName", "snowmig");
        }
        if (value("socketTimeout").equals("0")) {
            properties.put("socketTimeout", String.valueOf(Math.min(silence.toMillis(), Integer.MAX_VALUE)));
        }
        // Otherwise a whole result could be held in memory, or come through a server cursor.
        properties.put("responseBuffering", "adaptive");
        properties.put("selectMethod", "direct");
        return properties;
    }

    /** @param database null for the URL's own */
    public Connection connect(Login login, @Nullable String database, Duration silence) {
        try {
            return new SQLServerDriver().connect(text, properties(login, database, silence));
        } catch (SQLException e) {
            String cause = String.valueOf(e.getMessage());
            throw new SnowmigException(
                    "Cannot connect to the SQL Server " + host() + ": " + login.masked(cause) + " " + cure(cause));
        }
    }

    private static String cure(String message) {
        return message.contains("PKIX")
                ? "Name the server's certificate in the URL, with serverCertificate or trustStore."
                : "Check snowmig.sourceUrl, and the login that snowmig.sourceServerId names.";
    }

    private String value(String property) {
        return values.getOrDefault(property, "");
    }

    @Override
    public String toString() {
        return text;
    }
}
