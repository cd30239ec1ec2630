package io.snowmig.goal;

import io.snowmig.bind.Options;
import io.snowmig.catalog.Definition;
import io.snowmig.convert.ConvertSettings;
import io.snowmig.convert.Converter;
import io.snowmig.convert.Draft;
import io.snowmig.convert.MadeTables;
import io.snowmig.dbt.Dbt;
import io.snowmig.deploy.Deployer;
import io.snowmig.deploy.Deployment;
import io.snowmig.deploy.SourceLanding;
import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.inventory.Inventory;
import io.snowmig.result.Conversion;
import io.snowmig.run.Phase;
import io.snowmig.run.ProjectLock;
import io.snowmig.run.ResultFiles;
import io.snowmig.run.Run;
import io.snowmig.run.Setting;
import io.snowmig.threads.Background;
import io.snowmig.verify.Origins;
import io.snowmig.verify.Verifier;
import java.nio.file.Path;
import java.util.List;

/** The phases that lead from the scripts to built models. */
record Phases(Request request, Run run, Source source, Tools tools) {

    /** A user who has seen this inventory before is not shown it again, nor asked again. */
    void inventory(boolean show) {
        boolean opensRun = !run.isDone(Phase.INVENTORY);
        Step step = Step.begin(run, Phase.INVENTORY, log());
        Inventory inventory = tools.watch(Phase.INVENTORY.goal(), 0, this::takeInventory);
        if (show) {
            inventory.summary().forEach(log()::info);
            if (source.offerToNarrow(inventory.objects().size(), opensRun ? request.terminal() : Terminal.NONE)) {
                inventory = takeInventory();
                inventory.summary().forEach(log()::info);
            }
        }
        step.finish(inventory);
    }

    private Inventory takeInventory() {
        return Inventory.of(
                source.estate(), source.scope(), MadeTables.in(source.estate().catalog(), Options.DEFAULTS));
    }

    /** The inventory is taken again, since the scripts may have changed. */
    void inventoryAndConvert() {
        inventory(
                !run.isDone(Phase.INVENTORY) || run.changeSince(Phase.INVENTORY).isPresent());
        convert();
    }

    void convert() {
        Step step = Step.begin(run, Phase.CONVERT, log());
        ConvertSettings settings = new Choices(run)
                .conversion()
                .withBaselines(source.baselines())
                .withRowCounts(source.estate()::knownRows);
        List<Definition> scope = source.scope();
        record Written(Conversion conversion, List<String> files) {}
        Written written = tools.watch(
                Phase.CONVERT.goal(),
                scope.size(),
                () -> ProjectLock.during(settings.project(), () -> {
                    Draft draft = Converter.draft(source.estate().catalog(), scope, settings, log());
                    return new Written(draft.conversion(), write(draft, settings.project()));
                }));
        run.converted(written.files());
        step.finish(written.conversion());
    }

    /** Writing the project's many files leaves a core free for the report's details. */
    private List<String> write(Draft draft, Path project) {
        Background<Path> details = Background.start(() -> {
            ResultFiles.writeJson(run.workspace().details(), draft.details());
            return run.workspace().details();
        });
        try {
            return draft.write(project, log());
        } finally {
            details.get();
        }
    }

    Verifier.Verified verifyCompile() {
        if (run.isDone(Phase.CONVERT)) {
            run.changeSince(Phase.CONVERT).ifPresent(setting -> {
                log().info(setting + " has changed, so the estate is converted again");
                inventoryAndConvert();
            });
        }
        Step step = Step.begin(run, Phase.VERIFY_COMPILE, log());
        Conversion conversion = conversion();
        Origins origins = new Origins(conversion);
        if (origins.models().isEmpty()) {
            throw new SnowmigException(
                    "No object in scope became a model, so there is nothing to build. Settle the findings in "
                            + run.resultFile(Phase.CONVERT) + ", or widen snowmig.scope.");
        }
        Dbt dbt = tools.dbt(conversion.objects().size(), request.nextLoad());
        Verifier verifier = new Verifier(
                dbt,
                tools.boundary(),
                origins,
                isolation -> ResultFiles.writeJson(run.workspace().isolation(), isolation));
        Verifier.Verified verified =
                tools.watch(Phase.VERIFY_COMPILE.goal(), conversion.objects().size(), () -> {
                    dbt.deps(tools::online);
                    return verifier.verify(run.settings().list(Setting.TRUSTED_HOOKS), !request.nextLoad());
                });
        step.finish(verified.verification());
        return verified;
    }

    /** It verifies for itself: the project may have changed since an earlier goal did. */
    Deployment deployIsolated() {
        Verifier.Verified verified = verifyCompile();
        Conversion conversion = conversion();
        Approval.obtain(request, tools, verified, conversion);
        Step step = Step.begin(run, Phase.DEPLOY_ISOLATED, log());
        SourceLanding sources = new SourceLanding(
                source.sides(request.nextLoad()), new Choices(run).baseline(), new RowChoices(run).landing(), log());
        Deployer deployer = new Deployer(
                run,
                tools.dbt(conversion.objects().size(), request.nextLoad()),
                tools.target(),
                tools.boundary(),
                sources);
        Deployment deployment = tools.watch(
                Phase.DEPLOY_ISOLATED.goal(),
                conversion.objects().size(),
                () -> deployer.deploy(conversion, verified, request.nextLoad()));
        log().info("dbt built " + deployment.models() + " models and passed " + deployment.tests()
                + " tests. INFORMATION_SCHEMA has " + deployment.relations().size() + " of them in "
                + deployment.boundary());
        return step.finish(deployment);
    }

    private Conversion conversion() {
        return run.result(Phase.CONVERT, Conversion.class);
    }

    private Log log() {
        return request.log();
    }
}
