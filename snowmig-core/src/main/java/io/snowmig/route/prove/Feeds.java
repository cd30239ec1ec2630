package io.snowmig.route.prove;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.dbt.Manifest.Node;
import io.snowmig.dialect.Column;
import io.snowmig.dialect.Translator;
import io.snowmig.extract.Extracts;
import io.snowmig.route.convert.RouteSettings;
import io.snowmig.route.read.ConfigValues;
import io.snowmig.route.read.DbtNode;
import io.snowmig.route.read.DbtSource;
import io.snowmig.route.read.InputTables;
import io.snowmig.route.warehouse.Platform;
import io.snowmig.route.warehouse.TableColumn;
import io.snowmig.route.warehouse.TypedRows;
import io.snowmig.route.warehouse.Warehouse;
import io.snowmig.value.RowSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rows that stand for the source tables. Both warehouses are given the same. */
public final class Feeds {
    private final DbtSource source;
    private final RouteSettings settings;
    private final InputTables inputs;
    private final Map<String, DbtNode> tables = new TreeMap<>();

    /** @param rehearsal whether the real tables are out of reach, so that any seed of a table's name may stand for it */
    public Feeds(DbtSource source, RouteSettings settings, boolean rehearsal) {
        this.source = source;
        this.settings = settings;
        inputs = new InputTables(source, settings.route().from(), settings.extracts());
        for (DbtNode table : source.nodes(ObjectKind.SOURCE)) {
            if (inputs.hasExtract(table)
                    || inputs.seedOf(table)
                            .filter(seed -> rehearsal || fills(seed, table))
                            .isPresent()) {
                tables.put(table.name(), table);
            }
        }
    }

    /** Whether the project itself loads the seed into the source's schema. */
    private boolean fills(DbtNode seed, DbtNode table) {
        String group = groupOf(table.name());
        String schema = source.sourceGroups().stream()
                .filter(found -> found.get("name").text().equals(group))
                .map(found -> found.get("schema").textOr(group))
                .findFirst()
                .orElse(group);
        ConfigValues values = source.evaluator(settings.route().from());
        return seed.isEnabled(values)
                && (schema.contains("target.schema")
                        || seed.text("schema", values)
                                .filter(schema::equalsIgnoreCase)
                                .isPresent());
    }

    static String groupOf(String table) {
        return table.substring(0, table.indexOf('.'));
    }

    boolean has(String table) {
        return tables.containsKey(table);
    }

    /** Whether any table of this source is landed. dbt gives all of them one schema. */
    boolean redirects(String group) {
        return tables.keySet().stream().anyMatch(table -> groupOf(table).equals(group));
    }

    /** The table's rows, with the types that they have on a warehouse. */
    TypedRows rows(String name, Platform platform) {
        DbtNode table = Objects.requireNonNull(tables.get(name));
        Optional<DbtNode> seed = inputs.seedOf(table);
        int width = inputs.fromRows(seed.orElse(table)).size();
        List<Column> known = inputs.columns(table, List.of()).subList(0, width);
        Translator translator = new Translator(settings.route().direction(), settings.sourceAnsi(), List.of());
        List<TableColumn> written = known.stream()
                .map(column -> new TableColumn(column.name(), column.type()))
                .toList();
        List<TableColumn> columns = platform.adapter().equals(settings.route().from())
                ? written
                : written.stream()
                        .map(column -> new TableColumn(
                                column.name(),
                                translator
                                        .typeName(column.type())
                                        .orElse(column.kind() == TableColumn.Kind.TIME ? "string" : column.type())))
                        .toList();
        RowSource rows = seed.isPresent()
                ? seedRows(seed.get(), written)
                : settings.extracts()
                        .findSubset(
                                name,
                                written.stream().map(TableColumn::asModelColumn).toList())
                        .orElseThrow();
        return new TypedRows(columns, rows);
    }

    /** As dbt reads a seed: an empty field and the word null are NULL. */
    private RowSource seedRows(DbtNode seed, List<TableColumn> columns) {
        List<TableColumn.Kind> kinds = columns.stream().map(TableColumn::kind).toList();
        return action -> inputs.seedRows(seed).stream().skip(1).forEach(fields -> {
            List<@Nullable Object> row = new ArrayList<>();
            for (TableColumn.Kind kind : kinds) {
                String text = row.size() < fields.size() ? fields.get(row.size()) : "";
                row.add(text.isBlank() || text.strip().equalsIgnoreCase("null") ? null : kind.parse(text));
            }
            action.accept(row);
        });
    }

    /** Why a source cannot be read in this warehouse, if it cannot. */
    Optional<String> lack(Node node, Warehouse warehouse) {
        String name = BuildPlan.nameOf(node);
        boolean lacking = node.resourceType().equals("source")
                && !has(name)
                && (warehouse.reality() != Warehouse.Reality.REAL || redirects(groupOf(name)));
        return lacking
                ? Optional.of("The source " + name + " has no rows here. Give them as " + Extracts.fileName(name)
                        + " in snowmig.extracts.")
                : Optional.empty();
    }
}
