"""Compiles card records, which have the keys of the community's card data, into faces."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, TypeAlias

from quietus_core.champions.cards.face import ENCOUNTER_TYPES, PLAYER_TYPES, Face
from quietus_core.champions.text.compiler import Program, compile_record
from quietus_core.champions.text.features import whole_text
from quietus_core.champions.text.lines import printed
from quietus_core.champions.text.words import ICONS, Lexicon, title
from quietus_core.files import Mistakes, quoted

Record: TypeAlias = Mapping[str, Any]

_FIGURES = ("cost", "health", "attack", "thwart", "defense", "recover", "scheme", "hand_size")
_FIGURES_OF_THREAT = ("base_threat", "escalation_threat", "threat")
_SCHEME_ICONS = ("scheme_acceleration", "scheme_crisis", "scheme_hazard", "scheme_amplify")
_NUMBERS = (*_FIGURES, *_FIGURES_OF_THREAT, *_SCHEME_ICONS, "attack_cost", "thwart_cost", "boost")
_COUNTS = ("quantity", "deck_limit", *(f"resource_{icon}" for icon in ICONS))
_FLAGS = ("is_unique", "health_per_hero", *(f"{key}_fixed" for key in _FIGURES_OF_THREAT))
_TEXTS = dict.fromkeys(("name", "subname", "faction_code", "set_code", "back_link", "emblem"), 80)
_TEXTS |= {"traits": 200, "text": 2000}
_TEXTS |= {"type_code": 40, "duplicate_of": 40, "pack_code": 80}
_LEAST = dict.fromkeys(_NUMBERS, -1) | dict.fromkeys(_COUNTS, 0)
_MOST_RESOURCES = 9
"""A face lists each of its resources, so a large number would swell every view of it."""
_CODE = re.compile(r"[A-Za-z0-9_-]{1,40}")
_RESERVED = re.compile(r"facedown|p[1-4]|on|pay|with")
_CONTROL = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)

KEYS = frozenset({*_LEAST, *_FLAGS, *_TEXTS, "stage"})
"""Those that a record's face is made from."""


def is_text(value: object, longest: int) -> bool:
    return isinstance(value, str) and len(value) <= longest and not _has_control(value)


def _has_control(text: str) -> bool:
    return bool(_CONTROL.search(text) or ("&" in text and _CONTROL.search(html.unescape(text))))


def code_mistake(code: str) -> str:
    if _CODE.fullmatch(code) and not _RESERVED.fullmatch(code):
        return ""
    rule = "Use up to 40 letters, digits, - and _, and no word that commands use."
    return f"{code[:40]!r} cannot be a code. {rule}"


def mistakes(code: str, record: object, lenient: bool = False) -> Iterator[str]:
    """A sentence for each key of a record that has the wrong kind of value.

    With `lenient` it may be a reprint, or of a type that the rules do not know.
    """
    if wrong := code_mistake(code):
        yield f"cards: {wrong}"
        return
    if not isinstance(record, Mapping):
        yield f"cards.{code}: this should be a table of keys."
        return
    kind = record.get("type_code")
    known = isinstance(kind, str) and kind in PLAYER_TYPES | ENCOUNTER_TYPES
    if not known and not (
        lenient and (_is_new_type(kind) or (not kind and record.get("duplicate_of")))
    ):
        types = ", ".join(sorted(PLAYER_TYPES | ENCOUNTER_TYPES))
        yield f"cards.{code}.type_code: write one of {types}."
    for key, value in record.items():
        if value is not None and (wrong := _misfit(key, value)):
            yield f"cards.{code}.{key if is_text(key, 40) else quoted(key)}: {wrong}"


def _is_new_type(kind: object) -> bool:
    """Whether it is written as a code, and is no slip for a type that the rules know."""
    if not isinstance(kind, str) or not re.fullmatch("[a-z_]{1,40}", kind):
        return False
    return not get_close_matches(kind, sorted(PLAYER_TYPES | ENCOUNTER_TYPES), cutoff=0.75)


def _misfit(key: str, value: object) -> str:
    most = _MOST_RESOURCES if key.startswith("resource_") else 999
    if key in _LEAST and not (isinstance(value, int) and _LEAST[key] <= value <= most):
        return f"write a whole number from {_LEAST[key]} to {most}."
    if key in _FLAGS and not isinstance(value, bool):
        return "write true or false."
    if key in _TEXTS and not (isinstance(value, str) and len(value) <= _TEXTS[key]):
        return f"write text in quotes, of up to {_TEXTS[key]} characters."
    if key == "stage" and not (isinstance(value, int | str) and len(str(value)) <= 8):
        return 'write a number, or a short text such as "II" or "1B".'
    # Other keys are ignored, but one such as `back_text` is quoted as not understood.
    shown = key in KEYS or "_" in key
    if _CONTROL.search(key) or (shown and isinstance(value, str) and _has_control(value)):
        return "it holds a control character."
    return ""


def lexicon_of(records: Mapping[str, Record]) -> Lexicon:
    names = (record.get("name") or code for code, record in records.items())
    return Lexicon(names, (trait for record in records.values() for trait in _traits(record)))


def compile_face(code: str, record: Record, lexicon: Lexicon, lenient: bool = False) -> Face:
    """The face of a record that has no `mistakes`. Lines not understood are listed in `unread`."""
    name, kind, text = record.get("name") or code, record["type_code"], whole_text(record)
    program = compile_record(record, title(name), lexicon, lenient)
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
        name=" ".join(name.split()) or code,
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
