"""Income: what the battles, the buildings and the Sage give a team to spend."""

from msgspec import to_builtins

from quietus_core.campaign.rules.hexes import difficulty
from quietus_core.campaign.rules.play import Play
from quietus_core.campaign.state import Battle, Item, State
from quietus_core.campaign.terms import RESULTS, SIDES, TEAM, VERY_DIFFICULT, WAIVERS


def doubles(turn: int, scenario: str) -> bool:
    """Whether a battle is part of Chaos's opening assault."""
    return turn == 1 and scenario in ("invasion", "beachhead")


def battle_points(state: State, battle: Battle, side: str) -> int:
    rates = state.config.income
    if battle.result == "draw":
        return rates.draw
    if not battle.result or RESULTS[battle.result].winner != side:
        return 0
    points = rates.mission if battle.result.endswith("mission") else rates.tiebreak
    if doubles(battle.turn, battle.scenario):
        points *= rates.first_turn_factor
    return points + rates.invasion if battle.scenario == "invasion" else points


def itemise(state: State, side: str) -> list[Item]:
    """A team's income, were it counted now."""
    rates, team = state.config.income, state.teams[side]
    character = team.character
    wise = (
        character.trait == "sage"
        and character.status == "placed"
        and difficulty(state, character.at)[0] == VERY_DIFFICULT
    )
    items = [
        Item("Base income", rates.base),
        *(Item(f"Battle {b.number}", battle_points(state, b, side)) for b in state.fronts()),
        Item("Manufactories", rates.manufactory * state.built(side, "manufactory")),
        Item("Sage", rates.sage if wise else 0),
        Item("Archaeological Site", team.next_points),
    ]
    return [item for item in items if item.points]


def waivers_due(state: State, side: str) -> list[str]:
    won = [
        battle.scenario
        for battle in state.fronts()
        if battle.scenario in WAIVERS and battle.result and RESULTS[battle.result].winner == side
    ]
    return sorted(won + state.teams[side].next_waivers)


def total(items: list[Item]) -> int:
    return sum(item.points for item in items)


def count(play: Play) -> None:
    state = play.state
    for side in SIDES:
        team = state.teams[side]
        team.income, team.waivers = itemise(state, side), waivers_due(state, side)
        team.points, team.next_points, team.next_waivers = total(team.income), 0, []
        sources = ", ".join(f"{item.label} {item.points}" for item in team.income)
        extras = "".join(
            f" and a {label}" if held == 1 else f" and {held} {label}s"
            for waiver, label in WAIVERS.items()
            if (held := team.waivers.count(waiver))
        )
        play.tell(
            "income",
            f"{TEAM[side]} has {team.points} CP ({sources}){extras}.",
            side=side,
            total=team.points,
            items=to_builtins(team.income),
            waivers=list(team.waivers),
        )
