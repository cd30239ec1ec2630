package io.snowmig.goal;

import io.snowmig.dbt.ProjectFolder;
import io.snowmig.dbt.Selection;
import io.snowmig.deploy.Deployment;
import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.isolation.Boundary;
import io.snowmig.parity.ParityResult;
import io.snowmig.parity.StreamedComparison;
import io.snowmig.report.Dashboard;
import io.snowmig.result.Conversion;
import io.snowmig.route.convert.RouteInventory;
import io.snowmig.route.convert.RoutePlan;
import io.snowmig.route.convert.RouteSettings;
import io.snowmig.route.prove.RouteDeployer;
import io.snowmig.route.prove.RouteParity;
import io.snowmig.route.prove.Workbench;
import io.snowmig.route.read.DbtSource;
import io.snowmig.route.warehouse.Warehouse;
import io.snowmig.route.warehouse.Warehouses;
import io.snowmig.run.Phase;
import io.snowmig.run.ResultFiles;
import io.snowmig.run.Run;
import io.snowmig.run.Setting;
import io.snowmig.run.Settings;
import io.snowmig.toolchain.Toolchain;
import io.snowmig.verify.Listing;
import io.snowmig.warehouse.RelationName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The goals, on a route that moves a dbt project. */
final class RouteGoals implements AutoCloseable {
    private final Request request;
    private final Run run;
    private final Log log;
    private @Nullable RoutePlan plan;
    private @Nullable Workbench bench;

    RouteGoals(Request request, Run run) {
        this.request = request;
        this.run = run;
        this.log = request.log();
    }

    /** Forgetting, staging and dropping a rehearsal are the same on every route. */
    static boolean serves(Goal goal, Run run) {
        boolean shared = goal == Goal.RESET
                || goal == Goal.STAGE
                || (goal == Goal.TEARDOWN && run.settings().text(Setting.TARGET).isEmpty());
        return !shared
                && new RouteChoices(run.settings(), run.workspace()).route().isPresent();
    }

    void run(Goal goal, Consumer<ParityResult> requirePassed) {
        switch (goal) {
            case INVENTORY -> inventory();
            case CONVERT -> convert();
            case VERIFY_COMPILE -> verifyCompile();
            case DEPLOY_ISOLATED -> requirePassed(deployIsolated());
            case PARITY -> requirePassed.accept(parity());
            case MIGRATE -> {
                convert();
                Deployment deployment = deployIsolated();
                // What did build gets its verdict, even though the build is going to fail.
                ParityResult parity = parity();
                requirePassed(deployment);
                requirePassed.accept(parity);
            }
            case EXPORT -> export();
            case REPORT -> report();
            case TEARDOWN -> tearDown();
            default ->
                throw new SnowmigException(
                        "This route has no goal " + goal.name().toLowerCase(Locale.ROOT)
                                + ". To read the old warehouse's rows, set snowmig.sourceTarget.");
        }
    }

    private RouteChoices choices() {
        return new RouteChoices(run.settings(), run.workspace());
    }

    private RouteSettings settings() {
        Choices choices = new Choices(run);
        return choices().conversion(choices.project(), choices.scope(), choices.extracts());
    }

    private RoutePlan plan() {
        if (plan == null) {
            plan = new RoutePlan(settings());
        }
        return plan;
    }

    private Workbench bench() {
        if (bench == null) {
            Choices choices = new Choices(run);
            choices.check();
            Settings given = run.settings();
            Path cache = given.path(Setting.CACHE_DIRECTORY).orElseGet(Toolchain::defaultCache);
            bench = new Workbench(
                    new Warehouses(
                            run.workspace(),
                            adapter -> Toolchain.install(
                                    adapter,
                                    cache,
                                    choices.program(Setting.PYTHON).orElse(null),
                                    log),
                            request.jars(),
                            request.environment(),
                            log),
                    new Workbench.Options(
                            settings(),
                            run.prefix(),
                            given.text(Setting.TARGET).orElse(null),
                            given.text(Setting.SOURCE_TARGET).orElse(null),
                            given.text(Setting.AS_OF)
                                    .map(set -> choices.clock(Instant.now()))
                                    .orElse(null),
                            choices.program(Setting.DBT_EXECUTABLE).orElse(null),
                            given.list(Setting.TRUSTED_HOOKS),
                            timeout(),
                            new RowChoices(run).showValues()));
        }
        return bench;
    }

