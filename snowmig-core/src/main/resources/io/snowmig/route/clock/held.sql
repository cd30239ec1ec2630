{% macro snowmig_held(sql) -%}
    {%- set parts = modules.re.split(@inert@, sql) -%}
    {%- for part in parts -%}
        {%- set code = namespace(text=part) -%}
        {%- if loop.index is odd -%}
            {%- for pattern, constant in [@constants@] -%}
                {%- set code.text = modules.re.sub(pattern, constant, code.text) -%}
            {%- endfor -%}
        {%- endif -%}
        {{- code.text -}}
    {%- endfor -%}
{%- endmacro %}

{# dbt tells the versions of a snapshot's row apart by the time, so its own part of that SQL keeps the clock. #}
{% macro statement(name=none, fetch_result=false, auto_begin=true, language='sql') -%}
    {%- if execute -%}
        {%- set sql = caller() | string -%}
        {%- if model and model['resource_type'] == 'snapshot' -%}
            {%- set sql = sql.replace(model['compiled_code'], snowmig_held(model['compiled_code'])) -%}
        {%- elif language == 'sql' -%}
            {%- set sql = snowmig_held(sql) -%}
        {%- endif -%}
        {%- call dbt.statement(name, fetch_result, auto_begin, language) -%}{{ sql }}{%- endcall -%}
    {%- endif -%}
{%- endmacro %}
