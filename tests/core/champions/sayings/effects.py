"""Effects, and the targets, amounts and conditions that they take."""

from tests.core.champions.scenes import action, revealed, scene

SIEGE = [{"card": "siege", "threat": 4}]
BOTH = ["imp", "troll"]

SCENES = [
    action(
        "Deal 1 damage to the villain and to each minion engaged with your hero.",
        "ogre.damage=1; imp.damage=1",
        minions=["imp"],
    ),
    action("Deal damage to the villain equal to your hero's THW.", "ogre.damage=2"),
    action(
        "Deal X damage to the villain, where X is 2 more than the amount of damage you have "
        "sustained.",
        "ogre.damage=5",
        damage=3,
    ),
    action(
        "Deal 1 damage to an enemy and discard the top 3 cards of your deck. For each printed "
        "[mental] "
        "resource discarded this way, deal 3 additional damage to that enemy.",
        "ogre.damage=0; ogre.status=[]; p1.deck=5",
        villain={"status": ["tough"]},
    ),
    action(
        "Deal 1 damage to the villain. If you are Knight, deal 2 additional damage.",
        "ogre.damage=3",
    ),
    action(
        "Move 3 damage from your identity to an enemy.", "ogre.damage=2; knight.damage=0", damage=2
    ),
    action(
        "Heal 2 damage from a friendly character. Deal 1 damage to the villain for each damage "
        "healed "
        "this way.",
        "knight.damage=0; ogre.damage=3",
        damage=1,
        villain={"damage": 2},
    ),
    action(
        "Remove 1 threat from a scheme. Then, remove 2 threat from a different scheme.",
        "siege.threat=3; plot.threat=3",
        "choose siege",
        side=SIEGE,
    ),
    action(
        "Remove all threat from a side scheme. Then, draw 1 card. Take 1 damage.",
        "p1.hand=[]; knight.damage=1",
    ),
    action(
        "Remove 1 threat from a scheme (from each scheme instead if there is a minion in play).",
        "siege.threat=3; plot.threat=4",
        side=SIEGE,
        minions=["imp"],
    ),
    action("Remove 1 threat from the scheme with the most threat.", "plot.threat=4", side=SIEGE),
    action(
        "Stun the minion with the lowest ATK.",
        "imp.status=['stunned']; troll.status=[]",
        minions=BOTH,
    ),
    action(
        "Give 2 minions a tough status card.",
        "imp.status=['tough']; troll.status=['tough']",
        minions=BOTH,
    ),
    action("Draw 1 card (draw 3 cards instead if Bog is not in play).", "p1.deck=5"),
    action(
        "Change your form. Then, draw up to your printed hand size.",
        "p1.form='alter_ego'; p1.deck=6",
    ),
    action("Ready each ally.", "page.exhausted=false", play=[{"card": "page", "exhausted": True}]),
    action(
        "Choose THW or ATK. Your hero gets +3 to the chosen power until the end of the phase.",
        "ogre.damage=5",
        "choose 2; attack villain",
    ),
    action(
        "Each character you control gets +1 ATK until the end of the round.",
        "ogre.damage=2",
        "play page pay spark rune; attack villain with page",
        hand=["page", "spark", "rune"],
    ),
    action(
        "Choose a player. Reduce the resource cost of the next card that player plays this phase "
        "by 2.",
        "refused=[3]; lamp.zone='play'",
        "choose p1; play lamp; play page",
        pair=True,
        hand=["lamp", "page"],
    ),
    action("Choose another player to draw 2 cards.", "p2.deck=6; p1.deck=8", pair=True),
    action(
        "Each other player takes 1 damage and draws 1 card.",
        "archer.damage=1; p2.deck=7; p1.deck=8",
        pair=True,
    ),
    action(
        "Look at the top 2 cards of your deck. Add 1 of them to your hand and discard the others.",
        "p1.hand=['rune']; spark.zone='discard'",
        "choose rune",
    ),
    action(
        "Search your deck and discard pile for an ally and add it to your hand, then shuffle your "
        "deck.",
        "page.zone='hand'",
        discard=["page"],
    ),
    action(
        "Search your deck for an ally and add it to your hand. Shuffle your deck.", "p1.hand=[]"
    ),
    action(
        "Return the topmost resource in your discard pile to your hand.",
        "p1.hand=['rune']",
        discard=["spark", "rune", "lamp"],
        deck=["pebble"],
    ),
    action(
        "Choose up to 2 different cards in your discard pile and shuffle them into your deck.",
        "refused=[1]; p1.deck=10",
        "choose rune rune; choose rune lamp",
        discard=["rune", "rune", "lamp"],
    ),
    action(
        "Discard the top 4 cards of your deck. Add each card with a printed [wild] resource "
        "discarded "
        "this way to your hand.",
        "p1.hand=['prism']",
    ),
    action(
        "Discard the top card of your deck. If that card's printed resource has:\n[energy] - Take "
        "1 damage."
        "\n[mental] - Stun the villain.\n[wild] - All of the above.",
        "knight.damage=1; ogre.status=['stunned']",
        deck=["prism", "pebble"],
    ),
    action(
        "Choose one: heal 1 damage from your hero, draw 2 cards, or confuse the villain.",
        "refused=[1]; ogre.status=['confused']",
        "choose 1; choose 3",
    ),
    action(
        "You may spend a [energy] resource to draw 2 cards.",
        "p1.deck=6",
        "choose yes pay spark",
        hand=["spark"],
    ),
    scene(
        "ally",
        "Action: Draw 1 card. At the end of the round, if Gizmo is still in play, return her to "
        "your hand.",
        "use gizmo; end; discard spark; pass",
        "gizmo.zone='hand'",
    ),
    action(
        "Discard each [mental] resource from your hand. If you discarded no cards this way, take "
        "2 damage.",
        "knight.damage=2; p1.hand=['prism']",
        hand=["prism"],
    ),
    action(
        "Discard 2 cards at random from your hand. Deal 1 damage to the villain for each "
        "different resource "
        "type discarded this way.",
        "ogre.damage=2; p1.hand=['prism']",
        hand=["spark", "rune", "prism"],
    ),
    action(
        "Each player discards the top 2 cards of their deck. For each printed [physical] resource "
        "a player "
        "discards this way, that player takes 2 damage.",
        "archer.damage=4; knight.damage=0",
        pair=True,
    ),
    action(
        "Shuffle each encounter card in the encounter discard pile into the encounter deck.",
        "imp.zone='deck'",
        encounter_discard=["imp"],
    ),
    scene(
        "support",
        "Action: Place a random card from your hand facedown here.\nAction: Return each facedown "
        "card here to its owner's hand.",
        "use gizmo; use gizmo 2; use gizmo 2",
        "refused=[2]; p1.hand=['spark']",
        hand=["spark"],
    ),
    revealed(
        "Assign X damage among heroes and allies. X is the amount of threat on Siege.",
        "knight.damage=3; page.damage=1",
        "choose hero hero page; choose hero",
        side=SIEGE,
        play=["page"],
    ),
    revealed(
        "Ogre heals 3 damage. If no damage was healed this way, this card gains surge.",
        "imp.zone='play'",
        encounter=["imp"],
    ),
    revealed(
        "You are stunned. If you are already stunned, take 3 damage.",
        "knight.damage=0; knight.status=['stunned']",
    ),
    revealed(
        "Stun your hero. If your hero already has a stunned status card, take 3 damage.",
        "knight.damage=3",
        status=["stunned"],
    ),
    revealed(
        "The villain attacks you. If a character is damaged by this attack, that character is "
        "confused. "
        "Place 1 threat on the main scheme for each damage dealt by this attack.",
        "knight.status=['confused']; plot.threat=7",
        "defend hero",
    ),
    revealed(
        "The villain schemes. Take 1 damage for each threat placed this way.",
        "knight.damage=4",
        encounter=["gale"],
    ),
    revealed(
        "Each minion attacks the hero it is engaged with. If no attacks were made this way, place "
        "2 "
        "acceleration tokens on the main scheme.",
        "acceleration=2",
    ),
    revealed(
        "Imp attacks your hero. If Imp did not attack, take 1[per_hero] damage.", "knight.damage=1"
    ),
    revealed(
        "Discard the top card of the encounter deck. Place X threat on the main scheme. X is the "
        "number "
        "of boost icons on the discarded card.",
        "plot.threat=7",
        encounter=["gale"],
    ),
    revealed(
        "Discard cards from the encounter deck until a [[Fiend]] minion is discarded. Put that "
        "minion "
        "into play engaged with the first player.",
        "troll.zone='discard'; imp.player='p1'",
        encounter=["troll", "imp"],
    ),
    revealed(
        "Search the encounter deck for the Siege side scheme and reveal it.",
        "siege.threat=2",
        encounter=["calm", "siege"],
    ),
    revealed(
        "Reveal your set-aside nemesis side scheme. Shuffle the rest of your set-aside nemesis "
        "set into "
        "the encounter deck. If your nemesis minion does not enter play this way, take 1 damage.",
        "siege.zone='play'; hex.zone='deck'; knight.damage=1",
        aside=["hex", "siege"],
    ),
    revealed("Either spend a [mental] resource or take 2 damage.", "knight.damage=2; round=2"),
    scene(
        "obligation",
        "You may flip to alter-ego form. Choose:\n• Exhaust Squire → remove Gizmo from the game."
        "\n• Take 1 damage. Discard this obligation.",
        "end; choose no",
        "knight.damage=1; gizmo.zone='discard'",
    ),
]
