"""What a viewer sees. Everything is built up from what is public, so nothing hidden can slip in."""

import re
from collections.abc import Mapping
from itertools import compress

from msgspec.structs import replace

from quietus_core.champions import model
from quietus_core.champions.by_hand import stops
from quietus_core.champions.cards import keywords
from quietus_core.champions.cards.face import CHARACTERS, FACEDOWN, Face
from quietus_core.champions.rules import commands, figures, phases
from quietus_core.champions.rules.activation import boost_pile
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import ENCOUNTER, State
from quietus_core.champions.table import choices, guide
from quietus_core.champions.text.lines import lines
from quietus_core.game import Role, View

_Current = tuple[dict[str, int], dict[str, int], list[str]]
"""A card's figures and keywords as they stand, and the keys of the traits that it has gained."""

_BY_HAND = ("by_hand", "look")
_STEMS = {"stunned": "stun", "confused": "confuse", "uses": "uses (", "setup": "setup."}
_TERMS = {term: _STEMS.get(term, term) for term in (*keywords.KEYWORDS, *keywords.STATUSES)}
_FIGURES = ("health", "attack", "thwart", "defense", "recover", "scheme")


def reference(faces: Mapping[str, Face], players: int) -> View:
    """The printed cards and the meanings of their words, which no move changes."""
    glossary = keywords.KEYWORDS | keywords.STATUSES | keywords.ICONS
    return {
        "faces": {code: _face(face, players) for code, face in faces.items()},
        "glossary": glossary,
    }


def _face(face: Face, players: int) -> View:
    numbers = {key: n * players if key in face.scaled else n for key, n in face.numbers.items()}
    text = face.text.lower()
    shown = {
        "subname": face.subname,
        "faction": face.faction,
        "set": face.set,
        "stage": face.stage,
        "back": face.back,
        "unique": face.unique,
        "traits": face.traits,
        "text": face.text,
        "emblem": face.emblem,
        "resources": face.resources,
        "numbers": {key: n for key, n in numbers.items() if key not in keywords.KEYWORDS},
        "per_player": face.scaled,
        "keywords": {key: n for key, n in numbers.items() if key in keywords.KEYWORDS},
        "terms": [term for term, stem in _TERMS.items() if stem in text],
        "asks": any(each.trigger and not each.forced for each in face.abilities),
        "unread": _unread(face),
    }
    return {"name": face.name, "type": face.type} | {key: it for key, it in shown.items() if it}


def _unread(face: Face) -> list[str]:
    """The printed lines that were not understood, and anything unread that is not in the text."""

    def bare(line: str) -> str:
        return re.sub(r"\([^()]*\)|\W", "", " ".join(lines(line))).lower()

    found: list[str] = []
    for line, *_ in face.unread:
        rest, rows = bare(line), list[str]()
        for row in face.text.splitlines():
            if (part := bare(row)) and rest.startswith(part):
                rest, rows = rest[len(part) :], [*rows, row]
            elif part and rest:
                rest, rows = bare(line), []
        found += rows if rows and not rest else [line]
    return found


def view(state: State, roles: frozenset[Role]) -> View:
    if not state.shown:
        state.shown = _public(model.reading(state))
    held = [role for role in state.content.roles if role in roles]
    if not state.content.closed or not held:
        return state.shown
    play = model.reading(state)
    question = state.position.question
    asked = {role: _question(play) for role in held if question and role in question.roles}
    own = _own(play, held) | {"questions": asked}
    return state.shown | {key: state.shown[key] | more for key, more in own.items()}


def _own(play: Play, roles: list[Role]) -> View:
    players = play.position.players
    lenient = play.content.lenient
    unread = {role: stops.unread_cards(play, role) for role in roles if lenient}
    return {
        **(
            {"by_hand": {role: cards for role, cards in unread.items() if cards}} if lenient else {}
        ),
        **({"guide": guide.shown(play, roles)} if play.content.guided else {}),
        "choice_keys": choices.keys(play, roles),
        "hands": {role: list(play.pile(role, "hand")) for role in roles},
        "settings": {
            r: {"muted": list(players[r].muted), "passing": players[r].passing} for r in roles
        },
    }


