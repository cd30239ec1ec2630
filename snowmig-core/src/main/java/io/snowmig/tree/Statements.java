package io.snowmig.tree;

import io.snowmig.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks over statements, as {@link Trees} does over queries. */
public final class Statements {
    private Statements() {}

    /**
     * What one statement holds itself, without the statements nested in it.
     *
     * @param with its common table expressions, which are taken off the query
     * @param relations those outside the query: a write's target and its FROM
     */
    public record Parts(List<Query.Cte> with, @Nullable Query query, List<Relation> relations, List<Expr> expressions) {
        /** Visits every expression and relation, however deep, but for those of the common table expressions. */
        public void walkBody(Consumer<Expr> onExpr, Consumer<Relation> onRelation) {
            if (query != null) {
                Trees.walk(query, onExpr, onRelation);
            }
            relations.forEach(relation -> Trees.walk(relation, onExpr, onRelation));
            expressions.forEach(expr -> Trees.walk(expr, onExpr, onRelation));
        }
    }

    /** Visits the statement, then those nested in it, in the order of the text. */
    public static void walk(Statement statement, Consumer<Statement> visitor) {
        visitor.accept(statement);
        for (Statement child : children(statement)) {
            walk(child, visitor);
        }
    }

    /** Visits every expression and relation of the statement and of those nested in it. */
    public static void walk(Statement statement, Consumer<Expr> onExpr, Consumer<Relation> onRelation) {
        walk(statement, each -> {
            Parts parts = parts(each);
            parts.with().forEach(cte -> Trees.walk(cte.query(), onExpr, onRelation));
            parts.walkBody(onExpr, onRelation);
        });
    }

    public static List<Statement> children(Statement statement) {
        if (statement instanceof Statement.Block block) {
            return block.statements();
        } else if (statement instanceof Statement.If branch) {
            Statement otherwise = branch.otherwise();
            return otherwise == null ? List.of(branch.then()) : List.of(branch.then(), otherwise);
        } else if (statement instanceof Statement.While loop) {
            return List.of(loop.body());
        } else if (statement instanceof Statement.TryCatch attempt) {
            return Stream.concat(attempt.body().stream(), attempt.handler().stream())
                    .toList();
        } else if (statement instanceof Dml.Insert insert && insert.execute() != null) {
            return List.of(insert.execute());
        } else if (statement instanceof Dml.InsertFromOutput composed) {
            return List.of(composed.insert(), composed.write());
        } else if (statement instanceof Ddl.Procedure procedure) {
            return procedure.body();
        } else if (statement instanceof Ddl.ScalarFunction function) {
            return function.body();
        } else if (statement instanceof Ddl.TableFunction function) {
            return function.body();
        } else if (statement instanceof Ddl.Trigger trigger) {
            return trigger.body();
        }
        return List.of();
    }

    public static Parts parts(Statement statement) {
        Collector parts = new Collector();
        if (statement instanceof Dml dml) {
            parts.addRows(dml);
        } else if (statement instanceof Ddl.View view) {
            parts.add(view.query());
        } else if (statement instanceof Ddl.InlineFunction function) {
            parts.add(function.query());
        } else {
            parts.addControl(statement);
        }
        return new Parts(parts.with, parts.query, parts.relations, parts.expressions);
    }

    /** Whether the statement, or one in it, passes the test. */
    public static boolean contains(Statement statement, Predicate<Statement> test) {
        return test.test(statement) || children(statement).stream().anyMatch(child -> contains(child, test));
    }

    /** Whether any expression of the statement, or of one in it, passes the test. */
    public static boolean uses(Statement statement, Predicate<Expr> test) {
        boolean[] found = {false};
        walk(statement, part -> found[0] |= test.test(part), relation -> {});
        return found[0];
    }

    public static boolean mentions(Statement statement, String variable) {
        return uses(statement, part -> Exprs.isVariable(part, variable));
    }

    public static boolean mentions(Expr value, String variable) {
        return mentions(new Statement.Return(value, value.span()), variable);
    }

    /** Gives {@code change} each list of statements, the innermost first. A branch of one statement is such a list. */
    public static List<Statement> rewrite(List<Statement> statements, UnaryOperator<List<Statement>> change) {
        return change.apply(Rewriter.map(statements, statement -> inside(statement, change)));
    }

