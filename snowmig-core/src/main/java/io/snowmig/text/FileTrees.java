package io.snowmig.text;

import io.snowmig.diagnostic.SnowmigException;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.FileVisitor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.commons.io.FilenameUtils;

/** Lists the files below a folder. */
public final class FileTrees {
    private FileTrees() {}

    /** Each file by its {@link #relative} path. Links are followed, but not round a loop. */
    public static NavigableMap<String, Path> files(Path root, Predicate<Path> skipsFolder) {
        NavigableMap<String, Path> files = new TreeMap<>();
        FileVisitor<Path> collector = new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return skips(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile()) {
                    files.put(relative(root, file), file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                if (failure instanceof FileSystemLoopException || skips(file)) {
                    return FileVisitResult.CONTINUE;
                }
                throw failure;
            }

            private boolean skips(Path folder) {
                return !folder.equals(root) && skipsFolder.test(folder);
            }
        };
        try {
            Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, collector);
        } catch (IOException e) {
            throw new SnowmigException("Cannot list " + root + " (" + e + "). Check its permissions.", e);
        }
        return files;
    }

    /** With forward slashes. */
    public static String relative(Path root, Path file) {
        return FilenameUtils.separatorsToUnix(root.relativize(file).toString());
    }
}
