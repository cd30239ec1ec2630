package io.snowmig.replatform.folder;

import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.text.FileTrees;
import io.snowmig.text.TextFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.commons.io.FilenameUtils;

/** The files below a folder, by their paths with forward slashes. Some may have a new text that is not on disk yet. */
public final class Contents {
    private final NavigableMap<String, Path> onDisk;
    private final Map<String, String> changed;
    private final NavigableSet<String> paths;

    private Contents(NavigableMap<String, Path> onDisk, Map<String, String> changed) {
        this.onDisk = onDisk;
        this.changed = changed;
        paths = new TreeSet<>(onDisk.navigableKeySet());
        paths.addAll(changed.keySet());
    }

    public static Contents of(Map<String, Path> files) {
        return new Contents(new TreeMap<>(files), Map.of());
    }

    /** Every file below the root, but for git's own and those in the folders to leave out. */
    public static NavigableMap<String, Path> list(Path root, Predicate<Path> leftOut) {
        return FileTrees.files(root, folder -> folder.endsWith(".git") || leftOut.test(folder));
    }

    public Contents with(Map<String, String> texts) {
        Map<String, String> all = new TreeMap<>(changed);
        all.putAll(texts);
        return new Contents(onDisk, all);
    }

    /** The new texts, by path. */
    public Map<String, String> changed() {
        return changed;
    }

    public Optional<Path> onDisk(String path) {
        return Optional.ofNullable(onDisk.get(path));
    }

    public boolean has(String path) {
        return paths.contains(path);
    }

    /** The paths at any depth below a folder, in order. The root is the empty path. */
    public SortedSet<String> under(String folder) {
        return folder.isEmpty() ? paths : paths.subSet(folder + "/", folder + (char) ('/' + 1));
    }

    /** The paths below a folder whose names end in one of these ways, in any letter case. */
    public List<String> under(String folder, String... endings) {
        return under(folder).stream()
                .filter(path -> FilenameUtils.isExtension(path.toLowerCase(Locale.ROOT), endings))
                .filter(path -> !path.startsWith(".") && !path.contains("/."))
                .toList();
    }

    /** The paths of the folders directly in one, but for hidden ones. */
    public List<String> folders(String folder) {
        int start = folder.isEmpty() ? 0 : folder.length() + 1;
        return under(folder).stream()
                .filter(path -> path.indexOf('/', start) > 0 && path.charAt(start) != '.')
                .map(path -> path.substring(0, path.indexOf('/', start)))
                .distinct()
                .sorted()
                .toList();
    }

    /** @throws SnowmigException if the file is not text */
    public SourceFile read(String path) {
        String text = changed.get(path);
        return new SourceFile(
                path, text != null ? text : TextFiles.read(onDisk(path).orElseThrow()));
    }
}
