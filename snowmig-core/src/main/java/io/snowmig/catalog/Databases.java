package io.snowmig.catalog;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.read.DottedName;
import io.snowmig.read.Script;
import io.snowmig.read.SqlProject;
import io.snowmig.read.Step;
import io.snowmig.tree.Ddl;
import io.snowmig.type.Collation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The estate's databases: which one a file without USE belongs to, and their collations. */
final class Databases {
    /** Holds the files that could belong to any of several databases. */
    private static final String UNPLACED = "default";

    private final Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> collations = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> byScript = new HashMap<>();
    private final Map<String, Set<ObjectName>> defined = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> created = Names.caseless();
    private final Set<String> projects = Names.caseless();
    private final Collation fallback;
    private final List<Finding> findings;
    private final Map<String, String> byFolder;
    private final List<String> homes;

    /** The only database that scripts name, if there is one. */
    private final @Nullable String sole;

    /** {@code exported} names the database if no script does. */
    Databases(List<Declarations> scripts, @Nullable String collation, String exported, List<Finding> findings) {
        this.fallback =
                collation == null ? Collation.SERVER_DEFAULT : new Collation(collation, Collation.Label.DEFAULT);
        this.findings = findings;
        scripts.forEach(this::survey);
        Set<String> named = Names.caseless();
        Stream.of(defined.keySet(), projects, created)
                .flatMap(Set::stream)
                .filter(name -> !Names.isSystemDatabase(name))
                .forEach(named::add);
        this.byFolder = DatabaseFolders.of(scripts, named);
        List<String> stated = homes(exported);
        scripts.forEach(this::surveyFolder);
        this.homes = Stream.concat(
                        byFolder.isEmpty() || !named.isEmpty() ? stated.stream() : Stream.empty(),
                        byFolder.values().stream().filter(defined::containsKey).sorted())
                .distinct()
                .toList();
        this.sole = stated.size() == 1 && homes.contains(stated.get(0)) ? stated.get(0) : null;
        for (Declarations script : scripts) {
            String database = spelling(place(script));
            byScript.put(script.script().name(), database);
            SqlProject project = script.script().project();
            if (project != null && project.collation() != null) {
                collations.putIfAbsent(database, project.collation());
            }
        }
        // ALTER DATABASE CURRENT needs the files placed.
        for (Declarations script : scripts) {
            for (Step step : script.steps()) {
                if (step.statement() instanceof Ddl.Database database && database.collation() != null) {
                    String name = isCurrent(database.name())
                            ? of(script.script(), step.session().database())
                            : database.name();
                    collations.put(name, database.collation());
                }
            }
        }
    }

    /** The database in which a statement runs, given the USE before it. */
    String of(Script script, @Nullable String used) {
        return used == null ? byScript.getOrDefault(script.name(), homes.get(0)) : spelling(used);
    }

    /** The user databases. The only one may have no name. */
    List<String> homes() {
        return homes;
    }

    Collation collation(String database) {
        String name = collations.get(database);
        return name == null ? fallback : new Collation(name, Collation.Label.DEFAULT);
    }

    String spelling(String database) {
        return spellings.getOrDefault(database, database);
    }

    private void survey(Declarations script) {
        SqlProject project = script.script().project();
        if (project != null) {
            projects.add(project.database());
        }
        for (Step step : script.steps()) {
            List<String> name = Declarations.definedName(step.statement());
            String database = Names.part(
                    name, 3, Objects.requireNonNullElse(step.session().database(), ""));
            if (step.statement() instanceof Ddl.Database stated && !isCurrent(stated.name())) {
                created.add(stated.name());
                spellings.put(stated.name(), stated.name());
            } else if (!DottedName.isTransient(name) && !database.isEmpty()) {
                defined.computeIfAbsent(database, key -> new HashSet<>()).add(Names.qualify(name, database));
                spellings.merge(
                        database,
                        database,
                        (one, other) -> created.contains(one) || one.compareTo(other) < 0 ? one : other);
            }
        }
    }

    private void surveyFolder(Declarations script) {
        String database = byFolder.get(script.script().name());
        for (Step step : script.steps()) {
            List<String> name = Declarations.definedName(step.statement());
            if (database == null || DottedName.isTransient(name)) {
                continue;
            }
            if (spellings.putIfAbsent(database, database) == null) {
                findings.add(Finding.at(
                        step.statement().span(),
                        Code.UNKNOWN_DATABASE,
                        "The scripts in the folder " + database
                                + " name no database, so they are read as one of that name."));
            }
            defined.computeIfAbsent(database, key -> new HashSet<>()).add(Names.qualify(name, database));
        }
    }

    private List<String> homes(String exported) {
        Set<String> defining = Names.caseless();
        defining.addAll(defined.keySet());
        if (projects.size() > 1) {
            defining.addAll(projects);
        }
        for (Set<String> names : List.of(defining, projects, created)) {
            List<String> user = names.stream()
                    .filter(name -> !Names.isSystemDatabase(name))
                    .map(this::spelling)
                    .toList();
            if (!user.isEmpty()) {
                return user;
            }
        }
        return defining.isEmpty() ? List.of(exported) : List.copyOf(defining);
    }

    private String place(Declarations script) {
        SqlProject project = script.script().project();
        String known = byFolder.getOrDefault(script.script().name(), sole);
        if (known != null) {
            return known;
        }
        if (project != null) {
            return project.database();
        }

        List<String> folders =
                List.of(script.script().name().replaceFirst("\\.\\w+$", "").split("/"));
        List<String> likely = homes.stream()
                .filter(home -> folders.stream().anyMatch(home::equalsIgnoreCase))
                .toList();
        List<Step> unplaced = script.steps().stream()
                .filter(step -> step.session().database() == null)
                .toList();
        if (likely.size() != 1) {
            List<List<String>> used = usedNames(script, unplaced);
            likely = homes.stream()
                    .filter(home -> used.stream()
                            .anyMatch(name -> name.size() < 3
                                    && defined.getOrDefault(home, Set.of()).contains(Names.qualify(name, home))))
                    .toList();
        }
        if (likely.size() == 1) {
            return likely.get(0);
        }
        unplaced.stream()
                .filter(step -> isUnqualified(Declarations.definedName(step.statement()))
                        || isUnqualified(TableDraft.alteredName(step.statement())))
                .findFirst()
                .ifPresent(step -> findings.add(Finding.at(
                        step.statement().span(),
                        Code.UNKNOWN_DATABASE,
                        "The file has no USE, and could belong to " + String.join(" or ", homes)
                                + ". It is read as the database " + UNPLACED + ".")));
        return UNPLACED;
    }

    private static List<List<String>> usedNames(Declarations script, List<Step> steps) {
        List<List<String>> names = new ArrayList<>();
        script.written().stream()
                .filter(written -> written.database() == null)
                .forEach(written -> names.add(written.name()));
        for (Step step : steps) {
            names.add(TableDraft.alteredName(step.statement()));
            References.of(step.statement()).stream()
                    .filter(reference -> reference.role() != References.Role.CREATE)
                    .forEach(reference -> names.add(reference.name()));
        }
        return names;
    }

    private static boolean isUnqualified(List<String> name) {
        return !DottedName.isTransient(name) && name.size() < 3;
    }

    private static boolean isCurrent(String database) {
        return database.isEmpty() || database.contains("$(");
    }
}
