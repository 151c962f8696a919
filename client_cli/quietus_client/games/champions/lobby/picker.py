"""The lobby's picture, in which heroes, decks and a villain are picked beside their cards."""

from functools import partial
from typing import NamedTuple

from rich.text import Text

from quietus_client.games.champions import cards, names, pages
from quietus_client.games.champions.blocks import Block, beside, padded, tagged, wrapped
from quietus_client.games.champions.lobby.dialogs import DeckEditor, Finder, sendable, understanding
from quietus_client.sdk.client import Client
from quietus_client.tui import tasks
from quietus_client.tui.renderer import Renderer
from quietus_client.tui.screens.dialogs import Entry, Page, ask, choose_and_do
from quietus_client.tui.styled_text import ASH, GOLD, HEADING, fitted, lines, spaced, styled
from quietus_client.tui.widgets.fields import read_typed_path, typed_path
from quietus_core.game import Refused, Role, View
from quietus_protocol.errors import RequestError

_CARD = (22, 9)
_ENTER = {"deck": "edits", "cards": "uploads", "modular": "adds"}


class Pick(NamedTuple):
    """An option, of a seat if it has a `role`. `sets` are the values that it may take, by code."""

    option: str
    role: Role | None
    about: View
    cards: list[str]
    sets: View
    picked: list[str]


def _ordered(sets: View) -> View:
    """Not every store keeps the order of keys."""
    return dict(sorted(sets.items(), key=lambda each: ("own" in each[1], each[1]["name"])))


def _seat_picks(view: View, role: Role) -> list[Pick]:
    table, preview = view["table"], view["preview"]
    seat, chosen = preview["seats"][role], table["role_options"]
    taken = {chosen[other]["hero"] for other in table["seats"] if other != role}
    heroes = {code: about for code, about in preview["heroes"].items() if code not in taken}
    faction = {code: preview["faces"][code].get("faction") for code in seat["deck"]}
    signature = [code for code in seat["deck"] if faction[code] == "hero"]
    rest = [code for code in seat["deck"] if faction[code] != "hero"]
    rest.sort(key=lambda code: faction[code] == "basic")
    hero, aspect = ([chosen[role][key]] for key in ("hero", "aspect"))
    name = f"{'Own' if seat.get('custom') else 'Ready'} deck of {len(seat['deck'])}"
    deck = {"name": name, "understood": seat.get("understood", (0, 0))}
    return [
        Pick("hero", role, seat["hero"], seat["identity"] + signature, _ordered(heroes), hero),
        Pick("aspect", role, seat["aspect"], rest, _ordered(preview["aspects"]), aspect),
        Pick("deck", role, deck, rest + signature, {}, []),
    ]


def picks(view: View, own: list[Role]) -> list[Pick]:
    """For the seats that this player holds, or else a look at the first."""
    options, preview = view["table"]["options"], view["preview"]
    villain, modulars = preview["villain"], _ordered(preview["modulars"])
    codes = [*villain["stages"], *(sides[-1] for sides in villain["schemes"])]
    used, files = villain["modular"], options.get("cards", [])
    counts = [modulars[code].get("understood", (0, 0)) for code in used]
    modular = {
        "name": ", ".join(modulars[code]["name"] for code in used) or "None",
        "understood": [sum(each[at] for each in counts) for at in (0, 1)],
    }
    extra = [code for code in villain["encounter"] if names.face(preview, code).get("set") in used]
    villains = _ordered(preview["villains"])
    return [
        *(pick for role in own or sorted(preview["seats"])[:1] for pick in _seat_picks(view, role)),
        Pick(
            "villain", None, villain, codes + villain["encounter"], villains, [options["villain"]]
        ),
        Pick("modular", None, modular, extra, modulars, options["modular"]),
        Pick("cards", None, {"name": ", ".join(files) or "No files of your own"}, [], {}, files),
    ]


def _notes(preview: View) -> list[Text]:
    """What was wrong with the owner's files."""
    odd = (f"{each['name']} is left out: {each['why']}" for each in preview.get("left_out", ()))
    return [styled(note) for note in (*preview.get("notices", ()), *odd)]


