package io.snowmig.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.bind.Options;
import io.snowmig.catalog.Catalog;
import io.snowmig.convert.ConvertSettings;
import io.snowmig.convert.Converter;
import io.snowmig.diagnostic.Log;
import io.snowmig.inventory.Estate;
import io.snowmig.process.Command;
import io.snowmig.read.SourceSettings;
import io.snowmig.toolchain.PythonEnvironment;
import io.snowmig.toolchain.Toolchain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Times {@code inventory} and {@code convert} of generated views, beside two transpilers. */
final class ConvertBenchmark {
    private static final int VIEWS = Integer.getInteger("benchmark.views", 50_000);
    private static final long SEED = Long.getLong("benchmark.seed", 1);
    private static final int WARM_UP_VIEWS = 10_000;
    private static final int WARM_UP_PASSES = 15;
    private static final String PEERS = "polyglot-sql==0.13.4\nsqlglot==30.35.0\nsqlglotc==30.35.0\n";

    private ConvertBenchmark() {}

    static void run(Folder scratch) throws Exception {
        Path python = PythonEnvironment.install("transpilers", PEERS, Toolchain.defaultCache(), null, Log.SILENT)
                .python();
        Path script = Folder.module().resolve("src/test/python/transpilers.py");
        warmUp(scratch);
        Benchmark.header(
                "Views",
                "inventory",
                "convert",
                "sqlglot",
                "sqlglot, all cores",
                "warm library",
                "polyglot-sql",
                "polyglot-sql, all cores");
        for (int views : List.of(VIEWS / 100, VIEWS / 10, VIEWS)) {
            Path estate = scratch.path().resolve("estate-" + views);
            new RandomEstate(SEED).write(estate, views);
            String source = "source=" + estate.resolve("sql");
            Benchmark.row(
                    views,
                    Benchmark.median(build -> build.pass("inventory", source)),
                    Benchmark.median(build -> Benchmark.withHeap("1g", build.maven("convert", source))),
                    // A run of these takes minutes.
                    Benchmark.seconds(build -> peer(python, script, "sqlglot", estate, build)),
                    Benchmark.seconds(build -> peer(python, script, "sqlglot-parallel", estate, build)),
                    Benchmark.median(build -> inMemory(estate.resolve("sql"), build)),
                    Benchmark.median(build -> peer(python, script, "polyglot", estate, build)),
                    Benchmark.median(build -> peer(python, script, "polyglot-parallel", estate, build)));
        }
    }

    /** On other views than those that are timed. */
    private static void warmUp(Folder scratch) throws Exception {
        Path estate = scratch.path().resolve("warm-up");
        new RandomEstate(SEED + 1).write(estate, WARM_UP_VIEWS);
        for (int pass = 0; pass < WARM_UP_PASSES; pass++) {
            inMemory(estate.resolve("sql"), scratch);
        }
    }

    private static void inMemory(Path source, Folder build) {
        Catalog catalog = Estate.read(SourceSettings.of(source), Log.SILENT).catalog();
        ConvertSettings settings = new ConvertSettings(build.path().resolve("dbt"), Options.DEFAULTS, null, null);
        assertThat(Converter.draft(catalog, catalog.objects(), settings, Log.SILENT)
                        .files())
                .isNotEmpty();
    }

    private static void peer(Path python, Path script, String name, Path estate, Folder build) {
        List<String> lines = new ArrayList<>();
        int status = Command.of(python.toString(), script.toString(), name, estate.toString())
                .in(build.path())
                .run(lines::add);
        assertThat(status).as("%s", lines).isZero();
    }
}
