"""A choice's forecast: all that may come of it, as data and in words."""

from quietus_core.assassins.forecast import wording as words
from quietus_core.assassins.forecast.consequences import (
    Alert,
    Consequences,
    consequences_of,
    rounded,
)
from quietus_core.assassins.forecast.exposure import Incident, Scout, Trail, move_choice
from quietus_core.assassins.forecast.trials import MOST_NOTES, rehearse
from quietus_core.assassins.forecast.walk_trials import WalkTrials
from quietus_core.assassins.rules.assassin_phase.routes import Route
from quietus_core.assassins.rules.assassin_phase.tactics import tactic_of
from quietus_core.assassins.rules.sight import dark_site_in_sight, spotters
from quietus_core.assassins.state import DONE, Assassin, State
from quietus_core.game import Choice, View


class Forecaster:
    """Forecasts any of an assassin's choices but a move."""

    def __init__(self, state: State, assassin: Assassin) -> None:
        self._state, self._assassin = state, assassin
        self._look_out_due = bool(spotters(state) or dark_site_in_sight(state))

    def told(self, choice: Choice) -> Choice:
        state, assassin, data = self._state, self._assassin, dict(choice.data)
        found = Consequences()
        if not state.chaos and self._may_matter(data):
            # A tactic that is offered once for each aim shares the work among them.
            aims = 8 if "target" in data else 3 if "facing" in data else 1
            ways = rehearse(state, assassin.id, choice.command, budget=MOST_NOTES // aims)
            found = consequences_of(state, ways)
        data |= _in_data(data, found)
        data["forecast"] = words.of_choice(state, assassin, data, found)
        return Choice(choice.command, choice.label, data)

    def _may_matter(self, data: View) -> bool:
        """Whether the command might touch a figure, show a room or end the phase."""
        if self._look_out_due or "odds" in data or "stuns" in data or "reveals" in data:
            return True
        if "tactic" in data and not tactic_of(self._state, data["tactic"]).only_gives:
            return True
        others = (each for each in self._state.assassins.values() if each is not self._assassin)
        return data["kind"] == "end" and all(each.activation == DONE for each in others)


class MoveForecaster:
    """Forecasts an assassin's moves. Routes that meet the same incidents share one rehearsal."""

    def __init__(self, state: State, assassin: Assassin, scout: Scout) -> None:
        self._state, self._assassin, self._scout = state, assassin, scout
        self._rehearsal = WalkTrials(state, assassin)
        self._found: dict[tuple[Incident, ...], Consequences] = {(): Consequences()}
        self._risks: dict[object, tuple[View, list[View]]] = {}
        self._costs: dict[int, View] = {}

    def choice(self, route: Route, spelled: str = "") -> Choice:
        trail = self._scout.trail(route)
        data = self._scout.walk(trail)
        if not (
            risks := self._risks.get(key := (not trail.exposed, trail.incidents, trail.places))
        ):
            if not (found := self._found.get(trail.incidents)):
                found = self._found[trail.incidents] = self._consequences(trail)
            risks = self._risks[key] = (
                _in_data(data, found),
                words.of_walk(self._state, self._assassin, data, found),
            )
        if not (cost := self._costs.get(len(route))):
            cost = self._costs[len(route)] = words.of_steps(self._assassin, len(route))
        data |= risks[0]
        data["forecast"] = [*risks[1], cost]
        return move_choice(data, spelled)

    def _consequences(self, trail: Trail) -> Consequences:
        steps = trail.eventful_steps
        if len(trail.incidents) == 1 and not self._scout.may_be_seen(trail.places[0]):
            return Consequences(opens={trail.halt["reveals"]: 1.0})
        command = f"move {' '.join(trail.names[:steps])}"
        return consequences_of(self._state, self._rehearsal.ways(command))


def _in_data(data: View, found: Consequences) -> View:
    """The forecast's data. `data` is what the choice says of its targets or its route."""
    alerted = [name for name, _ in (*found.alerts, *found.later_alerts)]
    struck = data.get("targets") or ([data["target"]] if "target" in data else [])
    marks = dict.fromkeys([*struck, *found.reactors, *alerted])
    if found.wounds or found.reactors:
        risk = "attacked"
    elif alerted or data.get("exposed"):
        risk = "seen"
    else:
        risk = "room" if found.opens else "safe"
    told: View = {
        "alerts": _listed(found.alerts),
        "risk": risk,
        "marks": [name for name in marks if name not in found.newcomers],
    }
    if found.later_alerts:
        told["later_alerts"] = _listed(found.later_alerts)
    if found.opens:
        told["opens"] = [
            {"site": site, "chance": rounded(chance)} for site, chance in found.opens.items()
        ]
    if found.wounds:
        told["harm"] = [
            {"id": name, "wound": rounded(chance), "death": rounded(found.deaths.get(name, 0))}
            for name, chance in found.wounds.items()
        ]
    return told


def _listed(alerts: dict[Alert, float]) -> list[View]:
    return [
        {"id": name, "cause": cause, "chance": rounded(chance)}
        for (name, cause), chance in alerts.items()
    ]
