"""Narrows a decision's choices to one, as the player points at one spot after another."""

from collections.abc import Sequence
from functools import cached_property

from quietus_client.games.thebes.city import Sketch
from quietus_core.game import Choice, Role, View


def picks_of(choice: Choice) -> list[str]:
    """A tile's turn is not pointed at: like the path to a cell, it is one of the `ways`."""
    picks = [pick for pick in choice.data["picks"] if not pick.startswith("turns:")]
    return picks or [f"button:{choice.command}"]


def die_at(game: View, role: Role, name: str) -> View:
    """The die that a command calls this."""
    house = game["houses"][role]
    in_supply = next((die for die in house["supply"] if die["name"] == name), None)
    found: View = in_supply or game["city"]["dice"].get(name) or house["estate"][name]["die"]
    return found


def _merit(choice: Choice) -> tuple[int, int, int]:
    data = choice.data
    return -len(data.get("matches", ())), sum(data.get("pay", {}).values()), len(choice.command)


class Picking:
    """The `choices` of one decision, of which the picks `made` have ruled some out."""

    def __init__(
        self, game: View, role: Role, choices: Sequence[Choice], made: Sequence[str] = ()
    ) -> None:
        self.game, self.role, self.choices, self.made = game, role, choices, list(made)

    @cached_property
    def targets(self) -> dict[str, list[Choice]]:
        """The spots that can be picked next, and the choices to which each leads."""
        targets: dict[str, list[Choice]] = {}
        for choice in self.choices:
            if (picks := picks_of(choice))[: len(self.made)] == self.made:
                targets.setdefault(self.spot_of(picks[len(self.made)]), []).append(choice)
        return targets

    def spot_of(self, pick: str) -> str:
        """A die is pointed at where it stands, and an estate's row at the tile that it offers."""
        kind, _, name = pick.partition(":")
        estate = self.game["houses"][self.role]["estate"]
        if kind == "die" and name in estate:
            return f"action:{name}"
        if kind == "die" and name in self.game["city"]["dice"]:
            return f"space:{name}"
        if kind == "row" and self.game["step"]["kind"] != "stand":
            spaces = self.game["legend"]["grid"]["estate"][name]
            return next(f"action:{at}" for at in spaces if "tile" in estate[at])
        return pick

    def pick_at(self, spot: str) -> str:
        return picks_of(self.targets[spot][0])[len(self.made)]

    def ways(self, spot: str) -> list[Choice]:
        """The choices among which to turn, if this spot leaves nothing else to point at."""
        leads = self.targets.get(spot, [])
        return leads if len({tuple(picks_of(choice)) for choice in leads}) == 1 else []

    def best_way(self, spot: str) -> int:
        """The one to show first: with the most matches, or the cheapest."""
        ways = self.ways(spot)
        return ways.index(min(ways, key=_merit)) if ways else 0

    def after(self, spot: str) -> "Picking":
        return Picking(self.game, self.role, self.choices, [*self.made, self.pick_at(spot)])

    def before(self) -> "Picking":
        return Picking(self.game, self.role, self.choices, self.made[:-1])

    def afresh(self) -> "Picking":
        return Picking(self.game, self.role, self.choices)

    def towards(self, command: str) -> str | None:
        """The next spot on the way to a command."""
        leading = (s for s, led in self.targets.items() if any(c.command == command for c in led))
        return next(leading, None)

    def sketch(self, spot: str, choice: Choice | None) -> Sketch:
        """What the city would look like after the choice, or with a die put on the spot."""
        picks = picks_of(choice) if choice else list(self.made)
        if not choice and spot in self.targets:
            picks.append(self.pick_at(spot))
        named = dict(pick.split(":", 1) for pick in picks)
        data = choice.data if choice else {}
        sketch = Sketch(path=data.get("path", []), defence=data.get("defence", {}))
        if "die" in named and "space" in named:
            die = die_at(self.game, self.role, named["die"])
            sketch.dice[named["space"]] = {**die, "owner": self.role}
        for change in data.get("changes", ()):
            die = {"owner": change["role"], "kind": change["die"], "level": change["level"]}
            sketch.dice[change["at"]] = die
        if data.get("kind") == "build":
            tile = {"kind": data["tile"], "roofs": data["roofs"], "owner": self.role}
            sketch.tiles[named["cell"]] = tile | {"matches": data.get("matches", {})}
        return sketch
