"""The brief marks that attacks, tactics and deaths leave on the board."""

from typing import NamedTuple, TypeAlias

from quietus_client.games.assassins import tokens
from quietus_client.games.assassins.floorplan import Floorplan, square_at
from quietus_client.tui.renderer import Event
from quietus_client.tui.styled_text import AMBER, ASH, BLUE, GOLD, GREEN, PAPER, RED, VIOLET
from quietus_core.game import View

Flashes: TypeAlias = dict[str, tuple[str, str]]
"""Two characters and their style, for each square."""


class Mark(NamedTuple):
    """An attack's runs along its line. A tactic's lies up to `reach` squares round its centre."""

    shape: str
    colour: str
    reach: int = 1


_SHOTS = {
    "vindicare": Mark("──", BLUE),
    "callidus": Mark("))", GREEN),
    "eversor": Mark("==", GREEN),
    "culexus": Mark("∞∞", VIOLET),
    "autogun": Mark("--", AMBER),
    "autopistol": Mark("- ", AMBER),
    "marine": Mark("■ ", AMBER),
    "drask": Mark("/\\", VIOLET),
}
_BLOWS = {
    "vindicare": Mark("-+", BLUE),
    "callidus": Mark("/ ", GREEN),
    "eversor": Mark("//", PAPER),
    "culexus": Mark("()", VIOLET),
    "autogun": Mark("\\ ", AMBER),
    "autopistol": Mark("><", AMBER),
    "marine": Mark("^^", AMBER),
    "drask": Mark("\\/", VIOLET),
}
_TACTICS = {
    "blind-grenade": Mark("**", PAPER),
    "turbo-penetrator": Mark("┼┼", BLUE),
    "polymorphine": Mark("░░", GREEN),
    "poisoned-blades": Mark("¡¡", GREEN),
    "frenzon": Mark("^v", RED),
    "bio-meltdown": Mark("▒▒", GREEN, 2),
    "soul-horror": Mark("((", VIOLET, 2),
    "animus-blast": Mark("██", VIOLET),
}
_STEPS = {
    "attack": Mark("<>", GOLD),
    "kill": Mark("††", RED),
    "stun": Mark("**", GOLD),
    "calm": Mark("░░", ASH),
    "heal": Mark("++", GREEN),
    "disguise": Mark("░░", GREEN),
    "move": Mark("»»", BLUE),
    "alert": Mark("!!", AMBER),
    "boost": Mark("^^", GOLD),
}
_PSYCHIC, _CARD = Mark("ψψ", VIOLET), Mark("▼▼", ASH)
_DEATHS = {
    "shoot": Mark("∴·", RED),
    "fight": Mark("†/", RED),
    "bio-meltdown": Mark("oO", GREEN),
    "animus-blast": Mark("§§", VIOLET),
}
_FALLEN, _DRASK, _STRUCK = Mark("††", RED), Mark("╬╬", VIOLET, 2), Mark("%%", RED)


def flashes(game: View, event: Event) -> list[Flashes]:
    """The frames of an event's mark, given the position before it."""
    figures = game["figures"]
    actor = figures.get(event.get("id"))
    subject = figures.get(event.get("target"), actor)
    if not subject or event["type"] not in ("attack", "tactic", "death"):
        return []
    plan, at = Floorplan(game, subject["board"]), subject["at"]
    if event["type"] == "tactic":
        does = game["content"]["tactics"][event["tactic"]].get("does", ())
        own = next((_STEPS[verb] for verb in does if verb in _STEPS), _STEPS["boost"])
        return [_round(game, plan, at, _TACTICS.get(event["tactic"], own))]
    if event["type"] == "death":
        if event["id"] in (*tokens.TEAM, "drask"):
            mark = _DRASK if event["id"] == "drask" else _FALLEN
            return [_round(game, plan, at, mark) | _drawn([at], mark)]
        return [_drawn([at], _DEATHS.get(event["cause"], _STRUCK))]
    mark = _attack_mark(game, event)
    near = actor and actor["board"] == subject["board"]
    line = _between(plan, actor["at"], at) if near else []
    return [_drawn(_free(game, plan, line) or [at], mark), {}]


def _attack_mark(game: View, event: Event) -> Mark:
    how, content = event["how"], game["content"]
    if "id" not in event:
        return _PSYCHIC if content["cards"].get(how, {}).get("psychic") else _CARD
    model = tokens.model(game, game["figures"][event["id"]]["kind"])
    if how in ("shoot", "fight"):
        return (_SHOTS if how == "shoot" else _BLOWS)[model]
    return _TACTICS.get(how, _STEPS["attack"])


def _drawn(squares: list[str], mark: Mark) -> Flashes:
    return dict.fromkeys(squares, (mark.shape, f"bold {mark.colour}"))


def _free(game: View, plan: Floorplan, squares: list[str]) -> list[str]:
    lit = plan.floor.difference(plan.dark)
    return [
        each for each in squares if each in lit and not tokens.standing_on(game, plan.name, each)
    ]


def _round(game: View, plan: Floorplan, centre: str, mark: Mark) -> Flashes:
    x, y = plan.cells[centre]
    near = [
        square
        for square, (far_x, far_y) in plan.cells.items()
        if abs(far_x - x) + abs(far_y - y) <= mark.reach
    ]
    return _drawn(_free(game, plan, near) or [centre], mark)


def _between(plan: Floorplan, start: str, end: str) -> list[str]:
    (x, y), (to_x, to_y) = plan.cells[start], plan.cells[end]
    steps = max(abs(to_x - x), abs(to_y - y))
    return [
        square_at((x + round((to_x - x) * step / steps), y + round((to_y - y) * step / steps)))
        for step in range(1, steps)
    ]
