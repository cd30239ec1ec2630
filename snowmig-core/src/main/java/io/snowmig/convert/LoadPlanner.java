package io.snowmig.convert;

import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectKind;
import io.snowmig.catalog.ObjectName;
import io.snowmig.compile.Compiled;
import io.snowmig.compile.CompiledLoad;
import io.snowmig.compile.LoadModel;
import io.snowmig.compile.Model;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.Span;
import io.snowmig.load.Logs;
import io.snowmig.load.OrderFile;
import io.snowmig.load.RunningText;
import io.snowmig.load.Schedule;
import io.snowmig.load.Scheduler;
import io.snowmig.load.SingleRows;
import io.snowmig.load.Survey;
import io.snowmig.load.Write;
import io.snowmig.threads.Workers;
import io.snowmig.tree.Rewriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Settles which procedures one build runs, and in which order. It compiles them again until no more are refused. */
final class LoadPlanner {
    private final LoadInputs inputs;
    private final Survey survey;
    private final OrderFile file;
    private final List<ObjectName> procedures;
    private final Set<ObjectName> logs;
    private final Set<ObjectName> ignored;
    private final Set<ObjectName> loads = new LinkedHashSet<>();
    private final Set<List<ObjectName>> idle = new HashSet<>();
    private final Set<ObjectName> probed = new HashSet<>();
    private final LoadRefusals refusals;

    private final Lessons lessons;
    private final Set<ObjectName> doubtful;

    /**
     * What one attempt learns for the next.
     *
     * @param needed tables that were taken for logs, and turned out to reach another table or a result
     * @param givenUp doubtful logs that cannot be models. They stay with SQL Server, and block no load.
     */
    private record Lessons(Set<ObjectName> needed, Set<ObjectName> givenUp) {}

    private LoadPlanner(LoadInputs inputs, List<Definition> objects, OrderFile file, Lessons lessons) {
        this.inputs = inputs;
        this.survey = inputs.survey();
        this.file = file;
        this.lessons = lessons;
        this.procedures = objects.stream()
                .filter(object -> object.kind() == ObjectKind.PROCEDURE)
                .map(Definition::name)
                .toList();
        this.ignored = new HashSet<>(inputs.options().ignored());
        ignored.addAll(inputs.plan().supplied().keySet());
        Logs found = Logs.find(survey, objects, lessons.needed());
        this.logs = new LinkedHashSet<>(found.pure());
        this.doubtful = new LinkedHashSet<>(found.doubtful());
        doubtful.removeAll(ignored);
        doubtful.stream().filter(lessons.givenUp()::contains).forEach(logs::add);
        logs.removeAll(ignored);
        logs.addAll(histories(logs));
        ignored.addAll(histories(ignored));
        ignored.addAll(logs);
        procedures.stream()
                .filter(each -> !ignored.containsAll(survey.writes(each).keySet()))
                .forEach(loads::add);
        this.refusals = new LoadRefusals(inputs, loads, ignored, lessons.needed());
    }

    private List<ObjectName> histories(Set<ObjectName> tables) {
        return tables.stream()
                .flatMap(name -> survey.catalog().find(name).stream())
                .flatMap(object -> object instanceof Definition.Table table && table.temporal() != null
                        ? Stream.ofNullable(table.temporal().history())
                        : Stream.empty())
                .filter(history -> !inputs.writesTo(history).isEmpty())
                .toList();
    }

    /** @param objects all that are converted */
    static Loads plan(Plan plan, List<Definition> objects, ConvertSettings settings, Log log) {
        ObjectLookup lookup = new ObjectLookup(plan.catalog(), object -> object.kind() == ObjectKind.PROCEDURE);
        OrderFile file = new OrderFile(settings.project(), lookup::find, log);
        return Workers.run(() -> {
            LoadInputs inputs = new LoadInputs(plan, objects, settings, log);
            Lessons lessons = new Lessons(new HashSet<>(), new HashSet<>());
            Optional<Loads> settled = Optional.empty();
            while (settled.isEmpty()) {
                settled = new LoadPlanner(inputs, objects, file, lessons).settle();
            }
            return settled.get();
        });
    }

