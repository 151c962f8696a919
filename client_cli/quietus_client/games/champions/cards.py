"""Cards drawn as cards: on the table, in a hand, and enlarged."""

from typing import NamedTuple

from rich.text import Text

from quietus_client.games.champions import figures, names
from quietus_client.games.champions.blocks import Block, tagged, wrapped
from quietus_client.games.champions.card_text import (
    BY_HAND,
    RESOURCES,
    glossary,
    resources,
    rules_text,
    spelled,
)
from quietus_client.tui.styled_text import (
    AMBER,
    ASH,
    BLUE,
    GOLD,
    GREEN,
    HEADING,
    PAPER,
    RED,
    STONE,
    VIOLET,
    Part,
    fitted,
    lines,
    spaced,
    styled,
)
from quietus_core.game import View

_KINDS = {
    "hero": ("★", BLUE),
    "alter_ego": ("☆", BLUE),
    "ally": ("♦", GREEN),
    "event": ("»", GOLD),
    "upgrade": ("↑", BLUE),
    "support": ("■", VIOLET),
    "resource": ("○", PAPER),
    "villain": ("Ω", RED),
    "minion": ("▼", RED),
    "main_scheme": ("◎", AMBER),
    "side_scheme": ("◊", AMBER),
    "player_side_scheme": ("◊", BLUE),
}
_PLAIN, _LIT, _POINTED = "╭─╮│╰╯", "┏━┓┃┗┛", "╔═╗║╚╝"


class Look(NamedTuple):
    """How a card stands out. `badge` is a word on its lower edge, and `key` picks it."""

    lit: bool = False
    pointed: bool = False
    badge: str = ""
    key: str = ""
    owner: str = ""


def _kind(face: View) -> tuple[str, str]:
    return _KINDS.get(face["type"], ("!", RED))


def _type(face: View) -> str:
    return str(face["type"]).replace("alter_ego", "alter-ego").replace("_", " ")


def _cost(face: View) -> Text:
    bought = face["type"] in ("ally", "event", "upgrade", "support", "player_side_scheme")
    cost = face.get("numbers", {}).get("cost", 0)
    return styled((f"({'X' if cost < 0 else cost})" * bought, HEADING))


def _framed(title: Text, body: Block, foot: Text, size: tuple[int, int], look: Look) -> Block:
    width, height = size
    box = _POINTED if look.pointed else _LIT if look.lit else _PLAIN
    ink = GOLD if look.pointed else AMBER if look.badge else GREEN if look.lit else STONE

    def edge(left: str, label: Text, right: str) -> Text:
        label.truncate(width - 2, overflow="ellipsis")
        return styled((left, ink), label, (box[1] * (width - 2 - label.cell_len) + right, ink))

    side = (box[3], ink)
    inner = [body[y] if y < len(body) else styled() for y in range(height - 2)]
    return [
        edge(box[0], title, box[2]),
        *(styled(side, fitted(row, width - 2), side) for row in inner),
        edge(box[4], foot, box[5]),
    ]


def _title(game: View, card: str, look: Look) -> Text:
    spent = game.get("cards", {}).get(card, {}).get("exhausted")
    ink = f"italic {ASH}" if spent else f"bold {_kind(names.face(game, card))[1]}"
    mark = (BY_HAND * bool(names.face(game, card).get("unread")), AMBER)
    return styled(mark, (names.title(game, card), ink + " reverse" * look.pointed))


def _badge(look: Look) -> Text:
    return styled((f" {look.badge} " if look.badge else "", f"bold reverse {AMBER}"))


def _stage(game: View, card: str, width: int) -> str:
    """How far the villain or the main scheme has come, so that nobody takes a stage for the end."""
    later = game["stages" if card == "villain" else "schemes"]
    if card not in ("villain", "main") or not (now := names.face(game, card).get("stage")):
        return ""
    last = names.face(game, later[-1]).get("stage", "?") if later else now
    text = f"stage {now} of {last}"
    return text if len(text) <= width else f"{now} of {last}"


def tile(game: View, card: str, size: tuple[int, int], look: Look) -> Block:
    """A card in play, or one that is resolving."""
    width, room = size[0] - 2, size[1] - 2
    states = styled((" ".join(figures.states(game, card)), AMBER))
    body = [
        row for row in (figures.gauge(game, card, width), figures.powers(game, card, width)) if row
    ]
    if card == "main":
        body.append(styled((f"+{game['escalation']} each round", ASH)))
    foot: list[Part] = [_badge(look), (look.owner, ASH)]
    if states and len(body) < room:
        body.append(states)
    else:
        foot.insert(1, states)
    foot.append((_stage(game, card, width - spaced([*foot, " "], "").cell_len + 1), PAPER))
    if not body or room - len(body) > 1:
        body += wrapped(rules_text(game, card, brief=True), width, room - len(body))
    rows = _framed(_title(game, card, look), body, spaced(foot, " "), size, look)
    return [tagged(card, row) for row in rows]


