"""Conversion from one type to another, asked for or implied."""

from collections.abc import Sequence
from dataclasses import replace

from . import datatypes, date_formats, instants, number_formats
from .datatypes import SEMI_STRUCTURED, TEMPORAL, TEXT, TIMESTAMP_TZ, TIMESTAMPS, Kind, Type
from .errors import SqlError, invalid, unsupported
from .values import Value, let, number_constant, quote, stored

_NUMERAL = r"\s*[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\s*"
_NOUNS = {Kind.NUMBER: "Numeric value", Kind.FLOAT: "Numeric value", Kind.BOOLEAN: "Boolean value"}
_NOUNS |= {Kind.DATE: "Date", Kind.TIME: "Time", Kind.BINARY: "Binary value"} | dict.fromkeys(TIMESTAMPS, "Timestamp")
_EXACT_IN_A_DOUBLE = 15


def cast(value: Value, target: Type) -> Value:
    if value.type == target or target.kind is Kind.NULL:
        return value
    if value.kind is Kind.NULL:
        return stored("NULL", target)
    if value.kind is target.kind is Kind.NUMBER and value.constant is not None:
        return stored(quote(value.constant), target)
    if target.kind in SEMI_STRUCTURED:
        return Value(_to_json(value, target), target)
    if value.kind is Kind.VARIANT:
        value = Value(f"json_extract_string({value.sql}, '$')", TEXT)
    if target.kind is Kind.TEXT:
        text = value if value.kind is Kind.TEXT else Value(_to_text(value), TEXT)
        return Value(_limited(text, target, "length", "String"), target, text.constant)
    if value.kind is Kind.TEXT:
        return parse(value, target)
    return Value(_convert(value, target), target)


def unified(values: Sequence[Value]) -> list[Value]:
    target = datatypes.common(value.type for value in values)
    return [cast(value, target) for value in values]


def as_text(value: Value) -> Value:
    return value if value.kind is Kind.TEXT else cast(value, TEXT)


def as_numeric(value: Value) -> Value:
    if value.kind in (Kind.NUMBER, Kind.FLOAT):
        return value
    if value.kind is Kind.NULL:
        return cast(value, datatypes.number(1))
    if value.constant is not None and value.constant.replace(".", "", 1).isdecimal():
        return number_constant(value.constant)
    return cast(value, datatypes.FLOAT)


def as_integer(value: Value) -> str:
    """SQL for the BIGINT that DuckDB's functions want."""
    if value.kind is Kind.NUMBER and value.constant is not None and not value.type.scale:
        return f"({value.constant})"
    return f"CAST({(value if value.kind is Kind.NUMBER else cast(value, datatypes.INTEGER)).sql} AS BIGINT)"


def as_temporal(value: Value) -> Value:
    if value.kind in (Kind.NUMBER, Kind.FLOAT):
        raise invalid(f"Invalid argument type {value.type}: a date or time is needed")
    return value if value.kind in TEMPORAL else cast(value, datatypes.TIMESTAMP_NTZ)


def parse(text: Value, target: Type, model: str = "AUTO", *, lenient: bool = False) -> Value:
    """Reads text. What cannot be read is an error, or NULL if lenient."""

    def body(operand: str) -> str:
        attempt = _attempt(operand, target, model)
        if lenient:
            return attempt
        failure = f"error('{_NOUNS[target.kind]} ''' || {operand} || ''' is not recognized or is out of range')"
        return f"coalesce({attempt}, CASE WHEN {operand} IS NOT NULL THEN {failure} END)"

    return Value(let(body, text.sql), target)


def _attempt(text: str, target: Type, model: str) -> str:
    if target.kind in TEMPORAL:
        general = _convert(Value(date_formats.read(text, model, target.kind), TIMESTAMP_TZ), target)
        return date_formats.read_plain(text, target, general) if model.upper() == "AUTO" else general
    if target.kind in (Kind.NUMBER, Kind.FLOAT):
        text = text if model == "AUTO" else number_formats.read(text, quote(model))
        pattern = _NUMERAL + ("|(?i)-?inf(inity)?|nan" if target.kind is Kind.FLOAT else "")
        numeral = text
        if target.kind is Kind.NUMBER:
            # DuckDB rounds '5e-3' up to 1: by its first digit, however far right the exponent puts that.
            numeral = f"CASE WHEN abs(TRY_CAST({text} AS DOUBLE)) < 2e-{target.scale + 1} THEN '0' ELSE {text} END"
        return f"TRY_CAST(CASE WHEN regexp_full_match({text}, '{pattern}') THEN {numeral} END AS {target.storage})"
    if target.kind is Kind.BOOLEAN:
        return (
            f"CASE WHEN lower(trim({text})) IN ('true', 't', 'yes', 'y', 'on', '1') THEN true"
            f" WHEN lower(trim({text})) IN ('false', 'f', 'no', 'n', 'off', '0') THEN false END"
        )
    if target.kind is Kind.BINARY:
        return _limited(Value(_decode(text, model.upper()), datatypes.BINARY), target, "octet_length", "Binary value")
    return f"CASE WHEN length({text}) <= {target.size} THEN {text} END"


