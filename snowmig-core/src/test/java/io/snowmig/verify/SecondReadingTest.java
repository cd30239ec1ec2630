package io.snowmig.verify;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.warehouse.RelationName;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecondReadingTest {
    private static SecondReading read(String sql) {
        return SecondReading.of(sql, Set.of(new RelationName("DB", "MIG_1", "ORDERS")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "with Recent as (select * from db.mig_1.orders) select recent.*, o.id::int from recent join DB.MIG_1.\"ORDERS\" o on true",
                "with recursive n (i) as (select 1 union all select i + 1 from n where i < 5) select i from n",
                "select 'it\\'s; fine', 'C:\\\\' from db.mig_1.orders -- not; code",
                "\n\n\n\nselect id\n\n\n\nfrom db.mig_1.orders",
                "select $$a;b$$, '->>' from db.mig_1.orders",
                "select id from db.mig_1.orders qualify row_number() over (order by id nulls first) = 1",
                "select f.value from db.mig_1.orders, lateral flatten(input => split(tags, ',')) as f"
            })
    void confirmsAQueryOfDeclaredRelations(String sql) {
        assertThat(read(sql)).isEqualTo(new SecondReading.Confirmed());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select * from live.sales.orders",
                "select * from orders",
                "select * from (select * from orders) as orders",
                "select (select max(id) from db.mig_1.customers) from db.mig_1.orders",
                "select 1; drop table t",
                "select from from; drop table t",
                "select 1 // it's\n; drop table t -- '",
                "select 1) ->> drop table t",
                "call finance.close_books()",
                "select * from table(finance.close_books())",
                "select system$abort_session(1)",
                "delete from db.mig_1.orders"
            })
    void rejectsAnythingElse(String sql) {
        assertThat(read(sql)).isInstanceOf(SecondReading.Rejected.class);
    }

    @Test
    void aQuotedNameMayHoldDotsAndQuotes() {
        Set<RelationName> declared = Set.of(new RelationName("DB", "MIG_1", "../a\"b"));

        assertThat(SecondReading.of("select 1 from db.mig_1.\"../a\"\"b\"", declared))
                .isEqualTo(new SecondReading.Confirmed());
    }

    @Test
    void whatItCannotReadIsUnchecked() {
        assertThat(Statements.objection("select system$id, system$typeof(a) from t where call in (1, 2)"))
                .isEmpty();
        assertThat(read("select from from")).isEqualTo(new SecondReading.Unchecked());
    }
}
