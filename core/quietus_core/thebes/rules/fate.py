"""The course of a round, and the prosperity or conflict that ends it."""

from typing import NamedTuple

from quietus_core.thebes.book import Conflict
from quietus_core.thebes.catalogue import CITIZEN, VP, Step
from quietus_core.thebes.grid import ESTATE
from quietus_core.thebes.play import Play
from quietus_core.thebes.rules.city import defence
from quietus_core.thebes.rules.council import stir_unrest
from quietus_core.thebes.rules.scoring import final_items
from quietus_core.thebes.state import DICE, NOBODY, SUPPLY, Gate, State
from quietus_core.thebes.steps import effect

SHOWN = 2


class Threat(NamedTuple):
    """A shown herald, its row, and the conflict in which that is attacked."""

    cell: str
    row: int
    conflict: Conflict


def threats(state: State) -> list[Threat]:
    """The left herald's and the right one's, while there are any."""
    done = len(state.gates)
    due = [each for each in state.catalogue.book.conflicts for _ in range(each.gates)][done:]
    shown = state.heralds[done : done + SHOWN]
    return [Threat(cell, int(cell[1]), due[n]) for n, cell in enumerate(shown)]


def chance(state: State, strength: int, conflict: Conflict) -> float:
    """That this strength equals or beats the attacker's."""
    sides = state.catalogue.figures.attack_die
    return min(max(strength - conflict.bonus, 0), sides) / sides


def turn_up_heralds(play: Play, count: int) -> None:
    """Turn them up until this many are not yet attacked, or none is left."""
    state = play.state
    while len(state.heralds) < len(state.gates) + count:
        if not (stack := [c for c in state.catalogue.book.heralds if c not in state.heralds]):
            return
        state.heralds += (play.pick(stack),)
        play.note("herald", NOBODY, cell=state.heralds[-1], row=int(state.heralds[-1][1]))


def foresee(play: Play) -> None:
    state, catalogue = play.state, play.state.catalogue
    last = min(state.round + catalogue.figures.foresight, catalogue.figures.rounds)
    for number in range(len(state.fates) + 1, last + 1):
        if number in catalogue.conflicts:
            state.fates += ("",)
            continue
        left = [tile for tile in catalogue.book.prosperity if tile.name not in state.fates]
        state.fates += (play.pick([tile for tile in left if tile.early] or left).name,)
        play.note("omen", NOBODY, round=number, tile=state.fates[-1])


@effect("round")
def begin_round(play: Play, step: Step) -> None:
    state = play.state
    state.round += 1
    play.note("round", NOBODY, round=state.round)
    foresee(play)
    play.first(*(Step("turn", who) for who in state.order), Step("fate", NOBODY))


@effect("fate")
def fate(play: Play, step: Step) -> None:
    state = play.state
    state.active = NOBODY
    play.first(Step("close", NOBODY))
    if conflict := state.catalogue.conflicts.get(state.round):
        play.first(*[Step("attack", NOBODY)] * conflict.gates, Step("regroup", NOBODY))
        return
    tile = state.fates[state.round - 1]
    play.note("prosperity", NOBODY, tile=tile)
    for who in reversed(state.order):
        play.start(
            f"prosperity:{tile}:hers" if who == state.antigone else f"prosperity:{tile}", who
        )
    if state.antigone != NOBODY:
        play.first(Step("prepare", state.antigone))


@effect("attack")
def attack(play: Play, step: Step) -> None:
    state, figures = play.state, play.state.catalogue.figures
    _, row, conflict = threats(state)[0]
    face = play.dice.roll(figures.attack_die)
    attacker = face + conflict.bonus
    play.note("attack", NOBODY, row=row, dice=[face], bonus=conflict.bonus, strength=attacker)
    holder, best = NOBODY, 0
    for who in state.order:
        strength = defence(state, who, row)
        held = strength >= attacker
        play.note("defence", who, row=row, strength=strength, held=held)
        vp = strength if held else -min(figures.defeat, state.houses[who].vp)
        play.gain(who, VP, vp, "conflict")
        if held and strength > best:
            holder, best = who, strength
    state.gates += (Gate(row, state.round, attacker, holder),)
    play.note("gate", holder, row=row)
    if holder == NOBODY:
        stir_unrest(play, NOBODY)


@effect("regroup")
def regroup(play: Play, step: Step) -> None:
    state = play.state
    for house in state.houses:
        house.working = ()
        for die in DICE[CITIZEN]:
            if house.places[die] in ESTATE:
                house.places[die] = SUPPLY
    state.order = tuple(sorted(state.order, key=lambda who: state.houses[who].vp))
    play.note("regroup", NOBODY, order=[state.houses[who].role for who in state.order])
    turn_up_heralds(play, SHOWN)


@effect("close")
def close_round(play: Play, step: Step) -> None:
    state = play.state
    for house in state.houses:
        house.rounds += (house.vp,)
    if state.round < state.catalogue.figures.rounds:
        play.first(Step("round", NOBODY))
        return
    for who in state.order:
        items = final_items(state, who)
        play.note("final", who, items=items, total=state.houses[who].vp + sum(items.values()))
