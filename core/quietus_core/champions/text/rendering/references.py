"""The words for targets, groups, amounts and conditions."""

from typing import Any

from quietus_core.champions.text.rendering.templates import (
    SORTS,
    Template,
    each,
    fill,
    listing,
    sort,
)
from quietus_core.champions.text.rewriting import ANY_NUMBER

_WORDS = {"alter_ego": "alter-ego", "discard": "discard pile", "aside": "set-aside cards"}
_STATS = {"attack": "ATK", "thwart": "THW", "defense": "DEF", "recover": "REC", "scheme": "SCH"}
_STATS |= {"health": "hit points", "threat": "threat limit", "chosen": "to the chosen power"}
_STATS |= {"escalation_threat": "threat each round", "base_threat": "starting threat"}
_DONE = {
    "exhaust": "exhausted",
    "ready": "readied",
    "victims": "attacked",
    "entered": "put into play",
}
_STATS |= {"attack_cost": "consequential damage after attacking", "used": "to the power being used"}
_STATS |= {"thwart_cost": "consequential damage after thwarting"}


def _pick(group: Any, least: Any, most: Any) -> str:
    if most == ANY_NUMBER:
        return "{1} or more chosen {0:group}"
    return "{1:amount} chosen {0:group}" if least == most else "{1} to {2:amount} chosen {0:group}"


def _several(name: str, joint: str, before: str = "", after: str = "") -> Template:
    return lambda *parts: before + each(name, joint, len(parts)) + after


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
    "both": _several("target", " and "),
    "alter_ego_of": "the alter-ego of {0:target} (only in alter-ego form)",
    "defeater": "the player who defeated it",
    "controller": "the player who holds {0:target}",
    "defender": "the defending {0:word}",
    "grantee": "it",
    "selected": "the one so chosen",
    "engaged_one": "the player that it is engaged with",
    "bottommost": "the bottommost {0:group}",
    "earliest": "the first {0:group}",
    "first_player": "the first player",
    "engaged_player": "the player engaged with this (or with its host)",
    "engaged_hero": "the hero that it is engaged with",
    "attacked": "the attacked {0:word}",
    "attacker": "the attacking {0:word}",
    "last_discarded": "the card last discarded",
    "aimed": "the target chosen before",
    "top_of": "the top {1:amount} of the deck of {0:target}",
    "anything": "anything",
    "pick": _pick,
    "each": "each {0:group}",
    "random": "{1:amount} random {0:group}",
    "topmost": "the topmost {0:group}",
}

QUALIFIERS: dict[str, Template] = {
    "with_trait": _several("name", " or ", "with the ", " trait"),
    "with_icon": _several("word", " or ", "with a printed ", " resource"),
    "with_keyword": _several("word", " or ", "with "),
    "titled": _several("name", " or ", "named "),
    "called": "named {0:name}, or of that hero's set",
    "akin": "sharing a trait with {0:target}",
    "of_aspect": "of the {0} aspect",
    "of_form": "in {0:word} form",
    "identity_specific": "of an identity's own set",
    "of_a_nemesis": "of a nemesis set",
    "nemesis_of": "the nemesis of {0:target}",
    "with_status": "{0}",
    "exhausted": "exhausted",
    "wounded": "damaged",
    "unique": "unique",
    "permanent": "permanent",
    "other_player": "other than you",
    "another": "other than this card and those already spoken of",
    "lacking": "not {0:qualifier}",
    "among": _several("group", " or ", "any "),
    "done": lambda what: f"{_DONE.get(what, what)} by this ability",
    "measuring_at_least": "with {0:measure} of at least {1:amount}",
    "measuring_at_most": "with {0:measure} of at most {1:amount}",
    "engaging": "engaged with {0:target}",
    "controlling": "controlling {0:target}",
    "attached_to": "attached to {0:target}",
    "bearing": "with {0:target} attached",
    "in_victory": "in the victory display",
    "elsewhere": "set aside, or in a deck or a discard pile",
    "anywhere": "in play, or else set aside, or in a deck or a discard pile",
    "friendly": "that a player controls",
    "encounter_card": "that no player controls",
    "different": "not yet chosen, with different names",
    "unpicked": "not yet chosen",
    "held_by": "in the play area of {0:target}",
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
    "damage_measure": "damage",
    "cost_measure": "printed cost",
    "stage_measure": "stage number",
}

AMOUNTS: dict[str, Template] = {
    "per_player": "{0} per player",
    "times": lambda a, b: "-{1:amount}" if a == -1 else "({0:amount} × {1:amount})",
    "sum": "({0:amount} + {1:amount})",
    "least": "({0:amount}, at most {1:amount})",
    "either": "({1:amount} if {0:condition}, else {2:amount})",
    "all": "all",
    "half": "half of {0:amount}, rounded {1},",
    "player_count": "the number of players",
    "acceleration": "the acceleration tokens",
    "trigger_amount": "as much as the trigger's amount",
    "statuses_on": "the {0:or} statuses on {1:target}",
    "icons_on": lambda card, *icon: "the printed" + " {1}" * len(icon) + " resources on {0:target}",
    "types_paid": "the types of resource that paid for it",
    "icons_cancelled": "the boost icons that this cancelled",
    "counters_spent": "the counters that this removed",
    "threat_removed": "the threat that this removed",
    "damage_taken": "the damage that this caused to be taken",
    "damage_excess": "the damage beyond what defeated the target",
    "damage_prevented": "the damage that this prevented",
    "x": "X (the resources spent)",
    "pending": "the amount about to be dealt or placed",
    "number_of": "the number of {0:group}",
    "measured": "the {1:measure} of {0:target}",
    "tokens_on": "the {0} on {1:target}",
    "sustained": "the damage on {0:target}",
    "boost_icons": "the boost icons on {0:target}",
    "icons_discarded": lambda *icon: "the" + " {0}" * len(icon) + " resources on those discarded",
    "own_icons_discarded": "the {0} resources on the acting player's cards discarded",
    "types_discarded": "the types of resource on the cards discarded",
    "threat_placed": "the threat that this placed",
    "damage_dealt": "the damage that this dealt",
    "damage_healed": "the damage that this healed",
}

CONDITIONS: dict[str, Template] = {
    "not": "it is not so that {0:condition}",
    "unspoken": "{0:condition}",
    "all_hold": lambda *parts: each("condition", " and ", len(parts)) or "always",
    "any_holds": _several("condition", " or "),
    "is_so": "{0:target} is {1:qualifier}",
    "busy": lambda card, kind, basic, against: (
        "{0:target} is making a" + " basic" * basic + " {1} against {3:target}"
    ),
    "is_first": "{0:target} is the first player",
    "expert": "the game is in expert mode",
    "in_phase": "it is the {0} phase",
    "failed": "the effect before did nothing",
    "activation_is": "the activation is to {0}",
    "buying": "paying for any {0:group}",
    "against": "it concerns {0:target}",
    "has_played": "you have played any {0:group} this {1}",
    "first_played": "this is the first card that you have played this {0}",
    "was_defeated": "this defeated {0:target}",
    "was_cleared": "this removed the last threat from {0:target}",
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
    "paid_only": "this was paid for with only {0} (or wild) resources",
    "final_step": "this is the last Special of the sequence",
    "shows_icon": "the noted card has a printed {0:or} resource",
    "none_healed": "this healed no damage",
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