    private static Statement inside(Statement statement, UnaryOperator<List<Statement>> change) {
        Span span = statement.span();
        if (statement instanceof Statement.Block block) {
            return new Statement.Block(rewrite(block.statements(), change), span);
        }
        if (statement instanceof Statement.If branch) {
            Statement otherwise = branch.otherwise();
            return new Statement.If(
                    branch.condition(),
                    one(branch.then(), change),
                    otherwise == null ? null : one(otherwise, change),
                    span);
        }
        if (statement instanceof Statement.While loop) {
            return new Statement.While(loop.condition(), one(loop.body(), change), span);
        }
        return statement instanceof Statement.TryCatch attempt
                ? new Statement.TryCatch(rewrite(attempt.body(), change), rewrite(attempt.handler(), change), span)
                : statement;
    }

    private static Statement one(Statement statement, UnaryOperator<List<Statement>> change) {
        List<Statement> changed = rewrite(List.of(statement), change);
        return changed.size() == 1 ? changed.get(0) : new Statement.Block(changed, statement.span());
    }

    private static final class Collector {
        private final List<Query.Cte> with = new ArrayList<>();
        private final List<Relation> relations = new ArrayList<>();
        private final List<Expr> expressions = new ArrayList<>();
        private @Nullable Query query;

        void addRows(Dml statement) {
            if (statement instanceof Dml.SelectRows select) {
                add(select.query());
            } else if (statement instanceof Dml.SelectVariables select) {
                add(select.query());
            } else if (statement instanceof Dml.Insert insert) {
                addWrite(insert.with(), insert.top(), insert.target(), null, insert.outputs());
                add(insert.query());
            } else if (statement instanceof Dml.Update update) {
                addWrite(update.with(), update.top(), update.target(), update.from(), update.outputs());
                update.assignments().forEach(assignment -> add(assignment.value()));
                add(update.where());
            } else if (statement instanceof Dml.Delete delete) {
                addWrite(delete.with(), delete.top(), delete.target(), delete.from(), delete.outputs());
                add(delete.where());
            } else if (statement instanceof Dml.Merge merge) {
                addWrite(merge.with(), merge.top(), merge.target(), merge.source(), merge.outputs());
                add(merge.on());
                for (Dml.MergeClause clause : merge.clauses()) {
                    add(clause.condition());
                    clause.assignments().forEach(assignment -> add(assignment.value()));
                    expressions.addAll(clause.values());
                }
            }
        }

        void addControl(Statement statement) {
            if (statement instanceof Statement.If branch) {
                add(branch.condition());
            } else if (statement instanceof Statement.While loop) {
                add(loop.condition());
            } else if (statement instanceof Statement.Return exit) {
                add(exit.value());
            } else if (statement instanceof Statement.Declare declare) {
                add(declare.value());
            } else if (statement instanceof Statement.DeclareCursor cursor) {
                add(cursor.query());
            } else if (statement instanceof Statement.Assign assign) {
                add(assign.value());
            } else if (statement instanceof Statement.SetOption option) {
                add(option.value());
            } else if (statement instanceof Statement.Execute execute) {
                execute.arguments().forEach(argument -> add(argument.value()));
            } else if (statement instanceof Statement.ExecuteText execute) {
                add(execute.text());
            } else if (statement instanceof Statement.Other other) {
                expressions.addAll(other.operands());
            }
        }

        private void addWrite(
                List<Query.Cte> ctes,
                Select.@Nullable Top top,
                Relation target,
                @Nullable Relation from,
                List<Dml.Output> outputs) {
            with.addAll(ctes);
            add(top == null ? null : top.count());
            relations.add(target);
            if (from != null) {
                relations.add(from);
            }
            outputs.forEach(output -> output.items().forEach(item -> add(item.expr())));
        }

        private void add(@Nullable Query whole) {
            if (whole != null) {
                with.addAll(whole.with());
                query = whole.withCtes(List.of());
            }
        }

        private void add(@Nullable Expr expr) {
            if (expr != null) {
                expressions.add(expr);
            }
        }
    }
}
