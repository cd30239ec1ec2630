package io.snowmig.compile;

import io.snowmig.bind.Options;
import io.snowmig.inventory.Estate;
import io.snowmig.naming.Naming;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One case of a fixture file.
 *
 * @param object the name of its subject
 * @param script the batches that define the subject
 * @param settings its {@code -- name: value} lines
 * @param results the expected rows of each result set
 */
record Fixture(String title, String object, String script, Map<String, String> settings, List<List<String>> results) {
    static final Path RESOURCES = Path.of("src", "test", "resources");

    private static final String CASE = "-- case:";
    private static final Pattern SETTING =
            Pattern.compile("-- (fires|quiet|refused|fails|notes|arguments|asOf|timeZone): *(.*)");
    private static final Pattern CREATE =
            Pattern.compile("(?im)^CREATE (?:VIEW|PROC|PROCEDURE|FUNCTION|TABLE) +(?:dbo\\.)?(\\w+)");

    /** The tables, functions and cases of one file. */
    record File(String name, String preamble, List<Fixture> cases) {
        Estate estate() {
            return Estate.parse(tables() + "\nGO\n" + preamble + "\nGO\n"
                    + cases.stream().map(Fixture::script).collect(Collectors.joining("\nGO\n")));
        }
    }

    /** The script of the tables that every case may read. */
    static String tables() {
        try {
            return Files.readString(RESOURCES.resolve("conformance/tsql/sql/00_tables.sql"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<File> files() throws IOException {
        List<File> files = new ArrayList<>();
        try (Stream<Path> paths = Files.list(RESOURCES.resolve("fixtures"))) {
            for (Path path : paths.sorted().toList()) {
                String[] parts = Files.readString(path).split("(?m)^" + CASE, -1);
                List<Fixture> cases = IntStream.range(1, parts.length)
                        .mapToObj(i -> parse(parts[i], "case_" + i))
                        .toList();
                files.add(new File(path.getFileName().toString(), parts[0], cases));
            }
        }
        return files;
    }

    List<String> list(String setting) {
        return settings.containsKey(setting) ? List.of(settings.get(setting).split(", *", -1)) : List.of();
    }

    Options options() {
        return new Options(
                Naming.SNAKE,
                false,
                ZoneId.of(settings.getOrDefault("timeZone", "UTC")),
                settings.containsKey("asOf") ? LocalDateTime.parse(settings.get("asOf")) : null);
    }

    private static Fixture parse(String text, String defaultName) {
        List<String> lines = text.lines().toList();
        Map<String, String> settings = new HashMap<>();
        List<List<String>> results = new ArrayList<>();
        StringBuilder sql = new StringBuilder();
        for (String line : lines.subList(1, lines.size())) {
            Matcher setting = SETTING.matcher(line);
            if (setting.matches()) {
                settings.merge(setting.group(1), setting.group(2).strip(), (first, next) -> first + ", " + next);
            } else if (line.strip().equals("-- rows:")) {
                results.add(new ArrayList<>());
            } else if (results.isEmpty()) {
                sql.append(line).append('\n');
            } else if (!line.isEmpty() && !line.startsWith("-- ")) {
                results.get(results.size() - 1).add(line);
            }
        }
        Optional<String> created =
                CREATE.matcher(sql).results().map(found -> found.group(1)).reduce((first, next) -> next);
        String script = created.isPresent() ? sql.toString() : "CREATE VIEW dbo." + defaultName + " AS\n" + sql;
        return new Fixture(lines.get(0).strip(), "dbo." + created.orElse(defaultName), script, settings, results);
    }
}
