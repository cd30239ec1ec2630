package io.snowmig.goal;

import io.snowmig.dbt.Selection;
import io.snowmig.deploy.Deployment;
import io.snowmig.deploy.Footprint;
import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.isolation.Boundary;
import io.snowmig.parity.ParityResult;
import io.snowmig.report.Dashboard;
import io.snowmig.route.convert.Route;
import io.snowmig.route.convert.RouteInventory;
import io.snowmig.route.convert.RoutePlan;
import io.snowmig.route.prove.RouteDeployer;
import io.snowmig.route.prove.RouteVerifier;
import io.snowmig.route.warehouse.Warehouse;
import io.snowmig.run.Phase;
import io.snowmig.run.ResultFiles;
import io.snowmig.run.Run;
import java.nio.file.Files;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The goals, on a route that moves a dbt project: its phases up to the deployment. */
final class RouteGoals {
    private final Request request;
    private final Run run;
    private final Log log;
    private final RouteTools tools;
    private @Nullable RoutePlan plan;

    RouteGoals(Request request, Run run, RouteTools tools) {
        this.tools = tools;
        this.request = request;
        this.run = run;
        this.log = request.log();
    }

    /** Forgetting, staging and dropping on Snowflake are the same on every route. */
    static boolean serves(Goal goal, Run run) {
        return goal != Goal.RESET
                && goal != Goal.STAGE
                && new RouteChoices(run.settings(), run.workspace())
                        .route()
                        .filter(route -> goal != Goal.TEARDOWN || route != Route.DATABRICKS_TO_SNOWFLAKE)
                        .isPresent();
    }

    void run(Goal goal) {
        RouteOutcomes outcomes = new RouteOutcomes(run, tools, log);
        Gates gates = new Gates(run);
        switch (goal) {
            case INVENTORY -> inventory();
            case CONVERT -> convert();
            case VERIFY_COMPILE -> verifyCompile();
            case DEPLOY_ISOLATED -> gates.requirePassed(deployIsolated());
            case PARITY -> gates.requirePassed(outcomes.parity());
            case MIGRATE -> {
                convert();
                Deployment deployment = deployIsolated();
                // What did build gets its verdict, even though the build is going to fail.
                ParityResult parity = outcomes.parity();
                gates.requirePassed(deployment);
                gates.requirePassed(parity);
            }
            case EXPORT -> outcomes.export();
            case REPORT -> outcomes.report();
            case TEARDOWN ->
                new Teardowns(
                                request,
                                run,
                                (footprint, project) -> tools.bench().removal(footprint, project))
                        .tearDown();
            default ->
                throw new SnowmigException(
                        "This route has no goal " + goal.name().toLowerCase(Locale.ROOT)
                                + ". To read the old warehouse's rows, set snowmig.sourceTarget.");
        }
    }

    private RoutePlan plan() {
        if (plan == null) {
            plan = new RoutePlan(tools.settings());
        }
        return plan;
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
        tools.reports().write(plan().source(), written.conversion(), null);
    }

    /** It converts again, to take in edits of the source, and the files that the user has converted by hand. */
    private RouteVerifier.Verified verifyCompile() {
        if (plan == null && run.isDone(Phase.CONVERT)) {
            convert();
        }
        Step step = Step.begin(run, Phase.VERIFY_COMPILE, log);
        RouteVerifier verifier = new RouteVerifier(tools.bench(), tools.conversion());
        // Installing is no part of the phase's time.
        tools.bench().target();
        RouteVerifier.Verified verified = tools.watch(
                Phase.VERIFY_COMPILE.goal(),
                () -> verifier.verify(
                        isolation -> ResultFiles.writeJson(run.workspace().isolation(), isolation)));
        step.finish(verified.verification());
        return verified;
    }

    private Deployment deployIsolated() {
        if (request.nextLoad() && !Files.exists(run.workspace().work().resolve(RouteReports.BUILDS))) {
            throw new SnowmigException(
                    "snowmig.nextLoad builds on a deployment, and this run has none. Deploy without it first.");
        }
        RouteVerifier.Verified verified = verifyCompile();
        Boundary boundary = tools.bench().boundary();
        Selection selection = verified.plan().selection();
        log.info("To build in " + boundary + ", on the target "
                + tools.bench().target().login().target() + ": "
                + selection.built().size() + " nodes and "
                + selection.tests().size() + " tests");
        if (tools.bench().target().reality() == Warehouse.Reality.REAL) {
            log.info("TRAP rewrites: " + Dashboard.rewrites(tools.conversion()));
            verified.isolation().trusted().forEach(hook -> log.info("Trusted, and not checked: " + hook));
            Approval.require(request, "write to " + boundary, "deploy-isolated");
            Warehouse.Login login = tools.bench().target().login();
            Footprint.claim(
                    run,
                    tools.settings().project(),
                    login.target(),
                    login.account(),
                    login.database(),
                    new RouteDeployer(tools.bench(), tools.conversion()).planned(verified),
                    tools.bench().target().relations(run.prefix()).keySet());
        }
        Step step = Step.begin(run, Phase.DEPLOY_ISOLATED, log);
        RouteDeployer.Deployed deployed = tools.watch(
                Phase.DEPLOY_ISOLATED.goal(),
                () -> new RouteDeployer(tools.bench(), tools.conversion()).deploy(verified, request.nextLoad()));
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
}
