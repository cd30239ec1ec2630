"""Date and time functions, with Snowflake's default week rules."""

from dataclasses import replace

from . import datatypes, instants
from .arithmetic import round_number
from .calls import Call, function
from .casts import as_integer, as_temporal, cast
from .datatypes import COUNT, DATE, TEMPORAL, TIME, TIMESTAMP_LTZ, TIMESTAMP_NTZ, TIMESTAMP_TZ, ZONED, Kind, Type
from .errors import invalid
from .instants import DAY, HOUR, MINUTE, SECOND, date_of, local, midnight, remainder, round_down, universal, whole
from .values import Value, let, stored

# The argument that may be a bare word, and is then no column.
PART_POSITIONS = dict.fromkeys(
    "DATEADD TIMEADD TIMESTAMPADD DATEDIFF TIMEDIFF TIMESTAMPDIFF DATE_PART DATE_TRUNC".split(), 0
) | {"LAST_DAY": 1}
_SPELLINGS = (
    "year y yy yyy yyyy yr years yrs",
    "quarter q qtr qtrs quarters",
    "month mm mon mons months",
    "week w wk weekofyear woy wy weeks weekiso week_iso weekofyeariso weekofyear_iso",
    "day d dd days dayofmonth",
    "dayofweek weekday dow dw",
    "dayofweekiso weekday_iso dow_iso dw_iso dayofweek_iso",
    "dayofyear yearday doy dy",
    "yearofweek yearofweekiso",
    "hour h hh hr hours hrs",
    "minute m mi min minutes mins",
    "second s sec seconds secs",
    "millisecond ms msec milliseconds",
    "microsecond us usec microseconds",
    "nanosecond ns nsec nanosec nsecond nanoseconds nanosecs nseconds",
    "epoch_second epoch epoch_seconds",
    "epoch_millisecond epoch_milliseconds",
    "epoch_microsecond epoch_microseconds",
    "epoch_nanosecond epoch_nanoseconds",
    "timezone_hour tzh",
    "timezone_minute tzm",
)
_PARTS = {spelling: line.split()[0] for line in _SPELLINGS for spelling in line.split()}
_MONTHS = {"year": 12, "quarter": 3, "month": 1}
_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": SECOND}
_UNITS |= {"millisecond": 10**6, "microsecond": 1000, "nanosecond": 1}
_CLOCK_CYCLES = {"hour": DAY, "minute": HOUR, "second": MINUTE, "nanosecond": SECOND}
_CALENDAR = {name: name for name in ("year", "quarter", "month", "week", "day", "dayofweek", "dayofyear")}
_CALENDAR |= {"dayofweekiso": "isodow", "yearofweek": "isoyear"}


def _part(spelling: str) -> str:
    if spelling.lower() not in _PARTS:
        raise invalid(f"['{spelling}'] is not a valid date/time component", 2151, "22023")
    return _PARTS[spelling.lower()]


def _span(spelling: str) -> str:
    part = _part(spelling)
    if part not in _UNITS and part not in _MONTHS:
        raise invalid(f"['{spelling}'] is not a valid unit of time", 2151, "22023")
    return part


def _day(value: Value) -> str:
    return cast(as_temporal(value), DATE).sql


def _plus_months(date: str, months: str) -> str:
    return f"CAST({date} + to_months(CAST({months} AS INTEGER)) AS DATE)"


def add(spelling: str, amount: Value, value: Value) -> Value:
    part, value = _span(spelling), as_temporal(value)
    unit = _UNITS.get(part, DAY)
    result = TIMESTAMP_NTZ if value.kind is Kind.DATE and unit < DAY else value.type
    result = replace(result, scale=9) if unit < SECOND else result

    def change(count: str, steps: str) -> str:
        if part in _MONTHS:
            return f"({midnight(_plus_months(date_of(count), f'{steps} * {_MONTHS[part]}'))} + {remainder(count, DAY)})"
        return f"({count} + CAST({steps} AS HUGEINT) * {unit})"

    return instants.adjusted(value, result, change, cast(amount, datatypes.INTEGER).sql)


@function("DATEADD TIMEADD TIMESTAMPADD")
def _add(call: Call) -> Value:
    return add(call.constant(0), call[1], call[2])


@function("ADD_MONTHS")
def _add_months(call: Call) -> Value:
    def change(count: str, months: str) -> str:
        date = date_of(count)
        moved = _plus_months(date, months)
        return f"({midnight(f'IF({date} = last_day({date}), last_day({moved}), {moved})')} + {remainder(count, DAY)})"

    value = as_temporal(call[0])
    return instants.adjusted(value, value.type, change, call.integer(1))


