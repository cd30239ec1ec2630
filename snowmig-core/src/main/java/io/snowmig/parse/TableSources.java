package io.snowmig.parse;

import io.snowmig.lex.TokenKind;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Relation;
import io.snowmig.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The leaves of a FROM clause: tables and table functions, with their aliases and hints. */
final class TableSources {
    private static final Set<String> BUILT_IN = Words.of("GENERATE_SERIES OPENJSON STRING_SPLIT");
    private static final Set<String> ROWSET_FUNCTIONS = Words.of("""
            AI_GENERATE_CHUNKS CHANGETABLE CONTAINSTABLE FREETEXTTABLE OPENDATASOURCE OPENQUERY OPENROWSET OPENXML PREDICT
            SEMANTICKEYPHRASETABLE SEMANTICSIMILARITYDETAILSTABLE SEMANTICSIMILARITYTABLE VECTOR_SEARCH
            """);
    private static final Set<String> HINTS = Words.of("""
            FASTFIRSTROW FORCESCAN FORCESEEK HOLDLOCK INDEX NOEXPAND NOLOCK NOWAIT PAGLOCK READCOMMITTED READCOMMITTEDLOCK
            READPAST READUNCOMMITTED REPEATABLEREAD ROWLOCK SERIALIZABLE SNAPSHOT TABLOCK TABLOCKX UPDLOCK XLOCK
            """);

    private final Tokens in;
    private final Grammar grammar;

    TableSources(Tokens in, Grammar grammar) {
        this.in = in;
        this.grammar = grammar;
    }

    Relation source() {
        int start = in.start();
        if (!in.isTsql() && in.accept("TABLE", "(")) {
            List<String> name = in.qualifiedName();
            List<Expr> arguments = grammar.calls.arguments();
            in.expect(")");
            return call(name, arguments, start);
        }
        if (in.isTsql() ? in.accept("::") : in.accept("LATERAL")) {
            return call(in.qualifiedName(), grammar.calls.arguments(), start);
        }
        if (!in.isTsql() && (in.at(TokenKind.VARIABLE) || in.atString())) {
            throw in.unsupported("Reading a stage or a file");
        }
        if (in.at(TokenKind.VARIABLE) && in.peek(1).is(".") && in.peek(2).text().equals("nodes")) {
            // The variable follows the arguments, so that a walk finds it.
            String name = in.variable();
            Expr variable = in.expr(new Form.Variable(name), start);
            in.skip(2);
            return call(
                    List.of(name, "nodes"),
                    Stream.concat(grammar.calls.arguments().stream(), Stream.of(variable))
                            .toList(),
                    start);
        }
        String unsupported = unsupportedSource();
        if (unsupported != null) {
            optionalAlias();
            in.optionalColumns();
            in.skipClause("WITH");
            return new Relation.Unsupported(unsupported, in.since(start));
        }
        List<String> name = tableName();
        if (in.at("(") && !atBareHints() && !in.peek(1).is("SELECT")) {
            return call(name, grammar.calls.arguments(), start);
        }
        return table(name, start);
    }

    /** The table that an INSERT, UPDATE, DELETE or MERGE writes, with its hints. */
    Relation target(String verb) {
        int start = in.start();
        String unsupported = unsupportedSource();
        List<String> name = unsupported == null ? tableName() : List.of();
        boolean inserts = verb.equals("INSERT");
        boolean opensQuery = in.at("(", "SELECT") || in.at("(", "(");
        if (in.at("(") && !opensQuery && !in.isName(in.peek(1)) && !atBareHints()) {
            in.skipParentheses();
            unsupported = "a write through a function";
        }
        if (inserts) {
            // Bare parentheses list its columns, even one that is named like a hint.
            in.skipClause("WITH");
        } else {
            skipHints();
        }
        Alias alias = verb.equals("MERGE") && !in.at("USING") ? optionalAlias() : null;
        return unsupported == null
                ? new Relation.Named(name, alias, null, in.since(start))
                : new Relation.Unsupported(unsupported, in.since(start));
    }

    List<String> tableName() {
        if (in.at(TokenKind.VARIABLE)) {
            return List.of(in.next().text());
        }
        if (!in.atName() && !in.at(".")) {
            throw in.expected("a table");
        }
        return in.qualifiedName();
    }

    /** A column's name, without the qualifier that the server allows and ignores. */
    String columnName() {
        String name = in.name();
        while (in.accept(".")) {
            name = in.name();
        }
        return name;
    }

