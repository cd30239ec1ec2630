package io.snowmig.parse;

import io.snowmig.lex.Token;
import io.snowmig.lex.TokenKind;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Operators, by precedence. Values and conditions share one grammar, so that a parenthesis needs no guess at what it
 * opens; T-SQL's rule that neither stands for the other is checked on the result.
 */
final class Expressions {
    private static final int MOST_OPERATORS = 10_000;
    private static final int LOOSEST = 1;
    private static final int ADDITIVE = 4;
    private static final int MULTIPLICATIVE = 5;
    private static final Set<String> PREDICATE_FUNCTIONS =
            Words.of("CONTAINS FREETEXT MATCH REGEXP_LIKE TSEQUAL UPDATE");

    private final Tokens in;
    private final Grammar grammar;

    Expressions(Tokens in, Grammar grammar) {
        this.in = in;
        this.grammar = grammar;
    }

    Expr value() {
        return in.isTsql() ? asValue(arithmetic(LOOSEST)) : valueOrCondition();
    }

    Expr condition() {
        return asCondition(valueOrCondition());
    }

    Expr valueOrCondition() {
        return logical(Operator.OR);
    }

    /** The operator of {@code +=} and its like, if one is here. */
    static @Nullable Operator compoundOperator(Token token) {
        String key = token.key();
        return key.length() > 1 && key.endsWith("=") ? arithmeticOperator(key.substring(0, key.length() - 1)) : null;
    }

    static boolean assigns(Token token) {
        return token.is("=") || compoundOperator(token) != null;
    }

    /** What {@code = value} or {@code += value} gives the target that was just read. */
    Expr assignedValue(Expr target) {
        Operator operator = compoundOperator(in.peek());
        if (operator == null) {
            in.expect("=");
            return value();
        }
        in.next();
        return in.expr(new Form.Binary(operator, target, value()), target.span().start());
    }

    private Expr logical(Operator operator) {
        int start = in.start();
        Expr first = logicalOperand(operator);
        if (!in.at(operator.name())) {
            return first;
        }
        List<Expr> operands = new ArrayList<>();
        operands.add(asCondition(first));
        while (in.accept(operator.name())) {
            operands.add(asCondition(logicalOperand(operator)));
        }
        return in.expr(new Form.Logical(operator, List.copyOf(operands)), start);
    }

    private Expr logicalOperand(Operator operator) {
        return operator == Operator.OR ? logical(Operator.AND) : negation();
    }

    private Expr negation() {
        int start = in.start();
        if (in.accept("NOT") || (in.isSpark() && in.accept("!"))) {
            in.descend();
            Expr operand = asCondition(negation());
            in.ascend();
            return in.expr(new Form.Unary(Operator.NOT, operand), start);
        }
        Expr left = arithmetic(LOOSEST);
        for (Form form = predicate(left); form != null; form = predicate(left)) {
            asValue(left);
            left = in.expr(form, start);
        }
        return left;
    }

    private @Nullable Form predicate(Expr left) {
        Form own = in.isTsql() ? null : grammar.constructs.predicate(left);
        if (own != null) {
            return own;
        }
        Operator comparison = comparison();
        if (comparison != null) {
            if ((in.at("ALL") || in.at("ANY") || in.at("SOME")) && in.peek(1).is("(")) {
                boolean all = in.next().is("ALL");
                return new Form.Quantified(left, comparison, all, grammar.queries.parenthesized());
            }
            return new Form.Binary(comparison, left, operand());
        }
        if (in.accept("IS")) {
            boolean negated = in.accept("NOT");
            if (in.accept("DISTINCT", "FROM")) {
                return new Form.Binary(negated ? Operator.NOT_DISTINCT_FROM : Operator.DISTINCT_FROM, left, operand());
            }
            in.expect("NULL");
            return new Form.IsNull(left, negated);
        }
        boolean negated = in.at("NOT");
        Token word = in.peek(negated ? 1 : 0);
        boolean ignoresCase = !in.isTsql() && word.is("ILIKE");
        if (!word.is("IN") && !word.is("BETWEEN") && !word.is("LIKE") && !ignoresCase) {
            return null;
        }
        in.skip(negated ? 2 : 1);
        if (word.is("IN")) {
            return membership(left, negated);
        }
        Expr right = operand();
        if (word.is("BETWEEN")) {
            in.expect("AND");
            return new Form.Between(left, right, operand(), negated);
        }
        return new Form.Like(left, right, escape(), negated, ignoresCase);
    }

    private @Nullable Expr escape() {
        if (in.accept("{", "ESCAPE")) {
            Expr escape = operand();
            in.expect("}");
            return escape;
        }
        return in.accept("ESCAPE") ? operand() : null;
    }

    private Form membership(Expr left, boolean negated) {
        in.expect("(");
        Form form;
        Operator comparison = negated ? Operator.NOT_EQUAL : Operator.EQUAL;
        if (grammar.queries.atQuery()) {
            form = new Form.Quantified(left, comparison, negated, grammar.queries.nested());
        } else {
            int start = in.start();
            List<Expr> values = in.list(this::value);
            // In further parentheses, a lone query is still a set of rows and not one value.
            form = values.size() == 1 && values.get(0).form() instanceof Form.Subquery subquery
                    ? new Form.Quantified(left, comparison, negated, grammar.queries.continued(subquery.query(), start))
                    : new Form.InList(left, values, negated);
        }
        in.expect(")");
        return form;
    }

