"""Preparation: each team puts its living character on a hex that it holds."""

from msgspec.structs import replace

from quietus_core.campaign.rules.hexes import power
from quietus_core.campaign.rules.play import Play
from quietus_core.campaign.rules.verbs import Plan, Verb, check_hex, commander_in, illegal
from quietus_core.campaign.state import State
from quietus_core.campaign.terms import ADJECTIVE, SIDES, TEAM
from quietus_core.game import Role


def begin(play: Play) -> None:
    state = play.state
    state.first_owners = dict(state.owners)
    # The sort is stable, which leaves the Imperium first on a tie.
    state.queue = sorted(SIDES, key=lambda side: -power(state, side))


def can_act(state: State, side: str) -> bool:
    return state.teams[side].character.status != "dead" and bool(state.held(side))


def _place(state: State, role: Role, at: str) -> Plan:
    side = state.queue[0]
    check_hex(state, at)
    if state.owners[at] != side:
        raise illegal(f"{TEAM[side]} does not hold {at}.")

    def carry_out(play: Play) -> None:
        team = play.state.teams[side]
        team.character = replace(team.character, status="placed", at=at)
        text = f"The {ADJECTIVE[side]} character stands on {state.describe(at)}."
        play.tell("placed", text, side=side, hex=at)
        play.retire()

    return Plan(f"Place the character on {state.describe(at)}", {"hex": at}, carry_out)


VERBS = (
    Verb(
        "place HEX",
        commander_in("preparation"),
        lambda state, role: state.held(state.queue[0]),
        _place,
    ),
)
