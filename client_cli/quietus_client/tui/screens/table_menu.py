"""Everything that is done to the table and not in the game: seats, links, players, settings.

What may be done comes from the server, as a menu opens.
"""

from functools import partial

from rich.text import Text

from quietus_client.game_options import game_entry
from quietus_client.sdk.client import Client
from quietus_client.table import onward
from quietus_client.table.lookup import members
from quietus_client.table.status import Offer, read_status
from quietus_client.tui import offers, personal, seating, tasks
from quietus_client.tui.screens.dialogs import Entry, ask, choose, choose_and_do
from quietus_client.tui.screens.form import TableForm
from quietus_client.tui.screens.game_screen import GameScreen
from quietus_client.tui.styled_text import ASH, fitted, lines, styled
from quietus_client.tui.tasks import Task
from quietus_client.tui.widgets.log import worded
from quietus_core.game import Role, View
from quietus_protocol.links import Link

Row = tuple[str, str, Task, object]
"""A key, a label, a task, and whether to list it."""

_CHAT_LINES_A_MENU = 200


class TableMenu:
    def __init__(self, screen: GameScreen, client: Client) -> None:
        self._screen, self.client = screen, client

    @property
    def table(self) -> View:
        table: View = self.client.view["table"]
        return table

    @property
    def hosting(self) -> bool:
        return self.client.access == "player" and self.table["host"] == self.client.player

    async def open(self) -> None:
        client, screen = self.client, self._screen
        player, unfinished = client.access == "player", self.table["status"] != "over"
        bell = f"Turn the bell {'off' if screen.preferences.bell else 'on'}"
        rows: list[Row] = [
            ("s", "Seats and bots…", self.seats, player and unfinished),
            ("i", "Invite and watch links…" if player else "Watch link…", self.links, True),
            ("p", "Players…", self._players, True),
            ("n", "Change my name…", self._rename, player),
            ("o", "Table settings…", self.configure, self.hosting and unfinished),
            ("c", "Delete a chat line…", self._delete_chat, self.hosting),
            ("v", "Export the game", self._export, "game" in client.view),
            ("b", bell, self._toggle_bell, player),
            ("e", "Erase me from this server…", partial(personal.erase, screen, client), True),
        ]
        offered = []
        if client.connected:
            status = await read_status(client, menus=True)
            back = [offer for offer in status.offers if offer.kind == "take_back"]
            offered = [*back, *(each for each in status.table if each.kind != "renew")]
        await self._offer("Table", rows, offered)

    def seat_entries(self) -> list[Entry[Task]]:
        view, roles = self.client.view, self.table["roles"]
        labels = {role: self.table["role_info"][role]["label"] for role in roles}
        width = max(map(len, labels.values())) + 2
        return [
            Entry(
                styled(fitted(labels[role], width), seating.holder(view, role, self.client)),
                partial(self._seat, role),
                identity=role,
            )
            for role in roles
        ]

    async def seats(self) -> None:
        await choose_and_do(self._screen, "Seats", self.seat_entries())

    async def _seat(self, role: Role) -> None:
        info, status = self.table["role_info"][role], await read_status(self.client, menus=True)
        title = lines([(info["label"], "bold"), (info["summary"], ASH)])
        await self._offer(title, [], status.seats.get(role, []))

    async def links(self) -> None:
        client, show = self.client, partial(personal.show_link, self._screen)
        device = Link(client.link.base, table=client.table, token=client.token)
        invite = partial(show, "Invite: whoever has it can take a seat.", client.invite)
        watch = partial(show, "Watch link: safe to show in public.", client.watch)
        move = partial(show, "Device link: whoever has it is you.", device)
        recover = partial(personal.show_recovery_link, self._screen, client)
        rows: list[Row] = [
            ("i", "Show and copy the invite", invite, client.invite),
            ("w", "Show and copy the watch link", watch, True),
            ("d", "Move to another device", move, client.access == "player"),
            ("k", "Keep a recovery link", recover, client.access == "player"),
        ]
        every = (await read_status(client, menus=True)).table if client.connected else []
        renewals = [offer for offer in every if offer.kind == "renew"]
        await self._offer("Links stay hidden until you ask, in case you stream.", rows, renewals)

    async def _players(self) -> None:
        client = self.client
        entries: list[Entry[Task]] = [
            Entry(seating.member(client.view, player, client), partial(self._player, player))
            for player in self.table["players"]
            if player in members(client.view)
        ]
        await choose_and_do(self._screen, f"Players, and {client.spectators} watching", entries)

    async def _player(self, player: str) -> None:
        offered = (await read_status(self.client, menus=True)).players.get(player, [])
        await self._offer(seating.name(self.client.view, player), [], offered)

    async def _delete_chat(self) -> None:
        screen, client = self._screen, self.client
        await screen.transcript.complete(client)
        chat, line = screen.transcript.chat[::-1], None
        while line is None:
            if not chat:
                tasks.tell(screen, "Nobody has said anything.")
                return
            page, chat = chat[:_CHAT_LINES_A_MENU], chat[_CHAT_LINES_A_MENU:]
            entries = [Entry(worded(each.event), number) for number, each in enumerate(page)]
            entries += [Entry("Earlier lines…", -1)] if chat else []
            if (number := await choose(screen, "Delete which line?", entries)) is None:
                return
            line = page[number] if number >= 0 else None
        question = lines(["Delete this for everyone?", worded(line.event)])
        answers = [Entry("No", "", "n"), Entry("Delete it", "delete", "y")]
        author = line.event.get("player")
        if line.event.get("spectator") and author not in self.table["players"]:
            answers.append(Entry("Delete it, and keep this spectator out", "remove", "x"))
        if answer := await choose(screen, question, answers):
            if answer == "remove":
                await client.request("remove", player=author)
            await client.request("delete_chat", seq=line.seq)

    async def _rename(self) -> None:
        current = seating.name(self.client.view, self.client.player)
        if name := await ask(self._screen, "Your name", current):
            await self.client.request("rename", name=name)

    async def configure(self) -> None:
        game = await game_entry(self.client)
        if self.table["status"] != "lobby":
            game = game | {"options": []}

        async def apply(options: View, settings: View) -> None:
            changed = self._screen.renderer.amend(options)
            await self.client.request("configure", options=changed or None, settings=settings)

        form = TableForm(game, apply, self.table, public=self.client.public_tables)
        await self._screen.app.push_screen_wait(form)

    async def _export(self) -> None:
        path = await onward.export(self.client, self.client.watch.code)
        tasks.tell(self._screen, f"Saved as {path}", seconds=10)

    async def _toggle_bell(self) -> None:
        preferences = self._screen.preferences
        preferences.bell = not preferences.bell
        preferences.save()

    async def _offer(self, title: str | Text, rows: list[Row], offered: list[Offer]) -> None:
        own = [Entry(label, task, key) for key, label, task, listed in rows if listed]
        taken = "".join(entry.key for entry in own)
        if entries := [*own, *offers.entries(self._screen, self.client, offered, taken)]:
            await choose_and_do(self._screen, title, entries)
        else:
            tasks.tell(self._screen, "There is nothing that you can change about that now.")
