"""Battles fought with miniatures: one player reports, and the other confirms or disputes."""

from quietus_core.campaign.phases.results import read_result, roll, settle
from quietus_core.campaign.rules.play import Play
from quietus_core.campaign.rules.verbs import (
    Plan,
    Verb,
    check_phase,
    find_battle,
    illegal,
    not_yours,
)
from quietus_core.campaign.state import Battle, State, battle_number
from quietus_core.campaign.terms import ENEMY, RESULTS
from quietus_core.game import Role

REPORTS = {name: result.label for name, result in RESULTS.items()} | {"roll": "Decide it by dice"}
"""A roll is a report too, so that nobody escapes a defeat without the other player's consent."""


def _own_battles(state: State, role: Role) -> list[str]:
    return [battle.key for battle in state.fronts() if role in battle.players.values()]


def _may_report(state: State, role: Role) -> None:
    check_phase(state, "battles")
    if state.config.battles != "reported":
        raise not_yours("In this campaign the steward reports the battles.")
    if not _own_battles(state, role):
        raise not_yours("Only the two players of a battle report it.")


def _open_battle(state: State, role: Role, key: str) -> tuple[Battle, str]:
    """A player's battle that has no result yet, and the player's side."""
    battle = find_battle(state, key)
    if role not in battle.players.values():
        raise illegal(f"You are not a player of battle {key}.")
    if battle.result:
        raise illegal(f"Battle {key} has its result. Only the referee can correct it.")
    return battle, state.players[role].side


def _file(play: Play, battle: Battle, side: str, report: str) -> None:
    """Set a report beside the other player's. Two that agree decide the battle."""
    theirs = battle.reports.get(ENEMY[side], "")
    if theirs == "roll" and report != "roll" and battle.status != "disputed":
        # The battle was fought after all, so the other player is asked about its result.
        theirs = ""
    reports = {side: report} | ({ENEMY[side]: theirs} if theirs else {})
    battle = play.amend(battle, reports=reports)
    player = battle.players[side]
    name, key = play.state.name(player), battle.key
    if theirs == report == "roll":
        roll(play, battle)
    elif theirs == report:
        settle(play, battle, report, "players", f"confirmed by {name}")
    else:
        play.amend(battle, status="disputed" if theirs else "reported")
        text = f"{name} reports battle {battle_number(key)}: {REPORTS[report]}."
        play.tell("reported", text, battle=key, player=player, result=report)
        if theirs:
            text = (
                f"The reports of battle {battle_number(key)} differ, so the referee will settle it."
            )
            play.tell("disputed", text, battle=key, player=player)


def _suggest_reports(state: State, role: Role) -> list[str]:
    return [f"{key} {report}" for key in _own_battles(state, role) for report in REPORTS]


def _report(state: State, role: Role, key: str, *words: str) -> Plan:
    battle, side = _open_battle(state, role, key)
    report = read_result(words, list(REPORTS))
    if battle.reports.get(side) == report:
        raise illegal(f"That is already your report of battle {key}.")
    if battle.status == "disputed" and side in battle.reports and len(battle.reports) == 1:
        raise illegal(f"Your report of battle {key} is disputed, and with the referee.")
    return Plan(
        f"Report battle {battle_number(key)}: {REPORTS[report]}",
        {"battle": key, "result": report},
        lambda play: _file(play, battle, side, report),
    )


def _their_report(battle: Battle, side: str) -> str:
    if ENEMY[side] not in battle.reports:
        raise illegal(f"The other player has not reported battle {battle.key}.")
    return battle.reports[ENEMY[side]]


def _confirm(state: State, role: Role, key: str) -> Plan:
    battle, side = _open_battle(state, role, key)
    report = _their_report(battle, side)
    return Plan(
        f"Confirm battle {battle_number(key)}: {REPORTS[report]}",
        {"battle": key, "result": report},
        lambda play: _file(play, battle, side, report),
    )


def _dispute(state: State, role: Role, key: str) -> Plan:
    battle, side = _open_battle(state, role, key)
    _their_report(battle, side)
    if battle.status == "disputed":
        raise illegal(f"Battle {key} is already with the referee.")

    def carry_out(play: Play) -> None:
        play.amend(battle, status="disputed")
        text = (
            f"{state.name(role)} disputes battle {battle_number(key)}, "
            "so the referee will settle it."
        )
        play.tell("disputed", text, battle=key, player=role)

    return Plan(f"Dispute the report of battle {battle_number(key)}", {"battle": key}, carry_out)


VERBS = (
    Verb("confirm BATTLE", _may_report, _own_battles, _confirm),
    Verb("dispute BATTLE", _may_report, _own_battles, _dispute),
    Verb("report BATTLE RESULT [RESULT...]", _may_report, _suggest_reports, _report),
)
