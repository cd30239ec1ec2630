package io.snowmig.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.deploy.Deployment;
import io.snowmig.parity.Difference;
import io.snowmig.parity.ParityResult;
import io.snowmig.parity.Verdict;
import io.snowmig.parity.Verdict.Status;
import io.snowmig.result.Conversion;
import io.snowmig.result.ConvertedObject;
import io.snowmig.result.Landing;
import io.snowmig.result.RuleUse;
import io.snowmig.warehouse.RelationName;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class ReportsTest {
    private static final String AWKWARD = "dbo.<b>\"R&D\"\u0001 100%s";
    private static final ParityResult PARITY = new ParityResult(
            1,
            List.of(
                    new Verdict("dbo.Orders", Status.PASS, null, 2L, 2L, List.of(), List.of(), null),
                    new Verdict(
                            AWKWARD,
                            Status.FAIL,
                            "1 row differs.",
                            2L,
                            2L,
                            List.of(new Difference(Difference.Kind.CHANGED, "id=1", "Total", "1.00", "1.01")),
                            List.of(),
                            null),
                    new Verdict(
                            "dbo.Report",
                            Status.NOT_VERIFIED,
                            "It has no extract. Save its rows.",
                            null,
                            null,
                            List.of(),
                            List.of(),
                            null)));

    private static ConvertedObject object(String name, ObjectKind kind, String model) {
        Landing landing = kind == ObjectKind.TABLE ? new Landing("dbo", "orders", List.of()) : null;
        return new ConvertedObject(
                name,
                kind,
                ConvertedObject.Status.CONVERTED,
                List.of(model),
                List.of(),
                List.of(),
                List.of(),
                true,
                List.of(),
                landing,
                null);
    }

    @Test
    void theDashboardHasItsFixedShape() {
        Conversion conversion = new Conversion(
                1,
                "shop",
                List.of(
                        object("dbo.Orders", ObjectKind.TABLE, "models/bronze/stg_orders.sql"),
                        object(AWKWARD, ObjectKind.VIEW, "gold/silver/int_r_d.sql"),
                        object("dbo.Report", ObjectKind.PROCEDURE, "models/gold/report.sql")),
                List.of(
                        new RuleUse("null-order", RuleUse.Effect.TRAP, 1),
                        new RuleUse("top", RuleUse.Effect.SYNTAX, 9),
                        new RuleUse("division-by-zero", RuleUse.Effect.DELIBERATE, 2),
                        new RuleUse("integer-division", RuleUse.Effect.TRAP, 3)),
                4);
        Map<String, RelationName> relations = Stream.of("stg_orders", "int_r_d", "report")
                .collect(Collectors.toMap(model -> model, model -> new RelationName("DB", "MIGRATION_1", model)));
        Deployment deployment =
                new Deployment(1, true, "DB", "MIGRATION_1", "", 3, 4, 6.6, relations, Map.of(), List.of(), false);

        assertThat(new Dashboard(conversion, deployment, PARITY).text()).isEqualTo("""
                # MS SQL → Snowflake dbt Migration Dashboard

                Scope:        3 objects (1 tables, 1 views, 1 procs)
                Layering:     Medallion
                Target:       DB.MIGRATION_1*  (NOT prod)  (rehearsal on a local emulator, not Snowflake)

                ## Conversion
                Models created:   3  (bronze 1 / silver 1 / gold 1)
                Sources defined:  1
                Tests added:      4
                TRAP rewrites:    integer-division (3), null-order (1); deliberate: division-by-zero (2)

                ## Deployment
                dbt build:        PASS (3 models, 4 tests, 7s)
                Objects landed:   3 in DB.MIGRATION_1*  (verified via INFORMATION_SCHEMA)

                ## Parity
                PASS:             1 / 3
                FAIL:             1  (details above if any)
                Not verified:     1  (no extract; details above)

                ## Next steps
                - Find out why rows differ. parity.json lists them for each object that fails.
                - Give each unverified object what parity.json says that it lacks, or waive it in snowmig.waivers.
                - Review the deliberate changes. conversion.json lists the rules of each object.
                """);

        Verdict unread = Verdict.unread("dbo.Orders", Status.NOT_VERIFIED, "/in/dbo.Orders.csv, line 2: Not a date.");
        assertThat(new Dashboard(conversion, deployment, new ParityResult(1, List.of(unread))).text())
                .contains("(an extract cannot be read; details above)");
    }

    @Test
    void theJunitReportKeepsNamesAsTextAndPassesNothingUnverified() throws Exception {
        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(JunitReport.of(PARITY).getBytes(StandardCharsets.UTF_8)))
                .getDocumentElement();

        assertThat(Stream.of("tests", "failures", "errors", "skipped").map(suite::getAttribute))
                .containsExactly("3", "1", "1", "0");
        Element failed = (Element) suite.getElementsByTagName("failure").item(0).getParentNode();
        assertThat(failed.getAttribute("name")).isEqualTo(AWKWARD.replace('\u0001', '\uFFFD'));
        assertThat(failed.getTextContent()).contains("1.00", "1.01");
    }
}
