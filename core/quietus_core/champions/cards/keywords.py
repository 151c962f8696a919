"""What each keyword, status and icon means, in the words that a client shows."""

KEYWORDS = {
    "guard": "While it is engaged with you, you and your allies cannot attack the villain.",
    "patrol": "While it is engaged with you, you and your allies cannot thwart the main scheme.",
    "retaliate": "If it survives an attack, it deals this much damage to the attacker.",
    "ranged": "Its attacks ignore retaliate.",
    "piercing": "Its attacks strip tough before they deal damage.",
    "overkill": "Damage left over from a defeated minion goes to the villain, and from a defeated "
    "ally to its player.",
    "quickstrike": "It attacks a hero as soon as it engages them.",
    "toughness": "It enters play tough.",
    "stalwart": "It cannot be stunned or confused.",
    "steady": "It takes two stuns to stun it, and two confusions to confuse it.",
    "incite": "When it is revealed, this much threat goes on the main scheme.",
    "hinder": "It enters play with this much more threat.",
    "uses": "It enters play with this many counters, and is discarded when they are gone.",
    "peril": "While it resolves, only the player who revealed it may use abilities.",
    "permanent": "It starts in play, and only cards of its own set can get rid of it.",
    "restricted": "You may have two restricted cards in play.",
    "setup": "It starts the game in play.",
    "surge": "After it resolves, its player reveals another encounter card.",
    "temporary": "It is discarded at the end of the round.",
    "assault": "A basic thwart against it uses ATK in place of THW.",
    "vulnerable": "It is discarded when it is stunned or confused.",
    "victory": "When it is defeated, it goes to the victory display and not to a discard pile.",
    "villainous": "It gets a boost card when it attacks or schemes.",
}

STATUSES = {
    "stunned": "Its next attack does nothing but remove this status.",
    "confused": "Its next thwart or scheme does nothing but remove this status.",
    "tough": "The next damage that it would take is prevented, and this status goes.",
}

ICONS = {
    "acceleration": "1 more threat goes on the main scheme in each villain phase.",
    "crisis": "No threat can be removed from the main scheme.",
    "hazard": "1 more encounter card is dealt in each villain phase.",
    "amplify": "Each boost card counts 1 more.",
    "boost": "Turned up as a boost card, it adds this much to the attack or scheme.",
}
