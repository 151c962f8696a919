"""Conditions of play, and constant abilities."""

from tests.core.champions.scenes import scene, worded

JAB = {"dart": worded("upgrade", "Action: Deal 1 damage to a minion.", traits="Lit.")}
HUSKS = {
    "raise": worded(
        "event",
        "Action: Put the top 2 cards of your deck into play facedown, engaged with you as "
        "[[Husk]] minions.",
    )
}
STUNNED = {"status": ["stunned"]}
HAND = {"hand": ["gizmo"]}

SCENES = [
    scene(
        "upgrade",
        "Attach to an ally. Max 1 per ally.\nAttached ally gets +2 ATK and -1 THW.",
        "play gizmo; play gizmo; attack villain with page",
        "refused=[1]; ogre.damage=3",
        hand=["gizmo", "gizmo"],
        play=["page"],
    ),
    scene(
        "upgrade",
        "Max 2 per deck. Max 1 per player. Play under any player's control.",
        "play gizmo on p1; play gizmo on p1; play gizmo; play gizmo",
        "refused=[1,3]; p1.hand=['gizmo']",
        hand=["gizmo"] * 3,
        pair=True,
    ),
    scene("support", "Alter-Ego form only.", "play gizmo; form; play gizmo", "refused=[0]", **HAND),
    scene("support", "Play only if you control an ally.", "play gizmo", "refused=[0]", **HAND),
    scene(
        "ally",
        "Gizmo enters play with 2 oil counters on her.",
        "play gizmo",
        "gizmo.counters=2",
        **HAND,
    ),
    scene(
        "resource",
        "Double the number of resources this card generates while paying for a Wit (blue) card.",
        "play page pay gizmo; play lamp pay gizmo",
        "refused=[0]; lamp.zone='play'",
        gizmo={"resource_wild": 1},
        hand=["gizmo", "lamp", "page"],
    ),
    scene(
        "obligation",
        "Give to the Fletcher player.\nTake 2 damage.",
        "end; p2 end; p2 pass; pass",
        "archer.damage=5; gizmo.player='p2'",
        pair=True,
        encounter=["calm", "gizmo"],
        villain=STUNNED,
    ),
    scene(
        "attachment",
        "Attach to the minion with the highest printed hit points and without "
        "another Gizmo attached.\nAttached minion gets +2 hit points.\nAttached minion gains "
        "guard.",
        "end; form; attack villain; attack imp",
        "refused=[2]; imp.damage=4",
        identity="squire",
        minions=["troll", {"card": "imp", "damage": 2}],
        side=[{"card": "gizmo", "on": "troll"}],
        encounter=["calm", "gizmo"],
    ),
    scene(
        "attachment",
        "Attach to a minion. If there are no minions in play, this card gains surge.",
        "end",
        "gizmo.zone='discard'; imp.zone='play'",
        encounter=["imp"],
    ),
    scene(
        "upgrade",
        "Knight gains the [[Lit]] trait.\n"
        "Your hero gets +1 DEF (+2 DEF instead if you have the [[Lit]] trait).",
        "end; defend hero",
        "knight.damage=2",
        encounter=["gale"],
    ),
    scene(
        "upgrade",
        "You get +2 hand size for each upgrade you control (to a maximum hand size of 3).",
        "end",
        "p1.deck=5",
        play=["lamp"],
    ),
    scene(
        "upgrade",
        "While you are in alter-ego form, you get +2 REC.",
        "recover",
        "knight.damage=1",
        identity="squire",
        damage=6,
    ),
    scene(
        "support",
        "Increase your ally limit by 1.",
        "play page pay spark rune",
        "p1.discard=['spark','rune']; waiting=['p1']; plot.threat=5",
        hand=["page", "spark", "rune"],
        play=["page"] * 3,
    ),
    scene(
        "environment",
        "The villain cannot take damage while a [[Fiend]] minion is in play.",
        "attack villain; attack imp with page; attack villain with page",
        "ogre.damage=1",
        minions=[{"card": "imp", "damage": 2}],
        play=["page", "page"],
    ),
    scene(
        "minion",
        "Gizmo cannot take damage from [[Lit]] upgrades.",
        "use dart; attack gizmo",
        "refused=[0]; gizmo.damage=2",
        cards=JAB,
        play=["dart"],
    ),
    scene(
        "environment",
        "Threat cannot be removed from the main scheme.",
        "thwart main",
        "refused=[0]",
    ),
    scene(
        "main_scheme",
        "If this stage is completed, the players lose the game.",
        "end",
        "outcome='lost'",
        gizmo={"threat": 2},
        identity="squire",
        main={"card": "gizmo", "threat": 0, "later": ["plot"]},
    ),
    scene(
        "minion",
        "The engaged player must defend against Gizmo's attacks with an ally they control, if "
        "able.",
        "end",
        "page.damage=2; round=2",
        play=["page"],
        villain=STUNNED,
    ),
    scene(
        "minion",
        "The engaged player must defend against Gizmo's attacks with a hero they control, if able.",
        "end",
        "knight.damage=1; page.damage=0; round=2",
        play=["page"],
        villain=STUNNED,
    ),
    scene(
        "minion",
        "X is equal to Gizmo's remaining hit points.",
        "attack gizmo; end; pass",
        "knight.damage=3",
        gizmo={"attack": -1},
        villain=STUNNED,
    ),
    scene(
        "environment",
        "Each facedown [[Husk]] minion has a base SCH of 2 and a base hit points of 1.",
        "play raise; attack spark; form; end",
        "spark.zone='discard'; rune.zone='play'; plot.threat=9",
        cards=HUSKS,
        hand=["raise"],
    ),
]

