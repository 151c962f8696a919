"""A choice's forecast: all that may come of it, as data and in words."""

from collections.abc import Iterable
from operator import attrgetter
from typing import cast

from msgspec import structs

from quietus_core.assassins.forecast import wording as words
from quietus_core.assassins.forecast.consequences import (
    Alert,
    Consequences,
    consequences_of,
    rounded,
)
from quietus_core.assassins.forecast.exposure import Ordeal, Scout, Trail
from quietus_core.assassins.forecast.memo import Memo
from quietus_core.assassins.forecast.onlookers import Incident, Onlookers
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

_IDLE: Memo[Choice] = Memo(2048)
"""Choices that touch nobody, by what they cost."""
_BLOWS: Memo[tuple[View, list[View]]] = Memo(4096)
_WALKS: Memo[Consequences] = Memo(4096)
"""What came of the trials that nobody else had a part in, by those who did."""


class Forecaster:
    """Forecasts any of an assassin's choices but a move. If `brief`, none that takes a trial."""

    def __init__(
        self, state: State, assassin: Assassin, onlookers: Onlookers, *, brief: bool = False
    ) -> None:
        self._state, self._assassin, self._brief = state, assassin, brief
        self._onlookers, self._means = onlookers, words.means_of(state, assassin)
        self._look_out_due = not onlookers.calm and (spotters(state) or dark_site_in_sight(state))
        self._idle_key = state.fortress.token, assassin.id, self._means

    def told(self, choice: Choice) -> Choice:
        state, data = self._state, cast(View, choice.data)
        if not state.chaos and self._may_matter(data):
            return choice if self._brief else self._with(choice, *self._tried(choice.command, data))
        key = None if state.chaos or data.get("targets") else (self._idle_key, choice.command)
        if not (told := _IDLE.get(key)):
            told = _IDLE.keep(key, self._with(choice, *self._outcome(data, _NOTHING)))
        return told

    def _with(self, choice: Choice, outcome: View, lines: list[View]) -> Choice:
        data = {**choice.data, **outcome}
        data["forecast"] = lines + words.of_terms(self._state, self._means, data)
        return Choice(choice.command, choice.label, data)

    def _outcome(self, data: View, found: Consequences) -> tuple[View, list[View]]:
        return _in_data(data, found), words.of_choice(self._state, data, found)

    def _tried(self, command: str, data: View) -> tuple[View, list[View]]:
        state, role = self._state, self._assassin.id
        key = self._onlookers.key_of_blow(self._assassin, command, data)
        if not (outcome := _BLOWS.get(key)):
            # A tactic that is offered once for each aim shares the work among them.
            budget = MOST_NOTES // (8 if "target" in data else 3 if "facing" in data else 1)
            ways = rehearse(state, lambda play: resolve(play, role, command), budget=budget)
            outcome = _BLOWS.keep(key, self._outcome(data, consequences_of(state, ways)))
        return outcome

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

    def __init__(self, scout: Scout, *, brief: bool = False) -> None:
        self._state, self._assassin = scout.state, scout.assassin
        self._scout, self._brief = scout, brief
        self._trails: list[Trail] = []
        self._trials: WalkTrials | None = None
        self._found: dict[tuple[Incident, ...], Consequences] = {(): _NOTHING}
        self._told: dict[object, tuple[View, list[View]]] = {}

    def choices(self, routes: Iterable[Route], spelled: str = "") -> list[Choice]:
        """In the reading order of the squares that they lead to."""
        self._trails = sorted(self._scout.follow(routes), key=attrgetter("square"))
        costs, in_hand = words.of_steps(self._assassin), self._assassin.steps
        told, choices = self._told, []
        for trail in self._trails:
            names, exposed = trail.names, trail.exposed
            common, lines = told.get((trail.ordeal, not exposed)) or self._tell(trail)
            data = common.copy()
            data["to"] = to = names[-1]
            data["route"] = names
            data["action"] = len(names) > in_hand
            data["exposed"] = exposed
            if lines:
                data["forecast"] = [*lines, costs[len(names)]]
            choices.append(Choice(f"move {spelled or to}", f"Move to {to}", data))
        return choices

    def _tell(self, trail: Trail) -> tuple[View, list[View]]:
        """The data and the lines that it has in common with the trails that are like it."""
        ordeal, lines = trail.ordeal, []
        data = {
            "kind": "move",
            "to": "",
            "route": [],
            "action": False,
            "exposed": trail.exposed,
            "spotted_by": ordeal.spotted_by,
            "reactions": ordeal.reactions,
            **ordeal.halt,
        }
        if found := self._consequences(ordeal):
            lines = words.of_walk(self._state, self._assassin, data, found)
            data |= _in_data(data, found)
        else:
            data["risk"] = _risk(ordeal.reactions, ordeal.spotted_by, ordeal.halt)
        self._told[ordeal, not trail.exposed] = data, lines
        return data, lines

    def _consequences(self, ordeal: Ordeal) -> Consequences | None:
        if self._brief and ordeal.reactions:
            return None
        if found := self._found.get(ordeal.incidents):
            return found
        # Only a trial shows who sees through a room once it is open.
        seen_through = ordeal.halt and self._scout.may_be_seen(ordeal.places[-1])
        if ordeal.halt and len(ordeal.incidents) == 1 and not seen_through:
            return Consequences(opens={ordeal.halt["reveals"]: 1.0})
        if self._brief and not seen_through:
            return None
        found = self._found[ordeal.incidents] = self._tried(ordeal)
        return found

    def _tried(self, ordeal: Ordeal) -> Consequences:
        key = self._scout.onlookers.key_of_walk(self._assassin, ordeal.incidents)
        if found := _WALKS.get(key):
            reactions = ordeal.reactions[: len(found.reactors)]
            return structs.replace(found, reactors={each["id"]: each["how"] for each in reactions})
        if not self._trials:
            ordeals = {trail.ordeal: None for trail in self._trails}
            self._trials = WalkTrials(self._state, self._assassin, ordeals)
        return _WALKS.keep(key, consequences_of(self._state, self._trials.ways(ordeal)))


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
