package io.snowmig.land;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectName;
import io.snowmig.diagnostic.Log;
import io.snowmig.inventory.Estate;
import io.snowmig.live.CuttingProxy;
import io.snowmig.live.FakeServer;
import io.snowmig.live.Server;
import io.snowmig.live.ServerExtracts;
import io.snowmig.live.ServerRows;
import io.snowmig.live.TdsFront;
import io.snowmig.rehearsal.Rehearsal;
import io.snowmig.rehearsal.SharedRehearsal;
import io.snowmig.value.RowSource;
import io.snowmig.warehouse.Fingerprint;
import io.snowmig.warehouse.RelationName;
import io.snowmig.warehouse.Sessions;
import io.snowmig.warehouse.StoredColumn;
import io.snowmig.warehouse.StoredRows;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real drivers, whose sockets are cut in the middle of an answer. */
class CutConnectionTest {
    private static final int ROWS = 3500;
    private static final byte[] IN_THE_THIRD_CHUNK = "n2777".getBytes(StandardCharsets.UTF_16LE);
    private static final RelationName TABLE = new RelationName(Rehearsal.DATABASE, "TEST_CUT", "T");

    private final FakeServer fake = new FakeServer();
    private final Sessions warehouse = new Sessions(SharedRehearsal::connect);
    private TdsFront front;
    private CuttingProxy proxy;

    @TempDir
    Path folder;

    @BeforeEach
    void listen() throws IOException {
        fake.table("T", ROWS);
        front = new TdsFront(fake);
        proxy = new CuttingProxy(front.port());
    }

    @AfterEach
    void hangUp() throws IOException {
        warehouse.close();
        proxy.close();
        front.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aChunkIsReadAgainThoughEveryConnectionWasCut(boolean reset) {
        proxy.cutAt(IN_THE_THIRD_CHUNK, 1, reset);

        assertThat(land(4).problem()).isNull();
        assertThat(proxy.cutsLeft()).isZero();
        assertThat(landed()).isEqualTo(Fingerprint.of(rows(fake.server())));
    }

    @Test
    void aLandingThatIsCutEachTimeLandsNoRowAndLaterResumes() {
        proxy.cutAt(IN_THE_THIRD_CHUNK, 3, false);
        assertThat(land(1).problem()).contains("dbo.T").doesNotContain("hunter2");
        assertThat(landed()).isEqualTo(Fingerprint.EMPTY);

        fake.statements.clear();
        assertThat(land(1).problem()).isNull();
        assertThat(fake.statements)
                .filteredOn(sql -> sql.startsWith("select [Id]"))
                .hasSize(2);
        assertThat(landed()).isEqualTo(Fingerprint.of(rows(fake.server())));
    }

    @Test
    void aCutAnswerOfTheWarehouseStopsTheLandingAndDoublesNoRow() throws IOException {
        List<Load> loads = List.of(new Load(TABLE, FakeServer.COLUMNS, rows(fake.server()), List.of("Id")));
        LandSettings settings = new LandSettings(folder, 1, 1000, true);
        try (CuttingProxy before = new CuttingProxy(SharedRehearsal.instance().port());
                Sessions cut = new Sessions(() -> Rehearsal.connect(before.port()))) {
            before.cutAt("rows_loaded".getBytes(StandardCharsets.UTF_8), 1, false);
            assertThatThrownBy(() -> Lander.land(loads, cut, settings, Log.SILENT))
                    .hasMessageContainingAll("Cannot land", "Deploying again");

            fake.statements.clear();
            Lander.land(loads, cut, settings, Log.SILENT);
        }
        assertThat(fake.statements).isEmpty();
        assertThat(landed()).isEqualTo(Fingerprint.of(rows(fake.server())));
    }

    @Test
    void anExtractThatIsCutLeavesTheEarlierFileAndNoPart() throws IOException {
        Estate estate = Estate.parse("CREATE TABLE dbo.T (Id int, Name nvarchar(20))");
        try (Server server = TdsFront.server(proxy.port())) {
            ServerExtracts extracts = new ServerExtracts(new ServerRows(server, Map.of()), folder, true, Log.SILENT);
            List<Definition> scope = List.copyOf(estate.catalog().objects());
            assertThat(extracts.write(estate.catalog(), scope, 1).files()).isOne();

            fake.fill("T", ROWS + 1);
            proxy.cutAt(IN_THE_THIRD_CHUNK, 1, false);

            assertThat(extracts.write(estate.catalog(), scope, 1).failed()).containsOnlyKeys("dbo.T");
            assertThat(folder.toFile().list()).containsExactly("dbo.T.csv");
            assertThat(Files.readAllLines(folder.resolve("dbo.T.csv"))).hasSize(ROWS + 1);
        }
    }

    private static RowSource rows(Server server) {
        return new ServerRows(server, Map.of()).relation(new ObjectName("", "dbo", "T"), FakeServer.COLUMNS, false);
    }

    private Lander.Outcome land(int parallelism) {
        try (Server server = TdsFront.server(proxy.port())) {
            Load load = new Load(TABLE, FakeServer.COLUMNS, rows(server), List.of("Id"));
            return Lander.land(List.of(load), warehouse, new LandSettings(folder, parallelism, 1000, true), Log.SILENT)
                    .get(TABLE);
        }
    }

    private Fingerprint landed() {
        List<StoredColumn> columns = List.copyOf(
                warehouse.get("", queries -> queries.describe(TABLE)).values());
        return Fingerprint.of(new StoredRows(warehouse, TABLE, columns));
    }
}
