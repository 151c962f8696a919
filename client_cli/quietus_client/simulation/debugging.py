"""Lets a bot stop at a `breakpoint()` in a worker process."""

import os
import sys
from collections.abc import Callable


def allow_breakpoints(on_stop: Callable[[], None]) -> None:
    """Give this process the keyboard, and call `on_stop` when a debugger starts."""
    # A new process is given an empty `sys.stdin`, but its descriptor 0 is still the command's.
    if sys.__stdin__ is not None:
        sys.stdin = os.fdopen(os.dup(0), errors="replace")

    def watch(event: str, _: object) -> None:
        if event in ("builtins.breakpoint", "pdb.Pdb"):
            on_stop()

    sys.addaudithook(watch)


def refuse_breakpoints() -> None:
    """Several processes cannot share one keyboard."""

    def refuse(*_: object, **__: object) -> None:
        raise RuntimeError("a breakpoint needs --jobs 1")

    if os.environ.get("PYTHONBREAKPOINT") != "0":
        sys.breakpointhook = refuse
