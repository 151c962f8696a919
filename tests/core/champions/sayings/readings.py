"""Sentences that invite a wrong reading, and other ways to say what the rest of these say."""

from tests.core.champions.sayings.triggers import answer
from tests.core.champions.scenes import action, revealed, scene, worded

TWO_SIEGES = [{"card": "siege", "threat": 2}] * 2
LAMP_ON_IMP = {"minions": ["imp"], "play": [{"card": "lamp", "on": "imp"}]}
FOE = {"foe": worded("minion", "<i>(Knight's nemesis minion.)</i>", health=4)}
OIL = "Action: Place 2 oil counters here (to a maximum of 3). If you cannot, draw 1 card."
FLINCH = "Forced Interrupt: When you would take 3 or more damage, prevent all of that damage."


def paid(text, payment, expect):
    hand = ["gizmo", "spark", "rune", "prism"]
    return scene("event", text, f"play gizmo pay {payment}", expect, hand=hand, gizmo={"cost": 2})


def attack(effect, expect, on, **changes):
    return scene("event", f"Action (attack): {effect}", f"play gizmo on {on}", expect, **changes)


ONLY_ENERGY = "Action: If you paid for this card using only [energy] resources, stun you."
TWO_TYPES = "If you paid for this card using 2 different resource types"