def _decode(text: str, encoding: str) -> str:
    if encoding in ("AUTO", "HEX"):
        return f"CASE WHEN regexp_full_match({text}, '([0-9a-fA-F]{{2}})*') THEN unhex({text}) END"
    if encoding == "BASE64":
        pattern = "([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}[A-Za-z0-9+/=]=)?"
        return f"CASE WHEN regexp_full_match({text}, '{pattern}') THEN from_base64({text}) END"
    if encoding in ("UTF-8", "UTF8"):
        return f"encode({text})"
    raise unsupported(f"the binary format '{encoding}'")


def _limited(value: Value, target: Type, measure: str, noun: str) -> str:
    if value.type.size <= target.size:
        return value.sql
    return let(
        lambda operand: (
            f"CASE WHEN {measure}({operand}) > {target.size} THEN error('{noun} ''' || CAST({operand} AS VARCHAR)"
            f" || ''' is too long and would be truncated') ELSE {operand} END"
        ),
        value.sql,
    )


def _to_text(value: Value) -> str:
    if value.kind in TEMPORAL:
        return date_formats.write(value, date_formats.DEFAULTS[value.kind])
    if value.kind is Kind.FLOAT:
        return f"replace(printf('%.10g', {value.sql}), 'nan', 'NaN')"
    if value.kind is Kind.BINARY:
        return f"hex({value.sql})"
    # With no leading digit in the type, DuckDB writes no zero before the point.
    if value.kind is Kind.NUMBER and not value.type.leading:
        value = cast(value, datatypes.number(1, value.type.scale))
    return f"CAST({value.sql} AS VARCHAR)"


def _to_json(value: Value, target: Type) -> str:
    if value.kind in SEMI_STRUCTURED:
        json = value.sql
    elif value.kind is Kind.NUMBER:
        json = f"CAST({_to_text(value)} AS JSON)"
    else:
        json = f"to_json({value.sql if value.kind in (Kind.FLOAT, Kind.BOOLEAN) else as_text(value).sql})"
    if target.kind is not Kind.ARRAY:
        return json
    return let(
        lambda one: f"CASE WHEN json_type({one}) = 'ARRAY' THEN {one} WHEN {one} IS NOT NULL THEN to_json([{one}]) END",
        json,
    )


def _convert(value: Value, target: Type) -> str:
    source = value.kind
    if source in TEMPORAL and target.kind in TEMPORAL:
        return _convert_temporal(value, target)
    if source is Kind.NUMBER and target.kind in TIMESTAMPS:
        seconds = cast(value, datatypes.number(20, 9))
        return instants.from_local(unscaled(seconds), target)
    if source is Kind.BINARY and target.kind is Kind.BINARY:
        return _limited(value, target, "octet_length", "Binary value")
    if source is Kind.FLOAT and target.kind is Kind.NUMBER:
        return let(lambda operand: _round_float(operand, target), value.sql)
    if source is Kind.NUMBER and target.kind is Kind.FLOAT and value.type.size > _EXACT_IN_A_DOUBLE:
        # DuckDB's own cast can be one bit off.
        return f"CAST(CAST({value.sql} AS VARCHAR) AS DOUBLE)"
    if {source, target.kind} <= {Kind.NUMBER, Kind.FLOAT, Kind.BOOLEAN}:
        return stored(value.sql, target).sql
    raise _inconvertible(value, target)


def _inconvertible(value: Value, target: Type) -> SqlError:
    return invalid(f"Can not convert a value of type {value.type} to {target}", 1007, "22023")


def _convert_temporal(value: Value, target: Type) -> str:
    if (value.kind is Kind.TIME and target.kind is not Kind.TIME) or (value.kind, target.kind) == (
        Kind.DATE,
        Kind.TIME,
    ):
        raise _inconvertible(value, target)
    if value.kind is target.kind and value.type.scale <= target.scale:
        return value.sql
    if target.kind is Kind.TIMESTAMP_LTZ:
        return instants.from_local(instants.universal(value), target)
    return instants.adjusted(value, target, lambda count: count).sql


def _round_float(operand: str, target: Type) -> str:
    """DuckDB scales in doubles, which is right only for small values that are far from a tie."""
    shifted = f"abs({operand} * 1e{target.scale})"
    return (
        f"CASE WHEN {shifted} < 1e12 AND abs({shifted} - floor({shifted}) - 0.5) > 0.001"
        f" THEN CAST({operand} AS {target.storage})"
        f" ELSE CAST({number_formats.from_float(operand, str(target.scale))} AS {target.storage}) END"
    )


def unscaled(value: Value) -> str:
    """A NUMBER's digits as an integer."""
    if not value.type.scale:
        return f"CAST({value.sql} AS HUGEINT)"
    return f"CAST(replace(CAST(CAST({value.sql} AS {value.type.storage}) AS VARCHAR), '.', '') AS HUGEINT)"


def scaled(digits: str, result: Type) -> Value:
    """The NUMBER that has an integer's digits."""
    if not result.scale:
        return stored(digits, result)
    return stored(f"CAST({digits} AS DECIMAL(38,0)) * {number_constant(f'1e-{result.scale}').sql}", result)


def collated(value: Value, collation: str) -> Value:
    text = as_text(value)
    return replace(text, type=replace(text.type, collation=collation.lower()))
