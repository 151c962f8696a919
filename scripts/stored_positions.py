"""The tables that `stored_games.py` keeps: each game in every phase, and with every extra."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from quietus_core.game import View


class Wanted(NamedTuple):
    game: str
    options: dict[str, Any]
    reached: Callable[[View], object] | None
    """Play stops at the first view of which this holds; it also has the game's dumped `state`.
    Without it, the table stays a lobby.
    """
    moves: int = 0
    """But not before so many commands."""
    bot: str = ""
    """By default the game's quickest that plays well. `idle` only ends its activations, and `eager`
    plays a card whenever it can.
    """
    then: str = ""
    """`fork`, `instruct` or `enter_ladder`."""


MISSION = """
base = "standard"
title = "Vétérans"
guards = ["autogun", "marine"]
events = { heavy-tread = 4 }
figures.eversor.stamina = 3
"""


def _card(code: str, kind: str, group: str, **printed: Any) -> dict[str, Any]:
    faction = "hero" if group == "ferrier" else "encounter"
    known = {"code": code, "name": code.title(), "type_code": kind, "set_code": group}
    return known | {"faction_code": faction} | printed


_EVENTS = {
    "jig": "Action: Whistle a jig backwards.",
    "parry": "Interrupt: When you would take damage, deal 1 damage to the villain.",
    "jeer": "Response: After the villain takes damage, heal 1 damage from your hero.",
}
"""The first is not understood, and the last opens a window inside that of the second."""
_BODY = {"health": 20, "hand_size": 5}
CARDS = json.dumps(
    [
        _card("ferrier", "hero", "ferrier", attack=2, thwart=1, back_link="ines", **_BODY),
        _card("ines", "alter_ego", "ferrier", recover=3, **_BODY),
        *(
            _card(code, "event", "ferrier", cost=0, quantity=14, text=text)
            for code, text in _EVENTS.items()
        ),
        _card("smelter", "villain", "smelter", stage="I", health=30, attack=2, scheme=1),
        _card("plot1b", "main_scheme", "smelter", threat=30),
        _card("lull", "treachery", "smelter", quantity=5),
    ]
)
_OWN = {"cards": CARDS, "heroes": "ferrier", "villain": "smelter"}
_PLAYED = {"battles": "played", "players": 1, "mission": "tutorial"}


def _anywhere(view: View) -> bool:
    return "outcome" not in view


def _over(view: View) -> bool:
    return "outcome" in view


def _phase(name: str) -> Callable[[View], object]:
    return lambda view: view["game"]["phase"] == name


def _asked(kind: str) -> Callable[[View], object]:
    return lambda view: any(each["kind"] == kind for each in view["game"]["questions"].values())


def _nested(view: View) -> bool:
    return _asked("window")(view) and sum(f["do"] == "window" for f in view["state"]["stack"]) > 1


def _battle(status: str) -> Callable[[View], object]:
    return lambda view: any(each["status"] == status for each in view["game"]["battles"].values())


def _stage(name: str) -> Callable[[View], object]:
    return lambda view: view["game"].get("step", {}).get("stage") == name


def _in_the_temple(view: View) -> bool:
    return bool(view["game"]["objective"]["step"] == "kill")


_CAMPAIGN_PHASES = ("muster", "preparation", "pairing", "scenarios", "conquest", "activation")
_TWO, _SOLO = {"houses": "2"}, {"houses": "1", "challenges": ["haste"], "guide": True}

TABLES = {
    "lobby": Wanted("assassins", {"difficulty": "hard"}, None),
    "under way": Wanted("assassins", {}, _anywhere, 40),
    "together": Wanted("assassins", {"mission": "generated:1", "turns": "together"}, _anywhere, 20),
    "ordering Chaos": Wanted("assassins", {"chaos_order": "manual"}, _phase("chaos")),
    "in the Temple": Wanted("assassins", {"mission": "tutorial"}, _in_the_temple),
    "an owner's mission": Wanted("assassins", {"mission": MISSION}, _anywhere, 10),
    "standing orders": Wanted("assassins", {}, _anywhere, then="instruct"),
    "forked": Wanted("assassins", {}, _anywhere, 10, then="fork"),
    "on the ladder": Wanted("assassins", {"mission": "daily"}, _over, 0, "idle", "enter_ladder"),
    "finished": Wanted("assassins", {"mission": "tutorial"}, _over),
    "campaign lobby": Wanted("campaign", {"chaos_players": 3}, None),
    **{f"campaign {name}": Wanted("campaign", {}, _phase(name)) for name in _CAMPAIGN_PHASES},
    "campaign battle reported": Wanted("campaign", {}, _battle("reported")),
    "campaign battle at a side table": Wanted("campaign", _PLAYED, _battle("open")),
    "campaign finished": Wanted("campaign", {"battles": "rolled", "players": 1}, _over),
    "cards lobby": Wanted("champions", {"cards": CARDS}, None),
    "cards mulligan": Wanted("champions", {"hands": "closed"}, _asked("mulligan"), 1, "random"),
    "cards turn": Wanted("champions", {"guide": True}, _asked("turn"), 5, "random"),
    "cards defence": Wanted("champions", {"expert": True}, _asked("defend"), bot="random"),
    "cards discard": Wanted("champions", _OWN, _asked("discard"), bot="random"),
    "cards nested window": Wanted("champions", _OWN | {"hands": "closed"}, _nested, bot="eager"),
    "cards stop for the hand": Wanted("champions", _OWN, _asked("by_hand"), bot="eager"),
    "cards forked": Wanted("champions", _OWN, _anywhere, 8, "random", "fork"),
    "cards finished": Wanted("champions", {"hands": "closed"}, _over, bot="random"),
    "gates lobby": Wanted("thebes", {}, None),
    "gates placing": Wanted("thebes", {}, _stage("place"), 20),
    "gates archon": Wanted("thebes", _SOLO, _stage("archon"), 10),
    "gates end of turn": Wanted("thebes", _TWO, _stage("end")),
    "gates reaction": Wanted("thebes", _TWO, _stage("reaction")),
    "gates fate": Wanted("thebes", _TWO, _stage("fate")),
    "gates forked": Wanted("thebes", _TWO, _anywhere, 10, then="fork"),
    "gates finished": Wanted("thebes", _SOLO, _over),
}
