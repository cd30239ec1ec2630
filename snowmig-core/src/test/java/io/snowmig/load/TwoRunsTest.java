package io.snowmig.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.snowmig.goal.Goal;
import io.snowmig.rehearsal.SharedRehearsal;
import io.snowmig.run.Setting;
import io.snowmig.warehouse.Queries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads over two builds, by the real dbt. The expected rows are model-labelled, from SQL Server's rules. */
@Tag("slow")
class TwoRunsTest {
    private static final Path WIDE_WORLD = Path.of("../../shared/estates/wide-world-importers-dw/sql");
    private static final String END = "9999-12-31 23:59:59.9999999";

    @TempDir
    Path base;

    @Test
    void loadsOfEveryKindBesideAVault() throws IOException, SQLException {
        Migration migration = new Migration(base, Path.of("src/test/resources/io/snowmig/load/warehouse.sql"));
        migration.set(Setting.SOURCE_TIME_ZONE, "Europe/Oslo");
        migration.set(Setting.LAYERING, "data-vault");
        migration.set(Setting.EXTRACTS, "extracts");
        migration.set(Setting.BASELINE, "baseline");
        migration.set(Setting.DEDUPE_BY, "dbo.SrcCustomer.ChangedAt");
        migration.set(Setting.LOOKBACK, "dbo.Reading.TakenOn=3d");
        migration.set(Setting.SURROGATE_KEYS, "hash");
        migration.write("baseline/dbo.Sale.csv", "InvoiceID,Line,CustomerKey,Net\n1,1,0,50\n2,9,0,60\n");
        migration.write("baseline/dbo.Total.csv", "Amount\n110\n");
        migration.write("extracts/dbo.Mark.csv", "LoadName,Runs\ncustomer,0\nsale,0\n");
        land(migration, "a,Old,2024-01-01 a,Ann,2024-01-02", "2,1,a,11,\\N 3,1,a,21,\\N 3,2,z,31,\\N", "1,2024-01-10");
        migration.run(Goal.CONVERT);
        migration.run(Goal.DEPLOY_ISOLATED);
        Map<String, List<String>> rows = migration.export();
        assertThat(rows.get("dbo.Customer")).containsExactly("0,\"?\",\"Unknown\"", "100,\"a\",\"Ann\"");
        assertThat(rows.get("dbo.Sale")).containsExactly("1,1,0,50", "2,1,100,10", "3,1,100,20", "3,2,0,30");
        assertThat(rows.get("dbo.Growth")).containsExactly("1,0,7");
        assertThat(rows.get("dbo.Mark")).containsExactly("\"customer\",1", "\"sale\",10");
        assertThat(migration.read("dbt/models/gold/customer.sql"))
                .contains("snowmig_surrogate_key(['upper(rtrim(code))'])");

        land(migration, "A,Anne,2024-01-03 b,Bo,2024-01-03", "2,1,a,11,\\N 3,1,b,101,\\N", "2,2024-01-07 3,2024-01-06");
        migration.nextLoad();
        rows = migration.export();
        assertThat(rows.get("dbo.Customer"))
                .containsExactly("0,\"?\",\"Unknown\"", "100,\"a\",\"Anne\"", "110,\"b\",\"Bo\"");
        assertThat(rows.get("dbo.Renamed")).containsExactly("\"a\",\"Ann\",\"Anne\"");
        assertThat(rows.get("dbo.Sale")).containsExactly("1,1,0,50", "2,1,100,10", "3,1,110,100");
        assertThat(rows.get("dbo.SaleByName")).containsExactly("\"Anne\",10", "\"Bo\",100", "\"Unknown\",50");
        assertThat(rows.get("dbo.Growth")).containsExactly("1,0,7", "2,50,7");
        assertThat(rows.get("dbo.Mark")).containsExactly("\"customer\",2", "\"sale\",20");
        assertThat(rows.get("dbo.Latest")).as("the rows past the watermark").containsExactly("3");
        assertThat(rows.get("dbo.Ranked")).containsExactly("1,\"b\"", "2,\"a\"");
        assertThat(rows.get("dbo.Reading"))
                .as("one row is older than the lookback")
                .containsExactly("1,2024-01-10", "2,2024-01-07");

        assertThat(hashedCustomersOfSales())
                .containsExactly(DigestUtils.md5Hex("?"), DigestUtils.md5Hex("A"), DigestUtils.md5Hex("B"));

        land(migration, "b,Bo,2024-01-03", "4,1,b,-5,\\N", "4,2024-01-11");
        assertThatThrownBy(migration::nextLoad).hasMessageContaining("A sale is negative");
    }

