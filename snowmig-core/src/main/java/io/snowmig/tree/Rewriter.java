package io.snowmig.tree;

import io.snowmig.diagnostic.Span;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Copies a tree. A subclass overrides the nodes that it changes, and calls {@code super} to go on into them. */
@SuppressWarnings("ReferenceEquality") // A node that comes back as itself is unchanged, and need not be copied.
public class Rewriter {
    public Expr expr(Expr expr) {
        Form form = children(expr.form());
        return form == expr.form() ? expr : expr.with(form);
    }

    public Query query(Query query) {
        return new Query(
                changed(query.with(), (self, cte) -> cte.with(self.query(cte.query()))),
                body(query.body()),
                order(query.orderBy()),
                optional(query.offset()),
                optional(query.limit()),
                query.forClause(),
                query.span());
    }

    public Body body(Body body) {
        if (body instanceof Select select) {
            return select(select);
        }
        if (body instanceof Body.SetOperation set) {
            return new Body.SetOperation(set.operator(), map(set.arms(), this::body), set.span());
        }
        if (body instanceof Body.Values values) {
            return new Body.Values(map(values.rows(), this::all), values.span());
        }
        return query((Query) body);
    }

    public Select select(Select select) {
        Select.Top top = select.top();
        Relation from = select.from() == null ? null : relation(select.from());
        return new Select(
                select.distinct(),
                top == null ? null : new Select.Top(expr(top.count()), top.percent(), top.withTies()),
                changed(select.items(), (self, item) -> item.with(self.expr(item.expr()))),
                from,
                optional(select.where()),
                all(select.groupBy()),
                optional(select.having()),
                optional(select.qualify()),
                select.span());
    }

    public Relation relation(Relation relation) {
        Span span = relation.span();
        if (relation instanceof Relation.Join join) {
            return new Relation.Join(
                    join.kind(), relation(join.left()), relation(join.right()), optional(join.on()), span);
        }
        if (relation instanceof Relation.Derived derived) {
            return derived.with(query(derived.query()));
        }
        if (relation instanceof Relation.TableCall call) {
            return new Relation.TableCall(
                    call.name(), all(call.arguments()), call.schema(), call.alias(), call.columns(), span);
        }
        if (relation instanceof Relation.Pivot pivot) {
            return new Relation.Pivot(
                    relation(pivot.input()),
                    expr(pivot.aggregate()),
                    expr(pivot.column()),
                    pivot.values(),
                    pivot.alias(),
                    span);
        }
        if (relation instanceof Relation.Unpivot unpivot) {
            return new Relation.Unpivot(
                    relation(unpivot.input()),
                    unpivot.valueColumn(),
                    unpivot.nameColumn(),
                    unpivot.columns(),
                    unpivot.alias(),
                    span);
        }
        if (relation instanceof Relation.Named named && named.systemTime() != null) {
            Relation.SystemTime time = named.systemTime();
            return new Relation.Named(
                    named.name(), named.alias(), new Relation.SystemTime(time.period(), all(time.bounds())), span);
        }
        return relation;
    }

    public final List<Expr> all(List<Expr> exprs) {
        return changed(exprs, Rewriter::expr);
    }

    /** Most rewriters change little, and many only look, so a list is copied only once an element differs. */
    private <T> List<T> changed(List<T> list, BiFunction<Rewriter, T, T> function) {
        for (int i = 0; i < list.size(); i++) {
            T first = function.apply(this, list.get(i));
            if (first != list.get(i)) {
                Object[] copy = list.toArray();
                copy[i] = first;
                for (int rest = i + 1; rest < copy.length; rest++) {
                    copy[rest] = function.apply(this, list.get(rest));
                }
                return listOf(copy);
            }
        }
        return list;
    }

    public final @Nullable Expr optional(@Nullable Expr expr) {
        return expr == null ? null : expr(expr);
    }

    public final List<OrderItem> order(List<OrderItem> items) {
        return changed(items, (self, item) -> item.with(self.expr(item.expr())));
    }

    /** An immutable list of the results, in order. */
    public static <A, B> List<B> map(List<A> list, Function<A, B> function) {
        if (list.isEmpty()) {
            return List.of();
        }
        Object[] mapped = new Object[list.size()];
        for (int i = 0; i < mapped.length; i++) {
            mapped[i] = function.apply(list.get(i));
        }
        return listOf(mapped);
    }

