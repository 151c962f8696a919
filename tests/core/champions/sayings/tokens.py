"""Effects on damage, threat, statuses and counters, and on where a card is."""

from tests.core.champions.scenes import action, scene, worded

HURT = [{"card": "page", "damage": 2}]
SIEGE = [{"card": "siege", "threat": 2}]
TWO_KINDS = (
    "Uses (2 oil counters).\nAction: Place 3 wax counters here.\nAction: Remove 2 oil counters "
    "from here."
)
TURNING = {
    "gizmo_b": worded("environment", "This card enters play with 2 wax counters.", name="Gadget"),
    "brute": worded("villain", "When Revealed: Take 1 damage.", health=30, back_link="ogre"),
}

SCENES = [
    scene(
        "support",
        TWO_KINDS,
        "play gizmo; use gizmo; use gizmo 2",
        "gizmo.zone='discard'",
        hand=["gizmo"],
    ),
    scene(
        "support",
        "Action: Place 3 wax counters here.\nAction: Remove 1 oil counter from here → draw 1 card.",
        "use gizmo; use gizmo 2",
        "refused=[1]; gizmo.counters=3",
    ),
    scene(
        "support",
        "Action: Remove each oil counter from here → draw 1 card for each oil counter removed "
        "this way.",
        "use gizmo",
        "p1.deck=5",
        play=[{"card": "gizmo", "counters": 3}],
    ),
    scene(
        "support",
        "Action: Move each oil counter here to your identity.",
        "use gizmo",
        "knight.counters=3; gizmo.counters=0",
        play=[{"card": "gizmo", "counters": 3}],
    ),
    action(
        "Take 4 indirect damage.",
        "page.zone='discard'; knight.damage=3",
        "choose page page page page",
        play=HURT,
    ),
    action(
        "Deal two indirect damage to each player.", "knight.damage=2; archer.damage=2", pair=True
    ),
    action(
        "Heal a total of 3 damage from among characters you control.",
        "page.damage=0; knight.damage=3",
        "choose page page hero",
        play=HURT,
        damage=4,
    ),
    action(
        "Remove a total of 4 threat from among schemes.",
        "plot.threat=3; siege.zone='discard'",
        "choose siege siege siege siege",
        side=SIEGE,
    ),
    action(
        "Move 1 threat from the main scheme to a side scheme.",
        "plot.threat=4; siege.threat=3",
        side=SIEGE,
    ),
    action(
        "Deal 2 damage to Bog. Place 1 threat on Bog.", "bog.damage=2; bog.threat=1", side=["bog"]
    ),
    scene(
        "event",
        "Action (thwart): Remove 1 threat from a scheme. If you are in hero form, this thwart "
        "removes 2 additional threat.",
        "play gizmo",
        "plot.threat=2",
    ),
    scene(
        "event",
        "Action (thwart): Remove 1 threat from the main scheme. This thwart ignores the crisis "
        "icon.",
        "play gizmo",
        "plot.threat=4",
        side=SIEGE,
        cards={"siege": {"type_code": "side_scheme", "scheme_crisis": 1}},
    ),
    scene(
        "support",
        "Forced Interrupt: When you would be defeated, instead set your hit point dial to 3.",
        "end; pass",
        "knight.damage=7",
        damage=9,
    ),
    action(
        "Defeat a non-[[Fiend]] minion.",
        "troll.zone='discard'; imp.zone='play'",
        minions=["imp", "troll"],
    ),
    action("The players win the game.", "outcome='won'"),
    action(
        "Stun and confuse a minion.",
        "imp.status=['stunned', 'confused']; troll.status=[]",
        "choose imp",
        minions=["imp", "troll"],
    ),
    action("Give the villain 1 tough status card.", "ogre.status=['tough']"),
    action(
        "Discard each stunned and confused status card from your identity.",
        "knight.status=['tough']",
        status=["stunned", "confused", "tough"],
    ),
    scene(
        "environment",
        "Action: Flip this card and the villain.",
        "use gizmo",
        "gizmo_b.counters=2; knight.damage=1",
        gizmo={"back_link": "gizmo_b"},
        cards=TURNING,
    ),
    action(
        "Reduce the cost of the next ally played this phase by 2.",
        "refused=[1, 3]",
        "play lamp; play page; play page",
        hand=["gizmo", "lamp", "page", "page"],
    ),
    action(
        "Place 1 card from your discard pile on the top of your deck, then draw 1 card.",
        "p1.hand=['lamp']",
        discard=["lamp"],
    ),
    action(
        "Discard your hand. Shuffle your discard pile into your deck.",
        "p1.deck=10",
        hand=["gizmo", "lamp", "page"],
    ),
    action(
        "Set Imp aside. Add Troll to the victory display.",
        "imp.zone='aside'; troll.zone='victory'",
        minions=["imp", "troll"],
    ),
    action("Attach Lamp to an ally.", "lamp.zone='play'", discard=["lamp"], play=["page"]),
    action(
        "Search the top 2 cards of your deck for a card with a printed [mental] resource and draw"
        " it.",
        "p1.hand=['rune']",
    ),
    action(
        "Search your deck, hand, and set-aside area for a copy of Page and put it into play.",
        "page.zone='play'",
        aside=["page"],
    ),
    action(
        "Put an ally into play from your hand with printed cost of 2 or less.",
        "page.zone='play'",
        hand=["gizmo", "page"],
    ),
    action(
        "Look at the top card of your deck. If that card is a resource, draw it.",
        "p1.hand=['spark']",
    ),
]
