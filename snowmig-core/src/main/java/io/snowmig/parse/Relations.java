package io.snowmig.parse;

import io.snowmig.diagnostic.Span;
import io.snowmig.tree.Alias;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Select;
import io.snowmig.tree.Syntax;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The structure of a FROM clause: joins, parentheses, PIVOT and UNPIVOT. */
final class Relations {
    private static final int MOST_JOINS = 1000;

    /** What parentheses turned out to hold, which cannot be told from how they open. */
    private sealed interface Group {}

    private record Rows(Query query) implements Group {}

    private record Joined(Relation relation) implements Group {}

    private final Tokens in;
    private final Grammar grammar;

    Relations(Tokens in, Grammar grammar) {
        this.in = in;
        this.grammar = grammar;
    }

    @Nullable
    Relation optionalFrom() {
        if (!in.accept("FROM")) {
            return null;
        }
        int start = in.start();
        Relation left = joined();
        for (int joins = 1; in.accept(","); joins++) {
            in.requireAtMost(MOST_JOINS, joins, "joins in one FROM");
            Relation right = joined();
            left = new Relation.Join(Relation.JoinKind.CROSS, left, right, null, in.since(start));
        }
        return left;
    }

    /** A table with all that is joined to it. */
    Relation joined() {
        int start = in.start();
        return joins(primary(), start);
    }

    private Relation joins(Relation first, int start) {
        in.descend();
        Relation left = first;
        int joins = 0;
        for (Relation longer = join(left, start); longer != null; longer = join(left, start)) {
            in.requireAtMost(MOST_JOINS, ++joins, "joins in one FROM");
            left = longer;
        }
        in.ascend();
        return left;
    }

    private @Nullable Relation join(Relation left, int start) {
        Relation own = in.isTsql() ? null : grammar.reshapings.after(left, start);
        if (own != null) {
            return own;
        }
        if (in.accept("PIVOT", "(")) {
            return pivot(left, start);
        }
        if (in.accept("UNPIVOT", "(")) {
            return unpivot(left, start);
        }
        Syntax manner = in.isTsql() ? null : grammar.reshapings.joinManner();
        Relation.JoinKind kind = joinKind();
        if (kind == null) {
            return null;
        }
        if (!in.isTsql() && in.at("LATERAL", "(")) {
            in.next();
            kind = kind == Relation.JoinKind.LEFT ? Relation.JoinKind.OUTER_APPLY : Relation.JoinKind.CROSS_APPLY;
        }
        if (!in.isTsql()) {
            boolean nests = kind != Relation.JoinKind.CROSS && kind != Relation.JoinKind.CROSS_APPLY && manner == null;
            Relation right = nests ? joined() : primary();
            return new Relation.Join(kind, left, right, grammar.reshapings.criterion(manner), in.since(start));
        }
        if (kind == Relation.JoinKind.CROSS
                || kind == Relation.JoinKind.CROSS_APPLY
                || kind == Relation.JoinKind.OUTER_APPLY) {
            return new Relation.Join(kind, left, primary(), null, in.since(start));
        }
        // Joins that come before this one's ON nest on its right.
        Relation right = joined();
        in.expect("ON");
        return new Relation.Join(kind, left, right, grammar.expressions.condition(), in.since(start));
    }

    private Relation.@Nullable JoinKind joinKind() {
        switch (in.key()) {
            case "JOIN" -> {
                in.next();
                return Relation.JoinKind.INNER;
            }
            case "INNER", "LEFT", "RIGHT", "FULL" -> {
                Relation.JoinKind kind = Relation.JoinKind.valueOf(in.word());
                if (kind != Relation.JoinKind.INNER) {
                    in.accept("OUTER");
                }
                in.acceptAny("HASH", "LOOP", "MERGE", "REMOTE", "REDUCE", "REPLICATE", "REDISTRIBUTE");
                in.expect("JOIN");
                return kind;
            }
            case "CROSS" -> {
                in.next();
                return in.expectAny("JOIN", "APPLY").equals("JOIN")
                        ? Relation.JoinKind.CROSS
                        : Relation.JoinKind.CROSS_APPLY;
            }
            case "," -> {
                // A lateral table belongs to those before it, whatever is joined afterwards.
                if (in.isTsql() || !in.peek(1).is("LATERAL")) {
                    return null;
                }
                in.next();
                return Relation.JoinKind.CROSS;
            }
            default -> {
                return in.accept("OUTER", "APPLY") ? Relation.JoinKind.OUTER_APPLY : null;
            }
        }
    }

