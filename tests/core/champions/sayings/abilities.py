"""Labels and limits."""

from tests.core.champions.scenes import action, scene, worded

STUNNED = {"status": ["stunned"]}
STEPS = {
    "fang": worded(
        "upgrade",
        "Special (attack): Deal 1 damage to an enemy (3 damage instead if this "
        "is the final step of this sequence).",
        traits="Lit.",
    ),
    "eye": worded("upgrade", "Special: Draw 1 card.", traits="Lit."),
}
SIDES = {
    "act2": worded(
        "main_scheme",
        "Setup: Put the Bog environment into play. Advance to stage 2B.",
        back_link="act2b",
    ),
    "act2b": {"type_code": "main_scheme", "threat": 9, "base_threat": 1},
}

SCENES = [
    scene(
        "support",
        "The villain gains stalwart.",
        "play gizmo",
        "ogre.status=[]",
        hand=["gizmo"],
        villain=STUNNED,
    ),
    scene(
        "environment",
        "Action: Draw 1 card.",
        "p2 use gizmo; end; p2 use gizmo",
        "refused=[0]; p2.deck=7",
        pair=True,
    ),
    scene(
        "treachery",
        "Boost: If this activation deals damage to you, you are confused.",
        "end; pass",
        "knight.status=['confused']",
        encounter=["gizmo"],
    ),
    scene(
        "treachery",
        "Boost: If the villain is making an undefended attack, place 3 threat on the main scheme.",
        "end; defend hero; end; pass",
        "plot.threat=8",
        encounter=["gizmo", "calm", "gizmo"],
    ),
    scene(
        "treachery",
        "When Revealed (Hero): Take 1 damage.\nWhen Revealed (Alter-Ego): Take 5 damage.",
        "end",
        "knight.damage=1",
    ),
    scene(
        "minion",
        "When Defeated: Deal the engaged player 2 encounter cards.",
        "attack gizmo",
        "p1.facedown=2",
        gizmo={"health": 1},
    ),
    scene(
        "support",
        "",
        "end",
        "bog.zone='play'; act2b.threat=1",
        cards=SIDES,
        identity="squire",
        main={"threat": 19, "later": ["act2b"]},
        encounter=["calm", "calm", "bog"],
    ),
    action(
        'Resolve the "Special" ability on each [[Lit]] upgrade you control in any order.',
        "ogre.damage=3; p1.hand=['spark']",
        "choose eye",
        cards=STEPS,
        play=["fang", "eye"],
    ),
    scene(
        "environment",
        "First Player Action: Draw 1 card.",
        "use gizmo; end; p2 use gizmo",
        "refused=[2]; p1.deck=7",
        pair=True,
    ),
    scene(
        "treachery",
        "When Revealed (Ogre): Take 1 damage.\nWhen Revealed (Imp): Take 2 damage.",
        "end",
        "knight.damage=1",
    ),
    scene(
        "support",
        "Action: Draw 1 card. (Limit once per turn.)",
        "use gizmo; use gizmo; end; use gizmo",
        "refused=[1]; p1.deck=6",
        pair=True,
    ),
    scene(
        "environment",
        "Action: Draw 1 card. (Limit once per round per player.)",
        "use gizmo; use gizmo; end; p2 use gizmo",
        "refused=[1]; p2.deck=7",
        pair=True,
    ),
    scene(
        "support",
        "Forced Response (Hero): After you change form, draw 1 card.",
        "form",
        "p1.deck=8",
    ),
    action("Take 1 damage (2 damage instead in expert mode).", "knight.damage=2", expert=True),
    action(
        "Stun each minion that shares a trait with Imp.",
        "imp.status=['stunned']; troll.status=[]",
        minions=["imp", "troll"],
    ),
]
