package io.snowmig.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Times each goal once on an input and on ten times as much. {@code -Dbenchmark.scale=0.2} shrinks the inputs, and
 * {@code -Dbenchmark.only} is a pattern for those to run.
 */
final class ScalingBenchmark {
    private static final double SCALE = Double.parseDouble(System.getProperty("benchmark.scale", "1"));
    private static final Pattern ONLY = Pattern.compile(System.getProperty("benchmark.only", ""));
    private static final int GROWTH = 10;
    private static final List<String> OFFLINE = List.of("inventory", "convert", "report");

    /** Writes an input of a size, and gives the properties that name it. */
    private interface Writer {
        String[] write(Folder build, int size) throws IOException;
    }

    /** @param passes whether parity can pass */
    private record Input(String name, int size, Writer writer, List<String> goals, boolean passes) {}

    private ScalingBenchmark() {}

    static void run(Folder unused) throws Exception {
        Benchmark.header("Input", "Sizes", "Goal", "Small", "Large", "Ratio");
        for (Input input : inputs()) {
            if (ONLY.matcher(input.name()).find()) {
                int size = (int) Math.max(4, input.size() * SCALE);
                Map<String, Double> small = time(input, size);
                time(input, size * GROWTH)
                        .forEach((goal, large) -> Benchmark.row(
                                input.name(),
                                size + ", " + size * GROWTH,
                                goal,
                                small.get(goal),
                                large,
                                large / small.get(goal)));
            }
        }
    }

    private static List<Input> inputs() {
        List<Input> inputs = new ArrayList<>();
        inputs.add(new Input("Varied views", 2_000, ScalingBenchmark::views, OFFLINE, true));
        inputs.add(new Input(
                "Tables and views with rows",
                20,
                ScalingBenchmark::estate,
                List.of(
                        "migrate",
                        "verify-compile",
                        "deploy-isolated",
                        "parity",
                        "export",
                        "report",
                        "stage",
                        "teardown",
                        "reset"),
                true));
        for (String route : RoutesBenchmark.ROUTES) {
            boolean runs = !route.endsWith("fabric");
            inputs.add(new Input(
                    route + ", varied models", 300, (build, size) -> models(build, route, size), OFFLINE, true));
            inputs.add(new Input(
                    route + ", models with rows",
                    5,
                    (build, size) -> answeredModels(build, route, size),
                    Stream.of("convert", "verify-compile", "deploy-isolated", "parity", "export", "teardown")
                            .filter(goal -> runs || !goal.equals("export"))
                            .toList(),
                    runs));
        }
        inputs.add(new Input(
                "Replatform packages",
                50,
                ScalingBenchmark::packages,
                List.of("replatform-scan", "replatform-fix", "replatform-deploy"),
                true));
        inputs.add(new Input("Snowflake DDL", 2_500, ScalingBenchmark::ddl, List.of("aidp-assess", "aidp-plan"), true));
        return inputs;
    }

    private static Map<String, Double> time(Input input, int size) throws Exception {
        Map<String, Double> times = new LinkedHashMap<>();
        Benchmark.seconds(build -> {
            String[] properties = input.writer().write(build, size);
            for (String goal : input.goals()) {
                if (goal.equals("deploy-isolated") && times.containsKey("migrate")) {
                    // Else nothing has changed, and nothing is built.
                    FileUtils.deleteDirectory(build.path()
                            .resolve("target/snowmig/rehearsal-data")
                            .toFile());
                }
                long start = System.nanoTime();
                int status = build.run(build.maven(goal, properties));
                times.put(goal, (System.nanoTime() - start) / 1e9);
                assertThat(status == 0).as(build.log()).isEqualTo(input.passes() || !goal.equals("parity"));
            }
        });
        return times;
    }

    private static String[] views(Folder build, int size) throws IOException {
        new RandomEstate(1).write(build.path(), size);
        return new String[] {"source=sql"};
    }

    private static String[] estate(Folder build, int size) throws IOException {
        OverheadBenchmark.writeEstate(build, size);
        build.git("init");
        build.git("config", "user.name", "benchmark");
        build.git("config", "user.email", "benchmark@example.com");
        build.git("commit", "--allow-empty", "--message=Begin");
        return new String[] {"extracts=extracts"};
    }

    private static String[] models(Folder build, String route, int size) throws IOException {
        RoutesBenchmark.write(build, route, size);
        return new String[] {"route=" + route, "source=" + route};
    }

    /** Each model reads the one at half its number, and has an answer. */
    private static String[] answeredModels(Folder build, String route, int size) throws IOException {
        build.write("old/dbt_project.yml", "name: shop\nprofile: shop\n");
        build.write("old/models/sources.yml", "sources: [{name: web, tables: [{name: orders}]}]\n");
        String rows = IntStream.range(0, 100)
                .mapToObj(id -> id + ",state " + id % 7 + "\n")
                .collect(Collectors.joining("", "id,status\n", ""));
        build.write("extracts/web.orders.csv", rows);
        for (int i = 1; i <= size; i++) {
            String parent = i == 1 ? "source('web', 'orders')" : "ref('m" + i / 2 + "')";
            build.write(
                    "old/models/m" + i + ".sql", "select id, nvl(status, 'none') as status from {{ " + parent + " }}");
            build.write("extracts/model.m" + i + ".csv", rows);
        }
        return new String[] {"route=" + route, "source=old", "extracts=extracts"};
    }

    private static String[] packages(Folder build, int size) throws IOException {
        ReplatformBenchmark.write(build, size);
        return ReplatformIT.properties("failOn=NEVER", "source=ETL");
    }

    private static String[] ddl(Folder build, int size) throws IOException {
        PlannerBenchmark.write(build, "sql", size);
        return new String[] {"source=sql"};
    }
}
