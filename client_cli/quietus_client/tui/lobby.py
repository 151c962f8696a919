"""The list beside the map before a game starts: seats, and what to do next."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import OptionList

from quietus_client.tui import errands, seating
from quietus_client.tui.dialogs import Entries, Entry
from quietus_client.tui.errands import Errand
from quietus_client.tui.ink import ASH, GREEN, HEADING, fitted, ink, lines
from quietus_client.tui.panels import Panel
from quietus_client.tui.table_menu import TableMenu


class Lobby(Vertical):
    def __init__(self, menu: TableMenu) -> None:
        super().__init__()
        self._menu = menu
        self._list: Entries[Errand] = Entries()
        self._about = Panel(id="about")
        self.display = False

    def compose(self) -> ComposeResult:
        yield self._list
        yield self._about

    def focus_list(self) -> None:
        self.screen.set_focus(self._list)

    def redraw(self) -> None:
        if not self.display:
            return
        menu, client = self._menu, self._menu.client
        info = menu.table["role_info"]
        takeable = [role for role in menu.free() if menu.hosting or not info[role]["restricted"]]
        title = "Take a seat" if takeable and client.access == "player" else "Seats"
        entries = [Entry((title, HEADING)), *menu.seat_entries(), Entry("")]
        if client.access == "player":
            entries.append(Entry("Invite friends…", menu.links))
            if takeable:
                entries.append(Entry("Take all free seats", menu.request("claim", roles=takeable)))
        if menu.hosting:
            start = "Start, with bots in the free seats" if menu.free() else "Start"
            entries.append(Entry("Change the options…", menu.configure))
            entries.append(Entry((start, f"bold {GREEN}"), menu.start))
        self._list.fill(entries)
        options = [
            ink(fitted((name.replace("_", " "), ASH), 13), str(value))
            for name, value in sorted(menu.table["options"].items())
            if isinstance(value, str | int) and name != "title"
        ]
        self._about.show(lines([seating.people(client.view, client), "", *options]))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if errand := self._list.value_at(event.option_index):
            errands.run(self.screen, errand)
