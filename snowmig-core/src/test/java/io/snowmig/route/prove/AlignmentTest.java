package io.snowmig.route.prove;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.diagnostic.Log;
import io.snowmig.parity.ParitySettings;
import io.snowmig.parity.StreamedComparison;
import io.snowmig.parity.Verdict;
import io.snowmig.result.Output;
import io.snowmig.route.warehouse.TableColumn;
import io.snowmig.route.warehouse.TypedRows;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlignmentTest {
    @TempDir
    Path scratch;

    private static TypedRows rows(String name, String type, String text) {
        TableColumn column = new TableColumn(name, type);
        return new TypedRows(
                List.of(column), action -> action.accept(List.of(column.kind().parse(text))));
    }

    private Verdict compare(TypedRows source, TypedRows target, String tolerance) {
        Alignment sides = new Alignment(source, target, name -> true);
        return new StreamedComparison(
                        ParitySettings.defaults(scratch), new BigDecimal(tolerance), List.of(), Log.SILENT)
                .compare(new Output("m", "m", sides.columns(), List.of()), sides.source(), sides.target());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            NUMBER(38,6) | 1.500000 | decimal(10,2) | 1.50 | PASS
            NUMBER(38,6) | 1.499999 | decimal(10,2) | 1.50 | FAIL
            NUMBER(38,0) | 9007199254740993 | double | 9007199254740993 | FAIL
            NUMBER(2,1) | 0.1 | double | 0.1 | PASS
            VARIANT | {"b": [1.0, undefined], "a": "undefined"} | string | {"a":"undefined","b":[1,null]} | PASS
            VARIANT | {"a": "1"} | string | {"a":1} | FAIL
            ARRAY | [1,2] | array<int> | [2,1] | FAIL
            VARIANT | "x" | string | x | PASS
            VARCHAR | 1.0 | string | 1 | FAIL
            VARCHAR | 1 | int | 1 | FAIL
            DATE | 2024-01-01 | timestamp | 2024-01-01 00:00:00 | FAIL
            TIMESTAMPNTZ | 2024-01-01 00:00:00.000001000 | timestamp | 2024-01-01 00:00:00.000001 | PASS
            TIME | 10:00:00.000000000 | string | 10:00:00 | PASS
            BOOLEAN | 1 | boolean | true | PASS
            """)
    void valuesAreEqualWhenTheyMeanTheSame(
            String oldType, String oldValue, String newType, String newValue, Verdict.Status expected) {
        assertThat(compare(rows("ID", oldType, oldValue), rows("id", newType, newValue), "0")
                        .status())
                .isEqualTo(expected);
    }

    @Test
    void aPassThatNeededTheToleranceSaysSo() {
        TypedRows source = rows("total", "decimal(10,2)", "100.00");

        assertThat(compare(source, source, "0.005").reason()).isNull();
        Verdict near = compare(source, rows("total", "decimal(10,2)", "100.40"), "0.005");
        assertThat(near.status()).isEqualTo(Verdict.Status.PASS);
        assertThat(near.reason()).contains("0.005");
        assertThat(compare(source, rows("total", "decimal(10,2)", "100.60"), "0.005")
                        .status())
                .isEqualTo(Verdict.Status.FAIL);
    }

    @Test
    void aFailureIsPlacedInTime() {
        List<TableColumn> columns = List.of(new TableColumn("day", "date"), new TableColumn("total", "int"));
        IntFunction<TypedRows> rows = total -> new TypedRows(columns, action -> {
            action.accept(List.of(LocalDate.of(2024, 1, 1), BigDecimal.ONE));
            action.accept(List.of(LocalDate.of(2024, 1, 2), new BigDecimal(total)));
        });

        assertThat(DailyTotals.explain(new Alignment(rows.apply(1), rows.apply(2), name -> true)))
                .contains("By day, totals differ on 1 days, first 2024-01-02 (the sum of total).");
    }

    @Test
    void onlyAColumnWithoutAnAliasIsMatchedByItsPlace() {
        List<String> source = List.of("DAY", "COUNT(*)", "TOTAL");
        List<String> target = List.of("day", "count(1)", "sum(amount)");

        assertThat(source).map(name -> Alignment.placeOf(name, source, target)).containsExactly(0, 1, -1);
    }
}
