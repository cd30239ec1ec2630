package io.snowmig.route.read;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.Column;
import io.snowmig.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A model, seed, snapshot, source table, macro, test or analysis.
 *
 * @param span its definition
 * @param sites where it is configured; a later one wins
 * @param properties its entry in a YAML file
 * @param reads the names of what its {@code ref()} and {@code source()} calls name
 * @param calls the names of the macros that it may call
 */
public record DbtNode(
        String name,
        ObjectKind kind,
        Span span,
        List<ConfigSite> sites,
        Yaml properties,
        List<String> reads,
        Set<String> calls) {
    private static final List<String> ADAPTERS =
            List.of("snowflake", "databricks", "spark", "fabric", "bigquery", "postgres", "redshift", "duckdb");

    public String path() {
        return span.file().path();
    }

    public boolean hasRows() {
        return kind == ObjectKind.MODEL || kind == ObjectKind.SEED || kind == ObjectKind.SNAPSHOT;
    }

    public Optional<Config> config(String key) {
        return sites.stream().flatMap(site -> site.get(key).stream()).reduce((earlier, later) -> later);
    }

    public Optional<String> text(String key, ConfigValues evaluator) {
        return config(key).flatMap(config -> evaluator.text(config.value()));
    }

    public List<String> texts(String key, ConfigValues evaluator) {
        return config(key).map(config -> evaluator.texts(config.value())).orElse(List.of());
    }

    public boolean isEnabled(ConfigValues evaluator) {
        return config("enabled")
                .filter(config -> evaluator.isFalse(config.value()))
                .isEmpty();
    }

    /** Whether it is not ruled out by the kind of warehouse. One that is disabled everywhere is for all. */
    public boolean isFor(String adapter) {
        return isEnabled(ConfigValues.whateverTheVariables(adapter))
                || ADAPTERS.stream().noneMatch(other -> isEnabled(ConfigValues.whateverTheVariables(other)));
    }

    /** Empty for what is not built. */
    public Optional<String> materialization(ConfigValues evaluator) {
        if (kind != ObjectKind.MODEL) {
            return hasRows() ? Optional.of(kind.name().toLowerCase(Locale.ROOT)) : Optional.empty();
        }
        String usual = path().endsWith(".py") ? "table" : "view";
        return Optional.of(
                text("materialized", evaluator).orElse(config("materialized").isPresent() ? "computed" : usual));
    }

    /** The name of its table or view. */
    public String identifier(ConfigValues evaluator) {
        return kind == ObjectKind.SOURCE
                ? evaluator
                        .text(new Value.InYaml(properties.get("identifier")))
                        .orElse(properties.get("name").text())
                : text("alias", evaluator).orElse(name);
    }

    /** Those to which its properties or {@code column_types} give a type. */
    public List<Column> declaredColumns() {
        List<Column> columns = new ArrayList<>();
        sites.stream()
                .flatMap(site -> site.get("column_types").stream())
                .forEach(types -> types.value()
                        .fields()
                        .forEach((column, type) ->
                                columns.add(0, new Column(column, Objects.requireNonNullElse(type.text(), "")))));
        properties
                .get("columns")
                .items()
                .forEach(column -> columns.add(new Column(
                        column.get("name").text(), column.get("data_type").textOr(""))));
        columns.removeIf(column -> column.type().isEmpty() || column.type().contains("{"));
        return columns;
    }

    /** Columns that should tell its rows apart. */
    public List<String> key(ConfigValues evaluator) {
        return properties.get("columns").items().stream()
                .filter(column -> isTested(column, "unique"))
                .map(column -> List.of(column.get("name").text()))
                .findFirst()
                .orElseGet(() -> texts("unique_key", evaluator));
    }

    /** Whether a test or a constraint does. */
    public boolean forbidsNull(String name) {
        return properties.get("columns").items().stream()
                .filter(column -> column.get("name").text().equalsIgnoreCase(name))
                .anyMatch(column -> isTested(column, "not_null")
                        || column.get("constraints").items().stream()
                                .anyMatch(constraint ->
                                        constraint.get("type").text().equals("not_null")));
    }

    private static boolean isTested(Yaml column, String name) {
        return Stream.of("tests", "data_tests")
                .flatMap(key -> column.get(key).items().stream())
                .anyMatch(test -> test.text().equals(name) || test.get(name).exists());
    }

    /** From dbt's {@code meta}. */
    public Optional<String> owner() {
        List<Value> metas = new ArrayList<>();
        sites.forEach(site -> site.get("meta").ifPresent(meta -> metas.add(0, meta.value())));
        metas.add(0, new Value.InYaml(properties.get("meta")));
        return metas.stream()
                .flatMap(meta -> Stream.ofNullable(meta.fields().get("owner")))
                .map(owner -> owner.fields().getOrDefault("name", owner).text())
                .filter(Objects::nonNull)
                .findFirst();
    }
}
