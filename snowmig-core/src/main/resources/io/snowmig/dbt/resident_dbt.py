"""Runs dbt commands on request, so that dbt is loaded, and the project parsed, only once.

Arguments: the file in which each request appears, and the words that mark the end of a command.
"""

import gc
import importlib.util
import json
import os
import pickle
import sys
import threading
import time
from pathlib import Path
from typing import TypedDict

POLL_SECONDS = 0.02


def exit_with_parent() -> None:
    """The input ends when the parent does, even if it is killed."""
    while os.read(sys.stdin.fileno(), 1024):
        pass
    os._exit(1)


class Request(TypedDict):
    directory: str
    arguments: list[str]


def next_request(file: Path) -> Request:
    while not file.exists():
        time.sleep(POLL_SECONDS)
    request: Request = json.loads(file.read_bytes())
    file.unlink()
    return request


def freeze(manifest: object) -> bytes:
    """Leaves out the private look-up caches, which dbt's own pickling restores into the wrong fields."""
    public = {name: value for name, value in vars(manifest).items() if not name.startswith("_")}
    return pickle.dumps((type(manifest), public))


def thaw(frozen: bytes) -> object:
    kind, public = pickle.loads(frozen)
    manifest = kind()
    vars(manifest).update(public)
    return manifest


def compile_each_template_once() -> None:
    """dbt compiles a model's Jinja to Python for every command, and a generic test's for every test."""
    environment = importlib.import_module("dbt_common.clients.jinja").MacroFuzzEnvironment
    compile_afresh = environment.compile
    compiled: dict[tuple[type, object], object] = {}

    def compile_once(self: object, source: object, *more: object, **named: object) -> object:
        if more or named or not isinstance(source, str):
            return compile_afresh(self, source, *more, **named)
        # The class decides the filters, which Jinja applies to constants as it compiles.
        key = type(self), source
        if key not in compiled:
            compiled[key] = compile_afresh(self, source)
        return compiled[key]

    environment.compile = compile_once


def drop_debug_events() -> None:
    """dbt formats each for both of its logs before it finds that neither wants it."""
    manager = importlib.import_module("dbt_common.events.event_manager").EventManager
    debug = importlib.import_module("dbt_common.events.base_types").DebugLevel
    fire = manager.fire_event

    def fire_unless_debug(self: object, e: object, *more: object, **named: object) -> None:
        # Any other argument may raise the event's level.
        if any(more) or any(named.values()) or not isinstance(e, debug):
            fire(self, e, *more, **named)

    manager.fire_event = fire_unless_debug


def main(requests: Path, done: str) -> None:
    # Loading makes millions of objects and hardly any garbage.
    gc.disable()
    command_line = importlib.import_module("dbt.cli.main")
    for adapter in ("dbt.adapters.snowflake", "dbt.adapters.databricks", "dbt.adapters.fabric"):
        if importlib.util.find_spec(adapter):
            importlib.import_module(adapter)

    compile_each_template_once()
    drop_debug_events()
    gc.freeze()
    gc.set_threshold(100_000)
    gc.enable()
    # Not before: on Windows a thread that waits for input can stall the loading of native libraries.
    threading.Thread(target=exit_with_parent, daemon=True).start()

    parsed: bytes | None = None
    while True:
        request = next_request(requests)
        os.chdir(request["directory"])
        parsing = request["arguments"][0] == "parse"
        # Compiling changes a manifest, so each command gets its own copy of the one that was checked.
        manifest = None if parsing or parsed is None else thaw(parsed)
        outcome = command_line.dbtRunner(manifest=manifest).invoke(request["arguments"])
        if parsing:
            parsed = freeze(outcome.result) if outcome.success else None
        # dbt logs every other exception itself.
        if isinstance(outcome.exception, command_line.DbtUsageException):
            sys.stdout.write(f"{outcome.exception}\n")
        sys.stdout.write(f"\n{done}{outcome.success}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
