"""The first screen: a new table, the tutorial, the daily challenge, my games and public ones."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import OptionList

from quietus_client.access import identity
from quietus_client.access.solo_seats import Seating, take_seats
from quietus_client.games.registry import hooks_for
from quietus_client.sdk.client import Client
from quietus_client.tui import personal, tasks
from quietus_client.tui.screens.daily import daily_title, show_ladder, start_daily
from quietus_client.tui.screens.dialogs import Entries, Entry, ask, choose
from quietus_client.tui.screens.form import TableForm
from quietus_client.tui.screens.my_games import MyGames, titled
from quietus_client.tui.screens.rulebook import open_rulebook
from quietus_client.tui.screens.table import TableScreen
from quietus_client.tui.styled_text import ASH, GOLD, HEADING, RED, lines
from quietus_client.tui.tasks import Task
from quietus_client.tui.widgets.panels import KeyBar, Panel
from quietus_core.game import View
from quietus_protocol.errors import RequestError
from quietus_protocol.links import Link

_BANNER = ("┏━┓╻ ╻╻┏━╸╺┳╸╻ ╻┏━┓", "┃┓┃┃ ┃┃┣╸  ┃ ┃ ┃┗━┓", "┗┻┛┗━┛╹┗━╸ ╹ ┗━┛┗━┛")
_REFRESH_SECONDS = 5


class HomeScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q", "app.quit"),
        Binding("r", "rules"),
        Binding("m", "more"),
    ]

    def __init__(self, client: Client, game: str | None) -> None:
        super().__init__()
        self._client, self._first = client, game
        self._games: list[View] = []
        self._busy = False
        self.passed_over = False
        """Whether a table is about to cover it, so that its lists would not be seen."""
        self._mine = MyGames(self, client, self._admitted, self._load)
        self._list: Entries[Task] = Entries(steady=True)
        self._banner = Panel(id="banner")

    def compose(self) -> ComposeResult:
        yield self._banner
        yield self._list
        yield KeyBar(id="keys")

    def on_mount(self) -> None:
        self.on_option_list_option_highlighted()
        self.set_interval(_REFRESH_SECONDS, self.on_screen_resume)

    def on_screen_resume(self) -> None:
        where = (self._client.link.base, ASH)
        state = where if self._client.connected else ("Connection lost, retrying", f"bold {RED}")
        self._banner.show(lines([*((row, GOLD) for row in _BANNER), state]))
        if self.is_active and not self.passed_over:
            tasks.run(self, self._load, replacing="load")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        # A second press while the first is under way would open a second table.
        if (task := self._list.value_at(event.option_index)) and not self._busy:
            self._busy = True
            tasks.run(self, partial(self._alone, task))

    def on_option_list_option_highlighted(self) -> None:
        more = [("m", "replay, export or play again")] if self._highlighted_game() else []
        self.query_one(KeyBar).offer([("enter", "choose"), *more, ("r", "rules"), ("q", "quit")])

    def action_more(self) -> None:
        if (row := self._highlighted_game()) and not self._busy:
            self._busy = True
            tasks.run(self, partial(self._alone, partial(self._mine.menu, row)))

    def _highlighted_game(self) -> View | None:
        place, rows = self._list.highlighted, (*self._mine.unfinished, *self._mine.finished)
        picked = "" if place is None else self._list.entries[place].identity
        return next((row for row in rows if row["table"] == picked), None)

    async def _alone(self, task: Task) -> None:
        try:
            await task()
        finally:
            self._busy = False

    def action_rules(self) -> None:
        async def read() -> None:
            entries = [Entry(game["title"], game["name"]) for game in self._games]
            if game := await choose(self, "The rules of", entries):
                await open_rulebook(self, self._client, game)

        tasks.run(self, read)

    async def _load(self) -> None:
        games = self._games or (await self._client.request("games"))["games"]
        self._games = sorted(games, key=lambda game: game["name"] != self._first)
        mine = self._mine
        mine.titles = {game["name"]: game["title"] for game in games}
        await mine.load()
        entries: list[Entry[Task]] = []
        if mine.unfinished:
            entries += [Entry(("Carry on", HEADING)), *map(mine.entry, mine.unfinished), Entry("")]
        entries.append(Entry(("Play", HEADING)))
        for game in self._games:
            entries.append(Entry(titled(game["title"], game["summary"]), partial(self._new, game)))
            if (guided := hooks_for(game["name"]).tutorial()) is not None:
                learn = partial(self._learn, game["name"], guided)
                row = titled("Tutorial", "A guided first game.")
                entries.append(Entry(row, learn, identity=f"tutorial {game['name']}"))
            entries += self._daily_entries(game) if game.get("daily") else []
        entries.append(
            Entry(titled("Join a table", "Paste an invite or a watch link."), self._paste)
        )
        entries += mine.past_entries()
        if mine.public:
            entries += [Entry(""), Entry(("Watch", HEADING)), *map(mine.entry, mine.public)]
        recover = partial(personal.show_recovery_link, self, self._client)
        erase = partial(personal.erase, self, self._client)
        entries += [
            Entry(""),
            Entry(("You", HEADING)),
            Entry(titled("Recovery link", "Brings you back on any machine."), recover),
            Entry(titled("Erase me", "Your names and chat, from this server."), erase),
        ]
        self._list.fill(entries)

    def _daily_entries(self, game: View) -> list[Entry[Task]]:
        async def start() -> None:
            if await self._admitted() and await start_daily(self, self._client, game):
                self.app.push_screen(TableScreen(self._client))

        ladder = partial(show_ladder, self, self._client, game["name"])
        rows = (
            (daily_title(game), "The daily challenge, the same for everyone.", start),
            ("Ladder", "The daily scores of today and of earlier days.", ladder),
        )
        return [
            Entry(titled(title, detail), task, identity=f"{title} {game['name']}")
            for title, detail, task in rows
        ]

    async def _new(self, game: View) -> None:
        async def create(options: View, settings: View) -> None:
            created = await self._client.create(game["name"], options, settings=settings)
            await self._client.join(table=created.table)

        form = TableForm(game, create, public=self._client.public_tables)
        opened = await self.app.push_screen_wait(form) if await self._admitted() else None
        if opened:
            self.app.push_screen(TableScreen(self._client))

    async def _admitted(self) -> bool:
        client = self._client
        question = lines([identity.NEEDS_KEY, ("Its key, or its link:", HEADING)])
        if not client.may_create and (key := await ask(self, question)):
            await self._present(_read(key).key if "#key=" in key else key)
        return client.may_create

    async def _present(self, key: str) -> None:
        if not (key and await identity.present_key(self._client, key)):
            raise RequestError("forbidden", identity.WRONG_KEY)

    async def _learn(self, game: str, options: View) -> None:
        if not await self._admitted():
            return
        client = self._client
        created = await client.create(game, options, settings={"title": "Tutorial"})
        await client.join(table=created.table)
        await take_seats(client, Seating(None, None, None))
        self.app.push_screen(TableScreen(client))

    async def _paste(self) -> None:
        if not (text := await ask(self, "The table's link")):
            return
        link, client = _read(text), self._client
        if link.base != client.link.base or link.token not in ("", client.token):
            whose = "for another server" if link.base != client.link.base else "another player's"
            why = f"That link is {whose}. To use it, quit, and run: quietus join LINK"
            raise RequestError("bad_request", why)
        if link.key:
            await self._present(link.key)
            tasks.tell(self, "The club's key is remembered.")
        elif link.token and not link.table:
            tasks.tell(self, "That is your own recovery link: you are that player already.")
        else:
            await client.join(link)
            self.app.push_screen(TableScreen(client))


def _read(text: str) -> Link:
    try:
        return Link.parse(text)
    except ValueError as error:
        raise RequestError("bad_request", str(error)) from None
