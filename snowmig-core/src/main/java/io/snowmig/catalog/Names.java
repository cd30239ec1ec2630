package io.snowmig.catalog;

import io.snowmig.read.DottedName;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** From names as written to full names. */
public final class Names {
    static final String DEFAULT_SCHEMA = "dbo";
    static final Comparator<ObjectName> ORDER = Comparator.comparing(
                    ObjectName::database, String.CASE_INSENSITIVE_ORDER)
            .thenComparing(ObjectName::schema, String.CASE_INSENSITIVE_ORDER)
            .thenComparing(ObjectName::name, String.CASE_INSENSITIVE_ORDER);

    private static final Pattern COMPATIBILITY_VIEW = Pattern.compile(
            "(?i)sys(objects|columns|databases|indexes|comments|types|users|processes|logins|depends|files|constraints|foreignkeys)");

    private Names() {}

    /** What a name means in a script, where the default schema is dbo. */
    public static ObjectName qualify(List<String> name, String database) {
        return qualify(name, database, DEFAULT_SCHEMA);
    }

    static ObjectName qualify(List<String> name, String database, String schema) {
        return new ObjectName(part(name, 3, database), part(name, 2, schema), DottedName.last(name));
    }

    /** What a name may mean inside a definition, the likeliest first. A name on another server means nothing here. */
    public static List<ObjectName> candidates(List<String> name, ObjectName user) {
        if (name.size() > 3 || DottedName.isTransient(name)) {
            return List.of();
        }
        ObjectName usual = qualify(name, user.database());
        ObjectName own = name.size() == 1 ? qualify(name, user.database(), user.schema()) : usual;
        return own.equals(usual) ? List.of(usual) : List.of(own, usual);
    }

    static boolean isSystemDatabase(String database) {
        return Set.of("master", "tempdb", "model", "msdb").contains(database.toLowerCase(Locale.ROOT));
    }

    static boolean isSystemObject(List<String> written) {
        ObjectName name = qualify(written, "");
        return name.schema().equalsIgnoreCase("sys")
                || name.schema().equalsIgnoreCase("INFORMATION_SCHEMA")
                || isSystemDatabase(name.database())
                || COMPATIBILITY_VIEW.matcher(name.name()).matches();
    }

    /** The part that is {@code fromEnd} places from the end, counting from 1. */
    static String part(List<String> name, int fromEnd, String otherwise) {
        String part = name.size() < fromEnd ? "" : name.get(name.size() - fromEnd);
        return part.isEmpty() || part.equalsIgnoreCase("$(DatabaseName)") ? otherwise : part;
    }

    public static Set<String> caseless() {
        return new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    }
}
