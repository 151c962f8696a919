"""Compiles card records, which have the keys of the community's card data, into faces."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from quietus_core.champions.cards.face import ENCOUNTER_TYPES, PLAYER_TYPES, Face
from quietus_core.champions.text.compiler import Program, compile_text
from quietus_core.champions.text.lines import printed
from quietus_core.champions.text.words import ICONS, Lexicon, title
from quietus_core.files import Mistakes

Record: TypeAlias = Mapping[str, Any]

_FIGURES = ("cost", "health", "attack", "thwart", "defense", "recover", "scheme", "hand_size")
_FIGURES_OF_THREAT = ("base_threat", "escalation_threat", "threat")
_SCHEME_ICONS = ("scheme_acceleration", "scheme_crisis", "scheme_hazard", "scheme_amplify")
_NUMBERS = (*_FIGURES, *_FIGURES_OF_THREAT, *_SCHEME_ICONS, "attack_cost", "thwart_cost", "boost")
_COUNTS = ("quantity", "deck_limit", *(f"resource_{icon}" for icon in ICONS))
_FLAGS = ("is_unique", "health_per_hero", *(f"{key}_fixed" for key in _FIGURES_OF_THREAT))
_TEXTS = dict.fromkeys(("name", "subname", "faction_code", "set_code", "back_link", "emblem"), 80)
_TEXTS |= {"traits": 200, "text": 2000}
_CODE = re.compile(r"[A-Za-z0-9_-]{1,40}")
_RESERVED = re.compile(r"facedown|p[1-4]|on|pay|with")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def mistakes(code: str, record: object) -> Iterator[str]:
    """A sentence for each key of a record that has the wrong kind of value."""
    if not _CODE.fullmatch(code) or _RESERVED.fullmatch(code):
        yield (
            f"cards: {code[:40]!r} cannot be a code. Use up to 40 letters, digits, - and _, "
            "and no word that commands use."
        )
        return
    if not isinstance(record, Mapping):
        yield f"cards.{code}: this should be a table of keys."
        return
    kind = record.get("type_code")
    if not isinstance(kind, str) or kind not in PLAYER_TYPES | ENCOUNTER_TYPES:
        types = ", ".join(sorted(PLAYER_TYPES | ENCOUNTER_TYPES))
        yield f"cards.{code}.type_code: write one of {types}."
    for key, value in record.items():
        if value is None:
            continue
        least = -1 if key in _NUMBERS else 0
        if key in (*_NUMBERS, *_COUNTS) and not (isinstance(value, int) and least <= value <= 999):
            yield f"cards.{code}.{key}: write a whole number from {least} to 999."
        elif key in _FLAGS and not isinstance(value, bool):
            yield f"cards.{code}.{key}: write true or false."
        elif key in _TEXTS and not (isinstance(value, str) and len(value) <= _TEXTS[key]):
            yield f"cards.{code}.{key}: write text in quotes, of up to {_TEXTS[key]} characters."
        elif key in _TEXTS and _CONTROL.search(value):
            yield f"cards.{code}.{key}: it holds a control character."


def lexicon_of(records: Mapping[str, Record]) -> Lexicon:
    names = (record.get("name") or code for code, record in records.items())
    return Lexicon(names, (trait for record in records.values() for trait in _traits(record)))


def compile_face(code: str, record: Record, lexicon: Lexicon) -> Face:
    """The face of a record that has no `mistakes`. Lines not understood are listed in `unread`."""
    name, kind, text = record.get("name") or code, record["type_code"], record.get("text") or ""
    program = compile_text(text, title(name), kind, lexicon)
    numbers = {
        key.removeprefix("scheme_"): int(record[key])
        for key in _NUMBERS
        if record.get(key) is not None
    }
    scaled = [
        key for key in _FIGURES_OF_THREAT if key in numbers and not record.get(f"{key}_fixed")
    ]
    scaled += ["health"] * bool(record.get("health_per_hero"))
    for keyword, amount in program.keywords.items():
        numbers[keyword] = amount if isinstance(amount, int) else amount[1]
        scaled += [keyword] * (not isinstance(amount, int))
    _grant_figures(program, numbers, kind)
    return Face(
        code=code,
        name=name,
        title=title(name),
        type=kind,
        subname=record.get("subname") or "",
        faction=record.get("faction_code") or "",
        set=record.get("set_code") or "",
        stage=str(record.get("stage") or "")[:8],
        back=record.get("back_link") or "",
        unique=bool(record.get("is_unique")),
        text=printed(text),
        emblem=record.get("emblem") or "",
        traits=_traits(record),
        marks=[title(trait) for trait in _traits(record)],
        resources=[icon for icon in ICONS for _ in range(record.get(f"resource_{icon}") or 0)],
        numbers=numbers,
        scaled=scaled,
        rules=program.rules,
        grants=program.grants,
        abilities=program.abilities,
        unread=program.unread,
    )


def require_understood(faces: Iterable[Face]) -> None:
    if reasons := [
        f"cards.{face.code}: {face.name}'s line “{line[:300]}” is not understood: {why}."
        for face in faces
        for line, why in face.unread
    ]:
        raise Mistakes(reasons)


def _grant_figures(program: Program, numbers: dict[str, int], kind: str) -> None:
    """A figure of X, and an attachment's bonus to its host, work as constant abilities."""
    meaning = program.rules.pop("x_is", None)
    for key in [key for key, number in numbers.items() if number < 0]:
        numbers[key] = 0
        if meaning is None or key == "cost":
            program.unread.append([f"{key} = X", "the card does not say what X is"])
        else:
            program.grants.append([["host" if kind == "attachment" else "this"], key, meaning])
    if kind == "attachment":
        bonuses = (key for key in ("attack", "scheme", "thwart") if numbers.get(key))
        program.grants += [[["host"], key, numbers[key]] for key in bonuses]


def _traits(record: Record) -> list[str]:
    """Traits end in full stops, which an abbreviation also has within it."""
    parts = re.split(r"\.\s+|\.$", (record.get("traits") or "").strip())
    return [f"{part}." if "." in part else part for part in parts if part]
