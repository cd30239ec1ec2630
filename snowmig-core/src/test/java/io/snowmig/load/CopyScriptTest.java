package io.snowmig.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.rehearsal.Rehearsal;
import io.snowmig.rehearsal.SharedRehearsal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyScriptTest {
    @TempDir
    Path folder;

    @Test
    void theScriptLoadsItsFileOnTheRehearsal() throws IOException, SQLException {
        String script =
                script("Note varchar(9)", "FORMAT = 'CSV', FIRSTROW = 2, FIELDTERMINATOR = ';', CODEPAGE = '65001'");
        Path file =
                Files.writeString(folder.resolve("notes.csv"), "ID;Note\r\n1;\"a;\"\"b\"\r\n2;\\N\r\n3;\r\n4;é\\\r\n");
        List<String> notes = new ArrayList<>();
        try (Connection connection = SharedRehearsal.connect();
                Statement run = connection.createStatement()) {
            run.execute("create schema " + Rehearsal.DATABASE + ".FILES");
            run.execute("use schema " + Rehearsal.DATABASE + ".FILES");
            run.execute("create table Notes as select 0 as ID, 'old'::varchar(9) as Note");
            run.execute("create stage snowmig_files");
            run.execute("put '" + file.toUri() + "' @snowmig_files auto_compress = false");
            for (String statement : script.split("(?m);$", -1)) {
                if (!statement.isBlank()) {
                    run.execute(statement);
                }
            }
            try (ResultSet rows = run.executeQuery("select Note from Notes order by ID")) {
                while (rows.next()) {
                    notes.add(rows.getString(1));
                }
            }
        }
        assertThat(notes).containsExactly("a;\"b", "\\N", null, "é\\");
        assertThat(script).doesNotContain("check it");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            true  | Note int DEFAULT 1       | TABLOCK                 | default of Note
            false | Note int DEFAULT 1       | KEEPNULLS               | default of Note
            true  | Note int IDENTITY        | TABLOCK                 | numbers Note anew
            false | Note int IDENTITY        | KEEPIDENTITY            | numbers Note anew
            true  | Note varchar(9) NOT NULL | TABLOCK                 | blank text in Note
            true  | Note varchar(9)          | TABLOCK                 | OEM code page
            false | Note varchar(9)          | CODEPAGE = '1253'       | check it
            true  | Note int                 | ROWTERMINATOR = '0x0a'  | carriage return
            false | Note int                 | ORDER (ID ASC), TABLOCK | check it
            """)
    void whatCopyIntoDoesOtherwiseIsSaid(boolean said, String column, String options, String remark) {
        assertThat(script(column, options).contains(remark)).isEqualTo(said);
    }

    private String script(String column, String options) {
        Converted work = new Converted(folder.resolve("dbt"));
        work.convert(
                "CREATE TABLE files.Notes (ID int, " + column + ");; CREATE PROCEDURE p AS TRUNCATE TABLE files.Notes"
                        + " BULK INSERT files.Notes FROM 'D:\\in\\notes.csv' WITH (" + options + ")");
        return work.read("copy_into/files.notes.sql");
    }
}
