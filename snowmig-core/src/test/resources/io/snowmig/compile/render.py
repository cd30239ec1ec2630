"""Renders models with Jinja as dbt would, without dbt's seconds of start-up. Arguments: the input and output JSON."""

import datetime
import hashlib
import json
import sys
from pathlib import Path

import jinja2


def main() -> None:
    job = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))

    def ref(model: str) -> str:
        return f"{job['schema']}.{model}"

    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, extensions=["jinja2.ext.do"])
    environment.globals.update(
        config=lambda **_: "",
        var=lambda _name, default=None: default,
        is_incremental=lambda: job["build"] > 1,
        execute=False,
        invocation_id=job["build"],
        local_md5=lambda text: hashlib.md5(text.encode(), usedforsecurity=False).hexdigest(),
        run_started_at=datetime.datetime(2024, 1, job["build"], tzinfo=datetime.timezone.utc),
        ref=ref,
        source=lambda _source, _table: job["source"],
    )
    macros = environment.from_string("\n".join(job["macros"])).module
    environment.globals.update({name: macro for name, macro in vars(macros).items() if not name.startswith("_")})
    if job["build"] > 1:
        environment.globals["snowmig_past_of"] = ref
    rendered = {name: environment.from_string(text).render(this=ref(name)) for name, text in job["models"].items()}
    Path(sys.argv[2]).write_text(json.dumps(rendered), encoding="utf-8")


if __name__ == "__main__":
    main()
