"""What goes wrong in a bot, as a sentence and a traceback for its author."""

import sys
import traceback
from bdb import BdbQuit
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from quietus_client.failure import Failure
from quietus_client.text import safe, safe_lines
from quietus_core.game import Bot, Move, Turn

_LONGEST_REASON = 1000
_OUR_FOLDER = str(Path(__file__).parent)


class Fault(Failure):
    """`trace` is a traceback, and `game` the export of a simulated game up to the fault."""

    def __init__(self, why: str, trace: str = "", game: bytes = b"") -> None:
        super().__init__(why)
        self.trace, self.game = trace, game


def checked_move(bot: Bot, turn: Turn, failure: Callable[[str], Failure]) -> Move:
    """The bot's move. `failure` is given the end of a sentence that says what went wrong."""
    try:
        answer = bot.choose(turn)
    except BdbQuit:
        raise failure("the debugger was quit.") from None
    except (Exception, SystemExit) as error:
        why = failure(f"the bot raised {describe_fault(error)}.")
        raise Fault(str(why), traceback_of(error)) from None
    match answer:
        case (str(role), str(command), *rest) if role in turn.held:
            reason = safe(rest[0])[:_LONGEST_REASON] if rest and rest[0] is not None else ""
            return Move(role, command, reason)
    raise Fault(str(failure(f"the bot returned {answer!r:.80}, not a Move for one of its roles.")))


def describe_fault(error: BaseException) -> str:
    """An exception in someone's code, and the line that raised it."""
    frames = _their_frames(traceback.extract_tb(error.__traceback__))
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}{f': {error}' if str(error) else ''}{place}"


def traceback_of(error: BaseException) -> str:
    """From where the bot's code was entered. It is empty if none of that was involved."""
    told = traceback.TracebackException.from_exception(error)
    told.stack[:] = _their_frames(told.stack)
    return "".join(told.format()) if told.stack or isinstance(error, SyntaxError) else ""


@contextmanager
def showing_tracebacks() -> Iterator[None]:
    """Prints a fault's traceback, so that it comes before the sentence that ends the command."""
    try:
        yield
    except Fault as fault:
        if fault.trace:
            print(safe_lines(fault.trace), file=sys.stderr)
        fault.__context__ = None
        raise


def _their_frames(frames: traceback.StackSummary) -> list[traceback.FrameSummary]:
    return [
        frame
        for frame in frames
        if "importlib" not in frame.filename and not frame.filename.startswith(_OUR_FOLDER)
    ]
