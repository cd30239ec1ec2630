package io.snowmig.bind;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Query;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.type.Collation;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import io.snowmig.typing.Coercion;
import io.snowmig.typing.Types;
import io.snowmig.value.CodePage;
import io.snowmig.value.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Binds the expressions of one scope. */
final class ExpressionBinder {
    private final Binder binder;
    private final Scope scope;
    private final Coercion coercion;
    private final Set<Form> summedOver;
    private final Map<Object, Expr> calls;

    ExpressionBinder(Binder binder, Scope scope) {
        this(binder, scope, Set.of(), new HashMap<>());
    }

    private ExpressionBinder(Binder binder, Scope scope, Set<Form> summedOver, Map<Object, Expr> calls) {
        this.summedOver = summedOver;
        this.calls = calls;
        this.binder = binder;
        this.scope = scope;
        this.coercion = binder.coercion(scope.frame());
    }

    /** @param keys those of a ROLLUP or the like, which are NULL in its total rows */
    ExpressionBinder summingOver(Set<Form> keys) {
        return new ExpressionBinder(binder, scope, keys, calls);
    }

    /** Equal calls are written out once, so that one in the select list is known as the one in GROUP BY. */
    Expr once(Object call, Supplier<Expr> writeOut) {
        return calls.computeIfAbsent(call, key -> writeOut.get());
    }

    Expr value(Expr expr) {
        Expr value = bind(expr);
        return !summedOver.isEmpty() && summedOver.contains(value.form())
                ? value.typed(value.type().withNullable(true))
                : value;
    }

    private Expr bind(Expr expr) {
        Form form = expr.form();
        Span span = expr.span();
        if (form instanceof Form.Name name) {
            return column(name.parts(), span);
        }
        if (form instanceof Form.Literal) {
            return literal(expr);
        }
        if (form instanceof Form.Binary binary && !binary.operator().isComparison()) {
            return new Operators(this).binary(binary.operator(), value(binary.left()), value(binary.right()), span);
        }
        if (form instanceof Form.Unary unary && unary.operator() != Operator.NOT) {
            return new Operators(this).unary(unary.operator(), value(unary.operand()), span);
        }
        if (form instanceof Form.Call call) {
            return new Calls(this).builtin(call, span);
        }
        if (form instanceof Form.UserCall call) {
            return new Calls(this).user(call, span);
        }
        if (form instanceof Form.Cast cast) {
            return cast(cast, span);
        }
        if (form instanceof Form.Case choice) {
            return choice(choice, span);
        }
        if (form instanceof Form.Variable variable) {
            return variable(variable.name(), span);
        }
        if (form instanceof Form.Subquery subquery) {
            return scalar(subquery.query(), span);
        }
        if (form instanceof Form.Collate collate) {
            return collate(value(collate.operand()), collate.collation(), span);
        }
        if (form instanceof Form.NextValue) {
            throw new Refusal(span, Code.NOT_DETERMINISTIC, "NEXT VALUE FOR gives another value each time.");
        }
        if (form instanceof Form.Unsupported unsupported) {
            return new XmlPath(binder, scope)
                    .textValue(unsupported)
                    .or(() -> new XmlLists(this).method(unsupported))
                    .orElseThrow(() -> new Refusal(
                            span,
                            Code.UNSUPPORTED_FUNCTION,
                            "Snowflake has no exact form of " + unsupported.what() + "."));
        }
        throw new Refusal(span, Code.INVALID_QUERY, "A value is needed here.");
    }

    Expr condition(Expr expr) {
        return new Conditions(this).bind(expr);
    }

    List<Expr> values(List<Expr> exprs) {
        return Rewriter.map(exprs, this::value);
    }

    /** A subquery of one column. */
    Query column(Query query, Span span) {
        BoundQuery bound = new QueryBinder(binder).query(query, scope);
        if (bound.columns().size() != 1) {
            throw new Refusal(span, Code.INVALID_QUERY, "This subquery must give one column.");
        }
        return bound.query();
    }

    Binder binder() {
        return binder;
    }

    Scope scope() {
        return scope;
    }

    Coercion coercion() {
        return coercion;
    }

    private Expr column(List<String> parts, Span span) {
        if (parts.size() > 1 && scope.findColumn(parts, span) == null) {
            Expr holder = scope.findColumn(parts.subList(0, parts.size() - 1), span);
            if (holder != null && holder.kind().isOpaque()) {
                throw new Refusal(
                        span,
                        Code.UNSUPPORTED_TYPE,
                        "Snowflake has no exact form of the " + holder.type() + " property "
                                + parts.get(parts.size() - 1) + ".");
            }
        }
        return scope.column(parts, span);
    }

