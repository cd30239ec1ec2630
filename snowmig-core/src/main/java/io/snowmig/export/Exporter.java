package io.snowmig.export;

import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.extract.ExtractWriter;
import io.snowmig.naming.Identifiers;
import io.snowmig.result.Conversion;
import io.snowmig.result.ConvertedObject;
import io.snowmig.result.ModelColumn;
import io.snowmig.result.Output;
import io.snowmig.value.RowSource;
import io.snowmig.warehouse.Queries;
import io.snowmig.warehouse.RelationName;
import io.snowmig.warehouse.StoredColumn;
import io.snowmig.warehouse.StoredRows;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the rows of each built object as an extract, under the source's names and in its types. */
public final class Exporter {
    private Exporter() {}

    /**
     * @param files those that were written
     * @param problems by name, why an output has no file
     */
    public record Result(List<Path> files, Map<String, SnowmigException> problems) {}

    /**
     * Replaces the folder's extracts. An object that cannot be read does not stop the others.
     *
     * @param built the relation of each model that was built, by the model's name
     */
    public static Result export(
            Conversion conversion, Map<String, RelationName> built, Connection connection, Path folder) {
        removeExtracts(folder);
        List<Path> files = new ArrayList<>();
        Map<String, SnowmigException> problems = new LinkedHashMap<>();
        for (ConvertedObject object : conversion.objects()) {
            for (Output output : object.outputs()) {
                RelationName relation = built.get(output.model());
                if (relation == null) {
                    problems.put(
                            output.extract(), new SnowmigException("the model " + output.model() + " was not built."));
                    continue;
                }
                try {
                    RowSource rows = rows(new Queries(connection), relation, output.columns());
                    files.add(ExtractWriter.write(folder, output.extract(), output.columns(), rows));
                } catch (SnowmigException e) {
                    problems.put(output.extract(), e);
                }
            }
        }
        return new Result(List.copyOf(files), Collections.unmodifiableMap(problems));
    }

    private static RowSource rows(Queries queries, RelationName relation, List<ModelColumn> columns) {
        return action -> {
            try {
                StoredRows.read(queries, relation, stored(queries.describe(relation), relation, columns), action);
            } catch (SQLException e) {
                throw new SnowmigException("Cannot read " + relation + ": " + e.getMessage(), e);
            }
        };
    }

    private static List<StoredColumn> stored(
            Map<String, StoredColumn> described, RelationName relation, List<ModelColumn> columns) {
        List<StoredColumn> stored = new ArrayList<>();
        for (ModelColumn column : columns) {
            StoredColumn found = described.get(Identifiers.stored(column.target()));
            if (found == null) {
                throw new SnowmigException(
                        relation + " has no column " + column.target() + ". Convert and deploy again.");
            }
            stored.add(found);
        }
        return stored;
    }

    private static void removeExtracts(Path folder) {
        try (DirectoryStream<Path> stale = Files.newDirectoryStream(Files.createDirectories(folder), "*.csv")) {
            for (Path file : stale) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new SnowmigException(
                    "Cannot clear " + folder + " (" + e.getMessage() + "). Close any program that has its files open.",
                    e);
        }
    }
}
