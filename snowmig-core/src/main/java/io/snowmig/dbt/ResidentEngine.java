package io.snowmig.dbt;

import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.process.Child;
import io.snowmig.process.Command;
import io.snowmig.process.OutputTail;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;

/** One Python process for all of a goal's commands, since loading dbt takes longer than most of them. */
final class ResidentEngine implements Engine {
    private static final String SCRIPT = "resident_dbt.py";
    private static final String DONE = "snowmig: dbt is done, success=";

    private final Path request;
    private final Child child;
    private final OutputTail tail = new OutputTail(Log.SILENT);
    private volatile Consumer<String> listener = line -> {};
    private volatile CompletableFuture<Boolean> answer = new CompletableFuture<>();

    ResidentEngine(Path python, Map<String, String> environment, Path files) {
        request = files.resolve("request.json");
        Path script = files.resolve(SCRIPT);
        try {
            FileUtils.copyURLToFile(Objects.requireNonNull(ResidentEngine.class.getResource(SCRIPT)), script.toFile());
            Files.deleteIfExists(request);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        child = Command.of(python.toString(), "-u", script.toString(), request.toString(), DONE)
                .in(files)
                .withEnvironment(environment)
                .start(this::receive);
    }

    private void receive(String line) {
        if (line.startsWith(DONE)) {
            answer.complete(line.endsWith("True"));
        } else {
            tail.accept(Events.parse(line).path("info").path("msg").asText(line));
            listener.accept(line);
        }
    }

    @Override
    public boolean run(List<String> arguments, Path directory, Duration timeout, Consumer<String> lines) {
        listener = lines;
        answer = new CompletableFuture<>();
        try {
            Path draft = request.resolveSibling("request.tmp");
            Artifacts.JSON.writeValue(
                    draft.toFile(), Map.of("directory", directory.toString(), "arguments", arguments));
            Files.move(draft, request, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        CompletableFuture.anyOf(answer, child.outputEnd())
                .completeOnTimeout(false, timeout.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        if (answer.isDone()) {
            return answer.join();
        }
        String command = "dbt " + arguments.get(0);
        if (child.outputEnd().isDone()) {
            throw new SnowmigException(
                    command + " died. Check that the machine has memory to spare. It last said:\n" + tail.text());
        }
        close();
        throw new SnowmigException(command + " did not finish in " + timeout.toSeconds()
                + " s, and was stopped. Raise snowmig.timeout, or narrow snowmig.scope.");
    }

    @Override
    public void close() {
        child.close();
    }
}
