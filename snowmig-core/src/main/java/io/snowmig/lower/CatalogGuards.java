package io.snowmig.lower;

import io.snowmig.bind.Frame;
import io.snowmig.bind.Queries;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.function.Builtins;
import io.snowmig.function.Failures;
import io.snowmig.lower.table.Table;
import io.snowmig.lower.table.Tables;
import io.snowmig.lower.value.Constants;
import io.snowmig.lower.value.Logic;
import io.snowmig.read.DottedName;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Trees;
import io.snowmig.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds the condition of an IF or WHILE, deciding from the catalog and the run's own tables whether an object exists. */
record CatalogGuards(Interpreter routine) {
    private static final Set<String> OBJECT_LISTS = Set.of("OBJECTS", "TABLES", "SYSOBJECTS");
    private static final Set<String> CODES = Set.of("U", "V", "P", "FN", "IF", "TF");
    private static final Map<String, String> PROPERTIES =
            Map.of("ISUSERTABLE", "U", "ISTABLE", "U", "ISVIEW", "V", "ISPROCEDURE", "P");

    Expr condition(Expr syntax) {
        Form form = syntax.form();
        if (form instanceof Form.Logical logical) {
            return new Expr(
                    new Form.Logical(logical.operator(), Rewriter.map(logical.operands(), this::condition)),
                    SqlType.BOOLEAN,
                    syntax.span());
        }
        if (form instanceof Form.Unary unary && unary.operator() == Operator.NOT) {
            return Exprs.not(condition(unary.operand()));
        }
        Expr decided = decide(form);
        return decided != null
                ? decided
                : routine.binder.condition(within(Trees.mapChildren(syntax, this::counted)), routine.frame());
    }

    /** Binds a variable's new value. Of an object's id, only whether it is NULL is known. */
    Expr value(Expr syntax) {
        Expr exists = isObjectId(syntax) ? exists(syntax) : null;
        if (exists == null || !(exists.form() instanceof Form.Literal)) {
            return routine.binder.value(within(syntax), routine.frame());
        }
        Refusal unknown = new Refusal(
                syntax.span(), Code.UNSUPPORTED_FUNCTION, "Only SQL Server knows the number that OBJECT_ID gives.");
        return Logic.isTrue(exists)
                ? Failures.refused(unknown, SqlType.INT).typed(SqlType.INT.withNullable(false))
                : Exprs.literal(null, SqlType.INT);
    }

    /** Decides the tests that stand inside a CASE or the like. */
    private Expr within(Expr syntax) {
        return Trees.mapChildren(syntax, part -> {
            Expr decided = part.form() instanceof Form.IsNull ? decide(part.form()) : null;
            return decided == null || !(decided.form() instanceof Form.Literal)
                    ? within(part)
                    : Expr.untyped(
                            new Form.Binary(
                                    Operator.EQUAL, Exprs.integer(1), Exprs.integer(Logic.isTrue(decided) ? 1 : 0)),
                            Span.NONE);
        });
    }

    private @Nullable Expr decide(Form form) {
        if (form instanceof Form.IsNull test) {
            Expr exists = exists(test.operand());
            return exists == null || test.negated() ? exists : Logic.otherwise(exists);
        }
        if (form instanceof Form.Binary test
                && test.left().form() instanceof Form.Call call
                && call.arguments().size() == 2) {
            Expr first = call.arguments().get(0);
            if (Set.of("ISNULL", "COALESCE").contains(call.name())
                    && call.arguments().get(1).isNumber(0)
                    && test.right().isNumber(0)
                    && Set.of(Operator.EQUAL, Operator.NOT_EQUAL, Operator.GREATER)
                            .contains(test.operator())) {
                return decide(new Form.IsNull(first, test.operator() != Operator.EQUAL));
            }
            Expr kind = kindOf(form);
            if (kind != null && isObjectId(first) && Trees.children(first).size() == 1) {
                Expr name = Trees.children(first).get(0);
                Expr exists = exists(name, null);
                Expr isOfKind = exists(name, kind);
                return exists == null || isOfKind == null ? null : Exprs.when(exists, isOfKind, null);
            }
        }
        if (form instanceof Form.Binary test
                && (test.operator() == Operator.GREATER || test.operator() == Operator.NOT_EQUAL)
                && test.right().isNumber(0)) {
            Expr exists = exists(test.left());
            return exists == null ? null : Exprs.when(exists, Exprs.TRUE, null);
        }
        if (!(form instanceof Form.Exists exists && exists.query().body() instanceof Select select)
                || Queries.isAggregated(exists.query())) {
            return null;
        }
        Expr listed = listed(select);
        Integer count = listed != null ? null : count(select);
        return count == null ? listed : count > 0 ? Exprs.TRUE : Exprs.FALSE;
    }

    /** The number in place of a subquery that counts in the catalog's views. */
    private Expr counted(Expr syntax) {
        Integer count = syntax.form() instanceof Form.Subquery subquery
                        && Leftovers.isRowCount(subquery.query())
                        && subquery.query().body() instanceof Select select
                ? count(select)
                : null;
        return count == null ? syntax : Exprs.integer(count);
    }

    private @Nullable Integer count(Select select) {
        Integer count = new CatalogViews(routine).count(select);
        if (count != null) {
            routine.leftOut(
                    select.span(),
                    "The test of the catalog is left out: the source defines "
                            + (count == 0 ? "no such thing." : "what it looks for."));
        }
        return count;
    }

