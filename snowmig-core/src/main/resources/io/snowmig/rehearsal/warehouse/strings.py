"""Functions of text and binary values, and their digests."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from . import datatypes
from .callbacks import callback
from .calls import Call, function, template
from .casts import as_text, cast, parse
from .comparison import key
from .datatypes import BINARY, BOOLEAN, COUNT, INTEGER, MAX_LENGTH, TEXT, Kind
from .errors import invalid
from .values import Value, let, quote, stored

_SOUNDS = dict(zip("BFPVCGJKQSXZDTLMNR", "111122222222334556", strict=True))
_SUBSTRING = "substr({0}, IF({1} = 0, 1, {1}), IF({2} < 0 OR {1} < -length({0}), 0 * {2}, {2}))"
_SLICES = {
    "SUBSTR": _SUBSTRING,
    "SUBSTRING": _SUBSTRING,
    "LEFT": "left({0}, IF({1} < 0, 0, {1}))",
    "RIGHT": "right({0}, IF({1} < 0, 0, {1}))",
}


@function(" ".join(_SLICES))
def _slice(call: Call) -> Value:
    bounds = [call.integer(1), call.integer(2, MAX_LENGTH)]
    if call[0].kind is not Kind.BINARY:
        return Value(let(_SLICES[call.name].format, call.text(0), *bounds), as_text(call[0]).type)

    # DuckDB cuts only text, so bytes are cut as pairs of hexadecimal digits.
    def body(digits: str, first: str, length: str) -> str:
        start = f"(2 * {first} - IF({first} > 0, 1, 0))" if call.name.startswith("SUBSTR") else f"(2 * {first})"
        return f"unhex({_SLICES[call.name].format(digits, start, f'(2 * {length})')})"

    return Value(let(body, f"hex({call[0].sql})", *bounds), call[0].type)


def concatenate(values: Sequence[Value]) -> Value:
    kinds = {value.kind for value in values} - {Kind.NULL}
    if Kind.BINARY in kinds and len(kinds) > 1:
        raise invalid("Invalid argument types for function '||': binary and another type", 1044, "42P13")
    parts = [cast(value, BINARY) if Kind.BINARY in kinds else as_text(value) for value in values]
    size = min(MAX_LENGTH, sum(part.type.size for part in parts))
    result = replace(datatypes.common(part.type for part in parts), size=size)
    constants = [part.constant for part in parts if part.constant is not None]
    constant = "".join(constants) if len(constants) == len(parts) else None
    return Value(f"({' || '.join(part.sql for part in parts)})", result, constant)


@function("CONCAT")
def _concat(call: Call) -> Value:
    return concatenate(call.arguments)


@function("CONCAT_WS")
def _concat_with_separator(call: Call) -> Value:
    return concatenate([part for argument in call.arguments[1:] for part in (call[0], argument)][1:])


@function("INSERT")
def _insert(call: Call) -> Value:
    head = _slice(Call("LEFT", [call[0], stored(f"{call.integer(1)} - 1", COUNT)]))
    tail = _slice(Call("SUBSTR", [call[0], stored(f"{call.integer(1)} + {call.integer(2)}", COUNT)]))
    return concatenate([head, call[3], tail])


def _bytes(value: Value) -> str:
    return value.sql if value.kind is Kind.BINARY else f"encode({as_text(value).sql})"


@function("LENGTH LEN CHAR_LENGTH OCTET_LENGTH")
def _length(call: Call) -> Value:
    if call[0].kind is Kind.BINARY:
        return stored(f"octet_length({call[0].sql})", COUNT)
    return stored(f"{'strlen' if call.name == 'OCTET_LENGTH' else 'length'}({call.text(0)})", COUNT)


@function("LPAD RPAD")
def _pad(call: Call) -> Value:
    sql = f"IF({{2}} = '', left({{0}}, IF({{1}} < 0, 0, {{1}})), {call.name}({{0}}, CAST({{1}} AS INTEGER), {{2}}))"
    if call[0].kind is Kind.BINARY:
        return Value(f"unhex({let(sql.format, call.text(0), f'(2 * {call.integer(1)})', call.text(2))})", BINARY)
    return Value(let(sql.format, call.text(0), call.integer(1), call.text(2, "' '")), call.text_type())


def _folded(call: Call) -> list[str]:
    """The first two arguments, as their collation has them searched."""
    specifiers = call.text_type().collation.split("-")
    fold = "lower({})" if {"ci", "upper", "lower"} & set(specifiers) else "{}"
    fold = f"strip_accents({fold})" if "ai" in specifiers else fold
    return [fold.format(call.text(index)) for index in (0, 1)]


@callback
def _find_bytes(sought: bytes, subject: bytes, start: int) -> str:
    return str(subject.find(sought, max(start, 1) - 1) + 1)


@function("POSITION CHARINDEX")
def _position(call: Call) -> Value:
    if call[0].kind is Kind.BINARY:
        return stored(_find_bytes(call[0].sql, call[1].sql, call.integer(2, 1)), datatypes.number(9))
    sought, subject = _folded(call)
    if len(call) == 2:
        return stored(f"instr({subject}, {sought})", datatypes.number(9))
    found = "instr(substr({1}, IF({2} < 1, 1, {2})), {0})"
    sql = f"IF({found} = 0 OR {{2}} > length({{1}}) + 1, 0, {found} + IF({{2}} < 1, 0, {{2}} - 1))"
    return stored(let(sql.format, sought, subject, call.integer(2)), datatypes.number(9))


_SEARCHES = {"CONTAINS": "contains", "STARTSWITH": "starts_with", "ENDSWITH": "ends_with"}


@function(" ".join(_SEARCHES))
def _search(call: Call) -> Value:
    return Value(f"{_SEARCHES[call.name]}({', '.join(_folded(call))})", BOOLEAN)


@callback
def _special_case(text: str, upper: bool) -> str:
    return text.upper() if upper else text.lower()


@callback
def _soundex(text: str) -> str:
    """H and W are silent; any other character without a sound separates equal sounds."""
    letters = text.upper()
    heard = letters[:1] + letters[1:].replace("H", "").replace("W", "")
    sounds = [sound for sound, _ in groupby(_SOUNDS.get(letter, "") for letter in heard)]
    return (letters[:1] + "".join(sounds[1:])).ljust(4, "0")[:4]


@function("UPPER LOWER")
def _change_case(call: Call) -> Value:
    """Snowflake applies Unicode's full mappings, in which one letter may become two; DuckDB does not."""
    full = _special_case("{0}", str(call.name == "UPPER"))
    sql = f"IF(regexp_matches({{0}}, '[ßŉǰΐΰևİΣẖ-ẚᾀ-ῼﬀ-ﬗ]'), {full}, {call.name}({{0}}))"
    return Value(let(sql.format, call.text(0)), call.text_type())


