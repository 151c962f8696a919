"""One worker process, as the server sees it. Every method but `kill` blocks."""

import multiprocessing
import signal
from typing import Any

from quietus_protocol.errors import RequestError
from quietus_server.bots.job import Job, T_co, work
from quietus_server.logs import log

_START_SECONDS = 60
_EXIT_SECONDS = 5
_FROM_OUTSIDE = ("SIGKILL", "SIGTERM", "SIGHUP", "SIGQUIT")


class Absent(Exception):
    """The worker could not start, or ended before it took up a job."""


class Killed(Exception):
    """The worker was killed in mid-job, by a signal that operators and kernels send."""


class Crashed(Exception):
    """The bot ended its worker, or took too long."""


class Worker:
    def __init__(self) -> None:
        self._process: Any = None
        self._pipe: Any = None
        self._killed = False

    def solve(self, job: Job[T_co], seconds: float) -> T_co:
        """Raises one of this module's exceptions, or whatever the bot raised."""
        try:
            trouble = self._hand_over(job)
        except Exception as error:
            self.stop()
            raise Absent(str(error) or "it ended before it could think") from None
        if trouble:
            log.error("game cannot be loaded", game=job.game, why=trouble)
            raise RequestError("unavailable", "The server's bots cannot load this game right now.")
        try:
            answer: T_co | Exception = self._receive(seconds)
        except TimeoutError:
            self.stop()
            raise Crashed(f"The bot thought for more than {seconds} s.") from None
        except (OSError, EOFError):
            self._process.join(_EXIT_SECONDS)
            status = self.stop()
            if status in (-getattr(signal, name, 0) for name in _FROM_OUTSIDE) and status:
                raise Killed(signal.Signals(-status).name) from None
            raise Crashed(f"The bot ended its process, with status {status}.") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def kill(self) -> None:
        """Make `solve` return soon, and for good. Any thread may call this."""
        self._killed = True
        if process := self._process:
            process.kill()

    def stop(self) -> int | None:
        """End the process, if there is one, and give its exit status."""
        process, self._process = self._process, None
        if process is None:
            return None
        process.kill()
        process.join()
        self._pipe.close()
        status: int | None = process.exitcode
        return status

    def _hand_over(self, job: Job[Any]) -> str:
        """Returns what keeps the worker from thinking, if anything does."""
        if self._process is None or not self._process.is_alive():
            self.stop()
            self._start()
        self._pipe.send(job)
        return str(self._receive(_START_SECONDS))

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=work, args=(theirs,), daemon=True)
            process.start()
        self._process = process
        if self._killed:
            raise OSError("the server is stopping")
        # A large job would block the sender for as long as nobody reads.
        self._receive(_START_SECONDS)

    def _receive(self, seconds: float) -> Any:
        if not self._pipe.poll(seconds):
            raise TimeoutError(f"no answer within {seconds} s")
        return self._pipe.recv()
