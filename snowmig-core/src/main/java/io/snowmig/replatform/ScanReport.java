package io.snowmig.replatform;

import io.snowmig.replatform.check.Issue;
import io.snowmig.replatform.check.Severity;
import io.snowmig.replatform.fix.Fixes;
import io.snowmig.report.Document;
import io.snowmig.report.Page;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** What a scan found, and what a fix made of it. */
record ScanReport(Reports out) {
    void scanned(Inventory inventory) {
        List<Page.Fact> facts = List.of(
                Reports.fact("Packages", inventory.packages().size()),
                Reports.fact(
                        "dbt projects",
                        inventory.packages().stream()
                                .mapToInt(each -> each.projects().size())
                                .sum()),
                Reports.fact(
                        "Tasks",
                        inventory.packages().stream()
                                .mapToInt(each -> each.tasks().size())
                                .sum()),
                Reports.fact("Shared files", inventory.configuration().size()),
                Reports.fact(
                        "Fixable issues",
                        inventory.issues().stream().filter(Issue::fixable).count()));
        List<List<String>> packages = inventory.packages().stream()
                .map(each -> List.of(
                        each.name(),
                        each.orchestration().name(),
                        String.valueOf(each.tasks().size()),
                        each.projects().stream()
                                .map(Inventory.ProjectSummary::name)
                                .collect(Collectors.joining(", ")),
                        String.join(", ", each.scripts())))
                .toList();
        out.log(
                "Packages",
                packages.stream()
                        .map(row -> row.get(0) + ": " + row.get(1) + ", " + row.get(2) + " tasks; projects: "
                                + (row.get(3).isEmpty() ? "none" : row.get(3))
                                + (row.get(4).isEmpty() ? "" : "; never run: " + row.get(4)))
                        .toList());
        out.log("Shared objects", inventory.configuration());
        out.log("Deploy order", inventory.deployOrder());
        out.log(inventory.issues());
        out.write(
                banner(inventory.issues(), "The scan found " + Reports.count(inventory.issues())),
                facts,
                Reports.issues("Issues", inventory.issues()),
                new Document("Packages")
                        .table(List.of("Package", "Orchestration", "Tasks", "dbt projects", "Never run"), packages),
                new Document("Deploy order").list(inventory.deployOrder()));
    }

    void fixed(Fixes fixes, String patch) {
        out.log(
                "Fixed",
                fixes.fixed().stream()
                        .map(issue -> issue.category() + " " + issue.file() + ": " + issue.message())
                        .toList());
        List<String> skipped = fixes.skipped().stream()
                .map(skip -> skip.issue().id() + " " + skip.issue().file() + ": " + skip.reason())
                .toList();
        out.log("Skipped", skipped);
        out.log("Saved as plain UTF-8, which dbt needs", fixes.recoded());
        out.log("Left as they were changed by hand", fixes.handEdited());
        out.log(fixes.remaining());
        Document changes = Reports.issues("Fixed", fixes.fixed());
        if (!skipped.isEmpty()) {
            changes.heading("Skipped").list(skipped);
        }
        if (!fixes.handEdited().isEmpty()) {
            changes.heading("Left as they were changed by hand").list(fixes.handEdited());
        }
        out.write(
                banner(
                        fixes.remaining(),
                        fixes.fixed().size() + " fixed. The copy in "
                                + out.invocation()
                                        .workspace()
                                        .show(out.invocation().project()) + " has "
                                + Reports.count(fixes.remaining())),
                List.of(
                        Reports.fact("Found", fixes.found()),
                        Reports.fact("Fixed", fixes.fixed().size()),
                        Reports.fact("Skipped", skipped.size()),
                        Reports.fact("Remaining", fixes.remaining().size())),
                Reports.issues("Remaining", fixes.remaining()),
                changes,
                new Document("Patch").code(patch));
    }

    private static Page.Banner banner(List<Issue> issues, String headline) {
        Severity gravest = issues.stream()
                .map(Issue::severity)
                .min(Comparator.naturalOrder())
                .orElse(Severity.INFO);
        return Reports.banner(
                switch (gravest) {
                    case ERROR -> Page.Tone.BAD;
                    case WARNING -> Page.Tone.DOUBT;
                    case INFO -> Page.Tone.GOOD;
                },
                headline);
    }
}