    private Relation primary() {
        int start = in.start();
        if (in.at("(")) {
            return relation(group(), start);
        }
        if (!in.isTsql() && in.at("VALUES")) {
            return relation(new Rows(grammar.queries.values()), start);
        }
        if (in.accept("{", "OJ")) {
            in.descend();
            Relation joined = joined();
            in.ascend();
            in.expect("}");
            return joined;
        }
        return grammar.sources.source();
    }

    private Group group() {
        in.descend();
        in.expect("(");
        int start = in.start();
        Group group;
        if (in.at("VALUES")) {
            group = new Rows(in.isTsql() ? grammar.queries.values() : grammar.queries.nested());
        } else if (grammar.queries.atQuery()) {
            group = new Rows(grammar.queries.nested());
        } else if (in.at("(")) {
            Group inner = group();
            group = inner instanceof Rows rows && grammar.queries.atContinuation()
                    ? new Rows(grammar.queries.continued(rows.query(), start))
                    : new Joined(joins(relation(inner, start), start));
        } else if (in.isTsql() && grammar.writes.atWrite()) {
            group = new Rows(grammar.writes.nestedWrite());
        } else {
            group = new Joined(joined());
        }
        in.expect(")");
        in.ascend();
        return group;
    }

    private Relation relation(Group group, int start) {
        if (group instanceof Joined joined) {
            Alias alias = in.isTsql() ? null : grammar.sources.optionalAlias();
            if (alias != null) {
                Span span = joined.relation().span();
                Select all = new Select(false, null, List.of(), joined.relation(), null, List.of(), null, null, span);
                return new Relation.Derived(Query.of(all), alias, in.optionalColumns(), in.since(start));
            }
            return joined.relation();
        }
        if (in.accept("FOR", "PATH")) {
            requiredAlias();
            in.optionalColumns();
            return new Relation.Unsupported("a graph path", in.since(start));
        }
        Query query = ((Rows) group).query();
        Alias alias = in.isTsql() ? requiredAlias() : grammar.sources.optionalAlias();
        List<String> columns = in.optionalColumns();
        return grammar.writes.sourceOf(
                new Relation.Derived(query, alias == null ? Alias.unbound("") : alias, columns, in.since(start)));
    }

    private Relation pivot(Relation input, int start) {
        Expr aggregate = grammar.operands.primary();
        in.expect("FOR");
        int columnStart = in.start();
        Expr column = in.expr(new Form.Name(in.qualifiedName()), columnStart);
        List<String> values = pivotedNames(in::name);
        return new Relation.Pivot(input, aggregate, column, values, requiredAlias(), in.since(start));
    }

    private Relation unpivot(Relation input, int start) {
        String valueColumn = in.name();
        in.expect("FOR");
        String nameColumn = in.name();
        List<String> columns = pivotedNames(grammar.sources::columnName);
        return new Relation.Unpivot(input, valueColumn, nameColumn, columns, requiredAlias(), in.since(start));
    }

    private List<String> pivotedNames(Supplier<String> name) {
        in.expect("IN");
        List<String> names = in.parenthesizedList(name);
        in.expect(")");
        return names;
    }

    private Alias requiredAlias() {
        Alias alias = grammar.sources.optionalAlias();
        if (alias == null) {
            throw in.expected("an alias for the table");
        }
        return alias;
    }
}
