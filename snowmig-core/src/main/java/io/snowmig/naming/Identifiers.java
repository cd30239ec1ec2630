package io.snowmig.naming;

import io.snowmig.text.Quotes;
import java.util.Locale;
import java.util.Set;

/** Snowflake's rules for identifiers. */
public final class Identifiers {
    /** Snowflake's reserved words, and the words that its grammar or SQL tools would misread as a bare name. */
    private static final Set<String> RESERVED = Set.of("""
            all alter and any as asc asof between by case cast check collate column connect constraint create cross \
            cube current current_date current_role current_time current_timestamp current_user default delete desc \
            describe distinct drop else end escape except exists false fetch following for foreign from full glob \
            grant group grouping having if ilike in increment inner insert intersect interval into is join lateral \
            left like limit localtime localtimestamp lock match_condition match_recognize minus natural not notnull \
            null of offset on or order outer partitioned_by pivot primary prior qualify recursive references regexp \
            returning revoke right rlike rollup row rows sample select set some start table tablesample then to top \
            trigger true try_cast uncache undrop union unique unpivot update using values when whenever where window \
            with xor""".split(" "));

    private Identifiers() {}

    public static boolean isReserved(String name) {
        return RESERVED.contains(name.toLowerCase(Locale.ROOT));
    }

    public static boolean needsQuotes(String name) {
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            boolean letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
            if (!letter && (i == 0 || c < '0' || c > '9')) {
                return true;
            }
        }
        return name.isEmpty() || isReserved(name);
    }

    /** The name as SQL spells it. */
    public static String sql(String name) {
        return needsQuotes(name) ? quoted(name) : name;
    }

    public static String quoted(String name) {
        return Quotes.doubled(name);
    }

    /** The name as Snowflake stores it, and as INFORMATION_SCHEMA shows it. */
    public static String stored(String name) {
        return needsQuotes(name) ? name : name.toUpperCase(Locale.ROOT);
    }
}
