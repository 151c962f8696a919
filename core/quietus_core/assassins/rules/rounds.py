"""The set-up, and the turn of the rounds."""

from collections.abc import Mapping

from quietus_core.assassins.board.fortress import Fortress
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.rules.alert import look_out, raise_alert
from quietus_core.assassins.rules.assassin_phase.activation import all_done
from quietus_core.assassins.rules.card_steps.verbs import give
from quietus_core.assassins.rules.chaos_phase.steps import run_chaos
from quietus_core.assassins.rules.entering import enter
from quietus_core.assassins.rules.play import Play
from quietus_core.assassins.rules.temple import switch_on_control, teleport
from quietus_core.assassins.state import (
    ACTIONS,
    ACTIVE,
    ALERT,
    DONE,
    DRASK,
    NOWHERE,
    PATROL,
    STUNNED,
    WAITING,
    Chaos,
    Figure,
    State,
    new_assassin,
)


def empty_state(fortress: Fortress, turns: str, chaos_order: str) -> State:
    """The boards and the decks, with only the familiar in place."""
    ritual = fortress.mission.ritual
    return State(
        fortress=fortress,
        together=turns == "together",
        manual=chaos_order == "manual",
        ritual=ritual,
        familiar=fortress.track[ritual - 1] if 0 < ritual <= len(fortress.track) else NOWHERE,
        room_deck=tuple(sorted(fortress.layouts)),
        deck=fortress.full_deck,
    )


def take_places(state: State, start: Mapping[str, str]) -> None:
    """Put the assassins on these infiltration squares, and Drask on his own."""
    fortress = state.fortress
    spots = {fortress.space.names[spot.at]: spot for spot in fortress.infiltration}
    for name in ASSASSINS:
        state.assassins[name] = new_assassin(fortress.kinds[name], *spots[start[name]])
    if fortress.drask:
        state.renegades[DRASK] = Figure(DRASK, fortress.kinds[DRASK], *fortress.drask, PATROL)
    state.survey()


def begin(play: Play) -> None:
    for kind in play.state.fortress.mission.guards:
        enter(play, kind, PATROL)
    start_round(play, Chaos())


def start_round(play: Play, past: Chaos) -> None:
    state = play.state
    state.round += 1
    play.note("round", round=state.round)
    for assassin in state.assassins.values():
        awake, charge = assassin.status != STUNNED, assassin.kind.traits.after_psychic
        assassin.activation, assassin.actions = (WAITING, ACTIONS) if awake else (DONE, 0)
        assassin.taken, assassin.moved, assassin.tactic_used = (), False, False
        assassin.effects = (charge,) if past.psychic and charge else ()
    for name, effect in past.gifts:
        if name in state.assassins:
            give(play, state.assassins[name], effect)
    for renegade in state.renegades.values():
        renegade.effects = ()
        if renegade.status == STUNNED:
            renegade.status = PATROL
            raise_alert(play, renegade, "woke")
    look_out(play)
    for renegade in state.renegades.values():
        renegade.ready = renegade.status == ALERT


def end_assassin_phase(play: Play) -> None:
    for assassin in play.state.assassins.values():
        if assassin.status == STUNNED:
            assassin.status = ACTIVE
            play.note("recover", id=assassin.id)
    teleport(play)
    switch_on_control(play)


def run_on(play: Play) -> None:
    """Play until someone must decide. If every assassin is stunned, a whole round goes by."""
    state = play.state
    while all_done(state):
        if state.chaos is None:
            end_assassin_phase(play)
            state.chaos = Chaos()
        if not run_chaos(play, chaos := state.chaos):
            return
        state.chaos = None
        start_round(play, chaos)
