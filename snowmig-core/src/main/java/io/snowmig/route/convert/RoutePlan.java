package io.snowmig.route.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.snowmig.catalog.ObjectKind;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Log;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.dialect.Translation;
import io.snowmig.project.Ledger;
import io.snowmig.project.ProjectWriter;
import io.snowmig.result.Conversion;
import io.snowmig.result.ConvertedObject;
import io.snowmig.result.Details;
import io.snowmig.route.convert.RouteAccounts.Entry;
import io.snowmig.route.read.ConfigValues;
import io.snowmig.route.read.DbtNode;
import io.snowmig.route.read.DbtSource;
import io.snowmig.route.read.NodeGraph;
import io.snowmig.text.TextFiles;
import io.snowmig.yaml.Yaml;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A whole conversion, worked out in memory. Nothing is written until {@link #write}. */
public final class RoutePlan {
    private static final Set<Code> TO_ACT_ON =
            Set.of(Code.SECURITY_LOST, Code.REFRESH_LOST, Code.PACKAGE, Code.CHECK_BY_HAND);

    /**
     * What a conversion did.
     *
     * @param changed the objects whose own file differs from the source's, by kind and name
     */
    public record Written(
            Route route,
            Conversion conversion,
            Set<String> changed,
            Details details,
            String patch,
            List<String> files) {
        /** A line for each refusal, and for each finding that the user must act on. */
        public List<String> warnings() {
            return conversion.objects().stream()
                    .flatMap(object -> object.status() == ConvertedObject.Status.REFUSED
                            ? Stream.of(line(
                                    "Refused " + object.name() + ": ",
                                    object.findings().get(0)))
                            : object.findings().stream()
                                    .filter(finding -> TO_ACT_ON.contains(finding.code()))
                                    .map(finding -> line("", finding)))
                    .distinct()
                    .toList();
        }

        private static String line(String opening, Finding finding) {
            return opening + finding.file() + ":" + finding.line() + ": " + finding.code() + ": " + finding.message();
        }

        /** The content of conversion.json. */
        public JsonNode json() {
            ObjectNode json = new ObjectMapper().valueToTree(conversion);
            json.put("route", route.toString()).remove("layering");
            json.withArray("objects")
                    .forEach(object -> ((ObjectNode) object)
                            .put(
                                    "changed",
                                    changed.contains(object.path("kind").asText()
                                            + object.path("name").asText())));
            return json;
        }
    }

    private final RouteSettings settings;
    private final DbtSource source;
    private final NodeGraph graph;
    private final Drafts drafts;
    private final NewFiles files;
    private final List<Entry> entries = new ArrayList<>();
    private final List<RouteInventory.Item> reports = new ArrayList<>();

    public RoutePlan(RouteSettings settings) {
        this.settings = settings;
        requireApart(settings.source(), settings.project());
        source = DbtSource.read(settings.source(), settings.leftOut()).without(AddedMacros::isLeftOver);
        graph = NodeGraph.of(source, settings.route().from()).narrow(settings.scope());
        drafts = new Drafts(settings, source, graph, oldProfile());
        files = new NewFiles(source, drafts);
        ConfigValues values = drafts.rules().values();
        for (DbtNode node : graph.nodes()) {
            boolean yieldsRows = node.hasRows()
                    && node.isEnabled(values)
                    && !node.materialization(values).equals(Optional.of("ephemeral"));
            entries.add(new Entry(
                    node.name(),
                    node.kind(),
                    node.path(),
                    node.span(),
                    drafts.of(node),
                    node.reads(),
                    yieldsRows,
                    node));
        }
        BiReport.in(settings.reports(), name -> graph.find(name).isPresent()).forEach(this::addReport);
        files.addMacros(
                settings.route(),
                drafts.safeguards(entries.stream()
                        .filter(entry -> entry.kind() == ObjectKind.REPORT)
                        .map(Entry::notes)
                        .toList()));
        for (String path : source.files()) {
            if (!drafts.file(path).findings().isEmpty()) {
                entries.add(
                        new Entry(path, ObjectKind.FILE, path, Span.NONE, drafts.file(path), List.of(), false, null));
            }
        }
    }

    private static void requireApart(Path source, Path project) {
        Path one;
        Path other;
        try {
            one = source.toFile().getCanonicalFile().toPath();
            other = project.toFile().getCanonicalFile().toPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (other.startsWith(one) || one.startsWith(other)) {
            throw new SnowmigException("snowmig.project (" + project + ") and snowmig.source (" + source
                    + ") overlap, and the source is never written to. Set snowmig.project to a folder beside it.");
        }
    }

    private Yaml oldProfile() {
        Path file = source.root().resolve(Profiles.FILE);
        try {
            return Files.isRegularFile(file)
                    ? Profiles.defaultOutput(
                            Yaml.parse(new SourceFile(Profiles.FILE, TextFiles.read(file))),
                            source.definition().profile())
                    : Yaml.MISSING;
        } catch (Refusal broken) {
            // Copying it reports that.
            return Yaml.MISSING;
        }
    }

    private void addReport(BiReport report) {
        SourceFile file = new SourceFile(report.path(), TextFiles.read(report.file()));
        Translation translation =
                drafts.rules().translator().query(file, drafts.known().seenFrom(""));
        Notes notes = new Notes();
        notes.adopt(translation);
        Set<String> reads = new TreeSet<>();
        drafts.known().relations().replace(file.text(), node -> {
            reads.add(node.name());
            return "";
        });
        files.add(report.path(), file.text(), translation.text());
        entries.add(new Entry(
                report.name(),
                ObjectKind.REPORT,
                report.path(),
                new Span(file, 0, file.text().length()),
                notes,
                List.copyOf(reads),
                true,
                null));
        reports.add(new RouteInventory.Item(
                report.name(),
                ObjectKind.REPORT,
                report.path(),
                1,
                null,
                List.copyOf(reads),
                null,
                translation.constructs()));
    }

    /** Whether a file of a project may hold a login, and so belongs in no working copy. */
    public static boolean mayHoldLogin(String path) {
        return NewFiles.holdsCredentials(path) || Profiles.isOne(path);
    }

    public DbtSource source() {
        return source;
    }

    public RouteInventory inventory() {
        return RouteInventory.of(graph, drafts, reports);
    }

    public Written write(Log log) {
        settings.mapping()
                .unused()
                .forEach(name -> log.warn(
                        "snowmig.mapping names " + name + ", which the project does not. Check its spelling."));
        Map<String, String> moved = PunchList.moves(source, settings.project());
        Map<String, byte[]> contents = new TreeMap<>(files.contents());
        contents.keySet().removeAll(moved.keySet());
        Set<String> edited = new HashSet<>(ProjectWriter.copy(settings.project(), contents, log));
        source.files().stream()
                .filter(path -> contents.containsKey(path)
                        && Files.isExecutable(source.root().resolve(path)))
                .forEach(path -> settings.project().resolve(path).toFile().setExecutable(true));
        moved.forEach((old, path) -> {
            if (!Arrays.equals(
                    files.contents().get(old), bytes(settings.project().resolve(path)))) {
                edited.add(old);
            }
        });
        RouteAccounts accounts = new RouteAccounts(entries, graph, edited);
        return new Written(
                settings.route(),
                accounts.conversion(
                        source.definition().name(),
                        path -> moved.getOrDefault(path, drafts.twin(path).orElse(path))),
                entries.stream()
                        .filter(entry -> files.isChanged(entry.path()))
                        .map(entry -> entry.kind() + entry.name())
                        .collect(Collectors.toSet()),
                accounts.details(),
                files.patch(reports.stream().map(RouteInventory.Item::file).collect(Collectors.toSet())),
                Stream.of(contents.keySet(), moved.values(), Set.of(Ledger.FILE))
                        .flatMap(Collection::stream)
                        .sorted()
                        .toList());
    }

    private static byte[] bytes(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw TextFiles.unreadable(file, e);
        }
    }
}
