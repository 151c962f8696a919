"""The forms for a table and a seat, and the cards that the answers put in the box."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec

from quietus_core.champions.cards import decks
from quietus_core.champions.cards.catalogue import EXPERT, STANDARD, Catalogue
from quietus_core.champions.cards.records import require_understood
from quietus_core.champions.rules.setup import Box, Seat
from quietus_core.champions.rules.state import ROLES
from quietus_core.champions.table.guide import guided_deal
from quietus_core.champions.table.preview import preview
from quietus_core.files import Mistakes, quoted, unknown
from quietus_core.game import Option, Options, Refused, Role, RoleInfo, Setup

_HANDS = (("open", "Open: everyone sees every hand"), ("closed", "Closed: only you see yours"))
_MOST_MODULAR = 4


def _labelled(catalogue: Catalogue, names: Iterable[str]) -> tuple[tuple[str, str], ...]:
    return tuple((name, catalogue.label(name)) for name in names)


def table_form(catalogue: Catalogue) -> tuple[Option, ...]:
    villains, modulars = (
        _labelled(catalogue, of) for of in (catalogue.villains, catalogue.modulars)
    )
    heroes = f"One for each seat, with commas, from: {', '.join(catalogue.heroes)}. "
    return (
        Option("villain", "Villain", "Whom you must defeat.", "choice", villains[0][0], villains),
        Option(
            "modular",
            "Modular sets",
            "More cards for the encounter deck. With none ticked, the villain's usual set is used.",
            "several",
            (),
            modulars,
            (0, _MOST_MODULAR),
        ),
        Option("expert", "Expert", "Later villain stages, and harsher cards.", "flag", False),
        Option(
            "guide",
            "Guided game",
            "Explains each rule as it comes up, on a set deal. For one, unless you name heroes.",
            "flag",
            False,
        ),
        Option("hands", "Hands", "Who can see the cards in a hand.", "choice", "open", _HANDS),
        Option("heroes", "Heroes", f"{heroes}Leave it empty to let each player pick.", "text"),
    )


def _seat_form(catalogue: Catalogue, seat: Seat) -> tuple[Option, ...]:
    heroes, aspects = (_labelled(catalogue, of) for of in (catalogue.heroes, catalogue.aspects))
    return (
        Option("hero", "Hero", "Each seat needs a different one.", "choice", seat.hero, heroes),
        Option(
            "aspect", "Aspect", "The rest of your deck's style.", "choice", seat.aspect, aspects
        ),
    )


def roles(catalogue: Catalogue, options: Options) -> dict[Role, RoleInfo]:
    found = {}
    for seat in msgspec.convert(options["seats"], list[Seat]):
        hero = options["faces"][options["faces"][seat.identity]["back"]]["name"]
        found[seat.role] = RoleInfo(
            hero,
            catalogue.description(seat.hero).summary,
            private=options["closed"],
            optional=not options["fixed"],
            options=_seat_form(catalogue, seat),
        )
    return found


def _one_of(value: object, key: str, what: str, known: Sequence[str]) -> str:
    if not isinstance(value, str) or value.strip().lower() not in map(str.lower, known):
        raise Mistakes([f"{key}: {unknown(str(value), what, known)}"])
    return next(name for name in known if name.lower() == value.strip().lower())


def _several(value: object, key: str, what: str, known: Sequence[str], most: int) -> list[str]:
    items = value.replace(",", " ").split() if isinstance(value, str) else value
    if not isinstance(items, list | tuple) or len(items) > most:
        raise Mistakes([f"{key}: name up to {most}, from {', '.join(known)}."])
    names = [_one_of(item, key, what, known) for item in items]
    if len(set(names)) < len(names):
        raise Mistakes([f"{key}: each {what} can be named only once."])
    return names


def _flag(asked: Options, key: str) -> bool:
    if not isinstance(value := asked.get(key, False), bool):
        raise Mistakes([f"{key}: write true or false."])
    return value


def _only(asked: object, key: str, what: str, known: Sequence[str]) -> Mapping[str, Any]:
    if not isinstance(asked, Mapping):
        raise Mistakes([f"{key}: this should be a table of keys, not {quoted(asked)}."])
    if strays := [name for name in asked if name not in known]:
        raise Mistakes(f"{key}: {unknown(str(name), what, known)}" for name in strays)
    return asked


def prepare(catalogue: Catalogue, asked: Options) -> Setup:
    _only(asked, "options", "option", ["seats", *(each.name for each in table_form(catalogue))])
    villain = _one_of(
        asked.get("villain", catalogue.villains[0]), "villain", "villain", catalogue.villains
    )
    modular = _several(
        asked.get("modular", ()), "modular", "modular set", catalogue.modulars, _MOST_MODULAR
    )
    modular = modular or catalogue.recommended(villain)
    hands = _one_of(asked.get("hands", "open"), "hands", "kind of hands", ["open", "closed"])
    expert, guide = _flag(asked, "expert"), _flag(asked, "guide")
    named = _several(asked.get("heroes", ""), "heroes", "hero", catalogue.heroes, len(ROLES))
    heroes = named or catalogue.heroes[: int(guide)]
    seats = _seats(catalogue, heroes, asked.get("seats", {}))
    stages = catalogue.codes(villain, ["villain"])
    stages = stages[1:3] if expert and len(stages) > 1 else stages[:2]
    sets = [villain, STANDARD, *modular, *[EXPERT] * expert]
    encounter = [code for name in sets for code in catalogue.copies(name)]
    box = Box(
        {}, seats, stages, catalogue.schemes(villain), encounter, hands == "closed", bool(named)
    )
    faces = {code: catalogue.face(code) for code in _codes(box)}
    faces |= {face.back: catalogue.face(face.back) for face in faces.values() if face.back}
    require_understood(faces.values())
    tops = guided_deal([seat.role for seat in seats]) if guide else {}
    box = msgspec.structs.replace(box, faces=faces, guide=guide, tops=tops)
    shown = {
        "villain": villain,
        "modular": modular,
        "expert": expert,
        "hands": hands,
        "guide": guide,
    }
    shown |= {"heroes": ",".join(named)} if named else {}
    picks = {seat.role: {"hero": seat.hero, "aspect": seat.aspect} for seat in seats}
    return Setup(msgspec.to_builtins(box), shown, preview(catalogue, box, villain), picks)


def _seats(catalogue: Catalogue, named: list[str], asked: object) -> list[Seat]:
    """A seat that has not picked a hero gets one that nobody has."""
    seated = ROLES[: len(named) or len(catalogue.heroes)]
    forms = {
        role: _only(form, f"seats.{role}", "option", ["hero", "aspect"])
        for role, form in _only(asked, "seats", "seat", seated).items()
    }
    heroes = dict(zip(seated, named, strict=False))
    for role, form in forms.items():
        if "hero" in form:
            heroes[role] = _one_of(form["hero"], f"seats.{role}.hero", "hero", catalogue.heroes)
    picked = list(heroes.values())
    if twice := [hero for hero in picked if picked.count(hero) > 1]:
        raise Refused("bad_request", f"Two seats cannot both play {catalogue.label(twice[0])}.")
    usual = dict(zip(seated, catalogue.heroes, strict=False))
    heroes |= {
        role: hero for role, hero in usual.items() if role not in heroes and hero not in picked
    }
    free = (hero for hero in catalogue.heroes if hero not in heroes.values())
    return [
        _seat(catalogue, role, heroes.get(role) or next(free), forms.get(role, {}))
        for role in seated
    ]


def _seat(catalogue: Catalogue, role: Role, hero: str, form: Options) -> Seat:
    aspect = decks.usual_aspect(catalogue, hero)
    if "aspect" in form:
        aspect = _one_of(form["aspect"], f"seats.{role}.aspect", "aspect", catalogue.aspects)
    deck = decks.build(catalogue, hero, aspect)
    if faults := list(decks.faults(catalogue, hero, deck)):
        raise Mistakes(f"{catalogue.label(hero)}: {fault}" for fault in faults)
    identity = catalogue.back_of(catalogue.codes(hero, ["hero"])[0])
    obligations, nemesis = (
        catalogue.copies(hero, ["obligation"]),
        catalogue.copies(f"{hero}_nemesis"),
    )
    return Seat(role, hero, aspect, identity, deck, obligations, nemesis)


def _codes(box: Box) -> list[str]:
    own = ([seat.identity, *seat.deck, *seat.obligations, *seat.nemesis] for seat in box.seats)
    lists = (box.stages, *box.schemes, box.encounter, *own)
    return list(dict.fromkeys(code for codes in lists for code in codes))


def narrow(options: Options, playing: Sequence[Role]) -> Options:
    box = msgspec.convert({**options, "faces": {}}, Box)
    seats = [seat for seat in box.seats if seat.role in playing]
    if not seats or (box.fixed and len(seats) < len(box.seats)):
        raise Refused(
            "illegal", "Every named hero needs a player." if seats else "Somebody must play."
        )
    faces, codes = options["faces"], _codes(msgspec.structs.replace(box, seats=seats))
    codes += [faces[code]["back"] for code in codes if "back" in faces[code]]
    return {
        **options,
        "seats": msgspec.to_builtins(seats),
        "faces": {code: faces[code] for code in codes},
    }
