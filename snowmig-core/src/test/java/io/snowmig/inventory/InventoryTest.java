package io.snowmig.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.snowmig.catalog.ObjectKind;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Log;
import io.snowmig.read.SourceSettings;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InventoryTest {
    private static final Estate ESTATE = Estate.parse("""
            CREATE TABLE Sales.[Order Details] (id int PRIMARY KEY)
            CREATE TABLE dbo.notes_old (id int REFERENCES Sales.[Order Details])
            CREATE SYNONYM lines FOR Sales.[Order Details]
            INSERT lines VALUES (9) TRUNCATE TABLE lines
            INSERT Sales.[Order Details] VALUES (1), (2) INSERT lines SELECT 3
            INSERT nowhere VALUES (1)
            GO
            CREATE TRIGGER audit ON Sales.[Order Details] AFTER DELETE AS SELECT * FROM deleted
            GO
            CREATE VIEW [a, b] AS SELECT * FROM lines JOIN stage.gone ON 1 = 1
            """);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            order details                    | audit, Order Details
            [SALES].[Order Details], !audit  | Order Details
            Sales.*                          | audit, Order Details
            lines                            | audit, Order Details
            dbo.[a, b]                       | a, b, audit, Order Details
            !*_old                           | a, b, audit, Order Details
            dbo.*, !Sales.*, !notes_???      | a, b, Order Details
            notes_old,                       | notes_old
            """)
    void theScopeBringsWhatItNeeds(String patterns, String expected) {
        assertThat(Scope.select(ESTATE.catalog(), patterns).stream()
                        .map(object -> object.name().name())
                        .collect(Collectors.joining(", ")))
                .isEqualTo(expected);
    }

    @Test
    void aScopeThatChoosesNothingIsAnError() {
        assertThatThrownBy(() -> Scope.select(ESTATE.catalog(), "Sales.*, note_old"))
                .hasMessageContainingAll("'note_old'", "are dbo.notes_old");
        assertThatThrownBy(() -> Scope.select(ESTATE.catalog(), "!*")).hasMessageContaining("leaves no object");
    }

    @Test
    void listsObjectsAndWhatIsMissing() throws IOException {
        Inventory inventory = Inventory.of(ESTATE, Scope.select(ESTATE.catalog(), null), ESTATE.catalog());
        assertThat(inventory.objects())
                .extracting(Inventory.Item::name, Inventory.Item::line, Inventory.Item::rows, Inventory.Item::dependsOn)
                .containsExactly(
                        tuple("dbo.a, b", 10, null, List.of("Sales.Order Details")),
                        tuple("dbo.notes_old", 2, 0L, List.of()),
                        tuple("Sales.audit", 8, null, List.of("Sales.Order Details")),
                        tuple("Sales.Order Details", 1, 3L, List.of()));
        assertThat(String.join("\n", inventory.summary()))
                .contains(
                        "2 tables with 3 rows: dbo.notes_old, Sales.Order Details (3)",
                        "1 synonym",
                        "script.sql:6: MISSING_OBJECT",
                        "1 table used but not defined: stage.gone",
                        "FROM INFORMATION_SCHEMA.COLUMNS");
        ObjectMapper json = new ObjectMapper();
        assertThat(json.readValue(json.writeValueAsString(inventory), Inventory.class))
                .isEqualTo(inventory);
    }

    @Test
    void doesNotTakeAnotherDatabaseForItsOwnButSaysSo() {
        Estate estate = Estate.parse("CREATE TABLE t (n int)\nGO\nCREATE VIEW v AS SELECT n FROM Other.dbo.t");
        Inventory inventory = Inventory.of(estate, Scope.select(estate.catalog(), "v"), estate.catalog());
        assertThat(inventory.missing()).containsExactly("Other.dbo.t");
        assertThat(inventory.findings()).extracting(Finding::code).containsExactly(Code.UNKNOWN_DATABASE);
    }

    @Test
    void namesTheMissingTableBehindASynonym() {
        Estate estate = Estate.parse("CREATE SYNONYM nick FOR Stage.dbo.t\nGO\nCREATE VIEW v AS SELECT n FROM nick");
        assertThat(estate.catalog()
                        .resolve(List.of("nick"), Sources.object(estate, "v").name()))
                .isEmpty();
        assertThat(Inventory.of(estate, Scope.select(estate.catalog(), null), estate.catalog())
                        .missing())
                .containsExactly("Stage.dbo.t");
    }

    @Test
    void aSecurityPolicyComesWithItsTable() {
        Estate estate = Estate.parse("""
                CREATE TABLE t (n int)
                GO
                CREATE FUNCTION allowed (@n int) RETURNS TABLE AS RETURN SELECT 1 ok
                GO
                CREATE SECURITY POLICY p ADD FILTER PREDICATE [dbo].[allowed](n) ON dbo.t WITH (STATE = ON)
                """);
        assertThat(Scope.select(estate.catalog(), "t"))
                .extracting(object -> object.name().name())
                .containsExactly("allowed", "p", "t");
    }

    @ParameterizedTest
    @CsvSource({
        "northwind, 13, 16, 7, 0, 3308",
        "pubs, 11, 1, 4, 0, 255",
        "chinook, 11, 0, 0, 0, 15607",
        "adventureworks, 71, 20, 10, 11, 1",
        "adventureworks-dw, 31, 5, 0, 3, 1",
        "wide-world-importers, 54, 26, 136, 11, 0",
        "wide-world-importers-dw, 30, 0, 21, 1, 0"
    })
    void readsThePublishedEstates(String name, long tables, long views, long procedures, long functions, long rows) {
        Estate estate = Estate.read(SourceSettings.of(Sources.shared("estates/" + name + "/sql")), Log.SILENT);
        Inventory inventory = Inventory.of(estate, Scope.select(estate.catalog(), null), estate.catalog());
        assertThat(inventory.findings()).isEmpty();
        assertThat(inventory.missing()).isEmpty();
        assertThat(Stream.of(ObjectKind.TABLE, ObjectKind.VIEW, ObjectKind.PROCEDURE, ObjectKind.FUNCTION)
                        .map(kind -> inventory.objects().stream()
                                .filter(item -> item.kind() == kind)
                                .count()))
                .containsExactly(tables, views, procedures, functions);
        assertThat(inventory.objects().stream()
                        .mapToLong(item -> Objects.requireNonNullElse(item.rows(), 0L))
                        .sum())
                .isEqualTo(rows);
    }
}
