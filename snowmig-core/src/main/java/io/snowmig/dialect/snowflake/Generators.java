package io.snowmig.dialect.snowflake;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.sql.Block;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.JsonPath;
import io.snowmig.dialect.sql.Kind;
import io.snowmig.dialect.sql.Lowering;
import io.snowmig.dialect.sql.Pen;
import io.snowmig.dialect.sql.Scope;
import io.snowmig.dialect.sql.Shape;
import io.snowmig.dialect.sql.Snippet;
import io.snowmig.dialect.sql.Source;
import io.snowmig.dialect.sql.Target;
import io.snowmig.dialect.sql.TokenList;
import io.snowmig.dialect.sql.Type;
import io.snowmig.dialect.sql.Value;
import io.snowmig.lex.Token;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Spark's explode and its like, in FROM or in the select list, as Snowflake's FLATTEN. */
final class Generators {
    private static final List<String> COLUMNS = List.of("seq", "key", "path", "index", "value", "this");
    private static final Set<String> NAMES =
            Set.of("EXPLODE", "EXPLODE_OUTER", "POSEXPLODE", "POSEXPLODE_OUTER", "INLINE", "INLINE_OUTER");

    /** @param renamed whether its six columns have other names, so that they neither hide a table's nor appear in a star */
    private record Flattened(Source source, boolean renamed, Snippet call) {
        List<String> columns() {
            return Rewriter.map(COLUMNS, column -> source.alias() + "_" + column);
        }

        Snippet aliased() {
            return Snippet.of(renamed ? "$1 as $2 ($3)" : "$1 as $2", call, source.alias(), columns());
        }
    }

    private final Pen pen;
    private final TokenList tokens;
    private final Target target;
    private final Map<Scope, List<Flattened>> byScope = new HashMap<>();

    Generators(Pen pen, Target target) {
        this.pen = pen;
        this.tokens = pen.tokens();
        this.target = target;
    }

    Source tableFunction(Relation.TableCall call, List<Value> arguments, Relation.@Nullable Join join, Scope scope) {
        String name = String.join(".", call.name());
        if (name.equals("RANGE") && !arguments.isEmpty() && arguments.size() <= 3) {
            String column = call.columns().isEmpty() ? "id" : call.columns().get(0);
            String alias = call.alias() == null
                    ? "range_" + scope.sources().size()
                    : call.alias().name();
            pen.replace(
                    call.span(),
                    Difference.FLATTEN,
                    "(select value::bigint as $1 from table(flatten(input => array_generate_range($2$3)))) as $4",
                    column,
                    arguments.size() == 1 ? "0, " : "",
                    arguments,
                    alias);
            return Source.of(alias, Shape.closed(List.of(new Type.Field(column, Type.INTEGER))));
        }
        if (!NAMES.contains(name) || arguments.size() != 1) {
            throw new Refusal(
                    call.span(),
                    Code.UNSUPPORTED_FUNCTION,
                    "The table function " + name + " has no exact translation.");
        }
        boolean view = tokens.after(tokens.from(call.span().start())).is("VIEW");
        boolean outer = view && join != null && join.kind() == Relation.JoinKind.OUTER_APPLY;
        Flattened flattened = flatten(
                name + (outer ? "_OUTER" : ""),
                arguments.get(0),
                call.alias() == null ? "" : call.alias().name(),
                call.columns(),
                scope);
        Flattened placed = join == null ? inTable(flattened) : flattened;
        pen.replace(
                call.span(),
                Difference.FLATTEN,
                join == null ? "$1" : view ? "cross join lateral $1" : "lateral $1",
                placed.aliased());
        return flattened.source();
    }

    Block.@Nullable Item inSelectList(
            Select.Item item, Function<Expr, Value> walk, Scope scope, List<Type.Field> columns) {
        List<Expr> aliased = item.expr().form() instanceof Form.Construct names && names.syntax() == Syntax.ALIASED
                ? names.operands()
                : List.of(item.expr());
        if (!(aliased.get(0).form() instanceof Form.Call call)
                || !NAMES.contains(call.name())
                || call.arguments().size() != 1) {
            return null;
        }
        pen.met(call.name());
        List<String> names = item.alias() != null
                ? List.of(item.alias())
                : aliased.stream()
                        .skip(1)
                        .map(name -> ((Form.Name) name.form()).parts().get(0))
                        .toList();
        Value input = walk.apply(call.arguments().get(0));
        Flattened flattened = flatten(call.name(), input, "", names, scope);
        flattened
                .source()
                .shape()
                .columns()
                .forEach(column -> target.coerce(input.typed(column.type()), Target.Want.STORED));
        Source hidden = Source.of(flattened.source().alias(), Shape.closed(List.of()));
        scope.sources().add(hidden);
        scope.generated().add(hidden);
        columns.addAll(flattened.source().shape().columns());
        pen.replace(item.span(), Difference.FLATTEN, "$1", listed(flattened.source()));
        join(Objects.requireNonNull(scope.select()), flattened);
        return new Block.Item(item, input, "", flattened.source().shape());
    }

