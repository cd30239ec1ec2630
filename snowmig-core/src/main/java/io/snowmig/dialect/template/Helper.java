package io.snowmig.dialect.template;

import io.snowmig.diagnostic.SourceFile;
import io.snowmig.jinja.Node;
import io.snowmig.jinja.Strings;
import io.snowmig.jinja.Template;
import io.snowmig.jinja.Term;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * SQL that is too long to write into a model. A template calls it as a macro; where Jinja cannot, it is written out.
 *
 * @param body the target's SQL, with {@code $1} for the first argument
 * @param meaning the same in the source's SQL, so that the project still runs there
 */
public record Helper(String name, List<String> parameters, String purpose, String body, String meaning) {
    private static final Pattern ARGUMENT = Pattern.compile("\\$\\$(?=\\d)|\\$(\\d)");

    /** Its file in the new project. */
    public String macro(String sourceTest) {
        List<String> tags = parameters.stream().map(one -> "{{ " + one + " }}").toList();
        return "{# " + purpose + " Written by snowmig. #}\n"
                + "{% macro " + name + "(" + String.join(", ", parameters) + ") -%}\n"
                + "{%- if " + sourceTest + " -%}\n"
                + filled(meaning, tags).indent(4)
                + "{%- else -%}\n"
                + filled(body, tags).indent(4)
                + "{%- endif -%}\n{%- endmacro %}\n";
    }

    /** @param quote that of the Jinja string which it stands in, or 0 */
    String writtenOut(List<String> arguments, char quote) {
        String line = body.lines().map(String::strip).collect(Collectors.joining(" "));
        return filled(quote == 0 ? line : Strings.escape(line, quote), arguments);
    }

    /** The Jinja that calls it, as a tag or within a string; null if an argument holds other Jinja than plain output. */
    @Nullable
    String call(List<String> arguments, char quote) {
        if (quote != 0) {
            return arguments.stream()
                    .map(argument -> quote + argument + quote)
                    .collect(Collectors.joining(", ", quote + " ~ " + name + "(", ") ~ " + quote));
        }
        StringJoiner call = new StringJoiner(", ", "{{ " + name + "(", ") }}");
        for (String argument : arguments) {
            if (StringUtils.containsAny(argument, "{%", "{#", "{{-", "-}}")) {
                return null;
            }
            String text = argument.contains("--") ? argument.stripLeading() : argument.strip();
            call.add(Template.parse(new SourceFile("", text)).nodes().stream()
                    .map(Helper::term)
                    .collect(Collectors.joining(" ~ ")));
        }
        return call.toString();
    }

    private static String term(Node node) {
        if (node instanceof Node.Output output) {
            Term term = output.term();
            String text = node.span().text();
            String written = text.substring(2, text.length() - 2).strip();
            boolean plain = term instanceof Term.Name || term instanceof Term.Call || term instanceof Term.Attribute;
            return plain ? written : "(" + written + ")";
        }
        String text = node.span().text();
        char quote = text.contains("'") && !text.contains("\"") ? '"' : '\'';
        return quote + Strings.escape(text, quote) + quote;
    }

    /** Two dollar signs before a digit are one that stays. */
    private static String filled(String sql, List<String> arguments) {
        return ARGUMENT.matcher(sql)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) == null ? "$" : arguments.get(Integer.parseInt(found.group(1)) - 1)));
    }
}
