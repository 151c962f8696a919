"""Labels, triggers, costs, and effects that change a trigger."""

from tests.core.champions.scenes import action, scene, worded

STUNNED = {"status": ["stunned"]}
WEAK = [{"card": "imp", "damage": 1}]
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


def answer(trigger, commands, expect="", **changes):
    """A support that must draw a card in answer to the trigger, and does so once."""
    label = "Interrupt" if trigger.startswith("When") else "Response"
    text = f"Forced {label}: {trigger}, draw 1 card."
    return scene("support", text, commands, f"p1.hand=['spark']; {expect}", **changes)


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
    answer(
        "After you make a basic attack", "attack villain with page; attack villain", play=["page"]
    ),
    answer("After you make a basic thwart", "thwart main with page; thwart main", play=["page"]),
    answer("After an ally thwarts or attacks", "thwart main; thwart main with page", play=["page"]),
    answer("After your hero attacks and defeats a minion", "attack imp", minions=WEAK),
    answer("After you defeat an enemy", "attack imp", minions=WEAK),
    answer("After a minion is defeated", "attack imp", minions=WEAK),
    answer(
        "After the villain is attacked",
        "attack imp with page; attack villain",
        play=["page"],
        minions=["imp"],
    ),
    answer(
        "After you play an upgrade", "play lamp pay prism pebble", hand=["lamp", "prism", "pebble"]
    ),
    answer("After you change form", "form"),
    answer("After you change to alter-ego form", "form"),
    answer("After you recover", "recover", identity="squire", damage=1),
    answer("After a minion engages you", "end", villain=STUNNED, encounter=["imp"]),
    answer("After a side scheme enters play", "end", villain=STUNNED, encounter=["siege"]),
    answer("After a treachery is revealed", "end", villain=STUNNED),
    answer("After your hero defends against an attack", "end; defend hero"),
    answer("When the villain initiates an attack against you", "end", "knight.damage=0"),
    answer("After you take damage", "end; pass"),
    scene(
        "environment",
        "Forced Response: After an enemy attacks and damages a character, confuse that character.",
        "end; defend page",
        "page.status=['confused']; ogre.status=[]",
        minions=["imp"],
        villain=STUNNED,
        play=["page"],
    ),
    scene(
        "minion",
        "Forced Response: After Gizmo attacks, if this attack deals damage to a hero, stun "
        "that hero.",
        "end; pass",
        "knight.status=['stunned']",
        villain=STUNNED,
    ),
    scene(
        "support",
        "Forced Response: After you attack, stun the attacked enemy.",
        "attack imp",
        "imp.status=['stunned']",
        minions=["imp"],
    ),
    scene(
        "support",
        "Forced Response: After you are attacked, deal 2 damage to the attacking enemy.",
        "end; pass",
        "ogre.damage=2",
    ),
    scene(
        "environment",
        "Forced Response: After threat is placed on the main scheme during step one "
        "of the villain phase, take 1 damage.",
        "end",
        "knight.damage=1; plot.threat=8",
        identity="squire",
        acceleration=1,
    ),
    scene(
        "support",
        "Forced Interrupt: When an enemy would attack, discard Gizmo instead. Then, "
        "confuse that enemy.",
        "end",
        "round=2; ogre.status=['confused']; gizmo.zone='discard'",
    ),
    scene(
        "support",
        "Interrupt: When the villain attacks, cancel that attack.",
        "end; use gizmo",
        "round=2; knight.damage=0",
    ),
    scene(
        "environment",
        "Forced Interrupt: When damage would be dealt to the villain, place it here "
        "instead. Then, if there are at least 3 damage here, discard Gizmo.",
        "attack villain; attack villain with page; attack villain with page",
        "gizmo.zone='discard'; ogre.damage=1",
        play=["page", "page"],
    ),
    scene(
        "environment",
        "Forced Interrupt: When a minion would be defeated, heal all damage from it instead.",
        "attack imp",
        "imp.damage=0; imp.zone='play'",
        minions=WEAK,
    ),
    scene(
        "support",
        "Interrupt (defense): When you would take damage from an attack, prevent 2 of that damage.",
        "end; pass; use gizmo",
        "knight.damage=5",
        encounter=["calm", "hex"],
    ),
    scene(
        "support",
        "Interrupt: When threat would be placed on a scheme, prevent 1 of that threat. "
        "(Limit once per round.)",
        "end; use gizmo",
        "plot.threat=8; round=2",
        identity="squire",
        acceleration=2,
    ),
    scene(
        "support",
        "Interrupt: When threat would be placed on a scheme, take it as damage instead.",
        "end; use gizmo",
        "plot.threat=5; knight.damage=2",
        identity="squire",
    ),
    scene(
        "support",
        "Interrupt: When an enemy schemes, reduce the amount of threat placed on the scheme by 3.",
        "end; use gizmo",
        "plot.threat=6",
        identity="squire",
        encounter=["gale"],
    ),
    scene(
        "support",
        "Interrupt: When a treachery is revealed from the encounter deck, cancel its "
        '"When Revealed" effects. Take 1 damage instead.',
        "end; use gizmo",
        "knight.damage=1; hex.zone='discard'",
        villain=STUNNED,
        encounter=["hex"],
    ),
    scene(
        "support",
        "Interrupt: When a minion is revealed, exhaust Gizmo → cancel the effects of that "
        "card and discard it. Then, reveal the top card of the encounter deck.",
        "end; use gizmo",
        "imp.zone='discard'; troll.zone='play'",
        villain=STUNNED,
        encounter=["imp", "troll"],
    ),
    scene(
        "minion",
        "Forced Interrupt: When Gizmo attacks you, also resolve its attack against each "
        "other hero.",
        "end; p2 end; pass; p2 pass; p2 defend hero",
        "knight.damage=2; archer.damage=1",
        pair=True,
        villain=STUNNED,
    ),
    scene(
        "environment",
        "Forced Interrupt: When the villain attacks, give him 2 additional boost cards. "
        "This attack gains overkill. At the end of this attack, discard Gizmo.",
        "end; defend page",
        "knight.damage=4; gizmo.zone='discard'",
        play=["page"],
        encounter=["gale", "gale"],
    ),
    scene(
        "minion",
        "Forced Interrupt: When Gizmo attacks, until the end of its attack, Gizmo gets +1 "
        "ATK for each minion engaged with you.",
        "end; pass; end; pass; pass",
        "knight.damage=9",
        villain=STUNNED,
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
]

SHIELD = {
    "shield": worded(
        "support", "Forced Interrupt: When you would take damage, prevent 1 of that damage."
    )
}
SCENES += [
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
    scene(
        "support",
        "Action: Draw 1 card. (Limit once per turn.)",
        "use gizmo; use gizmo; end; use gizmo",
        "refused=[1]; p1.deck=6",
        pair=True,
    ),
    action(
        "Stun the villain. If Imp is in play, discard Imp → draw 1 card.",
        "imp.zone='discard'; p1.deck=7",
        minions=["imp"],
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
SCENES += [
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
    scene(
        "support",
        "Forced Interrupt: When you would attack or would thwart, draw 1 card instead.",
        "attack villain",
        "ogre.damage=0; p1.deck=7",
    ),
]
