"""Runs a connection's statements. Those that touch no rows or column types are left to fakesnow."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Any

import duckdb
import pyarrow as pa
from fakesnow import statement_type
from fakesnow.conn import FakeSnowflakeConnection
from sqlglot import exp

from . import changes, definitions, loading, metadata, results
from .catalog import Catalog, Field, Name, Relation
from .datatypes import COUNT, TEXT, TIMESTAMP_LTZ
from .errors import unsupported
from .parsing import name_of, parse
from .queries import translate_query
from .results import Result, status
from .scopes import Context, Scope
from .values import NULL, Value, identifier

_Handler = Callable[[exp.Expr, Scope], Result]
_CHANGES: dict[type, _Handler] = {
    exp.Insert: changes.insert,
    exp.Update: changes.update,
    exp.Delete: changes.delete,
    exp.Merge: changes.merge,
    exp.TruncateTable: changes.truncate,
}
_DEFINITIONS: dict[type, _Handler] = {
    exp.Create: definitions.create,
    exp.Drop: definitions.drop,
    exp.Alter: definitions.alter,
}
# What a team's dbt settings make dbt say, and that changes no row. sqlglot leaves these unparsed.
_COMMENTS_OR_RECLUSTERS = re.compile(
    r'(?is)alter\s+(table|view)\s.*?\s(alter\s+"[^\n]*"\s+comment\s|resume\s+recluster\b)'
)
_NAMED_STAGE = re.compile(r"@\w+\.\w+\.\w+/?")
_SHOW_PARAMETER = re.compile(r"(?i)show\s+parameters\s+like\s+'(\w+)'")
# Snowflake's defaults, but for the zone. The drivers format values by these.
_PARAMETERS: dict[str, object] = {
    "AUTOCOMMIT": True,
    "TIMEZONE": "UTC",
    "DATE_OUTPUT_FORMAT": "YYYY-MM-DD",
    "TIME_OUTPUT_FORMAT": "HH24:MI:SS",
    "TIMESTAMP_OUTPUT_FORMAT": "YYYY-MM-DD HH24:MI:SS.FF3 TZHTZM",
    "TIMESTAMP_NTZ_OUTPUT_FORMAT": "YYYY-MM-DD HH24:MI:SS.FF3",
    "CLIENT_TELEMETRY_ENABLED": False,
    "CLIENT_STAGE_ARRAY_BINDING_THRESHOLD": 0,
}


class Session:
    def __init__(
        self,
        duck: duckdb.DuckDBPyConnection,
        catalog: Catalog,
        writing: AbstractContextManager[Any],
        database: str | None,
        schema: str | None,
    ) -> None:
        self._duck, self._catalog, self._writing = duck, catalog, writing
        self._temporary: set[Name] = set()
        self.parameters = dict(_PARAMETERS)
        self.connection = FakeSnowflakeConnection(duck, {}, database, schema)

    def close(self) -> None:
        with self._writing:
            for name in self._temporary:
                if relation := self._catalog.relations.pop(name, None):
                    self._duck.execute(f"DROP {relation.kind} IF EXISTS {name.sql}")
        self.connection.close()

    def answer(self, sql: str, rows: Sequence[Mapping[str, Value]], *, describe_only: bool) -> dict[str, Any]:
        """The data of the response to a query request."""
        node = parse(sql)
        if isinstance(node, exp.Put):
            with self._writing:
                upload = self._upload(node, sql)
            # fakesnow reads the path as a URL, in which # and % are special.
            return {**upload, "src_locations": [node.name.removeprefix("file://")]}
        is_query = isinstance(node, exp.Query)
        if is_query:
            result = self._query(
                node, defaultdict(lambda: NULL) if describe_only else rows[0], describe_only=describe_only
            )
        elif describe_only:
            result = Result(status().fields, [])
        else:
            with self._writing:
                result = _totals([self._execute(node, sql, self._scope(row)) for row in rows])
        return {
            "rowtype": [results.describe(field) for field in result.fields],
            "rowset": result.rows,
            "total": len(result.rows),
            "returned": len(result.rows),
            "statementTypeId": statement_type.SELECT if is_query else statement_type.statement_type_id(node),
            "numberOfBinds": len(list(node.find_all(exp.Placeholder))) if describe_only else 0,
            "arrayBindSupported": isinstance(node, exp.Insert),
        }

    def _upload(self, node: exp.Expr, sql: str) -> dict[str, Any]:
        """Where a PUT's files go. fakesnow is slow to say, and its answer holds until it runs another statement."""
        if (known := self._catalog.uploads.get(sql)) is not None:
            return known
        cursor: Any = self.connection.cursor().execute(sql, server=True)
        upload: dict[str, Any] = cursor._last_transformed.args["put_stage_data"]  # noqa: SLF001
        if _NAMED_STAGE.fullmatch(node.text("target")):
            self._catalog.uploads[sql] = upload
        return upload

    def _scope(self, bindings: Mapping[str, Value]) -> Scope:
        return Scope(
            Context(
                self._duck, self._catalog, self.connection.database, self.connection.schema, bindings, translate_query
            )
        )

    def _query(self, node: exp.Expr, bindings: Mapping[str, Value], *, describe_only: bool) -> Result:
        scope = self._scope(bindings)
        query = translate_query(node, scope)
        items = node.expressions if len(node.expressions) == len(query.fields) else []
        fields = [
            field._replace(name=field.name or (items[index].sql("snowflake").upper() if items else f"${index + 1}"))
            for index, field in enumerate(query.fields)
        ]
        limit = node.args.get("limit")
        empty = describe_only or (limit is not None and limit.text("expression") == "0")
        return Result(fields, [] if empty else results.fetch(query, scope.context).rows)

    def _execute(self, node: exp.Expr, sql: str, scope: Scope) -> Result:
        kind = node.text("kind").upper()
        if type(node) in _CHANGES:
            return _CHANGES[type(node)](node, scope)
        if type(node) in _DEFINITIONS and kind in ("TABLE", "VIEW"):
            node.meta["text"] = sql
            result = _DEFINITIONS[type(node)](node, scope)
            if (properties := node.args.get("properties")) and properties.find(exp.TemporaryProperty):
                self._temporary.add(definitions.target_of(node, scope))
            return result
        if isinstance(node, exp.Copy):
            return loading.copy_into(node, scope, self.connection)
        if isinstance(node, exp.Transaction | exp.Commit | exp.Rollback | exp.Grant | exp.Revoke):
            return status()
        command = f"{node.this} {node.text('expression').strip()}" if isinstance(node, exp.Command) else ""
        if _COMMENTS_OR_RECLUSTERS.match(command):
            return status()
        if shown := _SHOW_PARAMETER.match(command):
            name = shown[1].upper()
            return Result([Field("key", TEXT), Field("value", TEXT)], [[name, str(self.parameters.get(name, ""))]])
        if isinstance(node, exp.Alter) and kind == "SESSION":
            return self._alter_session(node)
        if isinstance(node, exp.Describe) and kind in ("TABLE", "VIEW"):
            return metadata.describe_relation(changes.target(node, scope))
        if isinstance(node, exp.Show) and node.name.upper() == "COLUMNS":
            return metadata.show_columns(node, self._within(node, scope))
        if isinstance(node, exp.Show) and node.name.upper() in ("TABLES", "VIEWS") and node.args.get("scope"):
            return metadata.show_relations(node, self._within(node, scope), scope.context)
        return self._delegate(node, sql)

    def _alter_session(self, node: exp.Expr) -> Result:
        for unset in node.find_all(exp.SetItem):
            if isinstance(unset.this, exp.Identifier):
                self.parameters.pop(name_of(unset.this), None)
        for setting in node.find_all(exp.EQ):
            name, value = name_of(setting.this), setting.expression.this
            if name == "TIMEZONE" and value not in ("UTC", "Etc/UTC"):
                raise unsupported("a session time zone other than UTC")
            self.parameters[name] = int(value) if setting.expression.is_int else value
        return status()

    def _within(self, node: exp.Expr, scope: Scope) -> list[Relation]:
        """What the IN of a SHOW takes in."""
        within, level = node.args.get("scope"), node.text("scope_kind").upper()
        prefix = tuple(map(name_of, within.parts)) if within else ()
        if within and level in ("TABLE", "VIEW"):
            prefix = scope.context.qualify(within)
        elif level == "SCHEMA" and len(prefix) == 1:
            prefix = (scope.context.database or "", *prefix)
        return [found for name, found in self._catalog.relations.items() if name[: len(prefix)] == prefix]

    def _delegate(self, node: exp.Expr, sql: str) -> Result:
        self._catalog.uploads.clear()
        container = node.text("kind").upper() in ("SCHEMA", "DATABASE")
        if container and node.args.get("replace") and node.text("kind").upper() == "SCHEMA":
            self._duck.execute(f"DROP SCHEMA IF EXISTS {identifier(*map(name_of, node.this.parts))} CASCADE")
        cursor: Any = self.connection.cursor().execute(sql, server=True)
        self.connection.results_cache.clear()
        if container and (isinstance(node, exp.Drop) or node.args.get("replace")):
            self._catalog.reload(self._duck)
        return _from_arrow(cursor._arrow_table)  # noqa: SLF001


def _totals(batch: Sequence[Result]) -> Result:
    if len(batch) == 1:
        return batch[0]
    columns = zip(*(result.rows[0] for result in batch), strict=True)
    return Result(batch[0].fields, [[str(sum(int(count or 0) for count in column)) for column in columns]])


def _from_arrow(table: pa.Table) -> Result:
    def text(cell: object) -> str | None:
        return None if cell is None else f"{cell.timestamp():.9f}" if isinstance(cell, datetime) else str(cell)

    fields = [
        Field(
            column.name,
            TIMESTAMP_LTZ
            if pa.types.is_timestamp(column.type)
            else COUNT
            if pa.types.is_integer(column.type)
            else TEXT,
        )
        for column in table.schema
    ]
    return Result(
        fields, list(zip(*([text(cell) for cell in column.to_pylist()] for column in table.columns), strict=True))
    )
