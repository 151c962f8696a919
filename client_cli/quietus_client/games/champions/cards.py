"""Cards drawn as cards: on the table, in a hand, and enlarged."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rich.text import Text

from quietus_client.games.champions import names
from quietus_client.games.champions.blocks import Block, tagged, wrapped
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

_RESOURCES = {
    "energy": ("E", GOLD),
    "mental": ("M", BLUE),
    "physical": ("P", RED),
    "wild": ("W", GREEN),
    "any": ("○", PAPER),
}
_POWERS = {
    "attack": ("ATK", RED),
    "thwart": ("THW", BLUE),
    "scheme": ("SCH", VIOLET),
    "defense": ("DEF", GREEN),
    "recover": ("REC", GOLD),
}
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
_ICONS = ("acceleration", "crisis", "hazard", "amplify")
_PLAIN, _LIT, _POINTED = "╭─╮│╰╯", "┏━┓┃┗┛", "╔═╗║╚╝"
_BRACKETED = re.compile(r"(\[\[[\w .-]+\]\]|\[(?:energy|mental|physical|wild)\])")
_TIMING = re.compile(r"(?:^|(?<=\. ))[A-Z][\w -]{2,28}(?: \([\w/]+\))?:")
_ABRIDGED = (
    (re.compile(r"Max \d+ per \w+\.\s"), ""),
    (re.compile(r" \([\w/]+\):"), ":"),
    (re.compile(r"\b(Hero|Alter-Ego) (?:Action:|(?:Interrupt|Response):(?= When| After))"), r"\1:"),
    (re.compile(r"(?m)^(?:Forced )?(?:Interrupt|Response): (?=When|After)"), ""),
)


class Look(NamedTuple):
    """How a card stands out. `badge` is a word on its lower edge, and `key` picks it."""

    lit: bool = False
    pointed: bool = False
    badge: str = ""
    key: str = ""
    owner: str = ""


def resources(kinds: Iterable[str]) -> Text:
    shown = (_RESOURCES.get(kind, ("?", PAPER)) for kind in kinds)
    return styled(*((letter, f"bold {colour}") for letter, colour in shown))


def _kind(face: View) -> tuple[str, str]:
    return _KINDS.get(face["type"], ("!", RED))


def _type(face: View) -> str:
    return str(face["type"]).replace("alter_ego", "alter-ego").replace("_", " ")


def _cost(face: View) -> Text:
    bought = face["type"] in ("ally", "event", "upgrade", "support", "player_side_scheme")
    cost = face.get("numbers", {}).get("cost", 0)
    return styled((f"({'X' if cost < 0 else cost})" * bought, HEADING))


def _meter(label: Text, part: int, whole: int, width: int, colour: str) -> Text:
    room = min(width - label.cell_len - 1, 16)
    if room < 3 or whole <= 0:
        return label
    full = min(-(-room * part // whole), room)
    return styled(label, " ", ("█" * full, colour), ("░" * (room - full), STONE))


def _gauge(game: View, card: str, width: int) -> Text:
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


def _powers(game: View, card: str, width: int) -> Text:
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


def _states(game: View, card: str) -> list[str]:
    piece, face = game.get("cards", {}).get(card, {}), names.face(game, card)
    keywords = (piece or face).get("keywords", {})
    return [
        *piece.get("status", ()),
        *["exhausted"] * piece.get("exhausted", False),
        *[f"●{piece.get('counters')}"] * ("counters" in piece),
        *[f"{piece.get('damage')} damage"] * ("damage" in piece and "health" not in piece),
        *(word for word in keywords if word not in ("uses", "setup") and piece),
        *(icon for icon in _ICONS if face.get("numbers", {}).get(icon)),
    ]


def _typeset(line: str) -> Text:
    """A trait or a resource is written in brackets, and shown by its style."""
    text = styled()
    for number, part in enumerate(_BRACKETED.split(line)):
        word = part.strip("[]")
        ink = _RESOURCES[word][1] if word in _RESOURCES else "italic"
        text.append_text(styled((word, ink) if number % 2 else part))
    return text


def rules_text(game: View, card: str, *, brief: bool = False) -> Block:
    """A `brief` text, for a small card, says when it works in fewer words."""
    face = names.face(game, card)
    printed = face.get("text", "")
    for long, short in _ABRIDGED if brief else ():
        printed = long.sub(short, printed)
    paragraphs = [_typeset(line) for line in printed.splitlines()]
    for text in paragraphs:
        text.highlight_regex(_TIMING, f"bold {ASH}")
        text.highlight_regex(r"\d+", "bold")
        text.highlight_words(face.get("terms", ()), AMBER, case_sensitive=False)
    return paragraphs


def glossary(game: View, card: str) -> Block:
    face = names.face(game, card)
    words = dict.fromkeys([*_states(game, card), *face.get("keywords", ()), *face.get("terms", ())])
    return [
        styled((f"{word.title()}: ", AMBER), (game["glossary"][word], ASH))
        for word in words
        if word in game["glossary"]
    ]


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
    return styled((names.title(game, card), ink + " reverse" * look.pointed))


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
    states = styled((" ".join(_states(game, card)), AMBER))
    body = [row for row in (_gauge(game, card, width), _powers(game, card, width)) if row]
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
    if figures := spaced([_gauge(game, card, 0), _powers(game, card, width - 3)], " "):
        body.append(figures)
    if face["type"] == "resource":
        body.append(styled("gives ", resources(face.get("resources", ()))))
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
        _gauge(game, card, inner),
        _powers(game, card, inner),
        styled((", ".join(hurts), ASH)),
        styled((f"hand size {numbers.get('hand_size')}" * ("hand_size" in numbers), ASH)),
        styled((" ".join(_states(game, card)), AMBER)),
    ]
    body = wrapped([*filter(None, facts), *rules_text(game, card)], inner, most - 2)
    gives = face.get("resources", ())
    foot = spaced(
        [
            resources(gives),
            (", ".join(gives), ASH),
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
    kinds = list(_RESOURCES)[:-1]
    return lines(
        [
            styled(("┏━┓", GREEN), " can be used   ", ("╔═╗", GOLD), " is pointed at"),
            styled(("(2)", HEADING), " a cost: discard cards that give so many resources"),
            spaced((styled(resources([kind]), f" {kind}") for kind in kinds), "  "),
            "♥ hit points   ▲ threat   ● counters   z exhausted",
            "ATK attack   THW thwart   DEF defence   REC recovery   SCH scheme",
        ]
    )
