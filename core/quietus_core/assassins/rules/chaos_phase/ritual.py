"""The ritual: the familiar's way along its track."""

from quietus_core.assassins.rules.play import Play
from quietus_core.assassins.state import NOWHERE


def move_familiar(play: Play) -> None:
    state, track, end = play.state, play.state.fortress.track, play.state.fortress.ritual_end
    if state.familiar != NOWHERE:
        state.occupied ^= 1 << state.familiar
    state.familiar = NOWHERE
    while state.ritual < end:
        state.ritual += 1
        if state.ritual > len(track):
            break
        if state.is_free(square := track[state.ritual - 1]):
            state.familiar = square
            state.occupied |= 1 << square
            break
    place = {} if state.familiar == NOWHERE else {"at": play.names[state.familiar]}
    play.note("ritual", ritual=state.ritual, **place)
    if state.ritual == end:
        play.finish("ritual")
