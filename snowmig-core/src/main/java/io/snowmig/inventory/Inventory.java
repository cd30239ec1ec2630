package io.snowmig.inventory;

import io.snowmig.catalog.Catalog;
import io.snowmig.catalog.Definition;
import io.snowmig.catalog.EstateCatalog;
import io.snowmig.catalog.ObjectKind;
import io.snowmig.catalog.ObjectName;
import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Finding;
import io.snowmig.read.ColumnExport;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code inventory.json} holds.
 *
 * @param resolved how many synonyms, sequences and types the estate has
 * @param missing the relations that objects in scope use, and that are defined nowhere
 * @param findings those of no object, then those of objects that have no usable definition
 */
public record Inventory(
        int formatVersion,
        List<Item> objects,
        Map<ObjectKind, Integer> resolved,
        List<String> missing,
        List<Finding> findings) {
    public static final int FORMAT_VERSION = 1;

    private static final int NAMES_SHOWN = 20;
    private static final int FINDINGS_SHOWN = 10;

    /** @param rows of a table: those that a live server's catalog counts, else those that the scripts spell out */
    public record Item(
            String name,
            ObjectKind kind,
            String file,
            int line,
            @Nullable Long rows,
            List<String> dependsOn,
            List<String> primaryKey,
            List<List<String>> uniqueKeys,
            List<ForeignKey> foreignKeys) {}

    public record ForeignKey(List<String> columns, String table, List<String> referencedColumns) {}

    /** @param whole the estate's catalog, with the tables that only its procedures define */
    public static Inventory of(Estate estate, List<Definition> scope, Catalog whole) {
        EstateCatalog catalog = estate.catalog();
        Map<ObjectKind, Integer> resolved = new EnumMap<>(ObjectKind.class);
        catalog.objects().stream()
                .filter(object -> !Scope.isListed(object))
                .forEach(object -> resolved.merge(object.kind(), 1, Integer::sum));
        Set<String> missing = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Set<String> hinted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Set<Finding> findings = new LinkedHashSet<>(estate.findings());
        for (Definition object : scope) {
            for (ObjectName name : catalog.missingRelations(object.name())) {
                if (whole.find(name).isPresent()) {
                    continue;
                }
                missing.add(catalog.displayName(name));
                if (catalog.find(new ObjectName("", name.schema(), name.name())).isPresent()
                        && hinted.add(name.database())) {
                    findings.add(Finding.at(
                            object.span(),
                            Code.UNKNOWN_DATABASE,
                            "No script names its database, so " + name.database() + " is taken for another one."));
                }
            }
            if (object instanceof Definition.Broken broken) {
                findings.addAll(broken.findings());
            }
        }
        Stream<Definition> made = scope.stream()
                .flatMap(object -> whole.dependencies(object.name()).stream())
                .filter(name -> catalog.find(name).isEmpty())
                .distinct()
                .flatMap(name -> whole.find(name).stream());
        List<Item> items = Stream.concat(scope.stream(), made)
                .map(object -> item(estate, whole, object))
                .toList();
        return new Inventory(
                FORMAT_VERSION,
                items,
                Collections.unmodifiableMap(resolved),
                List.copyOf(missing),
                List.copyOf(findings));
    }

    /** The lines to print. */
    public List<String> summary() {
        List<String> lines = new ArrayList<>();
        for (ObjectKind kind : ObjectKind.values()) {
            List<Item> items =
                    objects.stream().filter(item -> item.kind() == kind).toList();
            long rows = items.stream()
                    .mapToLong(item -> Objects.requireNonNullElse(item.rows(), 0L))
                    .sum();
            if (!items.isEmpty()) {
                lines.add(counted(items.size(), kind) + (rows > 0 ? " with " + counted(rows, "row") : "") + ": "
                        + shortened(items.stream().map(Inventory::label).toList()));
            }
        }
        if (!resolved.isEmpty()) {
            lines.add("Resolved where they are used: "
                    + resolved.entrySet().stream()
                            .map(entry -> counted(entry.getValue(), entry.getKey()))
                            .collect(Collectors.joining(", ")));
        }
        findings.stream()
                .limit(FINDINGS_SHOWN)
                .forEach(finding -> lines.add(finding.file() + ":" + finding.line() + ": " + finding.code() + ": "
                        + finding.message() + " " + finding.advice()));
        if (findings.size() > FINDINGS_SHOWN) {
            lines.add("inventory.json has " + counted(findings.size() - FINDINGS_SHOWN, "more finding") + ".");
        }
        if (!missing.isEmpty()) {
            lines.add(counted(missing.size(), "table") + " used but not defined: " + shortened(missing));
            lines.add("Run this in each database, save the result as CSV, and give it as -Dsnowmig.catalog=<file>:");
            lines.add("    " + ColumnExport.QUERY);
        }
        return lines;
    }

    private static Item item(Estate estate, Catalog catalog, Definition object) {
        Definition.Table table = object instanceof Definition.Table defined ? defined : null;
        return new Item(
                catalog.displayName(object.name()),
                object.kind(),
                object.span().file().path(),
                object.span().line(),
                object.kind() == ObjectKind.TABLE ? estate.knownRows(object.name()) : null,
                catalog.dependencies(object.name()).stream()
                        .map(catalog::displayName)
                        .toList(),
                table == null ? List.of() : table.primaryKey(),
                table == null ? List.of() : table.uniqueKeys(),
                table == null
                        ? List.of()
                        : table.foreignKeys().stream()
                                .map(key -> new ForeignKey(
                                        key.columns(), catalog.displayName(key.table()), key.referencedColumns()))
                                .toList());
    }

    private static String label(Item item) {
        Long rows = item.rows();
        return rows == null || rows == 0 ? item.name() : String.format(Locale.ROOT, "%s (%,d)", item.name(), rows);
    }

    private static String shortened(List<String> names) {
        return names.size() <= NAMES_SHOWN
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, NAMES_SHOWN)) + " and " + (names.size() - NAMES_SHOWN) + " more";
    }

    private static String counted(long count, ObjectKind kind) {
        return counted(count, kind.name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }

    private static String counted(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? noun : noun.replaceFirst("y$", "ie") + "s");
    }
}
