package io.snowmig.planner.live;

import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.live.Login;
import io.snowmig.warehouse.SnowflakeJdbc;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;

/** A session with a Snowflake account, through which nothing but SELECT, SHOW and DESCRIBE can pass. */
public record JdbcReads(Connection connection, Login login, Duration timeout) implements Reads, AutoCloseable {

    /** @param timeout of each statement */
    public static JdbcReads connect(String url, Login login, Duration timeout) {
        if (!url.startsWith("jdbc:snowflake://")) {
            throw new SnowmigException("snowmig.sourceUrl must begin with jdbc:snowflake:// for the planner.");
        }
        if (url.matches("(?is).*[?&](password|token|private_?key_(base64|pwd|file_pwd))=.*")) {
            throw new SnowmigException(
                    "snowmig.sourceUrl holds a secret. Put it in a server of settings.xml, and name that in snowmig.sourceServerId.");
        }
        Properties properties = SnowflakeJdbc.accountSettings();
        Optional.ofNullable(login.user()).ifPresent(user -> properties.put("user", user));
        Optional.ofNullable(login.password())
                .ifPresent(password -> properties.put(login.user() == null ? "token" : "password", password));
        Optional.ofNullable(login.passphrase()).ifPresent(passphrase -> properties.put("private_key_pwd", passphrase));
        try {
            return new JdbcReads(SnowflakeJdbc.connect(url, properties), login, timeout);
        } catch (SQLException e) {
            throw new SnowmigException(
                    "Could not log in to Snowflake: " + login.masked(String.valueOf(e.getMessage()))
                            + " Check snowmig.sourceUrl, and the server that snowmig.sourceServerId names.",
                    e);
        }
    }

    @Override
    public List<Row> rows(String sql) throws SQLException {
        if (!sql.matches("(?s)(SELECT|SHOW|DESCRIBE) .*")) {
            throw new IllegalArgumentException("It may write: " + sql);
        }
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout((int) Math.max(1, Math.min(Integer.MAX_VALUE, timeout.toSeconds())));
            return rows(statement.executeQuery(sql));
        } catch (SQLException e) {
            throw new SQLException(login.masked(String.valueOf(e.getMessage())), e.getSQLState(), e.getErrorCode(), e);
        }
    }

    private static List<Row> rows(ResultSet result) throws SQLException {
        List<String> labels = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            labels.add(result.getMetaData().getColumnLabel(i).toLowerCase(Locale.ROOT));
        }
        List<Row> rows = new ArrayList<>();
        while (result.next()) {
            Map<String, String> values = new HashMap<>();
            for (int i = 0; i < labels.size(); i++) {
                values.put(labels.get(i), Objects.requireNonNullElse(result.getString(i + 1), ""));
            }
            rows.add(new Row(values));
        }
        return rows;
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new SnowmigException(
                    "The session with Snowflake did not close: " + login.masked(String.valueOf(e.getMessage())), e);
        }
    }
}
