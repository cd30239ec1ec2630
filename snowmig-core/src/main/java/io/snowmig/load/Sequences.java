package io.snowmig.load;

import io.snowmig.catalog.Catalog;
import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectKind;
import io.snowmig.catalog.ObjectName;
import io.snowmig.lower.table.Tables;
import io.snowmig.tree.Body;
import io.snowmig.tree.Ddl;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.OrderItem;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Statement;
import io.snowmig.tree.Statements;
import io.snowmig.tree.TableElement;
import io.snowmig.tree.Trees;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes an IDENTITY of each sequence that numbers a column of its tables, and writes what differs between the two out. */
public final class Sequences {
    private static final Pattern BOUND = Pattern.compile("(?i)\\b(MINVALUE|MAXVALUE)\\s+([-+]?\\d+)");
    private static final Pattern CYCLES = Pattern.compile("(?i)(?<!\\bNO\\s{0,20})\\sCYCLE\\b");

    private record Numbered(ObjectName table, String column) {}

    private final Catalog catalog;
    private final Map<ObjectName, Set<Numbered>> users = new LinkedHashMap<>();
    private final Map<ObjectName, Definition.Column> numbered = new HashMap<>();

    private Sequences(Catalog catalog) {
        this.catalog = catalog;
    }

    public static Catalog asIdentities(Catalog source) {
        Sequences sequences = of(source);
        sequences.users.forEach(sequences::adopt);
        return new AdaptedCatalog(sequences.catalog, sequences::adapt);
    }

    /** What fills a table depends on the other tables of its sequence, whose numbers it must pass. */
    static Catalog withDependencies(Catalog catalog) {
        Map<ObjectName, List<ObjectName>> dependencies = new HashMap<>();
        Survey survey = new Survey(catalog);
        for (Set<Numbered> columns : of(catalog).users.values()) {
            List<ObjectName> tables = columns.stream().map(Numbered::table).toList();
            Bodies.procedures(catalog).stream()
                    .map(Definition::name)
                    .filter(user -> tables.size() > 1
                            && survey.ownWrites(user).stream()
                                    .anyMatch(write -> write.is(Write.Kind.INSERT) && tables.contains(write.table())))
                    .forEach(user -> dependencies.put(
                            user,
                            Stream.concat(
                                            dependencies.getOrDefault(user, catalog.dependencies(user)).stream(),
                                            tables.stream())
                                    .distinct()
                                    .toList()));
        }
        return dependencies.isEmpty() ? catalog : new AdaptedCatalog(catalog, UnaryOperator.identity(), dependencies);
    }

    private static Sequences of(Catalog source) {
        if (source.objects().stream().noneMatch(object -> object.kind() == ObjectKind.SEQUENCE)) {
            return new Sequences(source);
        }
        Sequences sequences = new Sequences(
                new AdaptedCatalog(source, definition -> Bodies.rewrite(definition, Sequences::drawnInPlace)));
        sequences.catalog.objects().forEach(sequences::collect);
        return sequences;
    }

