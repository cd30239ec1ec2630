"""Snowflake's format models for dates and times, written and read."""

import calendar
import datetime
import re
from functools import lru_cache

from . import instants
from .callbacks import callback
from .datatypes import Kind, Type
from .instants import DAY, HOUR, MINUTE, SECOND
from .values import Value, let, quote

DEFAULTS = {
    Kind.DATE: "YYYY-MM-DD",
    Kind.TIME: "HH24:MI:SS",
    Kind.TIMESTAMP_NTZ: "YYYY-MM-DD HH24:MI:SS.FF3",
    Kind.TIMESTAMP_LTZ: "YYYY-MM-DD HH24:MI:SS.FF3 TZHTZM",
    Kind.TIMESTAMP_TZ: "YYYY-MM-DD HH24:MI:SS.FF3 TZHTZM",
}
_ELEMENT = re.compile(
    r'"([^"]*)"|(YYYY|YY|MMMM|MON|MM|DD|DY|HH24|HH12|HH|MI|SS|FF\d?|AM|PM|TZH:TZM|TZHTZM|TZH)|(.)', re.I | re.S
)
_STRFTIME = {"YYYY": "%Y", "YY": "%y", "MMMM": "%B", "MON": "%b", "MM": "%m", "DD": "%d", "DY": "%a", "HH24": "%H"}
_STRFTIME |= {"HH": "%H", "HH12": "%I", "MI": "%M", "SS": "%S", "AM": "%p", "PM": "%p"}


def write(value: Value, model: str) -> str:
    def body(count: str, offset: str) -> str:
        # DuckDB divides 128 bits very slowly, and the counts from 1970 to 2262 fit 64.
        near = f"CAST({count} AS BIGINT)"
        quick = _written(model, value.type.scale, f"{near} // 1000", f"{near} % {SECOND}", offset)
        microseconds = f"CAST({instants.whole(count, 1000)} AS BIGINT)"
        general = _written(model, value.type.scale, microseconds, instants.remainder(count, SECOND), offset)
        return f"CASE WHEN {count} BETWEEN 0 AND {2**63 - 1} THEN {quick} ELSE {general} END"

    return let(body, instants.local(value), instants.offset_minutes(value))


def _written(model: str, scale: int, microseconds: str, nanoseconds: str, offset: str) -> str:
    moment = f"make_timestamp({microseconds})"
    pieces, pattern = [], ""
    for quoted, element, other in _ELEMENT.findall(model):
        name = element.upper()
        if not name or name in _STRFTIME:
            pattern += _STRFTIME.get(name) or (quoted + other).replace("%", "%%")
            continue
        pieces += [f"strftime({moment}, {quote(pattern)})"] if pattern else []
        pattern = ""
        pieces.append(_fraction(nanoseconds, int(name[2:] or scale)) if name[0] == "F" else _zone(offset, name))
    pieces += [f"strftime({moment}, {quote(pattern)})"] if pattern else []
    return " || ".join(pieces) or f"left(CAST({microseconds} AS VARCHAR), 0)"


def _fraction(nanoseconds: str, digits: int) -> str:
    return f"substr(CAST({nanoseconds} + {SECOND} AS VARCHAR), 2, {digits})"


def _zone(offset: str, element: str) -> str:
    layout = element.replace("TZH", "{0}{1:02d}").replace("TZM", "{2:02d}")
    minutes = f"CAST(abs({offset}) AS INTEGER)"
    text = f"format('{layout}', IF({offset} < 0, '-', '+'), {minutes} // 60, {minutes} % 60)"
    return f"IF({offset} = 0, 'Z', {text})"


_ZONE = r"\s*(?P<zone>Z|[+-]\d\d?(?::?\d\d)?)"
_CLOCK = (
    r"(?P<hour>\d\d?)(?::(?P<minute>\d\d?)(?::(?P<second>\d\d?)(?:\.(?P<fraction>\d*))?)?)?"
    rf"(?:\s*(?P<half>[AP]M))?(?:{_ZONE})?"
)
_AUTOMATIC_DATES = [
    re.compile(rf"{date}(?:(?:T|\s+){_CLOCK})?", re.I)
    for date in (
        r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)",
        r"(?P<month>\d\d?)/(?P<day>\d\d?)/(?P<year>\d{4})",
        r"(?P<day>\d\d?)-(?P<month>[a-z]{3})-(?P<year>\d{4})",
        r"[a-z]{3}, (?P<day>\d\d?) (?P<month>[a-z]{3}) (?P<year>\d{4})",
    )
]
_AUTOMATIC_TIMES = [re.compile(rf"(?=\d+:){_CLOCK}", re.I)]
_FIELDS = {
    "YYYY": r"(?P<year>\d{1,4})",
    "YY": r"(?P<short_year>\d\d?)",
    "MMMM": r"(?P<month>[a-z]+)",
    "MON": r"(?P<month>[a-z]+)",
    "MM": r"(?P<month>\d\d?)",
    "DD": r"(?P<day>\d\d?)",
    "DY": "[a-z]{3}",
    "MI": r"(?P<minute>\d\d?)",
    "SS": r"(?P<second>\d\d?)",
    **dict.fromkeys(("HH24", "HH12", "HH"), r"(?P<hour>\d\d?)"),
    **dict.fromkeys(("AM", "PM"), "(?P<half>[AP]M)"),
    **dict.fromkeys(("TZH:TZM", "TZHTZM", "TZH"), _ZONE),
    **{f"FF{digits}": r"(?P<fraction>\d{0,9})" for digits in ("", *range(10))},
}
_MONTHS = {
    name.lower(): index for names in (calendar.month_abbr, calendar.month_name) for index, name in enumerate(names)
}
_ISO = r"\d{4}-\d\d-\d\d([ T]([01]\d|2[0-3]):\d\d:\d\d(\.\d{1,9})?)?"
_CENTURY_START = 1970
_SECONDS_IN_A_MILLENNIUM = 31_536_000_000


