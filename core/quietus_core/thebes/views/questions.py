"""Answers to read-only questions."""

from quietus_core.files import quoted
from quietus_core.game import Refused, Role, View
from quietus_core.thebes import commands
from quietus_core.thebes.state import State
from quietus_core.thebes.views.choices import choice
from quietus_core.thebes.views.legend import legend
from quietus_core.thebes.views.view import view
from quietus_core.thebes.views.words import amounts, counted

_USAGE = "Ask `help NAME`, `score`, `gates` or `preview COMMAND`."
_HELPED = ("tiles", "actions", "heroes", "blessings", "monuments", "prosperity", "roofs")


def samples(state: State) -> list[str]:
    previews = [f"preview fulfil {name}" for house in state.houses for name in house.hand]
    return ["score", "gates", "help shrine", "preview take deck", *previews]


def answer(state: State, roles: frozenset[Role], question: str) -> View:
    """Each answer has a `text`."""
    match question.lower().split():
        case ["help", *name] if name:
            return {"text": _help(state, " ".join(name))}
        case ["score"]:
            return _score(view(state, frozenset()))
        case ["gates"]:
            return _gates(view(state, frozenset()))
        case ["preview", *words] if words:
            return _preview(state, roles, " ".join(words))
    raise Refused("bad_request", _USAGE)


def _help(state: State, name: str) -> str:
    known, catalogue = legend(state.catalogue), state.catalogue
    found = [
        f"{entry['title']}: {entry['help']}"
        for part in _HELPED
        for key, entry in known[part].items()
        if name in (key, entry["title"].lower())
    ]
    found += [text for term, text in known["terms"].items() if term.lower() == name]
    if contract := catalogue.contracts.get(name):
        price, reward = amounts(dict(contract.needs)), known["contracts"][name]["reward"]
        found.append(f"Pay {price} for {contract.vp} VP. {reward}")
    if altar := known["altars"].get(name):
        found += [f"Step {n}: {step['help']}" for n, step in enumerate(altar["steps"], 1)]
    if not found:
        raise Refused("bad_request", f"Nothing in this game is called {quoted(name)}.")
    return "\n".join(found)


def _score(seen: View) -> View:
    lines = []
    for role in seen["ranking"]:
        score = seen["scores"][role]
        items = score["earned"] | score["final"]
        parts = (
            f"{title} {items[name]}" for name, title in seen["legend"]["sources"] if items[name]
        )
        title = seen["legend"]["houses"][role]["title"]
        lines.append(f"{title}: {score['vp']} VP, {score['total']} at the end. {', '.join(parts)}.")
    return {"text": "\n".join(lines), "scores": seen["scores"]}


def gate_lines(seen: View) -> list[str]:
    lines = []
    threatened = [(row, gate) for row, gate in seen["gates"].items() if "defence" in gate]
    for row, gate in sorted(threatened, key=lambda pair: pair[1]["side"]):
        sides = (
            f"{seen['legend']['houses'][role]['title']} {each['strength']} ({each['chance']:.0%})"
            for role in seen["order"]
            if (each := gate["defence"][role])
        )
        attack = f"round {gate['round']}, attack {gate['least']}-{gate['most']}"
        lines.append(f"Gate {row}, {attack}: {', '.join(sides)}")
    return lines


def _gates(seen: View) -> View:
    over = f"All {counted(len(seen['gates']), 'gate')} have been attacked."
    return {"text": "\n".join(gate_lines(seen)) or over, "gates": seen["gates"]}


def _preview(state: State, roles: frozenset[Role], line: str) -> View:
    role = state.houses[state.stack[-1].who].role if state.stack else ""
    if role not in roles:
        raise Refused("bad_request", "Only the player who must decide can preview a command.")
    try:
        chosen = choice(state, commands.read(state, role, line))
    except Refused as refusal:
        raise Refused("bad_request", refusal.why) from None
    return {"text": f"{chosen.label}. {chosen.data['summary']}".strip(), "choice": chosen.plain()}
