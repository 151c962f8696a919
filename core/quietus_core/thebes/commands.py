"""Reads a line as one of the legal answers, or says why it is none."""

from quietus_core.files import quoted
from quietus_core.game import Refused, Role
from quietus_core.thebes import engine
from quietus_core.thebes.catalogue import GOODS
from quietus_core.thebes.grid import ENDS
from quietus_core.thebes.rules.contracts import lacking, within_reach
from quietus_core.thebes.rules.turn import STAGES
from quietus_core.thebes.state import State
from quietus_core.thebes.steps import Command
from quietus_core.thebes.views.narration import house_name
from quietus_core.thebes.views.words import amounts, describe

_MOST_OFFERED = 12
_SPELLINGS = {
    "grapes": "grape",
    "amphorae": "amphora",
    "drachmas": "drachma",
    "fulfill": "fulfil",
    **{f"{second}-{first}": space for space, (first, second) in ENDS.items()},
}
_RULES = {
    "place": (
        "A citizen comes from your supply, or from the board only if the supply has none.",
        "It needs an open space of your estate, or an empty die space next to a free tile.",
        "It triggers a tile next to it that has no archon.",
    ),
    "move": (
        "An archon takes 1 to 3 steps over tiles, never back, and stops on a free one. Each empty "
        "die space after the first costs a drachma.",
    ),
    "helper": ("Name the strength of a helper of yours.", "It needs an open space of your estate."),
    "build": (
        "Name an estate row that still has a tile.",
        "A tile goes on an empty cell next to a tile, and not under a rival's Amphion.",
        "Give the quarter turns clockwise.",
    ),
    "deploy": (
        "Name a hoplite by its place, or by its level in the supply.",
        "It needs an empty space.",
    ),
    "promote": (
        "Name a die that can take this promotion, by its place or its level in the supply.",
    ),
    "fulfil": (
        "Name a contract of yours.",
        "Name the goods that you will not pay, and hold the rest.",
    ),
    "seat": ("A monument needs an empty seat, and takes one citizen of yours.",),
    "councillor": ("A councillor tile needs an unrest marker that has none of yours.",),
    "trade": ("Name something that you have, and then what you want.",),
}


def read(state: State, role: Role, line: str) -> Command:
    if not state.stack:
        raise Refused("not_your_turn", "The game is over.")
    if role != state.houses[who := state.stack[-1].who].role:
        raise Refused("not_your_turn", f"It is for {house_name(state, who)} to decide.")
    command = tuple(_SPELLINGS.get(word, word) for word in line.lower().split())
    if command[:1] == ("fulfil",) and set(command[2:]) <= set(GOODS):
        command = (*command[:2], *sorted(command[2:], key=GOODS.index))
    options = state.once(engine.options)
    if command in options:
        return command
    if command[:1] == ("place",) and len(whole := [o for o in options if o[:3] == command]) == 1:
        return whole[0]
    raise Refused("illegal", _special_reason(state, command) or _reason(state, command, options))


def _special_reason(state: State, command: Command) -> str:
    step = state.stack[-1]
    house = state.houses[step.who]
    match command if step.kind in STAGES else ():
        case ("fulfil", *_) if state.has_fulfilled:
            return "You have already fulfilled this turn's contract."
        case ("fulfil", name) if name in within_reach(state, step.who):
            return f"You lack {amounts(lacking(state, step.who, name))} for {name}."
        case ("fulfil", name):
            return f"You hold no contract {quoted(name)}."
        case ("helper", *_) if state.has_helped:
            return "You have already used a helper this turn."
        case ("helper", *_) if not house.helpers:
            return "You have no helper. The altars give them."
    return ""


def _reason(state: State, command: Command, options: list[Command]) -> str:
    """Finds the first word that no legal answer has there."""
    at = 0
    while at < len(command) and (
        near := [o for o in options if o[at : at + 1] == command[at : at + 1]]
    ):
        options, at = near, at + 1
    words = list(dict.fromkeys(option[at] for option in options if len(option) > at))
    offered = ", ".join(words[:_MOST_OFFERED]) + (", …" if words[_MOST_OFFERED:] else "")
    if not at:
        return f"The step is: {describe(state.catalogue, state.stack[-1])}. Start with: {offered}."
    stem = " ".join(command[:at])
    rules = _RULES.get(command[0], ("",))
    rule = rules[min(at, len(rules)) - 1]
    if not words:
        return f"Nothing can follow `{stem}`. {rule if command[0] == 'move' else ''}".strip()
    wrong = f"{quoted(command[at])} will not do. " if at < len(command) else ""
    return " ".join(f"{wrong}{rule} After `{stem}`, choose from: {offered}.".split())
