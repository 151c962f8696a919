"""The form for a seat, and the hero and deck that each seat gets."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from quietus_core.champions.cards import deck_lists, deck_rules, decks
from quietus_core.champions.cards.catalogue import Catalogue
from quietus_core.champions.rules.setup import Seat
from quietus_core.champions.rules.state import ROLES
from quietus_core.champions.table import answers
from quietus_core.files import Mistakes
from quietus_core.game import Option, Options, Refused, Role, RoleInfo, View

_DECK_HELP = (
    "MarvelCDB's JSON, or a list with lines such as “3x Name”. It decides your hero and "
    "aspect until you empty it. Without one, a deck is made for you."
)


class _Pick(NamedTuple):
    """What a seat has asked for. Any part may be empty."""

    hero: str = ""
    aspect: str = ""
    deck: deck_lists.Written | None = None


def offer(catalogue: Catalogue, seats: Sequence[Seat]) -> View:
    """What `roles` needs of the catalogue, which a table stores because it may outlive that."""
    return {
        "heroes": [[name, catalogue.label(name)] for name in catalogue.heroes],
        "aspects": [[name, catalogue.label(name)] for name in catalogue.aspects],
        "summaries": {seat.role: catalogue.description(seat.hero).summary for seat in seats},
    }


def narrowed_offer(offered: View, seats: Sequence[Seat]) -> View:
    heroes, aspects = {seat.hero for seat in seats}, {seat.aspect for seat in seats}
    return {
        "heroes": [pair for pair in offered["heroes"] if pair[0] in heroes],
        "aspects": [pair for pair in offered["aspects"] if pair[0] in aspects],
        "summaries": {seat.role: offered["summaries"][seat.role] for seat in seats},
    }


def roles(options: Options) -> dict[Role, RoleInfo]:
    faces, offered = options["faces"], options["offer"]
    heroes, aspects = (tuple(map(tuple, offered[key])) for key in ("heroes", "aspects"))
    style = "The rest of your deck's style."
    return {
        seat.role: RoleInfo(
            faces[faces[seat.identity]["back"]]["name"],
            offered["summaries"][seat.role],
            private=options["closed"],
            optional=not options["fixed"],
            options=(
                Option(
                    "hero", "Hero", "Each seat needs a different one.", "choice", seat.hero, heroes
                ),
                Option("aspect", "Aspect", style, "choice", seat.aspect, aspects),
                Option("deck", "Deck", _DECK_HELP, "file"),
            ),
        )
        for seat in msgspec.convert(options["seats"], list[Seat])
    }


def fill(catalogue: Catalogue, named: list[str], asked: object) -> tuple[list[Seat], set[Role]]:
    """The seats, and those that brought a deck. One with no hero gets one that nobody has."""
    seated = ROLES[: len(named) or len(catalogue.heroes)]
    picks = {
        role: _pick(catalogue, role, form)
        for role, form in answers.only(asked, "seats", "seat", seated).items()
    }
    heroes = dict(zip(seated, named, strict=False))
    heroes |= {role: pick.hero for role, pick in picks.items() if pick.hero}
    picked = list(heroes.values())
    if twice := [hero for hero in picked if picked.count(hero) > 1]:
        raise Refused("bad_request", f"Two seats cannot both play {catalogue.label(twice[0])}.")
    usual = dict(zip(seated, catalogue.heroes, strict=False))
    heroes |= {
        role: hero for role, hero in usual.items() if role not in heroes and hero not in picked
    }
    free = (hero for hero in catalogue.heroes if hero not in heroes.values())
    seats = [
        _seat(catalogue, role, heroes.get(role) or next(free), picks.get(role, _Pick()))
        for role in seated
    ]
    return seats, {role for role, pick in picks.items() if pick.deck}


def _pick(catalogue: Catalogue, role: Role, asked: object) -> _Pick:
    form = answers.only(asked, f"seats.{role}", "option", _Pick._fields)
    hero, aspect = (
        answers.one_of(catalogue, form[key], f"seats.{role}.{key}", key, known)
        if form.get(key, "") != ""
        else ""
        for key, known in (("hero", catalogue.heroes), ("aspect", catalogue.aspects))
    )
    if (given := form.get("deck", "")) == "":
        return _Pick(hero, aspect)
    deck = deck_lists.read(catalogue, given)
    return _Pick(deck.hero or hero, aspect, deck)


def _seat(catalogue: Catalogue, role: Role, hero: str, pick: _Pick) -> Seat:
    aspect, label = pick.aspect or decks.usual_aspect(catalogue, hero), catalogue.label(hero)
    if pick.deck:
        deck, wrong = deck_lists.cards(catalogue, pick.deck, hero)
        if wrong:
            raise Refused("bad_request", "\n".join([f"This deck for {label} is illegal.", *wrong]))
        aspect = [*pick.deck.aspects, *deck_rules.aspects_in(catalogue, hero, deck), aspect][0]
    else:
        deck = decks.build(catalogue, hero, aspect)
        if wrong := list(deck_rules.faults(catalogue, hero, deck)):
            raise Mistakes(f"{label}: {fault}" for fault in wrong)
    [identity] = catalogue.codes(hero, ["alter_ego"])
    obligations = catalogue.copies(hero, ["obligation"])
    return Seat(
        role, hero, aspect, identity, deck, obligations, catalogue.copies(f"{hero}_nemesis")
    )
