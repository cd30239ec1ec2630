package io.snowmig.dialect.fabric;

import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.sql.Difference;
import io.snowmig.dialect.sql.Flatten;
import io.snowmig.dialect.sql.Idioms;
import io.snowmig.dialect.sql.Kind;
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
import io.snowmig.text.Quotes;
import io.snowmig.tree.Body;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Syntax;
import io.snowmig.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Snowflake's FROM clause on Fabric. */
final class FabricJoins {
    private final Pen pen;
    private final TokenList tokens;
    private final Target target;

    private final Blanks blanks;

    FabricJoins(Pen pen, Target target, Blanks blanks) {
        this.blanks = blanks;
        this.pen = pen;
        this.tokens = pen.tokens();
        this.target = target;
    }

    Source tableFunction(Relation.TableCall call, List<Value> arguments, Relation.@Nullable Join join, Scope scope) {
        Value count = Flatten.rowCount(call, arguments);
        if (count != null) {
            Source generator = Idioms.generator(call);
            pen.replace(call.span(), Difference.FLATTEN, "generate_series(0, $1 - 1) as $2", count, generator.alias());
            return generator;
        }
        Flatten flatten = Flatten.of(call, arguments, join, scope);
        Value delimiter = flatten.delimiter();
        Object input = delimiter == null
                ? FabricVariants.container(flatten.input(), pen)
                : FabricJson.split(FabricVariants.bare(flatten.input(), pen), delimiter);
        Snippet rows = Snippet.of(
                flatten.path().steps().isEmpty() ? "openjson($1) as $3" : "openjson($1, $2) as $3",
                input,
                FabricVariants.text(flatten.path()),
                flatten.alias());
        if (join != null) {
            apply(join, flatten.outer());
        }
        // OPENJSON has one column for an index and for a key.
        String key = flatten.alias() + ".[key]";
        boolean asText = delimiter != null || flatten.isReadAsText(scope, tokens);
        Object value = asText ? flatten.alias() + ".value" : FabricVariants.ofRow(flatten.alias());
        Snippet isArray = Snippet.of(
                "left(ltrim($1), 1) = '['",
                flatten.path().steps().isEmpty()
                        ? input
                        : Snippet.of("json_query($1, $2)", input, FabricVariants.text(flatten.path())));
        Snippet index = Snippet.of(
                delimiter != null
                        ? "cast($1 as int) + 1"
                        : flatten.input().is(Kind.ARRAY) ? "cast($1 as int)" : "iif($2, try_cast($1 as int), null)",
                key,
                isArray);
        Map<String, Snippet> readings = Map.of(
                "index", index, "key", Snippet.of("iif($2, null, $1)", key, isArray), "value", Snippet.of("$1", value));
        Type type = delimiter != null ? Type.TEXT : asText ? Type.BARE : Type.VARIANT;
        if (!flatten.isStarred(scope)) {
            pen.replace(call.span(), Difference.FLATTEN, "$1", rows);
            return flatten.source(type, readings);
        }
        List<Snippet> columns = Rewriter.map(
                flatten.columns(),
                name -> Snippet.of("$1 as $2", readings.getOrDefault(name, Snippet.of("null")), target.quoted(name)));
        pen.replace(call.span(), Difference.FLATTEN, "(select $1 from $2) as $3", columns, rows, flatten.alias());
        return flatten.source(type, Map.of());
    }

    void relation(Relation relation, Scope scope, int first, int right) {
        if (relation instanceof Relation.Derived derived) {
            derived(derived, scope);
        } else if (relation instanceof Relation.Join join) {
            join(join, scope, first, right);
        } else if (relation instanceof Relation.Pivot pivot && !pivot.values().isEmpty()) {
            scope.sources()
                    .subList(first, scope.sources().size())
                    .forEach(source -> blanks.guard(source.shape(), pivot.span()));
            pivot(pivot);
        } else {
            throw Pen.refusal(
                    relation.span(),
                    "UNPIVOT, or a PIVOT without a list of its columns, which T-SQL names differently,");
        }
    }

    /** T-SQL takes the values as names, and a list of columns only after a subquery. */
    private void pivot(Relation.Pivot pivot) {
        if (!(pivot.aggregate().form() instanceof Form.Call call)
                || !Set.of("SUM", "MIN", "MAX", "COUNT").contains(call.name())) {
            throw Pen.refusal(pivot.span(), "A PIVOT of this function");
        }
        for (Expr value : ((Form.InList) pivot.column().form()).values()) {
            if (value.constant() == null) {
                throw Pen.refusal(value.span(), "A PIVOT over a value that is not written out");
            }
            pen.replace(value.span(), Difference.QUOTING, "$1", Quotes.brackets(String.valueOf(value.constant())));
        }
        Span clause = tokens.span(
                pivot.span().start(), tokens.from(pivot.column().span().end()).end());
        pen.replace(clause, Difference.CLAUSE_SYNTAX, "(select * from $1 as pivoted)", clause);
    }

