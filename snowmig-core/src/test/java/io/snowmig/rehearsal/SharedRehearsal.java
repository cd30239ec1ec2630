package io.snowmig.rehearsal;

import io.snowmig.diagnostic.Log;
import io.snowmig.toolchain.Toolchain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import org.apache.commons.io.FileUtils;

/** One emulator for all the tests of a JVM. Each test keeps to a schema of its own. */
public final class SharedRehearsal {
    private static Rehearsal rehearsal;

    private SharedRehearsal() {}

    public static Toolchain toolchain() {
        return Toolchain.install(Toolchain.defaultCache(), null, Log.SILENT);
    }

    /** The running emulator, which callers must not close. */
    public static synchronized Rehearsal instance() {
        if (rehearsal == null) {
            Path directory = temporaryDirectory();
            Rehearsal started = Rehearsal.start(toolchain(), directory, Log.SILENT);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                started.close();
                FileUtils.deleteQuietly(directory.toFile());
            }));
            rehearsal = started;
        }
        return rehearsal;
    }

    public static Connection connect() {
        return instance().connect();
    }

    private static Path temporaryDirectory() {
        try {
            return Files.createTempDirectory("snowmig-rehearsal");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