    /** Empty if it has learnt more of which tables are logs. */
    private Optional<Loads> settle() {
        file.never().stream()
                .filter(loads::contains)
                .forEach(load -> refusals.stop(load, Code.NEVER_RUN, "It is marked never in " + OrderFile.NAME + "."));
        List<ObjectName> roots = roots();
        refusals.refuseByText();
        int knownNeeded = lessons.needed().size();
        Schedule proposed = null;
        while (!givesUpLogs()) {
            int before = refusals.size() + idle.size();
            RunningText text = refusals.runningText();
            Survey running = new Survey(text.catalog());
            Schedule schedule = proposed != null
                    ? proposed
                    : Scheduler.derive(running, roots, file.settled(), table -> !ignored.contains(table));
            LoadPass pass = pass(running, schedule.order());
            if (lessons.needed().size() > knownNeeded) {
                break;
            }
            refusals.spread(schedule.order());
            if (refusals.size() + idle.size() == before && proposed == null) {
                // Only now, so that a load's own fault is reported first, and a refused one is nobody's rival.
                proposed = schedule.withRefused(
                        roots.stream().filter(load -> !isLive(load, running)).toList());
                schedule.unsettled()
                        .forEach((load, why) -> refusals.stop(
                                load, Code.LOAD_ORDER, why + " The order changes the result, and cannot be derived."));
                refusals.spread(schedule.order());
            }
            if (refusals.size() + idle.size() == before && proposed != null) {
                return Optional.of(finish(pass, running, proposed, text.consumed()));
            }
        }
        return Optional.empty();
    }

    private boolean isLive(ObjectName load, Survey running) {
        return !refusals.isStopped(load)
                && !(refusals.has(load)
                        && ignored.containsAll(running.writes(load).keySet()));
    }

    private boolean givesUpLogs() {
        return lessons.givenUp()
                .addAll(doubtful.stream()
                        .filter(table -> !logs.contains(table)
                                && inputs.writesTo(table).stream().anyMatch(refusals::isOutside))
                        .toList());
    }

    /** The loads that no other calls. An application's procedure is none, so what it calls may be. */
    private List<ObjectName> roots() {
        SingleRows rows = new SingleRows(survey);
        Set<ObjectName> candidates = new LinkedHashSet<>(loads);
        candidates.removeIf(refusals::isStopped);
        Set<ObjectName> ordered = Set.copyOf(file.settled());
        while (true) {
            Set<ObjectName> called = new HashSet<>();
            List<ObjectName> roots = new ArrayList<>();
            candidates.forEach(load -> survey.calls(load).stream()
                    .map(Survey.Call::callee)
                    .filter(callee -> !callee.equals(load))
                    .forEach(called::add));
            candidates.stream().filter(load -> !called.contains(load)).forEach(roots::add);
            List<ObjectName> applications = roots.stream()
                    .filter(root -> !ordered.contains(root)
                            && rows.isApplicationProcedure(root, table -> !ignored.contains(table)))
                    .toList();
            if (applications.isEmpty()) {
                roots.forEach(root -> candidates.removeAll(survey.reached(root)));
                candidates.forEach(load -> refusals.stop(
                        load, Code.DEPENDENCY_CYCLE, "It is called only by procedures that call each other."));
                return roots;
            }
            applications.forEach(root -> refusals.stop(
                    root,
                    Code.APPLICATION_PROCEDURE,
                    "It writes the rows that its caller gives or picks, call by call, which is no load."));
            applications.forEach(candidates::remove);
        }
    }

    private LoadPass pass(Survey running, List<ObjectName> order) {
        List<ObjectName> live =
                order.stream().filter(load -> isLive(load, running)).toList();
        LoadPass pass = new LoadPass(new LoadPass.Setting(inputs, running, ignored, logs, Set.copyOf(idle)), live);
        for (ObjectName load : live) {
            pass.run(load);
            Finding fault = pass.failed.get(load);
            if (fault != null && !isAtLog(fault)) {
                blame(load, fault, pass, running);
            }
        }
        idle.addAll(pass.idle);
        return pass;
    }

