"""The announcement that ends a turn, and the final score."""

from msgspec.structs import asdict

from quietus_core.campaign.rules.hexes import power
from quietus_core.campaign.rules.play import Play
from quietus_core.campaign.state import Standing, State
from quietus_core.campaign.terms import CHAOS, ENEMY, IMPERIUM, RESULTS, SIDES, TEAM, sentence
from quietus_core.game import Outcome


def standing(state: State, side: str) -> Standing:
    results = [battle.result for battle in state.battles.values() if battle.result]
    wins = [RESULTS[result].winner for result in results].count(side)
    return Standing(power(state, side), list(state.owners.values()).count(side), wins)


def record(state: State, turn: int) -> dict[str, Standing]:
    state.history[str(turn)] = standings = {side: standing(state, side) for side in SIDES}
    return standings


def announce(play: Play) -> None:
    turn = play.state.turn
    now = record(play.state, turn)
    play.tell(
        "turn_ended",
        f"Turn {turn} ends. Power: Imperium {now[IMPERIUM].power}, Chaos {now[CHAOS].power}.",
        turn=turn,
        standings={side: asdict(now[side]) for side in SIDES},
    )


def verdict(state: State) -> Outcome:
    final = state.history[str(state.turn)]
    data = {"standings": {side: asdict(final[side]) for side in SIDES}}
    winner = max(SIDES, key=final.__getitem__)
    ours, theirs = asdict(final[winner]), asdict(final[ENEMY[winner]])
    for measure, words in (
        ("power", "on power"),
        ("hexes", "on hexes held, with power level"),
        ("wins", "on battles won, with power and hexes level"),
    ):
        if ours[measure] != theirs[measure]:
            reason = f"{TEAM[winner]} wins {words}: {ours[measure]} to {theirs[measure]}."
            return Outcome(winner, sentence(reason), data | {"decided_by": measure})
    return Outcome("draw", "The teams are level on power, hexes and battles won.", data)
