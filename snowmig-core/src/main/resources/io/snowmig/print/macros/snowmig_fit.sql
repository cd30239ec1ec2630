{# Text that is written to a column of this length. As in SQL Server, only blanks may be cut off: anything more is an error. #}
{% macro snowmig_fit(text, length, column) -%}
    iff(
        {{ snowmig_fail_if('length(rtrim(' ~ text ~ ')) > ' ~ length, "'Text is too long for ' || " ~ column ~ " || ', which fails in SQL Server too'") }},
        null,
        left({{ text }}, {{ length }})
    )
{%- endmacro %}
