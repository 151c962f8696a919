"""Who would see an assassin on each square of a route, by the tests that the rules apply."""

from typing import TypeAlias

from msgspec import Struct

from quietus_core.assassins.forecast.odds import chance_to_wound
from quietus_core.assassins.rules.assassin_phase.routes import Route, exposed_in_reach
from quietus_core.assassins.rules.assassin_phase.walking import reaction_of
from quietus_core.assassins.rules.combat import blow_of
from quietus_core.assassins.rules.sight import assassin_squares, dark_site_in_sight, spotters
from quietus_core.assassins.state import PATROL, Assassin, Figure, State
from quietus_core.game import View

Pairs: TypeAlias = tuple[tuple[str, str], ...]

Incident: TypeAlias = tuple[Pairs, Pairs, int | None]
"""What is new on one step: who sees whom, who reacts how, and the pose that reveals a room."""


class Ordeal(Struct, eq=False, gc=False):
    """All that befalls a walk. Routes that part only after its last incident share one.

    `route` leads to that incident, and `places` are the squares of all of them.
    """

    ready: list[tuple[Figure, int]]
    """Those yet to react, each with the squares that it faces."""
    faced: int
    """The squares that they or any patrol face."""
    spotted_by: list[str] = []
    reactions: list[View] = []
    halt: View = {}
    incidents: tuple[Incident, ...] = ()
    places: tuple[int, ...] = ()
    route: Route = ()
    before: "Ordeal | None" = None


class Trail(Struct, gc=False):
    """A route as far as it has been followed."""

    square: int
    names: list[str]
    exposed: list[str]
    ordeal: Ordeal


class Scout:
    """Tries an assassin on one square after another, in a copy of the state."""

    def __init__(self, state: State, assassin: Assassin) -> None:
        self._space = space = state.fortress.space
        self._assassin = assassin
        self._others = state.occupied ^ 1 << assassin.at
        self.exposed = exposed_in_reach(state, assassin)
        ready, self._patrolled = [], 0
        for each in state.renegades.values():
            if each.ready:
                ready.append((each, space.cones[each.at * 4 + each.facing].squares))
            if each.status == PATROL:
                self._patrolled |= space.cones[each.at * 4 + each.facing].squares
        self._faced = self._faced_by(ready)
        start = Trail(assassin.at, [], [], Ordeal(ready, self._faced))
        self._trails: dict[Route, Trail] = {(): start}
        self._hits: dict[tuple[str, str], float] = {}

        # Stepping out of a lane can show a comrade to a patrol, or a room to a comrade. What does
        # not show with the assassin off the board shows from none of its squares.
        self._state = twin = state.shallow_copy()
        twin.assassins, twin.occupied = dict(state.assassins), self._others
        del twin.assassins[assassin.id]
        self._comrades_faced = bool(self._patrolled & assassin_squares(twin))
        self._comrades_seen = self._comrades_faced and bool(spotters(twin))
        self._comrades_look = bool(dark_site_in_sight(twin))
        self._double = assassin.copy()
        twin.assassins = {**state.assassins, assassin.id: self._double}
        twin.occupied = state.occupied

    def reveals(self, square: int, facing: int) -> int | None:
        """The site that would be revealed with the assassin standing so."""
        state = self._state
        if self._comrades_look or self._space.cones[square * 4 + facing].squares & state.dark:
            state.put(self._double, square)
            self._double.facing = facing
            if found := dark_site_in_sight(state):
                return found[0]
        return None

    def may_be_seen(self, square: int) -> bool:
        """Whether a patrol faces any assassin, or a ready renegade this one, on that square."""
        return self._comrades_faced or bool(self._faced >> square & 1)

    def walk(self, trail: Trail) -> View:
        """What a `move` choice says of its route."""
        names, ordeal = trail.names, trail.ordeal
        data = {
            "kind": "move",
            "to": names[-1],
            "route": names,
            "action": len(names) > self._assassin.steps,
            "exposed": trail.exposed,
            "spotted_by": ordeal.spotted_by,
            "reactions": ordeal.reactions,
        }
        return data | ordeal.halt if ordeal.halt else data

    def trail(self, route: Route) -> Trail:
        # A spelled route may be longer than the stack is deep.
        trails, known = self._trails, len(route) - 1
        while not (trail := trails.get(route[:known])):
            known -= 1
        while known < len(route):
            known += 1
            so_far = route[:known]
            trail = trails[so_far] = self._step(trail, so_far)
        return trail

    def _step(self, trail: Trail, route: Route) -> Trail:
        space, exposed, ordeal = self._space, trail.exposed, trail.ordeal
        square = trail.square + space.offsets[route[-1]]
        name, bit = space.names[square], 1 << square
        if not ordeal.halt and not self._others & bit:
            site = self.reveals(square, route[-1])
            if seen := self.exposed & bit:
                exposed = [*exposed, name]
            if seen & ordeal.faced or site is not None or self._comrades_seen:
                ordeal = self._after_arriving(ordeal, route, square, site)
        return Trail(square, [*trail.names, name], exposed, ordeal)

    def _after_arriving(self, past: Ordeal, route: Route, square: int, site: int | None) -> Ordeal:
        state, double, seen = self._state, self._double, self.exposed & 1 << square
        state.put(double, square)
        spotting: Pairs = ()
        reacting: Pairs = ()
        if self._comrades_seen or seen & self._patrolled:
            for patrol, whom in spotters(state):
                if patrol.id not in past.spotted_by:
                    spotting += ((patrol.id, whom.id),)
        for renegade, cone in past.ready:
            if cone & seen and (how := reaction_of(state, renegade, double)):
                reacting += ((renegade.id, how),)
        if site is None and not spotting and not reacting:
            return past
        name, hows = self._space.names[square], dict(reacting)
        pose = None if site is None else square * 4 + route[-1]
        ready = [each for each in past.ready if each[0].id not in hows]
        return Ordeal(
            ready,
            self._faced_by(ready),
            [*past.spotted_by, *dict(spotting)],
            past.reactions + [self._reaction(by, how, name) for by, how in reacting],
            {} if site is None else {"reveals": site, "halts_at": name},
            (*past.incidents, (spotting, reacting, pose)),
            (*past.places, square),
            route,
            past,
        )

    def _faced_by(self, ready: list[tuple[Figure, int]]) -> int:
        faced = self._patrolled
        for _, cone in ready:
            faced |= cone
        return faced

    def _reaction(self, by: str, how: str, at: str) -> View:
        if (hit := self._hits.get((by, how))) is None:
            blow = blow_of(self._state.renegades[by], how)
            hit = self._hits[by, how] = round(chance_to_wound(blow, self._assassin), 4)
        return {"id": by, "at": at, "how": how, "hit": hit}
