"""Effects that move cards: drawing, discarding, searching and putting into play."""

from typing import Any

from quietus_core.champions.abilities import groups, scopes, targets, usable
from quietus_core.champions.abilities.effects.registry import always, effect
from quietus_core.champions.cards.face import FACEDOWN, PLAYER_TYPES, Node
from quietus_core.champions.rules import entering, figures, payment, playing, reveal, zones
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import ENCOUNTER, Frame


def _can_draw(play: Play, scope: Frame, role: str, amount: Any) -> bool:
    cards = role in play.pieces and (play.pile(role, "deck") or play.pile(role, "discard"))
    return bool(cards) and usable.amount(play, scope, amount) > 0


@effect(_can_draw, "player")
def draw(play: Play, scope: Frame, roles: list[str], amount: Any) -> None:
    for role in roles:
        zones.draw(play, role, usable.amount(play, scope, amount))


def _short_by(play: Play, role: str, printed: object = None) -> int:
    size = (figures.printed if printed else figures.value)(play, role, "hand_size")
    return size - len(play.pile(role, "hand"))


def _can_draw_up(play: Play, scope: Frame, role: str, printed: object = None) -> bool:
    leaving = scope["source"] in play.pile(role, "hand")
    return _can_draw(play, scope, role, _short_by(play, role, printed) + leaving)


@effect(_can_draw_up, "player")
def draw_up(play: Play, scope: Frame, roles: list[str], printed: object = None) -> None:
    for role in roles:
        zones.draw(play, role, _short_by(play, role, printed))


def _goes_to(zone: str) -> Any:
    """The test of whether a card can be moved to one of its owner's piles."""

    def can(play: Play, scope: Frame, card: str) -> bool:
        place = zones.place_of(play, card)
        if place == "play" and figures.is_permanent(play, card, scope["source"]):
            return False
        movable = card in play.content.owners or play.face(card) is FACEDOWN
        if zone == "hand" and play.owner(card) == ENCOUNTER and play.face(card) is not FACEDOWN:
            return False
        return movable and place not in ("", "removed", zone) and not place.endswith(f".{zone}")

    return can


def _is_hidden(play: Play, card: str) -> bool:
    place = zones.place_of(play, card)
    return place == "under" or place.endswith(".deck") or play.face(card) is FACEDOWN


@effect(_goes_to("discard"), asks="to discard", lacking="there is too little to discard.")
def discard(play: Play, scope: Frame, cards: list[str]) -> None:
    play.tell(
        "discard", "Discarded: {cards}.", any(_is_hidden(play, c) for c in cards), cards=cards
    )
    scopes.remember(scope, "discarded", cards)
    for card in cards:
        zones.discard(play, card)


def _has_deck(play: Play, scope: Frame, owner: str, amount: Any = 1) -> bool:
    return bool(play.pile(owner, "deck")) and usable.amount(play, scope, amount) > 0


def _deck_holds(play: Play, scope: Frame, owner: str, amount: Any) -> bool:
    return len(play.pile(owner, "deck")) >= usable.amount(play, scope, amount)


@effect(_has_deck, full=_deck_holds, lacking="the deck has too few cards.")
def mill(play: Play, scope: Frame, owners: list[str], amount: Any) -> None:
    number = usable.amount(play, scope, amount)
    cards = [card for owner in owners for card in zones.mill(play, owner, number)]
    scopes.remember(scope, "discarded", cards)
    scopes.mention(scope, cards)


@effect(lambda play, scope, owner, group: _has_deck(play, scope, owner))
def mill_until(play: Play, scope: Frame, owners: list[str], group: Node) -> None:
    for owner in owners:
        deck = play.pile(owner, "deck")
        found = next(([card] for card in deck if groups.belongs(play, scope, group, card)), [])
        count = deck.index(found[0]) + 1 if found else len(deck)
        scopes.remember(scope, "discarded", zones.mill(play, owner, count))
        scopes.mention(scope, found)


