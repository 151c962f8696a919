"""Turns a line into a plan, and lists the lines that have one."""

from quietus_core.campaign.phases import (
    activation,
    conquest,
    missions,
    muster,
    pairing,
    preparation,
    reports,
    results,
    scenarios,
)
from quietus_core.campaign.rules import site, turn
from quietus_core.campaign.rules.verbs import Gate, Plan, illegal, not_yours
from quietus_core.campaign.state import State
from quietus_core.files import quoted
from quietus_core.game import Choice, Refused, Role

# Choices come in this order, so what moves the game on is ahead of what only rearranges it.
_SECTIONS = (
    preparation.VERBS,
    pairing.VERBS,
    scenarios.VERBS,
    reports.VERBS,
    missions.VERBS,
    results.VERBS,
    conquest.VERBS,
    activation.VERBS,
    turn.VERBS,
    muster.VERBS,
    site.VERBS,
)
VERBS = {verb.name: verb for section in _SECTIONS for verb in section}


def plan(state: State, role: Role, command: str) -> Plan:
    if state.phase == "over":
        raise not_yours("The campaign is over.")
    name, *words = command.split() or [""]
    if (verb := VERBS.get(name.lower())) is None:
        known = ", ".join(sorted(VERBS))
        raise illegal(f"There is no command {quoted(name)}. The commands are: {known}.")
    verb.gate(state, role)
    if not verb.takes(len(words)):
        raise illegal(f"Write it as: {verb.usage}")
    return verb.plan(state, role, *(words if verb.keeps_case else map(str.lower, words)))


def choices(state: State, role: Role) -> list[Choice]:
    if state.phase == "over":
        return []
    found, admits = [], dict[Gate, bool]()
    for name, verb in VERBS.items():
        if verb.gate not in admits:
            admits[verb.gate] = _admits(verb.gate, state, role)
        for words in verb.suggest(state, role) if admits[verb.gate] else ():
            try:
                label, data, _ = verb.plan(state, role, *words.split())
            except Refused:
                continue
            found.append(Choice(f"{name} {words}".strip(), label, {"kind": name, **data}))
    return found


def _admits(gate: Gate, state: State, role: Role) -> bool:
    try:
        gate(state, role)
    except Refused:
        return False
    return True
