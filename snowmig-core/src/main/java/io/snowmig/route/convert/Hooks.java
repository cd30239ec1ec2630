package io.snowmig.route.convert;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.dialect.Translator;
import io.snowmig.dialect.Upstream;
import io.snowmig.jinja.Node;
import io.snowmig.jinja.Template;
import io.snowmig.jinja.Term;
import io.snowmig.route.clock.SqlCode;
import io.snowmig.route.read.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Translates hooks, and drops those that change no row and mean nothing on the new warehouse.
 *
 * @param macros the project's, by name
 */
record Hooks(Route route, Translator translator, Map<String, Node.Block> macros) {
    /** What a macro may call and still do nothing but what its text says. */
    private static final Pattern PLAIN_CALL = Pattern.compile(
            "log|print|var|env_var|ref|source|is_incremental|statement|config\\.get|.*\\.(join|items|get|lower|upper)");

    /** From the least to the most that the user must know. */
    private enum Purpose {
        UPKEEP(
                "(optimize|vacuum|analyze\\s+table|alter\\s+(table|view|x)\\s.*\\s(set\\s+tblproperties|cluster\\s+by|(suspend|resume)\\s+recluster|add\\s+search\\s+optimization)"
                        + "|(use|alter)\\s+warehouse|alter\\s+session\\s+(un)?set\\s+query_tag)\\b.*"),
        GRANT("grant\\s.*"),
        PROTECTION(
                "(revoke|deny|create\\s+(or\\s+replace\\s+)?(masking|row\\s+access)\\s+policy)\\s.*|alter\\s+(table|view)\\s.*\\s(set\\s+(mask|masking\\s+policy|row\\s+filter)|add\\s+row\\s+access\\s+policy)\\s.*"),
        ROWS(".*");

        private final String statement;

        Purpose(String statement) {
            this.statement = "(?is)" + statement;
        }

        static Purpose of(String statement) {
            return Stream.of(values())
                    .filter(purpose -> statement.matches(purpose.statement))
                    .findFirst()
                    .orElseThrow();
        }
    }

    static boolean isHook(String key) {
        return key.matches("(pre|post)_hook|on_run_(start|end)|sql_header");
    }

    /** Tells whether none of the hooks is left. */
    boolean dropsAll(Value hooks, Upstream upstream, Notes notes) {
        Predicate<Value> goes = hook -> purpose(hook) != Purpose.ROWS;
        hooks.items().forEach(hook -> convert(hook, upstream, notes));
        long dropped = hooks.items().stream().filter(goes).count();
        if (dropped > 0 && dropped < hooks.items().size()) {
            notes.edit(hooks.removeItems(goes));
        }
        return dropped > 0 && dropped == hooks.items().size();
    }

    private void convert(Value hook, Upstream upstream, Notes notes) {
        Value sql = sqlOf(hook);
        String dropped = "The hook " + jinjaOf(sql).strip().replaceAll("\\s+", " ") + " is dropped";
        String target = Route.title(route.to());
        switch (purpose(hook)) {
            case UPKEEP ->
                notes.note(hook.span(), Code.CONFIG_DROPPED, dropped + ", as it only tunes the old warehouse.");
            case GRANT ->
                notes.note(
                        hook.span(),
                        Code.CHECK_BY_HAND,
                        dropped + ", as " + target
                                + " has other roles and privileges. Give them in dbt's grants config.");
            case PROTECTION ->
                notes.note(hook.span(), Code.SECURITY_LOST, dropped + ". Protect these rows anew on " + target + ".");
            case ROWS -> {
                if (sql.text() == null
                        && sql.term().filter(Term.Operation.class::isInstance).isPresent()) {
                    notes.note(
                            hook.span(),
                            Code.CHECK_BY_HAND,
                            "This hook is put together from pieces, which were not translated.");
                } else {
                    notes.translate(sql, translator, upstream);
                    parse(sql).ifPresent(template -> template.calls().forEach(call -> notes.calls(call.name())));
                }
            }
        }
    }

    private static Value sqlOf(Value hook) {
        return hook.fields().getOrDefault("sql", hook);
    }

    private static String jinjaOf(Value sql) {
        return Objects.requireNonNullElseGet(
                sql.text(), () -> "{{ " + sql.span().text() + " }}");
    }

    /** That of the weightiest statement in any branch, and in the macros that write them. */
    private Purpose purpose(Value hook) {
        String sql = parse(sqlOf(hook))
                .map(template -> text(template.nodes(), Set.of()))
                .orElse("");
        return Stream.of(SqlCode.of(sql).split(";", -1))
                .map(String::strip)
                .filter(statement -> !statement.isEmpty())
                .map(Purpose::of)
                .max(Comparator.naturalOrder())
                .orElse(Purpose.ROWS);
    }

    private static Optional<Template> parse(Value sql) {
        try {
            return Optional.of(Template.parse(new SourceFile("", jinjaOf(sql))));
        } catch (Refusal broken) {
            // Its translation reports that.
            return Optional.empty();
        }
    }

    /** What is not known is written as a statement of its own, which has no known purpose. */
    private String text(List<Node> nodes, Set<String> entered) {
        StringBuilder sql = new StringBuilder();
        for (Node node : nodes) {
            if (node instanceof Node.Text) {
                sql.append(node.span().text());
            }
            List<Term.Call> calls = new ArrayList<>();
            node.terms()
                    .forEach(term -> Template.walk(term, part -> {
                        if (part instanceof Term.Call call) {
                            calls.add(call);
                        }
                    }));
            calls.forEach(call -> sql.append(text(call, entered)));
            boolean writes =
                    calls.stream().anyMatch(call -> call.name().equals("run_query") || macros.containsKey(call.name()));
            if (node instanceof Node.Output && !writes) {
                sql.append('x');
            } else if (node instanceof Node.If choice) {
                choice.branches()
                        .forEach(branch ->
                                sql.append(text(branch.body(), entered)).append(' '));
            } else {
                sql.append(text(node.children(), entered)).append(node instanceof Node.Block ? ";" : "");
            }
        }
        return sql.toString();
    }

    private String text(Term.Call call, Set<String> entered) {
        Node.Block macro = macros.get(call.name());
        if (macro != null && !entered.contains(call.name())) {
            return text(
                    macro.children(),
                    Stream.concat(entered.stream(), Stream.of(call.name())).collect(Collectors.toSet()));
        }
        // The text of a variable was met where a block set it.
        boolean runsVariable = call.name().equals("run_query") && call.argument(0, "sql") instanceof Term.Name;
        return runsVariable || PLAIN_CALL.matcher(call.name()).matches() ? "" : ";x;";
    }
}
