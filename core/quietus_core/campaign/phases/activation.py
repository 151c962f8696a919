"""Each team may activate one special hex: a Control Centre or an Archaeological Site."""

from quietus_core.campaign.rules import site
from quietus_core.campaign.rules.hexes import neutralise
from quietus_core.campaign.rules.play import Play
from quietus_core.campaign.rules.verbs import (
    Plan,
    Verb,
    bare,
    check_hex,
    commander_in,
    every_hex,
    illegal,
)
from quietus_core.campaign.state import State
from quietus_core.campaign.terms import NEUTRAL, TEAM
from quietus_core.game import Role


def begin(play: Play) -> None:
    play.state.queue = list(play.state.order)


def can_act(state: State, side: str) -> bool:
    return bool(state.held(side, "control_centre") or state.held(side, "archaeological_site"))


def _bombard(state: State, role: Role, at: str) -> Plan:
    side = state.queue[0]
    guns = state.held(side, "archaeological_site" if state.must_aim else "control_centre")
    if not guns:
        raise illegal(f"{TEAM[side]} holds no Control Centre.")
    check_hex(state, at)
    if state.is_special(at):
        raise illegal(f"Hex {state.describe(at)} is special, and cannot be bombarded.")
    if state.owners[at] == NEUTRAL:
        raise illegal(f"Hex {at} is already neutral.")

    def carry_out(play: Play) -> None:
        text = f"{TEAM[side]} bombards {at} from {state.describe(guns[0])}."
        play.tell("bombarded", text, side=side, hex=at, source=guns[0])
        neutralise(play, at)
        play.retire()

    return Plan(f"Bombard {state.describe(at)}", {"hex": at, "source": guns[0]}, carry_out)


def _excavate(state: State, role: Role) -> Plan:
    side = state.queue[0]
    sites = state.held(side, "archaeological_site")
    if state.must_aim:
        raise illegal("The Site is already active. Bombard a hex, or pass.")
    if not sites:
        raise illegal(f"{TEAM[side]} holds no Archaeological Site.")

    def carry_out(play: Play) -> None:
        site.excavate(play, side, sites[0])
        if not play.state.must_aim:
            play.retire()

    return Plan("Excavate the Archaeological Site", {"hex": sites[0]}, carry_out)


_GATE = commander_in("activation")
VERBS = (
    Verb("excavate", _GATE, bare, _excavate),
    Verb("bombard HEX", _GATE, every_hex, _bombard),
)
