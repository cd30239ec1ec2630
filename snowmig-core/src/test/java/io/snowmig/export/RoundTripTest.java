package io.snowmig.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.land.EveryType;
import io.snowmig.rehearsal.SharedRehearsal;
import io.snowmig.result.Conversion;
import io.snowmig.result.ConvertedObject;
import io.snowmig.result.Landing;
import io.snowmig.result.ModelColumn;
import io.snowmig.result.Output;
import io.snowmig.value.Columns;
import io.snowmig.warehouse.RelationName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
    @TempDir
    Path folder;

    @Test
    void everyTypeComesBackAsItWasLanded() throws Exception {
        assertThat(roundTrip("every_type", EveryType.COLUMNS, EveryType.EXTRACT).lines())
                .containsExactlyInAnyOrderElementsOf(EveryType.EXTRACT.lines().toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\\N\n", "\"\"\n", "\"a;b|c\"\n", "\"\n\"\n", "\"\r\"\n", "\"\\\"\"\"\n", "\"#\"\n"})
    void aLoneValueReplacesTheEarlierRows(String rows) throws Exception {
        assertThat(roundTrip("lone", Columns.of("A varchar(9)"), "A\n" + rows)).isEqualTo("A\n" + rows);
    }

    @Test
    void aLongValueComesBack() throws Exception {
        String extract = "A\n0x" + "AB".repeat(1_500_000) + "\n";

        assertThat(roundTrip("long_value", Columns.of("A image"), extract).equals(extract))
                .isTrue();
    }

    @Test
    void namesStayText() throws Exception {
        List<ModelColumn> columns = List.of(
                new ModelColumn("order", "order", Columns.type("int"), Set.of()),
                new ModelColumn("Unit's $1", "Unit's $1", Columns.type("int"), Set.of()));

        assertThat(roundTrip("Order Details", columns, "order,Unit's $1\n1,2\n"))
                .isEqualTo("order,Unit's $1\n1,2\n");
    }

    @Test
    void aBrokenExtractLeavesTheEarlierRows() throws Exception {
        List<ModelColumn> columns = Columns.of("A int");
        RelationName table = land("kept", columns, "A\n1\n");

        assertThatThrownBy(() -> land("kept", columns, "A\n2\nx\n")).hasMessageContaining("line 3");
        assertThat(export(columns, Map.of("t", table)).files().get(0)).hasContent("A\n1\n");
    }

    @Test
    void writesTheSourcesTypesForWiderColumns() throws Exception {
        RelationName table = land("wider", Columns.of("A decimal(38,6)", "B varchar(9)"), "A,B\n1.5,\"x\"\n");

        assertThat(export(Columns.of("B char(3)", "A money"), Map.of("t", table))
                        .files()
                        .get(0))
                .hasContent("B,A\n\"x  \",1.5000\n");
    }

    @Test
    void reportsAModelThatIsNotBuiltAndLeavesNoStaleFile() throws Exception {
        Path stale = Files.writeString(
                Files.createDirectory(folder.resolve("export")).resolve("dbo.T.csv"), "A\n1\n");

        assertThat(export(Columns.of("A int"), Map.of()).problems().get("dbo.T"))
                .hasMessage("the model t was not built.");
        assertThat(stale).doesNotExist();
    }

    private String roundTrip(String table, List<ModelColumn> columns, String extract) throws Exception {
        Exporter.Result result = export(columns, Map.of("t", land(table, columns, extract)));
        assertThat(result.problems()).isEmpty();
        return Files.readString(result.files().get(0));
    }

    private RelationName land(String table, List<ModelColumn> columns, String extract) throws Exception {
        return EveryType.land(
                folder.resolve("Ann's files (2)"),
                new Landing("round_trip", table, columns),
                EveryType.read(folder, extract, columns));
    }

    private Exporter.Result export(List<ModelColumn> columns, Map<String, RelationName> built) throws SQLException {
        ConvertedObject object = new ConvertedObject(
                "dbo.T",
                ObjectKind.TABLE,
                ConvertedObject.Status.CONVERTED,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                true,
                List.of(new Output("dbo.T", "t", columns, List.of())),
                null,
                null);
        try (Connection connection = SharedRehearsal.connect()) {
            return Exporter.export(
                    new Conversion(1, "test", List.of(object), List.of(), 0),
                    built,
                    connection,
                    folder.resolve("export"));
        }
    }
}
