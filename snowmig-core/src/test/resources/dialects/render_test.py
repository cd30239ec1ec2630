"""Prints the SQL of a generated dbt test. Arguments: its template, the adapter, and the columns as name=type."""

import sys
from pathlib import Path
from types import SimpleNamespace

import jinja2

template, adapter, listed = sys.argv[1:]
columns = [SimpleNamespace(name=name, data_type=kind) for name, kind in (pair.split("=") for pair in listed.split())]
environment = jinja2.Environment(undefined=jinja2.StrictUndefined, extensions=["jinja2.ext.do"])
sys.stdout.write(
    environment.from_string(Path(template).read_text(encoding="utf-8")).render(
        execute=True,
        target=SimpleNamespace(type=adapter),
        ref=str,
        adapter=SimpleNamespace(get_columns_in_relation=lambda _: columns, quote=str),
    )
)
