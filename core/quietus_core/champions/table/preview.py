"""What the lobby shows: the cards of this table, and of everything that could be picked instead."""

from quietus_core.champions.cards import decks
from quietus_core.champions.cards.catalogue import Catalogue
from quietus_core.champions.cards.face import DECK_TYPES
from quietus_core.champions.rules.setup import Box
from quietus_core.champions.table import view
from quietus_core.game import View


def preview(catalogue: Catalogue, box: Box, villain: str) -> View:
    def described(name: str, **cards: object) -> View:
        summary = catalogue.description(name).summary
        return {"name": catalogue.label(name), "summary": summary, **cards}

    heroes = {
        name: described(
            name,
            identity=[front := catalogue.codes(name, ["hero"])[0], catalogue.back_of(front)],
            cards=catalogue.copies(name, DECK_TYPES),
            aspect=decks.usual_aspect(catalogue, name),
        )
        for name in catalogue.heroes
    }
    aspects = {
        name: described(name, cards=catalogue.of_faction(name)) for name in catalogue.aspects
    }
    villains = {
        name: described(
            name, stages=catalogue.codes(name, ["villain"]), schemes=catalogue.schemes(name)
        )
        for name in catalogue.villains
    }
    seats = {
        seat.role: {
            "hero": described(seat.hero),
            "aspect": described(seat.aspect),
            "identity": heroes[seat.hero]["identity"],
            "deck": seat.deck,
            "obligations": seat.obligations,
            "nemesis": seat.nemesis,
        }
        for seat in box.seats
    }
    lists = [
        *(each[key] for each in heroes.values() for key in ("identity", "cards")),
        *(each["cards"] for each in aspects.values()),
        *(codes for each in villains.values() for codes in (each["stages"], *each["schemes"])),
    ]
    faces = {code: catalogue.picture(code) for codes in lists for code in codes} | box.faces
    return {
        **view.reference(faces, 1),
        "villain": described(
            villain, stages=box.stages, schemes=box.schemes, encounter=box.encounter
        ),
        "seats": seats,
        "heroes": heroes,
        "aspects": aspects,
        "villains": villains,
    }
