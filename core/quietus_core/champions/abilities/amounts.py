"""What an amount comes to."""

from typing import Any

from quietus_core.champions.abilities import conditions, counters, groups, targets
from quietus_core.champions.cards.face import Node
from quietus_core.champions.rules import figures
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Frame
from quietus_core.champions.text.rewriting import heads
from quietus_core.champions.text.words import ICONS

ALL = 999
_NUMERALS = {"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5}
REMEMBERED = frozenset(
    {"x", "icons_discarded", "own_icons_discarded", "types_discarded", "boost_icons", "discarded"}
    | {"threat_placed", "damage_dealt", "damage_healed", "damage_taken", "damage_excess"}
    | {"threat_removed", "damage_prevented", "counters_spent", "icons_cancelled", "types_paid"}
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
        case ["half", whole, rounding]:
            return (of(play, scope, whole) + int(rounding == "up")) // 2
        case ["player_count"]:
            return len(play.content.roles)
        case ["acceleration"]:
            return play.position.acceleration
        case ["trigger_amount"]:
            happening = scope["trigger"]
            return int((play.frame(happening.get("frame", -1)) or happening)["amount"])
        case ["statuses_on", names, target]:
            pieces = (play.known(card) for card in targets.select(play, scope, target))
            return sum(name in names for piece in pieces if piece for name in piece.status)
        case ["icons_on", target, *icon]:
            cards = targets.select(play, scope, target)
            return sum(icon in ([], [each]) for card in cards for each in play.face(card).resources)
        case ["all"]:
            return ALL
        case ["pending"]:
            return int(play.frame(scope["trigger"]["frame"])["amount"])
        case ["number_of", group]:
            return len(groups.members(play, scope, group))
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
        case ["icons_discarded"]:
            return len(_discarded_icons(play, scope, ""))
        case ["types_paid"]:
            paid = scope.get("paid", [])
            types = len(set(paid) - {"wild"}) + paid.count("wild")
            return int(min(types, scope.get("owed", types), len(ICONS)))
        case ["own_icons_discarded", icon]:
            return _discarded_icons(play, scope, targets.actor(play, scope)).count(icon)
        case ["types_discarded"]:
            return len(set(_discarded_icons(play, scope, "")))
        case [str(what)] if what in REMEMBERED:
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
        case ["cost_measure"]:
            return figures.printed(play, card, "cost")
        case ["stage_measure"]:
            stage = play.face(card).stage.upper().rstrip("ABC")
            return int(stage) if stage.isdecimal() else _NUMERALS.get(stage, 0)
    piece = play.known(card)
    return int(getattr(piece, how[0].removesuffix("_measure"))) if piece else 0


def _is_remembered(amount: Node) -> bool:
    counts = amount[0] == "number_of" and heads(amount[1][2]) & {"discarded", "done", "seen"}
    return amount[0] in REMEMBERED or bool(counts)


def _tokens(play: Play, scope: Frame, token: str, target: Node) -> int:
    """A card that was discarded as a cost still counts what was on it."""
    pieces = map(play.known, targets.select(play, scope, target))
    if token.endswith("counters"):
        return sum(counters.held(piece, token) for piece in pieces if piece)
    return sum(getattr(piece, token) for piece in pieces if piece)


def _discarded_icons(play: Play, scope: Frame, owner: str) -> list[str]:
    cards = (card for card in scope.get("discarded", ()) if owner in ("", play.owner(card)))
    return [icon for card in cards for icon in play.face(card).resources]
