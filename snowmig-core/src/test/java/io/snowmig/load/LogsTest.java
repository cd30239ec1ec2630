package io.snowmig.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.diagnostic.Code;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which tables count as logs. */
class LogsTest {
    private static final String STEPS = """
            CREATE TABLE Steps (StepID int IDENTITY, Name varchar(99), Total int, At datetime);;
            CREATE PROCEDURE note @name varchar(99), @total int = NULL AS INSERT Steps VALUES (@name, @total, GETDATE());;
            """;

    private Converted work;

    @BeforeEach
    void start(@TempDir Path folder) {
        work = new Converted(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            true  | INSERT A SELECT * FROM Src EXEC note 'a', @@ROWCOUNT
            true  | EXEC note 'a' DECLARE @id int = (SELECT MAX(StepID) FROM Steps) INSERT A SELECT * FROM Src UPDATE Steps SET Total = (SELECT COUNT(*) FROM A) WHERE StepID = @id
            true  | EXEC note 'report' SELECT * FROM Src
            true  | DECLARE @did TABLE (What char(6)) MERGE A USING Src s ON s.ID = A.ID WHEN MATCHED THEN DELETE OUTPUT $action INTO @did; INSERT Steps SELECT 'a', SUM(IIF(What = 'DELETE', 1, 0)), GETDATE() FROM @did EXEC note 'b'
            false | INSERT A SELECT * FROM Src DECLARE @sum int = (SELECT SUM(V) FROM A) EXEC note 'a', @sum
            false | EXEC note 'a' INSERT A SELECT ID, (SELECT MAX(StepID) FROM Steps), At FROM Src
            false | INSERT A SELECT * FROM Src WHERE At > (SELECT MAX(At) FROM Steps) EXEC note 'a'
            false | INSERT A SELECT * FROM Src EXEC note 'a';; CREATE VIEW v AS SELECT Name FROM Steps
            false | INSERT Steps SELECT 'a', COUNT(*), GETDATE() FROM Src EXEC note 'a'
            """)
    void aLogDescribesTheRunAndReachesNothing(boolean isLog, String body) {
        work.convert(STEPS + "CREATE PROCEDURE p AS " + body);

        assertThat(work.refused()).doesNotContainKey("p");
        assertThat(work.codes("Steps").contains(Code.LOG_TABLE)).isEqualTo(isLog);
        assertThat(work.isLanded("Steps")).isEqualTo(isLog || work.refused().containsKey("note"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        true  | WHERE Name = 'near'
        false | WHERE Name = 'far'
        false | WHERE Total > 0
        """)
    void aLogOfWatermarksServesTheLoadsThatSeeNoRowOfARefusedOne(boolean converts, String filter) {
        work.convert(STEPS + """
            CREATE PROCEDURE far AS INSERT B SELECT * FROM far.db.dbo.B INSERT Steps VALUES ('far', @@ROWCOUNT, GETDATE());;
            CREATE PROCEDURE near AS INSERT A SELECT * FROM Src WHERE At > (SELECT MAX(At) FROM Steps %s) EXEC note 'near';;
            CREATE PROCEDURE nightly AS EXEC far EXEC near
            """.formatted(filter));

        assertThat(work.refused().containsKey("near")).isEqualTo(!converts);
        assertThat(work.isLanded("A")).isEqualTo(!converts);
        assertThat(work.codes("Steps")).contains(Code.STILL_LOADED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        true  | INSERT util.dbo.Calls (Who, At) VALUES (SUSER_SNAME(), GETDATE()) INSERT A SELECT * FROM Src
        true  | DROP TABLE IF EXISTS Gone, B INSERT A SELECT * FROM Src
        false | INSERT util.dbo.Calls SELECT V, GETDATE() FROM Src INSERT A SELECT * FROM Src
        false | INSERT util.dbo.Calls VALUES (GETDATE()) INSERT A SELECT ID, SCOPE_IDENTITY(), At FROM Src
        false | INSERT util.dbo.Calls VALUES (GETDATE()) INSERT A SELECT ID, V, (SELECT MAX(At) FROM util.dbo.Calls) FROM Src
        """)
    void aLogNeedsNoDefinition(boolean converts, String body) {
        work.convert("CREATE PROCEDURE p AS " + body);

        assertThat(work.refused().isEmpty()).isEqualTo(converts);
    }

    @ParameterizedTest
    @CsvSource({"true, GETDATE()", "false, (SELECT MAX(At) FROM Steps WHERE Name = 'odd')"})
    void aWriteThatDoesNotConvertIsLeftOutOfALogThatOthersNeed(boolean converts, String since) {
        work.convert(STEPS + """
            CREATE PROCEDURE near AS INSERT A SELECT * FROM Src WHERE At > (SELECT MAX(At) FROM Steps WHERE Name = 'near') EXEC note 'near';;
            CREATE PROCEDURE odd AS INSERT B SELECT * FROM Src WHERE At > %s
            DECLARE @busy int = @@CPU_BUSY
                INSERT Steps VALUES ('odd', @busy, GETDATE())
            """.formatted(since));

        assertThat(work.refused().keySet()).isEqualTo(converts ? Set.of() : Set.of("odd"));
        assertThat(work.codes("Steps")).contains(Code.STILL_LOADED);
    }

    @Test
    void aShownLogThatCannotBeAModelBlocksCutOverAndNoLoad() {
        String script = STEPS + """
                CREATE VIEW v AS SELECT Name FROM Steps;;
                CREATE PROCEDURE p AS INSERT A SELECT * FROM Src INSERT Steps (Name) VALUES (SUSER_SNAME())
                """;
        work.convert(script);
        assertThat(work.isLanded("A")).isFalse();
        assertThat(work.codes("Steps")).containsExactly(Code.STILL_LOADED);

        work.settings = new LoadSettings(List.of("dbo.st*"), List.of(), List.of(), false, table -> false);
        work.convert(script);
        assertThat(work.refused()).isEmpty();
        assertThat(work.codes("Steps")).containsExactly(Code.LOG_TABLE);
    }
}
