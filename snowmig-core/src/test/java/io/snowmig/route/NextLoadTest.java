package io.snowmig.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.snowmig.goal.Goal;
import io.snowmig.run.Setting;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two loads of a project from Databricks on the Snowflake emulator. The answers are model-labelled. */
@Tag("slow")
class NextLoadTest {
    private static final String TRIPS = " from {{ source('iot', 'trips') }}";

    @TempDir
    Path base;

    private static void rows(RouteProject project, String header, Map<String, String> files) {
        files.forEach((name, rows) -> project.write(
                "rows/" + name + ".csv", header + "\n" + rows.replace(' ', '\n').replace("-", "\\N") + "\n"));
    }

    @Test
    void nullKeysAreReplacedAndOnlyAHeldClockPasses() {
        RouteProject project = new RouteProject(base, "databricks-to-snowflake")
                .write("old/models/s.yml", "sources: [{name: iot, tables: [{name: trips}]}]")
                .write(
                        "old/models/merged.sql",
                        "{{ config(materialized='incremental', unique_key=['truck']) }} select truck, km" + TRIPS)
                .write(
                        "old/models/parted.sql",
                        "{{ config(materialized='incremental', incremental_strategy='insert_overwrite', partition_by='truck') }} select truck, km"
                                + TRIPS)
                .write(
                        "old/models/ranged.sql",
                        "{{ config(materialized='incremental', incremental_strategy='replace_where', incremental_predicates='km > 10') }}"
                                + " select truck, km" + TRIPS + " {% if is_incremental() %} where km > 10 {% endif %}")
                .write("old/models/dated.sql", "select truck, year(current_date()) as km" + TRIPS)
                .write("old/models/wrong.sql", "select truck + 1 as truck, year(current_date()) as km" + TRIPS)
                .write("old/models/undated.sql", "select truck, 0 as km from {{ ref('dated') }}")
                .set(Setting.EXTRACTS, "rows");
        String first = "1,5 2,20 -,30";
        String dated = "1,2001 2,2001 -,2001";
        rows(
                project,
                "truck,km",
                Map.of(
                        "iot.trips",
                        first,
                        "model.merged",
                        first,
                        "model.parted",
                        first,
                        "model.ranged",
                        first,
                        "model.dated",
                        dated,
                        "model.wrong",
                        dated,
                        "model.undated",
                        "1,0 2,0 -,0"));

        assertThatThrownBy(() -> project.run(Goal.MIGRATE)).hasMessageContaining("The clock or chance decides km");
        assertThat(project.statuses("parity.json", "objects"))
                .isEqualTo(Map.of(
                        "merged",
                        "PASS",
                        "parted",
                        "PASS",
                        "ranged",
                        "PASS",
                        "dated",
                        "NOT_VERIFIED",
                        "wrong",
                        "FAIL",
                        "undated",
                        "PASS"));

        String both = "1,5 2,20 3,40 -,31";
        rows(
                project,
                "truck,km",
                Map.of(
                        "iot.trips",
                        "3,40 -,31",
                        "model.merged",
                        both,
                        "model.parted",
                        both,
                        "model.ranged",
                        "1,5 3,40 -,31",
                        "model.dated",
                        "3,2001 -,2001",
                        "model.wrong",
                        "4,2001 -,2001",
                        "model.undated",
                        "3,0 -,0"));
        project.set(Setting.AS_OF, "2001-12-31T23:59:59")
                .run(Goal.CONVERT)
                .loadAgain()
                .run(Goal.PARITY);

        assertThat(project.statuses("parity.json", "objects").values())
                .hasSize(6)
                .containsOnly("PASS");
        assertThat(project.entries("parity.json", "objects")
                        .get("dated")
                        .path("notes")
                        .toString())
                .contains("held at 2001");
        assertThat(project.text("dbt/models/dated.sql")).contains("current_date");
    }
}
