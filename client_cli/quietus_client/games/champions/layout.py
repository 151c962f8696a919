"""Lays the table out: enemies, heroes, a hand, a caption and buttons."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rich.text import Text

from quietus_client.games.champions import cards, names
from quietus_client.games.champions.blocks import Block, beside, padded, tagged, wrapped
from quietus_client.games.champions.decision import Button, Decision
from quietus_client.tui.styled_text import (
    ASH,
    GOLD,
    GREEN,
    HEADING,
    STONE,
    button,
    fitted,
    spaced,
    styled,
)
from quietus_core.game import Role, View

_SIDE_WIDTH, _SIDE_NEEDS = 34, (110, 25)
_NARROWEST, _WIDEST = 13, 24
_ROOMY, _LOW_TILE, _SHARED = 22, 4, 16
_ARROW_WIDTH = 2
_BUTTON_ROWS = _ODDS_ROWS = 3
_CHIPS = ("upgrade", "support", "attachment", "obligation", "environment")


@dataclass
class Scene:
    view: View
    role: Role
    cursor: str = ""
    decision: Decision | None = None
    badges: dict[str, str] = field(default_factory=dict)
    intent: Text = field(default_factory=styled)
    caption: Block = field(default_factory=list)
    keys: list[tuple[str, str]] = field(default_factory=list)
    lesson: Block = field(default_factory=list)
    answers: dict[str, Text] = field(default_factory=dict)
    """By spot, a list that stands in place of the caption."""
    spotlight: str = ""
    """A card that is being revealed or played."""


def has_side(width: int, height: int) -> bool:
    return width >= _SIDE_NEEDS[0] and height >= _SIDE_NEEDS[1]


def rows(
    game: View, role: Role, decision: Decision | None, size: tuple[int, int]
) -> list[list[str]]:
    """The spots of the enemies, the heroes, the hand and the buttons, in the order drawn.

    On a low screen the enemies share the heroes' row while they fit, to leave the hand more room.
    """
    pieces, players = game["cards"], game["players"]

    def dressed(ids: list[str]) -> list[str]:
        bare = [card for card in ids if card in pieces]
        worn = [other for card in bare for other in pieces[card].get("attached", ())]
        return sorted([*bare, *(dressed(worn) if worn else ())], key=lambda c: _is_chip(game, c))

    order = sorted(game["order"], key=lambda each: each != role)
    minions = [card for each in order for card in players[each]["minions"]]
    enemies = dressed(["villain", "main", *minions, *game["side"]])
    heroes = [card for each in order for card in dressed([each, *players[each]["play"]])]
    hand = game["hands"].get(role, [])
    lit = [spot for spot in decision.offers() if not spot.startswith("do:")] if decision else []
    lit += decision.subjects if decision else []
    if elsewhere := [card for card in lit if card not in (*enemies, *heroes, *hand)]:
        whole = decision and decision.by_hand
        hand = [*elsewhere, *(card for card in hand if whole or card in lit)]
    if size[1] < _ROOMY and len(_columns(game, heroes + enemies, _LOW_TILE)) * _SHARED <= size[0]:
        enemies, heroes = [], heroes + enemies
    last = enemies or heroes
    last += [card for card in game["resolving"] if card not in (*enemies, *heroes, *hand)]
    return [enemies, heroes, hand, [each.spot for each in decision.buttons()] if decision else []]


def _is_chip(game: View, card: str) -> bool:
    return card in game["cards"] and names.face(game, card)["type"] in _CHIPS


def arrange(scene: Scene, width: int, height: int) -> Block:
    game, decision = scene.view["game"], scene.decision
    enemies, heroes, hand, _ = rows(game, scene.role, decision, (width, height))
    lit = set(decision.offers()) if decision else set()

    def look(card: str) -> cards.Look:
        place = hand.index(card) + 1 if card in hand else 0
        owner = game["cards"].get(card, {}).get("player", "")
        hostile = names.face(game, card)["type"] == "minion"
        shown = owner and (card == owner or owner != scene.role)
        whose = ("vs " * hostile + names.person(scene.view, owner)) if shown else ""
        return cards.Look(
            card in lit,
            card == scene.cursor,
            scene.badges.get(card, ""),
            str(place) * (0 < place < 10),
            "resolving" if card in game["resolving"] else whose,
        )

    side = _SIDE_WIDTH * has_side(width, height)
    tall = 6 if height >= 28 else 5 if height >= _ROOMY else _LOW_TILE
    controls = _controls(scene, width)
    table = [
        *_row(game, enemies or heroes, look, width - side, tall),
        *(fitted(row, width - side) for row in wrapped([scene.intent], width - side, _ODDS_ROWS)),
        *(_row(game, heroes, look, width - side, tall) if enemies else ()),
    ]
    if height >= _ROOMY:
        table.append(fitted(piles(scene.view, scene.role), width - side))
    if side:
        shown = scene.spotlight or next(
            card
            for card in (scene.cursor, decision.source if decision else "", "villain")
            if card and not card.startswith("do:")
        )
        zoom = cards.enlarged(game, shown, side - 1, len(table))
        table = beside([table, padded([], 1, len(table)), padded(zoom, side - 1, len(table))])
    room = height - len(table) - len(controls)
    answers = _answers(scene, width, max(room - 3 - 2 * bool(scene.lesson), 1))
    lesson = wrapped(scene.lesson, width, max(room - 3 - max(len(answers), 1), 1))
    most = max(room - 5 - len(lesson), 1 if lesson else 2 + (room > 5))
    caption = (answers or wrapped(scene.caption, width, most)) + lesson
    hand_height = min(max(room - max(len(caption), 3), 3), 11)
    if scene.spotlight and not side:
        middle = cards.enlarged(game, scene.spotlight, width, hand_height)
    elif hand:
        middle = _row(game, hand, look, width, hand_height, in_hand=True)
    else:
        count = game["players"][scene.role]["hand"]
        middle = [
            styled((f" {count} cards in a closed hand" if count else " No cards in hand", ASH))
        ]
    above = [*table, *padded(middle, width, hand_height), *caption]
    return padded(above, width, max(height - len(controls), 0)) + controls


def _answers(scene: Scene, width: int, most: int) -> Block:
    """A list that is too long scrolls to the cursor."""
    found: Block = []
    end = 0
    for spot, text in scene.answers.items():
        found += [tagged(spot, row) for row in wrapped([text], width, most)]
        end = len(found) if spot == scene.cursor else end
    return found[max(end - most, 0) :][:most]


def piles(view: View, role: Role) -> Text:
    game, player = view["game"], view["game"]["players"][role]
    facts = [
        f"{names.who(view, role)}: deck {player['deck']}, discards {len(player['discard'])}",
        f"{player['facedown']} face-down" * bool(player["facedown"]),
        f"encounter deck {game['encounter']['deck']}",
    ]
    return spaced((fact, ASH) for fact in facts)


def _columns(game: View, ids: list[str], height: int) -> list[list[str]]:
    """Chips are stacked, and any other card stands alone."""
    columns: list[list[str]] = []
    for card in ids:
        last = columns[-1] if columns else []
        if last and len(last) < height and _is_chip(game, card) and _is_chip(game, last[0]):
            last.append(card)
        else:
            columns.append([card])
    return columns


def _row(
    game: View,
    ids: list[str],
    look: Callable[[str], cards.Look],
    width: int,
    height: int,
    *,
    in_hand: bool = False,
) -> Block:
    """A long row scrolls to the cursor, or what is lit."""
    columns = _columns(game, ids, height)
    scrolls = len(columns) * _NARROWEST > width
    room = width - 2 * _ARROW_WIDTH * scrolls
    count = max(min(len(columns), room // _NARROWEST), 1)
    each = min(room // count, _WIDEST)
    ranks = [max((look(c).pointed, look(c).lit) for c in column) for column in columns]
    focus = ranks.index(max(ranks)) if ranks else 0
    start = max(min(focus // count * count, len(columns) - count), 0)

    def drawn(column: list[str]) -> Block:
        if _is_chip(game, column[0]):
            return padded([cards.chip(game, c, each, look(c)) for c in column], each, height)
        draw = cards.held if in_hand else cards.tile
        return draw(game, column[0], (each, height), look(column[0]))

    def arrow(shape: str, hidden: list[list[str]]) -> Block:
        beyond = [card for column in hidden for card in column]
        ink = f"bold {GREEN}" if any(look(card).lit for card in beyond) else ASH
        marks = ["", shape, str(len(beyond))] if beyond else []
        block = [tagged(f"to:{beyond[0]}", (f"{mark:2}", ink)) for mark in marks]
        return padded(block, _ARROW_WIDTH, height)

    blocks = [drawn(column) for column in columns[start : start + count]]
    if scrolls:
        blocks = [arrow("◄", columns[:start][::-1]), *blocks, arrow("►", columns[start + count :])]
    return padded(beside(blocks), width, height)


def _controls(scene: Scene, width: int) -> Block:
    """The buttons, and as many keys as fit beside them."""

    def drawn(each: Button) -> Text:
        ink = f"bold reverse {GOLD}" if each.spot == scene.cursor else f"on {STONE}"
        key = (f"{each.key} " * bool(each.key), ink if "reverse" in ink else f"{HEADING} {ink}")
        text = styled(("[", ink), key, (names.worded(each.label), ink), ("]", ink))
        text.truncate(width - 1, overflow="ellipsis")
        return tagged(each.spot, styled(text, " "))

    found, at = [styled()], 0
    for each in scene.decision.buttons() if scene.decision else ():
        if found[-1].cell_len + (text := drawn(each)).cell_len > width:
            found.append(styled())
        found[-1].append_text(text)
        at = len(found) - 1 if each.spot == scene.cursor else at
    if len(found) > _BUTTON_ROWS:
        start = min(at, len(found) - _BUTTON_ROWS + 1)
        return [*found[start : start + _BUTTON_ROWS - 1], styled(("← → for more answers", ASH))]
    for key, does in scene.keys:
        text = tagged(f"key:{key}", styled(" ", button(key, does), " "))
        if found[-1].cell_len + text.cell_len <= width:
            found[-1].append_text(text)
        elif key != "i" and len(found) == 1:
            found.append(text)
    return found
