"""Each legal command's label, and the things on the board that it is made of."""

from functools import lru_cache

from quietus_core.game import Choice, View
from quietus_core.thebes import engine
from quietus_core.thebes.catalogue import DRACHMA, Step
from quietus_core.thebes.grid import ENDS, ESTATE
from quietus_core.thebes.rules.building import next_tile
from quietus_core.thebes.rules.contracts import DECK
from quietus_core.thebes.rules.measures import MEASURES
from quietus_core.thebes.state import KIND_OF, State
from quietus_core.thebes.steps import Command
from quietus_core.thebes.views.legend import legend
from quietus_core.thebes.views.narration import stand_name
from quietus_core.thebes.views.previews import Standing, outline, preview, standing
from quietus_core.thebes.views.words import (
    amounts,
    contract_name,
    counted,
    describe,
    listed,
    place_name,
)

_TURNED = ("", ", turned right", ", turned round", ", turned left")
_WIDE = frozenset({"place", "archon", "move", "build", "deploy", "trade", "deal", "caravan"})
"""The steps with so many answers that a board does better to ask for the previews that it shows."""
_PICKS = {
    "promote": ("die",),
    "deploy": ("die", "space"),
    "helper": ("helper", "action"),
    "build": ("row", "cell", "turns"),
    "remove": ("row",),
    "match": ("roof",),
    "take": ("contract",),
    "discard": ("contract",),
    "trade": ("give", "good"),
    "gain": ("good",),
    "altar": ("altar",),
    "seat": ("monument",),
    "councillor": ("monument",),
    "hero": ("hero",),
    "trigger": ("cell",),
}


def choices(state: State, *, brief: bool = False) -> list[Choice]:
    options = state.once(engine.options)
    if brief and state.stack[-1].kind in _WIDE:
        return [_offered(state, command, outline(state, command)) for command in options]
    before = standing(state)
    return [choice(state, command, before) for command in options]


def choice(state: State, command: Command, before: Standing | None = None) -> Choice:
    data = preview(state, command, before)
    data["summary"] = f"{_about(state, command)} {data['summary']}".strip()
    return _offered(state, command, data)


def _offered(state: State, command: Command, data: View) -> Choice:
    picked = {"kind": command[0], "picks": _picks(state, state.stack[-1], command), **data}
    return Choice(" ".join(command), label(state, command), picked)


def _about(state: State, command: Command) -> str:
    """What a rehearsal does not show, because it comes later or not at all."""
    match command:
        case ("skip",):
            return f"You do not {describe(state.catalogue, state.stack[-1])}."
        case ("hero", name):
            return str(legend(state.catalogue)["heroes"][name]["help"])
        case ("take" | "discard" | "stand", name) if name in state.catalogue.contracts:
            return f"Its reward: {legend(state.catalogue)['contracts'][name]['reward']}"
    return ""


def _picks(state: State, step: Step, command: Command) -> list[str]:
    """What a player would point at, in order, to give this command."""
    match command:
        case ("place", die, space):
            return [f"die:{die}", f"action:{space}"]
        case ("place", die, space, cell):
            return [f"die:{die}", f"space:{space}", f"cell:{cell}"]
        case ("move", *path):
            return [f"cell:{path[-1]}"]
        case ("fulfil", name, *_):
            return [f"contract:{name}"]
        case ("stand", place):
            stands = state.catalogue.heroes[step.what].stands
            return [f"{'monument' if stands == 'seat' else stands}:{place}"]
    return _picks_of_words(command)


@lru_cache(maxsize=4096)
def _picks_of_words(command: Command) -> list[str]:
    verb, *words = command
    return [f"{kind}:{word}" for kind, word in zip(_PICKS.get(verb, ()), words, strict=False)]


def _die(state: State, step: Step, name: str) -> str:
    if name not in ENDS and name not in ESTATE:
        return f"a level {name[-1]} {name[:-1]} from your supply"
    house = state.houses[step.who]
    die = house.places.index(name)
    return f"the level {house.levels[die]} {KIND_OF[die]} {place_name(state.catalogue, name)}"


def _tile(state: State, cell: str) -> str:
    return f"the {state.catalogue.tiles[state.tiles[cell].kind].title} ({cell})"


def _monument(state: State, number: str) -> str:
    tile = state.catalogue.monuments[state.monuments[int(number) - 1].tile]
    return f"monument {number}, {tile.title} (each {MEASURES[tile.name].each})"


def label(state: State, command: Command) -> str:
    catalogue, step = state.catalogue, state.stack[-1]
    match command:
        case ("place", die, space):
            return f"{catalogue.actions[space].title}, with {_die(state, step, die)}"
        case ("place", die, space, cell):
            return f"Trigger {_tile(state, cell)} from {space}, with {_die(state, step, die)}"
        case ("helper", strength, space):
            return f"{catalogue.actions[space].title}, with your helper of strength {strength}"
        case ("move", *way, cell):
            return f"Move to {_tile(state, cell)}" + (f" by way of {listed(way)}" if way else "")
        case ("fulfil", name, *waived):
            spared = amounts({good: waived.count(good) for good in waived})
            return f"Fulfil {contract_name(catalogue, name)}" + (spared and f", less {spared}")
        case ("promote", die):
            return f"Promote {_die(state, step, die)}".replace("from your", "in your")
        case ("deploy", die, space):
            return f"Deploy {_die(state, step, die)} to {space}"
        case ("build", row, cell, turns):
            title = catalogue.tiles[next_tile(state, step.who, row)].title
            return f"Build the {title} on {cell}{_TURNED[int(turns)]}"
        case ("remove", row):
            return f"Remove the {catalogue.tiles[next_tile(state, step.who, row)].title}"
        case ("match", colour):
            return f"Trigger a match of {colour} roofs"
        case ("take", name) if name == DECK:
            return "Take an unseen contract from the deck"
        case ("take" | "discard" as verb, name):
            return f"{verb.title()} {contract_name(catalogue, name)}"
        case ("trade", given, got):
            n = catalogue.figures.sale if got == DRACHMA else 1
            return f"Trade {counted(1, given)} for {counted(n, got)}"
        case ("gain", good):
            return f"Gain {counted(step.n, good)}"
        case ("pay", price, cost):
            return f"Pay {counted(int(price), cost)}"
        case ("altar", name):
            return f"Climb the altar of {catalogue.altars[name].title}"
        case ("seat", number):
            return f"Sit at {_monument(state, number)}"
        case ("councillor", number):
            return f"Put a councillor tile on {_monument(state, number)}"
        case ("hero", name):
            return f"Take {catalogue.heroes[name].title}"
        case ("stand", place):
            return f"Put {catalogue.heroes[step.what].title} {stand_name(state, step.what, place)}"
        case ("trigger", cell):
            return f"Trigger {_tile(state, cell)} first"
    return {"stay": "Leave your archon where it is", "end": "End your turn"}.get(command[0], "Skip")
