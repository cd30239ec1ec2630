package io.snowmig.yaml;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.yaml.Yaml.Kind;
import io.snowmig.yaml.Yaml.Style;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/** Builds the tree from SnakeYAML's events, since its own tree forgets where an alias stood. */
final class YamlReader {
    private static final Pattern PROPERTIES = Pattern.compile("(?:[&!]\\S*\\s+)*");
    private static final int DEEPEST = 200;
    private static final int MOST_NODES = 5_000_000;

    private record Anchored(Yaml node, long size) {}

    private final SourceFile file;
    private final ParserImpl parser;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private long size;
    private int lastCodePoint;
    private int lastOffset;

    YamlReader(SourceFile file) {
        this.file = file;
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        parser = new ParserImpl(new StreamReader(file.text()), options);
    }

    Yaml document() {
        try {
            Yaml root = Yaml.MISSING;
            while (!parser.checkEvent(Event.ID.StreamEnd)) {
                if (parser.getEvent() instanceof NodeEvent event) {
                    if (root.exists()) {
                        throw broken(offset(event.getStartMark()), "a second document begins here");
                    }
                    root = node(event, 0);
                }
            }
            return root;
        } catch (MarkedYAMLException e) {
            // What it found may be part of a secret.
            throw broken(
                    offset(e.getProblemMark()),
                    e.getProblem()
                            .replaceFirst("(?s),? but (found|got).*|found character.*", "")
                            .strip());
        } catch (ReaderException e) {
            throw broken(Math.max(0, file.text().indexOf(e.getCodePoint())), "it holds a control character");
        } catch (YAMLException e) {
            throw broken(lastOffset, "something stands where no key or value can");
        }
    }

    private Yaml node(NodeEvent event, int depth) {
        int start = offset(event.getStartMark());
        if (depth > DEEPEST || size > MOST_NODES) {
            throw broken(start, "it is nested too deeply, or its aliases make it too large");
        }
        if (event instanceof AliasEvent) {
            Anchored anchored = anchors.get(event.getAnchor());
            if (anchored == null) {
                throw broken(start, "an alias has no anchor before it");
            }
            size += anchored.size();
            Yaml node = anchored.node();
            return new Yaml(node.kind(), Style.ALIAS, node.text(), node.own(), node.items(), span(start, event));
        }
        long before = size++;
        Yaml node = event instanceof ScalarEvent scalar
                ? scalar(scalar, start)
                : collection((CollectionStartEvent) event, start, depth);
        if (event.getAnchor() != null) {
            anchors.put(event.getAnchor(), new Anchored(node, size - before));
        }
        return node;
    }

    private Yaml scalar(ScalarEvent event, int start) {
        Style style = switch (event.getScalarStyle()) {
            case SINGLE_QUOTED -> Style.SINGLE_QUOTED;
            case DOUBLE_QUOTED -> Style.DOUBLE_QUOTED;
            case LITERAL, FOLDED -> Style.BLOCK;
            case PLAIN, JSON_SCALAR_STYLE -> Style.PLAIN;
        };
        String written = span(start, event).text().stripTrailing();
        Matcher properties = PROPERTIES.matcher(written);
        int skipped = properties.lookingAt() ? properties.end() : 0;
        Span span = new Span(file, start + skipped, start + written.length());
        return new Yaml(Kind.SCALAR, style, event.getValue(), List.of(), List.of(), span);
    }

    private Yaml collection(CollectionStartEvent event, int start, int depth) {
        List<Yaml> children = new ArrayList<>();
        Event next = parser.getEvent();
        while (!(next instanceof CollectionEndEvent)) {
            children.add(placed(node((NodeEvent) next, depth + 1), children));
            next = parser.getEvent();
        }
        // A block's own end is the next token, past any comments.
        Span span = event.isFlow()
                ? span(start, next)
                : new Span(file, start, children.get(children.size() - 1).span().end());
        Style style = event.isFlow() ? Style.FLOW : Style.BLOCK;
        if (!(event instanceof MappingStartEvent)) {
            return new Yaml(Kind.SEQUENCE, style, "", List.of(), List.copyOf(children), span);
        }
        List<Yaml.Entry> entries = IntStream.range(0, children.size() / 2)
                .mapToObj(index -> new Yaml.Entry(children.get(2 * index), children.get(2 * index + 1)))
                .toList();
        return new Yaml(Kind.MAPPING, style, "", entries, List.of(), span);
    }

    /** The parser puts the missing value of a {@code ? key} at the next token, which belongs to another entry. */
    private Yaml placed(Yaml node, List<Yaml> before) {
        int start = node.span().start();
        if (before.isEmpty()
                || start < node.span().end()
                || "?:-".indexOf(file.text().charAt(start - 1)) >= 0) {
            return node;
        }
        int end = before.get(before.size() - 1).span().end();
        return new Yaml(node.kind(), node.style(), node.text(), node.own(), node.items(), new Span(file, end, end));
    }

    private Span span(int start, Event last) {
        return new Span(file, start, offset(last.getEndMark()));
    }

    /** A mark counts code points. */
    private int offset(Mark mark) {
        lastOffset = file.text().offsetByCodePoints(lastOffset, mark.getIndex() - lastCodePoint);
        lastCodePoint = mark.getIndex();
        return lastOffset;
    }

    private Refusal broken(int offset, String problem) {
        return new Refusal(
                new Span(file, offset, offset),
                Code.SYNTAX_ERROR,
                "This is not valid YAML: "
                        + (problem.isEmpty() ? "a tab or another character that starts nothing" : problem) + ".");
    }
}
