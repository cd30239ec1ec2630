package io.snowmig.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.snowmig.bind.Options;
import io.snowmig.compile.RehearsedEstate;
import io.snowmig.convert.MadeTables;
import io.snowmig.diagnostic.Code;
import io.snowmig.inventory.Estate;
import io.snowmig.inventory.Inventory;
import io.snowmig.inventory.Scope;
import io.snowmig.result.ConvertedObject;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How each kind of load is built, and what its first build gives. */
class StrategyTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            materialized='table' | TRUNCATE TABLE A; INSERT A SELECT * FROM Src
            materialized='table' | DELETE A; INSERT A SELECT * FROM Src; UPDATE A SET V = 0
            'append'             | INSERT A SELECT * FROM Src WHERE ID > (SELECT MAX(ID) FROM A)
            'merge'              | UPDATE A SET V = s.V FROM Src s WHERE s.ID = A.ID; INSERT A SELECT * FROM Src
            'delete+insert'      | DELETE A WHERE ID IN (SELECT ID FROM Src); INSERT A SELECT ID, V, At FROM Src
            'insert_overwrite'   | DELETE A WHERE ID IN (SELECT ID FROM Src); INSERT A SELECT ID, V, At FROM Src WHERE V > 0
            'insert_overwrite'   | DELETE A WHERE ID IN (SELECT V FROM Src); INSERT A SELECT ID, V, At FROM Src
            'insert_overwrite'   | UPDATE A SET ID = ID + 100; INSERT A SELECT * FROM Src
            'insert_overwrite'   | IF EXISTS (SELECT * FROM Src) TRUNCATE TABLE A; INSERT A SELECT * FROM Src
            'insert_overwrite'   | INSERT B SELECT * FROM A; TRUNCATE TABLE A; INSERT A SELECT * FROM Src
            """)
    void theStrategyIsOneThatGivesTheSameRows(String config, String body) {
        Converted work = new Converted(folder);
        work.convert("CREATE PROCEDURE p AS " + body);

        assertThat(work.model("A")).contains(config).doesNotContain("hook");
        assertThat(work.model("A").contains("full_refresh=false")).isEqualTo(!config.contains("table"));
        assertThat(work.isLanded("A")).isFalse();
        assertThat(work.object("p").yieldsRows()).isFalse();
    }

    @Test
    void theFirstBuildStartsFromTheDumpAndFailsWhereSqlServerWould() throws IOException, SQLException {
        RehearsedEstate estate = RehearsedEstate.of("""
                CREATE TABLE Src (Code varchar(5) NULL, V int NULL)
                CREATE TABLE Twice (Code varchar(5) NULL UNIQUE)
                CREATE TABLE Taken (V int NOT NULL PRIMARY KEY)
                CREATE TABLE Lacking (V int NOT NULL)
                CREATE TABLE Keyed (K int IDENTITY(5, 5) PRIMARY KEY, V int NULL)
                CREATE TABLE Open1 (Code varchar(5) NULL, V int NULL)
                CREATE UNIQUE INDEX one ON Open1 (Code) WHERE V IS NULL
                CREATE TABLE Open2 (Code varchar(5) NULL, V int NULL)
                CREATE UNIQUE INDEX one ON Open2 (Code) WHERE V IS NULL
                INSERT Open1 VALUES ('a', 0)
                INSERT Open2 VALUES ('a', NULL)
                INSERT Src VALUES ('a', 1), ('A ', NULL)
                INSERT Taken VALUES (1)
                INSERT Keyed (V) VALUES (8), (9)
                GO
                CREATE PROCEDURE p AS
                INSERT Twice SELECT Code FROM Src
                INSERT Taken SELECT V FROM Src WHERE V = 1
                INSERT Lacking SELECT V FROM Src
                INSERT Open1 SELECT * FROM Src
                INSERT Open2 SELECT * FROM Src
                DELETE Keyed WHERE V = 9
                INSERT Keyed SELECT V FROM Src WHERE V = 1
                """, folder);

        assertThat(estate.export(estate.object("dbo.Keyed")).get(0)).containsExactlyInAnyOrder("K,V", "5,8", "15,1");
        assertThat(estate.object("dbo.Keyed").outputs().get(0).surrogate()).isEqualTo("K");
        assertThat(estate.export(estate.object("dbo.Open1")).get(0)).hasSize(4);
        Map.of(
                        "Open2",
                        "repeat the key Code",
                        "Twice",
                        "snowmig.dedupeBy",
                        "Taken",
                        "repeat the key V",
                        "Lacking",
                        "gets NULL")
                .forEach((table, message) -> assertThatThrownBy(() -> estate.export(estate.object("dbo." + table)))
                        .rootCause()
                        .hasMessageContaining(message));
    }

    @Test
    void aRowThatBreaksACheckConstraintFailsTheBuild() throws IOException, SQLException {
        RehearsedEstate estate = RehearsedEstate.of("""
                CREATE TABLE Src (Code varchar(5) NULL, V int NULL)
                CREATE TABLE Added (V int CONSTRAINT CK_Large CHECK (V > 1))
                CREATE TABLE Changed (V int CHECK (V  BETWEEN 1 AND 5))
                CREATE TABLE Fine (Code varchar(5) CHECK (Code IN ('A')), V int CHECK (V > 0))
                CREATE TABLE Untrusted (V int)
                CREATE TABLE UntrustedBroken (V int)
                CREATE TABLE Disabled (V int CONSTRAINT off1 CHECK (V > 1))
                CREATE TABLE Lifted (V int CONSTRAINT off2 CHECK (V > 1))
                CREATE TABLE Revalidated (V int CONSTRAINT off3 CHECK (V > 1))
                CREATE TABLE Opaque (V int CHECK (CHECKSUM(V) > 1))
                INSERT Src VALUES ('a', 1), ('A ', NULL)
                INSERT Changed VALUES (5)
                INSERT Untrusted VALUES (-1)
                INSERT UntrustedBroken VALUES (-1)
                ALTER TABLE Untrusted WITH NOCHECK ADD CHECK (V > 0)
                ALTER TABLE UntrustedBroken WITH NOCHECK ADD CONSTRAINT CK_Late CHECK (V > 1)
                ALTER TABLE Disabled NOCHECK CONSTRAINT off1
                GO
                CREATE PROCEDURE p AS
                INSERT Added SELECT V FROM Src
                UPDATE Changed SET V = V + 1
                INSERT Fine SELECT * FROM Src
                DELETE Untrusted WHERE V = 1 INSERT Untrusted SELECT V FROM Src
                DELETE UntrustedBroken WHERE V = 1 INSERT UntrustedBroken SELECT V FROM Src
                INSERT Disabled SELECT V FROM Src
                ALTER TABLE Lifted NOCHECK CONSTRAINT ALL
                ALTER TABLE Revalidated NOCHECK CONSTRAINT off3
                INSERT Lifted SELECT V FROM Src
                INSERT Revalidated SELECT V FROM Src
                ALTER TABLE Lifted CHECK CONSTRAINT ALL
                ALTER TABLE Revalidated WITH CHECK CHECK CONSTRAINT ALL
                INSERT Opaque SELECT V FROM Src
                """, folder);

        Map.of("Added", "CK_Large", "Changed", "V BETWEEN 1 AND 5", "UntrustedBroken", "CK_Late", "Revalidated", "off3")
                .forEach((table, check) -> assertThatThrownBy(() -> estate.export(estate.object("dbo." + table)))
                        .rootCause()
                        .hasMessageContaining("breaks the CHECK constraint " + check));
        assertThat(estate.export(estate.object("dbo.Untrusted")).get(0))
                .containsExactlyInAnyOrder("V", "-1", "1", "\\N");
        for (String table : List.of("Fine", "Disabled", "Lifted", "Opaque")) {
            ConvertedObject object = estate.object("dbo." + table);
            assertThat(estate.export(object).get(0)).hasSize(3);
            assertThat(object.findings().stream().anyMatch(finding -> finding.code() == Code.UNTESTED_CHECK))
                    .as(table)
                    .isEqualTo(table.matches("Lifted|Opaque"));
        }
    }

    @Test
    void aProcedureMayDefineTheTablesThatItFills() throws IOException, SQLException {
        RehearsedEstate estate = RehearsedEstate.of("""
                CREATE TABLE Src (ID int, Price money)
                INSERT Src VALUES (1, 2.5), (2, 4)
                GO
                CREATE PROCEDURE MakeSecond AS
                DROP TABLE IF EXISTS Second
                CREATE TABLE Second (No int IDENTITY(3, 1) PRIMARY KEY, Whole int, Origin char(2) DEFAULT 'x')
                INSERT Second (Whole) SELECT Twice FROM First ORDER BY ID
                GO
                CREATE PROCEDURE MakeFirst @factor int = 2 AS
                SELECT ID, Price INTO #all FROM Src
                IF OBJECT_ID('dbo.First') IS NOT NULL DROP TABLE dbo.First
                SELECT ID, Price * @factor AS Twice INTO dbo.First FROM #all
                ALTER TABLE First ADD CONSTRAINT k UNIQUE (ID)
                GO
                CREATE VIEW shown AS SELECT * FROM Second
                """, folder);

        assertThat(estate.export(estate.object("dbo.First")).get(0))
                .containsExactlyInAnyOrder("ID,Twice", "1,5.0000", "2,8.0000");
        assertThat(estate.export(estate.object("dbo.shown")).get(0))
                .containsExactlyInAnyOrder("No,Whole,Origin", "3,5,\"x \"", "4,8,\"x \"");
    }

    @Test
    void aWriteThatIsAlwaysRolledBackIsRefusedAsSuch() {
        Converted estate = new Converted(folder);
        estate.convert("CREATE PROCEDURE p AS BEGIN TRAN; INSERT A SELECT * FROM Src; ROLLBACK");

        assertThat(estate.object("p").findings().get(0).message()).contains("rolled back");
        assertThat(estate.isLanded("A")).isTrue();
    }

    @Test
    void aTableThatAProcedureDefinesIsInTheInventory() {
        Estate estate =
                Estate.parse("CREATE PROCEDURE p AS SELECT 1 AS N INTO Made\nGO\nCREATE VIEW v AS SELECT N FROM Made");

        Inventory inventory = Inventory.of(
                estate, Scope.select(estate.catalog(), "v"), MadeTables.in(estate.catalog(), Options.DEFAULTS));
        assertThat(inventory.objects()).extracting(Inventory.Item::name).containsExactly("dbo.v", "dbo.Made");
        assertThat(inventory.missing()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        'id'          | MERGE D USING Src s ON s.ID = D.ID WHEN NOT MATCHED THEN INSERT (ID, V) VALUES (s.ID, s.V);
        'id', 'since' | UPDATE D SET V = 0 INSERT D SELECT * FROM Src
        """)
    void aHashedKeyTellsTheVersionsOfARowApart(String fields, String body) {
        Converted work = new Converted(folder);
        work.settings = new LoadSettings(List.of(), List.of(), List.of(), true, table -> false);
        work.convert(
                "CREATE TABLE D (K int IDENTITY PRIMARY KEY, ID int, V int, Since datetime);; CREATE PROCEDURE p AS "
                        + body);

        assertThat(work.model("D")).contains("snowmig_surrogate_key([" + fields + "])");
    }

    @Test
    void aReferenceToAHashedKeyIsFoundByItsForeignKeyOrByItsNameAndOrigin() {
        Converted work = new Converted(folder);
        work.settings = new LoadSettings(List.of(), List.of(), List.of(), true, table -> false);
        work.convert("""
                CREATE TABLE DimShop (ID int IDENTITY PRIMARY KEY, Code int UNIQUE, Parent int REFERENCES DimShop);;
                CREATE TABLE Fact (ToShopID int, Seller int REFERENCES DimShop, SourceShopID int, OrderID int);;
                CREATE PROCEDURE p AS
                INSERT DimShop (Code) SELECT ID FROM Src
                INSERT Fact SELECT d.ID, d.ID, s.ID, d.ID FROM Src s JOIN DimShop d ON d.Code = s.ID
                """);

        assertThat(work.read("models/gold/fact_hashed.sql"))
                .contains(
                        "dim_shop_hash_key as to_shop_id",
                        "dim_shop_hash_key as seller",
                        "fact.source_shop_id,",
                        "fact.order_id");
        assertThat(work.read("models/gold/dim_shop_hashed.sql"))
                .contains("dim_shop.dim_shop_hash_key as id", "dim_shop_2.dim_shop_hash_key as parent");
    }

    @Test
    void aWatermarkMovesOnlyOnceItsRowsAreLoaded() {
        Converted work = new Converted(folder);
        work.convert("""
                CREATE TABLE Mark (At datetime);;
                CREATE PROCEDURE p AS DECLARE @now datetime = GETDATE()
                TRUNCATE TABLE B INSERT B SELECT * FROM Src WHERE At > (SELECT At FROM Mark) AND At <= @now
                UPDATE Mark SET At = @now
                INSERT A SELECT * FROM B
                """);

        assertThat(work.model("Mark"))
                .contains("depends_on: {{ ref('a') }}", "full_refresh=false", "snowmig_run_started()");
        assertThat(work.model("B")).contains("ref('mark_before')", "snowmig_run_started()");
        assertThat(work.isLanded("Mark")).isTrue();
    }

    @Test
    void aParameterIsAVarUnlessItOnlyFeedsALog() {
        Converted work = new Converted(folder);
        work.convert("""
                CREATE TABLE Runs (RunID int, At datetime);;
                CREATE PROCEDURE p @RunID int, @Least int AS
                INSERT Runs VALUES (@RunID, GETDATE()) INSERT A SELECT * FROM Src INSERT B SELECT * FROM Src WHERE V > @Least;;
                CREATE VIEW v AS SELECT ID FROM B
                """);

        assertThat(work.model("B")).contains("var('p__least', none)");
        assertThat(work.object("v").unverifiable()).contains("@Least");
        assertThat(work.object("A").unverifiable()).isNull();
        assertThat(work.object("p").findings())
                .noneMatch(finding -> finding.message().contains("@RunID"));
    }

    @Test
    void settingsThatCannotBeUsedSayWhy() {
        Converted work = new Converted(folder);
        String load = "CREATE PROCEDURE p AS TRUNCATE TABLE A INSERT A SELECT * FROM Src";
        work.settings = new LoadSettings(List.of(), List.of("Src.Nope"), List.of(), false, table -> false);
        assertThatThrownBy(() -> work.convert(load))
                .hasMessage("dbo.Src has no column Nope. Correct snowmig.dedupeBy.");

        work.settings = new LoadSettings(List.of(), List.of(), List.of("A.At=soon"), false, table -> false);
        assertThatThrownBy(() -> work.convert(load)).hasMessageContaining("snowmig.lookback=A.At=soon");

        work.settings = new LoadSettings(List.of(), List.of("At"), List.of("3 days"), false, table -> false);
        work.convert(load);
        assertThat(work.object("A").rules()).contains("dedupe-by").doesNotContain("lookback");
        assertThat(work.warnings).anyMatch(warning -> warning.startsWith("snowmig.lookback changes no model"));
    }

    @Test
    void tablesShareALongChainOfSteps() throws IOException, SQLException {
        IntFunction<String> step = i -> "UPDATE #n SET N = N * 2 INSERT T" + i + " SELECT N FROM #n\n";
        RehearsedEstate estate = RehearsedEstate.of(
                IntStream.rangeClosed(1, 20)
                                .mapToObj(i -> "CREATE TABLE T" + i + " (N int)\n")
                                .collect(Collectors.joining())
                        + IntStream.rangeClosed(1, 20)
                                .mapToObj(step)
                                .collect(Collectors.joining(
                                        "", "GO\nCREATE PROCEDURE p AS SELECT 1 AS N INTO #n\n", "")),
                folder);

        assertThat(estate.export(estate.object("dbo.T20")).get(0)).containsExactly("N", "1048576");
        assertThat(estate.text(estate.object("dbo.T20")).split(" as \\(\n")).hasSizeLessThan(10);
    }

    @Test
    void aLongLoadGivesAModelOfLinearSize() {
        Converted work = new Converted(folder);
        IntUnaryOperator size = statements -> {
            work.convert("CREATE PROCEDURE p AS "
                    + "INSERT B SELECT * FROM Src; UPDATE B SET V = V + 1 WHERE ID > 3;".repeat(statements / 2));
            return work.model("B").length();
        };

        assertThat(size.applyAsInt(2000)).isLessThan(11 * size.applyAsInt(200));
    }
}
