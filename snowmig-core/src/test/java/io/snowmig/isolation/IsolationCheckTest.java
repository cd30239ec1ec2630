package io.snowmig.isolation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.snowmig.dbt.Manifest;
import io.snowmig.dbt.Manifests;
import io.snowmig.dbt.Selection;
import io.snowmig.isolation.Isolation.Violation;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IsolationCheckTest {
    private final Manifests project = new Manifests();
    private final ObjectNode model = project.node("model", "gold/sales");

    IsolationCheckTest() {
        project.macro("dbt", "statement", "{{ adapter.execute(sql) }}");
        project.macro("dbt", "drop_schema", "{% call statement('drop') %}drop schema x{% endcall %}");
        project.macro("dbt", "is_incremental", "{{ adapter.get_relation(this) }}");
        project.macro("dbt", "generate_schema_name", "");
    }

    private List<String> violations(String prefix, boolean packagesMayShadow) {
        Manifest manifest = project.build();
        List<Manifest.Node> nodes = Selection.of(manifest, List.of("sales")).reachable();
        return IsolationCheck.check(manifest, nodes, new Boundary("DB", prefix), packagesMayShadow, List.of())
                .violations()
                .stream()
                .map(Violation::message)
                .toList();
    }

    private List<String> violations() {
        return violations("MIG_1", false);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"schema": "mig_12", "relation_name": "db.mig_12.sales"}  | outside DB.MIG_1*
            {"database": "live", "relation_name": "live.mig_1.sales"} | outside DB.MIG_1*
            {"relation_name": "db.\\"mig_1\\".sales"}                 | outside DB.MIG_1*
            {"relation_name": "db.mig_1.live.sales"}                  | not a plain name
            {"relation_name": "db.mig_1.x as select 1; --"}           | not a plain name
            {"language": "python"}                                    | Write it in SQL
            {"resource_type": "model", "config": {"materialized": "mine"}} | materialization mine
            {"config": {"incremental_strategy": "mine"}}              | strategy mine
            {"config": {"pre-hook": [{"sql": "select 1"}]}}           | pre-hook
            {"config": {"post-hook": [{"sql": "select 1"}]}}          | post-hook
            {"config": {"sql_header": "use schema live;"}}            | sql_header
            {"config": {"grants": {"select": ["public"]}}}            | grants
            {"raw_code": "{% set q = run_query %}"}                   | run_query
            {"raw_code": "{% call set_sql_header(config) %}{% endcall %}"}         | set_sql_header
            {"raw_code": "{{ '}}' ~ run_query('x') }}"}               | run_query
            {"raw_code": "{% set f = drop_schema %}{{ f(x) }}"}       | statement
            {"raw_code": "{{ dbt['drop_' ~ 'schema'](x) }}"}          | dbt[
            {"raw_code": "{% do post_hooks.append(x) %}"}             | post_hooks
            {"raw_code": "{% do model.config.update(x) %}"}           | model.config.update
            {"raw_code": "{{ render(var('x')) }}"}                    | render
            {"raw_code": "{% call anything() %}"}                     | cannot read
            {"raw_code": "{% do adapter.drop_relation(this) %}"}      | adapter.drop_relation
            {"raw_code": "{% if execute %}{{ drop_schema(x) }}{% endif %}"} | statement
            """)
    void stopsEachWayOutOfAModel(String change, String complaint) throws IOException {
        new ObjectMapper().readerForUpdating(model).readTree(change);

        assertThat(violations()).singleElement().asString().contains(complaint);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select 1 -- this statement (once a cursor) calls run_query",
                "{% raw %}'{{ run_query(x) }}'{% endraw %} {# {{ run_query(x) }} #}",
                "{{ var('adapter', 'run_query') }} {% if is_incremental() %}{% endif %}"
            })
    void textAndHarmlessJinjaPass(String code) {
        model.put("raw_code", code).put("schema", "mig_1_gold").put("relation_name", "db.mig_1_gold.\"Sales 97\"");

        assertThat(violations()).isEmpty();
    }

    @Test
    void followsMacrosThroughMacros() {
        project.macro("shop", "outer_step", "{{ inner_step() }}");
        project.macro("shop", "inner_step", "{{ outer_step() }}{{ run_query('drop table x') }}");
        assertThat(violations()).isEmpty();

        model.put("raw_code", "{{ outer_step() }}");
        assertThat(violations()).singleElement().asString().contains("run_query in the macro inner_step");
    }

    @Test
    void aTestThatCouldStoreFailuresElsewhereFails() {
        project.node("test", "sales_key", "sales").put("schema", "dbt_test__audit");

        assertThat(violations()).singleElement().asString().contains("DB.DBT_TEST__AUDIT");
    }

    @Test
    void unselectedNodesMayLiveElsewhereButHooksAlwaysRun() {
        project.node("snapshot", "history").put("relation_name", "db.live.history");
        assertThat(violations()).isEmpty();

        project.node("operation", "hooks/on-run-end-0");
        assertThat(violations()).singleElement().asString().contains("on-run-end");
    }

    @Test
    void onlyMacrosThatTakeEffectShadowDbts() {
        project.macro("utilities", "default__drop_schema", "");
        project.macro("shop", "generate_schema_name", "{{ target.schema }}");
        assertThat(violations()).isEmpty();
        assertThat(violations("MIG_1", true)).hasSize(1);

        project.macro("shop", "snowflake__drop_schema", "");
        project.macro("utilities", "materialization_view_snowflake", "");
        assertThat(violations()).hasSize(2).allMatch(message -> message.contains("replaces one of dbt's own"));
    }

    @Test
    void anEmptyPrefixNothingToCheckOrAnUnknownManifestFails() {
        assertThat(violations("", false)).anyMatch(message -> message.contains("no schema prefix"));
        assertThat(IsolationCheck.check(project.build(), List.of(), new Boundary("DB", "MIG_1"), false, List.of())
                        .status())
                .isEqualTo(Isolation.Status.FAIL);

        project.json().withObjectProperty("metadata").put("dbt_schema_version", "dbt/manifest/v13.json");
        assertThat(violations()).singleElement().asString().contains("v13");
    }
}
