"""Plays a state forward. A bot that looks ahead needs only this and `table.choices`."""

from quietus_core.champions.by_hand.stops import SKIPS, STOPS
from quietus_core.champions.rules import commands, figures, machine
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import State, copied
from quietus_core.dice import Dice
from quietus_core.game import Event, Outcome, Role


def reading(state: State) -> Play:
    """For looking at a state, which must not be changed through it."""
    play = Play(state.content, state.position, grants=state.grants)
    state.grants, play.memory = figures.grants_in(play), state.memory
    return play


def fork(state: State, dice: Dice, quiet: bool = True) -> Play:
    """A copy to play on with `advance`, with no further copying."""
    return Play(state.content, copied(state.position), dice, quiet, state.grants)


def state_of(play: Play) -> State:
    return State(play.content, play.position, play.grants)


def advance(play: Play, role: Role, command: str) -> None:
    commands.carry_out(play, role, command)
    machine.run(play)


def apply(
    state: State, role: Role, command: str, dice: Dice, quiet: bool = False
) -> tuple[State, list[Event]]:
    """With `quiet`, there are no events, and some prompts have no text."""
    play = fork(state, dice, quiet)
    advance(play, role, command)
    return state_of(play), play.events


def waiting(state: State) -> list[Role]:
    question = state.position.question
    return list(question.roles) if question else []


def outcome(state: State) -> Outcome | None:
    position = state.position
    if not position.ending:
        return None
    result, reason = position.ending
    tally = dict(position.tally)
    stops = {"by_hand": tally.get(STOPS, 0), "skipped": tally.get(SKIPS, 0)}
    ending = reason.replace(f" in round {position.round}", "")
    data = {"ending": ending, "rounds": position.round, "tally": tally, **stops}
    return Outcome(result, reason, data)
