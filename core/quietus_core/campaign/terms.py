"""The campaign's nouns, with the words that players read for them."""

from typing import NamedTuple

IMPERIUM = "imperium"
CHAOS = "chaos"
NEUTRAL = "neutral"
SIDES = (IMPERIUM, CHAOS)
ENEMY = {IMPERIUM: CHAOS, CHAOS: IMPERIUM}

OWNERS = {IMPERIUM: "Imperium", CHAOS: "Chaos", NEUTRAL: "Neutral"}
TEAM = {IMPERIUM: "the Imperium", CHAOS: "Chaos"}
"""A team's name within a sentence."""
ADJECTIVE = {IMPERIUM: "Imperial", CHAOS: "Chaos"}

REFEREE = "referee"
STEWARD = "steward"

EASY = "easy"
DIFFICULT = "difficult"
VERY_DIFFICULT = "very_difficult"


class Terrain(NamedTuple):
    symbol: str
    label: str
    difficulty: str

    @property
    def special(self) -> bool:
        return self.difficulty == VERY_DIFFICULT


TERRAINS = {
    "plain": Terrain(".", "Plain", EASY),
    "forest": Terrain("f", "Forest", DIFFICULT),
    "ruins": Terrain("r", "Ruins", DIFFICULT),
    "river": Terrain("w", "River", DIFFICULT),
    "marsh": Terrain("M", "Caprican Marsh", DIFFICULT),
    "spaceport": Terrain("S", "Spaceport", VERY_DIFFICULT),
    "control_centre": Terrain("K", "Control Centre", VERY_DIFFICULT),
    "archaeological_site": Terrain("A", "Archaeological Site", VERY_DIFFICULT),
    "monastery": Terrain("F", "Fortress Monastery", VERY_DIFFICULT),
    "cult_site": Terrain("C", "Cult Site", VERY_DIFFICULT),
    "bridgehead": Terrain("B", "Bridgehead", VERY_DIFFICULT),
}
SACRED_TO = {"monastery": IMPERIUM, "cult_site": CHAOS}
"""Special hexes that give power to one team alone."""

BUILDINGS = {"manufactory": "Manufactory", "shield": "Shield Generator", "bastion": "Bastion"}
TRAITS = {"protector": "Protector", "conqueror": "Conqueror", "sage": "Sage", "none": "No trait"}
SCENARIOS = {
    "invasion": "Invasion",
    "beachhead": "Beachhead",
    "capture": "Capture",
    "tournament": "Tournament",
}
WAIVERS = {"beachhead": "Beachhead waiver", "capture": "Capture waiver"}
"""Each is named for the scenario that earns it."""


class Result(NamedTuple):
    label: str
    winner: str = ""


RESULTS = {
    "imperium-mission": Result("Imperial mission win", IMPERIUM),
    "imperium-tiebreak": Result("Imperial tie-break win", IMPERIUM),
    "draw": Result("Draw"),
    "chaos-tiebreak": Result("Chaos tie-break win", CHAOS),
    "chaos-mission": Result("Chaos mission win", CHAOS),
    "unplayed": Result("Unplayed"),
}


def sentence(text: str) -> str:
    """The text with a capital, for sentences that open with a team's name."""
    return text[:1].upper() + text[1:]
