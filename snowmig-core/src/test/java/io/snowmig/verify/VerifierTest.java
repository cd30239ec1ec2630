package io.snowmig.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.dbt.Dbt;
import io.snowmig.dbt.DbtEnvironment;
import io.snowmig.dbt.Engine;
import io.snowmig.dbt.ProjectFolder;
import io.snowmig.dbt.RunResults;
import io.snowmig.diagnostic.Log;
import io.snowmig.isolation.Boundary;
import io.snowmig.rehearsal.Rehearsal;
import io.snowmig.rehearsal.SharedRehearsal;
import io.snowmig.result.Conversion;
import io.snowmig.result.ConvertedObject;
import io.snowmig.run.ResultFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With the real dbt, so that the checks are seen to work on the manifests that it writes. */
@Tag("slow")
class VerifierTest {
    private static final Boundary BOUNDARY = new Boundary(Rehearsal.DATABASE, "VERIFIER");
    private static Engine engine;

    @TempDir
    Path project;

    @BeforeAll
    static void startDbt(@TempDir Path files) {
        engine = start(files);
    }

    private static Engine start(Path files) {
        Map<String, String> environment = DbtEnvironment.of(Rehearsal.environment(System.getenv()), BOUNDARY.prefix());
        return Engine.resident(SharedRehearsal.toolchain().python(), environment, files);
    }

    @AfterAll
    static void stopDbt() {
        engine.close();
    }

    @BeforeEach
    void writeProject() {
        write("dbt_project.yml", "name: shop\nprofile: shop\n");
        ResultFiles.writeJson(
                project.resolve("profiles.yml"),
                Map.of(
                        "shop",
                        Map.of(
                                "outputs",
                                Map.of("test", SharedRehearsal.instance().profileOutput()))));
        write("models/sales.sql", "select 1 as id");
    }

    private void write(String file, String text) {
        ResultFiles.writeText(project.resolve(file), text);
    }

    private Dbt dbt(Engine runner, Duration timeout) {
        return new Dbt(
                runner,
                ProjectFolder.read(project),
                project.resolve("out"),
                project,
                "test",
                Map.of(),
                timeout,
                Log.SILENT);
    }

    private Dbt dbt() {
        return dbt(engine, Duration.ofMinutes(5));
    }

    private Verifier.Verified verify() {
        ConvertedObject sales = new ConvertedObject(
                "dbo.Sales",
                ObjectKind.VIEW,
                ConvertedObject.Status.CONVERTED,
                List.of("models/sales.sql"),
                List.of(),
                List.of(),
                List.of(),
                true,
                List.of(),
                null,
                null);
        Origins origins = new Origins(new Conversion(1, "shop", List.of(sales), List.of(), 0));
        return new Verifier(dbt(), BOUNDARY, origins, isolation -> {}).verify(List.of(), false);
    }

    @Test
    void anOrdinaryProjectPassesAndBuildsFromTheSameParse() {
        write("seeds/rates.csv", "id\n1\n");
        write("models/recent.sql", "{{ config(materialized='ephemeral') }} select id from {{ ref('rates') }}");
        write("models/sales.sql", """
                {{ config(materialized='incremental') }}
                select id::{{ dbt.type_int() }} as id from {{ ref('recent') }}
                {% if is_incremental() %} where id > (select max(id) from {{ this }}) {% endif %}""");
        write("models/unrelated.sql", "{{ config(database='live', post_hook='drop table t') }} select 1 as id");

        write("models/properties.yml", """
                exposures: [{name: board, type: dashboard, owner: {name: us}, depends_on: ["ref('sales')"]}]
                unit_tests:
                  - name: keeps_ids
                    model: sales
                    overrides: {macros: {is_incremental: false}}
                    given: [{input: "ref('recent')", format: sql, rows: select 2 as id}]
                    expect: {format: sql, rows: select 2 as id}
                """);
        Verifier.Verified verified = verify();

        assertThat(verified.verification().unchecked()).isEmpty();
        assertThat(dbt().build(verified.selection(), true).results())
                .allMatch(RunResults.Result::succeeded)
                .extracting(RunResults.Result::uniqueId)
                .containsExactly("seed.shop.rates", "unit_test.shop.sales.keeps_ids", "model.shop.sales");
    }

    @Test
    void everyWayOutIsReportedBeforeAnythingIsCompiled() {
        write("macros/tidy.sql", "{% macro tidy() %}{% do run_query('create schema escaped') %}{% endmacro %}");
        write("snapshots/history.sql", """
                {% snapshot history %}
                {{ config(target_schema='archive', unique_key='id', strategy='check', check_cols='all') }} select 1 as id
                {% endsnapshot %}""");
        write("models/sales.sql", """
                {{ config(alias='a.b', pre_hook='select 1', grants={'select': ['public']}) }}
                {% if execute %}{{ tidy() }}{% endif %} select id from {{ ref('history') }}""");

        assertThatThrownBy(this::verify)
                .hasMessageContainingAll(
                        "(from dbo.Sales)", "not a plain name", "pre-hook", "grants", "run_query", "REHEARSAL.ARCHIVE");
        assertThat(project.resolve("out/target/compiled")).doesNotExist();
    }

    @Test
    void aSecondStatementIsFoundInModelsSnapshotsAndTests() {
        write("models/sales.sql", "select id from {{ ref('history') }}, table(finance.close_books())");
        write("snapshots/history.sql", """
                {% snapshot history %}
                {{ config(unique_key='id', strategy='check', check_cols='all') }} select 1 as id) ->> drop table t --
                {% endsnapshot %}""");
        write("tests/balanced.sql", "select * from {{ ref('sales') }}) t{{ '\\x3b' }} drop table t --");

        assertThatThrownBy(this::verify)
                .hasMessageContainingAll("close_books", "history.sql: It holds", "balanced.sql: It holds");
    }

    @Test
    void aSourceIsKnownInAProjectThatQuotesNames() {
        write("dbt_project.yml", "name: shop\nprofile: shop\nquoting: {schema: true, identifier: true}\n");
        write("models/sources.yml", "sources: [{name: dbo, tables: [{name: Orders}]}]");
        write("models/sales.sql", "select id from {{ source('dbo', 'Orders') }}");

        assertThat(verify().verification().unchecked()).isEmpty();
    }

    @Test
    void aTableThatDbtDoesNotKnowOfIsRefused() {
        write("models/sales.sql", "select id from live.finance.sales");

        assertThatThrownBy(this::verify).hasMessageContainingAll("live.finance.sales", "ref()");
    }

    @Test
    void dbtsOwnErrorNamesTheFileAndTheSourceObject() {
        write("models/sales.sql", "select {{ no_such_macro() }}");

        assertThatThrownBy(this::verify).hasMessageContainingAll("sales.sql (from dbo.Sales)", "no_such_macro");
    }

    @Test
    void aCommandThatTakesTooLongIsStopped() {
        try (Engine own = start(project.resolve("engine"))) {
            assertThatThrownBy(() -> dbt(own, Duration.ofMillis(1)).parse()).hasMessageContaining("snowmig.timeout");
        }
    }

    @Test
    void packagesAreInstalledOnlyIfTheyAreMissing() {
        Supplier<Engine> unwanted = () -> {
            throw new AssertionError("dbt deps was run");
        };
        dbt().deps(unwanted);

        write("helpers/dbt_project.yml", "name: helpers\n");
        write("packages.yml", "packages:\n  - local: helpers\n");
        dbt().deps(() -> start(project.resolve("engine")));
        assertThat(project.resolve("dbt_packages/helpers")).exists();

        dbt().deps(unwanted);
    }
}
