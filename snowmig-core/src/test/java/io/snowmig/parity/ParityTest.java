package io.snowmig.parity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.snowmig.catalog.ObjectKind;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Log;
import io.snowmig.extract.ExtractSettings;
import io.snowmig.extract.Extracts;
import io.snowmig.land.EveryType;
import io.snowmig.parity.Verdict.Status;
import io.snowmig.rehearsal.SharedRehearsal;
import io.snowmig.result.Conversion;
import io.snowmig.result.ConvertedObject;
import io.snowmig.result.Landing;
import io.snowmig.result.ModelColumn;
import io.snowmig.result.Output;
import io.snowmig.value.Columns;
import io.snowmig.value.RowSource;
import io.snowmig.warehouse.RelationName;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParityTest {
    private static final List<ModelColumn> COLUMNS = Columns.of("Twice int", "Id int");
    private static final String ROWS = "Twice,Id\n2,1\n";
    private static final Landing LANDING = new Landing("run", "t", COLUMNS.subList(1, 2));
    private static Map<String, RelationName> built;

    @TempDir
    Path folder;

    private final List<String> logged = new ArrayList<>();
    private SourceRows dump = new SourceRows.Found(action -> action.accept(List.of(BigDecimal.ONE)));
    private Waivers waivers = Waivers.NONE;
    private Extracts baseline = Extracts.NONE;

    @BeforeAll
    static void buildModels(@TempDir Path scratch) throws Exception {
        built = Map.of(
                "full",
                EveryType.land(scratch, new Landing("run", "full", COLUMNS), EveryType.read(scratch, ROWS, COLUMNS)),
                "empty",
                EveryType.land(scratch, new Landing("run", "empty", COLUMNS), RowSource.EMPTY));
    }

    @Test
    void aLandedTableIsComparedWithTheDumpUnlessItHasAnExtract() throws IOException {
        Verdict withDump = check(table()).objects().get(0);
        extract("dbo.T", "Id\n1\n");
        Verdict withStoredColumns = check(table()).objects().get(0);
        extract("dbo.T", "Id,Twice\n1,3\n");

        assertThat(withDump.status()).isEqualTo(Status.PASS);
        assertThat(withDump.notes()).singleElement().asString().contains("not compared", "Twice");
        assertThat(withStoredColumns).isEqualTo(withDump);
        assertThat(check(table()).lines())
                .containsExactly(
                        "FAIL dbo.T: 1 of the source's 1 rows and 1 of the target's 1 have no match.",
                        "  changed Id=1: Twice is 3 in the source and 2 in the target",
                        "  Nothing upstream differs: the difference begins in full (dbo.T).");
    }

    @Test
    void whatCannotBeComparedIsNotVerifiedWithTheCure() throws IOException {
        extract("dbo.Unbuilt", ROWS);

        ParityResult result = check(
                refused("dbo.Dynamic", true),
                refused("dbo.Trigger", false),
                view("dbo.NoExtract", "full"),
                view("dbo.Unbuilt", "other"),
                object("dbo.NoArgument", List.of(), List.of(output("dbo.NoArgument", "full")), null, "Give @Id."));

        assertThat(result.passed()).isFalse();
        assertThat(result.lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("NOT_VERIFIED dbo.Dynamic", "a.sql:3", "static SQL"),
                        line -> assertThat(line).contains("NOT_VERIFIED", "dbo.NoExtract.csv", "snowmig.extracts"),
                        line -> assertThat(line).contains("NOT_VERIFIED dbo.Unbuilt", "not built"),
                        line -> assertThat(line).isEqualTo("NOT_VERIFIED dbo.NoArgument: Give @Id."));
    }

    @Test
    void whatReadsATableThatCouldNotBeLandedIsNotVerified() throws IOException {
        dump = new SourceRows.Missing("A row calls NEWID.");
        extract("dbo.Near", ROWS);
        extract("dbo.Far", ROWS);

        assertThat(check(view("dbo.Far", "full", "dbo.Near"), view("dbo.Near", "full", "dbo.T"), table())
                        .objects())
                .hasSize(3)
                .allSatisfy(verdict -> {
                    assertThat(verdict.status()).isEqualTo(Status.NOT_VERIFIED);
                    assertThat(verdict.reason()).contains("NEWID");
                });
    }

    @Test
    void emptySidesPassWithANoteUnlessEverythingIsEmpty() throws IOException {
        extract("dbo.V", "Twice,Id\n");

        ParityResult some = check(view("dbo.V", "empty"), table());

        assertThat(some.passed()).isTrue();
        assertThat(some.objects().get(0).notes()).singleElement().asString().contains("empty");
        assertThat(check(view("dbo.V", "empty")).count(Status.NOT_VERIFIED)).isOne();
        assertThat(check().passed()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "E.csv, NOT_VERIFIED",
        "dbo.E.txt, NOT_VERIFIED",
        "dbo_e.xlsx, NOT_VERIFIED",
        "[dbo].[E].csv, NOT_VERIFIED",
        "Shop.dbo.E.csv, NOT_VERIFIED",
        "sales.E.csv, PASS",
        "dbo.E.sql, PASS"
    })
    void aTableDoesNotPassAsEmptyBesideAFileThatWasMeantForIt(String file, Status status) throws IOException {
        dump = new SourceRows.Found(RowSource.EMPTY);
        extract("dbo.V", ROWS);
        Files.writeString(folder.resolve(file), ROWS);
        ConvertedObject table = object("dbo.E", List.of(), List.of(output("dbo.E", "empty")), LANDING, null);

        Verdict verdict = check(table, view("dbo.V", "full")).objects().get(0);

        assertThat(verdict.status()).isEqualTo(status);
        assertThat(String.valueOf(verdict.reason())).contains(status == Status.PASS ? "null" : file);
    }

    @Test
    void aResultSetThatNoModelGivesIsNotPassedOver() throws IOException {
        extract("dbo.P", ROWS);
        extract("dbo.P.2", ROWS);
        ConvertedObject procedure = new ConvertedObject(
                "dbo.P",
                ObjectKind.PROCEDURE,
                ConvertedObject.Status.CONVERTED,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                true,
                List.of(output("dbo.P", "full")),
                null,
                null);

        assertThat(check(procedure).lines()).singleElement().asString().contains("NOT_VERIFIED", "dbo.P.2.csv");
    }

    @ParameterizedTest
    @CsvSource(ignoreLeadingAndTrailingWhitespace = false, delimiter = '|', textBlock = """
            float|0.333333333333333|0.3333333333333333|rounded
            decimal(20,0)|1234567890123450000|1234567890123451234|rounded
            money|440.0100|440.0149|
            datetime|2024-01-31 09:30:00.000|2024-01-31 09:30:15.003|seconds
            datetime|2024-01-31 09:31:00.000|2024-01-31 09:30:15.003|
            varchar(9)|123|00123|zeros
            varchar(9)|a|a |blanks
            nvarchar(9)|?mega|Ωmega|encoding
            nvarchar(9)|?mega|Omega|
            nvarchar(max)|...ab|...abc|cut short
            nvarchar(9)|ab|abc|
            """)
    void whatAToolMayHaveLostInSavingIsNamed(String type, String saved, String whole, String cause) {
        Output output = new Output("t", "t", Columns.of("A " + type), List.of());
        List<Difference> changed = List.of(new Difference(Difference.Kind.CHANGED, "", "A", saved, whole));

        assertThat(Suspects.ofValues(output, changed, true))
                .hasSize(cause == null ? 0 : 1)
                .allMatch(note -> note.contains(cause));
        assertThat(Suspects.ofValues(output, changed, false)).isEmpty();
    }

    @Test
    void aProcedureIsAsGoodAsItsWorstResultSet() throws IOException {
        extract("dbo.P", ROWS);
        extract("dbo.P.2", ROWS);
        List<Output> outputs = List.of(output("dbo.P", "full"), output("dbo.P.2", "empty"));

        Verdict verdict =
                check(object("dbo.P", List.of(), outputs, null, null)).objects().get(0);

        assertThat(verdict.status()).isEqualTo(Status.FAIL);
        assertThat(verdict.reason()).startsWith("dbo.P.2: ");
    }

    @Test
    void saysWhenAnUpdatedTableStartedFromItsOwnAnswer(@TempDir Path before) throws IOException {
        ConvertedObject updated = new ConvertedObject(
                "dbo.T",
                ObjectKind.TABLE,
                ConvertedObject.Status.CONVERTED,
                List.of(),
                List.of(),
                List.of(new Finding(Code.UPDATED_SOURCE, "It is only updated.", "a.sql", 3, 1, "", "")),
                List.of(),
                true,
                List.of(output("dbo.T", "full")),
                LANDING,
                null);
        extract("dbo.T", ROWS);
        Verdict passed = check(updated).objects().get(0);
        extract("dbo.T", "Twice,Id\n1,1\n");
        Verdict failed = check(updated).objects().get(0);
        Files.writeString(before.resolve("dbo.T.csv"), "Id\n1\n");
        baseline = Extracts.in(before, ExtractSettings.DEFAULT);

        assertThat(List.of(passed, failed))
                .allSatisfy(verdict -> assertThat(verdict.notes()).anyMatch(note -> note.contains("snowmig.baseline")))
                .extracting(Verdict::status)
                .containsExactly(Status.PASS, Status.FAIL);
        assertThat(check(updated).objects().get(0).notes()).noneMatch(note -> note.contains("snowmig.baseline"));
    }

    @Test
    void aWaiverAcceptsTheUnverifiedButNeverAFailure() throws IOException {
        waivers = waivers("waivers.txt", "dbo.dynamic: unused\ndbo.V: close enough\ndbo.Typo: old\n");
        extract("dbo.V", "Twice,Id\n9,1\n");

        ParityResult waived = check(table(), refused("dbo.Dynamic", true));

        assertThat(waived.passed()).isTrue();
        assertThat(waived.objects().get(1).status()).isEqualTo(Status.NOT_VERIFIED);
        assertThat(logged).contains("The waiver of dbo.Typo names no object in scope.");
        assertThat(check(table(), view("dbo.V", "full")).passed()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    a.txt | [dbo].[Order Mail] : sends mail: see #12
                    a.json | {"dbo.Order Mail": "sends mail: see #12"}
                    a | {"dbo.Order Mail": {"reason": "sends mail: see #12"}}
                    a.YML | dbo.order mail: "sends mail: see #12"
                    """)
    void readsWaiversInEachFormat(String name, String content) throws IOException {
        assertThat(waivers(name, content).reasonFor("dbo.Order Mail")).contains("sends mail: see #12");
    }

    @Test
    void aWaiverNeedsAReason() {
        assertThatThrownBy(() -> waivers("a.txt", "# Old\n\ndbo.V\n")).hasMessageContainingAll("line 3", "no reason");
        assertThatThrownBy(() -> waivers("a.yml", "dbo.V:\n")).hasMessageContainingAll("a.yml", "no reason");
        assertThatThrownBy(() -> waivers("a.json", "[\"dbo.V\"]")).hasMessageContainingAll("a.json", "not a map");
    }

    @Test
    void theResultSurvivesJson() throws IOException {
        extract("dbo.V", "Twice,Id\n\\N,1\n");
        ParityResult result = check(view("dbo.V", "full"), refused("dbo.Dynamic", true));
        ObjectMapper json = new ObjectMapper();

        assertThat(json.readValue(json.writeValueAsString(result), ParityResult.class))
                .isEqualTo(result);
        assertThat(json.valueToTree(result).at("/objects/0/differences/0"))
                .hasToString(
                        "{\"kind\":\"CHANGED\",\"key\":\"Id=1\",\"column\":\"Twice\",\"source\":null,\"target\":\"2\"}");
    }

    private ParityResult check(ConvertedObject... objects) {
        Conversion conversion = new Conversion(1, "test", List.of(objects), List.of(), 0);
        try (ParityEngine engine =
                new ParityEngine(SharedRehearsal::connect, ParitySettings.defaults(folder), Log.SILENT)) {
            return new Parity(
                            conversion,
                            built,
                            new SourceSides(
                                    Extracts.in(folder, ExtractSettings.DEFAULT),
                                    RemoteRows.NONE,
                                    name -> dump,
                                    table -> baseline.files(table).isEmpty()))
                    .check(engine, Map.of(), waivers, List.of(), (level, message) -> logged.add(message));
        }
    }

    private void extract(String name, String content) throws IOException {
        Files.writeString(folder.resolve(Extracts.fileName(name)), content);
    }

    private Waivers waivers(String name, String content) throws IOException {
        return Waivers.read(Files.writeString(folder.resolve(name), content));
    }

    private static Output output(String name, String model) {
        return new Output(name, model, COLUMNS, List.of("Id"));
    }

    private static ConvertedObject table() {
        return object("dbo.T", List.of(), List.of(output("dbo.T", "full")), LANDING, null);
    }

    private static ConvertedObject view(String name, String model, String... dependsOn) {
        return object(name, List.of(dependsOn), List.of(output(name, model)), null, null);
    }

    private static ConvertedObject object(
            String name, List<String> dependsOn, List<Output> outputs, Landing landing, String unverifiable) {
        return new ConvertedObject(
                name,
                landing == null ? ObjectKind.VIEW : ObjectKind.TABLE,
                ConvertedObject.Status.CONVERTED,
                List.of(),
                List.of(),
                List.of(),
                dependsOn,
                true,
                outputs,
                landing,
                unverifiable);
    }

    private static ConvertedObject refused(String name, boolean yieldsRows) {
        Finding finding = new Finding(Code.DYNAMIC_SQL, "It runs text.", "a.sql", 3, 1, "", Code.DYNAMIC_SQL.advice());
        return new ConvertedObject(
                name,
                ObjectKind.PROCEDURE,
                ConvertedObject.Status.REFUSED,
                List.of(),
                List.of(),
                List.of(finding),
                List.of(),
                yieldsRows,
                List.of(),
                null,
                null);
    }
}
