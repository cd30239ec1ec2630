"""Arithmetic: exact for NUMBER, by Snowflake's rules of scale, and plain IEEE for FLOAT."""

from . import datatypes
from .calls import Call, function, template
from .casts import as_numeric, cast, scaled, unscaled
from .datatypes import FLOAT, INTEGER, MAX_PRECISION, Kind, number
from .values import Value, let, number_constant, stored

_SCALE_THRESHOLD = 12
_DIGITS_IN_64_BITS = 18
_ROUNDED = "{0} // {1} + IF(abs({0} % {1}) >= abs({1}) - abs({0} % {1}), sign({0}) * sign({1}), 0)"
# How many whole units {1} an integer {0} becomes.
_ROUNDINGS = {
    "HALF_AWAY_FROM_ZERO": _ROUNDED,
    "HALF_TO_EVEN": "{0} // {1} + IF(abs({0} % {1}) + abs({0} // {1} % 2) > {1} - abs({0} % {1}), sign({0}), 0)",
    "TRUNC": "{0} // {1}",
    "FLOOR": "{0} // {1} - IF({0} % {1} < 0, 1, 0)",
    "CEIL": "{0} // {1} + IF({0} % {1} > 0, 1, 0)",
}


def operate(operator: str, left: Value, right: Value) -> Value:
    left, right = as_numeric(left), as_numeric(right)
    if Kind.FLOAT in (left.kind, right.kind):
        operands = cast(left, FLOAT).sql, cast(right, FLOAT).sql
        if operator in "/%":
            return Value(_dividing(f"{{0}} {operator} {{1}}", *operands), FLOAT)
        return Value(f"({operands[0]} {operator} {operands[1]})", FLOAT)
    if operator == "*":
        return _multiply(left, right)
    if operator == "/":
        return divide(left, right, max(left.type.scale, min(left.type.scale + 6, _SCALE_THRESHOLD)))
    shared = datatypes.common((left.type, right.type))
    if operator == "%":
        return stored(_remainder(cast(left, shared), cast(right, shared), right.constant), shared)
    result = number(shared.leading + 1, shared.scale)
    return stored(f"{cast(left, result).sql} {operator} {cast(right, result).sql}", result)


def _remainder(dividend: Value, divisor: Value, constant: str | None) -> str:
    if dividend.type.scale or not constant or not 0 < int(constant) < 10**_DIGITS_IN_64_BITS:
        return _dividing("{0} % {1}", dividend.sql, divisor.sql)
    if dividend.type.size <= _DIGITS_IN_64_BITS:
        return f"{dividend.sql} % {divisor.sql}"
    # DuckDB is very slow to divide a decimal of 128 bits, or to cast it to an integer. Most values fit 64.
    short = f"CAST({{0}} AS DECIMAL(18,0)) % {constant}"
    unsigned = f"CAST(CAST({{0}} AS VARCHAR) AS UBIGINT) % {constant}"
    sql = (
        f"CASE WHEN abs({{0}}) < {10**_DIGITS_IN_64_BITS} THEN CAST({short} AS BIGINT)"
        f" WHEN {{0}} BETWEEN 0 AND {2**64 - 1} THEN CAST({unsigned} AS BIGINT)"
        f" ELSE CAST({{0}} % {divisor.sql} AS BIGINT) END"
    )
    return let(sql.format, dividend.sql)


def _dividing(sql: str, dividend: str, divisor: str) -> str:
    guarded = f"CASE WHEN {{1}} = 0 AND {{0}} IS NOT NULL THEN error('Division by zero') ELSE {sql} END"
    return let(guarded.format, dividend, divisor)


def _multiply(left: Value, right: Value) -> Value:
    full_scale = left.type.scale + right.type.scale
    scale = min(full_scale, max(left.type.scale, right.type.scale, _SCALE_THRESHOLD))
    result = number(left.type.leading + right.type.leading, scale)
    if scale < full_scale:
        product = f"({unscaled(left)} * {unscaled(right)})"
        return scaled(let(_ROUNDED.format, product, str(10 ** (full_scale - scale))), result)
    # DuckDB does not widen a product of two 64-bit numbers.
    if result.size > _DIGITS_IN_64_BITS:
        left = cast(left, number(MAX_PRECISION, left.type.scale))
    return stored(f"{left.sql} * {right.sql}", result)


def divide(left: Value, right: Value, scale: int) -> Value:
    shift = scale - left.type.scale + right.type.scale
    dividend = f"({unscaled(left)} * CAST('{10**shift}' AS HUGEINT))" if shift else unscaled(left)
    return scaled(_dividing(_ROUNDED, dividend, unscaled(right)), number(left.type.leading + right.type.scale, scale))


