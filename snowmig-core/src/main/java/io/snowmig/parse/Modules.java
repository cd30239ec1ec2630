package io.snowmig.parse;

import io.snowmig.diagnostic.Span;
import io.snowmig.lex.Token;
import io.snowmig.lex.TokenKind;
import io.snowmig.tree.Ddl;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Query;
import io.snowmig.tree.Reread;
import io.snowmig.tree.Statement;
import io.snowmig.tree.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Views, procedures, functions and triggers. */
final class Modules {
    private static final Set<String> KINDS = Words.of("VIEW PROC PROCEDURE FUNCTION TRIGGER");
    private static final Set<String> FOLLOWERS = Words.of("; ALTER CREATE DENY DROP GRANT REVOKE");
    private static final String NULL_ON_NULL = "RETURNS NULL ON NULL INPUT";

    private record Header(Ddl.Verb verb, List<String> name, int start) {}

    private final Tokens in;
    private final Grammar grammar;

    Modules(Tokens in, Grammar grammar) {
        this.in = in;
        this.grammar = grammar;
    }

    boolean atModule() {
        if (!in.at("CREATE") && !in.at("ALTER")) {
            return false;
        }
        Token kind = in.peek(in.peek(1).is("OR") ? 3 : 1);
        return KINDS.contains(kind.key()) || (kind.is("MATERIALIZED") && in.at("CREATE"));
    }

    Statement module() {
        int start = in.start();
        Ddl.Verb verb = in.accept("CREATE", "OR", "ALTER") ? Ddl.Verb.CREATE_OR_ALTER : Ddl.Verb.valueOf(in.word());
        in.accept("MATERIALIZED");
        String word = in.expectAny("VIEW", "PROCEDURE", "PROC", "FUNCTION", "TRIGGER");
        String kind = word.equals("PROC") ? "PROCEDURE" : word;
        Header header = new Header(verb, grammar.executions.procedureName(), start);
        return grammar.definition.read(verb, kind, header.name(), start, () -> {
            Statement module = switch (kind) {
                case "VIEW" -> view(header);
                case "PROCEDURE" -> procedure(header);
                case "FUNCTION" -> function(header);
                default -> trigger(header);
            };
            // The server wants GO here. Scripts that leave it out are read where the module has plainly ended.
            if (!in.atEnd() && !FOLLOWERS.contains(in.key())) {
                throw in.expected("the end of the " + kind.toLowerCase(Locale.ROOT));
            }
            return module;
        });
    }

    private Statement view(Header header) {
        List<String> columns = in.optionalColumns();
        if (!in.skipClause("WITH")) {
            options();
        }
        in.expect("AS");
        int start = in.start();
        Query query = grammar.queries.nested();
        Span text = in.since(start);
        boolean quotedIdentifier = in.quotedIdentifier();
        in.accept("WITH", "CHECK", "OPTION");
        Reread<Query> body = new Reread<>(query, () -> Parser.viewQuery(text, quotedIdentifier));
        return new Ddl.View(header.verb(), header.name(), columns, body, in.since(header.start()));
    }

    private Statement procedure(Header header) {
        List<Ddl.Parameter> parameters =
                in.at("(") ? parameters() : in.at(TokenKind.VARIABLE) ? in.list(this::parameter) : List.of();
        options();
        in.accept("FOR", "REPLICATION");
        in.expect("AS");
        return new Ddl.Procedure(header.verb(), header.name(), parameters, restOfBatch(), in.since(header.start()));
    }

