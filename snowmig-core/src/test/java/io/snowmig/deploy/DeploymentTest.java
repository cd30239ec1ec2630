package io.snowmig.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.run.ResultFiles;
import io.snowmig.warehouse.RelationName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeploymentTest {
    @Test
    void aStoredOneWithoutNextLoadOpensWhole(@TempDir Path work) throws IOException {
        Path file = Files.writeString(work.resolve("deployment.json"), """
                {"formatVersion": 1, "rehearsal": true, "database": "DB", "prefix": "M_1", "fingerprint": "f",
                 "models": 1, "tests": 2, "seconds": 0.5,
                 "relations": {"stg_p": {"database": "DB", "schema": "M_1_BRONZE", "name": "STG_P"}},
                 "unusable": {"dbo.v": "skipped"}, "failures": ["a test"]}
                """);

        assertThat(ResultFiles.read(file, Deployment.class))
                .isEqualTo(new Deployment(
                        1,
                        true,
                        "DB",
                        "M_1",
                        "f",
                        1,
                        2,
                        0.5,
                        Map.of("stg_p", new RelationName("DB", "M_1_BRONZE", "STG_P")),
                        Map.of("dbo.v", "skipped"),
                        List.of("a test"),
                        false));
    }
}
