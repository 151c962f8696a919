"""Who would see an assassin on each square of a route, by the tests that the rules apply."""

from typing import NamedTuple

from quietus_core.assassins.forecast.odds import odds_of
from quietus_core.assassins.rules.assassin_phase.routes import Route
from quietus_core.assassins.rules.assassin_phase.walking import reaction_of
from quietus_core.assassins.rules.combat import blow_of
from quietus_core.assassins.rules.sight import (
    assassin_squares,
    dark_site_in_sight,
    exposed_squares,
    spotters,
)
from quietus_core.assassins.state import PATROL, Assassin, State
from quietus_core.game import Choice, View


class Arrival(NamedTuple):
    reveals: int | None
    spotters: dict[str, str]
    """The patrols that see an assassin, and whom."""
    reactions: list[View]


_UNEVENTFUL = Arrival(None, {}, [])


class Incident(NamedTuple):
    """What is new on one step: who sees whom, who reacts how, and from where a room is revealed."""

    spotters: tuple[tuple[str, str], ...]
    reactors: tuple[tuple[str, str], ...]
    looks_from: tuple[int, int] | None


class Trail(NamedTuple):
    """A route as far as it has been followed. `places` are the squares of its `incidents`."""

    square: int
    names: list[str]
    exposed: list[str]
    spotted_by: list[str]
    reactions: list[View]
    halt: View
    incidents: tuple[Incident, ...] = ()
    places: tuple[int, ...] = ()
    eventful_steps: int = 0


def move_choice(walk: View, spelled: str = "") -> Choice:
    return Choice(f"move {spelled or walk['to']}", f"Move to {walk['to']}", walk)


class Scout:
    """Tries an assassin on one square after another, in a copy of the state."""

    def __init__(self, state: State, assassin: Assassin) -> None:
        self._state = state.copy()
        self._space = space = state.fortress.space
        self._double = self._state.assassins[assassin.id]
        self._assassin = assassin
        self._others = state.occupied ^ 1 << assassin.at
        self._exposed = exposed_squares(state, assassin, state.revealed)
        self._ready = [renegade for renegade in state.renegades.values() if renegade.ready]
        self._arrivals: dict[int, Arrival] = {}
        self._trails: dict[Route, Trail] = {(): Trail(assassin.at, [], [], [], [], {})}
        self._watched = 0
        for each in state.renegades.values():
            if each.ready or each.status == PATROL:
                self._watched |= space.cones[each.at * 4 + each.facing].squares
        # Stepping out of a lane can show a comrade to a patrol, or a room to a comrade.
        self._comrades_watched = bool(self._watched & assassin_squares(state) & self._others)
        self._comrades_look = any(
            space.cones[each.at * 4 + each.facing].squares & state.dark
            for each in state.assassins.values()
            if each is not assassin
        )

    def reveals(self, facing: int) -> int | None:
        """The site that turning on the spot would reveal."""
        arrival = self._arrival(self._assassin.at, facing)
        return arrival.reveals if arrival else None

    def may_be_seen(self, square: int) -> bool:
        """Whether a patrol or a ready renegade faces any assassin, with this one on that square."""
        return self._comrades_watched or bool(self._watched >> square & 1)

    def walk(self, trail: Trail) -> View:
        """What a `move` choice says of its route."""
        return {
            "kind": "move",
            "to": trail.names[-1],
            "route": trail.names,
            "action": len(trail.names) > self._assassin.steps,
            "exposed": trail.exposed,
            "spotted_by": trail.spotted_by,
            "reactions": trail.reactions,
            **trail.halt,
        }

    def trail(self, route: Route) -> Trail:
        if trail := self._trails.get(route):
            return trail
        # A spelled route may be longer than the stack is deep.
        known = len(route) - 1
        while not (trail := self._trails.get(route[:known])):
            known -= 1
        for steps in range(known + 1, len(route) + 1):
            trail = self._trails[route[:steps]] = self._step(trail, route[steps - 1])
        return trail

    def _step(self, trail: Trail, way: int) -> Trail:
        square, names, exposed, spotted_by, reactions, halt, incidents, places, eventful = trail
        square += self._space.offsets[way]
        names = [*names, name := self._space.names[square]]
        if not halt and not self._others >> square & 1:
            if self._exposed >> square & 1:
                exposed = [*exposed, name]
            if arrival := self._arrival(square, way):
                reacted = [each["id"] for each in reactions]
                reacting = [each for each in arrival.reactions if each["id"] not in reacted]
                spotting = [each for each in arrival.spotters.items() if each[0] not in spotted_by]
                if arrival.reveals is not None:
                    halt = {"reveals": arrival.reveals, "halts_at": name}
                if halt or reacting or spotting:
                    spotted_by = spotted_by + [spotter for spotter, _ in spotting]
                    reactions = reactions + reacting
                    hows = tuple((each["id"], each["how"]) for each in reacting)
                    incidents += (Incident(tuple(spotting), hows, (square, way) if halt else None),)
                    places, eventful = (*places, square), len(names)
        return Trail(
            square, names, exposed, spotted_by, reactions, halt, incidents, places, eventful
        )

    def _arrival(self, square: int, facing: int) -> Arrival | None:
        state, double, pose = self._state, self._double, square * 4 + facing
        looks = self._comrades_look or self._space.cones[pose].squares & state.dark
        seen = self._comrades_watched or self._watched >> square & 1
        if not looks and not seen:
            return None
        if not (arrival := self._arrivals.get(pose)):
            state.put(double, square)
            double.facing = facing
            found = dark_site_in_sight(state) if looks else None
            arrival = self._arrivals[pose] = Arrival(
                found[0] if found else None,
                {renegade.id: whom.id for renegade, whom in spotters(state)} if seen else {},
                self._reactions() if self._exposed >> square & 1 else [],
            )
        return None if arrival == _UNEVENTFUL else arrival

    def _reactions(self) -> list[View]:
        return [
            {
                "id": renegade.id,
                "at": self._space.names[self._double.at],
                "how": how,
                "hit": odds_of(blow_of(renegade, how), self._double)["hit"],
            }
            for renegade in self._ready
            if self._space.cones[renegade.at * 4 + renegade.facing].squares >> self._double.at & 1
            and (how := reaction_of(self._state, renegade, self._double))
        ]
