package io.snowmig.parse;

import io.snowmig.tree.Expr;
import io.snowmig.tree.TableElement;
import io.snowmig.tree.TypeName;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns, constraints and indexes of a table. */
final class TableElements {
    private static final Set<String> CONSTRAINTS =
            Words.of("CONSTRAINT PRIMARY UNIQUE FOREIGN REFERENCES CHECK DEFAULT");
    private static final Set<String> COLUMN_FLAGS = Words.of("FILESTREAM PERSISTED ROWGUIDCOL SPARSE");
    private static final Set<String> OLD_INDEX_OPTIONS = Words.of(
            "DROP_EXISTING FILLFACTOR IGNORE_DUP_KEY PAD_INDEX SORT_IN_TEMPDB SORTED_DATA STATISTICS_NORECOMPUTE");

    private final Tokens in;
    private final Grammar grammar;

    TableElements(Tokens in, Grammar grammar) {
        this.in = in;
        this.grammar = grammar;
    }

    List<TableElement> parenthesized() {
        in.expect("(");
        List<TableElement> elements = list();
        if (!in.accept(")")) {
            throw in.expected("',' or ')'");
        }
        return elements;
    }

    /** The server allows a comma after the last element, and none before a constraint. */
    List<TableElement> list() {
        List<TableElement> elements = new ArrayList<>();
        do {
            element(elements);
        } while ((in.accept(",") && !in.at(")"))
                || CONSTRAINTS.contains(in.key())
                || in.at("INDEX")
                || in.at("PERIOD", "FOR"));
        return List.copyOf(elements);
    }

    private void element(List<TableElement> elements) {
        if (CONSTRAINTS.contains(in.key()) || in.at("CONNECTION", "(")) {
            constraint(null, elements);
        } else if (in.at("INDEX")) {
            index(null, elements);
        } else if (in.accept("PERIOD", "FOR", "SYSTEM_TIME", "(")) {
            String startColumn = in.name();
            in.expect(",");
            elements.add(new TableElement.Period(startColumn, in.name()));
            in.expect(")");
        } else {
            List<TableElement> constraints = new ArrayList<>();
            elements.add(column(constraints));
            elements.addAll(constraints);
        }
    }

    TableElement.ColumnDefinition column(List<TableElement> constraints) {
        int start = in.start();
        String name = in.name();
        Expr computed = in.accept("AS") ? grammar.expressions.value() : null;
        TypeName type = computed == null ? columnType(name, start) : null;
        String collation = null;
        Boolean nullable = null;
        TableElement.Identity identity = null;
        boolean generated = false;
        boolean hidden = false;
        while (true) {
            if (in.at("NULL") || in.at("NOT", "NULL")) {
                nullable = nullability();
            } else if (in.accept("COLLATE")) {
                collation = in.name();
            } else if (in.accept("IDENTITY")) {
                identity = identity();
            } else if (in.accept("GENERATED", "ALWAYS", "AS")) {
                in.word();
                in.expectAny("START", "END");
                generated = true;
            } else if (in.accept("HIDDEN")) {
                hidden = true;
            } else if (CONSTRAINTS.contains(in.key())) {
                constraint(name, constraints);
            } else if (in.at("INDEX")) {
                index(name, constraints);
            } else if (!skipColumnOption()) {
                return new TableElement.ColumnDefinition(
                        name, type, collation, nullable, identity, computed, generated, hidden, in.since(start));
            }
        }
    }

    /** A column named timestamp needs no type. */
    private TypeName columnType(String column, int start) {
        boolean implied =
                column.equalsIgnoreCase("timestamp") && (in.at(",") || in.at(")") || in.at("NOT") || in.at("NULL"));
        return implied ? new TypeName(List.of("timestamp"), List.of(), in.since(start)) : grammar.types.type();
    }

    private boolean skipColumnOption() {
        if (COLUMN_FLAGS.contains(in.key())) {
            in.next();
            return true;
        }
        if (in.accept("MASKED", "WITH") || in.accept("ENCRYPTED", "WITH")) {
            in.skipParentheses();
            return true;
        }
        return in.accept("NOT", "FOR", "REPLICATION") || in.accept("COLUMN_SET", "FOR", "ALL_SPARSE_COLUMNS");
    }

    /** NULL or NOT NULL, if either is here. */
    @Nullable
    Boolean nullability() {
        if (in.accept("NOT", "NULL")) {
            return false;
        }
        return in.accept("NULL") ? Boolean.TRUE : null;
    }

    private TableElement.Identity identity() {
        if (!in.accept("(")) {
            return new TableElement.Identity(BigDecimal.ONE, BigDecimal.ONE);
        }
        BigDecimal seed = grammar.literals.signedNumber();
        in.expect(",");
        BigDecimal increment = grammar.literals.signedNumber();
        in.expect(")");
        return new TableElement.Identity(seed, increment);
    }

