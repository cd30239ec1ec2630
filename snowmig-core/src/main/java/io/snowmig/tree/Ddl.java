package io.snowmig.tree;

import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Span;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Statements that define or drop objects. */
public sealed interface Ddl extends Statement {
    enum Verb {
        CREATE,
        ALTER,
        CREATE_OR_ALTER
    }

    record CreateTable(List<String> name, List<TableElement> elements, Span span) implements Ddl {}

    /** ALTER TABLE ADD, and SET (SYSTEM_VERSIONING = ON). Constraints added WITH NOCHECK are not {@code checked}. */
    record AddToTable(List<String> table, List<TableElement> elements, boolean checked, Span span) implements Ddl {}

    record AlterColumn(List<String> table, TableElement.ColumnDefinition column, Span span) implements Ddl {}

    record DropFromTable(List<String> table, List<String> columns, List<String> constraints, Span span)
            implements Ddl {}

    /** ALTER TABLE CHECK or NOCHECK CONSTRAINT; no names means ALL. {@code validated} is WITH CHECK. */
    record SwitchConstraints(
            List<String> table, List<String> constraints, boolean enabled, boolean validated, Span span)
            implements Ddl {}

    record CreateIndex(
            String name,
            List<String> table,
            List<String> columns,
            boolean unique,
            @Nullable Expr filter,
            Span span) implements Ddl {}

    /** A view, procedure, function or trigger: an object that is defined by its text. */
    sealed interface Module extends Ddl {
        Verb verb();

        List<String> name();
    }

    record View(Verb verb, List<String> name, List<String> columns, Reread<Query> body, Span span) implements Module {
        public Query query() {
            return body.get();
        }

        /** The same view, holding only its text. */
        public View released() {
            return new View(verb, name, columns, body.released(), span);
        }
    }

    record Procedure(Verb verb, List<String> name, List<Parameter> parameters, List<Statement> body, Span span)
            implements Module {}

    /** A CLR routine's body is one Other statement, EXTERNAL NAME; so is a CLR procedure's. */
    record ScalarFunction(
            Verb verb,
            List<String> name,
            List<Parameter> parameters,
            TypeName returns,
            boolean nullOnNullInput,
            List<Statement> body,
            Span span)
            implements Module {}

    record InlineFunction(Verb verb, List<String> name, List<Parameter> parameters, Query query, Span span)
            implements Module {}

    record TableFunction(
            Verb verb,
            List<String> name,
            List<Parameter> parameters,
            Statement.DeclareTable returns,
            List<Statement> body,
            Span span)
            implements Module {}

    /** The table is empty for a trigger ON DATABASE or ALL SERVER. Events are in upper case. */
    record Trigger(
            Verb verb, List<String> name, List<String> table, List<String> events, List<Statement> body, Span span)
            implements Module {}

    /** A module whose name could be read, but not its text. The kind is VIEW, PROCEDURE, FUNCTION or TRIGGER. */
    record Unparsed(Verb verb, String kind, List<String> name, Finding error, Span span) implements Ddl {}

    record Parameter(String name, TypeName type, @Nullable Expr defaultValue, boolean output, Span span) {}

    record CreateAliasType(List<String> name, TypeName base, boolean nullable, Span span) implements Ddl {}

    record CreateTableType(List<String> name, List<TableElement> elements, Span span) implements Ddl {}

    record CreateSynonym(List<String> name, List<String> target, Span span) implements Ddl {}

    record CreateSequence(
            List<String> name,
            @Nullable TypeName type,
            @Nullable BigDecimal start,
            BigDecimal increment,
            Span span) implements Ddl {}

    /** CREATE DATABASE, and ALTER DATABASE with COLLATE. */
    record Database(String name, @Nullable String collation, Span span) implements Ddl {}

    /** Any other CREATE, by its kind in upper case: SCHEMA, ROLE, SECURITY POLICY, PARTITION FUNCTION. */
    record CreateOther(String kind, List<String> name, Span span) implements Ddl {}

    /** DROP, by its kind in upper case; PROC is read as PROCEDURE. */
    record Drop(String kind, List<List<String>> names, boolean ifExists, Span span) implements Ddl {}
}
