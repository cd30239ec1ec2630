package io.snowmig.text;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOConsumer;

/** Replaces a file in one step, so that neither a reader nor a crash finds half of one. */
public final class WholeFiles {
    private static final String DRAFTS = ".snowmig-*.tmp";
    private static final long PROCESS = ProcessHandle.current().pid();

    private WholeFiles() {}

    public static void write(Path file, String text) throws IOException {
        write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    public static void write(Path file, IOConsumer<OutputStream> content) throws IOException {
        Path draft = draftBeside(file);
        try {
            try (OutputStream out = Files.newOutputStream(draft)) {
                content.accept(out);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(draft);
            throw e;
        }
    }

    /** Makes a folder that does not exist, with its files, which are given by their paths in it. */
    public static void writeFolder(Path folder, Map<String, String> files, Charset charset) throws IOException {
        Path draft = draftBeside(folder);
        Set<Path> made = new HashSet<>();
        try {
            for (Map.Entry<String, String> each : files.entrySet()) {
                Path file = draft.resolve(each.getKey());
                if (made.add(file.getParent())) {
                    Files.createDirectories(file.getParent());
                }
                Files.write(file, each.getValue().getBytes(charset));
            }
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            FileUtils.deleteQuietly(draft.toFile());
            throw e;
        }
    }

    /** Two builds may be writing at once, and neither may move the other's text into place. */
    private static Path draftBeside(Path path) throws IOException {
        Path folder = Objects.requireNonNull(path.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        return folder.resolve(
                ".snowmig-" + PROCESS + "-" + Thread.currentThread().getId() + ".tmp");
    }

    public static boolean isDraft(String path) {
        return FilenameUtils.wildcardMatch(FilenameUtils.getName(path), DRAFTS);
    }

    /** Removes what a build that was killed while writing left in a folder. No other may be writing there. */
    public static void removeDrafts(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, DRAFTS)) {
                for (Path draft : drafts) {
                    PathUtils.delete(draft);
                }
            }
        }
    }

    /** A failure in words. The message of a FileSystemException may be no more than a path. */
    public static String reason(IOException failure) {
        String kind = failure.getClass().getSimpleName().replaceFirst("(IO)?Exception$", "");
        return (kind.isEmpty() ? "" : kind + ": ") + failure.getMessage();
    }
}
