"""COPY INTO a table, from CSV files in one of fakesnow's stages."""

import csv
import glob
import gzip
import re
from pathlib import Path
from typing import Any

from fakesnow.conn import FakeSnowflakeConnection
from fakesnow.copy_into import stage_url_from_var
from fakesnow.transforms import stage
from fakesnow.transforms.file_format import lookup_file_format
from fakesnow.transforms.options import parse_options
from sqlglot import exp

from .casts import parse
from .catalog import Field
from .changes import insert_rows, listed_fields, target
from .datatypes import COUNT, MAX_LENGTH, TEXT, TIMESTAMPS, Kind
from .errors import unsupported
from .expressions import translate
from .parsing import name_of
from .results import Result, status
from .scopes import Column, Query, Scope
from .sources import select
from .values import Value, quote

_DEFAULTS: dict[str, Any] = {
    "SKIP_HEADER": 0,
    "FIELD_DELIMITER": ",",
    "FIELD_OPTIONALLY_ENCLOSED_BY": "NONE",
    "NULL_IF": ["\\N"],
    "EMPTY_FIELD_AS_NULL": True,
    "COMPRESSION": "AUTO",
    **dict.fromkeys(("BINARY_FORMAT", "DATE_FORMAT", "TIME_FORMAT", "TIMESTAMP_FORMAT"), "AUTO"),
}
# Options that are emulated for these values only.
_FIXED = {
    "TYPE": ["CSV"],
    "ON_ERROR": ["ABORT_STATEMENT"],
    "ENCODING": ["UTF8", "UTF-8"],
    "RECORD_DELIMITER": ["\n", "\r\n"],
    **{name: ["NONE"] for name in ("ESCAPE", "ESCAPE_UNENCLOSED_FIELD")},
    **{name: ["TRUE"] for name in ("MULTI_LINE", "ERROR_ON_COLUMN_COUNT_MISMATCH", "SKIP_BYTE_ORDER_MARK")},
    **{name: ["FALSE"] for name in ("TRIM_SPACE", "SKIP_BLANK_LINES", "TRUNCATECOLUMNS", "REPLACE_INVALID_CHARACTERS")},
}
_SELECTIONS = ("FORCE", "PURGE", "FILES", "PATTERN")
_LONGEST_RECORD = 4 * MAX_LENGTH
_SMALL_FILE = 1 << 18
_REPORT = [Field("file", TEXT), Field("status", TEXT)]
_REPORT += [Field(title, COUNT) for title in ("rows_parsed", "rows_loaded", "error_limit", "errors_seen")]


def copy_into(node: exp.Expr, scope: Scope, session: FakeSnowflakeConnection) -> Result:
    context, relation, origin = scope.context, target(node, scope), node.args["files"][0]
    fields, options = listed_fields(relation, node.this.expressions), _options(node, scope)
    transform = origin.this if isinstance(origin, exp.Subquery) else None
    place = transform.args["from_"].this if transform else origin
    if not place.name.startswith("@"):
        raise unsupported("COPY other than from a stage")
    table = exp.table_(relation.name.table, relation.name.schema, relation.name.database)
    prefix = stage_url_from_var(
        place.name[1:], context.duck, context.database, context.schema, session.table_stages, table
    )
    files = [file for file in _files(prefix, options) if options.get("FORCE") or _version(file) not in relation.loaded]
    report = []
    with context.transaction():
        for file in files:
            rows = _read(file, _width(file, options) if transform else len(fields), options)
            source = context.derive(
                f"({rows.sql})", rows.fields, name_of(place.args["alias"].this) if place.alias else ""
            )
            if transform:
                cells = [translate(item.unalias(), scope.child(source.columns)) for item in transform.expressions]
            else:
                cells = [column.value for column in source.columns]
            outputs = [Column("", _formatted(cell, field, options)) for cell, field in zip(cells, fields, strict=True)]
            count = str(insert_rows(relation, fields, select(outputs, f"FROM {source.sql}"), scope))
            report.append([stage.internal_file_name(str(file)), "LOADED", count, count, "1", "0"])
    for file in files:
        relation.loaded.add(_version(file))
        if options.get("PURGE"):
            file.unlink()
    return Result(_REPORT, report) if report else status("Copy executed with 0 files processed.")


