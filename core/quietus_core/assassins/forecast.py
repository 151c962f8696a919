"""What a command would risk, worked out by the same tests that the rules apply."""

from typing import NamedTuple

from quietus_core.assassins.combat import Blow, blow_of
from quietus_core.assassins.routes import Route
from quietus_core.assassins.sight import dark_site_in_sight, exposed_squares, spotters
from quietus_core.assassins.state import STUNNED, Assassin, Figure, State
from quietus_core.assassins.walking import reaction_of
from quietus_core.game import View


def chance_of(needs: int) -> float:
    """The chance that one die shows at least this."""
    return min(max(7 - needs, 0), 6) / 6


def odds_of(blow: Blow, target: Figure) -> View:
    profile, modifier = target.kind.profile, blow.modifier_against(target)
    needs = max(profile.resilience - modifier, 1)
    hit = 1 - (1 - chance_of(needs)) ** (blow.dice * (2 if blow.reroll else 1))
    if shrugs_on := target.kind.traits.shrugs_on:
        hit *= 1 - chance_of(shrugs_on)
    return {
        "dice": blow.dice,
        "modifier": modifier,
        "needs": needs,
        "wounds": blow.wounds,
        "reroll": blow.reroll,
        "hit": round(hit, 4),
        "kill": round(hit, 4) if target.wounds + blow.wounds >= profile.stamina else 0.0,
    }


def stun_chance(target: Figure) -> float:
    return 1.0 if target.status == STUNNED else round(chance_of(target.kind.traits.stunned_on), 4)


class _Arrival(NamedTuple):
    reveals: int | None
    spotted_by: list[str]
    reactions: list[View]


class Scout:
    """Tries an assassin on one square after another, in a copy of the state."""

    def __init__(self, state: State, assassin: Assassin) -> None:
        self._state = state.copy()
        self._double = self._state.assassins[assassin.id]
        self._assassin = assassin
        self._others = state.occupied ^ 1 << assassin.at
        self._exposed = exposed_squares(state, assassin, state.revealed)
        self._ready = [renegade for renegade in state.renegades.values() if renegade.ready]
        self._arrivals: dict[int, _Arrival] = {}

    def reveals(self, facing: int) -> int | None:
        """The site that turning on the spot would reveal."""
        return self._arrival(self._assassin.at, facing).reveals

    def walk(self, route: Route) -> View:
        """The data of a `move` choice."""
        space = self._state.fortress.space
        square, names, exposed = self._assassin.at, [], []
        spotted_by: list[str] = []
        reactions: dict[str, View] = {}
        halt: View = {}
        for way in route:
            square += space.offsets[way]
            names.append(name := space.names[square])
            if halt or self._others >> square & 1:
                continue
            if self._exposed >> square & 1:
                exposed.append(name)
            arrival = self._arrival(square, way)
            for spotter in arrival.spotted_by:
                if spotter not in spotted_by:
                    spotted_by.append(spotter)
            for reaction in arrival.reactions:
                reactions.setdefault(reaction["id"], reaction)
            if arrival.reveals is not None:
                halt = {"reveals": arrival.reveals, "halts_at": name}
        return {
            "to": names[-1],
            "route": names,
            "action": len(route) > self._assassin.steps,
            "exposed": exposed,
            "spotted_by": spotted_by,
            "reactions": list(reactions.values()),
            **halt,
        }

    def _arrival(self, square: int, facing: int) -> _Arrival:
        if arrival := self._arrivals.get(square * 4 + facing):
            return arrival
        state, double = self._state, self._double
        state.put(double, square)
        double.facing = facing
        found = dark_site_in_sight(state)
        reactions = [
            {
                "id": renegade.id,
                "at": state.fortress.space.names[square],
                "how": how,
                "hit": odds_of(blow_of(renegade, how), double)["hit"],
            }
            for renegade in (self._ready if self._exposed >> square & 1 else ())
            if (how := reaction_of(state, renegade, double))
        ]
        spotted_by = [renegade.id for renegade, _ in spotters(state)]
        arrival = _Arrival(found[0] if found else None, spotted_by, reactions)
        self._arrivals[square * 4 + facing] = arrival
        return arrival
