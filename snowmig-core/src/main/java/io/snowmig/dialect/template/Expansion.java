package io.snowmig.dialect.template;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.jinja.Node;
import io.snowmig.jinja.Template;
import io.snowmig.jinja.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The renderings of one template's fragments: few of them, but enough to pass through every branch. */
public final class Expansion {
    public static final int MOST_RENDERINGS = 256;

    /** A branch that no rendering has taken yet, with what leads to it. */
    record Goal(List<Choice> path, @Nullable Fragment body) {}

    record Choice(Term condition, Bindings bindings, boolean truth) {}

    final String sourceAdapter;
    final Macros macros;
    final Adapters adapters;
    final Rewrites rewrites;
    final Set<String> neighbours;

    /** Lists and dictionaries that the template changes, so that what was written says nothing of them. */
    final Set<String> mutated = new HashSet<>();

    final Set<String> taken = new HashSet<>();
    final Map<String, Goal> goals = new LinkedHashMap<>();
    private final Map<String, String> placeholders = new HashMap<>();
    private final Set<Integer> found = new HashSet<>();

    public Expansion(Template template, Macros macros, String sourceAdapter, String targetAdapter, Rewrites rewrites) {
        this.sourceAdapter = sourceAdapter;
        this.macros = macros;
        this.rewrites = rewrites;
        this.adapters = new Adapters(sourceAdapter, targetAdapter, macros, rewrites);
        this.neighbours =
                template.blocks("macro").stream().map(Node.Block::defines).collect(Collectors.toSet());
        for (Term.Call call : template.calls()) {
            if (call.callee() instanceof Term.Attribute method
                    && Set.of("append", "extend", "insert", "pop", "remove", "update")
                            .contains(method.name())) {
                mutated.add(method.owner().dottedName());
            }
        }
    }

    /** @throws Refusal if the fragment has too many branches that exclude each other */
    public List<Draft> drafts(Fragment fragment) {
        List<Draft> drafts = new ArrayList<>();
        goals.clear();
        Template.walk(fragment.nodes, node -> {
            if (node instanceof Node.If choice && choice.branches().size() > MOST_RENDERINGS) {
                throw tooManyRenderings(fragment);
            }
        });
        drafts.add(new Renderer(this, List.of()).render(fragment));
        Set<String> tried = new HashSet<>();
        for (String next = untried(tried); next != null; next = untried(tried)) {
            if (drafts.size() == MOST_RENDERINGS) {
                throw tooManyRenderings(fragment);
            }
            tried.add(next);
            drafts.add(
                    new Renderer(this, Objects.requireNonNull(goals.get(next)).path()).render(fragment));
        }
        // No choice leads to these, but they may run when a list is longer or a setting is changed.
        goals.values().stream()
                .map(Goal::body)
                .filter(Objects::nonNull)
                .forEach(body -> drafts.get(0).fragments().add(new Draft.Inner(body, -1, "")));
        return drafts;
    }

    private static Refusal tooManyRenderings(Fragment fragment) {
        return new Refusal(
                fragment.span(),
                Code.LIMIT_EXCEEDED,
                "Its Jinja needs more than " + MOST_RENDERINGS + " renderings to reach every branch.");
    }

    private @Nullable String untried(Set<String> tried) {
        return goals.entrySet().stream()
                .filter(goal -> !tried.contains(goal.getKey())
                        && !goal.getValue().path().isEmpty())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(null);
    }

    /** A name for what a term gives, the same wherever it is written. */
    String placeholder(String term) {
        return placeholders.computeIfAbsent(term, key -> Rendering.MARK + "" + placeholders.size() + Rendering.MARK);
    }

    boolean isNew(Fragment fragment) {
        return found.add(fragment.span().start());
    }
}
