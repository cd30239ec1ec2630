package io.snowmig.dialect.sql;

import io.snowmig.lex.Dialect;
import io.snowmig.text.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The functions of one source that one target can be given. Any other is refused. The files explain their format. */
public final class FunctionTable {
    /** @param wants the letter of a {@link Target.Want}, U for a date part, a word for the types that match, or _ */
    record Parameter(String wants, boolean optional, boolean repeated) {
        boolean matches(Value value) {
            Type type = value.type();
            return switch (wants) {
                case "text", "binary", "date", "time", "float", "boolean", "map", "struct" ->
                    type.kind().name().equalsIgnoreCase(wants);
                case "timestamp" -> type.isTimestamp();
                case "dated" -> type.isDated();
                case "exact" -> type.isExact();
                case "plain" -> type.isExact() || type.is(Kind.DATE);
                case "whole" -> type.isWhole();
                case "number" -> type.isNumber();
                case "list" -> type.isList();
                case "json" -> type.isJson();
                case "positive" -> value.whole() != null && Objects.requireNonNull(value.whole()) > 0;
                default -> true;
            };
        }

        Target.@Nullable Want want() {
            return wants.length() > 1
                    ? Target.Want.VALUE
                    : Stream.of(Target.Want.values())
                            .filter(want -> want.name().charAt(0) == wants.charAt(0))
                            .findFirst()
                            .orElse(wants.equals("U") ? null : Target.Want.VALUE);
        }
    }

    record Signature(List<Parameter> parameters, String result, boolean aggregate, String action, Difference why) {
        Parameter parameter(int index) {
            return parameters.get(Math.min(index, parameters.size() - 1));
        }

        boolean takes(int count) {
            long required =
                    parameters.stream().filter(parameter -> !parameter.optional).count();
            return count >= required
                    && (count <= parameters.size() || (!parameters.isEmpty() && parameter(count).repeated));
        }

        boolean matches(List<Value> arguments) {
            return takes(arguments.size())
                    && IntStream.range(0, arguments.size())
                            .allMatch(i -> parameter(i).matches(arguments.get(i)));
        }
    }

    private final Map<String, List<Signature>> byName = new HashMap<>();
    private final Dialect source;

    /** @param column 0 for the file's first target */
    public FunctionTable(Dialect source, int column) {
        this.source = source;
        String file = source.name().toLowerCase(Locale.ROOT) + "-functions.txt";
        Resources.read(FunctionTable.class, file)
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .forEach(line -> read(StringUtils.splitByWholeSeparator(line, " ; "), column));
    }

    private void read(String[] cells, int column) {
        String head = cells[0].strip();
        List<Parameter> parameters = Stream.of(StringUtils.split(head.substring(head.indexOf('(')), "(), "))
                .map(word -> new Parameter(
                        StringUtils.stripEnd(word, "?*+"),
                        word.endsWith("?") || word.endsWith("*"),
                        word.endsWith("*") || word.endsWith("+")))
                .toList();
        String action = cells[2 + column].strip();
        int mark = action.lastIndexOf(" #");
        Signature signature = new Signature(
                parameters,
                StringUtils.removeStart(cells[1].strip(), "aggregate "),
                cells[1].startsWith("aggregate "),
                mark < 0 ? action : action.substring(0, mark),
                mark < 0 ? Difference.FUNCTION_NAME : Difference.of(action.substring(mark + 2)));
        for (String name : StringUtils.split(head.substring(0, head.indexOf('(')))) {
            byName.computeIfAbsent(name, key -> new ArrayList<>()).add(signature);
        }
    }

    public Dialect source() {
        return source;
    }

    /** Those that have a translation for some arguments, sorted. */
    public List<String> names() {
        return byName.keySet().stream()
                .filter(name -> signatures(name).stream().anyMatch(signature -> !signature.action.equals("!")))
                .sorted()
                .toList();
    }

    public boolean isAggregate(String name) {
        return signatures(name).stream().anyMatch(Signature::aggregate);
    }

    List<Signature> signatures(String name) {
        return byName.getOrDefault(name, List.of());
    }
}
