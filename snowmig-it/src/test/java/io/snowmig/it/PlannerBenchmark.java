package io.snowmig.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;

/** Times {@code aidp-plan} of generated DDL, with the assessment and Maven's start. */
final class PlannerBenchmark {
    private static final int OBJECTS = Integer.getInteger("benchmark.objects", 50_000);
    private static final int IN_A_SCHEMA = 500;
    /** Three tables, a view of two of them, and a view of that. */
    private static final int IN_A_GROUP = 5;

    private static final String TABLE = """
            CREATE TABLE %s (
                id NUMBER(18,0) NOT NULL PRIMARY KEY, parent NUMBER(18,0), name VARCHAR(80) COMMENT 'as it is shown',
                amount NUMBER(12,2), active BOOLEAN DEFAULT TRUE, day DATE, made TIMESTAMP_NTZ, note STRING
            ) CLUSTER BY (day);
            """;
    private static final String VIEWS = """
            CREATE VIEW latest_%1$d AS
            SELECT a.id, b.name, IFF(a.active, a.amount, 0) AS amount, DATEDIFF(day, b.day, a.day) AS days
            FROM a_%1$d a JOIN b_%1$d b ON b.id = a.parent
            QUALIFY ROW_NUMBER() OVER (PARTITION BY a.parent ORDER BY a.made DESC) = 1;
            CREATE VIEW total_%1$d AS
            SELECT NVL2(name, name, 'none') AS label, SUM(amount)::NUMBER(18,2) AS total FROM latest_%1$d GROUP BY 1;
            """;

    private PlannerBenchmark() {}

    static void run(Folder scratch) throws Exception {
        Benchmark.header("Tables and views", "aidp-plan");
        for (int objects : List.of(OBJECTS / 10, OBJECTS)) {
            String source = "estate-" + objects;
            write(scratch, source, objects);
            Benchmark.row(objects, Benchmark.median(build -> {
                build.pass("aidp-plan", "source=" + scratch.path().resolve(source));
                assertThat(build.log()).contains(objects + " of " + objects + " tables and views can migrate");
            }));
        }
    }

    static void write(Folder scratch, String source, int objects) throws IOException {
        for (int schema = 0; schema * IN_A_SCHEMA < objects; schema++) {
            scratch.write(source + "/schema_" + schema + ".sql", script(schema));
        }
    }

    private static String script(int schema) {
        StringBuilder script = new StringBuilder("CREATE SCHEMA db_" + schema % 7 + ".schema_" + schema + ";\n");
        for (int group = 0; group < IN_A_SCHEMA / IN_A_GROUP; group++) {
            for (String table : List.of("a_", "b_", "c_")) {
                script.append(TABLE.formatted(table + group));
            }
            script.append(VIEWS.formatted(group));
        }
        return script.toString();
    }
}
