package io.snowmig.dialect.snowflake;

import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.sql.Block;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.FunctionTable;
import io.snowmig.dialect.sql.Helpers;
import io.snowmig.dialect.sql.JsonPath;
import io.snowmig.dialect.sql.Kind;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Scope;
import io.snowmig.dialect.sql.Site;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.SortKey;
import io.snowmig.dialect.sql.Sorting;
import io.snowmig.dialect.sql.Source;
import io.snowmig.dialect.sql.Spelling;
import io.snowmig.dialect.sql.Target;
import io.snowmig.dialect.sql.TokenList;
import io.snowmig.dialect.sql.Type;
import io.snowmig.dialect.sql.Value;
import io.snowmig.lex.Dialect;
import io.snowmig.lex.Token;
import io.snowmig.lex.TokenKind;
import io.snowmig.text.Quotes;
import io.snowmig.tree.Body;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Select;
import io.snowmig.tree.Syntax;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Says what Snowflake needs changed of Spark's SQL. */
public final class ToSnowflake implements Target {
    public static final FunctionTable FUNCTIONS = new FunctionTable(Dialect.SPARK, 0);

    public static final Helpers HELPERS = new Helpers("snowflake");

    private final Pen pen;
    private final TokenList tokens;
    private final SnowflakeCasts casts;
    private final SnowflakeNumbers numbers;
    private final SnowflakeDates dates;
    private final SnowflakePaths paths;
    private final SnowflakeLists lists;
    private final Generators generators;
    private final SnowflakeClauses clauses;

    /** @param ansi whether the source fails on bad input, where it would otherwise give NULL */
    public ToSnowflake(Pen pen, boolean ansi) {
        this.pen = pen;
        this.tokens = pen.tokens();
        this.casts = new SnowflakeCasts(pen, ansi);
        this.numbers = new SnowflakeNumbers(pen, ansi);
        this.dates = new SnowflakeDates(pen, casts, ansi);
        this.paths = new SnowflakePaths(pen);
        this.lists = new SnowflakeLists(pen, casts, ansi);
        this.generators = new Generators(pen, this);
        this.clauses = new SnowflakeClauses(pen);
    }

    @Override
    public FunctionTable functions() {
        return FUNCTIONS;
    }

    @Override
    public void token(Token token, boolean isName) {
        if (isName || token.kind() == TokenKind.BRACKETED) {
            String name = quoted(token.text());
            if (!token.isWord() || !name.equals(token.text())) {
                pen.replace(token, Difference.QUOTING, "$1", name);
            }
        } else if (token.kind() == TokenKind.STRING) {
            string(token);
        } else if (token.kind() == TokenKind.FLOAT) {
            // To Snowflake a number with an exponent is exact.
            pen.replace(token, Difference.TYPE_NAME, "$1::float", token.text());
        } else if (token.kind() != TokenKind.BINARY
                && token.end() - token.start() > token.text().length()) {
            pen.replace(token, Difference.TYPE_NAME, "$1", token.text());
        }
    }

    /** Strings that stand side by side are one to Spark. */
    private void string(Token first) {
        if (tokens.before(first.start()).kind() == TokenKind.STRING) {
            return;
        }
        StringBuilder text = new StringBuilder(first.text());
        Token last = first;
        while (tokens.after(last).kind() == TokenKind.STRING) {
            last = tokens.after(last);
            text.append(last.text());
        }
        if (!last.equals(first) || !Spelling.readsAlike(first, tokens.span(first), Dialect.SNOWFLAKE)) {
            pen.replace(tokens.span(first.start(), last.end()), Difference.QUOTING, "$1", Pen.string(text.toString()));
        }
    }

    /** Spark's names have no case, so one that needs quotes is written as Snowflake would have folded it. */
    @Override
    public String quoted(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        if (Spelling.isPlain(name) && !Dialect.SNOWFLAKE.reserves(upper)) {
            return name;
        }
        return Quotes.doubled(Spelling.isPlain("_" + name) ? upper : name);
    }

    @Override
    public Value coerce(Value value, Want want) {
        return casts.coerce(value, want);
    }

    @Override
    public Value special(String handler, Site site) {
        return switch (handler) {
            case "tryDivide", "average", "grouped" -> numbers.special(handler, site);
            case "convert" -> site.size() == 2 ? dates.parse(site) : casts.convert(site);
            case "typeOf" -> casts.typeOf(site);
            case "dateAdd", "dateDiff", "trunc", "part", "format", "epoch", "madeInterval", "sequence" ->
                dates.special(handler, site);
            case "jsonPath", "fromJson", "toJson", "object", "ofMap", "element", "typedElement" ->
                paths.special(handler, site);
            case "size",
                    "contains",
                    "sort",
                    "higherOrder",
                    "collect",
                    "listagg",
                    "concatWith",
                    "quantified",
                    "extreme",
                    "joined" -> lists.special(handler, site);
            case "groupingId" -> clauses.groupingId(site);
            case "endmost" -> clauses.endmost(site);
            default -> SnowflakeText.special(handler, site);
        };
    }

    @Override
    public Value cast(Value node, Span written, boolean lenient) {
        return casts.cast(node, written, lenient);
    }

