"""The peers' game as a Quietus plug-in: 25 figures, and each command moves one."""

from collections.abc import Mapping
from datetime import date

from quietus_core.bots import RandomBot
from quietus_core.dice import Dice
from quietus_core.game import (
    Choice,
    Event,
    GameInfo,
    Options,
    Outcome,
    Refused,
    Role,
    RoleInfo,
    Setup,
    View,
)

ROLES = ("one", "two", "three", "four")


def figures() -> View:
    figure = {"kind": "autogun", "board": "sanctum", "facing": "e", "status": "patrol"}
    return {f"r{n}": figure | {"at": f"a{n}", "wounds": 0} for n in range(25)}


def move(number: int) -> tuple[str, str]:
    """The figure and the square of a table's command with this number."""
    return f"r{number % 25}", f"c{number % 19}"


class Skirmish:
    info = GameInfo(
        name="skirmish",
        title="Skirmish",
        summary="Anyone moves any figure, for ever.",
        version=1,
        options=(),
        bots={"random": RandomBot},
        default_bot="random",
        rules=lambda: "`move FIGURE SQUARE` moves a figure.",
    )

    def prepare(self, asked: Options, today: date) -> Setup:
        return Setup({}, {})

    def roles(self, options: Options) -> Mapping[Role, RoleInfo]:
        return {role: RoleInfo(role.title()) for role in ROLES}

    def start(self, options: Options, dice: Dice) -> tuple[View, list[Event]]:
        return {"figures": figures()}, []

    def apply(self, state: View, role: Role, command: str, dice: Dice) -> tuple[View, list[Event]]:
        words, before = command.split(), state["figures"]
        if len(words) != 3 or words[0] != "move" or words[1] not in before:
            raise Refused("illegal", "The only command is: move FIGURE SQUARE.")
        _, figure, square = words
        after = before | {figure: before[figure] | {"at": square}}
        return {"figures": after}, [Event("move", f"{figure} moves to {square}.")]

    def waiting(self, state: View) -> tuple[Role, ...]:
        return ROLES

    def choices(self, state: View, role: Role) -> list[Choice]:
        return [Choice(f"move {figure} a1", f"Move {figure}") for figure in state["figures"]]

    def ask(self, state: View, roles: frozenset[Role], question: str) -> View:
        raise Refused("bad_request", "This game has no questions.")

    def view(self, state: View, roles: frozenset[Role]) -> View:
        return state

    def outcome(self, state: View) -> Outcome | None:
        return None

    def dump(self, state: View) -> View:
        return state

    def load(self, options: Options, data: View, version: int) -> View:
        return data


GAME = Skirmish()
