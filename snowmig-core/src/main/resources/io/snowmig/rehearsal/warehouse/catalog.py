"""Tables and views with their Snowflake types, kept as each object's comment in DuckDB."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import duckdb

from .datatypes import Kind, Type
from .errors import missing
from .values import identifier, quote


class Name(NamedTuple):
    database: str
    schema: str
    table: str

    def __str__(self) -> str:
        return ".".join(self)

    @property
    def sql(self) -> str:
        return identifier(*self)


class Field(NamedTuple):
    name: str
    type: Type
    nullable: bool = True
    default: str = ""  # Its translation, which DuckDB would not always accept as a column's default.


@dataclass(frozen=True)
class Relation:
    name: Name
    kind: str
    fields: list[Field]
    text: str = ""  # The statement that made a view.
    # The staged files that COPY has loaded, and will skip.
    loaded: set[tuple[str, int]] = field(default_factory=set)

    def comment_sql(self) -> str:
        fields = [
            [name, held.kind.name, held.size, held.scale, held.collation, nullable, default]
            for name, held, nullable, default in self.fields
        ]
        return f"COMMENT ON {self.kind} {self.name.sql} IS {quote(json.dumps([fields, self.text]))}"


class Catalog:
    def __init__(self, duck: duckdb.DuckDBPyConnection) -> None:
        self.relations: dict[Name, Relation] = {}
        # The answers to PUT statements, by their text.
        self.uploads: dict[str, dict[str, Any]] = {}
        self.reload(duck)

    def reload(self, duck: duckdb.DuckDBPyConnection) -> None:
        found = duck.execute(
            "SELECT database_name, schema_name, table_name, 'TABLE', comment FROM duckdb_tables() WHERE comment ^@ '[['"
            " UNION ALL"
            " SELECT database_name, schema_name, view_name, 'VIEW', comment FROM duckdb_views() WHERE comment ^@ '[['"
        ).fetchall()
        relations = (_relation(Name(*parts), kind, comment) for *parts, kind, comment in found)
        self.relations = {relation.name: relation for relation in relations}

    def get(self, name: Name) -> Relation:
        if relation := self.relations.get(name):
            return relation
        raise missing("Object", str(name))


def _relation(full_name: Name, sort: str, comment: str) -> Relation:
    listed, text = json.loads(comment)
    fields = [
        Field(name, Type(Kind[kind], *details), nullable, default) for name, kind, *details, nullable, default in listed
    ]
    return Relation(full_name, sort, fields, text)
