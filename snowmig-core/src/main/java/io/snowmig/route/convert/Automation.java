package io.snowmig.route.convert;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.route.read.ConfigValues;
import io.snowmig.route.read.DbtSource;
import io.snowmig.text.Resources;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** The files around a project: its Python requirements, its CI workflow and its scheduled job. */
record Automation(RouteSettings settings, DbtSource source, Profiles profiles) {
    private static final Pattern ADAPTER = Pattern.compile(
            "(?im)(^[ \\t]*|[\"'])dbt[-_](snowflake|databricks|spark)(?![\\w-])(?:\\[[^]]*])?(?:[ \\t]*==[ \\t]*(\\d+\\.\\d+)[\\w.*]*)?");

    /** A pin that keeps dbt, or its adapter, below 1.11. */
    private static final Pattern BEFORE_DELETE_INSERT = Pattern.compile(
            "dbt[-_](core|databricks)[^\\n\"']*?(==\\s*1\\.(\\d|10)\\b|~=\\s*1\\.(\\d|10)\\.\\d|<\\s*1\\.(\\d|1[01])\\b)");

    private static final String ODBC = """
    - name: Install Microsoft's ODBC driver, which dbt-fabric needs
      run: |
        curl -fsSLO "https://packages.microsoft.com/config/ubuntu/$(lsb_release -rs)/packages-microsoft-prod.deb"
        sudo dpkg --force-confnew -i packages-microsoft-prod.deb
        sudo apt-get update
        sudo ACCEPT_EULA=Y apt-get install -y msodbcsql18
    """;

    static boolean isRequirements(String path) {
        return FilenameUtils.getName(path).matches("(?i).*requirements.*\\.(txt|in)|pyproject\\.toml");
    }

    /** Adapters share dbt's minor version, and not their patch numbers. */
    String requirements(SourceFile file, Notes notes) {
        Route route = settings.route();
        String text = ADAPTER.matcher(file.text()).replaceAll(adapter -> {
            boolean swapped = route.leaves(adapter.group(2).toLowerCase(Locale.ROOT))
                    && !file.text().contains("dbt-" + route.to());
            return swapped ? "$1dbt-" + route.to() + (adapter.group(3) == null ? "" : "~=$3.0") : "$0";
        });
        ConfigValues values = source.evaluator(route.from());
        if (route == Route.SNOWFLAKE_TO_DATABRICKS
                && BEFORE_DELETE_INSERT.matcher(text).find()
                && source.nodes().stream()
                        .anyMatch(node ->
                                node.text("incremental_strategy", values).equals(Optional.of("delete+insert")))) {
            notes.note(
                    new Span(file, 0, 0),
                    Code.CHECK_BY_HAND,
                    "Models use delete+insert, which needs dbt-databricks 1.11. Raise the versions of dbt here.");
        }
        return text;
    }

    /** By path, those that were asked for. */
    Map<String, String> files(Drafts drafts) {
        Map<String, String> files = new TreeMap<>();
        if (settings.ci()) {
            files.put(".github/workflows/dbt-ci.yml", workflow());
            source.nodes(ObjectKind.MACRO).stream()
                    .filter(macro -> macro.name().matches("(\\w+__)?generate_schema_name"))
                    .forEach(
                            macro -> drafts.of(macro)
                                    .note(
                                            macro.span(),
                                            Code.CHECK_BY_HAND,
                                            "The CI workflow builds in a schema of the pull request's own only if this macro's names hold target.schema."));
        }
        Schedule schedule = settings.schedule();
        if (schedule != null) {
            files.put(
                    "databricks-job.json",
                    Resources.read(Automation.class, "databricks-job.json")
                            .replace("@name@", source.definition().name().replaceAll("\\W", "_"))
                            .replace("@commands@", commands())
                            .replace("@cron@", schedule.quartz())
                            .replace("@zone@", schedule.zone().getId())
                            .replace("@mail@", mailboxes()));
        }
        return files;
    }

    private String workflow() {
        String variables = profiles.variables().values().stream()
                .map(name -> name + ": ${{ secrets." + name + " }}")
                .collect(Collectors.joining("\n      "));
        // Their schema is the same for every target, so it is production's.
        String fixed = source.nodes(ObjectKind.SNAPSHOT).stream()
                        .anyMatch(snapshot -> snapshot.config("target_schema").isPresent())
                ? " resource_type:snapshot"
                : "";
        return Resources.read(Automation.class, "dbt-ci.yml")
                .replace("@variables@", variables)
                .replace("@adapter@", settings.route().to())
                .replace("@fixed@", fixed)
                .replace("@driver@", settings.route() == Route.SNOWFLAKE_TO_FABRIC ? ODBC.indent(6) : "");
    }

    /** {@code dbt run} loads no seed and takes no snapshot. */
    private String commands() {
        ConfigValues values = source.evaluator(settings.route().from());
        Predicate<ObjectKind> has = kind -> source.nodes(kind).stream().anyMatch(node -> node.isEnabled(values));
        return Stream.of(
                        "deps",
                        has.test(ObjectKind.SEED) ? "seed" : "",
                        has.test(ObjectKind.SNAPSHOT) ? "snapshot" : "",
                        "run",
                        "test")
                .filter(command -> !command.isEmpty())
                .map(command -> "\"dbt " + command + '"')
                .collect(Collectors.joining(", "));
    }

    /** The addresses that dbt_project.yml names in its {@code meta}. */
    private String mailboxes() {
        String found = Pattern.compile("[\\w.+-]+@[\\w-]+(\\.[\\w-]+)+")
                .matcher(source.definition().sites().stream()
                        .flatMap(site -> site.get("meta").stream())
                        .map(meta -> meta.span().text())
                        .collect(Collectors.joining(" ")))
                .results()
                .map(address -> '"' + address.group() + '"')
                .distinct()
                .collect(Collectors.joining(", "));
        return found.isEmpty() ? "\"<address to tell of failures>\"" : found;
    }
}
