package io.snowmig.maven;

import io.snowmig.route.convert.Route;
import io.snowmig.run.Setting;
import io.snowmig.run.Workspace;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a run. Every goal takes every one, since the run remembers them for later goals.
 * For the same reason they have no Maven default: it would look like a value that the user gave.
 */
public abstract class SettingsMojo extends BaseMojo {
    private static final long DUMP_BYTES = 64 * FileUtils.ONE_MB;

    /** A .sql file, a .sqlproj, or a folder that is searched for scripts. The default is src/main/sql. */
    @Parameter(property = "snowmig.source")
    private @Nullable String source;

    /** Ant patterns of the files to read in the source folder. The default is every .sql file. */
    @Parameter(property = "snowmig.includes")
    private @Nullable List<String> includes;

    /** Ant patterns of files to leave out. */
    @Parameter(property = "snowmig.excludes")
    private @Nullable List<String> excludes;

    /** An export of INFORMATION_SCHEMA.COLUMNS, for tables that the scripts lack. */
    @Parameter(property = "snowmig.catalog")
    private @Nullable String catalog;

    /** The collation of databases whose scripts state none. The default is SQL Server's. */
    @Parameter(property = "snowmig.collation")
    private @Nullable String collation;

    /** SQLCMD variables, each as Name=value. */
    @Parameter(property = "snowmig.sqlcmdVariables")
    private @Nullable List<String> sqlcmdVariables;

    /** Names or patterns of objects, such as Sales.* or !*_old. What they depend on comes along. The default is all. */
    @Parameter(property = "snowmig.scope")
    private @Nullable List<String> scope;

    /** The dbt project, which is made if it is missing. The default is dbt. */
    @Parameter(property = "snowmig.project")
    private @Nullable String project;

    /** How columns are named: snake, the default, or preserve. */
    @Parameter(property = "snowmig.naming")
    private @Nullable String naming;

    /** A JSON file of procedure arguments. */
    @Parameter(property = "snowmig.arguments")
    private @Nullable String arguments;

    /** The zone of the server's clock, such as America/Chicago. The default is UTC. */
    @Parameter(property = "snowmig.sourceTimeZone")
    private @Nullable String sourceTimeZone;

    /** The server's local time to pin the clock to, such as 2024-01-31T09:30:00. */
    @Parameter(property = "snowmig.asOf")
    private @Nullable String asOf;

    /** What dividing by zero gives: null, the default, or error. */
    @Parameter(property = "snowmig.divisionByZero")
    private @Nullable String divisionByZero;

    /** Procedures whose dynamic SQL is converted as the constant text that it has with their arguments; true for all. */
    @Parameter(property = "snowmig.acceptDynamicSql")
    private @Nullable List<String> acceptDynamicSql;

    /** How dbt builds the models of views and report procedures, as schema.object=view or schema.*=table. */
    @Parameter(property = "snowmig.materializations")
    private @Nullable List<String> materializations;

    /** A folder of your own models, for objects that are refused. */
    @Parameter(property = "snowmig.suppliedModels")
    private @Nullable String suppliedModels;

    /** A folder of extracts that were taken before a load. Incremental models start from them. */
    @Parameter(property = "snowmig.baseline")
    private @Nullable String baseline;

    /** Tables whose writes are left out, as those to a log are: names or patterns. */
    @Parameter(property = "snowmig.ignoreWrites")
    private @Nullable List<String> ignoreWrites;

    /** Source tables of which loads read only each key's newest row, as schema.table.column or schema.table.column:key+key. */
    @Parameter(property = "snowmig.dedupeBy")
    private @Nullable List<String> dedupeBy;

    /** Watermarks to add to incremental models, as schema.table.column=3d. Rows that arrive later than that are lost. */
    @Parameter(property = "snowmig.lookback")
    private @Nullable List<String> lookback;

    /** sequence, or hash to give each table with generated keys a hash of its business key too. The default is sequence. */
    @Parameter(property = "snowmig.surrogateKeys")
    private @Nullable String surrogateKeys;

    /** A folder of the source's rows, one schema.object.csv for each object. */
    @Parameter(property = "snowmig.extracts")
    private @Nullable String extracts;

    /** The field that stands for NULL in extracts, or the word empty. Needed only where a file leaves it open. */
    @Parameter(property = "snowmig.nullMarker")
    private @Nullable String nullMarker;

    /** The order of dates in extracts: dmy or mdy. Needed only where a file leaves it open. */
    @Parameter(property = "snowmig.dateOrder")
    private @Nullable String dateOrder;

    /** A file of objects accepted as unconverted or unverified, each with a reason. */
    @Parameter(property = "snowmig.waivers")
    private @Nullable String waivers;

