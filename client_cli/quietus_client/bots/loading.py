"""Loads the bot that `--bot` names."""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from quietus_client.bots.faults import Fault, describe_fault, traceback_of
from quietus_client.bots.parameters import arguments_for, split_parameters
from quietus_client.failure import Failure
from quietus_core.game import Bot
from quietus_core.registry import find_game


def load_bot(text: str | None, game: str) -> Callable[[], Bot]:
    """What makes one of the game's bots, or the `module:Class` seen from the current folder.

    Its parameters may follow, each as `,KEY=VALUE`.
    """
    name, assignments = split_parameters(text or "")
    if "," in name.rpartition(":")[2]:
        raise Failure(f"Write a bot's parameters as NAME,KEY=VALUE,KEY=VALUE, not as {name!r}.")
    own = ":" in name
    name = name or find_game(game).info.default_bot
    try:
        found = _imported(name) if own else _registered(name, game)
        maker = partial(found, **arguments_for(found, name, assignments))
        bot = maker()
    except Failure:
        raise
    except (Exception, SystemExit) as error:
        if isinstance(error, ValueError) and not own:
            raise Failure(f"For the bot {name}, {error}.") from None
        why = f"Cannot load the bot {name}: {describe_fault(error)}."
        raise Fault(why, traceback_of(error)) from None
    if not callable(getattr(bot, "choose", None)):
        raise Failure(f"{name} is not a bot: it needs a method choose(turn).")
    return maker


def _registered(name: str, game: str) -> Callable[..., Bot]:
    bots = find_game(game).info.bots
    if (maker := bots.get(name.lower())) is None:
        known = ", ".join(bots)
        raise Failure(
            f"There is no bot called {name!r}. Choose from {known}, or give MODULE:CLASS."
        )
    return maker


def _imported(name: str) -> Callable[..., Bot]:
    module, _, attribute = name.rpartition(":")
    folder = Path.cwd()
    if module.endswith(".py"):
        folder, module = (folder / module).parent, Path(module).stem
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    maker: Callable[..., Bot] = getattr(import_module(module), attribute)
    return maker
