{# ISDATE: 1 if the text converts to datetime, and else 0. Blank text converts too, and yet is no date. #}
{% macro snowmig_is_date(text, order='') -%}
    iff(trim({{ text }}) <> '' and {{ snowmig_read_timestamp(text, 'try datetime ' ~ order) }} < '9999-12-31 23:59:59.999'::timestamp_ntz, 1, 0)
{%- endmacro %}
