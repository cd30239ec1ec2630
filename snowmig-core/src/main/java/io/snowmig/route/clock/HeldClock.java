package io.snowmig.route.clock;

import io.snowmig.route.warehouse.Platform;
import io.snowmig.text.Resources;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A clock that shows one time. The functions that read it become constants of their types as each statement is sent, so
 * that those in packages do too, and the project keeps them.
 *
 * @param utc the time that it shows
 */
public record HeldClock(LocalDateTime utc, Platform platform) {
    private static final String BARE = "(?:\\s*\\(\\s*\\d*\\s*\\)|(?!\\s*\\())";
    private static final String CALLED = "\\s*\\(\\s*\\)";

    /** By regular expression, the constant. Those that the session's time zone decides still ask it. */
    private Map<String, String> constants() {
        String text = utc.format(DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT));
        String moment = switch (platform) {
            case SNOWFLAKE -> cast("'" + text + " +00:00'", "timestamp_ltz");
            case DATABRICKS -> cast("'" + text + "Z'", "timestamp");
            case FABRIC -> cast("'" + text + "'", "datetime2(6)");
        };
        Map<String, String> constants = new TreeMap<>();
        constants.put(word("current_timestamp") + BARE, moment);
        constants.put(word("getdate|getutcdate|now|systimestamp|sysdatetime|sysutcdatetime") + CALLED, moment);
        constants.put(word("sysdatetimeoffset") + CALLED, cast(moment, "datetimeoffset"));
        constants.put(
                word("localtimestamp") + BARE,
                platform == Platform.DATABRICKS ? cast(moment, "timestamp_ntz") : moment);
        constants.put(word("sysdate") + CALLED, cast("'" + text + "'", "timestamp_ntz"));
        constants.put(word("current_date") + BARE, cast(moment, "date"));
        constants.put(word("curdate") + CALLED, cast(moment, "date"));
        constants.put(word("current_time|localtime") + BARE, cast(moment, "time"));
        constants.put(word("unix_timestamp") + CALLED, cast(moment, "bigint"));
        return constants;
    }

    private static String word(String names) {
        return "(?i)(?<![\\w.$:])(?:" + names + ")(?![\\w$])";
    }

    private static String cast(String value, String type) {
        return "cast(" + value + " as " + type + ")";
    }

    public String hold(String sql) {
        String held = sql;
        for (Map.Entry<String, String> constant : constants().entrySet()) {
            held = SqlCode.mapCode(held, code -> code.replaceAll(constant.getKey(), constant.getValue()));
        }
        return held;
    }

    /** The macros that do the same for dbt. */
    public String macros() {
        return Resources.read(HeldClock.class, "held.sql")
                .replace("@inert@", literal(SqlCode.INERT))
                .replace(
                        "@constants@",
                        constants().entrySet().stream()
                                .map(constant ->
                                        "(" + literal(constant.getKey()) + ", " + literal(constant.getValue()) + ")")
                                .collect(Collectors.joining(", ")));
    }

    private static String literal(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
