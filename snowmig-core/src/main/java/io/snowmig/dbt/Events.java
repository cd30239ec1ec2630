package io.snowmig.dbt;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.snowmig.diagnostic.Log;
import io.snowmig.process.OutputTail;
import java.time.Duration;
import java.util.function.Consumer;

/** Turns dbt's JSON log into progress, and keeps its errors. */
final class Events implements Consumer<String> {
    private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(5);

    private final Log log;
    private final OutputTail errors = new OutputTail(Log.SILENT);
    private long lastReport = System.nanoTime();
    private int finished;

    Events(Log log) {
        this.log = log;
    }

    @Override
    public void accept(String line) {
        JsonNode event = parse(line);
        String message = event.path("info").path("msg").asText(line);
        log.debug(message);
        // What is not an event is a crash, or a complaint about the command line.
        if (event.path("info").path("level").asText("error").equals("error")) {
            errors.accept(message);
        }
        if (event.path("info").path("name").asText().matches("Log(Model|Test|Seed|Snapshot)Result")) {
            finished++;
            if (System.nanoTime() - lastReport > BETWEEN_REPORTS.toNanos()) {
                lastReport = System.nanoTime();
                log.info("dbt has run " + finished + " of " + total(event) + " models and tests");
            }
        }
    }

    /** How many nodes the command runs, if the event says. */
    static int total(JsonNode event) {
        JsonNode data = event.path("data");
        return data.path("total").asInt(data.path("num_models").asInt());
    }

    static JsonNode parse(String line) {
        try {
            return Artifacts.JSON.readTree(line);
        } catch (JsonProcessingException e) {
            return Artifacts.JSON.missingNode();
        }
    }

    String errors() {
        return errors.text();
    }
}
