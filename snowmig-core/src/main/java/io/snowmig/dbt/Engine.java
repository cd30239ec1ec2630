package io.snowmig.dbt;

import io.snowmig.process.Command;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A way to run dbt's commands. */
public interface Engine extends AutoCloseable {
    /** Runs one command, passing on each line that it prints, and tells whether it succeeded. */
    boolean run(List<String> arguments, Path directory, Duration timeout, Consumer<String> lines);

    @Override
    default void close() {}

    /** This engine, made to keep the values of rows out of its output and its files unless they may be shown. */
    default Engine showingValues(boolean shown) {
        return shown ? this : new DiscreetEngine(this);
    }

    /** The user's own dbt, started once for each command. */
    static Engine executable(String program, Map<String, String> environment) {
        return (arguments, directory, timeout, lines) -> {
            List<String> line =
                    Stream.concat(Stream.of(program), arguments.stream()).toList();
            return new Command(line, environment, directory, timeout).runWatched(lines) == 0;
        };
    }

    /** The toolchain's dbt, which starts loading now and then serves every command. */
    static Engine resident(Path python, Map<String, String> environment, Path files) {
        return new ResidentEngine(python, environment, files);
    }
}
