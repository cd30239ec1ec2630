package io.snowmig.lower;

import io.snowmig.bind.Frame;
import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectKind;
import io.snowmig.catalog.ObjectName;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.lower.table.Table;
import io.snowmig.lower.table.Tables;
import io.snowmig.lower.value.Constants;
import io.snowmig.lower.value.Logic;
import io.snowmig.read.DottedName;
import io.snowmig.tree.Ddl;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Operator;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Trees;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers from the source's own catalog a query that asks SQL Server's about one object, one of its columns, or a schema. */
record CatalogViews(Interpreter routine) {
    /** What a column of a view shows. The first two name one object. */
    private enum Fact {
        ID,
        OBJECT,
        SCHEMA,
        DATABASE,
        CODE,
        TYPE,
        COLUMN;

        Expr read() {
            return Expr.untyped(new Form.Variable("@ " + name()), Span.NONE);
        }
    }

    /** @param kinds of the objects that it lists; none for the schemas */
    private record View(Set<ObjectKind> kinds, Map<String, Fact> columns) {}

    private static final Set<ObjectKind> RELATIONS = Set.of(ObjectKind.TABLE, ObjectKind.VIEW);
    private static final Map<String, Fact> OBJECTS = Map.of(
            "NAME",
            Fact.OBJECT,
            "OBJECT_ID",
            Fact.ID,
            "ID",
            Fact.ID,
            "SCHEMA_ID",
            Fact.SCHEMA,
            "TYPE",
            Fact.CODE,
            "XTYPE",
            Fact.CODE);
    private static final Map<String, Fact> COLUMNS = Map.of("NAME", Fact.COLUMN, "OBJECT_ID", Fact.ID, "ID", Fact.ID);
    private static final Map<String, Fact> STANDARD = Map.of(
            "TABLE_NAME",
            Fact.OBJECT,
            "TABLE_SCHEMA",
            Fact.SCHEMA,
            "TABLE_CATALOG",
            Fact.DATABASE,
            "TABLE_TYPE",
            Fact.TYPE);
    private static final Map<String, View> VIEWS = Map.ofEntries(
            Map.entry("SYS.OBJECTS", new View(EnumSet.allOf(ObjectKind.class), OBJECTS)),
            Map.entry("SYSOBJECTS", new View(EnumSet.allOf(ObjectKind.class), OBJECTS)),
            Map.entry("SYS.TABLES", new View(Set.of(ObjectKind.TABLE), OBJECTS)),
            Map.entry("SYS.VIEWS", new View(Set.of(ObjectKind.VIEW), OBJECTS)),
            Map.entry("SYS.PROCEDURES", new View(Set.of(ObjectKind.PROCEDURE), OBJECTS)),
            Map.entry("SYS.COLUMNS", new View(RELATIONS, COLUMNS)),
            Map.entry("SYSCOLUMNS", new View(RELATIONS, COLUMNS)),
            Map.entry("SYS.SCHEMAS", new View(Set.of(), Map.of("NAME", Fact.SCHEMA, "SCHEMA_ID", Fact.SCHEMA))),
            Map.entry("INFORMATION_SCHEMA.TABLES", new View(RELATIONS, STANDARD)),
            Map.entry("INFORMATION_SCHEMA.VIEWS", new View(Set.of(ObjectKind.VIEW), STANDARD)),
            Map.entry(
                    "INFORMATION_SCHEMA.COLUMNS",
                    new View(
                            RELATIONS,
                            Map.of(
                                    "TABLE_NAME",
                                    Fact.OBJECT,
                                    "TABLE_SCHEMA",
                                    Fact.SCHEMA,
                                    "TABLE_CATALOG",
                                    Fact.DATABASE,
                                    "COLUMN_NAME",
                                    Fact.COLUMN))));

    /** How many rows the query finds, before any aggregate; null if it is of another kind, or the catalog does not tell. */
    @Nullable
    Integer count(Select select) {
        Map<String, View> views = new LinkedHashMap<>();

        if (select.from() == null
                || !select.groupBy().isEmpty()
                || select.having() != null
                || !collect(select.from(), views)) {
            return null;
        }
        try {
            List<Expr> tests = Rewriter.map(Exprs.conjuncts(select.where()), condition -> overFacts(condition, views));
            List<Map<Fact, String>> rows = candidates(views.values(), tests);
            List<Expr> answers = rows == null ? List.of(Fact.ID.read()) : Rewriter.map(rows, row -> holds(tests, row));
            return answers.stream().allMatch(answer -> answer.form() instanceof Form.Literal)
                    ? (int) answers.stream().filter(Logic::isTrue).count()
                    : null;
        } catch (Refusal unknown) {
            return null;
        }
    }

