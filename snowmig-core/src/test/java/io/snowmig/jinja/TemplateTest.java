package io.snowmig.jinja;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.snowmig.diagnostic.Finding;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.diagnostic.SourceFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplateTest {
    private static Template parse(String text) {
        return Template.parse(new SourceFile("m.sql", text));
    }

    @Test
    void findsCallsInEveryBranchButNotInCommentsStringsOrRawBlocks() {
        Template template = parse("""
                {# ref('a') it's #}{% raw %}{{ ref('b') }}{% endraw %}{{ "}} ref('c')" }}
                {%- if x is not none and y not in ['a'] -%}{{ ref("d") }}
                {% elif z %}{% for k, v in m.items() if k %}{{ f(source('s', 't'), {'a': {'b': 1}}) }}{% endfor %}
                {% else %}{% set q | trim %}{{ ref('p', 'e', v=2)|lower }}{% endset %}{% endif %}
                """);
        assertThat(template.calls())
                .filteredOn(call -> call.name().equals("ref"))
                .extracting(call -> call.span().text())
                .containsExactly("ref(\"d\")", "ref('p', 'e', v=2)");
        assertThat(template.calls())
                .filteredOn(call -> call.name().equals("source"))
                .flatExtracting(Term.Call::positional)
                .extracting(Term::string)
                .containsExactly("s", "t");
    }

    @Test
    void keepsTheSpansOfArguments() {
        Term.Call config =
                parse("{{ config(a = 'it\\'s', b=[1, 2.5,],) }}").calls().get(0);
        assertThat(config.arguments())
                .extracting(argument -> argument.span().text())
                .containsExactly("a = 'it\\'s'", "b=[1, 2.5,]");
        assertThat(config.keyword("a").value().string()).isEqualTo("it's");
    }

    @Test
    void refusesAChainThatWouldOverflowItsReaders() {
        assertThat(catchThrowableOfType(Refusal.class, () -> parse("{{ a" + "|e".repeat(1001) + " }}")))
                .hasMessageContaining("more than 1,000 links");
    }

    @Test
    void readsDefinitions() {
        Node.Block macro = parse("{% macro m(a, b='x') -%} {{ a }} {%- endmacro %}")
                .blocks("macro")
                .get(0);
        assertThat(macro.defines()).isEqualTo("m");
        assertThat(macro.parameters()).extracting(Node.Parameter::name).containsExactly("a", "b");
        assertThat(macro.inside().text()).isEqualTo(" {{ a }} ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {{ ref('a')           | never closed by }}
            {{ ref('a) }}         | string of Jinja is never closed
            {% if a %}            | no {% endif %}
            {% if a %}{% endfor %}| 'endif' for the tag of line 2
            {% endif %}           | a tag that opens something
            {# x                  | never closed by #}
            {% iff a %}           | no tag named iff
            {{ a b }}             | Expected '}}'
            """)
    void refusesBrokenJinjaWithItsLine(String text, String message) {
        Finding finding = catchThrowableOfType(Refusal.class, () -> parse("select\n" + text))
                .finding();
        assertThat(finding.line()).isEqualTo(2);
        assertThat(finding.message()).contains(message);
    }
}
