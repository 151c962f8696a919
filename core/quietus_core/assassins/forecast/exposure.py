"""Who would see an assassin on each square of a route, by the tests that the rules apply."""

from collections.abc import Iterable

from msgspec import Struct

from quietus_core.assassins.forecast.odds import chance_to_wound
from quietus_core.assassins.forecast.onlookers import Incident, Onlookers, Pairs
from quietus_core.assassins.rules.assassin_phase.routes import Route, watchers_in_reach
from quietus_core.assassins.rules.assassin_phase.walking import reaction_of
from quietus_core.assassins.rules.combat import blow_of
from quietus_core.assassins.rules.sight import (
    assassin_squares,
    dark_site_in_sight,
    spotters,
    squares_of,
)
from quietus_core.assassins.state import PATROL, Assassin, Figure, State
from quietus_core.game import View


class Ordeal(Struct, eq=False, gc=False):
    """All that befalls a walk. Routes that part only after its last incident share one.

    `route` leads to that incident, and `places` are the squares of all of them.
    """

    ready: list[tuple[Figure, int]]
    """Those yet to react, each with the squares on which it would see the assassin."""
    watched: int
    """The squares on which they or any patrol would."""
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

    def __init__(self, state: State, assassin: Assassin, onlookers: Onlookers) -> None:
        self.state, self.assassin, self.onlookers = state, assassin, onlookers
        self._space = state.fortress.space
        self._others = state.occupied ^ 1 << assassin.at
        self.exposed, self._patrolled, ready = 0, 0, []
        for renegade, seen in watchers_in_reach(state, assassin):
            self.exposed |= seen
            if renegade.ready:
                ready.append((renegade, seen))
            if renegade.status == PATROL:
                self._patrolled |= seen
        start = Ordeal(ready, self._patrolled | squares_of(ready))
        self._trails: dict[Route, Trail] = {(): Trail(assassin.at, [], [], start)}
        self._hits: dict[tuple[str, str], float] = {}

        # Stepping out of a lane can show a comrade to a patrol, or a room to a comrade. What does
        # not show with the assassin off the board shows from none of its squares.
        self._twin = twin = state.shallow_copy()
        self._comrades_faced = self._comrades_seen = self._comrades_look = False
        if not onlookers.calm:
            twin.assassins, twin.occupied = dict(state.assassins), self._others
            del twin.assassins[assassin.id]
            self._comrades_faced = bool(onlookers.faced & assassin_squares(twin))
            self._comrades_seen = self._comrades_faced and bool(spotters(twin))
            self._comrades_look = bool(dark_site_in_sight(twin))
        self._double = assassin.copy()
        twin.assassins = {**state.assassins, assassin.id: self._double}
        twin.occupied = state.occupied

    def reveals(self, square: int, facing: int) -> int | None:
        """The site that would be revealed with the assassin standing so."""
        state = self._twin
        if self._comrades_look or self._space.cones[square * 4 + facing].squares & state.dark:
            state.put(self._double, square)
            self._double.facing = facing
            if found := dark_site_in_sight(state):
                return found[0]
        return None

    def may_be_seen(self, square: int) -> bool:
        """Whether a patrol faces any assassin, or a ready renegade this one, on that square."""
        cones, faced = self._space.cones, self.onlookers.faced
        for each in self._twin.renegades.values():
            if each.ready:
                faced |= cones[each.at * 4 + each.facing].squares
        return self._comrades_faced or bool(faced >> square & 1)

    def follow(self, routes: Iterable[Route]) -> list[Trail]:
        """It is quickest if each comes after those that lead up to it."""
        space, trails, followed = self._space, self._trails, []
        names, offsets, cones = space.names, space.offsets, space.cones
        others, exposure, dark = self._others, self.exposed, self._twin.dark
        anywhere = self._comrades_seen or self._comrades_look
        for route in routes:
            before, way = trails.get(route[:-1]) or self._lead_up(route), route[-1]
            square, exposed, ordeal = before.square + offsets[way], before.exposed, before.ordeal
            name, bit = names[square], 1 << square
            if not ordeal.halt and not others & bit:
                if seen := exposure & bit:
                    exposed = [*exposed, name]
                looks = anywhere or (dark and cones[square * 4 + way].squares & dark)
                if looks or seen & ordeal.watched:
                    site = self.reveals(square, way) if looks else None
                    ordeal = self._after_arriving(ordeal, route, square, site)
            trails[route] = trail = Trail(square, [*before.names, name], exposed, ordeal)
            followed.append(trail)
        return followed

    def _lead_up(self, route: Route) -> Trail:
        # A spelled route may be longer than the stack is deep.
        known = len(route) - 2
        while route[:known] not in self._trails:
            known -= 1
        return self.follow([route[:steps] for steps in range(known + 1, len(route))])[-1]

    def _after_arriving(self, past: Ordeal, route: Route, square: int, site: int | None) -> Ordeal:
        state, double, bit = self._twin, self._double, 1 << square
        state.put(double, square)
        spotting: Pairs = ()
        spotted_by = past.spotted_by
        if self._comrades_seen or self._patrolled & bit:
            for patrol, whom in spotters(state):
                if patrol.id not in spotted_by:
                    spotting += ((patrol.id, whom.id),)
                    spotted_by = [*spotted_by, patrol.id]
        reacting: Pairs = ()
        name, reactions = self._space.names[square], past.reactions
        ready, watched = [], self._patrolled
        for renegade, seen in past.ready:
            if seen & bit and (how := reaction_of(state, renegade, double)):
                reacting += ((renegade.id, how),)
                reactions = [*reactions, self._reaction(renegade, how, name)]
            else:
                ready.append((renegade, seen))
                watched |= seen
        if site is None and not spotting and not reacting:
            return past
        pose = None if site is None else square * 4 + route[-1]
        return Ordeal(
            ready,
            watched,
            spotted_by,
            reactions,
            {} if site is None else {"reveals": site, "halts_at": name},
            (*past.incidents, (spotting, reacting, pose)),
            (*past.places, square),
            route,
            past,
        )

    def _reaction(self, by: Figure, how: str, at: str) -> View:
        if (hit := self._hits.get((by.id, how))) is None:
            hit = round(chance_to_wound(blow_of(by, how), self.assassin), 4)
            self._hits[by.id, how] = hit
        return {"id": by.id, "at": at, "how": how, "hit": hit}
