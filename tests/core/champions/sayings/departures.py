"""Cards that are spent, leave play or lose their text, and stages that are left early."""

from tests.core.champions.scenes import action, revealed, scene, worded

SCRAP = {"scrap": worded("event", "Action: Discard an ally you control.")}
BUYING = {"hand": ["gizmo", "lamp", "rune"], "gizmo": {"resource_wild": 1}}
ON_SPENDING = "Hero Response: After you spend this card, deal 2 damage to the villain."
SENTRY = {"sentry": worded("minion", "Guard. Retaliate 1.", health=4, traits="Fiend.")}
STAGES = {f"act{n}": {"type_code": "main_scheme", "threat": 9, "stage": f"{n}B"} for n in (2, 3)}
AHEAD = {"cards": STAGES, "main": {"later": ["act2", "act3"]}}

SCENES = [
    scene(
        "resource", ON_SPENDING, "play lamp pay gizmo rune; choose yes", "ogre.damage=2", **BUYING
    ),
    scene(
        "resource",
        ON_SPENDING,
        "play lamp pay gizmo rune",
        "ogre.damage=0; lamp.zone='play'",
        identity="squire",
        **BUYING,
    ),
    scene(
        "resource",
        "Spend this card only in hero form.",
        "play lamp pay gizmo rune; form; play lamp pay gizmo rune",
        "refused=[0]; lamp.zone='play'",
        identity="squire",
        **BUYING,
    ),
    scene(
        "ally",
        "Interrupt: When Gizmo leaves play, draw 1 card.",
        "play scrap; choose yes",
        "p1.hand=['spark']",
        hand=["scrap"],
        cards=SCRAP,
    ),
    scene(
        "minion",
        "Forced Response: After Gizmo leaves play, take 2 damage.",
        "attack gizmo",
        "knight.damage=2",
        gizmo={"health": 2},
    ),
    scene(
        "support",
        "Forced Response: After an ally leaves play, draw 1 card.",
        "play scrap",
        "p1.hand=['spark']",
        hand=["scrap"],
        play=["page"],
        cards=SCRAP,
    ),
    scene(
        "minion",
        "Forced Interrupt: When Gizmo is defeated by an attack, shuffle it into the encounter deck "
        "instead of discarding it.\nWhen Defeated: Take 1 damage.",
        "attack gizmo",
        "gizmo.zone='deck'; knight.damage=1",
        gizmo={"health": 2},
    ),
    scene(
        "support",
        "Forced Response: After an ally is defeated by consequential damage, draw 1 card.",
        "attack imp with page",
        "p1.hand=['spark']",
        play=[{"card": "page", "damage": 2}],
        minions=["imp"],
    ),
    scene(
        "support",
        "Treat the printed text box of each [[Fiend]] minion as if it were blank.",
        "attack villain",
        "ogre.damage=2",
        minions=["sentry"],
        cards=SENTRY,
    ),
    action(
        "Until the end of the phase, treat the text box of each minion as blank.",
        "knight.damage=0; sentry.damage=2; ogre.damage=0; refused=[5]",
        "attack sentry; end; defend page; pass; attack villain",
        minions=["sentry"],
        play=["page"],
        cards=SENTRY,
    ),
    revealed("Advance to stage 3A.", "act3.zone='play'; act3.threat=0", **AHEAD),
    revealed("Advance the main scheme to the next stage.", "act2.zone='play'", **AHEAD),
]
