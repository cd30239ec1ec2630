package io.snowmig.route.convert;

import io.snowmig.diagnostic.Code;
import io.snowmig.jinja.Node;
import io.snowmig.jinja.Template;
import io.snowmig.jinja.Term;
import io.snowmig.route.read.DbtSource;
import io.snowmig.yaml.Yaml;
import io.snowmig.yaml.YamlEdits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The variables of dbt_project.yml that hold SQL, and the new text of those that must change. */
final class Variables {
    private final DbtSource source;
    private final Map<String, Boolean> onlyWritten = new ConcurrentHashMap<>();
    private final Map<String, String> changed = new ConcurrentSkipListMap<>();

    Variables(DbtSource source) {
        this.source = source;
    }

    /** Tells whether the variable will be given this text. One that Jinja also tests or passes on must keep its own. */
    boolean set(String name, String sql) {
        boolean free = onlyWritten.computeIfAbsent(name, this::isOnlyWritten);
        if (free) {
            changed.put(name, sql);
        }
        return free;
    }

    private boolean isOnlyWritten(String name) {
        Pattern use = Pattern.compile("\\bvar\\s*\\(\\s*\\\\?['\"]+" + Pattern.quote(name) + "\\\\?['\"]");
        long uses = Stream.concat(
                        source.templates().values().stream().map(Template::file),
                        source.documents().values().stream()
                                .filter(Yaml::exists)
                                .map(document -> document.span().file()))
                .flatMap(file -> use.matcher(file.text()).results())
                .count();
        List<Node> written = new ArrayList<>();
        source.templates()
                .values()
                .forEach(template -> Template.walk(template.nodes(), node -> {
                    if (node instanceof Node.Output output
                            && output.term() instanceof Term.Call
                            && use.matcher(output.term().span().text()).lookingAt()
                            && !template.file()
                                    .text()
                                    .startsWith("'", node.span().start() - 1)) {
                        written.add(node);
                    }
                }));
        return uses == written.size();
    }

    /** Edits dbt_project.yml. */
    void convert(Notes notes) {
        Yaml all = source.definition().yaml().get("vars");
        changed.forEach((name, sql) -> {
            Yaml own = all.get(source.definition().name(), name);
            Yaml value = own.exists() ? own : all.get(name);
            notes.edit(YamlEdits.set(value, sql));
            notes.note(
                    value.span(),
                    Code.CONFIG_CHANGED,
                    "The SQL in the variable " + name + " is translated. One given with --vars is not.");
        });
    }
}
