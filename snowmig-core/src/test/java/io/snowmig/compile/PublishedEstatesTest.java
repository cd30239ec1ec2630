package io.snowmig.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.snowmig.bind.Options;
import io.snowmig.catalog.ObjectKind;
import io.snowmig.diagnostic.Code;
import io.snowmig.inventory.Estate;
import io.snowmig.inventory.Inventory;
import io.snowmig.inventory.Scope;
import io.snowmig.result.ConvertedObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Converts and builds each published estate, and writes the site's table of them to target/estates.md. */
@Tag("slow")
class PublishedEstatesTest {
    private static final Pattern EXCUSED = Pattern.compile("xml|geography|geometry|hierarchyid|the method|DECOMPRESS");
    private static final List<ObjectKind> KINDS =
            List.of(ObjectKind.TABLE, ObjectKind.VIEW, ObjectKind.FUNCTION, ObjectKind.PROCEDURE);

    @TempDir
    static Path scratch;

    @TestFactory
    Stream<DynamicTest> everyObjectIsBuiltOrRefusedWithAReason() throws IOException {
        List<Path> folders = PublishedEstates.folders();
        assumeFalse(folders.isEmpty(), "the published estates are not here");
        Path table = Files.writeString(
                Files.createDirectories(Path.of("target")).resolve("estates.md"),
                "| Estate | Tables | Views | Functions | Procedures | Refused, by cause |\n|---|---|---|---|---|---|\n");
        return folders.stream().map(folder -> dynamicTest(folder.getFileName().toString(), () -> check(folder, table)));
    }

    private static void check(Path folder, Path table) throws IOException, SQLException {
        Estate source = PublishedEstates.read(folder);
        Path arguments = folder.resolve("arguments.json");
        RehearsedEstate estate =
                new RehearsedEstate(source, Options.DEFAULTS, Files.exists(arguments) ? arguments : null, scratch);
        List<ConvertedObject> objects = estate.objects();
        Files.writeString(table, Files.readString(table) + row(folder, objects));

        assertThat(objects)
                .hasSameSizeAs(Inventory.of(source, Scope.select(source.catalog(), null), source.catalog())
                        .objects());
        assertThat(Stream.concat(
                        source.findings().stream(), objects.stream().flatMap(object -> object.findings().stream())))
                .noneMatch(finding -> finding.code() == Code.SYNTAX_ERROR || finding.code() == Code.INTERNAL_ERROR);
        for (ConvertedObject object : objects) {
            if (object.status() == ConvertedObject.Status.CONVERTED) {
                assertRows(estate.export(object), folder.resolve("expected").resolve(object.name() + ".csv"));
            } else if (object.kind() == ObjectKind.VIEW || object.kind() == ObjectKind.TABLE) {
                assertThat(object.findings().get(0).message()).as(object.name()).containsPattern(EXCUSED);
            } else {
                assertThat(object.findings()).as(object.name()).isNotEmpty();
            }
        }
    }

    private static void assertRows(List<List<String>> extracts, Path expected) throws IOException {
        if (Files.exists(expected)) {
            assertThat(extracts.get(0).stream().sorted().toList())
                    .as("%s", expected)
                    .isEqualTo(Files.readString(expected).lines().sorted().toList());
        }
    }

    private static String row(Path folder, List<ConvertedObject> objects) {
        StringJoiner row =
                new StringJoiner(" | ", "| ", " |\n").add(folder.getFileName().toString());
        for (ObjectKind kind : KINDS) {
            List<ConvertedObject> ofKind =
                    objects.stream().filter(object -> object.kind() == kind).toList();
            row.add(ofKind.stream()
                            .filter(object -> object.status() == ConvertedObject.Status.CONVERTED)
                            .count() + " / " + ofKind.size());
        }
        Map<Code, Long> causes = objects.stream()
                .filter(object -> object.status() == ConvertedObject.Status.REFUSED)
                .collect(Collectors.groupingBy(
                        object -> object.findings().get(0).code(), TreeMap::new, Collectors.counting()));
        return row.add(causes.entrySet().stream()
                        .sorted(Map.Entry.<Code, Long>comparingByValue().reversed())
                        .map(cause -> "`" + cause.getKey() + "` " + cause.getValue())
                        .collect(Collectors.joining(", ")))
                .toString();
    }
}
