"""Climbing the altars, and what their steps give."""

from quietus_core.thebes.catalogue import VP, Step
from quietus_core.thebes.play import Play
from quietus_core.thebes.state import State
from quietus_core.thebes.steps import Command, decision, effect


def _altars(state: State, step: Step) -> list[Command]:
    return [("altar", name) for name in state.catalogue.altars]


def _altar_of(step: Step) -> str:
    return step.cause.split(":")[1]


@decision("pray", _altars, repeats=True)
def pray(play: Play, step: Step, command: Command) -> None:
    play.first(Step("climb", step.who, 1, command[1]))


@decision("altar", _altars)
def altar(play: Play, step: Step, command: Command) -> None:
    play.first(Step("climb", step.who, step.n, command[1]))


@effect("climb")
def climb(play: Play, step: Step) -> None:
    house, name = play.state.houses[step.who], step.what
    if house.altars[name] == len(play.state.catalogue.book.track):
        play.gain(step.who, VP, step.n, f"altar:{name}")
        return
    if step.n > 1:
        play.first(Step("climb", step.who, step.n - 1, name))
    height = house.altars[name] + 1
    house.altars = {**house.altars, name: height}
    play.note("climb", step.who, altar=name, height=height)
    play.start(f"altar:{name}:{height}", step.who)


@effect("favour")
def favour(play: Play, step: Step) -> None:
    name = _altar_of(step)
    n = step.n + (play.state.post_of("tiresias", step.who) == name)
    play.first(Step("promote", step.who, n, play.state.catalogue.altars[name].promotes, step.cause))


@effect("helper")
def helper(play: Play, step: Step) -> None:
    house = play.state.houses[step.who]
    house.helpers = tuple(sorted((*house.helpers, step.n)))
    play.note("recruit", step.who, strength=step.n)


@effect("blessing")
def blessing(play: Play, step: Step) -> None:
    """A blessing holds for whoever is high enough, so it only needs announcing."""
    altar = play.state.catalogue.altars[_altar_of(step)]
    play.note("blessing", step.who, altar=altar.name, blessing=altar.blessings[step.n - 1])


@effect("arrival")
def arrival(play: Play, step: Step) -> None:
    catalogue, name = play.state.catalogue, _altar_of(step)
    there = sum(house.altars[name] == len(catalogue.book.track) for house in play.state.houses)
    play.gain(step.who, VP, catalogue.figures.arrivals[there - 1], step.cause)
