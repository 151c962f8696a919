"""The score: in brief, by source and by round."""

from collections.abc import Iterable

from rich.text import Text

from quietus_client.games.thebes import shapes
from quietus_client.games.thebes.spots import spot
from quietus_client.tui.styled_text import ASH, HEADING, Part, fitted, spaced, styled
from quietus_core.game import Role, View

_LABEL_WIDTH = 22
_SHORT = {
    "start": "Start",
    "visit": "Visits",
    "hero": "Heroes",
    "citizens": "Citizens",
    "gates": "Gates",
    "leftovers": "Goods",
}


def standing(view: View, role: Role, name_width: int) -> Text:
    """VP now, and what the total would be if the game ended."""
    game = view["game"]
    score, deciding = game["scores"][role], game.get("step", {}).get("role") == role
    name = spot(f"score:{role}", fitted(shapes.house(view, role), name_width))
    end = f" →{score['total']:>3}" if "step" in game else ""
    now = score["vp"] if end else score["total"]
    return styled("▸" if deciding else " ", name, (f"{now:>3}", "bold"), (f" VP{end}", ASH))


def items(game: View, role: Role) -> Text:
    score = game["scores"][role]

    def listed(part: View) -> str:
        sources = ((name, _SHORT.get(name, title)) for name, title in game["legend"]["sources"])
        return ", ".join(f"{title} {part[name]}" for name, title in sources if part.get(name))

    final = listed(score["final"])
    return spaced([listed(score["earned"]), (f"At the end: {final}" * bool(final), ASH)], ". ")


def _row(label: Part, cells: Iterable[object], width: int, style: str = "") -> Text:
    return styled(fitted(label, _LABEL_WIDTH), ("".join(f"{n!s:>{width}}" for n in cells), style))


def by_source(view: View, width: int) -> list[Text]:
    game = view["game"]
    scores = [game["scores"][role] for role in game["ranking"]]
    column = min((width - _LABEL_WIDTH) // len(scores), 14)
    head = fitted(("By source", HEADING), _LABEL_WIDTH)
    for role in game["ranking"]:
        name = shapes.house(view, role)
        name.truncate(column - 1, overflow="ellipsis")
        head.append(styled(" " * (column - name.cell_len), name))
    rows = [head]
    for part in ("earned", "final"):
        for name, title in game["legend"]["sources"]:
            if name in scores[0][part] and (part == "final" or any(s[part][name] for s in scores)):
                label = f"+ {title}" if part == "final" else title
                rows.append(_row(label, (each[part][name] for each in scores), column))
    total = "If it ended now" if "step" in game else "Total"
    return [*rows, _row((total, "bold"), (each["total"] for each in scores), column, "bold")]


def by_round(view: View) -> list[Text]:
    game = view["game"]
    rounds = "".join(f"{n:>4}" for n in range(1, game["rounds"] + 1))
    rows = [styled(fitted(("VP by round", HEADING), 14), (rounds, ASH))]
    for role in game["ranking"]:
        points = "".join(f"{vp:>4}" for vp in game["scores"][role]["by_round"])
        rows.append(styled(fitted(shapes.house(view, role), 14), points))
    return rows
