"""The part of the view that never changes: what every piece is called, and what it does."""

from collections.abc import Iterable
from functools import lru_cache

from quietus_core.game import View
from quietus_core.thebes.book import Hero, Named
from quietus_core.thebes.catalogue import DRACHMA, PURSE, Catalogue
from quietus_core.thebes.grid import COLUMNS, ESTATE, ESTATE_ROWS, ROWS, ROWS_OF, SPACES
from quietus_core.thebes.rules.measures import MEASURES
from quietus_core.thebes.views.words import FINAL_SOURCES, SOURCES, counted, describe, explain


def _entry(catalogue: Catalogue, entry: Named) -> View:
    return {"title": entry.title, "help": entry.help or explain(catalogue, entry.effects)}


def _entries(catalogue: Catalogue, entries: Iterable[Named]) -> View:
    return {entry.name: _entry(catalogue, entry) for entry in entries}


def _hero(catalogue: Catalogue, hero: Hero) -> View:
    gains = " and ".join(describe(catalogue, effect) for effect in hero.effects)
    by_row = f"Stands by a row of your estate. Before each action in that row, {gains}."
    return {"title": hero.title, "help": hero.help or by_row, "stands": hero.stands}


def _altar_steps(catalogue: Catalogue, name: str) -> list[View]:
    altar, steps = catalogue.altars[name], []
    for effects in catalogue.book.track:
        help = explain(catalogue, effects, ", ").replace("promotion", f"{altar.promotes} promotion")
        step: View = {"help": help, "gives": {each.what or each.do: each.n for each in effects}}
        if number := step["gives"].get("blessing"):
            step["blessing"] = altar.blessings[number - 1]
        steps.append(step)
    return steps


def _terms(catalogue: Catalogue) -> View:
    figures = catalogue.figures
    strengths = ", ".join(map(str, figures.strengths))
    return {
        "S": "The strength of the die or helper that you use. Otherwise it is 1.",
        "strength": f"Levels 1 to 6 have the strength {strengths}.",
        "citizen": "A die of level 1 to 5. Promoted past 5, it takes a seat on the council.",
        "hoplite": "A die of level 1 to 6 that defends its row. At level 6 it is a commander.",
        "archon": f"Moves up to {figures.archon_steps} tiles, and triggers the last. Nobody can "
        "use the tile that it stands on.",
        "helper": "Once a turn, takes an action on an open space of your estate, and is used up.",
        "trade": "Give a good or a drachma for a good, or a good for "
        f"{counted(figures.sale, DRACHMA)}.",
        "match": "Two touching roofs of one colour.",
        "unrest": "Each house may put one councillor tile here, which scores the lower rate.",
        "gate": "Equal the attacker to gain your strength in VP, or lose "
        f"{figures.defeat}. The strongest keeps the gate, for {figures.gate_vp} VP at the end.",
    }


@lru_cache(maxsize=8)
def legend(catalogue: Catalogue) -> View:
    book = catalogue.book
    return {
        "grid": {
            "columns": list(COLUMNS),
            "rows": list(ROWS),
            "spaces": {space: list(ROWS_OF[space]) for space in SPACES},
            "estate": {row: [at for at in ESTATE if at.startswith(row)] for row in ESTATE_ROWS},
        },
        "houses": {each.name: {"title": each.title, "colour": each.colour} for each in book.houses},
        "purse": list(PURSE),
        "strengths": list(book.figures.strengths),
        "roofs": {r.name: _entry(catalogue, r) | {"shape": r.shape} for r in book.roofs},
        "tiles": {t.name: _entry(catalogue, t) | {"roofs": list(t.roofs)} for t in book.tiles},
        "actions": _entries(catalogue, book.actions),
        "contracts": {
            name: {
                "colour": contract.colour,
                "goods": list(contract.goods),
                "vp": contract.vp,
                "reward": explain(catalogue, contract.effects),
                "effect": contract.effects[0].what or contract.effects[0].do,
            }
            for name, contract in catalogue.contracts.items()
        },
        "altars": {
            a.name: {
                "title": a.title,
                "promotes": a.promotes,
                "steps": _altar_steps(catalogue, a.name),
            }
            for a in book.altars
        },
        "blessings": _entries(catalogue, book.blessings),
        "monuments": {
            tile.name: {
                "title": tile.title,
                "help": f"For each {MEASURES[tile.name].each}.",
                "rates": list(tile.rates),
            }
            for tile in book.monuments
        },
        "heroes": {hero.name: _hero(catalogue, hero) for hero in book.heroes},
        "prosperity": _entries(catalogue, book.prosperity),
        "cards": {card.name: explain(catalogue, card.effects) for card in book.antigone.cards},
        "destinies": _entries(catalogue, book.antigone.destinies),
        "challenges": _entries(catalogue, book.antigone.challenges),
        "sources": [[name, title] for name, title in (SOURCES | FINAL_SOURCES).items()],
        "terms": _terms(catalogue),
    }
