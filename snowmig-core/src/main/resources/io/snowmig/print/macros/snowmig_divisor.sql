{# A divisor inside a TRY block. Where it is zero, SQL Server goes on with the CATCH block, which a model cannot. #}
{% macro snowmig_divisor(divisor, dividend) -%}
    iff(
        {{ snowmig_fail_if('(' ~ divisor ~ ') = 0 and (' ~ dividend ~ ') is not null', "'A TRY block divides by zero, and its CATCH block is not converted'") }},
        null,
        {{ divisor }}
    )
{%- endmacro %}
