"""Sentences that branch, wait or repeat."""

from tests.core.champions.scenes import action, scene

SCENES = [
    scene(
        "support",
        "Forced Response: After you attack, if there is at least 3 damage on the villain, exhaust"
        " Gizmo → draw 1 card.",
        "attack villain",
        "p1.hand=[]",
    ),
    scene(
        "support",
        "Forced Response: After you attack, if Imp is in play, draw 1 card. Stun the villain.",
        "attack villain",
        "ogre.status=[]",
    ),
    action("If Imp is in play, draw 1 card. Otherwise, draw 2 cards.", "p1.deck=6"),
    action("Draw 1 card. If you are in hero form, draw 3 cards instead.", "p1.deck=5"),
    action("Draw 1 card if Imp is in play. Draw 2 cards unless Imp is in play.", "p1.deck=6"),
    action("Stun a minion. If you cannot, draw 1 card.", "p1.deck=7"),
    action(
        "Stun a minion, if able. If you do, also draw 1 card. Otherwise, take 1 damage.",
        "p1.deck=7; knight.damage=0",
        minions=["imp"],
    ),
    action(
        "Draw 1 card. If Imp is in play, search your deck for a resource. Add it to your hand.",
        "gizmo.zone='discard'",
    ),
    action(
        "If you are in:\n• Alter-ego form, draw 1 card.\n• Hero form, draw 2 cards.", "p1.deck=6"
    ),
    action(
        "Place 1 threat on the main scheme at the end of the turn.",
        "plot.threat=6",
        "end",
        pair=True,
    ),
    action(
        "For each minion in play, stun that minion.",
        "imp.status=['stunned']; troll.status=['stunned']",
        minions=["imp", "troll"],
    ),
]
