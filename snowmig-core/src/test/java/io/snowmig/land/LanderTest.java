package io.snowmig.land;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.catalog.ObjectName;
import io.snowmig.diagnostic.Log;
import io.snowmig.live.FakeServer;
import io.snowmig.live.ServerRows;
import io.snowmig.rehearsal.Rehearsal;
import io.snowmig.rehearsal.SharedRehearsal;
import io.snowmig.value.RowSource;
import io.snowmig.warehouse.RelationName;
import io.snowmig.warehouse.Sessions;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LanderTest {
    private static final RelationName TABLE = new RelationName(Rehearsal.DATABASE, "TEST_LANDER", "T");

    private final FakeServer fake = new FakeServer();
    private final Sessions warehouse = new Sessions(SharedRehearsal::connect);

    @TempDir
    Path scratch;

    @BeforeEach
    void fill() {
        fake.table("T", 35);
    }

    @AfterEach
    void disconnect() {
        warehouse.close();
    }

    private Lander.Outcome land() {
        return land(List.of("Id"));
    }

    private Lander.Outcome land(List<String> key) {
        RowSource rows = new ServerRows(fake.server(), Map.of())
                .relation(new ObjectName("", "dbo", "T"), FakeServer.COLUMNS, false);
        fake.statements.clear();
        Load load = new Load(TABLE, FakeServer.COLUMNS, rows, key);
        return Lander.land(List.of(load), warehouse, new LandSettings(scratch, 1, 10, true), Log.SILENT)
                .get(TABLE);
    }

    private List<String> chunksRead() {
        return fake.statements.stream()
                .filter(sql -> sql.startsWith("select [Id]"))
                .map(sql -> sql.replaceAll(".* where ", ""))
                .toList();
    }

    private String landed() {
        List<String> totals = new ArrayList<>();
        warehouse.run(
                "",
                queries -> queries.forEachRow(
                        "select count(*) || ' ' || count(distinct id) from " + TABLE.sql(),
                        row -> totals.add(row.getString(1))));
        return totals.get(0);
    }

    @Test
    void aLandingThatIsCutShortGoesOnFromItsStagedChunks() {
        fake.trouble = (sql, row) -> {
            if (sql.contains("> 20") && row == 5) {
                throw new SQLException("Connection reset", "08S01");
            }
        };
        assertThat(land().problem()).contains("dbo.T", "Connection reset");
        assertThat(landed()).isEqualTo("0 0");

        fake.trouble = (sql, row) -> {};
        Lander.Outcome resumed = land();
        assertThat(chunksRead()).containsExactly("[Id] > 20 and [Id] <= 30", "[Id] > 30");
        assertThat(landed()).isEqualTo("35 35");

        assertThat(land()).isEqualTo(resumed);
        assertThat(chunksRead()).hasSize(4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Name | [Name] > N'n27' and [Name] <= N'n4' | [Name] > N'n4'
            | abs(checksum([Id], [Name]) % 5) = 3 | abs(checksum([Id], [Name]) % 5) = 4
            """)
    void aTableWithATextKeyOrNoneLandsInChunksThatResume(String key, String cut, String last) {
        List<String> keys = key == null ? List.of() : List.of(key);
        fake.trouble = (sql, row) -> {
            if (sql.endsWith(cut)) {
                throw new SQLException("Connection reset", "08S01");
            }
        };
        assertThat(land(keys).problem()).contains("Connection reset");

        fake.trouble = (sql, row) -> {};

        assertThat(land(keys).problem()).isNull();
        assertThat(chunksRead()).containsExactly(cut, last);
        assertThat(landed()).isEqualTo("35 35");
    }

    @Test
    void aChunkWhoseConnectionDropsIsReadAgainWithoutDoublingRows() {
        AtomicInteger drops = new AtomicInteger(2);
        fake.trouble = (sql, row) -> {
            if (sql.contains("> 10") && row == 5 && drops.getAndDecrement() > 0) {
                throw new SQLException("Connection reset", "08S01");
            }
        };

        assertThat(land().problem()).isNull();
        assertThat(landed()).isEqualTo("35 35");
    }
}
