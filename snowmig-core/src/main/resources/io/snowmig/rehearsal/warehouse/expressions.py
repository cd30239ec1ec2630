"""Translates expressions, from the leaves up."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from sqlglot import exp

from . import aggregates, arithmetic, arrays, conversions, datatypes, dates, patterns, strings, variants
from .calls import AGGREGATES, FUNCTIONS, Call
from .casts import as_integer, as_numeric, cast, collated
from .comparison import choose, compare, condition, key, keys
from .datatypes import BOOLEAN, TEMPORAL, TEXT, Kind, Type
from .errors import invalid, unsupported
from .parsing import name_of
from .scopes import Scope
from .values import NULL, Value, identifier, number_constant, quote, text_constant

__all__ = ["aggregates", "direction", "is_position", "translate"]  # Importing a module declares its functions.

_ARITHMETIC: dict[type, str] = {exp.Add: "+", exp.Sub: "-", exp.Mul: "*", exp.Div: "/", exp.Mod: "%"}
_COMPARISONS: dict[type, str] = {exp.EQ: "=", exp.NEQ: "<>", exp.LT: "<", exp.LTE: "<=", exp.GT: ">", exp.GTE: ">="}
_COMPARISONS |= {exp.NullSafeEQ: "IS NOT DISTINCT FROM", exp.NullSafeNEQ: "IS DISTINCT FROM"}
# Nodes that are calls in another spelling: the function, and the parts that are its arguments.
_CALLS: dict[type, tuple[str, tuple[str, ...]]] = {
    exp.StrPosition: ("POSITION", ("substr", "this", "position")),
    exp.RegexpLike: ("REGEXP_LIKE", ("this", "expression")),
    exp.Extract: ("DATE_PART", ("this", "expression")),
    exp.CurrentDate: ("CURRENT_DATE", ()),
    exp.CurrentTime: ("CURRENT_TIME", ()),
    exp.Localtime: ("CURRENT_TIME", ()),
    exp.CurrentTimestamp: ("CURRENT_TIMESTAMP", ()),
    exp.Localtimestamp: ("CURRENT_TIMESTAMP", ()),
}
_HANDLERS: dict[type, Callable[[exp.Expr, Scope], Value]] = {}


def translate(node: exp.Expr, scope: Scope) -> Value:
    handler = _HANDLERS.get(type(node))
    if handler is None:
        raise unsupported(f"the expression {node.sql()}")
    value = handler(node, scope)
    representative = scope.representatives.get(value.sql) if scope.representatives else None
    return Value(representative, value.type) if representative else value


def _handles(*kinds: type) -> Callable[[Callable[[exp.Expr, Scope], Value]], None]:
    return lambda handler: _HANDLERS.update(dict.fromkeys(kinds, handler))


def _all(nodes: Sequence[exp.Expr], scope: Scope) -> list[Value]:
    return [translate(node, scope) for node in nodes]


def is_position(node: exp.Expr) -> bool:
    return isinstance(node, exp.Literal) and not node.is_string and node.name.isdigit()


def direction(ordered: exp.Expr) -> str:
    return f"{'DESC' if ordered.args.get('desc') else 'ASC'} NULLS {'FIRST' if ordered.args['nulls_first'] else 'LAST'}"


@_handles(exp.Literal, exp.RawString)
def _literal(node: exp.Expr, _: Scope) -> Value:
    return text_constant(node.name) if node.is_string or isinstance(node, exp.RawString) else number_constant(node.name)


@_handles(exp.HexString)
def _binary_literal(node: exp.Expr, _: Scope) -> Value:
    return Value(f"unhex({quote(node.name)})", Type(Kind.BINARY, max(1, len(node.name) // 2)))


@_handles(exp.Null, exp.Boolean)
def _keyword(node: exp.Expr, _: Scope) -> Value:
    return NULL if isinstance(node, exp.Null) else Value(str(node.this), BOOLEAN)


@_handles(exp.Placeholder)
def _binding(node: exp.Expr, scope: Scope) -> Value:
    if node.name not in scope.context.bindings:
        raise invalid(f"Bind variable :{node.name} not set.", 2049, "42601")
    return scope.context.bindings[node.name]


@_handles(exp.Column, exp.Parameter)
def _column(node: exp.Expr, scope: Scope) -> Value:
    source = name_of(node.args["table"]) if node.args.get("table") else ""
    leaf = node.this if isinstance(node, exp.Column) else node
    if not isinstance(leaf, exp.Parameter):
        return scope.resolve(name_of(leaf), source)
    if not leaf.name.isdigit():
        raise unsupported("session variables")
    columns = scope.visible(source)
    return columns[int(leaf.name) - 1].value if int(leaf.name) <= len(columns) else NULL


@_handles(exp.Paren)
def _parentheses(node: exp.Expr, scope: Scope) -> Value:
    return translate(node.this, scope)


@_handles(exp.Cast, exp.TryCast)
def _cast(node: exp.Expr, scope: Scope) -> Value:
    convert = conversions.try_cast if isinstance(node, exp.TryCast) else cast
    return convert(translate(node.this, scope), datatypes.declared(node.args["to"]))


@_handles(exp.ToBoolean)
def _try_cast_to_boolean(node: exp.Expr, scope: Scope) -> Value:
    """The parser gives TRY_CAST(x AS BOOLEAN) a node of its own."""
    return conversions.try_cast(translate(node.this, scope), datatypes.declared(exp.DataType.build("boolean")))


@_handles(exp.Collate)
def _collate(node: exp.Expr, scope: Scope) -> Value:
    return collated(translate(node.this, scope), node.expression.name)


@_handles(exp.Neg)
def _negation(node: exp.Expr, scope: Scope) -> Value:
    return arithmetic.negate(translate(node.this, scope))


@_handles(*_ARITHMETIC)
def _arithmetic(node: exp.Expr, scope: Scope) -> Value:
    operator, left = _ARITHMETIC[type(node)], translate(node.this, scope)
    if isinstance(node.expression, exp.Interval) and operator in "+-":
        interval = node.expression
        for term in f"{interval.name} {interval.text('unit')}".split(","):
            amount, unit, *_ = [*term.split(), "second"]
            steps = number_constant(amount)
            left = dates.add(unit, arithmetic.negate(steps) if operator == "-" else steps, left)
        return left
    right = translate(node.expression, scope)
    temporal = left.kind in TEMPORAL or right.kind in TEMPORAL
    return (dates.operate if temporal else arithmetic.operate)(operator, left, right)


@_handles(exp.DPipe)
def _concatenation(node: exp.Expr, scope: Scope) -> Value:
    return strings.concatenate(_all([node.this, node.expression], scope))


def _connect(operator: str, values: Sequence[Value]) -> Value:
    return Value(f"({f' {operator} '.join(map(condition, values))})", BOOLEAN)


@_handles(exp.And, exp.Or)
def _connective(node: exp.Expr, scope: Scope) -> Value:
    return _connect(node.key, _all([node.this, node.expression], scope))


@_handles(exp.Not)
def _not(node: exp.Expr, scope: Scope) -> Value:
    return Value(f"(NOT {condition(translate(node.this, scope))})", BOOLEAN)


@_handles(exp.Is)
def _is(node: exp.Expr, scope: Scope) -> Value:
    if not isinstance(node.expression, exp.Null):
        raise invalid(f"syntax error: unexpected '{node.expression.sql()}'.")
    return Value(f"({translate(node.this, scope).sql} IS {'NOT ' if node.args.get('negate') else ''}NULL)", BOOLEAN)


def _row(node: exp.Expr, scope: Scope) -> list[Value]:
    return _all(node.expressions if isinstance(node, exp.Tuple) else [node], scope)


def _against_query(operator: str, row: Sequence[Value], node: exp.Expr, scope: Scope) -> Value:
    source = scope.context.read(scope.context.translate_query(node, scope))
    if len(row) != len(source.columns):
        raise invalid(f"the subquery has {len(source.columns)} columns, but {len(row)} are compared with it")
    pairs = (keys([value, column.value]) for value, column in zip(row, source.columns, strict=True))
    left, right = (", ".join(side) for side in zip(*pairs, strict=True))
    return Value(f"(({left}) {operator} (SELECT {right} FROM {source.sql}))", BOOLEAN)


def _rows_equal(left: Sequence[Value], right: Sequence[Value]) -> Value:
    return _connect("AND", [compare("=", *pair) for pair in zip(left, right, strict=True)])


@_handles(*_COMPARISONS)
def _comparison(node: exp.Expr, scope: Scope) -> Value:
    operator, other = _COMPARISONS[type(node)], node.expression
    if isinstance(other, exp.Any | exp.All):
        return _against_query(f"{operator} {other.key}", _row(node.this, scope), other.this, scope)
    if isinstance(node.this, exp.Tuple) and operator == "=":
        return _rows_equal(_row(node.this, scope), _row(other, scope))
    return compare(operator, *_all([node.this, other], scope))


@_handles(exp.Between)
def _between(node: exp.Expr, scope: Scope) -> Value:
    value, low, high = _all([node.this, node.args["low"], node.args["high"]], scope)
    return _connect("AND", [compare(">=", value, low), compare("<=", value, high)])


@_handles(exp.In)
def _in(node: exp.Expr, scope: Scope) -> Value:
    row = _row(node.this, scope)
    if query := node.args.get("query"):
        return _against_query("IN", row, query, scope)
    if len(row) > 1:
        return _connect("OR", [_rows_equal(row, _row(item, scope)) for item in node.expressions])
    subject, *items = keys([*row, *_all(node.expressions, scope)])
    return Value(f"({subject} IN ({', '.join(items)}))", BOOLEAN)


@_handles(exp.Like, exp.ILike, exp.Escape)
def _like(node: exp.Expr, scope: Scope) -> Value:
    escape = translate(node.expression, scope) if isinstance(node, exp.Escape) else None
    node = node.this if escape else node
    subject, pattern = translate(node.this, scope), node.expression
    alternatives = _row(pattern.this if isinstance(pattern, exp.Any | exp.All) else pattern, scope)
    tests = [patterns.like(subject, one, escape, ignore_case=isinstance(node, exp.ILike)) for one in alternatives]
    match = _connect("AND" if isinstance(pattern, exp.All) else "OR", [Value(test, BOOLEAN) for test in tests])
    return Value(f"(NOT {match.sql})", BOOLEAN) if node.args.get("negate") else match


@_handles(exp.Case)
def _case(node: exp.Expr, scope: Scope) -> Value:
    branches = node.args["ifs"]
    tests = _all([branch.this for branch in branches], scope)
    if node.this:
        subject = translate(node.this, scope)
        tests = [compare("=", subject, test) for test in tests]
    results = [*(branch.args["true"] for branch in branches), node.args.get("default") or exp.Null()]
    return choose(tests, _all(results, scope))


@_handles(exp.Exists)
def _exists(node: exp.Expr, scope: Scope) -> Value:
    return Value(f"(EXISTS ({scope.context.translate_query(node.this, scope).sql}))", BOOLEAN)


@_handles(exp.Subquery, exp.Select, exp.Union)
def _scalar_query(node: exp.Expr, scope: Scope) -> Value:
    query = scope.context.translate_query(node, scope)
    return Value(f"({query.sql})", query.fields[0].type)


@_handles(exp.Array)
def _array(node: exp.Expr, scope: Scope) -> Value:
    return arrays.constant("ARRAY", _all(node.expressions, scope))


@_handles(exp.Struct)
def _object(node: exp.Expr, scope: Scope) -> Value:
    pairs = [part for pair in node.expressions for part in (exp.Literal.string(pair.this.name), pair.expression)]
    return arrays.constant("OBJECT", _all(pairs, scope))


@_handles(exp.Identifier)
def _lambda_parameter(node: exp.Expr, _: Scope) -> Value:
    """In a lambda's body the parser leaves a parameter as a bare name."""
    return Value(identifier("#" + name_of(node)), datatypes.VARIANT)


