"""Users' files at the limits of their size. Each number gives another, so that no cache helps."""

import json
from random import Random

_MISSION = '''title = "Plain {number}"
room_deck = [11, 12]

[sanctum]
map = """
{squares}
"""
infiltration = ["b2 s", "c2 s", "b3 s", "c3 s"]
entries = ["f2 e"]
arrows = {{ j2 = "s", j4 = "w", e4 = "n", e2 = "e" }}
sites = [
  {{ squares = "d6:f7", facing = "n", numeral = 2 }},
  {{ squares = "h6:j7", facing = "n", numeral = 1 }},
]

[temple]
map = """
{squares}
"""
drask = "e3 s"
entries = ["b2 e"]
arrows = {{ h2 = "s", h5 = "w", b5 = "n", b2 = "e" }}
arrivals = ["c4", "d4", "f4", "g4"]
track = [
  "b5", "b4", "b3", "b2", "c2", "d2", "e2", "f2",
  "g2", "h2", "h3", "h4", "h5", "g5", "f5", "e5",
]
'''


def mission(number: int) -> str:
    """Two open boards of 100 × 100 squares, with pillars."""
    random, rows = Random(number), [["."] * 100 for _ in range(100)]
    for _ in range(200):
        rows[random.randrange(12, 100, 2)][random.randrange(12, 100, 2)] = "#"
    return _MISSION.format(number=number, squares="\n".join(map("".join, rows)))


def campaign_map() -> str:
    """20 × 20 hexes."""
    hexes = [*"SKAFCMM", *(".f.r.w" * 66)][:400]
    Random(0).shuffle(hexes)
    rows = (" " * (row % 2) + " ".join(hexes[row * 20 : row * 20 + 20]) for row in range(20))
    return 'name = "The Expanse"\nmap = """\n{}\n"""\n'.format("\n".join(rows))


def card_file(place: int, number: int) -> str:
    """Four fill a table's allowance, with just few enough faces for the lobby to read them all."""
    cards: list[dict[str, object]] = []
    for villain in range(8):
        group = f"set{place}v{villain}"
        figures: dict[str, object] = {"stage": "I", "health": 12, "attack": 1, "scheme": 1}
        faces = [("villain", figures)]
        faces += [("main_scheme", {"threat": 20}), *[("treachery", {})] * 10]
        for face, (kind, printed) in enumerate(faces):
            amounts = Random(f"{group} {face} {number}").choices(range(1, 99), k=8)
            lines = [f"When Revealed: Place {n} threat on the main scheme." for n in amounts]
            cards.append(
                {
                    "code": f"{group}c{face}",
                    "name": f"Card {face} of {group}",
                    "type_code": kind,
                    "set_code": group,
                    "faction_code": "encounter",
                    "text": "\n".join(lines) if kind == "treachery" else "",
                    "flavor": "And so on. " * 180,
                    **printed,
                }
            )
    return json.dumps(cards)
