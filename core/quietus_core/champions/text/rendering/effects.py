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


def _activation(verb: str) -> Template:
    def template(enemy: Any, whom: Any, *rider: Any) -> str:
        against = "{1:target}" if whom else "its engaged player, or else the acting player"
        return f"{{0:target}} {verb} {against}" + ", and as that starts {{{2:effect}}}" * len(rider)

    return template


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
    "generate_printed": "generate the printed resources of {0:target}",
    "only_for": "{1:effect}, only to pay for any {0:group}",
    "provided": "(none; but only if {0:condition})",
    "waiving": "(none; it ignores {0:words}: {1:condition})",
    "repeat": "{0:amount} times, {{{1:effect}}}",
    "each_card": "for {0:target}, {{{1:effect}}}",
    "with_chosen": "choose {0:target}, and {1:effect}",
    "afresh": "(counting only this player's discards)",
    "in_its_place": "{0:effect}, and so it is not discarded",
    "damage": lambda card, amount, *taken: (
        "{0:target} takes {1:amount} damage, all of it"
        if taken
        else "deal {1:amount} damage to {0:target}"
    ),
    "indirect": "{0:target} shares {1:amount} damage out among characters that they control",
    "share_healing": "share {1:amount} healing out among {0:target}",
    "share_thwarting": "share the removal of {1:amount} threat out among {0:target}",
    "aim_thwart": "choose {0:target} as the target",
    "more_damage": "the attack or event deals {1:amount} more damage",
    "more_removed": "the thwart or event removes {1:amount} more threat",
    "set_health": "leave {0:target} with {1:amount} hit points",
    "defeat": "defeat {0:target}",
    "move_threat": "move {1:amount} threat from {2:target} to {0:target}",
    "move_counters": "move {1:amount} {3} from {2:target} to {0:target}",
    "lose": "the players lose",
    "win": "the players win",
    "cure": "take {1:amount} {2:or} status from {0:target}",
    "flip_card": "turn {0:target} over",
    "resolve_revealed": "resolve the When Revealed ability of {0:target}",
    "to_deck": "put {0:target} on the {1} of its owner's deck",
    "set_aside": "set {0:target} aside",
    "to_victory": "put {0:target} in the victory display",
    "attach": "attach {0:target} to {1:target}",
    "find": "find {0:target}",
    "engage": lambda card, *who: (
        "{0:target} engages " + ("{1:target}" if who else "the acting player")
    ),
    "keep_boost": "give {0:target} {1:amount} boost card, for this activation or else its next",
    "no_boost": "{0:target} gets no boost card for the activation",
    "more_boost": "{0:target} adds {1:amount} more to the boost",
    "deal_card": "deal {0:target} to {1:target} as a face-down encounter card",
    "cancel_icons": "cancel the boost card's icons",
    "cancel_boost": "cancel the boost card's Boost ability",
    "aim": "choose {0:target} as the target",
    "assign": "share {1:amount} damage out among {0:target}",
    "move_damage": "heal up to {1:amount} damage from {2:target} and deal as much to {0:target}",
    "heal": "heal {1:amount} damage from {0:target}",
    "place_threat": "place {1:amount} threat on {0:target}",
    "remove_threat": "remove {1:amount} threat from {0:target}",
    "accelerate": "give the main scheme {1:amount} acceleration token",
    "advance": lambda who, *stage: "advance to " + ("stage {1}" if stage else "the next stage"),
    "turn_over": "go on to side {1}",
    "status": "make {0:target} {1}",
    "exhaust": "exhaust {0:target}",
    "ready": "ready {0:target}",
    "add_counters": "put {1:amount} {2} on {0:target}",
    "remove_counters": "remove {1:amount} {2} from {0:target}",
    "flip": lambda who, *form: "change the form of {0:target}" + " to {1:word}" * len(form),
    "discount": lambda who, *rest: (
        "the next {2:group} played this {3} by "
        + ("anyone" if who[0] == "each" else "{0:target}")
        + " costs {1:amount} less"
    ),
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
    "attacks": _activation("attacks"),
    "schemes": _activation("schemes against"),
    "activates": _activation("attacks (a hero) or schemes against (an alter-ego)"),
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
    "cancel_attack": "cancel the activation",
}

_GRANTED = {
    "doubled": "generates double its resources",
    "uncounted": "does not count against the ally limit",
    "blank": "has a blank text box, but for its traits",
    "immune": "cannot take damage",
    "locked": "cannot have threat removed",
    "final_stage": "loses the game for the players when it is completed",
    "must_defend": "must be defended against by its engaged player",
}
_PLAIN_KEYWORDS = {"guard", "patrol", "ranged", "piercing", "overkill", "quickstrike", "toughness"}
_PLAIN_KEYWORDS |= {"stalwart", "steady", "peril", "permanent", "restricted", "setup", "surge"}
_PLAIN_KEYWORDS |= {"villainous", "temporary", "assault", "vulnerable"}


def _boon(boon: list[Any]) -> str:
    key, amount = boon
    match amount:
        case ["either", condition, inner, 0]:
            return fill("{0:boon} while {1:condition}", [key, inner], condition)
    if key.startswith("trait "):
        return fill("gains the {0:name} trait", key[6:])
    if key.startswith(("cannot ", "ignores ", "loses ")):
        return fill("{0:word}", key)
    if key.startswith("attacks "):
        return f"has {key[8:]} on every attack"
    if key == "discount":
        return fill("pays {0:amount} less", amount)
    if key == "armour":
        return fill("takes {0:amount} less damage from each attack", amount)
    if key == "frailty":
        return fill("takes {0:amount} more damage from each attack", amount)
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
