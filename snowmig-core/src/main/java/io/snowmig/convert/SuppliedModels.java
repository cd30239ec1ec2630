package io.snowmig.convert;

import io.snowmig.catalog.Catalog;
import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectName;
import io.snowmig.compile.Compiled;
import io.snowmig.compile.Model;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.layer.Layer;
import io.snowmig.layer.ModelNames;
import io.snowmig.layer.SourceNames;
import io.snowmig.naming.Identifiers;
import io.snowmig.result.ModelColumn;
import io.snowmig.text.Quotes;
import io.snowmig.text.TextFiles;
import io.snowmig.tree.Relation;
import io.snowmig.vault.Vault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Reads the folder of models that the user wrote for objects, each in {@code <schema>.<object>.sql}. */
final class SuppliedModels {
    /** A Jinja comment is matched whole, so that the calls in it are passed over. */
    private static final Pattern CALL = Pattern.compile(
            "(?s:\\{#.*?#})|\\b(ref|source)\\s*\\(\\s*['\"]([^'\"]*)['\"]\\s*(?:,\\s*['\"]([^'\"]*)['\"]\\s*)?\\)");

    private final Catalog catalog;
    private final ModelNames models;
    private final SourceNames sources;
    private final ConvertSettings settings;
    private final @Nullable Vault vault;

    SuppliedModels(
            Catalog catalog, ModelNames models, SourceNames sources, ConvertSettings settings, @Nullable Vault vault) {
        this.vault = vault;
        this.catalog = catalog;
        this.models = models;
        this.sources = sources;
        this.settings = settings;
    }

    Map<ObjectName, SuppliedModel> read(Log log) {
        Path folder = settings.suppliedModels();
        if (folder == null) {
            return Map.of();
        }
        ObjectLookup lookup = new ObjectLookup(
                catalog, definition -> Layer.of(definition.kind()).isPresent());
        Map<ObjectName, SuppliedModel> supplied = new HashMap<>();
        for (Path file : sqlFiles(folder)) {
            String name = FilenameUtils.getBaseName(String.valueOf(file.getFileName()));
            Optional<ObjectName> object = lookup.find(name, file).map(Definition::name);
            if (object.isEmpty()) {
                log.warn(file + " is not used: the source has no table, view or procedure " + name + ".");
            } else if (supplied.put(object.get(), model(file, object.get())) != null) {
                throw new SnowmigException(
                        file + " is a second model for " + catalog.displayName(object.get()) + ". Keep one.");
            }
        }
        return supplied;
    }

    /** Empty for the kinds of object that have no model. */
    Optional<String> howToSupply(ObjectName object) {
        if (catalog.find(object).map(Definition::kind).flatMap(Layer::of).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of("To supply the model " + models.of(object) + ", write " + catalog.displayName(object)
                + ".sql in snowmig.suppliedModels, " + expectedColumns(object) + ".");
    }

    private String expectedColumns(ObjectName object) {
        List<ModelColumn> declared = columns(object).declared();
        if (!declared.isEmpty()) {
            return "selecting " + targets(declared);
        }
        List<ModelColumn> named = columns(object).named();
        if (named.isEmpty()) {
            return "under a header of its SQL Server columns such as \"" + SuppliedColumns.EXAMPLE + "\"";
        }
        return named.stream()
                .map(column -> Quotes.brackets(column.source()) + " <type>")
                .collect(Collectors.joining(
                        ", ", "selecting " + targets(named) + " under the header \"-- columns: ", "\""));
    }

    private static List<Path> sqlFiles(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new SnowmigException("There is no folder " + folder + ". Correct snowmig.suppliedModels.");
        }
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".sql"))
                    .filter(Files::isRegularFile)
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw TextFiles.unreadable(folder, e);
        }
    }

    private SuppliedModel model(Path path, ObjectName object) {
        SourceFile file = new SourceFile(path.toString(), TextFiles.read(path));
        List<ModelColumn> columns = columns(object).of(file);
        // dbt wraps a model in a statement of its own, where a closing semicolon is an error.
        String sql = file.text().replace("\r\n", "\n").strip().replaceFirst(";\\z", "") + "\n";
        Finding note = Finding.at(
                new Span(file, 0, 0),
                Code.SUPPLIED_MODEL,
                "Its model is supplied, and must select " + targets(columns) + ".");
        Model model = new Model(sql, columns, List.of(), Set.of(), Map.of());
        return new SuppliedModel(new Compiled(List.of(model), List.of(), List.of(note)), reads(file));
    }

    private List<ObjectName> reads(SourceFile file) {
        Set<ObjectName> reads = new LinkedHashSet<>();
        Matcher call = CALL.matcher(file.text());
        while (call.find()) {
            String place = file.path() + ":" + file.line(call.start()) + ": ";
            if ("ref".equals(call.group(1))) {
                String model = call.group(3) == null ? call.group(2) : call.group(3);
                reads.add(models.objectOf(model)
                        .or(() -> vault == null ? Optional.empty() : vault.tableOf(model, models))
                        .orElseThrow(() -> new SnowmigException(place + model + " is not the model of any object of"
                                + " the source. Refer only to those, as no other is built in the isolated schema.")));
            } else if (call.group(3) != null) {
                Optional<ObjectName> table = sources.objectOf(new Relation.SourceRef(call.group(2), call.group(3)));
                if (table.isPresent()) {
                    throw new SnowmigException(
                            place + "Read this table through its model: ref('" + models.of(table.get()) + "').");
                }
            }
        }
        return List.copyOf(reads);
    }

    private SuppliedColumns columns(ObjectName object) {
        return new SuppliedColumns(catalog, object, settings.options().naming());
    }

    private static String targets(List<ModelColumn> columns) {
        return columns.stream().map(column -> Identifiers.sql(column.target())).collect(Collectors.joining(", "));
    }
}