template("TRIM", [TEXT, TEXT], TEXT, "trim({0}, {1})", ["' '"])
template("LTRIM", [TEXT, TEXT], TEXT, "ltrim({0}, {1})", ["' '"])
template("RTRIM", [TEXT, TEXT], TEXT, "rtrim({0}, {1})", ["' '"])
template("REPLACE", [TEXT, TEXT, TEXT], TEXT, "replace({0}, {1}, {2})", ["''"])
template("TRANSLATE", [TEXT, TEXT, TEXT], TEXT, "translate({0}, {1}, {2})")
template("REPEAT", [TEXT, INTEGER], TEXT, "repeat({0}, {1})")
template("SPACE", [INTEGER], TEXT, "repeat(' ', {0})")
# DuckDB's reverse keeps combining marks with their letters.
template("REVERSE", [TEXT], TEXT, "array_to_string(list_reverse(string_split({0}, '')), '')")
template("CHR CHAR", [INTEGER], TEXT, "chr(CAST({0} AS INTEGER))")
template("UNICODE", [TEXT], COUNT, "ascii({0})")
template("ASCII", [TEXT], COUNT, "CAST('0x' || rpad(hex(encode(left({0}, 1))), 2, '0') AS INTEGER)")
template(
    "SPLIT_PART",
    [TEXT, TEXT, INTEGER],
    TEXT,
    "CASE WHEN {0} || {1} || {2} IS NULL THEN NULL WHEN {1} = '' THEN IF(abs({2}) <= 1, {0}, '')"
    " ELSE split_part({0}, {1}, IF({2} = 0, 1, {2})) END",
)
template("SOUNDEX", [TEXT], TEXT, _soundex("{0}"))
template("UUID_STRING", [], TEXT, "CAST(uuid() AS VARCHAR)")
template("HEX_DECODE_STRING", [TEXT], TEXT, "decode(unhex({0}))")
template("BASE64_DECODE_STRING", [TEXT], TEXT, "decode(from_base64({0}))")


