"""The TO_ and TRY_TO_ functions."""

from . import datatypes, date_formats, instants, number_formats
from .calls import Call, function
from .casts import as_text, cast, parse, unscaled
from .datatypes import TEMPORAL, TEXT, TIMESTAMPS, Kind, Type
from .errors import invalid
from .values import Value

_TARGETS = {
    "DATE": datatypes.DATE,
    "TIME": datatypes.TIME,
    "TIMESTAMP": datatypes.TIMESTAMP_NTZ,
    "TIMESTAMP_NTZ": datatypes.TIMESTAMP_NTZ,
    "TIMESTAMP_LTZ": datatypes.TIMESTAMP_LTZ,
    "TIMESTAMP_TZ": datatypes.TIMESTAMP_TZ,
    "DOUBLE": datatypes.FLOAT,
    "BOOLEAN": datatypes.BOOLEAN,
    "BINARY": datatypes.BINARY,
}
_ENCODERS = {"HEX": "hex", "BASE64": "to_base64", "UTF-8": "decode", "UTF8": "decode"}


def try_cast(value: Value, target: Type, model: str = "AUTO") -> Value:
    if value.kind is target.kind and value.kind is not Kind.TEXT:
        return cast(value, target)
    if value.kind not in (Kind.TEXT, Kind.NULL):
        raise invalid(f"Function TRY_CAST cannot be used with arguments of types {value.type} and {target}", 1065)
    return parse(as_text(value), target, model, lenient=True)


def _convert(call: Call, target: Type, model: str) -> Value:
    if call.name.startswith("TRY_"):
        return try_cast(call[0], target, model)
    return cast(call[0], target) if model == "AUTO" else parse(as_text(call[0]), target, model)


@function(" ".join(f"TO_{name} TRY_TO_{name}" for name in _TARGETS) + " DATE TIME")
def _to_type(call: Call) -> Value:
    target = _TARGETS[call.name.rpartition("TO_")[2]]
    if target.kind in TIMESTAMPS and call[0].kind is Kind.NUMBER:
        count = unscaled(cast(call[0], datatypes.number(28, 9 - int(call.constant(1, "0")))))
        return Value(instants.from_local(count, target), target)
    return _convert(call, target, call.constant(1, "AUTO"))


@function("TO_NUMBER TO_DECIMAL TO_NUMERIC TRY_TO_NUMBER TRY_TO_DECIMAL TRY_TO_NUMERIC")
def _to_number(call: Call) -> Value:
    has_model = len(call) > 1 and call[1].kind is Kind.TEXT
    sizes = (int(call.constant(index)) for index in range(2 if has_model else 1, len(call)))
    return _convert(call, datatypes.checked_number(*sizes), call.constant(1) if has_model else "AUTO")


@function("TO_CHAR TO_VARCHAR")
def _to_char(call: Call) -> Value:
    value = call[0]
    if len(call) == 1 or value.kind is Kind.NULL:
        return cast(value, TEXT)
    if value.kind in TEMPORAL:
        return Value(date_formats.write(value, call.constant(1)), TEXT)
    if value.kind is Kind.BINARY:
        return Value(f"{_ENCODERS[call.constant(1).upper()]}({value.sql})", TEXT)
    if value.kind is Kind.FLOAT and "EE" in (call[1].constant or "").upper():
        # The shortest spelling of a float may lack digits that the model asks for.
        return Value(number_formats.write(f"printf('%.40e', {value.sql})", call.text(1)), TEXT)
    if value.kind in (Kind.NUMBER, Kind.FLOAT):
        return Value(number_formats.write(f"CAST({value.sql} AS VARCHAR)", call.text(1)), TEXT)
    raise invalid(f"too many arguments for function [{call.name}] of {value.type}", 939, "22023")


@function("SYSTEM$TYPEOF")
def _declared_type(call: Call) -> Value:
    """Snowflake adds the form in which it stores the value, such as [SB8]."""
    return Value(f"'{call[0].type}'", TEXT)


@function("TO_VARIANT TO_ARRAY TO_OBJECT")
def _to_semi_structured(call: Call) -> Value:
    return cast(call[0], Type(Kind[call.name.removeprefix("TO_")]))
