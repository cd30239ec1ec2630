package io.snowmig.extract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.result.ModelColumn;
import io.snowmig.value.Columns;
import io.snowmig.value.RowSource;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExtractsTest {
    private static final List<ModelColumn> COLUMNS =
            Columns.of("Id int!", "Name nvarchar(9)", "Price money", "Day date");
    private static final String HEADER = "Id,Name,Price,Day\n";
    private static final String CLEAN = HEADER + "1,\"Zoë\",1234.5000,2024-01-31\n2,\\N,\\N,2024-02-03\n";

    @TempDir
    Path folder;

    static Stream<String> savedByOtherTools() {
        return Stream.of(
                CLEAN,
                "\ufeff" + CLEAN.replace("\n", "\r\n") + "\r\n\r\n",
                HEADER + "\"1\",\"Zoë\",\"1234.5\",\"2024-01-31\"\n\"2\",\\N,\\N,\"2024-02-03\"",
                HEADER + "1,Zoë,1234.50,2024-01-31\n2,NULL,NULL,2024-02-03\n",
                HEADER + "1,\"Zoë\",1234.5,2024-01-31 00:00:00.000\n2,,,2024-02-03T00:00:00\n,,,\n",
                "sep=;\nID ;NAME;PRICE;DAY;\n1;Zoë;1.234,50 €;31.01.2024;\n2;NULL;NULL;03.02.2024;\n",
                "Orders\n\nDay\tPrice\tName\tId\n1/31/2024\t$1,234.50\tZoë\t1\n\n2/3/2024\tNULL\tNULL\t2\n",
                "Id, Name, Price, Day\n1, \"Zoë\", 1.2345E3, 31 Jan 2024\n2.0, \\N, \\N, 2024/02/03\n",
                "Id, Name, Price, Day\n1,\"Zoë\", 1234.5, 2024-01-31\n2, NULL, NULL, 2024-02-03\n",
                "1,Zoë,1234.5000,2024-01-31\n2,NULL,NULL,2024-02-03\n",
                """
                Id |Name |Price    |Day      \s
                ---|-----|---------|----------
                  1|Zoë  |1234.5000|2024-01-31
                  2|NULL |     NULL|2024-02-03

                (2 rows affected)

                Completion time: 2024-03-01T10:00:00
                """,
                """
                Changed database context to 'Shop'.
                Id          Name      Price                 Day
                ----------- --------- --------------------- ----------
                1           Zoë                   1234.5000 2024-01-31
                2           NULL      NULL                  2024-02-03
                Warning: Null value is eliminated by an aggregate or other SET operation.

                (2 Zeilen betroffen)

                Abschlusszeit: 2024-03-01T10:00:00.1234567+01:00
                """,
                "      1,Zoë      ,  1234.5000,2024-01-31\n      2,NULL     ,       NULL,2024-02-03\n\n(2 rows affected)\n");
    }

    @ParameterizedTest
    @MethodSource("savedByOtherTools")
    void givesTheRowsOfTheCleanFile(String content) throws IOException {
        assertThat(Columns.rows(source(content, COLUMNS, ExtractSettings.DEFAULT)))
                .containsExactly(
                        List.of(BigDecimal.ONE, "Zoë", new BigDecimal("1234.5000"), LocalDate.of(2024, 1, 31)),
                        Arrays.asList(new BigDecimal(2), null, null, LocalDate.of(2024, 2, 3)));
    }

    static Stream<Arguments> broken() {
        return Stream.of(
                arguments("", "is empty"),
                arguments("Id,Price,Day\n", "line 1: the header has no column Name"),
                arguments("Id,Name,Price,Day,Note\n", "line 1: the object's definition has no column Note"),
                arguments(CLEAN + "3,a,b,1,2024-01-01\n", "line 4: the row has 5 fields where 4"),
                arguments(CLEAN + "3,a\n", "line 4: the row has 2 fields"),
                arguments(CLEAN + "3,\"a,1,2024-01-01\n", "line 4: a quoted field is not closed"),
                arguments(CLEAN + "(3 rows affected)\n", "but the file has 2"),
                arguments(CLEAN + "(2 rows affected)\n" + CLEAN, "file of its own"),
                arguments(
                        CLEAN + "3,\"a\nb\",1,\\N\n4,c,n/a,\\N\n",
                        "line 6: in column Price, 'n/a' is not a valid money"),
                arguments(CLEAN + "3,a,,\\N\n", "in column Price, the empty field is not a valid money"),
                arguments(CLEAN + "3,a,\"1,5\",\\N\n", "'1,5' is not a valid money"),
                arguments(HEADER + ",a,1,2024-01-31\n", "column allows no NULL"),
                arguments(CLEAN + "3,a,1,45322\n", "'45322' is not a valid date"),
                arguments(CLEAN + "3,a,1,1/31/24\n", "Write it whole"),
                arguments(CLEAN + "3,a,1,01/02/2024\n", "Set snowmig.dateOrder"),
                arguments(HEADER + "3,a,1,31/01/2024\n4,b,1,01/31/2024\n", "not a valid date in the order dmy"),
                arguments(HEADER + "3,a,1,2024-01-31\n4,NULL,1,2024-01-31\n", "Set snowmig.nullMarker to NULL"),
                arguments(HEADER + "3,a,1,2024-01-31\n4,,,2024-01-31\n", "Set snowmig.nullMarker to empty"),
                arguments(HEADER + "3,\"\\N\",\"\\N\",2024-01-31\n", "Write NULL as \\N without quotes"),
                arguments(HEADER + "\"3\",\"\",\"\",\"2024-01-31\"\n", "set snowmig.nullMarker to empty"),
                arguments(HEADER + "3,a,1.23457E+11,2024-01-31\n", "lacks its last digits"),
                arguments(
                        "Id Name Price Day\n-- ---- ----- ---\n1  a\nb    1     2024-01-31\n",
                        "line 3: the row has 2 fields"),
                arguments("Id;Name;Price;Day\n3;a;1.234;2024-01-31\n", "decimal mark or a thousands separator"));
    }

    @ParameterizedTest
    @MethodSource("broken")
    void namesTheFileAndTheCause(String content, String message) throws IOException {
        RowSource rows = source(content, COLUMNS, ExtractSettings.DEFAULT);

        assertThatThrownBy(() -> Columns.rows(rows))
                .isInstanceOf(SnowmigException.class)
                .hasMessageContainingAll("dbo.T.csv", message);
    }

    @Test
    void settingsSettleWhatIsAmbiguous() throws IOException {
        String content = HEADER + "1,NULL,1,01/02/2024\n2,,1,01/02/2024\n3,a,1,01/02/2024\n";

        assertThat(rewritten(content, COLUMNS, ExtractSettings.parse("NULL", "dmy")))
                .contains("1,\\N,1.0000,2024-02-01\n2,\"\",");
        assertThat(rewritten(content, COLUMNS, ExtractSettings.parse("empty", "MDY")))
                .contains("1,\"NULL\",1.0000,2024-01-02\n2,\\N,");
    }

    @Test
    void tellsTheEmptyTextOfBcpFromItsNull() throws IOException {
        assertThat(rewritten(
                        "1\t\0\t.5000\t2024-01-31\r\n2\t\t-.5000\t2024-01-31\r\n", COLUMNS, ExtractSettings.DEFAULT))
                .isEqualTo(HEADER + "1,\"\",0.5000,2024-01-31\n2,\\N,-0.5000,2024-01-31\n");
    }

    @Test
    void aFileThatQuotesEveryFieldHasTheNullsThatTheSettingNames() throws IOException {
        assertThat(rewritten(
                        HEADER + "\"3\",\"\",\"\",\"2024-01-31\"\n", COLUMNS, ExtractSettings.parse("empty", null)))
                .isEqualTo(HEADER + "3,\\N,\\N,2024-01-31\n");
    }

    @Test
    void readsTheNegativeNumbersOfASpreadsheet() throws IOException {
        assertThat(rewritten("A\n($1.50)\n−2\n", Columns.of("A money"), ExtractSettings.DEFAULT))
                .isEqualTo("A\n-1.5000\n-2.0000\n");
    }

    @Test
    void keepsTextThatLooksLikeNull() throws IOException {
        assertThat(Columns.rows(
                        source("A\n\"\\N\"\n\\N\n\"\"\nNULL\n", Columns.of("A varchar(9)"), ExtractSettings.DEFAULT)))
                .extracting(row -> row.get(0))
                .containsExactly("\\N", null, "", "NULL");
    }

    @Test
    void asksWhatAnEmptyLineIsInAFileOfOneColumn() throws IOException {
        List<ModelColumn> one = Columns.of("A int");

        assertThat(rewritten("A\n1\n2\n\n", one, ExtractSettings.DEFAULT)).isEqualTo("A\n1\n2\n");
        assertThat(rewritten("A\n1\n\n2\n", one, ExtractSettings.parse("empty", null)))
                .isEqualTo("A\n1\n\\N\n2\n");
        assertThatThrownBy(() -> rewritten("A\n1\n\n2\n", one, ExtractSettings.DEFAULT))
                .hasMessageContainingAll("line 3", "snowmig.nullMarker");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    money | 1.00001
                    int | 1.5
                    tinyint | 256
                    bit | 2
                    varchar(2) | "abc"
                    char(2) | "ab "
                    binary(1) | 0x0102
                    date | 2024-01-31 00:00:01
                    datetime | 2024-01-31 00:00:00.001
                    time(0) | 09:30:00.5
                    """)
    void keepsAnAnswerThatItsTypeCannotHoldButDoesNotLandIt(String type, String value) throws IOException {
        List<ModelColumn> columns = Columns.of("A " + type);
        String content = "A\n" + value + "\n";

        assertThat(rewritten(content, columns, ExtractSettings.DEFAULT)).isEqualTo(content);
        assertThatThrownBy(() -> Columns.rows(Extracts.in(folder, ExtractSettings.DEFAULT)
                        .findSubset("dbo.T", columns)
                        .orElseThrow()))
                .hasMessageContainingAll("line 2", "column A", "does not fit in " + type);
    }

    @Test
    void matchesColumnsWithoutANameOfTheirOwnByPosition() throws IOException {
        List<ModelColumn> columns = Columns.of("A int", " int", "A int");

        assertThat(rewritten("A,(No column name),A\n1,2,3\n", columns, ExtractSettings.DEFAULT))
                .isEqualTo("A,,A\n1,2,3\n");
        assertThat(rewritten("\n7\n", Columns.of(" int"), ExtractSettings.DEFAULT))
                .isEqualTo("\n7\n");
    }

    @Test
    void readsASubsetFromAFileInAnotherCaseAndEncoding() throws IOException {
        Files.writeString(folder.resolve("DBO.t.CSV"), CLEAN, StandardCharsets.UTF_16);
        Extracts extracts = Extracts.in(folder, ExtractSettings.DEFAULT);

        assertThat(Columns.rows(
                        extracts.findSubset("dbo.T", COLUMNS.subList(1, 2)).orElseThrow()))
                .extracting(row -> row.get(0))
                .containsExactly("Zoë", null);
        assertThat(extracts.find("dbo.Other", COLUMNS)).isEmpty();
    }

    @Test
    void theDashesBelowALoneNameAreNoRow() throws IOException {
        assertThat(rewritten("N\n-----------\n5\n\n(1 row affected)\n", Columns.of("N int"), ExtractSettings.DEFAULT))
                .isEqualTo("N\n5\n");
        assertThat(rewritten("N\n-----\na\n", Columns.of("N varchar(5)"), ExtractSettings.DEFAULT))
                .isEqualTo("N\n\"a\"\n");
        assertThat(rewritten("N\n---\na\n", Columns.of("N varchar(5)"), ExtractSettings.DEFAULT))
                .isEqualTo("N\n\"---\"\n\"a\"\n");
    }

    @Test
    void keepsAnyNameInsideTheFolder() {
        String name = "dbo.../In/Out: \"all\"?";
        List<ModelColumn> columns = Columns.of("#a int", "b,\"c\" int");

        Path file = ExtractWriter.write(folder, name, columns, RowSource.EMPTY);

        assertThat(file).hasParentRaw(folder).content().isEqualTo("#a,\"b,\"\"c\"\"\"\n");
        assertThat(Columns.rows(Extracts.in(folder, ExtractSettings.DEFAULT)
                        .find(name, columns)
                        .orElseThrow()))
                .isEmpty();
    }

    private RowSource source(String content, List<ModelColumn> columns, ExtractSettings settings) throws IOException {
        Files.writeString(folder.resolve("dbo.T.csv"), content);
        return Extracts.in(folder, settings).find("dbo.T", columns).orElseThrow();
    }

    private String rewritten(String content, List<ModelColumn> columns, ExtractSettings settings) throws IOException {
        return Files.readString(ExtractWriter.write(folder, "copy", columns, source(content, columns, settings)));
    }
}
