package io.snowmig.parse;

import io.snowmig.lex.TokenKind;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Query;
import io.snowmig.tree.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What operators work on: names, literals, CASE, parentheses and calls, with the suffixes that bind to them. */
final class Operands {
    private static final Set<String> NILADIC = Words.of(
            "CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER LOCALTIME LOCALTIMESTAMP SESSION_USER SYSTEM_USER USER");
    private static final Set<String> RESERVED_FUNCTIONS = Words.of("""
            CAST COALESCE CONTAINS CONVERT FREETEXT IDENTITY ILIKE LEFT LIKE NULLIF REGEXP RIGHT RLIKE TRY_CAST TRY_CONVERT
            TSEQUAL UPDATE
            """);
    private static final Set<String> OPENERS = Words.of("( + - ~ { CASE NULL");

    private final Tokens in;
    private final Grammar grammar;

    Operands(Tokens in, Grammar grammar) {
        this.in = in;
        this.grammar = grammar;
    }

    /** Whether a value starts here, and not the next statement. */
    boolean atValue() {
        return switch (in.peek().kind()) {
            case END -> false;
            case WORD -> !grammar.administration.atStatement();
            case SYMBOL, RESERVED_WORD ->
                OPENERS.contains(in.key()) || NILADIC.contains(in.key()) || (atReservedFunction() && !in.at("UPDATE"));
            default -> true;
        };
    }

    Expr withSuffixes() {
        int start = in.start();
        Expr operand = primary();
        for (Form form = suffix(operand); form != null; form = suffix(operand)) {
            operand = in.expr(form, start);
        }
        return operand;
    }

    private @Nullable Form suffix(Expr operand) {
        if (!in.isTsql()) {
            return snowflakeSuffix(operand);
        }
        if (in.accept("AT", "TIME", "ZONE")) {
            int start = in.start();
            Expr zone = primary();
            while (in.at(".")) {
                zone = in.expr(member(zone), start);
            }
            return new Form.Call("AT_TIME_ZONE", List.of(operand, zone));
        }
        if (in.accept("COLLATE")) {
            return new Form.Collate(operand, in.name());
        }
        return in.at(".") ? member(operand) : null;
    }

    private @Nullable Form snowflakeSuffix(Expr operand) {
        if (in.accept("::")) {
            return new Form.Cast(operand, grammar.types.type(), null, false);
        }
        if (in.at("COLLATE") && in.peek(1).kind() == TokenKind.STRING) {
            in.next();
            return new Form.Collate(operand, in.string());
        }
        if (in.accept("[")) {
            Expr index = grammar.expressions.value();
            in.expect("]");
            return new Form.Call("GET", List.of(operand, index));
        }
        return grammar.constructs.suffix(operand);
    }

    /** A method or property after a dot. Its operands are the receiver and then the arguments. */
    Form member(Expr receiver) {
        in.expect(".");
        return member(in.name(), List.of(receiver));
    }

    private Form member(String name, List<Expr> receiver) {
        if (!in.at("(")) {
            return new Form.Unsupported("the property " + name, receiver);
        }
        List<Expr> operands = new ArrayList<>(receiver);
        operands.addAll(grammar.calls.arguments());
        return new Form.Unsupported("the method " + name + "()", List.copyOf(operands));
    }

    Expr primary() {
        Expr literal = grammar.literals.optional();
        if (literal != null) {
            return literal;
        }
        int start = in.start();
        if (in.at("(")) {
            return parenthesized();
        }
        Expr own = in.isTsql() ? null : grammar.constructs.primary();
        if (own != null) {
            return own;
        }
        if (in.isTsql() && in.at("{")) {
            return grammar.odbc.escape();
        }
        return in.expr(in.atName() || (in.isTsql() && in.at(".")) ? named() : unnamed(), start);
    }