    private Duration timeout() {
        return new Choices(run)
                .timeout(
                        run.isDone(Phase.CONVERT)
                                        && run.changeSince(Phase.CONVERT).isEmpty()
                                ? conversion().objects().size()
                                : 0);
    }

    private <T> T watch(String name, Supplier<T> work) {
        Workbench watched = bench();
        return new Watchdog(name, timeout(), new CompletableFuture<>(), watched::close, log).run(work);
    }

    private Conversion conversion() {
        return run.result(Phase.CONVERT, Conversion.class);
    }

    private RouteReports reports() {
        return new RouteReports(run, settings(), log);
    }

    private void inventory() {
        Step step = Step.begin(run, Phase.INVENTORY, log);
        RouteInventory inventory = plan().inventory();
        inventory.summary().forEach(log::info);
        step.finish(inventory);
    }

    private void convert() {
        inventory();
        Step step = Step.begin(run, Phase.CONVERT, log);
        RoutePlan.Written written = plan().write(log);
        ResultFiles.writeText(run.workspace().work().resolve("changes.patch"), written.patch());
        ResultFiles.writeJson(run.workspace().details(), written.details());
        run.converted(written.files());
        written.warnings().forEach(log::warn);
        step.finish(written.json());
        reports().write(plan().source(), written.conversion(), null);
    }

    /** It converts again, to take in edits of the source, and the files that the user has converted by hand. */
    private RouteDeployer.Verified verifyCompile() {
        if (plan == null && run.isDone(Phase.CONVERT)) {
            convert();
        }
        Step step = Step.begin(run, Phase.VERIFY_COMPILE, log);
        RouteDeployer deployer = new RouteDeployer(bench(), conversion());
        // Installing is no part of the phase's time.
        bench().target();
        RouteDeployer.Verified verified = watch(
                Phase.VERIFY_COMPILE.goal(),
                () -> deployer.verify(
                        isolation -> ResultFiles.writeJson(run.workspace().isolation(), isolation)));
        step.finish(verified.verification());
        return verified;
    }

    private Deployment deployIsolated() {
        if (request.nextLoad() && !Files.exists(run.workspace().work().resolve(RouteReports.BUILDS))) {
            throw new SnowmigException(
                    "snowmig.nextLoad builds on a deployment, and this run has none. Deploy without it first.");
        }
        RouteDeployer.Verified verified = verifyCompile();
        Boundary boundary = bench().boundary();
        Selection selection = verified.plan().selection();
        log.info("To build in " + boundary + ", on the target "
                + bench().target().login().target() + ": " + selection.built().size() + " nodes and "
                + selection.tests().size() + " tests");
        if (bench().target().reality() == Warehouse.Reality.REAL) {
            log.info("TRAP rewrites: " + Dashboard.rewrites(conversion()));
            verified.isolation().trusted().forEach(hook -> log.info("Trusted, and not checked: " + hook));
            Approval.require(request, "write to " + boundary, "deploy-isolated");
        }
        Step step = Step.begin(run, Phase.DEPLOY_ISOLATED, log);
        RouteDeployer.Deployed deployed = watch(
                Phase.DEPLOY_ISOLATED.goal(),
                () -> new RouteDeployer(bench(), conversion()).deploy(verified, request.nextLoad()));
        ResultFiles.writeJson(run.workspace().work().resolve(RouteReports.BUILDS), deployed.builds());
        ResultFiles.writeJson(run.workspace().work().resolve(RouteReports.INCREMENTALS), deployed.incrementals());
        Deployment deployment = deployed.deployment();
        deployment.unusable().entrySet().stream()
                .collect(Collectors.groupingBy(Map.Entry::getValue, TreeMap::new, Collectors.counting()))
                .forEach((reason, count) -> log.warn("Nodes not built: " + count + ". " + reason));
        log.info("dbt built " + deployment.models() + " nodes and passed " + deployment.tests() + " tests in "
                + boundary);
        return step.finish(deployment);
    }

