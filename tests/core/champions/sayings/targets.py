"""Targets, groups and amounts."""

from tests.core.champions.scenes import action, scene, worded

FOES = ["imp", "troll"]
GEAR = ["page", {"card": "lamp", "on": "page"}, "mule"]
MORE = {
    "mule": {
        "type_code": "ally",
        "health": 2,
        "cost": 1,
        "is_unique": True,
        "set_code": "knight",
        "faction_code": "justice",
    },
    "troll": worded("minion", "Guard. Permanent.", health=6, attack=2),
}


def stuns(target, code, **changes):
    """Of the allies Page and Mule and the minions Imp and Troll, the words mean just this one."""
    expect = "; ".join(
        f"{each}.status={['confused'] * (each == code)}" for each in ("page", "mule", *FOES)
    )
    return action(
        f"Confuse {target}.", expect, **{"play": GEAR, "minions": FOES, "cards": MORE} | changes
    )


def counts(amount, number, **changes):
    return action(
        f"Deal damage to the villain equal to {amount}.", f"ogre.damage={number}", **changes
    )


SCENES = [
    stuns("a unique ally", "mule"),
    stuns("a Justice (yellow) ally", "mule"),
    stuns("an identity-specific ally", "mule"),
    stuns("a Knight ally", "mule"),
    stuns("the highest-cost ally", "page"),
    stuns("the lowest-cost ally", "mule"),
    stuns("an ally with Lamp attached", "page"),
    stuns("an ally with a printed cost of 2 or more", "page"),
    stuns("a permanent minion", "troll"),
    stuns("a minion with the guard or patrol keyword", "troll"),
    stuns("a minion without the [[Fiend]] trait", "troll"),
    stuns("each unique minion and [[Fiend]] enemy", "imp"),
    stuns("Imp or Archer", "imp"),
    stuns("a damaged minion", "imp", minions=[{"card": "imp", "damage": 1}, "troll"]),
    stuns(
        "the minion with the least damage", "troll", minions=[{"card": "imp", "damage": 1}, "troll"]
    ),
    stuns(
        "one of your exhausted allies", "mule", play=["page", {"card": "mule", "exhausted": True}]
    ),
    action("Heal 1 damage from your alter-ego.", "squire.damage=1", identity="squire", damage=2),
    action(
        "Deal 1 damage to an enemy. Deal 2 damage to another enemy.",
        "imp.damage=1; ogre.damage=2",
        "choose imp",
        minions=["imp"],
    ),
    scene(
        "ally",
        "Action: Heal 1 damage from each other friendly character.",
        "use gizmo",
        "knight.damage=0",
        damage=1,
    ),
    action("Imp's controller draws 1 card.", "p2.deck=7", pair=True, p2={"minions": ["imp"]}),
    action(
        "Each player in alter-ego form draws 1 card.",
        "p1.deck=8; p2.deck=7",
        pair=True,
        p2={"identity": "fletcher"},
    ),
    action(
        "Each player who is not engaged with a minion draws 1 card.",
        "p1.deck=8; p2.deck=7",
        pair=True,
        minions=["imp"],
    ),
    action(
        "Each player who controls an ally draws 1 card.",
        "p1.deck=7; p2.deck=8",
        pair=True,
        play=["page"],
    ),
    action(
        "Discard half of the cards in your hand, rounded down.",
        "p1.hand=['rune', 'prism']",
        "choose spark",
        hand=["gizmo", "spark", "rune", "prism"],
    ),
    action(
        "Discard a [mental] or a [physical] resource from your hand.",
        "p1.hand=['spark']",
        hand=["gizmo", "spark", "rune"],
    ),
    action(
        "Return the bottommost card in your discard pile to your hand.",
        "p1.hand=['lamp']",
        discard=["lamp", "page"],
    ),
    action(
        "Put a set-aside minion into play. Stun each nemesis minion.",
        "imp.status=['stunned']; troll.status=[]",
        aside=["imp"],
        minions=["troll"],
    ),
    action(
        "Look at the top 3 cards of your deck. Heal 1 damage from your hero for each resource "
        "looked at this way.",
        "knight.damage=1",
        damage=4,
    ),
    action(
        "Exhaust each ally. Ready each upgrade. Draw 1 card for each ally exhausted this way. "
        "Take 1 damage for each card readied this way.",
        "p1.deck=7; knight.damage=1",
        play=["page", {"card": "lamp", "exhausted": True}],
    ),
    action(
        "Stun each minion. Confuse Imp. Draw 1 card for each minion stunned this way. Take 1 "
        "damage for each minion confused this way.",
        "p1.deck=6; knight.damage=1",
        minions=FOES,
    ),
    action(
        "Reveal Imp. Draw 1 card for each minion revealed this way. Take 1 damage for each minion"
        " put into play this way.",
        "p1.deck=7; knight.damage=1",
        encounter=["imp"],
    ),
    action(
        "Defeat Imp. Draw 1 card for each minion defeated this way. Take 1 damage for each card "
        "in the victory display.",
        "p1.deck=7; knight.damage=1",
        minions=["imp"],
        cards={"imp": worded("minion", "Victory 1.", health=3)},
    ),
    action("Choose a minion. Take damage equal to its ATK.", "knight.damage=2", minions=["troll"]),
    action(
        "Discard the top card of the encounter deck. Deal 1 damage to an enemy for each boost "
        "icon on that card.",
        "ogre.damage=2",
        encounter=["gale"],
    ),
    scene(
        "ally", "Action: Deal damage to an enemy equal to her THW.", "use gizmo", "ogre.damage=1"
    ),
    counts("the total ATK of minions in play", 3, minions=FOES),
    counts("the number of players", 2, pair=True),
    counts("the number of acceleration tokens in play", 2, acceleration=2),
    counts("the number of status cards on your hero", 2, status=["tough", "confused"]),
    counts(
        "the number of printed resources on the top card of your discard pile", 1, discard=["spark"]
    ),
    action(
        "Remove 9 threat from the main scheme. Draw 1 card for each threat removed this way.",
        "p1.deck=3",
    ),
    action(
        "Deal 5 damage to Imp. Draw 1 card for each point of excess damage dealt this way.",
        "p1.deck=6",
        minions=["imp"],
    ),
]
