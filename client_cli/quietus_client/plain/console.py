"""Lines from standard input and to standard output, without blocking the event loop."""

import asyncio
import os
import select
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import TextIO

_LONGEST_LINE = 64 * 1024


def on_terminal() -> bool:
    return _is_terminal(sys.stdin) and _is_terminal(sys.stdout)


def input_encoding() -> str:
    """The locale's; but one that names only ASCII says nothing of what else may come."""
    encoding = getattr(sys.stdin, "encoding", None) or "utf-8"
    return "utf-8" if encoding in ("ascii", "ANSI_X3.4-1968") else encoding


def ask(question: str) -> str | None:
    """The answer in lower case, or None at the end of input. It blocks."""
    # `input` would put its prompt on standard error, which may be going to a file.
    print(question, end="", flush=True)
    line = sys.stdin.buffer.readline().decode(input_encoding(), "replace")
    return line.strip().casefold() if line else None


class Console:
    def __init__(self) -> None:
        self.interactive = on_terminal()
        self._prompt = ""
        self._line: Future[bytes] | None = None
        # A reader of its own, since Python aborts if it exits while a thread holds `sys.stdin`.
        self._input = os.fdopen(0, "rb", buffering=0, closefd=False) if sys.stdin else None

    def say(self, text: str) -> None:
        """Print text that is already safe."""
        if text:
            print(f"\n{text}" if self._prompt else text, flush=True)
            self._prompt = ""

    def prompt(self, text: str) -> None:
        if self.interactive and self._prompt != text:
            print(f"\n{text}" if self._prompt else text, end="", flush=True)
            self._prompt = text

    def ring(self) -> None:
        if self.interactive:
            print("\a", end="", flush=True)

    def is_scripted(self) -> bool:
        """Whether a pipe or a file holds the next line already, so that it answers no screen."""
        if self.interactive:
            return False
        with suppress(OSError):
            return bool(select.select([0], [], [], 0)[0])
        return True

    async def read(self) -> str | None:
        """The next line, or None at the end of input. A read that is cancelled loses nothing.

        Raises `UnicodeDecodeError` for a line that is not in the user's encoding.
        """
        if self._line is None:
            self._line = Future()
            self._line.set_running_or_notify_cancel()
            threading.Thread(target=self._fetch, args=(self._line,), daemon=True).start()
        data = await asyncio.wrap_future(self._line)
        self._line = None
        if not data:
            return None
        self._prompt = ""
        return data.decode(input_encoding()).removeprefix("\ufeff").strip()

    def _fetch(self, line: Future[bytes]) -> None:
        try:
            data = rest = self._input.readline(_LONGEST_LINE) if self._input else b""
            while self._input and len(rest) == _LONGEST_LINE and not rest.endswith(b"\n"):
                rest = self._input.readline(_LONGEST_LINE)
        except OSError:
            data = b""
        line.set_result(data)


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()
