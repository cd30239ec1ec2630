package io.snowmig.route.prove;

import io.snowmig.dbt.Manifest;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.jinja.Template;
import io.snowmig.jinja.Term;
import io.snowmig.route.warehouse.Platform;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Looks for a kind of term in a node's Jinja, and in the macros of the project and its packages that this calls. */
final class JinjaSearch {
    /** What these are given reaches no row. */
    private static final Pattern ASIDE =
            Pattern.compile("(\\w+\\.)?(log|log_info|print|config|warn|raise_compiler_error)");

    private final Predicate<Term> wanted;
    private final Map<String, List<Manifest.Macro>> macros;
    private final Map<String, List<Term>> read = new HashMap<>();

    JinjaSearch(Manifest manifest, Platform platform, Predicate<Term> wanted) {
        this.wanted = wanted;
        String adapters = platform.macroPrefixes();
        macros = manifest.macros().values().stream()
                .filter(macro -> !macro.packageName().matches("dbt(_" + adapters + ")?"))
                .collect(
                        Collectors.groupingBy(macro -> macro.name().replaceFirst("^(default|" + adapters + ")__", "")));
    }

    boolean finds(Manifest.Node node) {
        Set<String> seen = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(node.rawCode()));
        while (!open.isEmpty()) {
            for (Term term : read.computeIfAbsent(open.remove(), JinjaSearch::terms)) {
                if (wanted.test(term)) {
                    return true;
                }
                String name = term instanceof Term.Call call ? call.name().replaceFirst(".*\\.", "") : "";
                if (seen.add(name)) {
                    macros.getOrDefault(name, List.of()).forEach(macro -> open.add(macro.macroSql()));
                }
            }
        }
        return false;
    }

    private static List<Term> terms(String jinja) {
        List<Term> terms = new ArrayList<>();
        try {
            Template.walk(
                    Template.parse(new SourceFile("", jinja)).nodes(),
                    node -> node.terms().forEach(term -> add(term, terms)));
            return terms;
        } catch (Refusal unreadable) {
            // The isolation check has reported it.
            return List.of();
        }
    }

    private static void add(Term term, List<Term> terms) {
        if (!(term instanceof Term.Call call && ASIDE.matcher(call.name()).matches())) {
            terms.add(term);
            term.parts().forEach(part -> add(part, terms));
        }
    }
}
