"""What a standing order asks of an assassin in one position, or why it cannot be obeyed.

An order is stored as text: `go c4` (or `go c4 temple`), `follow eversor`, `attack r4`, `hold` or
`quiet`. Every bot, and the line that tells what it means to do, reads it through `duty_of`.
"""

from collections.abc import Mapping
from typing import NamedTuple

from quietus_core.assassins.board.notation import parse_square
from quietus_core.assassins.board.schema import TELEPORTARIUM
from quietus_core.assassins.board.space import FAR, Field
from quietus_core.assassins.bots.layout import pad_squares
from quietus_core.assassins.state import Assassin, Figure, State

GO, FOLLOW, ATTACK, HOLD, QUIET, FREE = "go", "follow", "attack", "hold", "quiet", "free"

DETOUR = 8
"""The most extra steps that are walked to avoid a dark room, or a renegade, in the way."""


class Duty(NamedTuple):
    """With no `goal`, the assassin is left to choose where it goes.

    `place` names the square of a `go`. `whom` is the leader or the target, or whoever stands on
    that square. `obstacle` is a sentence that says why the order cannot be obeyed.
    """

    verb: str = FREE
    goal: int = 0
    place: str = ""
    whom: Figure | None = None
    obstacle: str = ""

    @property
    def quarry(self) -> str:
        """The id of the renegade that must die."""
        return self.whom.id if self.whom and not isinstance(self.whom, Assassin) else ""

    def pins(self, assassin: Assassin) -> bool:
        """Whether the assassin must not leave its square."""
        return self.verb in (GO, HOLD) and self.goal == 1 << assassin.at


def duties_of(state: State, orders: Mapping[str, str]) -> dict[str, Duty]:
    return {
        role: duty_of(state, each, orders.get(role, "")) for role, each in state.assassins.items()
    }


def duty_of(state: State, me: Assassin, order: str) -> Duty:
    match order.split():
        case [] | ["free"]:
            return Duty()
        case ["quiet"]:
            return Duty(QUIET)
        case ["hold"]:
            return Duty(HOLD, 1 << me.at, state.fortress.space.names[me.at])
        case ["go", place]:
            return _go(state, me, place, "sanctum")
        case ["go", place, "temple"]:
            return _go(state, me, place, "temple")
        case ["follow", role] if role in state.assassins or role in state.fallen:
            return _follow(state, me, role)
        case ["attack", target]:
            return _attack(state, me, target)
    return Duty(obstacle="Cannot obey an order that it does not understand.")


def ground_for(state: State, me: Assassin, goal: int) -> int:
    """The squares to measure the way over: dark rooms too, if there is no fair way round them."""
    space = state.fortress.space
    lit = space.field(goal & state.revealed, state.revealed).distance(me.at)
    direct = space.field(goal, space.floor).distance(me.at)
    return state.revealed if lit <= direct + DETOUR else space.floor


def room_in_the_way(state: State, me: Assassin, goal: int) -> int:
    """The squares of the first dark room that must be looked into to get there, if any."""
    space = state.fortress.space
    field = space.field(goal, ground_for(state, me, goal))
    if (distance := field.distance(me.at)) == FAR:
        return 0
    front = 1 << me.at
    for left in reversed(range(distance)):
        onward = space.around(front) & field.within(left)
        if not (front := onward & state.revealed):
            return sum(site.mask for site in state.fortress.sites if site.mask & onward)
    return 0


def live_pad(state: State) -> int:
    """The squares from which an assassin would be teleported at the end of this phase."""
    return pad_squares(state, TELEPORTARIUM) if state.control else 0


def _go(state: State, me: Assassin, place: str, board: str) -> Duty:
    space = state.fortress.space
    try:
        square = space.floor_square(board, parse_square(place))
    except ValueError:
        square = None
    if square is None:
        return Duty(GO, obstacle="Cannot go to a square that is not on the map.")
    if board != space.board_of(me.at):
        if board == "temple":
            return Duty(GO, place=place)
        return Duty(GO, obstacle=f"Cannot go to {place}: there is no way back from the Temple.")
    field = space.field(1 << square, space.floor)
    if field.distance(me.at) == FAR:
        return Duty(GO, obstacle=f"Cannot go to {place}: there is no way there.")
    if square == me.at or not state.occupied >> square & 1:
        return Duty(GO, 1 << square, place)
    holder = next((each for each in state.figures() if each.at == square), None)
    obstacle = f"Cannot stand on {place}: {holder.name if holder else 'the familiar'} is there."
    return Duty(GO, _nearest_free(state, me, field), place, holder, obstacle)


def _follow(state: State, me: Assassin, role: str) -> Duty:
    if not (leader := state.assassins.get(role)):
        return Duty(FOLLOW, obstacle=f"Cannot follow {state.fallen[role].name}, who is dead.")
    if state.in_temple(leader) != state.in_temple(me):
        where = "has teleported" if state.in_temple(leader) else "is still in the Sanctum"
        return Duty(FOLLOW, obstacle=f"Cannot follow {leader.name}, who {where}.")
    space, pad = state.fortress.space, live_pad(state)
    field = space.field(1 << leader.at, space.floor)
    if field.distance(me.at) == FAR:
        return Duty(FOLLOW, obstacle=f"Cannot follow {leader.name}: there is no way there.")
    if pad >> leader.at & 1 and (places := pad & (~state.occupied | 1 << me.at)):
        return Duty(FOLLOW, places, whom=leader)
    return Duty(FOLLOW, _nearest_free(state, me, field, state.dark), whom=leader)


def _attack(state: State, me: Assassin, name: str) -> Duty:
    if not (target := state.renegades.get(name)):
        return Duty(ATTACK, obstacle="Its target is dead or gone.")
    if state.in_temple(target) != state.in_temple(me):
        if state.in_temple(target):
            return Duty(ATTACK, whom=target)
        return Duty(ATTACK, obstacle=f"Cannot attack {target.name}, who is in the Sanctum.")
    space = state.fortress.space
    field = space.field(1 << target.at, space.floor)
    if field.distance(me.at) == FAR:
        return Duty(ATTACK, obstacle=f"Cannot attack {target.name}: there is no way there.")
    return Duty(ATTACK, _nearest_free(state, me, field, state.dark), whom=target)


def _nearest_free(state: State, me: Assassin, field: Field, barred: int = 0) -> int:
    """The squares nearest to the field's source on which the assassin could stay."""
    usable = ~(state.occupied | live_pad(state) | barred) | 1 << me.at & ~live_pad(state)
    rings = (field.within(steps) & usable for steps in range(1, field.distance(me.at) + 2))
    return next(filter(None, rings), 1 << me.at)