@_handles(exp.Lambda)
def _lambda(node: exp.Expr, scope: Scope) -> Value:
    body = translate(node.this, scope)
    body = body if body.kind is Kind.BOOLEAN else cast(body, datatypes.VARIANT)
    return Value(f"lambda {translate(node.expressions[0], scope).sql}: {body.sql}", body.type)


@_handles(exp.Bracket, exp.JSONExtract)
def _element(node: exp.Expr, scope: Scope) -> Value:
    value = translate(node.this, scope)
    steps = (
        _all(node.expressions, scope)
        if isinstance(node, exp.Bracket)
        else [
            text_constant(step.this) if isinstance(step.this, str) else number_constant(str(step.this))
            for step in node.expression.expressions[1:]
        ]
    )
    for step in steps:
        value = variants.get(Call("GET", [value, step]))
    return value


@_handles(*_CALLS)
def _spelled_call(node: exp.Expr, scope: Scope) -> Value:
    name, parts = _CALLS[type(node)]
    arguments = _arguments(name, [node.args[part] for part in parts if node.args.get(part)], scope)
    return FUNCTIONS[name](Call(name, arguments))


def _arguments(name: str, nodes: Sequence[exp.Expr], scope: Scope) -> list[Value]:
    values = []
    for index, node in enumerate(nodes):
        if dates.PART_POSITIONS.get(name) == index and isinstance(node, exp.Column | exp.Var):
            values.append(text_constant(node.name))
        elif node.is_star and not isinstance(node, exp.Query):
            expand = name != "COUNT" or isinstance(node, exp.Column)
            source = name_of(node.args["table"]) if node.args.get("table") else ""
            values += [column.value for column in scope.visible(source) if expand]
        else:
            values.append(translate(node, scope))
    return values


