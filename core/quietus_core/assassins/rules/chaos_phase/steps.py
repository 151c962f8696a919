"""The Chaos phase, which can stop for the players to order it and go on from there."""

from collections.abc import Sequence

from quietus_core.assassins.rules.alert import patrols_in_earshot, raise_alert
from quietus_core.assassins.rules.assassin_phase.actions import no_argument, one_argument
from quietus_core.assassins.rules.chaos_phase.cards import draw_card
from quietus_core.assassins.rules.chaos_phase.hunt import send_hunter
from quietus_core.assassins.rules.chaos_phase.patrol import patrols, walk_patrol
from quietus_core.assassins.rules.chaos_phase.ritual import move_familiar
from quietus_core.assassins.rules.play import Deed, Play, illegal
from quietus_core.assassins.state import ALERT, Chaos, Figure, State, id_of
from quietus_core.files import quoted

MOST_EXTRA_CARDS = 3


def advance_ritual(play: Play, chaos: Chaos) -> None:
    play.note("chaos", step=chaos.step)
    move_familiar(play)


def draw_events(play: Play, chaos: Chaos) -> None:
    play.note("chaos", step=chaos.step)
    draw_card(play, chaos)
    for _ in range(cards_due(play.state) - 1):
        draw_card(play, chaos)


def cards_due(state: State) -> int:
    """One card, and more for the renegades on alert."""
    return 1 + min(len(_on_alert(state)), MOST_EXTRA_CARDS)


def walk_patrols(play: Play, chaos: Chaos) -> None:
    _line_up(play, chaos, [] if chaos.distracted else patrols(play.state))


def send_hunters(play: Play, chaos: Chaos) -> None:
    _line_up(play, chaos, _on_alert(play.state))


def spread_alert(play: Play, chaos: Chaos) -> None:
    state = play.state
    roused = [
        (renegade, attacker)
        for attacker in map(state.renegades.get, chaos.attackers)
        if attacker
        for renegade in patrols_in_earshot(state, attacker)
    ]
    if roused:
        play.note("chaos", step=chaos.step)
    for renegade, attacker in roused:
        raise_alert(play, renegade, "spread", attacker)


CHAOS_PHASE = {
    "ritual": advance_ritual,
    "events": draw_events,
    "patrols": walk_patrols,
    "hunters": send_hunters,
    "spread": spread_alert,
}
_TURNS = {"patrols": walk_patrol, "hunters": send_hunter}
_FOLLOWING = dict(zip(("", *CHAOS_PHASE), (*CHAOS_PHASE, ""), strict=True))


def run_chaos(play: Play, chaos: Chaos) -> bool:
    """Go on with the phase, and say whether it is over or waits for the players."""
    while True:
        while chaos.left:
            if len(chaos.left) > 1 and play.state.manual and not chaos.auto:
                play.note("order", left=list(chaos.left))
                return False
            _take_turn(play, chaos, chaos.left[0])
        chaos.step = _FOLLOWING[chaos.step]
        if not chaos.step:
            return True
        CHAOS_PHASE[chaos.step](play, chaos)


def plan_order(state: State, chaos: Chaos, command: str, words: Sequence[str]) -> Deed:
    """Check a `next` or an `auto`."""
    if command == "auto":
        no_argument("auto", words)
        return lambda play: setattr(chaos, "auto", True)
    chosen = id_of(one_argument(f"next {chaos.left[0]}", words), chaos.left)
    if chosen not in chaos.left:
        left = ", ".join(f"{state.renegades[name].name} ({name})" for name in chaos.left)
        who = state.renegades[chosen].name if chosen in state.renegades else quoted(chosen)
        raise illegal(f"{who} is not left to act. Choose from: {left}.")
    return lambda play: _take_turn(play, chaos, chosen)


def _on_alert(state: State) -> list[Figure]:
    return [renegade for renegade in state.renegades.values() if renegade.status == ALERT]


def _line_up(play: Play, chaos: Chaos, renegades: list[Figure]) -> None:
    chaos.left = tuple(renegade.id for renegade in renegades)
    if renegades:
        play.note("chaos", step=chaos.step)


def _take_turn(play: Play, chaos: Chaos, chosen: str) -> None:
    renegades = play.state.renegades
    _TURNS[chaos.step](play, chaos, renegades[chosen])
    # An assassin's death can empty the Sanctum of those who were yet to act.
    chaos.left = tuple([name for name in chaos.left if name != chosen and name in renegades])
