"""The keys of the card table, and their help."""

from textual.binding import Binding, BindingType

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

BINDINGS: list[BindingType] = [
    *(Binding(key, f"step({x}, {y})") for key, (x, y) in _ARROWS.items()),
    *(Binding(str(n + 1), f"hand({n})") for n in range(9)),
    *(Binding(key, f"button('{key}')") for key in "efws"),
    Binding("tab", "cycle(1)"),
    Binding("shift+tab", "cycle(-1)"),
    Binding("enter", "pick"),
    Binding("escape,backspace", "back"),
    Binding("a", "power('attack')"),
    Binding("t", "power('thwart')"),
    Binding("p", "payment"),
    Binding("n", "mute"),
    Binding("b", "by_hand(True)"),
    Binding("B", "by_hand(False)"),
    Binding("i", "enlarge"),
    Binding("x", "discards"),
    Binding("v", "next_player"),
]
HELP = (
    ("arrows, tab", "point at any card; at the next lit one"),
    ("enter, click", "pick what is pointed at; esc takes the pick back"),
    ("1 to 9", "pick that card of your hand"),
    ("a  t", "attack or thwart, with the ally pointed at or else your hero"),
    ("f  w", "change form; recover"),
    ("p", "change the suggested payment"),
    ("e", "end your turn, pass, or finish ticking cards"),
    ("s", "pass for the rest of the phase"),
    ("n", "never ask about this card, or ask again"),
    ("b  B", "for a card marked ✎: change the card pointed at by hand; the decks and piles"),
    ("i", "enlarge the card, with its keywords; so does a right click"),
    ("x  v", "the discard piles; the next player's cards"),
)
