package io.snowmig.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.tree.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class StatementsTest {
    private static final List<String> FOLLOWERS = List.of(
            "SELECT 2",
            "COMMIT",
            "RETURN",
            "BREAK",
            "SET NOCOUNT ON",
            "SET @a = 1",
            "DROP TABLE t",
            "UPDATE t SET a = 1",
            "IF EXISTS (SELECT 1) PRINT 1",
            "ALTER TABLE t ADD c int",
            "EXEC p",
            "done:",
            "ROLLBACK",
            "GRANT SELECT TO u",
            "MERGE t USING s ON 1 = 1 WHEN MATCHED THEN DELETE",
            "FETCH NEXT FROM c",
            "THROW 50000, 'x', 1");

    @TestFactory
    Stream<DynamicTest> writes() {
        return Parsed.shapes(Parsed::statement, """
                SELECT @a = x, @b += 1 FROM t ==> SelectVariables([@a @b] Select([x Binary(ADD @b 1)] Named([t])))
                SELECT a INTO #t FROM u UNION SELECT 1 ==> SelectRows(SetOperation(UNION [Select([a] Named([u])) Select([1])]) [#t])
                INSERT t (Snapshot, b) VALUES (1, DEFAULT) ==> Insert(Named([t]) [Snapshot b] Values([[1 Keyword(DEFAULT)]]))
                INSERT INTO t WITH (TABLOCK) (SELECT 1) ==> Insert(Named([t]) Select([1]))
                INSERT t OUTPUT inserted.a INTO @o (a) EXEC p ==> Insert(Named([t]) Execute([p]) [Output([inserted.a] [@o] [a])])
                INSERT t DEFAULT VALUES ==> Insert(Named([t]))
                INSERT t SELECT a FROM (DELETE u OUTPUT deleted.a) d (a) ==> InsertFromOutput(Insert(Named([t]) Select([a] Named([d]))) Delete(Named([u]) [Output([deleted.a])]) as d [a])
                UPDATE TOP (1) x SET a *= 2 + 3, @v = b = 1 FROM t x ==> Update(Top(1) Named([x]) [Assignment(a Binary(MULTIPLY a Binary(ADD 2 3))) Assignment(b 1) Assignment(@v 1)] Named([t] as x))
                UPDATE dbo.f(1) SET a ||= 'x' ==> Update(Unsupported(a write through a function) [Assignment(a Binary(CONCAT a 'x'))])
                DELETE FROM t FROM u WHERE CURRENT OF c ==> Delete(Named([t]) Named([u]) Unsupported(WHERE CURRENT OF))
                MERGE t x USING s ON a = b WHEN NOT MATCHED THEN INSERT (a) VALUES (1) WHEN NOT MATCHED BY SOURCE THEN DELETE OUTPUT $action; ==> Merge(Named([t] as x) Named([s]) Binary(EQUAL a b) [MergeClause(NOT_MATCHED_BY_TARGET INSERT [a] [1]) MergeClause(NOT_MATCHED_BY_SOURCE DELETE)] [Output([$action])])
                BULK INSERT t FROM 'f' WITH (FIRSTROW = 2) ==> BulkInsert([t])
                TRUNCATE TABLE t WITH (PARTITIONS (1)) ==> Other(TRUNCATE TABLE WITH PARTITIONS)
                """);
    }

    @TestFactory
    Stream<DynamicTest> control() {
        return Parsed.shapes(Parsed::statement, """
                DECLARE @a AS int = 1, @b dbo.T ==> Block([Declare(@a int 1) Declare(@b dbo.T)])
                SET @c = CURSOR LOCAL FOR SELECT 1 FOR READ ONLY ==> DeclareCursor(@c Select([1]))
                FETCH c INTO @a, @b ==> Fetch(c NEXT [@a @b])
                IF 1 = 1 IF 2 = 2 BREAK; ELSE RETURN -1 ==> If(Binary(EQUAL 1 1) If(Binary(EQUAL 2 2) Other(BREAK) Return(Unary(NEGATE 1))))
                BEGIN TRY BEGIN TRAN x END TRY BEGIN CATCH THROW END CATCH ==> TryCatch([Other(BEGIN TRANSACTION)] [Other(THROW)])
                SET ansi_nulls, NOCOUNT OFF ==> SetOption([ANSI_NULLS NOCOUNT] Keyword(OFF))
                SET IDENTITY_INSERT dbo.t ON ==> SetOption([IDENTITY_INSERT] Keyword(ON) [dbo t])
                SET DATEFIRST 1 ==> SetOption([DATEFIRST] 1)
                EXEC @r = p;1 word, @b = @c OUT WITH RECOMPILE ==> Execute([p] [Argument('word') Argument(@b @c output)] @r)
                dbo.p 1 ==> Execute([dbo p] [Argument(1)])
                EXEC ('a' + @b) AT far ==> ExecuteText(Binary(ADD 'a' @b) far)
                RAISERROR ('x', 16, 1) WITH NOWAIT, LOG ==> Other(RAISERROR ['x' 16 1])
                """);
    }

    @TestFactory
    Stream<DynamicTest> definitions() {
        return Parsed.shapes(Parsed::statement, """
                CREATE TABLE t (a int IDENTITY(-1, 2) NOT NULL PRIMARY KEY, b char(1) COLLATE c CONSTRAINT d DEFAULT 'x' NULL REFERENCES u ON DELETE SET NULL,) ON [PRIMARY] ==> CreateTable([t] [ColumnDefinition(a int not nullable Identity(-1 2)) Key(primary [a]) ColumnDefinition(b char[1] c nullable) Default(d b 'x') ForeignKey([b] [u] SET_NULL NONE)])
                CREATE TABLE t (a AS b PERSISTED, s datetime2 GENERATED ALWAYS AS ROW START HIDDEN, PERIOD FOR SYSTEM_TIME (s, e), INDEX i (a)) WITH (DATA_COMPRESSION = ROW, SYSTEM_VERSIONING = ON (HISTORY_TABLE = h.t)) ==> CreateTable([t] [ColumnDefinition(a b) ColumnDefinition(s datetime2 generated hidden) Period(s e) Versioning([h t])])
                CREATE TABLE t (a int SPARSE MASKED WITH (FUNCTION = 'default()') UNIQUE NOT ENFORCED) WITH (DISTRIBUTION = HASH(a)) ==> CreateTable([t] [ColumnDefinition(a int)])
                CREATE TABLE t (x) WITH (HEAP) AS SELECT 1 ==> SelectRows(Select([Star()] Derived(Select([1]) as t [x])) [t])
                ALTER TABLE t WITH NOCHECK ADD CONSTRAINT k CHECK (a > 0), DEFAULT 1 FOR a ==> AddToTable([t] [Check(k Binary(GREATER a 0)) Default(a 1)])
                ALTER TABLE t WITH CHECK CHECK CONSTRAINT ALL ==> SwitchConstraints([t] enabled validated)
                ALTER TABLE t DROP k, COLUMN IF EXISTS a, b ==> DropFromTable([t] [a b] [k])
                ALTER SCHEMA s TRANSFER OBJECT::dbo.t ==> Other(ALTER SCHEMA [s dbo.t])
                CREATE UNIQUE INDEX i ON t (a DESC) INCLUDE (b) WHERE a > 0 WITH PAD_INDEX, FILLFACTOR = 90 ==> CreateIndex(i [t] [a] unique Binary(GREATER a 0))
                CREATE UNIQUE INDEX i ON t (a) WITH IGNORE_DUP_KEY ==> Block([CreateIndex(i [t] [a] unique) AddToTable([t] [IgnoredDuplicates([a])] checked)])
                ALTER TABLE t ADD UNIQUE (a) WITH (IGNORE_DUP_KEY = ON), UNIQUE (b) WITH (IGNORE_DUP_KEY = OFF) ==> AddToTable([t] [IgnoredDuplicates([a]) Key([a]) Key([b])] checked)
                CREATE OR ALTER VIEW v (a) WITH SCHEMABINDING AS (SELECT 1) WITH CHECK OPTION ==> View(CREATE_OR_ALTER [v] [a] Select([1]))
                CREATE PROC p @a int = -1 OUTPUT WITH EXECUTE AS OWNER AS BEGIN RETURN END PRINT 1 ==> Procedure(CREATE [p] [Parameter(@a int Unary(NEGATE 1) output)] [Block([Return()]) Other(PRINT [1])])
                CREATE FUNCTION f() RETURNS TABLE RETURN (WITH c AS (SELECT 1) SELECT 2) ==> InlineFunction(CREATE [f] Query([Cte(as c Select([1]))] Select([2])))
                ALTER FUNCTION f() RETURNS int WITH RETURNS NULL ON NULL INPUT BEGIN RETURN 1 END ==> ScalarFunction(ALTER [f] int nullOnNullInput [Return(1)])
                CREATE FUNCTION f() RETURNS TABLE (a int) AS EXTERNAL NAME a.b.c ==> TableFunction(CREATE [f] DeclareTable( [ColumnDefinition(a int)]) [Other(EXTERNAL NAME)])
                CREATE TRIGGER g ON t INSTEAD OF insert, UPDATE AS IF UPDATE(a) ROLLBACK ==> Trigger(CREATE [g] [t] [INSERT UPDATE] [If(Call(UPDATE [a]) Other(ROLLBACK))])
                CREATE SCHEMA s AUTHORIZATION dbo CREATE TABLE t (a int) ==> Block([CreateOther(SCHEMA [s]) CreateTable([s t] [ColumnDefinition(a int)])])
                CREATE TYPE dbo.Flag FROM bit NOT NULL ==> CreateAliasType([dbo Flag] bit)
                CREATE SEQUENCE s AS int START WITH 5 INCREMENT BY -1 NO CYCLE CACHE 10 ==> CreateSequence([s] int 5 -1)
                CREATE DATABASE d ON PRIMARY (NAME = d) COLLATE c WITH TRUSTWORTHY ON ==> Database(d c)
                DROP PROC IF EXISTS a, dbo.b ==> Drop(PROCEDURE [[a] [dbo b]] ifExists)
                """);
    }

    @TestFactory
    Stream<DynamicTest> noStatementSwallowsTheNext() {
        return """
                SELECT * FROM t
                SELECT a FROM t ORDER BY a
                DELETE t
                RETURN
                EXEC p
                COMMIT TRAN
                CREATE TABLE t (a int PRIMARY KEY)
                ALTER TABLE t ADD a int
                ALTER TABLE t ENABLE TRIGGER ALL
                ALTER TABLE t ALTER COLUMN a DROP MASKED
                GRANT SELECT, INSERT, CREATE TABLE ON SCHEMA::s TO u WITH GRANT OPTION
                REVOKE GRANT OPTION FOR EXECUTE FROM u CASCADE
                ALTER DATABASE d SET ANSI_NULLS ON WITH ROLLBACK IMMEDIATE
                ALTER INDEX ALL ON t SET (ALLOW_ROW_LOCKS = ON)
                ALTER ROLE r DROP MEMBER u
                ALTER RESOURCE GOVERNOR RECONFIGURE
                ALTER PARTITION FUNCTION f() MERGE RANGE (1)
                ALTER FULLTEXT INDEX ON t START UPDATE POPULATION
                ALTER AVAILABILITY GROUP g GRANT CREATE ANY DATABASE
                CREATE SECURITY POLICY p ADD BLOCK PREDICATE dbo.f(a) ON t AFTER INSERT
                CREATE DATABASE AUDIT SPECIFICATION s FOR SERVER AUDIT a ADD (SELECT ON t BY u)
                CREATE USER u WITHOUT LOGIN
                DROP MASTER KEY
                DROP INDEX i ON t
                DBCC CHECKIDENT ('t', RESEED, 1) WITH NO_INFOMSGS
                UPDATE STATISTICS t WITH FULLSCAN
                BACKUP DATABASE d TO DISK = 'f' WITH INIT
                RECEIVE a, CASE WHEN a = 1 THEN 1 ELSE 2 END FROM q
                WAITFOR DELAY '00:01'
                CHECKPOINT
                """.lines().map(first -> DynamicTest.dynamicTest(first, () -> {
            for (String second : FOLLOWERS) {
                Statement.Block block = (Statement.Block) Parsed.statement("BEGIN " + first + "\n" + second + " END");
                assertThat(block.statements())
                        .extracting(statement -> statement.span().text())
                        .containsExactly(first, second);
            }
        }));
    }

    @Test
    void aParenthesisedQueryAfterATableIsTheNextStatement() {
        assertThat(Parsed.statements("SELECT * FROM t (SELECT 2)"))
                .isEqualTo(Parsed.statements("SELECT * FROM t; SELECT 2"));
    }

    @Test
    void blankLinesEndNothing() {
        assertThat(Parsed.statement("DELETE FROM t\n\n\nWHERE a=1"))
                .isEqualTo(Parsed.statement("DELETE t WHERE a = 1"));
    }
}
