"""Turns the notes of a command into events."""

from typing import Any

from quietus_core.game import Event
from quietus_core.thebes.catalogue import VP
from quietus_core.thebes.play import Note
from quietus_core.thebes.state import NOBODY, State
from quietus_core.thebes.views import words
from quietus_core.thebes.views.words import amounts, contract_name, counted, listed, place_name

_SENTENCES = {
    "round": "Round {round} begins.",
    "turn": "It is {house}'s turn.",
    "end": "{house} ends the turn.",
    "stay": "{house}'s archon stays.",
    "trigger": "{house} triggers the {tile} on {cell}, at strength {strength}.",
    "action": "{house} takes the action {action}, at strength {strength}.",
    "helper": "{house} puts a helper of strength {strength} to work.",
    "recruit": "{house} gains a helper of strength {strength}.",
    "remove": "{house} removes the {tile} from the estate's {row} row.",
    "draw": "{house} draws a contract from the deck.",
    "drawn": "You draw {contract}.",
    "take": "{house} takes {contract}.",
    "refill": "The display gets {contract}.",
    "discard": "{house} discards {contract}.",
    "fulfil": "{house} fulfils {contract}.",
    "refresh": "{house} discards the whole display.",
    "climb": "{house} reaches step {height} on the altar of {altar}.",
    "blessing": "{house} gains the {blessing} of {altar}.",
    "seat": "{house}'s citizen takes seat {seat} at monument {monument}.",
    "councillor": "{house} puts a councillor tile on monument {monument}.",
    "unrest": "Unrest spreads to monument {monument}.",
    "hero": "{hero} joins {house}.",
    "leave": "{hero} leaves the city.",
    "herald": "The herald of {cell} is turned up: gate {row} will be attacked.",
    "attack": "Gate {row} is attacked with strength {strength}.",
}
_STANDS = {
    "row": "by the {} row",
    "cell": "on {}",
    "space": "on {}",
    "altar": "by the altar of {}",
    "contract": "over {}",
    "seat": "at monument {}",
}


def stand_name(state: State, hero: str, place: str) -> str:
    stands = state.catalogue.heroes[hero].stands
    return _STANDS[stands].format(place.title() if stands == "altar" else place)


def house_name(state: State, who: int) -> str:
    return "Nobody" if who == NOBODY else state.catalogue.houses[state.houses[who].role].title


def narrate(state: State, notes: list[Note]) -> list[Event]:
    events = []
    for note in _merged(state, notes):
        role = {} if note.who == NOBODY else {"role": state.houses[note.who].role}
        audience = frozenset(role.values()) if note.type == "drawn" else None
        data = {**role, **note.data}
        events.append(Event(note.type, _text(state, note), data, audience, note.type == "end"))
    return events


def _merged(state: State, notes: list[Note]) -> list[Note]:
    """The notes with plain data, and each run of like gains or payments as one."""
    merged: list[Note] = []
    for type, who, data in notes:
        if type in ("skip", "lost"):
            data = {"effect": words.describe(state.catalogue, data["step"])}
        elif type in ("gain", "pay"):
            what, n = data["what"], data["n"]
            cause = {"cause": data["cause"]} if type == "gain" else {}
            last = merged[-1] if merged else None
            if last and last[:2] == (type, who) and last.data.get("cause") == cause.get("cause"):
                last.data["amounts"][what] = last.data["amounts"].get(what, 0) + n
                continue
            data = {"amounts": {what: n}, **cause}
        merged.append(Note(type, who, data))
    return merged


def _titled(state: State, data: dict[str, Any]) -> dict[str, Any]:
    catalogue, titled = state.catalogue, dict(data)
    for key, entries in (
        ("tile", catalogue.tiles),
        ("action", catalogue.actions),
        ("altar", catalogue.altars),
        ("blessing", catalogue.blessings),
        ("hero", catalogue.heroes),
    ):
        if data.get(key) in entries:
            titled[key] = entries[data[key]].title
    if "contract" in data:
        titled["contract"] = contract_name(catalogue, data["contract"])
    return titled


def _text(state: State, note: Note) -> str:
    catalogue, house, data = state.catalogue, house_name(state, note.who), note.data
    match note.type:
        case "gain" if data["amounts"].get(VP, 0) < 0:
            return f"{house} loses {-data['amounts'][VP]} VP."
        case "gain" if data["cause"] == "visit":
            return f"{house} gains {amounts(data['amounts'])} as the tile's owner."
        case "gain" | "pay":
            return f"{house} {note.type}s {amounts(data['amounts'])}."
        case "skip":
            return f"{house} does not {data['effect']}.".replace("your", "its")
        case "lost":
            return f"{house} cannot {data['effect']}.".replace("your", "its")
        case "put":
            verb = f"moves the {data['die']} {place_name(catalogue, data.get('from', ''))} to stand"
            verb = verb if "from" in data else f"puts a {data['die']} of level {data['level']}"
            return f"{house} {verb} {place_name(catalogue, data['to'])}."
        case "level":
            way = "rises" if data["level"] > data["was"] else "falls"
            where = place_name(catalogue, data["at"])
            return f"{house}'s {data['die']} {where} {way} to level {data['level']}."
        case "archon":
            start, *path = data["path"]
            by = f", by way of {listed(path[:-1])}" if path[:-1] else ""
            return f"{house}'s archon moves from {start} to {path[-1]}{by}."
        case "build":
            title, found = catalogue.tiles[data["tile"]].title, len(data["matches"])
            return f"{house} builds the {title} on {data['cell']}, with {counted(found, 'match')}."
        case "stand":
            where = stand_name(state, data["hero"], data["at"])
            return f"{catalogue.heroes[data['hero']].title} stands {where}, for {house}."
        case "omen":
            title = catalogue.prosperity[data["tile"]].title
            return f"Round {data['round']} will end in prosperity: {title}."
        case "prosperity":
            tile = catalogue.prosperity[data["tile"]]
            return f"Prosperity, {tile.title}. {words.explain(catalogue, tile.effects)}"
        case "card":
            effects = catalogue.cards[data["card"]].effects
            return f"Antigone's card: {words.explain(catalogue, effects)}"
        case "defence":
            return (
                f"{house} {'holds' if data['held'] else 'fails'} with strength {data['strength']}."
            )
        case "gate" if note.who == NOBODY:
            return f"Gate {data['row']} falls."
        case "gate":
            return f"{house} keeps gate {data['row']}."
        case "regroup":
            order = listed(catalogue.houses[role].title for role in data["order"])
            return f"Citizens come home from the estates. The turn order is {order}."
        case "final":
            return f"{house} adds {sum(data['items'].values())} VP, and ends on {data['total']}."
    return _SENTENCES[note.type].format(house=house, **_titled(state, data))
