package io.snowmig.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.diagnostic.Log;
import io.snowmig.process.Child;
import io.snowmig.process.Command;
import io.snowmig.toolchain.Toolchain;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Each build that meets a fault is the next run after the one before it. */
@Tag("slow")
@EnabledOnOs(value = OS.LINUX, disabledReason = "It needs prlimit, mkfifo, and the command lines of processes")
@Timeout(value = 20, unit = TimeUnit.MINUTES)
class FaultsIT {
    private static final String EDITED = "dbt/models/bronze/stg_region.sql";
    private static final String USERS = "dbt/models/mine.sql";
    private static final String ANSWER = "extracts/dbo.ProductStock.csv";

    private enum Victim {
        MAVEN("plexus.classworlds"),
        DBT("resident_dbt.py"),
        EMULATOR("-m warehouse");

        private final String mark;

        Victim(String mark) {
            this.mark = mark;
        }
    }

    /** Waits for the moment to strike, and gives what must be closed afterwards. */
    private interface Moment {
        AutoCloseable await(BlockingQueue<String> lines, ProcessHandle maven) throws Exception;
    }

    private Folder build;
    private String edit;

    @BeforeEach
    void convertAndEdit(@TempDir Path directory) throws IOException {
        build = new Folder(directory);
        build.addExample();
        build.pass("convert", "scope=dbo.*", "extracts=extracts");
        edit = build.read(EDITED) + "-- reviewed\n";
        build.write(EDITED, edit);
        build.write(USERS, "select 1 as id");
    }

    @Test
    void killsLoseNothingAndLeaveNothing() throws Exception {
        strike(Victim.MAVEN, after("inventory took"), build.maven("convert"));
        build.pass("convert");
        Path ownDbt =
                Toolchain.install(Toolchain.defaultCache(), null, Log.SILENT).dbt();
        strike(Victim.MAVEN, whenRunning("Warden"), build.maven("verify-compile", "dbtExecutable=" + ownDbt));
        for (Victim victim : Victim.values()) {
            strike(victim, whenRunning("resident_dbt.py"), build.maven("verify-compile"));
        }
        for (Victim victim : Victim.values()) {
            strike(victim, after("Landed "), build.maven("deploy-isolated"));
        }
        passes("deploy-isolated", "parity");

        // Parity hangs on an extract that is a pipe, for as long as nothing is written to it.
        String answer = build.read(ANSWER);
        Files.delete(build.path().resolve(ANSWER));
        Command.of("mkfifo", ANSWER).in(build.path()).run(line -> {});
        Moment reading = (lines, maven) -> Files.newOutputStream(build.path().resolve(ANSWER));
        strike(Victim.MAVEN, reading, build.maven("parity"));
        strike(Victim.EMULATOR, reading, build.maven("parity"));
        assertThat(build.fail("parity", "timeout=2s")).contains("parity did not finish in 2 s");
        Files.delete(build.path().resolve(ANSWER));
        build.write(ANSWER, answer);
        passes("parity");

        // A limit on the size of files stands for a full disk: first the project's, then dbt's and the warehouse's.
        build.replace("src/main/sql/reports.sql", "-- Whole cases", "-- " + "whole cases ".repeat(2000));
        String model = build.read("dbt/models/silver/int_product_stock.sql");
        runsOutOfSpace(16_000, "convert");
        assertThat(build.read("dbt/models/silver/int_product_stock.sql")).isEqualTo(model);
        build.pass("convert");
        runsOutOfSpace(200_000, "deploy-isolated");
        passes("deploy-isolated", "parity");
    }

    private void passes(String... goals) throws IOException {
        build.pass(Stream.of(goals).map(Folder::goal).toList());
        assertThat(build.statuses("parity.json").values()).containsExactly("PASS", "PASS", "PASS");
    }

    private static Moment after(String words) {
        return (lines, maven) -> {
            for (String line = lines.take(); !line.contains(words); line = lines.take()) {
                assertThat(line).doesNotContain("BUILD ");
            }
            return OutputStream.nullOutputStream();
        };
    }

    private static Moment whenRunning(String mark) {
        return (lines, maven) -> {
            while (maven.isAlive() && maven.descendants().noneMatch(runs(mark))) {
                Thread.sleep(20);
            }
            return OutputStream.nullOutputStream();
        };
    }

    private static Predicate<ProcessHandle> runs(String mark) {
        return process -> process.info().commandLine().orElse("").contains(mark);
    }

    private void strike(Victim victim, Moment moment, Command command) throws Exception {
        BlockingQueue<String> lines = new LinkedBlockingQueue<>();
        List<String> log = new CopyOnWriteArrayList<>();
        try (Child maven = command.start(line -> {
            log.add(line);
            lines.add(line);
        })) {
            AutoCloseable held = moment.await(lines, maven.handle());
            try (held) {
                if (victim != Victim.MAVEN) {
                    whenRunning(victim.mark).await(lines, maven.handle()).close();
                }
                List<ProcessHandle> family =
                        new ArrayList<>(maven.handle().descendants().toList());
                family.add(maven.handle());
                // No shutdown hook runs, so the others must notice for themselves.
                family.stream()
                        .filter(runs(victim.mark))
                        .findFirst()
                        .orElseThrow()
                        .destroyForcibly();
                assertThat(maven.waitFor()).as(log.toString()).isNotZero();
                for (ProcessHandle process : family) {
                    process.onExit().get(1, TimeUnit.MINUTES);
                }
            }
        }
        if (victim != Victim.MAVEN) {
            build.write("build.log", String.join("\n", log));
            assertThat(build.error()).containsAnyOf("died", "did not start");
        }
        requireNoHarm();
    }

    private void runsOutOfSpace(int bytes, String goal) throws IOException {
        Command maven = build.maven(goal);
        List<String> limited = new ArrayList<>(List.of("prlimit", "--fsize=" + bytes));
        limited.addAll(maven.arguments());
        assertThat(build.run(new Command(limited, maven.environment(), build.path(), null)))
                .isNotZero();
        assertThat(build.error()).contains("File too large");
        requireNoHarm();
    }

    private void requireNoHarm() throws IOException {
        assertThat(build.read(EDITED)).isEqualTo(edit);
        assertThat(build.read(USERS)).isEqualTo("select 1 as id");
        assertThat(List.of("parity.json", "dashboard.md", "TEST-snowmig.xml"))
                .noneMatch(result -> build.exists("target/snowmig/" + result));
    }
}
