package io.snowmig.goal;

import io.snowmig.deploy.Deployment;
import io.snowmig.deploy.Target;
import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.export.Exporter;
import io.snowmig.parity.Parity;
import io.snowmig.parity.ParityEngine;
import io.snowmig.parity.ParityResult;
import io.snowmig.parity.Verdict;
import io.snowmig.report.Dashboard;
import io.snowmig.report.HtmlReport;
import io.snowmig.report.JunitReport;
import io.snowmig.report.MigrationPage;
import io.snowmig.report.Page;
import io.snowmig.result.Conversion;
import io.snowmig.result.ConvertedObject;
import io.snowmig.result.Details;
import io.snowmig.run.Phase;
import io.snowmig.run.ResultFiles;
import io.snowmig.run.Run;
import io.snowmig.warehouse.Failures;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The goals that read a deployment. */
record Outcomes(Run run, Source source, Tools tools, Log log) {
    private static final int MOST_PREVIEWED = 2000;

    ParityResult parity() {
        Step step = Step.begin(run, Phase.PARITY, log);
        Deployment deployment = currentDeployment();
        Choices choices = new Choices(run);
        Conversion conversion = deployment.qualify(conversion());
        Target target = tools.target();
        ParityResult parity = step.finish(tools.watch(
                Phase.PARITY.goal(),
                conversion.objects().size(),
                () -> compare(conversion, deployment, target, choices)));
        publish(deployment, parity);
        return parity;
    }

    private ParityResult compare(Conversion conversion, Deployment deployment, Target target, Choices choices) {
        Details details = ResultFiles.read(run.workspace().details(), Details.class);
        KeptVerdicts kept = new KeptVerdicts(run, conversion, deployment, target);
        Map<String, Verdict> standing = kept.standing();
        long objects = conversion.objects().stream()
                .filter(ConvertedObject::yieldsRows)
                .count();
        log.info("Comparing " + (objects - standing.size()) + " objects"
                + (standing.isEmpty()
                        ? ""
                        : ". The other " + standing.size()
                                + " passed before and are unchanged; parity run again compares all."));
        try (ParityEngine engine = new ParityEngine(target::connect, new RowChoices(run).parity(), log)) {
            ParityResult parity = new Parity(conversion, deployment.relations(), source.sides(deployment.nextLoad()))
                    .check(engine, standing, choices.waivers(), details.listings(), log);
            kept.keep(parity);
            return parity;
        }
    }

    void report() {
        if (run.isDone(Phase.CONVERT) && !run.isDone(Phase.PARITY)) {
            log.warn(
                    "parity has not run since the conversion or deployment, so there is no dashboard, and the report has no verdicts.");
            preview();
            return;
        }
        ResultFiles.delete(run.workspace().dashboard());
        ResultFiles.delete(run.workspace().junitReport());
        ResultFiles.delete(run.workspace().htmlReport());
        ParityResult parity = run.result(Phase.PARITY, ParityResult.class);
        if (!new RowChoices(run).showValues()) {
            parity = parity.withoutValues();
            ResultFiles.writeJson(run.resultFile(Phase.PARITY), parity);
        }
        publish(currentDeployment(), parity);
    }

    private void publish(Deployment deployment, ParityResult parity) {
        if (!new RowChoices(run).showValues()) {
            ResultFiles.delete(run.workspace().samples());
        }
        Conversion conversion = conversion();
        Dashboard summary = new Dashboard(conversion, deployment, parity);
        String dashboard = summary.text();
        write(page(conversion).compared(deployment, parity, summary.nextSteps()));
        ResultFiles.writeText(run.workspace().dashboard(), dashboard);
        ResultFiles.writeText(run.workspace().junitReport(), JunitReport.of(parity));
        details(parity, true).forEach(log::info);
        details(parity, false).forEach(log::warn);
        ("\n" + dashboard + "\n").lines().forEach(log::info);
        log.info("The results are in " + run.workspace().work());
    }

    /** The report of a conversion that has not been built. That of a very large one waits until it is asked for. */
    void preview(int objects) {
        if (objects > MOST_PREVIEWED) {
            log.info("To read each model beside its source, run the report goal.");
        } else {
            preview();
        }
    }

    private void preview() {
        write(page(conversion()).converted());
        log.info("To read each model beside its source, open " + run.workspace().htmlReport());
    }

    private MigrationPage page(Conversion conversion) {
        Details details = ResultFiles.read(run.workspace().details(), Details.class);
        return new MigrationPage("SQL Server → Snowflake", "T-SQL", conversion, details, new Choices(run).project());
    }

    private void write(Page page) {
        HtmlReport.write(run.workspace().htmlReport(), page);
    }

    private static List<String> details(ParityResult parity, boolean accepted) {
        List<Verdict> objects = parity.objects().stream()
                .filter(object -> object.accepted() == accepted)
                .toList();
        return new ParityResult(parity.formatVersion(), objects).lines();
    }

    void export() {
        Path folder = run.workspace().export();
        ResultFiles.delete(folder);
        new Choices(run).check();
        Deployment deployment = currentDeployment();
        Conversion conversion = conversion();
        List<ConvertedObject> served = new ArrayList<>();
        for (ConvertedObject object : conversion.objects()) {
            String obstacle = object.status() == ConvertedObject.Status.REFUSED
                    ? "It was refused."
                    : deployment.unusable().get(object.name());
            if (obstacle == null) {
                served.add(object);
                Optional.ofNullable(object.unverifiable())
                        .ifPresent(doubt -> log.warn(object.name() + " is exported as it was built: " + doubt));
            } else if (object.yieldsRows()) {
                log.warn(object.name() + " is not exported: " + obstacle);
            }
        }
        Target target = tools.target();
        Exporter.Result exported = tools.watch("export", served.size(), () -> {
            try (Connection session = target.connect()) {
                return Exporter.export(conversion.withObjects(served), deployment.relations(), session, folder);
            } catch (SQLException e) {
                throw new SnowmigException(
                        "The session that read the rows did not close: " + e.getMessage() + ". Export again.", e);
            }
        });
        exported.problems()
                .forEach((name, problem) -> log.warn(
                        "Not exported: " + name + ": " + Failures.describe(problem, new RowChoices(run).showValues())));
        if (exported.files().isEmpty()) {
            throw new SnowmigException(
                    "No object could be exported to " + folder + ". Settle the warnings above, and deploy again.");
        }
        log.info("Exported " + exported.files().size() + " files to " + folder);
    }

    private Deployment currentDeployment() {
        Deployment deployment = run.result(Phase.DEPLOY_ISOLATED, Deployment.class);
        deployment.requireBuiltFrom(tools.project());
        if (!deployment.rehearsal() && !tools.target().database().equals(deployment.database())) {
            throw new SnowmigException("The run was deployed to the database " + deployment.database()
                    + ", and the target now names " + tools.target().database() + ". Run deploy-isolated again.");
        }
        return deployment;
    }

    private Conversion conversion() {
        return run.result(Phase.CONVERT, Conversion.class);
    }
}