    private void requirePassed(Deployment deployment) {
        if (!deployment.passed()) {
            throw new SnowmigException("dbt build failed in " + settings().project() + ":\n"
                    + Listing.of(deployment.failures(), Phase.DEPLOY_ISOLATED.result())
                    + "\nCorrect the model or the rows that it reads, and run deploy-isolated again. dbt's log and SQL are in "
                    + run.workspace().dbtFiles() + ".");
        }
    }

    private RouteParity deployed() {
        Deployment deployment = run.result(Phase.DEPLOY_ISOLATED, Deployment.class);
        if (!ProjectFolder.read(settings().project()).fingerprint().equals(deployment.fingerprint())) {
            throw new SnowmigException(
                    "Files of " + settings().project()
                            + " have changed since it was deployed, so the built models may not be its own. Run deploy-isolated again.");
        }
        if (!bench().boundary().equals(deployment.boundary())) {
            throw new SnowmigException("The run was deployed to " + deployment.boundary()
                    + ", and the target now names " + bench().boundary() + ". Run deploy-isolated again.");
        }
        return new RouteParity(bench(), conversion(), reports().read(RouteReports.BUILDS, RouteDeployer.Builds.class));
    }

    private ParityResult parity() {
        Step step = Step.begin(run, Phase.PARITY, log);
        RouteParity deployed = deployed();
        StreamedComparison comparison = new StreamedComparison(
                new RowChoices(run).parity(),
                choices().tolerance(),
                reports().details().listings(),
                log);
        ParityResult parity =
                step.finish(watch(Phase.PARITY.goal(), () -> deployed.check(comparison, new Choices(run).waivers())));
        report();
        return parity;
    }

    private void report() {
        RouteSettings settings = settings();
        ParityResult parity = run.isDone(Phase.PARITY) ? run.result(Phase.PARITY, ParityResult.class) : null;
        if (parity != null
                && !ProjectFolder.read(settings.project())
                        .fingerprint()
                        .equals(run.result(Phase.DEPLOY_ISOLATED, Deployment.class)
                                .fingerprint())) {
            log.warn(
                    "The project has changed since it was deployed, so the report has no verdicts. Run deploy-isolated and parity again.");
            run.begin(Phase.DEPLOY_ISOLATED);
            parity = null;
        }
        reports()
                .write(
                        DbtSource.read(settings.source(), settings.leftOut()),
                        conversion(),
                        parity == null || new RowChoices(run).showValues() ? parity : parity.withoutValues());
    }

    private void export() {
        Path folder = run.workspace().export();
        ResultFiles.delete(folder);
        RouteParity deployed = deployed();
        int files = watch("export", () -> deployed.export(folder));
        if (files == 0) {
            throw new SnowmigException(
                    "No object could be exported to " + folder + ". Settle the warnings above, and deploy again.");
        }
        log.info("Exported " + files + " files to " + folder);
    }

    /** The run's prefix is its own, so all that its schemas hold is too. */
    private void tearDown() {
        String id = run.settings().text(Setting.RUN).orElse(run.id()).replaceFirst("(?i)^" + Run.prefixOf(""), "");
        if (!id.matches("\\d+_\\d+_\\d+")) {
            throw new SnowmigException(
                    "On this route snowmig.run takes the id or prefix of one run, as in " + run.prefix() + ".");
        }
        Warehouse warehouse = bench().target();
        Boundary boundary = new Boundary(warehouse.login().database(), Run.prefixOf(id));
        Approval.require(request, "drop " + boundary, "teardown");
        if (id.equals(run.id())) {
            run.begin(Phase.DEPLOY_ISOLATED);
        }
        Map<RelationName, Boolean> relations = warehouse.relations(boundary.prefix());
        relations.forEach(warehouse::drop);
        relations.keySet().stream()
                .map(relation -> new RelationName(relation.database(), relation.schema(), ""))
                .distinct()
                .forEach(warehouse::dropSchemaOf);
        log.info("Dropped " + relations.size() + " tables and views in " + boundary);
    }

    @Override
    public void close() {
        if (bench != null) {
            bench.close();
        }
    }
}
