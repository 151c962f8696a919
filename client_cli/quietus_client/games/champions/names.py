"""What people and cards are called."""

import re

from quietus_core.game import Role, View

_SEAT = re.compile(r"\[(p[1-4])\]|\b(p[1-4])\b")
_ICONS = {
    "per_hero": " per player",
    "star": "✦",
    **{word: word for word in ("energy", "mental", "physical", "wild", "boost")},
    **{word: word for word in ("acceleration", "crisis", "hazard", "amplify", "unique", "cost")},
}
BRACKETED = re.compile(rf"(\[\[[^\[\]]+\]\]|\[(?:{'|'.join(_ICONS)})\])")
"""A trait or an icon in a card's text."""
_UNKNOWN: View = {"name": "Face-down card", "type": "card"}


def face(game: View, card: str) -> View:
    """What is printed on a card, given its id or its code."""
    known = game.get("cards", {}).get(card) or game.get("players", {}).get(card)
    code = known["code"] if known else card if card in game["faces"] else card.rpartition(".")[0]
    printed: View = game["faces"].get(code, _UNKNOWN)
    return printed


def code(game: View, card: str) -> str:
    return str(game["cards"].get(card, {}).get("code") or card.rpartition(".")[0])


def unpaid(command: str) -> str:
    return command.partition(" pay ")[0]


def title(game: View, card: str) -> str:
    return str((game.get("cards", {}).get(card) or face(game, card))["name"])


def person(view: View, role: Role) -> str:
    """Whose seat this is, even while a bot covers it."""
    table = view["table"]
    holder = table["players"].get(table["covered"].get(role) or table["seats"].get(role))
    return str(holder["name"]) if holder else f"Player {role[1:]}"


def who(view: View, role: Role) -> str:
    """The person, with the hero if the name would not tell the seats apart. A bot is its hero."""
    name, game, table = person(view, role), view.get("game"), view["table"]
    if game and str(table["covered"].get(role) or table["seats"].get(role)).startswith("bot:"):
        return title(game, role)
    if game and sum(person(view, each) == name for each in game["order"]) > 1:
        return f"{name} ({title(game, role)})"
    return name


def worded(text: str) -> str:
    """Without the brackets of traits and icons."""
    return BRACKETED.sub(lambda found: _ICONS.get(found[0][1:-1], found[0][2:-2]), text)


def named(text: str, view: View) -> str:
    """One of the game's sentences. It must hold no user's words."""

    def name(found: re.Match[str]) -> str:
        return f"({person(view, found[1])})" if found[1] else who(view, found[2])

    return worded(_SEAT.sub(name, text))
