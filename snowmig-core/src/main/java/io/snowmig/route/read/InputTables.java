package io.snowmig.route.read;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.snowmig.catalog.ObjectKind;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.dialect.Column;
import io.snowmig.extract.Extracts;
import io.snowmig.result.ModelColumn;
import io.snowmig.text.TextFiles;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import io.snowmig.value.RowSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** What is known of a node's columns before any SQL is read: from YAML, dbt's catalog, seeds and extracts. */
public final class InputTables {
    private final DbtSource source;
    private final ConfigValues values;
    private final Extracts extracts;
    private final Map<String, DbtNode> seeds = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, List<Column>> catalog = new HashMap<>();
    private final Map<String, List<Column>> inferred = new ConcurrentHashMap<>();

    public InputTables(DbtSource source, String adapter, Extracts extracts) {
        this.source = source;
        this.values = source.evaluator(adapter);
        this.extracts = extracts;
        source.nodes(ObjectKind.SEED).forEach(seed -> seeds.put(seed.identifier(values), seed));
        readCatalog(source.root()
                .resolve(source.definition().yaml().get("target-path").textOr("target"))
                .resolve("catalog.json"));
    }

    private void readCatalog(Path file) {
        if (!Files.isRegularFile(file)) {
            return;
        }
        JsonNode content;
        try {
            content = new ObjectMapper().readTree(TextFiles.read(file));
        } catch (JsonProcessingException e) {
            throw new SnowmigException(file + " is damaged. Run dbt docs generate again, or delete it.", e);
        }
        for (String section : List.of("nodes", "sources")) {
            content.path(section)
                    .forEachEntry((id, table) -> catalog.put(
                            id.replaceFirst("^\\w+\\.\\w+\\.", ""),
                            table.path("columns")
                                    .valueStream()
                                    .sorted(Comparator.comparingInt(
                                            column -> column.path("index").asInt()))
                                    // The catalog calls each of Snowflake's exact numbers NUMBER, whatever its scale.
                                    .map(column -> new Column(
                                            column.path("name").asText(),
                                            column.path("type").asText().replaceFirst("^NUMBER$", "")))
                                    .toList()));
        }
    }

    /** The seed that stands for a source table, as in projects that carry their own raw data. */
    public Optional<DbtNode> seedOf(DbtNode table) {
        return hasExtract(table)
                ? Optional.empty()
                : Optional.ofNullable(seeds.get(table.identifier(values).replaceAll("[\"`]", "")));
    }

    public boolean hasExtract(DbtNode table) {
        return extracts.header(table.name()).isPresent();
    }

    /** With the source warehouse's types. A type that the SQL gives wins over a stated one, and that over what rows suggest. */
    public List<Column> columns(DbtNode node, List<Column> computed) {
        Map<String, Column> columns = new LinkedHashMap<>();
        Optional<DbtNode> seed = node.kind() == ObjectKind.SOURCE ? seedOf(node) : Optional.empty();
        List<Column> declared = new ArrayList<>(node.declaredColumns());
        Collections.reverse(declared);
        Stream.of(
                        computed,
                        seed.map(found -> columns(found, List.of())).orElseGet(() -> fromRows(node)),
                        catalog.getOrDefault(node.name(), List.of()),
                        declared,
                        computed)
                .flatMap(List::stream)
                .forEach(column -> columns.merge(
                        column.name().toLowerCase(Locale.ROOT),
                        column,
                        (known, better) -> better.type().isEmpty() ? known : new Column(known.name(), better.type())));
        return List.copyOf(columns.values());
    }

    /** The columns that a seed's file or a source's extract has. */
    public List<Column> fromRows(DbtNode node) {
        return inferred.computeIfAbsent(node.kind() + node.name(), key -> {
            if (node.kind() == ObjectKind.SEED) {
                List<List<String>> rows = seedRows(node);
                RowSource body = action -> rows.stream().skip(1).forEach(row -> action.accept(new ArrayList<>(row)));
                return rows.isEmpty() ? List.of() : InferredTypes.of(rows.get(0), body, values.adapter(), true);
            }
            List<String> names = node.kind() == ObjectKind.SOURCE
                    ? extracts.header(node.name()).orElse(List.of())
                    : List.of();
            List<ModelColumn> texts = names.stream()
                    .map(name -> new ModelColumn(name, name, SqlType.sized(TypeKind.NVARCHAR, SqlType.MAX), Set.of()))
                    .toList();
            return names.isEmpty()
                    ? List.of()
                    : InferredTypes.of(
                            names,
                            extracts.withDefaultNullMarker()
                                    .findSubset(node.name(), texts)
                                    .orElseThrow(),
                            values.adapter(),
                            false);
        });
    }

    /** The header first. None if the file is no CSV, which dbt reports in its own words. */
    public List<List<String>> seedRows(DbtNode seed) {
        try (CsvReader<CsvRecord> records = CsvReader.builder()
                .fieldSeparator(seed.text("delimiter", values)
                        .filter(text -> !text.isEmpty())
                        .orElse(",")
                        .charAt(0))
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(TextFiles.open(source.root().resolve(seed.path())))) {
            return records.stream().map(CsvRecord::getFields).toList();
        } catch (IOException | UncheckedIOException | CsvParseException e) {
            return List.of();
        }
    }
}