    /** A number that is drawn into a variable and first used in one new row is drawn by that row, and read back. */
    private static List<Statement> drawnInPlace(List<Statement> statements) {
        List<Statement> changed = statements.stream()
                .flatMap(each -> each instanceof Statement.Block block
                                && block.statements().stream().allMatch(Statement.Declare.class::isInstance)
                        ? block.statements().stream()
                        : Stream.of(each))
                .collect(Collectors.toCollection(ArrayList::new));
        for (int i = 0; i < changed.size(); i++) {
            List<Assignment> draws = Assignment.in(changed.get(i));
            if (draws.size() != 1 || !(draws.get(0).value().form() instanceof Form.NextValue)) {
                continue;
            }
            String variable = draws.get(0).variable();
            int use = IntStream.range(i + 1, changed.size())
                    .filter(later -> Statements.mentions(changed.get(later), variable)
                            || !Statements.children(changed.get(later)).isEmpty())
                    .findFirst()
                    .orElse(i);
            Predicate<Expr> isNumber = value -> Exprs.isVariable(value, variable);
            if (changed.get(use) instanceof Dml.Insert insert
                    && insert.query() != null
                    && InsertedRows.isOneRow(insert)) {
                List<Expr> row = InsertedRows.values(insert.query()).get(0);
                if (row.stream().anyMatch(isNumber)
                        && row.stream()
                                        .filter(value -> Statements.mentions(value, variable))
                                        .count()
                                == 1) {
                    Query drawing = Trees.replacing(
                                    value -> isNumber.test(value) ? draws.get(0).value() : null)
                            .query(insert.query());
                    changed.set(use, Syntax.with(insert, insert.columns(), drawing));
                    changed.add(use + 1, new Statement.Assign(variable, Syntax.call("SCOPE_IDENTITY"), insert.span()));
                    changed.set(
                            i,
                            changed.get(i) instanceof Statement.Declare declare
                                    ? new Statement.Declare(variable, declare.type(), null, declare.span())
                                    : new Statement.Block(List.of(), insert.span()));
                }
            }
        }
        return changed;
    }

    private void collect(Definition object) {
        if (object instanceof Definition.Table table) {
            table.columns()
                    .forEach(column ->
                            use(column.defaultValue(), object.name(), new Numbered(table.name(), column.name())));
        } else if (object instanceof Definition.Module module) {
            Statements.walk(module.syntax(), statement -> {
                if (statement instanceof Dml.Insert insert
                        && target(insert.target(), object.name()) instanceof Definition.Table table) {
                    List<String> columns = InsertedRows.columns(insert.columns(), table);
                    for (List<Expr> row : InsertedRows.values(insert.query())) {
                        for (int i = 0; i < Math.min(row.size(), columns.size()); i++) {
                            use(row.get(i), object.name(), new Numbered(table.name(), columns.get(i)));
                        }
                    }
                }
            });
        }
    }

    private void use(@Nullable Expr value, ObjectName user, Numbered column) {
        if (value != null && value.form() instanceof Form.NextValue next) {
            catalog.resolve(next.sequence(), user)
                    .ifPresent(sequence -> users.computeIfAbsent(sequence.name(), key -> new LinkedHashSet<>())
                            .add(new Numbered(column.table(), column.column().toUpperCase(Locale.ROOT))));
        }
    }

    private void adopt(ObjectName name, Set<Numbered> columns) {
        if (!(catalog.find(name).orElse(null) instanceof Definition.Auxiliary sequence)
                || !(sequence.syntax() instanceof Ddl.CreateSequence syntax)
                || start(syntax).isEmpty()) {
            return;
        }
        for (Numbered each : columns) {
            Definition.Table table =
                    (Definition.Table) catalog.find(each.table()).orElseThrow();
            Definition.Column column = table.column(each.column());
            boolean isAlone =
                    users.values().stream().filter(all -> all.contains(each)).count() == 1
                            && columns.stream()
                                            .filter(other -> other.table().equals(each.table()))
                                            .count()
                                    == 1;
            if (column != null && !column.type().nullable() && table.identity() == null && isAlone) {
                List<Expr> others = columns.stream()
                        .filter(other -> !other.equals(each))
                        .map(other -> Syntax.furthest(
                                other.table(),
                                other.column(),
                                syntax.increment().signum() > 0))
                        .toList();
                TableElement.Identity identity =
                        new TableElement.Identity(start(syntax).orElseThrow(), syntax.increment(), true, others);
                numbered.merge(
                        table.name(),
                        new Definition.Column(
                                column.name(), column.type(), null, identity, null, column.hidden(), column.span()),
                        (one, other) -> one.name().compareTo(other.name()) < 0 ? one : other);
            }
        }
    }

