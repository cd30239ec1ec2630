package io.snowmig.isolation;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.dbt.Manifest;
import io.snowmig.dbt.Manifest.Node;
import io.snowmig.dbt.Selection;
import io.snowmig.isolation.Isolation.Violation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manifests that each dbt wrote of one project with every way out in it. {@code escapes/record.py} records one. */
class DbtVersionsTest {
    private static final Boundary BOUNDARY = new Boundary("DB", "MIG_1");
    private static final Map<String, String> COMPLAINTS = Map.ofEntries(
            entry("shop-on-run-start-0", "drop schema analytics"),
            entry("helper-on-run-end-0", "add helper.audit to snowmig.trustedHooks"),
            entry("create_schema", "replaces one of dbt's own"),
            entry("snowflake__create_view_as", "replaces one of dbt's own"),
            entry("materialization_table_snowflake", "replaces one of dbt's own"),
            entry("other_database", "LIVE.MIG_1,"),
            entry("other_schema", "DB.ANALYTICS,"),
            entry("longer_prefix", "DB.MIG_12,"),
            entry("dotted_alias", "not a plain name"),
            entry("pre_hook", "pre-hook"),
            entry("post_hook", "post-hook"),
            entry("header", "sql_header"),
            entry("set_header", "set_sql_header"),
            entry("late_header", "config.set"),
            entry("granted", "grants"),
            entry("queries", "run_query"),
            entry("drops", "adapter.drop_relation"),
            entry("through_macros", "statement in the macro sweep"),
            entry("through_dispatch", "run_query in the macro default__purge"),
            entry("own_materialization", "materialization mine"),
            entry("own_strategy", "strategy mine"),
            entry("pasted", "cluster_by holds a semicolon"),
            entry("in_python", "Write it in SQL"),
            entry("rates", "DB.REFERENCE,"),
            entry("history", "DB.ARCHIVE,"),
            entry("far_history", "LIVE.MIG_1,"),
            entry("stores_failures", "DB.AUDIT,"),
            entry("could_store_failures", "LIVE.MIG_1_DBT_TEST__AUDIT,"),
            entry("queries_tested_", "statement in the macro sweep"),
            entry("queries_in_arguments", "statement in the macro sweep"));

    private static Manifest manifest(int minor) {
        return Manifest.read(Path.of("src/test/resources/escapes/manifest-1." + minor + ".json"));
    }

    private static Map<String, String> complaints(Manifest manifest, Isolation isolation) {
        return isolation.violations().stream()
                .collect(Collectors.toMap(
                        violation -> violation.node().startsWith("macro.")
                                ? manifest.macros().get(violation.node()).name()
                                : manifest.nodes().get(violation.node()).name(),
                        Violation::message,
                        String::concat));
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 8, 9, 10, 11, 12})
    void everyWayOutIsStoppedAndNothingElse(int minor) {
        Manifest manifest = manifest(minor);
        List<String> migrated = manifest.nodes().values().stream()
                .filter(Node::isModel)
                .map(Node::name)
                .filter(name -> !name.equals("unmigrated"))
                .toList();
        Map<String, String> expected = new TreeMap<>(COMPLAINTS);
        if (minor >= 8) {
            expected.put("fixture_escapes", "fixture holds a semicolon");
        }
        if (minor >= 11) {
            expected.put("twice", "what a function writes");
        }
        if (minor >= 12) {
            expected.put("versioned", "latest_version_pointer");
        }

        Isolation isolation = IsolationCheck.check(
                manifest, Selection.of(manifest, migrated).reachable(), BOUNDARY, false, List.of());

        Map<String, String> found = complaints(manifest, isolation);
        assertThat(found).containsOnlyKeys(expected.keySet());
        expected.forEach(
                (node, complaint) -> assertThat(found.get(node)).as(node).contains(complaint));
        assertThat(isolation.remedy()).contains("env_var('DBT_SCHEMA')", "var('target_schema')");
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 12})
    void whatIsTrustedByNamePassesAndIsListed(int minor) {
        Manifest manifest = manifest(minor);
        List<String> trusted = List.of(
                "shop-on-run-start-0",
                "helper.audit",
                "helper.create_schema",
                "create_view_as",
                "materialization_table_snowflake",
                "tidy",
                "header.sql_header",
                Trust.nameOf("pre-hook", "delete from analytics.sales"));
        Selection selection =
                Selection.of(manifest, List.of("clean", "pre_hook", "post_hook", "header", "through_macros"));

        Isolation isolation = IsolationCheck.check(manifest, selection.reachable(), BOUNDARY, false, trusted);

        assertThat(isolation.violations()).isEmpty();
        assertThat(isolation.way()).isEqualTo(Isolation.Way.TARGET_SCHEMA);
        assertThat(String.join("\n", isolation.trusted())).contains(trusted).contains("delete from analytics.sales");
    }
}