def _ordinal(part: str, count: str) -> str:
    """The number of the period in which a count lies."""
    if part in _MONTHS:
        return let(f"(year({{0}}) * 12 + month({{0}}) - 1) // {_MONTHS[part]}".format, date_of(count))
    # 1970 began on a Thursday.
    return whole(f"({count} + {3 * DAY})" if part == "week" else count, _UNITS[part])


@function("DATEDIFF TIMEDIFF TIMESTAMPDIFF")
def _difference(call: Call) -> Value:
    part = _span(call.constant(0))
    clock = universal if _UNITS.get(part, DAY) < DAY else local
    start, end = (_ordinal(part, clock(as_temporal(call[index]))) for index in (1, 2))
    return stored(f"{end} - {start}", datatypes.INTEGER if _UNITS.get(part, DAY) < SECOND else COUNT)


def _period_start(part: str, count: str) -> str:
    if part in _MONTHS or part == "week":
        return midnight(f"CAST(date_trunc('{part}', {date_of(count)}) AS DATE)")
    return round_down(count, _UNITS[part])


def _truncate(spelling: str, value: Value) -> Value:
    return instants.adjusted(value, value.type, lambda count: _period_start(_span(spelling), count))


@function("DATE_TRUNC")
def _date_trunc(call: Call) -> Value:
    return _truncate(call.constant(0), as_temporal(call[1]))


@function("TRUNC")
def _trunc(call: Call) -> Value:
    return _truncate(call.constant(1), call[0]) if call[0].kind in TEMPORAL else round_number(call)


@function("LAST_DAY")
def _last_day(call: Call) -> Value:
    part = _span(call.constant(1, "month"))
    start = date_of(_period_start(part, local(as_temporal(call[0]))))
    return Value(f"({start} + 6)" if part == "week" else f"({_plus_months(start, str(_MONTHS[part]))} - 1)", DATE)


def extract(spelling: str, value: Value) -> Value:
    part = _part(spelling)
    if part in _CALENDAR:
        return stored(f"{_CALENDAR[part]}({_day(value)})", datatypes.number(4))
    value = as_temporal(value)
    if part in _CLOCK_CYCLES and value.kind is not Kind.DATE:
        return stored(f"{remainder(local(value), _CLOCK_CYCLES[part])} // {_UNITS[part]}", datatypes.number(9))
    if part.startswith("epoch_"):
        return stored(whole(universal(value), _UNITS[part.removeprefix("epoch_")]), datatypes.INTEGER)
    if part.startswith("timezone_"):
        return stored(
            f"{instants.offset_minutes(value)} {'//' if part.endswith('hour') else '%'} 60", datatypes.number(2)
        )
    raise invalid(f"invalid value [{spelling}] for parameter 'DATE_PART date/time part' of {value.type}", 2151, "22023")


@function("DATE_PART")
def _date_part(call: Call) -> Value:
    return extract(call.constant(0), call[1])


@function("YEAR QUARTER MONTH WEEK WEEKOFYEAR WEEKISO DAY DAYOFMONTH DAYOFWEEK DAYOFWEEKISO DAYOFYEAR")
@function("YEAROFWEEK YEAROFWEEKISO HOUR MINUTE SECOND")
def _named_part(call: Call) -> Value:
    return extract(call.name, call[0])


@function("DAYNAME MONTHNAME")
def _name(call: Call) -> Value:
    return Value(f"strftime({_day(call[0])}, '{'%a' if call.name == 'DAYNAME' else '%b'}')", Type(Kind.TEXT, 3))


@function("DATE_FROM_PARTS DATEFROMPARTS")
def _date_from_parts(call: Call) -> Value:
    month = _plus_months(f"make_date({call.integer(0)}, 1, 1)", f"{call.integer(1)} - 1")
    return Value(f"({month} + CAST({call.integer(2)} - 1 AS INTEGER))", DATE)


def _clock_from_parts(call: Call, first: int) -> str:
    terms = (
        f"CAST({call.integer(first + index)} AS HUGEINT) * {unit}" for index, unit in enumerate((HOUR, MINUTE, SECOND))
    )
    return f"({' + '.join(terms)} + {call.integer(first + 3, 0)})"


@function("TIME_FROM_PARTS TIMEFROMPARTS")
def _time_from_parts(call: Call) -> Value:
    return Value(remainder(_clock_from_parts(call, 0), DAY), TIME)