    /** Whether the table has the column; null if its columns are not known. */
    @Nullable
    Boolean hasColumn(List<String> table, String column) {
        Table own = Tables.isLocal(table) && table.get(0).equalsIgnoreCase("tempdb")
                ? routine.tables.table(table, routine.module.name())
                : null;
        if (own != null && own.failure() == null && Logic.isTrue(Logic.given(own.exists(), routine.reached()))) {
            return own.shape().modelColumns().stream()
                    .anyMatch(each -> each.source().equalsIgnoreCase(column));
        }
        Definition found =
                routine.binder.catalog().resolve(table, routine.module.name()).orElse(null);
        if (found instanceof Definition.Table known) {
            return known.columns().stream().anyMatch(each -> each.name().equalsIgnoreCase(column));
        }
        return (found == null && !Tables.isLocal(table)) ? Boolean.FALSE : null;
    }

    /** Views are joined only by the ids of one object and its schema. */
    private boolean collect(Relation from, Map<String, View> views) {
        if (from instanceof Relation.Join join) {
            boolean natural = join.kind() == Relation.JoinKind.INNER
                    && join.on() != null
                    && join.on().form() instanceof Form.Binary on
                    && on.operator() == Operator.EQUAL
                    && Leftovers.columnOf(on.left()).endsWith("ID")
                    && Leftovers.columnOf(on.left()).equals(Leftovers.columnOf(on.right()));
            return natural && collect(join.left(), views) && collect(join.right(), views);
        }
        if (!(from instanceof Relation.Named named)
                || named.name().size() > 2
                || routine.binder
                        .catalog()
                        .resolve(named.name(), routine.module.name())
                        .isPresent()) {
            return false;
        }
        String last = Frame.key(DottedName.last(named.name()));
        View view = VIEWS.getOrDefault(Frame.key(String.join(".", named.name())), VIEWS.get(last));
        return view != null
                && !views.containsValue(view)
                && views.put(
                                named.alias() == null
                                        ? last
                                        : Frame.key(named.alias().name()),
                                view)
                        == null;
    }

    /** An id is spelled as the name that it stands for. */
    private Expr overFacts(Expr syntax, Map<String, View> views) {
        if (syntax.form() instanceof Form.Name name) {
            List<String> parts = name.parts();
            return views.entrySet().stream()
                    .filter(view -> parts.size() == 1 || view.getKey().equalsIgnoreCase(parts.get(parts.size() - 2)))
                    .flatMap(view -> Stream.ofNullable(view.getValue().columns().get(Leftovers.columnOf(syntax))))
                    .findFirst()
                    .map(Fact::read)
                    .orElseThrow(() -> unknown(syntax));
        }
        Expr inner = Trees.mapChildren(syntax, child -> overFacts(child, views));
        if (!(inner.form() instanceof Form.Call call)) {
            return inner;
        }
        List<Expr> arguments = call.arguments();
        boolean ofRow = !arguments.isEmpty() && arguments.get(0).equals(Fact.ID.read());
        return switch (call.name()) {
            case "SCHEMA_ID", "SCHEMA_NAME" -> arguments.size() == 1 ? arguments.get(0) : inner;
            case "OBJECT_NAME" -> ofRow ? Fact.OBJECT.read() : inner;
            case "OBJECT_SCHEMA_NAME" -> ofRow ? Fact.SCHEMA.read() : inner;
            case "DB_NAME" -> arguments.isEmpty() ? Fact.DATABASE.read() : inner;
            case "OBJECT_ID" -> arguments.size() == 1 ? id(arguments.get(0)) : inner;
            default -> inner;
        };
    }

    private Expr id(Expr name) {
        List<String> parts = DottedName.parse(text(name).orElseThrow(() -> unknown(name)));
        if (Tables.isLocal(parts)) {
            throw unknown(name);
        }
        return Exprs.text(routine.binder
                .catalog()
                .resolve(parts, routine.module.name())
                .map(found -> found.name().toString())
                .orElse(""));
    }