    @Override
    public Value operation(Value node, Scope scope) {
        Form form = node.expr().form();
        if (JsonPath.isStep(node)) {
            return paths.step(node);
        }
        if (form instanceof Form.Binary binary) {
            // A lambda that compares structs is read by the sort that it belongs to.
            if (binary.operator().isOrdering() && scope.select() != null) {
                node.parts().forEach(side -> coerce(side, Want.ORDERED));
            }
            return binary(node, binary.operator());
        }
        if (form instanceof Form.Unary unary) {
            boolean bang = tokens.from(node.span().start()).is("!");
            return bang || unary.operator() == Operator.BIT_NOT
                    ? pen.rewrite(node, Difference.FUNCTION_NAME, bang ? "not $1" : "bitnot($1)", node.part(0))
                    : node;
        }
        if (form instanceof Form.Like like && like.escape() == null) {
            SnowflakeText.escape(node, node.parts().subList(1, 2), pen);
        } else if (form instanceof Form.Collate || form instanceof Form.Hole) {
            throw Pen.refusal(node.span(), "COLLATE");
        }
        return form instanceof Form.Construct construct ? construct(node, construct.syntax()) : node;
    }

    private Value binary(Value node, Operator operator) {
        Value left = node.part(0);
        Value right = node.part(1);
        if (operator.isComparison()) {
            Token symbol = tokens.from(tokens.parenthesized(left.span()).end());
            if (symbol.is("==") || symbol.is("<=>")) {
                pen.replace(
                        symbol,
                        Difference.CLAUSE_SYNTAX,
                        symbol.is("==")
                                ? "="
                                : symbol.start() == left.span().end()
                                        ? " is not distinct from "
                                        : "is not distinct from");
            }
            return node;
        }
        if (operator == Operator.CONCAT && left.type().isList()) {
            return pen.rewrite(node, Difference.FUNCTION_NAME, "array_cat($1, $2)", left, right);
        }
        if (operator == Operator.CONCAT) {
            node.parts().forEach(operand -> coerce(operand, Want.WRITTEN));
            return node;
        }
        if (left.is(Kind.INTERVAL) || right.is(Kind.INTERVAL) || node.is(Kind.INTERVAL)) {
            return dates.arithmetic(node, operator);
        }
        return left.type().isDated()
                ? node
                : numbers.arithmetic(node, operator, coerce(left, Want.NUMBER), coerce(right, Want.NUMBER));
    }

    private Value construct(Value node, Syntax syntax) {
        List<Value> parts = node.parts();
        return switch (syntax) {
            case INTERVAL -> dates.interval(node);
            case RLIKE, NOT_RLIKE -> SnowflakeText.matches(node, syntax == Syntax.NOT_RLIKE, pen);
            case IS, IS_NOT ->
                pen.rewrite(
                        node,
                        Difference.CLAUSE_SYNTAX,
                        syntax == Syntax.IS ? "equal_null($1, $2)" : "not equal_null($1, $2)",
                        node.part(0),
                        node.part(1));
            case LIKE_ANY, LIKE_ALL, ILIKE_ANY -> SnowflakeText.escape(node, parts.subList(1, parts.size()), pen);
            case ILIKE_ALL ->
                pen.rewrite(
                        node,
                        Difference.CLAUSE_SYNTAX,
                        "$1",
                        Snippet.joined(
                                " and ",
                                parts.stream()
                                        .skip(1)
                                        .map(pattern -> Snippet.of("$1 ilike $2 escape '\\\\'", node.part(0), pattern))
                                        .toList()));
            case FILTER -> clauses.filter(node);
            default -> node;
        };
    }

    @Override
    public List<Value> unify(List<Value> values, boolean compared) {
        return casts.unify(values, compared);
    }

    @Override
    public void window(Site site, List<SortKey> order) {
        clauses.window(site, order);
    }

    @Override
    public boolean expandsAlias(Scope.Clause clause, boolean anyIsNested) {
        return false;
    }

    @Override
    public Value fields(Value node, Span column, Type type, List<String> fields) {
        return paths.fields(node, column, type, fields);
    }

    @Override
    public Source parameters(Site outer, List<Type.Field> parameters) {
        return lists.parameters(outer, parameters);
    }

    @Override
    public Source tableFunction(
            Relation.TableCall call, List<Value> arguments, Relation.@Nullable Join join, Scope scope) {
        return generators.tableFunction(call, arguments, join, scope);
    }

    @Override
    public Block.@Nullable Item generator(
            Select.Item item, Function<Expr, Value> walk, Scope scope, List<Type.Field> columns) {
        return generators.inSelectList(item, walk, scope, columns);
    }

    @Override
    public void relation(Relation relation, Scope scope, int firstSource, int firstRightSource) {
        clauses.relation(relation, scope);
    }

    @Override
    public void values(Body.Values values, List<List<Value>> rows, Relation.@Nullable Derived table) {
        clauses.values(values, rows, table);
    }

    @Override
    public void select(Block block, @Nullable Sorting whole) {
        clauses.select(block);
        generators.stars(block);
    }

    @Override
    public void query(Sorting sorting) {
        clauses.query(sorting);
    }
}
