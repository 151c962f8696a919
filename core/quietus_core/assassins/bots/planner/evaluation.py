"""What a position is worth to the team, as one assassin's activation would leave it."""

from quietus_core.assassins.bots.candidates import stamina_left
from quietus_core.assassins.bots.planner import weights
from quietus_core.assassins.bots.planner.distances import way_through
from quietus_core.assassins.bots.planner.tasks import BANK, Task, rounds_left
from quietus_core.assassins.bots.planner.threats import Hunt, beat_from, hunt_from
from quietus_core.assassins.forecast.odds import odds_of
from quietus_core.assassins.rules.assassin_phase.tactics import SLOTS
from quietus_core.assassins.rules.chaos_phase.steps import MOST_EXTRA_CARDS
from quietus_core.assassins.rules.combat import blow_of, range_of
from quietus_core.assassins.rules.sight import assassin_squares
from quietus_core.assassins.state import (
    ALERT,
    DONE,
    DRASK,
    PATROL,
    STUNNED,
    Assassin,
    Figure,
    State,
)

DRAWN_OFF = 0.3
"""What is left of a hunter's threat when a teammate who has finished stands nearer to it."""

YET_TO_ACT = 0.45
"""What is left of a threat to a teammate who can still move away."""


class Evaluation:
    """Holds what stays the same throughout the search from one position."""

    def __init__(self, root: State, assassin: Assassin, task: Task, style: str) -> None:
        self._style = weights.STYLES[style]
        self.task, self._root, self._me = task, root, assassin
        self.pinned = task.duty.pins(assassin)
        self._fortress = root.fortress
        self._others = [each for each in root.assassins.values() if each is not assassin]
        self._team = root.fortress.space.field(assassin_squares(root), root.revealed)
        # Nothing is worth keeping for rounds that will never come.
        self._future = min((rounds_left(root) - 1) / 3, 1)
        self._life = weights.LIFE * self._future * (1 if self._others else 3)
        # A kill matters less if the team is about to leave, or if more will come in its place.
        crowd = sum(each.status != PATROL for each in root.renegades.values())
        self._grudge = (
            self._future
            * min(task.stay / weights.LONG_STAY, 1)
            * min(weights.CROWD / max(crowd, 1), 1)
        )
        self._wound = weights.WOUND * self._future
        self._reserve = self._future * (weights.TEMPLE_RESERVE if task.aim == "drask" else 1)
        self._odds: dict[tuple[str, tuple[str, ...], str], tuple[float, float]] = {}
        self._burdens: dict[tuple[str, str, int], float] = {}
        self._rivals: dict[str, int] = {}
        self._progress: dict[int, tuple[list[int], float, int]] = {}

    def material(self, state: State) -> float:
        """The worth of all but where the assassin stands."""
        style, hunters = self._style, 0
        value = -style.seen * state.seen - style.roused * (state.noticed - state.seen)
        for renegade in state.renegades.values():
            value -= self.burden(renegade, renegade.status)
            hunters += renegade.status != PATROL
        value -= weights.EXTRA_CARD * self._future * min(hunters, MOST_EXTRA_CARDS)
        for assassin in state.assassins.values():
            value += self._life - self._wound * (assassin.wounds + (assassin.status == STUNNED))
        if me := state.assassins.get(self._me.id):
            value += sum(self.reserve(slot, n) for slot in SLOTS for n in range(getattr(me, slot)))
        return value

    def reserve(self, slot: str, others: int) -> float:
        """The worth of one use of a tactic, to an assassin who has that many `others` left."""
        full = weights.PRIMARIS * 1.4 / (1 + 0.4 * others) if slot == "primaris" else weights.OMEGON
        return full * self._reserve

    def progress(self, state: State) -> tuple[list[int], float, int]:
        """Steps to go by square, the worth of rooms seen, and the next site's viewpoints."""
        if (known := self._progress.get(state.dark)) is None:
            left = [each for each in self.task.errands if each.site not in state.rooms]
            stops = (*(each.squares for each in left), self.task.goal)
            steps = way_through(
                self._fortress.space, stops, self.task.ground or self._root.revealed
            ).steps
            seen = weights.ROOM * (len(self.task.errands) - len(left))
            views = left[0].squares if left and left[0].site != BANK else 0
            known = self._progress[state.dark] = steps, seen, views
        return known

    def burden(self, renegade: Figure, status: str) -> float:
        """What a renegade costs by being alive, with its threat to the rest of the team."""
        key = renegade.id, status, renegade.wounds
        if (burden := self._burdens.get(key)) is None:
            distance = self._team.distance(renegade.at, 24)
            nearness = min(max(1.3 - distance / 20, 0.3), 1)
            calm = status == PATROL and not self._style.heedless
            burden = (weights.PATROL if calm else weights.HUNTER) * nearness * self._grudge
            if renegade.id == DRASK:
                burden += weights.DRASK_WOUND * stamina_left(renegade)
            else:
                burden *= 1 + weights.TOUGHNESS * (stamina_left(renegade) - 1) * 2
            if renegade.id == self.task.duty.quarry:
                burden += weights.QUARRY * stamina_left(renegade)
            if status == STUNNED and renegade.id != DRASK:
                burden += self._style.roused
            if status == ALERT and self._others:
                burden += max(self._threat_to(renegade, other) for other in self._others)
            self._burdens[key] = burden
        return burden

    def odds(self, renegade: Figure, assassin: Assassin) -> tuple[float, float]:
        """The chances that its Shoot and its Fight wound the assassin.

        With no gun it reacts by fighting, so that stands for its shot.
        """
        key = renegade.kind.name, renegade.effects, assassin.id
        if (odds := self._odds.get(key)) is None:
            shoot, fight = (odds_of(blow_of(renegade, h), assassin) for h in ("shoot", "fight"))
            odds = self._odds[key] = (shoot if range_of(renegade) else fight)["hit"], fight["hit"]
        return odds

    def harm(self, assassin: Assassin, none: float, one: float) -> float:
        """The cost of attacks, from the chances of no wound and of exactly one."""
        left, more = stamina_left(assassin), 1 - none - one
        death = self._life - self._wound * assassin.wounds + self._reserve * weights.PRIMARIS
        if left == 1:
            return (1 - none) * death
        return one * self._wound + more * (death if left == 2 else 2.5 * self._wound)

    def alarm(self, renegade: Figure) -> float:
        """What it costs that this patrol goes on alert."""
        if self._style.heedless:
            return 0
        roused = self.burden(renegade, ALERT) - self.burden(renegade, PATROL)
        return self._style.seen + roused + weights.EXTRA_CARD * self._future / 2

    def rival(self, renegade: Figure) -> int:
        """How near to it is the nearest teammate who will stay put."""
        if (distance := self._rivals.get(renegade.id)) is None:
            hunt = self.hunt(renegade)
            settled = (e for e in self._others if e.activation == DONE and not self._is_safe(e))
            distance = min((hunt[each.at].distance for each in settled), default=99)
            self._rivals[renegade.id] = distance
        return distance

    def hunt(self, renegade: Figure) -> Hunt:
        return hunt_from(self._fortress, renegade.at, renegade.facing, range_of(renegade))

    def leaves_from(self) -> int:
        """The squares on which an assassin will be gone before the renegades act."""
        return self.task.goal if self.task.aim == "teleport" else 0

    def _is_safe(self, assassin: Assassin) -> bool:
        return assassin.ignored or bool(self.leaves_from() >> assassin.at & 1)

    def _threat_to(self, renegade: Figure, other: Assassin) -> float:
        if self._is_safe(other):
            return 0
        shoots, fights, _ = self.hunt(renegade)[other.at]
        shot, blow = self.odds(renegade, other)
        hit = shoots * shot + fights * blow
        share = 1 if other.activation == DONE else YET_TO_ACT
        return share * self.harm(other, 1 - hit, hit * 0.85)


