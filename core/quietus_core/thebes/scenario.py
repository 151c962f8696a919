"""Scenario files: a position laid over a fixed set-up, some commands, and what is expected."""

from collections.abc import Mapping
from typing import Any

from quietus_core.dice import Dice, ScriptedDice
from quietus_core.files import Mistakes, checked, unknown
from quietus_core.game import Event, Role
from quietus_core.scenarios import ABSENT, Result, play_commands, result_of
from quietus_core.thebes import flow
from quietus_core.thebes.position import Scenario, position
from quietus_core.thebes.state import State
from quietus_core.thebes.views.outcome import outcome
from quietus_core.thebes.views.view import view


class _FileDice(ScriptedDice):
    """The file's faces, and then ones."""

    def roll(self, sides: int = 6) -> int:
        try:
            return super().roll(sides) if self.left else 1
        except ValueError as misfit:
            raise Mistakes([f"dice: {misfit}"]) from None


def play_scenario(file: Mapping[str, Any]) -> Result:
    scenario = checked(dict(file), Scenario)
    dice = _FileDice(scenario.dice)
    start = position(scenario, dice)
    roles = [house.role for who, house in enumerate(start.houses) if who != start.antigone]

    def apply(state: State, role: Role, command: str, dice: Dice) -> tuple[State, list[Event]]:
        if role not in roles:
            raise Mistakes([f"commands: {unknown(role, 'role', roles)}"])
        return flow.apply(state, role, command, dice)

    state, steps = play_commands(apply, start, scenario.commands, dice)
    facts = {"step": ABSENT, "turn": ABSENT, **view(state, frozenset(roles))}
    return result_of(
        view(state, frozenset()),
        steps,
        outcome(state),
        scenario.expect,
        facts,
        dice_left=len(dice.left),
        any_order=roles,
    )