    /** {@code EXISTS (SELECT * FROM sys.objects WHERE object_id = OBJECT_ID(...) AND type = 'U')}. */
    private @Nullable Expr listed(Select select) {
        if (!(select.from() instanceof Relation.Named list)
                || !OBJECT_LISTS.contains(Frame.key(list.name().get(list.name().size() - 1)))
                || routine.binder
                        .catalog()
                        .resolve(list.name(), routine.module.name())
                        .isPresent()
                || !select.groupBy().isEmpty()
                || select.items().stream().anyMatch(item -> Builtins.isAggregate(item.expr()))) {
            return null;
        }
        List<Expr> arguments = new ArrayList<>();
        Expr kind = list.name().get(list.name().size() - 1).equalsIgnoreCase("tables") ? Exprs.text("U") : null;
        for (Expr condition : Exprs.conjuncts(select.where())) {
            List<Expr> operands = Trees.children(condition);
            boolean equality = operands.size() == 2
                    && (condition.form() instanceof Form.InList among
                            ? !among.negated()
                            : condition.form() instanceof Form.Binary test && test.operator() == Operator.EQUAL);
            String column = equality && operands.get(0).form() instanceof Form.Name name
                    ? Frame.key(name.parts().get(name.parts().size() - 1))
                    : "";
            if ((column.equals("OBJECT_ID") || column.equals("ID"))
                    && isObjectId(operands.get(1))
                    && arguments.isEmpty()) {
                arguments.addAll(((Form.Call) operands.get(1).form()).arguments());
            } else if (column.equals("TYPE") || column.equals("XTYPE")) {
                kind = operands.get(1);
            } else if (kindOf(condition.form()) != null
                    && Set.of("ID", "OBJECT_ID")
                            .contains(Leftovers.columnOf(
                                    Trees.children(operands.get(0)).get(0)))) {
                kind = kindOf(condition.form());
            } else {
                return null;
            }
        }
        return arguments.isEmpty()
                ? null
                : exists(arguments.get(0), kind != null || arguments.size() < 2 ? kind : arguments.get(1));
    }

    /** The type code that {@code OBJECTPROPERTY(..., 'IsUserTable') = 1} or the like asks for. */
    private static @Nullable Expr kindOf(Form form) {
        String code = form instanceof Form.Binary test
                        && test.operator() == Operator.EQUAL
                        && test.right().isNumber(1)
                        && test.left().form() instanceof Form.Call call
                        && call.name().equals("OBJECTPROPERTY")
                        && call.arguments().size() == 2
                        && call.arguments().get(1).constant() instanceof String property
                ? PROPERTIES.get(Frame.key(property))
                : null;
        return code == null ? null : Exprs.text(code);
    }

    private @Nullable Expr exists(Expr call) {
        List<Expr> operands = Trees.children(call);
        String function = call.form() instanceof Form.Call named ? named.name() : "";
        if (function.equals("SCHEMA_ID")
                && operands.size() == 1
                && operands.get(0).constant() instanceof String schema) {
            // A schema that holds nothing is not in the catalog.
            return routine.binder.catalog().objects().stream()
                            .anyMatch(object -> object.name().schema().equalsIgnoreCase(schema)
                                    && object.name()
                                            .database()
                                            .equalsIgnoreCase(
                                                    routine.module.name().database()))
                    ? Exprs.TRUE
                    : null;
        }
        if (function.equals("COLUMNPROPERTY")
                && operands.size() == 3
                && isObjectId(operands.get(0))
                && "COLUMNID".equalsIgnoreCase(String.valueOf(operands.get(2).constant()))) {
            return exists(Exprs.call(
                    "COL_LENGTH",
                    SqlType.UNKNOWN,
                    Trees.children(operands.get(0)).get(0),
                    operands.get(1)));
        }
        if (call.form() instanceof Form.Call length
                && length.name().equals("COL_LENGTH")
                && length.arguments().size() == 2
                && length.arguments().get(0).constant() instanceof String table
                && length.arguments().get(1).constant() instanceof String column) {
            Boolean has = new CatalogViews(routine).hasColumn(DottedName.parse(table), column);
            return has == null ? null : has ? Exprs.TRUE : Exprs.FALSE;
        }
        if (!isObjectId(call)) {
            return null;
        }
        List<Expr> arguments = ((Form.Call) call.form()).arguments();
        return exists(arguments.get(0), arguments.size() > 1 ? arguments.get(1) : null);
    }

    private @Nullable Expr exists(Expr written, @Nullable Expr kind) {
        if (!(Constants.fold(routine.binder.value(written, routine.frame())).constant() instanceof String text)) {
            return null;
        }
        List<String> name = DottedName.parse(text.strip());
        String wanted = kind != null && kind.constant() instanceof String code ? Frame.key(code.strip()) : "";
        if (kind != null && !CODES.contains(wanted)) {
            return null;
        }
        if (Tables.isLocal(name)) {
            // Without tempdb in front, the name is looked up in the current database, which has no such table.
            Table table =
                    name.get(0).equalsIgnoreCase("tempdb") ? routine.tables.table(name, routine.module.name()) : null;
            return table == null || (kind != null && !wanted.equals("U"))
                    ? Exprs.FALSE
                    : Logic.given(table.exists(), routine.reached());
        }
        boolean found = routine.binder
                .catalog()
                .resolve(name, routine.module.name())
                .filter(object -> kind == null || wanted.equals(CatalogViews.code(object)))
                .isPresent();
        routine.leftOut(
                written.span(),
                "The test for " + text + " is left out: the source " + (found ? "defines" : "does not define")
                        + " it.");
        return found ? Exprs.TRUE : Exprs.FALSE;
    }

    private static boolean isObjectId(Expr syntax) {
        return syntax.form() instanceof Form.Call call
                && call.name().equals("OBJECT_ID")
                && !call.arguments().isEmpty();
    }
}
