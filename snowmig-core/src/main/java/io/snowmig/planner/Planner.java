package io.snowmig.planner;

import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.live.Login;
import io.snowmig.planner.ddl.Scripts;
import io.snowmig.planner.ddl.Translations;
import io.snowmig.planner.documents.Appendices;
import io.snowmig.planner.documents.PlanDocuments;
import io.snowmig.planner.documents.PlanPage;
import io.snowmig.planner.estate.Assessment;
import io.snowmig.planner.estate.Assessment.Remark;
import io.snowmig.planner.estate.Name;
import io.snowmig.planner.live.AccountSurvey;
import io.snowmig.planner.live.JdbcReads;
import io.snowmig.planner.plan.Plan;
import io.snowmig.planner.plan.Planned;
import io.snowmig.planner.plan.Planning;
import io.snowmig.planner.plan.Policy;
import io.snowmig.planner.plan.Restrictions;
import io.snowmig.read.SourceSettings;
import io.snowmig.read.SourceTree;
import io.snowmig.report.HtmlReport;
import io.snowmig.run.Durations;
import io.snowmig.run.ResultFiles;
import io.snowmig.run.RunLock;
import io.snowmig.run.Workspace;
import io.snowmig.text.TextFiles;
import io.snowmig.threads.Workers;
import io.snowmig.verify.Listing;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The goals aidp-assess and aidp-plan. */
public final class Planner {
    private static final String INVENTORY = "aidp-inventory.json";
    private static final List<String> OF_A_PLAN = List.of(
            "aidp-plan.json",
            "aidp-ddl.sql",
            "aidp-refresh.sql",
            "PLANNED_OBJECTS.md",
            "EXTERNAL_REGISTRATION.md",
            "SHARE_PLAN.md",
            "CENSUS.md",
            "SUMMARY.md",
            "dashboard.md",
            "report.html");
    private static final int MOST_IN_LOG = 20;

    private final Workspace workspace;
    private final Preferences settings;
    private final Log log;

    /** @param given the properties that the user has set */
    public Planner(Workspace workspace, Map<Option, String> given, Log log) {
        this.workspace = workspace;
        this.log = log;
        settings = new Preferences(given, workspace, log);
    }

    /** @param logins finds a server of settings.xml by its id */
    public void assess(Function<String, Optional<Login>> logins) {
        if (settings.has(Option.SOURCE) && settings.has(Option.SOURCE_URL)) {
            throw new SnowmigException(
                    "Both snowmig.source and snowmig.sourceUrl are set. Assess the scripts or the account.");
        }
        locked(() -> {
            record(
                    settings.has(Option.SOURCE_URL)
                            ? () -> readAccount(logins)
                            : () -> readScripts(Translations.unplanned()));
            log.info("The inventory is " + file(INVENTORY) + ". Plan from it with aidp-plan.");
        });
    }

    public void plan() {
        locked(() -> {
            // A plan that fails must not leave an earlier one to be taken for its result.
            forgetPlan();
            Policy policy = settings.policy();
            Planned planned = Planning.plan(this::assessment, policy);
            write(planned);
            announce(planned);
        });
    }

    private void locked(Runnable work) {
        RunLock lock = RunLock.acquire(workspace.state());
        try (lock) {
            work.run();
        } catch (UncheckedIOException e) {
            throw new SnowmigException(
                    "Could not write to " + workspace.work() + " (" + e.getCause()
                            + "). Check permissions and free space.",
                    e);
        }
    }

    private Assessment assessment(Translations translations) {
        if (!settings.has(Option.SOURCE) && Files.exists(file(INVENTORY))) {
            log.info("Planning from " + file(INVENTORY));
            return ResultFiles.read(file(INVENTORY), Assessment.class);
        }
        if (!settings.has(Option.SOURCE)
                && (settings.has(Option.SOURCE_URL) || !Files.exists(workspace.resolve(Workspace.USUAL_SOURCE)))) {
            throw new SnowmigException(
                    "There is no " + file(INVENTORY) + ", and aidp-plan connects to nothing. Run aidp-assess first,"
                            + " or set snowmig.source to a folder of Snowflake DDL.");
        }
        return record(() -> readScripts(translations));
    }

    private Assessment readScripts(Translations translations) {
        Path source = settings.path(Option.SOURCE).orElseGet(() -> workspace.resolve(Workspace.USUAL_SOURCE));
        SourceTree tree = SourceTree.search(new SourceSettings(
                source, settings.list(Option.INCLUDES), settings.list(Option.EXCLUDES), null, Map.of(), null));
        return Scripts.assess(
                Workers.map(tree.scripts(), script -> new SourceFile(script.name(), TextFiles.read(script.path()))),
                Name.of(settings.identifier(Option.DATABASE, "DB"), settings.identifier(Option.SCHEMA, "PUBLIC")),
                translations);
    }

    private Assessment readAccount(Function<String, Optional<Login>> logins) {
        Login login = settings.has(Option.SOURCE_SERVER_ID)
                ? logins.apply(settings.text(Option.SOURCE_SERVER_ID))
                        .orElseThrow(
                                () -> settings.invalid(Option.SOURCE_SERVER_ID, "the id of a <server> in settings.xml"))
                : Login.NONE;
        try (JdbcReads reads = JdbcReads.connect(settings.text(Option.SOURCE_URL), login, timeout())) {
            return new AccountSurvey(reads, log).assess(settings.identifier(Option.DATABASE, ""));
        }
    }

