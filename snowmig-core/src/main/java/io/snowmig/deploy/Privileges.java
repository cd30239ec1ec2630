package io.snowmig.deploy;

import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.isolation.Boundary;
import io.snowmig.print.Literals;
import io.snowmig.warehouse.Queries;
import io.snowmig.warehouse.RelationName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds out, by reading alone, whether the target's role can do what a deployment needs. It grants nothing. */
public final class Privileges {
    private static final Set<String> CREATING = Set.of("CREATE SCHEMA", "OWNERSHIP");

    private Privileges() {}

    /**
     * Returns what it found, for the log. A warehouse that will not say is given the benefit of the doubt: a role that
     * cannot create schemas fails at its first write.
     */
    public static String require(Target target, Boundary boundary) {
        List<String> lacks = new ArrayList<>();
        String finding = "the role can create schemas and use the warehouse";
        try (Connection session = target.connect()) {
            addLacks(new Queries(session), RelationName.identifier(boundary.database()), lacks);
        } catch (SQLException e) {
            finding = "not known beforehand, since the warehouse answered: " + e.getMessage();
        }
        if (!lacks.isEmpty()) {
            throw new SnowmigException("Nothing was written, since the role of the target " + target.name()
                    + " lacks privileges. snowmig grants nothing, so ask an administrator:\n"
                    + String.join("\n", lacks).indent(2).stripTrailing());
        }
        return "Privileges: " + finding;
    }

    private static void addLacks(Queries queries, String database, List<String> lacks) throws SQLException {
        // A session is left without a warehouse or database that its role may not use.
        List<@Nullable String> current = new ArrayList<>();
        queries.forEachRow(
                "select current_role(), current_warehouse(), current_database()",
                row -> Collections.addAll(current, row.getString(1), row.getString(2), row.getString(3)));
        String role = RelationName.identifier(String.valueOf(current.get(0)));
        if (current.get(1) == null) {
            lacks.add("It cannot use the profile's warehouse: grant usage on warehouse <warehouse> to role " + role);
        }
        if (current.get(2) == null || !createsSchemas(queries, database)) {
            lacks.add("It cannot create schemas: grant usage, create schema on database " + database + " to role "
                    + role);
        }
    }

    private static boolean createsSchemas(Queries queries, String database) throws SQLException {
        Set<String> holders = new TreeSet<>();
        Set<String> kinds = new HashSet<>();
        queries.forEachRow("show grants on database " + database, row -> {
            if (CREATING.contains(row.getString("privilege"))) {
                holders.add(row.getString("grantee_name"));
                kinds.add(row.getString("granted_to"));
            }
        });
        if (holders.isEmpty()) {
            throw new SQLException("SHOW GRANTS lists not even the owner of " + database);
        }
        List<Boolean> held = new ArrayList<>();
        for (String holder : holders) {
            queries.forEachRow(
                    "select is_role_in_session(" + Literals.string(holder) + ")", row -> held.add(row.getBoolean(1)));
        }
        // That function does not see database roles.
        return held.contains(true) || kinds.contains("DATABASE_ROLE");
    }
}
