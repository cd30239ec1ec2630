package io.snowmig.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.edit.Patches;
import io.snowmig.layer.RecordedName;
import io.snowmig.text.Resources;
import io.snowmig.text.WholeFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * Brings a project's files up to date, and leaves alone each file that is not as snowmig wrote it. The ledger learns of
 * a change before it is made, and each file is replaced in one step, so a crash at any point can be converted over.
 */
public final class ProjectWriter {
    private static final String UPDATES = "snowmig-updates/";

    private final Path root;
    private final Ledger ledger;
    private final Log log;

    private final Map<String, String> hashes = new TreeMap<>();
    private final Map<String, String> toWrite = new LinkedHashMap<>();
    private final List<String> toRemove = new ArrayList<>();
    private final Set<String> seeded;

    private final Set<String> edited = new TreeSet<>();
    private final Map<String, Boolean> newFolders = new HashMap<>();
    private final Charset charset;

    private ProjectWriter(Path root, Ledger ledger, Charset charset, Log log) {
        this.charset = charset;
        this.root = root;
        this.ledger = ledger;
        this.seeded = new TreeSet<>(ledger.seeded());
        this.log = log;
    }

    /**
     * Returns the path of every file in the project that snowmig has written, now or earlier.
     *
     * @param project as it was read from {@code folder}
     * @param editable files that the user is meant to edit, whose text already holds those edits
     */
    public static List<String> write(
            Path folder,
            DbtProject project,
            Map<String, String> files,
            Map<String, String> editable,
            List<RecordedName> names,
            Log log) {
        try {
            ProjectWriter writer = new ProjectWriter(folder.toAbsolutePath(), project.ledger(), UTF_8, log);
            writer.seed(editable);
            return writer.update(files, names).written();
        } catch (IOException e) {
            throw unwritable(folder, e);
        }
    }

    /** Writes a whole project of files in any encoding, and returns the paths of those that stay as the user edited them. */
    public static Set<String> copy(Path folder, Map<String, byte[]> files, Log log) {
        // In this encoding each byte is one character.
        Map<String, String> texts = new TreeMap<>();
        files.forEach((path, bytes) -> texts.put(path, new String(bytes, StandardCharsets.ISO_8859_1)));
        try {
            ProjectWriter writer =
                    new ProjectWriter(folder.toAbsolutePath(), Ledger.read(folder), StandardCharsets.ISO_8859_1, log);
            writer.update(texts, List.of());
            return writer.edited;
        } catch (IOException e) {
            throw unwritable(folder, e);
        }
    }

    private static SnowmigException unwritable(Path folder, IOException e) {
        return new SnowmigException(
                "Cannot write the dbt project in " + folder + ": " + WholeFiles.reason(e)
                        + ". Check that it is writable and has room, then convert again.",
                e);
    }

    private Ledger update(Map<String, String> files, List<RecordedName> names) throws IOException {
        for (String folder : Stream.concat(
                        Stream.of(""), ledger.pending().keySet().stream().map(FilenameUtils::getPath))
                .distinct()
                .toList()) {
            WholeFiles.removeDrafts(root.resolve(folder));
        }
        boolean hadUpdates = Files.isDirectory(root.resolve(UPDATES));
        for (String path : ledger.paths()) {
            if (hadUpdates) {
                Files.deleteIfExists(root.resolve(diffPath(path)));
            }
            if (!files.containsKey(path)) {
                planRemoval(path);
            }
        }
        for (Map.Entry<String, String> file : files.entrySet()) {
            planWrite(file.getKey(), file.getValue());
        }
        Map<String, String> pending = new TreeMap<>();
        toWrite.forEach((path, text) -> pending.put(path, Ledger.hash(text)));
        if (!pending.isEmpty()) {
            record(names, pending);
        }
        writeAll();
        for (String path : toRemove) {
            Files.delete(root.resolve(path));
            hashes.remove(path);
        }
        hashes.putAll(pending);
        Ledger finished = record(names, Map.of());
        log.info("dbt project " + root + ": " + toWrite.size() + " of " + files.size() + " files written, "
                + toRemove.size() + " removed.");
        return finished;
    }

    /** A new folder is moved into place with its files in it, which takes half the time of moving each. */
    private void writeAll() throws IOException {
        Map<String, Map<String, String>> inNewFolders = new LinkedHashMap<>();
        for (Map.Entry<String, String> file : toWrite.entrySet()) {
            if (isInNewFolder(file.getKey())) {
                inNewFolders
                        .computeIfAbsent(topFolder(file.getKey()), folder -> new LinkedHashMap<>())
                        .put(file.getKey().substring(file.getKey().indexOf('/') + 1), file.getValue());
            } else {
                writeFolders(inNewFolders);
                replace(file.getKey(), file.getValue());
            }
        }
        writeFolders(inNewFolders);
    }

