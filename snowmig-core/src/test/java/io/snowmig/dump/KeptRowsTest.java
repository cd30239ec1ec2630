package io.snowmig.dump;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.value.Columns;
import io.snowmig.value.RowSource;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeptRowsTest {
    @Test
    void rowsComeBackUntilAScriptAnIncludedFileOrASettingChanges(@TempDir Path folder) throws IOException {
        Path script = Files.writeString(folder.resolve("a.sql"), "1");
        Path included = Files.writeString(folder.resolve("b.sql"), "1");
        RowSource rows = action -> IntStream.range(0, 20_000)
                .forEach(id -> action.accept(Arrays.asList(BigDecimal.valueOf(id, 2), null, "row " + id)));
        KeptRows kept = new KeptRows(folder.resolve("kept"), List.of(script), "one");
        kept.write(Set.of(included), Map.of("dbo.T", rows, "dbo.Empty", RowSource.EMPTY), Instant.MAX);

        assertThat(Columns.rows(kept.read().get("dbo.T"))).isEqualTo(Columns.rows(rows));
        assertThat(Columns.rows(kept.read().get("dbo.Empty"))).isEmpty();
        assertThat(new KeptRows(kept.folder(), List.of(script), "other").read()).isEmpty();
        assertThat(new KeptRows(kept.folder(), List.of(script, included), "one").read())
                .isEmpty();
        for (Path file : List.of(script, included)) {
            Files.writeString(file, "2");
            assertThat(kept.read()).isEmpty();
            Files.writeString(file, "1");
        }
    }

    @Test
    void nothingIsKeptOfAScriptThatChangedAfterItWasRun(@TempDir Path folder) throws IOException {
        KeptRows kept =
                new KeptRows(folder.resolve("kept"), List.of(Files.writeString(folder.resolve("a.sql"), "")), "");
        kept.write(Set.of(), Map.of("dbo.T", RowSource.EMPTY), Instant.EPOCH);

        assertThat(kept.read()).isEmpty();
    }
}