    /** T-SQL wants an alias for each derived table. */
    private void derived(Relation.Derived derived, Scope scope) {
        List<Source> sources = scope.sources();
        Idioms.nameValues(derived, pen, scope);
        if (derived.alias().name().isEmpty() && !(derived.query().body() instanceof Body.Values)) {
            String alias = "derived_" + sources.size();
            pen.replace(tokens.before(derived.span().end()), Difference.CLAUSE_SYNTAX, ") as $1", alias);
            sources.set(
                    sources.size() - 1,
                    Source.of(alias, sources.get(sources.size() - 1).shape()));
        }
    }

    private void join(Relation.Join join, Scope scope, int first, int right) {
        Expr on = join.on();
        if (join.kind() == Relation.JoinKind.CROSS_APPLY || join.kind() == Relation.JoinKind.OUTER_APPLY) {
            apply(join, false);
        } else if (on != null && on.form() instanceof Form.Construct using && using.syntax() == Syntax.NATURAL) {
            throw Pen.refusal(join.span(), "NATURAL JOIN");
        } else if (on != null && on.form() instanceof Form.Construct using && using.syntax() == Syntax.USING) {
            using(
                    join,
                    on,
                    scope.sources().subList(first, right),
                    scope.sources().get(right),
                    scope);
        } else if (on == null
                && join.kind() != Relation.JoinKind.CROSS
                && !(join.right() instanceof Relation.TableCall)) {
            pen.replace(
                    tokens.before(join.span().end()),
                    Difference.CLAUSE_SYNTAX,
                    "$1 on 1 = 1",
                    tokens.span(tokens.before(join.span().end())));
        }
    }

    private void apply(Relation.Join join, boolean outer) {
        Expr on = join.on();
        if (on != null && !Boolean.TRUE.equals(on.constant())) {
            throw Pen.refusal(on.span(), "A lateral join with a condition");
        }
        if (on != null) {
            pen.delete(
                    tokens.span(
                            tokens.before(on.span().start()).start(), on.span().end()),
                    Difference.CLAUSE_SYNTAX);
        }
        Token last = tokens.before(join.right().span().start());
        Token first = last;
        while (Set.of("JOIN", "LATERAL", "OUTER").contains(first.key())
                && Set.of("JOIN", "CROSS", "INNER", "LEFT", "OUTER", ",")
                        .contains(tokens.before(first.start()).key())) {
            first = tokens.before(first.start());
        }
        boolean pads = outer || join.kind().padsRight();
        pen.replace(
                tokens.span(first.start(), last.end()),
                Difference.FLATTEN,
                (first.is(",") ? " " : "") + (pads ? "outer apply" : "cross apply"));
    }

    /** Each shared column becomes an equality, and its bare name the side that has a value. */
    private void using(Relation.Join join, Expr clause, List<Source> left, Source right, Scope scope) {
        List<Snippet> equalities = new ArrayList<>();
        for (Expr name : Trees.children(clause)) {
            String column = ((Form.Name) name.form()).parts().get(0);
            Snippet earlier = scope.readings().get(Shape.key(column));
            Source holder = left.stream()
                    .filter(source -> source.shape().column(column) != null)
                    .findFirst()
                    .orElse(left.size() == 1 ? left.get(0) : null);
            if (earlier == null && holder == null) {
                throw Pen.refusal(clause.span(), "USING after several tables whose columns are not known");
            }
            Snippet own = earlier != null ? earlier : qualified(Objects.requireNonNull(holder), column);
            Snippet other = qualified(right, column);
            List<Type.Field> sides = Stream.concat(left.stream(), Stream.of(right))
                    .filter(source -> source.shape().isOpen() || source.shape().column(column) != null)
                    .map(source -> source.shape().columnOrUnlisted(column))
                    .toList();
            boolean ofText = sides.stream().allMatch(side -> side.type().is(Kind.TEXT));
            if (!ofText
                    && sides.stream()
                            .allMatch(side ->
                                    side.type().is(Kind.TEXT) || side.type().isUnknown())) {
                sides.forEach(side -> blanks.guard(side, clause.span()));
            }
            equalities.add(Snippet.of(ofText ? "$1 + '.' = $2 + '.'" : "$1 = $2", own, other));
            scope.readings()
                    .put(
                            Shape.key(column),
                            join.kind() == Relation.JoinKind.FULL
                                    ? Snippet.of("coalesce($1, $2)", own, other)
                                    : join.kind() == Relation.JoinKind.RIGHT ? other : own);
        }
        pen.replace(clause.span(), Difference.CLAUSE_SYNTAX, "on $1", Snippet.joined(" and ", equalities));
    }

    /** A table that Jinja names, and that has no alias, is qualified by the same Jinja. */
    private Snippet qualified(Source source, String column) {
        Type.Field defined = source.shape().column(column);
        return Snippet.of(
                "$1.$2", target.quoted(source.alias()), target.quoted(defined == null ? column : defined.name()));
    }
}
