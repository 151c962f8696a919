"""Plays the rules once with the draws left blank, and notes the harm done and the draws made.

The round is rehearsed once, and so is each kind of card that could be drawn. Any deal's result can
then be added up from the notes, which is far quicker than playing it.
"""

from collections.abc import Iterable
from copy import copy
from random import Random
from typing import Any, NamedTuple

from quietus_core.champions.abilities import scopes
from quietus_core.champions.cards.face import Ability, Face
from quietus_core.champions.rules import activation, commands, entering, figures, machine, zones
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import ENCOUNTER, Content, Frame, Grants, Position, copied
from quietus_core.champions.table import choices
from quietus_core.champions.text.rewriting import heads
from quietus_core.dice import RandomDice
from quietus_core.game import Role

REVEAL = "reveal"

_MOST_COMMANDS = 200
_ENDLESS = 9_999
_ARRIVALS = frozenset({"enter", "engage", "reveal"})
_IMPERSONAL = {"seq", "options", "option", "damage", "heal", "place_threat", "status", "surge"}
_IMPERSONAL |= {"attacks", "schemes", "you", "actor", "this", "villain", "main", "per_player"}
_IMPERSONAL |= {"each", "group", "character", "friendly"}
_ON_REVEAL = ("surge", "incite", "quickstrike")


Note = tuple[Role, str, int, int]
"""While the rules deal with a player, a target takes an amount and so many boost cards.

The target is a hero or `main`. With none the boost cards harm neither, and with `REVEAL` the player
reveals a card. It is a plain tuple because a forecast unpacks thousands.
"""

Notes = tuple[Note, ...]


class Stage(NamedTuple):
    """A stage of the main scheme, and the harm of revealing it."""

    threat: int
    limit: int
    last: bool
    notes: Notes = ()


def unreactive(content: Content, position: Position, cards: Iterable[str] = ()) -> Content:
    """The content in which windows open only for forced abilities in play, or on `cards`."""
    play, narrowed = Play(content, position), copy(content)
    faces = [play.face(card) for card in (*play.pieces, *cards)]
    forced = [each for face in faces for each in face.abilities if each.forced]
    keys = [(each.kind, pattern[0]) for each in forced for pattern in each.trigger]
    narrowed.heard = {key: content.heard[key] for key in keys}
    return narrowed


def play_on(play: Play, depth: int) -> None:
    """To the end of the round or of the procedures above `depth`, with nobody reacting."""
    position, number = play.position, play.position.round
    for player in position.players.values():
        player.passing = True
    for _ in range(_MOST_COMMANDS):
        machine.run(play, depth)
        if not position.question or position.round > number:
            return
        role = position.question.roles[0]
        commands.carry_out(play, role, choices.default(play, role))


