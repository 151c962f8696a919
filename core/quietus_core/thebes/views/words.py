"""The one wording of each thing and each effect, for legends, prompts, previews and events."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from quietus_core.thebes.book import Effect
from quietus_core.thebes.catalogue import PURSE, VP, Catalogue, Step, amount
from quietus_core.thebes.grid import ENDS, ESTATE
from quietus_core.thebes.rules.levels import IN_CITY
from quietus_core.thebes.rules.measures import MEASURES

Amount = int | str

_COUNTED = (*PURSE, VP)
_PLURALS = {"amphora": "amphorae", "bronze": "bronze", "VP": "VP", "match": "matches"}

SOURCES = {
    "start": "Starting VP",
    "contract": "Contracts",
    "conflict": "Conflicts",
    "prosperity": "Prosperity",
    "altar": "Altars",
    "action": "Feasts",
    "roof": "Roofs",
    "visit": "Rivals on your tiles",
    "hero": "In place of heroes",
}
FINAL_SOURCES = {
    "council": "Council",
    "citizens": "Citizens in the city",
    "gates": "Gates held",
    "leftovers": "Goods and drachmas",
}

_PHRASES = {
    "place": "place a citizen",
    "archon": "move your archon, or stay for a drachma",
    "end": "end your turn",
    "move": "move your archon again, and trigger its tile",
    "take": "take a contract",
    "discard": "discard a contract",
    "deploy": "deploy a hoplite",
    "remove": "remove a row's leftmost tile from your estate, and trigger it",
    "councillor": "put a councillor tile on an unrest marker",
    "seat": "seat your citizen at a monument",
    "hero": "take a hero",
    "enlist": "take a hero",
    "order": "trigger both tiles beside Haemon, in either order",
    "arrival": "VP for reaching the top",
    "refresh": "replace the display",
    "erect": "build",
    "destiny": "follow her destiny",
}


@lru_cache(maxsize=1024)
def counted(n: Amount, noun: str) -> str:
    noun = "VP" if noun == VP else noun
    written = str(n).replace("+", " + ").replace("-", " − ")
    return f"{written} {noun if n == 1 else _PLURALS.get(noun, noun + 's')}"


def listed(items: Iterable[str]) -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def amounts(things: Mapping[str, int]) -> str:
    return listed([counted(things[what], what) for what in _COUNTED if things.get(what)])


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=1024)
def title_of(catalogue: Catalogue, cause: str) -> str:
    """The name of what a step or a gain comes from, if it has one."""
    family, name, *_ = *cause.split(":"), ""
    match family:
        case "tile":
            return catalogue.tiles[name].title
        case "action":
            return catalogue.actions[name].title
        case "hero" if name:
            return catalogue.heroes[name].title
        case "prosperity":
            return catalogue.prosperity[name].title
        case "altar":
            return f"Altar of {catalogue.altars[name].title}"
        case "blessing":
            return catalogue.blessings[name].title
    named = {"roof": "Matching roofs", "contract": "Contract", "column": "Cleared column"}
    return (named | {"visit": "A rival on its tile"}).get(family, "")


def contract_name(catalogue: Catalogue, name: str) -> str:
    contract = catalogue.contracts[name]
    return f"{name} ({amounts(dict(contract.needs))} for {contract.vp} VP)"


def place_name(catalogue: Catalogue, place: str) -> str:
    """A die's place, with its preposition."""
    if place in ESTATE:
        return f"on {catalogue.actions[place].title}"
    return f"on {place}" if place in ENDS else "in the supply"


def _offer(catalogue: Catalogue, name: str, strength: Amount) -> str:
    lines = []
    for line in catalogue.book.offers[name]:
        price = amount(line.price, strength) if isinstance(strength, int) else line.price
        each = f" for each {MEASURES[line.each].each}" if line.each else ""
        lines.append(f"{counted(price, line.cost)} for {line.vp} VP{each}")
    return f"pay {', or '.join(lines)}"


def _phrase(catalogue: Catalogue, kind: str, n: Amount, what: str, price: Amount) -> str:
    times = "" if n == 1 else f", {counted(n, 'time')}"
    match kind:
        case "gain":
            return f"gain {counted(n, what)}"
        case "goods":
            return "gain any good" if n == 1 else f"gain {counted(n, 'good')} of one kind"
        case "score":
            return f"gain {n} VP for each {MEASURES[what].each}"
        case "offer" | "pay":
            return _offer(catalogue, what, n)
        case "trade":
            return f"trade{times}"
        case "deal":
            return f"take a contract or trade{times}"
        case "caravan":
            return f"take a contract, or trade{times.removeprefix(',')}"
        case "bargain":
            return f"fulfil an extra contract for {counted(n, 'good')} less"
        case "promote" if what == IN_CITY:
            return "promote one of your dice in the city"
        case "promote":
            return f"make {counted(n, f'{what} promotion')}"
        case "favour":
            return counted(n, "promotion")
        case "train":
            gain = catalogue.figures.training
            return f"raise {counted(n, 'hoplite')} by {gain} levels{'' if n == 1 else ' each'}"
        case "advance":
            return f"promote one die: by {n} levels in the city, or by 1 elsewhere"
        case "build":
            return f"build a tile, with {counted(n, 'match')}"
        case "match":
            return f"choose {counted(n, 'match')} to trigger"
        case "pray":
            return f"take {counted(n, 'altar step')}{'' if n == 1 else ', split as you like'}"
        case "altar":
            return f"take {counted(n, 'step')} on one altar"
        case "stand":
            return f"place {catalogue.heroes[what].title}"
        case "helper":
            return f"a helper of strength {n}"
        case "blessing":
            return f"the {('first', 'second', 'last')[int(n) - 1]} blessing"
        case "citizen" | "hoplite":
            return f"place a {kind} and give it {counted(n, 'promotion')}"
        case "contracts":
            return f"take {counted(n, 'contract')} for {price} VP a good"
        case "humble" | "rebel":
            return (
                f"take {counted(n, 'step')} on {'her' if kind == 'humble' else 'the other'} altar"
            )
    return _PHRASES[kind]


@lru_cache(maxsize=4096)
def describe(catalogue: Catalogue, step: Step | Effect) -> str:
    """What a step or an effect does, as an order without a capital or a full stop."""
    kind = step.kind if isinstance(step, Step) else step.do
    phrase = _phrase(catalogue, kind, step.n, step.what, step.price)
    return (
        f"pay {counted(step.price, step.cost)} to {phrase}" if step.cost and step.price else phrase
    )


def explain(catalogue: Catalogue, steps: Iterable[Step | Effect], joint: str = ", then ") -> str:
    """A sentence for a list of effects."""
    return capital(joint.join(describe(catalogue, step) for step in steps)) + "."
