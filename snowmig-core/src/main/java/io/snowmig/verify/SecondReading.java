package io.snowmig.verify;

import io.snowmig.dbt.SqlNames;
import io.snowmig.threads.Background;
import io.snowmig.warehouse.RelationName;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import net.sf.jsqlparser.parser.AbstractJSqlParser.Dialect;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.WithItem;
import net.sf.jsqlparser.util.TablesNamesFinder;

/** JSqlParser's opinion of a compiled model. It shares no code with the converter. */
sealed interface SecondReading {
    /** One query, which reads only what dbt declares. */
    record Confirmed() implements SecondReading {}

    /** JSqlParser does not know all of Snowflake's grammar. */
    record Unchecked() implements SecondReading {}

    record Rejected(String reason) implements SecondReading {}

    /** Its look-ahead takes exponential time on some deep nesting. */
    int PATIENCE_SECONDS = 5;

    static SecondReading of(String sql, Set<RelationName> declared) {
        Optional<String> objection = Statements.objection(sql);
        if (objection.isPresent()) {
            return new Rejected(objection.get());
        }
        CCJSqlParser parser = parser(sql);
        SecondReading reading = Background.start(() -> read(parser, declared))
                .future()
                .completeOnTimeout(new Unchecked(), PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join();
        parser.interrupted = true;
        return reading;
    }

    private static CCJSqlParser parser(String sql) {
        // It would take blank lines for the end of a statement.
        String dense = sql.lines().filter(line -> !line.isBlank()).collect(Collectors.joining("\n", "", "\n"));
        return new CCJSqlParser(new StringProvider(dense))
                .withDialect(Dialect.SNOWFLAKE)
                .withBackslashEscapeCharacter(true)
                .withAllowComplexParsing(false)
                .withUnsupportedStatements(false);
    }

    private static SecondReading read(CCJSqlParser parser, Set<RelationName> declared) {
        try {

            Statement statement = parser.SingleStatement();
            if (!(statement instanceof Select)) {
                return new Rejected("It is not a query. Make it one select.");
            }
            return parser.getNextToken().kind == CCJSqlParserConstants.EOF
                    ? judge(statement, declared)
                    : new Unchecked();
        } catch (ParseException | RuntimeException | StackOverflowError e) {
            return new Unchecked();
        }
    }

    private static SecondReading judge(Statement query, Set<RelationName> declared) {
        Set<String> tables = new TreeSet<>();
        Set<String> ctes = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        // The finder's own answer would let an alias hide a table of the same name.
        new TablesNamesFinder<Void>() {
            @Override
            public <S> Void visit(WithItem<?> cte, S context) {
                ctes.add(cte.getAliasName());
                return super.visit(cte, context);
            }

            @Override
            protected String extractTableName(Table table) {
                tables.add(table.getFullyQualifiedName());
                return super.extractTableName(table);
            }
        }.getTables(query);
        for (String table : tables) {
            if (!ctes.contains(table)
                    && SqlNames.parse(table).filter(declared::contains).isEmpty()) {
                return new Rejected(
                        "It reads " + table + ", which dbt does not know of. Read it through ref() or source().");
            }
        }
        return new Confirmed();
    }
}
