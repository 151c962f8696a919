"""Moves cards between piles and out of play, and replaces empty decks."""

from itertools import chain

from quietus_core.champions.cards.face import FACEDOWN
from quietus_core.champions.rules.happenings import respond, trigger
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import ENCOUNTER
from quietus_core.game import Role


def place_of(play: Play, card: str) -> str:
    """The name of a card's pile, or `play`, `under` (face down on a card) or nothing."""
    if card in play.pieces:
        return "play"
    piles, owner = play.piles, play.content.owners.get(card, ENCOUNTER)
    likeliest = ("resolving", f"{owner}.deck" if owner == ENCOUNTER else f"{owner}.hand")
    for name in chain(likeliest, piles):
        if card in piles[name]:
            return name
    return "under" if any(card in piece.under for piece in play.pieces.values()) else ""


def lift(play: Play, card: str) -> None:
    """Take a card from wherever it is."""
    place = place_of(play, card)
    if place == "play":
        _leave_play(play, card)
    elif place == "under":
        next(each for each in play.pieces.values() if card in each.under).under.remove(card)
    elif place:
        play.piles[place].remove(card)
        if place == f"{ENCOUNTER}.deck" and not play.piles[place]:
            play.call("refill")
        play.position.unsettled |= place.endswith(".deck")


def move(play: Play, card: str, pile: str) -> None:
    """Put a card at the end of a pile. An eliminated player's cards are removed instead."""
    if play.face(card) is FACEDOWN:
        under = []
        if piece := play.pieces.get(card):
            under, piece.under = piece.under, []
            _leave_play(play, card)
        for hidden in under:
            move(
                play,
                hidden,
                f"{play.owner(hidden)}.{pile.rpartition('.')[2]}" if "." in pile else pile,
            )
        return
    lift(play, card)
    holder = pile.partition(".")[0]
    if holder in play.position.players and holder not in play.pieces:
        pile = "removed"
    play.piles[pile].append(card)
    if pile.endswith(".discard") and holder != ENCOUNTER and not play.pile(holder, "deck"):
        play.position.unsettled = True


def discard(play: Play, card: str) -> None:
    move(play, card, f"{play.owner(card)}.discard")


def retire(play: Play, card: str) -> None:
    """Discard a card that is defeated or used up. What has victory goes to the victory display."""
    borne = [other for other, piece in play.pieces.items() if piece.on == card]
    for each in (*borne, card):
        if "victory" in play.face(each).numbers:
            play.tell("remove", "{card} goes to the victory display.", card=each, cards=[each])
            move(play, each, "victory")
    if card in play.pieces:
        discard(play, card)


def _leave_play(play: Play, card: str) -> None:
    position, code, answers = play.position, play.face(card).code, play.face(card).abilities
    piece = play.pieces.pop(card)
    if any(ability.kind == "left" for ability in answers) and code == play.face(card).code:
        play.call("farewell", card=card, player=piece.player, host=piece.on)
    if card not in position.players:
        respond(play, [trigger("leave", card, player=piece.player)])
    position.gone[card] = piece
    position.used = {key: at for key, at in position.used.items() if key.split()[0] != card}
    position.lasting = [each for each in position.lasting if each["target"] != ["card", card]]
    position.delayed = [each for each in position.delayed if each["source"] != card]
    play.changed()
    under, piece.under = [*piece.under, *play.piles.pop(f"boost.{card}", ())], []
    if under:
        play.tell("discard", "Face-down cards are discarded: {cards}.", True, cards=under)
    for other in (*under, *(other for other, each in play.pieces.items() if each.on == card)):
        discard(play, other)


def shuffle(play: Play, pile: list[str]) -> None:
    if not play.content.stacked:
        for last in range(len(pile) - 1, 0, -1):
            other = play.dice.roll(last + 1) - 1
            pile[last], pile[other] = pile[other], pile[last]


def refill(play: Play, owner: str) -> None:
    """Replace a deck if it is empty."""
    deck, discards = play.pile(owner, "deck"), play.pile(owner, "discard")
    if deck:
        return
    if not discards:
        if owner == ENCOUNTER:
            play.end("lost", "The encounter deck and its discards have both run out.")
        return
    deck += discards
    discards.clear()
    shuffle(play, deck)
    if owner == ENCOUNTER:
        play.position.acceleration += 1
        play.tell(
            "reshuffle", "The encounter deck is reshuffled, which adds an acceleration token."
        )
    else:
        play.tell("reshuffle", "{player}'s discards are shuffled into a new deck.", player=owner)
        deal_encounter(play, owner)


def take_top(play: Play, owner: str, pile: str) -> str:
    """Move a deck's top card to a pile, and return it, or nothing if there is none."""
    refill(play, owner)
    if not (deck := play.pile(owner, "deck")):
        return ""
    play.piles.setdefault(pile, []).append(card := deck.pop(0))
    refill(play, owner)
    return card


def deal_encounter(play: Play, role: Role) -> None:
    if take_top(play, ENCOUNTER, f"{role}.facedown"):
        play.tell("deal", "{player} is dealt a face-down encounter card.", player=role)


def draw(play: Play, role: Role, count: int) -> None:
    drawn: list[str] = []
    while len(drawn) < count and not play.position.ending:
        if not (card := take_top(play, role, f"{role}.hand")):
            break
        drawn.append(card)
    if drawn and play.content.closed:
        text = "{player} draws a card." if len(drawn) == 1 else "{player} draws {amount} cards."
        play.tell("draw", text, True, player=role, amount=len(drawn))
    elif drawn:
        play.tell(
            "draw", "{player} draws {cards}.", True, player=role, amount=len(drawn), cards=drawn
        )


def mill(play: Play, owner: str, count: int) -> list[str]:
    """Discard from the top of a deck, stopping at its end."""
    deck = play.pile(owner, "deck")
    cards, deck[:count] = deck[:count], []
    play.pile(owner, "discard").extend(cards)
    if cards:
        play.tell("discard", "Discarded from the top of the deck: {cards}.", True, cards=cards)
        refill(play, owner)
    return cards
