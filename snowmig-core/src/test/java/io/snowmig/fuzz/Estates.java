package io.snowmig.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.snowmig.bind.Options;
import io.snowmig.catalog.Catalog;
import io.snowmig.catalog.Definition;
import io.snowmig.convert.ConvertSettings;
import io.snowmig.convert.Converter;
import io.snowmig.diagnostic.Log;
import io.snowmig.dump.DumpRows;
import io.snowmig.inventory.Estate;
import io.snowmig.text.Resources;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Takes a text for a script of SQL Server. */
final class Estates {
    private static final String TABLES =
            Resources.read(Estates.class, "/conformance/tsql/sql/00_tables.sql").replaceAll("(?s)INSERT INTO.*?GO", "");
    private static final ConvertSettings SETTINGS =
            new ConvertSettings(Path.of("no-project"), Options.DEFAULTS, null, null);

    private Estates() {}

    static void convert(String text) {
        Catalog catalog = Estate.parse(TABLES + "\nGO\n" + text).catalog();
        List<Definition> modules = catalog.objects().stream()
                .filter(Definition.Module.class::isInstance)
                .toList();
        List<String> traces = new CopyOnWriteArrayList<>();
        if (!modules.isEmpty()) {
            Converter.draft(catalog, modules, SETTINGS, (level, trace) -> {
                if (level == Log.Level.DEBUG && trace.contains("\tat ")) {
                    traces.add(trace);
                }
            });
        }
        if (!traces.isEmpty()) {
            throw Subject.caught(traces.get(0));
        }
    }

    static void readRows(String text, Path scratch) {
        Estate estate = Estate.parse(text);
        try (DumpRows dump = DumpRows.open(estate, scratch, LocalDateTime.of(2024, 1, 1, 0, 0))) {
            for (Definition object : estate.catalog().objects()) {
                if (object instanceof Definition.Table table) {
                    List<String> columns = table.columns().stream()
                            .map(Definition.Column::name)
                            .toList();
                    if (dump.problem(table.name(), columns).isEmpty()) {
                        dump.rows(table.name(), columns)
                                .forEach(row -> assertThat(row).hasSameSizeAs(columns));
                    }
                }
            }
        }
    }
}
