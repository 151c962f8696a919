"""Antigone's turn, and the actions on her cards that move no die."""

from msgspec.structs import replace

from quietus_core.thebes.antigone.choosing import best, choose
from quietus_core.thebes.catalogue import VP, Step
from quietus_core.thebes.grid import COVERED, ESTATE_ROWS
from quietus_core.thebes.play import Play, swapped, without
from quietus_core.thebes.rules.building import lay, sites
from quietus_core.thebes.rules.city import matches, reward_owner
from quietus_core.thebes.rules.contracts import refill, replace_shown, unseat_jocasta
from quietus_core.thebes.rules.turn import begin_turn, free_cells
from quietus_core.thebes.steps import hers


@hers("turn")
def turn(play: Play, step: Step) -> None:
    state = play.state
    begin_turn(play, step.who)
    hasty = "haste" in state.solo.challenges and state.round in state.catalogue.conflicts
    count = state.catalogue.book.antigone.cards_a_turn + hasty
    play.first(*[Step("card", step.who)] * count, Step("wander", step.who))


@hers("card")
def card(play: Play, step: Step) -> None:
    solo = play.state.solo
    if not solo.deck:
        solo = replace(solo, deck=tuple(sorted(solo.played)), played=())
    name = play.pick(solo.deck)
    solo = replace(solo, deck=without(solo.deck, name))
    if not name:
        name = play.pick(solo.specials)
        solo = replace(solo, specials=without(solo.specials, name))
    play.state.solo = replace(solo, played=(*solo.played, name))
    play.note("card", step.who, card=name)
    play.start(f"card:{name}", step.who)


@hers("wander")
def wander(play: Play, step: Step) -> None:
    house, cell = play.state.houses[step.who], choose(play, free_cells(play.state))
    play.note("archon", step.who, path=[house.archon, cell])
    house.archon = cell
    reward_owner(play, step.who, cell)


@hers("contracts")
def contracts(play: Play, step: Step) -> None:
    state, known = play.state, play.state.catalogue.contracts
    house = state.houses[step.who]
    if not (shown := [name for name in state.display if name]):
        return
    if step.n > 1:
        play.first(step._replace(n=step.n - 1))
    held = [known[name].colour for name in house.fulfilled]
    name = min(shown, key=lambda name: (held.count(known[name].colour), -len(known[name].goods)))
    house.fulfilled += (name,)
    play.note("fulfil", step.who, contract=name)
    play.gain(step.who, VP, step.price * len(known[name].goods), f"contract:{name}")
    replace_shown(play, step.who, name)


@hers("refresh")
def refresh(play: Play, step: Step) -> None:
    state = play.state
    shown = {slot: name for slot, name in enumerate(state.display) if name}
    play.note("refresh", step.who, contracts=list(shown.values()))
    state.discards += tuple(shown.values())
    for slot in shown:
        refill(play, step.who, slot)
    for name in shown.values():
        unseat_jocasta(play, name)


@hers("erect")
def erect(play: Play, step: Step) -> None:
    state = play.state
    house, cells = state.houses[step.who], list(sites(state, step.who))
    stacks = [row for row, gone in enumerate(house.cleared) if gone < COVERED]
    if not stacks or not cells:
        return
    row, kind = play.pick(stacks), play.pick(state.solo.tiles)
    house.cleared = swapped(house.cleared, row, house.cleared[row] + 1)
    state.solo = replace(state.solo, tiles=without(state.solo.tiles, kind))
    counts = {cell: [len(matches(state, cell, kind, n)) for n in range(4)] for cell in cells}
    cell = choose(play, best(cells, lambda cell: max(counts[cell])))
    most = max(counts[cell])
    lay(play, step.who, kind, cell, counts[cell].index(most), ESTATE_ROWS[row])
    play.gain(step.who, VP, most * state.catalogue.book.antigone.match_vp, "roof")


@hers("humble")
def humble(play: Play, step: Step) -> None:
    play.first(Step("climb", step.who, step.n, play.state.solo.destiny))


@hers("rebel")
def rebel(play: Play, step: Step) -> None:
    (other,) = (name for name in play.state.catalogue.altars if name != play.state.solo.destiny)
    play.first(Step("climb", step.who, step.n, other))


@hers("destiny")
def destiny(play: Play, step: Step) -> None:
    play.start(f"destiny:{play.state.solo.destiny}", step.who)


@hers("helper")
def helper(play: Play, step: Step) -> None:
    if "piety" in play.state.solo.challenges:
        play.gain(step.who, VP, play.state.catalogue.book.antigone.helper_vp, step.cause)


@hers("blessing")
def blessing(play: Play, step: Step) -> None:
    """She has no use for one. The last one's VP and promotion are steps of their own."""
