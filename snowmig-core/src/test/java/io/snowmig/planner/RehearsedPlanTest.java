package io.snowmig.planner;

import static io.snowmig.planner.PlannerFolder.entry;
import static io.snowmig.planner.PlannerFolder.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.snowmig.live.Login;
import io.snowmig.rehearsal.SharedRehearsal;
import io.snowmig.spark.SharedSpark;
import io.snowmig.spark.SparkRehearsal;
import io.snowmig.text.Resources;
import io.snowmig.warehouse.Queries;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The estate's rows on the Snowflake rehearsal, and its DDL on Spark. */
class RehearsedPlanTest {
    private static final String SCHEMA = "REHEARSAL.PLAN_SHOP.";

    @BeforeAll
    static void load() throws SQLException {
        try (Connection session = SharedRehearsal.connect()) {
            for (String statement :
                    Resources.read(PlannerFolder.class, "shop.sql").split(";\\R", 0)) {
                new Queries(session).execute(statement);
            }
        }
    }

    @Test
    void aLiveAssessmentPlansAsTheScriptsDo(@TempDir Path one, @TempDir Path other) {
        JsonNode scripted =
                PlannerFolder.withEstate(one).plan("database=rehearsal").path("canMigrate");
        PlannerFolder live = new PlannerFolder(other);
        String url = "jdbc:snowflake://127.0.0.1:" + SharedRehearsal.instance().port()
                + "/?ssl=off&account=rehearsal&disableOCSPChecks=true";

        live.planner("sourceUrl=" + url, "sourceServerId=snow", "database=rehearsal")
                .assess(id -> Optional.of(new Login("reader", "hunter2", null)));
        live.planner().plan();

        JsonNode inventory = live.json("aidp-inventory.json");
        assertThat(entry(inventory.path("objects"), SCHEMA + "SALES")
                        .path("rows")
                        .asInt())
                .isEqualTo(4);
        assertThat(inventory.path("unread").findValuesAsText("subject")).contains("the lineage in ACCOUNT_USAGE");
        assertThat(inventory.path("lineage").asText()).isEqualTo("parsed_ddl");
        for (String name : List.of("BUYERS", "SALES", "LATEST", "BOARD")) {
            assertThat(entry(live.json("aidp-plan.json").path("canMigrate"), SCHEMA + name))
                    .isEqualTo(entry(scripted, SCHEMA + name));
        }
    }

    @Test
    void theEmulatorListsInPages() throws SQLException {
        List<String> names = new ArrayList<>();
        try (Connection session = SharedRehearsal.connect()) {
            new Queries(session)
                    .forEachRow(
                            "show views in schema plan_shop limit 2 from 'BASKETS'",
                            row -> names.add(row.getString("name")));
        }

        assertThat(names).containsExactly("BOARD", "EXTREMES");
    }

    @Test
    @Tag("slow")
    void theDdlRunsOnSparkAndItsViewsGiveTheSameRows(@TempDir Path base) throws SQLException {
        PlannerFolder folder = PlannerFolder.withEstate(base);
        JsonNode plan =
                folder.plan("database=rehearsal", "catalogPrefix=" + SparkRehearsal.CATALOG, "secureViews=as-view");
        for (String statement : (folder.read("aidp-ddl.sql") + folder.read("aidp-refresh.sql")).split(";\n", 0)) {
            SharedSpark.instance().run(statement);
        }

        assertThat(SharedSpark.rows("describe table co_core.plain")).startsWith("ID|decimal(38,0)|the key; it's ${x};");
        assertThat(SharedSpark.rows("describe detail co_upkeep.clustered"))
                .contains("[\"DAY\",\"ID\"]", "interval 90 days");
        List<String> names = plan.path("waves")
                .valueStream()
                .flatMap(wave -> texts(wave).stream())
                .filter(name -> name.startsWith(SCHEMA))
                .toList();
        assertThat(names).hasSize(9);
        for (String name : names) {
            JsonNode object = entry(plan.path("canMigrate"), name);
            String target = object.path("target").asText();
            List<List<String>> expected = snowflakeRows(name);
            if (object.path("kind").asText().equals("TABLE")) {
                copy(expected, target);
            }
            assertThat(sparkRows(target)).as(name).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    private static void copy(List<List<String>> rows, String table) throws SQLException {
        List<SparkRehearsal.Column> columns = SharedSpark.instance()
                .run("select * from " + table + " limit 0")
                .columns();
        SharedSpark.instance()
                .run(rows.stream()
                        .map(row -> IntStream.range(0, row.size())
                                .mapToObj(i -> "cast(" + (row.get(i) == null ? "null" : "r\"" + row.get(i) + '"')
                                        + " as " + columns.get(i).type() + ")")
                                .collect(Collectors.joining(", ", "(", ")")))
                        .collect(Collectors.joining(", ", "insert into " + table + " values ", "")));
    }

    private static List<List<String>> sparkRows(String table) throws SQLException {
        return SharedSpark.instance().run("select * from " + table).rows().stream()
                .map(row -> row.stream()
                        .map(value -> value.isNull() ? null : plain(value.asText()))
                        .toList())
                .toList();
    }

    private static List<List<String>> snowflakeRows(String table) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        try (Connection session = SharedRehearsal.connect()) {
            new Queries(session).forEachRow("select * from " + table, row -> {
                List<String> values = new ArrayList<>();
                for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                    values.add(row.getString(i) == null ? null : plain(row.getString(i)));
                }
                rows.add(values);
            });
        }
        return rows;
    }

    /** One spelling for what the two drivers spell differently. A date stays apart from a timestamp. */
    private static String plain(String value) {
        if (value.matches("-?\\d+\\.\\d+")) {
            return new BigDecimal(value).stripTrailingZeros().toPlainString();
        }
        return value.matches("(?i)true|false")
                ? value.toLowerCase(Locale.ROOT)
                : value.replaceFirst("^(\\d{4}-..-..)[ T](..:..:..)(\\.0+)?( Z)?$", "$1 $2");
    }
}