    private Expr literal(Expr literal) {
        SqlType type = coercion.session().collate(literal.type());
        if (literal.kind() != TypeKind.VARCHAR) {
            return literal.typed(type);
        }
        // Without N, a literal holds only what the database's code page has.
        SqlType unicode = SqlType.sized(TypeKind.NVARCHAR, SqlType.MAX);
        return new Expr(new Form.Literal(Values.convert(literal.constant(), unicode, type)), type, literal.span());
    }

    private Expr variable(String name, Span span) {
        Expr value = scope.frame().variables().get(Frame.key(name));
        if (value != null) {
            return value.at(value.constant() == null ? span : Span.NONE);
        }
        if (name.startsWith("@@")) {
            return new Calls(this).apply(new Form.Call(Frame.key(name), List.of()), span);
        }
        throw new Refusal(span, Code.INVALID_QUERY, "The variable " + name + " is not declared.");
    }

    private Expr cast(Form.Cast cast, Span span) {
        SqlType target = binder.catalog().type(cast.target(), 30, scope.frame().owner());
        Integer style = null;
        if (cast.style() != null) {
            Expr stated = coercion.to(value(cast.style()), SqlType.INT);
            if (stated.isNullLiteral()) {
                return Exprs.literal(null, target);
            }
            if (!(stated.constant() instanceof BigDecimal number)) {
                throw new Refusal(span, Code.UNSUPPORTED_CONVERSION, "The style of a CONVERT must be a constant.");
            }
            style = number.intValue();
        }
        Expr converted = coercion.convert(value(cast.operand()), target, style, cast.lenient(), true);
        return converted.at(converted.constant() == null ? span : Span.NONE);
    }

    private Expr choice(Form.Case choice, Span span) {
        List<Expr> results = new ArrayList<>(Rewriter.map(choice.whens(), when -> value(when.result())));
        results.add(choice.otherwise() == null ? Exprs.NULL : value(choice.otherwise()));
        SqlType type = Types.common(results);
        List<Expr> unified = coercion.unify(results);

        Expr operand = null;
        List<Expr> tests;
        if (choice.operand() == null) {
            tests = Rewriter.map(choice.whens(), when -> condition(when.condition()));
        } else {
            Expr tested = value(choice.operand());
            List<Expr> candidates = Rewriter.map(choice.whens(), when -> value(when.condition()));
            Conditions conditions = new Conditions(this);
            List<Expr> alike = conditions.alike(tested, candidates);
            if (alike != null) {
                operand = alike.get(0);
                tests = alike.subList(1, alike.size());
            } else {
                tests = Rewriter.map(
                        candidates, candidate -> conditions.compare(tested, Operator.EQUAL, candidate, span));
            }
        }
        List<Form.When> whens = new ArrayList<>();
        for (Expr test : tests) {
            whens.add(new Form.When(test, unified.get(whens.size())));
        }
        Expr otherwise = choice.otherwise() == null ? null : unified.get(whens.size());
        return new Expr(new Form.Case(operand, List.copyOf(whens), otherwise), type, span);
    }

    private Expr scalar(Query syntax, Span span) {
        if (syntax.forClause() != null) {
            return syntax.forClause().format().equals("JSON")
                    ? new JsonWriter(this).rows(syntax, syntax.forClause())
                    : new XmlPath(binder, scope).markup(syntax);
        }
        Query query = column(syntax, span);
        Expr value = Queries.items(query).get(0).expr();
        if (Queries.isPlain(query)
                && query.body() instanceof Select select
                && select.from() == null
                && select.where() == null) {
            return value;
        }
        return new Expr(new Form.Subquery(query), Outputs.stored(value.type()).withNullable(true), span);
    }

    private Expr collate(Expr text, String name, Span span) {
        Collation stated = name.equalsIgnoreCase("DATABASE_DEFAULT")
                ? coercion.session().collation().labelled(Collation.Label.EXPLICIT)
                : new Collation(name, Collation.Label.EXPLICIT);
        if (text.kind().isText()
                && !CodePage.of(text.type()).equals(CodePage.of(text.type().withCollation(stated)))) {
            throw new Refusal(
                    span,
                    Code.UNSUPPORTED_COLLATION,
                    name + " moves the text to another code page, which changes its characters.");
        }
        return new Expr(text.form(), text.type().withCollation(stated), span);
    }
}
