{# An array of the texts in a list of XML elements that have one name. The query fails unless the list has the given shape. #}
{% macro snowmig_xml_items(list, tag, shape) -%}
    {%- set name = tag[1:-1] -%}
    {%- set spelled = 'replace(' ~ list ~ ", '<" ~ name ~ "/>', '<" ~ name ~ '></' ~ name ~ ">')" -%}
    split(
        iff(
            {{ snowmig_fail_if('not regexp_like(' ~ spelled ~ ', ' ~ shape ~ ')', "'The XML that nodes() reads is no plain list'") }},
            null,
            regexp_replace({{ spelled }}, '^(<\\w+>)?<{{ name }}>|</{{ name }}>(</\\w+>)?$', '')
        ),
        '</{{ name }}><{{ name }}>'
    )
{%- endmacro %}