    /** The dbt target to deploy to. With none, the local rehearsal warehouse is used. */
    @Parameter(property = "snowmig.target")
    private @Nullable String target;

    /** Targets that are refused as production, beyond those named prod or production. */
    @Parameter(property = "snowmig.productionTargets")
    private @Nullable List<String> productionTargets;

    /** Hooks and macros that may run unchecked, by the names that the isolation check gives. It is never remembered. */
    @Parameter(property = "snowmig.trustedHooks")
    private @Nullable List<String> trustedHooks;

    /** The run that teardown drops: its id or prefix, or all. The default is the active run. */
    @Parameter(property = "snowmig.run")
    private @Nullable String run;

    /** Your own dbt, in place of the one that snowmig installs. */
    @Parameter(property = "snowmig.dbtExecutable")
    private @Nullable String dbtExecutable;

    /** The Python to install dbt and the emulator with. The default is found on the PATH. */
    @Parameter(property = "snowmig.python")
    private @Nullable String python;

    /** Where dbt and the emulator are installed. The default is in the user's cache folder. */
    @Parameter(property = "snowmig.cacheDirectory")
    private @Nullable String cacheDirectory;

    /** The limit for each phase, such as 90s, 20m or 2h. The default is ten minutes for each ten objects. */
    @Parameter(property = "snowmig.timeout")
    private @Nullable String timeout;

    /** For a dbt route: a JSON file from each old database, or database.schema, to the new one. */
    @Parameter(property = "snowmig.mapping")
    private @Nullable String mapping;

    /** For a dbt route: the dbt target of the old warehouse, which parity reads and nothing writes. */
    @Parameter(property = "snowmig.sourceTarget")
    private @Nullable String sourceTarget;

    /** Whether the Databricks source runs in ANSI mode. The default is false. */
    @Parameter(property = "snowmig.sourceAnsi")
    private @Nullable String sourceAnsi;

    /** For a dbt route: the relative difference that numbers may have, such as 0.005. The default is 0. */
    @Parameter(property = "snowmig.tolerance")
    private @Nullable String tolerance;

    /** For a dbt route: whether to write a GitHub workflow that checks pull requests. The default is false. */
    @Parameter(property = "snowmig.ci")
    private @Nullable String ci;

    /** A cron expression, then a time zone, for which to write a Databricks job. */
    @Parameter(property = "snowmig.schedule")
    private @Nullable String schedule;

    /** For a dbt route: a folder of the SQL behind BI reports, to convert and compare. */
    @Parameter(property = "snowmig.reports")
    private @Nullable String reports;

    /** mssql-to-snowflake (the default), snowflake-to-databricks, databricks-to-snowflake or snowflake-to-fabric. */
    @Parameter(property = "snowmig.route")
    private @Nullable String route;

    /** medallion (the default), or data-vault for hubs, links and satellites under the converted models. */
    @Parameter(property = "snowmig.layering")
    private @Nullable String layering;

    /** The JDBC URL of a live SQL Server, without its login: jdbc:sqlserver://host:1433;databaseName=Shop. */
    @Parameter(property = "snowmig.sourceUrl")
    private @Nullable String sourceUrl;

    /** The id of the server in settings.xml that holds the SQL Server's login. */
    @Parameter(property = "snowmig.sourceServerId")
    private @Nullable String sourceServerId;

    /** Schemas whose rows are in Snowflake already, each as schema=DATABASE.SCHEMA or database.schema=DATABASE.SCHEMA. */
    @Parameter(property = "snowmig.replicatedSources")
    private @Nullable List<String> replicatedSources;

    /** Whether parity stops at the first object that fails. The default is false. */
    @Parameter(property = "snowmig.failFast")
    private @Nullable String failFast;

    /** Whether logs and reports may show values of rows. The default is true. */
    @Parameter(property = "snowmig.showValues")
    private @Nullable String showValues;

    /** How many objects are compared, or chunks landed, at a time. The default is 4. */
    @Parameter(property = "snowmig.parallelism")
    private @Nullable String parallelism;

    /** The limit for comparing one object, and for a silence of the SQL Server, such as 20m. The default is 1h. */
    @Parameter(property = "snowmig.queryTimeout")
    private @Nullable String queryTimeout;

    /** Whether a live SQL Server hashes its own rows. With false they are read, and hashed here. The default is true. */
    @Parameter(property = "snowmig.hashOnServer")
    private @Nullable String hashOnServer;

    SettingsMojo() {}

    final Path project(Workspace workspace) {
        return workspace.resolve(project == null || project.isBlank() ? "dbt" : project);
    }

