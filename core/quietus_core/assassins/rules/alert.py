"""Alert: the ways in which a renegade on patrol learns that something is wrong."""

from quietus_core.assassins.rules.play import Play
from quietus_core.assassins.rules.rooms import reveal
from quietus_core.assassins.rules.sight import (
    dark_site_in_sight,
    sees,
    spotters,
    squares_seen,
)
from quietus_core.assassins.state import ALERT, DRASK, PATROL, STUNNED, Figure, State

EARSHOT = 6


def raise_alert(play: Play, renegade: Figure, cause: str, by: Figure | None = None) -> None:
    """Put a renegade on alert, if it is on patrol."""
    if renegade.status == PATROL:
        state, renegade.status = play.state, ALERT
        state.alerts += 1
        by_card = state.chaos and state.chaos.step == "events" and cause != "sight"
        if not by_card and renegade.id != DRASK:
            state.noticed += 1
            state.seen += cause not in ("woke", "spread")
        play.note("alert", id=renegade.id, cause=cause, **({"by": by.id} if by else {}))


def alert_around(play: Play, centre: Figure, cause: str) -> None:
    for renegade in patrols_in_earshot(play.state, centre):
        raise_alert(play, renegade, cause, centre)


def patrols_in_earshot(state: State, centre: Figure) -> list[Figure]:
    # No way is shorter than the span, which spares most fields.
    span, at = state.fortress.space.span, centre.at
    return [
        renegade
        for renegade in state.renegades.values()
        if renegade.status == PATROL
        and span(renegade.at, at) <= EARSHOT
        and state.within(at, EARSHOT) >> renegade.at & 1
    ]


def look_out(play: Play) -> None:
    while found := dark_site_in_sight(play.state):
        reveal(play, *found)
    for renegade, assassin in spotters(play.state):
        raise_alert(play, renegade, "sight", assassin)


def hear_attack(play: Play, attacker: Figure, target: Figure) -> None:
    state = play.state
    for renegade in state.renegades.values():
        if (
            renegade.status == PATROL
            and renegade.kind.traits.hears_attacks
            and renegade is not target
            and play.space.span(renegade.at, attacker.at) <= EARSHOT
            and state.within(renegade.at, EARSHOT) >> attacker.at & 1
        ):
            raise_alert(play, renegade, "heard", attacker)


def witnesses(state: State, victim: Figure) -> list[Figure]:
    """The patrols that would notice this renegade's death."""
    seen = 0 if victim.status == STUNNED else squares_seen(state, victim.at, victim.facing)
    return [
        other
        for other in state.renegades.values()
        if other.status == PATROL and (seen >> other.at & 1 or sees(state, other, victim))
    ]
