package io.snowmig.fuzz;

import io.snowmig.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Cuts the other tests' files into inputs to start from. */
final class Seeds {
    private static final Path RESOURCES = Path.of("src", "test", "resources");

    private Seeds() {}

    /** The files at or below a path whose names end so. */
    static List<String> files(String path, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(RESOURCES.resolve(path))) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .map(TextFiles::read)
                    .toList();
        }
    }

    static List<String> cut(List<String> texts, String separator) {
        return texts.stream()
                .flatMap(Pattern.compile(separator)::splitAsStream)
                .filter(text -> !text.isBlank())
                .toList();
    }

    @SafeVarargs
    static List<String> all(List<String>... lists) {
        return Stream.of(lists).flatMap(List::stream).toList();
    }
}
