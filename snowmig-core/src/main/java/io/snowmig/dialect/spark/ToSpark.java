package io.snowmig.dialect.spark;

import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.sql.Analytics;
import io.snowmig.dialect.sql.Arithmetic;
import io.snowmig.dialect.sql.Block;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.FunctionTable;
import io.snowmig.dialect.sql.Helpers;
import io.snowmig.dialect.sql.Idioms;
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
import io.snowmig.dialect.sql.Value;
import io.snowmig.lex.Dialect;
import io.snowmig.lex.Token;
import io.snowmig.lex.TokenKind;
import io.snowmig.text.Quotes;
import io.snowmig.tree.Body;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Syntax;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Says what Spark needs changed of Snowflake's SQL. */
public final class ToSpark implements Target {
    public static final FunctionTable FUNCTIONS = new FunctionTable(Dialect.SNOWFLAKE, 0);

    public static final Helpers HELPERS = new Helpers("spark");

    private final Pen pen;

    private final SparkCasts casts;
    private final SparkJson json;
    private final SparkLists lists;
    private final SparkNumbers numbers;
    private final SparkClauses clauses;
    private final SparkFlatten flatten;

    public ToSpark(Pen pen, boolean databricks) {
        this.pen = pen;

        this.casts = new SparkCasts(pen);
        this.json = new SparkJson(pen);
        this.lists = new SparkLists(pen, casts);
        this.numbers = new SparkNumbers(pen);
        this.clauses = new SparkClauses(pen, this, databricks);
        this.flatten = new SparkFlatten(pen, databricks);
    }

    @Override
    public FunctionTable functions() {
        return FUNCTIONS;
    }

    @Override
    public void token(Token token, boolean isName) {
        if (token.kind() == TokenKind.DOUBLE_QUOTED || (isName && !Spelling.isPlain(token.text()))) {
            pen.replace(token, Difference.QUOTING, "$1", Quotes.backticks(token.text()));
        } else if (token.kind() == TokenKind.STRING
                && !Spelling.readsAlike(token, pen.tokens().span(token), Dialect.SPARK)) {
            pen.replace(token, Difference.QUOTING, "$1", Pen.string(token.text()));
        }
    }

    @Override
    public String quoted(String name) {
        return Spelling.isPlain(name) && !Dialect.SPARK.reserves(name.toUpperCase(Locale.ROOT))
                ? name
                : Quotes.backticks(name);
    }

    @Override
    public Value coerce(Value value, Want want) {
        return casts.coerce(value, want);
    }

    @Override
    public Value special(String handler, Site site) {
        return switch (handler) {
            case "decode" -> site.size() == 3 ? Idioms.decode(site) : site.node();
            case "extreme" ->
                site.varies()
                        ? pen.wrap(
                                site.node(),
                                Difference.NULL_ARGUMENT,
                                "if(exists(array($2), e -> e is null), null, $1)",
                                site.arguments())
                        : Idioms.extreme(site);
            case "ratio" -> Analytics.ratioToReport(site, HELPERS);
            case "events" -> Analytics.trueEvents(site);
            case "percentile" -> Analytics.interpolated(site);
            case "grouping" -> Idioms.grouping(site);
            case "sequence" -> Idioms.sequence(site, "seq");
            case "concatWith" ->
                site.varies()
                        ? pen.wrap(
                                site.node(),
                                Difference.NULL_ARGUMENT,
                                "if(concat($2) is null, null, $1)",
                                site.arguments())
                        : site.rewrite(Difference.NULL_ARGUMENT, "concat($1)", Idioms.separated(site));
            case "round", "div0", "average" -> numbers.special(handler, site);
            case "convert" -> casts.convert(site);
            case "format", "dateAdd", "addMonths", "dateDiff", "trunc", "part", "lastDay", "zone", "slice" ->
                SparkDates.special(handler, site);
            case "toJson", "path", "object", "objectAgg", "typeOf", "merged", "parseJson", "extremeJson", "changed" ->
                json.special(handler, site);
            case "array", "contains", "rearranged", "collect", "joined" -> lists.special(handler, site);
            default -> SparkText.special(handler, site);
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
            return json.step(node);
        }
        if (form instanceof Form.Binary binary && !binary.operator().isComparison()) {
            return arithmetic(node, binary.operator());
        }
        if (form instanceof Form.IsNull test) {
            return json.isNull(node, test.negated());
        }
        if (form instanceof Form.InList list && node.part(0).isConstruct(Syntax.TUPLE)) {
            return amongRows(node, list.negated());
        }
        if (form instanceof Form.Like like && like.escape() == null) {
            SparkText.likePattern(node.part(1), pen);
        } else if (form instanceof Form.Quantified test
                && test.comparison() != (test.all() ? Operator.NOT_EQUAL : Operator.EQUAL)) {
            throw Pen.refusal(node.span(), "A comparison with ANY or ALL");
        } else if (form instanceof Form.Quantified test) {
            clauses.membership(node, test);
        }
        Pen.refuseCollateAndPosition(node);
        return form instanceof Form.Construct construct ? construct(node, construct.syntax()) : node;
    }