class Danger:
    """What the coming Chaos phase may cost one assassin, square by square."""

    def __init__(self, evaluation: Evaluation, state: State, assassin: Assassin) -> None:
        self._evaluation, self._assassin, self._fortress = evaluation, assassin, state.fortress
        self._gone = -1 if assassin.ignored else evaluation.leaves_from()
        area = state.within(assassin.at, assassin.steps + 6 * assassin.actions)
        self._hunters = []
        self._patrols = []
        for renegade in state.renegades.values():
            if renegade.status == ALERT:
                if evaluation.hunt(renegade).reach & area:
                    self._hunters.append(self._hunter(renegade))
            elif renegade.status == PATROL:
                traits = assassin.kind.traits.seen_within, not renegade.kind.traits.stands_still
                watched, glances = beat_from(state.fortress, renegade.at, renegade.facing, *traits)
                if watched & area:
                    self._patrols.append((renegade, watched, glances))

    def at(self, square: int, passed: list[Figure], without: Figure | None = None) -> float:
        """The cost of ending there after walking past these watchers."""
        evaluation, none, one, cost = self._evaluation, 1.0, 0.0, 0.0
        hunters, hits = self._hunters, []
        for renegade in passed:
            if renegade.ready:
                hits.append(evaluation.odds(renegade, self._assassin)[0])
            else:
                cost += evaluation.alarm(renegade)
                hunters = [*hunters, self._hunter(renegade)]
        if not self._gone >> square & 1:
            for renegade, hunt, shot, blow, rival in hunters:
                shoots, fights, distance = hunt[square]
                if (hit := shoots * shot + fights * blow) and renegade is not without:
                    hits.append(hit * DRAWN_OFF if rival < distance else hit)
            for renegade, watched, glances in self._patrols:
                if watched >> square & 1 and renegade not in passed and renegade is not without:
                    shot, blow = evaluation.odds(renegade, self._assassin)
                    for seen, chance, at, facing in glances:
                        if seen >> square & 1:
                            hunt = hunt_from(self._fortress, at, facing, range_of(renegade))
                            shoots, fights, _ = hunt[square]
                            hits.append(chance * (shoots * shot + fights * blow))
                            cost += chance * evaluation.alarm(renegade)
        for hit in hits:
            none, one = none * (1 - hit), one * (1 - hit) + none * hit
        return cost + evaluation.harm(self._assassin, none, one) if hits else cost

    def _hunter(self, renegade: Figure) -> tuple[Figure, Hunt, float, float, int]:
        evaluation = self._evaluation
        shot, blow = evaluation.odds(renegade, self._assassin)
        return renegade, evaluation.hunt(renegade), shot, blow, evaluation.rival(renegade)
