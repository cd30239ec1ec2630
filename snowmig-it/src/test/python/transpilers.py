"""Has a peer convert the views of a generated estate. Arguments: the peer, and the estate's folder.

sqlglot parses, qualifies, types and prints. polyglot-sql only parses and prints, which is all that it offers in one
call. Both are handed the columns of every view, and neither writes a file.
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

import polyglot_sql
import sqlglot
from sqlglot.optimizer.annotate_types import annotate_types
from sqlglot.optimizer.qualify import qualify
from sqlglot.schema import MappingSchema

PEER, ESTATE = sys.argv[1], Path(sys.argv[2])


def queries(script: Path) -> list[str]:
    return [view.split("\n", 1)[1] for view in script.read_text(encoding="utf-8").split("\nGO\n")]


@cache
def schema() -> MappingSchema:
    return MappingSchema({"dbo": json.loads((ESTATE / "schema.json").read_text(encoding="utf-8"))}, dialect="tsql")


def by_sqlglot(script: Path) -> list[str]:
    converted = []
    for query in queries(script):
        tree = qualify(sqlglot.parse_one(query, read="tsql"), schema=schema(), dialect="tsql")
        converted.append(annotate_types(tree, schema=schema(), dialect="tsql").sql("snowflake", pretty=True))
    return converted


def by_polyglot(script: Path) -> list[str]:
    return [polyglot_sql.transpile(query, read="tsql", write="snowflake", pretty=True)[0] for query in queries(script)]


def main() -> None:
    scripts = sorted((ESTATE / "sql").glob("views_*.sql"))
    convert = by_polyglot if PEER.startswith("polyglot") else by_sqlglot
    if PEER.endswith("-parallel"):
        with ProcessPoolExecutor() as pool:
            converted = list(pool.map(convert, scripts))
    else:
        converted = list(map(convert, scripts))
    sys.stdout.write(f"{sum(map(len, converted))} views\n")


if __name__ == "__main__":
    main()
