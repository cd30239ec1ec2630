package io.snowmig.replatform;

import io.snowmig.replatform.deploy.Deployment;
import io.snowmig.replatform.deploy.Phase;
import io.snowmig.replatform.deploy.Progress;
import io.snowmig.replatform.deploy.Smoke;
import io.snowmig.report.Document;
import io.snowmig.report.Page;
import java.util.ArrayList;
import java.util.List;

/** What a deployment is to do, and what it did. */
record DeployReport(Reports out) {
    /** What the user is asked to approve. */
    void announce(Deployment plan, String destination) {
        out.invocation().log().info("The plan for " + destination + ":");
        for (Phase phase : Phase.values()) {
            out.log(
                    phase + " " + effect(phase),
                    plan.steps().stream()
                            .filter(step -> step.phase() == phase)
                            .map(step -> step.name() + (step.note().isEmpty() ? "" : " (skipped: " + step.note() + ")"))
                            .toList());
        }
        out.log("It destroys, where they exist", plan.destroys());
        if (plan.destroys().isEmpty()) {
            out.invocation().log().info("It destroys no table and no project.");
        }
    }

    private static String effect(Phase phase) {
        return switch (phase) {
            case CONTEXT -> "creates, if they are missing";
            case CONFIGURATION -> "creates the shared objects";
            case SOURCES -> "creates, if they are missing, the tables";
            case PROJECTS -> "creates, or adds a version to, the dbt projects";
            case ORCHESTRATION -> "suspends live roots, and creates or replaces, left suspended";
            case SMOKE -> "suspends live roots, and runs once, rebuilding marts and reloading seeds";
            case SCHEDULE -> "sets running";
        };
    }

    void deployed(Deployment deployment) {
        if (deployment.status() != Deployment.Status.PLANNED) {
            out.log(deployment.issues());
            out.log(
                    "Notes",
                    deployment.steps().stream()
                            .filter(step -> !step.note().isEmpty()
                                    && !step.note().equals(Progress.ALREADY_DONE)
                                    && !step.note().equals(Progress.NOT_REHEARSED))
                            .map(step -> step.phase() + " " + step.name() + ": " + step.note())
                            .toList());
            out.log(
                    "Smoke test",
                    deployment.smoke().stream()
                            .map(check -> String.join(" ", cells(check))
                                    .replaceAll(" +", " ")
                                    .strip())
                            .toList());
        }
        out.log("Marts that could be dynamic tables", deployment.dynamicTables());
        List<Page.Fact> facts = new ArrayList<>(
                List.of(new Page.Fact("Status", deployment.status().name())));
        for (Deployment.StepStatus status : Deployment.StepStatus.values()) {
            facts.add(Reports.fact(
                    "Steps " + status,
                    deployment.steps().stream()
                            .filter(step -> step.status() == status)
                            .count()));
        }
        for (Smoke.Status status : Smoke.Status.values()) {
            facts.add(Reports.fact(
                    "Smoke " + status,
                    deployment.smoke().stream()
                            .filter(check -> check.status() == status)
                            .count()));
        }
        Document steps = new Document("Steps")
                .table(
                        List.of("Phase", "Step", "Status", "Note"),
                        deployment.steps().stream()
                                .map(step -> List.of(
                                        step.phase().name(),
                                        step.name(),
                                        step.status().name(),
                                        step.error() + step.note()))
                                .toList());
        if (!deployment.destroys().isEmpty()) {
            steps.heading("Destroyed, where they exist").list(deployment.destroys());
        }
        Document smoke = new Document("Smoke test")
                .table(
                        List.of("Status", "Kind", "Name", "Rows", "Reason"),
                        deployment.smoke().stream().map(DeployReport::cells).toList());
        if (!deployment.dynamicTables().isEmpty()) {
            smoke.heading("Marts that could be dynamic tables").list(deployment.dynamicTables());
        }
        if (deployment.status() == Deployment.Status.BLOCKED) {
            out.write(banner(deployment), facts.subList(0, 1), Reports.issues("Errors", deployment.issues()));
        } else {
            out.write(banner(deployment), facts, steps, smoke);
        }
    }

    private static List<String> cells(Smoke check) {
        return List.of(
                check.status().name(),
                check.kind().name(),
                check.name(),
                check.rows() == null ? "" : check.rows() + " rows",
                check.reason());
    }

    private static Page.Banner banner(Deployment deployment) {
        long unverified = deployment.smoke().stream()
                .filter(check -> check.status() == Smoke.Status.NOT_VERIFIED)
                .count();
        boolean proven = unverified == 0 && !deployment.smoke().isEmpty();
        String doubt = deployment.smoke().isEmpty()
                ? " No smoke test has run."
                : proven ? "" : " " + unverified + " checks are not verified.";
        return switch (deployment.status()) {
            case PLANNED ->
                Reports.banner(Page.Tone.CALM, "PLANNED: nothing was started. To deploy, add -Dsnowmig.approve=true.");
            case BLOCKED ->
                Reports.banner(Page.Tone.BAD, "BLOCKED: the folder has " + Reports.count(deployment.issues()));
            case FAILED -> Reports.banner(Page.Tone.BAD, "FAILED: a step failed, and those after it are pending.");
            case DEPLOYED ->
                Reports.banner(
                        proven ? Page.Tone.GOOD : Page.Tone.DOUBT,
                        "DEPLOYED." + doubt
                                + " A root task that was deployed or run is suspended, unless snowmig.schedule names its package.");
            case REHEARSED ->
                Reports.banner(Page.Tone.CALM, "REHEARSED on a local emulator, not on Snowflake." + doubt);
        };
    }
}
