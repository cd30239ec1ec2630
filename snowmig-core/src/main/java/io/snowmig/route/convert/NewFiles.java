package io.snowmig.route.convert;

import io.snowmig.catalog.ObjectKind;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.Safeguards;
import io.snowmig.edit.Patches;
import io.snowmig.naming.Identifiers;
import io.snowmig.route.read.DbtNode;
import io.snowmig.route.read.DbtSource;
import io.snowmig.route.read.ProjectDefinition;
import io.snowmig.route.warehouse.Platform;
import io.snowmig.text.Quotes;
import io.snowmig.text.TextFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** The content of the new project: each file of the source, edited or as it is, and the few that are added. */
final class NewFiles {
    private static final Pattern CREDENTIALS =
            Pattern.compile("(?i)\\.env(\\.(?!example|sample|template)\\w+)?|\\.envrc|.*\\.(p8|pem|key|p12|pfx)");

    /** @param before null for a new file */
    private record Change(@Nullable String before, String after) {}

    private final DbtSource source;
    private final Drafts drafts;
    private final Profiles profiles;
    private final Automation automation;
    private final Map<String, byte[]> contents = new ConcurrentSkipListMap<>();
    private final Map<String, Change> changes = new ConcurrentSkipListMap<>();

    NewFiles(DbtSource source, Drafts drafts) {
        RouteSettings settings = drafts.rules().settings();
        this.source = source;
        this.drafts = drafts;
        profiles = new Profiles(
                settings.route(), settings.mapping(), source.definition().profile());
        automation = new Automation(settings, source, profiles);
        source.files().parallelStream()
                .filter(path -> !holdsCredentials(path) && !AddedMacros.isLeftOver(path))
                .forEach(this::copy);

        if (!contents.containsKey(Profiles.FILE)
                && !source.definition().profile().isEmpty()) {
            add(Profiles.FILE, null, profiles.fresh());
        }
        automation
                .files(drafts)
                .forEach((path, text) -> add(
                        path,
                        contents.containsKey(path)
                                ? TextFiles.read(source.root().resolve(path))
                                : null,
                        text));
    }

    /** Adds the macros and tests that the translations rest on. */
    void addMacros(Route route, Safeguards safeguards) {
        String folder = source.definition().folder(ObjectKind.MACRO);

        safeguards.macros().forEach((name, text) -> add(folder + name, null, text));
        safeguards.tests().forEach((name, text) -> add(source.definition().folder(ObjectKind.TEST) + name, null, text));
        if (drafts.needsIncrementalMacros()) {
            add(folder + AddedMacros.INCREMENTALS, null, AddedMacros.overrides(AddedMacros.INCREMENTALS, route.to()));
        }
        List<String> own = source.nodes(ObjectKind.MACRO).stream()
                .map(DbtNode::path)
                .distinct()
                .filter(path ->
                        !AddedMacros.isLeftOver(path) && source.templates().containsKey(path))
                .map(path -> changes.containsKey(path)
                        ? changes.get(path).after()
                        : Objects.requireNonNull(source.templates().get(path))
                                .file()
                                .text())
                .toList();
        String utilities = AddedMacros.utilities(route, source, own);
        if (!utilities.isEmpty()) {
            add(folder + AddedMacros.UTILITIES, null, utilities);
        }
        SortedSet<String> missing = AddedMacros.unimplemented(route, own, List.of());
        AddedMacros.installed(source).forEach((name, texts) -> {
            SortedSet<String> lacking = AddedMacros.unimplemented(route, texts, own);
            missing.addAll(lacking);
            if (!lacking.isEmpty()) {
                Span project = source.definition().yaml().span();
                drafts.file(ProjectDefinition.FILE)
                        .note(
                                project,
                                Code.PACKAGE,
                                "The package " + name + " has not written " + String.join(", ", lacking) + " for "
                                        + Route.title(route.to()) + ". What runs them will fail.");
            }
        });
        if (!missing.isEmpty()) {
            add(folder + AddedMacros.MISSING, null, AddedMacros.standIns(route, missing));
        }
    }