    /** A constraint of the given column, or with none of the table. */
    private void constraint(@Nullable String column, List<TableElement> elements) {
        String name = in.accept("CONSTRAINT") ? in.name() : null;
        if (column != null && (in.at("NULL") || in.at("NOT", "NULL"))) {
            // The server accepts a name for these, and forgets it.
            return;
        }
        if (in.at("PRIMARY") || in.at("UNIQUE")) {
            key(name, column, elements);
        } else if (in.at("FOREIGN") || in.at("REFERENCES")) {
            elements.add(foreignKey(name, column));
        } else if (in.accept("CHECK")) {
            in.accept("NOT", "FOR", "REPLICATION");
            in.expect("(");
            elements.add(new TableElement.Check(name, grammar.expressions.condition()));
            in.expect(")");
        } else if (in.accept("DEFAULT")) {
            Expr value = grammar.expressions.value();
            if (column == null) {
                in.expect("FOR");
            }
            elements.add(new TableElement.Default(name, column == null ? in.name() : column, value));
            in.accept("WITH", "VALUES");
        } else if (in.skipClause("CONNECTION")) {
            if (in.accept("ON", "DELETE")) {
                action();
            }
        } else {
            throw in.expected("PRIMARY KEY, UNIQUE, FOREIGN KEY, CHECK or DEFAULT");
        }
    }

    private void key(@Nullable String name, @Nullable String column, List<TableElement> elements) {
        boolean primary = in.next().is("PRIMARY");
        if (primary) {
            in.expect("KEY");
        }
        in.acceptAny("CLUSTERED", "NONCLUSTERED");
        in.accept("HASH");
        List<String> columns = ownOrListed(column);
        indexOptions(columns, elements);
        // A key that is not enforced promises nothing about the rows.
        if (!in.accept("NOT", "ENFORCED")) {
            elements.add(new TableElement.Key(name, primary, columns));
        }
    }

    private TableElement foreignKey(@Nullable String name, @Nullable String column) {
        in.accept("FOREIGN", "KEY");
        List<String> columns = ownOrListed(column);
        in.expect("REFERENCES");
        List<String> table = in.qualifiedName();
        List<String> referenced = in.optionalColumns();
        TableElement.Action onDelete = in.accept("ON", "DELETE") ? action() : TableElement.Action.NONE;
        TableElement.Action onUpdate = in.accept("ON", "UPDATE") ? action() : TableElement.Action.NONE;
        if (in.accept("ON", "DELETE")) {
            onDelete = action();
        }
        in.accept("NOT", "FOR", "REPLICATION");
        in.accept("NOT", "ENFORCED");
        return new TableElement.ForeignKey(name, columns, table, referenced, onDelete, onUpdate);
    }

    private TableElement.Action action() {
        if (in.accept("NO", "ACTION")) {
            return TableElement.Action.NONE;
        }
        return in.expectAny("CASCADE", "SET").equals("SET")
                ? TableElement.Action.valueOf("SET_" + in.expectAny("NULL", "DEFAULT"))
                : TableElement.Action.CASCADE;
    }

    /** An index leaves an element only where it makes its columns a key. */
    private void index(@Nullable String column, List<TableElement> elements) {
        in.expect("INDEX");
        String name = in.name();
        boolean unique = in.accept("UNIQUE");
        in.acceptAny("CLUSTERED", "NONCLUSTERED");
        boolean columnstore = in.accept("COLUMNSTORE");
        in.accept("HASH");
        List<String> columns = columnstore && !in.at("(") ? List.of() : ownOrListed(column);
        Expr filter = indexOptions(columns, elements);
        if (unique && filter == null) {
            elements.add(new TableElement.Key(name, false, columns));
        }
    }

    private List<String> ownOrListed(@Nullable String column) {
        return column == null || in.at("(") ? keyColumns() : List.of(column);
    }

    List<String> keyColumns() {
        return in.parenthesizedList(() -> {
            String column = in.name();
            in.acceptAny("ASC", "DESC");
            return column;
        });
    }

    /** Reads what follows the columns of an index, adds the element that it implies, and returns whether it has a filter. */
    @Nullable
    Expr indexOptions(List<String> columns, List<TableElement> elements) {
        in.skipClause("ORDER");
        in.skipClause("INCLUDE");
        Expr filter = in.accept("WHERE") ? grammar.expressions.condition() : null;
        if (ignoresDuplicates()) {
            elements.add(new TableElement.IgnoredDuplicates(columns));
        }
        grammar.tables.skipStorage();
        return filter;
    }

    /** Reads the WITH clause of an index, in which no other option bears on the rows. */
    private boolean ignoresDuplicates() {
        boolean ignores = false;
        if (in.accept("WITH", "(")) {
            while (!in.accept(")")) {
                if (in.accept("IGNORE_DUP_KEY", "=", "ON")) {
                    ignores = true;
                } else {
                    in.skipItem();
                }
            }
        } else if (in.at("WITH")) {
            // The old form, without parentheses: WITH PAD_INDEX, FILLFACTOR = 90.
            while ((in.at("WITH") || in.at(","))
                    && OLD_INDEX_OPTIONS.contains(in.peek(1).key())) {
                in.next();
                ignores |= in.next().is("IGNORE_DUP_KEY") && !in.at("=", "OFF");
                if (in.accept("=")) {
                    in.next();
                }
            }
        }
        return ignores;
    }
}
