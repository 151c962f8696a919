"""Turns a mission file into a complete mission, or names every mistake in it."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any

from msgspec import Meta, Struct, convert, to_builtins

from quietus_core.assassins.board import schema
from quietus_core.assassins.board.parsing import Board
from quietus_core.assassins.content import defaults
from quietus_core.assassins.missions import playability
from quietus_core.assassins.missions.decks import content_mistakes, winning_mistakes
from quietus_core.assassins.missions.overlay import merged, overlaid, usual_content
from quietus_core.files import Mistakes, fitted, misfits, subkey, unknown

_PROSE = ("title", "summary", "name", "text", "why")
_TOP_KEYS = {
    "base",
    "summary",
    "guards",
    "ritual",
    "ritual_end",
    "event_deck",
    "room_deck",
    "rooms",
}


class _Choice(Struct):
    """The keys of a file that pick content, and are not themselves part of a mission."""

    base: str = ""
    room_deck: Annotated[list[int], Meta(max_length=schema.MOST_ROOMS)] = []
    event_deck: Annotated[list[str], Meta(max_length=2 * schema.MOST_CARDS)] = []


class Draft(Struct, frozen=True):
    """A file as far as it could be read. There is a `mission` only if there are no `mistakes`."""

    mission: schema.Mission | None
    boards: list[Board]
    mistakes: list[str]

    def finished(self) -> schema.Mission:
        if self.mission is None:
            raise Mistakes(self.mistakes)
        return self.mission


def read_draft(name: str, file: Mapping[str, Any], bases: Mapping[str, schema.Mission]) -> Draft:
    """Read a parsed file, which `userfile` has held to its limits. It may build on a base."""
    mistakes: list[str] = []
    written = tidied(file, "", "", mistakes)
    mistakes += _lifted(written)
    if not written.keys() & {"base", "sanctum", "temple"}:
        mistakes.append('base: to play on shipped boards, start the file with base = "standard".')
    picks = {key: written.pop(key) for key in _Choice.__struct_fields__ if key in written}
    mistakes += misfits(picks, _Choice)
    choice = fitted(picks, _Choice) or _Choice()
    if choice.base and choice.base not in bases:
        mistakes.append(f"base: {unknown(choice.base, 'shipped mission', bases)}")
    if "name" in written:
        mistakes.append("name: a mission's name goes under the key title.")
    if written.get("title") == "":
        mistakes.append("title: it is empty; write a title, or leave the key out.")
    base = to_builtins(bases[choice.base]) if choice.base in bases else _blank()
    data = {**base, **written, "name": name}
    data |= overlaid(base, written, mistakes)
    if "event_deck" in picks and (kept := fitted(picks["event_deck"], list[str])) is not None:
        data["events"] = _only_cards(kept, data["events"], mistakes)
    data["rooms"] = _room_deck(base["rooms"], written.get("rooms", []), mistakes)
    if "room_deck" in picks and (numbers := fitted(picks["room_deck"], list[int])) is not None:
        data["rooms"] = _only(numbers, data["rooms"], mistakes)
    # `content_mistakes` judges the ritual's start, whose bounds depend on its end.
    mistakes += misfits({**data, "ritual": 0}, schema.Mission)

    # Each part that has the right shape is judged, whatever is wrong with the others.
    sanctum = fitted(data.get("sanctum"), schema.Sanctum)
    temple = fitted(data.get("temple"), schema.Temple)
    ritual_end = fitted(data.get("ritual_end"), int) or schema.RITUAL_END
    verdicts = [playability.judge(plan, ritual_end) for plan in (sanctum, temple) if plan]
    boards = [board for board, _ in verdicts if board]
    mistakes += [mistake for _, found in verdicts for mistake in found]
    mistakes += playability.guide_mistakes(
        fitted(data.get("guide"), list[schema.Lesson]) or [], boards
    )
    mistakes += content_mistakes(data)
    mistakes += winning_mistakes(data, len(sanctum.sites) if sanctum else None)
    mistakes = list(dict.fromkeys(mistakes))
    return Draft(None if mistakes else convert(data, schema.Mission), boards, mistakes)


def _lifted(written: dict[str, Any]) -> list[str]:
    """Moves up the file's own keys that TOML has put under the heading before them."""
    tables = {key: table for key, table in written.items() if isinstance(table, dict)}
    cards = tables.get("cards", {})
    for key in tables.keys() & {"figures", "cards", "tactics"}:
        tables |= {subkey(key, n): it for n, it in tables[key].items() if isinstance(it, dict)}
    mistakes = []
    for place, table in sorted(tables.items()):
        for key in sorted(table.keys() & _TOP_KEYS):
            if not (isinstance(table[key], dict) or (place == "events" and key in cards)):
                written.setdefault(key, table.pop(key))
                mistakes.append(f"{subkey(place, key)}: move this line above the first [heading].")
    return mistakes


@cache
def _blank() -> dict[str, Any]:
    return {
        "title": "Untitled mission",
        "rooms": tomllib.loads(defaults.content_text("rooms.toml"))["rooms"],
        **usual_content(),
        "guards": list(defaults.GUARDS),
    }


def tidied(value: Any, name: str, key: str, mistakes: list[str]) -> Any:
    """The one spelling of a value, so that capitals and spare spaces change nothing."""
    if isinstance(value, Mapping):
        tidy = {}
        for written, item in value.items():
            inner = written.strip().lower()
            if inner in tidy:
                mistakes.append(f"{subkey(key, inner)}: this key is given twice.")
            tidy[inner] = tidied(item, inner, subkey(key, inner), mistakes)
        return tidy
    if isinstance(value, list):
        return [tidied(item, name, key, mistakes) for item in value]
    if not isinstance(value, str):
        return value
    if name == "map":
        return "\n".join(row.strip() for row in value.strip().splitlines())
    words = " ".join(value.split())
    return words if name in _PROSE else re.sub(r" ?([|:]) ?", r"\1", words.lower())


def _room_deck(base: list[dict[str, Any]], changes: object, mistakes: list[str]) -> object:
    if not isinstance(changes, list):
        return changes
    old = {card["number"]: card for card in base}
    cards: list[object] = []
    seen = set()
    for card in changes:
        if isinstance(card, dict) and type(number := card.get("number")) is int:
            if number in seen:
                mistakes.append(f"rooms, card {number}: two cards have this number.")
            seen.add(number)
            card = merged(old.pop(number, None), card)
        cards.append(card)
    # The file's cards stay first until they are sound, so that a mistake's position is the file's.
    cards += old.values()
    rooms = fitted(cards, list[schema.Room])
    return to_builtins(sorted(rooms, key=lambda room: room.number)) if rooms else cards


def _only_cards(names: list[str], events: object, mistakes: list[str]) -> object:
    """No difficulty brings back a card that is left out."""
    if not isinstance(events, dict):
        return events
    mistakes += [
        f"event_deck: {unknown(n, 'event card', events)}" for n in names if n not in events
    ]
    return {name: count for name, count in events.items() if name in names}


def _only(numbers: list[int], cards: object, mistakes: list[str]) -> object:
    if (rooms := fitted(cards, list[schema.Room])) is None:
        return cards
    missing = set(numbers) - {room.number for room in rooms}
    mistakes += [f"room_deck: there is no room card {number}." for number in sorted(missing)]
    return to_builtins([room for room in rooms if room.number in numbers])
