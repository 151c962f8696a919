"""How a figure is shown. Everything that its colour says, its shape says too."""

from string import ascii_uppercase

from rich.text import Text

from quietus_client.tui.styled_text import (
    AMBER,
    ASH,
    BLUE,
    GREEN,
    NIGHT,
    PAPER,
    RED,
    VIOLET,
    pips,
    styled,
)
from quietus_core.game import View

LETTERS = {
    "vindicare": "V",
    "callidus": "C",
    "eversor": "E",
    "culexus": "X",
    "autogun": "G",
    "autopistol": "P",
    "marine": "M",
    "drask": "D",
}
FAMILIAR = "Ω"
POINTERS = {
    "active": "▲►▼◄",
    "patrol": "△▷▽◁",
    "alert": "▲►▼◄",
    "ready": "⇑⇒⇓⇐",
    "stunned": "⇡⇢⇣⇠",
}
STANCES = {
    "active": "",
    "patrol": "on patrol",
    "alert": "on alert",
    "ready": "ready to react",
    "stunned": "stunned",
    "ritual": "the ritual's clock",
}
COLOURS = {"patrol": AMBER, "alert": RED, "ready": RED, "stunned": ASH, "ritual": VIOLET}
_STYLES = {
    "patrol": "bold #ffe2b8 on #7d5216",
    "alert": "bold #ffffff on #9c2a36",
    "ready": "bold #ffffff on #d12f3f",
    "stunned": f"bold {PAPER} on #555c6e",
    "ritual": f"bold {VIOLET}",
}
TEAM = {"vindicare": BLUE, "callidus": GREEN, "eversor": PAPER, "culexus": VIOLET}


def stance(figure: View) -> str:
    return "ready" if figure.get("ready") else str(figure["status"])


def model(game: View, kind: str) -> str:
    """The shipped kind that a kind is modelled on."""
    return str(game["content"]["figures"].get(kind, {}).get("like", kind))


def letter(game: View, kind: str) -> str:
    """A capital that no other kind has. An owner's kind gets its own letter, if that is free."""
    if kind in LETTERS:
        return LETTERS[kind]
    letters = dict(LETTERS)
    for each, profile in game["content"]["figures"].items():
        wanted = (profile["letter"] + profile["name"]).upper() + ascii_uppercase
        free = (one for one in wanted if one in ascii_uppercase and one not in letters.values())
        letters.setdefault(each, next(free, "Z"))
    return letters[kind]


def glyphs(game: View, figure: View) -> str:
    """Two characters: the kind, in lower case if wounded, and the facing, shaped by the stance."""
    if figure["kind"] == "familiar":
        return f"{FAMILIAR} "
    initial = letter(game, figure["kind"])
    pointer = POINTERS[stance(figure)]["nesw".index(figure["facing"])]
    return (initial.lower() if figure["wounds"] else initial) + pointer


def style(figure: View) -> str:
    if colour := TEAM.get(figure["kind"]):
        return f"bold reverse {colour} on {NIGHT}"
    return _STYLES[stance(figure)]


def token(game: View, figure: View) -> Text:
    return styled((glyphs(game, figure), style(figure)))


def hearts(game: View, figure: View) -> str:
    if not (profile := game["content"]["figures"].get(figure["kind"])):
        return ""
    left, stamina = profile["stamina"] - figure["wounds"], profile["stamina"]
    return pips(left, stamina, "♥♡") if stamina <= 4 else f"♥{left}/{stamina}"


def name(game: View, figure_id: str) -> str:
    kind = game["figures"].get(figure_id, {}).get("kind", figure_id)
    title: str = game["content"]["figures"].get(kind, {}).get("name", "The familiar")
    return title if kind == figure_id else f"{title} {short_name(game, figure_id)}"


def short_name(game: View, figure_id: str) -> str:
    """What a typed command may call it too. A view stored by release 1 has only ids."""
    if figure_id in TEAM:
        return name(game, figure_id)
    figure = game["figures"].get(figure_id)
    return str(figure.get("name", figure_id)) if figure else "the fallen"


def renegades(game: View, board: str) -> list[str]:
    """In table order."""
    found = [
        figure_id
        for figure_id, figure in game["figures"].items()
        if figure["board"] == board and figure["kind"] not in (*TEAM, "familiar")
    ]
    return sorted(found, key=lambda figure_id: (len(figure_id), figure_id))


def standing_on(game: View, board: str, square: str) -> str:
    """The id of the figure there, or nothing."""
    here = (
        key
        for key, each in game["figures"].items()
        if (each["board"], each["at"]) == (board, square)
    )
    return next(here, "")
