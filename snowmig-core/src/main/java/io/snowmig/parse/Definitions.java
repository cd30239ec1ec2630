package io.snowmig.parse;

import io.snowmig.diagnostic.Span;
import io.snowmig.lex.TokenKind;
import io.snowmig.tree.Ddl;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Statement;
import io.snowmig.tree.TableElement;
import io.snowmig.tree.TypeName;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** CREATE, ALTER and DROP, of all but tables and modules. */
final class Definitions {
    private static final Set<String> INDEX_WORDS = Words.of("UNIQUE CLUSTERED NONCLUSTERED COLUMNSTORE INDEX");

    private final Tokens in;
    private final Grammar grammar;

    Definitions(Tokens in, Grammar grammar) {
        this.in = in;
        this.grammar = grammar;
    }

    Statement statement() {
        int start = in.start();
        if (grammar.modules.atModule()) {
            throw in.expected("GO before the definition, which must start its batch");
        }
        return switch (in.word()) {
            case "CREATE" -> create(start);
            case "ALTER" -> alter(start);
            default -> drop(start);
        };
    }

    private Statement create(int start) {
        if (INDEX_WORDS.contains(in.key())) {
            return index(start);
        }
        String kind = ObjectKinds.read(in);
        return switch (kind) {
            case "TABLE", "EXTERNAL TABLE" -> grammar.tables.create(start);
            case "TYPE" -> type(start);
            case "SEQUENCE" -> sequence(start);
            case "SCHEMA" -> schema(start);
            case "DATABASE" -> database(in.name(), start);
            case "SYNONYM" -> {
                List<String> name = in.qualifiedName();
                in.expect("FOR");
                yield new Ddl.CreateSynonym(name, in.qualifiedName(), in.since(start));
            }
            case "DEFAULT", "RULE" -> {
                List<String> name = in.qualifiedName();
                in.expect("AS");
                grammar.expressions.valueOrCondition();
                yield new Ddl.CreateOther(kind, name, in.since(start));
            }
            default -> {
                List<String> name = ObjectKinds.isNamed(kind) || in.accept("ON") ? in.qualifiedName() : List.of();
                grammar.administration.skipRest();
                yield new Ddl.CreateOther(kind, name, in.since(start));
            }
        };
    }

    private Statement index(int start) {
        boolean unique = in.accept("UNIQUE");
        in.acceptAny("CLUSTERED", "NONCLUSTERED");
        in.accept("COLUMNSTORE");
        in.expect("INDEX");
        String name = in.name();
        in.expect("ON");
        List<String> table = in.qualifiedName();
        List<String> columns = in.at("(") ? grammar.elements.keyColumns() : List.of();
        List<TableElement> implied = new ArrayList<>();
        Expr filter = grammar.elements.indexOptions(columns, implied);
        Span span = in.since(start);
        Statement index = new Ddl.CreateIndex(name, table, columns, unique, filter, span);
        return implied.isEmpty()
                ? index
                : new Statement.Block(
                        List.of(index, new Ddl.AddToTable(table, List.copyOf(implied), true, span)), span);
    }

    private Statement type(int start) {
        List<String> name = in.qualifiedName();
        if (in.accept("AS", "TABLE")) {
            List<TableElement> elements = grammar.elements.parenthesized();
            in.skipClause("WITH");
            return new Ddl.CreateTableType(name, elements, in.since(start));
        }
        if (in.accept("EXTERNAL", "NAME")) {
            in.qualifiedName();
            return new Ddl.CreateOther("TYPE", name, in.since(start));
        }
        in.expect("FROM");
        TypeName base = grammar.types.type();
        boolean nullable = !Boolean.FALSE.equals(grammar.elements.nullability());
        return new Ddl.CreateAliasType(name, base, nullable, in.since(start));
    }

    private Statement sequence(int start) {
        List<String> name = in.qualifiedName();
        TypeName type = null;
        BigDecimal first = null;
        BigDecimal increment = BigDecimal.ONE;
        while (true) {
            if (in.accept("AS")) {
                type = grammar.types.type();
            } else if (in.accept("START", "WITH")) {
                first = grammar.literals.signedNumber();
            } else if (in.accept("INCREMENT", "BY")) {
                increment = grammar.literals.signedNumber();
            } else if (in.accept("NO")) {
                in.expectAny("MINVALUE", "MAXVALUE", "CYCLE", "CACHE");
            } else if (in.acceptAny("MINVALUE", "MAXVALUE")
                    || (in.at("CACHE") && in.peek(1).kind() == TokenKind.INTEGER)) {
                in.accept("CACHE");
                grammar.literals.signedNumber();
            } else if (!in.acceptAny("CYCLE", "CACHE")) {
                return new Ddl.CreateSequence(name, type, first, increment, in.since(start));
            }
        }
    }