    /** With no START WITH, it starts from the bound that it moves away from. Empty if it may come round again. */
    private static Optional<BigDecimal> start(Ddl.CreateSequence sequence) {
        String text = sequence.span().text();
        if (CYCLES.matcher(text).find()) {
            return Optional.empty();
        }
        String bound = sequence.increment().signum() > 0 ? "MINVALUE" : "MAXVALUE";
        return Optional.ofNullable(sequence.start())
                .or(() -> BOUND.matcher(text)
                        .results()
                        .filter(found -> found.group(1).equalsIgnoreCase(bound))
                        .map(found -> new BigDecimal(found.group(2)))
                        .findFirst());
    }

    private Definition adapt(Definition definition) {
        Definition.Column key = numbered.get(definition.name());
        if (definition instanceof Definition.Table table && key != null) {
            return table.withColumns(
                    Rewriter.map(table.columns(), column -> column.name().equals(key.name()) ? key : column));
        }
        return Bodies.rewrite(
                definition, statements -> Rewriter.map(statements, each -> adapt(each, definition.name())));
    }

    private Statement adapt(Statement statement, ObjectName user) {
        if (statement instanceof Dml.Truncate truncate && !numbered.isEmpty()) {
            // TRUNCATE restarts an IDENTITY, but no sequence.
            Relation table = new Relation.Named(truncate.table(), null, null, truncate.span());
            Definition target = target(table, user);
            return target != null && numbered.containsKey(target.name())
                    ? Syntax.delete(truncate.table(), null, truncate.span())
                    : statement;
        }
        if (!(statement instanceof Dml.Insert insert)
                || !(target(insert.target(), user) instanceof Definition.Table table)
                || !numbered.containsKey(table.name())
                || insert.query() == null) {
            return statement;
        }
        List<String> columns = InsertedRows.columns(insert.columns(), table);
        String key = numbered.get(table.name()).name();
        int place = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).equalsIgnoreCase(key))
                .findFirst()
                .orElse(-1);
        Query query = insert.query();
        List<List<Expr>> rows = InsertedRows.values(query);
        boolean drawn = place >= 0
                && !rows.isEmpty()
                && rows.stream()
                        .allMatch(row -> row.size() == columns.size()
                                && (row.get(place).form() instanceof Form.NextValue
                                        || row.get(place).form() instanceof Form.Keyword));
        List<OrderItem> order =
                drawn && rows.get(0).get(place).form() instanceof Form.NextValue next ? next.order() : List.of();
        if (!order.isEmpty() && !canSort(query, order)) {
            return statement;
        }
        if (drawn) {
            query = (order.isEmpty() ? query : query.withOrderBy(order))
                    .withBody(
                            query.body() instanceof Select select
                                    ? select.withItems(without(select.items(), place))
                                    : new Body.Values(Rewriter.map(rows, row -> without(row, place)), query.span()));
        }
        return Syntax.with(insert, drawn ? without(columns, place) : columns, query);
    }

    /** Whether the order of an OVER clause means the same as the query's own ORDER BY, which sees its aliases first. */
    private static boolean canSort(Query query, List<OrderItem> order) {
        return query.orderBy().isEmpty()
                && query.body() instanceof Select select
                && order.stream()
                        .noneMatch(item -> item.expr().constant() != null
                                || (item.expr().form() instanceof Form.Name name
                                        && select.items().stream()
                                                .anyMatch(selected ->
                                                        name.parts().get(0).equalsIgnoreCase(selected.alias()))));
    }

    private @Nullable Definition target(Relation relation, ObjectName user) {
        return relation instanceof Relation.Named named && !Tables.isLocal(named.name())
                ? catalog.resolve(named.name(), user).orElse(null)
                : null;
    }

    private static <T> List<T> without(List<T> list, int place) {
        return IntStream.range(0, list.size())
                .filter(i -> i != place)
                .mapToObj(list::get)
                .toList();
    }
}
