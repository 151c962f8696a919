"""The event deck, and what each card does."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from quietus_core.assassins.board.schema import ASSASSINS, CULTISTS
from quietus_core.assassins.board.space import FAR, mask_of
from quietus_core.assassins.content import defaults
from quietus_core.assassins.rules.alert import alert_around, look_out, raise_alert
from quietus_core.assassins.rules.chaos_phase.patrol import patrols
from quietus_core.assassins.rules.combat import Blow, attack, kill, stun
from quietus_core.assassins.rules.entering import enter
from quietus_core.assassins.rules.play import Play
from quietus_core.assassins.rules.sight import noticeable
from quietus_core.assassins.state import ALERT, DRASK, PATROL, Assassin, Chaos, Figure

CardEffect: TypeAlias = Callable[[Play, Chaos], None]

CARDS: dict[str, CardEffect] = {}
BLANK = "all-quiet"


def draw_card(play: Play, chaos: Chaos) -> None:
    card = _take_card(play)
    play.state.cards += 1
    play.note("card", card=card)
    chaos.psychic |= defaults.event_cards()[card].psychic
    CARDS[card](play, chaos)
    look_out(play)


def event_card(name: str) -> Callable[[CardEffect], CardEffect]:
    return lambda effect: CARDS.setdefault(name, effect)


@event_card("patrol")
def patrol(play: Play, chaos: Chaos) -> None:
    enter(play, "autogun", PATROL)


@event_card("reinforcements")
def reinforcements(play: Play, chaos: Chaos) -> None:
    enter(play, "autopistol", ALERT)


@event_card("heavy-tread")
def heavy_tread(play: Play, chaos: Chaos) -> None:
    enter(play, "marine", PATROL)


@event_card("alarm")
def alarm(play: Play, chaos: Chaos) -> None:
    if guard := _nearest(play, patrols(play.state)):
        raise_alert(play, guard, "alarm")


@event_card("double-time")
def double_time(play: Play, chaos: Chaos) -> None:
    chaos.pace = 3


@event_card("witch-sight")
def witch_sight(play: Play, chaos: Chaos) -> None:
    if assassin := _random_assassin(play):
        alert_around(play, assassin, "witch-sight")


@event_card("mind-spike")
def mind_spike(play: Play, chaos: Chaos) -> None:
    if assassin := _random_assassin(play):
        attack(play, None, assassin, Blow("mind-spike", 1, modifier=1))


@event_card("warp-terror")
def warp_terror(play: Play, chaos: Chaos) -> None:
    if assassin := _random_assassin(play):
        stun(play, assassin)


@event_card("dark-vigour")
def dark_vigour(play: Play, chaos: Chaos) -> None:
    if (drask := play.state.renegades.get(DRASK)) and drask.wounds:
        drask.wounds -= 1
        play.note("heal", id=drask.id, healed=True, wounds=drask.wounds)


@event_card("distraction")
def distraction(play: Play, chaos: Chaos) -> None:
    chaos.distracted = True


@event_card("infighting")
def infighting(play: Play, chaos: Chaos) -> None:
    cultists = (each for each in play.state.renegades.values() if each.kind.name in CULTISTS)
    if victim := _nearest(play, (each for each in cultists if each.status == ALERT)):
        kill(play, victim, "infighting")


@event_card(BLANK)
def all_quiet(play: Play, chaos: Chaos) -> None:
    """Nothing happens."""


def _take_card(play: Play) -> str:
    state = play.state
    if state.script is not None:
        top, state.script = state.script[:1], state.script[1:]
        return top[0] if top else BLANK
    deck = dict(state.deck or state.fortress.full_deck)
    bag = [card for card, count in deck.items() for _ in range(count)]
    if not bag:
        return BLANK
    card = bag[play.dice.roll(len(bag)) - 1]
    deck[card] -= 1
    state.deck = {name: count for name, count in deck.items() if count}
    return card


def _random_assassin(play: Play) -> Assassin | None:
    face = play.dice.roll()
    picked = play.state.assassins.get(ASSASSINS[face - 1]) if face <= len(ASSASSINS) else None
    if picked is None or picked.kind.traits.immune_to_psychic:
        play.note("pick", dice=[face])
        return None
    play.note("pick", dice=[face], id=picked.id)
    return picked


def _nearest(play: Play, renegades: Iterable[Figure]) -> Figure | None:
    assassins = mask_of(assassin.at for assassin in noticeable(play.state))
    field = play.space.field(assassins, play.state.revealed)
    nearest, least = None, FAR
    for renegade in renegades:
        if (distance := field.distance(renegade.at, least)) < least:
            nearest, least = renegade, distance
    return nearest
