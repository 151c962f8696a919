"""What the lobby shows: the cards of this table, and of everything that could be picked instead.

A table stores its preview, so of an owner's cards it has in full only what is picked. Only
that is compiled, too, so a large collection opens a table as fast as a small one.
"""

from collections.abc import Container, Iterable, Sequence

from msgspec.structs import replace

from quietus_core.champions.cards import deck_lists, deck_rules, decks, sets
from quietus_core.champions.cards.catalogue import BASIC, Catalogue
from quietus_core.champions.cards.face import DECK_TYPES, Face
from quietus_core.champions.rules.setup import Box, Seat
from quietus_core.champions.table import view
from quietus_core.game import Role, View

_MOST_OF_A_POOL = 30


def preview(
    catalogue: Catalogue, box: Box, villain: str, modular: Sequence[str], custom: Container[Role]
) -> View:
    picked = {villain, *modular, *(name for s in box.seats for name in (s.hero, s.aspect))}
    lobby = _Lobby(catalogue, picked)
    faced = [*box.stages, *(code for sides in box.schemes for code in sides), *box.encounter]
    shown = {
        "villain": lobby.described(villain)
        | {"stages": box.stages, "schemes": box.schemes, "encounter": box.encounter}
        | {"modular": list(modular), "understood": catalogue.understood([*faced, *box.aside])},
        "seats": {
            seat.role: lobby.seat(seat) | {"custom": seat.role in custom} for seat in box.seats
        },
        "heroes": {name: lobby.hero(name) for name in catalogue.heroes},
        "aspects": {name: lobby.aspect(name) for name in catalogue.aspects},
        "villains": {name: lobby.villain(name) for name in catalogue.villains},
        "modulars": {name: lobby.described(name) for name in catalogue.modulars},
        "left_out": [
            {"name": catalogue.label(name), "why": why} for name, why in catalogue.left_out.items()
        ],
    }
    return view.reference(lobby.faces | box.faces, 1) | shown


class _Lobby:
    """Each part adds the `faces` that it names."""

    def __init__(self, catalogue: Catalogue, picked: Container[str]) -> None:
        self._catalogue, self._picked = catalogue, picked
        self.faces: dict[str, Face] = {}

    def _in_full(self, name: str) -> bool:
        return name in self._picked or not self._catalogue.is_own(name)

    def _shown(self, codes: Iterable[str], *, whole: bool = True) -> list[str]:
        for code in (listed := list(codes)):
            face = self._catalogue.picture(code)
            if whole:
                self.faces[code] = face
            else:
                self.faces.setdefault(
                    code, replace(face, text="", traits=[], numbers={}, scaled=[])
                )
        return listed

    def _named(self, name: str) -> View:
        catalogue = self._catalogue
        about: View = {
            "name": catalogue.label(name),
            "summary": catalogue.description(name).summary,
        }
        return about | ({"own": True} if catalogue.is_own(name) else {})

    def described(self, name: str) -> View:
        about, catalogue = self._named(name), self._catalogue
        if "own" in about and name in self._picked:
            about["understood"] = catalogue.understood(catalogue.with_nemesis(name))
        return about

    def _identity(self, hero: str) -> list[str]:
        return [
            code for kind in ("hero", "alter_ego") for code in self._catalogue.codes(hero, [kind])
        ]

    def hero(self, name: str) -> View:
        catalogue, whole = self._catalogue, self._in_full(name)
        return self.described(name) | {
            "identity": self._shown(self._identity(name), whole=whole),
            "cards": self._shown(catalogue.copies(name, DECK_TYPES) if whole else ()),
            "aspect": decks.usual_aspect(catalogue, name),
        }

    def villain(self, name: str) -> View:
        cards, whole = self._catalogue.cards(name), self._in_full(name)
        stages = [*sets.stages(cards, expert=False), *sets.stages(cards, expert=True)]
        return self.described(name) | {
            "stages": self._shown(dict.fromkeys(stages if whole else stages[:1]), whole=whole),
            "schemes": [self._shown(sides) for sides in sets.schemes(cards)] if whole else [],
        }

    def aspect(self, name: str) -> View:
        pool = self._catalogue.of_faction(name)[:_MOST_OF_A_POOL] if self._in_full(name) else []
        return self._named(name) | {"cards": self._shown(pool)}

    def seat(self, seat: Seat) -> View:
        catalogue, identity = self._catalogue, self._identity(seat.hero)
        own = catalogue.is_own(seat.hero)
        basic = [code for code in catalogue.of_faction(BASIC) if (code in catalogue.own) == own]
        added = [code for code in seat.deck if code not in catalogue.cards(seat.hero)]
        offered = [*self.aspect(seat.aspect)["cards"], *basic[:_MOST_OF_A_POOL], *added]
        pool = self._shown(dict.fromkeys(offered))
        return {
            "hero": self.described(seat.hero),
            "aspect": self._named(seat.aspect),
            "identity": identity,
            "deck": seat.deck,
            "obligations": seat.obligations,
            "nemesis": seat.nemesis,
            "understood": catalogue.understood(
                [*identity, *seat.deck, *seat.obligations, *seat.nemesis]
            ),
            "list": deck_lists.as_text(catalogue, seat.hero, seat.aspect, seat.deck),
            "pool": pool,
            "limits": {code: deck_rules.printed_limit(catalogue, seat.hero, code) for code in pool},
        }
