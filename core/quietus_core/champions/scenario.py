"""Plays a scenario: cards laid out as a file lists them, some commands, and what is expected."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from quietus_core.champions import model
from quietus_core.champions.cards import face as types
from quietus_core.champions.cards.catalogue import Catalogue
from quietus_core.champions.cards.records import require_understood
from quietus_core.champions.rules import figures, machine, naming, setup, zones
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import (
    ENCOUNTER,
    ROLES,
    Content,
    Piece,
    Player,
    Position,
    State,
    empty_piles,
)
from quietus_core.champions.table.view import view
from quietus_core.dice import ScriptedDice
from quietus_core.files import Mistakes, checked, subkey, unknown
from quietus_core.game import View
from quietus_core.scenarios import Commands, Result, play_commands, result_of

Codes = Annotated[list[str], Meta(max_length=200)]
Statuses = list[Literal["stunned", "confused", "tough"]]


class _Card(Struct, frozen=True):
    card: str
    damage: int = 0
    threat: int = 0
    counters: int = 0
    status: Statuses = []
    exhausted: bool = False
    on: str = ""
    later: Codes = []


Cards = Annotated[list[str | _Card], Meta(max_length=50)]


class _Player(Struct, frozen=True):
    identity: str
    damage: int = 0
    status: Statuses = []
    exhausted: bool = False
    hand: Codes = []
    deck: Codes = []
    discard: Codes = []
    aside: Codes = []
    play: Cards = []
    minions: Cards = []


_NOBODY = _Player("")


class _Scenario(Struct, frozen=True):
    villain: _Card
    main: _Card
    p1: _Player
    cards: Annotated[dict[str, Any], Meta(max_length=300)]
    p2: _Player = _NOBODY
    p3: _Player = _NOBODY
    p4: _Player = _NOBODY
    commands: Commands = []
    encounter: Codes = []
    encounter_discard: Codes = []
    side: Cards = []
    acceleration: int = 0
    hands: Literal["open", "closed"] = "open"
    expert: bool = False
    expect: dict[str, Any] = {}

    def players(self) -> dict[str, _Player]:
        return {role: player for role in ROLES if (player := getattr(self, role)) != _NOBODY}


def play_scenario(file: Mapping[str, Any]) -> Result:
    scenario = checked(file, _Scenario)
    state, steps = play_commands(
        model.apply, _opening(scenario), scenario.commands, ScriptedDice(())
    )
    facts = _facts(model.reading(state), scenario.expect)
    shown, outcome = view(state, frozenset()), model.outcome(state)
    any_order = ("hand", "discard", "status", "waiting")
    return result_of(shown, steps, outcome, scenario.expect, facts, any_order=any_order)


def opening_state(file: Mapping[str, Any]) -> State:
    """The state in which a parsed scenario, less its `game` key, starts."""
    return _opening(checked(file, _Scenario))


def _listed(cards: list[str | _Card]) -> list[_Card]:
    return [_Card(card) if isinstance(card, str) else card for card in cards]


def _mentions(scenario: _Scenario) -> Iterator[tuple[str, list[str], frozenset[str]]]:
    """Each key that names cards, their codes, and the types that they may have."""
    for key, kind in (("villain", "villain"), ("main", "main_scheme")):
        stage = getattr(scenario, key)
        yield key, [stage.card, *stage.later], frozenset({kind})
    for key in ("encounter", "encounter_discard"):
        yield key, getattr(scenario, key), types.ENCOUNTER_DECK_TYPES
    lasting = (types.DECK_TYPES | types.ENCOUNTER_DECK_TYPES) - {"event", "resource", "treachery"}
    yield "side", [each.card for each in _listed(scenario.side)], lasting - {"minion", "ally"}
    for role, player in scenario.players().items():
        yield f"{role}.identity", [player.identity], types.IDENTITIES
        for zone in ("hand", "deck", "discard"):
            yield f"{role}.{zone}", getattr(player, zone), types.DECK_TYPES
        yield f"{role}.aside", player.aside, types.DECK_TYPES | types.ENCOUNTER_DECK_TYPES
        yield f"{role}.play", [each.card for each in _listed(player.play)], lasting
        yield (
            f"{role}.minions",
            [each.card for each in _listed(player.minions)],
            frozenset({"minion"}),
        )


def _mistakes(scenario: _Scenario, catalogue: Catalogue) -> Iterator[str]:
    for key, codes, allowed in _mentions(scenario):
        for code in dict.fromkeys(codes):
            if code not in catalogue.records:
                yield f"{key}: {unknown(code, 'card', list(catalogue.records))}"
            elif (kind := catalogue.records[code]["type_code"]) not in allowed:
                yield f"{key}: {code} has the type {kind}, which cannot be there."
            elif kind in types.IDENTITIES and not catalogue.back_of(code):
                yield f"{key}: {code} has no other face. Give the hero a back_link."


def _opening(scenario: _Scenario) -> State:
    catalogue, seats = Catalogue([{"cards": scenario.cards}]), scenario.players()
    if mistakes := list(_mistakes(scenario, catalogue)):
        raise Mistakes(mistakes)
    faces = {code: catalogue.face(code) for code in catalogue.records}
    require_understood(faces.values())
    content = Content(faces, seats, scenario.hands == "closed", stacked=True)
    content.expert = scenario.expert
    players = {role: Player(seat.identity) for role, seat in seats.items()}
    position = Position(players, empty_piles(seats), "p1", acceleration=scenario.acceleration)
    position.stages = list(scenario.villain.later)
    position.schemes = [[*filter(None, [faces[code].back]), code] for code in scenario.main.later]
    setup.lay_out(position, scenario.villain.card, scenario.main.card, players)
    play = Play(content, position, quiet=True)
    for card, laid in {"villain": scenario.villain, "main": scenario.main, **seats}.items():
        _mark(play.pieces[card], laid)
    play.pile(ENCOUNTER, "deck").extend(content.mint(scenario.encounter, ENCOUNTER))
    play.pile(ENCOUNTER, "discard").extend(content.mint(scenario.encounter_discard, ENCOUNTER))
    hosts = _lay(play, scenario.side, "")
    for role, seat in seats.items():
        for zone in ("hand", "deck", "discard", "aside"):
            play.pile(role, zone).extend(_mint(content, code, role) for code in getattr(seat, zone))
        foes = (card for card in play.pile(role, "aside") if play.owner(card) == ENCOUNTER)
        content.nemeses[role] = list(foes)
        hosts |= _lay(play, [*seat.play, *seat.minions], role)
    _attach(play, hosts)
    figures.blank_out(play)
    position.stack.append({"do": "round", "n": 0})
    machine.run(play)
    return State(content, position)


def _mint(content: Content, code: str, role: str) -> str:
    own = content.faces[code].type in types.PLAYER_TYPES
    return content.mint([code], (role or "p1") if own else ENCOUNTER)[0]


def _mark(piece: Piece, laid: object) -> None:
    for key in ("damage", "threat", "counters", "status", "exhausted"):
        setattr(piece, key, getattr(laid, key, getattr(piece, key)))


def _lay(play: Play, cards: list[str | _Card], role: str) -> dict[str, str]:
    """Put cards in play with no arrival, and return the word for the host of each that has one."""
    hosts = {}
    for laid in _listed(cards):
        card, serial = _mint(play.content, laid.card, role), play.next_serial()
        kind = play.face(card).type
        held = kind in (*types.PLAYER_TYPES, "minion", "obligation")
        play.pieces[card] = Piece(laid.card, serial, (role or "p1") if held else "", engaged=serial)
        _mark(play.pieces[card], laid)
        if laid.on:
            hosts[card] = laid.on if laid.on != "hero" else role or "p1"
    return hosts


def _attach(play: Play, hosts: Mapping[str, str]) -> None:
    for card, word in hosts.items():
        bare = (other for other in play.pieces if other not in hosts or play.pieces[other].on)
        if not (found := naming.matching(play, "p1", word.lower(), bare)):
            raise Mistakes([f"{play.face(card).code}.on: {naming.quoted(word)} is not in play."])
        play.pieces[card].on = found[0]


def _facts(play: Play, expect: Mapping[str, Any]) -> View:
    position = play.position
    facts: View = {
        "round": position.round,
        "waiting": position.question.roles if position.question else [],
        "acceleration": position.acceleration,
        "first": position.first,
    }
    for role in play.content.roles:
        facts[role] = {
            "form": play.face(role).type,
            **{zone: len(play.pile(role, zone)) for zone in ("deck", "facedown")},
            **{
                z: [play.face(c).code for c in play.pile(role, z)]
                for z in ("hand", "discard", "aside")
            },
        }
    named = expect.get("cards")
    return facts | {
        "cards": {code: _about(play, code) for code in named} if isinstance(named, dict) else {}
    }


def _about(play: Play, code: str) -> View:
    position = play.position
    sides = {role: (play.face(role).code, play.face(role).back) for role in play.content.roles}
    sides |= {card: (play.face(card).code,) * 2 for card in ("villain", "main")}
    copies = [card for card in play.content.owners if play.face(card).code == code]
    copies += [card for card, codes in sides.items() if code in codes]
    staged = dict.fromkeys((*position.stages, *(s[-1] for s in position.schemes)), "aside")
    staged |= dict.fromkeys(position.past, "removed")
    if len(copies) != 1 and (copies or code not in staged):
        raise Mistakes([f"{subkey('expect.cards', code)}: name a card of which there is one copy."])
    card = copies[0] if copies else ""
    place = staged.get(code) or zones.place_of(play, card) or "removed"
    if place == "under":
        host = next(other for other, piece in play.pieces.items() if card in piece.under)
        card, place = (host, "play") if play.face(host) is types.FACEDOWN else (card, "facedown")
    zone = "facedown" if place.startswith("boost") else place.rpartition(".")[2]
    piece = play.pieces.get(card) or Piece(code, 0)
    holder = piece.player or place.partition(".")[0]
    tokens = {
        key: getattr(piece, key) for key in ("damage", "threat", "counters", "status", "exhausted")
    }
    return {"zone": zone, **tokens} | ({"player": holder} if holder in ROLES else {})
