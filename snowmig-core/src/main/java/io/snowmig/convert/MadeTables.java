package io.snowmig.convert;

import io.snowmig.bind.Options;
import io.snowmig.catalog.Catalog;
import io.snowmig.catalog.Definition;
import io.snowmig.catalog.ObjectName;
import io.snowmig.load.AdaptedCatalog;
import io.snowmig.load.SpeltOut;
import io.snowmig.load.TableMaker;
import io.snowmig.threads.Workers;
import java.util.LinkedHashMap;
import java.util.Map;

/** Adds to the catalog the tables that only a procedure defines, by CREATE TABLE or SELECT INTO, and spells out the writes to them. */
public final class MadeTables {
    private MadeTables() {}

    public static Catalog in(Catalog source, Options options) {
        Map<ObjectName, TableMaker> waiting = new LinkedHashMap<>();
        source.objects()
                .forEach(object ->
                        TableMaker.in(object, source).forEach(maker -> waiting.putIfAbsent(maker.table(), maker)));
        return Workers.run(() -> SpeltOut.in(
                waiting.isEmpty() ? source : define(source, new LinkedHashMap<>(waiting), options), waiting));
    }

    /** One such table may be selected from another, so each round takes those whose query can be typed by now. */
    private static Catalog define(Catalog source, Map<ObjectName, TableMaker> waiting, Options options) {
        Map<ObjectName, Definition.Table> made = new LinkedHashMap<>();
        Catalog catalog = source;
        while (true) {
            Columns columns = new Columns(catalog, options);
            waiting.forEach(
                    (name, maker) -> columns.of(maker.probe()).ifPresent(found -> made.put(name, maker.define(found))));
            if (!waiting.keySet().removeAll(made.keySet())) {
                return catalog;
            }
            catalog = AdaptedCatalog.withTables(source, made);
        }
    }
}
