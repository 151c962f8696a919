"""Turns the rules' notes into events, each with a sentence that says what happened and why."""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

from quietus_core.assassins.board.notation import COMPASS, COMPASS_WORDS
from quietus_core.assassins.rules.play import Note
from quietus_core.assassins.state import State, figure_name
from quietus_core.game import Event

Data: TypeAlias = dict[str, Any]

WAYS = dict(zip(COMPASS, COMPASS_WORDS, strict=True))
ENDINGS = {
    "drask": "Lord Drask is dead, and the ritual dies with him.",
    "ritual": "The ritual is complete. The assassins came too late.",
    "wiped_out": "The last assassin has fallen.",
}
_STEPS = {
    "ritual": "The Chaos phase begins.",
    "events": "Events are drawn.",
    "patrols": "The patrols walk.",
    "hunters": "The hunters move.",
    "spread": "The alert spreads.",
}
_ALERTS = {
    "sight": "it sees {}",
    "attacked": "it survived an attack",
    "reaction": "it hears {} attack",
    "witness": "it notices the death of {}",
    "spread": "{} attacked nearby",
    "heard": "he hears {} attack",
    "woke": "its stun wears off",
}
_STATUSES = {"patrol": "on patrol", "alert": "on alert", "stunned": "stunned"}


class _Names(dict[str, str]):
    """Names by id, for the figures of the old state and those that have entered since."""

    def __init__(self, before: State) -> None:
        self.before = before
        self.kinds = before.fortress.kinds

    def __missing__(self, figure_id: str) -> str:
        figure = self.before.renegades.get(figure_id)
        return figure.name if figure else self.kinds[figure_id].profile.name


def narrate(before: State, notes: list[Note]) -> list[Event]:
    names = _Names(before)
    return [
        Event(kind, _SENTENCES[kind](names, data), data, None, kind == "reveal")
        for kind, data in notes
    ]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def _listed(items: list[Any]) -> str:
    return ", ".join(map(str, items))


def _named(names: _Names, ids: list[str]) -> str:
    return _listed([names[each] for each in ids])


def _title(names: _Names, key: str) -> str:
    return names.before.fortress.sources[key].title


def _attack(names: _Names, data: Data) -> str:
    target, how = names[data["target"]], data["how"]
    if "reroll" in data:
        deed = f"{names[data['id']]} rolls again"
    elif how in ("shoot", "fight"):
        deed = f"{names[data['id']]} {'reacts and ' if 'reaction' in data else ''}{how}s {target}"
    else:
        deed = f"{_title(names, how)} strikes {target}"
    modifier = f" {data['modifier']:+d}" if data["modifier"] else ""
    result = "a hit" if data["hit"] else "a miss"
    return f"{deed}: {_listed(data['dice'])}{modifier} against {data['resilience']}, {result}."


def _alert(names: _Names, data: Data) -> str:
    by = names[data["by"]] if "by" in data else ""
    if source := names.before.fortress.sources.get(data["cause"]):
        why = source.why.replace("{target}", by or "someone") or f"it is roused by {source.title}"
    else:
        why = _ALERTS[data["cause"]].format(by)
    if data["id"] == "drask":
        why = re.sub(r"^it\b", "he", re.sub(r"^its\b", "his", why))
    return f"{names[data['id']]} goes on alert: {why}."


def _death(names: _Names, data: Data) -> str:
    if "by" in data:
        return f"{names[data['by']]} kills {names[data['id']]}."
    return f"{names[data['id']]} dies by {_title(names, data['cause'])}."


def _roller(names: _Names, data: Data) -> str:
    """The subject of a sentence, with its roll if it made one."""
    rolled = f" rolls {data['dice'][0]} and" if "dice" in data else ""
    return names[data["id"]] + rolled


def _tactic(names: _Names, data: Data) -> str:
    target = f" on {names[data['target']]}" if "target" in data else ""
    return f"{names[data['id']]} uses {_title(names, data['tactic'])}{target}."


def _reveal(names: _Names, data: Data) -> str:
    cards = f" (drawn: {_listed(data['drawn'])})" if len(data["drawn"]) > 1 else ""
    return f"{names[data['by']]} reveals a room: {data['name']}{cards}."


