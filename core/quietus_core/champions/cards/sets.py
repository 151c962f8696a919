"""What a set's records say of it: its stages, its schemes, and why it might not be playable."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import TypeAlias

from quietus_core.champions.cards.records import Record
from quietus_core.champions.text.lines import printed

Cards: TypeAlias = Mapping[str, Record]
"""The records of one set, by code."""

_ROMAN = {"I": "1", "II": "2", "III": "3", "IV": "4", "V": "5"}


def folded(name: str) -> str:
    """A name as it is compared with what someone typed: only its letters and digits, as words."""
    plain = unicodedata.normalize("NFKD", name.casefold().replace("&", " and "))
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’‘`.\u0300-\u036f]", "", plain)))


def of_type(cards: Cards, kind: str) -> list[str]:
    return [code for code, record in cards.items() if record["type_code"] == kind]


def hero_fault(cards: Cards, back_of: Callable[[str], str]) -> str:
    heroes, egos = of_type(cards, "hero"), of_type(cards, "alter_ego")
    if len(heroes) > 1 or len(egos) > 1:
        return f"Its identity has {len(heroes) + len(egos)} faces, and the rules here know two."
    if not heroes or [*map(back_of, heroes), *map(back_of, egos)] != [*egos, *heroes]:
        return "It needs a hero and an alter-ego, joined by back_link."
    return ""


def villain_fault(cards: Cards) -> str:
    if not of_type(cards, "villain"):
        return "It has a main scheme but no villain."
    if not of_type(cards, "main_scheme"):
        return "It has a villain but no main scheme."
    if _repeats([_rank(cards[code]) for code in _stages(cards)]):
        return "It has several villains for one stage, and the rules here know one at a time."
    if _repeats([_number(cards[sides[0]]) for sides in schemes(cards)]):
        return "It has several main schemes for one stage, and the rules here know one at a time."
    if not all(cards[code].get("health") for code in stages(cards, expert=False)):
        return "Its villain has no hit points."
    return ""


def stages(cards: Cards, *, expert: bool) -> list[str]:
    """I and II, or II and III. Where stages are lettered, A is standard and B is expert."""
    found = _stages(cards)
    standard, harder = ([c for c in found if _rank(cards[c]) == letter] for letter in "AB")
    if standard:
        return harder if expert and harder else standard
    return found[1:3] if expert and len(found) > 1 else found[:2]


def schemes(cards: Cards) -> list[list[str]]:
    """The main scheme's stages, each as its sides A and B, or as B alone."""
    found = [
        sides[::-1] if _stage(cards[sides[-1]]).endswith("A") else sides
        for sides in _physical(cards, of_type(cards, "main_scheme"))
    ]
    if all(_number(cards[sides[0]]) for sides in found):
        found.sort(key=lambda sides: int(_number(cards[sides[0]])))
    return found


def named_sets(cards: Cards, names: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """Of the sets in `names`, those that the scheme's Contents require and that it recommends."""
    before, _, after = _contents(cards).lower().partition("modular")
    # The villain's stages come first, and the last of them is in brackets.
    required = re.sub(r"\([^()]*\)", "", re.split(r"\(\w{1,3}\)|for expert mode", before)[-1])
    return _mentioned(required, names), _mentioned(after, names)


def _mentioned(text: str, names: Mapping[str, str]) -> list[str]:
    words, found = f" {folded(text)} ", []
    for code, name in sorted(names.items(), key=lambda item: -len(item[1])):
        if (phrase := f" {folded(name).removeprefix('the ')} ") in words and phrase.strip():
            found.append((words.index(phrase), code))
            words = words.replace(phrase, " " * len(phrase))
    return [code for _, code in sorted(found)]


def _contents(cards: Cards) -> str:
    texts = (printed(cards[code].get("text") or "") for code in of_type(cards, "main_scheme"))
    found = (re.search(r"(?is)\bcontents:(.*?)(?:\bsetup:|$)", text) for text in texts)
    return next((match[1] for match in found if match), "")


def _stages(cards: Cards) -> list[str]:
    """A card with a villain of one stage on both sides starts on the side that Contents names."""
    contents, found = f"{folded(_contents(cards))} ", []
    for sides in _physical(cards, of_type(cards, "villain")):
        if _rank(cards[sides[0]]) != _rank(cards[sides[-1]]):
            found += sides
        else:
            named = (
                c for c in sides if contents.startswith(f"{folded(cards[c].get('name') or c)} ")
            )
            found.append(next(named, sides[0]))
    if all(_rank(cards[code]).isdecimal() for code in found):
        found.sort(key=lambda code: int(_rank(cards[code])))
    return found


def _physical(cards: Cards, codes: list[str]) -> list[list[str]]:
    """These faces as cards: a front, and its back if that is among them."""
    among, fronts = set(codes), dict[str, str]()
    for code in codes:
        if (back := cards[code].get("back_link")) in among and code not in fronts:
            fronts[str(back)] = code
    backs = {front: back for back, front in fronts.items()}
    return [[c, backs[c]] if c in backs else [c] for c in codes if c not in fronts]


def _stage(record: Record) -> str:
    return str(record.get("stage") or "").strip().upper()


def _rank(record: Record) -> str:
    stage = _stage(record)
    return _ROMAN.get(stage) or _number(record) or stage[:1]


def _number(record: Record) -> str:
    match = re.match("[0-9]+", _stage(record))
    return match[0] if match else ""


def _repeats(ranks: list[str]) -> bool:
    given = [rank for rank in ranks if rank]
    return len(set(given)) < len(given)
