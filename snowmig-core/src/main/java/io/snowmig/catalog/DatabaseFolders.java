package io.snowmig.catalog;

import io.snowmig.read.DottedName;
import io.snowmig.read.Script;
import io.snowmig.read.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Recognises scripts that name no database, but are kept in a folder for each. The sign is a three-part name whose
 * database is spelled like the folder that defines the object.
 */
final class DatabaseFolders {
    /** The repository, a database and one of its schemas may all have folders of one name. */
    private static final int LEVELS_TRIED = 3;

    private final List<Declarations> scripts;
    private final Set<String> named;
    private final Set<Script> unplaced = new HashSet<>();
    private final Map<ObjectName, List<Script>> definers = new HashMap<>();

    private DatabaseFolders(List<Declarations> scripts, Set<String> named) {
        this.scripts = scripts;
        this.named = named;
        for (Declarations script : scripts) {
            if (script.script().project() == null
                    && script.steps().stream().allMatch(step -> step.session().database() == null)) {
                unplaced.add(script.script());
            }
            for (Step step : script.steps()) {
                List<String> name = Declarations.definedName(step.statement());
                if (!DottedName.isTransient(name)) {
                    definers.computeIfAbsent(withinDatabase(name), key -> new ArrayList<>())
                            .add(script.script());
                }
            }
        }
    }

    /**
     * The database of each script that lies in such a folder, by the script's name. Empty for any other layout.
     *
     * @param named the databases that scripts or projects name
     */
    static Map<String, String> of(List<Declarations> scripts, Set<String> named) {
        return strangers(scripts, named).findAny().isEmpty() ? Map.of() : new DatabaseFolders(scripts, named).find();
    }

    /** The three-part names of databases that nothing else names. */
    private static Stream<List<String>> strangers(List<Declarations> scripts, Set<String> named) {
        return scripts.stream()
                .flatMap(DatabaseFolders::names)
                .filter(name -> name.size() == 3 && !named.contains(name.get(0)));
    }

    private Map<String, String> find() {
        Map<String, List<String>> signs = new TreeMap<>();
        strangers(scripts, named)
                .forEach(name -> definersOf(name).stream()
                        .filter(unplaced::contains)
                        .flatMap(script -> parentsOf(name.get(0), script).stream())
                        .distinct()
                        .forEach(parent -> signs.computeIfAbsent(parent, key -> new ArrayList<>())
                                .add(name.get(0))));
        return signs.entrySet().stream()
                .sorted(Comparator.comparing(level -> -level.getValue().size()))
                .limit(LEVELS_TRIED)
                .map(level -> divided(level.getKey(), level.getValue()))
                .filter(databases -> !databases.isEmpty())
                .findFirst()
                .orElse(Map.of());
    }

    /** Folders for schemas or for kinds of object give themselves away: short names lead from one to another. */
    private Map<String, String> divided(String parent, List<String> signs) {
        Set<String> signed = Names.caseless();
        signed.addAll(signs);
        Map<String, String> databases = new HashMap<>();
        for (Script script : unplaced) {
            String path = script.name();
            int end = path.startsWith(parent) ? path.indexOf('/', parent.length()) : -1;
            // Beside databases that are named, a folder without a sign of its own may belong to one of them.
            if (end >= 0 && (named.isEmpty() || signed.contains(path.substring(parent.length(), end)))) {
                databases.put(path, path.substring(parent.length(), end));
            }
        }
        long crossings = scripts.stream()
                .flatMap(script ->
                        names(script).filter(name -> name.size() < 3 && leaves(script.script(), name, databases)))
                .count();
        boolean several = definers.values().stream()
                        .flatMap(List::stream)
                        .map(script -> databases.get(script.name()))
                        .filter(Objects::nonNull)
                        .distinct()
                        .count()
                > 1;
        return (several || !named.isEmpty()) && crossings < signs.size() ? databases : Map.of();
    }

    private boolean leaves(Script user, List<String> name, Map<String, String> databases) {
        List<Script> found = definersOf(name);
        return !found.isEmpty()
                && found.stream()
                        .noneMatch(
                                definer -> Objects.equals(databases.get(definer.name()), databases.get(user.name())));
    }

    private List<Script> definersOf(List<String> name) {
        return definers.getOrDefault(withinDatabase(name), List.of());
    }

    /** The paths that lead to the script's folders of this name, each with its closing slash. */
    private static List<String> parentsOf(String folder, Script script) {
        List<String> parents = new ArrayList<>();
        String path = script.name();
        for (int start = 0, end; (end = path.indexOf('/', start)) >= 0; start = end + 1) {
            if (path.substring(start, end).equalsIgnoreCase(folder)) {
                parents.add(path.substring(0, start));
            }
        }
        return parents;
    }

    private static Stream<List<String>> names(Declarations script) {
        return script.references().values().stream().flatMap(List::stream).map(References.Reference::name);
    }

    private static ObjectName withinDatabase(List<String> name) {
        return Names.qualify(name.subList(Math.max(0, name.size() - 2), name.size()), "");
    }
}
