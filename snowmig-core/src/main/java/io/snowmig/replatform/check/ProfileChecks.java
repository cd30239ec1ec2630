package io.snowmig.replatform.check;

import io.snowmig.dbt.SqlNames;
import io.snowmig.edit.Edit;
import io.snowmig.edit.Edits;
import io.snowmig.replatform.folder.DataFlow;
import io.snowmig.replatform.folder.Destination;
import io.snowmig.replatform.folder.Destination.Field;
import io.snowmig.replatform.folder.EtlFolder;
import io.snowmig.replatform.folder.Names;
import io.snowmig.replatform.folder.YamlFile;
import io.snowmig.script.Flaw;
import io.snowmig.yaml.Yaml;
import io.snowmig.yaml.YamlEdits;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A project's profiles.yml. */
record ProfileChecks(EtlFolder folder, DataFlow project, Faults faults) {
    private static final Pattern UNSUPPORTED = Pattern.compile(
            "password|authenticator|private_key(_.*)?|token|oauth_client_.*|client_session_keep_alive|connect_retries"
                    + "|connect_timeout|retry_.*",
            Pattern.CASE_INSENSITIVE);

    void run() {
        if (project.profileFiles().isEmpty()) {
            missing();
        }
        // The CLI uploads each file whole, so every profile in it counts.
        project.profileFiles().forEach(file -> unsupported(file.root(), "", false));
        project.profile().ifPresent(profile -> {
            if (project.outputs().entries().isEmpty()) {
                faults.invalid(
                        profile.span().file().path(), new Flaw(profile.span().line(), "The profile has no outputs"));
            }
            for (Yaml.Entry output : project.outputs().entries()) {
                if (usedTargets().contains(output.name())
                        || project.outputs().entries().size() == 1) {
                    absent(output);
                    foreign(output);
                }
            }
        });
    }

    static boolean isUnsupported(String key) {
        return UNSUPPORTED.matcher(key).matches();
    }

    private Set<String> usedTargets() {
        Set<String> targets = new LinkedHashSet<>(List.of(project.target()));
        project.profile()
                .ifPresent(profile -> targets.add(profile.value().get("target").text()));
        folder.executions(project)
                .forEach(execution -> execution.option("--target", "-t").ifPresent(targets::add));
        return targets;
    }

    private void missing() {
        String path = project.path() + "/" + DataFlow.PROFILES;
        List<Field> lacking = folder.destination().lacking(Field.values());
        Cure cure = Cure.lacking(lacking);
        if (project.definition().filter(YamlFile::parses).isEmpty()) {
            cure = Cure.BY_HAND;
        } else if (lacking.isEmpty()) {
            cure = Cure.of(path, List.of(Edit.insert(0, newProfile())));
        }
        faults.at(Category.MISSING_FILE, Severity.ERROR, path, 1, "")
                .say("The project has no profiles.yml.", "Write one for the destination.", cure);
    }

    private String newProfile() {
        String name = project.settings().get("profile").textOr("");
        StringBuilder text = new StringBuilder(
                        YamlEdits.scalar(name.isBlank() || Names.isPlaceholder(name) ? project.name() : name))
                .append(":\n  target: dev\n  outputs:\n");
        for (String target : usedTargets()) {
            text.append("    ").append(YamlEdits.scalar(target)).append(":\n      type: snowflake\n");
            for (Field field : Field.values()) {
                String value = YamlEdits.scalar(folder.destination().get(field).orElseThrow());
                text.append("      ")
                        .append(field.key())
                        .append(": ")
                        .append(value)
                        .append('\n');
            }
        }
        return text.toString()
                .replace("\n", Edits.lineEnd(project.settings().span().file().text()));
    }

    /** Looks wherever such a field may stand, in an anchor outside the outputs too. */
    private void unsupported(Yaml mapping, String path, boolean nested) {
        if (mapping.style() == Yaml.Style.ALIAS) {
            return;
        }
        for (Yaml.Entry entry : mapping.own()) {
            boolean isField = nested && entry.value().kind() == Yaml.Kind.SCALAR;
            if (isField && isUnsupported(entry.name())) {
                faults.at(Category.UNSUPPORTED_FIELD, Severity.ERROR, entry.span(), path + entry.name())
                        .say(
                                "The profile has " + entry.name()
                                        + ", but Snowflake runs a project in its own session.",
                                "Remove the field.",
                                Cure.remove(mapping, entry));
            }
            unsupported(entry.value(), path + entry.name() + ".", true);
        }
    }

    private void absent(Yaml.Entry output) {
        Yaml target = output.value();
        List<String> keys = Stream.concat(
                        Stream.of("type"), Stream.of(Field.values()).map(Field::key))
                .filter(key -> !target.get(key).exists())
                .toList();
        if (keys.isEmpty()) {
            return;
        }
        Cure cure = keys.stream()
                .map(key -> Field.named(key)
                        .map(field -> Cure.given(folder.destination(), field, value -> Cure.put(target, key, value)))
                        .orElseGet(() -> Cure.put(target, key, "snowflake")))
                .reduce(Cure.BY_HAND, Cure::and);
        faults.at(Category.PROFILES_OVERRIDE, Severity.ERROR, output.span(), "absent " + output.name())
                .say(
                        "The target " + output.name() + " lacks " + String.join(", ", keys) + ".",
                        "Set the destination's values.",
                        cure);
    }

    private void foreign(Yaml.Entry output) {
        Destination destination = folder.destination();
        Map<Field, Yaml> others = new EnumMap<>(Field.class);
        Map<Field, Yaml> unknown = new EnumMap<>(Field.class);
        for (Field field : Field.values()) {
            Yaml value = output.value().get(field.key());
            if (value.exists()
                    && !Placeholders.isUnset(value)
                    && !destination.is(field, SqlNames.stored(value.text()))) {
                (destination.has(field) && !Names.isComputed(value.text()) ? others : unknown).put(field, value);
            }
        }
        if (!others.isEmpty()) {
            Cure cure = others.entrySet().stream()
                    .map(other -> Cure.set(
                            other.getValue(), destination.get(other.getKey()).orElseThrow()))
                    .reduce(Cure.BY_HAND, Cure::and);
            String values = others.entrySet().stream()
                    .map(other -> other.getKey().key() + " " + other.getValue().text())
                    .collect(Collectors.joining(", "));
            faults.at(
                            Category.PROFILES_OVERRIDE,
                            Severity.WARNING,
                            others.values().iterator().next().span(),
                            output.name())
                    .say(
                            "The target " + output.name() + " has another system's " + values + ".",
                            "Set the destination's values: Snowflake uses the profile's as they are written.",
                            cure);
        }
        if (!unknown.isEmpty()) {
            String keys = unknown.keySet().stream().map(Field::key).collect(Collectors.joining(", "));
            faults.at(
                            Category.PROFILES_OVERRIDE,
                            Severity.INFO,
                            unknown.values().iterator().next().span(),
                            "unknown " + output.name())
                    .say(
                            "These of the target " + output.name() + " could not be compared with the destination: "
                                    + keys + ".",
                            "Check them.",
                            Cure.lacking(destination.lacking(unknown.keySet().toArray(Field[]::new))));
        }
    }
}