    /** The rows about the object or schema that some test names; null if none does. */
    private @Nullable List<Map<Fact, String>> candidates(Collection<View> views, List<Expr> tests) {
        boolean schemas = views.stream().allMatch(view -> view.kinds().isEmpty());
        for (Fact key : schemas ? List.of(Fact.SCHEMA) : List.of(Fact.ID, Fact.OBJECT)) {
            Optional<String> wanted = tests.stream()
                    .filter(test -> test.form() instanceof Form.Binary equal
                            && equal.operator() == Operator.EQUAL
                            && Trees.children(test).contains(key.read()))
                    .flatMap(test -> Trees.children(test).stream().filter(side -> !side.equals(key.read())))
                    .flatMap(side -> text(side).stream())
                    .findFirst();
            if (wanted.isPresent()) {
                Stream<Definition> named = routine.binder.catalog().objects().stream()
                        .filter(object -> object.name()
                                .database()
                                .equalsIgnoreCase(routine.module.name().database()))
                        .filter(object -> wanted.get()
                                .strip()
                                .equalsIgnoreCase(facts(object).get(key)))
                        .filter(object -> views.stream()
                                .allMatch(view ->
                                        view.kinds().isEmpty() || view.kinds().contains(object.kind())));
                boolean columns = views.stream().anyMatch(view -> view.columns().containsValue(Fact.COLUMN));
                return (schemas ? named.limit(1) : named)
                        .flatMap(object -> columns ? withColumns(object) : Stream.of(facts(object)))
                        .toList();
            }
        }
        return null;
    }

    private static Stream<Map<Fact, String>> withColumns(Definition object) {
        if (!(object instanceof Definition.Table table)) {
            throw new Refusal(object.span(), Code.UNSUPPORTED_QUERY, "Only a table's columns are in the catalog.");
        }
        return table.columns().stream().map(column -> {
            Map<Fact, String> row = facts(object);
            row.put(Fact.COLUMN, column.name());
            return row;
        });
    }

    /** The object's type, as sys.objects spells it. */
    static @Nullable String code(Definition object) {
        if (object.kind() == ObjectKind.FUNCTION && object instanceof Definition.Module function) {
            return function.syntax() instanceof Ddl.ScalarFunction
                    ? "FN"
                    : function.syntax() instanceof Ddl.InlineFunction ? "IF" : "TF";
        }
        return Map.of(ObjectKind.TABLE, "U", ObjectKind.VIEW, "V", ObjectKind.PROCEDURE, "P")
                .get(object.kind());
    }

    private static Map<Fact, String> facts(Definition object) {
        ObjectName name = object.name();
        Map<Fact, String> facts =
                new EnumMap<>(Map.of(Fact.ID, name.toString(), Fact.OBJECT, name.name(), Fact.SCHEMA, name.schema()));
        facts.put(Fact.TYPE, object.kind() == ObjectKind.TABLE ? "BASE TABLE" : "VIEW");
        Optional.ofNullable(code(object)).ifPresent(code -> facts.put(Fact.CODE, code));
        Optional.of(name.database())
                .filter(database -> !database.isEmpty())
                .ifPresent(database -> facts.put(Fact.DATABASE, database));
        return facts;
    }

    private Expr holds(List<Expr> tests, Map<Fact, String> row) {
        Map<Form, Expr> values = new HashMap<>();
        row.forEach((fact, value) ->
                values.put(fact.read().form(), Exprs.literal(value, SqlType.sized(TypeKind.NVARCHAR, SqlType.MAX))));
        Rewriter known = Trees.replacing(part -> values.get(part.form()));
        return Logic.all(tests.stream()
                .filter(test -> !Trees.children(test).equals(List.of(Fact.DATABASE.read(), Fact.DATABASE.read())))
                .map(test -> Constants.fold(routine.binder.condition(known.expr(test), routine.frame())))
                .toList());
    }

    private Optional<String> text(Expr syntax) {
        return Constants.fold(routine.binder.value(syntax, routine.frame())).constant() instanceof String text
                ? Optional.of(text)
                : Optional.empty();
    }

    private static Refusal unknown(Expr syntax) {
        return new Refusal(syntax.span(), Code.UNSUPPORTED_QUERY, "The source's catalog does not tell this.");
    }
}
