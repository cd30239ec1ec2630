package io.snowmig.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.dbt.Manifest;
import io.snowmig.dbt.Manifests;
import io.snowmig.dbt.RunResults;
import io.snowmig.dbt.RunResults.Result;
import io.snowmig.dbt.Selection;
import io.snowmig.diagnostic.Log;
import io.snowmig.isolation.Isolation;
import io.snowmig.result.Conversion;
import io.snowmig.verify.Origins;
import io.snowmig.verify.Verification;
import io.snowmig.verify.Verifier;
import io.snowmig.warehouse.RelationName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class BuildAuditTest {
    private static final RelationName ORDERS = new RelationName("DB", "MIG_1", "ORDERS");
    private static final RelationName SALES = new RelationName("DB", "MIG_1", "SALES");

    /** Takes statuses by unique id, for a project of two models and a test. */
    private static BuildAudit audit(Map<String, String> statuses, RelationName... present) {
        Manifests project = new Manifests();
        project.node("model", "orders");
        project.node("model", "sales", "orders");
        project.node("test", "key", "orders");
        Manifest manifest = project.build();
        Verifier.Verified verified = new Verifier.Verified(
                manifest,
                Selection.of(manifest, List.of("sales")),
                "",
                new Verification(1, "", 2, List.of()),
                new Isolation(1, Isolation.Status.PASS, "MIG_1", 3, List.of(), Isolation.Way.TARGET_SCHEMA, List.of()),
                Map.of());
        List<Result> results = new TreeMap<>(statuses)
                .entrySet().stream()
                        .map(status -> new Result(status.getKey(), status.getValue(), null, null))
                        .toList();
        Origins origins = new Origins(new Conversion(1, "shop", List.of(), List.of(), 1));
        return new BuildAudit(verified, origins, new RunResults(results, 1), Set.of(present), Log.SILENT);
    }

    private static Map<String, String> statuses(String test, String sales) {
        return Map.of("model.shop.orders", "success", "test.shop.key", test, "model.shop.sales", sales);
    }

    @Test
    void passesWhenEverythingRanAndIsThere() {
        BuildAudit audit = audit(statuses("pass", "success"), ORDERS, SALES);

        assertThat(audit.failures()).isEmpty();
        assertThat(audit.relations()).isEqualTo(Map.of("orders", ORDERS, "sales", SALES));
    }

    @Test
    void aRelationLeftByAnEarlierBuildIsNotServed() {
        BuildAudit audit = audit(statuses("fail", "skipped"), ORDERS, SALES);

        assertThat(audit.failures()).containsExactly("The test key of models/orders.sql failed: fail");
        assertThat(audit.relations()).containsOnlyKeys("orders");
        assertThat(audit.missing()).containsOnlyKeys("sales");
    }

    @Test
    void dbtsWordIsNotEnough() {
        assertThat(audit(statuses("pass", "success"), ORDERS).failures())
                .singleElement()
                .asString()
                .contains("INFORMATION_SCHEMA");
        assertThat(audit(statuses("pass", "reused"), ORDERS, SALES).failures())
                .containsExactly("models/sales.sql: reused");
        assertThat(audit(statuses("pass", "skipped"), ORDERS, SALES).failures()).hasSize(1);
        assertThat(audit(Map.of(), ORDERS, SALES).failures()).hasSize(3);
    }

    @Test
    void aNodeThatWasNotApprovedFails() {
        Map<String, String> statuses = new HashMap<>(statuses("pass", "success"));
        statuses.put("snapshot.shop.history", "success");

        assertThat(audit(statuses, ORDERS, SALES).failures())
                .singleElement()
                .asString()
                .contains("snapshot.shop.history");
    }
}
