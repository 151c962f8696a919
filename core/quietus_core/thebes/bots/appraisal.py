"""What a position is worth to one house, in VP. It reads nothing that the house cannot see."""

from quietus_core.thebes.bots import features
from quietus_core.thebes.bots.weights import WEIGHTS
from quietus_core.thebes.catalogue import CITIZEN, DRACHMA, GOODS, HOPLITE, Step
from quietus_core.thebes.grid import ENDS, ROWS_OF
from quietus_core.thebes.rules import council
from quietus_core.thebes.rules.city import defence
from quietus_core.thebes.rules.fate import threats
from quietus_core.thebes.rules.measures import MEASURES
from quietus_core.thebes.rules.turn import STAGES
from quietus_core.thebes.state import DICE, TOP_LEVEL, House, State

PARTS = ("vp", "goods", "citizens", "gates", "lasting", "pending", "correction", "rivals")

_GROWTH = {
    "groups": 2.5,
    "largest": 3.0,
    "matched": 2.5,
    "dionysus": 5.0,
    "ares": 5.0,
    "favours": 5.5,
    "gates": 2.0,
    "columns": 1.2,
    "commanders": 1.3,
    "seated": 2.2,
    "pairs": 2.0,
    "colour": 2.2,
}
"""How much a measure grows over a whole game. A row of the estate has the default."""

_HEROES = {"creon": 0.75, "ismene": 0.95, "melanippus": 0.85, "tiresias": 0.5, "jocasta": 0.4}
"""The worth of each round that is left with a hero."""

_CITIZEN_LEVELS = (0.0, 0.0, 1.6, 2.9, 5.0, 6.9)
_HOPLITE_LEVELS = (0.0, 0.0, 1.0, 1.6, 2.7, 3.3, 4.6)
_ALTAR_PROMISE = (0.0, 0.8, 1.3, 0.3, 3.0, 2.6, 2.8, 5.5, 4.2, 5.2, 3.5)
"""The blessings that a height holds, and a share of the rewards that are close above it."""


