package io.snowmig.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.Jazzer;
import io.snowmig.function.Builtins;
import io.snowmig.process.Jvm;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Fuzzes each {@link Subject} with coverage guidance. For a longer run, give {@code -Dsubjects=YAML,JINJA} and
 * {@code -Dseconds=300}; {@code -Dseed} makes another run, and {@code -Dfaults=20} goes on past the first fault.
 */
@Tag("slow")
public class FuzzTest {
    private static final String SUBJECTS = "subjects";
    private static final int TRIES = 1200;
    private static final int SEEDS_IN_A_SHORT_RUN = 30;
    private static final Pattern WORD = Pattern.compile("[A-Za-z_]{2,}");

    private static List<Subject> subjects = List.of();
    private static Path scratch;

    @Test
    void noInputBreaksThem(@TempDir Path folder) throws IOException {
        String names = System.getProperty(
                SUBJECTS, Stream.of(Subject.values()).map(Subject::name).collect(Collectors.joining(",")));
        Integer seconds = Integer.getInteger("seconds");
        long seed = Long.getLong("seed", 1);
        Path corpus = Files.createDirectories(folder.resolve("corpus"));
        Set<String> words = new TreeSet<>(Builtins.names());
        List<Subject> chosen = subjects(names);
        for (int i = 0; i < chosen.size(); i++) {
            List<String> seeds = new ArrayList<>(chosen.get(i).seeds());
            Collections.shuffle(seeds, new Random(seed));
            int count = seconds == null ? Math.min(SEEDS_IN_A_SHORT_RUN, seeds.size()) : seeds.size();
            for (int n = 0; n < count; n++) {
                Files.writeString(corpus.resolve(i + "-" + n), (char) i + seeds.get(n));
                WORD.matcher(seeds.get(n)).results().forEach(word -> words.add(word.group()));
            }
        }
        Path dictionary = Files.write(
                folder.resolve("words"),
                words.stream().map(word -> "\" " + word + " \"").toList());
        Map<String, String> environment = new HashMap<>(System.getenv());
        // The optimizing compiler pays only in a long run.
        environment.put(
                "JAVA_TOOL_OPTIONS", "-Xmx1g -XX:+UseSerialGC" + (seconds == null ? " -XX:TieredStopAtLevel=1" : ""));
        List<String> output = new CopyOnWriteArrayList<>();

        int status = Jvm.running(
                        Jazzer.class,
                        "--target_class=" + FuzzTest.class.getName(),
                        "--target_args=" + names + " " + folder.getFileName(),
                        "--instrumentation_includes=io.snowmig.**",
                        "--custom_hook_includes=io.snowmig.**",
                        "--disabled_hooks="
                                + Stream.of("RegexInjection", "RegexRoadblocks", "FilePathTraversal")
                                        .map(hook -> "com.code_intelligence.jazzer.sanitizers." + hook)
                                        .collect(Collectors.joining(File.pathSeparator)),
                        "--keep_going=" + Integer.getInteger("faults", 1),
                        "--reproducer_path=" + folder,
                        "-artifact_prefix=" + folder + File.separator,
                        "-seed=" + seed,
                        seconds == null ? "-runs=" + TRIES : "-max_total_time=" + seconds,
                        "-timeout=120",
                        "-max_len=2000",
                        "-keep_seed=1",
                        "-dict=" + dictionary,
                        corpus.toString())
                .in(folder.getParent())
                .withEnvironment(environment)
                .run(output::add);

        output.stream().filter(line -> line.matches("#\\d+\\s+DONE.*")).forEach(System.out::println);
        output.removeIf(line -> line.startsWith("INFO") || line.startsWith("#") || line.startsWith("\""));
        assertThat(status).as("%s", String.join("\n", output)).isZero();
        assertThat(String.join("\n", output)).doesNotContain("Java Exception");
    }

    private static List<Subject> subjects(String names) {
        return Stream.of(names.split(",", -1)).map(Subject::valueOf).toList();
    }

    public static void fuzzerInitialize(String[] arguments) {
        subjects = subjects(arguments[0]);
        scratch = Path.of(arguments[1]).toAbsolutePath();
    }

    /** The first byte chooses the subject. */
    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        if (bytes.length > 0) {
            Subject subject = subjects.get(Byte.toUnsignedInt(bytes[0]) % subjects.size());
            String text = new String(bytes, 1, bytes.length - 1, StandardCharsets.UTF_8);
            try {
                subject.read(text, scratch);
            } catch (RuntimeException | AssertionError fault) {
                throw new AssertionError(subject + " fails on:\n" + text + "\n", fault);
            }
        }
    }
}