    /** SQL Server allows space within a comparison operator. */
    private @Nullable Operator comparison() {
        String symbol = in.key();
        boolean spaced = (in.at("<") || in.at(">") || in.at("!"))
                && in.isTsql()
                && in.peek(1).kind() == TokenKind.SYMBOL;
        Operator joined = spaced ? comparisonOperator(symbol + in.peek(1).key()) : null;
        Operator operator = joined == null ? comparisonOperator(symbol) : joined;
        if (operator != null) {
            in.skip(joined == null ? 1 : 2);
        }
        return operator;
    }

    private static @Nullable Operator comparisonOperator(String symbol) {
        return switch (symbol) {
            case "=", "==" -> Operator.EQUAL;
            case "<=>" -> Operator.NOT_DISTINCT_FROM;
            case "<>", "!=" -> Operator.NOT_EQUAL;
            case "<" -> Operator.LESS;
            case "<=", "!>" -> Operator.LESS_OR_EQUAL;
            case ">" -> Operator.GREATER;
            case ">=", "!<" -> Operator.GREATER_OR_EQUAL;
            default -> null;
        };
    }

    /** A value without comparisons. */
    Expr operand() {
        return asValue(arithmetic(LOOSEST));
    }

    private Expr arithmetic(int loosest) {
        int start = in.start();
        Expr left = signed();
        int operators = 0;
        for (int level = precedence(); level >= loosest; level = precedence()) {
            in.requireAtMost(MOST_OPERATORS, ++operators, "operators in a row");
            String symbol = in.next().key();
            asValue(left);
            Expr right = asValue(arithmetic(level + 1));
            Operator operator = arithmeticOperator(symbol);
            Form form = operator == null
                    ? new Form.Call(functionOf(symbol), List.of(left, right))
                    : new Form.Binary(operator, left, right);
            left = in.expr(form, start);
        }
        return left;
    }

    private static String functionOf(String operator) {
        return operator.equals("<<") ? "LEFT_SHIFT" : operator.equals(">>") ? "RIGHT_SHIFT" : operator;
    }

    private int precedence() {
        return switch (in.key()) {
            case "*", "/", "%" -> MULTIPLICATIVE;
            case "+", "-" -> ADDITIVE;
            case "<<", ">>" -> in.isTsql() ? ADDITIVE : 0;
            case "|", "^", "&" -> in.isTsql() ? ADDITIVE : in.isSpark() ? LOOSEST + "|^&".indexOf(in.key()) : 0;
            case "||" -> in.isTsql() || in.isSpark() ? ADDITIVE : LOOSEST;
            case "DIV" -> in.isSpark() ? MULTIPLICATIVE : 0;
            default -> 0;
        };
    }

    private static @Nullable Operator arithmeticOperator(String symbol) {
        return switch (symbol) {
            case "*" -> Operator.MULTIPLY;
            case "/" -> Operator.DIVIDE;
            case "%" -> Operator.MODULO;
            case "+" -> Operator.ADD;
            case "-" -> Operator.SUBTRACT;
            case "&" -> Operator.BIT_AND;
            case "|" -> Operator.BIT_OR;
            case "^" -> Operator.BIT_XOR;
            case "||" -> Operator.CONCAT;
            default -> null;
        };
    }

    private Expr signed() {
        in.descend();
        int start = in.start();
        Expr result;
        if (in.at("-") || in.at("+")) {
            boolean minus = in.next().is("-");
            // T-SQL ranks a sign with addition, so a / -b / c is a / -(b / c).
            Expr operand = asValue(in.isTsql() ? arithmetic(MULTIPLICATIVE) : signed());
            result = minus ? in.expr(new Form.Unary(Operator.NEGATE, operand), start) : operand;
        } else if ((in.isTsql() || in.isSpark()) && in.accept("~")) {
            result = in.expr(new Form.Unary(Operator.BIT_NOT, asValue(signed())), start);
        } else {
            result = grammar.operands.withSuffixes();
        }
        in.ascend();
        return result;
    }

    private Expr asValue(Expr expr) {
        if (in.isTsql() && isCondition(expr.form())) {
            throw Tokens.expected("a value and not a condition", expr.span());
        }
        return expr;
    }

    private Expr asCondition(Expr expr) {
        if (in.isTsql() && !isCondition(expr.form())) {
            throw in.expected("a comparison, to make a condition of the value");
        }
        return expr;
    }

    private static boolean isCondition(Form form) {
        if (form instanceof Form.Literal || form instanceof Form.Name) {
            return false;
        }
        return (form instanceof Form.Binary binary && binary.operator().isComparison())
                || (form instanceof Form.Unary unary && unary.operator() == Operator.NOT)
                || (form instanceof Form.Call call && PREDICATE_FUNCTIONS.contains(call.name()))
                || form instanceof Form.Logical
                || form instanceof Form.IsNull
                || form instanceof Form.Between
                || form instanceof Form.InList
                || form instanceof Form.Like
                || form instanceof Form.Exists
                || form instanceof Form.Quantified;
    }
}
