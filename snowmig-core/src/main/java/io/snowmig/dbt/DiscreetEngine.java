package io.snowmig.dbt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.warehouse.QueryFailure;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/**
 * dbt under {@code snowmig.showValues=false}. A warehouse's error may quote a value, and a macro may print any, so dbt
 * writes no log of its own, and only what is known to hold no value is logged, passed on, or left in its results.
 */
record DiscreetEngine(Engine engine) implements Engine {
    private static final String WITHHELD = "Its text may quote data, so snowmig.showValues=false withholds it.";

    /** These ask the warehouse nothing. */
    private static final Set<String> OFFLINE_COMMANDS = Set.of("deps", "parse");

    /** Events that hold names, counts and times alone. */
    private static final Pattern PLAIN_EVENT = Pattern.compile(
            "MainReportVersion|AdapterRegistered|FoundStats|ConcurrencyLine|LogStartLine|SkippingDetails|StatsLine"
                    + "|Log(Model|Test|Seed|Snapshot)Result|FinishedRunningStats|EndOfRunSummary");

    private static final Pattern PLAIN_MESSAGE =
            Pattern.compile("|OK|SUCCESS \\d*|Got \\d+ results?, configured to (fail|warn) if [-!<>=\\d ]+");
    private static final Pattern HEADING =
            Pattern.compile("(?:Database|Compilation|Runtime) Error(?: in \\w+ \\S+ \\(.*\\))?");

    /** How Snowflake's connector begins an error, straight after dbt's heading. */
    private static final Pattern SERVER_CODE = Pattern.compile("\\d{6} \\((\\w{5})\\)");

    @Override
    public boolean run(List<String> arguments, Path directory, Duration timeout, Consumer<String> lines) {
        if (OFFLINE_COMMANDS.contains(arguments.get(0))) {
            return engine.run(arguments, directory, timeout, lines);
        }
        List<String> unlogged = new ArrayList<>(arguments);
        unlogged.set(arguments.indexOf("--log-level-file") + 1, "none");
        List<String> logged = Collections.synchronizedList(new ArrayList<>());
        try {
            return engine.run(unlogged, directory, timeout, line -> {
                if (!line.isBlank()) {
                    ObjectNode event = withoutValues(Events.parse(line));
                    logged.add(event.path("info").path("msg").asText());
                    lines.accept(event.toString());
                }
            });
        } catch (SnowmigException e) {
            // The later lines are dbt's last words.
            throw new SnowmigException(String.valueOf(e.getMessage()).replaceFirst("(?s)\n.*", " " + WITHHELD));
        } finally {
            tidy(option(arguments, "--log-path"), option(arguments, "--target-path"), List.copyOf(logged));
        }
    }

    private static Path option(List<String> arguments, String name) {
        return Path.of(arguments.get(arguments.indexOf(name) + 1));
    }

    private static ObjectNode withoutValues(JsonNode event) {
        String name = event.path("info").path("name").asText();
        String message = event.path("info").path("msg").asText();
        ObjectNode kept = Artifacts.JSON.createObjectNode();
        kept.putObject("info")
                .put("name", name)
                .put("level", event.path("info").path("level").asText("error"))
                .put(
                        "msg",
                        PLAIN_EVENT.matcher(name).matches()
                                ? message
                                : event.isObject() ? withoutValues(message) : WITHHELD);
        kept.putObject("data").put("total", Events.total(event));
        return kept;
    }

    /** Keeps dbt's heading and the warehouse's code, and the rest too where that code is of an error that quotes no data. */
    static String withoutValues(String message) {
        List<String> lines = message.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.equals("Encountered an error:"))
                .toList();
        if (PLAIN_MESSAGE.matcher(message.strip()).matches()) {
            return message;
        }
        List<String> headings =
                lines.stream().takeWhile(HEADING.asMatchPredicate()).toList();
        if (headings.isEmpty() || headings.size() == lines.size()) {
            return headings.isEmpty() ? WITHHELD : message;
        }
        Matcher code = SERVER_CODE.matcher(lines.get(headings.size()));
        boolean coded = code.lookingAt();
        return coded && QueryFailure.quotesNoData(code.group(1))
                ? message
                : String.join(": ", headings) + (coded ? ": " + code.group() : "") + ". " + WITHHELD;
    }

    private static void tidy(Path logs, Path artifacts, List<String> logged) {
        File file = artifacts.resolve("run_results.json").toFile();
        try {
            if (file.exists()) {
                String text = FileUtils.readFileToString(file, StandardCharsets.UTF_8);
                Files.delete(file.toPath());
                JsonNode content = Events.parse(text);
                for (JsonNode result : content.path("results")) {
                    if (result instanceof ObjectNode fields && fields.hasNonNull("message")) {
                        fields.put(
                                "message", withoutValues(fields.get("message").asText()));
                    }
                }
                Artifacts.JSON.writeValue(file, content);
            }
            FileUtils.writeLines(logs.resolve("dbt.log").toFile(), "UTF-8", logged, true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        engine.close();
    }
}
