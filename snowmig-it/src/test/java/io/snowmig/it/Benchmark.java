package io.snowmig.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.process.Command;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Runs the benchmarks, or those that {@code -Dbenchmarks} names. Each prints a Markdown table. */
public final class Benchmark {
    static final int RUNS = Integer.getInteger("benchmark.runs", 3);

    private static final Map<String, Work> SUITES = new TreeMap<>();

    static {
        SUITES.put("convert", ConvertBenchmark::run);
        SUITES.put("dump", DumpBenchmark::run);
        SUITES.put("migrate", MigrateBenchmark::run);
        SUITES.put("overhead", OverheadBenchmark::run);
        SUITES.put("parity", ParityBenchmark::run);
        SUITES.put("parity-heap", HeapBenchmark::run);
        SUITES.put("routes", RoutesBenchmark::run);
        SUITES.put("scaling", ScalingBenchmark::run);
        SUITES.put("planner", PlannerBenchmark::run);
        SUITES.put("replatform", ReplatformBenchmark::run);
    }

    /** What is done in a new, empty folder. */
    interface Work {
        void in(Folder folder) throws Exception;
    }

    private Benchmark() {}

    public static void main(String[] arguments) throws Exception {
        System.out.printf(
                "Seconds, median of %d runs, on %d cores with Java %s%n",
                RUNS, Runtime.getRuntime().availableProcessors(), Runtime.version());
        for (String name : System.getProperty("benchmarks", String.join(",", SUITES.keySet()))
                .split(",", -1)) {
            Work suite = SUITES.get(name);
            if (suite == null) {
                throw new IllegalArgumentException("The benchmarks are " + SUITES.keySet() + ", not " + name);
            }
            System.out.printf("%n## %s%n%n", name);
            seconds(suite);
        }
    }

    /** The median time of the work. */
    static double median(Work work) throws Exception {
        double[] times = new double[RUNS];
        for (int run = 0; run < RUNS; run++) {
            times[run] = seconds(work);
        }
        Arrays.sort(times);
        return times[RUNS / 2];
    }

    static double seconds(Work work) throws Exception {
        Path directory = Files.createTempDirectory("snowmig-benchmark");
        try {
            long start = System.nanoTime();
            work.in(new Folder(directory));
            return (System.nanoTime() - start) / 1e9;
        } finally {
            FileUtils.deleteDirectory(directory.toFile());
        }
    }

    /** Runs Maven, which must succeed without a warning. */
    static void withHeap(String size, Command maven) {
        Map<String, String> environment = new HashMap<>(maven.environment());
        environment.put("MAVEN_OPTS", "-Xmx" + size);
        List<String> lines = new ArrayList<>();
        int status = maven.withEnvironment(environment).run(lines::add);
        assertThat(status).as("%s", lines).isZero();
        assertThat(lines).noneMatch(line -> line.startsWith("[WARNING]"));
    }

    static void header(String... columns) {
        row((Object[]) columns);
        System.out.println("|---".repeat(columns.length) + "|");
    }

    static void row(Object... cells) {
        System.out.println(Stream.of(cells)
                .map(cell -> cell instanceof Double time ? String.format(Locale.ROOT, "%.1f", time) : cell.toString())
                .collect(Collectors.joining(" | ", "| ", " |")));
    }
}
