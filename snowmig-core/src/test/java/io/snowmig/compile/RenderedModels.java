package io.snowmig.compile;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.snowmig.convert.Draft;
import io.snowmig.process.Command;
import io.snowmig.rehearsal.SharedRehearsal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** The SQL of a draft's models, with their Jinja rendered. */
public final class RenderedModels {
    /** Stands where a model reads its source. */
    public static final String SOURCE = "landed_source";

    private static final ObjectMapper JSON = new ObjectMapper();

    private RenderedModels() {}

    /** By model name. Each {@code ref()} points into the schema. */
    public static Map<String, String> of(Draft draft, String schema, Path scratch) throws IOException {
        return of(draft, schema, scratch, 1);
    }

    /** @param build counts from 1. Each is a day after the last, and finds the tables that it left. */
    static Map<String, String> of(Draft draft, String schema, Path scratch, int build) throws IOException {
        Map<String, String> models = new LinkedHashMap<>();
        List<String> macros = new ArrayList<>();
        draft.files().forEach((path, text) -> {
            String name = path.substring(path.lastIndexOf('/') + 1);
            if (path.startsWith("models/") && name.endsWith(".sql")) {
                models.put(name.substring(0, name.length() - ".sql".length()), text);
            } else if (path.startsWith("macros/") && name.startsWith("snowmig_")) {
                macros.add(text);
            }
        });
        Path script = scratch.resolve("render.py");
        try (InputStream in = RenderedModels.class.getResourceAsStream("render.py")) {
            Files.write(script, in.readAllBytes());
        }
        Path job = scratch.resolve("job.json");
        Path result = scratch.resolve("rendered.json");
        JSON.writeValue(
                job.toFile(),
                Map.of("schema", schema, "source", SOURCE, "macros", macros, "models", models, "build", build));
        List<String> output = new CopyOnWriteArrayList<>();
        int status = Command.of(
                        SharedRehearsal.toolchain().python().toString(),
                        script.toString(),
                        job.toString(),
                        result.toString())
                .run(output::add);
        if (status != 0) {
            throw new IllegalStateException("Jinja failed:\n" + String.join("\n", output));
        }
        return JSON.readValue(result.toFile(), new TypeReference<>() {});
    }
}
