"""The lobby's picture, in which a hero, an aspect and a villain are picked beside their cards."""

from functools import partial
from typing import NamedTuple

from quietus_client.game_options import game_entry
from quietus_client.games.champions import cards, pages
from quietus_client.games.champions.blocks import Block, beside, padded, tagged, wrapped
from quietus_client.sdk.client import Client
from quietus_client.tui import tasks
from quietus_client.tui.renderer import Renderer
from quietus_client.tui.screens.dialogs import Page
from quietus_client.tui.styled_text import ASH, GOLD, HEADING, fitted, lines, styled
from quietus_core.game import Role, View

_CARD = (22, 9)
_KEYS = "tab, then arrows pick · i all cards"


class Pick(NamedTuple):
    """An option, of a seat if it has a `role`. `others` are the values it may take, in turn."""

    option: str
    role: Role | None
    about: View
    cards: list[str]
    others: list[str]


def picks(view: View, client: Client | None, form: list[View]) -> list[Pick]:
    """For the seats that this player holds, or else a look at the first."""
    table, preview, own = view["table"], view["preview"], client.roles if client else []

    def others(fields: list[View], name: str, values: View) -> list[str]:
        field = next((each for each in fields if each["name"] == name), None)
        known = [value for value, _ in field["choices"]] if field else []
        now = values.get(name, field["default"] if field else "")
        at = known.index(now) if now in known else 0
        return known[at + 1 :] + known[:at]

    faction = {code: face.get("faction") for code, face in preview["faces"].items()}
    taken = {table.get("role_options", {}).get(role, {}).get("hero") for role in table["seats"]}
    found = []
    for role in own or sorted(preview["seats"])[:1]:
        seat = preview["seats"][role]
        fields = table["role_info"][role].get("options", []) if own else []
        values = table.get("role_options", {}).get(role, {})
        signature = [code for code in seat["deck"] if faction[code] == "hero"]
        rest = [code for code in seat["deck"] if faction[code] != "hero"]
        rest.sort(key=lambda code: faction[code] == "basic")
        for name, codes in (("hero", seat["identity"] + signature), ("aspect", rest)):
            free = [value for value in others(fields, name, values) if value not in taken]
            found.append(Pick(name, role, seat[name], codes, free))
    villain, hosting = preview["villain"], bool(client and client.player == table["host"])
    codes = [*villain["stages"], *(sides[-1] for sides in villain["schemes"])]
    changes = others(form, "villain", table["options"]) if hosting else []
    return [*found, Pick("villain", None, villain, codes + villain["encounter"], changes)]


def _drawn(preview: View, shown: list[Pick], at: int, size: tuple[int, int]) -> Block:
    width, height = size
    rows = []
    for number, pick in enumerate(shown):
        ink = f"bold reverse {GOLD}" if number == at else "bold"
        less, more = (
            tagged(f"turn:{number}:{by}", (shape if pick.others else "   ", HEADING))
            for by, shape in ((-1, " ◄ "), (1, " ► "))
        )
        name = tagged(f"turn:{number}:0", fitted((pick.about["name"], ink), min(width - 15, 26)))
        rows.append(styled(fitted((f" {pick.option.title()}", ASH), 8), less, name, more))
    rows += wrapped([styled((f" {_KEYS}", ASH)), styled(shown[at].about["summary"])], width, 5)
    across = max(width // (_CARD[0] - 2), 1)
    down = max((height - len(rows)) // _CARD[1], 1)
    card = (width // across, max(min((height - len(rows)) // down, 12), 3))
    codes = list(dict.fromkeys(shown[at].cards))
    for start in range(0, across * down, across):
        some = codes[start : start + across]
        rows += beside([cards.held(preview, code, card, cards.Look()) for code in some])
    return padded(rows, width, height)


class Picker:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer, self._client = renderer, renderer.table.client
        self._form: list[View] | None = None
        self._line = 0

    def _picks(self) -> list[Pick]:
        found = picks(self._renderer.view, self._client, self._form or [])
        self._line %= len(found)
        return found

    def draw(self, width: int, height: int) -> Block:
        if not self._renderer.game:
            return []
        if self._form is None and self._client:
            self._form = []
            tasks.run(self._renderer, self._read_form, quietly=True)
        return _drawn(self._renderer.game, self._picks(), self._line, (width, height))

    async def _read_form(self) -> None:
        assert self._client
        self._form = (await game_entry(self._client))["options"]
        self._renderer.redraw()

    def step(self, x: int, y: int) -> None:
        self._line += y
        pick = self._picks()[self._line]
        if x and pick.others and self._client:
            options = {pick.option: pick.others[0 if x > 0 else -1]}
            change = partial(self._client.request, "configure", role=pick.role, options=options)
            tasks.run(self._renderer, change)
        elif x:
            why = "Take a seat to pick this." if pick.role else "The host picks the villain."
            held = self._client and pick.role in self._client.roles
            tasks.complain(self._renderer, "No other is free." if held else why)
        self._renderer.redraw()

    def click(self, spot: str) -> None:
        match spot.split(":"):
            case ["turn", line, by]:
                self._line = int(line)
                self.step(int(by), 0)
            case _:
                self.enlarge()

    def enlarge(self) -> None:
        pick = self._picks()[self._line]
        page = lines(pages.spread(self._renderer.game, pick.cards))
        self._renderer.app.push_screen(Page(pick.about["name"], page))
