package io.snowmig.replatform;

import io.snowmig.diagnostic.Log;
import io.snowmig.replatform.check.Issue;
import io.snowmig.replatform.check.Severity;
import io.snowmig.report.Document;
import io.snowmig.report.HtmlReport;
import io.snowmig.report.Page;
import io.snowmig.run.ResultFiles;
import io.snowmig.run.Workspace;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Writes for people: in the log, dashboard.md and report.html. */
record Reports(Invocation invocation) {
    private static final String TITLE = "SnowConvert Replatform";
    /** The log shows this many lines of a list. The files have all. */
    private static final int LOGGED = 200;

    static Page.Banner banner(Page.Tone tone, String headline) {
        return new Page.Banner(tone, headline, List.of());
    }

    /** As in "13 errors, 5 warnings and 1 note." */
    static String count(List<Issue> issues) {
        return count(issues, Severity.ERROR, "error") + ", " + count(issues, Severity.WARNING, "warning") + " and "
                + count(issues, Severity.INFO, "note") + ".";
    }

    private static String count(List<Issue> issues, Severity severity, String noun) {
        long count =
                issues.stream().filter(issue -> issue.severity() == severity).count();
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    static Page.Fact fact(String label, long value) {
        return new Page.Fact(label, String.valueOf(value));
    }

    static Document issues(String title, List<Issue> issues) {
        return issues.isEmpty()
                ? new Document(title).paragraph("None.")
                : new Document(title)
                        .table(
                                List.of("Level", "Id", "Place", "Issue", "What to do", "Fixable"),
                                issues.stream()
                                        .sorted(Comparator.comparing(Issue::severity))
                                        .map(issue -> List.of(
                                                issue.severity().name(),
                                                issue.id(),
                                                issue.file() + ":" + issue.line(),
                                                issue.message(),
                                                issue.suggestion(),
                                                issue.fixable() ? "yes" : "no"))
                                        .toList());
    }

    void log(List<Issue> issues) {
        issues.stream()
                .sorted(Comparator.comparing(Issue::severity))
                .limit(LOGGED)
                .forEach(issue -> invocation
                        .log()
                        .write(issue.severity() == Severity.INFO ? Log.Level.INFO : Log.Level.WARN, issue.toString()));
        logRest(issues.size());
    }

    void log(String title, List<String> lines) {
        if (!lines.isEmpty()) {
            invocation.log().info(title + ":");
            lines.stream().limit(LOGGED).forEach(line -> invocation.log().info("  " + line));
            logRest(lines.size());
        }
    }

    private void logRest(int count) {
        if (count > LOGGED) {
            invocation.log().info("  and " + (count - LOGGED) + " more, which the results list");
        }
    }

    void write(Page.Banner banner, List<Page.Fact> facts, Document... documents) {
        Document dashboard = new Document(TITLE)
                .paragraph(banner.headline())
                .list(facts.stream()
                        .map(fact -> fact.label() + ": " + fact.value())
                        .toList());
        Stream.of(documents)
                .forEach(document -> dashboard.heading(document.title()).append(document));
        Workspace workspace = invocation.workspace();
        ResultFiles.writeText(workspace.dashboard(), dashboard.markdown());
        ResultFiles.writeText(workspace.htmlReport(), HtmlReport.of(Page.of(TITLE, banner, facts, List.of(documents))));
        invocation.log().info(banner.headline() + " The report is " + workspace.show(workspace.htmlReport()) + ".");
    }
}
