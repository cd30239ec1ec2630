package io.snowmig.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.snowmig.goal.Goal;
import io.snowmig.run.Setting;
import io.snowmig.text.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvertGoalTest {
    @TempDir
    Path base;

    private static Map<String, String> snapshot(Path folder) {
        return FileUtils.listFiles(folder.toFile(), null, true).stream()
                .collect(Collectors.toMap(File::toString, file -> file.lastModified() + TextFiles.read(file.toPath())));
    }

    private RouteProject shop() {
        return new RouteProject(base, "snowflake-to-databricks")
                .set(Setting.SOURCE, RouteProject.example("shop"))
                .set(Setting.MAPPING, RouteProject.example("mapping.json"))
                .set(Setting.REPORTS, RouteProject.example("reports"));
    }

    @Test
    void theInventoryHasWavesSlicesAndMaterializations() {
        JsonNode inventory = shop().run(Goal.INVENTORY).json("inventory.json");

        assertThat(inventory.path("materializations")).hasToString("{\"incremental\":2,\"table\":1,\"view\":3}");
        assertThat(inventory.path("slices")).hasToString("[{\"source\":\"web\",\"models\":[\"stg_orders\"]}]");
        assertThat(inventory.path("waves").get(0)).hasToString("[\"stg_orders\",\"rates\"]");
        assertThat(inventory.path("waves")).hasSize(2);
        assertThat(base.resolve("dbt")).doesNotExist();
    }

    @Test
    void aSecondConversionChangesNothingAndTheSourceIsNeverWritten() {
        Map<String, String> source = snapshot(Path.of(RouteProject.example("shop")));
        RouteProject project = shop().run(Goal.CONVERT);
        Map<String, String> first = snapshot(project.path("dbt"));
        String patch = project.result("changes.patch");

        project.run(Goal.CONVERT);

        assertThat(project.statuses("conversion.json", "objects").values()).containsOnly("CONVERTED");
        assertThat(project.text("dbt/reports/open_orders.sql")).contains("from gold.dbt_dev.");
        assertThat(snapshot(project.path("dbt"))).isEqualTo(first);
        assertThat(project.result("changes.patch")).isEqualTo(patch);
        assertThat(snapshot(Path.of(RouteProject.example("shop")))).isEqualTo(source);
        assertThatThrownBy(() -> project.set(Setting.PROJECT, RouteProject.example("shop/new"))
                        .run(Goal.CONVERT))
                .hasMessageContaining("never written to");
    }

    @Test
    void aFileKeepsItsBytesAndItsEncoding() throws IOException {
        RouteProject project =
                new RouteProject(base, "snowflake-to-databricks").write("old/target/compiled/a.sql", "stale");
        byte[] picture = {(byte) 0x89, 'P', 0, (byte) 0xFF, '\r', '\n'};
        Files.write(project.path("old/logo.png"), picture);
        Files.createDirectories(project.path("old/models"));
        Files.writeString(project.path("old/models/a.sql"), "\uFEFF-- é\r\nselect 1 as id");
        Files.writeString(
                project.path("old/models/b.sql"),
                "\uFEFF{{ config(transient=true, alias='é') }}\r\nselect 1 as id",
                StandardCharsets.UTF_16LE);

        project.run(Goal.CONVERT);

        assertThat(project.path("dbt/logo.png")).hasBinaryContent(picture);
        assertThat(project.path("dbt/models/a.sql")).hasSameBinaryContentAs(project.path("old/models/a.sql"));
        assertThat(project.path("dbt/models/b.sql"))
                .hasBinaryContent(
                        "\uFEFF{{ config(alias='é') }}\r\nselect 1 as id".getBytes(StandardCharsets.UTF_16LE));
        assertThat(List.of(project.object("a"), project.object("b")))
                .extracting(object -> object.path("changed").asBoolean())
                .containsExactly(false, true);
        assertThat(project.path("dbt/target")).doesNotExist();
    }

    @Test
    void aBrokenFileIsRefusedWithItsLineAndTheRestConverts() {
        RouteProject project = new RouteProject(base, "snowflake-to-databricks")
                .write("old/models/broken.sql", "select 1\n{% if x %}\n")
                .write("old/models/broken.yml", "models:\n  - name: a\n   oops: [\n")
                .write("old/models/reader.sql", "select * from {{ ref('broken') }}")
                .write("old/models/fine.sql", "select 1 as id")
                .run(Goal.CONVERT);

        assertThat(project.statuses("conversion.json", "objects"))
                .isEqualTo(Map.of(
                        "broken",
                        "REFUSED",
                        "models/broken.yml",
                        "REFUSED",
                        "reader",
                        "CONVERTED",
                        "fine",
                        "CONVERTED"));
        assertThat(project.object("broken").at("/findings/0/line").asInt()).isEqualTo(2);
        assertThat(project.object("models/broken.yml").at("/findings/0/line").asInt())
                .isEqualTo(3);
        assertThat(project.object("reader").path("unverifiable").asText()).contains("broken");
        assertThat(project.text("dbt/models/broken.yml")).isEqualTo(project.text("old/models/broken.yml"));
    }

    @Test
    void thePunchListFollowsWhatPeopleDoInTheNewProject() throws IOException {
        RouteProject project = new RouteProject(base, "snowflake-to-databricks")
                .write("waivers.txt", "waived: nobody reads it")
                .set(Setting.WAIVERS, "waivers.txt");
        List.of("mended", "waived", "open")
                .forEach(name -> project.write(
                        "old/models/" + name + ".sql",
                        "{{ config(meta={'owner': 'finance'}) }}\nselect hash(1) as id"));
        List.of("moved", "lost").forEach(name -> project.write("old/models/" + name + ".sql", "select 1 as id"));
        project.run(Goal.CONVERT).write("dbt/models/mended.sql", "select 7 as id");
        FileUtils.moveFile(
                project.path("dbt/models/moved.sql").toFile(),
                project.path("dbt/models/marts/moved.sql").toFile());

        project.run(Goal.CONVERT);
        Files.delete(project.path("dbt/models/lost.sql"));
        project.run(Goal.REPORT);

        assertThat(project.statuses("punch-list.json", "files"))
                .isEqualTo(Map.of(
                        "dbt_project.yml",
                        "MIGRATED",
                        "models/mended.sql",
                        "MIGRATED",
                        "models/moved.sql",
                        "MOVED",
                        "models/waived.sql",
                        "WONT_MIGRATE",
                        "models/open.sql",
                        "TO_MIGRATE",
                        "models/lost.sql",
                        "TO_MIGRATE"));
        assertThat(project.json("punch-list.json").path("percentMigrated").asDouble())
                .isEqualTo(60);
        assertThat(project.entries("punch-list.json", "files")
                        .get("models/open.sql")
                        .path("owner")
                        .asText())
                .isEqualTo("finance");
        assertThat(project.text("dbt/models/mended.sql")).isEqualTo("select 7 as id");
        assertThat(project.path("dbt/models/moved.sql")).doesNotExist();
    }

    @Test
    void whatDbtIgnoresIsCopiedAndNotRead() {
        RouteProject project = new RouteProject(base, "snowflake-to-databricks")
                .write("old/.dbtignore", "# drafts\nscratch/\n*_old.sql\n!kept_old.sql\n");
        List.of("a/scratch/b/draft", "m_old", "kept_old", "scratch")
                .forEach(name -> project.write("old/models/" + name + ".sql", "select hash(1) as id"));

        assertThat(project.run(Goal.CONVERT).entries("conversion.json", "objects"))
                .containsOnlyKeys("kept_old", "scratch");
        assertThat(project.path("dbt/models/m_old.sql")).exists();
    }

    @Test
    void aDispatchThatWouldLeadNowhereGetsAStandIn() {
        String macros =
                "{% macro @(c) %}{{ adapter.dispatch('@')(c) }}{% endmacro %}{% macro snowflake__@(c) %}hash({{ c }}){% endmacro %}";
        RouteProject project = new RouteProject(base, "snowflake-to-fabric")
                .write("old/macros/refused.sql", macros.replace("@", "own"))
                .write("old/macros/converted.sql", macros.replace("@", "fine").replace("hash", "abs"))
                .write("old/dbt_packages/keys/macros/m.sql", macros.replace("@", "packaged"))
                .run(Goal.CONVERT);

        assertThat(project.text("dbt/macros/snowmig_missing.sql"))
                .contains("macro default__own(", "macro default__packaged(")
                .doesNotContain("fine");
        assertThat(project.log()).contains("The package keys has not written packaged for Fabric");
    }

    @Test
    void anEmptyNumberInAnExtractIsNull() {
        RouteProject project = new RouteProject(base, "snowflake-to-databricks")
                .write("old/models/s.yml", "sources: [{name: raw, tables: [{name: t}]}]")
                .write("old/models/m.sql", "select n from {{ source('raw', 't') }}")
                .write("extracts/raw.t.csv", "id,n\n1,\n2,1.5\n")
                .set(Setting.EXTRACTS, "extracts")
                .run(Goal.CONVERT);

        assertThat(project.object("m").path("status").asText()).isEqualTo("CONVERTED");
    }

    @Test
    void aScopeTakesWhatItReads() {
        RouteProject project =
                shop().set(Setting.REPORTS, "").set(Setting.SCOPE, "latest_*").run(Goal.CONVERT);

        assertThat(project.entries("conversion.json", "objects"))
                .containsKeys("latest_orders", "stg_orders", "rates", "web.orders")
                .doesNotContainKey("customers");
        assertThat(project.statuses("punch-list.json", "files"))
                .containsEntry("models/marts/customers.sql", "TO_MIGRATE");
    }
}
