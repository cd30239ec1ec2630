package io.snowmig.text;

/** Encloses a text in the way that doubles its closing mark. A dialect's backslash escapes are its caller's to add. */
public final class Quotes {
    private Quotes() {}

    public static String single(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    public static String doubled(String text) {
        return '"' + text.replace("\"", "\"\"") + '"';
    }

    public static String backticks(String text) {
        return '`' + text.replace("`", "``") + '`';
    }

    public static String brackets(String text) {
        return '[' + text.replace("]", "]]") + ']';
    }
}
