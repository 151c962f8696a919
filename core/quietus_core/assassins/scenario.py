"""Plays a scenario: a position, the dice to come, some commands and what is expected of them."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from quietus_core.assassins import model
from quietus_core.assassins.saving import FAMILIAR
from quietus_core.assassins.scenario_file import is_id, opening_state, read_scenario
from quietus_core.files import Mistakes
from quietus_core.game import View
from quietus_core.scenarios import ABSENT, Result, Step, play_commands, result_of
from quietus_core.scenarios.playing import FileDice

__all__ = ["Result", "Step", "play_scenario"]

_OPTIONAL = ("active", "chaos", "ending")


def play_scenario(file: bytes | str | Mapping[str, Any]) -> Result:
    """Play a file's bytes, text or parsed contents.

    A mistake in the file, too few dice included, raises `Refused`.
    """
    scenario = read_scenario(file)
    dice = FileDice(scenario.dice, scenario.seed)
    state, steps = play_commands(model.apply, opening_state(scenario), scenario.commands, dice)
    view, gone = model.view(state), scenario.expect.get("gone", [])
    # `gone` is made to match itself here, since it has sentences of its own.
    facts = {**dict.fromkeys(_OPTIONAL, ABSENT), **view, "gone": gone}
    stayed = _not_gone(gone, view)
    result = result_of(
        view,
        steps,
        model.outcome(state),
        scenario.expect,
        facts,
        dice_left=len(dice.left),
        left_out={"ready": False},
    )
    return replace(result, failures=[*stayed, *result.failures])


def _not_gone(gone: object, view: View) -> list[str]:
    if not isinstance(gone, list) or not all(is_id(str(name)) or name == FAMILIAR for name in gone):
        raise Mistakes(['expect.gone: this should be a list of ids, such as ["r1"].'])
    figures = view["figures"]
    return [f"gone: {name} is still on {figures[name]['at']}." for name in gone if name in figures]
