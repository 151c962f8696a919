"""Costs, the resources that pay them, and what depends on how they were paid."""

from tests.core.champions.scenes import action, scene, worded

SHIELD = {
    "shield": worded(
        "support", "Forced Interrupt: When you would take damage, prevent 1 of that damage."
    )
}

SCENES = [
    scene(
        "support",
        "Action: Take 2 damage → draw 1 card.",
        "use gizmo",
        "refused=[0]",
        status=["tough"],
    ),
    scene(
        "support",
        "Thrift — Resource: Generate [mental] [mental] resources. (Limit once per phase.)",
        "play lamp pay gizmo; play lamp pay gizmo",
        "refused=[1]",
        hand=["lamp", "lamp"],
    ),
    scene(
        "support",
        "Resource: Exhaust Gizmo -> generate the resources of the top card of your discard pile.",
        "play lamp pay gizmo pebble",
        "lamp.zone='play'; gizmo.exhausted=true",
        hand=["lamp", "pebble"],
        discard=["spark"],
    ),
    scene(
        "support",
        "Action: Spend X [mental] resources → put X oil counters here.\nAction: Discard Gizmo "
        "→ deal 3 damage to an enemy for each oil counter here (to a maximum of 5).",
        "use gizmo pay spark; use gizmo pay rune prism spark; use gizmo 2",
        "refused=[0]; ogre.damage=5",
        hand=["rune", "prism", "spark"],
    ),
    scene(
        "environment",
        "Hero Action: Exhaust your hero and spend 2 [energy] resources → remove this "
        "card from the game.",
        "use gizmo pay spark rune; use gizmo pay spark prism",
        "refused=[0]; gizmo.zone='removed'; knight.exhausted=true",
        hand=["rune", "prism", "spark"],
    ),
    scene(
        "event",
        "Action: Pay the printed cost of an ally in your discard pile → put that ally into play.",
        "play gizmo pay spark; play gizmo; choose page pay spark rune",
        "refused=[0]; page.zone='play'; p1.hand=[]",
        hand=["spark", "rune"],
        discard=["page"],
    ),
    scene(
        "event",
        "Action (thwart): Discard up to 3 cards from your hand → remove 2 threat from a scheme "
        "for each card discarded this way.",
        "play gizmo; choose; choose spark rune",
        "refused=[1]; plot.threat=1",
        hand=["spark", "rune", "prism"],
    ),
    scene(
        "event",
        "Action (attack): Deal 5 damage to a minion. If you paid for this card using a [mental] "
        "resource, this attack gains overkill.",
        "play gizmo pay rune",
        "ogre.damage=2",
        gizmo={"cost": 1},
        hand=["rune"],
        minions=["imp"],
    ),
    scene(
        "support",
        "Action: Deal 2 damage to your hero → draw 1 card.",
        "use gizmo",
        "p1.hand=['spark']; knight.status=[]",
        status=["tough"],
    ),
    scene(
        "support",
        "Action: Take 2 damage → draw 1 card.",
        "use gizmo",
        "p1.hand=[]; knight.damage=1",
        play=["gizmo", "shield"],
        cards=SHIELD,
    ),
    action(
        "You may take 2 damage to draw 1 card. Stun the villain.",
        "p1.hand=[]; ogre.status=['stunned']",
        "choose yes",
        play=["shield"],
        cards=SHIELD,
    ),
    scene(
        "support",
        "Resource: Take 1 damage → generate 2 resources.",
        "play lamp pay gizmo",
        "knight.damage=1",
        hand=["lamp"],
        play=["gizmo", "shield"],
        cards=SHIELD,
    ),
    scene(
        "support",
        "Action: Spend 2 resources of the same type → draw 1 card.",
        "use gizmo pay spark rune; use gizmo pay rune prism",
        "refused=[0]; p1.deck=7",
        hand=["spark", "rune", "prism"],
    ),
    scene(
        "support",
        "Action: Spend 2 resources of different types → draw 1 card.",
        "use gizmo pay rune rune; use gizmo pay rune spark",
        "refused=[0]; p1.deck=7",
        hand=["spark", "rune", "rune"],
    ),
    scene(
        "support",
        "Action: Exhaust Gizmo and choose a minion → deal 1 damage to that minion.",
        "use gizmo on imp",
        "imp.damage=1",
        minions=["imp", "troll"],
    ),
    scene(
        "support",
        "Action: Discard an ally you control → deal damage to the villain equal to that ally's "
        "printed cost.",
        "use gizmo",
        "ogre.damage=2",
        play=["gizmo", "page"],
    ),
    scene(
        "support",
        "Action: Discard X cards from your hand → deal 1 damage to X enemies.",
        "use gizmo; choose spark rune; choose imp troll",
        "imp.damage=1; troll.damage=1; ogre.damage=0",
        hand=["spark", "rune", "prism"],
        minions=["imp", "troll"],
    ),
    scene(
        "support",
        "Action: Exhaust any number of allies you control → draw that many cards.",
        "use gizmo; choose page page",
        "p1.deck=6",
        play=["gizmo", "page", "page", "page"],
    ),
    scene(
        "support",
        "Action: Exhaust an ally and an upgrade → draw 1 card.",
        "use gizmo",
        "page.exhausted=true; lamp.exhausted=true",
        play=["gizmo", "page", "lamp"],
    ),
    action(
        "Stun the villain. If Imp is in play, discard Imp → draw 1 card.",
        "imp.zone='discard'; p1.deck=7",
        minions=["imp"],
    ),
]
