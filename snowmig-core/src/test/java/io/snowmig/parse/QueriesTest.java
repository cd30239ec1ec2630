package io.snowmig.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.tree.Comment;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Select;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class QueriesTest {
    @TestFactory
    Stream<DynamicTest> spellingsOfOneQuery() {
        return Parsed.equivalents(Parsed::query, """
                SELECT x = a + 1, 'y' = 2, 3 'z' ==> SELECT a + 1 AS x, 2 AS y, 3 AS z
                SELECT a final, b global FROM t natural ==> SELECT a AS [final], b AS [global] FROM t AS [natural]
                SELECT 1FROM t ==> SELECT 1 FROM t
                SELECT * FROM t (NOLOCK), u x (NOLOCK), v WITH (INDEX(1), UPDLOCK) ==> SELECT * FROM t, u x, v
                SELECT * FROM a INNER HASH JOIN b ON 1 = 1 FOR BROWSE OPTION (MAXDOP 1) ==> SELECT * FROM a JOIN b ON 1 = 1
                SELECT * FROM a LEFT JOIN b JOIN c ON 1 = 1 ON 2 = 2 ==> SELECT * FROM a LEFT JOIN (b JOIN c ON 1 = 1) ON 2 = 2
                SELECT * FROM a, b RIGHT JOIN c ON 1 = 1 ==> SELECT * FROM a CROSS JOIN (b RIGHT JOIN c ON 1 = 1)
                SELECT * FROM {oj a LEFT OUTER JOIN b ON 1 = 1} ==> SELECT * FROM a LEFT JOIN b ON 1 = 1
                SELECT * FROM (((SELECT 1) x JOIN b ON 1 = 1)) ==> SELECT * FROM (SELECT 1) x JOIN b ON 1 = 1
                SELECT * FROM (((SELECT 1)) UNION (SELECT 2)) x ==> SELECT * FROM (SELECT 1 UNION SELECT 2) x
                SELECT 1 UNION SELECT 2 INTERSECT SELECT 3 ==> SELECT 1 UNION (SELECT 2 INTERSECT SELECT 3)
                SELECT 1 UNION SELECT 2 EXCEPT SELECT 3 ==> (SELECT 1 UNION SELECT 2) EXCEPT SELECT 3
                SELECT a FROM t GROUP BY a, b WITH ROLLUP ==> SELECT a FROM t GROUP BY ROLLUP (a, b)
                WITH XMLNAMESPACES ('u' AS n), c AS (SELECT 1) SELECT 2 ==> WITH c AS (SELECT 1) SELECT 2
                SELECT SUM(a) OVER (v ROWS 1 PRECEDING) FROM t WINDOW v AS (w ORDER BY c), W AS (PARTITION BY b) ==> SELECT SUM(a) OVER (PARTITION BY b ORDER BY c ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM t
                SELECT MAX(a) OVER w, ((SELECT 1) UNION (SELECT 2)) FROM t WINDOW w AS () ORDER BY MIN(a) OVER w ==> SELECT MAX(a) OVER (), (SELECT 1 UNION SELECT 2) FROM t ORDER BY MIN(a) OVER ()
                """);
    }

    @TestFactory
    Stream<DynamicTest> clauses() {
        return Parsed.shapes(Parsed::query, """
                SELECT 1 UNION ALL SELECT 2 UNION ALL SELECT 3 ==> SetOperation(UNION_ALL [Select([1]) Select([2]) Select([3])])
                SELECT DISTINCT TOP (5) PERCENT WITH TIES t.* ORDER BY 1 ==> Query(Select(distinct Top(5 percent withTies) [Star([t])]) [OrderItem(1)])
                SELECT 1 UNION SELECT TOP 1 2 ORDER BY 1 ==> Query(SetOperation(UNION [Select([1]) Select(Top(1) [2])]) [OrderItem(1)])
                SELECT a ORDER BY a OFFSET 2 ROWS FETCH NEXT @n ROWS ONLY ==> Query(Select([a]) [OrderItem(a)] 2 @n)
                SELECT a FOR XML PATH('r'), TYPE, ROOT('x') ==> Query(Select([a]) For(XML PATH r [TYPE ROOT]))
                SELECT 1 GROUP BY GROUPING SETS ((a, b), (c + 1) * 2, ()) ==> Select([1] [Grouping(SETS [Grouping(TUPLE [a b]) Binary(MULTIPLY Binary(ADD c 1) 2) Grouping(TUPLE)])])
                SELECT 1 GROUP BY ALL a ==> Select([1] [Unsupported(GROUP BY ALL [a])])
                """);
    }

    @TestFactory
    Stream<DynamicTest> withinASubqueryEachArmOwnsTheOrderThatCutsIt() {
        return Parsed.shapes(sql -> Parsed.expression("(" + sql + ")"), """
                SELECT TOP 1 a ORDER BY a UNION SELECT TOP 1 b ORDER BY b ==> Subquery(SetOperation(UNION [Query(Select(Top(1) [a]) [OrderItem(a)]) Query(Select(Top(1) [b]) [OrderItem(b)])]))
                SELECT a UNION SELECT b ORDER BY b OFFSET 1 ROW ==> Subquery(SetOperation(UNION [Select([a]) Query(Select([b]) [OrderItem(b)] 1)]))
                SELECT a UNION SELECT b ORDER BY a FOR JSON PATH ==> Subquery(Query(SetOperation(UNION [Select([a]) Select([b])]) [OrderItem(a)] For(JSON PATH)))
                SELECT TOP 1 a ORDER BY a FOR XML PATH ==> Subquery(Query(Select(Top(1) [a]) [OrderItem(a)] For(XML PATH)))
                """);
    }

    @TestFactory
    Stream<DynamicTest> relations() {
        return Parsed.shapes(sql -> Parsed.select("SELECT * FROM " + sql).from(), """
                db..t ==> Named([db  t])
                t FOR SYSTEM_TIME AS OF @d x ==> Named([t] as x SystemTime(AS_OF [@d]))
                t FOR SYSTEM_TIME CONTAINED IN (@a, @b) ==> Named([t] SystemTime(CONTAINED_IN [@a @b]))
                (VALUES (1), (2)) v (n) ==> Derived(Values([[1] [2]]) as v [n])
                @t OUTER APPLY string_split(a, ',') s ==> Join(OUTER_APPLY Named([@t]) TableCall([STRING_SPLIT] [a ','] as s))
                OPENJSON(@j) WITH (a int '$.a', b nvarchar(max) AS JSON) ==> TableCall([OPENJSON] [@j] [JsonColumn(a int $.a) JsonColumn(b nvarchar[-1] asJson)])
                OPENJSON(@j) WITH (a char COLLATE x) ==> Unsupported(OPENJSON with COLLATE x)
                a CROSS JOIN b PIVOT (SUM(v) FOR k IN ([1], x)) p ==> Pivot(Join(CROSS Named([a]) Named([b])) Call(SUM [v]) k [1 x] as p)
                a UNPIVOT (v FOR k IN (x, a.y)) AS u ==> Unpivot(Named([a]) v k [x y] as u)
                OPENROWSET('p', 's';'u';'w', 'q') q ==> Unsupported(OPENROWSET)
                t TABLESAMPLE (10 PERCENT) ==> Unsupported(TABLESAMPLE)
                @x.query('/a') n (c) ==> Unsupported(the method query())
                """);
    }

    @Test
    void nodesSpanTheirText() {
        String sql =
                "WITH c AS (SELECT 1 a) SELECT (a + 1) * 2 AS x, /* y */ y = b FROM c t JOIN u ON 1 = 1 ORDER BY x";
        Query query = Parsed.query(" " + sql + " ;");
        Select select = (Select) query.body();
        Relation.Join join = (Relation.Join) select.from();
        assertThat(query.span().text()).isEqualTo(sql);
        assertThat(select.span().text()).startsWith("SELECT (a").endsWith("1 = 1");
        assertThat(select.items()).extracting(item -> item.span().text()).containsExactly("(a + 1) * 2 AS x", "y = b");
        assertThat(select.items().get(0).expr().span().text()).isEqualTo("(a + 1) * 2");
        assertThat(join.span().text()).isEqualTo("c t JOIN u ON 1 = 1");
        assertThat(join.left().span().text()).isEqualTo("c t");
    }

    @Test
    void commentsAreReportedOnceThoughANamedWindowIsReadTwice() {
        assertThat(Parsed.batch("SELECT /*a*/ MAX(x) OVER w FROM t WINDOW w AS () --b")
                        .comments())
                .extracting(Comment::text)
                .containsExactly("a", "b");
    }
}
