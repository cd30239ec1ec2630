package io.snowmig.planner;

import static io.snowmig.planner.PlannerFolder.entry;
import static io.snowmig.planner.PlannerFolder.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The plan of the estate of our own, under the default settings. */
class PlanTest {
    private static PlannerFolder folder;
    private static JsonNode plan;

    @BeforeAll
    static void plan(@TempDir Path base) {
        folder = PlannerFolder.withEstate(base);
        plan = folder.plan("ociBucket=landing");
    }

    private static JsonNode movable(String name) {
        return entry(plan.path("canMigrate"), name);
    }

    @Test
    void eachTableAndViewIsInExactlyOneList() {
        List<String> listed = Stream.of("canMigrate", "cannotMigrate")
                .flatMap(list -> plan.path(list).valueStream())
                .map(entry -> entry.path("name").asText())
                .toList();

        assertThat(listed)
                .hasSize(49)
                .containsExactlyInAnyOrderElementsOf(folder.json("aidp-inventory.json")
                        .path("objects")
                        .valueStream()
                        .map(object -> object.path("name").asText())
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CLICKS          | register_in_place       | external table
            FLOE            | register_in_place       | dynamic Iceberg table
            MINE            | unsupported_object      | snowmig.secureViews=as-view
            MINE_FAST       | unsupported_object      | secure materialized view
            LOGS            | unsupported_object      | event table
            CARTS           | unsupported_object      | hybrid table
            GUESSED         | columns_unread          | USING TEMPLATE
            COPIED          | columns_unread          | ELSEWHERE.S.T, which no script defines
            TEXTLESS        | no_definition           | not available
            BROKEN          | unparseable_sql         | estate.sql:25
            EVENTS          | unmapped_type           | PAYLOAD is VARIANT
            PLACES          | unmapped_type           | SPOT is GEOGRAPHY
            PAST            | snowflake_only_sql      | estate.sql:26
            INTERNAL        | snowflake_only_sql      | SYSTEM$CLUSTERING_DEPTH
            FLAT            | snowflake_only_sql      | FLATTEN
            UNKNOWN_CALL    | snowflake_only_sql      | MY_UDF
            OVER_EVENTS     | dependency_not_migrated | CO.CORE.EVENTS, which is blocked (unmapped_type)
            ALL_OF_EVENTS   | dependency_not_migrated | CO.CORE.EVENTS
            FAR_OVER_EVENTS | dependency_not_migrated | CO.CORE.OVER_EVENTS, which needs CO.CORE.EVENTS
            ABROAD          | dependency_not_migrated | ELSEWHERE.S.T, which is out of scope
            """)
    void whatCannotMoveHasACategoryAndAReason(String name, String category, String reason) {
        JsonNode blocked = entry(plan.path("cannotMigrate"), name);

        assertThat(blocked.path("category").asText()).isEqualTo(category);
        assertThat(blocked.path("reason").asText()).containsIgnoringCase(reason);
    }

    @Test
    void aTableKeepsItsNotNullAndComments() {
        assertThat(movable("PLAIN").path("sql").asText()).isEqualTo("""
                CREATE TABLE IF NOT EXISTS `CO`.`CORE`.`PLAIN` (
                  `ID` DECIMAL(38,0) NOT NULL COMMENT 'the key; it\\'s $\\{x}',
                  `PRICE` DECIMAL(12,2),
                  `NOTE` STRING
                )
                USING DELTA
                COMMENT 'a \\\\ table'""");
        assertThat(movable("PLAIN").path("risk").asText()).isEqualTo("LOW");
        assertThat(folder.read("aidp-ddl.sql"))
                .contains("CREATE SCHEMA IF NOT EXISTS `CO`.`CORE`;")
                .doesNotContain("not for the DDL");
    }

    @Test
    void typesAreMappedAndEachLossIsAWarning() {
        assertThat(movable("TYPED").path("sql").asText().replaceAll("\\s+", " "))
                .contains(
                        "`A` DECIMAL(38,0), `B` DOUBLE, `C` BINARY, `D` BOOLEAN, `E` DATE, `F` STRING, `G` TIMESTAMP, `H` TIMESTAMP,",
                        "`I` ARRAY<DECIMAL(38,0)>, `J` MAP<STRING, DOUBLE>, `K` STRUCT<`city`: STRING, `zip`: DECIMAL(5,0)>, `L` ARRAY<FLOAT>");
        assertThat(movable("TYPED").path("warnings").toString())
                .contains("F: TIME", "G: Spark keeps microseconds", "loses the offset");
        assertThat(movable("TYPED").path("risk").asText()).isEqualTo("HIGH");
        assertThat(movable("KEYED").path("sql").asText())
                .contains("`MADE` TIMESTAMP_NTZ NOT NULL")
                .doesNotContain("DEFAULT", "KEY (");
        assertThat(movable("KEYED").path("warnings").toString())
                .contains(
                        "ID: the identity",
                        "DEFAULT CURRENT_TIMESTAMP()",
                        "PRIMARY KEY (ID)",
                        "FOREIGN KEY (parent)",
                        "metastore");
        assertThat(movable("KEYED").path("risk").asText()).isEqualTo("MEDIUM");
    }

    @Test
    void wavesFollowWhatIsReadAndACycleIsNeverBroken() {
        assertThat(Stream.of("SALES", "LATEST", "BOARD"))
                .extracting(name -> movable(name).path("wave").asInt())
                .containsExactly(1, 2, 3);
        assertThat(texts(plan.path("waves").path(2))).containsExactly("DB.PLAN_SHOP.BOARD");
        assertThat(plan.path("cycles")).hasToString("[[\"CO.CORE.EGG\",\"CO.CORE.HEN\"]]");
        assertThat(texts(plan.path("behindCycle"))).containsExactly("CO.CORE.OMELETTE");
        assertThat(Stream.of("EGG", "HEN", "OMELETTE"))
                .allMatch(name -> movable(name).path("wave").isNull()
                        && movable(name).path("sql").isNull());
        assertThat(folder.read("aidp-ddl.sql"))
                .containsSubsequence("-- Schemas", "-- Wave 1", "-- Wave 2", "-- Wave 3", "`BOARD`")
                .doesNotContain("EGG");
        assertThat(folder.read("SUMMARY.md")).contains("parsed_ddl, which is partial");
    }

    @Test
    void snapshotsSayWhetherTheyCanBeRefreshed() {
        assertThat(movable("FAST").path("snapshot").asBoolean()).isTrue();
        assertThat(movable("FAST").path("sql").asText()).contains("CREATE TABLE", "`PRICE` DECIMAL(12,2)");
        assertThat(movable("FAST").path("refresh").asText()).isEqualTo("refresh generated");
        assertThat(movable("FRESH").path("refresh").asText())
                .startsWith("refresh NOT generated: it reads CO.CORE.EVENTS");
        assertThat(folder.read("aidp-refresh.sql"))
                .startsWith("INSERT OVERWRITE TABLE `CO`.`CORE`.`FAST`")
                .doesNotContain("FRESH");
    }

    @Test
    void maintenanceIsCarriedOrListedAsNotApplied() {
        assertThat(movable("CLUSTERED").path("sql").asText())
                .contains(
                        "CLUSTER BY (`DAY`, `ID`)",
                        "'delta.deletedFileRetentionDuration' = 'interval 90 days'",
                        "'delta.logRetentionDuration' = 'interval 90 days'",
                        "'delta.enableChangeDataFeed' = 'true'");
        assertThat(movable("STREAMED").path("sql").asText())
                .contains("interval 14 days", "enableChangeDataFeed")
                .doesNotContain("logRetention");
        assertThat(movable("BY_EXPRESSION").path("sql").asText()).doesNotContain("CLUSTER", "TBLPROPERTIES");
        assertThat(Stream.of("BY_EXPRESSION", "BY_FIVE", "BY_FLAG", "STREAMED")
                        .map(name -> movable(name).path("notApplied").toString()))
                .zipSatisfy(
                        List.of("is an expression", "at most 4", "the type of flag", "Search optimization"),
                        (text, why) -> assertThat(text).contains(why));
        assertThat(folder.read("PLANNED_OBJECTS.md"))
                .contains("catalog API drops", "no OPTIMIZE or VACUUM", "Fail-safe", "slows queries silently");
    }

    @Test
    void outsideTablesAreRegisteredAtTheirDestination() {
        assertThat(folder.read("EXTERNAL_REGISTRATION.md"))
                .contains(
                        "s3://bucket/raw/clicks/",
                        "`CLICKS`\nUSING PARQUET\nLOCATION 'oci://landing@<namespace>/raw/clicks/';",
                        "USING CSV\nOPTIONS ('header' = 'true', 'sep' = '|')\nLOCATION 'oci://landing@<namespace>/in/feed/';",
                        "USING DELTA\nLOCATION 'oci://landing@<namespace>/d/';",
                        "CALL `CO`.system.register_table(table => '`LAKE`.`FLOE`', metadata_file => 'oci://landing@<namespace>/base/floe/metadata/",
                        "not registrable until the absolute paths",
                        "forks from the catalog aws (GLUE)")
                .doesNotContain("USING ICEBERG", "LOCATION 's3")
                .containsPattern("## Checks to make first[^#]*$");
        assertThat(folder.read("aidp-inventory.json") + folder.read("report.html"))
                .doesNotContain("hunter2");
    }

    @Test
    void aShareHoldsBackWhatAPolicyGuards() {
        JsonNode share = plan.path("shares").path(0);

        assertThat(texts(share.path("recipients"))).containsExactly("ORG.ONE", "ORG.TWO");
        assertThat(share.path("objects"))
                .extracting(object -> object.path("name").asText() + " "
                        + object.path("status").asText())
                .containsExactly(
                        "CO.CORE.EVENTS NOT_MIGRATED",
                        "CO.CORE.PLAIN PLANNED",
                        "CO.PEOPLE.FILTERED HELD",
                        "CO.PEOPLE.MASKED HELD",
                        "CO.PEOPLE.OVER_MASKED HELD",
                        "CO.PEOPLE.TAGGED HELD");
        assertThat(folder.read("SHARE_PLAN.md"))
                .containsSubsequence("delta-share create ", "manage-data-asset", "create-recipient", "manage-access")
                .containsOnlyOnce("manage-data-asset")
                .contains("Delta Sharing client", "outside the tenancy");
        assertThat(Stream.of("MASKED", "OVER_MASKED"))
                .allMatch(name -> movable(name).path("risk").asText().equals("HIGH"));
    }

    @Test
    void theCensusCountsTheRest() {
        assertThat(folder.read("CENSUS.md"))
                .contains(
                        "| procedure | 1 | CO.PEOPLE.TIDY(INT) |",
                        "| function | 1 |",
                        "| task | 1 |",
                        "| stream | 1 |",
                        "| pipe | 1 |",
                        "| stage | 3 |",
                        "| masking policy | 1 |",
                        "| row access policy | 1 |",
                        "Statements not understood (1)",
                        "FROBNICATE");
    }

    @Test
    void catalogsPointAtSnowflakeAndJobsAreDisabled() {
        assertThat(plan.path("catalogs"))
                .extracting(each ->
                        each.path("name").asText() + " " + each.path("type").asText())
                .containsExactly("CO EXTERNAL", "DB EXTERNAL");
        assertThat(plan.path("jobs"))
                .hasSize(4)
                .allMatch(job -> !job.path("enabled").asBoolean(true)
                        && job.path("trigger").isNull());
        assertThat(folder.read("dashboard.md"))
                .isEqualTo(folder.read("SUMMARY.md"))
                .contains("| silver_co | job |");
    }

    @Test
    void planningFromTheInventoryGivesTheSameBytes(@TempDir Path elsewhere) {
        PlannerFolder again = PlannerFolder.withEstate(elsewhere);
        again.planner("source=sql").assess(id -> Optional.empty());
        again.planner("ociBucket=landing").plan();

        for (String name : folder.result("").toFile().list()) {
            assertThat(again.result(name)).hasSameBinaryContentAs(folder.result(name));
        }
    }
}
