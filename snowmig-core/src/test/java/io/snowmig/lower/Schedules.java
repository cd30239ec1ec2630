package io.snowmig.lower;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Random loads: the statements of {@link Programs}, and the usual ways to load a table, over permanent tables. */
final class Schedules {
    /** No load inserts into Source. Keyed has the primary key K, and Numbered has an IDENTITY as a fourth column. */
    static final List<String> TABLES = List.of("Source", "Keyed", "Heap", "Numbered");

    /** A statement, in which #t stands for the target and dbo.Source for the source. */
    record Write(String target, String source, Programs.Step step) {
        String sql(String schema) {
            return step.sql().replace("dbo.Source", schema + "." + source).replace("#t", schema + "." + target);
        }
    }

    private final Random random;
    private final Programs programs;

    Schedules(long seed) {
        random = new Random(seed);
        programs = new Programs(random.nextLong());
    }

    /** The statements of each procedure, in the order in which they run. */
    List<List<Write>> procedures() {
        return Stream.generate(() -> Stream.generate(this::write)
                        .limit(1 + random.nextInt(3))
                        .toList())
                .limit(1 + random.nextInt(3))
                .toList();
    }

    /** Runs them one by one. Returns false where SQL Server would fail, or could choose between rows. */
    static boolean run(List<List<Write>> procedures, Map<String, List<List<Integer>>> tables) {
        for (List<Write> procedure : procedures) {
            Programs.State state = new Programs.State();
            for (Write write : procedure) {
                state.rows = tables.get(write.target());
                state.source = List.copyOf(tables.get(write.source()));
                if (write.step().sql().contains("s.K") && !isKeyed(state.source)) {
                    return false;
                }
                write.step().effect().accept(state);
                if (!isKeyed(tables.get("Keyed")) || !isKeyed(tables.get("Source"))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isKeyed(List<List<Integer>> rows) {
        List<Integer> keys = keys(rows);
        return !keys.contains(null) && new HashSet<>(keys).size() == keys.size();
    }

    private Write write() {
        String target = TABLES.get(1 + random.nextInt(3));
        String other = TABLES.get(random.nextInt(4));
        String source = other.equals(target) || random.nextBoolean() ? "Source" : other;
        Programs.Step step = random.nextBoolean() ? programs.writes(1) : usual();
        boolean onlyChanges = step.sql().matches("(UPDATE|DELETE) t .*") && !source.equals("Source");
        return new Write(onlyChanges && random.nextBoolean() ? "Source" : target, source, step);
    }

    private Programs.Step usual() {
        String copy = "INSERT #t SELECT K, A, B FROM dbo.Source AS s";
        Consumer<Programs.State> copies = state -> state.rows.addAll(state.source);
        Programs.Step missing =
                new Programs.Step(copy + " WHERE NOT EXISTS (SELECT * FROM #t AS t WHERE t.K = s.K)", state -> {
                    List<Integer> taken = keys(state.rows);
                    state.source.stream()
                            .filter(row -> !taken.contains(row.get(0)))
                            .forEach(state.rows::add);
                });
        return switch (random.nextInt(5)) {
            case 0 ->
                new Programs.Step((random.nextBoolean() ? "TRUNCATE TABLE #t\n" : "DELETE #t\n") + copy, state -> {
                    state.rows.clear();
                    copies.accept(state);
                });
            case 1 ->
                new Programs.Step("DELETE #t WHERE K IN (SELECT K FROM dbo.Source)\n" + copy, state -> {
                    state.rows.removeIf(
                            row -> row.get(0) != null && keys(state.source).contains(row.get(0)));
                    copies.accept(state);
                });
            case 2 -> Programs.sequence(List.of(overwrite(), missing));
            case 3 -> missing;
            default -> new Programs.Step(copy, copies);
        };
    }

    private static Programs.Step overwrite() {
        return new Programs.Step(
                "UPDATE t SET A = s.A, B = s.B FROM #t AS t JOIN dbo.Source AS s ON t.K = s.K",
                state -> state.rows.replaceAll(old -> state.source.stream()
                        .filter(row -> row.get(0).equals(old.get(0)))
                        .findFirst()
                        .orElse(old)));
    }

    private static List<Integer> keys(List<List<Integer>> rows) {
        return new ArrayList<>(rows.stream().map(row -> row.get(0)).toList());
    }
}
