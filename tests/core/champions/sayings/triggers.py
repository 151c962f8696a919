"""Triggers, and effects that change what they answer."""

from tests.core.champions.scenes import scene

STUNNED = {"status": ["stunned"]}
WEAK = [{"card": "imp", "damage": 1}]


def answer(trigger, commands, expect="", **changes):
    """A support that must draw a card in answer to the trigger, and does so once."""
    label = "Interrupt" if trigger.startswith("When") else "Response"
    text = f"Forced {label}: {trigger}, draw 1 card."
    return scene("support", text, commands, f"p1.hand=['spark']; {expect}", **changes)


SCENES = [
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
        "support",
        "Forced Interrupt: When you would attack or would thwart, draw 1 card instead.",
        "attack villain",
        "ogre.damage=0; p1.deck=7",
    ),
]