    private void writeFolders(Map<String, Map<String, String>> folders) throws IOException {
        for (Map.Entry<String, Map<String, String>> folder : folders.entrySet()) {
            WholeFiles.writeFolder(root.resolve(folder.getKey()), folder.getValue(), charset);
            newFolders.put(folder.getKey(), false);
        }
        folders.clear();
    }

    private boolean isInNewFolder(String path) {
        return newFolders.computeIfAbsent(
                topFolder(path),
                folder -> !folder.isEmpty() && Files.notExists(root.resolve(folder), LinkOption.NOFOLLOW_LINKS));
    }

    private static String topFolder(String path) {
        return path.substring(0, Math.max(0, path.indexOf('/')));
    }

    /** These files are the user's from then on. dbt_project.yml comes last, as it marks the project as made. */
    private void seed(Map<String, String> editable) throws IOException {
        Map<String, String> files = new LinkedHashMap<>(editable);
        for (String name : List.of(".gitignore", "profiles.yml", DbtProject.FILE)) {
            if (!Files.exists(root.resolve(DbtProject.FILE)) && !Files.exists(root.resolve(name))) {
                // Maven leaves a resource named .gitignore out of the jar.
                files.put(name, Resources.read(ProjectWriter.class, name.startsWith(".") ? name.substring(1) : name));
            }
        }
        // Recorded first: after a crash they would be taken for files that the user began, which are not staged.
        if (seeded.addAll(files.keySet())) {
            record(new Ledger(Ledger.FORMAT_VERSION, ledger.names(), ledger.files(), ledger.pending(), seeded));
        }
        for (Map.Entry<String, String> file : files.entrySet()) {
            replace(file.getKey(), file.getValue());
        }
    }

    private void planRemoval(String path) throws IOException {
        String present = read(path);
        if (present == null) {
            return;
        }
        String hash = Ledger.hash(present);
        if (ledger.wrote(path, hash)) {
            hashes.put(path, hash);
            toRemove.add(path);
        } else {
            keepRecord(path);
            log.warn(path + " is no longer needed, but it has been edited, so it stays. Remove it when you can:"
                    + " dbt fails if it reads a model that is gone.");
        }
    }

    private void planWrite(String path, String text) throws IOException {
        String present = isInNewFolder(path) ? null : read(path);
        if (present == null) {
            toWrite.put(path, text);
            return;
        }
        String hash = Ledger.hash(present);
        if (hash.equals(Ledger.hash(text))) {
            hashes.put(path, hash);
        } else if (ledger.wrote(path, hash)) {
            hashes.put(path, hash);
            toWrite.put(path, text);
        } else if (path.endsWith("profiles.yml")) {
            // A diff would copy the login that the user has put in.
            keepRecord(path);
        } else {
            edited.add(path);
            keepRecord(path);
            replace(diffPath(path), diff(path, present, text));
            log.warn(path + " has been edited, so it stays as it is. " + diffPath(path)
                    + " shows how snowmig's text differs. To take that text, delete the file and convert again.");
        }
    }

    /** An edited file is still ours, so that its name is not taken for one of the user's. */
    private void keepRecord(String path) {
        if (ledger.owns(path)) {
            hashes.put(
                    path,
                    Objects.requireNonNullElse(
                            ledger.files().get(path), ledger.pending().get(path)));
        }
    }

    private Ledger record(List<RecordedName> names, Map<String, String> pending) throws IOException {
        return record(new Ledger(Ledger.FORMAT_VERSION, names, hashes, pending, seeded));
    }

    private Ledger record(Ledger next) throws IOException {
        byte[] json = next.json();
        Path file = root.resolve(Ledger.FILE);
        if (!Files.isRegularFile(file)
                || Files.size(file) != json.length
                || !Arrays.equals(Files.readAllBytes(file), json)) {
            WholeFiles.write(file, out -> out.write(json));
        }
        return next;
    }

    private static String diffPath(String path) {
        return UPDATES + path + ".diff";
    }

    /** A change of line ends is no edit. */
    private static String diff(String path, String present, String wanted) {
        return Patches.of(path, present.replace("\r\n", "\n"), wanted.replace("\r\n", "\n"));
    }

    private @Nullable String read(String path) throws IOException {
        Path file = root.resolve(path);
        return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), charset) : null;
    }

    private void replace(String path, String text) throws IOException {
        WholeFiles.write(root.resolve(path), out -> out.write(text.getBytes(charset)));
    }
}
