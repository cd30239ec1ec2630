package io.snowmig.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.core.http.HttpClient;
import io.snowmig.warehouse.Job;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URL;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerUrlTest {
    private static final String URL = "jdbc:sqlserver://127.0.0.1:1433;databaseName=Shop";
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @ParameterizedTest
    @ValueSource(
            strings = {
                URL + ";password=hunter2",
                URL + "; PassWord = {hunter2}",
                URL + ";trustStorePassword=hunter2",
                URL + ";accessToken=hunter2",
                URL + ";AADSecurePrincipalSecret=hunter2",
                "sqlserver://sa:hunter2@127.0.0.1",
                "Server=127.0.0.1;Pwd=hunter2"
            })
    void aSecretInTheUrlIsRefusedAndNotRepeated(String url) {
        assertThatThrownBy(() -> new ServerUrl(url))
                .hasMessageContaining("settings.xml")
                .hasMessageNotContaining("hunter2");
    }

    /** None of these connects. */
    @ParameterizedTest
    @CsvSource({
        "'', sa, password, false",
        ";user=sa, , password, false",
        "'', , accessToken, false",
        ";integratedSecurity=true;authenticationScheme=NTLM;domain=corp, sa, password, true",
        ";authentication=ActiveDirectoryServicePrincipal, sa, password, true"
    })
    void theLoginGoesWhereTheDriverExpectsIt(String more, String user, String property, boolean named) {
        ServerUrl url = new ServerUrl(URL + more);
        Properties properties = url.properties(new Login(user, "hunter2", null), null, MINUTE);

        assertThat(properties)
                .containsEntry(property, "hunter2")
                .containsEntry("socketTimeout", "60000")
                .containsEntry("applicationName", "snowmig");
        assertThat(properties.get("user")).isEqualTo(user);
        assertThat(url.namesAuthentication()).isEqualTo(named);
    }

    /** Nothing here asks for a token, so nothing connects. */
    @Test
    void theLibrariesOfEveryEntraLoginAreThere() throws ClassNotFoundException {
        for (String user : List.of("SQLServerMSAL4JUtils", "SQLServerSecurityUtility")) {
            // Listing its methods loads every type that they name.
            assertThat(Class.forName("com.microsoft.sqlserver.jdbc." + user).getDeclaredMethods())
                    .isNotEmpty();
        }
        assertThat(HttpClient.createDefault().getClass().getSimpleName()).isEqualTo("JdkHttpClient");
    }

    @Test
    void aServerThatHangsUpIsNamedWithoutThePassword() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Job<Boolean> hangsUp = Job.start(() -> {
                    while (true) {
                        socket.accept().close();
                    }
                })) {
            ServerUrl url = new ServerUrl(
                    "jdbc:sqlserver://127.0.0.1:" + socket.getLocalPort() + ";loginTimeout=1;connectRetryCount=0");

            assertThatThrownBy(() -> url.connect(new Login("sa", "hunter2", null), null, MINUTE))
                    .hasMessageContainingAll("Cannot connect", "127.0.0.1", "snowmig.sourceUrl")
                    .hasMessageNotContaining("hunter2");
        }
    }
}
