package io.snowmig.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.snowmig.compile.RehearsedEstate;
import io.snowmig.result.ConvertedObject;
import io.snowmig.text.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The rows that second_build.sql expects after two builds. */
class SecondBuildTest {
    private static final Pattern EXPECTED = Pattern.compile("(?m)^--> (\\S+): (.*)");

    @TestFactory
    Stream<DynamicTest> rows(@TempDir Path scratch) throws IOException, SQLException {
        String script = TextFiles.read(Path.of("src/test/resources/io/snowmig/load/second_build.sql"));
        RehearsedEstate estate = RehearsedEstate.of(script + "INSERT Src VALUES (1, 1), (2, 2), (3, 3)", scratch);
        assertThat(estate.objects().stream()
                        .filter(object -> object.status() == ConvertedObject.Status.REFUSED)
                        .map(ConvertedObject::findings))
                .isEmpty();
        estate.nextLoad(script + "INSERT Src VALUES (1, 1), (2, 9), (4, 4)");
        return EXPECTED.matcher(script)
                .results()
                .map(expected -> dynamicTest(expected.group(1), () -> {
                    String name = expected.group(1);
                    List<String> lines = estate.export(estate.object(name.contains(".") ? name : "dbo." + name))
                            .get(0);
                    assertThat(lines.stream().skip(1).map(line -> line.replaceAll("\"| 00:00:00(\\.0+)?", "")))
                            .containsExactlyInAnyOrder(expected.group(2).split(" \\| ", -1));
                }));
    }
}
