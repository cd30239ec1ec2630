package io.snowmig.replatform.folder;

import io.snowmig.dbt.SqlNames;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.lex.Token;
import io.snowmig.lex.TokenKind;
import io.snowmig.naming.Identifiers;
import io.snowmig.read.Workers;
import io.snowmig.replatform.script.Command;
import io.snowmig.replatform.script.Execution;
import io.snowmig.replatform.script.Name;
import io.snowmig.replatform.script.Procedure;
import io.snowmig.replatform.script.Script;
import io.snowmig.replatform.script.SqlText;
import io.snowmig.replatform.script.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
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
    private final Map<String, List<Procedure>> proceduresByName;
    private final Map<DataFlow, List<Execution>> executions = new HashMap<>();
    /** Those that are only ever executed by their name in quotes, which is then case-sensitive. */
    private final Set<DataFlow> quoted = new HashSet<>();

    private final Set<String> called = new HashSet<>();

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
        proceduresByName = scripts.stream()
                .flatMap(script -> script.procedures().stream())
                .collect(Collectors.groupingBy(procedure -> procedure.name().stored()));
        linkExecutions();
        scripts.forEach(script -> noteCalls(script.sql()));
        packages.forEach(each -> each.neverRun().forEach(script -> noteCalls(script.sql())));
        projects.forEach(project -> project.sqlFiles().forEach(file -> noteCalls(file.sql())));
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

    /** A string counts here: a procedure that dynamic SQL may call has to stay one. */
    private void noteCalls(SqlText sql) {
        for (int at = 0; at < sql.size(); at++) {
            Token token = sql.at(at);
            if (token.is("CALL")) {
                sql.name(at + 1).ifPresent(name -> called.add(name.stored()));
            } else if (token.kind() == TokenKind.STRING
                    && token.text().stripLeading().regionMatches(true, 0, "CALL ", 0, 5)) {
                noteCalls(SqlText.of(new SourceFile("", token.text())));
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

    public List<Procedure> procedures(Name name) {
        return proceduresByName.getOrDefault(name.stored(), List.of());
    }

    public boolean isCalled(Procedure procedure) {
        return called.contains(procedure.name().stored());
    }

    /** The projects that a statement executes, itself or through the procedures that it calls, in that order. */
    public List<Execution> reached(Command command, Predicate<Procedure> through) {
        List<Execution> reached = new ArrayList<>();
        collect(command, through, new HashSet<>(), reached);
        return reached;
    }

    private void collect(Command command, Predicate<Procedure> through, Set<Command> seen, List<Execution> reached) {
        if (seen.add(command)) {
            reached.addAll(command.executions());
            command.calls().stream()
                    .flatMap(name -> procedures(name).stream())
                    .filter(through)
                    .forEach(procedure -> collect(procedure.command(), through, seen, reached));
        }
    }

    public List<DataFlow> projectsRunBy(Command command) {
        return reached(command, procedure -> true).stream()
                .flatMap(execution -> projects(execution.project()).stream())
                .distinct()
                .toList();
    }

    /** In the order in which tasks run them; then those of procedures; then the rest. */
    public List<DataFlow> projectsInRunOrder() {
        Stream<Command> runners = Stream.concat(
                graph.order().stream().map(Task::command),
                scripts.stream().flatMap(script -> script.procedures().stream()).map(Procedure::command));
        return Stream.concat(runners.flatMap(command -> projectsRunBy(command).stream()), projects.stream())
                .distinct()
                .toList();
    }
}
