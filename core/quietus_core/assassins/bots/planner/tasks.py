"""The team's plan: who searches where, who works the control bank, and when to teleport.

It is worked out afresh from each position, so it follows whatever the people at the table do.
"""

from collections.abc import Collection, Mapping
from math import ceil
from typing import NamedTuple

from quietus_core.assassins.board.schema import CONTROL_BANK, TELEPORTARIUM
from quietus_core.assassins.bots.candidates import can, in_range
from quietus_core.assassins.bots.duties import (
    FOLLOW,
    GO,
    Duty,
    ground_for,
    live_pad,
    room_in_the_way,
)
from quietus_core.assassins.bots.layout import pad_squares, sites_to_search, viewpoints
from quietus_core.assassins.bots.planner import weights
from quietus_core.assassins.bots.planner.assignments import Errand, Runner, Tour, share_out
from quietus_core.assassins.bots.planner.distances import UNREACHABLE, Way, way_through
from quietus_core.assassins.state import DONE, DRASK, MOVE, Assassin, State

BANK = -1
"""Stands for a site in the errand of switching on the control bank."""

USUAL_PACE = 7.5
SURE_SPRINT = 2


class Task(NamedTuple):
    """One assassin's part: its `errands`, and then the squares of its `goal`.

    `aim` is `search`, `bank`, `gather`, `wait`, `teleport`, `drask` or `obey`. `step` is what a
    step towards that is worth, and `stands` what it is worth to end the round on certain squares.
    Those of lower `rank` act first. The team expects to `stay` that many rounds on this board.
    The way is measured over `ground`, if that is more than what has been revealed.
    """

    aim: str
    errands: tuple[Errand, ...]
    goal: int
    step: float
    stands: tuple[tuple[int, float], ...]
    rank: float
    stay: float
    duty: Duty = Duty()
    ground: int = 0

    @property
    def next_goal(self) -> int:
        return self.errands[0].squares if self.errands else self.goal


def rounds_left(state: State) -> int:
    """Assassin phases to come, this one included."""
    return state.fortress.ritual_end - state.ritual


def sure_steps(assassin: Assassin, actions: int) -> int:
    """How far the assassin can walk with that many of its actions, and no dice."""
    moves = max(actions, 0) if can(assassin, "move") else 0
    return assassin.steps + MOVE * (
        moves if assassin.kind.traits.repeats_actions else min(moves, 1)
    )


def tasks_for(state: State, held: Collection[str], duties: Mapping[str, Duty]) -> dict[str, Task]:
    """Those who have been sent somewhere are left out, and the rest share the work."""
    free = [each for each in state.assassins.values() if not duties[each.id].goal]
    inside = [each for each in free if not state.in_temple(each)]
    tasks = _sanctum_tasks(state, inside, held) if inside else {}
    for assassin in state.assassins.values():
        if duties[assassin.id].goal:
            tasks[assassin.id] = _ordered_task(state, assassin, duties)
        elif state.in_temple(assassin):
            tasks[assassin.id] = _temple_task(state, assassin)
    return {role: task._replace(duty=duties[role]) for role, task in tasks.items()}


def rooms_to_open(state: State, assassin: Assassin, task: Task) -> int:
    if task.aim == "obey":
        return room_in_the_way(state, assassin, task.goal)
    return sum(state.fortress.sites[each.site].mask for each in task.errands if each.site != BANK)


def _ordered_task(state: State, assassin: Assassin, duties: Mapping[str, Duty]) -> Task:
    duty = duties[assassin.id]
    arrival = weights.ARRIVAL if duty.verb == GO else 0 if duty.quarry else weights.COMPANY
    stands = (duty.goal, arrival), (live_pad(state) & ~duty.goal, -weights.WIN), *_track(state)
    # A follower acts after its leader, so that it knows where to go.
    rank, ahead = 0, duty
    while ahead.verb == FOLLOW and ahead.whom and rank < len(duties):
        rank, ahead = rank + 1, duties[ahead.whom.id]
    ground = ground_for(state, assassin, duty.goal)
    return Task(
        "obey", (), duty.goal, weights.ORDERED_STEP, stands, rank, weights.LONG_STAY, duty, ground
    )


def _sanctum_tasks(state: State, team: list[Assassin], held: Collection[str]) -> dict[str, Task]:
    bank = 0 if state.control else pad_squares(state, CONTROL_BANK)
    if any(each.activation == DONE and bank >> each.at & 1 for each in team):
        bank = 0
    pad, errands = pad_squares(state, TELEPORTARIUM), _errands(state, team, bank)
    meeting = pad or _likeliest_teleporter(errands)
    runners = [_runner(state, each, each.id in held) for each in team]
    tours = share_out(runners, errands, _way(state, meeting))
    longest = max(tour.rounds for tour in tours)
    slack = rounds_left(state) - weights.TEMPLE_ROUNDS - longest - (0 if pad else 1)
    haste = weights.STEP * min(max(1 + weights.HASTE * (weights.EASY_SLACK - slack), 1), 2.5)
    tasks = {}
    for assassin, tour in zip(team, tours, strict=True):
        step = haste * max(1 - (longest - tour.rounds) / 4, weights.IDLE)
        if state.control and pad:
            tasks[assassin.id] = _teleport_task(state, assassin, team, tours, step)
            continue
        mine = tour.errands
        if not mine and any(each.id not in held for each in team):
            # A person may have other ideas, so a bot with time to spare backs them up.
            mine = tuple(sorted(errands, key=lambda each: each.way.steps[assassin.at])[:1])
        aim = "gather" if not mine else "bank" if mine[0].site == BANK else "search"
        # High numerals go first: they thin the room deck for the low ones.
        rank = -mine[0].hurry if mine else 0
        stands = ((bank, weights.CONTROL * haste),)
        goal = meeting if mine else state.fortress.space.field(meeting, state.revealed).within(2)
        tasks[assassin.id] = Task(aim, mine, goal, step, stands, rank, longest + (0 if pad else 2))
    return tasks


