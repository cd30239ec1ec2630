package io.snowmig.replatform;

import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.read.Workers;
import io.snowmig.replatform.check.Checks;
import io.snowmig.replatform.check.Fault;
import io.snowmig.replatform.check.Issue;
import io.snowmig.replatform.check.Severity;
import io.snowmig.replatform.deploy.Deployment;
import io.snowmig.replatform.deploy.Emulator;
import io.snowmig.replatform.deploy.Plan;
import io.snowmig.replatform.deploy.Progress;
import io.snowmig.replatform.deploy.Site;
import io.snowmig.replatform.deploy.SnowCli;
import io.snowmig.replatform.deploy.Wishes;
import io.snowmig.replatform.fix.Choice;
import io.snowmig.replatform.fix.Copy;
import io.snowmig.replatform.fix.Fixes;
import io.snowmig.replatform.fix.Repair;
import io.snowmig.replatform.folder.Contents;
import io.snowmig.replatform.folder.Destination;
import io.snowmig.replatform.folder.EtlFolder;
import io.snowmig.replatform.folder.EtlRoot;
import io.snowmig.run.ResultFiles;
import io.snowmig.run.Run;
import io.snowmig.run.Workspace;
import io.snowmig.text.FileTrees;
import io.snowmig.text.TextFiles;
import io.snowmig.toolchain.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The three goals. Each throws a SnowmigException if it fails, after it has written its results. */
public final class Replatform {
    static final String INVENTORY = "replatform-inventory.json";
    static final String FIXES = "replatform-fixes.json";
    static final String PATCH = "replatform-fix.patch";
    static final String DEPLOYMENT = "replatform-deploy.json";
    static final String SCRIPT = "replatform-deploy.sql";
    static final String MONITOR = "replatform-monitor.sql";
    static final String DIARY = "replatform-diary.json";

    private final Invocation invocation;
    private final Reports reports;

    public Replatform(Invocation invocation) {
        this.invocation = invocation;
        reports = new Reports(invocation);
    }

    public void scan() {
        onDeepStack(this::scanSource);
    }

    public void fix() {
        onDeepStack(this::fixCopy);
    }

    public void deploy() {
        onDeepStack(this::deployCopy);
    }

    /** Chains of models, tasks and calls are followed by recursion. */
    private static void onDeepStack(Runnable goal) {
        Workers.run(() -> {
            goal.run();
            return goal;
        });
    }

    private void scanSource() {
        forget(INVENTORY);
        Optional<Severity> failOn = invocation.failOn();
        EtlFolder folder = read(root(invocation.source()), Option.SOURCE);
        Inventory inventory = Inventory.of(folder, issues(Checks.of(folder)));
        ResultFiles.writeJson(invocation.result(INVENTORY), inventory);
        new ScanReport(reports).scanned(inventory);
        long fixable = inventory.issues().stream().filter(Issue::fixable).count();
        judge(
                inventory.issues(),
                failOn,
                "The scan found ",
                fixable == 0 ? "" : " replatform-fix repairs " + fixable + " of them.");
    }

    private void fixCopy() {
        forget(FIXES, PATCH);
        Optional<Severity> failOn = invocation.failOn();
        Choice choice = Choice.of(invocation.list(Option.FIX, "[,;\\s]"), invocation.list(Option.SKIP_FIX, "[,;\\s]"));
        Path source = invocation.source();
        Path root = root(source);
        Repair repair = Repair.of(read(root, Option.SOURCE), choice);
        choice.unknownIds(Stream.concat(repair.found().stream(), repair.cured().stream())
                        .toList())
                .forEach(id -> invocation.log().warn("The source has no issue with the id " + id + "."));
        List<String> handEdited = copy(source, root, repair);
        String patch = repair.patch();
        ResultFiles.writeText(invocation.result(PATCH), patch);
        EtlFolder copy = read(invocation.project().resolve(source.relativize(root)), Option.PROJECT);
        Fixes fixes = Fixes.of(repair, Checks.of(copy), choice, handEdited);
        ResultFiles.writeJson(invocation.result(FIXES), fixes);
        ResultFiles.writeJson(invocation.result(INVENTORY), Inventory.of(copy, fixes.remaining()));
        new ScanReport(reports).fixed(fixes, patch);
        judge(
                fixes.remaining(),
                failOn,
                "After the repairs the copy has ",
                " Correct them in " + invocation.project() + ": your edits there are kept.");
    }

    private List<String> copy(Path source, Path root, Repair repair) {
        Path from = real(source);
        Path to = real(invocation.project());
        if (from.equals(to) && repair.files().isEmpty()) {
            return List.of();
        }
        if (from.startsWith(to)) {
            throw new SnowmigException("The source is never changed, and " + invocation.project() + " holds it. Set "
                    + Option.PROJECT + " to another folder.");
        }
        String prefix = source.equals(root) ? "" : FileTrees.relative(source, root) + "/";
        Map<String, byte[]> repaired = new HashMap<>();
        repair.files().forEach((path, content) -> repaired.put(prefix + path, content));
        return Copy.write(invocation.project(), Contents.list(source, invocation::isOurs), repaired).stream()
                .map(path -> path.startsWith(prefix) ? path.substring(prefix.length()) : path)
                .toList();
    }

    private static Path real(Path path) {
        try {
            return Files.exists(path) ? path.toRealPath() : path;
        } catch (IOException e) {
            throw TextFiles.unreadable(path, e);
        }
    }

