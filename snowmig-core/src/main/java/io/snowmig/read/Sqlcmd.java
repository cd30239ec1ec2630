package io.snowmig.read;

import io.snowmig.diagnostic.SnowmigException;
import io.snowmig.text.Quotes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** SQLCMD's commands and variables. One instance serves a script and all that it includes. */
final class Sqlcmd {
    /** A {@code :r} becomes a call of this procedure, so that it keeps its place inside IF and BEGIN. */
    static final String INCLUDE = ":r";

    /** SSDT's name for the database that is being built. Left undefined, it still means the file's own. */
    static final String OWN_DATABASE = "DatabaseName";

    private static final int LONGEST_VALUE = 1_000_000;
    private static final Pattern COMMAND = Pattern.compile(
            "\\s*(?::(setvar|r|on\\s+error|connect|out|error|perftrace|reset|exit|quit|xml|list|listvar|ed|help|serverlist)\\b|:?(!!))(.*)",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    private static final Pattern VARIABLE = Pattern.compile("\\$\\(([\\p{L}_][\\p{L}\\d_-]*)\\)");
    private static final Pattern ARGUMENT = Pattern.compile("(?:\"(?:[^\"]|\"\")*+\"|(?!--)[^\\s\"])++");

    private final Map<String, String> variables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private boolean inUse;

    Sqlcmd(@Nullable SqlProject project, Map<String, String> given) {
        if (project != null) {
            variables.putAll(project.variables());
            inUse = true;
        }
        variables.putAll(given);
    }

    /** Obeys a command. Returns the SQL that stands in its place, or null if the line is no command. */
    @Nullable
    String command(String line, Consumer<String> onShell) {
        Matcher command = COMMAND.matcher(line);
        if (!command.matches()) {
            return null;
        }
        inUse = true;
        List<String> arguments = ARGUMENT.matcher(command.group(3))
                .results()
                .map(argument -> expand(argument.group()))
                .toList();
        if (command.group(2) != null) {
            onShell.accept(command.group(3).strip());
        } else if (command.group(1).equalsIgnoreCase("r") && !arguments.isEmpty()) {
            String path = arguments.get(0).replace("\"", "").replaceFirst(";$", "");
            return "EXEC [" + INCLUDE + "] N" + Quotes.single(path) + ";\n";
        } else if (command.group(1).equalsIgnoreCase("setvar") && arguments.size() == 1) {
            variables.remove(arguments.get(0));
        } else if (command.group(1).equalsIgnoreCase("setvar") && arguments.size() > 1) {
            if (arguments.get(1).length() > LONGEST_VALUE) {
                throw new SnowmigException("A :setvar gives " + arguments.get(0) + " more than a million characters."
                        + " Shorten it, or leave its script out with snowmig.excludes.");
            }
            variables.put(
                    arguments.get(0), arguments.get(1).replaceAll("^\"|\"$", "").replace("\"\"", "\""));
        }
        return "\n";
    }

    /** Puts the variables' values into a line, and takes the quoting past it. */
    String substitute(String line, Quoting quoting, Consumer<String> onUndefined) {
        if (!line.contains("$(")) {
            quoting.pass(line, 0, line.length());
            return line;
        }
        StringBuilder result = new StringBuilder();
        int done = 0;
        for (Matcher use = VARIABLE.matcher(line); use.find(); done = use.end()) {
            quoting.pass(line, done, use.start());
            String value = variables.get(use.group(1));
            if (value == null) {
                // Outside SQLCMD mode, $(x) in a string is only text.
                boolean matters = quoting.inString() ? inUse : !use.group(1).equalsIgnoreCase(OWN_DATABASE);
                if (matters && !quoting.inComment()) {
                    onUndefined.accept(use.group(1));
                }
                value = quoting.inCode() ? "[" + use.group() + "]" : use.group();
            }
            quoting.pass(value, 0, value.length());
            result.append(line, done, use.start()).append(value);
        }
        quoting.pass(line, done, line.length());
        return result.append(line, done, line.length()).toString();
    }

    private String expand(String text) {
        return VARIABLE.matcher(text)
                .replaceAll(use -> Matcher.quoteReplacement(variables.getOrDefault(use.group(1), use.group())));
    }
}
