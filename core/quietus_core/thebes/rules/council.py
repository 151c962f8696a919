"""The monuments: their seats, unrest and councillor tiles, and what they score."""

from collections.abc import Iterator

from quietus_core.thebes.catalogue import Step
from quietus_core.thebes.play import Play, swapped
from quietus_core.thebes.rules.measures import MEASURES
from quietus_core.thebes.state import SUPPLY, Monument, State
from quietus_core.thebes.steps import Command, decision


def seat_count(state: State) -> int:
    return state.catalogue.figures.seats[len(state.houses) - 2]


def rate(state: State, monument: Monument, seat: int) -> int:
    """What a seat, counted from 0, pays for each of what the monument counts."""
    high, low = state.catalogue.monuments[monument.tile].rates
    return high if seat < state.catalogue.figures.high_seats[len(state.houses) - 2] else low


def rates_of(state: State, monument: Monument, who: int) -> int:
    """The sum of the rates of a house's seats and councillor tile there."""
    total = 0
    for seat, each in enumerate(monument.seats):
        if each == who:
            total += rate(state, monument, seat)
    if who in monument.councillors:
        total += state.catalogue.monuments[monument.tile].rates[1]
    return total


def worth(state: State, monument: Monument, who: int) -> int:
    rates = rates_of(state, monument, who)
    return rates and rates * MEASURES[monument.tile].of(state, who)


def total_worth(state: State, who: int) -> int:
    total = 0
    for monument in state.monuments:
        if who in monument.seats or who in monument.councillors:
            total += worth(state, monument, who)
    return total


def open_to(state: State, who: int) -> list[int]:
    """The monuments, counted from 0, that would seat a citizen of this house."""
    seats = seat_count(state)
    return [
        number
        for number, monument in enumerate(state.monuments)
        if len(monument.seats) < seats and not monument.seats_citizen_of(who)
    ]


def change(play: Play, number: int, monument: Monument) -> None:
    play.state.monuments = swapped(play.state.monuments, number, monument)


def join(play: Play, who: int, die: int, number: int) -> None:
    """Seat a citizen, whose die starts again in the supply."""
    house, monument = play.state.houses[who], play.state.monuments[number]
    play.note("seat", who, monument=number + 1, seat=len(monument.seats) + 1, at=house.places[die])
    change(play, number, monument._replace(seats=(*monument.seats, who)))
    play.state.board.pop(house.places[die], None)
    house.levels[die], house.places[die] = 1, SUPPLY


def _seats(state: State, step: Step) -> Iterator[Command]:
    return (("seat", str(number + 1)) for number in open_to(state, step.who))


@decision("seat", _seats, optional=False)
def seat(play: Play, step: Step, command: Command) -> None:
    join(play, step.who, step.n, int(command[1]) - 1)


def _unrest(state: State, step: Step) -> Iterator[Command]:
    if state.houses[step.who].councillors:
        for number, monument in enumerate(state.monuments, 1):
            if monument.unrest and step.who not in monument.councillors:
                yield "councillor", str(number)


@decision("councillor", _unrest)
def councillor(play: Play, step: Step, command: Command) -> None:
    number = int(command[1]) - 1
    monument = play.state.monuments[number]
    play.state.houses[step.who].councillors -= 1
    change(play, number, monument._replace(councillors=(*monument.councillors, step.who)))
    play.note("councillor", step.who, monument=number + 1)


def stir_unrest(play: Play, who: int) -> None:
    for number, monument in enumerate(play.state.monuments):
        if not monument.unrest:
            change(play, number, monument._replace(unrest=True))
            play.note("unrest", who, monument=number + 1)
            return