def _public(play: Play) -> View:
    content, position, question = play.content, play.position, play.position.question
    if not content.shown:
        content.shown = reference(content.faces, len(content.roles))
    asked = question.roles if question and not commands.is_private(play, question) else []
    loose = [card for card, piece in play.pieces.items() if not piece.player and not piece.on]
    shown = {
        **content.shown,
        **_own(play, [] if content.closed else list(content.roles)),
        "round": position.round,
        "phase": "over" if position.ending else position.phase,
        "first": position.first,
        "order": list(content.roles),
        "closed": content.closed,
        "cards": _pieces(play),
        "side": [card for card in loose if card not in ("villain", "main")],
        "stages": list(position.stages),
        "schemes": [sides[-1] for sides in position.schemes],
        "acceleration": position.acceleration,
        "escalation": phases.escalation(play),
        "encounter": {
            "deck": len(play.pile(ENCOUNTER, "deck")),
            "discard": list(play.pile(ENCOUNTER, "discard")),
            "aside": list(play.pile(ENCOUNTER, "aside")),
        },
        "players": {role: _player(play, role) for role in content.roles},
        "resolving": list(play.piles["resolving"]),
        "victory": list(play.piles["victory"]),
        "removed": sorted(play.piles["removed"]),
        "questions": {role: _question(play) for role in asked},
        "tally": dict(position.tally),
    }
    if position.ending:
        shown["chronicle"] = [list(moment) for moment in position.chronicle]
    if position.turn:
        shown["turn"] = position.turn
    if frame := play.nearest("attack", "scheme"):
        shown["activation"] = {
            "kind": frame["do"],
            **{key: frame[key] for key in ("enemy", "player", "defender") if key in frame},
            "boost": frame.get("boost", 0),
            "boost_cards": len(play.piles.get(boost_pile(frame), ())),
        }
    return shown


def _question(play: Play) -> View:
    question = play.position.question
    assert question
    about = {"text": question.text, "card": question.source}
    if question.kind in _BY_HAND:
        stop = stops.open_stop(play)
        about |= {"line": stop.get("line", ""), "for": stop.get("player", "")}
    return {"kind": question.kind} | {key: item for key, item in about.items() if item}


def _player(play: Play, role: Role) -> View:
    own = [card for card, piece in play.pieces.items() if piece.player == role and not piece.on]
    minions, face = play.engaged(role), play.face(role)
    return {
        "code": face.code,
        "form": face.type,
        "out": role not in play.pieces,
        "flipped": play.position.players[role].flipped,
        "hand_size": figures.value(play, role, "hand_size"),
        "discount": figures.value(play, role, "discount"),
        "play": [card for card in own if card != role and card not in minions],
        "minions": minions,
        "hand": len(play.pile(role, "hand")),
        "deck": len(play.pile(role, "deck")),
        "facedown": len(play.pile(role, "facedown")),
        "discard": play.pile(role, "discard").copy(),
        "aside": play.pile(role, "aside").copy(),
    }


def _pieces(play: Play) -> View:
    """A card that is as it was in the table's last view is the same object in this one."""
    parts, varying = play.content.parts, figures.varying(play)
    granted = figures.granted_keys(play)
    attached: dict[str, list[str]] = {}
    for card, piece in play.pieces.items():
        if piece.on:
            attached.setdefault(piece.on, []).append(card)
    # A new object for each change of the grants spares every card from comparing them.
    grants, shown = parts.made("grants", figures.grants_in(play), object), {}
    for card, piece in play.pieces.items():
        face, boosts = play.face(card), len(play.piles.get(f"boost.{card}", ()))
        if card in varying:
            current = _current(play, card, granted)
        else:
            current = parts.made((card, "current"), (face, grants), _current, play, card, granted)
        facts = current, attached.get(card), boosts
        shown[card] = parts.made(card, (replace(piece), face, facts), _piece, play, card, *facts)
    return shown


def _current(play: Play, card: str, granted: list[str]) -> _Current:
    face = play.face(card)
    traits = [key for key in granted if key.startswith("trait ") and figures.value(play, card, key)]
    words = keywords.KEYWORDS.keys() & [*face.numbers, *granted]
    return _figures(play, card, face), _keywords(play, card, words) if words else {}, traits


def _figures(play: Play, card: str, face: Face) -> dict[str, int]:
    if face.type not in CHARACTERS:
        return {"limit": figures.value(play, card, "threat")} if card == "main" else {}
    own = ("attack", "scheme") if face is FACEDOWN else face.numbers
    return {k: figures.value(play, card, k) for k in _FIGURES if k == "health" or k in own}


def _keywords(play: Play, card: str, possible: set[str]) -> dict[str, int]:
    words = [key for key in keywords.KEYWORDS if key in possible]
    return {key: number for key in words if (number := figures.value(play, card, key))}


def _piece(
    play: Play, card: str, current: _Current, attached: list[str] | None, boosts: int
) -> View:
    piece, face, (numbers, words, gained) = play.pieces[card], play.face(card), current
    marks = [*piece.marks, *(key.removeprefix("trait ") for key in gained)]
    more = {
        "keywords": words,
        "traits": face.traits + [mark.title() for mark in marks if mark not in face.marks],
        "attached": attached,
        "status": list(piece.status),
        "under": len(piece.under),
        "kinds": dict(piece.kinds),
        "boost_cards": boosts,
        "player": piece.player,
        "on": piece.on,
        "damage": piece.damage,
        "threat": piece.threat,
        "counters": piece.counters,
        "exhausted": piece.exhausted,
    }
    shown: View = {"code": face.code, "name": play.name(card), **numbers}
    shown.update(compress(more.items(), more.values()))
    return shown
