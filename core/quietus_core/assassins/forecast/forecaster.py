"""A choice's forecast: all that may come of it, as data and in words."""

from collections.abc import Sequence

from quietus_core.assassins.forecast import wording as words
from quietus_core.assassins.forecast.consequences import (
    Alert,
    Consequences,
    consequences_of,
    rounded,
)
from quietus_core.assassins.forecast.exposure import Incident, Ordeal, Scout
from quietus_core.assassins.forecast.trials import MOST_NOTES, rehearse
from quietus_core.assassins.forecast.walk_trials import WalkTrials
from quietus_core.assassins.rules.assassin_phase.activation import all_done
from quietus_core.assassins.rules.assassin_phase.routes import Route
from quietus_core.assassins.rules.assassin_phase.tactics import tactic_of
from quietus_core.assassins.rules.commands import resolve
from quietus_core.assassins.rules.sight import dark_site_in_sight, spotters
from quietus_core.assassins.state import Assassin, State
from quietus_core.game import Choice, View

_NOTHING = Consequences()


class Forecaster:
    """Forecasts any of an assassin's choices but a move. If `brief`, none that takes a trial."""

    def __init__(self, state: State, assassin: Assassin, *, brief: bool = False) -> None:
        self._state, self._assassin, self._brief = state, assassin, brief
        self._look_out_due = bool(spotters(state) or dark_site_in_sight(state))

    def told(self, choice: Choice) -> Choice:
        state, assassin, data = self._state, self._assassin, dict(choice.data)
        found = _NOTHING
        if not state.chaos and self._may_matter(data):
            if self._brief:
                return choice
            # A tactic that is offered once for each aim shares the work among them.
            aims = 8 if "target" in data else 3 if "facing" in data else 1
            ways = rehearse(
                state,
                lambda play: resolve(play, assassin.id, choice.command),
                budget=MOST_NOTES // aims,
            )
            found = consequences_of(state, ways)
        data |= _in_data(data, found)
        data["forecast"] = words.of_choice(state, assassin, data, found)
        return Choice(choice.command, choice.label, data)

    def _may_matter(self, data: View) -> bool:
        """Whether the command might touch a figure, show a room or end the phase."""
        if self._look_out_due or "reveals" in data:
            return True
        if "tactic" in data:
            tactic = tactic_of(self._state, data["tactic"])
            return not (tactic.only_gives or (tactic.idle_alone and not data["targets"]))
        return all_done(self._state, self._assassin) if data["kind"] == "end" else "odds" in data


class MoveForecaster:
    """Forecasts an assassin's moves. Routes that meet the same incidents share one trial.

    If `brief`, a move whose `risk` is plain without a trial is told only that.
    """

    def __init__(
        self, state: State, assassin: Assassin, scout: Scout, *, brief: bool = False
    ) -> None:
        self._state, self._assassin, self._scout, self._brief = state, assassin, scout, brief
        self._trials = WalkTrials(state, assassin)
        self._found: dict[tuple[Incident, ...], Consequences] = {(): _NOTHING}
        self._told: dict[object, tuple[View, list[View]]] = {}

    def choices(self, routes: Sequence[Route], spelled: str = "") -> list[Choice]:
        scout, choices = self._scout, []
        trails = [scout.trail(route) for route in routes]
        self._trials.expect({trail.ordeal: None for trail in trails})
        costs = words.of_steps(self._assassin)
        for trail in trails:
            data = scout.walk(trail)
            risks, lines = self._told.get((trail.ordeal, not trail.exposed)) or self._tell(
                trail.ordeal, data
            )
            data |= risks
            if lines:
                data["forecast"] = [*lines, costs[len(trail.names)]]
            to = data["to"]
            choices.append(Choice(f"move {spelled or to}", f"Move to {to}", data))
        return choices

    def _tell(self, ordeal: Ordeal, data: View) -> tuple[View, list[View]]:
        alike = ordeal.incidents, ordeal.places, not data["exposed"]
        if not (told := self._told.get(alike)):
            if found := self._consequences(ordeal):
                lines = words.of_walk(self._state, self._assassin, data, found)
                told = _in_data(data, found), lines
            else:
                told = {"risk": _risk(ordeal.reactions, ordeal.spotted_by, ordeal.halt)}, []
        self._told[alike] = self._told[ordeal, not data["exposed"]] = told
        return told

    def _consequences(self, ordeal: Ordeal) -> Consequences | None:
        if found := self._found.get(ordeal.incidents):
            return found
        # Only a trial shows who sees through a room once it is open.
        seen_through = ordeal.halt and self._scout.may_be_seen(ordeal.places[-1])
        if ordeal.halt and len(ordeal.incidents) == 1 and not seen_through:
            return Consequences(opens={ordeal.halt["reveals"]: 1.0})
        if self._brief and (ordeal.reactions or not seen_through):
            return None
        found = consequences_of(self._state, self._trials.ways(ordeal))
        self._found[ordeal.incidents] = found
        return found


def _risk(attacked: object, seen: object, room: object) -> str:
    return "attacked" if attacked else "seen" if seen else "room" if room else "safe"


def _in_data(data: View, found: Consequences) -> View:
    """The forecast's data. `data` is what the choice says of its targets or its route."""
    struck = data.get("targets") or ([data["target"]] if "target" in data else [])
    if found is _NOTHING:
        return {"alerts": [], "risk": _risk(False, data.get("exposed"), False), "marks": struck}
    alerted = [name for name, _ in (*found.alerts, *found.later_alerts)]
    marks = dict.fromkeys([*struck, *found.reactors, *alerted])
    told: View = {
        "alerts": _listed(found.alerts),
        "risk": _risk(found.wounds or found.reactors, alerted or data.get("exposed"), found.opens),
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
