"""Fits the parts of the table into the lines of a small or a large screen."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rich.console import Console
from rich.text import Text

from quietus_client.games.thebes import city, houses, pages, scores, shapes
from quietus_client.games.thebes.spots import places, spot
from quietus_client.tui.styled_text import ASH, HEADING, SLATE, STONE, fitted, spaced, styled
from quietus_core.game import Role, View

_LARGE_WIDTH = city.LARGE_WIDTH + 2 + pages.WIDTH
_CAPTION_LINES = 3
_LARGE_CAPTION_LINES = 5
_WRAPPER = Console()


@dataclass
class Scene:
    """`role` is the house whose estate and odds are shown, and `buttons` draws `targets`."""

    view: View
    role: Role
    page: str
    scrolled: int
    sketch: city.Sketch
    cursor: str
    targets: Sequence[str]
    button: Callable[[str], Text]
    instruction: str
    caption: list[Text]
    keys: list[tuple[str, str]]


def is_large(width: int, height: int) -> bool:
    return width >= _LARGE_WIDTH and height >= city.LARGE_HEIGHT


def _wrapped(paragraphs: Iterable[Text], width: int) -> list[Text]:
    return [line for each in paragraphs if each for line in each.wrap(_WRAPPER, width)]


def prose(paragraphs: Iterable[Text], width: int) -> list[Text]:
    wrapped = (_wrapped([each], max(width - 2, 1)) for each in paragraphs)
    return [styled(" ", line) for rows in wrapped for line in [styled(), *rows]]


def _flowed(entries: Iterable[Text], width: int, gap: str = " ") -> list[Text]:
    rows: list[Text] = []
    for entry in entries:
        if rows and rows[-1].cell_len + len(gap) + entry.cell_len <= width:
            rows[-1] = styled(rows[-1], gap, entry)
        else:
            rows.append(entry)
    return rows


def _padded(rows: list[Text], height: int) -> list[Text]:
    return [*rows, *[styled()] * height][: max(height, 0)]


def _window(rows: list[Text], height: int, cursor: str = "", scrolled: int = 0) -> list[Text]:
    """So many lines, with the cursor's among them, and a last that says if there are more."""
    if len(rows) <= height or height < 2:
        return _padded(rows, height)
    room = height - 1
    top = scrolled % -(-len(rows) // room) * room
    if not scrolled:
        top = next((p.line for p in places(rows) if p.spot == cursor), 0) // room * room
    top = min(top, len(rows) - room)
    left = len(rows) - top - room
    more = spot("key:pagedown", ("pgdn", HEADING), (f" {left} more" if left else " back", ASH))
    return [*rows[top : top + room], more]


def _caption(scene: Scene, width: int, least: int) -> list[Text]:
    rows = _wrapped(scene.caption, width - 1)
    rows = [fitted(styled(" ", row), width) for row in _padded(rows, max(least, len(rows)))]
    for row in rows:
        row.stylize_before(f"on {SLATE}")
    return rows


def _keys(scene: Scene, width: int) -> list[Text]:
    shown = {"escape": "esc", "right": "←↑↓→"}
    entries = (spot(f"key:{k}", (shown.get(k, k), HEADING), f" {does}") for k, does in scene.keys)
    return _flowed(entries, width, "  ")


def _buttons(scene: Scene, drawn: list[Text], width: int) -> list[Text]:
    """One for each target that is not in sight."""
    seen = {place.spot for place in places(drawn)}
    hidden = (scene.button(target) for target in scene.targets if target not in seen)
    return [*_wrapped([styled((scene.instruction, HEADING))], width), *_flowed(hidden, width)]


def _beside(left: list[Text], width: int, right: list[Text], rest: int) -> list[Text]:
    rule = ("│", STONE)
    pairs = zip(left, right, strict=True)
    return [styled(fitted(a, width), rule, fitted(b, rest)) for a, b in pairs]


def _small(scene: Scene, width: int, height: int) -> list[Text]:
    view, game, role = scene.view, scene.view["game"], scene.role
    room, side = height - 1 - _CAPTION_LINES, max(width - city.SMALL_WIDTH - 1, 20)
    if scene.page == pages.FIRST:
        main = city.City(game, role, scene.sketch, large=False).lines()
        main += [
            styled(),
            *houses.estate(game, role, own=True),
            styled(),
            *pages.overview(view, role),
        ]
        main = _padded(main, room)
    else:
        main = _window(pages.PAGES[scene.page](view, role), room, scrolled=scene.scrolled)
    main = [pages.tabs(scene.page), *main]
    right = [scores.standing(view, each, min(side - 12, 20)) for each in game["order"]]
    right += [styled(("Goods ", ASH), shapes.purse(game, role))]
    right += houses.supplies(game, role, own=True) + houses.hand(game, role, brief=True)
    buttons = _buttons(scene, main + right, side)
    keys = _keys(scene, side)[: max(len(main) - len(right) - len(buttons), 0)]
    right += _window(buttons, min(len(main) - len(right), len(buttons)), scene.cursor)
    right += [styled()] * (len(right) + len(keys) < len(main))
    rows = _beside(main, city.SMALL_WIDTH, _padded(right + keys, len(main)), side)
    caption = _caption(scene, width, _CAPTION_LINES)
    uncovered = max(height - len(caption), 0)
    pointed = [place.line for place in places(rows) if place.spot == scene.cursor]
    if pointed and min(pointed) >= max(uncovered, len(caption)):
        # A caption that outgrows its box must not hide what it is about.
        return _padded([*caption, *rows[len(caption) :]], height)
    return [*rows[:uncovered], *caption]


def _large(scene: Scene, width: int, height: int) -> list[Text]:
    view, game, role = scene.view, scene.view["game"], scene.role
    side = width - city.LARGE_WIDTH - 2
    left = city.City(game, role, scene.sketch, large=True).lines()
    left = _padded(left + _keys(scene, city.LARGE_WIDTH), height)
    top = [
        spaced([scores.standing(view, each, 20), shapes.purse(game, each)], "   ")
        for each in game["order"]
    ]
    itemised = _wrapped([scores.items(game, role)], side)
    top += [
        spot(f"score:{role}", row, face=False) for row in _padded(itemised, max(len(itemised), 2))
    ]
    own = houses.estate(game, role, own=True)
    own += [spaced(houses.supplies(game, role, own=True), "  "), *houses.hand(game, role)]
    heading = styled(("Estate  ", HEADING), shapes.purse(game, role, in_words=True))
    top += [heading, *own, *filter(None, [houses.heroes(game, role)])]
    caption = _caption(scene, side, _LARGE_CAPTION_LINES)
    room = height - len(top) - _LARGE_CAPTION_LINES - 2
    rows = pages.PAGES[scene.page](view, role)
    if scene.page == pages.FIRST:
        fits = room > len(rows) + len(game["council"])
        rows = _padded(rows + (pages.council(view, role) if fits else []), room)
    page = _window(rows, room, scrolled=scene.scrolled)
    top += [pages.tabs(scene.page), *page]
    buttons = _buttons(scene, left + top, side) or [styled()]
    foot = [*buttons, *caption][-height:]
    right = [styled(" ", row) for row in [*_padded(top, height - len(foot)), *foot]]
    return _beside(left, city.LARGE_WIDTH, right, side + 1)


def arrange(scene: Scene, width: int, height: int) -> list[Text]:
    return (_large if is_large(width, height) else _small)(scene, width, height)