    @SuppressWarnings("unchecked") // The array holds only results, and nobody else sees it.
    private static <T> List<T> listOf(Object[] results) {
        return (List<T>) List.of(results);
    }

    private Form.When when(Form.When when) {
        Expr condition = expr(when.condition());
        Expr result = expr(when.result());
        return condition == when.condition() && result == when.result() ? when : new Form.When(condition, result);
    }

    private Form children(Form form) {
        if (form instanceof Form.Column || form instanceof Form.Literal || form instanceof Form.Name) {
            return form;
        }
        if (form instanceof Form.Binary f) {
            Expr left = expr(f.left());
            Expr right = expr(f.right());
            return left == f.left() && right == f.right() ? f : new Form.Binary(f.operator(), left, right);
        }
        if (form instanceof Form.Call f) {
            Window window = f.window();
            List<Expr> arguments = all(f.arguments());
            if (arguments == f.arguments() && window == null && f.withinGroup().isEmpty()) {
                return f;
            }
            return new Form.Call(
                    f.name(),
                    arguments,
                    f.distinct(),
                    order(f.withinGroup()),
                    f.ignoreNulls(),
                    window == null
                            ? null
                            : new Window(all(window.partitionBy()), order(window.orderBy()), window.frame()));
        }
        if (form instanceof Form.Conversion f) {
            Expr operand = expr(f.operand());
            return operand == f.operand() ? f : new Form.Conversion(operand, f.style(), f.lenient(), f.stated());
        }
        if (form instanceof Form.Cast f) {
            return new Form.Cast(expr(f.operand()), f.target(), optional(f.style()), f.lenient());
        }
        if (form instanceof Form.Logical f) {
            List<Expr> operands = all(f.operands());
            return operands == f.operands() ? f : new Form.Logical(f.operator(), operands);
        }
        if (form instanceof Form.Unary f) {
            return new Form.Unary(f.operator(), expr(f.operand()));
        }
        if (form instanceof Form.Case f) {
            Expr operand = optional(f.operand());
            List<Form.When> whens = changed(f.whens(), Rewriter::when);
            Expr otherwise = optional(f.otherwise());
            boolean same = operand == f.operand() && whens == f.whens() && otherwise == f.otherwise();
            return same ? f : new Form.Case(operand, whens, otherwise);
        }
        if (form instanceof Form.IsNull f) {
            return new Form.IsNull(expr(f.operand()), f.negated());
        }
        if (form instanceof Form.Between f) {
            return new Form.Between(expr(f.operand()), expr(f.low()), expr(f.high()), f.negated());
        }
        if (form instanceof Form.InList f) {
            return new Form.InList(expr(f.operand()), all(f.values()), f.negated());
        }
        if (form instanceof Form.Like f) {
            return new Form.Like(
                    expr(f.operand()), expr(f.pattern()), optional(f.escape()), f.negated(), f.ignoresCase());
        }
        if (form instanceof Form.Subquery f) {
            return new Form.Subquery(query(f.query()));
        }
        if (form instanceof Form.Exists f) {
            return new Form.Exists(query(f.query()));
        }
        if (form instanceof Form.Quantified f) {
            return new Form.Quantified(expr(f.operand()), f.comparison(), f.all(), query(f.query()));
        }
        if (form instanceof Form.Collate f) {
            return new Form.Collate(expr(f.operand()), f.collation());
        }
        if (form instanceof Form.UserCall f) {
            return new Form.UserCall(f.name(), all(f.arguments()));
        }
        if (form instanceof Form.NamedArgument f) {
            return new Form.NamedArgument(f.name(), expr(f.value()));
        }
        if (form instanceof Form.Grouping f) {
            return new Form.Grouping(f.kind(), all(f.items()));
        }
        if (form instanceof Form.Construct f) {
            return new Form.Construct(f.syntax(), all(f.operands()));
        }
        if (form instanceof Form.Unsupported f) {
            return new Form.Unsupported(f.what(), all(f.operands()));
        }
        return form;
    }
}