def _order(node: exp.Expr | None, scope: Scope) -> list[tuple[Value, str]]:
    return [(translate(item.this, scope), direction(item)) for item in node.expressions] if node else []


def _window(node: exp.Expr, scope: Scope) -> str:
    if node.args.get("alias"):
        raise unsupported("named windows")
    clauses = []
    if partition := node.args.get("partition_by"):
        clauses.append("PARTITION BY " + ", ".join(map(key, _all(partition, scope))))
    if order := _order(node.args.get("order"), scope):
        clauses.append("ORDER BY " + ", ".join(f"{key(value)} {way}" for value, way in order))
    if frame := node.args.get("spec"):
        start, end = (_bound(frame, side, scope) for side in ("start", "end"))
        clauses.append(f"{frame.text('kind')} BETWEEN {start} AND {end}")
    return " ".join(clauses)


def _bound(frame: exp.Expr, side: str, scope: Scope) -> str:
    bound = frame.args.get(side) or "CURRENT ROW"
    distance = bound if isinstance(bound, str) else as_integer(as_numeric(translate(bound, scope)))
    return f"{distance} {frame.text(side + '_side')}"


@_handles(exp.Anonymous, exp.Window, exp.WithinGroup, exp.IgnoreNulls, exp.RespectNulls)
def _call(node: exp.Expr, scope: Scope) -> Value:
    call, within_group = Call("", []), None
    while not isinstance(node, exp.Anonymous):
        if isinstance(node, exp.Window):
            ordered, framed = bool(node.args.get("order")), bool(node.args.get("spec"))
            call = replace(call, window=_window(node, scope), ordered=ordered, framed=framed)
        elif isinstance(node, exp.WithinGroup):
            within_group = node.expression
        elif isinstance(node, exp.IgnoreNulls | exp.RespectNulls):
            call = replace(call, ignore_nulls=isinstance(node, exp.IgnoreNulls))
        else:
            raise unsupported(f"the expression {node.sql()}")
        node = node.this
    name, nodes = node.name.upper(), list(node.expressions)
    if name in ("CURRENT_WAREHOUSE", "CURRENT_USER"):
        return cast(text_constant("REHEARSAL"), TEXT)
    if name in ("CURRENT_DATABASE", "CURRENT_SCHEMA"):
        current = scope.context.database if name == "CURRENT_DATABASE" else scope.context.schema
        return cast(text_constant(current) if current else NULL, TEXT)
    if name not in FUNCTIONS:
        raise invalid(f"Unknown function {name}: Snowflake lacks it, or the rehearsal warehouse does.", 2140, "42601")
    if nodes and isinstance(nodes[-1], exp.IgnoreNulls | exp.RespectNulls):
        call = replace(call, ignore_nulls=isinstance(nodes[-1], exp.IgnoreNulls))
        nodes[-1] = nodes[-1].this
    if nodes and isinstance(nodes[0], exp.Distinct):
        call, nodes = replace(call, distinct=True), nodes[0].expressions + nodes[1:]
    if name in AGGREGATES and call.window is None and scope.representatives:
        scope = replace(scope, representatives={})
    arguments = _arguments(name, nodes, scope)
    return FUNCTIONS[name](replace(call, name=name, arguments=arguments, within_group=_order(within_group, scope)))