class _Recorder(Play):
    """Takes back each encounter card as it is drawn. `settled` is the table at the first reveal."""

    def __init__(
        self, content: Content, position: Position, dice: RandomDice, grants: Grants | None = None
    ) -> None:
        super().__init__(content, position, dice, True, grants)
        self.notes: list[Note] = []
        self.settled: Position | None = None
        self.unread = False
        self._awaited = ""

    def call(self, do: str, **data: Any) -> None:
        if do == "reveal" and self._is_blank(data.get("card", ""), data["player"]):
            self.notes.append((data["player"], REVEAL, 0, 0))
            return
        if do == "threat" and self.position.stack[-1]["do"] == "scheme":
            self._boosted("main")
        Play.call(self, do, **data)

    def tell(self, kind: str, template: str, reveals: bool = False, **data: Any) -> None:
        if kind == "boost_dealt":
            self.take_back_boosts()
        elif kind == "strike":
            target = data["target"]
            hurt = target in self.position.players and not figures.has_status(self, target, "tough")
            self._boosted(target if hurt else "")
        elif kind in ("damage", "threat") and data["card"] in ("main", *self.position.players):
            self._harmed(data["card"], data["amount"])
        elif kind == "unread":
            self.unread = True

    def changed(self) -> None:
        """Limits on allies and the like take long to check, and harm nobody."""
        self.grants = None

    def take_back_boosts(self) -> None:
        for frame in self.position.stack:
            acting = frame["do"] in ("attack", "scheme")
            if acting and (pile := self.piles.get(activation.boost_pile(frame))):
                frame["blanks"] = frame.get("blanks", 0) + len(pile)
                self.pile(ENCOUNTER, "deck").extend(pile)
                pile.clear()

    def _is_blank(self, card: str, role: Role) -> bool:
        if card in (dealt := self.pile(role, "facedown")):
            dealt.remove(card)
            self.pile(ENCOUNTER, "deck").append(card)
            self.settled = self.settled or copied(self.position)
            return True
        return not card

    def _boosted(self, target: str) -> None:
        frame = self.position.stack[-1]
        if blanks := frame.pop("blanks", 0):
            self.notes.append((frame["player"], target, 0, blanks))
            self._awaited = target

    def _harmed(self, target: str, amount: int) -> None:
        if self._awaited == target and self.notes[-1][1] == target:
            role, _, _, boosts = self.notes[-1]
            self.notes[-1] = role, target, amount, boosts
        else:
            role = self.nearest("attack", "scheme", "reveal").get("player", "")
            self.notes.append((role, target, amount, 0))
        self._awaited = ""


class Rehearsal:
    """The notes of the rest of a round, and of each card as a boost or as a player's reveal.

    Nobody is defeated and no scheme completes in a rehearsal, since that depends on the deal.
    """

    def __init__(self, play: Play) -> None:
        self._play, self._dice = play, RandomDice(Random(0))
        self._content = unreactive(play.content, play.position)
        self._hears_arrivals = any(kind in _ARRIVALS for _, kind in self._content.heard)
        self._amplify = figures.icons(play, "amplify")
        self._stages = {0: _stage(play, play.position.schemes, ())}
        recorder = _Recorder(self._content, _endless(play), self._dice)
        recorder.take_back_boosts()
        play_on(recorder, 0)
        self.round, self.unread = tuple(recorder.notes), recorder.unread
        self._table = _bare(recorder.settled or recorder.position)
        table = Play(play.content, self._table)
        self._grants = figures.grants_in(table)
        self._likeness = {role: _likeness(table, role) for role in play.order()}
        self._personal: dict[str, bool | None] = {}
        """By code, whether a card `_is_personal`, or None if it does nothing when revealed."""
        self._reveals: dict[tuple[str, str], tuple[Role, Notes]] = {}

    def boost(self, card: str, role: Role) -> tuple[int, Notes]:
        """The icons, and the harm of any Boost ability."""
        icons = figures.printed(self._play, card, "boost") + self._amplify
        if not any(each.kind == "boost" for each in self._play.face(card).abilities):
            return icons, ()
        recorder = self._recorder(card)
        kind = "attack" if recorder.is_hero(role) else "scheme"
        frame: Frame = {"do": kind, "n": -1, "at": "turn_up_boost"}
        frame |= {"enemy": "villain", "player": role}
        recorder.position.stack.append(frame)
        scopes.resolve_all(recorder, card, "boost", role)
        play_on(recorder, len(recorder.position.stack))
        if blanks := frame.get("blanks"):
            recorder.notes.append((role, role if kind == "attack" else "main", 0, blanks))
        if card in recorder.engaged(role):
            activation.activate(recorder, card, role)
        return icons, self._finished(recorder)

    def reveal(self, card: str, role: Role) -> Notes:
        face = self._play.face(card)
        if face.code not in self._personal:
            acts = self._hears_arrivals or _acts(face) or entering.namesake(self._play, card)
            self._personal[face.code] = _is_personal(face) if acts else None
        if (personal := self._personal[face.code]) is None:
            return ()
        if "give_to" in face.rules:
            role = self._play.position.first
        key = face.code, role if personal else self._likeness[role]
        if key not in self._reveals:
            recorder = self._recorder(card)
            recorder.call("reveal", card=card, player=role, from_deck=True)
            self._reveals[key] = role, self._finished(recorder)
        first, notes = self._reveals[key]
        if first == role:
            return notes
        swap = {first: role, role: first}
        return tuple((swap.get(p, p), swap.get(t, t), n, b) for p, t, n, b in notes)

    def stage(self, number: int) -> Stage:
        """The stage that is so many after the present one."""
        if number not in self._stages:
            sides, *later = self._play.position.schemes[number - 1 :]
            recorder = self._recorder("")
            recorder.pieces["main"].threat = 0
            recorder.call("main_scheme", sides=sides)
            notes = self._finished(recorder)
            stage = _stage(recorder, later, notes)
            placed = sum(amount for _, target, amount, _ in notes if target == "main")
            self._stages[number] = stage._replace(
                threat=stage.threat - placed, limit=stage.limit - _ENDLESS
            )
        return self._stages[number]

    def _recorder(self, card: str) -> _Recorder:
        content = self._content
        if card and any(each.trigger for each in self._play.face(card).abilities):
            content = unreactive(content, self._table, [card])
        recorder = _Recorder(content, copied(self._table), self._dice, self._grants)
        if card:
            zones.move(recorder, card, "resolving")
            recorder.position.unsettled = False
        return recorder

    def _finished(self, recorder: _Recorder) -> Notes:
        play_on(recorder, len(recorder.position.stack))
        self.unread |= recorder.unread
        for role in recorder.order():
            recorder.notes += [(role, REVEAL, 0, 0)] * len(recorder.pile(role, "facedown"))
        return tuple(recorder.notes)


