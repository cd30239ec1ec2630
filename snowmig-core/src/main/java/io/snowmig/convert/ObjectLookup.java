package io.snowmig.convert;

import io.snowmig.catalog.Catalog;
import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectName;
import io.snowmig.diagnostic.SnowmigException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds objects by the names that people write: in any letter case, quoted or not, with or without their schema. */
final class ObjectLookup {
    private static final Pattern QUOTES = Pattern.compile("[\\[\\]\"]");

    private final Catalog catalog;
    private final Predicate<Definition> wanted;
    private final Map<String, List<Definition>> bySpelling = new HashMap<>();

    ObjectLookup(Catalog catalog, Predicate<Definition> wanted) {
        this.catalog = catalog;
        this.wanted = wanted;
    }

    /** Most conversions look nothing up. */
    private void index() {
        for (Definition definition : catalog.objects()) {
            if (wanted.test(definition)) {
                ObjectName name = definition.name();
                String qualified = name.schema() + "." + name.name();
                for (String spelling : List.of(name.name(), qualified, name.database() + "." + qualified)) {
                    bySpelling
                            .computeIfAbsent(simplified(spelling), key -> new ArrayList<>())
                            .add(definition);
                }
            }
        }
    }

    static String simplified(String name) {
        return QUOTES.matcher(name).replaceAll("").strip().toLowerCase(Locale.ROOT);
    }

    /** @param file where the name was written */
    Optional<Definition> find(String name, Path file) {
        if (bySpelling.isEmpty()) {
            index();
        }
        List<Definition> found = bySpelling.getOrDefault(simplified(name), List.of());
        if (found.size() > 1) {
            throw new SnowmigException(file + ": " + name + " could be "
                    + catalog.displayName(found.get(0).name()) + " or "
                    + catalog.displayName(found.get(1).name()) + ". Write the name in full.");
        }
        return found.stream().findFirst();
    }
}
