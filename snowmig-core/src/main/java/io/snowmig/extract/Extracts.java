package io.snowmig.extract;

import static java.util.stream.Collectors.joining;

import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.result.ModelColumn;
import io.snowmig.value.RowSource;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** A folder of extracts. A file is opened only when its rows are read, and that is when its faults are thrown. */
public final class Extracts {
    public static final Extracts NONE = new Extracts(Map.of(), ExtractSettings.DEFAULT);

    static final String EXTENSION = ".csv";
    private static final String OTHER_EXTENSIONS = "(?:\\.(?:csv|tsv|txt|rpt|dat|bcp|xlsx?|gz|zip))+";
    private static final String UNSAFE = "/\\:*?\"<>|";

    private final Map<String, List<Path>> files;
    private final ExtractSettings settings;

    private Extracts(Map<String, List<Path>> files, ExtractSettings settings) {
        this.files = files;
        this.settings = settings;
    }

    public static Extracts in(Path folder, ExtractSettings settings) {
        Map<String, List<Path>> files = new HashMap<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path file : entries) {
                files.computeIfAbsent(fold(file.getFileName().toString()), name -> new ArrayList<>())
                        .add(file);
            }
        } catch (IOException e) {
            throw new SnowmigException(
                    "Cannot list the extracts in " + folder + ". Set snowmig.extracts to a folder of CSV files.", e);
        }
        return new Extracts(files, settings);
    }

    /** For a first look at columns of no known type, in which no field is to be ambiguous. */
    public Extracts withDefaultNullMarker() {
        return settings.nullMarker() == null
                ? new Extracts(files, new ExtractSettings(Habits.NULL_MARKER, settings.dateOrder()))
                : this;
    }

    /** The file that holds an extract. */
    public static String fileName(String name) {
        return safeName(name) + EXTENSION;
    }

    /** Characters that some file system forbids are written as {@code %2F}. */
    public static String safeName(String name) {
        StringBuilder safe = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c < ' ' || UNSAFE.indexOf(c) >= 0) {
                safe.append(String.format(Locale.ROOT, "%%%02X", (int) c));
            } else {
                safe.append(c);
            }
        }
        return safe.toString();
    }

    /** The rows of an answer, which must have exactly these columns. Values that their type cannot hold are kept. */
    public Optional<RowSource> find(String name, List<ModelColumn> columns) {
        return rows(name, columns, false);
    }

    /** The rows to land. Other columns are passed over, and a value that its type cannot hold is an error. */
    public Optional<RowSource> findSubset(String name, List<ModelColumn> columns) {
        return rows(name, columns, true);
    }

    /** The names in the header of an extract whose columns are not known otherwise. */
    public Optional<List<String>> header(String name) {
        return files(name).stream().findFirst().map(UnknownColumns::in);
    }

    /** Whether the extract exists and has all these columns. */
    public boolean holds(String name, List<ModelColumn> columns) {
        return files(name).stream().anyMatch(file -> Header.fits(file, columns));
    }

    private Optional<RowSource> rows(String name, List<ModelColumn> columns, boolean toLand) {
        List<Path> found = files(name);
        if (found.size() > 1) {
            return Optional.of(action -> {
                throw new SnowmigException("Several files could be the extract of " + name + ": "
                        + found.stream().sorted().toList() + ". Keep one.");
            });
        }
        return found.stream().findFirst().map(file -> new ExtractRows(file, columns, settings, toLand));
    }

    /** The files that could hold an extract. More than one is an error when it is read. */
    public List<Path> files(String name) {
        return files.getOrDefault(fold(fileName(name)), List.of());
    }

    /** Where an extract is missing, a file that was likely meant for it: with other qualifiers, or of another kind. */
    public Optional<Path> misnamed(String name) {
        if (!files(name).isEmpty()) {
            return Optional.empty();
        }
        String whole = fold(safeName(name));
        List<String> parts = List.of(whole.split("\\.", -1));
        // A database may come before a name that has none, and qualifiers may be left out from the left.
        String stem = IntStream.range(0, parts.size())
                .mapToObj(i -> parts.subList(i, parts.size()).stream()
                        .map(Pattern::quote)
                        .collect(joining("[._]")))
                .collect(joining("|", "(?:" + (parts.size() == 2 ? "[^.]+\\." + Pattern.quote(whole) + "|" : ""), ")"));
        Pattern likely = Pattern.compile(stem + OTHER_EXTENSIONS);
        return files.entrySet().stream()
                .filter(file -> file.getKey().contains(parts.get(parts.size() - 1))
                        && likely.matcher(StringUtils.replaceChars(file.getKey(), "[]", ""))
                                .matches())
                .flatMap(file -> file.getValue().stream())
                .min(Comparator.naturalOrder());
    }

    private static String fold(String fileName) {
        return Normalizer.normalize(fileName, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
