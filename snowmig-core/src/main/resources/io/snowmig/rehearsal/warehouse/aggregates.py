"""Aggregate and window functions."""

from dataclasses import replace

from . import arithmetic
from .calls import Call, function
from .casts import as_numeric, cast, unified
from .comparison import condition, key
from .datatypes import ARRAY, BOOLEAN, COUNT, FLOAT, INTEGER, MAX_PRECISION, OBJECT, VARIANT, Kind, number
from .errors import invalid
from .strings import hash_values
from .values import NULL, Value, let, quote, stored

_WHOLE_PARTITION = "ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING"


def _apply(call: Call, name: str, *operands: str, where: str = "") -> str:
    """DuckDB's function, with the call's DISTINCT, order and window."""
    inside = ("DISTINCT " if call.distinct else "") + ", ".join(operands)
    if call.within_group:
        inside += " ORDER BY " + ", ".join(f"{key(value)} {direction}" for value, direction in call.within_group)
    sql = f"{name}({inside}{' IGNORE NULLS' if call.ignore_nulls else ''})"
    sql += f" FILTER (WHERE {where})" if where else ""
    return sql if call.window is None else f"{sql} OVER ({call.window})"


@function("COUNT APPROX_COUNT_DISTINCT", aggregate=True)
def _count(call: Call) -> Value:
    call = call if call.name == "COUNT" else replace(call, distinct=True)
    if len(call) <= 1:
        return stored(_apply(call, "count", key(call[0]) if len(call) else "*"), COUNT)
    present = " AND ".join(f"{argument.sql} IS NOT NULL" for argument in call.arguments)
    return stored(_apply(call, "count", f"row({', '.join(map(key, call.arguments))})", where=present), COUNT)


@function("COUNT_IF", aggregate=True)
def _count_if(call: Call) -> Value:
    return stored(_apply(call, "count", f"nullif({condition(call[0])}, false)"), COUNT)


@function("SUM", aggregate=True)
def _sum(call: Call) -> Value:
    value = as_numeric(call[0])
    result = FLOAT if value.kind is Kind.FLOAT else number(value.type.leading + 12, value.type.scale)
    return stored(_apply(call, "sum", value.sql), result)


@function("AVG", aggregate=True)
def _average(call: Call) -> Value:
    total = _sum(call)
    count = stored(f"nullif({_apply(call, 'count', as_numeric(call[0]).sql)}, 0)", COUNT)
    if total.kind is Kind.FLOAT or call.window is None:
        return arithmetic.operate("/", total, count)
    # Over a window, the documented examples gain three places, not six.
    return arithmetic.divide(total, count, min(total.type.scale + 3, MAX_PRECISION - 1))


@function("MIN MAX", aggregate=True)
def _extreme(call: Call) -> Value:
    value = call[0]
    if key(value) == value.sql:
        return Value(_apply(call, call.name, value.sql), value.type)
    return Value(_apply(call, f"arg_{call.name}", value.sql, key(value)), value.type)


@function("MIN_BY MAX_BY", aggregate=True)
def _extreme_by(call: Call) -> Value:
    if len(call) > 2:
        return Value(
            f"to_json({_apply(call, call.name, cast(call[0], VARIANT).sql, key(call[1]), call.integer(2))})", ARRAY
        )
    # In a structure, since DuckDB's functions pass some decimals through doubles, and skip NULLs.
    chosen = _apply(
        call, call.name, f"{{'value': {call[0].sql}}}", f"{{'key': {key(call[1])}}}", where=f"{call[1].sql} IS NOT NULL"
    )
    return Value(f"({chosen})['value']", call[0].type)


@function("ANY_VALUE MODE", aggregate=True)
def _one_of(call: Call) -> Value:
    return Value(_apply(call, call.name, call[0].sql), call[0].type)


_LOGICAL = {"BOOLAND_AGG": "bool_and", "BOOLOR_AGG": "bool_or"}


@function(" ".join(_LOGICAL), aggregate=True)
def _logical(call: Call) -> Value:
    return Value(_apply(call, _LOGICAL[call.name], condition(call[0])), BOOLEAN)


@function("BITAND_AGG BITOR_AGG BITXOR_AGG", aggregate=True)
def _bitwise(call: Call) -> Value:
    name = f"bit_{call.name.removeprefix('BIT').removesuffix('_AGG')}"
    return stored(_apply(call, name, f"CAST({cast(call[0], INTEGER).sql} AS HUGEINT)"), INTEGER)


@function("STDDEV STDDEV_SAMP STDDEV_POP VARIANCE VAR_SAMP VAR_POP VARIANCE_SAMP VARIANCE_POP", aggregate=True)
@function("CORR COVAR_POP COVAR_SAMP", aggregate=True)
def _statistic(call: Call) -> Value:
    name = call.name.replace("VARIANCE_", "VAR_")
    return Value(_apply(call, name, *(cast(argument, FLOAT).sql for argument in call.arguments)), FLOAT)


