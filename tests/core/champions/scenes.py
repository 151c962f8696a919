"""A small table for testing one card, Gizmo, in a few words.

Knight (10 hit points, ATK 2, THW 2, DEF 1) faces Ogre (30 hit points, ATK 3, SCH 2) and a plot
with 5 threat. His deck is a spark, a rune, a pebble, a prism and four more pebbles.
"""

import tomllib
from typing import NamedTuple

from quietus_core.champions.scenario import opening_state, play_scenario

ALLY = {"type_code": "ally", "attack": 1, "thwart": 1, "attack_cost": 1, "thwart_cost": 1}
HERO = {"type_code": "hero", "health": 10, "attack": 2, "thwart": 2, "defense": 1}
ALTER_EGO = {"type_code": "alter_ego", "health": 10, "recover": 3, "hand_size": 2}
CARDS = {
    "knight": HERO | {"back_link": "squire", "set_code": "knight"},
    "squire": ALTER_EGO | {"set_code": "knight"},
    "archer": HERO | {"back_link": "fletcher"},
    "fletcher": ALTER_EGO,
    "ogre": {"type_code": "villain", "health": 30, "attack": 3, "scheme": 2},
    "plot": {"type_code": "main_scheme", "threat": 20},
    "calm": {"type_code": "treachery"},
    "gale": {"type_code": "treachery", "boost": 2},
    "hex": {"type_code": "treachery", "text": "When Revealed: Take 4 damage."},
    "imp": {"type_code": "minion", "health": 3, "attack": 1, "scheme": 1, "traits": "Fiend."},
    "troll": {"type_code": "minion", "health": 6, "attack": 2, "scheme": 1},
    "siege": {"type_code": "side_scheme", "base_threat": 2},
    "bog": {"type_code": "environment"},
    "page": ALLY | {"health": 3, "cost": 2},
    "lamp": {"type_code": "upgrade", "cost": 2, "traits": "Lit.", "faction_code": "wit"},
    "spark": {"type_code": "resource", "resource_energy": 1},
    "rune": {"type_code": "resource", "resource_mental": 1},
    "pebble": {"type_code": "resource", "resource_physical": 1},
    "prism": {"type_code": "resource", "resource_wild": 1},
}
DECK = ["spark", "rune", "pebble", "prism", *["pebble"] * 4]
FIGURES = {
    "ally": ALLY | {"health": 5},
    "minion": {"health": 5, "attack": 2, "scheme": 1},
}
_OF_THE_PLAYER = ("identity", "damage", "status", "exhausted", "hand", "deck", "discard", "aside")
_TOP_LEVEL = ("refused", "waiting", "outcome", "acceleration", "round", "p1", "p2")


class Scene(NamedTuple):
    file: dict

    def failures(self):
        result = play_scenario(self.file)
        refusals = [step.refusal for step in result.steps if step.refusal]
        return result.failures and [*result.failures, *refusals]

    def state(self):
        return opening_state(self.file)

    def __str__(self):
        return self.file["cards"]["gizmo"]["text"]


def scene(kind, text, commands="", expect="", *, gizmo=None, cards=None, pair=False, **changes):
    """Gizmo is where it is listed, or else in hand, in play or about to be revealed, by its type.

    `commands` and `expect` are separated by semicolons. A command is p1's unless it says not.
    The villain is stunned if Gizmo is to be revealed, and no command may be refused unless it
    is expected to be.
    """
    card = FIGURES.get(kind, {}) | {"name": "Gizmo", "type_code": kind, "text": text}
    file = {
        "cards": CARDS | (cards or {}) | {"gizmo": card | (gizmo or {})},
        "villain": {"card": "ogre"},
        "main": {"card": "plot", "threat": 5},
        "p1": {"identity": "knight", "deck": DECK},
        **({"p2": {"identity": "archer", "deck": ["pebble"] * 8}} if pair else {}),
    }
    if "gizmo" not in str(changes):
        if kind in ("treachery", "obligation", "attachment"):
            file["villain"]["status"] = ["stunned"]
            changes["encounter"] = ["gizmo", *changes.get("encounter", [])]
        else:
            zone = {"event": "hand", "minion": "minions", "environment": "side"}.get(kind, "play")
            changes[zone] = ["gizmo", *changes.get(zone, [])]
    for key, value in changes.items():
        if key in (*_OF_THE_PLAYER, "play", "minions"):
            file["p1"][key] = value
        else:
            file[key] = file.get(key, {}) | value if isinstance(value, dict) else value
    file["encounter"] = [*file.get("encounter", []), *["calm"] * 8]
    lines = [line.strip() for line in commands.split(";") if line.strip()]
    file["commands"] = [line if line[:2] == "p2" else f"p1 {line}" for line in lines]
    facts = [fact.strip() for fact in expect.split(";") if fact.strip()]
    keyed = [fact if fact.startswith(_TOP_LEVEL) else f"cards.{fact}" for fact in facts]
    return Scene(file | {"expect": {"refused": []} | tomllib.loads("\n".join(keyed))})


def action(effect, expect, after="", **changes):
    """An event with this Action, which is played at once."""
    return scene("event", f"Action: {effect}", f"play gizmo; {after}", expect, **changes)


def revealed(effect, expect, after="", **changes):
    """A treachery with this When Revealed ability, which p1 reveals at once."""
    ends = "end; p2 end" if changes.get("pair") else "end"
    return scene("treachery", f"When Revealed: {effect}", f"{ends}; {after}", expect, **changes)


def boost(effect, expect, after="pass", **changes):
    """A treachery with this Boost ability, which is turned up in the villain's first activation."""
    changes["encounter"] = ["gizmo", *changes.get("encounter", [])]
    return scene("treachery", f"Boost: {effect}", f"end; {after}", expect, **changes)


def worded(kind, text, **more):
    return {"type_code": kind, "text": text, **more}
