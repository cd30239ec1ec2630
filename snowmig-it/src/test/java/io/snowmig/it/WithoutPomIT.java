package io.snowmig.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.diagnostic.Log;
import io.snowmig.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each goal in a Maven invocation of its own, in a folder that has no POM. */
class WithoutPomIT {
    @TempDir
    Path directory;

    @Test
    void theRunCarriesSettingsAndDataFromGoalToGoal() throws IOException {
        Folder build = new Folder(directory.resolve("tea shop"));
        build.addExample();

        build.pass(
                "convert",
                "project=my dbt",
                "extracts=extracts",
                "arguments=arguments.json",
                "python=no-such-python",
                "scope=dbo.Region",
                "extract=misspelt");
        assertThat(build.log()).contains("snowmig.extract is no property");
        assertThat(build.fail("parity")).contains("deploy-isolated");

        build.pass("deploy-isolated", "python=", "scope=");
        build.pass("parity");
        assertThat(build.statuses("parity.json").values()).hasSize(10).containsOnly("PASS");

        build.replace("my dbt/models/bronze/stg_region.sql", "select", "select distinct");
        assertThat(build.fail("parity")).contains("changed", "deploy-isolated");
        assertThat(build.exists("target/snowmig/dashboard.md")).isFalse();
        assertThat(build.exists("target/snowmig/parity.json")).isFalse();
    }

    @Test
    @Tag("slow")
    void theUsersOwnDbtDeploysTwiceToTheSameTables() throws IOException {
        Folder build = new Folder(directory);
        build.addExample();
        Path dbt = Toolchain.install(Toolchain.defaultCache(), null, Log.SILENT).dbt();

        build.pass("migrate", "dbtExecutable=" + dbt, "extracts=extracts", "scope=sales.OrderTotal");
        build.pass("deploy-isolated");
        build.pass("parity");

        assertThat(build.statuses("parity.json")).containsEntry("sales.OrderTotal", "PASS");
    }

    @Test
    @Tag("slow")
    void aTableWhoseRowsCannotBeReadIsNeitherPassedNorExported() throws IOException {
        Folder build = new Folder(directory);
        build.write("src/main/sql/log.sql", """
                CREATE TABLE dbo.Kind (KindID int NOT NULL);
                CREATE TABLE dbo.Visit (VisitID int NOT NULL);
                GO
                INSERT dbo.Kind VALUES (1);
                BULK INSERT dbo.Visit FROM 'visits.dat';
                GO
                CREATE VIEW dbo.Visits AS SELECT VisitID FROM dbo.Visit;
                """);
        build.write("extracts/dbo.Visits.csv", "VisitID\n");

        build.fail("migrate", "extracts=extracts");
        assertThat(build.statuses("parity.json"))
                .isEqualTo(Map.of("dbo.Kind", "PASS", "dbo.Visit", "NOT_VERIFIED", "dbo.Visits", "NOT_VERIFIED"));

        build.pass("export");
        assertThat(directory.resolve("target/snowmig/export").toFile().list()).containsExactly("dbo.Kind.csv");
    }
}
