"""How the default bot weighs a commander's choices. A point of power is worth 10."""

from functools import cached_property

from quietus_core.campaign.terms import ENEMY
from quietus_core.game import Choice, View

Score = tuple[float, str]

_POWER = 10
_PRIZE = 2 * _POWER
"""An action worth this much is taken ahead of bargains that would leave too little for it."""


class Strategy:
    def __init__(self, view: View, side: str) -> None:
        self._hexes: View = view["hexes"]
        self._side, self._enemy = side, ENEMY[side]
        self._team: View = view["teams"][side]
        self._turn: int = view["turn"]
        self._turns_left: int = view["turns"] - view["turn"]

    def judge(self, choice: Choice) -> Score:
        """A score and its reason. Passing scores 0."""
        data = dict(choice.data)
        match data["kind"]:
            case "trait":
                return data["trait"] in ("conqueror", "sage"), "It pays in every turn."
            case "place":
                return self._place(data["hex"])
            case "scenario":
                return self._scenario(data["scenario"])
            case "conquer":
                return self._conquer(data)
            case "build":
                return self._build(data)
            case "bombard":
                return self._bombard(data["hex"])
            case "excavate":
                return 2 if self._turns_left else -1, "The Site may yield something."
            case "pass":
                return 0, "Nothing else is worth doing."
        return -1, ""

    @cached_property
    def _front(self) -> set[str]:
        """The hexes that lie beside one of the enemy's."""
        theirs = [place for place in self._hexes.values() if place["owner"] == self._enemy]
        return {near for place in theirs for near in place["neighbours"]}

    def _near(self, at: str, owner: str) -> list[str]:
        return [n for n in self._hexes[at]["neighbours"] if self._hexes[n]["owner"] == owner]

    def _swing(self, at: str, taker: str) -> int:
        """By how much the gap in power moves if a team takes a hex."""
        place = self._hexes[at]
        if place["owner"] == taker or "power" not in place:
            return 0
        swing: int = place["power"][taker] + place["power"].get(place["owner"], 0)
        return swing

    def _opens(self, at: str, taker: str) -> int:
        """The swing within a team's reach by way of this hex and no other."""
        return sum(
            self._swing(prize, taker)
            for prize in self._hexes[at]["neighbours"]
            if "power" in self._hexes[prize] and set(self._near(prize, taker)) <= {at}
        )

    def _exposure(self, at: str) -> int:
        """3 beside the enemy, 1 if the enemy is two hexes away, and otherwise 0."""
        return 3 if at in self._front else not self._front.isdisjoint(self._hexes[at]["neighbours"])

    def _place(self, at: str) -> Score:
        match self._team["character"]["trait"]:
            case "conqueror":
                targets = self._near(at, self._enemy)
                best = max((self._gain(target) for target in targets), default=-_POWER)
                risk = self._swing(at, self._enemy)
                return best + len(targets) / 10 - risk, "It leads the attack."
            case "sage":
                fortified = self._hexes[at]["difficulty"] == "very_difficult"
                return _POWER * fortified - self._exposure(at), "It earns most where it is safe."
        return self._swing(at, self._enemy) * (1 + self._exposure(at)), "It guards what matters."

    def _scenario(self, scenario: str) -> Score:
        """Either side may win the reward, so a team that trails wants the stakes high."""
        if scenario == "beachhead":
            useful = bool(self._team["spaceports"])
            return 3 if useful else -1, "Our Spaceport makes the waiver worth more to us."
        return 2 if scenario == "invasion" else 1, "A win would buy more of the map."

    def _gain(self, at: str) -> float:
        place = self._hexes[at]
        gain = _POWER * self._swing(at, self._side) + (2 if place["owner"] == self._enemy else 1)
        if self._turns_left:
            gain += 4 * self._opens(at, self._side)
            if place["owner"] == self._enemy:
                gain += 3 * self._opens(at, self._enemy)
            if place.get("building") == "manufactory":
                gain += 3 * self._turns_left
            if place["terrain"] in ("control_centre", "spaceport"):
                gain += 3
        return gain

    def _conquer(self, offer: View) -> Score:
        gain = self._gain(offer["hex"])
        if "fails_on" in offer:
            gain *= (offer["fails_on"] - 1) / 6
        if self._swing(offer["hex"], self._side):
            return _for_price(gain, offer["price"]), "It shifts the balance of power."
        return _for_price(gain, offer["price"]), "It is the best ground for the price."

    def _build(self, offer: View) -> Score:
        at, price = offer["hex"], offer["price"]
        safety = 1 - self._exposure(at) / 6
        match offer["building"]:
            case "bastion":
                return _for_price(_POWER * safety, price), "A Bastion adds power."
            case "manufactory":
                gain = 2 * self._turns_left * safety
                return _for_price(gain, price), "It will pay for itself."
        covered = sum(self._exposure(near) for near in self._near(at, self._side))
        return _for_price(covered / 8, price), "It makes the front dearer to attack."

    def _bombard(self, at: str) -> Score:
        place = self._hexes[at]
        if place["owner"] != self._enemy:
            return -1, ""
        harm = 1 + _POWER * place.get("power", {}).get(self._enemy, 0)
        if self._turns_left:
            harm += 4 * self._opens(at, self._enemy) + ("building" in place) * self._turns_left
        return harm, "The enemy will miss that hex most."


def _for_price(gain: float, price: int) -> float:
    return 100 + gain - price if gain >= _PRIZE else gain / (price + 0.5)
