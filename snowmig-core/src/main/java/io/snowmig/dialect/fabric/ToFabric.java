package io.snowmig.dialect.fabric;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.sql.Analytics;
import io.snowmig.dialect.sql.Block;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.FunctionTable;
import io.snowmig.dialect.sql.Helpers;
import io.snowmig.dialect.sql.Idioms;
import io.snowmig.dialect.sql.JsonPath;
import io.snowmig.dialect.sql.Kind;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Scope;
import io.snowmig.dialect.sql.Shape;
import io.snowmig.dialect.sql.Site;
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
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Syntax;
import io.snowmig.tree.Trees;
import io.snowmig.tree.Window;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Says what Fabric needs changed of Snowflake's SQL. */
public final class ToFabric implements Target {
    public static final FunctionTable FUNCTIONS = new FunctionTable(Dialect.SNOWFLAKE, 1);

    public static final Helpers HELPERS = new Helpers("fabric");

    private final Pen pen;
    private final Blanks blanks;
    private final FabricNumbers numbers;
    private final FabricCasts casts;
    private final FabricOperators operators;
    private final FabricJson json;
    private final FabricJoins joins;
    private final FabricOrder ordering;
    private final FabricSelects selects;

    public ToFabric(Pen pen) {
        this.pen = pen;
        this.blanks = new Blanks(pen);
        this.numbers = new FabricNumbers(pen);
        this.casts = new FabricCasts(pen);
        this.json = new FabricJson(pen);
        this.operators = new FabricOperators(pen, casts, numbers, blanks);
        this.joins = new FabricJoins(pen, this, blanks);
        this.ordering = new FabricOrder(pen);
        this.selects = new FabricSelects(pen, this, blanks, ordering);
    }

    @Override
    public FunctionTable functions() {
        return FUNCTIONS;
    }

    @Override
    public void token(Token token, boolean isName) {
        if (token.kind() == TokenKind.STRING
                && !Spelling.readsAlike(token, pen.tokens().span(token), Dialect.TSQL)) {
            pen.replace(token, Difference.QUOTING, "$1", Quotes.single(token.text()));
        } else if (token.kind() == TokenKind.BINARY) {
            pen.replace(token, Difference.QUOTING, "$1", "0x" + token.text());
        } else if (isName && token.kind() == TokenKind.WORD && Dialect.TSQL.reserves(token.key())) {
            pen.replace(token, Difference.QUOTING, "$1", quoted(token.text()));
        }
    }

    @Override
    public String quoted(String name) {
        return Spelling.isPlain(name) && !Dialect.TSQL.reserves(name.toUpperCase(Locale.ROOT))
                ? name
                : Quotes.brackets(name);
    }

    @Override
    public boolean spellsAsDefined() {
        return true;
    }

    @Override
    public void named(Token use, String definition) {
        if (!use.text().equals(definition) && use.text().equalsIgnoreCase(definition)) {
            pen.replace(use, Difference.NAME_CASE, "$1", quoted(definition));
        }
    }

    @Override
    public Value coerce(Value value, Want want) {
        if (want == Want.ORDERED && value.is(Kind.VARIANT)) {
            throw new Refusal(
                    value.span(),
                    Code.UNSUPPORTED_TYPE,
                    "Fabric would sort this VARIANT as text. Cast it to its type.");
        }
        if (want == Want.GROUPED && blanks.needsLength(value)) {
            // Jinja may give several keys.
            String length = Blanks.isOfJinja(value) ? "concat_ws('.', $1, '')" : "datalength($1)";
            pen.extend(value.span(), Difference.TRAILING_BLANKS, "$1, " + length, value);
        }
        return want == Want.KEY || want == Want.ORDERED ? blanks.guarded(value) : casts.coerce(value, want);
    }

    @Override
    public void compared(List<Value> values, boolean onlyForEquality) {
        blanks.compared(values, onlyForEquality);
    }

    @Override
    public void distinct(Shape starred, Span star) {
        blanks.guard(starred, star);
    }

