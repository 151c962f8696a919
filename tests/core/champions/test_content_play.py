"""Shipped cards whose wording could be read in two ways do what their designer meant."""

import pytest

from quietus_core.champions.cards.catalogue import shipped
from tests.core.champions.scenes import scene

RECORDS = shipped().records


def with_shipped(codes, commands, expect, **changes):
    """The small test table, with these cards known and free to play."""
    cards = {code: RECORDS[code] | {"cost": 0} for code in codes.split()}
    return scene("support", "", commands, expect, cards=cards, **changes)


SCENES = {
    "the diver is stronger when hurt": with_shipped(
        "diver tobiah", "attack villain", "ogre.damage=3", identity="diver", damage=5
    ),
    "but not before": with_shipped(
        "diver tobiah", "attack villain", "ogre.damage=2", identity="diver", damage=4
    ),
    "pressure wave has a ceiling": with_shipped(
        "pressure-wave", "play pressure-wave", "ogre.damage=8", hand=["pressure-wave"], damage=9
    ),
    "the magpie strikes on unmasking": with_shipped(
        "magpie corin", "form; use magpie", "ogre.damage=2", identity="corin"
    ),
    "wind up readies and mends one automaton": with_shipped(
        "wind-up tin-terrier",
        "attack villain with tin-terrier; play wind-up",
        "tin-terrier.damage=0; tin-terrier.exhausted=false",
        hand=["wind-up"],
        play=["tin-terrier"],
    ),
    "a mainspring answers a broken automaton": with_shipped(
        "mainspring brass-wren",
        "thwart main with brass-wren; use mainspring",
        "ogre.damage=2; brass-wren.zone='discard'",
        play=["mainspring", {"card": "brass-wren", "damage": 1}],
    ),
    "the sea wall spends its own stones": with_shipped(
        "sea-wall",
        "end; pass; use sea-wall",
        "knight.damage=1; sea-wall.counters=2",
        play=[{"card": "sea-wall", "counters": 3}],
    ),
    "tripwire hurts the attacker": with_shipped(
        "tripwire magpie corin",
        "end; discard; pass; play tripwire",
        "magpie.damage=1; ogre.damage=2",
        identity="magpie",
        hand=["tripwire"],
    ),
    "the ferryman pays on leaving": with_shipped(
        "ferryman",
        "attack villain with ferryman",
        "p1.hand=['spark']",
        play=[{"card": "ferryman", "damage": 1}],
    ),
    "hot blood is paid for in damage": with_shipped(
        "hot-blood",
        "play page pay hot-blood spark",
        "knight.damage=1; page.zone='play'",
        hand=["page", "spark"],
        play=["hot-blood"],
    ),
    "an ally fills the common purse": with_shipped(
        "common-purse",
        "play lamp pay common-purse",
        "page.exhausted=true; lamp.zone='play'",
        hand=["lamp"],
        play=["common-purse", "page"],
    ),
    "recast finds a minion": with_shipped(
        "recast",
        "end",
        "troll.player='p1'",
        encounter=["recast", "gale", "troll"],
        villain={"status": ["stunned"]},
    ),
    "the fog thins as it works": with_shipped(
        "thick-fog",
        "end; pass",
        "plot.threat=6; thick-fog.counters=1",
        side=[{"card": "thick-fog", "counters": 2}],
    ),
    "a cold hand cannot be dodged without an ally": with_shipped(
        "cold-hand",
        "end",
        "knight.damage=3",
        encounter=["cold-hand"],
        villain={"status": ["stunned"]},
    ),
}


@pytest.mark.parametrize("name", SCENES)
def test_a_shipped_card_does_what_was_meant(name):
    assert SCENES[name].failures() == []
