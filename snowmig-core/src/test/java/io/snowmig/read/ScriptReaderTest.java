package io.snowmig.read;

import static io.snowmig.inventory.Sources.columns;
import static io.snowmig.inventory.Sources.findings;
import static io.snowmig.inventory.Sources.names;
import static io.snowmig.inventory.Sources.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.snowmig.catalog.Definition;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Log;
import io.snowmig.inventory.Estate;
import io.snowmig.inventory.Sources;
import io.snowmig.tree.Ddl;
import io.snowmig.tree.Select;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptReaderTest {
    @TempDir
    Path source;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GO",
                "go",
                "  Go\t",
                "GO 3",
                "GO;",
                "GO -- it's done",
                "GO--x",
                "GO /* x */",
                "/* x */ GO",
                "GO\r",
                "GO\n\uFEFF"
            })
    void endsABatchAtEveryFormOfGo(String go) {
        Estate estate = Estate.parse("CREATE VIEW a AS SELECT 1 x\n" + go + "\nCREATE VIEW b AS SELECT 2 x\n" + go);
        assertThat(estate.catalog().objects()).hasSize(2).allMatch(Definition.Module.class::isInstance);
        assertThat(estate.findings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"'it''s\nGO\n' x", "1 /* /* */\nGO\n*/ x", "1 [a]]\nGO\n]", "1 -- it's\n x", "1\ngoal"})
    void passesOverGoInStringsCommentsAndNames(String item) {
        Estate estate = Estate.parse("CREATE VIEW a AS SELECT " + item + "\nGO\nCREATE VIEW b AS SELECT 2 x");
        assertThat(estate.catalog().objects()).hasSize(2).allMatch(Definition.Module.class::isInstance);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void countsLinesWithAnyLineEnd(String end) {
        Estate estate = Estate.parse(
                ":setvar a b\nSELECT 1\nGO\n\nIF 1 = 1\nEXEC sp_executesql @statement = N'\n\nCREATE VIEW v AS SELECT ''x'' x'"
                        .replace("\n", end));
        assertThat(object(estate, "v").span().line()).isEqualTo(8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT FROM", "SELECT 'it's' x", "SELECT [a x", "SELECT 1 /* x"})
    void goesOnAtTheBatchAfterAnError(String broken) {
        Estate estate = Estate.parse(
                "CREATE VIEW a AS " + broken + "\nGO\nCREATE VIEW b AS SELECT 'b' x\nGO\nCREATE TABLE c (n int)");
        assertThat(object(estate, "a")).isInstanceOf(Definition.Broken.class);
        assertThat(object(estate, "b")).isInstanceOf(Definition.Module.class);
        assertThat(object(estate, "c").span().line()).isEqualTo(5);
        assertThat(estate.findings()).isEmpty();
    }

    @Test
    void aDefinitionThatDoesNotParseEndsAtTheNext() {
        Estate estate = Estate.parse("CREATE TABLE a (i int,, )\nCREATE TABLE b (i int)");

        assertThat(Sources.object(estate, "a").span().text()).isEqualTo("CREATE TABLE a (i int,, )\n");
    }

    @Test
    void accountsForTheDefinitionsAfterAnErrorInTheirBatch() {
        Estate estate = Estate.parse("""
                CREATE TABLE a (n int,, m int)
                CREATE TABLE b (n int)
                what is this?
                CREATE VIEW c AS SELECT n FROM b;
                CREATE VIEW d AS SELECT n FROM b
                GO
                CREATE PROC p AS SELECT FROM
                CREATE TABLE inner_table (n int)
                """);
        assertThat(names(estate)).containsExactly("dbo.a", "dbo.b", "dbo.c", "dbo.d", "dbo.p");
        assertThat(columns(estate, "b")).containsExactly("n int");
        assertThat(object(estate, "d").span().line()).isEqualTo(5);
        assertThat(object(estate, "c")).isInstanceOf(Definition.Module.class);
    }

    @Test
    void substitutesVariablesAndReportsThoseWithoutAValue() {
        Sources.write(source, "a.sql", """
                :on error exit
                :setvar Schema "my stage" -- a comment
                :SETVAR Wins script
                CREATE TABLE [$(schema)].$(Wins) (n $(Type)) -- $(InComment)
                GO
                CREATE VIEW v AS SELECT * FROM [$(Other)].dbo.t
                GO
                !! bcp t in t.dat
                ALTER DATABASE [$(DatabaseName)] SET RECOVERY SIMPLE
                """);
        Estate estate = Estate.read(
                new SourceSettings(source, List.of(), List.of(), null, Map.of("TYPE", "date", "Wins", "setting"), null),
                Log.SILENT);
        assertThat(columns(estate, "my stage.script")).containsExactly("n date");
        assertThat(((Definition.Broken) object(estate, "v")).findings())
                .extracting(Finding::code, Finding::line)
                .containsExactly(tuple(Code.UNDEFINED_SQLCMD_VARIABLE, 6));
        assertThat(findings(estate)).containsExactly("a.sql:8 SIDE_EFFECT");
    }

    @Test
    void readsIncludedFilesInTheirIncludersSession() {
        Estate estate = Sources.read(
                source,
                "install.sql",
                ":setvar Root C:\\work\\db\nUSE One\n:r $(Root)\\Views\\V.sql\nGO\nUSE Two\n:r \"two parts.inc\"\n:r gone.sql\n",
                "views/v.sql",
                "CREATE VIEW v AS SELECT 1 x",
                "two parts.inc",
                "CREATE TABLE t (n int)\n:r install.sql");
        assertThat(names(estate)).containsExactly("One.dbo.v", "Two.dbo.t");
        assertThat(object(estate, "One.dbo.v").span().file().path()).isEqualTo("views/v.sql");
        assertThat(findings(estate)).containsExactly("install.sql:7 MISSING_FILE", "two parts.inc:2 SYNTAX_ERROR");
    }

    @Test
    void runsConstantTextAndReportsTheRest() {
        Estate estate = Estate.parse("""
                DECLARE @name sysname = 'a', @sql nvarchar(max)
                SET @sql = N'CREATE VIEW ' + @name + ' AS SELECT 1 x'
                EXEC (@sql)
                EXEC ('CREATE VIEW ' + DB_NAME() + ' AS SELECT 1 x')
                EXEC ('ALTER DATABASE ' + DB_NAME() + ' SET READ_ONLY')
                SET NOEXEC ON
                CREATE TABLE skipped (n int)
                SET NOEXEC OFF
                IF @@ERROR <> 0 SET NOEXEC ON
                CREATE TABLE b (n int)
                IF @@VERSION = '' SET @sql = 'CREATE VIEW c AS SELECT 1 x' ELSE SET @sql = 'CREATE VIEW c AS SELECT 2 x'
                EXEC (@sql)
                """);
        assertThat(names(estate)).containsExactly("dbo.a", "dbo.b");
        assertThat(findings(estate)).containsExactly("script.sql:4 DYNAMIC_SQL", "script.sql:12 DYNAMIC_SQL");
    }

    @Test
    void carriesSetOptionsOrReportsThem() {
        Estate estate = Estate.parse("""
                SET ANSI_NULLS, QUOTED_IDENTIFIER OFF
                GO
                CREATE VIEW a AS SELECT "text" x
                GO
                SET ANSI_DEFAULTS ON
                SET DATEFIRST 1
                SET DATEFORMAT mdy
                SET ANSI_PADDING OFF
                CREATE TABLE numbers (n int)
                CREATE TABLE words (s varchar(9))
                GO
                CREATE VIEW b AS SELECT 1 x
                """);
        Definition.Module first = (Definition.Module) object(estate, "a");
        assertThat(first.ansiNulls()).isFalse();
        assertThat(((Select) ((Ddl.View) first.syntax()).query().body())
                        .items()
                        .get(0)
                        .expr()
                        .constant())
                .isEqualTo("text");
        assertThat(((Definition.Module) object(estate, "b")).ansiNulls()).isTrue();
        assertThat(findings(estate)).containsExactly("script.sql:6 SESSION_OPTION", "script.sql:10 SESSION_OPTION");
    }

    @Test
    void keepsALongProcedureWhole() {
        Estate estate =
                Estate.parse("CREATE TABLE t (n int)\nGO\nCREATE PROC p AS\n" + "INSERT t VALUES (1)\n".repeat(10_000));
        assertThat(((Ddl.Procedure) ((Definition.Module) object(estate, "p")).syntax()).body())
                .hasSize(10_000);
        assertThat(estate.rows(object(estate, "t").name())).isZero();
    }
}
