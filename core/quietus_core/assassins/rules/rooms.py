"""Rooms: revealing a site, and the pads of the control bank and the teleportarium."""

from quietus_core.assassins.board.fortress import BARE_FLOOR
from quietus_core.assassins.rules.entering import from_supply, place
from quietus_core.assassins.rules.play import Play
from quietus_core.assassins.state import STUNNED, Assassin, State


def reveal(play: Play, site: int, finder: Assassin) -> None:
    state, fortress = play.state, play.state.fortress
    drawn = _draw(play, fortress.sites[site].numeral)
    card = min(drawn, default=BARE_FLOOR)
    rest = [number for number in state.room_deck if number not in drawn]
    rest += [number for number in drawn if number != card]
    state.room_deck = tuple(sorted(rest) if state.script is None else rest)
    state.rooms = {**state.rooms, site: card}
    state.survey()
    finder.stats.rooms += 1
    play.note("reveal", site=site, by=finder.id, drawn=drawn, **fortress.room_view(site, card))
    if not drawn:
        return
    for star, wanted in zip(fortress.stars(site, card), fortress.star_kinds(card), strict=True):
        if kind := from_supply(state, wanted):
            place(play, kind, star, STUNNED)


def pad_of(state: State, card: int) -> list[int]:
    """The squares of that card's pad in reading order, or none while it is not placed."""
    return state.pads.get(card, [])


def _draw(play: Play, count: int) -> list[int]:
    deck = list(play.state.room_deck)
    if play.state.script is not None or count >= len(deck):
        return deck[:count]
    return [deck.pop(play.dice.roll(len(deck)) - 1) for _ in range(count)]
