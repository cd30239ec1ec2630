package io.snowmig.route;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.goal.Goal;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigsTest {
    private static final String QUERY = "\nselect 1 as id\n";

    @TempDir
    Path base;

    private RouteProject convert(String route, String config) {
        return new RouteProject(base, route)
                .write("old/models/m.sql", config + QUERY)
                .run(Goal.CONVERT);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '^', nullValues = "none", textBlock = """
            snowflake-to-databricks => {{ config(transient=true, tags=['a'], query_tag="x",) }} => {{ config(tags=['a'],) }} => CONFIG_DROPPED
            snowflake-to-databricks => {{ config(cluster_by=['id']) }} => {{ config(liquid_clustered_by=['id']) }} => CONFIG_CHANGED
            snowflake-to-databricks => {{ config(alias='a', cluster_by='to_date(t)') }} => {{ config(alias='a') }} => CONFIG_DROPPED
            snowflake-to-databricks => {{ config({"secure": true, "alias": "a"}) }} => {{ config({"alias": "a"}) }} => SECURITY_LOST
            snowflake-to-databricks => {{ config(materialized='dynamic_table', target_lag='5 minutes') }} => {{ config(materialized='table') }} => REFRESH_LOST
            snowflake-to-databricks => {{ config(materialized = 'incremental', unique_key = 'id') }} => {{ config(materialized = 'incremental', unique_key = 'id', incremental_strategy = 'merge') }} => none
            snowflake-to-databricks => {{ config(materialized='incremental', incremental_strategy='insert_overwrite', cluster_by='id') }} => {{ config(materialized='incremental', incremental_strategy='insert_overwrite') }} => CONFIG_DROPPED
            snowflake-to-databricks => {{ config(enabled=target.type == 'snowflake') }} => {{ config(enabled=target.type == 'databricks') }} => none
            snowflake-to-fabric => {{ config(materialized='incremental', cluster_by='id') }} => {{ config(materialized='incremental', incremental_strategy='append') }} => CONFIG_DROPPED
            databricks-to-snowflake => {{ config(materialized='incremental', incremental_strategy='insert_overwrite', partition_by='id') }} => {{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key=['id']) }} => CONFIG_CHANGED
            databricks-to-snowflake => {{ config(post_hook=["OPTIMIZE {{ this }}", "{{ tidy() }}", "vacuum {{ this }}"]) }} => {{ config(post_hook=["{{ tidy() }}"]) }} => CONFIG_DROPPED
            snowflake-to-databricks => {{ config(alias='a', post_hook="grant select on {{ this }} to role r") }} => {{ config(alias='a') }} => CHECK_BY_HAND
            snowflake-to-fabric => {{ config(alias='a', post_hook="{% if x %}alter table {{ this }} add row access policy p on (id){% endif %}") }} => {{ config(alias='a') }} => SECURITY_LOST
            databricks-to-snowflake => {{ config(catalog='main', file_format='delta') }} => {{ config(database='main') }} => CONFIG_DROPPED
            """)
    void aConfigIsEditedWhereItStands(String route, String before, String after, String code) {
        RouteProject project = convert(route, before);

        assertThat(project.text("dbt/models/m.sql")).isEqualTo(after + QUERY);
        assertThat(project.codes("m")).containsAll(Stream.ofNullable(code).toList());
    }

    @Test
    void aHookGoesOnlyIfNoMacroOfItChangesRows() {
        RouteProject project = new RouteProject(base, "databricks-to-snowflake")
                .write(
                        "old/macros/tidy.sql",
                        "{% macro tidy(t) %}{% set sql %}optimize {{ t }}{% endset %}{% do run_query(sql) %}{% endmacro %}")
                .write("old/macros/purge.sql", "{% macro purge(t) %}delete from {{ t }}; vacuum {{ t }}{% endmacro %}")
                .write("old/models/m.sql", "{{ config(post_hook=['{{ tidy(this) }}', '{{ purge(this) }}']) }}" + QUERY)
                .run(Goal.CONVERT);

        assertThat(project.text("dbt/models/m.sql")).isEqualTo("{{ config(post_hook=['{{ purge(this) }}']) }}" + QUERY);
        assertThat(project.object("m").path("unverifiable").asText()).contains("purge");
    }

    @Test
    void aVersionHasConfigsOfItsOwn() {
        RouteProject project = new RouteProject(base, "snowflake-to-databricks")
                .write(
                        "old/models/m.yml",
                        "models:\n- name: m\n  versions:\n  - {v: 1, config: {transient: true, materialized: incremental}}\n  - v: 2\n")
                .write("old/models/m_v1.sql", QUERY)
                .write("old/models/m_v2.sql", QUERY)
                .run(Goal.CONVERT);

        assertThat(project.text("dbt/models/m.yml")).contains("config: {materialized: incremental}");
        assertThat(project.text("dbt/models/m_v1.sql")).contains("incremental_strategy='append'");
        assertThat(project.text("dbt/models/m_v2.sql")).isEqualTo(QUERY);
    }

    @Test
    void aTableWithABlankInAColumnsNameGetsColumnMapping() {
        RouteProject project = new RouteProject(base, "snowflake-to-databricks")
                .write("old/models/t.sql", "{{ config(materialized='table') }} select 1 as \"Unit Price\"")
                .write("old/seeds/s.csv", "Unit Price\n1\n")
                .run(Goal.CONVERT);

        assertThat(project.text("dbt/models/t.sql")).contains("tblproperties={'delta.columnMapping.mode': 'name'}");
        assertThat(project.text("dbt/dbt_project.yml")).contains("+tblproperties:\n    delta.columnMapping.mode: name");
    }

    @Test
    void aMaterializationForTheOldWarehouseAloneRefusesItsModels() {
        RouteProject project = new RouteProject(base, "snowflake-to-databricks")
                .write("old/macros/own.sql", "{% materialization own, adapter='snowflake' %}{% endmaterialization %}")
                .write("old/models/m.sql", "{{ config(materialized='own') }}" + QUERY)
                .run(Goal.CONVERT);

        assertThat(project.codes("m")).containsExactly("UNSUPPORTED_CONFIG");
    }

    @Test
    void sqlInAVariableIsTranslatedUnlessJinjaReadsItToo() {
        RouteProject project = new RouteProject(base, "snowflake-to-databricks")
                .write(
                        "old/dbt_project.yml",
                        "name: shop\nvars:\n  fee: zeroifnull(fee)\n  shop: {tax: zeroifnull(tax)}\n")
                .write("old/models/a.sql", "select {{ var('fee') }} as fee from t")
                .write(
                        "old/models/b.sql",
                        "select {{ var('tax') }} as tax from t {% if var('tax') == 'x' %} limit 1 {% endif %}")
                .run(Goal.CONVERT);

        assertThat(project.text("dbt/dbt_project.yml")).contains("coalesce(fee, 0)", "zeroifnull(tax)");
        assertThat(project.statuses("conversion.json", "objects"))
                .containsEntry("a", "CONVERTED")
                .containsEntry("b", "REFUSED");
    }

    @Test
    void aCallThatIsLeftEmptyGoes() {
        assertThat(convert("snowflake-to-databricks", "{{ config(transient=true) }}")
                        .text("dbt/models/m.sql"))
                .isEqualTo("select 1 as id\n");
    }

    @Test
    void aMergeThatSnowflakeCannotDoIsRefusedAndCopiedUnedited() {
        String config =
                "{{ config(materialized='incremental', file_format='delta', unique_key='id', skip_matched_step=true) }}";
        RouteProject project = convert("databricks-to-snowflake", config);

        assertThat(project.object("m").path("status").asText()).isEqualTo("REFUSED");
        assertThat(project.text("dbt/models/m.sql")).isEqualTo(config + QUERY);
    }

    @Test
    void whatAFolderSaysIsEditedOnceAndReportedForEachModel() {
        RouteProject project = new RouteProject(base, "snowflake-to-databricks")
                .write(
                        "old/dbt_project.yml",
                        "name: shop\r\nmodels:\r\n  shop:\r\n    live: # fresh\r\n      +materialized: dynamic_table\r\n      +target_lag: 1 hour\r\n    loads:\r\n      +materialized: incremental\r\n")
                .write("old/models/live/a.sql", QUERY)
                .write("old/models/loads/b.sql", "select 1 as id\r\n")
                .run(Goal.CONVERT);

        assertThat(project.text("dbt/dbt_project.yml"))
                .isEqualTo(
                        "name: shop\r\nmodels:\r\n  shop:\r\n    live: # fresh\r\n      +materialized: table\r\n    loads:\r\n      +materialized: incremental\r\n  +file_format: delta\r\n");
        assertThat(project.object("a").toString()).contains("REFRESH_LOST", "1 hour");
        assertThat(project.text("dbt/models/loads/b.sql"))
                .isEqualTo("{{ config(incremental_strategy='append') }}\r\n\r\nselect 1 as id\r\n");
    }

    @Test
    void aModelThatHasATwinForTheNewWarehouseHasMovedThere() {
        RouteProject project = new RouteProject(base, "snowflake-to-databricks")
                .write(
                        "old/models/sf/m.sql",
                        "{{ config(enabled=var('on', false) and target.type == 'snowflake') }}\nselect hash(1) as id")
                .write(
                        "old/models/dbx/m.sql",
                        "{{ config(enabled=var('on', false) and target.type in ['databricks', 'spark']) }}\nselect xxhash64(1) as id")
                .run(Goal.CONVERT);

        assertThat(project.entries("punch-list.json", "files")
                        .get("models/sf/m.sql")
                        .path("movedTo")
                        .asText())
                .isEqualTo("models/dbx/m.sql");
        assertThat(project.text("dbt/models/dbx/m.sql")).isEqualTo(project.text("old/models/dbx/m.sql"));
    }
}
