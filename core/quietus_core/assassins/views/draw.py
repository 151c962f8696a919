"""Draws a view, or the lobby's preview, as plain text. It reads nothing but the view."""

from collections.abc import Iterator
from textwrap import wrap

from quietus_core.assassins.board.notation import COMPASS, column_name, parse_square, square_name
from quietus_core.assassins.board.schema import ASSASSINS
from quietus_core.assassins.views.content import LETTERS
from quietus_core.game import View

_WIDTH = 78
_POINTERS = dict(zip(COMPASS, "^>v<", strict=True))
_KEY = (
    "A figure is its letter and the way it faces. # solid, ? dark room with an I for each card "
    "drawn, | _ J thin wall to the east, south, both; ^ > v < patrol arrow, + junction, "
    "1-6 entry point, = control pad, * teleporter pad, @ arrival, o ritual track."
)
_ACTIVATIONS = {"waiting": "yet to act", "acting": "acting", "done": "done"}


def draw_view(view: View) -> str:
    """The boards in play, the key, every figure, and what to do next."""
    boards = _boards_in_play(view)
    sections = [
        _heading(view),
        *(_board(view, name) for name in boards),
        wrap(_KEY, _WIDTH),
        _fitted(_assassins(view)),
        _fitted(_renegades(view)),
        [line for text in _advice(view) for line in wrap(text, _WIDTH)],
    ]
    return "\n\n".join("\n".join(map(str.rstrip, lines)) for lines in sections if lines)


def _fitted(roster: Iterator[str]) -> list[str]:
    return [line for entry in roster for line in wrap(entry, 80, subsequent_indent=" " * 12)]


def _heading(view: View) -> list[str]:
    content = view["content"]
    if view["phase"] == "setup":
        return [content["title"], *wrap(content["summary"], _WIDTH)]
    ritual = f"ritual {view['ritual']} of {content['ritual_end']}"
    bank = f"control bank {'on' if view['control'] else 'off'}"
    return [f"{content['title']}: round {view['round']}, {ritual}, {bank}"]


def _boards_in_play(view: View) -> list[str]:
    """Those with an assassin, or in a scenario with any figure."""
    manned = {
        figure["board"]
        for name, figure in view["figures"].items()
        if name in ASSASSINS or "script" in view
    }
    return [name for name in ("sanctum", "temple") if name in manned] or [
        "temple" if view["arrived"] else "sanctum"
    ]


def _board(view: View, name: str) -> list[str]:
    """Two characters to a square: what is there, then its facing or its thin walls."""
    board = view["content"]["boards"][name]
    marks, edges = _marks(view, name), _edges(board)
    for figure in view["figures"].values():
        if figure["board"] == name:
            marks[figure["at"]] = _letter(view, figure["kind"])
            # A thin wall matters more than a facing, which the roster gives too.
            if figure["kind"] != "familiar":
                edges.setdefault(figure["at"], _POINTERS[figure["facing"]])
    columns = [column_name(x).rjust(2) for x in range(board["width"])]
    letters = ("    " + " ".join(column[place] for column in columns) for place in (0, 1))
    lines = [f"The {name.title()}", *filter(str.strip, letters)]
    for y, row in enumerate(board["map"]):
        line = f"{y + 1:>3} "
        for x, ground in enumerate(row):
            if ground == "#":
                line += "##" if row[x + 1 : x + 2] == "#" else "# "
            else:
                square = square_name((x, y))
                line += marks.get(square, ".") + edges.get(square, " ")
        lines.append(line)
    return lines


def _letter(view: View, kind: str) -> str:
    return LETTERS.get(kind) or str(view["content"]["figures"][kind]["letter"])


