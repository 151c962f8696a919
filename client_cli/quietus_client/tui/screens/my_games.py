"""The home screen's lines for a player's own games and record, and what can be done with them."""

from functools import partial

from rich.text import Text
from textual.screen import Screen

from quietus_client.sdk.client import Client
from quietus_client.table import listing, onward
from quietus_client.table.wording import game_title
from quietus_client.tui import tasks
from quietus_client.tui.screens.dialogs import Entry, choose_and_do
from quietus_client.tui.screens.table import TableScreen
from quietus_client.tui.styled_text import (
    ASH,
    GREEN,
    HEADING,
    Part,
    fitted,
    lines,
    spaced,
    styled,
)
from quietus_client.tui.tasks import Task
from quietus_core.game import View

_FIRST, _MORE = 3, 10
_TITLE_WIDTH = 18


def titled(title: str, detail: Part) -> Text:
    shown = (detail, ASH) if isinstance(detail, str) else detail
    return styled("  ", fitted((title, "bold"), _TITLE_WIDTH), " ", shown)


class MyGames:
    def __init__(self, screen: Screen[None], client: Client, admitted: Task, redraw: Task) -> None:
        """`admitted` tells whether the player may open tables, and may ask for a key."""
        self.titles: dict[str, str] = {}
        self.unfinished: list[View] = []
        self.finished: list[View] = []
        self.public: list[View] = []
        self._screen, self._client = screen, client
        self._admitted, self._redraw = admitted, redraw
        self._records: dict[str, View] = {}
        self._wanted, self._more = _FIRST, False
        self._now = 0.0
        """By the server's clock."""

    async def load(self) -> None:
        reply = await listing.read_tables(self._client, self._wanted)
        self._records = await listing.read_records(self._client)
        self.unfinished, self.finished = reply["mine"], reply["finished"]
        mine = {row["table"] for row in self.unfinished}
        self.public = [row for row in reply["public"] if row["table"] not in mine]
        self._now, self._more = reply["now"], "next" in reply

    def entry(self, row: View) -> Entry[Task]:
        style = HEADING if row.get("my_turn") else GREEN if row.get("won") else ""
        game = self._title(row["game"])
        facts = [game] * bool(row["title"]) + listing.facts(row, self._now)
        label = lines(
            [
                titled(row["title"] or game, (listing.state(row), style)),
                styled("    ", spaced((fact, ASH) for fact in facts)),
            ]
        )
        task = self.menu if row["status"] == "over" else self._visit
        return Entry(label, partial(task, row), identity=row["table"])

    def past_entries(self) -> list[Entry[Task]]:
        entries: list[Entry[Task]] = []
        if self.finished:
            entries += [Entry(""), Entry(("Finished", HEADING)), *map(self.entry, self.finished)]
        if self._more:
            entries.append(Entry(titled("Earlier games…", ""), self._show_more))
        if self._records:
            entries += [Entry(""), Entry(("Record", HEADING))]
        for game, record in self._records.items():
            top = [f"top score {best['score']:,.10g}" for best in record["best"][:1]]
            label = titled(self._title(game), ", ".join([listing.tally(record), *top]))
            entries.append(Entry(label, partial(self._best, record), identity=f"record {game}"))
        return entries

    async def menu(self, row: View) -> None:
        begun, over = row["status"] != "lobby", row["status"] == "over"
        ways: list[tuple[bool, Entry[Task]]] = [
            (begun, Entry("Replay", partial(self._visit, row, replay=True), "z")),
            (True, Entry("Play again", partial(self._again, row), "a")),
            (begun, Entry("Export", partial(self._export, row), "x")),
            (True, Entry("See the result" if over else "Carry on", partial(self._visit, row), "o")),
        ]
        title = lines([(row["title"] or self._title(row["game"]), HEADING), listing.state(row)])
        await choose_and_do(self._screen, title, [entry for works, entry in ways if works])

    def _title(self, game: str) -> str:
        return self.titles.get(game) or game_title(game)

    async def _show_more(self) -> None:
        self._wanted += _MORE
        await self._redraw()

    async def _best(self, record: View) -> None:
        entries: list[Entry[Task]] = [
            Entry(listing.best_score(best), partial(self._visit, best, replay=True))
            for best in record["best"]
        ]
        about = "Pick a best score to replay it." if entries else "This game keeps no score."
        title = lines([(listing.tally(record), HEADING), (about, ASH)])
        await choose_and_do(self._screen, title, entries)

    async def _visit(self, row: View, *, replay: bool = False) -> None:
        await self._client.join(table=row["table"])
        self._screen.app.push_screen(TableScreen(self._client, replay=replay))

    async def _again(self, row: View) -> None:
        if await self._admitted():
            await onward.play_again(self._client, row["table"])
            self._screen.app.push_screen(TableScreen(self._client))

    async def _export(self, row: View) -> None:
        path = await onward.export(self._client, row["watch"])
        tasks.tell(self._screen, f"Saved as {path}", seconds=10)
