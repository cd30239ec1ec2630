package io.snowmig.route.clock;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.lex.Dialect;
import io.snowmig.route.warehouse.Platform;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClockFlowTest {
    private static final Map<String, Dependence> TABLES = Map.of(
            "stamped", new Dependence(false, Set.of("loaded")),
            "history", new Dependence(false, Set.of("dbt_valid_from", "dbt_valid_to")),
            "recent", Dependence.WHOLE);

    private static String follow(String sql, Dialect dialect, boolean held) {
        Dependence found = new ClockFlow(dialect, held)
                .of(
                        sql,
                        name -> TABLES.getOrDefault(
                                name.get(name.size() - 1).toLowerCase(Locale.ROOT), Dependence.NONE),
                        true,
                        text -> false);
        return found.rows() ? "rows" : String.join(" ", new TreeSet<>(found.columns()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            select id, 'current_date' as now from t -- sysdate()                              | ^^
            select id, sysdate() as at, at::date as day from t                                | at day
            select id from t where placed < current_date                                      | rows
            with unused as (select current_date as d) select id from t                        | ^^
            with d as (select current_date as today) select id from t, d                      | ^^
            with d as (select current_date as today) select id from t, d where t.x < today    | rows
            select id, (select max(loaded) from stamped) as seen from t                       | seen
            select id from stamped                                                            | ^^
            select count(*) as n from stamped                                                 | ^^
            select * from stamped                                                             | loaded
            select * exclude (loaded) from stamped                                            | ^^
            select * rename (loaded as seen) from stamped                                     | rows
            select t.*, t.loaded as own from t join stamped s on s.id = t.id                  | ^^
            select t.id from t join stamped s on s.loaded = t.at                              | rows
            select id from stamped qualify row_number() over (order by loaded) = 1            | rows
            select id from stamped order by loaded limit 1                                    | rows
            select loaded::date as day, count(*) as n from stamped group by all               | rows
            select id, max(loaded) as seen from stamped group by id                           | seen
            select id, at from t union all select id, loaded from stamped                     | rows
            select * from stamped union all select * from stamped                             | loaded
            select a from (select loaded from stamped) as s (a)                               | rows
            select id from history where dbt_valid_to is null                                 | ^^
            select id from recent                                                             | rows
            select id from t sample (10)                                                      | rows
            select uuid_string() as a, uuid_string(ns, id) as b from t                        | a
            """)
    void theClockReachesOnlyWhatIsComputedFromIt(String sql, String expected) {
        assertThat(follow(sql, Dialect.SNOWFLAKE, false)).isEqualTo(expected);
    }

    @Test
    void aHeldClockLeavesChance() {
        String sql = "select now() as a, unix_timestamp() as b, unix_timestamp(at) as c, rand() as d from t";

        assertThat(follow(sql, Dialect.SPARK, false)).isEqualTo("a b d");
        assertThat(follow(sql, Dialect.SPARK, true)).isEqualTo("d");
    }

    @Test
    void holdingLeavesTextsCommentsAndNames() {
        assertThat(new HeldClock(LocalDateTime.of(2024, 2, 29, 9, 30), Platform.DATABRICKS)
                        .hold("select 'now()', `current_date`, now, t.current_date, NOW( ) -- current_date"))
                .isEqualTo(
                        "select 'now()', `current_date`, now, t.current_date, cast('2024-02-29 09:30:00.000000Z' as timestamp) -- current_date");
    }
}