    @Test
    void aFurtherLoadSaysThatAnUpdatedTableStartedFromItsAnswer() throws IOException {
        Migration migration = new Migration(base, base.resolve("flag.sql"));
        migration.write("flag.sql", """
                CREATE TABLE dbo.Flag (N int)
                GO
                CREATE PROCEDURE dbo.Raise AS UPDATE dbo.Flag SET N = 2
                """);
        migration.set(Setting.EXTRACTS, "extracts");
        migration.set(Setting.BASELINE, "baseline");
        migration.write("baseline/dbo.Flag.csv", "N\n1\n");
        migration.write("extracts/dbo.Flag.csv", "N\n2\n");
        migration.run(Goal.CONVERT);
        migration.run(Goal.DEPLOY_ISOLATED);
        migration.nextLoad();

        migration.run(Goal.PARITY);

        assertThat(migration.read("target/snowmig/parity.json")).contains("PASS", "did not start from a baseline");
    }

    @Test
    void parityNeedsNoBaselineOnceItIsLanded() throws IOException {
        Migration migration = new Migration(base, base.resolve("tally.sql"));
        migration.write("tally.sql", """
                CREATE TABLE dbo.Tally (N int)
                GO
                CREATE PROCEDURE dbo.Bump AS UPDATE dbo.Tally SET N += 1
                """);
        migration.set(Setting.EXTRACTS, "extracts");
        migration.set(Setting.BASELINE, "baseline");
        migration.write("baseline/dbo.Tally.csv", "N\n1\n");
        migration.write("extracts/dbo.Tally.csv", "N\n2\n");
        migration.run(Goal.CONVERT);
        migration.run(Goal.DEPLOY_ISOLATED);
        Files.move(base.resolve("baseline"), base.resolve("archived"));

        migration.run(Goal.PARITY);

        assertThat(migration.read("target/snowmig/parity.json"))
                .contains("PASS")
                .doesNotContain("snowmig.baseline");
    }

    private static List<String> hashedCustomersOfSales() throws SQLException {
        List<String> schemas = new ArrayList<>();
        List<String> keys = new ArrayList<>();
        try (Connection connection = SharedRehearsal.connect()) {
            Queries queries = new Queries(connection);
            queries.forEachRow(
                    "select table_schema from information_schema.tables where table_name = 'SALE_HASHED'",
                    row -> schemas.add(row.getString(1)));
            queries.forEachRow(
                    "select customer_key from " + schemas.get(0) + ".sale_hashed order by invoice_id",
                    row -> keys.add(row.getString(1)));
        }
        return keys;
    }

    private static void land(Migration migration, String customers, String sales, String readings) {
        migration.write("extracts/dbo.SrcCustomer.csv", "Code,Name,ChangedAt\n" + customers.replace(' ', '\n'));
        migration.write("extracts/dbo.SrcSale.csv", "InvoiceID,Line,Code,Amount,Net\n" + sales.replace(' ', '\n'));
        migration.write("extracts/dbo.SrcReading.csv", "ID,TakenOn\n" + readings.replace(' ', '\n'));
    }