    private Form unnamed() {
        if (in.at(TokenKind.VARIABLE)) {
            return new Form.Variable(in.next().text());
        }
        if (in.at(TokenKind.HOLE)) {
            return new Form.Hole(grammar.literals.wholeNumber(TokenKind.HOLE));
        }
        if (in.accept("CASE")) {
            return choice();
        }
        if (in.isSpark() && in.at("EXISTS", "(") && in.isName(in.peek(2))) {
            return grammar.calls.builtIn(in.word());
        }
        if (in.accept("EXISTS")) {
            return new Form.Exists(grammar.queries.parenthesized());
        }
        if (in.isTsql() && in.accept("DEFAULT")) {
            return new Form.Keyword("DEFAULT");
        }
        if (in.at("IDENTITYCOL") || in.at("ROWGUIDCOL")) {
            return new Form.Unsupported(in.next().key(), List.of());
        }
        if (NILADIC.contains(in.key())) {
            String name = in.next().key();
            return !in.isTsql() && in.at("(") ? grammar.calls.builtIn(name) : new Form.Call(name, List.of());
        }
        if (atReservedFunction() || (!in.isTsql() && in.at("INSERT", "("))) {
            return grammar.calls.builtIn(in.next().key());
        }
        throw in.expected("an expression");
    }

    private boolean atReservedFunction() {
        return RESERVED_FUNCTIONS.contains(in.key()) && in.peek(1).is("(");
    }

    private Expr parenthesized() {
        int start = in.start();
        in.expect("(");
        Query query;
        if (grammar.queries.atQuery()) {
            query = grammar.queries.nested();
        } else {
            int inside = in.start();
            Expr inner = grammar.expressions.valueOrCondition();
            if (!in.isTsql() && in.accept(",")) {
                List<Expr> items = new ArrayList<>(List.of(inner));
                items.addAll(in.list(grammar.expressions::value));
                in.expect(")");
                return in.construct(Syntax.TUPLE, items, start);
            }
            if (!(inner.form() instanceof Form.Subquery first) || in.at(")")) {
                in.expect(")");
                return inner;
            }
            query = grammar.queries.continued(first.query(), inside);
        }
        in.expect(")");
        return in.expr(new Form.Subquery(query), start);
    }

    private Form choice() {
        Expressions expressions = grammar.expressions;
        Expr operand = in.at("WHEN") ? null : expressions.value();
        List<Form.When> whens = new ArrayList<>();
        do {
            in.expect("WHEN");
            Expr condition = operand == null ? expressions.condition() : expressions.value();
            in.expect("THEN");
            whens.add(new Form.When(condition, expressions.value()));
        } while (in.at("WHEN"));
        Expr otherwise = in.accept("ELSE") ? expressions.value() : null;
        in.expect("END");
        return new Form.Case(operand, List.copyOf(whens), otherwise);
    }

    private Form named() {
        if (in.accept("NEXT", "VALUE", "FOR")) {
            List<String> sequence = in.qualifiedName();
            return new Form.NextValue(
                    sequence, in.accept("OVER") ? grammar.windows.over().orderBy() : List.of());
        }
        int start = in.start();
        List<String> parts = new ArrayList<>(2);
        parts.add(in.firstPart());
        while (in.accept(".")) {
            if (in.at("IDENTITYCOL") || in.at("ROWGUIDCOL")) {
                return unnamed();
            }
            parts.add(in.at(".") ? "" : in.anyName());
        }
        if (in.isTsql() && in.accept("::")) {
            return member(String.join(".", parts) + "::" + in.name(), List.of());
        }
        // No argument is a bare query, so in T-SQL that is the next statement.
        if (!in.at("(") || (in.isTsql() && in.peek(1).is("SELECT"))) {
            return new Form.Name(List.copyOf(parts));
        }
        if (!in.isTsql() && in.at("(", "+") && in.peek(2).is(")")) {
            throw in.unsupported("An outer join written with (+)");
        }
        if (parts.size() == 1) {
            in.names().clear(start);
        }
        return parts.size() == 1
                ? grammar.calls.builtIn(parts.get(0).toUpperCase(Locale.ROOT))
                : grammar.calls.dotted(List.copyOf(parts));
    }
}
