"""The colours and shapes of houses, dice, goods, roofs and contracts."""

from collections.abc import Mapping

from rich.text import Text

from quietus_client.games.thebes import names
from quietus_client.games.thebes.spots import spot
from quietus_client.tui.styled_text import (
    AMBER,
    ASH,
    BLUE,
    GOLD,
    GREEN,
    NIGHT,
    PAPER,
    RED,
    VIOLET,
    lines,
    spaced,
    styled,
)
from quietus_core.game import Role, View

GROUND = "#232a3a"
LIT = "on #1d4a3c"
POINTED = "on #5c4a1c"
TOUCHED = "on #4a3470"
CURSOR = f"{GOLD} on {NIGHT}"
CHANGED = f"bold underline {GOLD}"
_HOUSES = {"red": RED, "blue": BLUE, "teal": "#4fe0cc", "white": "#ffffff", "black": "#c3e05a"}
_ROOFS = {
    "purple": ("●", VIOLET),
    "orange": ("▲", AMBER),
    "green": ("■", GREEN),
    "gold": ("★", GOLD),
}
_GOODS = {
    "grape": _ROOFS["purple"],
    "amphora": _ROOFS["orange"],
    "bronze": _ROOFS["green"],
    "drachma": ("¤", GOLD),
    "vp": (" VP", PAPER),
}
_RAISED = str.maketrans("LOSDA", "ᴸᴼˢᴰᴬ")


def colour(game: View, role: Role) -> str:
    return _HOUSES.get(game["legend"]["houses"][role]["colour"], PAPER)


def initial(game: View, role: Role, before: str = "", after: str = "") -> Text:
    letter = names.title(game, role)[0]
    return styled((before + letter + after, f"bold {colour(game, role)}"))


def raised_initial(game: View, role: Role) -> Text:
    return styled((names.title(game, role)[0].translate(_RAISED), colour(game, role)))


def house(view: View, role: Role) -> Text:
    """Its letter on the board, and its player."""
    game = view["game"]
    return styled(initial(game, role), " ", (names.who(view, role), colour(game, role)))


def die(game: View, role: Role, shown: View) -> Text:
    return initial(game, role, after=f"{shown['kind'][0]}{shown['level']}")


def roof(name: str, otherwise: str = " ") -> Text:
    return styled(_ROOFS[name] if name else (otherwise, ASH))


def good(name: str) -> Text:
    return styled(_GOODS[name])


def amounts(things: Mapping[str, int], sign: str = "") -> Text:
    return spaced((styled(f"{sign}{n}", good(what)) for what, n in things.items()), " ")


def purse(game: View, role: Role, *, in_words: bool = False) -> Text:
    held = game["houses"][role].get("purse", {})
    parts = (
        styled(amounts({what: held[what]}), (f" {what}" * in_words, ASH))
        for what in game["legend"]["purse"]
        if what in held
    )
    return spot(f"purse:{role}", spaced(parts, "  " if in_words else " "))


def odds(defence: View) -> str:
    """A strength, and its chance of holding a gate."""
    return f"{defence['strength']} ({defence['chance']:.0%})"


def contract(game: View, name: str, width: int = 5) -> Text:
    """Its price and its VP."""
    card = game["legend"]["contracts"][name]
    return styled(
        *map(good, card["goods"]), " " * (width - len(card["goods"])), f" {card['vp']} VP"
    )


def key() -> Text:
    roofs = (styled(roof(name), f" {name}") for name in _ROOFS)
    goods = (styled(good(name), f" {name}") for name in _GOODS if name != "vp")
    return lines(
        [
            styled("Roofs: ", spaced(roofs, "  "), ". Touching roofs of one colour match."),
            styled("Goods: ", spaced(goods, "  ")),
            "Each house has a letter, which stands before its player's name: L O S D A.",
            "Lc2 is L's citizen of level 2, Lh3 its hoplite, @L its archon. · is a die space.",
            "On a small screen ᴸ marks L's tile. ╰▲ is the south roof of the tile above,",
            "and ▲╮ the north roof of the tile below.",
            "!r3 2-4 is a gate attacked in round 3 with 2 to 4. Under it are your strength",
            "and your chance of holding it.",
            styled(("Lit and underlined", f"underline {LIT}"), " places can be chosen now."),
        ]
    )
