package io.snowmig.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.snowmig.bind.Options;
import io.snowmig.catalog.Catalog;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.inventory.Estate;
import io.snowmig.layer.Layering;
import io.snowmig.load.LoadSettings;
import io.snowmig.result.ConvertedObject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The size of a procedure's model, how it is materialized, and what a refusal says. */
class ProceduresTest {
    private static final String ORDERS = "CREATE TABLE dbo.Orders (ID int PRIMARY KEY, Total int)\nGO\n";
    private static final String REPORTS = ORDERS
            + "CREATE PROCEDURE dbo.Daily AS SELECT ID FROM dbo.Orders\nGO\nCREATE PROCEDURE dbo.Weekly AS SELECT Total FROM dbo.Orders\nGO\nCREATE VIEW dbo.Totals AS SELECT Total FROM dbo.Orders";

    private static final List<String> STATEMENTS = List.of(
            "INSERT #t SELECT ID + %d, Total FROM dbo.Orders WHERE Total > @limit",
            "UPDATE #t SET Total = Total + @limit WHERE ID > %d",
            "SELECT @limit = @limit + MAX(Total) FROM #t WHERE ID <> %d",
            "IF @limit > %d DELETE #t WHERE Total < @limit ELSE SET @limit = @limit * @limit",
            "MERGE #t AS t USING dbo.Orders AS o ON o.ID = t.ID WHEN MATCHED THEN UPDATE SET Total = o.Total WHEN NOT MATCHED THEN INSERT VALUES (o.ID, %d);",
            "IF @@ROWCOUNT = %d RETURN",
            "UPDATE t SET Total = o.Total FROM #t AS t JOIN dbo.Orders AS o ON o.Total = t.ID + %d",
            "SET @limit = @limit + @limit + %d");

    @TempDir
    Path project;

    @Test
    void aModelGrowsInStepWithItsProcedure() {
        int small = modelSize(200);
        assertThat(modelSize(2000)).isBetween(9 * small, 11 * small);
    }

    @Test
    void theUserChoosesMaterializationsAndALaterItemWins() {
        Draft draft = draft(
                REPORTS,
                new ProcedureSettings(
                        List.of(), List.of("dbo.*=view", "[weekly]=TABLE", "Totals = table"), table -> 0));
        assertThat(model(draft, "dbo.Daily")).contains("materialized='view'");
        assertThat(model(draft, "dbo.Weekly")).contains("materialized='table'");
        assertThat(model(draft, "dbo.Totals")).contains("materialized='table'");
    }

    @Test
    void aLargeReportGetsAdviceUntilTheUserHasChosen() {
        Draft draft = draft(
                REPORTS,
                new ProcedureSettings(
                        List.of(),
                        List.of("Weekly=table"),
                        table -> table.name().equals("Orders") ? 2_500_000 : 0));
        assertThat(object(draft, "dbo.Daily").findings())
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains("dbo.Orders", "2,500,000");
        assertThat(object(draft, "dbo.Weekly").findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "Daily, schema.object=view",
        "Daily=incremental, suppliedModels",
        "Orders=view, matches no view or procedure"
    })
    void aWrongMaterializationIsNamed(String item, String words) {
        assertThatThrownBy(() -> draft(REPORTS, new ProcedureSettings(List.of(), List.of(item), table -> 0)))
                .isInstanceOf(SnowmigException.class)
                .hasMessageContaining(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            EXEC ('SELECT ID FROM ' + @table)                | DYNAMIC_SQL           | it is: SELECT ID FROM Orders
            EXEC ('SELECT ID FROM ' + @table)                | DYNAMIC_SQL           | add dbo.P to snowmig.acceptDynamicSql
            EXEC msdb.dbo.sp_send_dbmail @recipients = 'a@b' | SIDE_EFFECT           | Snowflake alert
            EXEC far.sales.dbo.Refresh                       | LINKED_SERVER         | far.sales.dbo.Refresh
            EXEC ('SELECT 1') AT far                         | LINKED_SERVER         | linked server far
            CREATE SYNONYM dbo.S FOR dbo.Orders              | UNSUPPORTED_STATEMENT | CREATE SYNONYM dbo.S
            SET DATEFORMAT ydm                               | UNSUPPORTED_STATEMENT | SET DATEFORMAT ydm
            WHILE RAND() < 0.5 SELECT 1 AS One               | UNSUPPORTED_STATEMENT | result set of its own
            """)
    void aRefusalNamesItsStatementAndTheCure(String statement, Code code, String words) {
        Draft draft = draft(
                ORDERS + "CREATE PROCEDURE dbo.P @table sysname = 'Orders' AS\n" + statement
                        + "\nSELECT ID FROM dbo.Orders",
                ProcedureSettings.DEFAULTS);
        Finding finding = object(draft, "dbo.P").findings().get(0);
        assertThat(finding.code()).isEqualTo(code);
        assertThat(finding.message()).contains(words);
        assertThat(finding.sourceLine()).isEqualTo(statement);
    }

    @Test
    void acceptedTextBringsWhatItReadsAndWritesAlong() {
        Draft draft = draft(
                ORDERS
                        + "CREATE TABLE dbo.Copies (ID int)\nGO\nCREATE PROCEDURE dbo.Copy @from sysname = 'Orders' AS EXEC ('TRUNCATE TABLE Copies; INSERT Copies SELECT ID FROM ' + @from)",
                new ProcedureSettings(List.of("true"), List.of(), table -> 0));
        assertThat(object(draft, "dbo.Copy").status()).isEqualTo(ConvertedObject.Status.CONVERTED);
        assertThat(model(draft, "dbo.Copies")).contains("materialized='table'", "ref('stg_orders')");
    }

    private int modelSize(int statements) {
        String body = IntStream.range(0, statements)
                .mapToObj(i -> STATEMENTS.get(i % STATEMENTS.size()).replace("%d", Integer.toString(1000 + i)))
                .collect(Collectors.joining("\n"));
        return model(
                        draft(
                                ORDERS
                                        + "CREATE PROCEDURE dbo.Long @limit int = 5 AS\nCREATE TABLE #t (ID int, Total int)\n"
                                        + body + "\nSELECT ID, Total FROM #t",
                                ProcedureSettings.DEFAULTS),
                        "dbo.Long")
                .length();
    }

    private Draft draft(String script, ProcedureSettings procedures) {
        Catalog catalog = Estate.parse(script).catalog();
        return Converter.draft(
                catalog,
                catalog.objects(),
                new ConvertSettings(
                        project, Options.DEFAULTS, null, null, Layering.MEDALLION, LoadSettings.DEFAULTS, procedures),
                Log.SILENT);
    }

    private static ConvertedObject object(Draft draft, String name) {
        return draft.conversion().objects().stream()
                .filter(object -> object.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static String model(Draft draft, String name) {
        ConvertedObject object = object(draft, name);
        assertThat(object.models()).as("%s", object.findings()).isNotEmpty();
        return object.models().stream().map(draft.files()::get).collect(Collectors.joining());
    }
}
