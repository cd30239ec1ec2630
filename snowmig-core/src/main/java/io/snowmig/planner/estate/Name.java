package io.snowmig.planner.estate;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.snowmig.naming.Identifiers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database, a schema or an object, by the names that Snowflake stores. It sorts just before all that is in it. */
public record Name(List<String> parts) implements Comparable<Name> {
    private static final Pattern PART = Pattern.compile("\\G\\s*(?:\"((?:[^\"]++|\"\")*+)\"\\s*|([^.\"]*+))(\\.|\\z)");

    public static Name of(String... parts) {
        return new Name(List.of(parts));
    }

    /** Reads what {@link #toString} writes. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Name stored(String text) {
        return parse(text, part -> part);
    }

    /**
     * Reads a name as SQL spells it: a part without quotes is folded up.
     *
     * @throws IllegalArgumentException if it is none
     */
    public static Name written(String text) {
        return parse(text, part -> part.strip().toUpperCase(Locale.ROOT));
    }

    private static Name parse(String text, UnaryOperator<String> bare) {
        List<String> parts = new ArrayList<>();
        Matcher part = PART.matcher(text);
        while (part.find()) {
            parts.add(
                    part.group(1) == null
                            ? bare.apply(part.group(2))
                            : part.group(1).replace("\"\"", "\""));
            if (part.group(3).isEmpty()) {
                return new Name(List.copyOf(parts));
            }
        }
        throw new IllegalArgumentException(text + " is not a name");
    }

    /** The full name of an object that is named from within this schema. */
    public Name resolve(List<String> written) {
        int size = written.size();
        String object = written.get(size - 1);
        if (size == 1) {
            return child(object);
        }
        String schema = written.get(size - 2);
        return of(size > 2 ? written.get(size - 3) : database(), schema.isEmpty() ? "PUBLIC" : schema, object);
    }

    public String database() {
        return parts.get(0);
    }

    public String last() {
        return parts.get(parts.size() - 1);
    }

    public Name parent() {
        return new Name(List.copyOf(parts.subList(0, parts.size() - 1)));
    }

    public Name child(String name) {
        String[] longer = parts.toArray(new String[parts.size() + 1]);
        longer[parts.size()] = name;
        return of(longer);
    }

    /** The same place in another database or schema. */
    public Name movedTo(Name container) {
        return new Name(Stream.concat(container.parts.stream(), parts.stream().skip(container.parts.size()))
                .toList());
    }

    public boolean endsWith(Name end) {
        return end.parts.size() <= parts.size()
                && parts.subList(parts.size() - end.parts.size(), parts.size()).equals(end.parts);
    }

    /** As Snowflake's SQL spells it. */
    public String sql() {
        return parts.stream().map(Identifiers::quoted).collect(Collectors.joining("."));
    }

    /** A list's own hash is the same for many names that differ only in the numbers at the ends of their parts. */
    @Override
    public int hashCode() {
        int hash = 0;
        for (String part : parts) {
            hash = hash * 0x9E3779B1 + part.hashCode();
        }
        return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Name name && parts.equals(name.parts);
    }

    @Override
    public int compareTo(Name other) {
        for (int i = 0; i < Math.min(parts.size(), other.parts.size()); i++) {
            int order = parts.get(i).compareTo(other.parts.get(i));
            if (order != 0) {
                return order;
            }
        }
        return parts.size() - other.parts.size();
    }

    /** A part has quotes only where it could not be told from its neighbours without them. */
    @JsonValue
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(".");
        for (String part : parts) {
            text.add(
                    part.contains(".") || part.contains("\"") || part.startsWith(" ")
                            ? Identifiers.quoted(part)
                            : part);
        }
        return text.toString();
    }
}
