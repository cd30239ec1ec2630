package io.snowmig.route.convert;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.naming.Identifiers;
import io.snowmig.text.Quotes;
import io.snowmig.text.TextFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The new names of databases and schemas. Old names are matched without regard to case. */
public final class Mapping {
    public static final Mapping NONE = new Mapping();

    /** An empty part is one that is not known. */
    record Place(String database, String schema) {}

    private final Map<String, Place> places = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private final Set<String> used = new ConcurrentSkipListSet<>(String.CASE_INSENSITIVE_ORDER);

    private Mapping() {}

    /** Reads a JSON object from {@code db} or {@code db.schema} to the same. */
    public static Mapping read(Path file) {
        String cure = " Write a JSON object such as {\"RAW\": \"bronze\", \"RAW.CRM\": \"bronze.crm\"}.";
        JsonNode root;
        try {
            root = new ObjectMapper().readTree(TextFiles.read(file));
        } catch (JsonProcessingException e) {
            throw new SnowmigException(
                    file + ", line " + e.getLocation().getLineNr() + ": " + e.getOriginalMessage() + "." + cure, e);
        }
        if (!root.isObject()) {
            throw new SnowmigException(file + " is no mapping." + cure);
        }
        Mapping mapping = new Mapping();
        root.forEachEntry((old, value) -> {
            List<String> parts = List.of(value.asText().strip().split("\\.", -1));
            if (!value.isTextual()
                    || parts.size() > (old.contains(".") ? 2 : 1)
                    || !parts.stream().allMatch(part -> part.matches("[\\p{L}\\p{M}\\p{N}_$ -]+"))) {
                throw new SnowmigException(file + ": cannot map " + old + " to " + value + "." + cure);
            }
            Place place = new Place(parts.get(0), parts.size() > 1 ? parts.get(1) : "");
            if (!mapping.places.computeIfAbsent(bare(old.strip()), key -> place).equals(place)) {
                throw new SnowmigException(file + " maps " + old + " twice, and case does not count. Keep one.");
            }
        });
        return mapping;
    }

    static String bare(String name) {
        return name.replaceAll("[\"`]", "");
    }

    /** The old names that nothing has asked for so far. */
    List<String> unused() {
        return places.keySet().stream().filter(name -> !used.contains(name)).toList();
    }

    boolean isEmpty() {
        return places.isEmpty();
    }

    Place of(String database, String schema) {
        Stream.of(bare(database + "." + schema), bare(database))
                .filter(places::containsKey)
                .forEach(used::add);
        Place found = places.getOrDefault(bare(database + "." + schema), places.get(bare(database)));
        return found == null
                ? new Place(database, schema)
                : new Place(found.database(), found.schema().isEmpty() ? schema : found.schema());
    }

    /** The new text for a name with a schema, or null if it stays. One without a database is in {@code usual}. */
    @Nullable
    String rename(List<String> name, String usual, Route route) {
        if (name.size() == 2) {
            Place place = of(usual, name.get(0));
            boolean stays = place.equals(new Place(of(usual, "").database(), name.get(0)));
            return stays ? null : rename(List.of(usual, name.get(0), name.get(1)), usual, route);
        }
        if (name.size() != 3 || of(name.get(0), name.get(1)).equals(new Place(name.get(0), name.get(1)))) {
            return null;
        }
        Place place = of(name.get(0), name.get(1));
        return Stream.of(place.database(), place.schema(), name.get(2))
                .map(part -> quoted(part, route))
                .collect(Collectors.joining("."));
    }

    static String quoted(String part, Route route) {
        if (!Identifiers.needsQuotes(part)) {
            return part;
        }
        return route == Route.SNOWFLAKE_TO_DATABRICKS ? Quotes.backticks(part) : Identifiers.sql(part);
    }
}
