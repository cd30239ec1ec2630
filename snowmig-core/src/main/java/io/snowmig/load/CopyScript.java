package io.snowmig.load;

import io.snowmig.catalog.Definition;
import io.snowmig.text.Quotes;
import io.snowmig.tree.Dml;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/** The COPY INTO that reads a file as a BULK INSERT does. */
public final class CopyScript {
    private static final Pattern FILE = Pattern.compile("(?is)\\bFROM\\s+N?'((?:[^']|'')*)'");
    private static final Pattern OPTION = Pattern.compile("(?s)(\\w+)\\s*(?:=\\s*(?:N?'((?:[^']|'')*)'|(\\w+)))?");

    /** Options that change only how fast, or under which locks, the rows are loaded. */
    private static final Set<String> IDLE = Set.of(
            "WITH",
            "TABLOCK",
            "BATCHSIZE",
            "ROWS_PER_BATCH",
            "KILOBYTES_PER_BATCH",
            "CHECK_CONSTRAINTS",
            "KEEPNULLS",
            "KEEPIDENTITY",
            "ERRORFILE",
            "MAXERRORS",
            "DATA_SOURCE",
            "ERRORFILE_DATA_SOURCE");

    private static final Map<String, String> ENCODINGS =
            Map.of("65001", "UTF8", "ACP", "WINDOWS1252", "RAW", "WINDOWS1252", "28591", "ISO88591");

    private CopyScript() {}

    /** @param target the landed table, as SQL names it */
    public static String of(Dml.BulkInsert statement, Definition.Table table, String target) {
        String text = statement.span().text();
        Matcher file = FILE.matcher(text);
        boolean named = file.find();
        Map<String, String> options = new LinkedHashMap<>();
        OPTION.matcher(
                        named
                                ? text.substring(file.end())
                                        .replaceAll("(?m)(?<=[\\s,])--[^']*?$|(?i)\\bORDER\\s*\\([^)]*\\)", "")
                                : "")
                .results()
                .forEach(option -> options.put(
                        option.group(1).toUpperCase(Locale.ROOT),
                        Objects.requireNonNullElse(option.group(2), Objects.requireNonNullElse(option.group(3), ""))
                                .replace("''", "'")));
        List<String> remarks = differences(table, options);
        options.keySet().removeAll(IDLE);
        List<String> format = format(options);
        String name = named ? FilenameUtils.getName(file.group(1).replace("''", "'")) : "";
        StringBuilder script = new StringBuilder(
                "-- In place of the BULK INSERT at " + oneLine(statement.span().toString())
                        + ".\n-- Stage the file with auto_compress = false, so that it keeps its name. One bad row stops the load, where SQL Server skips up to MAXERRORS.\n");
        options.forEach((option, value) -> remarks.add(option + " " + value));
        remarks.forEach(remark -> script.append("-- Not carried over, so check it: " + oneLine(remark) + "\n"));
        return script + "copy into " + target + "\nfrom @snowmig_files\nfiles = (" + literal(name)
                + ")\nfile_format = (\n    " + String.join("\n    ", format) + "\n)\nforce = true;\n";
    }

    /** What BULK INSERT makes of this table's fields, and COPY INTO does not. */
    private static List<String> differences(Definition.Table table, Map<String, String> options) {
        List<String> remarks = new ArrayList<>();
        for (Definition.Column column : table.columns()) {
            if (column.identity() != null && !options.containsKey("KEEPIDENTITY")) {
                remarks.add("SQL Server numbers " + column.name() + " anew, whatever the file holds");
            } else if (column.defaultValue() != null && !options.containsKey("KEEPNULLS")) {
                remarks.add("an empty field takes the default of " + column.name());
            } else if (column.type().kind().isText() && !column.type().nullable()) {
                remarks.add("an empty field is blank text in " + column.name());
            }
        }
        if (!options.containsKey("CODEPAGE")
                && !"widechar".equalsIgnoreCase(options.get("DATAFILETYPE"))
                && table.columns().stream()
                        .anyMatch(column -> column.type().kind().isText())) {
            remarks.add("SQL Server reads the file in its OEM code page, and this reads UTF-8");
        }
        if ("0x0a".equalsIgnoreCase(options.get("ROWTERMINATOR"))) {
            remarks.add("SQL Server keeps a carriage return before the line feed in the last field");
        }
        return remarks;
    }

    /** Takes the options that it carries over out of the map. */
    private static List<String> format(Map<String, String> options) {
        boolean csv = "CSV".equalsIgnoreCase(options.remove("FORMAT"));
        List<String> format = new ArrayList<>(List.of("type = csv"));
        format.add("field_delimiter = "
                + terminator(Objects.requireNonNullElse(options.remove("FIELDTERMINATOR"), csv ? "," : "\\t")));
        format.add(
                "record_delimiter = " + terminator(Objects.requireNonNullElse(options.remove("ROWTERMINATOR"), "\\n")));
        if (options.getOrDefault("FIRSTROW", "").matches("[1-9]\\d{0,8}")) {
            format.add("skip_header = " + (Integer.parseInt(options.remove("FIRSTROW")) - 1));
        }
        if (csv) {
            format.add("field_optionally_enclosed_by = "
                    + literal(Objects.requireNonNullElse(options.remove("FIELDQUOTE"), "\"")));
        }
        options.computeIfPresent("DATAFILETYPE", (option, type) -> type.equalsIgnoreCase("char") ? null : type);
        String page = options.getOrDefault("CODEPAGE", "").toUpperCase(Locale.ROOT);
        String encoding = page.matches("874|949|125[0-6]") ? "WINDOWS" + page : ENCODINGS.get(page);
        if ("widechar".equalsIgnoreCase(options.get("DATAFILETYPE"))) {
            options.keySet().removeAll(Set.of("DATAFILETYPE", "CODEPAGE"));
            format.add("encoding = 'UTF16LE'");
        } else if (encoding != null) {
            options.remove("CODEPAGE");
            format.add("encoding = '" + encoding + "'");
        }
        // To BULK INSERT a backslash is a character like any other, and \N is text.
        format.addAll(List.of("escape_unenclosed_field = none", "null_if = ()", "empty_field_as_null = true"));
        return format;
    }

    /** Both read \t, \n and \r. Snowflake's \n takes a carriage return before it too, as SQL Server's does. */
    private static String terminator(String written) {
        if (written.matches("(?i)0x([0-9a-f]{2})+")) {
            return "'" + written.substring(2).replaceAll("..", "\\\\x$0") + "'";
        }
        return Quotes.single(written.replaceAll("\\\\(?![tnr0])", "\\\\\\\\"));
    }

    private static String literal(String text) {
        return Quotes.single(text.replace("\\", "\\\\"));
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\s+", " ").strip();
    }
}
