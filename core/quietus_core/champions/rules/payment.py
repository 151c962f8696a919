"""Resources: what can pay, whether it is enough, and a sensible payment to suggest.

A price is a list with an entry for each resource needed: its type, or `any`; or `same` or
`different`, which is how those entries must compare with one another.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from quietus_core.champions.abilities import amounts, conditions, scopes, targets, usable
from quietus_core.champions.cards.face import Node
from quietus_core.champions.rules import figures, zones
from quietus_core.champions.rules.play import Play, listed, remembered
from quietus_core.champions.rules.state import Frame
from quietus_core.game import Role

_TYPES = ("energy", "mental", "physical")
_MIXED = {"same": "matching", "different": "different"}


class Source(Struct, frozen=True):
    """A card in hand, or one in play with the `scope` of its Resource ability.

    Two sources that would exhaust the same card cannot both be spent.
    """

    card: str
    resources: list[str]
    scope: Frame | None = None
    exhausts: frozenset[str] = frozenset()


def cost_of(play: Play, card: str, role: Role) -> int:
    discount = figures.value(play, role, "discount", buying=card)
    return max(figures.value(play, card, "cost") - discount, 0)


@remembered
def price_of(play: Play, card: str, role: Role) -> list[str]:
    """A requirement must be spent even on a card that costs less."""
    required: list[str] = play.face(card).rules.get("requirement", [])
    kind = play.face(card).rules.get("paid_in", "any")
    return required + [kind] * (cost_of(play, card, role) - len(required))


def use_discounts(play: Play, card: str, role: Role) -> None:
    """Drop each discount on the "next" card that this one is."""

    def fits(each: Frame) -> bool:
        scope = each["scope"] | {"buying": card}
        theirs = each["key"] == "discount" and targets.fits(play, scope, each["target"], role)
        return theirs and amounts.of(play, scope, each["amount"]) > 0

    play.position.lasting = [each for each in play.position.lasting if not fits(each)]
    play.grants = None


@remembered
def sources(play: Play, role: Role, bought: str = "", using: str = "") -> list[Source]:
    """What a player could spend on the card `bought`, or on an ability of the card `using`."""
    found = []
    for card in play.pile(role, "hand"):
        face = play.face(card)
        form = face.rules.get("spent_in")
        if card not in (bought, using) and (not form or form == play.face(role).type):
            doubled = face.grants and figures.value(play, card, "doubled", buying=bought)
            found.append(Source(card, face.resources * (2 if doubled else 1)))
    for card, scope, exhausts in _generators(play, role):
        if (card == using and scope["costs"]) or (found and found[-1].card == card):
            continue
        if resources := _generated(play, scope | {"buying": bought}, scope["effects"][0]):
            found.append(Source(card, resources, scope, exhausts))
    return found


@remembered
def _generators(play: Play, role: Role) -> list[tuple[str, Frame, frozenset[str]]]:
    """The Resource abilities that a player can use, each with its card and what it exhausts."""
    found, codes = [], play.content.with_ability.get("resource", ())
    for card, piece in play.pieces.items():
        if piece.player == role and piece.face in codes:
            for number in scopes.of_kind(play, card, "resource", role):
                scope = scopes.new(play, card, number, role)
                if not usable.unmet(play, scope):
                    found.append((card, scope, usable.exhausted_by(play, scope)))
    return found


def _generated(play: Play, scope: Frame, effect: Node) -> list[str]:
    match effect:
        case ["seq", first, *_]:
            return _generated(play, scope, first)
        case ["generate", _, icons]:
            return ["wild" if icon == "any" else icon for icon in icons]
        case ["generate_printed", target]:
            cards = targets.select(play, scope, target)
            return [icon for card in cards for icon in play.face(card).resources]
        case ["only_for", kind, inner]:
            return _generated(play, scope, ["if", ["buying", kind], inner, ["seq"]])
        case ["if", condition, yes, no]:
            return _generated(play, scope, yes if conditions.holds(play, scope, condition) else no)
        case ["repeat", times, inner]:
            return _generated(play, scope, inner) * amounts.of(play, scope, times)
    return []


def pooled(paying: Iterable[Source]) -> list[str]:
    return [resource for source in paying for resource in source.resources]


def exhausted_twice(paying: Iterable[Source]) -> list[str]:
    cards = [card for source in paying for card in source.exhausts]
    return sorted({card for card in cards if cards.count(card) > 1})


def shortfall(pool: Sequence[str], price: Sequence[str]) -> int:
    """How many more resources, of the right types, the price needs."""
    if "same" in price or "different" in price:
        return min(shortfall(pool, each) for each in _mixtures(price))
    missing = -pool.count("wild")
    for kind in set(price):
        if kind != "any":
            missing += max(price.count(kind) - (kind != "wild") * pool.count(kind), 0)
    return max(missing, len(price) - len(pool), 0)


def _mixtures(price: Sequence[str]) -> Iterator[list[str]]:
    """The plain prices that would meet one that asks for the same or for different types."""
    mixture = "same" if "same" in price else "different"
    rest, count = [kind for kind in price if kind != mixture], price.count(mixture)
    if mixture == "same":
        yield from ([*rest, *[kind] * count] for kind in _TYPES)
    else:
        # A wild resource may stay wild, as a further type.
        spare = ["wild"] * max(count - len(_TYPES), 0)
        yield from ([*rest, *some] for some in combinations([*_TYPES, *spare], count))


def suggest(
    play: Play, offered: list[Source], price: Sequence[str], liked: Sequence[str] = ()
) -> list[Source] | None:
    """A payment with nothing to spare, which keeps dear cards and tries for a `liked` type."""

    def worth(source: Source) -> tuple[int, int]:
        if source.scope:
            return (1 if source.scope["costs"] else 0), 0
        face, overpays = play.face(source.card), len(source.resources) > len(price)
        return (2 if face.type == "resource" and not overpays else 3), face.numbers.get("cost", 9)

    if "same" in price or "different" in price:
        payments = (suggest(play, offered, each, liked) for each in _mixtures(price))
        return min((each for each in payments if each is not None), key=len, default=None)
    if liked and "any" in price:
        wished = list(price)
        wished[wished.index("any")] = liked[0]
        if (better := suggest(play, offered, wished)) is not None:
            return better
    chosen: list[Source] = []
    pool: list[str] = []
    missing = shortfall(pool, price)
    for source in sorted(offered, key=worth):
        if not missing:
            break
        if source.exhausts and exhausted_twice([*chosen, source]):
            continue
        if (less := shortfall(more := pool + source.resources, price)) < missing:
            chosen, pool, missing = [*chosen, source], more, less
    if missing:
        return None
    for source in chosen[::-1] if len(pool) > len(price) else ():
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
            scopes.resolve_all(play, source.card, "spent", role)


def worded(price: Sequence[str]) -> str:
    typed = [kind for kind in dict.fromkeys(price) if kind != "any"]
    parts = [f"{price.count(kind)} {_MIXED.get(kind, kind)}" for kind in typed]
    if rest := price.count("any"):
        parts.append(f"{rest} more" if parts else str(rest))
    return f"{listed(parts) or 'no'} resource{'' if len(price) == 1 else 's'}"
