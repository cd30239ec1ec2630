package io.snowmig.typing;

import io.snowmig.type.Collation;
import io.snowmig.type.SqlType;
import io.snowmig.value.DateOrder;

/**
 * The settings that give an expression its meaning.
 *
 * @param collation the database's, which literals and converted values take
 * @param dateFirst SET DATEFIRST: 7 is Sunday
 * @param dateOrder SET DATEFORMAT
 * @param culture that of SET LANGUAGE, which FORMAT and PARSE take by default
 * @param cutsText SET ANSI_WARNINGS OFF: a write cuts text that is too long, where it would fail
 * @param catchesErrors whether a CATCH block would go on after an error, so that the error decides the result
 */
public record Session(
        Collation collation,
        int dateFirst,
        DateOrder dateOrder,
        String culture,
        boolean cutsText,
        boolean catchesErrors) {
    public static final Session DEFAULT =
            new Session(Collation.SERVER_DEFAULT, 7, DateOrder.MDY, "en-US", false, false);

    public Session withCollation(Collation other) {
        return new Session(other, dateFirst, dateOrder, culture, cutsText, catchesErrors);
    }

    /** The type, with the database's collation if it is text and has none. */
    public SqlType collate(SqlType type) {
        return type.collation() == null ? type.withCollation(collation) : type;
    }
}
