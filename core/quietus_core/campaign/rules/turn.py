"""The order of a turn, and who it waits for."""

from collections.abc import Callable
from typing import NamedTuple

from quietus_core.campaign.phases import (
    activation,
    conquest,
    muster,
    pairing,
    preparation,
    results,
    scenarios,
    standings,
)
from quietus_core.campaign.rules.play import Play
from quietus_core.campaign.rules.verbs import PHASES, Plan, Verb, bare, commander_in
from quietus_core.campaign.state import State
from quietus_core.campaign.terms import TEAM
from quietus_core.game import Role

Tasks = list[tuple[Role, str]]


class Phase(NamedTuple):
    """A phase is over when it awaits nobody. A team that cannot act leaves the queue."""

    awaited: Callable[[State], Tasks]
    begin: Callable[[Play], None] = lambda play: None
    can_act: Callable[[State, str], bool] = lambda state, side: True


def _commander_to(task: str) -> Callable[[State], Tasks]:
    def awaited(state: State) -> Tasks:
        words = "aim the Site's weapon or pass" if state.must_aim else task
        return [(state.teams[side].commander, words) for side in state.queue[:1]]

    return awaited


TURN = {
    "preparation": Phase(
        _commander_to("place the character"), preparation.begin, preparation.can_act
    ),
    "pairing": Phase(pairing.awaited),
    "scenarios": Phase(
        _commander_to("choose a scenario or pass"), scenarios.begin, scenarios.can_act
    ),
    "battles": Phase(results.awaited, results.begin),
    "conquest": Phase(_commander_to("conquer, build or pass"), conquest.begin, conquest.can_act),
    "activation": Phase(
        _commander_to("activate a special hex or pass"), activation.begin, activation.can_act
    ),
}
_PHASES = {"muster": Phase(muster.awaited), **TURN, "over": Phase(lambda state: [])}
_FOLLOWING = dict(zip(["muster", *TURN], TURN, strict=False))


def awaited(state: State) -> dict[Role, str]:
    """Who must act, each with words that complete "Waiting for them to ..."."""
    tasks: dict[Role, list[str]] = {}
    for role, task in _PHASES[state.phase].awaited(state):
        tasks.setdefault(role, []).append(task)
    return {role: " and ".join(words) for role, words in tasks.items()}


def run_on(play: Play) -> None:
    """Go on until someone must decide, or the campaign ends."""
    state = play.state
    while state.phase != "over":
        phase = _PHASES[state.phase]
        while state.queue and not phase.can_act(state, state.queue[0]):
            if state.phase == "conquest":
                _leave(play, "can afford nothing more")
            else:
                play.retire()
        if phase.awaited(state):
            return
        _enter(play, _FOLLOWING.get(state.phase) or _end_turn(play))


def _enter(play: Play, phase: str) -> None:
    state = play.state
    state.phase = phase
    if phase == "over":
        outcome = standings.verdict(state)
        play.tell("campaign_over", outcome.reason, result=outcome.result)
    else:
        play.tell("phase", f"Turn {state.turn}: {PHASES[phase]}.", turn=state.turn, phase=phase)
        TURN[phase].begin(play)


def _end_turn(play: Play) -> str:
    """Let all that lasts a turn lapse, and name the phase that follows."""
    state = play.state
    standings.announce(play)
    state.order, state.conquered, state.used_spaceports = [], [], []
    for team in state.teams.values():
        team.income, team.conqueror_used = [], False
    if state.turn == state.config.turns:
        return "over"
    state.turn += 1
    return "preparation"


def _leave(play: Play, how: str) -> None:
    side = play.state.queue[0]
    team = play.state.teams[side]
    lost, team.points, team.waivers = team.points, 0, []
    text = f"{TEAM[side]} {how}" + (f", and loses {lost} CP." if lost else ".")
    play.tell("passed", text, side=side, lost=lost)
    play.retire()


def _pass(state: State, role: Role) -> Plan:
    label = {
        "scenarios": "Choose no more scenarios",
        "conquest": f"Pass, and lose {state.teams[state.queue[0]].points} CP",
        "activation": "Bombard nothing" if state.must_aim else "Activate nothing",
    }[state.phase]
    return Plan(label, {}, lambda play: _leave(play, "passes"))


VERBS = (Verb("pass", commander_in("scenarios", "conquest", "activation"), bare, _pass),)
