"""The `quietus` command as its users run it: through pipes, or on a terminal."""

import asyncio
import os
import pty
import signal
from contextlib import suppress
from typing import NamedTuple

import pytest
from structlog.testing import capture_logs

from quietus_client import cli
from tests.support.servers import QUIETUS


class Result(NamedTuple):
    status: int
    out: str
    err: str

    def succeeded(self):
        assert (self.status, self.err) == (0, ""), self
        return self.out

    def failed(self):
        """The one sentence that a failure prints."""
        assert self.status != 0, self
        assert self.err.count("\n") == 1 and "Quietus hit a fault" not in self.err, self
        return self.err.strip()


class Program:
    """A running command. `out` is all that it has printed so far."""

    async def start(self, command, terminal, **popen):
        self.out, self._expected = "", 0
        pipe = asyncio.subprocess.PIPE
        self._terminal, theirs = pty.openpty() if terminal else (None, pipe)
        self.process = await asyncio.create_subprocess_exec(
            *command, stdin=theirs, stdout=theirs, stderr=pipe, **popen
        )
        self._errors = asyncio.create_task(self.process.stderr.read())
        self._output = self.process.stdout or asyncio.StreamReader()
        if terminal:
            os.close(theirs)
            await asyncio.get_running_loop().connect_read_pipe(
                lambda: asyncio.StreamReaderProtocol(self._output),
                os.fdopen(self._terminal, "rb", buffering=0),
            )
        return self

    def press(self, keys):
        if self._terminal is None:
            self.process.stdin.write(keys.encode())
        else:
            os.write(self._terminal, keys.encode())

    def type(self, *lines):
        self.press("".join(f"{line}\n" for line in lines))

    async def expect(self, text):
        """What was printed since the last expected text, up to and including this one."""
        with suppress(TimeoutError):
            async with asyncio.timeout(120):
                while text not in self.out[self._expected :] and await self._read():
                    pass
        errors = self._errors.result() if self._errors.done() else ""
        assert text in self.out[self._expected :], (self.out[-3000:], errors)
        start, self._expected = self._expected, self.out.index(text, self._expected) + len(text)
        return self.out[start : self._expected]

    async def finish(self, *lines):
        """Type these lines, end the input, and wait for the command to end by itself."""
        if lines:
            self.type(*lines)
        if self.process.stdin:
            self.process.stdin.close()
        while await self._read():
            pass
        return Result(await self.process.wait(), self.out, (await self._errors).decode())

    async def stop(self, how=signal.SIGKILL):
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.process.pid, how)
        return await self.finish()

    async def _read(self):
        try:
            data = await self._output.read(1 << 16)
        except OSError:  # How a terminal ends.
            data = b""
        self.out += data.decode(errors="replace")
        return data


@pytest.fixture
async def launch(tmp_path):
    """Starts `quietus ARGUMENTS` as a process, in the test's own folder."""
    started = []

    async def start(*arguments, terminal=False, program=QUIETUS, **popen):
        command = [*program, *map(str, arguments)]
        started.append(await Program().start(command, terminal, cwd=tmp_path, **popen))
        return started[-1]

    yield start
    for program in started:
        await program.stop()


@pytest.fixture
def quietus(capsys, tmp_path, monkeypatch):
    """Runs `quietus ARGUMENTS` to its end in this process, which is quicker. It reads no input."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capsys.readouterr()
        return Result(cli.run(list(map(str, arguments))), *capsys.readouterr())

    return run


@pytest.fixture
def beside(quietus):
    """As `quietus`, in a thread, for a command that talks to a server on the test's event loop."""
    with capture_logs():
        yield lambda *arguments: asyncio.to_thread(quietus, *arguments)
