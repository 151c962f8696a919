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
    "any_control": "It can be played under any player's control.",
    "only_if": "It can be played only if {0:condition}.",
    "give_to": "It goes to the player of {0:name}.",
    "starts_with": "It enters play with {0:amount} counters.",
    "doubles": "Its resources count double when paying for a card of the kind {0:name}.",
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
    "special": "When another card resolves this Special",
}
HAPPENINGS = {
    "would_attack": "{0:target} would attack {1:target}",
    "attack": "{0:target} attacks {1:target}",
    "thwart": "{0:target} thwarts {1:target}",
    "scheme": "{0:target} schemes",
    "defend": "{0:target} defends",
    "would_deal": "damage is dealt to {0:target}",
    "damage": "{0:target} takes damage",
    "would_defeat": "{0:target} would be defeated",
    "defeated": "{0:target} is defeated",
    "defeats": "{0:target} defeats {1:target}",
    "would_threat": "threat is placed on {0:target}",
    "threat": "threat is placed on {0:target}",
    "reveal": "{0:target} is revealed",
    "enter": "{0:target} enters play",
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
    "basic": ", as a basic power",
    "attack": ", from an attack",
    "from_deck": ", from the encounter deck",
    "step_one": ", in step one of the villain phase",
    "hero": ", to hero",
    "alter_ego": ", to alter-ego",
}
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
    return [*(_AFTER_YOU.sub(_agreeing, line) for line in said), *unread]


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
    return fill(HAPPENINGS[kind], subject, wanted).replace(" chosen ", " ") + _FLAGS[flag]