    /** Spark compares rows as structs, whose types must be the same and whose NULLs are equal. */
    private Value amongRows(Value node, boolean negated) {
        List<Value> row = node.part(0).parts();
        List<Snippet> tests = Rewriter.map(
                node.parts().subList(1, node.parts().size()),
                other -> Snippet.joined(
                        " and ",
                        IntStream.range(0, row.size())
                                .mapToObj(i -> Snippet.of("$1 = $2", row.get(i), other.part(i)))
                                .toList()));
        return pen.rewrite(node, Difference.CLAUSE_SYNTAX, negated ? "not $1" : "$1", Snippet.joined(" or ", tests));
    }

    private Value arithmetic(Value node, Operator operator) {
        if (operator == Operator.CONCAT) {
            node.parts().forEach(operand -> coerce(operand, Want.WRITTEN));
            return node;
        }
        Value left = node.part(0);
        Value right = node.part(1);
        return left.type().isDated()
                        || right.type().isDated()
                        || right.is(Kind.INTERVAL)
                        || Arithmetic.subtractsDates(operator, left, right)
                ? SparkDates.arithmetic(node, operator, pen)
                : numbers.arithmetic(node, operator, coerce(left, Want.NUMBER), coerce(right, Want.NUMBER));
    }

    private Value construct(Value node, Syntax syntax) {
        switch (syntax) {
            case ARRAY -> {
                return lists.array(node, false);
            }
            case OBJECT -> {
                return json.object(node, false);
            }
            case RLIKE, NOT_RLIKE -> SparkText.matchWhole(node.part(1), "", pen);
            case LIKE_ANY, LIKE_ALL, ILIKE_ANY, ILIKE_ALL ->
                node.parts().stream().skip(1).forEach(pattern -> SparkText.likePattern(pattern, pen));
            default -> {}
        }
        return node;
    }

    @Override
    public List<Value> unify(List<Value> values, boolean compared) {
        return casts.unify(values, compared);
    }

    @Override
    public void window(Site site, List<SortKey> order) {
        order.forEach(key -> key.stateNulls(pen));
        Idioms.stateFrame(site, "rows between unbounded preceding and unbounded following");
        Idioms.moveIgnoreNulls(site);
        if (site.call().distinct() && site.name().equals("COUNT") && site.size() == 1) {
            site.rewrite(Difference.CLAUSE_SYNTAX, "size(collect_set($1)$2)", site.get(0), site.window());
        } else if (site.call().distinct() && !site.node().isCallOf("LISTAGG", "ARRAY_AGG", "ARRAYAGG")) {
            throw site.refusal("DISTINCT and OVER");
        }
    }

    @Override
    public boolean expandsAlias(Scope.Clause clause, boolean anyIsNested) {
        return clause != Scope.Clause.ORDER && clause != Scope.Clause.GROUP && anyIsNested;
    }

    @Override
    public Source tableFunction(
            Relation.TableCall call, List<Value> arguments, Relation.@Nullable Join join, Scope scope) {
        return flatten.tableFunction(call, arguments, join, scope);
    }

    @Override
    public void relation(Relation relation, Scope scope, int firstSource, int firstRightSource) {
        clauses.relation(relation, scope);
    }

    @Override
    public void values(Body.Values values, List<List<Value>> rows, Relation.@Nullable Derived table) {}

    @Override
    public void select(Block block, @Nullable Sorting whole) {
        clauses.select(block, whole);
    }

    @Override
    public void query(Sorting sorting) {
        clauses.query(sorting);
    }
}
