"""Whole pages: cards to read, the discard piles, and the story of a finished game."""

from collections import Counter
from itertools import starmap

from rich.text import Text

from quietus_client.games.champions import cards, names
from quietus_client.games.champions.blocks import Block, beside, padded
from quietus_client.tui.styled_text import ASH, HEADING, counted, fitted, lines, spaced, styled
from quietus_core.game import View

_CARD_WIDTH = 36
_TOTALS = {"damage": "Damage", "thwarted": "Thwarted", "played": "Cards", "taken": "Hurt"}
_MOMENTS = {
    "joined": "{names} joined the fight.",
    "struck": "{names} took {amount} damage.",
    "stage": "{names} was beaten down, and rose again.",
    "won": "{names} fell for good.",
    "beaten": "{names} went down.",
    "foiled": "The heroes put a stop to {names}.",
    "arrived": "{names} came to the villain's aid.",
    "hurt": "{names} suffered {amount} damage.",
    "lost": "The heroes lost {names}.",
    "completed": "The villain completed {names}.",
    "fell": "{names} fell.",
}
_TURNING_POINTS = ("stage", "won", "completed", "fell")


def spread(game: View, ids: list[str]) -> Block:
    """Enlarged cards, two abreast. Copies are drawn once."""
    copies = Counter(names.title(game, card) + str(names.face(game, card)) for card in ids)
    unlike = {names.title(game, card) + str(names.face(game, card)): card for card in ids}
    blocks = [
        cards.enlarged(game, card, _CARD_WIDTH)
        + [styled((f" {copies[alike]} copies", ASH))] * (copies[alike] > 1)
        for alike, card in unlike.items()
    ]
    rows: Block = []
    for pair in (blocks[at : at + 2] for at in range(0, len(blocks), 2)):
        rows += beside([padded(each, _CARD_WIDTH + 1, max(map(len, pair))) for each in pair])
    return rows


def card_page(game: View, card: str) -> Text:
    """With a hero's other side, and the stages that follow the villain's or the scheme's."""
    back = names.face(game, card).get("back") if card in game["order"] else None
    later = {"villain": game["stages"], "main": game["schemes"]}.get(card, [back] if back else [])
    return lines(spread(game, [card, *later]))


def discards(view: View) -> Text:
    game = view["game"]
    piles = [(names.who(view, role), game["players"][role]) for role in game["order"]]
    rows: Block = []
    for whose, pile in (*piles, ("Encounter cards", game["encounter"])):
        heading = f"{whose}: {len(pile['discard'])} discarded, {pile['deck']} in the deck"
        rows += [styled((heading, HEADING)), *spread(game, pile["discard"][::-1]), styled()]
    return lines(rows)


def _chapters(game: View) -> Block:
    """The game round by round, with its turning points in bold."""
    rounds: dict[int, dict[str, Counter[str]]] = {}
    for number, kind, name, amount in game.get("chronicle", ()):
        rounds.setdefault(number, {}).setdefault(kind, Counter())[name] += amount

    def told(kind: str, amounts: Counter[str]) -> tuple[str, str]:
        text = _MOMENTS[kind].format(names=" and ".join(amounts), amount=amounts.total())
        return text, "bold" * (kind in _TURNING_POINTS)

    return [
        spaced([(f"Round {number}:", ASH), *starmap(told, kinds.items())], " ")
        for number, kinds in rounds.items()
    ]


def story(view: View) -> Text:
    game = view["game"]
    tally, pieces = game["tally"], game["cards"]
    told = [f"The fight lasted {counted(game['round'], 'round')}."]
    if (villain := pieces.get("villain")) and view["outcome"]["result"] == "lost":
        left = counted(max(villain["health"] - villain.get("damage", 0), 0), "hit point")
        more = f", and {counted(len(game['stages']), 'stage')} to come" * bool(game["stages"])
        told.append(f"{villain['name']} had {left} left{more}.")
    if main := pieces.get("main"):
        told.append(f"{main['name']} stood at {main.get('threat', 0)} of {main['limit']} threat.")
    table = [styled(fitted("", 34), *((f"{word:>10}", ASH) for word in _TOTALS.values()))]
    for role in game["order"]:
        who = f"{names.person(view, role)} as {names.title(game, role)}"
        if hero := pieces.get(role):
            left = counted(hero["health"] - hero.get("damage", 0), "hit point")
            told.append(f"{who} ended with {left}.")
        else:
            told.append(f"{who} fell.")
        totals = (f"{tally.get(f'{key} {role}', 0):>10}" for key in _TOTALS)
        table.append(styled(fitted((who, "bold"), 34), *totals))
    return lines([" ".join(told), "", *table, "", *_chapters(game)])