    private Duration timeout() {
        try {
            return settings.has(Option.TIMEOUT)
                    ? Durations.parse(settings.text(Option.TIMEOUT))
                    : Duration.ofMinutes(10);
        } catch (IllegalArgumentException e) {
            throw settings.invalid(Option.TIMEOUT, Durations.EXPECTED);
        }
    }

    private Assessment record(Supplier<Assessment> reader) {
        forgetPlan();
        ResultFiles.delete(file(INVENTORY));
        Assessment found = reader.get();
        ResultFiles.writeJson(file(INVENTORY), found);
        log.info("Read " + found.source() + ". Tables and views: "
                + found.objects().size() + ", outbound shares: "
                + found.shares().size() + ", other objects: " + found.others().size() + ".");
        warn("Could not read ", found.unread());
        warn("Not understood: ", found.notUnderstood());
        if (found.objects().isEmpty()) {
            throw new SnowmigException("No table or view was found in " + found.source()
                    + (found.dropped().isEmpty() ? "" : " but those that they drop") + ". Check the source"
                    + (found.unread().isEmpty() && found.notUnderstood().isEmpty()
                            ? "."
                            : ", and the warnings above."));
        }
        return found;
    }

    private void warn(String opening, List<Remark> remarks) {
        remarks.stream()
                .limit(MOST_IN_LOG)
                .forEach(remark -> log.warn(opening + remark.subject() + ": " + remark.reason()));
        if (remarks.size() > MOST_IN_LOG) {
            log.warn("And " + (remarks.size() - MOST_IN_LOG) + " more, in " + INVENTORY);
        }
    }

    /** The dashboard and the report of another goal are left alone. */
    private void forgetPlan() {
        if (Files.exists(file(OF_A_PLAN.get(0)))) {
            OF_A_PLAN.forEach(name -> ResultFiles.delete(file(name)));
        }
    }

    private void write(Planned planned) {
        PlanDocuments documents = new PlanDocuments(planned);
        Appendices appendices = new Appendices(planned);
        List<Runnable> writers = List.of(
                () -> HtmlReport.write(file("report.html"), PlanPage.of(planned)),
                () -> ResultFiles.writeJson(file("aidp-plan.json"), planned.plan()),
                () -> write(documents.objects().markdown(), "PLANNED_OBJECTS.md"),
                () -> write(documents.summary().markdown(), "SUMMARY.md", "dashboard.md"),
                () -> write(planned.plan().collisions().isEmpty() ? planned.ddl() : "", "aidp-ddl.sql"),
                () -> write(planned.refreshes(), "aidp-refresh.sql"),
                () -> write(appendices.registration().markdown(), "EXTERNAL_REGISTRATION.md"),
                () -> write(appendices.shares().markdown(), "SHARE_PLAN.md"),
                () -> write(appendices.census().markdown(), "CENSUS.md"));
        // Each writer ends before a failure is thrown, so that none adds a file after the others are removed.
        Optional<RuntimeException> failure = Workers.map(writers, Planner::failureOf).stream()
                .flatMap(Optional::stream)
                .findFirst();
        if (failure.isPresent()) {
            OF_A_PLAN.forEach(name -> ResultFiles.delete(file(name)));
            throw failure.get();
        }
    }

    private static Optional<RuntimeException> failureOf(Runnable writer) {
        try {
            writer.run();
            return Optional.empty();
        } catch (SnowmigException | UncheckedIOException e) {
            return Optional.of(e);
        }
    }

    /** Empty text makes no file. */
    private void write(String text, String... names) {
        for (String name : text.isEmpty() ? List.<String>of() : List.of(names)) {
            ResultFiles.writeText(file(name), text);
        }
    }

    private void announce(Planned planned) {
        Plan plan = planned.plan();
        PlanDocuments documents = new PlanDocuments(planned);
        documents.securityWarning().ifPresent(warning -> log.warn("SECURITY WARNING. " + warning));
        for (Restrictions.Count count : plan.restrictions()) {
            log.write(
                    count.matches() == 0 ? Log.Level.WARN : Log.Level.INFO,
                    "Restriction " + count.key() + " " + count.entry() + ": " + count.outcome());
        }
        documents.cautions().forEach(log::warn);
        if (!plan.collisions().isEmpty()) {
            throw new SnowmigException(
                    "No DDL was written, because of a collision of names. Spark ignores letter case.\n"
                            + Listing.of(documents.collisions(), "aidp-plan.json")
                            + "\nRename one of each, or exclude it in snowmig.restrictions.");
        }
        log.info(documents.headline() + ".");
        documents.categories().forEach(category -> log.info("  Cannot migrate, " + category));
        log.info("Architecture: " + plan.architecture().choice() + ". The plan is in " + workspace.work()
                + ": open report.html or SUMMARY.md.");
    }

    private Path file(String name) {
        return workspace.work().resolve(name);
    }
}