def _drawn(preview: View, shown: list[Pick], at: int, size: tuple[int, int]) -> Block:
    width, height = size
    rows, pointed = [], shown[at]
    for number, pick in enumerate(shown):
        ink = f"bold reverse {GOLD}" if number == at else "bold"
        less, more = (
            tagged(f"turn:{number}:{by}", (shape if len(pick.sets) > 1 else "   ", HEADING))
            for by, shape in ((-1, " ◄ "), (1, " ► "))
        )
        name = tagged(f"turn:{number}:0", fitted((pick.about["name"], ink), min(width - 15, 26)))
        rows.append(styled(fitted((f" {pick.option.title()}", ASH), 8), less, name, more))
    keys = f" tab, arrows · enter {_ENTER.get(pointed.option, 'finds')} · i cards"
    about = spaced([pointed.about.get("summary", ""), understanding(pointed.about)])
    rows += wrapped([styled((keys, ASH)), *filter(None, [about])], width, 4)
    if pointed.option == "cards":
        return padded(rows + wrapped(_notes(preview), width, height - len(rows)), width, height)
    across = max(width // (_CARD[0] - 2), 1)
    down = max((height - len(rows)) // _CARD[1], 1)
    card = (width // across, max(min((height - len(rows)) // down, 12), 3))
    codes = list(dict.fromkeys(pointed.cards))
    for start in range(0, across * down, across):
        some = codes[start : start + across]
        rows += beside([cards.held(preview, code, card, cards.Look()) for code in some])
    return padded(rows, width, height)


class Picker:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._line = 0
        self._unsaved: dict[Role | None, str] = {}

    @property
    def _client(self) -> Client:
        assert self._renderer.table.client
        return self._renderer.table.client

    def _picks(self) -> list[Pick]:
        found = picks(self._renderer.view, self._renderer.table.roles)
        self._line %= len(found)
        return found

    def _pointed(self) -> Pick:
        return self._picks()[self._line]

    def draw(self, width: int, height: int) -> Block:
        if not self._renderer.game:
            return []
        return _drawn(self._renderer.game, self._picks(), self._line, (width, height))

    def _may_change(self, pick: Pick) -> bool:
        """Says why not."""
        table = self._renderer.table
        hosting = bool(table.client and table.client.player == self._renderer.view["table"]["host"])
        if not (allowed := pick.role in table.roles if pick.role else hosting):
            why = "Take a seat to pick this." if pick.role else "The host picks this."
            tasks.complain(self._renderer, why)
        return allowed

    async def _set(self, pick: Pick, value: str | list[str]) -> None:
        """Another hero or aspect comes with a ready deck."""
        options = {pick.option: value} | ({"deck": None} if pick.role else {})
        if pick.role and (seat := self._renderer.game["seats"][pick.role]).get("custom"):
            self._unsaved.setdefault(pick.role, seat["list"])
            tasks.tell(self._renderer, "Your own list is kept under Deck, if you want it back.")
        await self._client.request("configure", role=pick.role, options=options)

    def step(self, x: int, y: int) -> None:
        self._line += y
        pick = self._pointed()
        if x and pick.sets and self._may_change(pick):
            codes = list(pick.sets)
            at = next((codes.index(code) for code in pick.picked if code in codes), -1)
            code = codes[(at + x) % len(codes)]
            value = [code] if pick.option == "modular" else code
            if [code] == pick.picked:
                tasks.complain(self._renderer, "No other is free.")
            else:
                tasks.run(self._renderer, partial(self._set, pick, value))
        self._renderer.redraw()

    def open(self) -> None:
        pick = self._pointed()
        if self._may_change(pick):
            dialog = {"deck": self._edit_deck, "cards": self._change_files}.get(pick.option)
            tasks.run(self._renderer, partial(dialog or self._find, pick))

    async def _find(self, pick: Pick) -> None:
        finder = Finder(pick.option.title(), pick.sets, pick.picked)
        if code := await self._renderer.app.push_screen_wait(finder):
            toggled = sorted({*pick.picked} ^ {code})
            await self._set(pick, toggled if pick.option == "modular" else code)

    async def _edit_deck(self, pick: Pick) -> None:
        async def save(text: str) -> None:
            hero = self._renderer.view["table"]["role_options"][pick.role]["hero"]
            options = {"deck": text, "hero": hero, "aspect": None}
            await self._client.request("configure", role=pick.role, options=options)

        saved = self._renderer.game["seats"][pick.role]["list"]
        editor = DeckEditor(self._unsaved.pop(pick.role, saved), save)
        if not await self._renderer.app.push_screen_wait(editor) and editor.text != saved:
            self._unsaved[pick.role] = editor.text

    async def _change_files(self, pick: Pick) -> None:
        removals: list[Entry[tasks.Task]] = [
            Entry(f"Remove {name}", partial(self._remove, name)) for name in pick.picked
        ]
        if not removals:
            await self._upload()
            return
        adding: Entry[tasks.Task] = Entry("Add a file…", self._upload)
        await choose_and_do(self._renderer, "Card files", [adding, *removals])

    async def _upload(self) -> None:
        typed = ""
        while typed := await ask(self._renderer, "The path of a card file", typed) or "":
            name = typed_path(typed).name
            try:
                files = {name: sendable(name, read_typed_path(typed))}
                await self._client.request("configure", options={"cards": files})
                return
            except (Refused, RequestError) as error:
                tasks.complain(self._renderer, str(error))

    async def _remove(self, name: str) -> None:
        """The villain and the modular sets may have come from the file."""
        without = {"cards": {name: None}}
        try:
            await self._client.request("configure", options=without)
        except RequestError:
            usual = {"villain": None, "modular": None}
            await self._client.request("configure", options={**without, **usual})

    def click(self, spot: str) -> None:
        match spot.split(":"):
            case ["turn", line, "0"] if int(line) == self._line:
                self.open()
            case ["turn", line, by]:
                self._line = int(line)
                self.step(int(by), 0)
            case _:
                self.enlarge()

    def enlarge(self) -> None:
        pick, preview = self._pointed(), self._renderer.game
        page = _notes(preview) if pick.option == "cards" else pages.spread(preview, pick.cards)
        self._renderer.app.push_screen(Page(pick.about["name"], lines(page)))
