"""The way to the Temple: the control bank, the teleporter, and leaving the Sanctum behind."""

from quietus_core.assassins.board.schema import CONTROL_BANK, TELEPORTARIUM
from quietus_core.assassins.rules.alert import look_out
from quietus_core.assassins.rules.entering import enter, free_among, next_free
from quietus_core.assassins.rules.play import Play
from quietus_core.assassins.rules.rooms import pad_of
from quietus_core.assassins.state import PATROL, Figure

BODYGUARD = "marine"
BODYGUARDS = 3


def teleport(play: Play) -> None:
    state = play.state
    if not state.control or not (pad := pad_of(state, TELEPORTARIUM)):
        return
    arrivals, anyone = state.fortress.arrivals, False
    for assassin in state.assassins.values():
        if assassin.at not in pad:
            continue
        free = free_among(state, arrivals)
        if (index := next_free(free, pad.index(assassin.at), len(arrivals))) is not None:
            state.put(assassin, arrivals[index])
            play.note("teleport", id=assassin.id, at=play.names[assassin.at])
            anyone = True
    if not anyone:
        return
    if not state.arrived:
        state.arrived = True
        _leave(play, [each for each in _in_sanctum(play) if each.kind.name == BODYGUARD])
        for _ in range(BODYGUARDS):
            enter(play, BODYGUARD, PATROL)
    look_out(play)
    abandon_sanctum(play)


def switch_on_control(play: Play) -> None:
    state = play.state
    pad = () if state.control else pad_of(state, CONTROL_BANK)
    if operator := next((each for each in state.assassins.values() if each.at in pad), None):
        state.control = True
        play.note("control", id=operator.id)


def abandon_sanctum(play: Play) -> None:
    """Clear the Sanctum if every living assassin is in the Temple."""
    if all(map(play.state.in_temple, play.state.assassins.values())):
        _leave(play, _in_sanctum(play))


def _in_sanctum(play: Play) -> list[Figure]:
    temple = play.space.temple_start
    return [each for each in play.state.renegades.values() if each.at < temple]


def _leave(play: Play, renegades: list[Figure]) -> None:
    for renegade in renegades:
        play.state.remove(renegade)
    if renegades:
        play.note("leave", ids=[renegade.id for renegade in renegades])