def read(text: str, model: str, kind: Kind) -> str:
    """SQL for a timestamp with a zone, or NULL where the text does not fit. The text is repeated."""
    general = f"CAST({_read(text, quote(model), str(kind is Kind.TIME))} AS HUGEINT)"
    if model.upper() != "AUTO" or kind is Kind.TIME:
        return general
    # Loads are mostly in this form, and need not wait for Python.
    zoned = instants.zoned(_count(text, 9), "0")
    return f"CASE WHEN regexp_full_match({text}, '{_ISO}') THEN {zoned} ELSE {general} END"


def read_plain(text: str, target: Type, general: str) -> str:
    """Reads a date or a timestamp in ISO's form without the divisions that a zone takes, and any other as `general`."""
    if target.kind is Kind.DATE:
        plain = f"CAST(TRY_CAST(left({text}, 19) AS TIMESTAMP) AS DATE)"
    elif target.kind is Kind.TIMESTAMP_NTZ:
        plain = _count(text, target.scale)
    else:
        return general
    return f"CASE WHEN regexp_full_match({text}, '{_ISO}') THEN {plain} ELSE {general} END"


def _count(text: str, digits: int) -> str:
    microseconds = f"CAST(epoch_us(TRY_CAST(left({text}, 19) AS TIMESTAMP)) AS HUGEINT)"
    return f"{microseconds} * 1000 + TRY_CAST(rpad(substr({text}, 21, {digits}), 9, '0') AS BIGINT)"


@lru_cache
def _patterns(model: str, time_only: bool) -> list[re.Pattern[str]]:
    if model.upper() == "AUTO":
        return _AUTOMATIC_TIMES if time_only else _AUTOMATIC_DATES
    pieces = (
        _FIELDS[element.upper()] if element else r"\s*" if other == " " else re.escape(quoted + other)
        for quoted, element, other in _ELEMENT.findall(model)
    )
    return [re.compile("".join(pieces), re.I)]


@callback
def _read(text: str, model: str, time_only: bool) -> str | None:
    text = text.strip()
    if model.upper() == "AUTO" and re.fullmatch(r"-?\d+", text):
        return _packed(_since_epoch(int(text)), 0)
    for pattern in _patterns(model, time_only):
        if match := pattern.fullmatch(text):
            try:
                return _assemble({name: field for name, field in match.groupdict().items() if field})
            except ValueError:
                return None
    return None


def _since_epoch(count: int) -> int:
    """The size of a bare integer tells whether it counts seconds, or thousandths or less of one."""
    unit = SECOND
    while unit > 1 and abs(count) * unit >= _SECONDS_IN_A_MILLENNIUM * SECOND:
        unit //= 1000
    return count * unit


def _assemble(fields: dict[str, str]) -> str:
    year = int(fields.get("year", 1970))
    if "short_year" in fields:
        year = _CENTURY_START + (int(fields["short_year"]) - _CENTURY_START) % 100
    month = fields.get("month", "1").lower()
    date = datetime.date(year, _MONTHS.get(month) or int(month), int(fields.get("day", 1)))
    clock = datetime.time(int(fields.get("hour", 0)), int(fields.get("minute", 0)), int(fields.get("second", 0)))
    hour = clock.hour
    if "half" in fields:
        if hour > 12:
            raise ValueError(hour)
        hour = hour % 12 + (12 if fields["half"].upper() == "PM" else 0)
    count = (date - datetime.date(1970, 1, 1)).days * DAY + hour * HOUR + clock.minute * MINUTE + clock.second * SECOND
    offset = 0
    if zone := re.fullmatch(r"([+-])(\d\d?):?(\d\d)?", fields.get("zone", "")):
        offset = int(zone[1] + "1") * (int(zone[2]) * 60 + int(zone[3] or 0))
    if abs(offset) >= instants.OFFSET_BIAS:
        raise ValueError(offset)
    return _packed(count + int(fields.get("fraction", "").ljust(9, "0")[:9]) - offset * MINUTE, offset)


def _packed(count: int, offset: int) -> str:
    return str(count * instants.OFFSET_RANGE + offset + instants.OFFSET_BIAS)
