package io.snowmig.lower;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.compile.RehearsedEstate;
import io.snowmig.diagnostic.Code;
import io.snowmig.result.ConvertedObject;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two builds give the tables that two runs of the loads give, statement by statement. {@code -Dseed} and {@code -Dschedules} try others. */
class LoadsOneByOneTest {
    private static final int SCHEDULES = Integer.getInteger("schedules", 10);
    private static final List<List<List<Integer>>> SOURCES = List.of(
            Programs.SOURCE,
            List.of(Programs.row(2, 2, 1), Programs.row(3, 1, 1), Programs.row(4, 3, null), Programs.row(7, 2, 0)));

    /** @param states the tables before the first run, and after each */
    private record Case(
            String schema,
            List<List<Schedules.Write>> procedures,
            boolean hasMaster,
            List<Map<String, List<List<Integer>>>> states) {
        static Case of(int number) {
            SplittableRandom random = new SplittableRandom(OneByOneTest.SEED * 1_000_000 + number);
            while (true) {
                List<List<Schedules.Write>> procedures = new Schedules(random.nextLong()).procedures();
                List<Map<String, List<List<Integer>>>> states = new ArrayList<>(List.of(Schedules.TABLES.stream()
                        .collect(Collectors.toMap(
                                table -> table,
                                table -> random.nextBoolean()
                                        ? List.of()
                                        : List.of(Programs.row(1, 5, 2), Programs.row(8, 2, null))))));
                boolean valid = true;
                for (List<List<Integer>> source : SOURCES) {
                    Map<String, List<List<Integer>>> tables = new HashMap<>(states.get(states.size() - 1));
                    tables.put("Source", source);
                    tables.replaceAll((table, rows) -> new ArrayList<>(rows));
                    valid = valid && Schedules.run(procedures, tables);
                    states.add(tables);
                }
                if (valid) {
                    return new Case("s" + number, procedures, random.nextBoolean(), states);
                }
            }
        }

        /** With the rows that each table has before the run. */
        String script(int run) {
            StringBuilder script = new StringBuilder();
            for (String table : Schedules.TABLES) {
                String name = schema + "." + table;
                List<List<Integer>> rows = table.equals("Source")
                        ? SOURCES.get(run)
                        : states.get(run).get(table);
                script.append("CREATE TABLE " + name + " (K int" + (table.matches("Source|Keyed") ? " PRIMARY KEY" : "")
                        + ", A int, B int" + (table.equals("Numbered") ? ", ID int IDENTITY PRIMARY KEY)\n" : ")\n"));
                script.append(
                        rows.isEmpty()
                                ? ""
                                : "INSERT " + name + " (K, A, B) VALUES " + OneByOneTest.values(rows) + "\n");
            }
            for (int i = 0; i < procedures.size(); i++) {
                script.append("GO\nCREATE PROCEDURE " + schema + ".p" + i
                        + " AS\nDECLARE @x int = 1, @y int = 0, @i int = 0, @n int = 0\n");
                procedures
                        .get(i)
                        .forEach(write -> script.append(write.sql(schema)).append('\n'));
            }
            return script + (hasMaster ? "GO\nCREATE PROCEDURE " + schema + ".master AS\n" + each("EXEC ") : "")
                    + "GO\n";
        }

        String order() {
            return hasMaster ? "" : each("run ");
        }

        private String each(String verb) {
            return IntStream.range(0, procedures.size())
                    .mapToObj(i -> verb + schema + ".p" + i + "\n")
                    .collect(Collectors.joining());
        }
    }

    @Test
    void twoRuns(@TempDir Path scratch) throws IOException, SQLException {
        List<Case> cases = IntStream.range(0, SCHEDULES).mapToObj(Case::of).toList();
        IntFunction<String> script =
                run -> cases.stream().map(each -> each.script(run)).collect(Collectors.joining());
        RehearsedEstate estate = RehearsedEstate.of(
                script.apply(0), cases.stream().map(Case::order).collect(Collectors.joining()), scratch);
        for (Case each : cases) {
            assertThat(estate.objects().stream()
                            .filter(object -> object.name().startsWith(each.schema() + ".")
                                    && object.status() == ConvertedObject.Status.REFUSED)
                            .map(object -> object.findings().get(0))
                            .filter(finding -> finding.code() != Code.NO_RESULT))
                    .as(each.script(0))
                    .isEmpty();
        }
        check(cases, estate, 1);
        estate.nextLoad(script.apply(1));
        check(cases, estate, 2);
    }

    private static void check(List<Case> cases, RehearsedEstate estate, int runs) throws IOException, SQLException {
        for (Case each : cases) {
            for (String name : Schedules.TABLES) {
                ConvertedObject table = estate.object(each.schema() + "." + name);
                List<String> lines = estate.export(table).get(0);
                assertThat(lines.stream()
                                .skip(1)
                                .map(line -> name.equals("Numbered") ? line.replaceFirst(",\\d+$", "") : line))
                        .as("%s after run %d of\n%s\n%s", name, runs, each.script(0), estate.text(table))
                        .containsExactlyInAnyOrderElementsOf(each.states().get(runs).get(name).stream()
                                .map(row -> OneByOneTest.spelled(row, "\\N"))
                                .toList());
                if (name.equals("Numbered")) {
                    assertThat(lines.stream().map(line -> line.substring(line.lastIndexOf(','))))
                            .doesNotHaveDuplicates();
                }
            }
        }
    }
}
