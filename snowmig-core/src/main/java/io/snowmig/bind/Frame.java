package io.snowmig.bind;

import io.snowmig.catalog.Catalog;
import io.snowmig.catalog.ObjectName;
import io.snowmig.tree.Expr;
import io.snowmig.typing.Session;
import java.util.Locale;
import java.util.Map;

/**
 * What a statement sees besides the catalog.
 *
 * @param owner the object whose text this is
 * @param variables each one's present value, by its name in upper case
 * @param tables those that the statements so far have made or changed
 */
public record Frame(
        ObjectName owner, Session session, boolean ansiNulls, Map<String, Expr> variables, TableVersions tables) {

    public static Frame of(ObjectName owner, Catalog catalog, boolean ansiNulls) {
        Session session = Session.DEFAULT.withCollation(catalog.collation(owner.database()));
        return new Frame(owner, session, ansiNulls, Map.of(), TableVersions.NONE);
    }

    public static String key(String name) {
        return name.toUpperCase(Locale.ROOT);
    }

    public Frame withTables(TableVersions other) {
        return new Frame(owner, session, ansiNulls, variables, other);
    }
}
