"""One position of a game, as it is stored and as its rules take it."""

from typing import Any

from quietus_core.game import Game, View
from quietus_core.registry import find_game
from quietus_protocol.errors import RequestError
from quietus_server.table.records import Content, unseal


def load_state(game: Game[Any], content: bytes, position: View) -> Any:
    if position["version"] > game.info.version:
        why = "This game was last played on a newer version of Quietus; the server needs updating."
        raise RequestError("unavailable", why)
    return game.load(unseal(Content, content).options, position["state"], position["version"])


class Position:
    """It never changes, so a thread can read it while its table plays on."""

    __slots__ = ("_content", "_game", "_state", "data")

    def __init__(self, game: str, content: bytes, data: View, state: Any = None) -> None:
        self._game, self._content, self._state = game, content, state
        self.data = data

    @property
    def state(self) -> Any:
        """The game's typed state, which is loaded only when someone plays or asks."""
        if self._state is None:
            if not self.data:
                raise RequestError("illegal", "The game has not started.")
            self._state = load_state(find_game(self._game), self._content, self.data)
        return self._state
