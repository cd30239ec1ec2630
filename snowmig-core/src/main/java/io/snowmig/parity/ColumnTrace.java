package io.snowmig.parity;

import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.parse.Parser;
import io.snowmig.read.DottedName;
import io.snowmig.result.Listing;
import io.snowmig.threads.Workers;
import io.snowmig.tree.Body;
import io.snowmig.tree.Ddl;
import io.snowmig.tree.Dml;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Query;
import io.snowmig.tree.Relation;
import io.snowmig.tree.Rewriter;
import io.snowmig.tree.Select;
import io.snowmig.tree.Statement;
import io.snowmig.tree.Statements;
import io.snowmig.tree.TableElement;
import io.snowmig.tree.Trees;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the expressions that a column is computed by, in the text of a definition. It follows names through common table
 * expressions, subqueries, variables and temporary tables, and errs on the side of too many.
 */
final class ColumnTrace {
    private static final int LONGEST_LINE = 160;

    private final Listing listing;
    private final Map<String, List<Expr>> computed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Span> declared = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** @param line with its file and number */
    record Found(String line, List<String> rules) {}

    ColumnTrace(Listing listing) {
        this.listing = listing;
        SourceFile file = new SourceFile(listing.file(), listing.text(), listing.line());
        Workers.run(() -> {
            Parser.batch(file, 0, file.text().length(), true)
                    .statements()
                    .forEach(whole -> Statements.walk(whole, this::read));
            return file;
        });
    }

    /** @param column its name, or # and its place if it has none */
    Optional<Found> find(String column) {
        List<Expr> steps = new ArrayList<>();
        List<String> names = new ArrayList<>(List.of(column));
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (int i = 0; i < names.size(); i++) {
            for (Expr step :
                    seen.add(names.get(i)) ? computed.getOrDefault(names.get(i), List.of()) : List.<Expr>of()) {
                steps.add(step);
                Trees.walk(step, part -> nameOf(part).ifPresent(names::add), relation -> {});
            }
        }
        List<String> rules = listing.marks().stream()
                .filter(mark -> steps.stream()
                        .anyMatch(step ->
                                mark.start() < step.span().end() && step.span().start() < mark.end()))
                .map(Listing.Mark::rule)
                .distinct()
                .toList();
        return steps.stream()
                .filter(step -> step.span().isKnown())
                .min(Comparator.comparing(step -> nameOf(step).isPresent()))
                .map(Expr::span)
                .or(() -> Optional.ofNullable(declared.get(column)))
                .map(span -> new Found(quote(span), rules));
    }

    private static String quote(Span span) {
        String line = span.file().lineText(span.start());
        int from = line.length() > LONGEST_LINE ? Math.min(span.column() - 1, line.length()) : 0;
        return span.file().path() + ":" + span.line() + ": "
                + line.substring(from, Math.min(line.length(), from + LONGEST_LINE))
                        .strip();
    }

    private void read(Statement statement) {
        Statements.Parts parts = Statements.parts(statement);
        Rewriter selects = new Rewriter() {
            @Override
            public Query query(Query query) {
                query.with().forEach(cte -> byPlace(cte.columns(), cte.query()));
                byPlace(itemNames(query), query);
                return super.query(query);
            }

            @Override
            public Relation relation(Relation relation) {
                if (relation instanceof Relation.Derived derived) {
                    byPlace(derived.columns(), derived.query());
                }
                return super.relation(relation);
            }
        };
        Query query = parts.query();
        if (query != null) {
            byPlace(givenNames(statement, query), query);
            selects.query(query);
        }
        for (Query.Cte cte : parts.with()) {
            byPlace(cte.columns(), cte.query());
            selects.query(cte.query());
        }
        parts.relations().forEach(selects::relation);
        parts.expressions().forEach(selects::expr);
        readAssignments(statement);
    }

    private void readAssignments(Statement statement) {
        if (statement instanceof Ddl.CreateTable table) {
            for (TableElement element : table.elements()) {
                if (element instanceof TableElement.ColumnDefinition column) {
                    declared.put(column.name(), column.span());
                    add(column.name(), column.computed());
                }
            }
        } else if (statement instanceof Statement.Declare declare) {
            add(declare.variable(), declare.value());
        } else if (statement instanceof Statement.Assign assign) {
            add(assign.variable(), assign.value());
        } else if (statement instanceof Dml.Update update) {
            update.assignments().forEach(this::add);
        } else if (statement instanceof Dml.Merge merge) {
            for (Dml.MergeClause clause : merge.clauses()) {
                clause.assignments().forEach(this::add);
                byPlace(clause.columns(), clause.values());
            }
        }
    }

    private static List<String> givenNames(Statement statement, Query query) {
        if (statement instanceof Ddl.View view) {
            return view.columns();
        } else if (statement instanceof Dml.Insert insert) {
            return insert.columns();
        } else if (statement instanceof Dml.SelectVariables select) {
            return select.variables();
        }
        List<String> names = itemNames(query);
        return IntStream.range(0, names.size())
                .mapToObj(i -> names.get(i).isEmpty() ? "#" + (i + 1) : "")
                .toList();
    }

    /** A set operation takes its names from its first arm. */
    private static List<String> itemNames(Body body) {
        if (body instanceof Select select) {
            return select.items().stream()
                    .map(item -> Optional.ofNullable(item.alias())
                            .or(() -> nameOf(item.expr()))
                            .orElse(""))
                    .toList();
        } else if (body instanceof Body.SetOperation operation) {
            return itemNames(operation.arms().get(0));
        }
        return body instanceof Query query ? itemNames(query.body()) : List.of();
    }

    private void byPlace(List<String> names, Body body) {
        if (body instanceof Select select) {
            byPlace(names, select.items().stream().map(Select.Item::expr).toList());
        } else if (body instanceof Body.SetOperation operation) {
            operation.arms().forEach(arm -> byPlace(names, arm));
        } else if (body instanceof Body.Values values) {
            values.rows().forEach(row -> byPlace(names, row));
        } else if (body instanceof Query query) {
            byPlace(names, query.body());
        }
    }

    private void byPlace(List<String> names, List<Expr> values) {
        for (int i = 0; i < Math.min(names.size(), values.size()); i++) {
            add(names.get(i), values.get(i));
        }
    }

    private void add(Dml.Assignment assignment) {
        nameOf(assignment.target()).ifPresent(name -> add(name, assignment.value()));
    }

    private void add(String name, @Nullable Expr value) {
        if (value != null) {
            computed.computeIfAbsent(name, any -> new ArrayList<>()).add(value);
        }
    }

    private static Optional<String> nameOf(Expr expr) {
        if (expr.form() instanceof Form.Name name) {
            return Optional.of(DottedName.last(name.parts()));
        }
        return expr.form() instanceof Form.Variable variable ? Optional.of(variable.name()) : Optional.empty();
    }
}