    /** A slowly changing dimension, a merged fact and a reloaded fact. All thirteen loads are built. */
    @Test
    void theStagedLoadsOfWideWorldImporters() throws IOException {
        assumeTrue(Files.isDirectory(WIDE_WORLD), "the published estates are not here");
        Migration migration = new Migration(base, WIDE_WORLD);
        migration.set(Setting.SCOPE, "Integration.MigrateStaged*");
        // A movement with no customer or supplier refers to the unknown member of each.
        migration.set(Setting.BASELINE, "baseline");
        migration.write(
                "baseline/Dimension.Customer.csv",
                "Customer Key,WWI Customer ID,Customer,Bill To Customer,Category,Buying Group,Primary Contact,Postal Code,Valid From,Valid To,Lineage Key\n0,0,?,?,?,?,?,?,2013-01-01,"
                        + END + ",0\n");
        migration.write(
                "baseline/Dimension.Supplier.csv",
                "Supplier Key,WWI Supplier ID,Supplier,Category,Primary Contact,Supplier Reference,Payment Days,Postal Code,Valid From,Valid To,Lineage Key\n0,0,?,?,?,?,0,?,2013-01-01,"
                        + END + ",0\n");
        migration.set(Setting.EXTRACTS, "extracts");
        stage(migration, 1, "Mug", "2024-01-01", "1,2024-01-05,\\N,\\N,\\N,\\N,50,\\N,\\N,3,7,\\N,\\N,1,2024-01-05");
        migration.run(Goal.CONVERT);
        migration.run(Goal.DEPLOY_ISOLATED);
        assertThat(migration.read("target/snowmig/conversion.json")).doesNotContain("REFUSED");

        stage(
                migration,
                2,
                "Big mug",
                "2024-02-01",
                "1,2024-01-05,\\N,\\N,\\N,\\N,50,\\N,\\N,4,7,\\N,\\N,1,2024-01-05\n"
                        + "2,2024-02-03,\\N,\\N,\\N,\\N,51,\\N,\\N,9,7,\\N,\\N,1,2024-02-03");
        migration.nextLoad();
        Map<String, List<String>> rows = migration.export();
        assertThat(rows.get("Dimension.Stock Item"))
                .satisfiesExactly(
                        closed -> assertThat(closed)
                                .startsWith("1,7,\"Mug\"")
                                .endsWith(",2024-02-01 00:00:00.0000000,11"),
                        open -> assertThat(open)
                                .startsWith("2,7,\"Big mug\"")
                                .contains(",2024-02-01 00:00:00.0000000,9999-12-31 ")
                                .endsWith(",21"));
        assertThat(rows.get("Fact.Movement"))
                .containsExactly("1,2024-01-05,1,0,0,1,50,\\N,\\N,4,22", "2,2024-02-03,2,0,0,1,51,\\N,\\N,9,22");
        assertThat(rows.get("Fact.Stock Holding")).containsExactly("1,2,20,\"L1\",1,1.00,1,1,23");
        assertThat(rows.get("Integration.ETL Cutoff")).containsExactly("\"Movement\",2024-02-01 00:00:00.0000000");
    }

    private static void stage(Migration migration, int run, String item, String from, String movements) {
        List<String> loads = List.of("Stock Item", "Movement", "Stock Holding", "Transaction Type");
        BiConsumer<String, String> write =
                (table, rows) -> migration.write("extracts/Integration." + table + ".csv", rows + "\n");
        write.accept(
                "Lineage",
                IntStream.range(0, loads.size())
                        .mapToObj(i -> "\n" + (10 * run + i + 1) + "," + from + "," + loads.get(i) + ",\\N,0," + from)
                        .collect(Collectors.joining(
                                "",
                                "Lineage Key,Data Load Started,Table Name,Data Load Completed,Was Successful,Source System Cutoff Time",
                                "")));
        write.accept("ETL Cutoff", "Table Name,Cutoff Time\nMovement,2000-01-01");
        write.accept(
                "StockItem_Staging",
                "Stock Item Staging Key,WWI Stock Item ID,Stock Item,Color,Selling Package,Buying Package,Brand,Size,Lead Time Days,"
                        + "Quantity Per Outer,Is Chiller Stock,Barcode,Tax Rate,Unit Price,Recommended Retail Price,Typical Weight Per Unit,Photo,Valid From,Valid To\n"
                        + "1,7," + item + ",c,s,b,b,s,1,1,0,\\N,1,1,1,1,\\N," + from + "," + END);
        write.accept(
                "TransactionType_Staging",
                "Transaction Type Staging Key,WWI Transaction Type ID,Transaction Type,Valid From,Valid To"
                        + (run == 1 ? "\n1,1,Issue,2020-01-01," + END : ""));
        write.accept(
                "Movement_Staging",
                "Movement Staging Key,Date Key,Stock Item Key,Customer Key,Supplier Key,Transaction Type Key,WWI Stock Item Transaction ID,"
                        + "WWI Invoice ID,WWI Purchase Order ID,Quantity,WWI Stock Item ID,WWI Customer ID,WWI Supplier ID,WWI Transaction Type ID,Last Modifed When\n"
                        + movements);
        write.accept(
                "StockHolding_Staging",
                "Stock Holding Staging Key,Stock Item Key,Quantity On Hand,Bin Location,Last Stocktake Quantity,Last Cost Price,"
                        + "Reorder Level,Target Stock Level,WWI Stock Item ID\n1,\\N," + 10 * run + ",L1,1,1,1,1,7");
    }
}
