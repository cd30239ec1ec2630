package io.snowmig.inventory;

import io.snowmig.catalog.CatalogBuilder;
import io.snowmig.catalog.Definition;
import io.snowmig.catalog.EstateCatalog;
import io.snowmig.catalog.Names;
import io.snowmig.catalog.ObjectName;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.read.ColumnExport;
import io.snowmig.read.Script;
import io.snowmig.read.ScriptReader;
import io.snowmig.read.SourceSettings;
import io.snowmig.read.SourceTree;
import io.snowmig.read.Step;
import io.snowmig.threads.Workers;
import io.snowmig.type.Collation;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that the source defines, read once. */
public final class Estate {
    private final SourceTree tree;
    private final Map<ObjectName, Long> servedRows = new HashMap<>();
    private final EstateCatalog catalog;
    private final List<Script> rowScripts;
    private final List<Finding> findings;
    private final Set<Path> included = new HashSet<>();
    private final Map<ObjectName, Long> rows = new HashMap<>();

    private Estate(
            SourceTree tree, List<ScriptSurvey> surveys, List<ColumnExport.Column> export, ServedScripts served) {
        this.tree = tree;
        this.catalog = CatalogBuilder.build(
                surveys.stream().map(ScriptSurvey::declarations).toList(),
                export,
                tree.settings().collation());
        this.rowScripts = surveys.stream()
                .filter(ScriptSurvey::changesRows)
                .map(survey -> survey.script)
                .toList();
        Set<Finding> found = new LinkedHashSet<>(tree.findings());
        for (ScriptSurvey survey : surveys) {
            found.addAll(survey.outcome.findings());
            included.addAll(survey.outcome.included());
            count(survey, found);
        }
        found.addAll(served.findings());
        found.addAll(catalog.findings());
        for (Definition object : catalog.objects()) {
            if (object instanceof Definition.Broken broken && Scope.isListed(object)) {
                broken.findings().forEach(found::remove);
            }
        }
        this.findings = found.stream()
                .sorted(Comparator.comparing(Finding::file).thenComparing(Finding::line))
                .toList();
    }

    /** @throws SnowmigException if the source is missing or unreadable, or defines nothing */
    public static Estate read(SourceSettings settings, Log log) {
        return read(settings, ServedScripts.NONE, log);
    }

    /** With scripts from a live server too, or with no settings, those alone. */
    public static Estate read(@Nullable SourceSettings settings, ServedScripts served, Log log) {
        if (settings == null) {
            return read(SourceTree.of(served.scripts()), served);
        }
        SourceTree tree = SourceTree.search(settings).with(served.scripts());
        String collation = settings.collation();
        if (collation != null && !collation.matches("(?i)\\w+_(BIN2?|C[IS]_A[IS])(_\\w+)?")) {
            throw new SnowmigException(
                    "'" + collation + "' is no SQL Server collation. Set snowmig.collation to a name such as "
                            + Collation.SERVER_DEFAULT.name() + ".");
        }
        log.debug("Reading " + tree.scripts().size() + " files of " + settings.source());
        Estate estate = read(tree, served);
        if (estate.catalog.objects().stream().noneMatch(Scope::isListed)) {
            String cause = estate.findings.stream()
                    .findFirst()
                    .map(first -> " " + first.file() + ":" + first.line() + ": " + first.message())
                    .orElse("");
            throw new SnowmigException(
                    "The source " + settings.source() + " defines no table, view, procedure or function." + cause
                            + " Set snowmig.source to the scripts that create them.");
        }
        return estate;
    }

    /** The estate of one script, which is named {@code script.sql}. */
    public static Estate parse(String script) {
        return read(SourceTree.of(Script.inMemory("script.sql", script)), ServedScripts.NONE);
    }

    public EstateCatalog catalog() {
        return catalog;
    }

    /** The findings that belong to no object. */
    public List<Finding> findings() {
        return findings;
    }

    /** The files that the scripts take in with {@code :r}. */
    public Set<Path> includedFiles() {
        return Set.copyOf(included);
    }

    /** How many rows the scripts spell out for a table. */
    public long rows(ObjectName table) {
        return rows.getOrDefault(table, 0L);
    }

    /** How many rows a live server has, else the scripts. */
    public long knownRows(ObjectName table) {
        return servedRows.getOrDefault(table, rows(table));
    }

    /** This estate, with a live server's row counts. */
    public Estate counted(Map<ObjectName, Long> onServer) {
        servedRows.putAll(onServer);
        return this;
    }

    /** Reads again, in order, the scripts that may change rows. Each gets a listener of its own. */
    public void replay(Function<Script, Consumer<Step>> listeners) {
        Workers.run(() -> rowScripts.stream()
                .map(script -> ScriptReader.read(tree, script, listeners.apply(script)))
                .toList());
    }

    private static Estate read(SourceTree tree, ServedScripts served) {
        Path export = tree.settings().catalogExport();
        List<ColumnExport.Column> columns = export == null ? List.of() : ColumnExport.read(export);
        List<ScriptSurvey> surveys = Workers.map(
                tree.scripts(),
                script -> new ScriptSurvey(tree, script, served.obstacles().get(script.name())));
        return Workers.run(() -> new Estate(tree, outermost(surveys), columns, served));
    }

    /** A file that another takes in with {@code :r} is read there, with that file's USE and variables, and only there. */
    private static List<ScriptSurvey> outermost(List<ScriptSurvey> surveys) {
        Set<Path> covered = new HashSet<>();
        Set<ScriptSurvey> kept = new HashSet<>();
        // A file includes more than any file that it includes, unless they form a cycle.
        for (ScriptSurvey survey : surveys.stream()
                .sorted(Comparator.comparing(each -> -each.outcome.included().size()))
                .toList()) {
            if (!covered.contains(survey.script.path())) {
                kept.add(survey);
                covered.addAll(survey.outcome.included());
            }
        }
        return surveys.stream().filter(kept::contains).toList();
    }

    private void count(ScriptSurvey survey, Set<Finding> found) {
        Map<ObjectName, Long> own = new HashMap<>();
        Map<ObjectName, Finding> undefined = new HashMap<>();
        for (ScriptSurvey.Count count : survey.counts) {
            ObjectName user = catalog.scriptUser(survey.script, count.table.database());
            Optional<ObjectName> table = catalog.resolve(count.table.name(), user)
                    .or(() -> catalog.renamed(Names.qualify(count.table.name(), user.database())))
                    .map(Definition::name);
            if (table.isPresent()) {
                own.merge(
                        table.get(),
                        count.rows,
                        (earlier, more) -> count.cleared ? more : Long.valueOf(earlier + more));
            } else if (count.cleared) {
                undefined.remove(Names.qualify(count.table.name(), user.database()));
            } else {
                undefined.putIfAbsent(Names.qualify(count.table.name(), user.database()), count.place);
            }
        }
        own.forEach((table, count) -> rows.merge(table, count, Long::sum));
        found.addAll(undefined.values());
    }
}
