"""Conditions, each shown both holding and failing."""

from tests.core.champions.scenes import action, scene, worded

JOLT = {"jolt": worded("event", "Action: Stun the villain.")}


def turns_on(condition, holding, failing=None):
    text = f"Deal 1 damage to the villain. If {condition}, draw 1 card."
    return [action(text, "p1.deck=7", **holding), action(text, "p1.deck=8", **failing or {})]


def attack(text, expect, **changes):
    return scene("event", f"Action (attack): {text}", "play gizmo", expect, **changes)


IMP, PAGE = {"minions": ["imp"]}, {"play": ["page"]}
SCENES = [
    *turns_on("Imp is in play and you control an ally", IMP | PAGE, IMP),
    *turns_on("Imp is in play or this is expert mode", {"expert": True}),
    *turns_on("there is another minion in play", IMP),
    *turns_on("there are 6 or more threat on the main scheme", {"main": {"threat": 6}}),
    *turns_on("there is more than 5 threat on the main scheme", {"main": {"threat": 6}}),
    *turns_on("there is less than 5 threat on the main scheme", {"main": {"threat": 4}}),
    *turns_on("there is no threat on the main scheme", {"main": {"threat": 0}}),
    *turns_on("your hero has any damage", {"damage": 1}),
    *turns_on("your hero has no sustained damage", {}, {"damage": 1}),
    *turns_on("your hero has 9 or fewer hit points remaining", {"damage": 1}),
    *turns_on("you have at least 1 card in your hand", {"hand": ["gizmo", "lamp"]}),
    *turns_on("you control no allies", {}, PAGE),
    *turns_on("you do not control Page", {}, PAGE),
    *turns_on("you are not engaged with a minion", {}, IMP),
    *turns_on("your hero is ready", {}, {"exhausted": True}),
    *turns_on(
        "each of your characters has the Lit trait",
        {"play": ["lamp"], "cards": {"lamp": worded("upgrade", "You gain the [[Lit]] trait.")}},
        {
            "play": ["lamp", "page"],
            "cards": {"lamp": worded("upgrade", "You gain the [[Lit]] trait.")},
        },
    ),
    *turns_on(
        "Lamp is attached to an ally",
        {"play": ["page", {"card": "lamp", "on": "page"}]},
        {"play": ["lamp"]},
    ),
    *turns_on(
        "at least one minion is stunned", {"minions": [{"card": "imp", "status": ["stunned"]}]}, IMP
    ),
    action(
        "Put Imp into play. If your nemesis minion is in play, draw 1 card.",
        "p1.deck=7",
        aside=["imp"],
    ),
    action(
        "Each player draws 1 card if they are the first player.", "p1.deck=7; p2.deck=8", pair=True
    ),
    action(
        "If it is the villain phase, draw 1 card. If it is the player phase, draw 2 cards.",
        "p1.deck=6",
    ),
    action(
        "If this is the first card you have played this round, draw 1 card.",
        "refused=[1]; p1.deck=7",
        "play gizmo",
        hand=["gizmo", "gizmo"],
    ),
    scene(
        "event",
        "Action: If you have played an event this turn, draw 1 card.",
        "play gizmo; play jolt; play gizmo",
        "refused=[0]; p1.deck=7",
        hand=["gizmo", "jolt"],
        cards=JOLT,
    ),
    action(
        "Discard the top card of the encounter deck. If Imp was not discarded this way, draw 1 "
        "card. If you discarded no minions this way, take 1 damage.",
        "p1.deck=8; knight.damage=0",
        encounter=["imp"],
    ),
    attack(
        "Deal 3 damage to Imp. If this attack defeats a minion, draw 1 card.", "p1.deck=7", **IMP
    ),
    attack(
        "Deal 3 damage to Imp. If this attack deals no damage, draw 1 card.", "p1.deck=8", **IMP
    ),
    action(
        "Remove 5 threat from a scheme. If this removes the last threat from that scheme, draw 1 "
        "card.",
        "p1.deck=7",
    ),
    scene(
        "support",
        "Forced Interrupt: When you defend, you get +2 DEF for this attack. If you take no damage"
        " from this attack, stun the attacking enemy.",
        "end; defend hero",
        "ogre.status=['stunned']",
    ),
    scene(
        "ally",
        "Forced Response: After Gizmo enters play, if you paid for this card using a [mental] "
        "resource, draw 1 card.",
        "play gizmo pay rune",
        "p1.deck=7",
        hand=["gizmo", "rune"],
        gizmo={"cost": 1},
    ),
]
