"""Records a simulated game as a table would have shown it to a spectator."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from quietus_client.recording import Entry, Recording
from quietus_client.text import safe
from quietus_core import ledger
from quietus_core.dice import RECIPE, SeededDice, commitment
from quietus_core.game import Event, Game, Move, Role, RoleInfo, Setup, View
from quietus_protocol.patch import diff

NO_MOVE = Move("", "")

_TABLE = "simulation"


class _Step(NamedTuple):
    """`drawn` counts the dice that the game had rolled by then."""

    move: Move
    state: Any
    events: list[Event]
    drawn: int


class Recorder:
    """It costs next to nothing until a `recording` is asked for, so every game can have one."""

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
        self._setup, self._roles, self._bots = setup, roles, bots
        self._steps: list[_Step] = []
        self.dice = SeededDice(seed)

    def add(self, move: Move, state: Any, events: list[Event]) -> None:
        self._steps.append(_Step(move, state, events, len(self.dice.draws)))

    def recording(self, fault: str = "", attempt: Move = NO_MOVE) -> Recording:
        """A `fault` is the last update of a game that it stopped, with any `attempt` to move."""
        return Recording(self._entries(fault, attempt))

    def _entries(self, fault: str, attempt: Move) -> Iterator[Entry]:
        before: View = {}
        book = b""
        for seq, (move, view, events, draws) in enumerate(self._updates(fault, attempt), 1):
            public = [event.plain() for event in events if event.audience is None]
            book = ledger.entered(book, seq, draws, public)
            if "outcome" in view:
                view["proof"] = ledger.proof(book, _TABLE, self._seed, True, "")
            role, command, reason = move
            patch, before = diff(before, view), view
            yield Entry(seq, public, patch, draws, role=role, command=safe(command), reason=reason)

    def _updates(
        self, fault: str, attempt: Move
    ) -> Iterator[tuple[Move, View, list[Event], list[tuple[int, int]]]]:
        table = _table(self._game.info.name, self._setup, self._roles, self._bots, self._seed)
        names = dict.fromkeys(self._bots.values())
        view, drawn = {"table": table, "waiting": [], "preview": self._setup.preview}, 0
        yield NO_MOVE, view, [Event("table", f"The {bot} bot sits down.") for bot in names], []
        for step in self._steps:
            view = self._view(table, step.state)
            yield step.move, view, step.events, self.dice.draws[drawn : step.drawn]
            drawn = step.drawn
        if fault:
            yield attempt, view, [Event("fault", safe(fault))], []

    def _view(self, table: View, state: Any) -> View:
        game = self._game
        prompts = game.info.prompts(state) if game.info.prompts else {}
        hidden = [role for role, prompt in prompts.items() if prompt.private]
        view: View = {
            "table": table | {"status": "playing"},
            "game": game.view(state, frozenset()),
            "waiting": [role for role in game.waiting(state) if role not in hidden],
        }
        if outcome := game.outcome(state):
            view["table"] |= {"status": "over", "seed": self._seed}
            view["outcome"] = outcome.plain()
        return view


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