    final Map<Setting, List<String>> given() {
        Map<Setting, List<String>> given = new EnumMap<>(Setting.class);
        put(given, Setting.SOURCE, source);
        put(given, Setting.INCLUDES, includes);
        put(given, Setting.EXCLUDES, excludes);
        put(given, Setting.CATALOG, catalog);
        put(given, Setting.COLLATION, collation);
        put(given, Setting.SQLCMD_VARIABLES, sqlcmdVariables);
        put(given, Setting.SCOPE, scope);
        put(given, Setting.PROJECT, project);
        put(given, Setting.MAPPING, mapping);
        put(given, Setting.SOURCE_TARGET, sourceTarget);
        put(given, Setting.SOURCE_ANSI, sourceAnsi);
        put(given, Setting.TOLERANCE, tolerance);
        put(given, Setting.CI, ci);
        put(given, Setting.SCHEDULE, schedule);
        put(given, Setting.REPORTS, reports);
        put(given, Setting.NAMING, naming);
        put(given, Setting.ARGUMENTS, arguments);
        put(given, Setting.SOURCE_TIME_ZONE, sourceTimeZone);
        put(given, Setting.AS_OF, asOf);
        put(given, Setting.DIVISION_BY_ZERO, divisionByZero);
        put(given, Setting.ACCEPT_DYNAMIC_SQL, acceptDynamicSql);
        put(given, Setting.MATERIALIZATIONS, materializations);
        put(given, Setting.SUPPLIED_MODELS, suppliedModels);
        put(given, Setting.BASELINE, baseline);
        put(given, Setting.IGNORE_WRITES, ignoreWrites);
        put(given, Setting.DEDUPE_BY, dedupeBy);
        put(given, Setting.LOOKBACK, lookback);
        put(given, Setting.SURROGATE_KEYS, surrogateKeys);
        put(given, Setting.EXTRACTS, extracts);
        put(given, Setting.NULL_MARKER, nullMarker);
        put(given, Setting.DATE_ORDER, dateOrder);
        put(given, Setting.WAIVERS, waivers);
        put(given, Setting.TARGET, target);
        put(given, Setting.PRODUCTION_TARGETS, productionTargets);
        put(given, Setting.DBT_EXECUTABLE, dbtExecutable);
        put(given, Setting.PYTHON, python);
        put(given, Setting.CACHE_DIRECTORY, cacheDirectory);
        put(given, Setting.TIMEOUT, timeout);
        put(given, Setting.TRUSTED_HOOKS, trustedHooks);
        put(given, Setting.RUN, run);
        put(given, Setting.ROUTE, route);
        put(given, Setting.LAYERING, layering);
        put(given, Setting.SOURCE_URL, sourceUrl);
        put(given, Setting.SOURCE_SERVER_ID, sourceServerId);
        put(given, Setting.REPLICATED_SOURCES, replicatedSources);
        put(given, Setting.FAIL_FAST, failFast);
        put(given, Setting.SHOW_VALUES, showValues);
        put(given, Setting.PARALLELISM, parallelism);
        put(given, Setting.QUERY_TIMEOUT, queryTimeout);
        put(given, Setting.HASH_ON_SERVER, hashOnServer);
        readCommandLine(given);
        return given;
    }

    /** Finds what Maven's injection hides: a list that is set to nothing, and a misspelt property. */
    private void readCommandLine(Map<Setting, List<String>> given) {
        Set<String> known = new HashSet<>(Set.of("snowmig.approve", "snowmig.nextLoad"));
        for (Setting setting : Setting.values()) {
            known.add(setting.toString());
            if (typed().contains(setting.toString())) {
                given.putIfAbsent(setting, List.of());
            }
        }
        warnOfUnknown(known);
    }

    private static void put(Map<Setting, List<String>> given, Setting setting, @Nullable String value) {
        if (value != null) {
            given.put(setting, List.of(value));
        }
    }

    private static void put(Map<Setting, List<String>> given, Setting setting, @Nullable List<String> values) {
        // Maven gives an empty list for one that is not set.
        if (values != null && !values.isEmpty()) {
            given.put(setting, values.stream().filter(Objects::nonNull).toList());
        }
    }

    final boolean hasNoSource(Workspace workspace) {
        return sourceUrl == null
                && !Files.exists(workspace.state())
                && !Files.exists(workspace.resolve(Objects.requireNonNullElse(source, Workspace.USUAL_SOURCE)));
    }

    /** A source that only the run remembers may be of any size. */
    @Override
    final boolean mayReadDump(Workspace workspace) {
        if (route != null && Route.named(route).isPresent()) {
            return false;
        }
        try {
            File scripts = workspace
                    .resolve(Objects.requireNonNullElse(source, Workspace.USUAL_SOURCE))
                    .toFile();
            return FileUtils.sizeOf(scripts) > DUMP_BYTES;
        } catch (RuntimeException e) {
            // The goal says what is wrong with the source.
            return true;
        }
    }
}
