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
