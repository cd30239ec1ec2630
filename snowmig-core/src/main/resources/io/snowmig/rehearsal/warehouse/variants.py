"""Semi-structured values, which are held as JSON."""

import json
import re

from .callbacks import callback
from .calls import Call, function, template
from .casts import as_integer, cast
from .datatypes import ARRAY, BOOLEAN, COUNT, INTEGER, OBJECT, TEXT, VARIANT, Kind
from .values import Value, let

_STEP = re.compile(r"""\[(\d+)\]|\['([^']*)'\]|\[?"([^"]*)"\]?|([^.:\[]+)""")
_TYPE_NAME = (
    "CASE json_type({0}) WHEN 'NULL' THEN 'NULL_VALUE' WHEN 'BIGINT' THEN 'INTEGER' WHEN 'UBIGINT' THEN 'INTEGER'"
    " WHEN 'DOUBLE' THEN IF(contains(lower({0}), 'e'), 'DOUBLE', 'DECIMAL') ELSE json_type({0}) END"
)


def elements(array: str) -> str:
    return f"json_extract({array}, '$[*]')"


def _variants(call: Call) -> list[str]:
    return [cast(argument, VARIANT).sql for argument in call.arguments]


@function("ARRAY_CONSTRUCT ARRAY_CONSTRUCT_COMPACT")
def _array(call: Call) -> Value:
    items = f"CAST([{', '.join(_variants(call))}] AS JSON[])"
    if call.name.endswith("COMPACT"):
        items = f"list_filter({items}, lambda _item: _item IS NOT NULL)"
    return Value(f"to_json({items})", ARRAY)


@function("OBJECT_CONSTRUCT OBJECT_CONSTRUCT_KEEP_NULL")
def _object(call: Call) -> Value:
    values = _variants(call)
    pairs = ", ".join(
        f"{{'key': {call.text(index)}, 'value': {values[index + 1]}}}" for index in range(0, len(call), 2)
    )
    kept = "_pair['key'] IS NOT NULL" + ("" if call.name.endswith("NULL") else " AND _pair['value'] IS NOT NULL")
    entries = f"list_filter(CAST([{pairs}] AS STRUCT(key VARCHAR, value JSON)[]), lambda _pair: {kept})"
    return Value(f"to_json(map_from_entries(list_sort({entries})))", OBJECT)


@function("GET")
def get(call: Call) -> Value:
    if call[1].kind is Kind.TEXT:
        path = f"""'$."' || replace(replace({call[1].sql}, '\\', '\\\\'), '"', '\\"') || '"'"""
    else:
        path = f"'$[' || {as_integer(call[1])} || ']'"
    return Value(f"json_extract({call[0].sql}, {path})", VARIANT)


@callback
def _key_in_any_case(keys: str, wanted: str) -> str | None:
    names: list[str] = json.loads(keys)
    return wanted if wanted in names else next((name for name in names if name.lower() == wanted.lower()), None)


@function("GET_IGNORE_CASE")
def _get_ignore_case(call: Call) -> Value:
    def member(owner: str) -> str:
        key = _key_in_any_case(f"CAST(to_json(json_keys({owner})) AS VARCHAR)", call.text(1))
        return get(Call("GET", [Value(owner, VARIANT), Value(key, TEXT)])).sql

    return Value(let(member, cast(call[0], VARIANT).sql), VARIANT)


@callback
def _json_path(path: str) -> str:
    steps = _STEP.findall(path)
    return "$" + "".join(f"[{index}]" if index else f'."{"".join(spellings)}"' for index, *spellings in steps)


@function("GET_PATH")
def _get_path(call: Call) -> Value:
    return Value(f"json_extract({cast(call[0], VARIANT).sql}, {_json_path(call.text(1))})", VARIANT)


@function("JSON_EXTRACT_PATH_TEXT")
def _path_text(call: Call) -> Value:
    return Value(f"json_extract_string({call.text(0)}, {_json_path(call.text(1))})", TEXT)


@function("TRANSFORM FILTER")
def _higher_order(call: Call) -> Value:
    # Without the cast, a constant NULL is no list to DuckDB.
    items = f"CAST({elements(cast(call[0], ARRAY).sql)} AS JSON[])"
    return Value(f"to_json(list_{call.name}({items}, {call[1].sql}))", ARRAY)


@function("ARRAY_TO_STRING")
def _join(call: Call) -> Value:
    texts = f"CAST(json_extract_string({cast(call[0], ARRAY).sql}, '$[*]') AS VARCHAR[])"
    items = f"CAST(list_transform({texts}, lambda _item: coalesce(_item, '')) AS VARCHAR[])"
    # DuckDB's own joining takes only a constant separator.
    sql = (
        "CASE WHEN {1} IS NULL THEN NULL WHEN len({0}) = 0 THEN ''"
        " ELSE list_reduce({0}, lambda _text, _item: _text || {1} || _item) END"
    )
    return Value(let(sql.format, items, call.text(1)), TEXT)


template("PARSE_JSON", [TEXT], VARIANT, "json(nullif(trim({0}), ''))")
template("TRY_PARSE_JSON", [TEXT, TEXT], VARIANT, "CASE WHEN json_valid({0}) THEN json({0}) END", ["'s'"])
template("CHECK_JSON", [TEXT], TEXT, "CASE WHEN trim({0}) <> '' AND NOT json_valid({0}) THEN 'invalid JSON' END")
template("TO_JSON", [VARIANT], TEXT, "CAST({0} AS VARCHAR)")
template("TYPEOF", [VARIANT], TEXT, _TYPE_NAME)
template("STRIP_NULL_VALUE", [VARIANT], VARIANT, "CASE WHEN json_type({0}) <> 'NULL' THEN {0} END")
template("ARRAY_SIZE", [VARIANT], COUNT, "CASE WHEN json_type({0}) = 'ARRAY' THEN json_array_length({0}) END")
template("ARRAY_CONTAINS", [VARIANT, ARRAY], BOOLEAN, f"list_contains({elements('{1}')}, {{0}})")
template("ARRAY_CAT", [ARRAY, ARRAY], ARRAY, f"to_json({elements('{0}')} || {elements('{1}')})")
template("ARRAY_APPEND", [ARRAY, VARIANT], ARRAY, f"to_json({elements('{0}')} || [{{1}}])")
template("ARRAY_GENERATE_RANGE", [INTEGER, INTEGER, INTEGER], ARRAY, "to_json(range({0}, {1}, {2}))", ["1"])
template("OBJECT_KEYS", [VARIANT], ARRAY, "to_json(list_sort(json_keys({0})))")
template(
    "SPLIT",
    [TEXT, TEXT],
    ARRAY,
    "CASE WHEN {0} || {1} IS NOT NULL THEN to_json(IF({1} = '', [{0}], string_split({0}, {1}))) END",
)
for _name in ("OBJECT", "ARRAY", "BOOLEAN", "VARCHAR", "INTEGER", "NULL_VALUE"):
    template(f"IS_{_name}", [VARIANT], BOOLEAN, f"{_TYPE_NAME} = '{_name}'")
