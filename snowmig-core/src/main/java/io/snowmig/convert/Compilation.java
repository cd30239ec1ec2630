package io.snowmig.convert;

import io.snowmig.bind.Options;
import io.snowmig.bind.Upstream;
import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectKind;
import io.snowmig.catalog.ObjectName;
import io.snowmig.compile.Compiled;
import io.snowmig.compile.ModelCompiler;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.layer.Layer;
import io.snowmig.result.ModelColumn;
import io.snowmig.threads.Workers;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Compiles objects in parallel, a wave at a time. Results are shared only between waves, so that no object sees more
 * or less by the timing of threads.
 */
final class Compilation {

    private static final int LONGEST_CYCLE_SHOWN = 10;

    private final Plan plan;
    private final BuildOrder order;
    private final Log log;
    private final ModelCompiler compiler;
    private final ModelCompiler tableCompiler;
    private final Map<ObjectName, Outcome> outcomes = new LinkedHashMap<>();
    private final Map<ObjectName, Upstream.Built> built = new HashMap<>();
    private final Map<ObjectName, Upstream.Built> staged = new HashMap<>();

    Compilation(Plan plan, BuildOrder order, Options options, Log log) {
        this.plan = plan;
        this.order = order;
        this.log = log;
        this.compiler = new ModelCompiler(plan.catalog(), options, name -> Optional.ofNullable(built.get(name)));
        // A computed column feeds the vault, so it cannot read what comes out of it.
        this.tableCompiler = plan.vault() == null
                ? compiler
                : new ModelCompiler(plan.catalog(), options, name -> Optional.ofNullable(staged.get(name)));
    }

    /** Each object comes after those that it depends on. */
    Map<ObjectName, Outcome> run() {
        try (Workers workers = new Workers()) {
            for (List<ObjectName> wave : order.waves()) {
                List<Outcome> finished = workers.each(wave, object -> outcome(plan.definition(object)));
                for (int i = 0; i < wave.size(); i++) {
                    share(plan.definition(wave.get(i)), finished.get(i));
                }
            }
        }
        return outcomes;
    }

    private void share(Definition definition, Outcome outcome) {
        ObjectName object = definition.name();
        outcomes.put(object, outcome);
        if (outcome instanceof Outcome.Converted converted && isRelation(definition)) {
            List<ModelColumn> columns = converted.compiled().models().get(0).columns();
            LoadedTable loaded = plan.loads().tables().get(object);
            built.put(
                    object,
                    new Upstream.Built(
                            plan.readThrough(object),
                            loaded == null
                                    ? columns
                                    : loaded.model().compiled().model().columns()));
            if (plan.isLanded(object)) {
                staged.put(object, new Upstream.Built(plan.models().of(object), columns));
            }
        }
    }

    private Outcome outcome(Definition definition) {
        ObjectName object = definition.name();
        if (definition instanceof Definition.Broken broken && !plan.supplied().containsKey(object)) {
            return new Outcome.Refused(
                    broken.findings(), object, broken.findings().get(0));
        }
        Outcome settled = plan.loads().procedures().get(object);
        if (settled != null) {
            // Of a view that is refused, a load knows only that much.
            boolean lacksCause = settled instanceof Outcome.Refused refused
                    && refused.root().equals(object)
                    && refused.cause().code() == Code.DEPENDENCY_REFUSED;
            return lacksCause ? withDependencies(definition, settled) : settled;
        }
        Optional<List<ObjectName>> cycle = order.cycle(object);
        if (cycle.isPresent()) {
            return refused(definition, Code.DEPENDENCY_CYCLE, describe(cycle.get()));
        }
        Outcome own = attempt(definition);
        return plan.isLanded(object) || plan.loads().fills(object) ? own : withDependencies(definition, own);
    }

    private Outcome attempt(Definition definition) {
        try {
            return new Outcome.Converted(Faults.refusing(definition, log, () -> compile(definition)));
        } catch (Refusal refusal) {
            return new Outcome.Refused(definition.name(), refusal.finding(definition.span()));
        }
    }

