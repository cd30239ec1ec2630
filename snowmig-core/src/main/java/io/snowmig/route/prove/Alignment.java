package io.snowmig.route.prove;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.snowmig.result.ModelColumn;
import io.snowmig.route.warehouse.TableColumn;
import io.snowmig.route.warehouse.TableColumn.Kind;
import io.snowmig.route.warehouse.TypedRows;
import io.snowmig.type.SqlType;
import io.snowmig.value.RowSource;
import io.snowmig.value.ValueText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives the values of two warehouses one form, so that they are equal exactly when they mean the same. */
final class Alignment {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    /** How Snowflake prints a SQL NULL within an array. */
    private static final Pattern UNDEFINED = Pattern.compile("(\"(?:[^\"\\\\]++|\\\\.)*+\")|\\bundefined\\b");

    /** The names that warehouses make of an expression, or of its place. */
    private static final Pattern UNNAMED = Pattern.compile("(?i)[(+*/|$:']| - |^case\\s|^\\d*$");

    /** One column, with its place and its way to the shared form on each side. */
    private record Pair(
            ModelColumn column,
            int source,
            int target,
            UnaryOperator<Object> fromSource,
            UnaryOperator<Object> fromTarget) {}

    private final TypedRows source;
    private final TypedRows target;
    private final List<Pair> pairs = new ArrayList<>();

    /** Both sides have the same names, case aside. */
    Alignment(TypedRows source, TypedRows target, Predicate<String> compared) {
        this.source = source;
        this.target = target;
        List<String> names = names(source);
        for (int i = 0; i < target.columns().size(); i++) {
            String name = names(target).get(i);
            if (compared.test(name)) {
                pairs.add(pair(name, names.indexOf(name), i));
            }
        }
    }

    static List<String> names(TypedRows rows) {
        return rows.columns().stream()
                .map(column -> column.name().toLowerCase(Locale.ROOT))
                .toList();
    }

    /** Of a column among the target's: by its name, or by its own place if neither side gave it one. Else -1. */
    static int placeOf(String column, List<String> source, List<String> target) {
        int named = target.indexOf(column.toLowerCase(Locale.ROOT));
        int place = source.indexOf(column);
        return named < 0
                        && source.size() == target.size()
                        && UNNAMED.matcher(column).find()
                        && UNNAMED.matcher(target.get(place)).find()
                ? place
                : named;
    }

    /** The source's rows, with the target's names for the columns that have no alias. */
    static TypedRows withNamesOf(TypedRows target, TypedRows source) {
        List<String> own = names(source);
        List<String> names = names(target);
        return new TypedRows(
                source.columns().stream()
                        .map(column -> {
                            String name = column.name().toLowerCase(Locale.ROOT);
                            int place = placeOf(name, own, names);
                            return place < 0 || names.contains(name)
                                    ? column
                                    : new TableColumn(names.get(place), column.type());
                        })
                        .toList(),
                source.rows());
    }

    private Pair pair(String name, int from, int to) {
        TableColumn old = source.columns().get(from);
        TableColumn now = target.columns().get(to);
        Set<Kind> kinds = EnumSet.of(old.kind(), now.kind());
        kinds.remove(Kind.NONE);
        ModelColumn text = new TableColumn(name, "text").asModelColumn();
        if (kinds.contains(Kind.JSON) || kinds.equals(Set.of(Kind.TEXT))) {
            boolean json = kinds.contains(Kind.JSON);
            return new Pair(text, from, to, byValue(old.kind(), json), byValue(now.kind(), json));
        }
        if (kinds.equals(Set.of(Kind.NUMBER, Kind.FLOAT)) || kinds.equals(Set.of(Kind.NUMBER))) {
            UnaryOperator<Object> exact = value -> value instanceof Double number
                    ? Double.isFinite(number) ? BigDecimal.valueOf(number).stripTrailingZeros() : number.toString()
                    : value;
            return new Pair(
                    new TableColumn(name, "decimal(38," + Math.max(old.scale(), now.scale()) + ")").asModelColumn(),
                    from,
                    to,
                    exact,
                    exact);
        }
        // Databricks has no TIME, and keeps one as text.
        if (kinds.equals(Set.of(Kind.TIME, Kind.TEXT))) {
            UnaryOperator<Object> time =
                    value -> Kind.TIME.parse(value.toString()).toString();
            return new Pair(text, from, to, time, time);
        }
        if (kinds.size() > 1) {
            return new Pair(text, from, to, labelled(old), labelled(now));
        }
        return new Pair(
                new TableColumn(name, (now.kind() == Kind.NONE ? old : now).type()).asModelColumn(),
                from,
                to,
                value -> value,
                value -> value);
    }

    /** A value of another kind is another value, and shows why. */
    private static UnaryOperator<Object> labelled(TableColumn column) {
        SqlType type = column.asModelColumn().type();
        String label = " (" + column.kind().name().toLowerCase(Locale.ROOT) + ")";
        return value -> ValueText.of(value, type) + label;
    }

    /** @param json whether either side's column is typed as JSON; if not, only objects and arrays are read as it */
    private static UnaryOperator<Object> byValue(Kind kind, boolean json) {
        return value -> {
            if (value instanceof BigDecimal number) {
                return kind == Kind.BOOLEAN
                        ? String.valueOf(number.signum() != 0)
                        : number.stripTrailingZeros().toPlainString();
            }
            String text = value.toString();
            if (!json
                    && !text.stripLeading().startsWith("{")
                    && !text.stripLeading().startsWith("[")) {
                return text;
            }
            try {
                JsonNode tree = JSON.readTree(
                        kind == Kind.JSON
                                ? UNDEFINED.matcher(text).replaceAll(match -> match.group(1) == null ? "null" : "$1")
                                : text);
                return tree.isTextual() ? tree.textValue() : tree.isMissingNode() ? text : canonical(tree);
            } catch (JsonProcessingException plainText) {
                return text;
            }
        };
    }

    private static String canonical(JsonNode tree) {
        if (tree.isObject()) {
            return tree.propertyStream()
                    .sorted(Map.Entry.comparingByKey())
                    .map(entry -> JSON.getNodeFactory().textNode(entry.getKey()) + ":" + canonical(entry.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        if (tree.isArray()) {
            return tree.valueStream().map(Alignment::canonical).collect(Collectors.joining(",", "[", "]"));
        }
        BigDecimal number = tree.decimalValue().stripTrailingZeros();
        return !tree.isNumber()
                ? tree.toString()
                : Math.abs(number.scale()) > Double.MAX_EXPONENT ? number.toString() : number.toPlainString();
    }

    List<ModelColumn> columns() {
        return pairs.stream().map(Pair::column).toList();
    }

    RowSource source() {
        return aligned(source, Pair::source, Pair::fromSource);
    }

    RowSource target() {
        return aligned(target, Pair::target, Pair::fromTarget);
    }

    private RowSource aligned(TypedRows side, ToIntFunction<Pair> place, Function<Pair, UnaryOperator<Object>> form) {
        return action -> side.rows().forEach(row -> {
            List<@Nullable Object> values = new ArrayList<>(pairs.size());
            for (Pair pair : pairs) {
                Object value = row.get(place.applyAsInt(pair));
                values.add(value == null ? null : form.apply(pair).apply(value));
            }
            action.accept(values);
        });
    }
}
