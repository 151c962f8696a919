"""The words for a whole face: its keywords, conditions of play, constants and abilities."""

import re

from quietus_core.champions.cards.face import Ability, Face, Node
from quietus_core.champions.cards.keywords import KEYWORDS
from quietus_core.champions.text.rendering import effects, references
from quietus_core.champions.text.rendering.templates import fill

PARTS = (effects, references)
"""The modules that define wordings."""

RULES = {
    "attach": "It is attached to {0:target}.",
    "max_per_deck": "A deck may hold {0}.",
    "max_per_player": "A player may have {0} in play.",
    "max_per_host": "A card may have {0} attached.",
    "form_only": "It can be played only in {0:word} form.",
    "spent_in": "It can be spent only in {0:word} form.",
    "paid_in": "Its cost must be paid in {0} (or wild) resources.",
    "any_control": "It can be played under any player's control.",
    "nemesis": "It is its set's nemesis minion.",
    "only_if": "It can be played only if {0:condition}.",
    "give_to": "It goes to the player of {0:name}.",
    "starts_with": "It enters play with {0:amount} counters.",
    "counter_kind": "The counters that it starts with are {0}.",
    "max_kind_per_player": "A player may have {0[0]} {0[1]:group} in play.",
    "max_kind_per_host": "A card may have {0[0]} {0[1]:group} attached.",
    "max_per_period": "The table may play {0[0]} each {0[1]}.",
    "requirement": "Its payment must include {0:words}.",
    "team_up": "It can be played only if {0:words} are both friendly characters in play.",
    "modular": "Set-up is as usual. Recommended modular set: {0:name}.",
    "x_is": "X is {0:amount}.",
}
_KINDS = {
    "action": "Action",
    "resource": "While paying",
    "interrupt": "Just before",
    "response": "After",
    "revealed": "When this is revealed",
    "defeated": "When this is defeated",
    "boost": "When this is turned up as a boost card",
    "setup": "At set-up",
    "completed": "When this is completed",
    "unattached": "When there is nothing to attach this to",
    "watch": "At any moment",
    "spent": "When you spend this",
    "left": "When this leaves play",
    "special": "When another card resolves this Special",
}
HAPPENINGS = {
    "would_attack": "{0:target} would attack {1:target}",
    "attack": "{0:target} attacks {1:target}",
    "thwart": "{0:target} thwarts {1:target}",
    "scheme": "{0:target} schemes against {1:target}",
    "would_thwart": "{0:target} would thwart {1:target}",
    "would_scheme": "{0:target} would scheme against {1:target}",
    "defend": "{0:target} defends against {1:target}",
    "would_complete": "{0:target} is completed",
    "boost": "a boost card is turned up for {1:target}",
    "cleared": "the last threat is removed from {0:target}",
    "status_lost": "{0:target} loses a status",
    "status_gained": "{0:target} gains a status",
    "step_one": "step one of the villain phase",
    "phase_begins": "a phase begins",
    "phase_ends": "a phase ends",
    "turn_begins": "the turn of {0:target} begins",
    "turn_ends": "the turn of {0:target} ends",
    "would_deal": "damage is dealt to {0:target}",
    "damage": "{0:target} takes damage",
    "would_defeat": "{0:target} would be defeated",
    "defeated": "{0:target} is defeated",
    "defeats": "{0:target} defeats {1:target}",
    "would_threat": "threat is placed on {0:target}",
    "threat": "threat is placed on {0:target}",
    "reveal": "{0:target} is revealed by {1:target}",
    "enter": "{0:target} enters play",
    "leave": "{0:target} leaves play",
    "engage": "{0:target} engages {1:target}",
    "play": "{0:target} plays {1:target}",
    "flip": "{0:target} changes form",
    "recover": "{0:target} recovers",
}
_FLAGS = {
    "": "",
    "struck": "",
    "defeated": ", defeating it",
    "damaged": ", damaging it",
    "cleared": ", removing its last threat",
    "undefended": ", with no defender",
    "unharmed": ", taking no damage",
    "in_attack": ", in an attack",
    "in_scheme": ", in a scheme",
    "basic": ", as a basic power",
    "attack": ", from an attack",
    "from_deck": ", from the encounter deck",
    "step_one": ", in step one of the villain phase",
    "consequential": ", as consequential damage",
    "hero": ", to hero",
    "alter_ego": ", to alter-ego",
}
_YOURS = re.compile(r"the ((?:hand|deck|discard pile|hero|turn|set-aside cards| and )+) of you\b")
_AFTER_YOU = re.compile(r"(?<=\byou )(?<!with you )(?<!of you )(?!as\b)[a-z]+s\b")


def render(face: Face) -> list[str]:
    """A sentence for each thing that the face does. Braces group steps, and brackets qualify."""
    keywords = [_keyword(face, word) for word in face.numbers if word in KEYWORDS]
    said = [
        *([f"Keywords: {', '.join(keywords)}."] if keywords else []),
        *(fill(RULES[rule], part) for rule, part in face.rules.items()),
        *(fill("Constantly: {0:target} {1:boon}.", each[0], each[1:]) for each in face.grants),
        *map(_ability, face.abilities),
    ]
    unread = (f"Not understood: {line}" for line, _ in face.unread)
    return [*map(_smoothed, said), *unread]


def _smoothed(line: str) -> str:
    line = _YOURS.sub(r"your \1", line).replace(" 's", "'s").replace("(1 × ", "(")
    return _AFTER_YOU.sub(_agreeing, line)


def _agreeing(verb: re.Match[str]) -> str:
    return {"is": "are", "has": "have", "was": "were"}.get(verb[0], verb[0][:-1])


def _keyword(face: Face, word: str) -> str:
    counted = word in ("retaliate", "incite", "hinder", "uses", "victory")
    return word + f" {face.numbers[word]}" * counted + " per player" * (word in face.scaled)


def _ability(ability: Ability) -> str:
    when = " ".join([_KINDS[ability.kind], " or ".join(map(_happening, ability.trigger))]).strip()
    terms = ["forced" if ability.forced else "optional"]
    terms += [fill("only in {0:word} form", ability.form)] if ability.form else []
    terms += [f"counts as your identity's {tag}" for tag in ability.tags]
    terms += [f"once per {ability.limit}"] if ability.limit else []
    costs = fill(" Cost: {0:costs}.", ability.costs) if ability.costs else ""
    return f"{when} ({', '.join(terms)}).{costs} Effect: {fill('{0:effect}', ability.effect)}."


def _happening(pattern: Node) -> str:
    kind, subject, wanted, flag = pattern
    said = re.sub(r" (?:against|by|for) anything$", "", fill(HAPPENINGS[kind], subject, wanted))
    return said.replace(" chosen ", " ") + _FLAGS.get(flag, fill(" ({0:word})", flag))
