package io.snowmig.convert;

import io.snowmig.catalog.Catalog;
import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectKind;
import io.snowmig.catalog.ObjectName;
import io.snowmig.diagnostic.Log;
import io.snowmig.layer.Layering;
import io.snowmig.layer.ModelNames;
import io.snowmig.layer.SourceNames;
import io.snowmig.project.DbtProject;
import io.snowmig.project.ProjectFiles;
import io.snowmig.result.Conversion;
import io.snowmig.result.Details;
import io.snowmig.result.Listing;
import io.snowmig.result.RootCause;
import io.snowmig.threads.Background;
import io.snowmig.vault.Vault;
import io.snowmig.vault.VaultDiagram;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns the objects of an estate into a dbt project. */
public final class Converter {
    private Converter() {}

    /** Writes the project, warns of each refused object, and accounts for every object in scope. */
    public static Conversion convert(Catalog catalog, List<Definition> scope, ConvertSettings settings, Log log) {
        Draft draft = draft(catalog, scope, settings, log);
        draft.write(settings.project(), log);
        return draft.conversion();
    }

    /** Does all but write. The project's folder need not exist. */
    public static Draft draft(Catalog source, List<Definition> scope, ConvertSettings settings, Log log) {
        Catalog catalog = MadeTables.in(AcceptedSql.in(source, settings), settings.options());
        Materializations materializations = new Materializations(catalog, settings.procedures());
        DbtProject project = DbtProject.read(settings.project());
        Vault vault = vault(catalog, settings, project, log);
        Set<String> taken = new HashSet<>(project.usersModels().keySet());
        taken.addAll(vault == null ? Set.of() : vault.modelNames());
        ModelNames models = new ModelNames(
                catalog.objects(), settings.options().naming(), project.ledger().names(), taken);
        SourceNames sources = new SourceNames(catalog.objects(), project.usersSources(), settings.replicas());
        SuppliedModels supplied = new SuppliedModels(catalog, models, sources, settings, vault);
        Plan unloaded = new Plan(
                catalog,
                models,
                sources,
                Arguments.read(settings.arguments(), catalog, log),
                supplied.read(log),
                vault,
                Loads.NONE);

        Set<ObjectName> chosen =
                BuildOrder.withDependencies(scope.stream().map(Definition::name).toList(), unloaded::companions);
        // Models of earlier scopes share YAML files, macros and upstream models with this one, so they are made again.
        Set<ObjectName> wanted = BuildOrder.withDependencies(
                catalog.objects().stream()
                        .map(Definition::name)
                        .filter(object -> chosen.contains(object) || models.isRecorded(object))
                        .toList(),
                unloaded::companions);
        Plan plan = unloaded.with(LoadPlanner.plan(
                unloaded,
                catalog.objects().stream()
                        .filter(object -> wanted.contains(object.name()))
                        .toList(),
                settings,
                log));
        Set<ObjectName> inScope = BuildOrder.withDependencies(chosen, plan::companions);
        BuildOrder order = new BuildOrder(wanted, plan::dependencies, unloaded::isLanded);
        Map<ObjectName, Outcome> outcomes = new Compilation(plan, order, settings.options(), log).run();
        Assembly assembly = new Assembly(plan, project, outcomes, inScope, materializations);
        Background<ProjectFiles> layout = Background.start(assembly::files);

        Map<ObjectName, Outcome> ofScope = new LinkedHashMap<>();
        catalog.objects().stream()
                .map(Definition::name)
                .filter(inScope::contains)
                .forEach(object -> ofScope.put(object, outcomes.get(object)));
        Conversion conversion = new Accounts(plan, project, assembly).of(ofScope, scope);
        List<Listing> listings = listings(plan, ofScope);
        ProjectFiles files = layout.get();
        warnOfClashes(plan, files, log);
        List<RootCause> causes = new RefusalReport(catalog::displayName, supplied::howToSupply, log).write(ofScope);
        Map<String, String> texts = new LinkedHashMap<>(files.files());
        texts.putAll(assembly.vault().documents());
        texts.putAll(plan.loads().scripts());
        Map<String, String> editable = new TreeMap<>(assembly.vault().editable());
        editable.putAll(plan.loads().editable());
        Details details = new Details(
                Details.FORMAT_VERSION, listings, causes, assembly.vault().diagram());
        return new Draft(conversion, details, project, texts, editable, models.records());
    }

    private static List<Listing> listings(Plan plan, Map<ObjectName, Outcome> outcomes) {
        List<Listing> listings = new ArrayList<>();
        outcomes.forEach((object, outcome) -> listings.add(Listing.of(
                plan.catalog().displayName(object),
                plan.definition(object).span(),
                outcome instanceof Outcome.Converted converted
                        ? plan.loads().rules(object, converted.compiled())
                        : List.of())));
        return listings;
    }

    private static @Nullable Vault vault(Catalog catalog, ConvertSettings settings, DbtProject project, Log log) {
        if (settings.layering() == Layering.MEDALLION) {
            if (project.ledger().owns(VaultDiagram.FILE)) {
                log.warn("The project was a Data Vault, whose models are now removed. To have them back, convert with"
                        + " -Dsnowmig.layering=data-vault.");
            }
            return null;
        }
        ObjectLookup tables = new ObjectLookup(catalog, definition -> definition.kind() == ObjectKind.TABLE);
        return new Vault(catalog, settings.project(), project, tables::find, log);
    }

    private static void warnOfClashes(Plan plan, ProjectFiles files, Log log) {
        for (String model : plan.models().clashes()) {
            log.warn("The project has its own model " + model + ", so snowmig's gets a longer name.");
        }
        for (String source : plan.sources().clashes()) {
            log.warn("The project has its own source " + source + ", so snowmig's is named mssql_" + source + ".");
        }
        files.clashes().forEach(log::warn);
    }
}
