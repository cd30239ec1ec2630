{# The text of an XML element that holds nothing else. As in SQL Server, white space alone is no text. #}
{% macro snowmig_xml_text(element) -%}
    iff(
        {{ snowmig_fail_if('not regexp_like(' ~ element ~ ", '<\\\\w+>[^<]*</\\\\w+>')", "'The XML that value() reads is no plain element'") }},
        null,
        replace(replace(replace(regexp_replace({{ element }}, '^<\\w+>(\\s*</\\w+>$)?|</\\w+>$', ''), '&lt;', '<'), '&gt;', '>'), '&amp;', '&')
    )
{%- endmacro %}
