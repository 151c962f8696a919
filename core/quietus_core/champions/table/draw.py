"""A view, or the lobby's preview, as plain text."""

from collections.abc import Iterator
from textwrap import wrap

from quietus_core.game import View

_WIDTH = 80
_POWERS = {"attack": "ATK", "thwart": "THW", "defense": "DEF", "recover": "REC", "scheme": "SCH"}


def draw(view: View) -> str:
    """A closed hand is left to `draw_secrets`."""
    return _wrapped(_table(view) if "cards" in view else _lobby(view))


def draw_secrets(view: View) -> str:
    hands = view["hands"] if view.get("closed") else {}
    lines = [line for role in hands for line in (f"{role}'s hand:", *_hand(view, role))]
    return _wrapped(iter([*lines, *_lessons(view), *_by_hand(view)] if hands else []))


def _wrapped(lines: Iterator[str]) -> str:
    def rows(line: str) -> list[str]:
        indent = " " * (len(line) - len(line.lstrip()) + 4)
        return wrap(line, _WIDTH, subsequent_indent=indent) or [""]

    return "\n".join(row for line in lines for row in rows(line))


def _lobby(view: View) -> Iterator[str]:
    villain = view["villain"]
    yield f"Villain: {villain['name']}. {villain['summary']}{_unread_share(villain)}"
    for role, seat in sorted(view["seats"].items()):
        deck = f"{seat['hero']['name']}, {seat['aspect']['name']}"
        yield f"{role}: {deck}. {seat['hero']['summary']}{_unread_share(seat)}"
    yield from view.get("notices", ())
    for each in view.get("left_out", ()):
        yield f"Left out: {each['name']}. {each['why']}"
    if any(each.get("own") for each in view["villains"].values()):
        yield f"Villains: {', '.join(view['villains'])}"


def _unread_share(cards: View) -> str:
    read, total = cards.get("understood", (0, 0))
    verb = "has" if total - read == 1 else "have"
    share = f" {total - read} of its {total} cards {verb} lines to carry out by hand."
    return share if read < total else ""


def _table(view: View) -> Iterator[str]:
    phase = {"over": "the game is over", "setup": "set-up"}.get(
        view["phase"], f"{view['phase']} phase"
    )
    encounter = view["encounter"]
    yield (
        f"Round {view['round']}, {phase}. Encounter deck {encounter['deck']}, discards "
        f"{len(encounter['discard'])}. Threat each round: {view['escalation']}."
    )
    for card in ("villain", "main", *view["side"]):
        yield from _card(view, card, "")
    for role in view["order"]:
        yield ""
        yield from _player(view, role)
    if view["resolving"]:
        yield ""
    for card in view["resolving"]:
        face = _face(view, card)
        yield f"Resolving {face['name']}. {_text(face)}"
    if not view["closed"]:
        yield from _lessons(view)
        yield from _by_hand(view)
    for role, question in sorted(view["questions"].items()):
        yield f"{role}: {question.get('text', 'It is your turn.')}"


def _by_hand(view: View) -> Iterator[str]:
    if roles := sorted(view.get("by_hand", ())):
        yield f"Lines marked [by hand] are carried out with manual commands: ask manual {roles[0]}"


def _text(face: View) -> str:
    unread, printed = face.get("unread", ()), face.get("text", "").splitlines()
    lines = dict.fromkeys([*printed, *unread]) if unread else printed
    return " ".join(f"[by hand] {line}" if line in unread else line for line in lines)


def _lessons(view: View) -> Iterator[str]:
    for role, lesson in sorted(view.get("guide", {}).items()):
        yield f"Guide for {role}: {lesson['title']}. {lesson['text']}"


def _player(view: View, role: str) -> Iterator[str]:
    player = view["players"][role]
    if player["out"]:
        yield f"{view['faces'][player['code']]['name']} [{role}] is out of the game."
        return
    yield from _card(view, role, "")
    first = " First player." if view["first"] == role else ""
    dealt = f", face-down encounter cards {player['facedown']}" if player["facedown"] else ""
    yield (
        f"  Hand {player['hand']} of {player['hand_size']}, deck {player['deck']}, "
        f"discards {len(player['discard'])}{dealt}.{first}"
    )
    for card in (*player["minions"], *player["play"]):
        yield from _card(view, card, "  ")
    if not view["closed"] and view["hands"][role]:
        yield "  In hand:"
        yield from _hand(view, role)


def _face(view: View, card: str) -> View:
    face: View = view["faces"][card.rpartition(".")[0]]
    return face


def _hand(view: View, role: str) -> Iterator[str]:
    for card in view["hands"][role]:
        face = _face(view, card)
        numbers = face.get("numbers", {})
        facts = [face["type"].replace("_", " ")]
        facts += [f"cost {numbers.get('cost', 0)}"] * (face["type"] != "resource")
        facts += [f"{short} {numbers[key]}" for key, short in _POWERS.items() if key in numbers]
        facts += [f"{numbers.get('health')} hit points"] * ("health" in numbers)
        facts += [f"gives {' '.join(face.get('resources', ()))}"] * ("resources" in face)
        yield f"    {face['name']} [{card}]: {', '.join(facts)}. {_text(face)}"


def _card(view: View, card: str, indent: str) -> Iterator[str]:
    piece = view["cards"][card]
    face = view["faces"][piece["code"]]
    facts = [face["type"].replace("alter_ego", "alter-ego").replace("_", " ")]
    if "health" in piece:
        left = max(piece["health"] - piece.get("damage", 0), 0)
        facts.append(f"{left} of {piece['health']} hit points")
    elif "damage" in piece:
        facts.append(f"{piece['damage']} damage")
    if face["type"].endswith("scheme"):
        limit = f" of {piece['limit']}" if "limit" in piece else ""
        facts.append(f"{piece.get('threat', 0)}{limit} threat")
    facts += [f"{short} {piece[key]}" for key, short in _POWERS.items() if key in piece]
    facts += [
        icon
        for icon in ("acceleration", "crisis", "hazard", "amplify")
        if face.get("numbers", {}).get(icon)
    ]
    facts += [f"{piece.get('counters')} counters"] * ("counters" in piece)
    facts += [*piece.get("status", ()), *["exhausted"] * piece.get("exhausted", False)]
    yield f"{indent}{piece['name']} [{card}]: {', '.join(facts)}. {_text(face)}"
    for other in piece.get("attached", ()):
        yield from _card(view, other, f"{indent}  ")