@function("TIMESTAMP_FROM_PARTS TIMESTAMP_NTZ_FROM_PARTS TIMESTAMP_LTZ_FROM_PARTS TIMESTAMP_TZ_FROM_PARTS")
@function("TIMESTAMPFROMPARTS TIMESTAMPNTZFROMPARTS TIMESTAMPLTZFROMPARTS TIMESTAMPTZFROMPARTS")
def _timestamp_from_parts(call: Call) -> Value:
    if len(call) == 2:
        return Value(f"({midnight(_day(call[0]))} + {cast(call[1], TIME).sql})", TIMESTAMP_NTZ)
    count = f"({midnight(_date_from_parts(call).sql)} + {_clock_from_parts(call, 3)})"
    if len(call) == 8:
        return Value(let(_in_zone, count, call.text(7)), TIMESTAMP_TZ)
    result = (
        TIMESTAMP_LTZ
        if "LTZ" in call.name
        else TIMESTAMP_NTZ
        if "NTZ" in call.name or "TZ" not in call.name
        else TIMESTAMP_TZ
    )
    return Value(instants.from_local(count, result), result)


def _microseconds(count: str) -> str:
    return f"CAST({whole(count, 1000)} AS BIGINT)"


def _in_zone(count: str, zone: str) -> str:
    """The instant at which a zone's clocks show a count."""
    clock = _microseconds(count)
    offset = f"(({clock} - epoch_us(timezone({zone}, make_timestamp({clock})))) // 60000000)"
    return instants.from_local(count, TIMESTAMP_TZ, f"CAST({offset} AS HUGEINT)")


def _seen_from(count: str, zone: str) -> str:
    """A UTC count, with the offset that a zone has at that instant."""
    instant = _microseconds(count)
    return instants.zoned(count, f"(epoch_us(timezone({zone}, make_timestamptz({instant}))) - {instant}) // 60000000")


@function("CONVERT_TIMEZONE")
def _convert_timezone(call: Call) -> Value:
    if len(call) == 2:
        value = cast(call[1], TIMESTAMP_TZ)
        scale = call[1].type.scale if call[1].kind in (Kind.TIMESTAMP_NTZ, *ZONED) else 9
        return Value(let(_seen_from, universal(value), call.text(0)), replace(TIMESTAMP_TZ, scale=scale))
    source = Value(let(_in_zone, cast(call[2], TIMESTAMP_NTZ).sql, call.text(0)), TIMESTAMP_TZ)
    return cast(Value(let(_seen_from, universal(source), call.text(1)), TIMESTAMP_TZ), TIMESTAMP_NTZ)


_NOW = {"CURRENT_DATE": DATE, "CURRENT_TIME": TIME, "LOCALTIME": TIME, "SYSDATE": TIMESTAMP_NTZ}
_NOW |= dict.fromkeys(("CURRENT_TIMESTAMP", "LOCALTIMESTAMP", "GETDATE", "SYSTIMESTAMP"), TIMESTAMP_LTZ)


@function(" ".join(_NOW))
def _now(call: Call) -> Value:
    result = replace(_NOW[call.name], scale=int(call.constant(0))) if len(call) else _NOW[call.name]
    return Value(instants.from_local("(CAST(epoch_us(now()) AS HUGEINT) * 1000)", result), result)


def operate(operator: str, left: Value, right: Value) -> Value:
    """Dates take whole days, and subtract; timestamps do neither."""
    if operator == "+" and right.kind is Kind.DATE:
        left, right = right, left
    if left.kind is Kind.DATE and operator == "-" and right.kind is Kind.DATE:
        return stored(f"{left.sql} - {right.sql}", datatypes.number(9))
    if left.kind is Kind.DATE and operator in "+-" and right.kind in (Kind.NUMBER, Kind.NULL):
        return Value(f"({left.sql} {operator} CAST({as_integer(right)} AS INTEGER))", DATE)
    raise invalid(f"Invalid argument types for function '{operator}': ({left.type}, {right.type})", 1044, "42P13")


@function("TIME_SLICE")
def _time_slice(call: Call) -> Value:
    part, value, length = _span(call.constant(2)), as_temporal(call[0]), int(call.constant(1))
    first = 1970 * 12 // _MONTHS[part] if part in _MONTHS else 0
    within = remainder(f"({_ordinal(part, local(value))} - {first})", length)
    steps = f"{length if call.constant(3, 'START').upper() == 'END' else 0} - {within}"
    return add(part, stored(steps, datatypes.INTEGER), _truncate(part, value))


@function("NEXT_DAY PREVIOUS_DAY")
def _nearest_weekday(call: Call) -> Value:
    wanted = f"list_position(['su', 'mo', 'tu', 'we', 'th', 'fr', 'sa'], lower(left(ltrim({call.text(1)}), 2))) - 1"
    sign = "+" if call.name == "NEXT_DAY" else "-"
    sql = f"{{0}} {sign} CAST((13 {sign} ({{1}} - dayofweek({{0}}))) % 7 + 1 AS INTEGER)"
    return Value(let(sql.format, _day(call[0]), f"({wanted})"), DATE)
