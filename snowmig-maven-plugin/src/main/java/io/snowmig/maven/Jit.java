package io.snowmig.maven;

import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.ObjectName;

/**
 * Keeps HotSpot's optimizing compiler to the loops that repay it. A conversion spreads its time over thousands of methods,
 * and on a small machine compiling them takes a core from the work itself.
 */
final class Jit {
    private static final AtomicBoolean RESTRAINED = new AtomicBoolean();

    private Jit() {}

    static void restrain(List<String> goals, BooleanSupplier mayReadDump) {
        if (Runtime.getRuntime().availableProcessors() <= 2 && !RESTRAINED.getAndSet(true)) {
            Thread thread = new Thread(
                    () -> {
                        if (isOurs(goals, ManagementFactory.getRuntimeMXBean().getInputArguments())) {
                            addDirectives("compiler-directives.txt");
                            if (!mayReadDump.getAsBoolean()) {
                                addDirectives("no-dump-directives.txt");
                            }
                        }
                    },
                    "snowmig-jit");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** The change lasts as long as the JVM, so it is not made to a daemon, another plugin or a compiler that the user has set. */
    static boolean isOurs(List<String> goals, List<String> jvmArguments) {
        return !goals.isEmpty()
                && goals.stream().allMatch(goal -> goal.matches("(io\\.)?snowmig:.*"))
                && jvmArguments.stream().noneMatch(argument -> argument.matches("-Dmvnd\\..*|-XX:.*(Tier|Compil).*"));
    }

    /** Returns the JVM's answer, or why it has none: another JVM runs as it is. */
    static String addDirectives(String resource) {
        try (InputStream directives = Objects.requireNonNull(Jit.class.getResourceAsStream(resource))) {
            Path file = Files.createTempFile("snowmig", ".txt");
            try {
                Files.write(file, directives.readAllBytes());
                return String.valueOf(ManagementFactory.getPlatformMBeanServer()
                        .invoke(
                                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                                "compilerDirectivesAdd",
                                new Object[] {new String[] {'"' + file.toString() + '"'}},
                                new String[] {String[].class.getName()}));
            } finally {
                Files.delete(file);
            }
        } catch (IOException | JMException | JMRuntimeException e) {
            return e.toString();
        }
    }
}
