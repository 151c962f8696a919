"""Effects whose amount a player shares out among several cards, a point at a time."""

from collections import Counter
from typing import Any

from quietus_core.champions.abilities import decisions, targets, usable
from quietus_core.champions.abilities.effects.registry import EFFECTS, Effect, effect
from quietus_core.champions.cards.face import Node
from quietus_core.champions.rules import figures
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Frame

_ASKED = {
    "damage": "Assign {} damage",
    "heal": "Heal {} damage",
    "remove_threat": "Remove {} threat",
}
_CONTROLLED = ["each", ["group", ["character"], [["controlled_by", ["actor"]]]]]


def _shared(play: Play, scope: Frame, head: str, total: int, room: dict[str, int]) -> list[Node]:
    """An effect for each card's share, or none while asking. Surplus points are asked again."""
    advance = [scope.pop("on")] if scope.get("on") in room else []
    named = Counter([*scope.pop("shares", ()), *advance, *scope.pop("answer", ())])
    shares = named & Counter(room)
    spare = Counter(room) - shares
    left = total - shares.total()
    if len(spare) == 1 or spare.total() <= left:
        shares += Counter({card: min(more, left) for card, more in spare.items()})
    elif left:
        scope["shares"] = list(shares.elements())
        request = f"{_ASKED[head].format(left)}, naming a card for each point."
        more = {"options": list(spare), "most": left, "repeats": True, "source": scope["source"]}
        role = targets.chooser(play, scope, ["actor"])
        play.ask(scope, "cards", [role], decisions.asking(play, scope, request), **more)
        return []
    return [[head, ["card", card], share] for card, share in shares.items()]


def _like(head: str) -> Any:
    def can(play: Play, scope: Frame, card: str, amount: Any) -> bool:
        whole: Effect = EFFECTS[head]
        return bool(whole.can(play, scope, card, amount))

    return can


@effect(_like("damage"), "character")
def assign(play: Play, scope: Frame, cards: list[str], amount: Any) -> list[Node]:
    total = usable.amount(play, scope, amount)
    return _shared(play, scope, "damage", total, dict.fromkeys(cards, total))


@effect(
    lambda play, scope, role, n: role in play.order() and usable.amount(play, scope, n), "player"
)
def indirect(play: Play, scope: Frame, roles: list[str], amount: Any) -> list[Node]:
    share = ["share_indirect", _CONTROLLED, usable.amount(play, scope, amount)]
    return [["as_player", ["card", role], share] for role in roles]


@effect(_like("damage"), "character")
def share_indirect(play: Play, scope: Frame, cards: list[str], total: int) -> list[Node]:
    """No character may be given more indirect damage than would defeat it."""
    room = {card: figures.remaining(play, card) for card in cards}
    return _shared(play, scope, "damage", total, room)


@effect(_like("heal"), "character")
def share_healing(play: Play, scope: Frame, cards: list[str], amount: Any) -> list[Node]:
    room = {card: play.pieces[card].damage for card in cards}
    return _shared(play, scope, "heal", usable.amount(play, scope, amount), room)


@effect(_like("remove_threat"), "scheme")
def share_thwarting(play: Play, scope: Frame, cards: list[str], amount: Any) -> list[Node]:
    room = {card: play.pieces[card].threat for card in cards}
    return _shared(play, scope, "remove_threat", usable.amount(play, scope, amount), room)
