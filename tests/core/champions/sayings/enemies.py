"""Effects that set enemies going, and that change their boost cards."""

from tests.core.champions.scenes import action, boost, revealed, scene, worded

GALE = ["gale"]


def on_boost(during, effect, commands, expect, encounter=GALE, **changes):
    text = f"Forced Interrupt: When a boost card is turned faceup {during}, {effect}"
    return scene("support", text, commands, expect, encounter=encounter, **changes)


SCENES = [
    revealed("The villain activates against you.", "knight.damage=3", "pass"),
    revealed(
        "The villain attacks you with +2 ATK. That attack gains piercing.",
        "knight.damage=5",
        "pass",
        status=["tough"],
    ),
    revealed(
        "The villain schemes with +X SCH, where X is twice the villain's stage number.",
        "plot.threat=11",
        cards={"ogre": {"type_code": "villain", "health": 30, "scheme": 2, "stage": "II"}},
    ),
    revealed(
        "The villain attacks you. Do not give him a boost card for this activation.",
        "knight.damage=3",
        "pass",
        encounter=GALE,
    ),
    action(
        "The villain attacks the hero with the fewest hit points remaining.",
        "waiting=['p2']",
        pair=True,
        p2={"damage": 4},
    ),
    action(
        "Each minion engaged with a hero attacks that hero. Each player who was not attacked this"
        " way draws 1 card.",
        "p1.deck=8; p2.deck=7",
        "pass; p2 pass",
        pair=True,
        minions=["imp"],
    ),
    action(
        "Each minion activates against the player it is engaged with. If no minions activated "
        "this way, draw 1 card.",
        "knight.damage=1; p1.deck=8",
        "pass",
        minions=["imp"],
    ),
    action(
        "The villain schemes. If at least 2 threat was placed by this activation, draw 1 card.",
        "p1.deck=7",
    ),
    action(
        "The villain attacks you. If at least 4 damage was placed by this attack, draw 1 card. If"
        " damage is dealt this way, stun the villain.",
        "p1.deck=8; ogre.status=['stunned']",
        "pass",
    ),
    action(
        "Give the villain 1 facedown boost card.", "knight.damage=5", "end; pass", encounter=GALE
    ),
    action("Engage a minion.", "imp.player='p1'", pair=True, p2={"minions": ["imp"]}),
    action(
        "Deal Imp to the first player as a facedown encounter card.",
        "p1.facedown=1",
        minions=["imp"],
    ),
    action(
        "Put an Imp minion into play engaged with each player.",
        "p1.deck=8; p2.deck=7",
        encounter=["imp", "imp"],
        pair=True,
        cards={
            "imp": worded(
                "minion",
                "Forced Response: After Imp engages you, if you are Archer, draw 1 card.",
                health=3,
            )
        },
    ),
    action("Find your nemesis minion and reveal it.", "imp.zone='play'", aside=["imp"]),
    action(
        "Search the set-aside area for your nemesis side scheme and reveal it.",
        "siege.threat=2",
        aside=["siege"],
    ),
    action(
        "Discard 3 cards from the encounter deck. Take 1 damage for each boost icon discarded "
        "this way.",
        "knight.damage=4",
        encounter=GALE * 2,
    ),
    action(
        "Discard 3 cards from the encounter deck. Each time a minion is discarded this way, put "
        "that minion into play engaged with you.",
        "imp.zone='play'; troll.zone='play'",
        encounter=["imp", "troll"],
    ),
    action(
        "In player order, each player discards 1 card from the encounter deck and puts the first "
        "minion they discarded this way into play engaged with them.",
        "imp.player='p1'; troll.player='p2'",
        encounter=["imp", "troll"],
        pair=True,
    ),
    scene(
        "treachery",
        "When Revealed (Alter_Ego): Take 1 damage.\nWhen Revealed (Hero): Surge.",
        "end",
        "knight.damage=4",
        encounter=["hex"],
    ),
    boost(
        "This card gets +2 boost icons ([boost]) if this activation is an attack.",
        "knight.damage=5",
    ),
    boost("Reveal this card.\nWhen Revealed: Take 1 damage.", "knight.damage=4"),
    boost(
        'Resolve this card\'s "When Revealed" ability.\nWhen Revealed: Take 1 damage.',
        "knight.damage=4",
    ),
    boost(
        "If this attack defeats an ally, draw 1 card.", "p1.deck=7", "defend page", play=["page"]
    ),
    boost("If this attack is undefended, stun the activating enemy.", "ogre.status=['stunned']"),
    boost("Stun the defending character.", "knight.status=['stunned']", "defend hero"),
    boost("After this activation ends, remove this card from the game.", "gizmo.zone='removed'"),
    on_boost(
        "while the villain attacks",
        "cancel all boost icons on that card. Draw 1 card for each boost icon cancelled this way.",
        "end; pass",
        "knight.damage=3; p1.deck=6",
    ),
    on_boost(
        "during a scheme activation", "cancel its boost icons.", "end; pass", "knight.damage=5"
    ),
    on_boost(
        "during an attack",
        "cancel its boost ability.",
        "end; pass",
        "knight.damage=3",
        cards={"gale": worded("treachery", "Boost: Take 1 damage.")},
    ),
    scene(
        "minion",
        "When Defeated: The player who defeated this minion draws 1 card.",
        "end; p2 attack gizmo",
        "p1.deck=8; p2.deck=7",
        gizmo={"health": 1},
        pair=True,
    ),
]