class Appraiser:
    """Made for the position in which a search starts, and used on those that follow in its turn."""

    def __init__(self, state: State, who: int) -> None:
        catalogue, self.who = state.catalogue, who
        self.left = left = catalogue.figures.rounds - state.round
        self.time = left / (catalogue.figures.rounds - 1)
        self.seen = {*state.houses[who].hand, *state.display}
        self.correction = features.corrections(state.round).__getitem__
        self.strength = catalogue.strength
        self.good = 0.33 + WEIGHTS.good * min(left, 3) / 3
        self.spare = 0.33 + WEIGHTS.spare_good * min(left, 4) / 4
        self.drachma = 0.33 + WEIGHTS.drachma * min(left, 3) / 3
        self.citizen = WEIGHTS.citizen * min(left, 4) / 4 * (0.9 + 0.25 * self.time)
        self.hoplite = WEIGHTS.hoplite * max(0, min(left - 1, 5)) / 5
        self.patience = 1 - WEIGHTS.lacking * (1 if left > 2 else 2)
        self.in_city = 1.0 - 0.6 * min(left, 5) / 5
        self.helper = (0.0, WEIGHTS.helper, 1.45 * WEIGHTS.helper) if left else (0.0, 0.0, 0.0)
        self.prosperity = self._prosperity(state)
        self.gates = [
            (row, self._gate_table(state, row, conflict.round, conflict.bonus))
            for _, row, conflict in threats(state)
        ]
        self.rewards = {
            name: catalogue.contracts[name].vp
            + WEIGHTS.fulfilled * self.time
            + sum(map(self.promise, catalogue.steps(f"contract:{name}", who)))
            for name in self.seen
            if name
        }
        self._lasting: dict[tuple[object, ...], tuple[float, State]] = {}

    def _prosperity(self, state: State) -> dict[str, float]:
        """The VP that the tiles in sight will pay for each of a measure."""
        weights: dict[str, float] = {}
        for tile in filter(None, state.fates[state.round - 1 :] if state.active >= 0 else ()):
            for step in state.catalogue.steps(f"prosperity:{tile}:hers", self.who):
                if step.kind == "score":
                    weights[step.what] = weights.get(step.what, 0) + 0.9 * step.n
        self.in_city += 1.2 * weights.pop("citizens", 0)
        self.gate = state.catalogue.figures.gate_vp + weights.pop("gates", 0)
        for monument in state.monuments:
            if monument.tile == "gates":
                self.gate += council.rates_of(state, monument, self.who) or self.time * 1.5
        return weights

    def _gate_table(self, state: State, row: int, round: int, bonus: int) -> list[float]:
        """The worth of each strength at a gate, allowing for what there is still time to add."""
        figures, wait = state.catalogue.figures, round - state.round
        rival = max(defence(state, who, row) for who in state.order if who != self.who)
        table = []
        for strength in range(len(DICE[HOPLITE]) * max(self.strength) + 1):
            hoped = strength + 1.1 * min(wait, 2)
            odds = min(max(hoped - bonus, 0) / figures.attack_die, 1)
            lead = min(max(0.55 + 0.3 * (strength - rival) - 0.1 * wait, 0), 1)
            worth = odds * (hoped + figures.defeat + lead * self.gate) + 0.35 * strength * bool(
                wait
            )
            table.append(worth * (1 - 0.14 * wait) * (WEIGHTS.gate if wait else 1))
        return table

    def promise(self, step: Step) -> float:
        """A guess at the worth of a step that is still to be decided."""
        soon = min(self.left, 3) / 3
        match step.kind:
            case "gain" | "goods":
                each = (
                    1 if step.what == "vp" else self.drachma if step.what == DRACHMA else self.good
                )
            case "promote" | "favour":
                each = 0.7 + 1.2 * self.citizen if step.what == CITIZEN else 0.3 + 1.1 * soon
            case "train":
                each = 0.5 + 2.2 * soon
            case "pray" | "altar" | "climb":
                each = 1.3 + 0.9 * soon
            case "build":
                return 2.0 + 2.0 * self.time + step.n * self.good
            case "match" | "matches":
                each = self.good
            case "take" | "deal" | "trade":
                each = 0.4 + 1.2 * soon
            case "seat":
                return 7.0
            case "hero" | "enlist" | "stand":
                return 3.5 + 3.5 * self.time
            case "deploy":
                return 0.3 + 2.7 * soon
            case "bargain" | "councillor" | "pay" | "offer" | "remove" | "order":
                return 4.5
            case "move" | "trigger":
                return 3.0
            case _:
                return 0.0
        return each * step.n - step.price * self.good

    def parts(self, state: State) -> tuple[float, ...]:
        """One figure for each of `PARTS`."""
        who = self.who
        house = state.houses[who]
        pending = 0.0
        for step in state.stack:
            if step.who == who and step.kind not in STAGES:
                pending += self.promise(step)
        rivals = 0.0
        for rival in state.houses:
            if rival is not house:
                rivals -= rival.vp + sum(rival.levels) * (0.3 + 0.6 * self.citizen)
        citizens, gates, commanders = self._dice(house)
        return (
            house.vp,
            self._goods(state, house),
            citizens,
            gates,
            self._lasting_worth(state, house, commanders),
            pending,
            sum(map(self.correction, features.changing(house))),
            rivals * WEIGHTS.rivals / (len(state.houses) - 1),
        )

    def value(self, state: State) -> float:
        return sum(self.parts(state))

    def _goods(self, state: State, house: House) -> float:
        purse = house.purse
        money = purse[DRACHMA]
        total = money * 0.33 + min(money, 4) * (self.drachma - 0.33)
        for good in GOODS:
            n = purse[good]
            total += n * self.good if n < 4 else 3 * self.good + (n - 3) * self.spare
        if not self.left:
            return total
        hopes = []
        for name in house.hand:
            if name not in self.seen:
                hopes.append(1.4)
                continue
            contract = state.catalogue.contracts[name]
            lacking = 0
            for good, n in contract.needs:
                if n > purse[good]:
                    lacking += n - purse[good]
            net = self.rewards[name] - len(contract.goods) * self.good
            hopes.append(net * WEIGHTS.hand * self.patience**lacking)
        hopes.sort(reverse=True)
        for share, hope in zip((1.0, 0.65, 0.35)[: self.left], hopes, strict=False):
            total += share * hope
        return total

    def _dice(self, house: House) -> tuple[float, float, int]:
        levels, places, strength = house.levels, house.places, self.strength
        citizens = gates = 0.0
        for die in DICE[CITIZEN]:
            citizens += _CITIZEN_LEVELS[levels[die]] * self.citizen
            if places[die] in ENDS:
                citizens += strength[levels[die]] * self.in_city
        posted, commanders = [], 0
        for die in DICE[HOPLITE]:
            gates += _HOPLITE_LEVELS[levels[die]] * self.hoplite
            if places[die]:
                posted.append((ROWS_OF[places[die]], strength[levels[die]]))
                gates += WEIGHTS.posted * self.hoplite * len(posted[-1][0])
                commanders += levels[die] == TOP_LEVEL[die]
        for row, table in self.gates:
            total = 0
            for rows, each in posted:
                if row in rows:
                    total += each
            gates += table[total]
        return citizens, gates, commanders

    def _lasting_worth(self, state: State, house: House, commanders: int) -> float:
        """The council, the altars, the estate and the heroes, which few commands change."""
        shared = id(state.tiles), id(state.monuments), id(state.posts), id(house.altars)
        key = *shared, house.cleared, house.fulfilled, house.helpers, commanders
        if key not in self._lasting:
            # The state is kept so that no other object can take one of those ids.
            self._lasting[key] = self._council(state) + self._holdings(state, house), state
        return self._lasting[key][0]

    def _council(self, state: State) -> float:
        who, total = self.who, 0.0
        open_seats = council.open_to(state, who)
        for number, monument in enumerate(state.monuments):
            rates = council.rates_of(state, monument, who)
            hope = WEIGHTS.open_seat * min(self.left, 4) / 4 if number in open_seats else 0
            if rates or hope:
                count = MEASURES[monument.tile].of(state, who)
                total += rates * (
                    count + _GROWTH.get(monument.tile, 1.8) * self.time * WEIGHTS.growth
                )
                total += hope * count * council.rate(state, monument, len(monument.seats))
        for name, weight in self.prosperity.items():
            total += weight * MEASURES[name].of(state, who)
        return total

    def _holdings(self, state: State, house: House) -> float:
        time, cleared = self.time, house.cleared
        total = sum(map(self.correction, features.lasting(state, self.who)))
        total += sum(self.helper[strength] for strength in house.helpers)
        total += (
            WEIGHTS.altar
            * sum(_ALTAR_PROMISE[n] for n in house.altars.values())
            * min(self.left, 5)
            / 5
        )
        total += WEIGHTS.fulfilled * time * len(house.fulfilled)
        total += WEIGHTS.cleared * time * sum(cleared)
        total += WEIGHTS.column * min(self.left, 3) / 3 * sum(n > min(cleared) for n in cleared)
        total += 2 * WEIGHTS.column * min(self.left, 3) / 3 * min(cleared)
        for name, post in state.posts.items():
            if post.owner == self.who and post.at:
                total += _HEROES.get(name, 0.25) * self.left * WEIGHTS.hero
        return total