    @Override
    public Value special(String handler, Site site) {
        return switch (handler) {
            case "decode" -> Idioms.decode(site);
            case "extreme" -> {
                blanks.compared(site.arguments(), false);
                yield Idioms.extreme(site);
            }
            case "ratio" -> Analytics.ratioToReport(site, HELPERS);
            case "events" -> {
                if (Trees.any(site.get(0).expr(), Exprs::isWindowed)) {
                    throw site.refusal("a window function within it, which T-SQL cannot nest,");
                }
                yield Analytics.trueEvents(site);
            }
            case "nullIf" -> blanks.nullIf(site);
            case "average" -> numbers.average(site);
            case "grouping" -> site.rename(Difference.FUNCTION_NAME, "grouping_id");
            case "sequence" -> Idioms.sequence(site, "value");
            case "div0" -> Idioms.division(site, numbers.quotient(site.get(0), site.get(1)));
            case "convert" ->
                site.size() > 1 && site.node().type().isDated() ? FabricDates.parse(site) : casts.convert(site);
            case "format", "dateAdd", "addMonths", "dateDiff", "trunc", "part", "lastDay", "zone", "timeSlice" ->
                FabricDates.special(handler, site);
            case "parseJson",
                    "toJson",
                    "path",
                    "object",
                    "array",
                    "contains",
                    "joined",
                    "slice",
                    "split",
                    "splitPart",
                    "arrayAgg" -> json.special(handler, site);
            default -> FabricFunctions.special(handler, site);
        };
    }

    @Override
    public Value cast(Value node, Span written, boolean lenient) {
        return casts.cast(node, written, lenient);
    }

    @Override
    public Value operation(Value node, Scope scope) {
        if (JsonPath.isStep(node)) {
            return json.step(node);
        }
        if (node.isConstruct(Syntax.ARRAY) || node.isConstruct(Syntax.OBJECT)) {
            return node.isConstruct(Syntax.ARRAY) ? json.array(node, false) : json.object(node, false);
        }
        return operators.operation(node);
    }

    @Override
    public List<Value> unify(List<Value> values, boolean compared) {
        return casts.unify(values);
    }

    @Override
    public void window(Site site, List<SortKey> order) {
        if (site.call().distinct() || site.node().isCallOf("LISTAGG", "ARRAY_AGG", "ARRAYAGG")) {
            throw site.refusal(site.call().distinct() ? "DISTINCT and OVER" : "OVER");
        }
        Window.Frame frame = Objects.requireNonNull(site.call().window()).frame();
        if (frame != null
                && !frame.rows()
                && LongStream.of(frame.start(), frame.end())
                        .anyMatch(bound -> bound != 0
                                && bound != Window.Frame.UNBOUNDED_PRECEDING
                                && bound != Window.Frame.UNBOUNDED_FOLLOWING)) {
            throw site.refusal("a RANGE of some distance");
        }
        Integer offset = site.node().isCallOf("LAG", "LEAD") && site.size() > 1
                ? site.get(1).whole()
                : null;
        if (offset != null && offset < 0) {
            site.rename(Difference.FUNCTION_NAME, site.name().equals("LAG") ? "lead" : "lag");
            pen.rewrite(site.get(1), Difference.FUNCTION_NAME, "$1", -offset);
        }
        order.forEach(key -> FabricOrder.sort(key, key.value(), pen));
        Idioms.stateFrame(site, "rows between unbounded preceding and unbounded following");
        Idioms.moveIgnoreNulls(site);
    }

    @Override
    public boolean expandsAlias(Scope.Clause clause, boolean anyIsNested) {
        return clause != Scope.Clause.ORDER;
    }

    @Override
    public Source tableFunction(
            Relation.TableCall call, List<Value> arguments, Relation.@Nullable Join join, Scope scope) {
        return joins.tableFunction(call, arguments, join, scope);
    }

    @Override
    public void relation(Relation relation, Scope scope, int firstSource, int firstRightSource) {
        joins.relation(relation, scope, firstSource, firstRightSource);
    }

    @Override
    public void values(Body.Values values, List<List<Value>> rows, Relation.@Nullable Derived table) {
        if (table != null && table.span().start() == values.span().start()) {
            pen.replace(values.span(), Difference.CLAUSE_SYNTAX, "($1)", values.span());
        }
    }

    @Override
    public void select(Block block, @Nullable Sorting whole) {
        selects.select(block, whole);
    }

    @Override
    public String sample(boolean ofRows) {
        return ofRows
                ? "select top ($2) * from $1 order by newid()"
                : "select * from $1 where abs(checksum(newid()) % 1000000) < $2 * 10000";
    }

    @Override
    public void setOperator(Token last) {
        if (last.is("MINUS")) {
            pen.replace(last, Difference.CLAUSE_SYNTAX, "except");
        } else if (last.is("DISTINCT")) {
            pen.delete(pen.tokens().span(last), Difference.CLAUSE_SYNTAX);
        }
    }

    @Override
    public void listed(List<Block.Item> items) {
        blanks.define(items);
    }

    @Override
    public void query(Sorting sorting) {
        ordering.query(sorting);
    }

    /** T-SQL writes the others differently once a table has an alias. */
    @Override
    public boolean runs(String verb) {
        return Set.of("SELECT", "INSERT", "DELETE", "UPDATE", "DROP TABLE", "DROP VIEW", "TRUNCATE TABLE")
                .contains(verb);
    }
}
