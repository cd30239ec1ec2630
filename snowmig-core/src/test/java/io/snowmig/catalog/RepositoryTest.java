package io.snowmig.catalog;

import static io.snowmig.inventory.Sources.columns;
import static io.snowmig.inventory.Sources.dependencies;
import static io.snowmig.inventory.Sources.findings;
import static io.snowmig.inventory.Sources.names;
import static io.snowmig.inventory.Sources.object;
import static io.snowmig.inventory.Sources.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.diagnostic.Code;
import io.snowmig.inventory.Estate;
import io.snowmig.inventory.Sources;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepositoryTest {
    @TempDir
    Path source;

    @Test
    void aDropActsOnlyInItsFile() {
        Estate estate = Sources.read(
                source,
                "a.sql",
                """
                        IF OBJECT_ID('t') IS NOT NULL DROP TABLE t
                        CREATE TABLE t (old int)
                        DROP TABLE t
                        CREATE TABLE t (id int CONSTRAINT pk PRIMARY KEY)
                        CREATE TABLE scratch (n int)
                        GO
                        CREATE TRIGGER on_scratch ON scratch AFTER INSERT AS RETURN
                        GO
                        DROP TABLE scratch
                        IF OBJECT_ID('t', 'V') IS NOT NULL DROP VIEW t
                        """,
                "keys.sql",
                "ALTER TABLE t DROP CONSTRAINT pk",
                "undo.sql",
                "ALTER TABLE t DROP COLUMN id DROP TABLE t");
        assertThat(names(estate)).containsExactly("dbo.t");
        assertThat(table(estate, "t").primaryKey()).containsExactly("id");
    }

    @Test
    void anAlterReplacesWhatCameBeforeItInItsFileAndAnyStub() {
        Estate estate = Sources.read(
                source,
                "a.sql",
                "CREATE VIEW v AS SELECT 1 x\nGO\nALTER VIEW v AS SELECT 2 x\nGO\nALTER PROC p AS SELECT 3",
                "b.sql",
                "IF OBJECT_ID('p') IS NULL EXEC ('CREATE PROC p AS RETURN')");
        assertThat(object(estate, "v").span().text()).contains("2");
        assertThat(object(estate, "p")).isInstanceOf(Definition.Module.class);
        assertThat(object(estate, "p").span().text()).contains("3");
    }

    @Test
    void equalDefinitionsAreOneAndDifferentOnesAreReported() {
        Estate estate = Sources.read(
                source,
                "a.sql",
                "CREATE TABLE t (id int NOT NULL) ALTER TABLE t ADD PRIMARY KEY (id)\nGO\nCREATE VIEW same AS SELECT 1 x\nGO\nCREATE VIEW other AS SELECT 1 x",
                "b.sql",
                "CREATE OR ALTER VIEW [dbo].[Same] AS /* copy */ select 1 AS x\nGO\nALTER VIEW other AS SELECT 2 x\nGO\nCREATE TABLE dbo.t (id int PRIMARY KEY)");
        assertThat(object(estate, "same")).isInstanceOf(Definition.Module.class);
        assertThat(table(estate, "t").primaryKey()).containsExactly("id");
        assertThat(((Definition.Broken) object(estate, "other")).findings())
                .hasSize(2)
                .allSatisfy(finding -> {
                    assertThat(finding.code()).isEqualTo(Code.DUPLICATE_DEFINITION);
                    assertThat(finding.message()).contains("a.sql:5", "b.sql:3");
                });
    }

    @ParameterizedTest
    @CsvSource({"a.sql, b.sql, c.sql", "c.sql, b.sql, a.sql", "b.sql, c.sql, a.sql"})
    void altersApplyInAnyOrder(String create, String add, String alter) {
        Estate estate = Sources.read(
                source,
                create,
                "CREATE TABLE t (id int NOT NULL CONSTRAINT pk PRIMARY KEY)",
                add,
                "ALTER TABLE t ADD n int NOT NULL ALTER TABLE t DROP CONSTRAINT pk ALTER TABLE t ADD CONSTRAINT pk PRIMARY KEY (id, n)",
                alter,
                "ALTER TABLE t ALTER COLUMN n bigint NOT NULL");
        assertThat(columns(estate, "t")).containsExactly("id int not null", "n bigint not null");
        assertThat(table(estate, "t").primaryKey()).containsExactly("id", "n");
    }

    @Test
    void twoTypesForOneColumnAreReported() {
        Estate estate = Sources.read(
                source,
                "a.sql",
                "CREATE TABLE t (id int)",
                "b.sql",
                "ALTER TABLE t ADD n int",
                "c.sql",
                "ALTER TABLE t ADD n date");
        assertThat(object(estate, "t")).isInstanceOf(Definition.Broken.class);
    }

    @Test
    void aFileWithoutUseBelongsToTheOnlyUserDatabase() {
        Estate estate = Sources.read(
                source,
                "a.sql",
                "USE master CREATE DATABASE Shop\nGO\nCREATE PROC helper AS RETURN\nGO\nUSE shop CREATE TABLE t (n int)",
                "b.sql",
                "CREATE VIEW v AS SELECT n FROM SHOP..t",
                "query.sql",
                "USE Elsewhere SELECT * FROM x");
        assertThat(names(estate)).containsExactly("master.dbo.helper", "dbo.t", "dbo.v");
        assertThat(object(estate, "v").name().database()).isEqualTo("Shop");
        assertThat(dependencies(estate, "v")).containsExactly("dbo.t");
        assertThat(names(Estate.parse("USE tempdb CREATE TABLE t (n int)"))).containsExactly("dbo.t");
    }

    @Test
    void amongSeveralDatabasesAFileIsPlacedByItsFolderOrItsNamesOrReported() {
        Estate estate = Sources.read(
                source,
                "a.sql",
                "USE One CREATE TABLE t (n int) USE Two CREATE TABLE u (n int)",
                "one/b.sql",
                "CREATE TABLE by_folder (n int)",
                "c.sql",
                "CREATE VIEW by_name AS SELECT n FROM u",
                "d.sql",
                "CREATE TABLE lost (n int)");
        assertThat(names(estate))
                .containsExactly("default.dbo.lost", "One.dbo.by_folder", "One.dbo.t", "Two.dbo.by_name", "Two.dbo.u");
        assertThat(findings(estate)).containsExactly("d.sql:1 UNKNOWN_DATABASE");
    }

    @Test
    void foldersAreDatabasesWhereThreePartNamesLeadIntoThem() {
        Estate estate = Sources.read(
                source,
                "shop/servers/Audit/Tables/log.sql",
                "CREATE TABLE t (n int)",
                "shop/servers/Shop/Tables/t.sql",
                "CREATE TABLE t (m int)",
                "shop/servers/Shop/Views/v.sql",
                "CREATE VIEW v AS SELECT n, m FROM AUDIT.dbo.t AS a CROSS JOIN t",
                "shop/servers/Shop/Views/w.sql",
                "CREATE VIEW w AS SELECT n FROM Shop..v");
        assertThat(names(estate)).containsExactly("Audit.dbo.t", "Shop.dbo.t", "Shop.dbo.v", "Shop.dbo.w");
        assertThat(dependencies(estate, "Shop.dbo.v")).containsExactly("Audit.dbo.t", "Shop.dbo.t");
        assertThat(findings(estate)).hasSize(2).allMatch(finding -> finding.endsWith("UNKNOWN_DATABASE"));
    }

    @Test
    void aFolderIsADatabaseBesideOneThatIsNamed() {
        Estate estate = Sources.read(
                source,
                "Audit/log.sql",
                "CREATE TABLE t (n int)",
                "database.sql",
                "CREATE DATABASE Shop",
                "tables/u.sql",
                "CREATE TABLE u (n int)",
                "views/v.sql",
                "CREATE VIEW v AS SELECT n FROM Audit.dbo.t UNION SELECT n FROM u");
        assertThat(dependencies(estate, "Shop.dbo.v")).containsExactly("Audit.dbo.t", "Shop.dbo.u");
    }

    @Test
    void foldersBetweenWhichShortNamesLeadAreNotDatabases() {
        Estate estate = Sources.read(
                source,
                "Sales/orders.sql",
                "CREATE TABLE Sales.Orders (n int)",
                "Reports/near.sql",
                "CREATE VIEW Reports.Near AS SELECT n FROM Sales.Orders",
                "Reports/far.sql",
                "CREATE VIEW Reports.Far AS SELECT n FROM Sales.Sales.Orders");
        assertThat(names(estate)).containsExactly("Reports.Far", "Reports.Near", "Sales.Orders");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT * FROM a, dbo.b                                                | dbo.b s.a
            SELECT * FROM b WHERE EXISTS (SELECT dbo.f(n) FROM nick)              | dbo.a dbo.b dbo.f
            WITH b AS (SELECT * FROM a) SELECT * FROM b                           | s.a
            WITH x AS (SELECT * FROM b), b AS (SELECT * FROM x) SELECT * FROM b   | dbo.b
            WITH b AS (SELECT 1 n) SELECT * FROM b; SELECT * FROM b               | dbo.b
            UPDATE b SET n = 1 FROM dbo.a b                                       | dbo.a
            DELETE b FROM #t b JOIN @t a ON 1 = 1                                 |
            INSERT b EXEC dbo.q                                                   | dbo.b dbo.q
            IF 1 = 1 BEGIN TRUNCATE TABLE b END ELSE SET @n = dbo.f(1)            | dbo.b dbo.f
            DELETE a OUTPUT deleted.n INTO b                                      | dbo.b s.a
            SELECT * FROM server.db.dbo.b, sys.objects                            |
            """)
    void dependenciesAreObjectsOnly(String body, String expected) {
        Estate estate = Estate.parse("""
                CREATE TABLE dbo.a (n int, c AS dbo.f(n)) CREATE TABLE s.a (n int) CREATE TABLE b (n int) CREATE SYNONYM nick FOR a
                GO
                CREATE FUNCTION f (@n int) RETURNS int AS BEGIN RETURN 1 END
                GO
                CREATE PROC q AS RETURN
                GO
                CREATE PROC s.p AS
                """ + body);
        assertThat(String.join(" ", dependencies(estate, "s.p"))).isEqualTo(Objects.toString(expected, ""));
        assertThat(estate.catalog().missingRelations(object(estate, "s.p").name()))
                .isEmpty();
        assertThat(dependencies(estate, "dbo.a")).containsExactly("dbo.f");
    }
}
