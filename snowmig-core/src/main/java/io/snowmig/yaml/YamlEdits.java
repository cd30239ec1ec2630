package io.snowmig.yaml;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.snowmig.diagnostic.SourceFile;
import io.snowmig.diagnostic.Span;
import io.snowmig.edit.Edit;
import io.snowmig.edit.Edits;
import io.snowmig.text.Quotes;
import io.snowmig.yaml.Yaml.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes to a YAML file, in the style of what stands around them. */
public final class YamlEdits {
    private static final Pattern SAFE = Pattern.compile("\\+?[A-Za-z_][\\w./+()-]*( [\\w./+()-]+)*");
    private static final Pattern TYPED = Pattern.compile("(?i)y|n|yes|no|on|off|true|false|null");

    private YamlEdits() {}

    /** A text as YAML that reads back as that text, in quotes unless it is plainly safe without. */
    public static String scalar(String text) {
        return SAFE.matcher(text).matches() && !TYPED.matcher(text).matches() ? text : doubleQuoted(text);
    }

    private static String doubleQuoted(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    /** Gives a scalar, a key included, another text, in the quotes that it had. */
    public static Edit set(Yaml node, String text) {
        String written = scalar(text);
        if (node.style() == Style.PLAIN
                && node.text().contains(",")
                && SAFE.matcher(text.replace(",", "")).matches()
                && text.contains(",")) {
            // It had a comma, so it stands in no flow collection.
            written = text;
        } else if (node.style() == Style.SINGLE_QUOTED && text.chars().noneMatch(Character::isISOControl)) {
            written = Quotes.single(text);
        } else if (node.style() == Style.DOUBLE_QUOTED) {
            written = doubleQuoted(text);
        } else if (node.style() == Style.BLOCK
                && node.kind() == Yaml.Kind.SCALAR
                && node.span().text().contains("\n")) {
            written = block(node.span().text(), text);
        }
        return Edit.replace(node.span(), (node.span().isKnown() ? "" : " ") + written);
    }

    private static String block(String written, String text) {
        List<String> lines = written.lines().toList();
        String first = lines.stream()
                .skip(1)
                .filter(line -> !line.isBlank())
                .findFirst()
                .orElse("");
        String indentation = Edits.indentation(first, first.length());
        String between = Edits.lineEnd(written).repeat(written.startsWith(">") ? 2 : 1);
        return lines.get(0)
                + Edits.lineEnd(written)
                + text.stripTrailing()
                        .lines()
                        .map(line -> line.isEmpty() ? line : indentation + line)
                        .collect(Collectors.joining(between));
    }

    /** Removes some of a mapping's own entries. A mapping that loses all of them becomes {@code {}}. */
    public static List<Edit> remove(Yaml mapping, Predicate<Yaml.Entry> unwanted) {
        List<Yaml.Entry> entries = mapping.own();
        return remove(
                mapping,
                entries.stream().map(Yaml.Entry::span).toList(),
                index -> unwanted.test(entries.get(index)),
                "{}");
    }

    /** Removes some of a sequence's items. A sequence that loses all of them becomes {@code []}. */
    public static List<Edit> removeItems(Yaml sequence, Predicate<Yaml> unwanted) {
        List<Span> spans =
                sequence.items().stream().map(item -> withDash(sequence, item)).toList();
        return remove(sequence, spans, index -> unwanted.test(sequence.items().get(index)), "  []");
    }

    private static Span withDash(Yaml sequence, Yaml item) {
        Span span = item.span();
        return isFlow(sequence)
                ? span
                : new Span(span.file(), span.file().text().lastIndexOf('-', span.start() - 1), span.end());
    }

    /** An alias does not say how its anchor is written, but the bracket before the first child does. */
    private static boolean isFlow(Yaml collection) {
        if (collection.style() != Style.ALIAS) {
            return collection.style() == Style.FLOW;
        }
        Stream<Yaml> children =
                Stream.concat(collection.own().stream().map(Yaml.Entry::key), collection.items().stream());
        return children.findFirst()
                .map(first -> first.span()
                        .file()
                        .text()
                        .substring(0, first.span().start())
                        .stripTrailing())
                .map(before -> before.endsWith("{") || before.endsWith("["))
                .orElse(true);
    }

    private static List<Edit> remove(Yaml collection, List<Span> parts, IntPredicate unwanted, String empty) {
        if (isFlow(collection)) {
            return Separated.remove(parts, unwanted);
        }
        int firstKept = IntStream.range(0, parts.size())
                .filter(unwanted.negate())
                .findFirst()
                .orElse(-1);
        if (firstKept < 0) {
            return List.of(
                    new Edit(parts.get(0).start(), parts.get(parts.size() - 1).end(), empty));
        }
        List<Edit> edits = new ArrayList<>();
        String text = parts.get(0).file().text();
        int start = parts.get(0).start();
        // After the dash of an item, the first that is kept moves up.
        boolean afterDash = firstKept > 0
                && !text.substring(text.lastIndexOf('\n', start) + 1, start).isBlank();
        if (afterDash) {
            edits.add(new Edit(start, parts.get(firstKept).start(), ""));
        }
        IntStream.range(afterDash ? firstKept : 0, parts.size())
                .filter(unwanted)
                .mapToObj(parts::get)
                .forEach(part -> edits.add(Edit.deleteWithLine(new Span(part.file(), part.start(), endOfLine(part)))));
        return edits;
    }

    /**
     * Adds an entry to a mapping that is no alias, after its last.
     *
     * @param value YAML; if it has several lines, they are a block without indentation
     */
    public static Edit add(Yaml mapping, String key, String value) {
        return addAfter(
                mapping,
                mapping.own().isEmpty() ? null : mapping.own().get(mapping.own().size() - 1),
                key,
                value);
    }

    /** As {@link #add}, after one of the mapping's own entries. */
    public static Edit addAfter(Yaml mapping, Yaml.@Nullable Entry before, String key, String value) {
        boolean block = value.contains("\n");
        if (before == null || isFlow(mapping)) {
            String entry = scalar(key) + ": " + (block ? flow(Yaml.parse(new SourceFile("", value))) : value);
            return before == null
                    ? Edit.insert(mapping.span().end() - 1, entry)
                    : Edit.insert(before.span().end(), ", " + entry);
        }
        String entry = scalar(key) + (block ? ":\n" + value.indent(2) : ": " + value);
        return insertLines(before.span(), entry);
    }

    /** Adds an item, given as YAML, to a sequence that is no alias. */
    public static Edit append(Yaml sequence, String item) {
        if (isFlow(sequence)) {
            String written = flow(Yaml.parse(new SourceFile("", item)));
            return sequence.items().isEmpty()
                    ? Edit.insert(sequence.span().end() - 1, written)
                    : Edit.insert(last(sequence).span().end(), ", " + written);
        }
        return insertLines(
                withDash(sequence, last(sequence)), "- " + item.indent(2).strip());
    }

    private static Yaml last(Yaml sequence) {
        return sequence.items().get(sequence.items().size() - 1);
    }

    private static String flow(Yaml node) {
        return switch (node.kind()) {
            case MAPPING ->
                node.own().stream()
                        .map(entry -> flow(entry.key()) + ": " + flow(entry.value()))
                        .collect(Collectors.joining(", ", "{", "}"));
            case SEQUENCE -> node.items().stream().map(YamlEdits::flow).collect(Collectors.joining(", ", "[", "]"));
            case SCALAR, MISSING -> node.value() instanceof String text ? scalar(text) : node.text();
        };
    }

    private static Edit insertLines(Span sibling, String lines) {
        String start = Edits.lineEnd(sibling.file().text()) + " ".repeat(sibling.column() - 1);
        return Edit.insert(
                endOfLine(sibling), lines.lines().map(line -> start + line).collect(Collectors.joining()));
    }

    /** Past the comment that may follow. */
    private static int endOfLine(Span span) {
        String text = span.file().text();
        int end = span.end();
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
            end++;
        }
        return end;
    }
}
