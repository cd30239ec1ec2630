package io.snowmig.planner.plan;

import io.snowmig.dialect.sql.Pen;
import io.snowmig.planner.estate.Name;
import io.snowmig.text.Quotes;
import java.util.stream.Collectors;

/** Names, strings and comments as Spark reads them. */
final class SparkSql {
    private SparkSql() {}

    static String name(Name name) {
        return name.parts().stream().map(SparkSql::name).collect(Collectors.joining("."));
    }

    static String name(String part) {
        return Quotes.backticks(part);
    }

    /** Spark replaces a variable in braces even inside a string. */
    static String string(String text) {
        return Pen.string(text).replace("${", "$\\{");
    }

    /** A tool that cuts a script at semicolons finds none here, and no quote that is left open. */
    static String comment(String text) {
        return "-- " + text.replaceAll("\\R|\\\\", " ").replace(';', ',').replaceAll("['\"`]", "") + "\n";
    }
}