@function("HEX_DECODE_BINARY TRY_HEX_DECODE_BINARY BASE64_DECODE_BINARY TRY_BASE64_DECODE_BINARY")
def _decode_binary(call: Call) -> Value:
    return parse(as_text(call[0]), BINARY, call.name.split("_")[-3], lenient=call.name.startswith("TRY_"))


@function("HEX_ENCODE")
def _hex_encode(call: Call) -> Value:
    digits = f"hex({_bytes(call[0])})"
    return Value(f"lower({digits})" if call.constant(1, "1") == "0" else digits, TEXT)


@function("BASE64_ENCODE")
def _base64_encode(call: Call) -> Value:
    return Value(f"to_base64({_bytes(call[0])})", TEXT)


@callback
def _digest(message: bytes, algorithm: str) -> str:
    return hashlib.new(algorithm, message).hexdigest()


@function(" ".join(name + form for name in ("MD5", "SHA1", "SHA2") for form in ("", "_HEX", "_BINARY")))
def _hash(call: Call) -> Value:
    algorithm = call.name.partition("_")[0].lower()
    algorithm = f"sha{int(call.constant(1, '256'))}" if algorithm == "sha2" else algorithm
    size = hashlib.new(algorithm, usedforsecurity=False).digest_size
    message = _bytes(call[0])
    digits = f"{algorithm}({message})" if algorithm in ("md5", "sha1", "sha256") else _digest(message, f"'{algorithm}'")
    if call.name.endswith("_BINARY"):
        return Value(f"unhex({digits})", replace(BINARY, size=size))
    return Value(digits, replace(TEXT, size=2 * size))


@function("MD5_NUMBER_LOWER64 MD5_NUMBER_UPPER64")
def _md5_number(call: Call) -> Value:
    message = call[0].sql if call[0].kind is Kind.BINARY else call.text(0)
    half = f"{'right' if 'LOWER' in call.name else 'left'}(md5({message}), 16)"
    return stored(f"CAST('0x' || {half} AS UBIGINT)", datatypes.number(20))


@function("HASH")
def hash_values(call: Call) -> Value:
    """Equal for equal values, but not the numbers that Snowflake's private algorithm gives."""
    # A collation has no effect on it.
    operands = (argument.sql if argument.kind is Kind.TEXT else key(argument) for argument in call.arguments)
    # DuckDB takes a BIGINT wherever it takes a decimal, and is several times as fast on one of 18 digits.
    return Value(f"(CAST(hash({', '.join(operands)}) >> 4 AS BIGINT) - {2**59})", datatypes.number(19))


_WORD_DELIMITERS = ' \t\n!?@"^#$&~_,.:;+-*%/|\\[](){}<>'


@callback
def _capitalized(text: str, delimiters: str) -> str:
    return "".join(
        letter.upper() if index == 0 or text[index - 1] in delimiters else letter.lower()
        for index, letter in enumerate(text)
    )


@callback
def _tokens(text: str, delimiters: str) -> str:
    runs = groupby(text, delimiters.__contains__)
    return json.dumps(["".join(run) for separates, run in runs if not separates], separators=(",", ":"))


template("INITCAP", [TEXT, TEXT], TEXT, _capitalized("{0}", "{1}"), [quote(_WORD_DELIMITERS)])
template("STRTOK_TO_ARRAY", [TEXT, TEXT], datatypes.ARRAY, _tokens("{0}", "{1}"), ["' '"])
template(
    "STRTOK", [TEXT, TEXT, INTEGER], TEXT, f"json_extract_string({_tokens('{0}', '{1}')}, {{2}} - 1)", ["' '", "1"]
)
