"""Shares games out among processes.

The standard pools cannot say which game a dead or stuck worker had, and a bot's author needs that.
"""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Generator, Iterable
from ctypes import c_bool, c_longlong
from multiprocessing.connection import Connection, wait
from time import monotonic

from quietus_client.bots.faults import Fault, describe_fault, traceback_of
from quietus_client.failure import EXPECTED, Failure, explain
from quietus_client.simulation.debugging import allow_breakpoints, refuse_breakpoints
from quietus_client.simulation.playout import Job, Played, play_out

_SPAWN = multiprocessing.get_context("spawn")
_START_SECONDS = 60


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_all(jobs: Iterable[Job], processes: int, patience: float) -> Generator[Played, None, None]:
    """Each job's game, in the jobs' order. The first that fails raises `Failure`.

    `patience` is the seconds that a bot may take over one command. With one process a bot
    may stop at a breakpoint, and from then on it may take any time.
    """
    # The order of a set of strings would otherwise differ from one process to the next.
    os.environ.setdefault("PYTHONHASHSEED", "0")
    queue, workers = enumerate(jobs), []
    done: dict[int, Played | Failure] = {}
    due = 0
    try:
        for _, task in zip(range(processes), queue, strict=False):
            workers.append(_Worker(patience, alone=processes == 1))
            workers[-1].give(task)
        while busy := [worker for worker in workers if worker.task]:
            wait([worker.pipe for worker in busy], timeout=0.2)
            for worker in busy:
                if worker.task and (result := worker.result()):
                    done[worker.task[0]] = result
                    worker.give(None if isinstance(result, Failure) else next(queue, None))
            while due in done:
                if isinstance(result := done.pop(due), Failure):
                    raise result
                due += 1
                yield result
    finally:
        for worker in workers:
            worker.stop()


class _Worker:
    def __init__(self, patience: float, *, alone: bool) -> None:
        self.task: tuple[int, Job] | None = None
        self.pipe, theirs = _SPAWN.Pipe()
        self._patience = patience
        self._pulse = _SPAWN.RawValue(c_longlong, 0)
        self._debugged = _SPAWN.RawValue(c_bool, False)
        self._seen, self._deadline = 0, 0.0
        self._process = _SPAWN.Process(
            target=_work, args=(theirs, self._pulse, self._debugged if alone else None)
        )
        # Ctrl-C reaches every process of the group. A child inherits its being ignored.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
        theirs.close()

    def give(self, task: tuple[int, Job] | None) -> None:
        self.task = task
        if task:
            self._seen, self._deadline = self._pulse.value, monotonic() + _START_SECONDS
            self.pipe.send(task[1])

    def result(self) -> Played | Failure | None:
        assert self.task
        job = self.task[1]
        try:
            if self.pipe.poll():
                result: Played | Failure = self.pipe.recv()
                return result
        except (EOFError, OSError):
            return job.failure("the bot's process died.")
        if self._pulse.value != self._seen:
            self._seen, self._deadline = self._pulse.value, monotonic() + self._patience
        elif monotonic() > self._deadline and not self._debugged.value:
            return job.failure(f"the bot took longer than --timeout {self._patience:g} to choose.")
        return None

    def stop(self) -> None:
        self._process.kill()
        self._process.join()


def _work(pipe: Connection, pulse: c_longlong, debugged: c_bool | None) -> None:
    # What a bot prints must not get into the report.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if debugged is None:
        refuse_breakpoints()
    else:
        allow_breakpoints(lambda: setattr(debugged, "value", True))

    def beat() -> None:
        pulse.value += 1

    try:
        while isinstance(job := pipe.recv(), Job):
            pipe.send(_attempt(job, beat))
    except (EOFError, OSError):
        pass


def _attempt(job: Job, beat: Callable[[], None]) -> Played | Failure:
    try:
        return play_out(job, beat)
    except Fault as fault:
        return fault
    except EXPECTED as error:
        if os.environ.get("QUIETUS_DEBUG"):
            traceback.print_exception(error)
        return Failure(explain(error))
    except Exception as error:
        why = job.failure(f"the rules raised {describe_fault(error)}.")
        return Fault(str(why), traceback_of(error))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
