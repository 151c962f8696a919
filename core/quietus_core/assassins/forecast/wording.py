"""A forecast in words: short sentences, each with a tone, which every client shows as they are."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from quietus_core.assassins.content import defaults
from quietus_core.assassins.forecast.consequences import Consequences, rounded
from quietus_core.assassins.rules.assassin_phase.activation import action_barred
from quietus_core.assassins.rules.assassin_phase.tactics import Tactic, tactic_of
from quietus_core.assassins.state import MOVE, PATROL, WAITING, Assassin, State
from quietus_core.assassins.views.narration import counted
from quietus_core.game import View

Tone: TypeAlias = Literal["plain", "safe", "spotted", "attacked"]
Line: TypeAlias = tuple[Tone, str]

_CAUSES = {
    "sight": "who see{s} {seen}",
    "attacked": "who survive{s}",
    "reaction": "who hear{s} the reaction",
    "witness": "who notice{s} the death",
    "heard": "who hear{s} the attack",
}
_FATES = {
    "death": "kill",
    "wound": "wound",
    "stun": "stun",
    "calm": "send back on patrol",
    "heal": "heal",
    "effect": "affect",
}
_MILESTONES: dict[str, Line] = {
    "unmask": ("spotted", "{}'s disguise falls away"),
    "teleport": ("plain", "{} teleports to the Temple, for good"),
    "control": ("safe", "{} switches on the control bank"),
    "chaos": ("plain", "the Chaos phase follows"),
    "won": ("safe", "the game is won"),
    "lost": ("attacked", "the game is lost"),
}


class Means(NamedTuple):
    """All of a position that decides what a choice costs an assassin."""

    name: str
    actions: int
    steps: int
    primaris: int
    omegon: int
    holds_others_up: bool
    """Its activation has not begun, and those of others would then have to wait."""


def means_of(state: State, assassin: Assassin) -> Means:
    first = (
        assassin.activation == WAITING
        and not state.together
        and [each.activation for each in state.assassins.values()].count(WAITING) > 1
    )
    name = assassin.kind.profile.name
    return Means(name, assassin.actions, assassin.steps, assassin.primaris, assassin.omegon, first)


def of_choice(state: State, data: View, found: Consequences) -> list[View]:
    """For any choice but a move: what it is for, and what else may come of it."""
    lines = _aims(state, data, found)
    if found.wounds:
        lines += _harm(state, found)
    if found.alerts or found.later_alerts:
        lines += _alerts(state, found, [])
    elif "odds" in data:
        lines.append(("safe", "Nobody goes on alert."))
    if found.opens:
        lines.append(("plain", _perhaps(sum(found.opens.values()), "a dark room is revealed")))
    if found.milestones or found.newcomers:
        lines += _milestones(state, found)
    return [{"tone": tone, "text": text} for tone, text in lines]


def of_terms(state: State, means: Means, data: View) -> list[View]:
    """For any choice but a move: how it works, and what it costs."""
    return [{"tone": "plain", "text": text} for text in _terms(state, means, data)]


def of_walk(state: State, assassin: Assassin, data: View, found: Consequences) -> list[View]:
    """All that may befall a walk."""
    lines = list(_reactions(state, assassin, data, found)) if found.reactors else []
    if found.alerts or found.later_alerts:
        lines += _alerts(state, found, data["spotted_by"])
    if not lines and data["exposed"]:
        lines.append(("plain", "Seen, but only by renegades already on alert. None reacts."))
    elif not lines:
        lines.append(("safe", f"Nobody sees {assassin.name}."))
    if found.opens:
        lines += _rooms(data, found)
    if found.milestones or found.newcomers:
        lines += _milestones(state, found)
    return [{"tone": tone, "text": text} for tone, text in lines]


def of_steps(assassin: Assassin) -> tuple[View, ...]:
    """What a walk costs, by its length. Callers must not change it."""
    still = assassin.kind.traits.while_still and not assassin.moved
    shots = assassin.actions if still and not action_barred(assassin, "shoot") else 0
    return _costs(assassin.steps, shots)


@lru_cache(maxsize=256)
def _costs(in_hand: int, actions_for_deadshot: int) -> tuple[View, ...]:
    costs = []
    for steps in range(in_hand + MOVE + 1):
        takes_action = steps > in_hand
        left = in_hand + MOVE * takes_action - steps
        source = "for a Move action" if takes_action else "from those in hand"
        text = f"{counted(steps, 'step')}, {source}"
        text += f", with {left} to spare." if left else "."
        if actions_for_deadshot > takes_action:
            text += f" Gives up {defaults.abilities()['deadshot'].title} for this round."
        costs.append({"tone": "plain", "text": text})
    return tuple(costs)


def _aims(state: State, data: View, found: Consequences) -> list[Line]:
    if data["kind"] in ("shoot", "fight"):
        return [("safe" if data["odds"]["hit"] else "attacked", f"{_odds(data['odds'])}.")]
    if data["kind"] == "heal":
        return [("safe", f"{_percent(data['chance'])} to remove a wound.")]
    return list(_tactic_aims(state, data, found)) if "tactic" in data else []


def _tactic_aims(state: State, data: View, found: Consequences) -> Iterator[Line]:
    if _has_many_fates(tactic_of(state, data["tactic"])):
        yield from _fates(state, found)
    elif "odds" in data or "stuns" in data:
        if not data["targets"]:
            yield "spotted", "Nobody is near enough."
        for name in data["targets"]:
            if target := state.renegades.get(name):
                if "odds" in data:
                    yield "safe", f"{target.name}: {_odds(data['odds'][name])}."
                else:
                    yield "safe", f"{target.name}: {_percent(data['stuns'][name])} to stun."


def _has_many_fates(tactic: Tactic) -> bool:
    return not tactic.plain or tactic.heals


def _fates(state: State, found: Consequences) -> Iterator[Line]:
    told: dict[str, list[str]] = {}
    for (name, kind), chance in found.fates.items():
        told.setdefault(name, []).append(f"{_percent(chance)} to {_FATES[kind]}")
    for name, fates in told.items():
        if figure := state.assassins.get(name) or state.renegades.get(name):
            ours = name in state.assassins
            tone: Tone = "attacked" if ours and (name, "stun") in found.fates else "safe"
            yield tone, f"{figure.name}: {', '.join(fates)}."


def _odds(odds: View) -> str:
    if odds["kill"]:
        return f"{_percent(odds['kill'])} to kill"
    return f"{_percent(odds['hit'])} to deal {counted(odds['wounds'], 'wound')}"


def _harm(state: State, found: Consequences) -> Iterator[Line]:
    for name in found.wounds:
        who, dies = state.assassins[name].name, rounded(found.deaths.get(name, 0)) == 1
        yield "attacked", f"{who} dies." if dies else f"{who}: {_peril(found, name)}."


def _peril(found: Consequences, name: str) -> str:
    wound, death = rounded(found.wounds[name]), rounded(found.deaths.get(name, 0))
    parts = [f"{_percent(wound)} to be wounded"] if wound > death else []
    return ", ".join([*parts, f"{_percent(death)} to die"] if death else parts)


def _reactions(state: State, assassin: Assassin, data: View, found: Consequences) -> Iterator[Line]:
    fatal = assassin.kind.profile.stamina - assassin.wounds == 1
    listed = {each["id"]: each for each in data["reactions"]}
    for name, how in found.reactors.items():
        who = state.renegades[name].name
        if reaction := listed.get(name):
            risk = f"{_percent(reaction['hit'])} to {'die' if fatal else 'wound'}"
            yield "attacked", f"{who} {how}s {assassin.name} on {reaction['at']}: {risk}."
        else:
            yield "attacked", f"{who} may {how} {assassin.name} through the opened room."
    if found.wounds and (len(found.reactors) > 1 or not listed):
        most = "In all" if found.reactors.keys() <= listed.keys() else "At worst"
        yield "attacked", f"{most}: {_peril(found, assassin.id)}."
    if found.wounds and not fatal:
        yield "plain", "A wound stops the walk."


def _alerts(state: State, found: Consequences, in_any_case: list[str]) -> Iterator[Line]:
    """`in_any_case` are those who will see an assassin whatever a revealed room holds."""
    groups: dict[tuple[str, str, str], list[str]] = {}
    for alerts in (found.alerts, found.later_alerts):
        for (name, cause), chance in alerts.items():
            if alerts is found.later_alerts and name not in in_any_case:
                lead = "With the room open, may alert"
            else:
                lead = "Alerts" if rounded(chance) == 1 else f"{_percent(chance)} to alert"
            seen = state.assassins[found.seen[name]].name if cause == "sight" else ""
            who = found.newcomers.get(name) or state.renegades[name].name
            groups.setdefault((lead, cause, seen), []).append(who)
    for (lead, cause, seen), (*others, last) in groups.items():
        why = _CAUSES.get(cause, "roused by the tactic").format(s="" if others else "s", seen=seen)
        yield "spotted", f"{lead} {', '.join(others)}{' and ' if others else ''}{last}, {why}."


def _rooms(data: View, found: Consequences) -> Iterator[Line]:
    if chance := found.opens.get(data.get("reveals", -1)):
        stop = f"the walk stops on {data['halts_at']}, where a dark room is revealed"
        yield "plain", _perhaps(chance, stop)
    if aside := sum(each for site, each in found.opens.items() if site != data.get("reveals")):
        yield "plain", _perhaps(aside, "a comrade then sees into a dark room")


def _milestones(state: State, found: Consequences) -> Iterator[Line]:
    for (kind, whom), chance in found.milestones.items():
        tone, clause = _MILESTONES[whom if kind == "over" else kind]
        name = state.assassins[whom].name if whom in state.assassins else ""
        yield tone, _perhaps(chance, clause.format(name))
    if found.newcomers:
        yield "spotted", f"Drask's guard enters the Temple: {', '.join(found.newcomers.values())}."


def _terms(state: State, means: Means, data: View) -> Iterator[str]:
    kind, steps = data["kind"], counted(means.steps, "step") if means.steps else ""
    match kind:
        case "shoot" | "fight":
            yield f"One action. {_roll(data['odds'])}."
        case "heal":
            yield "One action."
        case "sprint":
            yield "One action: roll a die, and gain that many steps."
        case "face":
            begins = f"Free, but begins {means.name}'s activation."
            yield begins if means.holds_others_up else "Costs nothing."
        case "primaris" | "omegon":
            yield tactic_of(state, data["tactic"]).text
            stunned = (state.renegades.get(name) for name in data.get("stuns", ()))
            if any(each and each.status == PATROL for each in stunned):
                yield "Whoever is stunned wakes on alert next round."
            uses = getattr(means, kind)
            yield f"No action. Spends {f'one of {uses} uses' if uses > 1 else 'its last use'}."
        case "end":
            unused = [counted(means.actions, "action")] if means.actions else []
            unused += [steps] if steps else []
            yield f"Gives up {' and '.join(unused)}." if unused else "No action or step is left."
        case "next":
            yield f"{state.renegades[data['target']].name} acts before the others."
        case "auto":
            yield "The renegades act in table order, with no more questions this phase."
    if steps and kind in ("shoot", "fight", "heal"):
        yield f"Gives up the {steps} in hand."


def _roll(odds: View) -> str:
    dice = "1 die" if odds["dice"] == 1 else f"{odds['dice']} dice"
    needs = f"any {odds['needs']}+ hits" if odds["needs"] <= 6 else "no roll hits"
    return f"{dice}: {needs}{', and a miss is rolled again' if odds['reroll'] else ''}"


def _perhaps(chance: float, clause: str) -> str:
    if rounded(chance) == 1:
        return f"{clause[0].upper()}{clause[1:]}."
    return f"{_percent(chance)} that {clause}."


@lru_cache(maxsize=1024)
def _percent(chance: float) -> str:
    """Only a certainty is rounded to 0% or 100%."""
    chance = rounded(chance)
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"