    @Nullable
    Alias optionalAlias() {
        return in.accept("AS") || grammar.selects.atBareAlias() ? Alias.unbound(in.name()) : null;
    }

    private @Nullable String unsupportedSource() {
        if (in.at(TokenKind.VARIABLE) && in.peek(1).is(".")) {
            in.skip(2);
            String method = in.name();
            in.skipParentheses();
            return "the method " + method + "()";
        }
        if (!in.isTsql() || !ROWSET_FUNCTIONS.contains(in.key()) || !in.peek(1).is("(")) {
            return null;
        }
        String function = in.word();
        in.skipParentheses();
        if (in.accept(".")) {
            in.qualifiedName();
        } else if (function.equals("OPENXML") && in.at("WITH") && in.isName(in.peek(1))) {
            in.next();
            in.qualifiedName();
        } else {
            in.skipClause("WITH");
        }
        return function;
    }

    private Relation table(List<String> name, int start) {
        Relation.SystemTime systemTime = in.accept("FOR", "SYSTEM_TIME") ? systemTime() : null;
        String unsupported = in.accept("FOR", "PATH") ? "a graph path" : null;
        skipHints();
        Alias alias = optionalAlias();
        if (!in.isTsql() && alias != null && in.at("(")) {
            throw in.unsupported("A list of column names after a table");
        }
        if (in.isTsql() && in.accept("TABLESAMPLE")) {
            in.accept("SYSTEM");
            in.skipParentheses();
            in.skipClause("REPEATABLE");
            unsupported = "TABLESAMPLE";
        }
        skipHints();
        return unsupported == null
                ? new Relation.Named(name, alias, systemTime, in.since(start))
                : new Relation.Unsupported(unsupported, in.since(start));
    }

    private void skipHints() {
        if (atBareHints()) {
            in.skipParentheses();
        } else if (in.isTsql() && !in.accept("HOLDLOCK")) {
            in.skipClause("WITH");
        }
    }

    private boolean atBareHints() {
        return in.isTsql()
                && in.at("(")
                && HINTS.contains(in.peek(1).key())
                && !in.peek(2).is(".");
    }

    private Relation.SystemTime systemTime() {
        if (in.accept("ALL")) {
            return new Relation.SystemTime(Relation.Period.ALL, List.of());
        }
        if (in.accept("AS", "OF")) {
            return new Relation.SystemTime(Relation.Period.AS_OF, List.of(grammar.operands.primary()));
        }
        boolean contained = in.accept("CONTAINED", "IN", "(");
        boolean between = !contained && in.expectAny("FROM", "BETWEEN").equals("BETWEEN");
        Expr from = grammar.operands.primary();
        in.expect(contained ? "," : between ? "AND" : "TO");
        List<Expr> bounds = List.of(from, grammar.operands.primary());
        if (contained) {
            in.expect(")");
            return new Relation.SystemTime(Relation.Period.CONTAINED_IN, bounds);
        }
        return new Relation.SystemTime(between ? Relation.Period.BETWEEN : Relation.Period.FROM_TO, bounds);
    }

    private Relation call(List<String> written, List<Expr> arguments, int start) {
        String upper = written.get(0).toUpperCase(Locale.ROOT);
        boolean builtIn = written.size() == 1 && (!in.isTsql() || BUILT_IN.contains(upper));
        List<Relation.JsonColumn> schema = List.of();
        List<String> collations = new ArrayList<>();
        if (builtIn && upper.equals("OPENJSON") && in.at("WITH", "(")) {
            in.next();
            schema = in.parenthesizedList(() -> jsonColumn(collations));
        }
        Alias alias = optionalAlias();
        List<String> columns = alias == null || atBareHints() ? List.of() : in.optionalColumns();
        skipHints();
        if (!collations.isEmpty()) {
            return new Relation.Unsupported("OPENJSON with COLLATE " + collations.get(0), in.since(start));
        }
        return new Relation.TableCall(
                builtIn ? List.of(upper) : written, arguments, schema, alias, columns, in.since(start));
    }

    private Relation.JsonColumn jsonColumn(List<String> collations) {
        String name = in.name();
        TypeName type = grammar.types.type();
        if (in.accept("COLLATE")) {
            collations.add(in.name());
        }
        String path = in.atString() ? in.string() : null;
        return new Relation.JsonColumn(name, type, path, in.accept("AS", "JSON"));
    }
}
