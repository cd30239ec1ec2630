package io.snowmig.route.convert;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.diagnostic.Code;
import io.snowmig.dialect.Upstream;
import io.snowmig.edit.Edit;
import io.snowmig.edit.Edits;
import io.snowmig.jinja.Node;
import io.snowmig.jinja.Template;
import io.snowmig.route.read.Config;
import io.snowmig.route.read.ConfigSite;
import io.snowmig.route.read.DbtNode;
import io.snowmig.route.read.DbtSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Applies the config rules. What is written once for many nodes is edited once, and reported for each. */
final class Configs {
    private final ConfigRules rules;
    private final KnownColumns known;
    private final IdentityHashMap<Config, Notes> shared = new IdentityHashMap<>();
    private final Set<Config> reported =
            Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));

    /** Edits the configs that stand in YAML. */
    Configs(DbtSource source, ConfigRules rules, KnownColumns known, Function<String, Notes> files) {
        this.rules = rules;
        this.known = known;
        for (ConfigSite site : source.sites()) {
            if (source.documents().containsKey(site.path())) {
                Set<String> dropped = new HashSet<>();
                for (Config config : site.configs()) {
                    Notes notes = shared.computeIfAbsent(config, key -> new Notes());
                    if (rules.drops(config, site, known.seenFrom(""), notes)) {
                        dropped.add(config.key());
                    }
                    files.apply(site.path()).edit(notes.edits());
                }
                files.apply(site.path()).edit(site.remove(dropped));
            }
        }
    }

    /** Edits a node's own {@code config()} calls, so that they also say what is {@code stated}. */
    void convert(DbtNode node, @Nullable Template template, Map<String, String> stated, Notes notes) {
        List<ConfigSite> own = new ArrayList<>();
        for (ConfigSite site : node.sites()) {
            if (template != null && site.path().equals(node.path())) {
                own.add(site);
            }
            for (Config config : site.configs()) {
                Notes inherited = shared.get(config);
                if (inherited != null
                        && (Hooks.isHook(config.key())
                                || node.config(config.key()).stream()
                                        .anyMatch(applied -> applied.name().start()
                                                == config.name().start()))) {
                    notes.adopt(inherited);
                    reported.add(config);
                }
            }
        }
        if (template == null) {
            return;
        }
        own.forEach(site -> edit(site, template, stated, known.seenFrom(node.name()), notes));
        if (own.isEmpty() && !stated.isEmpty() && node.kind() == ObjectKind.MODEL) {
            String arguments = stated.entrySet().stream()
                    .map(config -> config.getKey() + "=" + config.getValue())
                    .collect(Collectors.joining(", "));
            notes.edit(Edit.insert(
                    0,
                    "{{ config(" + arguments + ") }}"
                            + Edits.lineEnd(template.file().text()).repeat(2)));
        }
    }

    private void edit(ConfigSite site, Template template, Map<String, String> stated, Upstream upstream, Notes notes) {
        Map<String, String> added = new LinkedHashMap<>(stated);
        Set<String> dropped = new HashSet<>();
        for (Config config : site.configs()) {
            String value = added.remove(config.key());
            if (value != null) {
                notes.edit(Edit.replace(config.value().span(), value));
            } else if (rules.drops(config, site, upstream, notes)) {
                dropped.add(config.key());
            }
        }
        boolean emptied = site.configs().stream().allMatch(config -> dropped.contains(config.key()));
        if (site.configs().isEmpty()) {
            if (!added.isEmpty()) {
                notes.refuse(
                        site.span(),
                        Code.UNSUPPORTED_CONFIG,
                        "Its config is computed, and must be given " + String.join(" and ", added.keySet()) + ".");
            }
        } else if (emptied && added.isEmpty()) {
            // dbt rejects a config() without arguments.
            Template.walk(template.nodes(), tag -> {
                if (!(tag instanceof Node.Block)
                        && tag.terms().stream()
                                .anyMatch(term ->
                                        term.span().start() == site.span().start())) {
                    notes.edit(Edit.deleteWithLine(tag.span()));
                }
            });
        } else {
            notes.edit(site.remove(dropped));
            if (!added.isEmpty()) {
                notes.edit(add(site, added, emptied));
            }
        }
    }

    private static Edit add(ConfigSite site, Map<String, String> added, boolean emptied) {
        Config last = site.configs().get(site.configs().size() - 1);
        String text = site.span().file().text();
        String indentation = Edits.indentation(text, last.span().start());
        String between =
                indentation.length() == last.span().column() - 1 ? "," + Edits.lineEnd(text) + indentation : ", ";
        boolean inDictionary = !last.name().text().matches("\\w+");
        String sign =
                text.substring(last.name().end(), last.value().span().start()).replaceAll("[(\\r\\n]", "");
        String arguments = added.entrySet().stream()
                .map(config ->
                        (inDictionary ? "'" + config.getKey() + "'" : config.getKey()) + sign + config.getValue())
                .collect(Collectors.joining(between));
        return emptied
                ? Edit.insert(site.configs().get(0).span().start(), arguments)
                : Edit.insert(last.span().end(), between + arguments);
    }

    /** Hands to its file each finding that applies to no node. */
    void reportTheRest(Function<String, Notes> files) {
        shared.entrySet().stream()
                .filter(entry -> !reported.contains(entry.getKey()))
                .sorted(Comparator.comparingInt(entry -> entry.getKey().span().start()))
                .forEach(entry ->
                        files.apply(entry.getKey().span().file().path()).adopt(entry.getValue()));
    }
}
