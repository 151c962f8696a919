"""The ways that a walk can go, from few trials however many renegades react to it.

Dice change a walk only by cutting it short: a wound does after that step, and death at once. So the
rules play it once with every reaction missing, and again only to see what follows a death. The
trial of a walk also serves each shorter one that meets the first of its incidents.
"""

from collections.abc import Iterable, Iterator
from itertools import repeat

from quietus_core.assassins.forecast.exposure import Ordeal
from quietus_core.assassins.forecast.odds import chance_to_wound
from quietus_core.assassins.forecast.onlookers import Incident
from quietus_core.assassins.forecast.trials import FAILS, SUCCEEDS, Way, rehearse, trial
from quietus_core.assassins.rules.assassin_phase.routes import Route
from quietus_core.assassins.rules.assassin_phase.walking import walk
from quietus_core.assassins.rules.combat import blow_of
from quietus_core.assassins.rules.commands import carry_out
from quietus_core.assassins.rules.play import Deed, Note
from quietus_core.assassins.state import Assassin, State


class WalkTrials:
    """`ordeals` are all that `ways` may be asked about."""

    def __init__(self, state: State, assassin: Assassin, ordeals: Iterable[Ordeal]) -> None:
        self._state, self._assassin = state, assassin
        self._stamina = assassin.kind.profile.stamina - assassin.wounds
        self._aftermaths: dict[frozenset[object], list[Way]] = {}
        self._longest: dict[tuple[Incident, ...], tuple[Ordeal, int]] = {}
        """For some incidents: the ordeal with most after them, and at which step they end."""
        self._played: dict[Ordeal, list[Note]] = {}
        self._blows: dict[tuple[str, str], tuple[float, int]] = {}
        for whole in sorted(ordeals, key=lambda each: -len(each.incidents)):
            part: Ordeal | None = whole
            while part and part.incidents not in self._longest:
                self._longest[part.incidents] = whole, len(part.route)
                part = part.before

    def ways(self, ordeal: Ordeal) -> Iterator[Way]:
        """As `rehearse` gives them, but with those that differ only in their dice put together."""
        whole, steps = self._longest[ordeal.incidents]
        command = self._walking(whole.route)
        if whole not in self._played:
            self._played[whole] = trial(self._state, command, repeat(FAILS))
        notes = _up_to(steps, self._played[whole])
        wound: Note = ("wound", {"id": self._assassin.id})
        # The chance of being on the way still, by the wounds taken on this step.
        standing, dying, attacks = [1.0], 0.0, 0
        for index, (kind, data) in enumerate([*notes, ("move", {})]):
            if kind not in ("move", "attack"):
                continue
            if dying:
                for chance, rest in self._after_death(command, notes[:index], attacks):
                    yield dying * chance, notes[:index] + rest
                dying = 0.0
            if kind == "attack":
                attacks += 1
                standing, dying = self._attacked(standing, data["id"], data["how"])
            else:
                if halted := sum(standing[1:]):
                    yield halted, [*notes[:index], wound]
                standing = standing[:1]
        if standing[0]:
            yield standing[0], notes

    def _walking(self, route: Route) -> Deed:
        role = self._assassin.id
        return lambda play: carry_out(
            play, role, "move", lambda play: walk(play, play.state.assassins[role], route)
        )

    def _attacked(self, standing: list[float], by: str, how: str) -> tuple[list[float], float]:
        if (by, how) not in self._blows:
            blow = blow_of(self._state.renegades[by], how)
            self._blows[by, how] = chance_to_wound(blow, self._assassin), blow.wounds
        hit, dealt = self._blows[by, how]
        after = [chance * (1 - hit) for chance in standing] + [0.0] * dealt
        for wounds, chance in enumerate(standing):
            after[wounds + dealt] += chance * hit
        return after[: self._stamina], sum(after[self._stamina :])

    def _after_death(self, command: Deed, before: list[Note], attacks: int) -> list[Way]:
        """From a death by that attack on. It depends only on the alerts and rooms so far."""
        key = frozenset(
            data["id"] if kind == "alert" else data["site"]
            for kind, data in before
            if kind in ("alert", "reveal")
        )
        if key not in self._aftermaths:
            state, role = self._state.copy(), self._assassin.id
            doomed = state.assassins[role]
            doomed.wounds = doomed.kind.profile.stamina - 1
            no_shrug = (FAILS,) if doomed.kind.traits.shrugs_on else ()
            given = (*repeat(FAILS, attacks - 1), SUCCEEDS, *no_shrug)
            self._aftermaths[key] = _merged(
                (chance, notes[len(before) :]) for chance, notes in rehearse(state, command, given)
            )
        return self._aftermaths[key]


def _up_to(steps: int, notes: list[Note]) -> list[Note]:
    """What happens on the first steps of a walk."""
    for index, (kind, data) in enumerate(notes):
        if kind == "move" and (steps := steps - len(data["route"])) < 0:
            return notes[:index]
    return notes


def _merged(ways: Iterable[Way]) -> list[Way]:
    """Ways in which the same things happen to the same figures, wherever they stand, as one."""
    merged: dict[object, Way] = {}
    for chance, notes in ways:
        key = tuple((kind, *map(data.get, ("id", "cause", "by", "site"))) for kind, data in notes)
        merged[key] = chance + (merged[key][0] if key in merged else 0), notes
    return list(merged.values())