@effect(_has_deck)
def look(play: Play, scope: Frame, owners: list[str], amount: Any) -> None:
    number, role = usable.amount(play, scope, amount), targets.actor(play, scope)
    scope["seen"] = [card for owner in owners for card in play.pile(owner, "deck")[:number]]
    scopes.mention(scope, scope["seen"])
    text = "{player} looks at the top of a deck."
    play.tell("look", text, True, player=role, amount=len(scope["seen"]))
    play.show(role, scope["seen"])


@effect(always, asks="to take")
def search(play: Play, scope: Frame, cards: list[str]) -> None:
    play.tell("search", "{player} searches for a card.", True, player=targets.actor(play, scope))


@effect(_goes_to("hand"), asks="to take into the hand")
def to_hand(play: Play, scope: Frame, cards: list[str]) -> None:
    for card in cards:
        hidden = _is_hidden(play, card)
        if hidden and play.content.closed:
            play.tell("to_hand", "A card goes to its owner's hand.", True)
        else:
            play.tell("to_hand", "{card} goes to its owner's hand.", hidden, card=card)
        zones.move(play, card, f"{play.owner(card)}.hand")


@effect(_has_deck)
def shuffle(play: Play, scope: Frame, owners: list[str]) -> None:
    for owner in owners:
        zones.shuffle(play, play.pile(owner, "deck"))
    play.tell("shuffle", "The deck is shuffled.", owners=owners)


@effect(_goes_to("deck"), asks="to shuffle into the deck")
def shuffle_in(play: Play, scope: Frame, cards: list[str]) -> None:
    held = any(zones.place_of(play, card).endswith(".hand") for card in cards)
    if (held and play.content.closed) or any(_is_hidden(play, card) for card in cards):
        play.tell("shuffle", "{amount} shuffled into the deck.", amount=len(cards))
    else:
        play.tell("shuffle", "Shuffled into the deck: {cards}.", cards=cards)
    for card in cards:
        zones.move(play, card, f"{play.owner(card)}.deck")
    for owner in dict.fromkeys(map(play.owner, cards)):
        zones.shuffle(play, play.pile(owner, "deck"))


@effect(lambda play, scope, card, end: _goes_to("nowhere")(play, scope, card), asks="to put back")
def to_deck(play: Play, scope: Frame, cards: list[str], end: str) -> None:
    play.tell("shuffle", f"{{amount}} put on the {end} of the deck.", amount=len(cards))
    for card in cards:
        zones.move(play, card, f"{play.owner(card)}.deck")
        if end == "top" and (deck := play.pile(play.owner(card), "deck")):
            deck.insert(0, deck.pop())


@effect(_goes_to("aside"), asks="to set aside")
def set_aside(play: Play, scope: Frame, cards: list[str]) -> None:
    play.tell("remove", "Set aside: {cards}.", any(_is_hidden(play, c) for c in cards), cards=cards)
    for card in cards:
        zones.move(play, card, f"{play.owner(card)}.aside")


@effect(_goes_to("victory"))
def to_victory(play: Play, scope: Frame, cards: list[str]) -> None:
    hidden = any(_is_hidden(play, card) for card in cards)
    play.tell("remove", "Added to the victory display: {cards}.", hidden, cards=cards)
    for card in cards:
        zones.move(play, card, "victory")


@effect(always)
def find(play: Play, scope: Frame, cards: list[str]) -> None:
    """A card that is found in a deck leaves it shuffled."""
    play.tell("search", "Found: {cards}.", True, cards=cards)
    scopes.remember(scope, "found", cards)
    for place in dict.fromkeys(zones.place_of(play, card) for card in cards):
        if place.endswith(".deck"):
            zones.shuffle(play, play.piles[place])


def _can_attach(play: Play, scope: Frame, card: str, host: Node) -> bool:
    hosts = [each for each in targets.select(play, scope, host) if each in play.pieces]
    if not hosts or card == hosts[0] or card not in play.content.owners:
        return False
    return card not in play.pieces or play.pieces[card].on != hosts[0]


@effect(_can_attach, asks="to attach")
def attach(play: Play, scope: Frame, cards: list[str], host: Node) -> None:
    on = next(each for each in targets.select(play, scope, host) if each in play.pieces)
    for card in cards:
        if card in play.pieces:
            play.pieces[card].on = on
            play.changed()
            play.tell("enter", "{card} is attached to {target}.", card=card, target=on)
            continue
        if _is_hidden(play, card):
            play.tell("search", "{card} is brought out.", True, card=card)
        arrival = entering.enter(play, card, targets.actor(play, scope), on)
        play.call("arrival", card=card, after=arrival)


