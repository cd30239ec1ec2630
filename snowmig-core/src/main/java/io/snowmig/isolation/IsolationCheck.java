package io.snowmig.isolation;

import com.fasterxml.jackson.databind.JsonNode;
import io.snowmig.dbt.Manifest;
import io.snowmig.dbt.Manifest.DependsOn;
import io.snowmig.dbt.Manifest.Macro;
import io.snowmig.dbt.Manifest.Node;
import io.snowmig.dbt.SqlNames;
import io.snowmig.isolation.Isolation.Violation;
import io.snowmig.warehouse.RelationName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks for every way in which dbt could write outside a boundary. */
public final class IsolationCheck {
    private static final Pattern KNOWN_MANIFEST = Pattern.compile(".*/manifest/v1[12]\\.json");
    private static final Pattern NAMING_MACRO = Pattern.compile("generate_(schema|database|alias)_name");
    private static final Pattern READS_VARIABLE = Pattern.compile("\\bvar\\s*\\(\\s*['\"]target_schema['\"]");
    private static final DependsOn NO_DEPENDENCIES = new DependsOn(List.of(), List.of());
    private static final Pattern BARE_CALL = Pattern.compile("(?s)\\s*(env_var|ref|var|source|doc)\\s*\\(.+\\)\\s*");
    private static final Set<String> RESOURCE_TYPES = Set.of("model", "test", "seed", "snapshot");
    private static final Set<String> MATERIALIZATIONS =
            Set.of("view", "table", "incremental", "ephemeral", "seed", "snapshot", "test", "unit");
    private static final Set<String> STRATEGIES =
            Set.of("", "default", "append", "merge", "delete+insert", "insert_overwrite", "microbatch");
    private static final List<String> HOOKS = List.of("pre-hook", "post-hook", "sql_header");
    private static final List<String> SIDE_EFFECTS = List.of("grants", "external_volume", "catalog_name");

    private final Manifest manifest;
    private final Boundary boundary;
    private final JinjaScan jinja;
    private final List<Violation> violations = new ArrayList<>();

    private final Trust trust;
    private final Set<String> checkedIds;
    private boolean schemaEscapes;

    private IsolationCheck(Manifest manifest, List<Node> nodes, Boundary boundary, Trust trust) {
        this.manifest = manifest;
        this.boundary = boundary;
        this.trust = trust;
        this.checkedIds = nodes.stream().map(Node::uniqueId).collect(Collectors.toSet());
        this.jinja = new JinjaScan(manifest, trust);
    }

    /**
     * Checks the nodes that dbt might run, and what runs whichever they are.
     *
     * @param packagesMayShadow whether the project dispatches dbt's own macros to packages
     * @param trusted the names of hooks and macros to let through
     */
    public static Isolation check(
            Manifest manifest, List<Node> nodes, Boundary boundary, boolean packagesMayShadow, List<String> trusted) {
        IsolationCheck check = new IsolationCheck(manifest, nodes, boundary, new Trust(trusted));
        check.checkRun(nodes);
        // A package's own nodes see its macros first.
        Set<String> preferred = nodes.stream().map(Node::packageName).collect(Collectors.toCollection(HashSet::new));
        preferred.add(manifest.metadata().projectName());
        check.checkMacros(
                new Shadows(manifest, MATERIALIZATIONS, name -> packagesMayShadow || preferred.contains(name)));
        nodes.forEach(check::checkNode);
        return Isolation.of(
                boundary.prefix(), nodes.size(), List.copyOf(check.violations), check.way(), check.trust.used());
    }

    private Isolation.Way way() {
        if (schemaEscapes) {
            return Isolation.Way.NONE;
        }
        boolean byVariable = manifest.macros().values().stream()
                .filter(macro ->
                        !macro.isBuiltIn() && JinjaScan.undispatched(macro).equals("generate_schema_name"))
                .anyMatch(macro -> READS_VARIABLE.matcher(macro.macroSql()).find());
        return byVariable ? Isolation.Way.MACRO_VARIABLE : Isolation.Way.TARGET_SCHEMA;
    }

    private void checkRun(List<Node> nodes) {
        if (boundary.prefix().isBlank()) {
            reportProject("The run has no schema prefix. Start a new run with the reset goal.");
        }
        if (nodes.isEmpty()) {
            reportProject("There is no model to check. Run convert first.");
        }
        if (!KNOWN_MANIFEST.matcher(manifest.metadata().dbtSchemaVersion()).matches()) {
            reportProject("dbt " + manifest.metadata().dbtVersion() + " writes a manifest that snowmig does not know ("
                    + manifest.metadata().dbtSchemaVersion() + "). Leave snowmig.dbtExecutable out.");
        }
        for (Node node : manifest.nodes().values()) {
            if (node.resourceType().equals("operation")) {
                checkHook(
                        node,
                        node.name().contains("on-run-start") ? "on-run-start" : "on-run-end",
                        node.rawCode(),
                        node.name());
            }
        }
    }

    private void checkHook(Node node, String kind, String hook, String ownName) {
        Optional<String> macro = Trust.soleMacro(hook);
        List<String> names = new ArrayList<>(List.of(Trust.nameOf(kind, hook), ownName));
        // The name of a macro says nothing for what is passed to it.
        macro.filter(name -> jinja.sqlRunner(hook, NO_DEPENDENCIES).isEmpty()).ifPresent(names::add);
        if (!trust.allows(names, kind + ": " + hook)) {
            report(
                    node,
                    "The " + kind + " " + Trust.brief(hook)
                            + " can write anywhere. Remove it while you migrate, or add " + macro.orElse(names.get(0))
                            + " to snowmig.trustedHooks.");
        }
    }

