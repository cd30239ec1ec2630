package io.snowmig.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.snowmig.bind.Options;
import io.snowmig.result.ConvertedObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each case of src/test/resources/fixtures on the rehearsal warehouse. {@code -Dfixtures} picks files and
 * {@code -Dcases} picks titles, by regular expression; {@code -Dshow=true} prints the models.
 */
class FixtureTest {
    @TempDir
    static Path scratch;

    @TestFactory
    Stream<DynamicContainer> fixtures() throws IOException {
        Pattern files = Pattern.compile(System.getProperty("fixtures", ""));
        Pattern titles = Pattern.compile(System.getProperty("cases", ""));
        return Fixture.files().stream()
                .filter(file -> files.matcher(file.name()).find())
                .map(file -> {
                    Map<Options, RehearsedEstate> estates = new HashMap<>();
                    return dynamicContainer(
                            file.name(),
                            file.cases().stream()
                                    .filter(fixture ->
                                            titles.matcher(fixture.title()).find())
                                    .map(fixture -> dynamicTest(
                                            fixture.title(),
                                            () -> check(fixture, estate(file, fixture.options(), estates)))));
                });
    }

    private static RehearsedEstate estate(Fixture.File file, Options options, Map<Options, RehearsedEstate> estates)
            throws IOException, SQLException {
        if (!estates.containsKey(options)) {
            String arguments = file.cases().stream()
                    .filter(fixture -> fixture.settings().containsKey("arguments"))
                    .map(fixture ->
                            '"' + fixture.object() + "\": " + fixture.settings().get("arguments"))
                    .collect(Collectors.joining(",", "{", "}"));
            estates.put(
                    options,
                    new RehearsedEstate(
                            file.estate(),
                            options,
                            Files.writeString(scratch.resolve("arguments.json"), arguments),
                            scratch));
        }
        return estates.get(options);
    }

    private static void check(Fixture fixture, RehearsedEstate estate) throws IOException, SQLException {
        ConvertedObject object = estate.object(fixture.object());
        String model = estate.text(object);
        if (Boolean.getBoolean("show")) {
            System.out.println("-- " + fixture.title() + "\n" + model);
        }
        List<String> codes =
                object.findings().stream().map(finding -> finding.code().name()).toList();
        if (fixture.settings().containsKey("refused")) {
            assertThat(object.status()).as(model).isEqualTo(ConvertedObject.Status.REFUSED);
            assertThat(codes)
                    .as("%s", object.findings())
                    .contains(fixture.settings().get("refused"));
            return;
        }
        if (fixture.settings().containsKey("fails")) {
            assertThat(object.status()).as("%s", object.findings()).isEqualTo(ConvertedObject.Status.CONVERTED);
            // The model follows the first line, and spells the message too.
            assertThat(catchThrowable(() -> estate.export(object)))
                    .as(model)
                    .isNotNull()
                    .extracting(error -> error.getMessage().lines().findFirst().orElse(""))
                    .asString()
                    .contains(fixture.settings().get("fails"));
            return;
        }
        List<List<String>> extracts = estate.export(object);
        assertThat(extracts).as("result sets").isNotEmpty().hasSameSizeAs(fixture.results());
        for (int i = 0; i < extracts.size(); i++) {
            List<String> lines = extracts.get(i);
            assertThat(lines.subList(1, lines.size()))
                    .as("%s", model)
                    .containsExactlyInAnyOrderElementsOf(fixture.results().get(i));
        }
        fixture.list("fires").forEach(rule -> assertThat(object.rules()).contains(rule));
        fixture.list("quiet").forEach(rule -> assertThat(object.rules()).doesNotContain(rule));
        fixture.list("notes").forEach(code -> assertThat(codes).contains(code));
    }
}