@effect(_goes_to("removed"), asks="to remove from the game")
def remove(play: Play, scope: Frame, cards: list[str]) -> None:
    hidden = any(_is_hidden(play, card) for card in cards)
    play.tell("remove", "Removed from the game: {cards}.", hidden, cards=cards)
    for card in cards:
        zones.move(play, card, "removed")


def _can_tuck(play: Play, scope: Frame, card: str) -> bool:
    return (
        scope["source"] in play.pieces and card in play.content.owners and card != scope["source"]
    )


@effect(_can_tuck, asks="to put face down")
def tuck(play: Play, scope: Frame, cards: list[str]) -> None:
    for card in cards:
        zones.lift(play, card)
        play.pieces[scope["source"]].under.append(card)
        play.tell("tuck", "A card is put face down on {card}.", card=scope["source"])


def _can_enter(play: Play, scope: Frame, card: str, *_: object) -> bool:
    face = play.face(card)
    if card in play.pieces or card not in play.content.owners or card in scope.get("revealed", ()):
        return False
    if face.type in ("event", "resource", "treachery") or entering.namesake(play, card):
        return False
    return bool(_places(play, card, targets.actor(play, scope)))


def _places(play: Play, card: str, role: str) -> list[str]:
    face = play.face(card)
    if face.type == "attachment":
        return reveal.hosts(play, card, role)
    return playing.places(play, card, role) if face.type in PLAYER_TYPES else [role]


@effect(_can_enter, asks="to put into play")
def put_into_play(play: Play, scope: Frame, cards: list[str], player: Node | None = None) -> None:
    roles = targets.select(play, scope, player or ["actor"], "player")
    role = next((each for each in roles if each in play.pieces), play.position.first)
    for card in cards:
        attaches = "attach" in play.face(card).rules or play.face(card).type == "attachment"
        host = next(iter(_places(play, card, role)), "") if attaches else ""
        if _is_hidden(play, card):
            play.tell("search", "{card} is brought out.", True, card=card)
        scopes.remember(scope, "entered", [card])
        play.call("arrival", card=card, after=entering.enter(play, card, role, host))


def _can_afford(play: Play, scope: Frame, card: str) -> bool:
    if not _can_enter(play, scope, card) or scope.get("prepaid"):
        return bool(scope.get("prepaid")) and card == scope.get("on", card)
    owed = usable.price_of(play, scope) if scope.get("dry") else []
    price = [*owed, *["any"] * figures.printed(play, card, "cost")]
    return not payment.shortfall(payment.pooled(usable.offered(play, scope, card)), price)


@effect(_can_afford, asks="to pay for", lacking="there is no such card that you can pay for.")
def pay_for(play: Play, scope: Frame, cards: list[str]) -> None:
    """The resources are spent with the command that names the card."""


def _can_turn_down(play: Play, scope: Frame, role: str, amount: Any, mark: str) -> bool:
    return _can_draw(play, scope, role, amount)


@effect(_can_turn_down, "player")
def facedown_minion(play: Play, scope: Frame, roles: list[str], amount: Any, mark: str) -> None:
    for role in roles:
        for _ in range(usable.amount(play, scope, amount)):
            if hidden := zones.take_top(play, role, "resolving"):
                play.piles["resolving"].remove(hidden)
                minion = f"{FACEDOWN.code}.{play.next_serial()}"
                after = entering.enter(play, minion, role, marks=[mark])
                play.pieces[minion].under = [hidden]
                play.call("arrival", card=minion, after=after)


@effect(always)
def note_icons(play: Play, scope: Frame, cards: list[str]) -> None:
    scope["icons"] = [icon for card in cards for icon in play.face(card).resources]


@effect(always)
def generate(play: Play, scope: Frame, roles: list[str], icons: list[str]) -> None:
    """The resources are counted when the payment is checked."""


@effect(always)
def generate_printed(play: Play, scope: Frame, cards: list[str]) -> None:
    """The resources are counted when the payment is checked."""
