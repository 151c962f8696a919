"""Everything that is done to the table and not in the game: seats, links, players, settings.

The menus offer what is likely to be allowed, and the server has the last word.
"""

from functools import partial
from typing import Any

from rich.text import Text

from quietus_client.sdk.client import Client
from quietus_client.tui import errands, seating
from quietus_client.tui.dialogs import Entry, Page, ask, choose, choose_and_do, confirm
from quietus_client.tui.errands import Errand
from quietus_client.tui.form import TableForm
from quietus_client.tui.ink import ASH, fitted, ink, lines
from quietus_client.tui.preferences import Preferences
from quietus_client.tui.stage import Stage
from quietus_core.game import Role, View
from quietus_protocol.links import Link


class TableMenu:
    def __init__(self, stage: Stage, client: Client, preferences: Preferences) -> None:
        self._stage, self.client, self._preferences = stage, client, preferences

    @property
    def table(self) -> View:
        table: View = self.client.view["table"]
        return table

    @property
    def hosting(self) -> bool:
        return self.client.access == "player" and self.table["host"] == self.client.player

    def free(self) -> list[Role]:
        return [role for role in self.table["roles"] if role not in self.table["seats"]]

    def request(self, kind: str, **fields: Any) -> Errand:
        return partial(self.client.request, kind, **fields)

    async def open(self) -> None:
        table, host = self.table, self.hosting
        player = self.client.access == "player"
        unfinished, paused = table["status"] != "over", table["paused"]
        kept = [role for role, who in table["covered"].items() if who == self.client.player]
        pause = self.request("pause", paused=not paused)
        close = self._sure("Close the table for good?", "Close it", self.request("close"))
        depart = self.request("remove", player=self.client.player)
        give_up = self._sure("Give up your seats and your place?", "Give them up", depart)
        bell = f"Turn the bell {'off' if self._preferences.bell else 'on'}"
        entries: list[tuple[str, str, Errand, object]] = [
            (
                "t",
                "Take my seats back from the bot",
                self.request("claim", roles=kept),
                kept and player,
            ),
            ("s", "Seats and bots…", self.seats, player and unfinished),
            ("i", "Invite and watch links…" if player else "Watch link…", self.links, True),
            ("p", "Players…", self._players, True),
            ("n", "Change my name…", self._rename, player),
            ("o", "Table settings…", self.configure, host and unfinished),
            (
                "w",
                "Resume" if paused else "Pause",
                pause,
                table["status"] == "playing" and (host or (paused and player)),
            ),
            ("b", bell, self._toggle_bell, player),
            ("x", "Close the table…", close, host and unfinished),
            ("x", "Leave the table for good…", give_up, player and not host),
        ]
        await self._offer("Table", entries)

    def seat_entries(self) -> list[Entry[Errand]]:
        view = self.client.view
        width = max(len(seating.label(view, role)) for role in self.table["roles"]) + 2
        return [
            Entry(
                ink(
                    fitted(seating.label(view, role), width),
                    seating.holder(view, role, self.client),
                ),
                partial(self._seat, role),
            )
            for role in self.table["roles"]
        ]

    async def seats(self) -> None:
        await choose_and_do(self._stage, "Seats", self.seat_entries())

    async def _seat(self, role: Role) -> None:
        info, holder = self.table["role_info"][role], self.table["seats"].get(role, "")
        player, mine = self.client.access == "player", role in self.client.roles
        vacant = not holder or holder.startswith("bot:")
        commanded = player and (mine or vacant or self.hosting)
        take = self.request(
            "claim" if vacant else "assign", roles=[role], player=self.client.player
        )
        entries: list[tuple[str, str, Errand, object]] = [
            ("t", "Take it", take, commanded and not mine),
            ("b", "Pass it to a bot…", partial(self._seat_bot, role), player and info["bots"]),
            ("h", "Hand it to a player…", partial(self._hand, role), commanded),
            ("f", "Free it", self.request("release", roles=[role]), commanded and holder),
        ]
        await self._offer(lines([(info["label"], "bold"), (info["summary"], ASH)]), entries)

    async def _seat_bot(self, role: Role) -> None:
        game = await self._game()
        bots = sorted(game["bots"], key=lambda bot: (bot != game["default_bot"], bot))
        if bot := await choose(self._stage, "Which bot?", [Entry(bot, bot) for bot in bots]):
            await self.client.seat_bot(role, bot=bot)

    async def _hand(self, role: Role) -> None:
        entries = [Entry(name, player) for player, name in self._members().items()]
        if player := await choose(self._stage, "To whom?", entries):
            await self.client.request("assign", roles=[role], player=player)

    async def start(self) -> None:
        """Bots take the free seats that they can, and the host the rest."""
        for_bots = [role for role in self.free() if self.table["role_info"][role]["bots"]]
        if for_host := [role for role in self.free() if role not in for_bots]:
            await self.client.claim(*for_host)
        if for_bots:
            await self.client.seat_bot(*for_bots)
        if self.table["status"] == "lobby":
            await self.client.start()

    async def links(self) -> None:
        client = self.client
        device = Link(client.link.base, table=client.table, token=client.token)
        invite = partial(self._show_link, "Invite: whoever has it can take a seat.", client.invite)
        watch = partial(self._show_link, "Watch link: safe to show in public.", client.watch)
        move = partial(self._show_link, "Device link: whoever has it is you.", device)
        entries: list[tuple[str, str, Errand, object]] = [
            ("i", "Show and copy the invite", invite, client.invite),
            ("w", "Show and copy the watch link", watch, True),
            ("d", "Move to another device", move, client.access == "player"),
            ("r", "Renew the invite", self.request("renew", code="invite"), self.hosting),
            (
                "x",
                "Renew the watch link (sends spectators away)",
                self.request("renew", code="watch"),
                self.hosting,
            ),
        ]
        await self._offer("Links stay hidden until you ask, in case you stream.", entries)

    async def _show_link(self, title: str, link: Link | None) -> None:
        self._stage.app.copy_to_clipboard(ink(str(link)).plain)
        note = "Copied, if your terminal allows it. If not, hold shift and select it."
        page = Page(title, lines(["", (str(link), "bold"), "", (note, ASH)]))
        page.add_class("bare")
        await self._stage.app.push_screen_wait(page)

    async def _players(self) -> None:
        entries: list[Entry[Errand]] = [
            Entry(
                seating.member(self.client.view, player, self.client), partial(self._player, player)
            )
            for player in self._members()
        ]
        title = f"Players, and {self.client.spectators} watching"
        await choose_and_do(self._stage, title, entries)

    async def _player(self, player: str) -> None:
        name = seating.name(self.client.view, player)
        other = self.hosting and player != self.client.player
        remove = self._sure(f"Remove {name}?", "Remove", self.request("remove", player=player))
        entries: list[tuple[str, str, Errand, object]] = [
            ("h", "Make them the host", self.request("hand_over", player=player), other),
            ("x", "Remove them from the table…", remove, other),
        ]
        await self._offer(name, entries)

    async def _rename(self) -> None:
        if name := await ask(self._stage, "Your name", self._members()[self.client.player]):
            await self.client.request("rename", name=name)

    async def configure(self) -> None:
        game = await self._game()
        if self.table["status"] != "lobby":
            game = game | {"options": []}

        async def apply(options: View, settings: View) -> None:
            changed = self._stage.amend(options)
            await self.client.request("configure", options=changed or None, settings=settings)

        await self._stage.app.push_screen_wait(TableForm(game, apply, self.table))

    async def _toggle_bell(self) -> None:
        self._preferences.bell = not self._preferences.bell
        self._preferences.save()

    async def _game(self) -> View:
        games: list[View] = (await self.client.request("games"))["games"]
        return next(game for game in games if game["name"] == self.table["game"])

    def _members(self) -> dict[str, str]:
        players = self.table["players"]
        return {who: players[who]["name"] for who in players if not who.startswith("bot:")}

    def _sure(self, question: str, yes: str, errand: Errand) -> Errand:
        async def confirmed() -> None:
            if await confirm(self._stage, question, yes):
                await errand()

        return confirmed

    async def _offer(
        self, title: str | Text, entries: list[tuple[str, str, Errand, object]]
    ) -> None:
        """Each entry is a key, a label, an errand, and whether to offer it."""
        if offered := [Entry(label, errand, key) for key, label, errand, on in entries if on]:
            await choose_and_do(self._stage, title, offered)
        else:
            errands.tell(self._stage, "That is not yours to change.")
