"""A plug-in whose rules never come back from a command."""

from msgspec import structs

from benchmarks.skirmish import Skirmish
from quietus_core.dice import Dice
from quietus_core.game import Event, Role, View


class Hanging(Skirmish):
    info = structs.replace(Skirmish.info, name="hanging", title="Hanging")

    def apply(self, state: View, role: Role, command: str, dice: Dice) -> tuple[View, list[Event]]:
        while True:
            pass


GAME = Hanging()
