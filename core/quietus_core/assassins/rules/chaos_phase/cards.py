"""The event deck."""

from quietus_core.assassins.content.defaults import BLANK_CARD
from quietus_core.assassins.rules.alert import look_out
from quietus_core.assassins.rules.card_steps.picking import Source
from quietus_core.assassins.rules.card_steps.verbs import run_steps
from quietus_core.assassins.rules.play import Play
from quietus_core.assassins.state import Chaos

MOST_CALLED_FOR = 4
"""The cards that other cards can have drawn in one phase, which ends any chain of them."""


def draw_card(play: Play, chaos: Chaos) -> None:
    """Draw and resolve a card, and then those that it calls for."""
    _resolve(play, chaos, _take_card(play))
    while chaos.answered < min(chaos.called_for, MOST_CALLED_FOR):
        chaos.answered += 1
        _resolve(play, chaos, _take_card(play))


def _resolve(play: Play, chaos: Chaos, name: str) -> None:
    card = play.state.fortress.cards[name]
    play.state.cards += 1
    play.note("card", card=name)
    chaos.psychic |= card.psychic
    run_steps(play, card.steps, Source(name, card.psychic))
    look_out(play)


def _take_card(play: Play) -> str:
    state = play.state
    if state.script is not None:
        top, state.script = state.script[:1], state.script[1:]
        return top[0] if top else BLANK_CARD
    if not (deck := dict(state.deck or state.fortress.full_deck)):
        return BLANK_CARD
    place = play.dice.roll(sum(deck.values()))
    name = next(name for name, count in deck.items() if (place := place - count) <= 0)
    deck[name] -= 1
    if not deck[name]:
        del deck[name]
    state.deck = deck
    return name