def _marks(view: View, name: str) -> dict[str, str]:
    board = view["content"]["boards"][name]
    marks = dict.fromkeys(board.get("track", ()), "o")
    marks |= {at: _POINTERS.get(ways, "+") for at, ways in board["arrows"].items()}
    marks |= {entry["at"]: str(number) for number, entry in enumerate(board["entries"], 1)}
    marks |= dict.fromkeys(board.get("arrivals", ()), "@")
    for index, site in enumerate(board.get("sites", ())):
        if (room := view["rooms"].get(str(index))) is None:
            marks |= dict.fromkeys(site["squares"], "?")
            marks |= dict.fromkeys(site["squares"][: site["numeral"]], "I")
        elif "pad" in room:
            marks |= dict.fromkeys(room["pad"], "=" if room["device"] == "control" else "*")
    return marks


def _edges(board: View) -> dict[str, str]:
    edges: dict[str, str] = {}
    for wall in board["walls"]:
        first, second = sorted(map(parse_square, wall))
        square = square_name(first)
        edges[square] = "J" if square in edges else "|" if first[1] == second[1] else "_"
    return edges


def _assassins(view: View) -> Iterator[str]:
    content = view["content"]
    for name in ASSASSINS:
        card, profile = view["assassins"][name], content["figures"][name]
        if name not in view["figures"]:
            yield f"{_letter(view, name)} {name:<9} dead"
            continue
        notes = [_ACTIVATIONS[card["activation"]]] if view["phase"] == "assassins" else []
        if view["figures"][name]["status"] == "stunned":
            notes = ["stunned"]
        elif notes and card["activation"] != "done":
            notes += [f"actions {card['actions']}", f"steps {card['steps']}"]
        notes += [content["effects"][effect]["title"] for effect in card["effects"]]
        yield _line(view, name, notes)
        yield " " * 12 + ", ".join(
            f"{slot}: {content['tactics'][profile[slot]]['title']} ({card[slot]} left)"
            for slot in ("primaris", "omegon")
            if profile[slot]
        )


def _renegades(view: View) -> Iterator[str]:
    names = view["figures"].keys() - {*ASSASSINS, "familiar"}
    for name in sorted(names, key=lambda each: (len(each), each)):
        figure = view["figures"][name]
        status = "ready to react" if figure.get("ready") else figure["status"]
        effects = [view["content"]["effects"][each]["title"] for each in figure.get("effects", ())]
        yield _line(view, name, [_called(view, name), status, *effects])


def _called(view: View, name: str) -> str:
    """A view of release 1 has no names."""
    figure = view["figures"][name]
    kind: str = view["content"]["figures"][figure["kind"]]["name"]
    return f"{kind} {figure['name']}" if name != figure["kind"] and "name" in figure else kind


def _line(view: View, name: str, notes: list[str]) -> str:
    figure = view["figures"][name]
    stamina = view["content"]["figures"][figure["kind"]]["stamina"]
    place = f"{figure['at']} {figure['facing']}"
    if stamina > 1:
        notes = [*notes, f"wounds {figure['wounds']}/{stamina}"]
    if figure["board"] == "temple" and _boards_in_play(view) != ["temple"]:
        notes = [*notes, "in the Temple"]
    return f"{_letter(view, figure['kind'])} {name:<9} {place:<7}{', '.join(notes)}"


def _advice(view: View) -> Iterator[str]:
    if guide := view.get("guide"):
        yield f"Lesson {guide['step']} of {guide['of']}, {guide['title']}: {_marked(guide)}"
        if advice := guide.get("advice"):
            yield advice["text"]
    elif "script" not in view or view["phase"] == "over":
        yield _marked(view["objective"])
    if chaos := view.get("chaos"):
        left = ", ".join(f"{_called(view, name)} ({name})" for name in chaos["left"])
        yield f"The {chaos['step']} wait for 'next ID' or 'auto': {left}."
    if (score := view.get("score")) and view["round"] and "script" not in view:
        items = ", ".join(f"{each['label'].lower()} {each['points']}" for each in score["items"])
        yield f"Score{'' if score['final'] else ' if you win now'}: {score['total']} ({items})."


def _marked(advice: View) -> str:
    """The text, with its squares unless they are too many to read."""
    squares = f" ({', '.join(advice['squares'])})" if 0 < len(advice["squares"]) <= 6 else ""
    return f"{advice['text']}{squares}"