    private Compiled compile(Definition definition) {
        ObjectName object = definition.name();
        SuppliedModel supplied = plan.supplied().get(object);
        if (supplied != null) {
            return supplied.compiled();
        }
        if (definition instanceof Definition.Table table) {
            return tableCompiler.table(table, plan.sources().of(object).reference());
        }
        if (definition instanceof Definition.Module module) {
            String model = Layer.of(module.kind()).isPresent() ? plan.models().of(object) : "";
            return module.kind() == ObjectKind.PROCEDURE
                    ? compiler.report(
                            module,
                            model,
                            plan.arguments().getOrDefault(object, Map.of()),
                            plan.loads().ignored())
                    : compiler.module(module, model, Map.of());
        }
        if (definition.kind() == ObjectKind.SECURITY_POLICY) {
            throw new Refusal(
                    definition.span(),
                    Code.UNSUPPORTED_OBJECT,
                    "A security policy is not converted: the models show every row to every reader.");
        }
        // A synonym or type is resolved where it is used.
        List<Finding> notes = definition.kind() == ObjectKind.SEQUENCE
                ? List.of(Finding.at(
                        definition.span(), Code.LEFT_OUT, "A sequence has no model. Landed tables keep its values."))
                : List.of();
        return new Compiled(List.of(), List.of(), notes);
    }

    /** An object's own fault says more than a dependency's, so it is kept. */
    private Outcome withDependencies(Definition definition, Outcome own) {
        for (ObjectName dependency : order.dependencies(definition.name())) {
            if (outcomes.get(dependency) instanceof Outcome.Refused blocker
                    && isBlocked(definition, own, plan.definition(dependency), blocker)) {
                return blocked(definition, own, dependency, blocker);
            }
        }
        return own;
    }

    /** A routine is inlined, so one that is refused by itself may still serve a caller, which then compiles. */
    private boolean isBlocked(Definition definition, Outcome own, Definition dependency, Outcome.Refused blocker) {
        if (own instanceof Outcome.Refused refused) {
            Finding fault = refused.cause();
            return fault.code() == Code.DEPENDENCY_REFUSED
                    || fault.equals(blocker.cause())
                    || (fault.code() == Code.LIMIT_EXCEEDED && blocker.cause().code() == Code.DEPENDENCY_CYCLE);
        }
        // A procedure that converts has written out what it needs of a refused view.
        boolean writtenOut = definition.kind() == ObjectKind.PROCEDURE && dependency.kind() == ObjectKind.VIEW;
        return (isRelation(dependency) && !writtenOut)
                || dependency instanceof Definition.Broken
                || plan.supplied().containsKey(definition.name());
    }

    private Outcome blocked(Definition definition, Outcome own, ObjectName dependency, Outcome.Refused blocker) {
        Finding cause = blocker.cause();
        String message =
                "It depends on " + name(dependency) + ", which is refused. " + blocker.rootCause(name(blocker.root()));
        Finding place =
                own instanceof Outcome.Refused refused && refused.cause().code() == Code.DEPENDENCY_REFUSED
                        ? refused.cause()
                        : Finding.at(definition.span(), Code.DEPENDENCY_REFUSED, message);
        Finding finding = new Finding(
                place.code(), message, place.file(), place.line(), place.column(), place.sourceLine(), place.advice());
        return new Outcome.Refused(List.of(finding), blocker.root(), cause);
    }

    private String describe(List<ObjectName> cycle) {
        String path = cycle.stream().limit(LONGEST_CYCLE_SHOWN).map(this::name).collect(Collectors.joining(" -> "));
        String rest = cycle.size() > LONGEST_CYCLE_SHOWN ? " -> " + (cycle.size() - LONGEST_CYCLE_SHOWN) + " more" : "";
        return "No order can build objects that depend on each other: " + path + rest + " -> " + name(cycle.get(0))
                + ".";
    }

    private static Outcome refused(Definition definition, Code code, String message) {
        return new Outcome.Refused(definition.name(), Finding.at(definition.span(), code, message));
    }

    private static boolean isRelation(Definition definition) {
        return definition.kind() == ObjectKind.TABLE || definition.kind() == ObjectKind.VIEW;
    }

    private String name(ObjectName object) {
        return plan.catalog().displayName(object);
    }
}
