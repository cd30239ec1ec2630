package io.snowmig.replatform.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.diagnostic.Log;
import io.snowmig.replatform.fix.Choice;
import io.snowmig.replatform.fix.Copy;
import io.snowmig.replatform.fix.Repair;
import io.snowmig.replatform.folder.Contents;
import io.snowmig.replatform.folder.Destination;
import io.snowmig.replatform.folder.EtlFolder;
import io.snowmig.toolchain.Toolchain;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class EmulatorTest {
    @Test
    void theIncrementalMartKeepsItsRowsInASecondRun(@TempDir Path base) throws Exception {
        Path sample = Path.of(EmulatorTest.class
                .getResource("/io/snowmig/replatform/sample/Output/ETL")
                .toURI());
        Map<String, Path> files = Contents.list(
                sample,
                folder -> Stream.of("dock_sync", "monthly_billing", "df_load_members")
                        .anyMatch(folder::endsWith));
        Destination destination =
                new Destination(Map.of(Destination.Field.DATABASE, "HARBOR", Destination.Field.SCHEMA, "PUBLIC"));
        Path root = base.resolve("copy");
        Copy.write(
                root,
                files,
                Repair.of(new EtlFolder(Contents.of(files), destination), Choice.of(List.of(), List.of()))
                        .files());
        EtlFolder folder = new EtlFolder(Contents.of(Contents.list(root, other -> false)), destination);
        Wishes.SmokeOptions smoke = new Wishes.SmokeOptions(List.of(), "", Duration.ofMinutes(5));
        Plan plan = new Plan(
                folder, root, new Wishes("snow", Optional.empty(), false, true, Optional.of(smoke), List.of()), true);

        try (Site site = new Emulator(
                folder,
                root,
                Toolchain.install(Toolchain.defaultCache(), null, Log.SILENT),
                base.resolve("files"),
                System.getenv(),
                Log.SILENT)) {
            for (int run = 0; run < 2; run++) {
                assertThat(new Progress(plan, base.resolve("diary"))
                                .run(site, Log.SILENT)
                                .smoke())
                        .contains(new Smoke("fct_rental", Smoke.Kind.MART, Smoke.Status.PASS, 4L, ""));
            }
        }
    }
}
