"""The Battles phase: how a result is recorded or rolled, and the referee's last word on it."""

from collections.abc import Sequence

from quietus_core.campaign.rules.play import Play
from quietus_core.campaign.rules.verbs import (
    Plan,
    Verb,
    bare,
    every_battle,
    find_battle,
    illegal,
    one_of,
    referee_in,
)
from quietus_core.campaign.state import Battle, State, battle_number
from quietus_core.campaign.terms import CHAOS, IMPERIUM, REFEREE, RESULTS, SIDES, STEWARD
from quietus_core.game import Role


def begin(play: Play) -> None:
    state = play.state
    mode = state.config.battles
    state.tallied = mode == "rolled"
    for battle in state.fronts():
        if mode == "rolled":
            roll(play, battle)
        else:
            play.amend(battle, status="awaiting_steward" if mode == "played" else "awaiting_report")
    if mode == "played":
        # The steward acts outside this table as soon as it sees a battle, and undo cannot follow.
        play.tell("steward_called", "The battles wait for the steward.", irreversible=True)


def awaited(state: State) -> list[tuple[Role, str]]:
    if state.tallied:
        return []
    tasks = [task for battle in state.fronts() for task in awaited_in(state, battle)]
    return tasks or [(REFEREE, "check the results and count income")]


def awaited_in(state: State, battle: Battle) -> list[tuple[Role, str]]:
    key = battle.key
    silent = [battle.players[side] for side in SIDES if side not in battle.reports]
    match battle.status:
        case "awaiting_report":
            return [(player, f"report battle {battle_number(key)}") for player in silent]
        case "reported":
            return [
                (player, f"confirm or dispute the report of battle {battle_number(key)}")
                for player in silent
            ]
        case "disputed" | "referred":
            return [(REFEREE, f"settle battle {battle_number(key)}")]
        case "awaiting_steward":
            return [(STEWARD, f"open a mission for battle {battle_number(key)}")]
        case "open":
            player = state.name(battle.players[IMPERIUM])
            return [(STEWARD, f"report battle {battle_number(key)} once {player} ends its mission")]
    return []


def witnesses(state: State) -> list[Role]:
    """The awaited roles whose decision is a person's word on how a battle went."""
    if state.phase != "battles":
        return []
    tasks = (task for battle in state.fronts() for task in awaited_in(state, battle))
    return list(dict.fromkeys(role for role, _ in tasks if role != STEWARD))


def read_result(words: Sequence[str], known: Sequence[str]) -> str:
    """A result, written as one word or as two, such as `chaos tie-break`."""
    return one_of("-".join(words).replace("tie-break", "tiebreak"), known, "a result")


def settle(
    play: Play, battle: Battle, result: str, source: str, how: str, dice: Sequence[int] = ()
) -> None:
    play.amend(battle, status="done", result=result, source=source, dice=list(dice))
    play.tell(
        "result",
        f"Battle {battle.number}: {RESULTS[result].label}, {how}.",
        irreversible=source == "mission",
        battle=battle.key,
        result=result,
        source=source,
        dice=list(dice),
    )


def roll(play: Play, battle: Battle) -> None:
    imperial, chaos = play.dice.roll(), play.dice.roll()
    winner = IMPERIUM if imperial > chaos else CHAOS
    result = {0: "draw", 1: f"{winner}-tiebreak"}.get(abs(imperial - chaos), f"{winner}-mission")
    how = f"rolled {imperial} for the Imperium and {chaos} for Chaos"
    settle(play, battle, result, "rolled", how, (imperial, chaos))


def _suggest_results(state: State, role: Role) -> list[str]:
    return [f"{key} {result}" for key in every_battle(state, role) for result in RESULTS]


def _settle(state: State, role: Role, key: str, *words: str) -> Plan:
    battle, result = find_battle(state, key), read_result(words, list(RESULTS))
    label = RESULTS[result].label
    if battle.result == result:
        raise illegal(f"That is already the result of battle {key}.")
    how = "corrected by the referee" if battle.result else "set by the referee"
    return Plan(
        f"{'Correct' if battle.result else 'Settle'} battle {battle_number(key)}: {label}",
        {"battle": key, "result": result},
        lambda play: settle(play, battle, result, "referee", how),
    )


def _roll(state: State, role: Role, key: str) -> Plan:
    battle = find_battle(state, key)
    if battle.source == "rolled":
        raise illegal(f"Battle {key} has already been rolled.")
    return Plan(
        f"Roll battle {battle_number(key)}", {"battle": key}, lambda play: roll(play, battle)
    )


def _tally(state: State, role: Role) -> Plan:
    if missing := [battle.key for battle in state.fronts() if not battle.result]:
        raise illegal(f"Settle or roll these battles first: {', '.join(missing)}.")

    def carry_out(play: Play) -> None:
        play.state.tallied = True

    return Plan("Count income, which makes the results final", {}, carry_out)


_GATE = referee_in("battles")
VERBS = (
    Verb("tally", _GATE, bare, _tally),
    Verb("roll BATTLE", _GATE, every_battle, _roll),
    Verb("settle BATTLE RESULT [RESULT...]", _GATE, _suggest_results, _settle),
)
