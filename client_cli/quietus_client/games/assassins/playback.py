"""Plays events out on a copy of a position, frame by frame."""

from collections.abc import Iterator

from rich.text import Text

from quietus_client.games.assassins.effects import Flashes, flashes
from quietus_client.games.assassins.floorplan import Floorplan
from quietus_client.tui.renderer import Event
from quietus_client.tui.styled_text import ASH, VIOLET, dice, lines, spaced, styled
from quietus_client.tui.widgets.log import worded
from quietus_core.game import View

_CHAOS_STEPS = ("ritual", "events", "patrols", "hunters", "spread")
_SECONDS_FOR_A_STEP = 0.06
_SECONDS = {
    "card": 1.5,
    "attack": 1.1,
    "tactic": 0.6,
    "reveal": 0.6,
    "death": 0.6,
    "alert": 0.6,
    "ritual": 0.6,
    "enter": 0.5,
    "teleport": 0.5,
    "control": 0.8,
    "chaos": 0.3,
    "patrol": 0.3,
    "hunt": 0.3,
    "round": 0.3,
}
_SECONDS_FOR_A_ROLL = 0.7


def duration_of(event: Event) -> float:
    """The seconds for which `Playback.frames` shows an event."""
    return len(event.get("route", ())) * _SECONDS_FOR_A_STEP + _pause_after(event)


def _pause_after(event: Event) -> float:
    return _SECONDS.get(event["type"], _SECONDS_FOR_A_ROLL if event.get("dice") else 0)


class Playback:
    def __init__(self, game: View) -> None:
        self.game = game | {"figures": {key: dict(each) for key, each in game["figures"].items()}}
        self.board = self.square = ""
        """Where the latest event took place."""
        self.route: list[str] = []
        self.struck = ""
        self.flashes: Flashes = {}
        self._step = ""
        self._cards: list[str] = []
        self._said = styled()

    @property
    def in_chaos(self) -> bool:
        return bool(self._step)

    def caption(self) -> Text:
        """The step of the Chaos phase, the event with its dice, and the cards drawn so far."""
        if not self._step:
            return self._said
        steps = [
            (f" {step} ", f"bold reverse {VIOLET}" if step == self._step else ASH)
            for step in _CHAOS_STEPS
        ]
        tracker = styled(("CHAOS ", f"bold {VIOLET}"), spaced(steps, "›"))
        drawn = [(f" {title} ", f"reverse {VIOLET}") for title in self._cards]
        cards = spaced([("cards" if drawn else "", ASH), *drawn], " ")
        return lines([tracker, self._said, cards])

    def frames(self, event: Event) -> Iterator[float]:
        self.route, self.struck = [], ""
        self._said = spaced([dice(event.get("dice", ())), worded(event)], " ")
        marks = flashes(self.game, event) or [{}]
        figure = self.game["figures"].get(event.get("id"))
        if figure:
            self._look_at(figure)
            yield from self._walk(figure, event.get("route", []))
            figure.update({key: event[key] for key in ("facing", "wounds") if key in event})
            self._change_figure(figure, event)
        self._change_position(event)
        if seconds := _pause_after(event):
            for mark in marks:
                self.flashes = mark
                yield seconds / len(marks)
        self.flashes = {}

    def _look_at(self, figure: View) -> None:
        self.board, self.square = figure["board"], figure["at"]

    def _walk(self, figure: View, route: list[str]) -> Iterator[float]:
        plan = Floorplan(self.game, figure["board"]) if route else None
        self.route = [figure["at"]]
        for square in route:
            assert plan
            figure["facing"] = plan.way(figure["at"], square) or figure["facing"]
            figure["at"] = self.square = square
            self.route.append(square)
            yield _SECONDS_FOR_A_STEP

    def _change_figure(self, figure: View, event: Event) -> None:
        match event["type"]:
            case "alert":
                figure["status"] = "alert"
            case "calm":
                figure.update(status="patrol", ready=False)
            case "stun" if event["stunned"]:
                figure.update(status="stunned", ready=False)
            case "end":
                cards, role = self.game["assassins"], event["id"]
                done = cards[role] | {"activation": "done", "actions": 0, "steps": 0}
                self.game["assassins"] = cards | {role: done}
            case "recover":
                figure["status"] = "active"
            case "attack" if event.get("reaction"):
                figure["ready"] = False
            case "teleport":
                figure.update(board="temple", at=event["at"])
                self._look_at(figure)
            case "death":
                self.struck = self.game["figures"].pop(event["id"])["at"]

    def _change_position(self, event: Event) -> None:
        game, figures = self.game, self.game["figures"]
        match event["type"]:
            case "attack":
                target = figures[event["target"]]
                if "id" not in event or target["board"] != self.board:
                    self._look_at(target)
                self.struck = target["at"]
            case "enter":
                keys = ("kind", "board", "at", "facing", "status", "name")
                known = {key: event[key] for key in keys if key in event}
                figures[event["id"]] = known | {"wounds": 0}
                self._look_at(figures[event["id"]])
            case "leave":
                game["figures"] = {key: figures[key] for key in figures if key not in event["ids"]}
            case "reveal":
                game["rooms"] = game["rooms"] | {str(event["site"]): event}
            case "ritual":
                game["ritual"] = event["ritual"]
                figures.pop("familiar", None)
                if "at" in event:
                    place = {"board": "temple", "at": event["at"], "facing": "n"}
                    figures["familiar"] = {
                        "kind": "familiar",
                        "status": "ritual",
                        "wounds": 0,
                    } | place
            case "card":
                self._cards.append(game["content"]["cards"][event["card"]]["title"])
            case "chaos":
                self._step = event["step"]
            case "round":
                game["round"], self._step = event["round"], ""
