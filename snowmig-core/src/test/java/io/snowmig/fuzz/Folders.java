package io.snowmig.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.diagnostic.SourceFile;
import io.snowmig.planner.ddl.Scripts;
import io.snowmig.planner.documents.Appendices;
import io.snowmig.planner.documents.PlanDocuments;
import io.snowmig.planner.estate.Name;
import io.snowmig.planner.plan.Architecture;
import io.snowmig.planner.plan.Planned;
import io.snowmig.planner.plan.Planning;
import io.snowmig.planner.plan.Policy;
import io.snowmig.planner.plan.Restrictions;
import io.snowmig.replatform.fix.Choice;
import io.snowmig.replatform.fix.Repair;
import io.snowmig.replatform.folder.Contents;
import io.snowmig.replatform.folder.Destination;
import io.snowmig.replatform.folder.EtlFolder;
import io.snowmig.text.TextFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Takes a text for a script of Snowflake, or for a file of a Replatform folder. */
final class Folders {
    private static final Policy POLICY =
            new Policy(Restrictions.NONE, "", "", true, true, "wkt", false, "", "", Architecture.UNDECIDED);
    private static final String TABLES =
            "CREATE TABLE t (id INT PRIMARY KEY, s STRING, v VARIANT);" + " CREATE VIEW w AS SELECT id, s FROM t;\n";

    private static final Path SAMPLE = FileUtils.toFile(
                    Folders.class.getResource("/io/snowmig/replatform/sample/Output/ETL"))
            .toPath();
    private static final Map<String, String> FILES = texts();
    private static final Destination DESTINATION = new Destination(
            Stream.of(Destination.Field.values()).collect(Collectors.toMap(field -> field, field -> "MY_" + field)));

    private Folders() {}

    static void plan(String text) {
        List<SourceFile> files = List.of(new SourceFile("tables", TABLES), new SourceFile("input", text));
        Planned planned = Planning.plan(queries -> Scripts.assess(files, Name.of("DB", "PUBLIC"), queries), POLICY);
        assertThat(new PlanDocuments(planned).objects().markdown()).isNotBlank();
        assertThat(new Appendices(planned).census().markdown()).isNotNull();
    }

    private static Map<String, String> texts() {
        Map<String, String> texts = new TreeMap<>();
        Contents.list(SAMPLE, folder -> false).forEach((path, file) -> texts.put(path, TextFiles.read(file)));
        return texts;
    }

    /** The first line of an input names the file of the sample that it replaces. */
    static List<String> packageSeeds() {
        return FILES.entrySet().stream()
                .map(file -> file.getKey() + "\n" + file.getValue())
                .toList();
    }

    static void repair(String text) {
        String[] input = text.split("\n", 2);
        if (input.length == 2 && FILES.containsKey(input[0])) {
            String folder = input[0].substring(0, input[0].indexOf('/') + 1);
            Map<String, String> files = new TreeMap<>(FILES);
            files.keySet().removeIf(path -> !path.startsWith(folder));
            files.put(input[0], input[1]);
            EtlFolder read = new EtlFolder(Contents.of(Map.of()).with(files), DESTINATION);
            assertThat(Repair.of(read, Choice.of(List.of(), List.of())).patch()).isNotNull();
        }
    }
}
