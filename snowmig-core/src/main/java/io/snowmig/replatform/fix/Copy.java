package io.snowmig.replatform.fix;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.replatform.folder.Contents;
import io.snowmig.run.ResultFiles;
import io.snowmig.text.WholeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Writes the repaired copy. A record in it tells the files that snowmig wrote from those that a person has changed since. */
public final class Copy {
    private static final String RECORD = ".snowmig-replatform.json";

    /**
     * @param files the hash of each file as it was written
     * @param unfinished whether the writing was cut short, so that files may be missing or old
     */
    record Written(
            int formatVersion,
            SortedMap<String, String> files,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean unfinished) {}

    private final Path folder;
    private final SortedMap<String, String> written = new TreeMap<>();
    private final List<String> kept = new ArrayList<>();

    private Copy(Path folder) {
        this.folder = folder;
        if (isCopy(folder)) {
            written.putAll(read(folder).files());
        }
    }

    private static Written read(Path folder) {
        return ResultFiles.read(
                folder.resolve(RECORD), Written.class, "Restore it from version control, or delete it.");
    }

    public static void requireFinished(Path folder) {
        if (isCopy(folder) && read(folder).unfinished()) {
            throw new SnowmigException(
                    "The copy in " + folder + " was not written to its end. Run replatform-fix again.");
        }
    }

    public static boolean isCopy(Path folder) {
        return Files.exists(folder.resolve(RECORD));
    }

    /**
     * Returns the paths that were changed or deleted by hand, and so are not as the repair has them.
     *
     * @param source every file of the source, by its path in the copy
     * @param repaired those whose content is another
     */
    public static List<String> write(Path folder, Map<String, Path> source, Map<String, byte[]> repaired) {
        Copy copy = new Copy(folder);
        Set<String> wanted = new TreeSet<>(source.keySet());
        wanted.addAll(repaired.keySet());
        wanted.remove(RECORD);
        try {
            copy.record(true);
            Map<String, Path> present = Contents.list(folder, other -> false);
            for (String path : present.keySet()) {
                if (WholeFiles.isDraft(path)) {
                    Files.delete(folder.resolve(path));
                }
            }
            for (String path : wanted) {
                byte[] original = source.containsKey(path) ? Files.readAllBytes(source.get(path)) : new byte[0];
                copy.put(path, repaired.getOrDefault(path, original), original);
            }
            for (String path : List.copyOf(copy.written.keySet())) {
                if (!wanted.contains(path)) {
                    copy.withdraw(path, present.get(path));
                }
            }
        } catch (IOException e) {
            throw new SnowmigException(
                    "Could not write the copy in " + folder + " (" + WholeFiles.reason(e)
                            + "). Check permissions and free space, and run replatform-fix again.",
                    e);
        }
        copy.record(false);
        return copy.kept;
    }

    private void record(boolean unfinished) {
        ResultFiles.writeJson(folder.resolve(RECORD), new Written(1, written, unfinished));
    }

    private void put(String path, byte[] content, byte[] original) throws IOException {
        Path file = folder.resolve(path);
        byte[] present = Files.exists(file) ? Files.readAllBytes(file) : null;
        if (!Arrays.equals(present, content)) {
            String known = written.get(path);
            boolean ours = present == null
                    ? known == null
                    : known == null ? Arrays.equals(present, original) : known.equals(DigestUtils.sha256Hex(present));
            if (!ours) {
                kept.add(path);
                return;
            }
            // This replaces a link, which would lead the write into the source.
            WholeFiles.write(file, out -> out.write(content));
        }
        written.put(path, DigestUtils.sha256Hex(content));
    }

    /** Removes what the source no longer has, unless it was edited. */
    private void withdraw(String path, @Nullable Path file) throws IOException {
        String hash = written.remove(path);
        if (file != null && DigestUtils.sha256Hex(Files.readAllBytes(file)).equals(hash)) {
            Files.delete(file);
        }
    }
}
