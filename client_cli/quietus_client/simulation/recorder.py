"""Records a simulated game as a table would have shown it to a spectator."""

from collections.abc import Mapping
from typing import Any

import msgspec

from quietus_client.recording import Entry, Recording
from quietus_core import ledger
from quietus_core.dice import RECIPE, commitment
from quietus_core.game import Event, Game, Role, RoleInfo, Setup, View
from quietus_protocol.patch import diff

_TABLE = "simulation"


class Recorder:
    def __init__(
        self,
        game: Game[Any],
        setup: Setup,
        roles: Mapping[Role, RoleInfo],
        bots: Mapping[Role, str],
        seed: str,
    ) -> None:
        self._game = game
        self._seed = seed
        self._table = _table(game.info.name, setup, roles, bots, seed)
        self._entries: list[Entry] = []
        self._view: View = {}
        self._drawn = 0
        self._ledger = b""
        seated = [
            Event("table", f"The {bot} bot sits down.") for bot in dict.fromkeys(bots.values())
        ]
        self._append({"table": self._table, "waiting": [], "preview": setup.preview}, seated, [])

    def add(self, state: Any, events: list[Event], draws: list[tuple[int, int]]) -> None:
        """`draws` are all those of the game so far."""
        game = self._game
        prompts = game.info.prompts(state) if game.info.prompts else {}
        hidden = [role for role, prompt in prompts.items() if prompt.private]
        view: View = {
            "table": self._table | {"status": "playing"},
            "game": game.view(state, frozenset()),
            "waiting": [role for role in game.waiting(state) if role not in hidden],
        }
        if outcome := game.outcome(state):
            view["table"] |= {"status": "over", "seed": self._seed}
            view["outcome"] = outcome.plain()
        self._append(view, events, draws[self._drawn :])
        self._drawn = len(draws)

    def recording(self) -> Recording:
        return Recording(self._entries)

    def _append(self, view: View, events: list[Event], draws: list[tuple[int, int]]) -> None:
        seq = len(self._entries) + 1
        public = [event.plain() for event in events if event.audience is None]
        self._ledger = ledger.entered(self._ledger, seq, draws, public)
        if "outcome" in view:
            view["proof"] = ledger.proof(self._ledger, _TABLE, self._seed, True, "")
        self._entries.append(Entry(seq, public, diff(self._view, view), draws))
        self._view = view


def _table(
    game: str, setup: Setup, roles: Mapping[Role, RoleInfo], bots: Mapping[Role, str], seed: str
) -> View:
    """The view's `table`, as docs/protocol.md describes it."""
    seats = {role: f"bot:{bot}" for role, bot in bots.items()}
    own_options = {role: dict(own) for role, own in setup.seats.items() if role in roles}
    return {
        "id": _TABLE,
        "game": game,
        "status": "lobby",
        "host": next(iter(seats.values()), ""),
        "roles": list(roles),
        "role_info": {name: _role_info(role) for name, role in roles.items()},
        "players": {seats[role]: {"name": f"{bots[role]} bot", "bot": True} for role in seats},
        "seats": seats,
        "covered": {},
        "options": dict(setup.shown),
        **({"role_options": own_options} if own_options else {}),
        "settings": {
            "title": "",
            "timer": 0,
            **dict.fromkeys(("public", "spectator_chat", "autostart"), False),
            "bots_wait": True,
        },
        **dict.fromkeys(("paused", "resting", "go_ahead"), False),
        "commitment": commitment(seed),
        "chosen_seed": True,
        "dice": RECIPE,
    }


def _role_info(role: RoleInfo) -> View:
    fields = msgspec.json.encode(msgspec.structs.asdict(role))
    return msgspec.json.decode(fields, type=dict[str, Any]) | {"served": False}