def _options(node: exp.Expr, scope: Scope) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for parameter in node.args.get("params") or []:
        name = parameter.name.upper()
        if name == "FILE_FORMAT":
            options |= parse_options(parameter.expressions)
        elif name == "FILES":
            options[name] = [literal.name for literal in parameter.find_all(exp.Literal)]
        else:
            options[name] = parameter.expression.this if parameter.expression else True
    if named := options.pop("FORMAT_NAME", None):
        options = (
            lookup_file_format(scope.context.duck, str(named), scope.context.database, scope.context.schema) | options
        )
    for name, value in options.items():
        if name not in _DEFAULTS and name not in _SELECTIONS and str(value).upper() not in _FIXED.get(name, []):
            raise unsupported(f"COPY with {name} = {value}")
    return _DEFAULTS | options


def _files(prefix: str, options: dict[str, Any]) -> list[Path]:
    if "FILES" in options:
        return [Path(prefix, name) for name in options["FILES"]]
    folder = Path(prefix) if prefix.endswith("/") else Path(prefix).parent
    start = "" if prefix.endswith("/") else Path(prefix).name
    return sorted(
        file
        for file in folder.rglob("*")
        if file.is_file()
        and file.relative_to(folder).as_posix().startswith(start)
        and re.fullmatch(options.get("PATTERN", ".*"), stage.internal_file_name(str(file)))
    )


def _version(file: Path) -> tuple[str, int]:
    return str(file), file.stat().st_mtime_ns


def _enclosure(options: dict[str, Any]) -> str:
    enclosure = str(options["FIELD_OPTIONALLY_ENCLOSED_BY"])
    return "" if enclosure.upper() == "NONE" else enclosure


def _width(file: Path, options: dict[str, Any]) -> int:
    csv.field_size_limit(_LONGEST_RECORD)
    with (gzip.open if file.suffix == ".gz" else open)(file, "rt", encoding="utf-8", newline="") as lines:
        records = csv.reader(lines, delimiter=options["FIELD_DELIMITER"], quotechar=_enclosure(options) or None)
        return max(1, len(next(records, [])))


def _read(file: Path, width: int, options: dict[str, Any]) -> Query:
    enclosure = quote(_enclosure(options))
    columns = ", ".join(f"c{index}: 'VARCHAR'" for index in range(width))
    # DuckDB takes longer to set up a large buffer than to read a small file.
    with (gzip.open if file.suffix == ".gz" else open)(file, "rb") as content:
        room = _SMALL_FILE if len(content.read(_SMALL_FILE // 2)) < _SMALL_FILE // 2 else _LONGEST_RECORD
    reader = (
        f"read_csv({quote(glob.escape(str(file)))}, auto_detect = false, header = false, columns = {{{columns}}},"
        f" skip = {int(options['SKIP_HEADER'])}, delim = {quote(options['FIELD_DELIMITER'])}, quote = {enclosure},"
        f" escape = {enclosure}, allow_quoted_nulls = false, max_line_size = {room},"
        f" buffer_size = {room}, parallel = false)"
    )
    markers = options["NULL_IF"] if isinstance(options["NULL_IF"], list) else [options["NULL_IF"]]
    cell = "c{0}" if options["EMPTY_FIELD_AS_NULL"] else "coalesce(c{0}, '')"
    cells = [cell.format(index) for index in range(width)]
    for marker in markers:
        cells = [f"nullif({cell}, {quote(str(marker))})" for cell in cells]
    return Query(f"SELECT {', '.join(cells)} FROM {reader}", [Field("", TEXT)] * width)


def _formatted(cell: Value, field: Field, options: dict[str, Any]) -> Value:
    model = options.get(f"{'TIMESTAMP' if field.type.kind in TIMESTAMPS else field.type.kind.name}_FORMAT")
    return parse(cell, field.type, model) if model and cell.kind is Kind.TEXT else cell
