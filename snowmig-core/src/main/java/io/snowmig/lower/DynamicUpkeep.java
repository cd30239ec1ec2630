package io.snowmig.lower;

import io.snowmig.bind.Frame;
import io.snowmig.diagnostic.Span;
import io.snowmig.lower.value.Terms;
import io.snowmig.tree.Ddl;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Statement;
import io.snowmig.tree.Statements;
import io.snowmig.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the dynamic SQL of a procedure that only looks after indexes, partitions, statistics or constraints, whichever names it is given. */
public final class DynamicUpkeep {
    static final String VERB = "Dynamic SQL that only looks after indexes, partitions, statistics or constraints";

    /** Stands in a text for a value that is not known. */
    private static final String NAME = "\0";

    private static final Pattern COMMAND = Pattern.compile(
            "(?is)\\b(ALTER\\s+INDEX|ALTER\\s+PARTITION\\s+(SCHEME|FUNCTION)|UPDATE\\s+STATISTICS|DROP\\s+(INDEX|STATISTICS)|DBCC\\s+(DBREINDEX|INDEXDEFRAG|UPDATEUSAGE)"
                    + "|CREATE\\s+((UNIQUE|CLUSTERED|NONCLUSTERED|COLUMNSTORE)\\s+)*(INDEX|STATISTICS)"
                    + "|ALTER\\s+TABLE\\s+\\S+\\s+(REBUILD|(WITH\\s+(NO)?CHECK\\s+)?(NO)?CHECK\\s+CONSTRAINT))\\b");
    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?is)\\b(SELECT|SET)\\s+@\\w+\\s*=|(?<=[\\w=]\\s{0,9})\\(\\s*SELECT\\b");
    private static final Pattern ANOTHER = Pattern.compile(
            "(?is)\\b(SELECT|INSERT|UPDATE|DELETE|MERGE|TRUNCATE|EXEC|EXECUTE|CREATE|ALTER|DROP|DBCC|BULK|RESTORE"
                    + "|ENABLE|DISABLE\\s+TRIGGER|THROW|RAISERROR|IGNORE_DUP_KEY\\s*=\\s*ON)\\b|;\\s*\0");

    /** By variable, each value that it is given. One that comes from elsewhere is unknown. */
    private final Map<String, List<Expr>> values = new HashMap<>();

    public DynamicUpkeep(Ddl.Procedure procedure) {
        Expr unknown = Expr.untyped(new Form.Unsupported("an argument", List.of()), Span.NONE);
        procedure.parameters().forEach(parameter -> add(parameter.name(), unknown));
        Map<String, List<Expr>> cursors = new HashMap<>();
        Statements.walk(procedure, statement -> {
            List<String> assigned = Footprint.assigned(statement);
            List<Expr> given = List.of();
            if (statement instanceof Statement.DeclareCursor cursor) {
                cursors.put(
                        Frame.key(cursor.cursor()),
                        cursor.query().body() instanceof Select select ? Terms.values(select) : List.of());
            } else if (statement instanceof Statement.Fetch fetch) {
                given = cursors.getOrDefault(Frame.key(fetch.cursor()), List.of());
            } else if (statement instanceof Dml.SelectVariables select) {
                given = Terms.values(select.query());
            } else if (statement instanceof Statement.Assign || statement instanceof Statement.Declare) {
                given = Statements.parts(statement).expressions();
            }
            for (int i = 0; i < assigned.size(); i++) {
                add(assigned.get(i), i < given.size() ? given.get(i) : unknown);
            }
        });
    }

    public static boolean runsText(Statement statement) {
        return DynamicSql.isDynamic(statement)
                || (statement instanceof Statement.Execute call
                        && Obstacles.lastPart(call).equals("SP_MSFOREACHTABLE"));
    }

    /** The statements of one block, with a statement that is left out in place of each such EXEC. */
    public List<Statement> leftOut(List<Statement> statements) {
        List<Statement> all = new ArrayList<>();
        Statement.Assign last = null;
        for (Statement statement : statements) {
            all.add(
                    runsText(statement) && isUpkeep(statement, last)
                            ? new Statement.Other(VERB, List.of(), statement.span())
                            : statement);
            last = statement instanceof Statement.Assign assign ? assign : Upkeep.is(statement) ? last : null;
        }
        return all;
    }

    private boolean isUpkeep(Statement dynamic, Statement.@Nullable Assign before) {
        if (dynamic instanceof Statement.Execute call
                && (call.returnVariable() != null || call.arguments().size() > 1)) {
            return false;
        }
        List<String> texts = texts(dynamic, before);
        return texts.stream().anyMatch(each -> COMMAND.matcher(each).lookingAt())
                && texts.stream().allMatch(each -> hasOnly(COMMAND, each));
    }

    /** Whether its text only gives values to its parameters, as one that counts the rows of a table does. */
    boolean onlyAssigns(Statement dynamic) {
        List<String> texts = texts(dynamic, null);
        return texts.stream().anyMatch(each -> ASSIGNMENT.matcher(each).lookingAt())
                && texts.stream().allMatch(each -> hasOnly(ASSIGNMENT, each));
    }

    private static boolean hasOnly(Pattern commands, String text) {
        return !text.startsWith(NAME)
                && !ANOTHER.matcher(commands.matcher(text).replaceAll(" harmless "))
                        .find();
    }

    private List<String> texts(Statement dynamic, Statement.@Nullable Assign before) {
        Expr text = DynamicSql.text(dynamic);
        String own = text.form() instanceof Form.Variable variable ? Frame.key(variable.name()) : "";
        // A variable may serve for other SQL elsewhere.
        boolean fresh = before != null
                && Frame.key(before.variable()).equals(own)
                && !Footprint.variablesOf(before.value()).contains(own);
        List<Expr> sources = own.isEmpty()
                ? List.of(text)
                : before != null && fresh ? List.of(before.value()) : values.getOrDefault(own, List.of());
        return Rewriter.map(sources, source -> spelled(source, own).strip());
    }

    /** The text, with every branch of a CASE, and without what the variable held before. */
    private static String spelled(Expr value, String own) {
        Form form = value.form();
        if (form instanceof Form.Literal
                || (form instanceof Form.Variable variable
                        && Frame.key(variable.name()).equals(own))) {
            return Objects.toString(value.constant(), "");
        }
        List<Expr> parts;
        if (form instanceof Form.Case choice) {
            parts = Stream.concat(choice.whens().stream().map(Form.When::result), Stream.ofNullable(choice.otherwise()))
                    .toList();
        } else if (form instanceof Form.Binary
                || (form instanceof Form.Call call
                        && Set.of("CONCAT", "COALESCE", "ISNULL").contains(call.name()))) {
            parts = Trees.children(value);
        } else {
            return form instanceof Form.Call call && call.name().matches("N?CHAR") ? " " : NAME;
        }
        return parts.stream()
                .map(part -> spelled(part, own))
                .collect(Collectors.joining(form instanceof Form.Case ? " " : ""));
    }

    private void add(String variable, Expr value) {
        values.computeIfAbsent(Frame.key(variable), key -> new ArrayList<>()).add(value);
    }
}
