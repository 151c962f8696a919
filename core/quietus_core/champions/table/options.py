"""The form for a table, and the cards that the answers put in the box."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence

import msgspec

from quietus_core.champions.cards import sets, uploads
from quietus_core.champions.cards.catalogue import EXPERT, STANDARD, Catalogue
from quietus_core.champions.cards.face import DECK_TYPES
from quietus_core.champions.cards.records import require_understood
from quietus_core.champions.rules.setup import Box
from quietus_core.champions.rules.state import ROLES
from quietus_core.champions.table import answers
from quietus_core.champions.table import seats as seating
from quietus_core.champions.table.guide import guided_deal
from quietus_core.champions.table.preview import preview
from quietus_core.game import Headline, Option, Options, Refused, Role, Setup, View

_HANDS = (("open", "Open: everyone sees every hand"), ("closed", "Closed: only you see yours"))
_MOST_MODULAR = 4
_MOST_TEXT = 100_000
_EARLIER = "earlier game.json"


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
        Option(
            "cards",
            "Your own cards",
            "Cards for this table only, as published JSON or as TOML. Add more files in the lobby.",
            "file",
        ),
    )


def prepare(catalogue: Catalogue, asked: Options) -> Setup:
    keys = ["seats", *(each.name for each in table_form(catalogue))]
    files = uploads.files(answers.only(asked, "options", "option", keys).get("cards", ""))
    catalogue = uploads.added(catalogue, files)
    villains, modulars, heroes = catalogue.villains, catalogue.modulars, catalogue.heroes
    villain = asked.get("villain", villains[0])
    villain = answers.one_of(catalogue, villain, "villain", "villain", villains)
    modular = answers.several(
        catalogue, asked.get("modular", ()), "modular", "modular set", modulars, _MOST_MODULAR
    ) or catalogue.recommended(villain)
    hands = asked.get("hands", "open")
    hands = answers.one_of(catalogue, hands, "hands", "kind of hands", ["open", "closed"])
    expert, guide = answers.flag(asked, "expert"), answers.flag(asked, "guide")
    named = answers.several(
        catalogue, asked.get("heroes", ""), "heroes", "hero", heroes, len(ROLES)
    )
    seats, custom = seating.fill(catalogue, named or heroes[: int(guide)], asked.get("seats", {}))
    added = list(dict.fromkeys([*catalogue.required(villain), *modular]))
    common = [catalogue.common(villain, name) for name in (STANDARD, EXPERT)]
    used = [villain, common[0], *added, *common[1:] * expert]
    box = Box(
        faces={},
        seats=seats,
        stages=sets.stages(catalogue.cards(villain), expert=expert),
        schemes=catalogue.schemes(villain),
        encounter=[code for name in used for code in catalogue.copies(name)],
        closed=hands == "closed",
        fixed=bool(named),
        guide=guide,
        expert=expert,
        tops=guided_deal([seat.role for seat in seats]) if guide else {},
        aside=[code for name in used for code in catalogue.copies(name, DECK_TYPES)],
    )
    whole_sets = (catalogue.with_nemesis(name) for name in (*used, *(s.hero for s in seats)))
    _require_short(catalogue, set(_codes(box)).union(*whole_sets))
    faces = {code: catalogue.face(code) for code in _codes(box)}
    faces |= {face.back: catalogue.face(face.back) for face in faces.values() if face.back}
    require_understood(face for code, face in faces.items() if code not in catalogue.own)
    box = msgspec.structs.replace(box, faces=faces)
    options = msgspec.to_builtins(box) | {"offer": seating.offer(catalogue, seats)}
    if records := uploads.kept(catalogue, [*catalogue.codes(villain, ["villain"]), *faces]):
        names = {name: catalogue.label(name) for name in used if catalogue.is_own(name)}
        options["kept"] = {"cards": records, "sets": names}
    shown = {
        "villain": villain,
        "modular": modular,
        "expert": expert,
        "hands": hands,
        "guide": guide,
    }
    shown |= {"heroes": ",".join(named)} if named else {}
    shown |= {"cards": sorted(files)} if files else {}
    picks = {
        seat.role: {"hero": seat.hero, "aspect": seat.aspect}
        | ({"deck": f"{len(seat.deck)} cards of their own choosing"} if seat.role in custom else {})
        for seat in seats
    }
    lobby = preview(catalogue, box, villain, added, custom)
    return Setup(options, shown, lobby | {"notices": uploads.notices(catalogue, files)}, picks)


def _require_short(catalogue: Catalogue, codes: set[str]) -> None:
    """The time that compiling takes grows with the text, so this is asked first."""
    size = sum(len(catalogue.records[code].get("text") or "") for code in codes & catalogue.own)
    if size > _MOST_TEXT:
        why = f"These cards have {size:,} characters of text, and a table takes {_MOST_TEXT:,}."
        raise Refused("bad_request", f"{why} Pick fewer or smaller sets.")


def _codes(box: Box) -> list[str]:
    own = ([seat.identity, *seat.deck, *seat.obligations, *seat.nemesis] for seat in box.seats)
    lists = (box.stages, *box.schemes, box.encounter, box.aside, *own)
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
    narrowed = {
        **options,
        "seats": msgspec.to_builtins(seats),
        "faces": {code: faces[code] for code in codes},
        "offer": seating.narrowed_offer(options["offer"], seats),
    }
    if kept := options.get("kept"):
        unused = faces.keys() - codes
        records = {code: text for code, text in kept["cards"].items() if code not in unused}
        narrowed["kept"] = {**kept, "cards": records}
    return narrowed


def recall(asked: Options, options: Options) -> Options:
    """The owner's cards that a table used, as an upload, and the decks that were played."""
    if not (kept := options.get("kept")):
        return asked
    seats = {
        seat["role"]: {
            "deck": json.dumps({"hero": seat["hero"], "slots": Counter(seat["deck"])}),
        }
        for seat in options["seats"]
    }
    cards = {_EARLIER: uploads.as_file(kept["cards"], kept["sets"])}
    return {**asked, "cards": cards, "seats": seats}


def headline(catalogue: Catalogue, shown: Options, view: View) -> Headline:
    """An uploaded villain is not in the server's catalogue, but the view has its name."""
    code, in_play = str(shown.get("villain", "")), view.get("cards", {}).get("villain")
    name = in_play["name"] if in_play and not catalogue.cards(code) else catalogue.label(code)
    return Headline(f"{name} (expert)" if shown.get("expert") else name, view.get("round", 0))
