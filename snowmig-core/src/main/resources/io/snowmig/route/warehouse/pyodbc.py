"""Stands in for the ODBC driver, so that dbt-fabric can compile with no warehouse.

Every table has one column, so that a macro that lists columns writes SQL that can be read. No other query finds rows.
"""

COLUMN = {"name": "any_column", "type": "varchar", "length": 8000, "precision": 0, "scale": 0}

pooling = False


class Error(Exception):
    pass


DatabaseError = InterfaceError = InternalError = OperationalError = Error


class Connection:
    """It is its own cursor."""

    description: tuple[tuple[str], ...] = ()
    rowcount = 0

    def cursor(self) -> "Connection":
        return self

    def execute(self, sql: str, *_: object) -> None:
        self.description = tuple((name,) for name in COLUMN) if "from sys.columns" in sql else ()

    def fetchall(self, *_: object) -> list[object]:
        return [tuple(COLUMN.values())] if self.description else []

    def nextset(self, *_: object) -> None:
        return None

    fetchmany = fetchall
    add_output_converter = commit = rollback = close = nextset


def connect(*_: object, **__: object) -> Connection:
    return Connection()
