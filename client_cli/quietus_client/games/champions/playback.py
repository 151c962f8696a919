"""Shows events one by one, on a copy of the position that they started from."""

from copy import deepcopy

from quietus_client.games.champions import names
from quietus_client.tui.renderer import Event
from quietus_core.game import Role, View

_SECONDS = {
    "phase": 0.6,
    "attack": 0.7,
    "scheme": 0.7,
    "boost": 0.9,
    "strike": 0.6,
    "reveal": 1.8,
    "defeat": 0.7,
    "eliminated": 1.0,
    "completed": 1.0,
    "surge": 0.5,
    "play": 0.8,
    **dict.fromkeys(("damage", "threat", "threat_removed", "heal", "status", "prevent"), 0.35),
}
_CHANGES = {
    "damage": ("damage", 1, "-{} ♥"),
    "heal": ("damage", -1, "+{} ♥"),
    "threat": ("threat", 1, "+{} ▲"),
    "threat_removed": ("threat", -1, "-{} ▲"),
}
_DEEDS = {"attack": "ATTACKS", "scheme": "SCHEMES", "defend": "DEFENDS", "defeat": "DEFEATED"}
_FIGURES = ("health", "attack", "scheme")
_OPENINGS = ("phase", "attack", "scheme", "reveal", "play", "turn")


def seconds(event: Event, own: list[Role]) -> float:
    """A player is not kept waiting to be shown their own card or attack."""
    if event["type"] == "play" and event.get("player") in own:
        return 0
    if event["type"] == "attack" and "player" not in event:
        return 0
    return _SECONDS.get(event["type"], 0)


def badges(event: Event) -> dict[str, str]:
    kind, card = event["type"], event.get("card", "")
    if kind in _CHANGES:
        return {card: _CHANGES[kind][2].format(event["amount"])}
    word = event.get("status", "").upper() if kind == "status" else _DEEDS.get(kind)
    return {card: word} if word else {}


class Playback:
    def __init__(self, game: View) -> None:
        moving = deepcopy({key: game[key] for key in ("cards", "hands", "players", "side")})
        self.game = {key: item for key, item in game.items() if key != "activation"} | moving
        self.game["resolving"] = []
        self.badges: dict[str, str] = {}
        self.spotlight = ""
        self.account: list[str] = []

    def advance(self, event: Event) -> None:
        kind, card = event["type"], event.get("card", "")
        if kind in _OPENINGS:
            self._clear_away()
            self.account, self.badges, self.spotlight = [], {}, ""
        if kind in ("reveal", "boost", "play"):
            self.spotlight = str(event.get("code", card))
        if kind == "phase":
            self.game |= {"phase": event["phase"], "round": event["round"]}
        self.account = [*self.account[-3:], event["text"]]
        self.badges |= badges(event)
        if kind in ("play", "pay"):
            for hand in self.game["hands"].values():
                hand[:] = [each for each in hand if each not in (card, *event.get("cards", ()))]
        if kind == "enter" and card not in self.game["cards"]:
            self._enter(card, event.get("player"))
        if piece := self.game["cards"].get(card):
            _mark(piece, event)

    def _enter(self, card: str, role: Role | None) -> None:
        """A minion or a side scheme is drawn as printed until the position arrives."""
        face = names.face(self.game, card)
        numbers = face.get("numbers", {})
        piece = {"code": card.rpartition(".")[0], "name": face["name"]}
        if face["type"] == "minion" and role:
            figures = {key: numbers[key] for key in _FIGURES if key in numbers}
            self.game["cards"][card] = piece | figures | {"player": role}
            self.game["players"][role]["minions"].append(card)
        elif face["type"] == "side_scheme":
            self.game["cards"][card] = piece | {"threat": numbers.get("base_threat", 0)}
            self.game["side"].append(card)

    def _clear_away(self) -> None:
        for card, badge in self.badges.items():
            if badge == _DEEDS["defeat"] and card not in ("villain", *self.game["order"]):
                self.game["cards"].pop(card, None)


def _mark(piece: View, event: Event) -> None:
    kind = event["type"]
    if kind in _CHANGES:
        key, sign, _ = _CHANGES[kind]
        piece[key] = event.get("total", max(piece.get(key, 0) + sign * event["amount"], 0))
    elif kind in ("status", "status_lost"):
        others = [each for each in piece.get("status", ()) if each != event["status"]]
        piece["status"] = others + [event["status"]] * (kind == "status")