def chip(game: View, card: str, width: int, look: Look) -> Text:
    """An upgrade, support or attachment in play, on one line."""
    piece = game["cards"][card]
    mark, ink = _kind(names.face(game, card))
    lead = ("►" if look.pointed else "┃" if look.lit else " ", GOLD if look.pointed else GREEN)
    counters = (f"●{piece['counters']}" if "counters" in piece else "", AMBER)
    tail = styled(counters, (look.badge, f"bold reverse {AMBER}"))
    name = styled(("z" if piece.get("exhausted") else mark, ink), " ", _title(game, card, look))
    name.truncate(max(width - 1 - tail.cell_len, 1), overflow="ellipsis")
    return tagged(card, fitted(styled(lead, name, tail), width))


def held(game: View, card: str, size: tuple[int, int], look: Look) -> Block:
    """A card that is not in play, with its cost above and the resources that it gives below."""
    face, width, room = names.face(game, card), size[0] - 2, size[1] - 2
    mark, ink = _kind(face)
    body = wrapped([_title(game, card, look)], width, 2)
    if shown := spaced([figures.gauge(game, card, 0), figures.powers(game, card, width - 3)], " "):
        body.append(shown)
    if face["type"] == "resource":
        body += wrapped([styled("gives ", spelled(face.get("resources", ())))], width)
    body += wrapped(rules_text(game, card, brief=room < 7 or width < 16), width, room - len(body))
    if len(body) < room and (traits := face.get("traits")):
        body += [*[styled()] * (room - len(body) - 1), styled((", ".join(traits), f"italic {ASH}"))]
    top = spaced([_cost(face), (f"{mark} {_type(face)}", ink)], " ")
    key = styled((f"[{look.key}]" if look.key else "", ASH))
    marks = [key, resources(face.get("resources", ())), _badge(look)]
    foot = spaced(marks[spaced(marks, " ").cell_len > width :], " ")
    return [tagged(card, row) for row in _framed(top, body, foot, size, look)]


def enlarged(game: View, card: str, width: int, most: int = 99) -> Block:
    """All that a card says, and under it what its keywords mean."""
    face, inner = names.face(game, card), width - 2
    numbers, (mark, ink) = face.get("numbers", {}), _kind(face)
    traits = (game.get("cards", {}).get(card) or face).get("traits", ())
    kind = " ".join(filter(None, [mark, _type(face), str(face.get("stage", ""))]))
    hurts = [
        f"takes {numbers[f'{power}_cost']} after it {power}s"
        for power in ("attack", "thwart")
        if numbers.get(f"{power}_cost")
    ]
    facts = [
        spaced([(kind, ink), (", ".join(traits), f"italic {ASH}")]),
        figures.gauge(game, card, inner),
        figures.powers(game, card, inner),
        styled((", ".join(hurts), ASH)),
        styled((f"hand size {numbers.get('hand_size')}" * ("hand_size" in numbers), ASH)),
        styled((" ".join(figures.states(game, card)), AMBER)),
    ]
    body = wrapped([*filter(None, facts), *rules_text(game, card)], inner, most - 2)
    gives = face.get("resources", ())
    foot = spaced(
        [
            resources(gives),
            spelled(gives),
            (f"boost {numbers.get('boost')}" * bool(numbers.get("boost")), AMBER),
        ],
        " ",
    )
    title = spaced([_cost(face), _title(game, card, Look())], " ")
    rows = _framed(title, body, foot, (width, len(body) + 2), Look())
    return rows + wrapped(glossary(game, card), width, most - len(rows))


def summary(game: View, card: str) -> Text:
    """The card as one paragraph, for a screen with no room to enlarge it."""
    words = [*rules_text(game, card), *glossary(game, card)]
    return spaced([(names.title(game, card), "bold"), *words], " ")


def key() -> Text:
    kinds = list(RESOURCES)[:-1]
    return lines(
        [
            styled(("┏━┓", GREEN), " can be used   ", ("╔═╗", GOLD), " is pointed at"),
            styled(("(2)", HEADING), " a cost: discard cards that give so many resources"),
            spaced((styled(resources([kind]), f" {kind}") for kind in kinds), "  "),
            "♥ hit points   ▲ threat   ● counters   z exhausted",
            f"{BY_HAND} a line that the game cannot read, and that you carry out by hand",
            "ATK attack   THW thwart   DEF defence   REC recovery   SCH scheme",
        ]
    )