    /** Refuses the callees that fail by themselves too; if none does, the fault is the load's own. */
    private void blame(ObjectName load, Finding fault, LoadPass pass, Survey running) {
        Set<ObjectName> failing = new LinkedHashSet<>();
        for (ObjectName callee : running.reached(load)) {
            if (!callee.equals(load)
                    && loads.contains(callee)
                    && !refusals.has(callee)
                    && probed.add(callee)
                    && pass.probe(callee) == null
                    && !lacksCallersTable(Objects.requireNonNull(pass.failed.get(callee)))) {
                if (!isAtLog(Objects.requireNonNull(pass.failed.get(callee)))) {
                    failing.add(callee);
                }
                probed.remove(callee);
            }
        }
        failing.stream()
                .filter(callee -> running.reached(callee).stream()
                        .noneMatch(other -> !other.equals(callee)
                                && failing.contains(other)
                                && !running.reached(other).contains(callee)))
                .forEach(callee -> refusals.refuse(callee, Objects.requireNonNull(pass.failed.get(callee))));
        if (failing.isEmpty() && !refusals.has(load)) {
            refusals.refuse(load, fault);
        } else if (failing.isEmpty()) {
            refusals.stop(load, fault);
        }
    }

    private static boolean lacksCallersTable(Finding fault) {
        return fault.code() == Code.MISSING_OBJECT && fault.message().startsWith("#");
    }

    /** If so, the next attempt treats that log otherwise. */
    private boolean isAtLog(Finding fault) {
        for (ObjectName log : logs) {
            for (Write write : inputs.writesTo(log)) {
                Span span = write.statement().span();
                if (fault.line() == span.line()
                        && fault.column() == span.column()
                        && fault.file().equals(span.file().path())) {
                    lessons.needed().add(log);
                    return true;
                }
            }
        }
        return refusals.leavesOutLogWrite(fault);
    }

    private Loads finish(LoadPass pass, Survey running, Schedule schedule, Set<ObjectName> consumed) {
        Map<ObjectName, LoadedTable> tables = pass.tables();
        LoadNotes notes = new LoadNotes(inputs, refusals, file.never());
        notes.ofTables(tables, logs, Set.copyOf(doubtful), ignored, consumed);
        Map<ObjectName, Outcome> outcomes = new LinkedHashMap<>();
        Map<ObjectName, List<ObjectName>> written = new HashMap<>();
        Map<ObjectName, List<NamedModel>> helpers = new HashMap<>();
        Map<String, List<Finding>> byFile = pass.compiled.values().stream()
                .flatMap(load -> load.findings().stream())
                .distinct()
                .collect(Collectors.groupingBy(Finding::file));
        for (ObjectName procedure : procedures) {
            Definition definition = inputs.plan().definition(procedure);
            CompiledLoad compiled = pass.compiled.get(procedure);
            helpers.put(procedure, pass.helpers(procedure));
            if (!(definition instanceof Definition.Module)
                    || inputs.plan().supplied().containsKey(procedure)) {
                continue;
            }
            if (refusals.of(procedure).isPresent()) {
                outcomes.put(procedure, refusals.of(procedure).get());
            } else if (loads.contains(procedure)) {
                List<Model> results = compiled == null ? List.of() : Rewriter.map(compiled.results(), LoadModel::model);
                outcomes.put(
                        procedure,
                        new Outcome.Converted(new Compiled(
                                results,
                                List.of(),
                                compiled == null ? within(definition, byFile) : compiled.findings())));
                written.put(
                        procedure,
                        running.writes(procedure).keySet().stream()
                                .filter(tables::containsKey)
                                .toList());
            } else if (!survey.writes(procedure).isEmpty() && !survey.returnsRows(procedure)) {
                CompiledLoad alone = pass.probe(procedure);
                outcomes.put(
                        procedure,
                        alone == null
                                ? new Outcome.Refused(procedure, Objects.requireNonNull(pass.failed.get(procedure)))
                                : new Outcome.Converted(new Compiled(
                                        List.of(),
                                        List.of(),
                                        List.of(Finding.at(
                                                definition.span(),
                                                Code.LEFT_OUT,
                                                "All its writes are left out, so it has no model.")))));
            }
        }
        inputs.options().warnOfUnused(tables.values(), inputs.log());
        Map<String, String> editable = file.with(schedule, inputs.plan().catalog()::displayName)
                .map(text -> Map.of(OrderFile.NAME, text))
                .orElse(Map.of());
        return new Loads(
                outcomes, written, helpers, tables, notes.findings(), Set.copyOf(ignored), notes.scripts(), editable);
    }

    /** The findings of its callers' runs that stand in a procedure's own text. */
    private static List<Finding> within(Definition procedure, Map<String, List<Finding>> byFile) {
        Span span = procedure.span();
        int lastLine = span.file().line(span.end());
        return byFile.getOrDefault(span.file().path(), List.of()).stream()
                .filter(finding -> finding.line() >= span.line() && finding.line() <= lastLine)
                .toList();
    }
}