    @SuppressWarnings("try") // The lock is only held.
    private void deployCopy() {
        try (Run lock = Run.lock(invocation.workspace())) {
            forget(DEPLOYMENT, SCRIPT);
            Wishes wishes = invocation.wishes();
            boolean rehearse = invocation.isTrue(Option.REHEARSE);
            boolean approved = invocation.isTrue(Option.APPROVE);
            Copy.requireFinished(invocation.project());
            Path root = root(
                    invocation.folder(invocation.project(), "Run replatform-fix first, or correct " + Option.PROJECT));
            EtlFolder folder = read(root, Option.PROJECT);
            requireNoErrors(folder);
            if (!rehearse
                    && !folder.destination()
                            .lacking(Destination.Field.DATABASE, Destination.Field.SCHEMA)
                            .isEmpty()) {
                throw new SnowmigException(
                        "A destination is never guessed. Give " + Option.DATABASE + " and " + Option.SCHEMA + ".");
            }
            Plan plan = new Plan(folder, root, wishes, rehearse);
            Progress progress = new Progress(plan, invocation.result(DIARY));
            Deployment deployment = write(progress.planned());
            if (!wishes.schedules().isEmpty()) {
                ResultFiles.writeText(invocation.result(MONITOR), plan.monitor());
            }
            if (!rehearse) {
                new DeployReport(reports)
                        .announce(
                                deployment,
                                plan.destination() + ", through the connection "
                                        + wishes.connection().orElse("that is the CLI's default"));
            }
            if (rehearse || approved || invocation.terminal().confirms("deploy to " + plan.destination())) {
                try (Site site = rehearse
                        ? emulator(folder, root)
                        : new SnowCli(
                                wishes,
                                folder.destination(),
                                invocation.workspace(),
                                invocation.environment(),
                                invocation.log())) {
                    deployment = write(progress.run(site, invocation.log()));
                }
            }
            new DeployReport(reports).deployed(deployment);
            requireNoFailure(deployment, rehearse);
        }
    }

    private void requireNoErrors(EtlFolder folder) {
        List<Issue> issues = issues(Checks.of(folder));
        List<Issue> errors = issues.stream()
                .filter(issue -> issue.severity() == Severity.ERROR)
                .toList();
        if (!errors.isEmpty()) {
            new DeployReport(reports).deployed(write(Deployment.blocked(errors)));
            judge(
                    errors,
                    Optional.of(Severity.ERROR),
                    "Nothing was deployed, since the folder has ",
                    " Run replatform-fix, and correct what it leaves.");
        }
        issues.stream()
                .filter(issue -> issue.severity() == Severity.WARNING)
                .forEach(issue -> invocation.log().warn(issue.toString()));
    }

    private static void requireNoFailure(Deployment deployment, boolean rehearse) {
        for (Deployment.Entry step : deployment.steps()) {
            if (step.status() == Deployment.StepStatus.FAIL) {
                throw new SnowmigException("The step " + step.phase() + " " + step.name() + " failed:\n"
                        + step.error().indent(2) + "Correct that, and run the goal again"
                        + (rehearse ? "." : ": it goes on from this step."));
            }
        }
    }

    private Site emulator(EtlFolder folder, Path root) {
        Path cache = invocation
                .text(Option.CACHE_DIRECTORY)
                .map(invocation.workspace()::resolve)
                .orElseGet(Toolchain::defaultCache);
        Toolchain toolchain =
                Toolchain.install(cache, invocation.program(Option.PYTHON).orElse(null), invocation.log());
        return new Emulator(
                folder,
                root,
                toolchain,
                invocation.result("replatform-rehearsal"),
                invocation.environment(),
                invocation.log());
    }

    private Deployment write(Deployment deployment) {
        ResultFiles.writeJson(invocation.result(DEPLOYMENT), deployment);
        ResultFiles.writeText(invocation.result(SCRIPT), deployment.script());
        return deployment;
    }

    /** So that a goal which stops early leaves no result of an earlier run to be taken for its own. */
    private void forget(String... results) {
        Stream.of(results).map(invocation::result).forEach(ResultFiles::delete);
        ResultFiles.delete(invocation.workspace().dashboard());
        ResultFiles.delete(invocation.workspace().htmlReport());
    }

    private Path root(Path folder) {
        return EtlRoot.find(folder, invocation::isOurs);
    }

    private EtlFolder read(Path root, Option option) {
        EtlFolder folder =
                new EtlFolder(Contents.of(Contents.list(root, invocation::isOurs)), invocation.destination());
        if (folder.packages().stream()
                .allMatch(each ->
                        each.orchestration().isEmpty() && each.projects().isEmpty())) {
            throw new SnowmigException("There are no packages in " + root + ". Set " + option
                    + " to SnowConvert's Output/ETL or snowflake/_etl folder, or to one above it.");
        }
        return folder;
    }

    private static List<Issue> issues(List<Fault> faults) {
        return faults.stream().map(Fault::issue).toList();
    }

    private void judge(List<Issue> issues, Optional<Severity> failOn, String opening, String advice) {
        if (failOn.filter(least ->
                        issues.stream().anyMatch(issue -> issue.severity().compareTo(least) <= 0))
                .isPresent()) {
            Workspace workspace = invocation.workspace();
            throw new SnowmigException(opening + Reports.count(issues) + advice + " They are listed above, and in "
                    + workspace.show(workspace.dashboard()) + ".");
        }
    }
}
