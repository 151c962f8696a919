"""Loads the bot that `--bot` names, and puts its faults into words."""

import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from quietus_client.failure import Failure
from quietus_core.game import Bot, Move, Turn
from quietus_core.registry import find_game


def load_bot(name: str | None, game: str) -> Callable[[], Bot]:
    """What makes one of the game's bots, or the `module:Class` seen from the current folder."""
    if name and ":" in name:
        return _import_bot(name)
    info = find_game(game).info
    if (maker := info.bots.get((name or info.default_bot).lower())) is None:
        known = ", ".join(info.bots)
        raise Failure(
            f"There is no bot called {name!r}. Choose from {known}, or give MODULE:CLASS."
        )
    return maker


def checked_move(bot: Bot, turn: Turn, failure: Callable[[str], Failure]) -> Move:
    """The bot's move. `failure` is given the end of a sentence that says what went wrong."""
    try:
        answer = bot.choose(turn)
    except (Exception, SystemExit) as error:
        raise failure(f"the bot raised {describe_fault(error)}.") from None
    match answer:
        case (str(role), str(command), *_) if role in turn.held:
            return Move(role, command)
    raise failure(f"the bot returned {answer!r:.80}, not a Move for one of its roles.")


def describe_fault(error: BaseException) -> str:
    """An exception in someone's code, and the line that raised it."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    frames = [frame for frame in frames if "importlib" not in frame.filename]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}{f': {error}' if str(error) else ''}{place}"


def _import_bot(name: str) -> Callable[[], Bot]:
    module, _, attribute = name.rpartition(":")
    folder = Path.cwd()
    if module.endswith(".py"):
        folder, module = (folder / module).parent, Path(module).stem
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    try:
        maker: Callable[[], Bot] = getattr(import_module(module), attribute)
        bot = maker()
    except (Exception, SystemExit) as error:
        raise Failure(f"Cannot load the bot {name}: {describe_fault(error)}.") from None
    if not callable(getattr(bot, "choose", None)):
        raise Failure(f"{name} is not a bot: it needs a method choose(turn).")
    return maker
