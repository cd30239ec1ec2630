package io.snowmig.convert;

import io.snowmig.catalog.Catalog;
import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectKind;
import io.snowmig.catalog.ObjectName;
import io.snowmig.catalog.References;
import io.snowmig.compile.ModelCompiler;
import io.snowmig.diagnostic.Log;
import io.snowmig.load.AdaptedCatalog;
import io.snowmig.load.Bodies;
import io.snowmig.lower.DynamicSql;
import io.snowmig.lower.DynamicUpkeep;
import io.snowmig.tree.Ddl;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Statement;
import io.snowmig.tree.Statements;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the dynamic SQL that the user has accepted into its procedures, so that every later stage sees what it reads and writes. */
final class AcceptedSql {
    private final Catalog catalog;
    private final IdentityHashMap<Statement, Set<String>> texts = new IdentityHashMap<>();

    private AcceptedSql(Catalog catalog) {
        this.catalog = catalog;
    }

    static Catalog in(Catalog source, ConvertSettings settings) {
        Catalog catalog = withoutUpkeep(source);
        Set<ObjectName> accepted = new HashSet<>();
        for (String item : settings.procedures().acceptDynamicSql()) {
            if (!item.equalsIgnoreCase("false")) {
                accepted.addAll(ProcedureSettings.named(
                        item.equalsIgnoreCase("true") ? "*" : item,
                        catalog,
                        "snowmig.acceptDynamicSql",
                        Set.of(ObjectKind.PROCEDURE)));
            }
        }
        if (accepted.isEmpty()) {
            return catalog;
        }
        AcceptedSql found = new AcceptedSql(catalog);
        found.survey(settings);
        Map<ObjectName, Definition> changed = new HashMap<>();
        Map<ObjectName, List<ObjectName>> uses = new HashMap<>();
        for (ObjectName name : accepted) {
            Definition procedure = Bodies.rewrite(
                    catalog.find(name).orElseThrow(), statements -> Rewriter.map(statements, found::expanded));
            changed.put(name, procedure);
            uses.put(name, found.dependencies(procedure));
        }
        return new AdaptedCatalog(catalog, definition -> changed.getOrDefault(definition.name(), definition), uses);
    }

    /** Dynamic SQL that changes no rows needs no acceptance. */
    private static Catalog withoutUpkeep(Catalog catalog) {
        Map<ObjectName, Definition> changed = new HashMap<>();
        for (Definition definition : catalog.objects()) {
            if (definition instanceof Definition.Module module && module.syntax() instanceof Ddl.Procedure syntax) {
                Statements.walk(syntax, statement -> {
                    if (DynamicUpkeep.runsText(statement)) {
                        changed.computeIfAbsent(
                                module.name(), name -> Bodies.rewrite(module, new DynamicUpkeep(syntax)::leftOut));
                    }
                });
            }
        }
        return changed.isEmpty()
                ? catalog
                : new AdaptedCatalog(
                        catalog,
                        definition -> definition.kind() == ObjectKind.PROCEDURE
                                ? changed.getOrDefault(definition.name(), definition)
                                : definition);
    }

    /** A caller's arguments may decide the text, so each procedure that leads to some is walked. */
    private void survey(ConvertSettings settings) {
        Map<ObjectName, Map<String, @Nullable String>> arguments =
                Arguments.read(settings.arguments(), catalog, Log.SILENT);
        Set<ObjectName> dynamic = new HashSet<>();
        List<Definition.Module> procedures = new ArrayList<>();
        for (Definition definition : catalog.objects()) {
            if (definition instanceof Definition.Module module && module.kind() == ObjectKind.PROCEDURE) {
                procedures.add(module);
                Statements.walk(module.syntax(), statement -> {
                    if (DynamicSql.isDynamic(statement)) {
                        dynamic.add(module.name());
                    }
                });
            }
        }
        ModelCompiler compiler = new ModelCompiler(catalog, settings.options(), name -> Optional.empty());
        procedures.stream()
                .filter(procedure -> !Collections.disjoint(
                        dynamic, BuildOrder.withDependencies(List.of(procedure.name()), catalog::dependencies)))
                .forEach(procedure -> compiler.surveyDynamicSql(
                        procedure, arguments.getOrDefault(procedure.name(), Map.of()), texts));
    }

    private Statement expanded(Statement statement) {
        if (statement instanceof Dml.Insert insert && insert.execute() != null) {
            return new Dml.Insert(
                    insert.with(),
                    insert.top(),
                    insert.target(),
                    insert.columns(),
                    null,
                    expanded(insert.execute()),
                    insert.outputs(),
                    insert.span());
        }
        return DynamicSql.accepted(statement, texts.getOrDefault(statement, Set.of()));
    }

    private List<ObjectName> dependencies(Definition procedure) {
        ObjectName name = procedure.name();
        Set<ObjectName> all = new LinkedHashSet<>(catalog.dependencies(name));
        if (procedure instanceof Definition.Module module) {
            References.of(module.syntax()).stream()
                    .filter(reference -> reference.role() != References.Role.PERHAPS_WRITE)
                    .flatMap(reference -> Stream.of(name, DynamicSql.owner(name))
                            .flatMap(user -> catalog.resolve(reference.name(), user).stream()))
                    .map(Definition::name)
                    .filter(other -> !other.equals(name))
                    .forEach(all::add);
        }
        return List.copyOf(all);
    }
}