TOUGH, QUIET = {"status": ["tough"]}, {"status": ["stunned"]}
WARDEN = {"imp": {"type_code": "minion", "health": 3, "text": "Guard. Patrol. Retaliate 1."}}
SCENES += [
    scene(
        "support",
        "Your hero's attacks gain piercing.",
        "attack villain",
        "ogre.damage=2",
        villain=TOUGH,
    ),
    scene(
        "support",
        "Your hero gets +1 ATK and his basic attacks gain piercing.",
        "attack villain",
        "ogre.damage=3",
        villain=TOUGH,
    ),
    scene(
        "environment",
        "The villain's attacks gain piercing.",
        "end; pass",
        "knight.damage=3",
        status=["tough"],
    ),
    scene(
        "environment",
        "This card gains a hazard icon.",
        "end",
        "knight.damage=4",
        encounter=["calm", "hex"],
        villain=QUIET,
    ),
    scene(
        "support",
        "Each minion loses guard.",
        "attack villain",
        "ogre.damage=2",
        minions=["imp"],
        cards=WARDEN,
    ),
    scene(
        "ally",
        "Gizmo ignores the guard and patrol keywords, and any crisis icons ([crisis]) in play.",
        "thwart main; thwart main with gizmo",
        "refused=[0]; plot.threat=4",
        minions=["imp"],
        side=["siege"],
        cards=WARDEN | {"siege": {"type_code": "side_scheme", "scheme_crisis": 1}},
    ),
    scene(
        "ally",
        "Gizmo takes +1 consequential damage after it attacks.",
        "attack villain with gizmo",
        "gizmo.damage=2",
    ),
    scene(
        "ally",
        "Gizmo takes -1 consequential damage after it thwarts.",
        "thwart main with gizmo",
        "gizmo.damage=0",
    ),
    scene(
        "ally",
        "Gizmo does not count against your ally limit.",
        "play gizmo; attack villain",
        "ogre.damage=2",
        hand=["gizmo"],
        play=["page"] * 3,
    ),
    scene(
        "ally",
        "Gizmo cannot attack minions.",
        "attack imp with gizmo; attack villain with gizmo",
        "refused=[0]; ogre.damage=1",
        minions=["imp"],
    ),
    scene(
        "environment",
        "You cannot thwart or defend.",
        "thwart main; end; p2 thwart main",
        "refused=[0, 2]",
        pair=True,
    ),
    scene(
        "minion",
        "While Gizmo is engaged with you, you cannot thwart.",
        "thwart main; end; p2 thwart main",
        "refused=[0]; plot.threat=3",
        pair=True,
    ),
    scene(
        "attachment",
        "Attached character cannot ready.",
        "attack villain; end",
        "knight.exhausted=true",
        side=[{"card": "gizmo", "on": "p1"}],
        villain=QUIET,
    ),
    scene(
        "support",
        "You cannot change to alter-ego form.\nAction: Change your form.",
        "use gizmo",
        "refused=[0]",
    ),
    scene(
        "support", "You cannot change form.\nAction: Change your form.", "use gizmo", "refused=[0]"
    ),
    scene(
        "support",
        "You cannot play events.",
        "play jolt",
        "refused=[0]",
        hand=["jolt"],
        cards={"jolt": {"type_code": "event", "text": "Action: Draw 1 card."}},
    ),
    scene(
        "minion",
        "Gizmo cannot be defeated or stunned while Imp is in play.",
        "attack gizmo",
        "gizmo.zone='play'",
        gizmo={"health": 1},
        minions=["gizmo", "imp"],
    ),
    scene("support", "The villain cannot attack.", "end", "round=2; knight.damage=0"),
    scene(
        "support",
        "Increase the target threat value of the main scheme by 4.",
        "form; end",
        "plot.threat=21",
        main={"threat": 19},
    ),
    scene(
        "support",
        "Reduce the cost to play Gizmo by 1 for each minion engaged with you.",
        "play gizmo",
        "gizmo.zone='play'",
        hand=["gizmo"],
        minions=["imp", "troll"],
        gizmo={"cost": 2},
    ),
    scene(
        "support",
        "Kindness — Reduce the cost of the first ally played each round by 2.",
        "play lamp; play page; play page",
        "refused=[0, 2]",
        hand=["page", "page", "lamp"],
    ),
    scene(
        "support",
        "Reduce the amount of damage you take from each enemy attack by 1.",
        "end; pass",
        "knight.damage=2",
    ),
    scene(
        "minion",
        "Gizmo gains retaliate X, where X is the number of minions in play.",
        "attack gizmo",
        "knight.damage=2",
        minions=["gizmo", "imp"],
    ),
    scene(
        "treachery",
        "In expert mode, this card gains incite 2 and cannot be canceled.",
        "end",
        "plot.threat=7",
        expert=True,
    ),
    scene("treachery", "In expert mode, this card gains incite 2.", "end", "plot.threat=5"),
    scene(
        "side_scheme",
        "Threat cannot be removed from other side schemes.",
        "thwart siege; thwart gizmo",
        "refused=[0]",
        side=[{"card": c, "threat": 3} for c in ("gizmo", "siege")],
    ),
    scene(
        "support",
        "If there are no oil counters here, the players lose the game.\nAction: Remove 1 oil "
        "counter from here.",
        "use gizmo; use gizmo",
        "outcome='lost'",
        play=[{"card": "gizmo", "counters": 2}],
    ),
    scene(
        "support",
        "Resource: Exhaust Gizmo → generate a [wild] resource for each minion in play.",
        "play lamp pay gizmo",
        "lamp.zone='play'",
        hand=["lamp"],
        minions=["imp", "troll"],
    ),
    scene(
        "support",
        "Resource: Generate 2 resources for an ally and place 1 oil counter here.",
        "play lamp pay gizmo; play page pay gizmo",
        "refused=[0]; gizmo.counters=1",
        hand=["lamp", "page"],
    ),
]
SCENES += [
    scene(
        "ally",
        "Gizmo gets +2 ATK while attacking a minion.",
        "attack troll with gizmo",
        "troll.damage=3",
        minions=["troll"],
    ),
    scene(
        "ally",
        "Gizmo gets +2 ATK while attacking a minion.",
        "attack villain with gizmo",
        "ogre.damage=1",
    ),
    scene(
        "support",
        "Each ally gets +1 THW while thwarting.",
        "thwart main with page",
        "plot.threat=3",
        play=["gizmo", "page"],
    ),
    scene(
        "support",
        "While your hero is making a basic attack, you get +1 ATK.",
        "attack villain",
        "ogre.damage=3",
    ),
    scene(
        "ally",
        "While Gizmo is defending, she cannot take damage.",
        "end; defend gizmo",
        "gizmo.damage=0; round=2",
    ),
    scene(
        "minion",
        "Gizmo cannot take damage unless Imp is in play.",
        "attack gizmo",
        "gizmo.damage=0",
    ),
    scene("obligation", "Hinder 3.", "end", "gizmo.threat=3"),
    scene(
        "treachery",
        "When Revealed: Take 1 damage. This effect cannot be canceled.",
        "end",
        "knight.damage=1",
        play=["ward"],
        cards={
            "ward": {
                "type_code": "support",
                "text": "Forced Interrupt: When a card is revealed, "
                "cancel its When Revealed effects.",
            }
        },
    ),
]
