package io.snowmig.project;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.layer.PlainNames;
import io.snowmig.layer.RecordedName;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The project's record of what snowmig has written in it.
 *
 * @param files the hash of each file as it was written, by its path in the project
 * @param pending the hashes of files that were about to be written; empty once a conversion has finished
 * @param seeded the files that snowmig began, and that are the user's to edit
 */
public record Ledger(
        int formatVersion,
        List<RecordedName> names,
        Map<String, String> files,
        Map<String, String> pending,
        Set<String> seeded) {
    public static final String FILE = "snowmig.json";
    static final int FORMAT_VERSION = 1;
    static final Ledger EMPTY = new Ledger(FORMAT_VERSION, List.of(), Map.of(), Map.of(), Set.of());

    private static final ObjectMapper JSON =
            new ObjectMapper().setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL));

    List<String> written() {
        return Stream.of(files.keySet(), pending.keySet(), seeded, Set.of(FILE))
                .flatMap(Set::stream)
                .sorted()
                .distinct()
                .toList();
    }

    /** The generated files that another version of the record lists. */
    public static Set<String> pathsIn(String text, Path project) {
        return parse(text, project).paths();
    }

    static Ledger read(Path project) throws IOException {
        Path file = project.resolve(FILE);
        return Files.exists(file)
                ? parse(new String(Files.readAllBytes(file), StandardCharsets.UTF_8), project)
                : EMPTY;
    }

    private static Ledger parse(String text, Path project) {
        Path file = project.resolve(FILE);
        try {
            JsonNode tree = JSON.readTree(text);
            if (tree.path("formatVersion").asInt() > FORMAT_VERSION) {
                throw new SnowmigException(file + " was written by a newer snowmig. Use that version.");
            }
            Ledger ledger = JSON.treeToValue(tree, Ledger.class);
            if (ledger == null || !ledger.staysInside(project.toAbsolutePath().normalize())) {
                throw new SnowmigException(damaged(file));
            }
            return ledger;
        } catch (JsonProcessingException | IllegalArgumentException e) {
            throw new SnowmigException(damaged(file), e);
        }
    }

    private static String damaged(Path file) {
        return file + " is damaged. It records which files snowmig wrote: restore it from version control.";
    }

    /** Line ends do not count, as git changes them on Windows. */
    static String hash(String text) {
        return HexFormat.of().formatHex(DigestUtils.sha256(text.replace("\r\n", "\n")), 0, 16);
    }

    /** Whether snowmig wrote a file at this path, even if it has been edited since. */
    public boolean owns(String path) {
        return files.containsKey(path) || pending.containsKey(path);
    }

    boolean wrote(String path, String hash) {
        return hash.equals(files.get(path)) || hash.equals(pending.get(path));
    }

    Set<String> paths() {
        Set<String> paths = new TreeSet<>(files.keySet());
        paths.addAll(pending.keySet());
        return paths;
    }

    byte[] json() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        JSON.writer(new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")))
                .writeValue(out, this);
        out.write('\n');
        return out.toByteArray();
    }

    /** Files are written and removed on this record's word, so it may name none outside the project. */
    private boolean staysInside(Path project) {
        return Stream.concat(paths().stream(), seeded.stream())
                        .allMatch(path -> project.resolve(path).normalize().startsWith(project))
                && names.stream()
                        .map(RecordedName::models)
                        .allMatch(models -> !models.isEmpty() && models.stream().allMatch(PlainNames::isPlain));
    }
}
