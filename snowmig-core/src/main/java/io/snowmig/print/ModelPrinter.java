package io.snowmig.print;

import io.snowmig.tree.Comment;
import io.snowmig.tree.Query;
import io.snowmig.tree.Rewriter;
import io.snowmig.type.SqlType;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Prints one model. */
public final class ModelPrinter {
    /**
     * A procedure's parameter.
     *
     * @param name of the Jinja variable that the query uses
     * @param variable the dbt var that overrides the value
     */
    public record Argument(
            String name,
            String variable,
            SqlType type,
            @Nullable Object value) {}

    /** The text of a model, and the macros that it calls. */
    public record Printed(String sql, Set<String> macros) {}

    private ModelPrinter() {}

    public static Printed print(Query query, List<Argument> arguments, List<Comment> sourceComments) {
        Set<String> macros = new TreeSet<>();
        Comments comments = new Comments(sourceComments, query);
        StringJoiner parts = new StringJoiner("\n");
        String header = comments.header();
        if (!header.isEmpty()) {
            parts.add(header);
        }
        if (!arguments.isEmpty()) {
            parts.add(String.join("", Rewriter.map(arguments, argument -> declaration(argument, macros))));
        }
        String body = Jinja.template(new QueryPrinter(comments, macros).model(query));
        parts.add(body + "\n" + comments.rest());
        return new Printed(parts.toString(), macros.isEmpty() ? Set.of() : Collections.unmodifiableSet(macros));
    }

    private static String declaration(Argument argument, Set<String> macros) {
        SqlType type = argument.type();
        Object value = argument.value();
        String text = value == null ? "none" : Jinja.quoted(Literals.text(value));
        String variable = "var(" + Jinja.quoted(argument.variable()) + ", " + text + ")";
        String shape = "";
        if (type.kind().isText() && !type.isMax()) {
            shape = ", length=" + type.length() + (type.kind().isPadded() ? ", padded=true" : "");
        }
        macros.add("snowmig_argument");
        return "{% set " + argument.name() + " = snowmig_argument(" + variable + ", '" + type.snowflakeName() + "'"
                + shape + ") %}\n";
    }
}
