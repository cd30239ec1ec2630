package io.snowmig.bind;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.function.InternalFunctions;
import io.snowmig.function.Invocation;
import io.snowmig.function.JsonFunctions;
import io.snowmig.function.JsonPath;
import io.snowmig.function.Series;
import io.snowmig.naming.UniqueNames;
import io.snowmig.result.ModelColumn;
import io.snowmig.rule.Rule;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Select;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import io.snowmig.typing.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Binds the built-in table functions, each as a SELECT from Snowflake's FLATTEN. */
final class TableFunctions {
    static final Rule STRING_SPLIT =
            Rule.syntax("string-split", "Snowflake splits text into an array, and flattens that into rows.");
    static final Rule SERIES =
            Rule.syntax("generate-series", "Snowflake makes an array of the numbers, and flattens that into rows.");

    private static final Set<String> UNCONVERTED = Set.of(
            "CONTAINSTABLE",
            "FREETEXTTABLE",
            "SEMANTICKEYPHRASETABLE",
            "SEMANTICSIMILARITYTABLE",
            "SEMANTICSIMILARITYDETAILSTABLE",
            "CHANGETABLE",
            "PREDICT",
            "REGEXP_MATCHES",
            "REGEXP_SPLIT_TO_TABLE",
            "AI_GENERATE_CHUNKS",
            "VECTOR_SEARCH",
            "FN_HELPCOLLATIONS",
            "FN_LISTEXTENDEDPROPERTY",
            "FN_MY_PERMISSIONS",
            "FN_BUILTIN_PERMISSIONS",
            "FN_DBLOG",
            "FN_TRACE_GETTABLE",
            "FN_VIRTUALFILESTATS");

    private final ExpressionBinder expressions;
    private final Binder binder;

    TableFunctions(ExpressionBinder expressions) {
        this.expressions = expressions;
        this.binder = expressions.binder();
    }

    static boolean isUnconverted(String name) {
        return UNCONVERTED.contains(name);
    }

    /** Empty if the function is not built in. */
    Optional<BoundQuery> bind(Relation.TableCall call) {
        List<String> parts = call.name();
        String name = parts.get(parts.size() - 1).toUpperCase(Locale.ROOT);
        boolean system = parts.size() > 1 && parts.get(parts.size() - 2).equalsIgnoreCase("sys");
        BoundQuery bound = switch (parts.size() == 1 ? name : "") {
            case "STRING_SPLIT" -> split(arguments(call, 2, 3));
            case "GENERATE_SERIES" -> series(arguments(call, 2, 3));
            case "OPENJSON" -> json(arguments(call, 1, 2), call.schema());
            default -> new XmlLists(expressions).nodes(call).map(this::elements).orElse(null);
        };
        if (bound == null && parts.get(0).startsWith("@")) {
            throw new Refusal(
                    call.span(), Code.UNSUPPORTED_QUERY, "Snowflake has no exact form of the method nodes().");
        }
        if (system || (parts.size() == 1 && isUnconverted(name))) {
            throw new Refusal(
                    call.span(),
                    Code.UNSUPPORTED_FUNCTION,
                    "Snowflake has nothing that gives the same rows as " + String.join(".", parts) + ".");
        }
        return Optional.ofNullable(bound);
    }

    private Invocation arguments(Relation.TableCall call, int fewest, int most) {
        String name = call.name().get(0).toUpperCase(Locale.ROOT);
        if (call.arguments().size() < fewest || call.arguments().size() > most) {
            throw new Refusal(
                    call.span(), Code.INVALID_QUERY, name + " takes " + fewest + " or " + most + " arguments.");
        }
        return new Invocation(
                new Form.Call(name, expressions.values(call.arguments())),
                call.span(),
                expressions.coercion(),
                binder.context());
    }

