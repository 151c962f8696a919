"""Standing orders to the teammates that bots play, and what each means to do."""

from rich.text import Text

from quietus_client.games.assassins import tokens
from quietus_client.tui.styled_text import AMBER, ASH, spaced, styled
from quietus_core.game import View

PLAIN_ORDERS = {"hold": "hold this square", "quiet": "keep out of sight", "free": "act freely"}
"""Those that need no square. The key of each is its capital."""


def order_at(game: View, board: str, square: str) -> str:
    """The order that picking a square gives."""
    there = tokens.standing_on(game, board, square)
    if there in ("", "familiar"):
        return f"go {square} {board}"
    return f"{'follow' if there in tokens.TEAM else 'attack'} {there}"


def in_words(game: View, order: str) -> str:
    """Words that follow "to"."""
    match order.split():
        case ["go", square, *board]:
            return f"go to {square}" + " in the Temple" * (board == ["temple"])
        case [verb, figure_id]:
            return f"{verb} {tokens.short_name(game, figure_id)}"
    return PLAIN_ORDERS.get(order, order)


def goal(order: str) -> tuple[str, str] | None:
    """The board and square to which the order sends its bot."""
    match order.split():
        case ["go", square, *board]:
            return [*board, "sanctum"][0], square
    return None


def _mark(intent: View) -> tuple[str, str]:
    """A cross marks an order that the bot cannot obey."""
    return ("»", "bold") if intent.get("obeys", True) else ("×", f"bold {AMBER}")


def short_order(game: View, intent: View) -> Text:
    """For a narrow card. A square must stay whole: cut short, it would name another."""
    sign, colour = _mark(intent)
    match intent["order"].split():
        case ["go", square, *_]:
            words = f"go {square}"
        case ["follow", role]:
            words = f"follow {tokens.letter(game, role)}"
        case [_, _]:
            words = in_words(game, intent["order"])
        case _:
            words = intent["order"]
    return styled((f"{sign} {words}", colour))


def intent_line(game: View, intent: View) -> Text:
    """The standing order, if any, and the bot's next aim."""
    sign, colour = _mark(intent)
    given = intent.get("order", "")
    words = given if given in PLAIN_ORDERS else in_words(game, given)
    order = (f"{sign} {words}", colour) if given else ""
    return spaced([order, styled((intent.get("text", ""), ASH if sign == "»" else AMBER))])
