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
