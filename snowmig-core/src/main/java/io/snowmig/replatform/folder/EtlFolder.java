package io.snowmig.replatform.folder;

import io.snowmig.dbt.SqlNames;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.naming.Identifiers;
import io.snowmig.replatform.script.Command;
import io.snowmig.replatform.script.Execution;
import io.snowmig.replatform.script.Name;
import io.snowmig.replatform.script.Procedure;
import io.snowmig.replatform.script.Script;
import io.snowmig.replatform.script.Task;
import io.snowmig.threads.Workers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A whole Replatform folder, read for one destination. */
public final class EtlFolder {
    static final String NOT_TEXT = "It cannot be read, or is not text in one encoding. Save it as UTF-8";

    private final Contents contents;
    private final Destination destination;
    private final List<EtlPackage> packages;
    private final List<Script> shared;
    private final List<Script> scripts;
    private final List<DataFlow> projects;
    private final TaskGraph graph;
    private final Map<String, List<DataFlow>> projectsByName;
    private final CallGraph calls;
    private final Map<DataFlow, List<Execution>> executions = new HashMap<>();
    /** Those that are only ever executed by their name in quotes, which is then case-sensitive. */
    private final Set<DataFlow> quoted = new HashSet<>();

    public EtlFolder(Contents contents, Destination destination) {
        this.contents = contents;
        this.destination = destination;
        Map<Boolean, List<String>> folders = contents.folders("").stream()
                .collect(Collectors.partitioningBy(name -> EtlRoot.SHARED.contains(name.toLowerCase(Locale.ROOT))));
        packages = Workers.map(folders.getOrDefault(false, List.of()), name -> EtlPackage.read(contents, name)).stream()
                .flatMap(Optional::stream)
                .toList();
        shared = folders.getOrDefault(true, List.of()).stream()
                .flatMap(folder -> contents.under(folder, "sql").stream())
                .map(path -> script(contents, path))
                .toList();
        scripts = Stream.concat(shared.stream(), packages.stream().flatMap(each -> each.scripts().stream()))
                .toList();
        projects = packages.stream().flatMap(each -> each.projects().stream()).toList();
        graph = new TaskGraph(
                scripts.stream().flatMap(script -> script.tasks().stream()).toList(), destination);
        projectsByName = projects.stream().collect(Collectors.groupingBy(project -> SqlNames.stored(project.name())));
        calls = new CallGraph(
                scripts.stream().flatMap(script -> script.procedures().stream()).toList());
        linkExecutions();
        scripts.forEach(script -> calls.noteCalls(script.sql()));
        packages.forEach(each -> each.neverRun().forEach(script -> calls.noteCalls(script.sql())));
        projects.forEach(project -> project.sqlFiles().forEach(file -> calls.noteCalls(file.sql())));
    }

    static Script script(Contents contents, String path) {
        try {
            return Script.read(contents.read(path));
        } catch (SnowmigException e) {
            return Script.unreadable(path, NOT_TEXT);
        }
    }

    private void linkExecutions() {
        List<Execution> all =
                scripts.stream().flatMap(script -> script.executions().stream()).toList();
        Set<String> names =
                all.stream().map(execution -> execution.project().stored()).collect(Collectors.toSet());
        projects.stream()
                .filter(project ->
                        names.contains(project.folderName()) && !names.contains(SqlNames.stored(project.name())))
                .forEach(quoted::add);
        for (Execution execution : all) {
            for (DataFlow project : projects(execution.project())) {
                executions.computeIfAbsent(project, key -> new ArrayList<>()).add(execution);
            }
        }
    }

    public Contents contents() {
        return contents;
    }

    public Destination destination() {
        return destination;
    }

    public List<EtlPackage> packages() {
        return packages;
    }

    /** The files of etl_configuration and etl_instrumentation. */
    public List<Script> shared() {
        return shared;
    }

    /** Every script that is deployed. */
    public List<Script> scripts() {
        return scripts;
    }

    public List<DataFlow> projects() {
        return projects;
    }

    /** The projects that an EXECUTE DBT PROJECT means by this name: one, unless something is wrong. */
    public List<DataFlow> projects(Name name) {
        return projectsByName.getOrDefault(SqlNames.stored(Names.sanitized(name.stored())), List.of()).stream()
                .filter(project -> SqlNames.stored(sqlName(project)).equals(name.stored()))
                .toList();
    }

    /** The name to deploy a project under, as SQL spells it. */
    public String sqlName(DataFlow project) {
        return quoted.contains(project) ? Identifiers.quoted(project.folderName()) : project.name();
    }

    public TaskGraph graph() {
        return graph;
    }

    public List<Execution> executions(DataFlow project) {
        return executions.getOrDefault(project, List.of());
    }

    public CallGraph calls() {
        return calls;
    }

    public List<DataFlow> projectsRunBy(Stream<Command> commands) {
        return calls.reached(commands).stream()
                .flatMap(execution -> projects(execution.project()).stream())
                .distinct()
                .toList();
    }

    /** In the order in which tasks run them; then those of procedures; then the rest. */
    public List<DataFlow> projectsInRunOrder() {
        Stream<Command> runners = Stream.concat(
                graph.order().stream().map(Task::command),
                scripts.stream().flatMap(script -> script.procedures().stream()).map(Procedure::command));
        return Stream.concat(projectsRunBy(runners).stream(), projects.stream())
                .distinct()
                .toList();
    }
}