    private void checkMacros(Shadows shadows) {
        for (Macro macro : manifest.macros().values()) {
            if (macro.isBuiltIn()) {
                continue;
            }
            if (NAMING_MACRO.matcher(JinjaScan.undispatched(macro)).matches()) {
                // It is judged by the names that it gives, so long as that is all it does.
                jinja.sqlRunner(macro.macroSql(), macro.dependsOn()).ifPresent(call -> report(macro, runsSql(call)));
            } else if (shadows.includes(macro) && !trust.allows(macro)) {
                report(
                        macro,
                        "The macro " + macro.name() + " replaces one of dbt's own, so what dbt writes is unknown."
                                + " Rename or remove it while you migrate, or add it to snowmig.trustedHooks.");
            }
        }
    }

    private void checkNode(Node node) {
        for (String setting : Fragments.breakingOut(node)) {
            report(
                    node,
                    "Its " + setting
                            + " holds a semicolon or ->>, which would start a statement of its own. Remove that.");
        }
        if (node.isUnitTest()) {
            // It runs in the schema of its model.
            if (!checkedIds.containsAll(node.dependsOn().nodes())) {
                report(node, "It tests a model that is not migrated, yet is selected with those that are. Rename it.");
            }
            return;
        }
        if (!RESOURCE_TYPES.contains(node.resourceType())) {
            report(
                    node,
                    "snowmig cannot tell what a " + node.resourceType()
                            + " writes. Keep it out of the migrated models.");
            return;
        }
        if (!node.isEphemeral()) {
            checkPlace(node);
        }
        if (node.language() != null && !node.language().equals("sql")) {
            report(node, "A " + node.language() + " model can write anywhere. Write it in SQL.");
        }
        if (!MATERIALIZATIONS.contains(node.materialization())) {
            report(
                    node,
                    "snowmig cannot tell what the materialization " + node.materialization()
                            + " writes. Use view, table or incremental.");
        }
        String strategy = node.config().path("incremental_strategy").asText("");
        if (!STRATEGIES.contains(strategy)) {
            report(node, "snowmig cannot tell what the strategy " + strategy + " writes. Use one of dbt's own.");
        }
        checkSideEffects(node);
        // dbt renders the arguments of a generic test as Jinja.
        Stream.concat(Stream.of(node.rawCode()), texts(node.testMetadata().path("kwargs")))
                .flatMap(code -> jinja.sqlRunner(code, node.dependsOn()).stream())
                .findFirst()
                .ifPresent(call -> report(node, runsSql(call)));
    }

    private static Stream<String> texts(JsonNode value) {
        if (value.isContainerNode()) {
            return value.valueStream().flatMap(IsolationCheck::texts);
        }
        String text = value.asText();
        return Stream.of(BARE_CALL.matcher(text).matches() ? "{{ " + text + " }}" : text);
    }

    private void checkSideEffects(Node node) {
        for (String kind : HOOKS) {
            JsonNode hooks = node.config().path(kind);
            (hooks.isArray() ? hooks.valueStream() : Stream.of(hooks))
                    .map(hook -> hook.path("sql").asText(hook.asText("")))
                    .filter(hook -> !hook.isBlank())
                    .forEach(hook -> checkHook(node, kind, hook, node.name() + "." + kind));
        }
        for (String setting : SIDE_EFFECTS) {
            JsonNode value = node.config().path(setting);
            if (value.isContainerNode() ? !value.isEmpty() : !value.asText("").isBlank()) {
                report(
                        node,
                        "Its " + setting + " can act outside the run's schemas. Remove it from this model's config.");
            }
        }
    }

    private void checkPlace(Node node) {
        // A test that stores nothing has no relation, but a flag can make it store its failures.
        String relation =
                Objects.requireNonNullElse(node.relationName(), node.database() + "." + node.schema() + ".failures");
        Optional<RelationName> place = SqlNames.parse(relation);
        if (place.isEmpty()
                || !place.get()
                        .schema()
                        .equalsIgnoreCase(String.valueOf(node.schema()).replace("\"", ""))) {
            report(
                    node,
                    relation + " is not a plain name. Take dots and quotes out of its alias, schema and database.");
        } else if (!boundary.admits(place.get().database(), place.get().schema())) {
            boolean inSchema = boundary.admits(boundary.database(), place.get().schema());
            schemaEscapes |= node.isModel() && !inSchema;
            String cure = inSchema ? "Set no database for it." : "Have its schema start with the run's prefix.";
            report(
                    node,
                    "It would be written to " + place.get().database() + "."
                            + place.get().schema() + ", outside " + boundary + ". "
                            + (node.config().path("target_schema").isTextual()
                                    ? "Remove its target_schema and target_database."
                                    : cure));
        }
        if (node.pointer()
                .filter(name -> SqlNames.parse("d.s." + name).isEmpty())
                .isPresent()) {
            report(
                    node,
                    "The alias of its latest_version_pointer is not a plain name. Take dots and quotes out of it.");
        }
    }

    private static String runsSql(String call) {
        return "It reaches " + call
                + ", which runs SQL that cannot be checked beforehand. Remove the call, or add its macro to snowmig.trustedHooks.";
    }

    private void report(Node node, String message) {
        violations.add(new Violation(node.uniqueId(), node.originalFilePath(), message));
    }

    private void report(Macro macro, String message) {
        violations.add(new Violation(macro.uniqueId(), macro.originalFilePath(), message));
    }

    private void reportProject(String message) {
        violations.add(new Violation(manifest.metadata().projectName(), "dbt_project.yml", message));
    }
}
