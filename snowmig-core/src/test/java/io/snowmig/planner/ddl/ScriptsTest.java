package io.snowmig.planner.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.diagnostic.SourceFile;
import io.snowmig.planner.Planner;
import io.snowmig.planner.estate.Assessment;
import io.snowmig.planner.estate.Name;
import io.snowmig.text.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptsTest {
    private static Assessment assess(String... texts) {
        List<SourceFile> files = IntStream.range(0, texts.length)
                .mapToObj(i -> new SourceFile((char) ('a' + i) + ".sql", texts[i].replace('¶', '\n')))
                .toList();
        return Scripts.assess(files, Name.of("DB", "PUBLIC"), Translations.unplanned());
    }

    private static String outline(Assessment found) {
        return found.objects().stream()
                .map(asset -> asset.name().toString().replace("DB.PUBLIC.", "")
                        + (asset.columnsError() != null
                                ? "?"
                                : asset.columns().stream()
                                        .map(column ->
                                                column.name() + " " + column.type() + (column.nullable() ? "" : "!"))
                                        .collect(Collectors.joining(", ", "(", ")"))))
                .collect(Collectors.joining(" "));
    }

    /** A pilcrow is a line break, and a section sign begins the next file. */
    @ParameterizedTest
    @CsvSource(delimiterString = "==>", quoteCharacter = '`', textBlock = """
            use a; create table t (x int); use schema s; create table t (x int); use b.c; create table a..u (x int) ==> A.PUBLIC.T(X INT) A.PUBLIC.U(X INT) A.S.T(X INT)
            create or replace database a; create or replace schema s; create or replace TABLE "t.1" ("x y" NUMBER(38,0)) ==> A.S."t.1"(x y NUMBER(38,0))
            define database a; define table t (x int) § use a § create table u (x int) ==> T(X INT) U(X INT)
            set n = 'a.b.c'; create table identifier($n) (x int); create table identifier('"q"') (x int) ==> A.B.C(X INT) q(X INT)
            create table t (x int); create table if not exists t (y int); create table u (x int); create or replace table u (y int) ==> T(X INT) U(Y INT)
            create table t (a int, b int, c int); alter table t drop column a, c; alter table t add column d date not null, e text; alter table t rename column b to f ==> T(F INT, D DATE!, E TEXT)
            create table t (a int not null, b char); alter table t alter (column a drop not null, b set data type varchar(9), b not null) ==> T(A INT, B VARCHAR(9)!)
            create table t (a int); create table u (b int); alter table t swap with u; alter table u rename to s.v ==> T(B INT) DB.S.V(A INT)
            create table t (a int); create table u (a int); drop table t; drop table if exists u; undrop table u; drop view u ==> U(A INT)
            create table a.s.t (x int); create table a.s2.t (x int); create table ab.s.t (x int); drop schema a.s; drop database ab; undrop database ab ==> A.S2.T(X INT) AB.S.T(X INT)
            create table s.t (x int); create or replace schema s; create table u (x int) § create or replace schema s ==> DB.S.U(X INT)
            create table a.s.t (x int); create database b clone a; alter schema b.s rename to b.r; alter database a rename to c ==> B.R.T(X INT) C.S.T(X INT)
            create table t (a int not null); create table u like t; create table v clone t at (offset => -1); alter table t add b int ==> T(A INT!, B INT) U(A INT!) V(A INT!)
            create table u like t; alter table u add c int; alter table t add b int § create table t (a int) ==> T(A INT, B INT) U(A INT, B INT, C INT)
            create table t (a number(9,2), b date); create table u (x, y) as select * from t; drop table t ==> U(X NUMBER(9,2), Y DATE)
            create table t (a int, b date); create or replace table t as select b, 1::number(3,1) as c from t at (offset => -1) ==> T(B DATE, C NUMBER(3,1))
            create temporary table t (a int); create table u like t; create table v like nowhere ==> U(A INT) V?
            alter session set timestamp_type_mapping = timestamp_ltz; create table t (a timestamp, b timestamp(3) without time zone) ==> T(A TIMESTAMP_LTZ, B TIMESTAMP_NTZ(3))
            !set echo=true¶put file:///tmp/*.csv @s;¶use a¶create table t (x int)¶create table u (x int,) ==> A.PUBLIC.T(X INT) A.PUBLIC.U(X INT)
            create table t (x int) create view v as select x::date as begin from t; create table u (declare int); ==> T(X INT) V(BEGIN DATE) U(DECLARE INT)
            create task k as begin select 1; begin drop table t; end; end; create table t (x int) ==> T(X INT)
            begin; create table t (x int); commit; grant usage,¶create table on schema s to role r ==> T(X INT)
            "GET_DDL('SCHEMA','S')"¶"create table ""t"" (x int);"¶ ==> t(X INT)
            create table t (a int oops); create table u (a int); create table v (a int); alter table v add b ==> T? U(A INT) V?
            """)
    void statementsAreFollowed(String scripts, String expected) {
        Assessment found = assess(scripts.split("§", -1));

        assertThat(found.notUnderstood()).isEmpty();
        assertThat(outline(found).split("(?<=[)?]) ", -1)).containsExactlyInAnyOrder(expected.split("(?<=[)?]) ", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "==>", quoteCharacter = '`', textBlock = """
            define table db{{env}}.s.t (x int)                        ==> Render the file first
            alter table nowhere add x int                             ==> No script defines DB.PUBLIC.NOWHERE
            declare n int; begin create table t (x int); end;         ==> Scripting is not followed
            execute immediate 'create table t (x int)'                ==> Scripting is not followed
            select 'open; create table t (x int)                      ==> the rest of the file was not read
            create task k as begin select 1; create table t (x int);  ==> the rest of the file was not read
            /* open; create table t (x int)                           ==> the rest of the file was not read
            create gizmo g password = 'hunter2'                       ==> Expected a sort of object
            """)
    void whatIsNotFollowedIsReported(String script, String reason) {
        Assessment found = assess(script);

        assertThat(found.objects()).isEmpty();
        assertThat(found.notUnderstood())
                .singleElement()
                .asString()
                .contains("a.sql:1", reason)
                .doesNotContain("hunter2");
    }

    @Test
    void aViewReadsItsOwnSchemaAndNotItsCtes() {
        Assessment found = assess(
                "use schema other; create view s.v as with c as (select x from t) select x from c, a.b.u § create table s.t (x date)"
                        .split("§", -1));

        assertThat(found.byName().get(Name.of("DB", "S", "V")).dependsOn())
                .containsExactly(Name.of("A", "B", "U"), Name.of("DB", "S", "T"));
    }

    @Test
    void aSecondDefinitionInAnotherFileIsReported() {
        assertThat(assess("create table t (a int)", "create table t (b int)").notUnderstood())
                .singleElement()
                .asString()
                .contains("b.sql:1", "a.sql defines DB.PUBLIC.T too");
    }

    @Test
    void aPolicyThatIsTakenOffIsGone() {
        Assessment found = assess("""
                create table t (a text masking policy p, b text with tag (x.pii = 'y'), c text) with row access policy r on (a);
                alter tag pii set masking policy p;
                alter table t alter column c set masking policy q;
                alter table t modify column a unset masking policy, column b unset tag pii;
                alter table t drop row access policy r;
                alter table t rename column c to d;
                """);

        assertThat(found.notUnderstood()).isEmpty();
        assertThat(found.objects().get(0).policies()).containsExactly("masking policy Q on D");
    }

    @Test
    void noPrefixOfAScriptMakesItThrow() {
        String estate = Resources.read(Planner.class, "estate.sql");
        List<String> cut = new ArrayList<>();
        for (String statement : estate.split(";\n", -1)) {
            IntStream.range(1, statement.length())
                    .filter(at -> !Character.isLetter(statement.charAt(at)))
                    .forEach(at -> cut.add(statement.substring(0, at)));
        }

        assertThat(assess(cut.toArray(String[]::new)).objects()).isNotEmpty();
    }
}
