package io.snowmig.route.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.snowmig.dbt.ProfileOutput;
import io.snowmig.dbt.ProjectFolder;
import io.snowmig.run.ResultFiles;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdbcLoginTest {
    @TempDir
    Path project;

    private ProfileOutput output(String settings) {
        ResultFiles.writeText(project.resolve("dbt_project.yml"), "name: shop");
        ResultFiles.writeText(project.resolve("profiles.yml"), "shop: {outputs: {t: {" + settings + "}}}");
        return ProfileOutput.find(ProjectFolder.read(project), "t", Map.of("SECRET", "s3"));
    }

    @Test
    void databricksGetsItsTokenOutsideTheAddress() {
        JdbcLogin login = JdbcLogin.databricks(output(
                "host: 'https://dbc.example/', http_path: /sql/1.0/warehouses/a, token: \"{{ env_var('SECRET') }}\""));

        assertThat(login.url()).isEqualTo("jdbc:databricks://dbc.example:443");
        assertThat(login.properties())
                .containsEntry("pwd", "s3")
                .containsEntry("authmech", "3")
                .containsEntry("EnableTelemetry", "0");
        assertThat(login.toString()).doesNotContain("s3");
    }

    @Test
    void aTargetMayMergeAnother() {
        assertThat(JdbcLogin.databricks(output("<<: {host: dbc.example, http_path: /p, token: a}, token: b"))
                        .properties())
                .containsEntry("httppath", "/p")
                .containsEntry("pwd", "b");
    }

    @Test
    void fabricLogsInAsTheServicePrincipal() {
        JdbcLogin login = JdbcLogin.fabric(
                output(
                        "server: w.example, database: Sales, authentication: ServicePrincipal, client_id: app, client_secret: s"));

        assertThat(login.properties())
                .containsEntry("authentication", "ActiveDirectoryServicePrincipal")
                .containsEntry("user", "app")
                .containsEntry("encrypt", "true");
        assertThatThrownBy(() -> JdbcLogin.fabric(output("server: 'w;encrypt=false', database: S, access_token: a")))
                .hasMessageContaining("no plain name");
    }
}