def _errands(state: State, team: list[Assassin], bank: int) -> list[Errand]:
    errands = [
        Errand(site, squares, _way(state, squares), state.fortress.sites[site].numeral - 1, 0.2)
        for site in sites_to_search(state)
        if (squares := viewpoints(state, site) & _close_to(state, site))
    ]
    if bank:
        errands.append(Errand(BANK, bank, _way(state, bank), 2, 0.6))
    return [each for each in errands if any(each.way.steps[a.at] < UNREACHABLE for a in team)]


def _close_to(state: State, site: int) -> int:
    """A look from farther off is too easily blocked, and leaves the guards out of range."""
    return state.fortress.space.field(state.fortress.sites[site].mask, state.revealed).within(
        weights.LOOK
    )


def _likeliest_teleporter(errands: list[Errand]) -> int:
    """The middle one of the sites with the lowest numeral, which draw the highest cards."""
    sites = [each for each in errands if each.site != BANK] or errands
    lowest = min((each.hurry for each in sites), default=0)
    likely = [each for each in sites if each.hurry == lowest]
    doors = [each.squares.bit_length() - 1 for each in likely]
    middle = min(likely, key=lambda each: sum(each.way.steps[d] for d in doors), default=None)
    return middle.squares if middle else 0


def _runner(state: State, assassin: Assassin, held: bool) -> Runner:
    speed = USUAL_PACE * (1.25 if assassin.kind.traits.repeats_actions else 1)
    if not held:
        shown = (assassin.stats.steps + MOVE) / max(state.round, 1)
        speed *= min(shown / (MOVE - 2), 1)
    to_come = sure_steps(assassin, assassin.actions) + _sprint(assassin, 3.5)
    return Runner(assassin.at, speed, 1 - min(to_come / (MOVE + 3.5), 1))


def _sprint(assassin: Assassin, gain: float) -> float:
    """The `gain`, if a Sprint would still add to the assassin's sure steps."""
    spare = sure_steps(assassin, assassin.actions) == sure_steps(assassin, assassin.actions - 1)
    return gain if spare and can(assassin, "sprint") else 0


def _teleport_task(
    state: State, assassin: Assassin, team: list[Assassin], tours: list[Tour], step: float
) -> Task:
    pad = pad_squares(state, TELEPORTARIUM)
    steps = _way(state, pad).steps
    waits = [
        max(ceil(tour.rounds) - 1, 1)
        for each, tour in zip(team, tours, strict=True)
        if each is not assassin
        and steps[each.at] > sure_steps(each, each.actions) + _sprint(each, SURE_SPRINT)
    ]
    begun = any(map(state.in_temple, state.assassins.values())) or any(
        each.activation == DONE and pad >> each.at & 1 for each in team
    )
    spare = rounds_left(state) - 1 - weights.TEMPLE_ROUNDS
    patience = min(spare, weights.PATIENCE if len(team) - len(waits) >= 3 else 3)
    stay = max(tour.rounds for tour in tours)
    # The farthest act first, so that the rest know who has made it.
    rank = -steps[assassin.at]
    if begun or min(waits, default=UNREACHABLE) > patience:
        return Task(
            "teleport", (), pad, step, ((pad, weights.TELEPORT * max(step, 1)),), rank, stay
        )
    near = state.fortress.space.field(pad, state.revealed).within(2)
    return Task("wait", (), near, step, ((pad, -weights.LIFE),), rank, stay)


def _temple_task(state: State, assassin: Assassin) -> Task:
    space = state.fortress.space
    goal = 1 << assassin.at
    if drask := state.renegades.get(DRASK):
        goal = beside = space.around(1 << drask.at)
        if assassin.kind.traits.while_still:
            goal = in_range(state, drask.at, assassin.kind.profile.shoot.range) & ~beside or beside
    stands = _track(state)
    haste = 1 + weights.HASTE * max(2 * weights.TEMPLE_ROUNDS - rounds_left(state), 0)
    return Task("drask", (), goal, weights.TEMPLE_STEP * haste, stands, 0, weights.TEMPLE_STAY)


def _track(state: State) -> tuple[tuple[int, float], ...]:
    """A figure on the familiar's next square makes it skip a round of the ritual."""
    cost = weights.WIN if rounds_left(state) == 2 else weights.LOST_ROUND
    ahead = state.fortress.track[state.ritual : state.ritual + 1]
    return tuple((1 << square, -cost) for square in ahead)


def _way(state: State, squares: int) -> Way:
    return way_through(state.fortress.space, (squares,), state.revealed)