    /** Such a file belongs to the old warehouse, and the new project may be pushed anywhere. */
    static boolean holdsCredentials(String path) {
        return CREDENTIALS.matcher(FilenameUtils.getName(path)).matches();
    }

    private void copy(String path) {
        Path file = source.root().resolve(path);
        boolean isProfiles = Profiles.isOne(path)
                && !source.documents().containsKey(path)
                && !source.broken().containsKey(path);
        try {
            Optional<String> edited =
                    isProfiles ? Optional.of(profiles.convert(path, TextFiles.read(file))) : edited(path, file);
            String before = edited.isEmpty() ? "" : TextFiles.read(file);
            if (edited.filter(text -> !text.equals(before)).isPresent()) {
                contents.put(path, TextFiles.encodeLike(file, edited.get()));
                changes.put(path, new Change(isProfiles ? Profiles.masked(before) : before, edited.get()));
            } else {
                contents.put(path, Files.readAllBytes(file));
            }
        } catch (Refusal broken) {
            // It is left out, and so is its line, since either may hold a password.
            Finding found = broken.finding();
            drafts.file(path)
                    .refuse(new Finding(
                            found.code(), found.message(), path, found.line(), found.column(), "", found.advice()));
        } catch (IOException e) {
            throw TextFiles.unreadable(file, e);
        }
    }

    private Optional<String> edited(String path, Path file) {
        if (Automation.isRequirements(path)) {
            return Optional.of(automation.requirements(new SourceFile(path, TextFiles.read(file)), drafts.file(path)));
        }
        Optional<DbtNode> seed = drafts.nodesIn(path).stream()
                .filter(node -> node.kind() == ObjectKind.SEED)
                .findFirst();
        if (seed.isPresent()) {
            return drafts.rules().settings().route() == Route.DATABRICKS_TO_SNOWFLAKE
                    ? withSnowflakeHeader(seed.get(), file)
                    : Optional.empty();
        }
        try {
            return drafts.text(path);
        } catch (IllegalArgumentException | Refusal fault) {
            Span start = new Span(new SourceFile(path, ""), 0, 0);
            Stream.concat(
                            Stream.of(drafts.file(path)),
                            drafts.nodesIn(path).stream().map(drafts::of))
                    .forEach(notes -> notes.refuse(
                            start, Code.INTERNAL_ERROR, "Its edits do not fit together: " + fault.getMessage()));
            return Optional.empty();
        }
    }

    /** dbt-snowflake writes a seed's column names as they are, so one that needs quotes must bring them. */
    private Optional<String> withSnowflakeHeader(DbtNode seed, Path file) {
        List<String> names =
                drafts.known().inputs().seedRows(seed).stream().findFirst().orElse(List.of());
        if (names.stream().noneMatch(Identifiers::needsQuotes)) {
            return Optional.empty();
        }
        String header = names.stream()
                .map(name -> Identifiers.needsQuotes(name) ? Quotes.doubled(Platform.SNOWFLAKE.column(name)) : name)
                .collect(Collectors.joining(
                        seed.text("delimiter", drafts.rules().values()).orElse(",")));
        return Optional.of(TextFiles.read(file).replaceFirst("[^\\r\\n]*", Matcher.quoteReplacement(header)));
    }

    void add(String path, @Nullable String before, String text) {
        contents.put(path, text.getBytes(StandardCharsets.UTF_8));
        changes.put(path, new Change(before, text));
    }

    Map<String, byte[]> contents() {
        return Collections.unmodifiableMap(contents);
    }

    boolean isChanged(String path) {
        Change change = changes.get(path);
        return change != null && !change.after().equals(change.before());
    }

    /** @param added paths that the source project lacks, though their text has a source elsewhere */
    String patch(Set<String> added) {
        return List.copyOf(changes.entrySet()).parallelStream()
                .map(change -> Patches.of(
                        change.getKey(),
                        added.contains(change.getKey())
                                ? null
                                : change.getValue().before(),
                        change.getValue().after()))
                .collect(Collectors.joining());
    }
}
