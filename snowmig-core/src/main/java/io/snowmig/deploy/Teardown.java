package io.snowmig.deploy;

import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.isolation.Boundary;
import io.snowmig.run.ResultFiles;
import io.snowmig.run.Run;
import io.snowmig.run.Workspace;
import io.snowmig.warehouse.Queries;
import io.snowmig.warehouse.RelationName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Drops what a footprint records, and nothing else. */
public final class Teardown {
    private final Footprint footprint;
    private final Target target;
    private final Map<String, List<RelationName>> contents;
    private final Set<String> withOtherObjects = new HashSet<>();

    /** Reads what is there now, and writes nothing. */
    public Teardown(Footprint footprint, Target target) {
        Boundary boundary = footprint.boundary();
        if (!target.account().equals(footprint.account())) {
            throw new SnowmigException("The run " + footprint.run() + " wrote to " + footprint.account()
                    + ", and the target " + target.name() + " now names " + target.account()
                    + ". Point it at the first, and run teardown again.");
        }
        boolean intact = footprint.prefix().equals(Run.prefixOf(footprint.run()))
                && footprint.run().matches("\\d+_\\d+_\\d+")
                && footprint.relations().keySet().stream()
                        .allMatch(schema -> boundary.admits(footprint.database(), schema));
        if (!intact) {
            throw new SnowmigException(
                    "The record of the run " + footprint.run()
                            + " names schemas that no run creates, so nothing was dropped. Delete it from .snowmig, and drop the run's schemas yourself.");
        }
        this.footprint = footprint;
        this.target = target;
        this.contents = InformationSchema.relations(target, boundary).keySet().stream()
                .collect(Collectors.groupingBy(RelationName::schema));
        try (Connection session = target.connect()) {
            for (String schema : footprint.relations().keySet()) {
                if (!OtherObjects.in(new Queries(session), named(schema)).isEmpty()) {
                    withOtherObjects.add(schema);
                }
            }
        } catch (SQLException e) {
            throw new SnowmigException(
                    "Could not list " + boundary + ", so nothing was dropped: " + e.getMessage()
                            + ". Run teardown again.",
                    e);
        }
    }

    private RelationName named(String schema) {
        return new RelationName(footprint.database(), schema, "");
    }

    public Footprint footprint() {
        return footprint;
    }

    /** A line for each schema. */
    public List<String> summary() {
        return footprint.relations().keySet().stream()
                .sorted()
                .map(schema ->
                        footprint.database() + "." + schema + ": " + own(schema).size() + " tables and views"
                                + (isShared(schema)
                                        ? ". The schema stays, with what the run did not create"
                                        : ", and the schema"))
                .toList();
    }

    private List<RelationName> own(String schema) {
        return contents.getOrDefault(schema, List.of()).stream()
                .filter(footprint::includes)
                .toList();
    }

    private boolean isShared(String schema) {
        return withOtherObjects.contains(schema)
                || own(schema).size() < contents.getOrDefault(schema, List.of()).size();
    }

    /** Returns a line for the log. The record goes last, so that a teardown that fails can be repeated. */
    public String drop(Workspace workspace) {
        try (Connection session = target.connect()) {
            Queries queries = new Queries(session);
            for (String schema : footprint.relations().keySet()) {
                if (isShared(schema)) {
                    dropOwn(queries, schema);
                } else {
                    queries.execute("drop schema if exists " + named(schema).schemaSql() + " cascade");
                }
            }
        } catch (SQLException e) {
            throw new SnowmigException(
                    "Could not drop all of " + footprint.boundary() + ": " + e.getMessage()
                            + ". Check that the target's role owns it, and run teardown again.",
                    e);
        }
        ResultFiles.delete(footprint.file(workspace));
        return "Dropped what the run created in " + footprint.boundary();
    }

    private void dropOwn(Queries queries, String schema) throws SQLException {
        Set<RelationName> views = new HashSet<>();
        queries.forEachRow(
                "select table_schema, table_name from " + RelationName.identifier(footprint.database())
                        + ".information_schema.views where table_schema like '" + footprint.prefix() + "%'",
                row -> views.add(new RelationName(footprint.database(), row.getString(1), row.getString(2))));
        for (RelationName relation : own(schema)) {
            queries.execute("drop " + (views.contains(relation) ? "view" : "table") + " if exists " + relation.sql());
        }
    }
}