SCENES = [
    revealed(
        "Reveal your set-aside nemesis minion. Shuffle your remaining set-aside nemesis "
        "encounter set into the encounter deck.",
        "foe.zone='play'; imp.zone='deck'; lamp.zone='aside'",
        aside=["imp", "foe", "lamp"],
        cards=FOE,
    ),
    action(
        "Remove 2 threat from 2 different side schemes.",
        "plot.threat=5; refused=[2]",
        "choose siege siege; thwart siege",
        side=[*TWO_SIEGES, {"card": "raid", "threat": 1}],
        cards={"raid": {"type_code": "side_scheme"}},
    ),
    scene("support", OIL, "use gizmo; use gizmo; use gizmo", "gizmo.counters=3; p1.hand=['spark']"),
    attack(
        "Deal 5 damage to an enemy. If that enemy has Lamp attached, this attack gains overkill.",
        "ogre.damage=2",
        "imp",
        **LAMP_ON_IMP,
    ),
    scene(
        "ally",
        "Action: Exhaust Gizmo → give him a tough status card if a minion is in play.",
        "use gizmo",
        "gizmo.status=['tough']; imp.status=[]",
        minions=["imp"],
    ),
    scene(
        "ally",
        "Action: Exhaust Gizmo → if you are engaged with a minion, give him a tough status card.",
        "use gizmo",
        "gizmo.status=['tough']; knight.status=[]",
        minions=["imp"],
    ),
    scene("upgrade", "While in hero form, you get +1 ATK.", "attack villain", "ogre.damage=3"),
    scene(
        "upgrade",
        "You get +1 ATK (+2 ATK instead while attacking the enemy that has Lamp attached).",
        "attack imp",
        "imp.zone='discard'",
        minions=["imp"],
        play=[{"card": "lamp", "on": "imp"}],
        cards={"imp": {"type_code": "minion", "health": 4}},
    ),
    scene(
        "support",
        "The villain takes 1 additional damage from each attack.",
        "attack villain",
        "ogre.damage=3",
    ),
    scene("environment", "Players cannot attack.", "attack villain", "refused=[0]"),
    scene(
        "environment",
        "Threat cannot be removed from the main scheme by thwarting.",
        "thwart main",
        "refused=[0]",
    ),
    scene(
        "environment",
        "The villain's attacks deal indirect damage.",
        "end; pass; choose page page hero",
        "page.damage=2; knight.damage=1",
        play=["page"],
    ),
    scene("support", FLINCH, "end; pass; pass", "knight.damage=1", minions=["imp"]),
    scene(
        "support",
        "Forced Response: After you attack, draw 1 card. (Max 1 per attack.)",
        "attack villain",
        "p1.hand=['spark']",
        play=["gizmo", "gizmo"],
    ),
    scene(
        "support",
        "Action: Draw 1 card. (Max 1 per round.)",
        "use gizmo.1; use gizmo.2",
        "p1.hand=['spark']; refused=[1]",
        play=["gizmo", "gizmo"],
    ),
    scene(
        "support",
        "Action: Exhaust and discard Gizmo → draw 1 card.",
        "use gizmo",
        "gizmo.zone='discard'; p1.hand=['spark']",
    ),
    scene(
        "event",
        "Action (thwart): Remove 2 threat from the main scheme, ignoring any crisis icons in play.",
        "play gizmo",
        "plot.threat=3",
        side=[{"card": "raid", "threat": 1}],
        cards={"raid": {"type_code": "side_scheme", "scheme_crisis": 1}},
    ),
    paid(ONLY_ENERGY, "spark prism", "knight.status=['stunned']"),
    paid(ONLY_ENERGY, "spark rune", "knight.status=[]"),
    paid(f"Action: {TWO_TYPES}, stun the villain.", "spark rune", "ogre.status=['stunned']"),
    paid(
        "Action: For each different resource type used to pay for this card, choose an enemy and "
        "deal 2 damage to it.",
        "spark rune prism",
        "ogre.damage=4",
    ),
    scene(
        "event",
        "You can only spend [energy] resources to pay for this card.\nAction: Stun the villain.",
        "play gizmo pay rune; play gizmo pay spark",
        "refused=[0]; ogre.status=['stunned']",
        hand=["gizmo", "rune", "spark"],
        gizmo={"cost": 1},
    ),
    action("Add the top 2 cards of your deck to your hand.", "p1.hand=['spark', 'rune']"),
    action(
        "Discard the top 2 cards of your deck. Take 1 damage for each resource icon discarded "
        "this way.",
        "knight.damage=2",
    ),
    action("Discard an upgrade from a minion.", "lamp.zone='discard'", **LAMP_ON_IMP),
    action("Discard a player card you control.", "lamp.zone='discard'", play=["lamp"]),
    action(
        "Deal 1 damage to each undamaged minion in your play area.",
        "imp.damage=1; troll.damage=1",
        minions=["imp", {"card": "troll", "damage": 1}],
    ),
    action(
        "Choose up to 2 enemies. Deal 1 damage to each of them.",
        "imp.damage=1; ogre.damage=1",
        "choose imp villain",
        minions=["imp"],
    ),
    action(
        "Discard each [[Lit]] and [[Fiend]] card in play.",
        "imp.zone='discard'; lamp.zone='discard'",
        minions=["imp"],
        play=["lamp"],
    ),
    action(
        "Discard each basic card from hand.",
        "p1.hand=['rune']",
        hand=["gizmo", "rope", "rune"],
        cards={"rope": {"type_code": "support", "faction_code": "basic"}},
    ),
    action("If you are the Squire player, stun the villain.", "ogre.status=['stunned']"),
    action("If the villain is not Troll, deal 1 damage to the Squire player.", "knight.damage=1"),
    action("In standard mode, change your hero to alter-ego form.", "p1.form='alter_ego'"),
    revealed(
        "If Troll is not in play, search the encounter discard pile for him and put him into play "
        "engaged with you.",
        "troll.zone='play'",
        encounter_discard=["imp", "troll"],
    ),
    scene(
        "support",
        "Forced Response: After the villain attacks you, deal 1 damage to the attacker for each "
        "damage you took from that attack.",
        "end; defend hero",
        "ogre.damage=2",
    ),
    scene(
        "environment",
        "Forced Interrupt: When the villain attacks, the attacked player draws 1 card.",
        "end",
        "p1.hand=['spark']",
    ),
    answer("After you use a basic hero power", "attack villain"),
    scene(
        "ally",
        "Forced Response: After Gizmo defends, move 1 damage from him to the attacking enemy.",
        "end; defend gizmo",
        "gizmo.damage=2; ogre.damage=1",
    ),
    answer(
        "After you attack and defeat the enemy with Lamp attached",
        "attack imp",
        minions=[{"card": "imp", "damage": 2}],
        play=[{"card": "lamp", "on": "imp"}],
    ),
    scene(
        "support",
        "Forced Interrupt: When you would take damage, remove that many oil counters from here. "
        "For each oil counter removed this way, prevent 1 of that damage.",
        "end; pass",
        "knight.damage=1; gizmo.counters=0",
        play=[{"card": "gizmo", "counters": 2}],
    ),
    scene(
        "upgrade",
        "You get +1 THW and +1 ATK for each oil counter here.",
        "thwart main",
        "plot.threat=1",
        play=[{"card": "gizmo", "counters": 2}],
    ),
    scene(
        "event",
        "Action (thwart): Remove 2 threat from the main scheme. If you paid for this card using "
        "a [mental] resource, this thwart ignores the crisis icon.",
        "play gizmo pay spark; play gizmo pay rune",
        "plot.threat=3",
        hand=["gizmo", "gizmo", "spark", "rune"],
        gizmo={"cost": 1},
        side=[{"card": "raid", "threat": 1}],
        cards={"raid": {"type_code": "side_scheme", "scheme_crisis": 1}},
    ),
    scene(
        "support",
        "Action: Exhaust an ally → draw 1 card.",
        "use gizmo",
        "refused=[0]; page.exhausted=false",
        pair=True,
        p2={"play": ["page"]},
    ),
    scene(
        "attachment",
        "Attach to a minion. If you cannot, discard cards from the encounter deck until a minion "
        "is discarded. Put that minion into play engaged with you and attach this card to it.",
        "end",
        "imp.zone='play'; gizmo.zone='play'",
        encounter=["imp"],
    ),
    action("Remove all but 1 threat from the main scheme.", "plot.threat=1"),
    action("If you have at least 10 printed hit points, draw 1 card.", "p1.hand=['spark']"),
    action(
        "Take X damage, where X is the number of [mental] resources on cards you control. If X is "
        "0, draw 1 card.",
        "knight.damage=0; p1.hand=['spark']",
    ),
    scene(
        "support",
        "Forced Response: After you make a basic attack or thwart, draw 1 card.",
        "play foil; thwart main",
        "plot.threat=2; p1.hand=['spark']",
        hand=["foil"],
        cards={"foil": worded("event", "Action (thwart): Remove 1 threat from the main scheme.")},
    ),
    action(
        "Until the end of the villain phase, the villain gets -2 ATK.",
        "knight.damage=1",
        "end; pass",
    ),
    answer("When you would be dealt damage", "end; pass"),
    answer(
        "After an upgrade enters play under your control",
        "play lamp pay spark rune",
        hand=["lamp", "spark", "rune"],
    ),
    scene(
        "event",
        "Team-Up (Knight and Far Stranger).\nAction: Draw 1 card.",
        "play gizmo",
        "refused=[0]",
    ),
    scene(
        "minion",
        "Guard.",
        "end; pass; pass",
        "knight.damage=5; knight.status=['stunned']",
        gizmo={"attack_text": "Forced Response: After Gizmo attacks you, you are stunned."},
    ),
    scene(
        "treachery",
        "",
        "end; pass",
        "knight.status=['confused']",
        encounter=["gizmo"],
        gizmo={"boost_text": "You are confused."},
    ),
]
