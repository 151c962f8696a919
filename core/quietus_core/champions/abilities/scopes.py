"""A scope is one use of an ability: plain data that becomes its frame while it resolves.

It has the `source` card, the player who is `you`, the `actor` whom a sentence is about, whom an
attack is `by`, the `trigger`, the `costs` and `effects` to come, the cards that `that` and `it`
may mean, and a memory of what was done "this way". A `dry` scope is only being weighed.
"""

from copy import copy

from quietus_core.champions.cards.face import Ability, Node
from quietus_core.champions.rules import figures
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Frame
from quietus_core.game import Role

REPLACED_BY = {"attack": "stunned", "thwart": "confused"}
_KEPT_FOR_LATER = ("source", "you", "actor", "by", "host", "it", "that", "trigger")


def new(play: Play, card: str, number: int, role: Role) -> Frame:
    face, piece = play.face(card), play.pieces.get(card)
    ability = face.abilities[number]
    extends_identity = face.type in ("event", "upgrade", "resource") or bool(ability.tags)
    return {
        "source": card,
        "code": face.code,
        "number": number,
        "you": role,
        "by": role if extends_identity else card,
        "host": piece.on if piece else "",
        "tags": ability.tags,
        "costs": ability.costs,
        "effects": [ability.effect],
        "it": [[card]],
    }


def ability_of(play: Play, scope: Frame) -> Ability:
    return play.content.faces[scope["code"]].abilities[int(scope["number"])]


def limit_key(play: Play, scope: Frame) -> str:
    """The copies of an event share a limit, and a card in play has its own, but for a "Max"."""
    holder = scope["source"] if scope["source"] in play.pieces else scope["you"]
    if ability_of(play, scope).limit.endswith("in all"):
        holder = "all"
    whose = f" {scope['you']}" * ability_of(play, scope).limit.endswith("player")
    return f"{holder} {scope['code']} {scope['number']}{whose}"


def resolve(play: Play, scope: Frame) -> None:
    play.call("ability", **{key: scope[key] for key in scope if key not in ("do", "n", "at")})


def of_kind(play: Play, card: str, kind: str, role: Role) -> list[int]:
    """The numbers of a card's abilities of one kind that suit the player's form."""
    forms = ("", play.face(role).type)
    abilities = enumerate(play.face(card).abilities)
    return [number for number, each in abilities if each.kind == kind and each.form in forms]


def resolve_all(play: Play, card: str, kind: str, role: Role, **known: object) -> None:
    for number in of_kind(play, card, kind, role):
        resolve(play, new(play, card, number, role) | known)


def kept(scope: Frame, effect: Node) -> Frame:
    """A scope for an effect that resolves later, in which its words mean what they do now."""
    return {key: scope[key] for key in _KEPT_FOR_LATER if key in scope} | {"effects": [effect]}


def end_attack(play: Play, frame: Frame) -> None:
    """End what lasts for an attack or activation, and resolve what waits for its end."""
    figures.expire(play, f"attack {frame['n']}")
    for scope in frame.pop("later", ()):
        resolve(play, scope | results(frame))


def results(frame: Frame) -> Frame:
    """How an attack, a thwart or a scheme went."""
    keys = ("damaged", "defeated", "dealt_to", "cleared", "dealt", "taken", "excess", "placed")
    return {key: copy(frame[key]) for key in (*keys, "removed") if key in frame}


def report(frame: Frame, outcome: Frame) -> None:
    """Add results to those that a procedure has so far."""
    for key, more in outcome.items():
        frame[key] = frame[key] + more if key in frame else more


def mention(scope: Frame, cards: list[str], as_that: bool = True) -> None:
    """Make these the cards that a later "it", and perhaps "that card", means."""
    for key in ("it", "that") if as_that else ("it",):
        scope[key] = [*scope.get(key, ())[-7:], list(cards)]


def remember(scope: Frame, what: str, cards: list[str]) -> None:
    scope[what] = [*scope.get(what, ()), *cards]


def is_replaced(play: Play, scope: Frame) -> str:
    """The status that would replace this attack or thwart, if there is one."""
    for tag in scope.get("tags", ()):
        if tag in REPLACED_BY and figures.has_status(play, scope["by"], REPLACED_BY[tag]):
            return REPLACED_BY[tag]
    return ""
