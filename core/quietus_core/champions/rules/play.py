"""A position being read or played on, and the means by which a step calls, asks and tells."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeAlias, TypeVar, cast

from quietus_core.champions.cards.face import FACEDOWN, PLAYER_TYPES, Face
from quietus_core.champions.rules.state import (
    ENCOUNTER,
    Content,
    Frame,
    Grants,
    Piece,
    Position,
    Question,
)
from quietus_core.dice import Dice, ScriptedDice
from quietus_core.game import Event, Refused, Role

Step: TypeAlias = Callable[["Play", Frame], None]
Work = TypeVar("Work", bound=Callable[..., Any])

PROCEDURES: dict[str, dict[str, tuple[Step, str]]] = {}
"""Each procedure's steps by name, with the name of the next. Stored games hold these names."""

_NAMED = ("card", "target", "by", "player")
_NO_DICE = ScriptedDice(())


def procedure(name: str, *steps: Step) -> None:
    names = [step.__name__.lstrip("_") for step in steps]
    PROCEDURES[name] = dict(zip(names, zip(steps, [*names[1:], ""], strict=True), strict=True))


def illegal(why: str) -> Refused:
    return Refused("illegal", why if len(why) < 480 else f"{why[:480]}…")


def remembered(work: Work) -> Work:
    """Works a function out once for a state that is being read. Its result must not be changed."""

    @wraps(work)
    def recall(play: "Play", *args: Hashable) -> Any:
        if play.memory is None:
            return work(play, *args)
        if (key := (work, args)) not in play.memory:
            play.memory[key] = work(play, *args)
        return play.memory[key]

    return cast(Work, recall)


class Play:
    """Changes `position` in place. With `quiet`, no events are worded."""

    def __init__(
        self,
        content: Content,
        position: Position,
        dice: Dice = _NO_DICE,
        quiet: bool = False,
        grants: Grants | None = None,
    ) -> None:
        self.content, self.position, self.dice, self.quiet = content, position, dice, quiet
        self.pieces, self.piles = position.pieces, position.piles
        self.events: list[Event] = []
        self.calls: list[Frame] = []
        self.repeating = False
        self.grants = grants
        self.weighing: set[tuple[int, str]] = set()
        self.memory: dict[object, Any] | None = None

    def known(self, card: str) -> Piece | None:
        """A card in play, or as it was when it left."""
        return self.pieces.get(card) or self.position.gone.get(card)

    def face(self, card: str) -> Face:
        content = self.content
        if card in self.pieces:
            faces = content.blanks if card in self.position.blanked else content.faces
            return faces[self.pieces[card].face]
        if card in self.position.players:
            return content.faces[self.position.players[card].face]
        return content.card_faces.get(card, FACEDOWN)

    def name(self, card: str) -> str:
        if (face := self.face(card)) is FACEDOWN and (piece := self.known(card)):
            return f"Face-down {' '.join(piece.marks).title()}"
        return face.name

    def owner(self, card: str) -> str:
        return card if card in self.position.players else self.content.owners.get(card, ENCOUNTER)

    def controller(self, card: str) -> Role:
        """The player who controls a player card, and nobody for an encounter card."""
        if piece := self.pieces.get(card):
            return piece.player if self.content.faces[piece.face].type in PLAYER_TYPES else ""
        return self.owner(card) if self.face(card).type in PLAYER_TYPES else ""

    def holder(self, card: str) -> Role:
        """The player whose card it is, who is engaged with it, or whose identity it is on."""
        piece = self.known(card)
        return (piece.player or piece.on * (piece.on in self.position.players)) if piece else ""

    def is_hero(self, role: Role) -> bool:
        return self.face(role).type == "hero"

    def order(self, start: Role = "") -> list[Role]:
        """Player order, from the first player unless another is given."""
        return [r for r in self.content.orders[start or self.position.first] if r in self.pieces]

    def in_play(self, *types: str) -> list[str]:
        faces = self.content.faces
        return [card for card, piece in self.pieces.items() if faces[piece.face].type in types]

    def held(self, role: Role, kind: str) -> list[str]:
        """The cards of one type that a player controls or is engaged with."""
        faces = self.content.faces
        return [
            card
            for card, piece in self.pieces.items()
            if piece.player == role and faces[piece.face].type == kind
        ]

    def engaged(self, role: Role) -> list[str]:
        minions = self.held(role, "minion")
        return sorted(minions, key=lambda card: self.pieces[card].engaged) if minions else minions

    def addressee(self) -> Role:
        """Who "you" is on an encounter card that nobody is using."""
        frame = self.nearest("attack", "scheme", "reveal")
        return frame["player"] if frame and frame["player"] in self.pieces else self.position.first

    def pile(self, owner: str, zone: str) -> list[str]:
        return self.piles[f"{owner}.{zone}"]

    def changed(self) -> None:
        """Note that the cards in play are different, and with them perhaps limits and figures."""
        self.grants, self.position.unsettled = None, True

    def next_serial(self) -> int:
        self.position.serial += 1
        return self.position.serial

    def count(self, what: str, amount: int) -> None:
        self.position.tally[what] = self.position.tally.get(what, 0) + amount

    def call(self, do: str, **data: Any) -> None:
        """Run a procedure once this step is over, after any that the step has already called."""
        data["do"], data["n"] = do, self.next_serial()
        self.calls.append(data)

    def repeat(self) -> None:
        """Run this step again, after whatever it has called."""
        self.repeating = True

    def ask(self, frame: Frame, kind: str, roles: list[Role], text: str, **more: Any) -> None:
        """Stop for a decision. This step then runs again, with the `answer` in its frame."""
        number = f"{frame['n']}.{frame.get('answered', 0)}"
        self.position.question = Question(kind, roles, f"{kind} {number}", text, **more)
        self.repeating = True

    def frame(self, number: int) -> Frame:
        """The procedure with this `n`, which is empty if it has ended."""
        for frame in reversed(self.position.stack):
            if frame["n"] == number:
                return frame
        return {}

    def nearest(self, *kinds: str) -> Frame:
        """The innermost procedure of these kinds that has started, or an empty one."""
        for frame in reversed(self.position.stack):
            if frame["do"] in kinds and "at" in frame:
                return frame
        return {}

    def end(self, result: str, reason: str) -> None:
        if not self.position.ending:
            self.position.ending = [result, reason]
            self.tell("ending", "{reason}", result=result, reason=reason)

    def tell(self, kind: str, template: str, reveals: bool = False, **data: Any) -> None:
        """Add an event. In the template, cards are written by name, and `cards` as a list."""
        if self.quiet:
            return
        words = data.copy()
        for key in _NAMED:
            if key in data:
                words[key] = self.name(data[key])
        if "cards" in data:
            words["cards"] = listed([self.name(card) for card in data["cards"]])
        text = template.format_map(words)
        text = text[:-1] if text.endswith(("!.", "?.")) else text
        self.events.append(Event(kind, text, data, reveals=reveals))

    def show(self, role: Role, cards: list[str]) -> None:
        """Tell one player alone which hidden cards they see."""
        if cards and not self.quiet:
            text = f"You see {listed([self.name(card) for card in cards])}."
            self.events.append(Event("look", text, audience=frozenset({role}), reveals=True))


def listed(names: list[str], last: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)
