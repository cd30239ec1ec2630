package io.snowmig.live;

import io.snowmig.catalog.Definition;
import io.snowmig.catalog.EstateCatalog;
import io.snowmig.catalog.ObjectKind;
import io.snowmig.catalog.ObjectName;
import io.snowmig.catalog.References;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.extract.Extracts;
import io.snowmig.inventory.Estate;
import io.snowmig.inventory.ServedScripts;
import io.snowmig.read.Script;
import io.snowmig.read.SourceSettings;
import io.snowmig.result.Listing;
import io.snowmig.run.ResultFiles;
import io.snowmig.threads.Workers;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The estate of a live server: its database's objects, or those that the user's scripts use and lack. */
public final class ServerEstate {
    private final Server server;
    private final Path folder;
    private final String shownFolder;
    private final Log log;
    private final Map<ObjectName, ServerObject> taken = new LinkedHashMap<>();
    private final Deque<ServerObject> unread = new ArrayDeque<>();
    private final Set<ServerDatabase> databases = new LinkedHashSet<>();
    private @Nullable EstateCatalog scripted;

    /**
     * @param folder where the scripts are saved, so that the files and lines of findings can be looked up
     * @param shownFolder that folder as findings name it
     */
    public ServerEstate(Server server, Path folder, String shownFolder, Log log) {
        this.server = server;
        this.folder = folder;
        this.shownFolder = shownFolder.replace('\\', '/');
        this.log = log;
    }

    /** All of the URL's database, and what that uses of the server's other databases. */
    public Estate whole() {
        ServerDatabase home = server.home();
        if (home.objects().isEmpty() || Server.isSystem(home.name())) {
            throw new SnowmigException("The login sees no table, view, procedure or function of a user database in "
                    + home.name() + ". Name the database in snowmig.sourceUrl, as databaseName, and grant the login"
                    + " SELECT and VIEW DEFINITION on it.");
        }
        home.objects().forEach(this::take);
        takeWhatIsUsed();
        return counted(Estate.read(null, scripts(), log));
    }

    /** The user's scripts, whose definitions win, and the server's for what they use and lack. */
    public Estate around(SourceSettings settings) {
        Estate own = Estate.read(settings, log);
        EstateCatalog catalog = own.catalog();
        scripted = catalog;
        Set<String> names = catalog.objects().stream()
                .map(object -> object.name().database())
                .collect(Collectors.toCollection(() -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER)));
        if (names.size() == 1) {
            server.callHome(names.iterator().next());
        }
        for (Definition object : catalog.objects()) {
            catalog.references(object.name()).stream()
                    .filter(reference -> catalog.resolve(reference.name(), object.name())
                            .filter(found -> !(found instanceof Definition.Auxiliary))
                            .isEmpty())
                    .forEach(reference ->
                            server.resolve(reference.name(), object.name()).ifPresent(this::take));
        }
        takeWhatIsUsed();
        if (!taken.isEmpty()) {
            log.info("The server gives " + taken.size() + " definitions that the scripts use and lack");
        }
        return counted(taken.isEmpty() ? own : Estate.read(settings, scripts(), log));
    }

    private Estate counted(Estate estate) {
        Map<ObjectName, Long> rows = new HashMap<>();
        estate.catalog().objects().stream()
                .filter(object -> object.kind() == ObjectKind.TABLE)
                .forEach(table -> server.find(table.name()).ifPresent(found -> rows.put(table.name(), found.rows())));
        return estate.counted(rows);
    }

    private void take(ServerObject object) {
        if (!isScripted(object) && taken.putIfAbsent(object.name(), object) == null) {
            unread.add(object);
            databases.add(databaseOf(object));
        }
    }

    private boolean isScripted(ServerObject object) {
        ObjectName name = object.name();
        EstateCatalog catalog = scripted;
        return catalog != null
                && Stream.of(server.nameOf(databaseOf(object)), "")
                        .anyMatch(database -> catalog.find(new ObjectName(database, name.schema(), name.name()))
                                .isPresent());
    }

    private ServerDatabase databaseOf(ServerObject object) {
        return server.database(object.name().database()).orElseThrow();
    }

    private void takeWhatIsUsed() {
        while (!unread.isEmpty()) {
            List<ServerObject> round = List.copyOf(unread);
            unread.clear();
            List<List<References.Reference>> used = Workers.map(
                    round, object -> object.syntax().map(References::of).orElse(List.of()));
            for (int i = 0; i < round.size(); i++) {
                ObjectName user = round.get(i).name();
                used.get(i)
                        .forEach(reference ->
                                server.resolve(reference.name(), user).ifPresent(this::take));
            }
        }
    }

    private ServedScripts scripts() {
        ResultFiles.delete(folder);
        List<Script> scripts = new ArrayList<>();
        Map<String, ServedScripts.Obstacle> obstacles = new HashMap<>();
        List<Finding> findings = new ArrayList<>();
        for (ServerDatabase database : databases) {
            String name = server.nameOf(database);
            Script opening = save(
                    name,
                    "database",
                    database.script(name)
                            + database.types().stream()
                                    .filter(type -> !isScripted(type))
                                    .map(type -> "GO\n" + type.script(name))
                                    .collect(Collectors.joining()));
            scripts.add(opening);
            if (scripted == null && !database.showsAll()) {
                findings.add(Finding.at(
                        new Span(new SourceFile(opening.name(), ""), 0, 0),
                        Code.HIDDEN_DEFINITION,
                        "The login lacks VIEW DEFINITION on " + name
                                + ", so objects may be missing from the inventory."));
            }
        }
        for (ServerObject object : taken.values()) {
            String database = server.nameOf(databaseOf(object));
            Script script = save(database, object.toString(), object.script(database));
            scripts.add(script);
            Optional.ofNullable(object.obstacle()).ifPresent(obstacle -> obstacles.put(script.name(), obstacle));
        }
        return new ServedScripts(scripts, obstacles, findings);
    }

    private Script save(String database, String name, String text) {
        String file = Extracts.safeName(database + "." + name) + ".sql";
        ResultFiles.writeText(folder.resolve(file), Listing.masked(text));
        return Script.inMemory(shownFolder + "/" + file, text);
    }
}
