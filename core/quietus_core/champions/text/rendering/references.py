"""The words for targets, groups, amounts and conditions."""

from typing import Any

from quietus_core.champions.text.rendering.templates import SORTS, Template, fill, listing, sort

_WORDS = {"alter_ego": "alter-ego", "discard": "discard pile", "aside": "set-aside cards"}
_STATS = {"attack": "ATK", "thwart": "THW", "defense": "DEF", "recover": "REC", "scheme": "SCH"}
_STATS |= {"health": "hit points", "threat": "threat limit", "chosen": "to the chosen power"}
_STATS |= {"escalation_threat": "threat each round", "base_threat": "starting threat"}


def _pick(group: Any, least: Any, most: Any) -> str:
    return "{1:amount} chosen {0:group}" if least == most else "{1} to {2:amount} chosen {0:group}"


TARGETS: dict[str, Template] = {
    "this": "this card",
    "you": "you",
    "actor": "the acting player",
    "them": "them (the acting player, or the cards last mentioned)",
    "it": "it (the card last mentioned)",
    "that": "that {0:word}",
    "villain": "the villain",
    "main": "the main scheme",
    "encounter": "the encounter side",
    "host": "the card that this is attached to",
    "named": lambda name, noun: "the {1:word} in play named {0:name}",
    "hero_of": "the hero of {0:target} (only in hero form)",
    "both": "{0:target} and {1:target}",
    "first_player": "the first player",
    "engaged_player": "the player engaged with this (or with its host)",
    "engaged_hero": "the hero that it is engaged with",
    "attacked": "the attacked {0:word}",
    "attacker": "the attacking {0:word}",
    "last_discarded": "the card last discarded",
    "aimed": "the target chosen before",
    "anything": "anything",
    "pick": _pick,
    "each": "each {0:group}",
    "random": "{1:amount} random {0:group}",
    "topmost": "the topmost {0:group}",
}

QUALIFIERS: dict[str, Template] = {
    "with_trait": "with the {0:name} trait",
    "with_icon": "with a printed {0} resource",
    "titled": "named {0:name}",
    "friendly": "that a player controls",
    "encounter_card": "that no player controls",
    "different": "not yet chosen, with different names",
    "other": "other than this card",
    "facedown": "face down",
    "controlled_by": "controlled by {0:target}",
    "engaged_with": "engaged with {0:target}",
    "in_play": "in play",
    "in": "in the {1:words} of {0:target}",
    "discarded": "discarded by this ability",
    "seen": "looked at and still in the deck",
    "tucked": "face down under this card",
    "ranked": "with the {0} {1:measure}",
    "without": "with no other {0:name} attached",
}

MEASURES: dict[str, Template] = {
    "current_measure": "{0:stat}",
    "printed_measure": "printed {0:stat}",
    "remaining_measure": "remaining hit points",
    "threat_measure": "threat",
}

AMOUNTS: dict[str, Template] = {
    "per_player": "{0} per player",
    "times": lambda a, b: "-{1:amount}" if a == -1 else "({0:amount} × {1:amount})",
    "sum": "({0:amount} + {1:amount})",
    "least": "({0:amount}, at most {1:amount})",
    "either": "({1:amount} if {0:condition}, else {2:amount})",
    "all": "all",
    "x": "X (the resources spent)",
    "pending": "the amount about to be dealt or placed",
    "number_of": "the number of {0:group}",
    "measured": "the {1:measure} of {0:target}",
    "tokens_on": "the {0} on {1:target}",
    "sustained": "the damage on {0:target}",
    "boost_icons": "the boost icons on {0:target}",
    "icons_discarded": "the {0} resources on the cards discarded",
    "own_icons_discarded": "the {0} resources on the acting player's cards discarded",
    "types_discarded": "the types of resource on the cards discarded",
    "threat_placed": "the threat that this placed",
    "damage_dealt": "the damage that this dealt",
    "damage_healed": "the damage that this healed",
}

CONDITIONS: dict[str, Template] = {
    "has_trait": "{0:target} has the {1:name} trait",
    "is_named": "{0:target} is {1:name}",
    "in_form": "{0:target} is in {1:word} form",
    "present": "{0:target} is in play",
    "absent": "{0:target} is not in play",
    "some": "there is any {0:group}",
    "none": "there is no {0:group}",
    "at_least": "{1:amount} is at least {0:amount}",
    "controls": "{0:target} controls {1:target}",
    "has_status": lambda *parts: (
        "{0:target} was {2} before this ability" if len(parts) > 2 else "{0:target} is {1}"
    ),
    "paid_with": "this was paid for with a {0} (or wild) resource",
    "final_step": "this is the last Special of the sequence",
    "shows_icon": "the noted card has a printed {0:or} resource",
    "none_healed": "this healed no damage",
    "none_discarded": "this discarded no card",
    "no_attack": "this caused no attack",
    "did_not_attack": "this did not make {0:target} attack",
    "none_entered": "this put no {0:word} into play",
    "was_damaged": "{0:target} took damage from the attack",
    "was_dealt": lambda *to: "the attack dealt damage" + " to {0:target}" * len(to),
    "undefended": "{0:target} is making an attack with no defender",
    "defended_by": "the defender would be any {0:group}",
    "harmed_by": "the damage comes from any {0:group}",
}


def _group(node: Any) -> str:
    nouns = SORTS["or"](node[1])
    return f"{nouns} [{SORTS['qualifiers'](node[2])}]" if node[2] else nouns


def _stat(key: str) -> str:
    return fill("base {0:stat}", key[5:]) if key.startswith("base ") else _STATS.get(key, key)


sort("target", TARGETS)
sort("qualifier", QUALIFIERS)
sort("measure", MEASURES)
sort("amount", AMOUNTS)
sort("condition", CONDITIONS)
SORTS["word"] = lambda word: _WORDS.get(word, word.replace("_", " "))
SORTS["name"] = lambda name: f"“{name}”"
SORTS["stat"] = lambda key: _stat(key).replace("_", " ")
SORTS["group"] = _group
SORTS["words"] = listing("word", " and ")
SORTS["or"] = listing("word", " or ")
SORTS["qualifiers"] = listing("qualifier", "; ")
