"""The teams take turns to give special scenarios to the battles."""

from quietus_core.campaign.phases.income import doubles
from quietus_core.campaign.rules.hexes import power
from quietus_core.campaign.rules.play import Play
from quietus_core.campaign.rules.verbs import Plan, Verb, commander_in, find_battle, illegal, one_of
from quietus_core.campaign.state import State, battle_number
from quietus_core.campaign.terms import CHAOS, SCENARIOS, TEAM
from quietus_core.game import Role

_SPECIAL = [scenario for scenario in SCENARIOS if scenario != "tournament"]


def begin(play: Play) -> None:
    state = play.state
    state.queue = play.lowest_first(lambda side: () if state.turn == 1 else (power(state, side),))


def left(state: State, side: str) -> int:
    """How many more scenarios a team may give this turn."""
    given = sum(battle.chosen_by == side for battle in state.fronts())
    return state.config.scenarios_a_turn - given


def can_act(state: State, side: str) -> bool:
    return left(state, side) > 0 and any(not battle.chosen_by for battle in state.fronts())


def scenario_help(state: State, scenario: str, turn: int) -> str:
    reward = {
        "invasion": f"The winner gets {state.config.income.invasion} CP more.",
        "beachhead": "The winner gets a waiver of the surcharge for distance.",
        "capture": "The winner gets a waiver of the surcharge for difficulty.",
        "tournament": "The winner gets no special reward.",
    }[scenario]
    doubled = " In turn 1 Chaos attacks, and a win counts double."
    return reward + doubled if doubles(turn, scenario) else reward


def _suggest(state: State, role: Role) -> list[str]:
    return [f"{battle.key} {scenario}" for battle in state.fronts() for scenario in _SPECIAL]


def _scenario(state: State, role: Role, key: str, scenario: str) -> Plan:
    side, battle = state.queue[0], find_battle(state, key)
    label = SCENARIOS[one_of(scenario, _SPECIAL, "a special scenario")]
    if battle.chosen_by:
        raise illegal(f"Battle {key} already has a scenario: {SCENARIOS[battle.scenario]}.")
    attacker = CHAOS if doubles(state.turn, scenario) else side

    def carry_out(play: Play) -> None:
        play.amend(battle, scenario=scenario, chosen_by=side, attacker=attacker)
        text = (
            f"{TEAM[side]} chooses {label} for battle {battle_number(key)}, "
            f"where {TEAM[attacker]} attacks."
        )
        play.tell("scenario", text, side=side, battle=key, scenario=scenario, attacker=attacker)
        play.alternate()

    data = {"battle": key, "scenario": scenario, "help": scenario_help(state, scenario, state.turn)}
    return Plan(f"{label} for battle {battle_number(key)}", data, carry_out)


VERBS = (Verb("scenario BATTLE SCENARIO", commander_in("scenarios"), _suggest, _scenario),)
