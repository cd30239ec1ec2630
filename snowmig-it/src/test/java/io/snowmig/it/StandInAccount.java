package io.snowmig.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.snowmig.diagnostic.Log;
import io.snowmig.rehearsal.Rehearsal;
import io.snowmig.toolchain.Toolchain;
import io.snowmig.warehouse.Queries;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** A Snowflake account as the plugin sees one: the emulator, behind a loopback relay that notes every statement. */
final class StandInAccount implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern READS = Pattern.compile("(?is)(select|show|describe|alter session)\\b.*");

    private final Rehearsal emulator;
    private final HttpServer relay;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final List<String> statements = new CopyOnWriteArrayList<>();
    private volatile boolean privileged = true;
    private volatile Pattern cutting;
    private volatile boolean cut;

    StandInAccount(Path data) throws IOException {
        emulator = Rehearsal.start(Toolchain.install(Toolchain.defaultCache(), null, Log.SILENT), data, Log.SILENT);
        relay = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        relay.setExecutor(threads);
        relay.createContext("/", this::pass);
        relay.start();
    }

    /** A build whose drivers call nothing but this account. */
    Folder usedFrom(Path folder) {
        Map<String, String> environment = Rehearsal.environment(System.getenv());
        environment.remove("DBT_PROFILES_DIR");
        // A shell that is set up for production, which must not reach dbt.
        environment.putAll(Map.of(
                "DBT_SCHEMA", "ANALYTICS", "DBT_DEFER", "true", "DBT_STATE", "nowhere", "DBT_STORE_FAILURES", "true"));
        return new Folder(folder, environment);
    }

    /** Gives a dbt project this account as its target {@code sandbox}. */
    void writeProfile(Folder build, String project, String profile, String schema) throws IOException {
        Map<String, Object> output = new LinkedHashMap<>(emulator.profileOutput());
        output.putAll(Map.of("port", relay.getAddress().getPort(), "schema", schema));
        build.write(
                project + "/profiles.yml",
                JSON.writeValueAsString(Map.of(profile, Map.of("outputs", Map.of("sandbox", output)))));
    }

    private void pass(HttpExchange exchange) throws IOException {
        try (exchange) {
            boolean zipped = "gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"));
            InputStream content = zipped ? new GZIPInputStream(exchange.getRequestBody()) : exchange.getRequestBody();
            String body = new String(content.readAllBytes(), UTF_8);
            if (exchange.getRequestURI().getPath().endsWith("query-request")) {
                ObjectNode query = (ObjectNode) JSON.readTree(body);
                body = query.put("sqlText", receive(query.path("sqlText").asText()))
                        .toString();
            }
            if (!cut) {
                forward(exchange, body);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void forward(HttpExchange exchange, String body) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + emulator.port() + exchange.getRequestURI()))
                .POST(HttpRequest.BodyPublishers.ofString(body));
        exchange.getRequestHeaders()
                .getOrDefault("Authorization", List.of())
                .forEach(token -> request.header("Authorization", token));
        HttpResponse<byte[]> answer = client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        exchange.getResponseHeaders().add("Content-Type", "application/json");
        exchange.sendResponseHeaders(answer.statusCode(), answer.body().length);
        exchange.getResponseBody().write(answer.body());
    }

    /** The emulator has no roles, so questions about them become queries that give Snowflake's columns. */
    private String receive(String sql) {
        statements.add(sql.replaceAll("(?s)/\\*.*?\\*/", "").strip());
        Pattern trigger = cutting;
        if (trigger != null && trigger.matcher(sql).find()) {
            cut = true;
        }
        if (sql.startsWith("select current_role()")) {
            return "select 'MIGRATOR', " + (privileged ? "'SMALL'" : "null::varchar") + ", current_database()";
        }
        if (sql.startsWith("show grants on database")) {
            return "select 'OWNERSHIP' as \"privilege\", 'ROLE' as \"granted_to\", 'SYSADMIN' as \"grantee_name\" union all select '"
                    + (privileged ? "CREATE SCHEMA" : "USAGE") + "', 'ROLE', 'MIGRATOR'";
        }
        return sql.startsWith("select is_role_in_session") ? "select " + sql.contains("'MIGRATOR'") : sql;
    }

    void withdrawPrivileges() {
        privileged = false;
    }

    /** From the first statement that matches, every connection is closed with no answer. */
    void cutAt(String pattern) {
        cutting = Pattern.compile(pattern);
    }

    void mend() {
        cutting = null;
        cut = false;
    }

    List<String> statements() {
        return List.copyOf(statements);
    }

    List<String> writes() {
        return statements.stream().filter(sql -> !READS.matcher(sql).matches()).toList();
    }

    /** As another user of the account would. */
    void execute(String... sql) throws SQLException {
        try (Connection session = emulator.connect()) {
            for (String statement : sql) {
                new Queries(session).execute(statement);
            }
        }
    }

    List<String> relations() throws SQLException {
        List<String> names = new ArrayList<>();
        try (Connection session = emulator.connect()) {
            new Queries(session)
                    .forEachRow(
                            "select table_schema || '.' || table_name from information_schema.tables order by 1",
                            row -> names.add(row.getString(1)));
        }
        return names;
    }

    @Override
    public void close() {
        relay.stop(0);
        threads.shutdownNow();
        emulator.close();
    }
}