def _enter(names: _Names, data: Data) -> str:
    name = names[data["id"]] = figure_name(data["id"], names.kinds[data["kind"]])
    if "dice" not in data:
        return f"{name} is caught off guard at {data['at']}, stunned."
    return (
        f"{name} enters the {data['board'].title()} at {data['at']}, {_STATUSES[data['status']]}."
    )


def _no_entry(names: _Names, data: Data) -> str:
    why = "no entry point is free" if "dice" in data else "the supply is empty"
    return f"No {names[data['kind']].lower()} enters: {why}."


def _card(names: _Names, data: Data) -> str:
    card = names.before.fortress.cards[data["card"]]
    return f"{card.title}: {card.text}"


def _effect(names: _Names, data: Data) -> str:
    effect, who = names.before.fortress.effects[data["effect"]], names[data["id"]]
    if effect.lasts:
        return f"{who} is affected by {effect.title}."
    change = effect.steps or effect.actions
    amount = counted(abs(change), "step" if effect.steps else "action")
    return f"{who} {'loses' if change < 0 else 'gains'} {amount} by {effect.title}."


def _walk(names: _Names, data: Data) -> str:
    verb = f"hunts {names[data['quarry']]}" if "quarry" in data else "patrols"
    where = f" to {data['route'][-1]}" if data["route"] else ", but is blocked"
    return f"{_roller(names, data)} {verb}{where}."


_SENTENCES: dict[str, Callable[[_Names, Data], str]] = {
    "round": lambda n, d: f"Round {d['round']} begins.",
    "move": lambda n, d: f"{n[d['id']]} moves to {d['route'][-1]}.",
    "halt": lambda n, d: (
        f"{n[d['id']]} halts{' at the sight of a room' if d['cause'] == 'room' else ', wounded'}."
    ),
    "face": lambda n, d: f"{n[d['id']]} faces {WAYS[d['facing']]}.",
    "steps": lambda n, d: (
        f"{n[d['id']]} {'sprints' if d['cause'] == 'sprint' else 'breaks away'} "
        f"and gains {counted(d['dice'][0], 'step')}."
    ),
    "tactic": _tactic,
    "unmask": lambda n, d: f"{n[d['id']]}'s disguise falls away.",
    "end": lambda n, d: f"{n[d['id']]} is done.",
    "attack": _attack,
    "shrug": lambda n, d: f"{_roller(n, d)} {'shrugs off' if d['saved'] else 'feels'} the hit.",
    "wound": lambda n, d: f"{n[d['id']]} now has {counted(d['wounds'], 'wound')}.",
    "death": _death,
    "heal": lambda n, d: f"{_roller(n, d)} {'heals a wound' if d['healed'] else 'fails to heal'}.",
    "stun": lambda n, d: f"{_roller(n, d)} {'is stunned' if d['stunned'] else 'resists the stun'}.",
    "recover": lambda n, d: f"{n[d['id']]} recovers.",
    "alert": _alert,
    "calm": lambda n, d: f"{n[d['id']]} goes back on patrol.",
    "effect": _effect,
    "reveal": _reveal,
    "enter": _enter,
    "no_entry": _no_entry,
    "control": lambda n, d: f"{n[d['id']]} switches on the control bank.",
    "teleport": lambda n, d: f"{n[d['id']]} teleports to {d['at']} in the Temple.",
    "leave": lambda n, d: f"Renegades leave the Sanctum: {_named(n, d['ids'])}.",
    "chaos": lambda n, d: _STEPS[d["step"]],
    "ritual": lambda n, d: f"The ritual reaches {d['ritual']} of {n.before.fortress.ritual_end}.",
    "card": _card,
    "pick": lambda n, d: f"A {d['dice'][0]} picks {n[d['id']] if 'id' in d else 'nobody'}.",
    "patrol": _walk,
    "hunt": _walk,
    "order": lambda n, d: f"Choose who acts next: {_named(n, d['left'])}.",
    "over": lambda n, d: ENDINGS[d["ending"]],
}
