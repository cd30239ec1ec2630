"""Functions that rearrange an array. Snowflake leaves the order of some results open; here it is that of the input."""

import json
from collections.abc import Sequence
from decimal import Decimal

from .callbacks import callback
from .calls import FUNCTIONS, Call, function, template
from .casts import cast
from .datatypes import ARRAY, BOOLEAN, INTEGER, OBJECT, TEXT, VARIANT
from .values import NULL, Value
from .variants import elements

_FIRST = elements("{0}")
_SECOND = elements("{1}")
_PRESENT = "_item IS NOT NULL AND json_type(_item) <> 'NULL'"
_UP_TO_HERE = f"len(list_filter(list_slice({_FIRST}, 1, _place), lambda _other: _other = _item))"
_IN_SECOND = f"len(list_filter({_SECOND}, lambda _other: _other = _item))"


def constant(kind: str, parts: Sequence[Value]) -> Value:
    """An ARRAY or OBJECT that is written in brackets or braces."""
    return FUNCTIONS[f"{kind}_CONSTRUCT"](Call(f"{kind}_CONSTRUCT", list(parts)))


def _kept(condition: str) -> str:
    return f"to_json(list_filter({_FIRST}, lambda _item, _place: {condition}))"


def _offset(bound: str) -> str:
    return f"IF({bound} < 0, json_array_length({{0}}) + {bound}, {bound})"


template("ARRAY_COMPACT", [ARRAY], ARRAY, _kept(_PRESENT))
template("ARRAY_DISTINCT", [ARRAY], ARRAY, _kept(f"{_UP_TO_HERE} = 1"))
template("ARRAY_REVERSE", [ARRAY], ARRAY, f"CASE WHEN {{0}} IS NOT NULL THEN to_json(list_reverse({_FIRST})) END")
for _name, _comparison in (("ARRAY_EXCEPT", ">"), ("ARRAY_INTERSECTION", "<=")):
    _rest = _kept(f"{_UP_TO_HERE} {_comparison} {_IN_SECOND}")
    template(_name, [ARRAY, ARRAY], ARRAY, f"CASE WHEN {{1}} IS NOT NULL THEN {_rest} END")
template("ARRAY_REMOVE", [ARRAY, VARIANT], ARRAY, f"CASE WHEN {{1}} IS NOT NULL THEN {_kept('_item <> {1}')} END")
template("ARRAY_PREPEND", [ARRAY, VARIANT], ARRAY, f"CASE WHEN {{0}} IS NOT NULL THEN to_json([{{1}}] || {_FIRST}) END")
_slice = _kept(f"_place > {_offset('{1}')} AND _place <= {_offset('{2}')}")
template("ARRAY_SLICE", [ARRAY, INTEGER, INTEGER], ARRAY, f"CASE WHEN {{1}} + {{2}} IS NOT NULL THEN {_slice} END")
template("ARRAY_POSITION", [VARIANT, ARRAY], INTEGER, f"list_position({_SECOND}, {{0}}) - 1")
template("ARRAYS_OVERLAP", [ARRAY, ARRAY], BOOLEAN, f"list_has_any({_FIRST}, {_SECOND})")
template("AS_ARRAY", [VARIANT], ARRAY, "CASE WHEN json_type({0}) = 'ARRAY' THEN {0} END")
template("AS_OBJECT", [VARIANT], OBJECT, "CASE WHEN json_type({0}) = 'OBJECT' THEN {0} END")


@callback
def _sorted_array(array: str, ascending: bool, nulls_first: bool) -> str:
    items = json.loads(array, parse_float=Decimal)
    present = sorted((item for item in items if item is not None), reverse=not ascending)
    missing = [None] * (len(items) - len(present))
    ordered = missing + present if nulls_first else present + missing
    return "[" + ",".join(str(item) if isinstance(item, Decimal) else json.dumps(item) for item in ordered) + "]"


@function("ARRAY_SORT")
def _sort(call: Call) -> Value:
    ascending = call[1].sql if len(call) > 1 else "true"
    nulls_first = call[2].sql if len(call) > 2 else f"NOT {ascending}"
    array = f"CAST({cast(call[0], ARRAY).sql} AS VARCHAR)"
    return Value(f"json({_sorted_array(array, ascending, nulls_first)})", ARRAY)


for _name, _ascending in (("ARRAY_MIN", "true"), ("ARRAY_MAX", "false")):
    _sorted = _sorted_array("CAST({0} AS VARCHAR)", _ascending, "false")
    template(_name, [ARRAY], VARIANT, f"nullif(json_extract({_sorted}, 0), 'null')")


def _changed(name: str, value: str) -> str:
    """A map of {0}'s members, with one in place of any of its name. NULL leaves that out."""
    others = f"list_filter(map_entries(CAST({{0}} AS MAP(VARCHAR, JSON))), lambda _pair: _pair['key'] <> {name})"
    member = "struct_pack(key := _pair['key'], value := coalesce(_pair['value'], 'null'))"
    kept = f"list_transform({others}, lambda _pair: {member})"
    added = f"IF({value} IS NULL, [], [struct_pack(key := {name}, value := {value})])"
    return f"to_json(map_from_entries(list_sort({kept} || {added})))"


template("OBJECT_INSERT", [OBJECT, TEXT, VARIANT, BOOLEAN], OBJECT, _changed("{1}", "{2}"), ["false"])


@function("OBJECT_DELETE")
def _delete(call: Call) -> Value:
    result = call[0]
    for name in call.arguments[1:]:
        result = FUNCTIONS["OBJECT_INSERT"](Call("OBJECT_INSERT", [result, name, NULL]))
    return result
