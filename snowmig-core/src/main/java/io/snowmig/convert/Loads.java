package io.snowmig.convert;

import io.snowmig.catalog.ObjectName;
import io.snowmig.compile.Compiled;
import io.snowmig.diagnostic.Finding;
import io.snowmig.result.RuleUse;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What became of the procedures that write tables, and of those tables.
 *
 * @param written by converted procedure, the tables that it and its callees write
 * @param helpers by load, the models that serve its tables
 * @param ignored tables whose writes are left out
 * @param scripts text by path in the project
 * @param editable likewise, the order file if it has changed
 */
record Loads(
        Map<ObjectName, Outcome> procedures,
        Map<ObjectName, List<ObjectName>> written,
        Map<ObjectName, List<NamedModel>> helpers,
        Map<ObjectName, LoadedTable> tables,
        Map<ObjectName, List<Finding>> notes,
        Set<ObjectName> ignored,
        Map<String, String> scripts,
        Map<String, String> editable) {
    static final Loads NONE = new Loads(Map.of(), Map.of(), Map.of(), Map.of(), Map.of(), Set.of(), Map.of(), Map.of());

    boolean fills(ObjectName table) {
        LoadedTable loaded = tables.get(table);
        return loaded != null && loaded.filled();
    }

    /** Then the table is built with NULL for it, and its keys may not hold. */
    boolean lacksArgument(ObjectName table) {
        LoadedTable loaded = tables.get(table);
        return loaded != null && loaded.unverifiable() != null;
    }

    /** The models that belong to the object besides those of its own compilation. */
    List<NamedModel> modelsOf(ObjectName object) {
        LoadedTable loaded = tables.get(object);
        return loaded == null ? helpers.getOrDefault(object, List.of()) : loaded.allModels();
    }

    /** The rules that fired in all of the object's models. */
    List<RuleUse> rules(ObjectName object, Compiled own) {
        return Stream.concat(
                        own.models().stream(),
                        modelsOf(object).stream().map(model -> model.compiled().model()))
                .flatMap(model -> model.rules().stream())
                .toList();
    }
}
