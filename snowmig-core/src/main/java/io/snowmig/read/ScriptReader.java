package io.snowmig.read;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.parse.Batch;
import io.snowmig.parse.Parser;
import io.snowmig.text.TextFiles;
import io.snowmig.tree.Comment;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Statement;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a script as a server would be given it: batch by batch, into blocks, literal EXECs and included files. */
public final class ScriptReader {
    private static final int MOST_REPEATS = 100_000;
    private static final int DEEPEST_EXEC = 32;
    private static final int MOST_INCLUDES = 100_000;
    private static final Pattern DEFINES = Pattern.compile(
            "\\b(CREATE|ALTER)\\s+(TABLE|VIEW|PROC|PROCEDURE|FUNCTION|TRIGGER)\\b(?!.*\\bDROP\\s+CONSTRAINT\\b)|\\b(INSERT|MERGE)\\b",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    /** What reading leaves behind: the findings that belong to no object, and the files that {@code :r} took in. */
    public record Outcome(List<Finding> findings, Set<Path> included) {}

    private final SourceTree tree;
    private final Script first;
    private final Consumer<Step> listener;
    private final Sqlcmd sqlcmd;
    private final Set<Finding> findings = new LinkedHashSet<>();
    private final Set<Path> included = new HashSet<>();
    private final Deque<Script> open = new ArrayDeque<>();
    private final StringVariables strings = new StringVariables();
    private Session session = new Session(null, Map.of());
    private boolean quotedIdentifier = true;
    private int batchNumber;
    private int execDepth;
    private int includes;

    private ScriptReader(SourceTree tree, Script first, Consumer<Step> listener) {
        this.tree = tree;
        this.first = first;
        this.listener = listener;
        SqlProject project = first.project();
        this.sqlcmd = new Sqlcmd(project, tree.settings().sqlcmdVariables());
        if (project != null) {
            quotedIdentifier = project.quotedIdentifier();
            session = session.with("ANSI_NULLS", project.ansiNulls() ? "ON" : "OFF", Span.NONE);
        }
    }

    public static Outcome read(SourceTree tree, Script script, Consumer<Step> listener) {
        ScriptReader reader = new ScriptReader(tree, script, listener);
        reader.readFile(script, List.of());
        return new Outcome(List.copyOf(reader.findings), Set.copyOf(reader.included));
    }

    private void readFile(Script script, List<Step.Branch> branches) {
        open.push(script);
        try (Reader reader = script.open()) {
            Batches batches = new Batches(script.name(), reader, sqlcmd);
            boolean whole = true;
            for (Batches.Piece piece = batches.next(quotedIdentifier);
                    piece != null;
                    piece = batches.next(quotedIdentifier)) {
                boolean endless = piece.repeats() > (whole ? MOST_REPEATS : 1);
                if (endless) {
                    findings.add(Finding.at(
                            piece.batch().span(),
                            Code.UNREADABLE_ROWS,
                            "GO " + piece.repeats() + " repeats too much to be followed."));
                }
                whole = piece.ended();
                for (int i = endless ? 1 : piece.repeats(); i > 0; i--) {
                    run(piece.batch(), piece.faults(), endless ? within(branches, Step.Branch.LOOP) : branches);
                    batchNumber += piece.ended() ? 1 : 0;
                }
            }
        } catch (IOException e) {
            throw TextFiles.unreadable(script.path(), e);
        }
        open.pop();
    }

    private void run(Batch whole, List<Finding> faults, List<Step.Branch> branches) {
        findings.addAll(faults);
        Batch batch = whole;
        while (true) {
            quotedIdentifier = batch.quotedIdentifier();
            findings.addAll(batch.errors());
            Place place = new Place(branches, batch.comments(), faults);
            int next = Resumption.after(batch);
            batch.statements().forEach(statement -> run(Resumption.endingAt(next, statement), place));
            Span span = batch.span();
            if (!batch.errors().isEmpty() && batch.statements().stream().noneMatch(Resumption::isRoutine)) {
                Span unread = new Span(span.file(), span.start(), next < 0 ? span.end() : next);
                unreadableWrites(unread.text(), batch.errors().get(0), unread, place);
            }
            if (next < 0) {
                return;
            }
            batch = Parser.batch(span.file(), next, span.end(), quotedIdentifier);
        }
    }

    private void run(Statement statement, Place place) {
        if (statement instanceof Statement.SetOption set) {
            set(set, place);
        } else if (session.isOn("NOEXEC") || session.isOn("PARSEONLY")) {
            return;
        } else if (statement instanceof Statement.Block block) {
            block.statements().forEach(inner -> run(inner, place));
        } else if (statement instanceof Statement.TryCatch attempt) {
            // The script is taken to succeed, so its handlers never run.
            attempt.body().forEach(inner -> run(inner, place));
        } else if (statement instanceof Statement.If branch) {
            emit(statement, place);
            perhaps(branch.then(), place.within(Step.Branch.THEN));
            if (branch.otherwise() != null) {
                perhaps(branch.otherwise(), place.within(Step.Branch.ELSE));
            }
        } else if (statement instanceof Statement.While loop) {
            emit(statement, place);
            run(loop.body(), place.within(Step.Branch.LOOP));
        } else if (statement instanceof Statement.Use use) {
            session = session.using(use.database().contains("$(") ? null : use.database());
            emit(statement, place);
        } else if (statement instanceof Statement.ExecuteText execute && execute.server() == null) {
            execute(strings.text(execute.text()), session.database(), statement.span(), place);
        } else if (statement instanceof Statement.Execute execute
                && !execute.arguments().isEmpty()) {
            call(execute, place);
        } else {
            strings.follow(statement, place.branches().contains(Step.Branch.LOOP));
            emit(statement, place);
        }
    }

    private void perhaps(Statement branch, Place place) {
        strings.perhaps(() -> run(branch, place));
    }

    private void set(Statement.SetOption set, Place place) {
        String value = SystemCall.textOf(set.value()).toUpperCase(Locale.ROOT);
        for (String option : set.options()) {
            // Under an IF these two are how a script stops after an error.
            boolean stops = value.equals("ON") && (option.equals("NOEXEC") || option.equals("PARSEONLY"));
            if (!(stops && !place.branches().isEmpty()) && !option.equals("IDENTITY_INSERT")) {
                session = session.with(option, value, set.span());
            }
        }
        emit(set, place);
    }

    private void call(Statement.Execute call, Place place) {
        List<String> name = call.procedure();
        Expr argument = call.arguments().get(0).value();
        if (DottedName.last(name).equals(Sqlcmd.INCLUDE)) {
            include(SystemCall.textOf(argument), call.span(), place);
        } else if (DottedName.last(name).equalsIgnoreCase("sp_executesql") && name.size() < 4) {
            DynamicText text = strings.text(argument);
            String database = name.size() == 3 ? name.get(0) : session.database();
            execute(call.arguments().size() > 2 ? text.uncertain() : text, database, call.span(), place);
        } else {
            strings.follow(call, false);
            emit(call, place);
        }
    }

    private void include(String path, Span span, Place place) {
        Script script = tree.included(path, open.element(), first).orElse(null);
        if (script == null) {
            findings.add(Finding.at(span, Code.MISSING_FILE, "The included file " + path + " is missing."));
        } else if (open.stream().anyMatch(reading -> reading.path().equals(script.path()))) {
            findings.add(Finding.at(span, Code.SYNTAX_ERROR, script.name() + " includes itself."));
        } else if (++includes > MOST_INCLUDES) {
            throw new SnowmigException(first.name() + " includes files more than 100,000 times. Include each file once,"
                    + " or leave the script out with snowmig.excludes.");
        } else if (!tree.isExcluded(script)) {
            included.add(script.path());
            readFile(script, place.branches());
        }
    }

    private void execute(DynamicText sql, @Nullable String database, Span span, Place place) {
        if (!sql.complete() || execDepth == DEEPEST_EXEC) {
            Finding finding = Finding.at(
                    span,
                    Code.DYNAMIC_SQL,
                    "This SQL is built when the script runs, so what it defines or writes is unknown.");
            if (DEFINES.matcher(sql.text()).find()) {
                findings.add(finding);
            }
            unreadableWrites(sql.text(), finding, span, place);
            return;
        }
        // USE and SET inside an EXEC end with it.
        Session outer = session;
        boolean outerQuoted = quotedIdentifier;
        session = session.using(database);
        execDepth++;
        SourceFile file =
                new SourceFile(sql.span().file().path(), sql.text(), sql.span().line());
        run(Parser.batch(file, 0, sql.text().length(), quotedIdentifier), faultsIn(span, place), place.branches());
        execDepth--;
        session = outer;
        quotedIdentifier = outerQuoted;
    }

    /** Each table that unreadable SQL may write gets a load of unknown rows, so that its rows are not taken as whole. */
    private void unreadableWrites(String sql, Finding cause, Span span, Place place) {
        for (List<String> table : DottedName.writtenIn(sql)) {
            listener.accept(new Step(
                    new Dml.BulkInsert(table, span),
                    session,
                    place.branches(),
                    batchNumber,
                    List.of(),
                    List.of(cause)));
        }
    }

    private void emit(Statement statement, Place place) {
        listener.accept(new Step(
                statement,
                session,
                place.branches(),
                batchNumber,
                place.comments(),
                faultsIn(statement.span(), place)));
    }

    private static List<Finding> faultsIn(Span span, Place place) {
        if (place.faults().isEmpty()) {
            return List.of();
        }
        int last = span.file().line(Math.max(span.start(), span.end() - 1));
        return place.faults().stream()
                .filter(fault -> fault.line() >= span.line() && fault.line() <= last)
                .toList();
    }

    private static List<Step.Branch> within(List<Step.Branch> branches, Step.Branch inner) {
        List<Step.Branch> longer = new ArrayList<>(branches);
        longer.add(inner);
        return List.copyOf(longer);
    }

    private record Place(List<Step.Branch> branches, List<Comment> comments, List<Finding> faults) {
        Place within(Step.Branch inner) {
            return new Place(ScriptReader.within(branches, inner), comments, faults);
        }
    }
}
