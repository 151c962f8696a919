"""One command being resolved: the state that it changes, its dice, and notes of what happens."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from quietus_core.assassins.board.fortress import Spot
from quietus_core.assassins.state import Figure, State
from quietus_core.dice import Dice
from quietus_core.game import Refused

if TYPE_CHECKING:
    from quietus_core.assassins.rules.combat import Blow

Note: TypeAlias = tuple[str, dict[str, Any]]
"""An event's type and data. `narration` adds the sentence, for those who want one."""

Deed: TypeAlias = Callable[["Play"], None]
"""A command that has passed every check, and has yet to change anything."""


class GameOver(Exception):
    """Unwinds the rules, since nothing more is rolled or resolved once the game has ended."""


class Play:
    __slots__ = ("dice", "names", "notes", "space", "state")

    def __init__(self, state: State, dice: Dice) -> None:
        self.state, state.dumped = state, None
        self.dice = dice
        self.space = state.fortress.space
        self.names = self.space.names
        self.notes: list[Note] = []

    def note(self, kind: str, /, **data: Any) -> None:
        self.notes.append((kind, data))

    def roll_for(self, needs: int, dice: int = 1) -> list[int]:
        """Dice of which all that matters is whether the highest shows at least `needs`."""
        roll = self.dice.roll
        return [roll() for _ in range(dice)]

    def roll_for_later(self) -> int:
        """A die whose face changes nothing more in this command."""
        return self.dice.roll()

    def roll_among(self, way_of: Callable[[int], object]) -> int:
        """A die of which all that matters is the way that its face picks."""
        return self.dice.roll()

    def roll_for_entry(self, way_of: Callable[[int], object], entries: Sequence[Spot]) -> int:
        """Such a die, which picks among these entry points."""
        return self.roll_among(way_of)

    def imperil(self, target: Figure, blow: "Blow | None") -> None:
        """Tells a forecast that a figure is about to be attacked or, with no blow, killed."""

    def finish(self, ending: str) -> NoReturn:
        self.state.ending = ending
        self.state.chaos = None
        self.note("over", result=result_of(ending), ending=ending)
        raise GameOver


def result_of(ending: str) -> str:
    return "won" if ending == "drask" else "lost"


def illegal(why: str) -> Refused:
    return Refused("illegal", why)
