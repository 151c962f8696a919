"""What a command would do, found by carrying it out on a copy."""

from itertools import compress
from typing import Any, NamedTuple

from quietus_core.game import View
from quietus_core.thebes import engine
from quietus_core.thebes.book import Conflict
from quietus_core.thebes.catalogue import DRACHMA, VP
from quietus_core.thebes.play import Note, Ones, Play
from quietus_core.thebes.rules.archon import crossed, toll
from quietus_core.thebes.rules.building import by_side, next_tile
from quietus_core.thebes.rules.city import defence, matches
from quietus_core.thebes.rules.fate import chance, threats
from quietus_core.thebes.rules.scoring import total
from quietus_core.thebes.rules.turn import STAGES
from quietus_core.thebes.state import State
from quietus_core.thebes.steps import EFFECTS, Command
from quietus_core.thebes.views.narration import house_name
from quietus_core.thebes.views.words import amounts, capital, describe, listed, place_name


class Standing(NamedTuple):
    """The deciding house's final score, and its strength at each threatened gate, as they are."""

    total: int
    gates: list[tuple[int, Conflict, int]]


def standing(state: State) -> Standing:
    who = state.stack[-1].who
    gates = [(row, conflict, defence(state, who, row)) for _, row, conflict in threats(state)]
    return Standing(total(state, who), gates)


def _rehearse(state: State, command: Command) -> tuple[Play, list[str], list[str]]:
    """Also gives the decisions that would follow, and those that could not be taken up."""
    play, who = Play(state, Ones()), state.stack[-1].who
    stack = play.state.stack
    del stack[:-1]
    engine.answer(play, command)
    then: list[str] = []
    lost: list[str] = []
    while stack:
        step = stack.pop()
        if resolve := EFFECTS.get(step.kind):
            resolve(play, step)
        elif step.who != who:
            phrase = describe(state.catalogue, step).replace("your", "its")
            then.append(f"let {house_name(state, step.who)} {phrase}")
        elif step.kind not in STAGES:
            # An earlier decision may yet make this one possible.
            possible = then or engine.is_open(play.state, step)
            (then if possible else lost).append(describe(state.catalogue, step))
    return play, then, lost


def _add(things: dict[str, int], what: str, n: int) -> None:
    things[what] = things.get(what, 0) + n


def _read(state: State, notes: list[Note], who: int) -> tuple[View, list[str]]:
    """The notes that a preview shows, as data and as remarks."""
    catalogue, remarks = state.catalogue, []
    data: dict[str, Any] = {"gain": {}, "pay": {}, "gives": {}, "changes": [], "climbs": {}}
    for type, whose, noted in notes:
        if type in ("gain", "pay") and whose == who:
            _add(data[type], noted["what"], noted["n"])
        elif type == "gain":
            _add(data["gives"], state.houses[whose].role, noted["n"])
            remarks.append(f"{house_name(state, whose)} gains {amounts({VP: noted['n']})}")
        elif type == "level":
            data["changes"].append({"role": state.houses[whose].role, **noted})
            owner = "your" if whose == who else f"{house_name(state, whose)}'s"
            die = f"{owner} {noted['die']} {place_name(catalogue, noted['at'])}"
            remarks.append(f"{die} goes from level {noted['was']} to {noted['level']}")
        elif type == "climb":
            data["climbs"][noted["altar"]] = noted["height"]
        elif type == "recruit":
            remarks.append(f"gain a helper of strength {noted['strength']}")
        elif type == "blessing":
            remarks.append(f"gain the {catalogue.blessings[noted['blessing']].title}")
    climbs = data["climbs"].items()
    return data, [*(f"reach step {n} of {name.title()}" for name, n in climbs), *remarks]


def outline(state: State, command: Command) -> View:
    """What tells one path from another, or one turn of a tile from another, with no rehearsal."""
    who = state.stack[-1].who
    if command[0] == "move":
        path = [state.houses[who].archon, *command[1:]]
        price = toll(state, crossed(path[0], path[1:]))
        return {"path": path, "pay": {DRACHMA: price}} if price else {"path": path}
    if command[0] != "build":
        return {}
    tile, turns = next_tile(state, who, command[1]), int(command[3])
    built = {"tile": tile, "turns": turns, "roofs": list(state.catalogue.edges[tile][turns])}
    found = matches(state, command[2], tile, turns)
    return built | {"matches": by_side(found)} if found else built


def preview(state: State, command: Command, before: Standing | None = None) -> View:
    """A choice's data. Empty parts are left out."""
    who, before = state.stack[-1].who, before or standing(state)
    play, then, lost = _rehearse(state, command)
    data, remarks = _read(state, play.notes or [], who)
    data["defence"] = {}
    for row, conflict, was in before.gates:
        if (strength := defence(play.state, who, row)) != was:
            odds = chance(state, strength, conflict)
            data["defence"][str(row)] = {"strength": strength, "chance": odds}
            remarks.append(f"strength {strength} at gate {row}, which holds {odds:.0%} of the time")
    data |= {"then": then, "lost": lost, "score": total(play.state, who) - before.total}
    if command[0] in ("seat", "councillor", "stand") and data["score"] > 0:
        remarks.append(f"adds {data['score']} VP to your final score, as things stand")
    sentences = [f"{verb} {amounts(data[verb])}" for verb in ("pay", "gain") if data[verb]]
    sentences += remarks
    if then:
        sentences.append(("then " if sentences else "") + ", then ".join(then))
    if lost:
        sentences.append(f"you could not {listed(lost)}")
    summary = " ".join([f"{capital(sentence)}." for sentence in sentences])
    shown = {"summary": summary, **outline(state, command)}
    shown.update(compress(data.items(), data.values()))
    return shown
