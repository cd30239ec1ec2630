package io.snowmig.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.tree.Body;
import io.snowmig.tree.Ddl;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Form;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class BatchTest {
    private static final long LARGE_STACK = 256L << 20;

    @Test
    void anErrorKeepsTheStatementsBeforeIt() {
        Batch batch = Parsed.batch("PRINT 1\nSELECT a, FROM t\nPRINT 2");
        assertThat(Parsed.shape(batch.statements())).isEqualTo("[Other(PRINT [1])]");
        assertThat(batch.errors())
                .extracting(error -> error.code() + " " + error.line() + ":" + error.column() + " " + error.message())
                .containsExactly("SYNTAX_ERROR 2:11 Expected an expression, but found 'FROM'.");
    }

    @TestFactory
    Stream<DynamicTest> anErrorWithinADefinitionIsLaidAtItsName() {
        return Parsed.shapes(sql -> Parsed.batch(sql).statements(), """
                CREATE VIEW dbo.v AS SELECT a FROM t x y ==> [Unparsed(CREATE VIEW [dbo v])]
                ALTER PROC p AS CREATE TABLE #t (a) ==> [Unparsed(ALTER PROCEDURE [p])]
                CREATE PROC p AS PRINT 1 DROP PROC q CREATE PROC q AS PRINT 2 ==> [Unparsed(CREATE PROCEDURE [p])]
                IF 1 = 1 CREATE TABLE t (a int, 5) ==> [Unparsed(CREATE TABLE [t])]
                CREATE TABLE t (a int) SELECT ==> [CreateTable([t] [ColumnDefinition(a int)])]
                CREATE VIEW AS SELECT 1 ==> []
                """);
    }

    @Test
    void modulesThatPlainlyEndNeedNoGo() {
        assertThat(Parsed.statements(
                        "CREATE VIEW v AS SELECT 1 CREATE PROC p AS BEGIN RETURN END CREATE VIEW w AS SELECT 2"))
                .extracting(statement -> ((Ddl.Module) statement).name().get(0))
                .containsExactly("v", "p", "w");
    }

    @Test
    void quotedIdentifierTakesEffectWithinTheBatch() {
        Batch batch = Parsed.batch("PRINT \"s\" SET QUOTED_IDENTIFIER OFF PRINT \"s\"");
        assertThat(Parsed.shape(batch.statements()))
                .startsWith("[Other(PRINT [s])")
                .endsWith("Other(PRINT ['s'])]");
        assertThat(batch.quotedIdentifier()).isFalse();
    }

    @Test
    void quotedIdentifierIsIgnoredWithinAProcedure() {
        Batch batch = Parsed.batch("CREATE PROC p AS SET QUOTED_IDENTIFIER OFF PRINT \"s\"");
        assertThat(Parsed.shape(batch.statements())).contains("Other(PRINT [s])");
        assertThat(batch.quotedIdentifier()).isTrue();
    }

    @TestFactory
    Stream<DynamicTest> fiveHundredLevelsAreReadAndFarMoreAreALimit() {
        return Stream.of(
                        "SELECT |(|1|)",
                        "SELECT |- |1|",
                        "SELECT |f(|1|)",
                        "SELECT |CASE WHEN 1 = 1 THEN |1| END",
                        "SELECT |(SELECT |1|)",
                        "|(|SELECT 1|) UNION SELECT 2",
                        "SELECT * FROM |(SELECT * FROM |t|) x",
                        "SELECT * FROM |(|t| JOIN u ON 1 = 1)",
                        "SELECT 1 WHERE |NOT EXISTS (SELECT 1 FROM t JOIN u ON |1 = 1|)",
                        "SELECT |(SELECT MAX(|1|) OVER w WINDOW w AS ())",
                        "|IF 1 = 1 BEGIN |BREAK| END")
                .map(pattern -> DynamicTest.dynamicTest(pattern, () -> {
                    assertThat(nested(pattern, 500, LARGE_STACK)).isEmpty();
                    assertThat(nested(pattern, 5000, LARGE_STACK)).containsExactly(Code.LIMIT_EXCEEDED);
                }));
    }

    @Test
    void aStackThatOverflowsIsALimitToo() throws Exception {
        assertThat(nested("SELECT |f(|1|)", 2400, 200_000)).containsExactly(Code.LIMIT_EXCEEDED);
    }

    @Test
    void longRunsMakeFlatTrees() {
        assertThat(((Form.Logical) Parsed.expression("a = 1" + " OR a = 1".repeat(4999))
                                .form())
                        .operands())
                .hasSize(5000);
        assertThat(((Body.SetOperation) Parsed.query("SELECT 1" + " UNION SELECT 1".repeat(999))
                                .body())
                        .arms())
                .hasSize(1000);
        Dml.Insert insert = (Dml.Insert) Parsed.statement("INSERT t VALUES (1)" + ", (1)".repeat(999));
        assertThat(((Body.Values) insert.query().body()).rows()).hasSize(1000);
    }

    /** The pattern is a prefix, what opens a level, the core and what closes a level. */
    private static List<Code> nested(String pattern, int depth, long stack)
            throws InterruptedException, ExecutionException {
        String[] parts = pattern.split("\\|", -1);
        String sql = parts[0] + parts[1].repeat(depth) + parts[2] + parts[3].repeat(depth);
        FutureTask<Batch> task = new FutureTask<>(() -> Parsed.batch(sql));
        new Thread(null, task, "nested", stack).start();
        return task.get().errors().stream().map(Finding::code).toList();
    }
}
