"""What an amount comes to."""

from typing import Any

from quietus_core.champions.abilities import conditions, targets
from quietus_core.champions.cards.face import Node
from quietus_core.champions.rules import figures
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Frame

ALL = 999
REMEMBERED = frozenset(
    {"x", "icons_discarded", "own_icons_discarded", "types_discarded", "boost_icons", "discarded"}
    | {"threat_placed", "damage_dealt", "damage_healed"}
)
"""Counts of what an ability does, which are hoped to be 1 until it has done it."""


def of(play: Play, scope: Frame, amount: Any) -> int:
    if isinstance(amount, int):
        return amount
    if scope.get("dry") and _is_remembered(amount):
        return 1
    match amount:
        case ["per_player", int(number)]:
            return number * len(play.content.roles)
        case ["times", first, second]:
            return of(play, scope, first) * of(play, scope, second)
        case ["sum", first, second]:
            return of(play, scope, first) + of(play, scope, second)
        case ["least", first, second]:
            return min(of(play, scope, first), of(play, scope, second))
        case ["either", condition, first, second]:
            return of(play, scope, first if conditions.holds(play, scope, condition) else second)
        case ["all"]:
            return ALL
        case ["pending"]:
            return int(play.frame(scope["trigger"]["frame"])["amount"])
        case ["number_of", group]:
            return len(targets.members(play, scope, group))
        case ["measured", target, how]:
            return sum(measure(play, card, how) for card in targets.select(play, scope, target))
        case ["tokens_on", token, target]:
            return _tokens(play, scope, token, target)
        case ["sustained", target]:
            return _tokens(play, scope, "damage", target)
        case ["boost_icons", target]:
            cards = targets.select(play, scope, target)
            return sum(figures.printed(play, card, "boost") for card in cards)
        case ["icons_discarded", icon]:
            return _discarded_icons(play, scope, "").count(icon)
        case ["own_icons_discarded", icon]:
            return _discarded_icons(play, scope, targets.actor(play, scope)).count(icon)
        case ["types_discarded"]:
            return len(set(_discarded_icons(play, scope, "")))
        case ["x" | "threat_placed" | "damage_dealt" | "damage_healed" as what]:
            return int(scope.get(what.rpartition("_")[2], 0))
    raise ValueError(f"Unknown amount: {amount}")


def measure(play: Play, card: str, how: Node) -> int:
    match how:
        case ["current_measure", key]:
            return figures.value(play, card, key)
        case ["printed_measure", key]:
            return figures.printed(play, card, key)
        case ["remaining_measure"]:
            return figures.remaining(play, card)
    return play.pieces[card].threat if card in play.pieces else 0


def _is_remembered(amount: Node) -> bool:
    return amount[0] in REMEMBERED or (amount[0] == "number_of" and ["discarded"] in amount[1][2])


def _tokens(play: Play, scope: Frame, token: str, target: Node) -> int:
    """A card that was discarded as a cost still counts what was on it."""
    pieces = map(play.known, targets.select(play, scope, target))
    return sum(getattr(piece, token) for piece in pieces if piece)


def _discarded_icons(play: Play, scope: Frame, owner: str) -> list[str]:
    cards = (card for card in scope.get("discarded", ()) if owner in ("", play.owner(card)))
    return [icon for card in cards for icon in play.face(card).resources]
