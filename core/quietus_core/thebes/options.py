"""The table's form, and its roles."""

from collections.abc import Sequence

import msgspec

from quietus_core.files import quoted, unknown
from quietus_core.game import Option, Options, Refused, Role, RoleInfo, Setup
from quietus_core.thebes.book import shipped_book
from quietus_core.thebes.catalogue import ANTIGONE

_BOOK = shipped_book()
_ROLES = tuple(house.name for house in _BOOK.houses if house.name != ANTIGONE)
_CHALLENGES = {each.name: each for each in _BOOK.antigone.challenges}

OPTIONS = (
    Option(
        "houses",
        "Seats",
        "Seats that are empty at the start drop out. A lone player faces Antigone.",
        "choice",
        default="4",
        choices=(("1", "One, against Antigone"), ("2", "Two"), ("3", "Three"), ("4", "Four")),
    ),
    Option(
        "challenges",
        "Challenges",
        "Each makes Antigone stronger. They count only in a solo game.",
        "several",
        default=(),
        choices=tuple((name, f"{each.title}. {each.help}") for name, each in _CHALLENGES.items()),
    ),
    Option("guide", "Guided game", "Explains each rule as it comes up.", "flag", default=False),
)


def _refuse(why: str) -> Refused:
    return Refused("bad_request", why[:1].upper() + why[1:])


def _challenges(asked: object) -> list[str]:
    names = asked.replace(",", " ").split() if isinstance(asked, str) else asked
    if not isinstance(names, list | tuple):
        raise _refuse("Give the challenges as a list of their names.")
    for name in names:
        if not isinstance(name, str) or name not in _CHALLENGES:
            raise _refuse(unknown(str(name), "challenge", _CHALLENGES))
    return [name for name in _CHALLENGES if name in names]


def prepare(asked: Options) -> Setup:
    known = [option.name for option in OPTIONS]
    for name, value in asked.items():
        if name not in known and (name, value) != ("seats", {}):
            raise _refuse(unknown(name, "option", known))
    houses, guide = str(asked.get("houses", len(_ROLES))), asked.get("guide", False)
    if houses not in dict(OPTIONS[0].choices):
        raise _refuse(f"The game seats 1 to {len(_ROLES)} houses, not {quoted(houses)}.")
    if not isinstance(guide, bool):
        raise _refuse("The option `guide` is true or false.")
    chosen = {"challenges": _challenges(asked.get("challenges", ())), "guide": guide}
    book = msgspec.json.decode(msgspec.json.encode(_BOOK))
    options = {"book": book, "roles": list(_ROLES[: int(houses)]), **chosen}
    return Setup(options, {"houses": houses, **chosen})


def narrow(options: Options, playing: Sequence[Role]) -> Options:
    if not (kept := [role for role in options["roles"] if role in playing]):
        raise _refuse("The game needs at least one house.")
    return {**options, "roles": kept}


def roles(options: Options) -> dict[Role, RoleInfo]:
    houses = {house["name"]: house for house in options["book"]["houses"]}
    return {
        role: RoleInfo(
            houses[role]["title"],
            f"The {houses[role]['colour']} house.",
            private=True,
            team=role,
            optional=True,
        )
        for role in options["roles"]
    }
