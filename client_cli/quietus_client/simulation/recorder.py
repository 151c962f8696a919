"""Records a simulated game as a table would have shown it to a spectator."""

from typing import Any

from quietus_client.recording import Entry, Recording
from quietus_core import ledger
from quietus_core.game import Event, Game, Setup, View
from quietus_protocol.patch import diff
from quietus_server.table.info import BOT_PREFIX, TableInfo


class Recorder:
    def __init__(self, game: Game[Any], setup: Setup, bot: str, seed: str) -> None:
        roles = dict(game.roles(setup.options))
        self._game = game
        self._lobby = TableInfo(
            id="simulation",
            game=game.info.name,
            host=BOT_PREFIX + bot,
            seed=seed,
            chosen_seed=True,
            invite="",
            watch="",
            roles=roles,
            shown=dict(setup.shown),
            seats=dict.fromkeys(roles, BOT_PREFIX + bot),
        )
        self._entries: list[Entry] = []
        self._view: View = {}
        self._drawn = 0
        self._ledger = b""
        opening = Event("table", f"The {bot} bot sits down.")
        self._append({"waiting": [], "preview": setup.preview}, [opening], [])

    def add(self, state: Any, events: list[Event], draws: list[tuple[int, int]]) -> None:
        """`draws` are all those of the game so far."""
        game = self._game
        view: View = {"game": game.view(state, frozenset()), "waiting": list(game.waiting(state))}
        self._lobby.status = "playing"
        if outcome := game.outcome(state):
            self._lobby.status, view["outcome"] = "over", outcome.plain()
        self._append(view, events, draws[self._drawn :])
        self._drawn = len(draws)

    def recording(self) -> Recording:
        return Recording(self._entries)

    def _append(self, view: View, events: list[Event], draws: list[tuple[int, int]]) -> None:
        lobby, seq = self._lobby, len(self._entries) + 1
        view["table"] = lobby.view()
        public = [event.plain() for event in events if event.audience is None]
        self._ledger = ledger.entered(self._ledger, seq, draws, public)
        if "outcome" in view:
            view["proof"] = ledger.proof(self._ledger, lobby.id, lobby.seed, True, "")
        self._entries.append(Entry(seq, public, diff(self._view, view), draws))
        self._view = view
