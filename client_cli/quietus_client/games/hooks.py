"""What a game may add to the terminal clients and to `quietus bot`, besides a renderer."""

from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from quietus_core.game import Choice, Role, View

if TYPE_CHECKING:
    from quietus_client.sdk.client import Client
    from quietus_client.tui.renderer import Renderer
    from quietus_client.typed.command import Command

Event = Mapping[str, Any]
Duty = Callable[[], Coroutine[Any, Any, None]]


class SideTables(NamedTuple):
    """What `quietus bot` was told about the tables that a game opens beside its own."""

    bot: str | None
    options: Mapping[str, Any]
    say: Callable[[str], None]


class WayBack(NamedTuple):
    """The typed `command` that leads from a side table to its parent, which is called `place`."""

    command: str
    place: str


class GameHooks:
    """Every default suits a game that the client knows nothing of.

    The line-by-line client loads these, so only `renderer` may import Textual.
    """

    def renderer(self) -> "type[Renderer] | None":
        return None

    def tutorial(self) -> dict[str, Any] | None:
        """The options of a guided first game, if there is one."""
        return None

    def named(self, text: str, view: View) -> str:
        """One of the game's own sentences, with people's names in place of roles."""
        return text

    def spelled(self, command: str, view: View) -> str:
        """A command as a person would type it in this position, with names in place of ids."""
        return command

    def folded(self, event: Event) -> str:
        """What stands in for an event that is kept off the screen until asked for, if it is."""
        return ""

    def unfolded(self, event: Event) -> str:
        return str(event["text"])

    def advice(self, event: Event) -> str:
        """What the line-by-line client suggests typing after this event."""
        return ""

    def describe(self, choice: Choice) -> str:
        """The label, and whatever a board would show before the click."""
        return choice.label

    def label(self, command: str, choices: Sequence[Choice], view: View) -> str:
        """Words for a hint that varies one of the choices, if the game has any."""
        return ""

    def abridge(self, run: Sequence[Choice]) -> str:
        """What can follow the verb, for more choices with one verb than are listed in full."""
        return ", ".join(choice.command.partition(" ")[2] for choice in run)

    def board_of(self, view: View, role: Role | None) -> str:
        """The board that a typed ping means if it names none."""
        return ""

    def still_stands(self, seen: View, now: View, command: str) -> bool:
        """Whether a command that is stale means what it meant, and may be sent again."""
        return False

    def hidden_draws(self, events: Iterable[Event]) -> int | None:
        """The most draws that an update with these events makes without showing a die.

        With no signed ledger, this keeps a forger from padding an update until a six comes up. A
        game that gives a number must show six-sided dice only.
        """
        return None

    def commands(self) -> "Iterable[Command]":
        """Typed commands to add. They are known at every table, since some lead between games."""
        return ()

    def way_back(self, client: "Client") -> WayBack | None:
        """Asked of every game: whether the client is at one of this game's side tables."""
        return None

    async def resume(self, host: "Client") -> None:
        """Make a saved table ready to be played on in `quietus play`."""

    def served_roles(self, view: View) -> Iterable[Role]:
        """The roles that one of `bot_duties` plays, and for which no bot is asked."""
        return ()

    def bot_duties(self, client: "Client", side_tables: SideTables) -> list[Duty]:
        """What `quietus bot` runs beside its bot. It is called before the bot joins the table."""
        return []
