package io.snowmig.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.diagnostic.Log;
import io.snowmig.parity.ParityEngine;
import io.snowmig.parity.ParitySettings;
import io.snowmig.parity.SourceRows;
import io.snowmig.process.Command;
import io.snowmig.rehearsal.Rehearsal;
import io.snowmig.toolchain.PythonEnvironment;
import io.snowmig.toolchain.Toolchain;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;

/** Times parity beside reladiff, on the same two tables of the emulator. Neither time includes starting or logging in. */
final class ParityBenchmark {
    /** How many differences parity names. */
    static final int DIFFERENCES = 50;

    private static final int ROWS = Integer.getInteger("benchmark.rows", 1_000_000);
    private static final List<String> KEY = List.of("id");

    private ParityBenchmark() {}

    static Rehearsal emulator(Folder scratch) {
        return Rehearsal.start(
                Toolchain.install(Toolchain.defaultCache(), null, Log.SILENT),
                scratch.path().resolve("data"),
                Log.SILENT);
    }

    static void run(Folder scratch) throws Exception {
        String packages = Files.readString(Folder.module().resolve("src/test/python/reladiff.txt"));
        Path python = PythonEnvironment.install("reladiff", packages, Toolchain.defaultCache(), null, Log.SILENT)
                .python();
        Benchmark.header(
                "Rows of " + ROWS + " that differ",
                "snowmig",
                "snowmig, source streamed",
                "reladiff hashdiff",
                "reladiff joindiff",
                "hashdiff, all differences",
                "joindiff, all differences");
        try (Rehearsal emulator = emulator(scratch);
                ParityEngine engine =
                        new ParityEngine(emulator::connect, ParitySettings.defaults(scratch.path()), Log.SILENT)) {
            for (int changed : List.of(0, 1, 1000, ROWS / 100)) {
                Orders orders = new Orders(ROWS, changed);
                orders.create(emulator);
                SourceRows replica = new SourceRows.Replicated(orders.table());
                // It logs in.
                orders.compare(engine, replica, KEY);
                // reladiff gives a changed row twice.
                int limit = 2 * DIFFERENCES;
                List<String> medians = medians(List.of(
                        () -> orders.compare(engine, replica, KEY),
                        () -> orders.compare(engine, new SourceRows.Found(orders.stream()), KEY),
                        () -> peer(python, emulator, orders, "hashdiff", limit),
                        () -> peer(python, emulator, orders, "joindiff", limit)));
                Benchmark.row(
                        changed,
                        medians.get(0),
                        medians.get(1),
                        medians.get(2),
                        medians.get(3),
                        changed < DIFFERENCES ? "the same" : twoPlaces(peer(python, emulator, orders, "hashdiff", 0)),
                        changed < DIFFERENCES ? "the same" : twoPlaces(peer(python, emulator, orders, "joindiff", 0)));
            }
        }
    }

    /** They take turns, so that a change in the machine's speed meets them all. */
    private static List<String> medians(List<Callable<Double>> timed) throws Exception {
        double[][] times = new double[timed.size()][Benchmark.RUNS];
        for (int run = 0; run < Benchmark.RUNS; run++) {
            for (int i = 0; i < times.length; i++) {
                times[i][run] = timed.get(i).call();
            }
        }
        return Arrays.stream(times)
                .map(each -> twoPlaces(Arrays.stream(each).sorted().toArray()[each.length / 2]))
                .toList();
    }

    private static String twoPlaces(double seconds) {
        return String.format(Locale.ROOT, "%.2f", seconds);
    }

    private static double peer(Path python, Rehearsal emulator, Orders orders, String algorithm, int limit) {
        List<String> lines = new ArrayList<>();
        int status = Command.of(
                        python.toString(),
                        Folder.module()
                                .resolve("src/test/python/reladiff_peer.py")
                                .toString(),
                        String.valueOf(emulator.port()),
                        orders.table().name(),
                        new Orders(ROWS, 0).table().name(),
                        algorithm,
                        String.valueOf(limit))
                .withEnvironment(Rehearsal.environment(System.getenv()))
                .run(lines::add);
        assertThat(status).as("%s", lines).isZero();
        String[] answer = lines.stream()
                .filter(line -> line.matches("[\\d.]+ \\d+"))
                .findFirst()
                .orElseThrow()
                .split(" ", -1);
        assertThat(Integer.parseInt(answer[1]))
                .isEqualTo(Math.min(2 * orders.changed(), limit == 0 ? Integer.MAX_VALUE : limit));
        return Double.parseDouble(answer[0]);
    }
}
