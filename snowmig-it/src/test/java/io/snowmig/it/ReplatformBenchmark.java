package io.snowmig.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/** Times {@code replatform-scan} and {@code replatform-fix} of copies of a sample package, with Maven's start. */
final class ReplatformBenchmark {
    private static final int PACKAGES = Integer.getInteger("benchmark.packages", 1_000);
    private static final int FAULTS_IN_A_PACKAGE = 9;

    private static final Pattern OWN_NAMES =
            Pattern.compile("nightly_rentals|df_load_|stg_raw__|dim_member|fct_rental");

    private ReplatformBenchmark() {}

    static void run(Folder scratch) throws Exception {
        write(scratch, PACKAGES);
        String[] properties = ReplatformIT.properties("failOn=NEVER", "source=" + scratch.path());
        Benchmark.header("Packages", "replatform-scan", "replatform-fix");
        Benchmark.row(
                PACKAGES,
                Benchmark.median(build -> {
                    build.pass("replatform-scan", properties);
                    assertThat(build.result("replatform-inventory.json")
                                    .path("issues")
                                    .size())
                            .isEqualTo(PACKAGES * FAULTS_IN_A_PACKAGE);
                }),
                Benchmark.median(build -> {
                    build.pass("replatform-fix", properties);
                    assertThat(build.log()).contains("has 0 errors, 0 warnings");
                }));
    }

    /** Into the folder ETL. */
    static void write(Folder scratch, int packages) throws IOException {
        scratch.copyIn(ReplatformIT.SAMPLE + "/Output/ETL/etl_configuration", "ETL/etl_configuration");
        Path sample =
                Folder.module().resolve(ReplatformIT.SAMPLE + "/Output/ETL").normalize();
        for (File file : FileUtils.listFiles(sample.resolve("nightly_rentals").toFile(), null, true)) {
            String path = "ETL/" + sample.relativize(file.toPath());
            String text = Files.readString(file.toPath());
            for (int copy = 0; copy < packages; copy++) {
                String renamed = "$0_" + copy + "_";
                scratch.write(
                        OWN_NAMES.matcher(path).replaceAll(renamed),
                        OWN_NAMES.matcher(text).replaceAll(renamed));
            }
        }
    }
}