    private BoundQuery series(Invocation arguments) {
        SqlType type = Types.common(arguments.arguments());
        if (!type.kind().isInteger() && type.kind() != TypeKind.DECIMAL) {
            throw new Refusal(
                    arguments.span(),
                    Code.INVALID_QUERY,
                    "GENERATE_SERIES takes integers or decimals, not " + type + ".");
        }
        Alias series = binder.context().newAlias("series");
        binder.context().fire(SERIES);
        Expr number = Series.number(Exprs.column(series, "value", type.withNullable(false)));
        return flattened(
                Series.array(arguments.coercion().unify(arguments.arguments()), type), series, Map.of("value", number));
    }

    private BoundQuery json(Invocation arguments, List<Relation.JsonColumn> schema) {
        Expr document = arguments.text(0);
        List<Expr> steps = arguments.count() == 1 ? List.of() : JsonPath.steps(arguments.argument(1), arguments.span());
        Alias entries = binder.context().newAlias("entries");
        SqlType text = SqlType.sized(TypeKind.NVARCHAR, SqlType.MAX)
                .withCollation(document.type().collation());
        Expr entry = InternalFunctions.declared(Exprs.column(entries, "value", text));
        if (schema.isEmpty()) {
            return flattened(
                    JsonFunctions.entries(document, steps),
                    entries,
                    JsonFunctions.columns(entry, Exprs.column(entries, "index", SqlType.INT)));
        }
        Map<String, Expr> columns = new LinkedHashMap<>();
        for (Relation.JsonColumn column : schema) {
            SqlType type = binder.catalog()
                    .type(column.type(), 1, expressions.scope().frame().owner());
            if (type.kind().isBinary()) {
                throw arguments.refuse(
                        "OPENJSON reads the column " + column.name() + " as Base64, which has no conversion.");
            }
            String path = column.path();
            List<Expr> field = path == null
                    ? List.of(Exprs.text(column.name()))
                    : JsonPath.steps(Exprs.text(path), arguments.span());
            columns.put(
                    column.name(),
                    arguments
                            .coercion()
                            .to(
                                    JsonFunctions.field(entry, field, column.asJson())
                                            .at(arguments.span()),
                                    type));
        }
        return flattened(JsonFunctions.rows(document, steps), entries, columns);
    }

    private BoundQuery split(Invocation arguments) {
        Expr text = arguments.text(0);
        Alias pieces = binder.context().newAlias("pieces");
        SqlType type = SqlType.sized(
                        Types.varying(
                                Types.higher(text.kind(), arguments.text(1).kind())),
                        text.type().length())
                .withCollation(text.type().collation());
        Map<String, Expr> columns = new LinkedHashMap<>();
        columns.put("value", InternalFunctions.declared(Exprs.column(pieces, "value", type)));
        if (arguments.count() == 3 && arguments.as(2, SqlType.BIT).isNumber(1)) {
            Expr index = Exprs.column(pieces, "index", SqlType.BIGINT);
            columns.put("ordinal", Expr.of(new Form.Binary(Operator.ADD, index, Exprs.integer(1)), SqlType.BIGINT));
        }
        binder.context().fire(STRING_SPLIT);
        return flattened(InternalFunctions.split(text, arguments.text(1)), pieces, columns);
    }

    private BoundQuery elements(XmlLists.Items items) {
        Alias pieces = binder.context().newAlias("elements");
        return flattened(
                items.array(),
                pieces,
                Map.of("element", items.element().apply(Exprs.column(pieces, "value", SqlType.UNKNOWN))));
    }

    private BoundQuery flattened(Expr array, Alias alias, Map<String, Expr> values) {

        UniqueNames names = new UniqueNames();
        List<Select.Item> items = new ArrayList<>();
        List<ModelColumn> columns = new ArrayList<>();
        values.forEach((source, value) -> {
            String target = names.claim(binder.naming().apply(source));
            items.add(new Select.Item(value, target));
            columns.add(binder.column(source, target, value));
        });
        return new BoundQuery(
                Query.of(Select.of(List.copyOf(items), Queries.flatten(array, alias))), List.copyOf(columns));
    }
}
