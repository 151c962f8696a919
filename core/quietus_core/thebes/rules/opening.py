"""Setting a game up."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from quietus_core.dice import Dice
from quietus_core.thebes.catalogue import ANTIGONE, DRACHMA, GOODS, PURSE, Catalogue, Step
from quietus_core.thebes.grid import COVERED
from quietus_core.thebes.play import Play
from quietus_core.thebes.rules.contracts import deal_unseen
from quietus_core.thebes.rules.fate import SHOWN, turn_up_heralds
from quietus_core.thebes.state import NOBODY, SUPPLY, House, Monument, Solo, State, Tile

T = TypeVar("T")


def _drawn(dice: Dice, things: Iterable[T], count: int) -> tuple[T, ...]:
    """The last in the bag fills each gap, so that one draw does not shift all the others."""
    bag, drawn = list(things), []
    for _ in range(count):
        at = dice.roll(len(bag)) - 1
        bag[at], bag[-1] = bag[-1], bag[at]
        drawn.append(bag.pop())
    return tuple(drawn)


def _house(catalogue: Catalogue, role: str, place: int) -> House:
    figures = catalogue.figures
    levels = [*figures.citizens, *figures.hoplites]
    purse = {**dict.fromkeys(GOODS, 1), DRACHMA: figures.drachmas[place]}
    return House(
        role=role,
        purse=dict.fromkeys(PURSE, 0) if role == ANTIGONE else purse,
        levels=levels,
        places=[SUPPLY] * len(levels),
        archon=catalogue.book.archons[place],
        altars=dict.fromkeys(catalogue.altars, 0),
        councillors=0 if role == ANTIGONE else figures.councillors,
        vp=figures.vp[place],
        earned={"start": figures.vp[place]},
    )


def _solo(catalogue: Catalogue, challenges: Sequence[str], dice: Dice) -> Solo:
    hers = catalogue.book.antigone
    specials = tuple(card.name for card in hers.cards if card.special)
    plain = tuple(card.name for card in hers.cards if not card.special for _ in range(card.copies))
    return Solo(
        destiny=_drawn(dice, catalogue.altars, 1)[0],
        challenges=tuple(challenges),
        deck=plain + ("",) * (len(specials) if "specials" in challenges else hers.specials),
        specials=specials,
        tiles=tuple(catalogue.tiles),
    )


def _deal(play: Play) -> None:
    state, shown = play.state, play.state.catalogue.figures.display
    players = [who for who in state.order if who != state.antigone]
    dealt = _drawn(play.dice, state.deck, shown + len(players))
    state.display = dealt[:shown]
    state.deck = tuple(name for name in state.deck if name not in dealt)
    for who, name in zip(players, dealt[shown:], strict=True):
        deal_unseen(play, who, name)


def set_up(
    catalogue: Catalogue, roles: Sequence[str], challenges: Sequence[str], dice: Dice
) -> Play:
    """A game whose first round is about to begin."""
    book, figures, alone = catalogue.book, catalogue.figures, len(roles) == 1
    roles = (*roles, ANTIGONE) if alone else roles
    order = (0, 1) if alone else _drawn(dice, range(len(roles)), len(roles))
    neutral = zip(book.centre, _drawn(dice, book.neutral, len(book.centre)), strict=True)
    layout = _drawn(dice, catalogue.tiles, len(catalogue.tiles))
    *calm, last = _drawn(dice, catalogue.monuments, figures.monuments)
    state = State(
        catalogue=catalogue,
        houses=[_house(catalogue, role, order.index(who)) for who, role in enumerate(roles)],
        order=order,
        layout=tuple(layout[at : at + COVERED] for at in range(0, len(layout), COVERED)),
        tiles={cell: Tile(kind, dice.roll(4) - 1, NOBODY) for cell, kind in neutral},
        monuments=(*(Monument(tile) for tile in calm), Monument(last, unrest=True)),
        heroes=tuple(sorted(_drawn(dice, catalogue.heroes, len(roles) + figures.spare_heroes))),
        heralds=(),
        deck=tuple(sorted(catalogue.contracts)),
        stack=[Step("round", NOBODY)],
    )
    if alone:
        state.antigone, state.solo = 1, _solo(catalogue, challenges, dice)
        state.stack += [Step("guard", 1)] * ("guard" in challenges)
    play = Play(state, dice)
    _deal(play)
    turn_up_heralds(play, SHOWN)
    return play