    /** A bare star must list what Spark's generator gives, and not FLATTEN's columns. */
    void stars(Block block) {
        List<Flattened> all = byScope.getOrDefault(block.scope(), List.of());
        for (Block.Item item : all.isEmpty() ? List.<Block.Item>of() : block.items()) {
            if (item.written().expr().form() instanceof Form.Star star
                    && star.qualifier().isEmpty()) {
                List<Object> parts = new ArrayList<>(List.of(Snippet.of(
                        "* exclude ($1)",
                        all.stream().flatMap(one -> one.columns().stream()).toList())));
                all.stream()
                        .filter(one -> block.scope().sources().contains(one.source()))
                        .forEach(one -> parts.addAll(listed(one.source())));
                pen.replace(item.written().span(), Difference.FLATTEN, "$1", parts);
            } else if (item.written().expr().form() instanceof Form.Star star) {
                all.stream()
                        .filter(one -> one.source()
                                .alias()
                                .equalsIgnoreCase(star.qualifier().get(0)))
                        .forEach(one ->
                                pen.replace(item.written().span(), Difference.FLATTEN, "$1", listed(one.source())));
            } else if (Lowering.isModifiedStar(item)
                    && !item.written().span().text().contains(".")
                    && item.written().span().text().startsWith("*")) {
                throw Pen.refusal(item.written().span(), "A star with EXCEPT beside explode");
            }
        }
    }

    /** The end of a list of joins may differ between Jinja's branches, and what follows one table may. */
    private void join(Select select, Flattened flattened) {
        Relation from = select.from();
        if (from == null) {
            Span last = select.items().get(select.items().size() - 1).span();
            pen.extend(
                    last,
                    Difference.FLATTEN,
                    "$1 from $2",
                    last,
                    inTable(flattened).aliased());
            return;
        }
        Token next = tokens.from(from.span().end());
        if (from instanceof Relation.Join && pen.rendering().isOwn(next.start())) {
            pen.replace(next, Difference.FLATTEN, "cross join lateral $1 $2", flattened.aliased(), tokens.span(next));
        } else {
            Span last = tokens.span(tokens.before(from.span().end()));
            pen.extend(last, Difference.FLATTEN, "$1, lateral $2", last, flattened.aliased());
        }
    }

    private static Flattened inTable(Flattened flattened) {
        return new Flattened(flattened.source(), flattened.renamed(), Snippet.of("table($1)", flattened.call()));
    }

    private List<Snippet> listed(Source source) {
        return Rewriter.map(
                source.shape().columns(),
                column -> Snippet.of(
                        "$1 as $2",
                        Objects.requireNonNull(source.readings().get(Shape.key(column.name()))),
                        target.quoted(column.name())));
    }

    private Flattened flatten(String function, Value input, String written, List<String> names, Scope scope) {
        String alias = written.isEmpty() ? "exploded_" + scope.sources().size() : target.quoted(written);
        boolean renamed = hidesOrLists(scope);
        String prefix = alias + "." + (renamed ? alias + "_" : "");
        Type element = input.type().element();
        List<Type.Field> columns = new ArrayList<>();
        List<Snippet> readings = new ArrayList<>();
        if (function.startsWith("INLINE")) {
            if (!element.is(Kind.STRUCT)) {
                throw Pen.refusal(input.span(), "INLINE of structs whose fields are not known");
            }
            columns.addAll(element.fields());
            element.fields()
                    .forEach(field -> readings.add(SnowflakeTypes.restored(
                            SnowflakePaths.path(prefix + "value", new JsonPath(input, List.of(field.name()))),
                            field.type())));
        } else {
            boolean positioned = function.startsWith("POS");
            boolean map = input.is(Kind.MAP) || names.size() == (positioned ? 3 : 2);
            if (positioned && map) {
                throw Pen.refusal(input.span(), "The position of a key in a map");
            }
            if (positioned || map) {
                columns.add(map ? new Type.Field("key", Type.TEXT) : new Type.Field("pos", Type.INTEGER));
                readings.add(Snippet.of("$1", prefix + (map ? "key" : "index")));
            }
            columns.add(new Type.Field(map ? "value" : "col", element));
            readings.add(SnowflakeTypes.restored(prefix + "value", element));
        }

        Map<String, Snippet> byName = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            columns.set(
                    i,
                    new Type.Field(
                            i < names.size() ? names.get(i) : columns.get(i).name(),
                            SnowflakeTypes.ofRestored(columns.get(i).type())));
            byName.put(Shape.key(columns.get(i).name()), readings.get(i));
        }
        Snippet call = Snippet.of(
                function.contains("_OUTER") ? "flatten(input => $1, outer => true)" : "flatten(input => $1)", input);
        Flattened flattened = new Flattened(new Source(alias, Shape.closed(columns), byName), renamed, call);
        byScope.computeIfAbsent(scope, key -> new ArrayList<>()).add(flattened);
        return flattened;
    }

    private boolean hidesOrLists(Scope scope) {
        Select select = scope.select();
        return select != null
                && (select.items().stream()
                                .anyMatch(item -> item.expr().form() instanceof Form.Star star
                                        && star.qualifier().isEmpty())
                        || tokens.within(select.span()).stream()
                                .anyMatch(token -> token.isWord()
                                        && COLUMNS.contains(Shape.key(token.text()))
                                        && !tokens.before(token.start()).is(".")));
    }
}
