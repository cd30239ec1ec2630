package io.snowmig.replatform.deploy;

import io.snowmig.dbt.SqlNames;
import io.snowmig.rehearsal.Rehearsal;
import io.snowmig.replatform.folder.Built;
import io.snowmig.replatform.folder.DataFlow;
import io.snowmig.replatform.folder.Destination.Field;
import io.snowmig.replatform.folder.EtlFolder;
import io.snowmig.replatform.folder.SourceTable;
import io.snowmig.replatform.script.Name;
import io.snowmig.warehouse.RelationName;
import io.snowmig.yaml.Yaml;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where each table of a folder is, or will be. A place that only Jinja knows is empty. */
final class Placement {
    private static final Pattern COMPUTED = Pattern.compile(
            "\\{\\{\\s*(?:target\\.(database|schema)|var\\(\\s*['\"](\\w+)['\"]\\s*(?:,\\s*['\"]([^'\"]*)['\"]\\s*)?\\))\\s*}}");
    private static final Pattern SPELLABLE = Pattern.compile("[^\"{}\\p{Cntrl}]+");

    private final String database;
    private final String schema;
    /** A project that defines generate_schema_name does so to get its custom schemas as they are written. */
    private final Set<DataFlow> withBareSchemas;

    /** Only a rehearsal may lack a database and a schema, and then takes those that the fix wrote into the profiles. */
    Placement(EtlFolder folder) {
        Function<Field, Optional<String>> value = field -> folder.destination()
                .stored(field)
                .or(() -> folder.projects().stream()
                        .flatMap(project ->
                                stored(
                                        project.outputs()
                                                .get(project.target(), field.key())
                                                .text(),
                                        false)
                                        .stream())
                        .findFirst());
        database = value.apply(Field.DATABASE).orElse(Rehearsal.DATABASE);
        schema = value.apply(Field.SCHEMA).orElse("PUBLIC");
        withBareSchemas = folder.projects().stream()
                .filter(project -> project.sqlFiles().stream()
                        .flatMap(file -> file.template().blocks("macro").stream())
                        .anyMatch(macro -> macro.defines().equals("generate_schema_name")))
                .collect(Collectors.toSet());
    }

    String database() {
        return database;
    }

    String schema() {
        return schema;
    }

    String schemaSql() {
        return RelationName.identifier(database) + "." + RelationName.identifier(schema);
    }

    RelationName of(Name name) {
        return new RelationName(
                name.database().map(Name.Part::stored).orElse(database),
                name.schema().map(Name.Part::stored).orElse(schema),
                name.stored());
    }

    /** The database and schema of the project's profile. */
    RelationName target(DataFlow project) {
        Yaml output = project.outputs().get(project.target());
        return new RelationName(
                stored(output.get("database").text(), false).orElse(database),
                stored(output.get("schema").text(), false).orElse(schema),
                project.name());
    }

    Optional<RelationName> of(DataFlow project, SourceTable table) {
        Yaml source = table.source();
        Predicate<String> quoted = part -> Stream.of(table.table(), source)
                .map(node -> node.get("quoting", part))
                .filter(Yaml::exists)
                .limit(1)
                .anyMatch(flag -> Objects.equals(flag.value(), true));
        return relation(
                render(project, source.get("database").textOr("{{ target.database }}"), quoted.test("database")),
                render(project, source.get("schema").textOr(table.name().source()), quoted.test("schema")),
                render(
                        project,
                        table.table().get("identifier").textOr(table.name().table()),
                        quoted.test("identifier")));
    }

    Optional<RelationName> of(DataFlow project, Built built) {
        boolean bare = withBareSchemas.contains(project);
        String custom = built.schema().isEmpty()
                ? "{{ target.schema }}"
                : (bare ? "" : "{{ target.schema }}_") + built.schema();
        return relation(
                render(project, built.database().isEmpty() ? "{{ target.database }}" : built.database(), false),
                render(project, custom, false),
                render(
                        project,
                        built.alias(),
                        Objects.equals(
                                project.settings().get("quoting", "identifier").value(), true)));
    }

    private static Optional<RelationName> relation(
            Optional<String> database, Optional<String> schema, Optional<String> name) {
        return database.isPresent() && schema.isPresent() && name.isPresent()
                ? Optional.of(new RelationName(database.get(), schema.get(), name.get()))
                : Optional.empty();
    }

    private Optional<String> render(DataFlow project, String text, boolean quoted) {
        RelationName target = target(project);
        String plain = COMPUTED.matcher(text)
                .replaceAll(call -> Matcher.quoteReplacement(
                        call.group(1) != null
                                ? RelationName.identifier(
                                        call.group(1).equals("database") ? target.database() : target.schema())
                                : project.variable(call.group(2))
                                        .textOr(Objects.requireNonNullElse(call.group(3), call.group()))));
        return stored(plain, quoted);
    }

    private static Optional<String> stored(String text, boolean quoted) {
        return Optional.of(quoted ? text : SqlNames.stored(text))
                .filter(name -> SPELLABLE.matcher(name).matches());
    }
}