def _collect(call: Call, item: str) -> str:
    """The items that are not NULL, as a list. DuckDB cannot drop duplicates and sort by another key at once."""
    items = _apply(replace(call, distinct=False), "list", item, where=f"{call[0].sql} IS NOT NULL")
    if call.distinct:
        items = let("list_filter({0}, lambda _item, _index: list_position({0}, _item) = _index)".format, items)
    return f"coalesce({items}, [])"


@function("LISTAGG", aggregate=True)
def _list(call: Call) -> Value:
    joined = f"list_aggregate({_collect(call, call.text(0))}, 'string_agg', {call.text(1, quote(''))})"
    return Value(f"coalesce({joined}, '')", call.text_type())


@function("ARRAY_AGG ARRAYAGG", aggregate=True)
def _array(call: Call) -> Value:
    return Value(f"to_json({_collect(call, cast(call[0], VARIANT).sql)})", ARRAY)


@function("HASH_AGG", aggregate=True)
def _hash(call: Call) -> Value:
    return stored(f"coalesce({_apply(call, 'sum', hash_values(call).sql)}, 0) % {2**63}", number(19))


@function("PERCENTILE_CONT PERCENTILE_DISC MEDIAN", aggregate=True)
def _percentile(call: Call) -> Value:
    value, direction = (call[0], "ASC") if call.name == "MEDIAN" else call.within_group[0]
    fraction = as_numeric(Value("0.5", number(1, 1)) if call.name == "MEDIAN" else call[0])
    value = as_numeric(value)
    items = _apply(replace(call, within_group=()), "list", value.sql, where=f"{value.sql} IS NOT NULL")
    ordered = f"list_sort({items}, '{direction.split()[0]}')"
    if call.name == "PERCENTILE_DISC":
        return Value(
            let("{0}[greatest(1, CAST(ceil({1} * len({0})) AS BIGINT))]".format, ordered, fraction.sql), value.type
        )
    scale = max(value.type.scale, min(value.type.scale + 3, 12))
    result = FLOAT if value.kind is Kind.FLOAT else number(value.type.leading, scale)

    def interpolate(values: str, share: str) -> str:
        position = arithmetic.operate("*", Value(share, fraction.type), stored(f"len({values}) - 1", COUNT))
        low, high = (
            Value(f"{values}[1 + CAST({side}({position.sql}) AS BIGINT)]", value.type) for side in ("floor", "ceil")
        )
        weight = stored(f"{position.sql} - floor({position.sql})", position.type)
        return cast(
            arithmetic.operate("+", low, arithmetic.operate("*", arithmetic.operate("-", high, low), weight)), result
        ).sql

    return Value(let(interpolate, ordered, fraction.sql), result)


@function("GROUPING GROUPING_ID", aggregate=True)
def _grouping(call: Call) -> Value:
    return stored(f"grouping({', '.join(map(key, call.arguments))})", COUNT)


def _in_order(call: Call) -> Call:
    if not call.ordered:
        raise invalid(f"Window function type [{call.name}] requires ORDER BY in window specification.", 2061, "42601")
    return call


@function("ROW_NUMBER RANK DENSE_RANK NTILE")
def _rank(call: Call) -> Value:
    return stored(_apply(_in_order(call), call.name, *map(call.integer, range(len(call)))), COUNT)


@function("PERCENT_RANK CUME_DIST")
def _relative_rank(call: Call) -> Value:
    return Value(_apply(_in_order(call), call.name), FLOAT)


@function("LAG LEAD")
def _neighbour(call: Call) -> Value:
    value, default = unified([call[0], call[2] if len(call) > 2 else NULL])
    return Value(_apply(_in_order(call), call.name, value.sql, call.integer(1, 1), default.sql), value.type)


@function("FIRST_VALUE LAST_VALUE NTH_VALUE")
def _positional(call: Call) -> Value:
    call = _in_order(call) if call.framed else replace(_in_order(call), window=f"{call.window} {_WHOLE_PARTITION}")
    return Value(_apply(call, call.name, call[0].sql, *map(call.integer, range(1, len(call)))), call[0].type)


@function("RATIO_TO_REPORT")
def _ratio(call: Call) -> Value:
    total = _sum(call)
    return arithmetic.operate("/", as_numeric(call[0]), Value(f"nullif({total.sql}, 0)", total.type))


@function("CONDITIONAL_TRUE_EVENT")
def _true_events(call: Call) -> Value:
    return _count_if(replace(_in_order(call), window=f"{call.window} ROWS UNBOUNDED PRECEDING"))


@function("OBJECT_AGG", aggregate=True)
def _object(call: Call) -> Value:
    pair = f"{{'key': {call.text(0)}, 'value': {cast(call[1], VARIANT).sql}}}"
    pairs = _apply(call, "list", pair, where=f"{call[0].sql} IS NOT NULL AND {call[1].sql} IS NOT NULL")
    return Value(f"to_json(map_from_entries(list_sort(coalesce({pairs}, []))))", OBJECT)
