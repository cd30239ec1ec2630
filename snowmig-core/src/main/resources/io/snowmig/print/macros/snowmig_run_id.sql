{# A GUID that is new in each dbt run, and the same in all its models. The arguments tell one NEWID() from another. #}
{% macro snowmig_run_id(load, number) -%}
    {%- set id = local_md5(invocation_id ~ load ~ number) | upper -%}
    '{{ id[:8] }}-{{ id[8:12] }}-{{ id[12:16] }}-{{ id[16:20] }}-{{ id[20:] }}'
{%- endmacro %}
