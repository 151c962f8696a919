"""What a hex is worth, how hard it is to take, and what follows when it is lost."""

from msgspec.structs import replace

from quietus_core.campaign.rules.play import Play
from quietus_core.campaign.state import State
from quietus_core.campaign.terms import (
    ADJECTIVE,
    BUILDINGS,
    DIFFICULT,
    EASY,
    NEUTRAL,
    SACRED_TO,
    SIDES,
    TERRAINS,
    VERY_DIFFICULT,
)


def difficulty(state: State, at: str) -> tuple[str, str]:
    """A hex's highest difficulty, and its cause."""
    terrain = TERRAINS[state.terrain(at)]
    if (building := state.buildings.get(at)) in ("shield", "bastion"):
        return VERY_DIFFICULT, BUILDINGS[building]
    if terrain.difficulty == EASY and "shield" in state.buildings.values():
        for near in state.config.map.neighbours[at]:
            if state.buildings.get(near) == "shield" and state.owners[near] == state.owners[at]:
                return DIFFICULT, f"Shield Generator on {near}"
    return terrain.difficulty, terrain.label


def worth(state: State, at: str, side: str) -> int:
    """The power that a team has from a hex while it holds it."""
    if state.is_special(at):
        counts = SACRED_TO.get(state.terrain(at), side) == side
        return state.config.power.special if counts else 0
    return state.config.power.bastion if state.buildings.get(at) == "bastion" else 0


def power(state: State, side: str) -> int:
    valued = {*state.config.map.special, state.bridgehead, *state.buildings}
    return sum([worth(state, at, side) for at in valued if state.owners.get(at) == side])


def occupant(state: State, at: str) -> str:
    """The side whose character is on a hex, if any."""
    for side in SIDES:
        if state.teams[side].character.at == at:
            return side
    return ""


def neutralise(play: Play, at: str) -> None:
    state = play.state
    former, state.owners[at] = state.owners[at], NEUTRAL
    play.tell("neutralised", f"Hex {state.describe(at)} turns neutral.", hex=at, former=former)
    if at in state.buildings:
        destroy(play, at)
    if side := occupant(state, at):
        drive_off(play, side, "fled")


def destroy(play: Play, at: str) -> None:
    building = play.state.buildings.pop(at)
    text = f"The {BUILDINGS[building]} on {at} is destroyed."
    play.tell("destroyed", text, hex=at, building=building)


def drive_off(play: Play, side: str, status: str, *dice: int) -> None:
    """Take a character off the map as `fled` or `dead`, with the die that decided it."""
    team = play.state.teams[side]
    at = team.character.at
    team.character = replace(team.character, status=status, at="")
    fate = "dies on" if status == "dead" else "flees from"
    rolled = "".join(f" (rolled {face})" for face in dice)
    text = f"The {ADJECTIVE[side]} character {fate} {at}{rolled}."
    play.tell(f"character_{status}", text, side=side, hex=at, dice=list(dice))