def _acts(face: Face) -> bool:
    """Whether a card does anything of its own as it is revealed."""
    if any(each.kind == "revealed" or _on_arrival(each) for each in face.abilities):
        return True
    return any(key in _ON_REVEAL for key in (*face.numbers, *(grant[1] for grant in face.grants)))


def _is_personal(face: Face) -> bool:
    """Whether a card's harm may depend on more of its player than their `_likeness`."""
    used = heads([each.effect for each in face.abilities])
    return face.type == "obligation" or not used <= _IMPERSONAL


def _likeness(play: Play, role: Role) -> str:
    """The form and any tough status, unless a card of the player's own could change the harm."""
    own = (card for card in play.pieces if play.controller(card) == role)
    if role not in play.pieces or any(a.forced for c in own for a in play.face(c).abilities):
        return role
    return f"{play.face(role).type} {figures.has_status(play, role, 'tough')}"


def _on_arrival(ability: Ability) -> bool:
    return ability.forced and any(pattern[0] in _ARRIVALS for pattern in ability.trigger)


def _stage(play: Play, later: list[list[str]], notes: Notes) -> Stage:
    last = not later or bool(figures.value(play, "main", "final_stage"))
    return Stage(play.pieces["main"].threat, figures.value(play, "main", "threat"), last, notes)


def _endless(play: Play) -> Position:
    position = copied(play.position)
    position.tally = {}
    for card, key in (("main", "threat"), *((role, "health") for role in play.order())):
        grant = {"target": ["card", card], "key": key, "amount": _ENDLESS, "until": ""}
        position.lasting = [*position.lasting, grant | {"scope": {"source": card}}]
    return position


def _bare(position: Position) -> Position:
    """The same table with nothing under way."""
    position.stack, position.question, position.ending = [{"do": "round", "n": 0}], None, []
    position.unsettled = False
    for role in position.players:
        position.piles[f"{ENCOUNTER}.deck"] += position.piles[f"{role}.facedown"]
        position.piles[f"{role}.facedown"] = []
    return position
