"""The list beside the map before a game starts: seats, and what to do next."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import OptionList

from quietus_client.game_options import game_entry
from quietus_client.table.option_text import option_values, role_options
from quietus_client.table.status import Status
from quietus_client.table.wording import duration
from quietus_client.tui import offers, seating, tasks
from quietus_client.tui.screens.dialogs import Entries, Entry
from quietus_client.tui.screens.table_menu import TableMenu
from quietus_client.tui.styled_text import ASH, GREEN, HEADING, fitted, lines, styled
from quietus_client.tui.tasks import Task
from quietus_client.tui.widgets.panels import Panel
from quietus_core.game import View


class Lobby(Vertical):
    def __init__(self, menu: TableMenu) -> None:
        super().__init__()
        self.status = Status()
        self._menu = menu
        self._fields: list[View] = []
        self._list: Entries[Task] = Entries(steady=True)
        self._about = Panel(id="about")
        self.display = False

    def compose(self) -> ComposeResult:
        yield self._list
        yield self._about

    def on_mount(self) -> None:
        if self._menu.table["status"] == "lobby":
            tasks.run(self, self._read_form, quietly=True)

    async def _read_form(self) -> None:
        self._fields = (await game_entry(self._menu.client))["options"]
        self.redraw()

    def focus_list(self) -> None:
        self.screen.set_focus(self._list)

    def redraw(self) -> None:
        if not self.display:
            return
        menu, client = self._menu, self._menu.client
        claims = any(offer.kind == "claim" for offer in self.status.every_offer())
        title = "Take a seat" if claims else "Seats"
        entries = [Entry((title, HEADING)), *menu.seat_entries(), Entry("")]
        if client.access == "player":
            entries.append(Entry("Invite friends…", menu.links))
        if menu.hosting:
            entries.append(Entry("Change the options…", menu.configure))
        entries += self._ways_on()
        self._list.fill(entries)
        facts = [
            styled(fitted((name, ASH), 14), " ", value) for name, value in self._facts().items()
        ]
        self._about.show(lines([seating.people(client.view, client), "", *facts]))

    def _ways_on(self) -> list[Entry[Task]]:
        """A single seat is taken from its own line."""
        status = self.status
        offered = [offer for offer in status.table if offer.kind == "claim"]
        own = (offer for role in self._menu.client.roles for offer in status.seats.get(role, ()))
        offered += [offer for offer in own if offer.kind == "configure"]
        offered += [each for each in status.offers if each.kind != "claim" and each not in offered]
        listed = offers.entries(self, self._menu.client, offered)
        return [
            Entry((str(entry.label), f"bold {GREEN}" * (offer.kind == "start")), entry.value)
            for offer, entry in zip(offered, listed, strict=True)
        ]

    def _facts(self) -> dict[str, str]:
        table = self._menu.table
        worded = option_values(table["options"], self._fields)
        facts = {
            field["label"]: worded[field["name"]]
            for field in self._fields
            if field["kind"] != "file" and isinstance(worded.get(field["name"]), str)
        }
        for role in table["roles"]:
            if own := role_options(table, role):
                facts[table["role_info"][role]["label"]] = own
        timer = table["settings"]["timer"]
        return facts | ({"Turn timer": duration(timer)} if timer else {})

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if task := self._list.value_at(event.option_index):
            tasks.run(self.screen, task)