    /** With tables or views of its own, it is a Block of the schema and of those, named within it. */
    private Statement schema(int start) {
        boolean named = !in.at("AUTHORIZATION");
        String name = named ? in.name() : "";
        if (in.accept("AUTHORIZATION")) {
            String owner = in.name();
            name = named ? name : owner;
        }
        List<Statement> parts = new ArrayList<>();
        parts.add(new Ddl.CreateOther("SCHEMA", List.of(name), in.since(start)));
        while (in.at("CREATE", "TABLE")
                || in.at("CREATE", "VIEW")
                || in.at("GRANT")
                || in.at("DENY")
                || in.at("REVOKE")) {
            Statement element = grammar.flow.topLevel();
            parts.add(named ? within(name, element) : element);
        }
        return parts.size() == 1 ? parts.get(0) : new Statement.Block(List.copyOf(parts), in.since(start));
    }

    private static Statement within(String schema, Statement element) {
        if (element instanceof Ddl.CreateTable table && table.name().size() == 1) {
            return new Ddl.CreateTable(List.of(schema, table.name().get(0)), table.elements(), table.span());
        }
        if (element instanceof Ddl.View view && view.name().size() == 1) {
            return new Ddl.View(
                    view.verb(), List.of(schema, view.name().get(0)), view.columns(), view.body(), view.span());
        }
        return element;
    }

    private Statement database(String name, int start) {
        grammar.administration.skipRestUntil("COLLATE");
        String collation = in.accept("COLLATE") ? in.name() : null;
        grammar.administration.skipRest();
        return new Ddl.Database(name, collation, in.since(start));
    }

    private Statement alter(int start) {
        String kind = ObjectKinds.read(in);
        if (kind.equals("TABLE")) {
            return grammar.tables.alter(start);
        }
        if (kind.equals("DATABASE") && in.peek(1).is("COLLATE")) {
            // CURRENT has no name.
            return database(in.accept("CURRENT") ? "" : in.name(), start);
        }
        if (kind.equals("SCHEMA")) {
            return transfer(start);
        }
        if (ObjectKinds.isNamed(kind) && !in.acceptAny("CURRENT", "ALL")) {
            in.qualifiedName();
        }
        // Every ALTER has an action, and it may look like a statement: SET, DROP, RECONFIGURE.
        if (in.peek().isWord() && !in.skipClause("ADD") && !in.skipClause("DROP")) {
            in.next();
        }
        grammar.administration.skipRest();
        return new Statement.Other("ALTER " + kind, List.of(), in.since(start));
    }

    /** The operands name the new schema and what moves into it. */
    private Statement transfer(int start) {
        Expr schema = nameOperand();
        in.expect("TRANSFER");
        if (!in.accept("XML", "SCHEMA", "COLLECTION", "::") && in.peek(1).is("::")) {
            in.skip(2);
        }
        return new Statement.Other("ALTER SCHEMA", List.of(schema, nameOperand()), in.since(start));
    }

    private Expr nameOperand() {
        int start = in.start();
        return in.expr(new Form.Name(in.qualifiedName()), start);
    }

    private Statement drop(int start) {
        String kind = ObjectKinds.read(in);
        boolean ifExists = !in.peek(2).is("(") && in.accept("IF", "EXISTS");
        List<List<String>> names = List.of();
        if (kind.equals("INDEX")) {
            names = in.list(this::droppedIndex);
        } else if (ObjectKinds.isNamed(kind)) {
            names = in.list(in::qualifiedName);
        }
        if (!ObjectKinds.isNamed(kind)
                || in.at("ON")
                || in.at("WITH", "NO")
                || in.at("REMOVE")
                || in.at("AUTHORIZATION")) {
            grammar.administration.skipRest();
        }
        return new Ddl.Drop(kind, names, ifExists, in.since(start));
    }

    /** The table's name and then the index's, in whichever of the two ways they are written. */
    private List<String> droppedIndex() {
        List<String> name = new ArrayList<>(in.qualifiedName());
        if (in.accept("ON")) {
            name.addAll(0, in.qualifiedName());
            in.skipClause("WITH");
        }
        return List.copyOf(name);
    }
}
