"""Gaining, trading and selling goods."""

from collections.abc import Iterator

from quietus_core.thebes.catalogue import DRACHMA, GOODS, PURSE, VP, Step, amount
from quietus_core.thebes.play import Play
from quietus_core.thebes.rules.measures import MEASURES
from quietus_core.thebes.state import State
from quietus_core.thebes.steps import Command, decision, effect


@effect("gain")
def gain(play: Play, step: Step) -> None:
    play.gain(step.who, step.what, step.n, step.cause)


@effect("score")
def score(play: Play, step: Step) -> None:
    play.gain(step.who, VP, step.n * MEASURES[step.what].of(play.state, step.who), step.cause)


@decision("goods", lambda state, step: [("gain", good) for good in GOODS], optional=False)
def goods(play: Play, step: Step, command: Command) -> None:
    play.gain(step.who, command[1], step.n, step.cause)


def trades(state: State, step: Step) -> Iterator[Command]:
    purse = state.houses[step.who].purse
    for given in PURSE:
        if purse[given]:
            yield from (("trade", given, got) for got in PURSE if got != given)


@decision("trade", trades, repeats=True)
def trade(play: Play, step: Step, command: Command) -> None:
    _, given, got = command
    play.pay(step.who, given, 1)
    play.gain(step.who, got, play.state.catalogue.figures.sale if got == DRACHMA else 1, "trade")


def _lines(state: State, step: Step) -> Iterator[tuple[str, int, int]]:
    """What each line of an offer costs, how many of them, and the VP that it gives."""
    for line in state.catalogue.book.offers[step.what]:
        count = MEASURES[line.each].of(state, step.who) if line.each else 1
        yield line.cost, amount(line.price, step.n), line.vp * count


def _payments(state: State, step: Step) -> dict[Command, int]:
    purse = state.houses[step.who].purse
    return {
        ("pay", str(price), cost): vp
        for cost, price, vp in _lines(state, step)
        if vp and purse[cost] >= price
    }


@effect("offer")
def offer(play: Play, step: Step) -> None:
    """VP that cost nothing are gained without asking."""
    if free := [vp for _, price, vp in _lines(play.state, step) if not price]:
        play.gain(step.who, VP, max(free), step.cause)
    else:
        play.first(step._replace(kind="pay"))


@decision("pay", _payments)
def pay(play: Play, step: Step, command: Command) -> None:
    vp = _payments(play.state, step)[command]
    play.pay(step.who, command[2], int(command[1]))
    play.gain(step.who, VP, vp, step.cause)
