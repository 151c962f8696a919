"""A stored table names the shipped cards and tactics that it uses, and does not hold them.

Release 1's tables could not, and its bots refuse a mission that does. So what a shipped key does
may never change: give new steps a new key, and add it here. Wording may change freely.
"""

import pytest
from msgspec import to_builtins

from quietus_core.assassins.content import defaults

WORDING = {"title", "text", "why"}
CARDS = {
    "patrol": [{}, {"do": "enter", "kind": "autogun"}],
    "reinforcements": [{}, {"do": "enter", "status": "alert", "kind": "autopistol"}],
    "heavy-tread": [{}, {"do": "enter", "kind": "marine"}],
    "alarm": [
        {},
        {
            "do": "alert",
            "who": "renegades",
            "pick": "nearest",
            "status": "patrol",
            "without": "rapt",
        },
    ],
    "double-time": [{}, {"do": "hurry", "amount": 3}],
    "witch-sight": [
        {"psychic": True},
        {"do": "choose", "who": "assassins", "pick": "random"},
        {"do": "alert", "who": "renegades", "within": 6, "of": "target"},
    ],
    "mind-spike": [
        {"psychic": True},
        {"do": "attack", "who": "assassins", "pick": "random", "dice": 1, "modifier": 1},
    ],
    "warp-terror": [{"psychic": True}, {"do": "stun", "who": "assassins", "pick": "random"}],
    "dark-vigour": [{"psychic": True}, {"do": "heal", "who": "renegades", "kinds": ["drask"]}],
    "distraction": [{}, {"do": "halt"}],
    "infighting": [
        {},
        {
            "do": "kill",
            "who": "renegades",
            "pick": "nearest",
            "kinds": ["autogun", "autopistol"],
            "status": "alert",
        },
    ],
    "all-quiet": [{}],
}
TACTICS = {
    "blind-grenade": [
        {"aim": "target"},
        {"do": "stun", "who": "renegades", "within": 1, "of": "target"},
    ],
    "turbo-penetrator": [
        {},
        {"do": "boost", "who": "self", "on": "shoot", "dice": 3, "range": 100},
    ],
    "polymorphine": [{}, {"do": "disguise", "who": "self"}],
    "poisoned-blades": [{}, {"do": "boost", "who": "self", "on": "fight", "wounds": 2}],
    "frenzon": [{}, {"do": "actions", "who": "self"}],
    "bio-meltdown": [
        {},
        {"do": "attack", "who": "everyone", "within": 2, "dice": 3, "wounds": 2},
        {"do": "kill", "who": "self"},
    ],
    "soul-horror": [{}, {"do": "stun", "who": "renegades", "within": 2}],
    "animus-blast": [
        {"aim": "direction"},
        {"do": "attack", "who": "renegades", "within": 6, "seen": True, "dice": 2, "modifier": 1},
    ],
}


def rules_of(source):
    plain = to_builtins(source)
    steps = [{key: step[key] for key in step if key not in WORDING} for step in plain.pop("steps")]
    return [{key: plain[key] for key in plain if key not in WORDING}, *steps]


@pytest.mark.parametrize(
    ("shipped", "released"), [(defaults.event_cards, CARDS), (defaults.tactics, TACTICS)]
)
def test_a_shipped_key_does_what_stored_games_expect(shipped, released):
    assert {name: rules_of(source) for name, source in shipped().items()} == released
