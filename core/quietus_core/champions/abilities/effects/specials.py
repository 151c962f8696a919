"""Resolves Special abilities as a sequence, in the order that the player chooses."""

from quietus_core.champions.abilities import decisions, scopes
from quietus_core.champions.abilities.effects.registry import always, effect
from quietus_core.champions.cards.face import Node
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Frame


def _special(play: Play, scope: Frame, card: str) -> Frame | None:
    numbers = scopes.of_kind(play, card, "special", scope["you"]) if card in play.pieces else []
    return scopes.new(play, card, numbers[0], scope["you"]) if numbers else None


def _has_special(play: Play, scope: Frame, card: str) -> bool:
    return _special(play, scope, card) is not None


@effect(_has_special)
def specials(play: Play, scope: Frame, cards: list[str]) -> list[Node]:
    scope["sequence"] = cards
    return [["next_special", ["actor"]]]


@effect(always)
def next_special(play: Play, scope: Frame, roles: list[str]) -> list[Node] | None:
    left = [card for card in scope["sequence"] if _has_special(play, scope, card)]
    advance = [scope.pop("on")] if scope.get("on") in left else []
    order = [*scope.pop("order", ()), *advance, *scope.pop("answer", ())]
    order = [card for card in order if card in left]
    if not order and len(left) > 1:
        text = decisions.asking(play, scope, "Choose which resolves next.")
        play.ask(scope, "cards", roles, text, options=left, most=len(left), source=scope["source"])
        return None
    if not left:
        return None
    card = (order or left)[0]
    scope["sequence"], scope["order"] = [each for each in left if each != card], order[1:]
    step = (_special(play, scope, card) or {}) | {"final": len(left) == 1}
    scopes.resolve(play, step | ({"on": scope.pop("on")} if "on" in scope else {}))
    return [["next_special", ["actor"]]]