    private Statement function(Header header) {
        List<Ddl.Parameter> parameters = parameters();
        in.expect("RETURNS");
        int returnsStart = in.start();
        if (in.at(TokenKind.VARIABLE) || in.at("TABLE", "(")) {
            String variable = in.at("TABLE") ? "" : in.variable();
            in.accept("AS");
            Statement.DeclareTable returns = grammar.variables.table(variable, returnsStart);
            options();
            in.skipClause("ORDER");
            return new Ddl.TableFunction(
                    header.verb(), header.name(), parameters, returns, functionBody(), in.since(header.start()));
        }
        if (in.accept("TABLE")) {
            options();
            in.accept("AS");
            in.expect("RETURN");
            Query query = grammar.queries.nested();
            return new Ddl.InlineFunction(header.verb(), header.name(), parameters, query, in.since(header.start()));
        }
        TypeName returns = grammar.types.type();
        grammar.elements.nullability();
        boolean nullOnNull = options().contains(NULL_ON_NULL);
        return new Ddl.ScalarFunction(
                header.verb(),
                header.name(),
                parameters,
                returns,
                nullOnNull,
                functionBody(),
                in.since(header.start()));
    }

    private List<Statement> functionBody() {
        in.accept("AS");
        if (in.at("EXTERNAL")) {
            return external();
        }
        if (!in.at("BEGIN")) {
            throw in.expected("BEGIN");
        }
        Statement body = grammar.flow.statement();
        return body instanceof Statement.Block block ? block.statements() : List.of(body);
    }

    private Statement trigger(Header header) {
        in.expect("ON");
        List<String> table = in.accept("DATABASE") || in.accept("ALL", "SERVER") ? List.of() : in.qualifiedName();
        options();
        if (!in.accept("INSTEAD", "OF")) {
            in.expectAny("FOR", "AFTER");
        }
        List<String> events = new ArrayList<>();
        do {
            events.add(in.word());
        } while (in.accept(",") || in.at("INSERT") || in.at("UPDATE") || in.at("DELETE"));
        in.accept("WITH", "APPEND");
        in.accept("NOT", "FOR", "REPLICATION");
        in.expect("AS");
        return new Ddl.Trigger(
                header.verb(), header.name(), table, List.copyOf(events), restOfBatch(), in.since(header.start()));
    }

    /** A body runs to the end of its batch, even past the END of its first block. */
    private List<Statement> restOfBatch() {
        if (in.at("EXTERNAL")) {
            return external();
        }
        List<Statement> body = new ArrayList<>();
        while (in.skipSemicolons()) {
            if (body.size() == 1 && body.get(0) instanceof Statement.Block && atModule()) {
                break;
            }
            body.add(grammar.flow.statement());
        }
        return List.copyOf(body);
    }

    private List<Statement> external() {
        int start = in.start();
        in.expect("EXTERNAL", "NAME");
        in.qualifiedName();
        return List.of(new Statement.Other("EXTERNAL NAME", List.of(), in.since(start)));
    }

    private List<Ddl.Parameter> parameters() {
        return in.accept("(", ")") ? List.of() : in.parenthesizedList(this::parameter);
    }

    private Ddl.Parameter parameter() {
        int start = in.start();
        String name = in.variable();
        in.accept("AS");
        TypeName type = grammar.types.type();
        in.accept("VARYING");
        grammar.elements.nullability();
        Expr defaultValue = in.accept("=") ? grammar.executions.constant() : null;
        boolean output = in.acceptAny("OUTPUT", "OUT");
        in.accept("READONLY");
        return new Ddl.Parameter(name, type, defaultValue, output, in.since(start));
    }

    private List<String> options() {
        return in.accept("WITH") ? in.list(this::option) : List.of();
    }

    private String option() {
        if (in.accept("RETURNS", "NULL", "ON", "NULL", "INPUT")) {
            return NULL_ON_NULL;
        }
        if (in.accept("CALLED", "ON", "NULL", "INPUT")) {
            return "CALLED";
        }
        String option = in.expectAny(
                "SCHEMABINDING",
                "ENCRYPTION",
                "RECOMPILE",
                "VIEW_METADATA",
                "NATIVE_COMPILATION",
                "INLINE",
                "EXECUTE",
                "EXEC");
        if (option.startsWith("EXEC") || option.equals("INLINE")) {
            in.expect(option.equals("INLINE") ? "=" : "AS");
            in.next();
        }
        return option;
    }
}
