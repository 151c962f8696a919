"""A card's figures and states: hit points, threat, powers, statuses and keywords."""

from rich.text import Text

from quietus_client.games.champions import names
from quietus_client.tui.styled_text import (
    AMBER,
    BLUE,
    GOLD,
    GREEN,
    RED,
    STONE,
    VIOLET,
    spaced,
    styled,
)
from quietus_core.game import View

_POWERS = {
    "attack": ("ATK", RED),
    "thwart": ("THW", BLUE),
    "scheme": ("SCH", VIOLET),
    "defense": ("DEF", GREEN),
    "recover": ("REC", GOLD),
}
_ON_ARRIVAL = ("uses", "setup", "toughness", "surge", "hinder", "incite")
_ICONS = ("acceleration", "crisis", "hazard", "amplify")


def _meter(label: Text, part: int, whole: int, width: int, colour: str) -> Text:
    room = min(width - label.cell_len - 1, 16)
    if room < 3 or whole <= 0:
        return label
    full = min(-(-room * part // whole), room)
    return styled(label, " ", ("█" * full, colour), ("░" * (room - full), STONE))


def gauge(game: View, card: str, width: int) -> Text:
    piece, face = game.get("cards", {}).get(card), names.face(game, card)
    figures = piece or face.get("numbers", {})
    if "health" in figures:
        whole = figures["health"]
        left = max(whole - figures.get("damage", 0), 0)
        label = styled((f"♥{left}/{whole}" if piece else f"♥{whole}", f"bold {RED}"))
        colour = RED if face["type"] in ("villain", "minion") else GREEN
        return _meter(label, left, whole, width if piece else 0, colour)
    if piece and face["type"].endswith("scheme"):
        threat, limit = piece.get("threat", 0), piece.get("limit", 0)
        label = styled((f"▲{threat}/{limit}" if limit else f"▲{threat} threat", f"bold {AMBER}"))
        return _meter(label, threat, limit, width, AMBER)
    if "threat" in figures and not piece:
        return styled((f"completed at ▲{figures['threat']}", AMBER))
    return styled()


def powers(game: View, card: str, width: int) -> Text:
    figures = game.get("cards", {}).get(card) or names.face(game, card).get("numbers", {})
    held = [(figures[key], *shown) for key, shown in _POWERS.items() if key in figures]
    letters = 3 if 5 * len(held) - 1 <= width else 1
    return spaced(
        (
            styled((word[:letters], colour), ("X" if n < 0 else str(n), "bold"))
            for n, word, colour in held
        ),
        " ",
    )


def states(game: View, card: str) -> list[str]:
    piece, face = game.get("cards", {}).get(card, {}), names.face(game, card)
    keywords = (piece or face).get("keywords", {})
    return [
        *piece.get("status", ()),
        *["exhausted"] * piece.get("exhausted", False),
        *[f"●{piece.get('counters')}"] * ("counters" in piece),
        *[f"{piece.get('boost_cards')} boost"] * ("boost_cards" in piece),
        *[f"{piece.get('damage')} damage"] * ("damage" in piece and "health" not in piece),
        *(word for word in keywords if word not in _ON_ARRIVAL and piece),
        *(icon for icon in _ICONS if face.get("numbers", {}).get(icon)),
    ]
