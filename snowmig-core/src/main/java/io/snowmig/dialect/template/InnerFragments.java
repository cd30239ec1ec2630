package io.snowmig.dialect.template;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.Span;
import io.snowmig.jinja.Node;
import io.snowmig.jinja.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the SQL that a rendering does not hold itself: macros, snapshots, and strings that are passed on. */
final class InnerFragments {
    private static final int MOST_STEPS = 200_000;

    private final Expansion expansion;
    private final List<Draft.Inner> found = new ArrayList<>();

    private String passedAs = "";
    private boolean written;
    private int steps;

    InnerFragments(Expansion expansion) {
        this.expansion = expansion;
    }

    List<Draft.Inner> found() {
        return found;
    }

    /** The operands of {@code a ~ b + c}, or else the term itself. */
    static List<Term> concatenated(Term term) {
        if (!(term instanceof Term.Operation operation)
                || operation.parts().size() != 2
                || !(operation.operator().equals("~") || operation.operator().equals("+"))) {
            return List.of(term);
        }
        Term left = operation.parts().get(0);
        Term right = operation.parts().get(1);
        // What parentheses hold stays one operand.
        List<Term> parts =
                new ArrayList<>(left.span().start() == term.span().start() ? concatenated(left) : List.of(left));
        parts.addAll(right.span().end() == term.span().end() ? concatenated(right) : List.of(right));
        return parts;
    }

    void definition(Node.Block block, Bindings bindings) {
        if (block.keyword().equals("macro") && !expansion.adapters.translates(block, expansion.neighbours)) {
            return;
        }
        if (block.keyword().equals("materialization")
                && block.parameters().stream().anyMatch(parameter -> parameter.fallback() != null)) {
            return;
        }
        Bindings inside = bindings;
        for (Node.Parameter parameter : block.parameters()) {
            boolean sorts =
                    block.keyword().equals("macro") && Macros.use(block, parameter.name()) == Fragment.Role.SORT_KEYS;
            inside = inside.with(parameter.name(), sorts ? Bindings.SORT_KEYS : null, false);
            if (parameter.fallback() != null) {
                inValue(parameter.fallback(), bindings, Macros.use(block, parameter.name()), -1);
            }
        }
        Fragment.Role role = switch (block.keyword()) {
            case "snapshot" -> Fragment.Role.QUERY;
            case "materialization" -> Fragment.Role.POSSIBLE;
            case "macro" -> Fragment.Role.LIKELY;
            default -> Fragment.Role.SQL;
        };
        add(Fragment.of(block, inside, role), -1);
    }

    void otherwise(Node.For loop, Bindings bindings) {
        List<Node> body = loop.otherwise();
        if (!body.isEmpty()) {
            Span inside = new Span(
                    loop.span().file(),
                    body.get(0).span().start(),
                    body.get(body.size() - 1).span().end());
            add(new Fragment(body, null, bindings, inside, Fragment.Role.LIKELY), -1);
        }
    }

    /** The arguments of each call within a term. */
    void inCalls(Term term, Bindings bindings, int tag) {
        if (term instanceof Term.Call call) {
            if (call.name().equals("config")) {
                return;
            }
            for (int i = 0; i < call.arguments().size(); i++) {
                Fragment.Role role = expansion.macros.role(call, i, expansion.sourceAdapter);
                passedAs = expansion.macros.parameter(call, i, expansion.sourceAdapter);
                Term value = call.arguments().get(i).value();
                written = false;
                inValue(value, bindings, role, tag);
                if (!written && passedAs.contains(".") && !(value instanceof Term.Literal)) {
                    // It has no SQL of its own, but the macro may need something of it.
                    add(new Fragment(List.of(), null, bindings, value.span(), Fragment.Role.POSSIBLE), tag);
                }
                passedAs = "";
            }
        }
        for (Term part : term.parts()) {
            inCalls(part, bindings, tag);
        }
    }

    /** The strings and set blocks that a value is made of. */
    void inValue(Term term, Bindings bindings, Fragment.@Nullable Role role, int tag) {
        if (role == null) {
            return;
        }
        if (++steps > MOST_STEPS) {
            throw new Refusal(term.span(), Code.LIMIT_EXCEEDED, "This value is made of more than 200,000 pieces.");
        }
        Bindings.Closure value = bindings.resolve(term);
        if (value.content() instanceof Node.Block block) {
            add(Fragment.of(block, value.bindings(), role), tag);
            return;
        }
        Term content = (Term) value.content();
        if (concatenated(content).stream().anyMatch(part -> part.string() != null)) {
            add(new Fragment(List.of(), content, value.bindings(), content.span(), role), tag);
        } else {
            sources(content).forEach(part -> inValue(part, value.bindings(), role, tag));
        }
    }

    private static List<Term> sources(Term term) {
        if (term instanceof Term.Dictionary dictionary) {
            return dictionary.entries().stream().map(Term.Entry::value).toList();
        }
        if (term instanceof Term.Call call) {
            Term fallback = call.name().equals("var") ? call.argument(1, "default") : null;
            if (fallback != null) {
                return List.of(fallback);
            }
            return call.callee() instanceof Term.Attribute method ? List.of(method.owner()) : List.of();
        }
        if (term instanceof Term.Operation operation && operation.operator().equals("if")) {
            List<Term> parts = operation.parts();
            return parts.size() > 2 ? List.of(parts.get(0), parts.get(2)) : List.of(parts.get(0));
        }
        return term.parts();
    }

    private void add(Fragment fragment, int tag) {
        written = true;
        if (expansion.isNew(fragment)) {
            found.add(new Draft.Inner(fragment, tag, passedAs));
        }
    }
}
