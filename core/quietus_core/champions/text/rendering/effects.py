"""The words for effects, and for what constant and lasting effects grant."""

from typing import Any

from quietus_core.champions.text.rendering.templates import (
    SORTS,
    Template,
    each,
    fill,
    listing,
    sort,
)

_NOTHING = ["seq"]

EFFECTS: dict[str, Template] = {
    "seq": lambda *steps: each("effect", "; ", len(steps)) or "nothing more",
    "then": "only if that did something, {{{0:effect}}}",
    "if": lambda condition, yes, no: (
        "if {0:condition}, {{{1:effect}}}" + " else {{{2:effect}}}" * (no != _NOTHING)
    ),
    "later": "at the end of the {0}, {{{1:effect}}}",
    "options": lambda *options: (
        "choose one that is possible: " + each("effect", " OR ", len(options))
    ),
    "may": "optionally {0:effect}",
    "option": lambda label, costs, effect: (
        "{{" + "pay ({1:costs}) to " * bool(costs) + "{2:effect}}}"
    ),
    "as_player": "{0:target}, as the acting player: {{{1:effect}}}",
    "choose": "choose {0:target}, and {{{1:effect}}}",
    "by_hand": "stop, for the players to carry out the line by hand",
    "spend": "spend resources ({1:words})",
    "spend_x": lambda who, *icon: "spend X" + " {1}" * len(icon) + " resources, at least 1",
    "pay_for": "pay the printed cost of {0:target}",
    "generate": "generate resources ({1:words})",
    "generate_top": "generate the resources of the top card of your discard pile",
    "damage": "deal {1:amount} damage to {0:target}",
    "aim": "choose {0:target} as the target",
    "assign": "share {1:amount} damage out among {0:target}",
    "move_damage": "heal up to {1:amount} damage from {2:target} and deal as much to {0:target}",
    "heal": "heal {1:amount} damage from {0:target}",
    "place_threat": "place {1:amount} threat on {0:target}",
    "remove_threat": "remove {1:amount} threat from {0:target}",
    "accelerate": "give the main scheme {1:amount} acceleration token",
    "turn_over": "go on to side {1}",
    "status": "make {0:target} {1}",
    "exhaust": "exhaust {0:target}",
    "ready": "ready {0:target}",
    "add_counters": "put {1:amount} counter on {0:target}",
    "remove_counters": "remove {1:amount} counter from {0:target}",
    "flip": lambda who, *form: "change the form of {0:target}" + " to {1:word}" * len(form),
    "discount": "the next card played this phase by {0:target} costs {1:amount} less",
    "lasting": "until the end of the {2}, {0:target} {1:boons}",
    "note_power": "note {1:stat} as the chosen power",
    "note_icons": "note the printed resources of {0:target}",
    "specials": "resolve the Special ability of {0:target}, in any order",
    "draw": "{0:target} draws {1:amount}",
    "draw_up": lambda who, *printed: (
        "{0:target} draws up to" + " printed" * len(printed) + " hand size"
    ),
    "discard": "discard {0:target}",
    "mill": "discard the top {1:amount} of the deck of {0:target}",
    "mill_until": "discard from the deck of {0:target} until any {1:group} is discarded",
    "look": "look at the top {1:amount} of the deck of {0:target}",
    "search": "search for {0:target}",
    "to_hand": "put {0:target} into its owner's hand",
    "shuffle": "shuffle the deck of {0:target}",
    "shuffle_in": "shuffle {0:target} into its owner's deck",
    "remove": "remove {0:target} from the game",
    "tuck": "put {0:target} face down under this card",
    "put_into_play": lambda card, *who: "put {0:target} into play" + " with {1:target}" * len(who),
    "facedown_minion": "put the top {1:amount} of the deck of {0:target} into play face down, "
    "engaged with them, as {2:name} minions",
    "attacks": lambda enemy, *whom: (
        "{0:target} attacks " + ("{1:target}" if whom else "its engaged player, or the acting one")
    ),
    "schemes": "{0:target} schemes",
    "also_attack": "the same attack is also resolved against {0:target}",
    "boost": "give {0:target} {1:amount} more boost card for this activation",
    "attack_gains": lambda who, *words: "the attack gains " + each("word", " and ", len(words), 1),
    "surge": "this card gains surge",
    "reveal": "reveal {0:target}",
    "reveal_top": "{0:target} reveals the top card of the encounter deck",
    "deal_encounter": "deal {1:amount} face-down encounter card to {0:target}",
    "replace": "the trigger does not happen",
    "prevent_damage": "prevent {1:amount} of the damage",
    "prevent_threat": "prevent {1:amount} of the threat",
    "reduce_threat": "the threat placed is {1:amount} less",
    "absorb": "put the damage on {0:target}",
    "cancel_revealed": "cancel the card's When Revealed effects",
    "cancel_card": "cancel all of the card's effects",
    "cancel_attack": "cancel the attack",
}

_GRANTED = {
    "immune": "cannot take damage",
    "locked": "cannot have threat removed",
    "final_stage": "loses the game for the players when it is completed",
    "must_defend": "must be defended against by its engaged player",
}
_PLAIN_KEYWORDS = {"guard", "patrol", "ranged", "piercing", "overkill", "quickstrike", "toughness"}
_PLAIN_KEYWORDS |= {"stalwart", "steady", "peril", "permanent", "restricted", "setup", "surge"}
_PLAIN_KEYWORDS |= {"villainous"}


def _boon(boon: list[Any]) -> str:
    key, amount = boon
    match amount:
        case ["either", condition, inner, 0]:
            return fill("{0:boon} while {1:condition}", [key, inner], condition)
    if key.startswith("trait "):
        return fill("gains the {0:name} trait", key[6:])
    if key in _GRANTED:
        return _GRANTED[key]
    if key in _PLAIN_KEYWORDS and amount == 1:
        return f"gains {key}"
    if key.startswith("base "):
        return fill("has {0:stat} {1:amount}", key, amount)
    return fill("gets +{1:amount} {0:stat}", key, amount).replace("+-", "-", 1)


sort("effect", EFFECTS)
SORTS["boon"] = _boon
SORTS["boons"] = listing("boon", " and ")
SORTS["costs"] = listing("effect", " and ")
