package io.snowmig.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.snowmig.dbt.DbtEnvironment;
import io.snowmig.diagnostic.Log;
import io.snowmig.process.Command;
import io.snowmig.rehearsal.Rehearsal;
import io.snowmig.result.Landing;
import io.snowmig.toolchain.Toolchain;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Times {@code migrate} beside a bare {@code dbt build} of the project that it wrote, and then one changed view. */
final class OverheadBenchmark {
    private static final int MODELS = Integer.getInteger("benchmark.models", 500);
    private static final int ROWS = 200;
    private static final int KINDS = 10;

    private OverheadBenchmark() {}

    /** Once each, since a run takes minutes. */
    static void run(Folder build) throws Exception {
        Toolchain toolchain = Toolchain.install(Toolchain.defaultCache(), null, Log.SILENT);
        writeEstate(build, MODELS);
        double migrate = Benchmark.seconds(unused -> build.pass("migrate", "extracts=extracts"));
        String phases = build.result("timings.json").path("seconds").toString();
        build.replace("src/main/sql/views.sql", "dbo.Total0 AS SELECT Kind", "dbo.Total0 AS SELECT DISTINCT Kind");
        double again =
                Benchmark.seconds(unused -> build.pass(List.of(Folder.goal("deploy-isolated"), Folder.goal("parity"))));
        int rebuilt = build.result("dbt-output/target/run_results.json")
                .path("results")
                .size();
        double bare = bareBuild(build, toolchain);

        Benchmark.header("Models", "dbt build", "migrate", "Ratio", "After one change", "Rebuilt");
        Benchmark.row(MODELS, bare, migrate, String.format(Locale.ROOT, "%.2f", migrate / bare), again, rebuilt);
        System.out.println("\nThe phases of migrate: " + phases);
    }

    /** On a running emulator that holds the sources already, into new schemas. */
    private static double bareBuild(Folder build, Toolchain toolchain) throws Exception {
        String sources = build.result("deployment.json").path("prefix").asText() + "_SRC_";
        try (Rehearsal emulator =
                Rehearsal.start(toolchain, build.path().resolve("target/snowmig/rehearsal-data"), Log.SILENT)) {
            Map<String, Object> profile = Map.of("target", "bare", "outputs", Map.of("bare", emulator.profileOutput()));
            build.write("dbt/profiles.yml", new ObjectMapper().writeValueAsString(Map.of("migration", profile)));
            Command dbt = Command.of(
                            toolchain.dbt().toString(), "build", "--vars", Landing.PREFIX_VARIABLE + ": " + sources)
                    .in(build.path().resolve("dbt"))
                    .withEnvironment(DbtEnvironment.of(Rehearsal.environment(System.getenv()), "BARE"));
            return Benchmark.seconds(
                    unused -> assertThat(build.run(dbt)).as(build.log()).isZero());
        }
    }

    /** Tables with a key each, a total of each table, and views that filter those totals; all with their answers. */
    static void writeEstate(Folder build, int models) throws IOException {
        int tables = models * 3 / 10;
        build.write(
                "src/main/sql/tables.sql",
                join(
                        tables,
                        "\nGO\n",
                        table -> "CREATE TABLE dbo.Sale" + table
                                + " (ID int PRIMARY KEY, Kind int NOT NULL, Item nvarchar(40), Quantity int)\nINSERT dbo.Sale"
                                + table + " VALUES "
                                + join(
                                        ROWS,
                                        ", ",
                                        row -> "(" + row + ", " + row % KINDS + ", N'Tea " + row + "', " + table
                                                + ")")));
        build.write(
                "src/main/sql/views.sql",
                join(
                        models - tables,
                        "\nGO\n",
                        view -> "CREATE VIEW dbo.Total" + view
                                + (view < tables
                                        ? " AS SELECT Kind, SUM(Quantity) AS Quantity FROM dbo.Sale" + view
                                                + " GROUP BY Kind"
                                        : " AS SELECT Kind, Quantity FROM dbo.Total" + (view - tables)
                                                + " WHERE Quantity / 2 >= 0")));
        for (int view = 0; view < models - tables; view++) {
            int quantity = view % tables * ROWS / KINDS;
            build.write(
                    "extracts/dbo.Total" + view + ".csv",
                    "Kind,Quantity\n" + join(KINDS, "", kind -> kind + "," + quantity + "\n"));
        }
    }

    private static String join(int count, String separator, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
    }
}
