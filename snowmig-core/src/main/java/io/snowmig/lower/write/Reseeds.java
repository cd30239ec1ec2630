package io.snowmig.lower.write;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.lex.Dialect;
import io.snowmig.lower.table.Table;
import io.snowmig.lower.table.Tables;
import io.snowmig.lower.value.Constants;
import io.snowmig.lower.value.Formulas;
import io.snowmig.lower.value.Logic;
import io.snowmig.lower.value.Terms;
import io.snowmig.parse.Parser;
import io.snowmig.read.DottedName;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Statement;
import io.snowmig.tree.TableElement;
import io.snowmig.tree.Trees;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** DBCC CHECKIDENT, which sets the IDENTITY value that a table goes on from. */
public record Reseeds(Site site) {
    private static final Pattern COMMAND = Pattern.compile(
            "(?is)DBCC\\s+CHECKIDENT\\s*\\(\\s*(?:N?'(?<quoted>[^']+)'|\"(?<name>[^\"]+)\"|(?<bare>[^\\s,'\"@][^,)]*))"
                    + "\\s*(?:,\\s*RESEED\\s*(?:,\\s*(?<value>[-+]?\\d+|@\\w+)\\s*)?)?\\).*");

    /** The table to which the statement gives a new seed; none for any other statement. */
    public static List<String> table(Statement statement) {
        if (!(statement instanceof Statement.Other other) || !other.verb().equals("DBCC")) {
            return List.of();
        }
        Matcher command = COMMAND.matcher(other.span().text());
        return command.matches()
                ? DottedName.parse(Stream.of("quoted", "name", "bare")
                        .map(command::group)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElseThrow()
                        .strip())
                : List.of();
    }

    public void run(Statement statement) {
        Span span = statement.span();
        Table table = site.writable(table(statement), span);
        TableElement.Identity identity = table.shape().identity();
        if (identity == null
                || Spread.of(site, table) != null
                || (Tables.isLocal(table(statement)) && !table.isEmpty())) {
            throw new Refusal(
                    span,
                    Code.UNSUPPORTED_STATEMENT,
                    "DBCC CHECKIDENT converts only outside loops, for an IDENTITY column, and for a temporary table only while that is empty.");
        }
        String value = COMMAND.matcher(span.text()).replaceFirst("${value}");
        if (value.isEmpty()) {
            // With no value, it only moves a counter that has fallen behind the rows.
            moveTo(table, table.furthestIdentity(table.lastIdentity()));
            return;
        }
        Formulas formulas = new Formulas(site.binder(), site.frame());
        Expr seed = formulas.held(
                site.binder().value(Trees.withoutSpans(Parser.expression(value, Dialect.TSQL)), site.frame()),
                Terms.COUNT);
        // A table that has had no row since it was made or truncated gives the seed itself to its first.
        Expr unused =
                Constants.fold(Logic.and(table.startedAnew(), Terms.equal(table.lastIdentity(), table.beforeSeed())));
        moveTo(
                table,
                Logic.chosen(
                        unused,
                        Terms.plus(seed, Terms.number(identity.increment().negate(), Terms.COUNT)),
                        seed));
    }

    private void moveTo(Table table, Expr last) {
        table.lastIdentity(site.keeper()
                .keep(
                        table.name() + "_last_identity",
                        Logic.chosen(table.guard(site.reached()), last, table.lastIdentity()),
                        Exprs.TRUE));
    }
}
