package io.snowmig.deploy;

import io.snowmig.land.Lander;
import io.snowmig.warehouse.Queries;
import io.snowmig.warehouse.RelationName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Finds what a schema holds besides tables and views. A run creates none of it but its stage. */
final class OtherObjects {
    private static final List<String> KINDS = List.of(
            "user functions",
            "user procedures",
            "sequences",
            "stages",
            "file formats",
            "pipes",
            "streams",
            "tasks",
            "alerts",
            "tags",
            "masking policies",
            "row access policies",
            "secrets",
            "streamlits",
            "notebooks");
    /** The classes of SQLSTATE for no such schema, a feature that the edition lacks, and a statement that does not compile. */
    private static final Set<String> NOTHING_TO_LIST = Set.of("02", "0A", "42");

    private OtherObjects() {}

    static List<String> in(Queries queries, RelationName schema) throws SQLException {
        List<String> names = new ArrayList<>();
        for (String kind : KINDS) {
            try {
                queries.forEachRow("show " + kind + " in schema " + schema.schemaSql(), row -> {
                    if (row.getString("schema_name").equals(schema.schema())) {
                        names.add(row.getString("name"));
                    }
                });
            } catch (SQLException e) {
                if (!NOTHING_TO_LIST.contains(StringUtils.left(String.valueOf(e.getSQLState()), 2))) {
                    throw e;
                }
            }
        }
        names.remove(Lander.STAGE);
        return names;
    }
}
