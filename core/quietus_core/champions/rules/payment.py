"""Resources: what can pay, whether it is enough, and a sensible payment to suggest.

A price is a list with an entry for each resource needed: its type, or `any`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from quietus_core.champions.abilities import scopes, usable
from quietus_core.champions.cards.face import Face
from quietus_core.champions.rules import figures, zones
from quietus_core.champions.rules.play import Play, listed
from quietus_core.champions.rules.state import Frame
from quietus_core.game import Role


class Source(NamedTuple):
    """A card in hand, or one in play with the `scope` of its Resource ability.

    Two sources that would exhaust the same card cannot both be spent.
    """

    card: str
    resources: list[str]
    scope: Frame | None = None
    exhausts: frozenset[str] = frozenset()


def cost_of(play: Play, card: str, role: Role) -> int:
    return max(figures.value(play, card, "cost") - figures.value(play, role, "discount"), 0)


def sources(play: Play, role: Role, bought: str = "", using: str = "") -> list[Source]:
    """What a player could spend on the card `bought`, or on an ability of the card `using`."""
    found, wanted = [], play.face(bought) if bought else None
    for card in play.pile(role, "hand"):
        face = play.face(card)
        if card not in (bought, using):
            doubled = wanted and _is_kind(wanted, face.rules.get("doubles", ""))
            found.append(Source(card, face.resources * (2 if doubled else 1)))
    for card, piece in play.pieces.items():
        for number, ability in enumerate(play.face(card).abilities if piece.player == role else ()):
            if ability.kind != "resource" or (card == using and ability.costs):
                continue
            scope = scopes.new(play, card, number, role)
            resources = _generated(play, role, ability.effect)
            if resources and not usable.unmet(play, scope):
                found.append(Source(card, resources, scope, usable.exhausted_by(play, scope)))
                break
    return found


def _is_kind(face: Face, kind: str) -> bool:
    return bool(kind) and kind in (face.faction.lower(), face.type, *face.marks)


def _generated(play: Play, role: Role, effect: list[list[str]]) -> list[str]:
    if len(effect) > 2:
        return ["wild" if icon == "any" else icon for icon in effect[2]]
    discards = play.pile(role, "discard")
    return play.face(discards[-1]).resources if discards else []


def pooled(paying: Iterable[Source]) -> list[str]:
    return [resource for source in paying for resource in source.resources]


def exhausted_twice(paying: Iterable[Source]) -> list[str]:
    counts = Counter(card for source in paying for card in source.exhausts)
    return sorted(card for card, count in counts.items() if count > 1)


def shortfall(pool: Sequence[str], price: Sequence[str]) -> int:
    """How many more resources, of the right types, the price needs."""
    typed = [kind for kind in price if kind != "any"]
    missing = 0
    if typed:
        lacking = Counter(typed) - Counter(kind for kind in pool if kind != "wild")
        missing = lacking.total() - pool.count("wild")
    return max(missing, len(price) - len(pool), 0)


def suggest(
    play: Play, offered: list[Source], price: Sequence[str], liked: Sequence[str] = ()
) -> list[Source] | None:
    """A payment with nothing to spare, which keeps dear cards and tries for a `liked` type."""

    def worth(source: Source) -> tuple[int, int]:
        face = play.face(source.card)
        if source.scope:
            return (1 if scopes.ability_of(play, source.scope).costs else 0), 0
        overpays = len(source.resources) > len(price)
        return (2 if face.type == "resource" and not overpays else 3), face.numbers.get("cost", 9)

    if liked and "any" in price:
        wished = list(price)
        wished[wished.index("any")] = liked[0]
        if (better := suggest(play, offered, wished)) is not None:
            return better
    chosen: list[Source] = []
    for source in sorted(offered, key=worth):
        if source.exhausts and exhausted_twice([*chosen, source]):
            continue
        if shortfall(pooled([*chosen, source]), price) < shortfall(pooled(chosen), price):
            chosen.append(source)
    if shortfall(pooled(chosen), price):
        return None
    for source in chosen[::-1]:
        if not shortfall(pooled(rest := [each for each in chosen if each is not source]), price):
            chosen = rest
    return chosen


def spend(play: Play, role: Role, paying: list[Source]) -> None:
    if paying:
        play.tell("pay", "{player} pays with {cards}.", player=role, cards=[s.card for s in paying])
    for source in paying:
        if source.scope:
            scopes.resolve(play, source.scope)
        else:
            zones.discard(play, source.card)


def worded(price: Sequence[str]) -> str:
    counts = Counter(price)
    parts = [f"{count} {kind}" for kind, count in counts.items() if kind != "any"]
    if counts["any"]:
        parts.append(f"{counts['any']} more" if parts else str(counts["any"]))
    return f"{listed(parts) or 'no'} resource{'' if len(price) == 1 else 's'}"
