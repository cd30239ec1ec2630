package io.snowmig.live;

import io.snowmig.catalog.ObjectName;
import io.snowmig.text.Quotes;

/** Puts names and texts into T-SQL, where they stay names and texts. */
public final class Tsql {
    private Tsql() {}

    public static String name(String name) {
        return Quotes.brackets(name);
    }

    /** Without the database, which is the connection's. */
    static String name(ObjectName object) {
        return name(object.schema()) + "." + name(object.name());
    }

    static String text(String text) {
        // A backslash before a line break would continue the line, and both would be lost.
        return "N" + Quotes.single(text).replaceAll("\\\\(\r?\n)", "\\\\\\\\$1$1");
    }
}