def negate(value: Value) -> Value:
    value = as_numeric(value)
    if value.constant is not None and not value.constant.startswith("-"):
        return number_constant(f"-{value.constant}")
    return Value(f"(- {value.sql})", value.type)


@function("MOD")
def _mod(call: Call) -> Value:
    return operate("%", call[0], call[1])


@function("DIV0 DIV0NULL")
def _divide_or_zero(call: Call) -> Value:
    dividend, divisor = as_numeric(call[0]), as_numeric(call[1])
    quotient = operate("/", dividend, divisor)
    tested = f"coalesce({divisor.sql}, 0)" if call.name == "DIV0NULL" else divisor.sql
    return stored(f"IF({tested} = 0 AND {dividend.sql} IS NOT NULL, 0, {quotient.sql})", quotient.type)


@function("ROUND CEIL FLOOR TRUNCATE")
def round_number(call: Call) -> Value:
    value = as_numeric(call[0])
    mode = call.constant(2, "HALF_AWAY_FROM_ZERO").upper() if call.name == "ROUND" else call.name[:5]
    if value.kind is Kind.FLOAT:
        return _round_float(call, value, "round" if call.name == "ROUND" else mode)
    scale, leading = value.type.scale, value.type.leading + 1
    rounding = _ROUNDINGS[mode]
    places = int(call.constant(1, "0")) if len(call) == 1 or (call[1].constant or "").lstrip("-").isdigit() else None
    if places is None:
        unit = f"CAST('1' || repeat('0', {scale} - {call.integer(1)}) AS HUGEINT)"
        return scaled(let(f"({rounding}) * {{1}}".format, unscaled(value), unit), number(leading, scale))
    if places >= scale:
        return value
    units = let(rounding.format, unscaled(value), str(10 ** min(MAX_PRECISION, scale - places)))
    if places < 0:
        return stored(f"{units} * {10 ** min(MAX_PRECISION, -places)}", number(max(leading, 1 - places)))
    return scaled(units, number(leading, places))


def _round_float(call: Call, value: Value, rounding: str) -> Value:
    if len(call) == 1:
        return Value(f"{rounding}({value.sql})", FLOAT)
    sql = (
        f"CASE WHEN {{1}} < 0 THEN {rounding}({{0}} / pow(10, -{{1}})) * pow(10, -{{1}})"
        f" WHEN abs({{0}} * pow(10, {{1}})) >= pow(2, 53) THEN {{0}}"
        f" ELSE {rounding}({{0}} * pow(10, {{1}})) / pow(10, {{1}}) END"
    )
    return Value(let(sql.format, value.sql, call.integer(1)), FLOAT)


@function("ABS")
def _absolute(call: Call) -> Value:
    value = as_numeric(call[0])
    return Value(f"abs({value.sql})", value.type)


@function("SIGN")
def _sign(call: Call) -> Value:
    value = as_numeric(call[0])
    return stored(f"sign({value.sql})", FLOAT if value.kind is Kind.FLOAT else number(2))


_BITWISE = {
    "BITAND": "{0} & {1}",
    "BITOR": "{0} | {1}",
    "BITXOR": "xor({0}, {1})",
    "BITNOT": "-1 - {0}",
    "BITSHIFTLEFT": "{0} * (CAST(1 AS HUGEINT) << {1})",
    "BITSHIFTRIGHT": "IF({0} < 0, -1 - ((-1 - {0}) >> {1}), {0} >> {1})",
}


@function(" ".join(_BITWISE))
def _bitwise(call: Call) -> Value:
    operands = (unscaled(cast(argument, INTEGER)) for argument in call.arguments)
    return stored(let(_BITWISE[call.name].format, *operands), INTEGER)


for _name in "SQRT CBRT EXP LN SIN COS TAN COT ASIN ACOS ATAN SINH COSH TANH DEGREES RADIANS".split():
    template(_name, [FLOAT], FLOAT, f"{_name}({{0}})")
template("POWER POW", [FLOAT, FLOAT], FLOAT, "pow({0}, {1})")
template("ATAN2", [FLOAT, FLOAT], FLOAT, "atan2({0}, {1})")
template("LOG", [FLOAT, FLOAT], FLOAT, "log({0}, {1})")
template("SQUARE", [FLOAT], FLOAT, "{0} * {0}")
template("PI", [], FLOAT, "pi()")
template("RANDOM", [], number(19), "CAST((random() - 0.5) * 1.8e19 AS BIGINT)")
template("SEQ4 SEQ8", [], number(19), "row_number() OVER () - 1")
