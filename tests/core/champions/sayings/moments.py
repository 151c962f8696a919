"""Triggers on the round's moments, on activations and on powers, and what answers to them do."""

from tests.core.champions.sayings.triggers import answer
from tests.core.champions.scenes import scene, worded

SIEGE = [{"card": "siege", "threat": 2}]
JAB = {
    "jab": worded(
        "event", "Action: Deal 1 damage to the villain. Remove 1 threat from the main scheme."
    )
}
LAST_STAND = {"main": {"card": "gizmo", "threat": 5, "later": ["plot"]}, "gizmo": {"threat": 6}}


def forced(trigger, commands, expect, **changes):
    return scene("support", f"Forced Interrupt: When {trigger}", commands, expect, **changes)


SCENES = [
    answer("When your turn begins", ""),
    answer("After your turn ends", "end"),
    answer("When the villain phase begins", "end"),
    answer("After the round ends", "end; pass"),
    answer("After resolving step one of the villain phase", "end"),
    answer("After the villain activates against you", "end; pass"),
    answer("When the villain would activate", "end"),
    answer("After the villain makes an undefended attack against you", "end; pass"),
    answer("After you make a basic defense", "end; defend hero"),
    answer("After you defend and take no damage", "end; defend hero", status=["tough"]),
    answer("After you use a basic power", "thwart main"),
    answer("After you thwart and defeat a side scheme", "thwart siege", side=SIEGE),
    answer("After the last threat is removed from a scheme", "thwart siege", side=SIEGE),
    answer("After an ally takes consequential damage", "attack villain with page", play=["page"]),
    answer("After you reveal a treachery", "end; pass"),
    answer("After you engage a minion", "end; pass", encounter=["calm", "imp"]),
    answer("After a tough status card is discarded from your hero", "end; pass", status=["tough"]),
    answer(
        "After a status card is placed on the villain",
        "play jolt",
        hand=["jolt"],
        cards={"jolt": worded("event", "Action: Stun the villain.")},
    ),
    forced(
        "the villain would scheme, take 1 damage instead.",
        "form; end",
        "plot.threat=5; squire.damage=1",
    ),
    forced(
        "you use one of your hero's basic powers, you get +1 to that power for this use.",
        "thwart main",
        "plot.threat=2",
    ),
    forced(
        "you recover, you get +2 REC for this use.",
        "recover",
        "squire.damage=1",
        identity="squire",
        damage=6,
    ),
    forced("you attack, that attack deals 2 additional damage.", "attack villain", "ogre.damage=4"),
    forced(
        "you play an event, increase the amount of damage that event deals by 3. Increase the "
        "amount of threat that event removes by 1.",
        "play jab",
        "ogre.damage=4; plot.threat=3",
        hand=["jab"],
        cards=JAB,
    ),
    forced(
        "the villain attacks, prevent all damage from that attack.", "end; pass", "knight.damage=0"
    ),
    forced(
        "you would take damage, prevent up to 2 of that damage. Deal that much damage to the "
        "villain.",
        "end; pass",
        "knight.damage=1; ogre.damage=2",
    ),
    forced(
        "you would take damage, reduce that amount by 1. Draw 1 card for each damage prevented "
        "this way.",
        "end; pass",
        "knight.damage=2; p1.deck=7",
    ),
    forced(
        "the villain would take any amount of damage, place that many oil counters here instead.",
        "attack villain",
        "ogre.damage=0; gizmo.counters=2",
    ),
    scene(
        "main_scheme",
        "When Completed: Take 1 damage.",
        "form; end",
        "squire.damage=1; plot.zone='play'",
        **LAST_STAND,
    ),
    scene(
        "main_scheme",
        "Forced Interrupt: When this stage would be completed, remove all the threat from this "
        "stage instead.",
        "form; end",
        "gizmo.threat=0; gizmo.zone='play'",
        **LAST_STAND,
    ),
]
