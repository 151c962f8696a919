"""Set-up, from a table's stored options to the first turn."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from quietus_core.champions.abilities import scopes
from quietus_core.champions.cards.face import Face
from quietus_core.champions.rules import entering, figures, reveal, zones
from quietus_core.champions.rules.play import Play, procedure
from quietus_core.champions.rules.state import (
    ENCOUNTER,
    Content,
    Frame,
    Piece,
    Player,
    Position,
    empty_piles,
)
from quietus_core.game import Role


class Seat(Struct, frozen=True):
    """What a player brings. `identity` is the alter-ego's code, and the rest are lists of codes."""

    role: Role
    hero: str
    aspect: str
    identity: str
    deck: list[str]
    obligations: list[str]
    nemesis: list[str]


class Box(Struct, frozen=True):
    """A table's stored options: the cards that it uses, compiled, and where each starts.

    `fixed` says that no seat may stay empty. `tops` are the codes that lie on top of a deck, by
    its owner, once it is shuffled. `aside` are the scenario's cards that are in no deck.
    """

    faces: dict[str, Face]
    seats: list[Seat]
    stages: list[str]
    schemes: list[list[str]]
    encounter: list[str]
    closed: bool
    fixed: bool
    guide: bool = False
    tops: dict[str, list[str]] = {}
    aside: list[str] = []
    expert: bool = False


def unpack(box: Box) -> tuple[Content, Position]:
    """The content, and the position before anything is shuffled."""
    roles = [seat.role for seat in box.seats]
    content, piles = Content(box.faces, roles, box.closed), empty_piles(roles)
    content.guided, content.expert = box.guide, box.expert
    deck = piles[f"{ENCOUNTER}.deck"] = content.mint(box.encounter, ENCOUNTER)
    for seat in box.seats:
        piles[f"{seat.role}.deck"] = content.mint(seat.deck, seat.role)
        piles[f"{seat.role}.aside"] = content.mint(seat.nemesis, ENCOUNTER)
        content.nemeses[seat.role] = list(piles[f"{seat.role}.aside"])
        deck += content.mint(seat.obligations, ENCOUNTER)
    piles[f"{ENCOUNTER}.aside"] = content.mint(box.aside, ENCOUNTER)
    players = {seat.role: Player(seat.identity) for seat in box.seats}
    position = Position(players, piles, roles[0], stages=box.stages[1:], schemes=box.schemes[1:])
    lay_out(position, box.stages[0], box.schemes[0][0], players)
    position.stack.append({"do": "setup", "n": 0, "sides": box.schemes[0], "tops": box.tops})
    return content, position


def lay_out(position: Position, villain: str, main: str, players: Mapping[Role, Player]) -> None:
    faces = {"villain": villain, "main": main} | {role: each.face for role, each in players.items()}
    for card, face in faces.items():
        position.serial += 1
        position.pieces[card] = Piece(face, position.serial, card if card in players else "")


def _shuffle_decks(play: Play, frame: Frame) -> None:
    for owner in (*play.order(), ENCOUNTER):
        keywords = ("setup",) if owner == ENCOUNTER else ("permanent", "setup")
        role = play.position.first if owner == ENCOUNTER else owner
        for card in list(play.pile(owner, "deck")):
            face = play.face(card)
            if any(face.numbers.get(keyword) for keyword in keywords):
                attaches = "attach" in face.rules or face.type == "attachment"
                host = next(iter(reveal.hosts(play, card, role)), "") if attaches else ""
                entering.enter(play, card, role, host)
        zones.shuffle(play, play.pile(owner, "deck"))
        _stack(play, play.pile(owner, "deck"), frame.get("tops", {}).get(owner, ()))


def _stack(play: Play, deck: list[str], codes: Iterable[str]) -> None:
    top = []
    for code in codes:
        if card := next((card for card in deck if play.face(card).code == code), None):
            deck.remove(card)
            top.append(card)
    deck[:0] = top


def _reveal_scenario(play: Play, frame: Frame) -> None:
    play.call("main_scheme", sides=frame["sides"])
    scopes.resolve_all(play, "villain", "setup", play.position.first)
    play.call("reveal", card="villain", player=play.position.first)


def _draw_hands(play: Play, frame: Frame) -> None:
    for role in play.order():
        zones.draw(
            play, role, figures.value(play, role, "hand_size") - len(play.pile(role, "hand"))
        )


def _mulligan(play: Play, frame: Frame) -> None:
    if roles := [role for role in play.order() if role not in frame.get("passed", ())]:
        frame["answered"] = 0
        play.ask(frame, "mulligan", roles, "Keep your opening hand, or swap any of its cards.")


def _identities(play: Play, frame: Frame) -> None:
    for role in play.order():
        scopes.resolve_all(play, role, "setup", role)


def _begin(play: Play, frame: Frame) -> None:
    frame.clear()
    frame.update(do="round", n=0)


procedure("setup", _shuffle_decks, _reveal_scenario, _draw_hands, _mulligan, _identities, _begin)
