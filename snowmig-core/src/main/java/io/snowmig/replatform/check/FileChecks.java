package io.snowmig.replatform.check;

import io.snowmig.diagnostic.Span;
import io.snowmig.lex.Token;
import io.snowmig.lex.TokenKind;
import io.snowmig.replatform.folder.Built;
import io.snowmig.replatform.folder.DataFlow;
import io.snowmig.replatform.folder.EtlFolder;
import io.snowmig.replatform.folder.EtlPackage;
import io.snowmig.replatform.folder.TemplatedSql;
import io.snowmig.replatform.folder.YamlFile;
import io.snowmig.replatform.script.Script;
import io.snowmig.replatform.script.SqlText;
import io.snowmig.script.Flaw;
import io.snowmig.script.Tokenizer;
import io.snowmig.tree.Comment;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Files that are missing, that do not parse, or in which SnowConvert has left a mark. */
record FileChecks(EtlFolder folder, Faults faults) {
    private static final Pattern CODE = Pattern.compile("(SSC-[A-Z]+-[A-Z0-9]+)(?:\\s*-\\s*([^*\\r\\n]{1,200}))?");
    private static final Pattern YAML_MARKER = Pattern.compile("(?m)^[^#\\r\\n]*?(!!!RESOLVE EWI!!!.*)");

    void run() {
        for (Script script : folder.scripts()) {
            script.flaw().ifPresent(flaw -> faults.invalid(script.path(), flaw));
            marks(script.sql());
        }
        for (EtlPackage each : folder.packages()) {
            if (each.orchestration()
                    .filter(script ->
                            !script.commands().isEmpty() || script.flaw().isPresent())
                    .isEmpty()) {
                String path = each.orchestration().map(Script::path).orElse(each.name() + "/" + each.name() + ".sql");
                faults.at(Category.MISSING_FILE, Severity.ERROR, path, 1, "")
                        .say(
                                "The package " + each.name() + " has no orchestration.",
                                "Convert the package again, or write its tasks in this file.");
            }
        }
        folder.projects().forEach(this::project);
    }

    private void project(DataFlow project) {
        if (project.definition().isEmpty()) {
            faults.at(Category.MISSING_FILE, Severity.ERROR, project.definitionPath(), 1, "")
                    .say("The project has no dbt_project.yml.", "Convert the package again, or write the file.");
        }
        if (project.models().isEmpty() && project.built().stream().allMatch(Built::isSeed)) {
            faults.at(
                            Category.MISSING_FILE,
                            Severity.WARNING,
                            project.folders("model").get(0),
                            1,
                            "")
                    .say("The project has no models.", "Convert the package again, or remove the project.");
        }
        project.yamlFiles().forEach(file -> file.flaw().ifPresent(flaw -> brokenYaml(file, flaw)));
        Set<TemplatedSql> models = Set.copyOf(project.models());
        for (TemplatedSql file : project.sqlFiles()) {
            (models.contains(file) ? file.flawAsQuery() : file.flaw())
                    .ifPresent(flaw -> faults.invalid(file.path(), flaw));
            marks(file.sql());
        }
    }

    private void brokenYaml(YamlFile file, Flaw flaw) {
        List<MatchResult> markers =
                YAML_MARKER.matcher(file.file().text()).results().toList();
        markers.forEach(marker -> marked(new Span(file.file(), marker.start(1), marker.end(1))));
        if (markers.isEmpty()) {
            faults.invalid(file.path(), flaw);
        }
    }

    private void marks(SqlText sql) {
        for (int at = 0; at < sql.size(); at++) {
            if (sql.is(at, Tokenizer.MARKER)) {
                marked(sql.span(at));
            }
            Token token = sql.at(at);
            if (sql.isAngled(at)
                    && (sql.is(at - 1, "@") || isPlaceholderWord(sql.at(at + 1).key()))) {
                // A task's warehouse has a check of its own.
                if (!sql.reads(at - 2, "WAREHOUSE", "=")) {
                    placeholder(sql.span(at, at + 3), "<" + sql.at(at + 1).text() + ">");
                }
            } else if (token.kind() == TokenKind.STRING && token.text().startsWith("@<STAGE_PLACEHOLDER>")) {
                placeholder(sql.span(at), "<STAGE_PLACEHOLDER>");
            }
        }
        for (Comment comment : sql.comments()) {
            Matcher code = CODE.matcher(comment.text());
            if (code.find() && code.group(1).startsWith("SSC-FDM")) {
                Span span = new Span(
                        sql.file(), comment.span().start(), comment.span().end());
                faults.at(Category.UNRESOLVED_EWI, Severity.INFO, span, code.group(1))
                        .say("SnowConvert notes a difference in behaviour: " + describe(code), "Review it.");
            }
        }
    }

    private static boolean isPlaceholderWord(String word) {
        return word.endsWith("PLACEHOLDER") || word.startsWith("YOUR_");
    }

    private void placeholder(Span span, String text) {
        faults.at(Category.PLACEHOLDER, Severity.ERROR, span, text)
                .say(text + " is a placeholder.", "Write the name of your stage or other object in its place.");
    }

    private void marked(Span marker) {
        Matcher code = CODE.matcher(marker.text());
        boolean coded = code.find();
        faults.at(Category.UNRESOLVED_EWI, Severity.ERROR, marker, coded ? code.group(1) : "")
                .say(
                        "SnowConvert could not convert this" + (coded ? ": " + describe(code) : "."),
                        "Write the missing logic, and remove the marker.");
    }

    private static String describe(Matcher code) {
        String text = code.group(2) == null
                ? code.group(1)
                : code.group(1) + ", " + code.group(2).strip();
        return Secrets.mask(text.endsWith(".") ? text : text + ".");
    }
}
