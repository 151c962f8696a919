"""The page that tells how a live table's game ended, and the ways on from it."""

from functools import partial

from quietus_client.sdk.client import Client
from quietus_client.table import onward
from quietus_client.table.standing import LADDER_OFFERS, standing
from quietus_client.table.status import Offer, Status, accept, read_status
from quietus_client.table.wording import has_lost
from quietus_client.tui import offers, tasks
from quietus_client.tui.screens.daily import show_ladder
from quietus_client.tui.screens.game_screen import GameScreen
from quietus_client.tui.styled_text import Part, button, spaced, styled
from quietus_client.typed import run_line
from quietus_client.typed.navigation import way_back

_NEXT = "n"


class Ending:
    def __init__(
        self, screen: GameScreen, client: Client, replay: tasks.Task, leave: tasks.Task
    ) -> None:
        self._screen, self._client = screen, client
        self._replay, self._leave = replay, leave

    async def show(self) -> None:
        """What is done about the ladder leads back to the page."""
        while True:
            status = await read_status(self._client)
            daily, ways = self._daily_keys(status), self._ways_on(status)
            notes = self._notes(status, daily)
            # The game's own label may be too long for the legend.
            notes += [button(_NEXT, ways[_NEXT][0])] if _NEXT in ways else []
            keys = [(key, label) for key, (label, _) in ways.items() if key != _NEXT]
            page = self._screen.ending(keys, notes, unlisted=[*daily, *ways])
            if not (key := await self._screen.app.push_screen_wait(page)):
                return
            await (daily | ways)[key][1]()
            if key in ways:
                return

    def _notes(self, status: Status, daily: dict[str, tuple[str, tasks.Task]]) -> list[Part]:
        client = self._client
        notes: list[Part] = [standing(client.view, status)]
        if status.daily:
            notes.append(styled((status.daily.share, "bold")))
            notes.append(spaced((button(key, label) for key, (label, _) in daily.items()), "  "))
        if status.may_review and has_lost(client.view, client.roles):
            notes.append("Press z to see where it turned, and to try again from there.")
        return [note for note in notes if note]

    def _ways_on(self, status: Status) -> dict[str, tuple[str, tasks.Task]]:
        client, offered = self._client, _onward(status)
        ways: dict[str, tuple[str, tasks.Task]] = {}
        following = client.view["outcome"].get("next")
        if following and client.access == "player" and client.may_create:
            ways[_NEXT] = following["label"], partial(onward.go_to_next, client)
        back = way_back(client)
        key, otherwise = ("b", f"back to {back.place}") if back else ("a", "follow a rematch")
        ways[key] = offered[0].label if offered else otherwise, self._go_on
        ways["z"] = "review" if status.may_review else "replay", self._replay
        return ways | {"q": ("leave", self._leave)}

    def _daily_keys(self, status: Status) -> dict[str, tuple[str, tasks.Task]]:
        if not (daily := status.daily):
            return {}
        screen, client = self._screen, self._client
        keys: dict[str, tuple[str, tasks.Task]] = {}
        if offer := next(filter(None, map(status.offer, LADDER_OFFERS)), None):
            keys["e"] = offer.label, partial(accept, client, offer)
        if daily.share:
            keys["c"] = "Copy my result", partial(self._copy, daily.share)
        game = client.view["table"]["game"]
        return keys | {
            "l": ("See the ladder", partial(show_ladder, screen, client, game, daily.day))
        }

    async def _copy(self, line: str) -> None:
        self._screen.app.copy_to_clipboard(styled(line).plain)
        tasks.tell(self._screen, "Copied, if your terminal allows it.")

    async def _go_on(self) -> None:
        """The way on from an ending may have opened while it was on the screen."""
        if offered := _onward(await read_status(self._client)):
            await offers.take_up(self._screen, self._client, offered[0])
        elif back := way_back(self._client):
            await run_line(self._client, f"/{back.command}")
        else:
            tasks.tell(self._screen, "Nobody has called for a rematch yet.")


def _onward(status: Status) -> list[Offer]:
    return [offer for offer in status.offers if offer.kind not in LADDER_OFFERS]
