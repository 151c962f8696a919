"""The view of a position. docs/thebes-data.md describes its keys."""

from quietus_core.game import Role, View
from quietus_core.thebes.catalogue import HOPLITE, PURSE
from quietus_core.thebes.grid import CELLS, ESTATE, ESTATE_ROWS, ROWS, SIDES
from quietus_core.thebes.rules import council, measures
from quietus_core.thebes.rules.city import defence, matches
from quietus_core.thebes.rules.contracts import lacking, within_reach
from quietus_core.thebes.rules.fate import SHOWN, chance, threats
from quietus_core.thebes.rules.levels import ALL_DICE, name_of
from quietus_core.thebes.rules.measures import MEASURES
from quietus_core.thebes.rules.scoring import final_items, ranking
from quietus_core.thebes.state import DICE, HAEMON_DIE, KIND_OF, NOBODY, State
from quietus_core.thebes.views.guide import guide_view
from quietus_core.thebes.views.legend import legend
from quietus_core.thebes.views.prompts import step_view
from quietus_core.thebes.views.words import SOURCES

_HOPLITES = slice(DICE[HOPLITE][0], None)


def view(state: State, roles: frozenset[Role]) -> View:
    own = {house.role: who for who, house in enumerate(state.houses) if house.role in roles}
    held = [(state.houses[who].hand, state.houses[who].purse) for who in own.values()]
    seen = state.once(_public) | state.part((held, state.posts), _hands, *own.values())
    if state.guided:
        asked = state.stack[-1].who if state.stack else NOBODY
        seen["guide"] = {role: guide_view(state) for role, who in own.items() if who == asked}
    return seen


def _hands(state: State, *own: int) -> View:
    return {
        "hands": {state.houses[who].role: list(state.houses[who].hand) for who in own},
        "lacking": {state.houses[who].role: _lacking(state, who) for who in own},
    }


def _lacking(state: State, who: int) -> View:
    return {name: lacking(state, who, name) for name in within_reach(state, who)}


def _public(state: State) -> View:
    catalogue, part, shared = state.catalogue, state.part, state.parts.shared
    houses, scores, counts, levels, armies = {}, {}, [], [], []
    for who, house in enumerate(state.houses):
        inputs = house, state.tiles, state.gates, state.monuments
        houses[house.role], scores[house.role], counted = part(inputs, _standing, who)
        counts.append(counted)
        levels.append(house.levels)
        armies.append((house.levels[_HOPLITES], house.places[_HOPLITES]))
    totals = [score["total"] for score in scores.values()]
    city = {"tiles": part(state.tiles, _tiles), "dice": part((state.board, levels), _city_dice)}
    seen: View = {
        "round": state.round,
        "rounds": catalogue.figures.rounds,
        "phase": "over" if not state.stack else "fate" if state.active == NOBODY else "turns",
        "order": part(state.order, _order),
        "city": shared("city", city),
        "gates": part((state.gates, state.heralds, state.order, armies), _gates),
        "houses": shared("houses", houses),
        "contracts": part((state.display, len(state.deck), state.discards), _contracts),
        "council": part((state.monuments, counts), _council),
        "heroes": part((state.heroes, list(state.posts.items())), _heroes),
        "fate": part(state.fates, _fates),
        "scores": shared("scores", scores),
        "ranking": state.parts.made(
            "ranking", (totals, state.gates, state.order), _ranking, state, totals
        ),
        "legend": legend(catalogue),
    }
    if state.stack:
        seen["step"] = step_view(state)
    if state.active != NOBODY:
        role = state.houses[state.active].role
        seen["turn"] = {"role": role, "fulfilled": state.has_fulfilled, "helped": state.has_helped}
    if state.antigone != NOBODY:
        seen["antigone"] = _antigone(state)
    return seen


def _owned(state: State, who: int, key: str = "owner") -> View:
    return {} if who == NOBODY else {key: state.houses[who].role}


def _heroes(state: State) -> View:
    taken = {
        name: _owned(state, post.owner) | {"at": post.at} for name, post in state.posts.items()
    }
    return {name: {} for name in state.heroes} | taken


def _order(state: State) -> list[Role]:
    return [state.houses[who].role for who in state.order]


def _ranking(state: State, totals: list[int]) -> list[Role]:
    return [state.houses[who].role for who in ranking(state, totals)]


def _contracts(state: State) -> View:
    return {
        "display": list(state.display),
        "deck": len(state.deck),
        "discards": list(state.discards),
    }


def _standing(state: State, who: int) -> tuple[View, View, list[int]]:
    """A house, its score, and its count of what each monument measures."""
    house = state.part(state.houses[who], _house, who)
    score = state.parts.shared(("score", who), _score(state, who))
    return house, score, state.part(measures.inputs(state, who), _counts, who)


def _tiles(state: State) -> View:
    return {
        cell: {
            "kind": tile.kind,
            "turns": tile.turns,
            "roofs": list(state.catalogue.edges[tile.kind][tile.turns]),
            "matches": [SIDES[side] for side, _ in matches(state, cell, tile.kind, tile.turns)],
            **_owned(state, tile.owner),
        }
        for cell in CELLS
        if (tile := state.tiles.get(cell))
    }


def _die(state: State, who: int, die: int) -> View:
    level = state.houses[who].levels[die]
    return {"kind": KIND_OF[die], "level": level, "strength": state.catalogue.strength[level]}


def _city_dice(state: State) -> View:
    return {
        space: _owned(state, who) | _die(state, who, die)
        for space, (who, die) in sorted(state.board.items())
        if die != HAEMON_DIE
    }


def _gates(state: State) -> View:
    gates: View = {str(row): {"status": "quiet"} for row in ROWS}
    for row, round, attack, holder in state.gates:
        status = "fallen" if holder == NOBODY else "held"
        gates[str(row)] = {"status": status, "round": round, "attack": attack}
        gates[str(row)] |= _owned(state, holder, "holder")
    for side, (cell, row, conflict) in zip(("left", "right"), threats(state), strict=False):
        strengths = {who: defence(state, who, row) for who in state.order}
        strongest = max(strengths, key=lambda who: strengths[who])
        gates[str(row)] = {
            "status": "threatened",
            "round": conflict.round,
            "herald": cell,
            "side": side,
            "least": conflict.bonus + 1,
            "most": conflict.bonus + state.catalogue.figures.attack_die,
            "defence": {
                state.houses[who].role: {"strength": n, "chance": chance(state, n, conflict)}
                for who, n in strengths.items()
            },
            **_owned(state, strongest if strengths[strongest] else NOBODY, "strongest"),
        }
    return gates


def _estate(state: State, who: int) -> View:
    house = state.houses[who]
    estate: View = {}
    for space, (row, column) in ESTATE.items():
        if column > house.cleared[row]:
            estate[space] = {"tile": state.layout[row][column - 1]}
        elif space in house.places:
            estate[space] = {"die": _die(state, who, house.places.index(space))}
        else:
            estate[space] = {}
    return estate | {space: {"helper": strength} for space, strength in house.working}


def _house(state: State, who: int) -> View:
    house = state.houses[who]
    dice = house.levels, house.places
    seen = {
        "vp": house.vp,
        "archon": house.archon,
        "supply": state.part(dice, _supply, who),
        "altars": dict(house.altars),
        "cleared": dict(zip(ESTATE_ROWS, house.cleared, strict=True)),
        "fulfilled": list(house.fulfilled),
    }
    if who == state.antigone:
        return seen
    seen |= {
        "purse": {what: house.purse[what] for what in PURSE},
        "estate": state.part((dice, house.cleared, house.working), _estate, who),
        "hand": len(house.hand),
        "helpers": list(house.helpers),
        "councillors": house.councillors,
        "blessings": state.part(house.altars, _blessings, who),
    }
    return state.parts.shared(("house", who), seen)


def _supply(state: State, who: int) -> list[View]:
    house = state.houses[who]
    supply = sorted((KIND_OF[d], house.levels[d], d) for d in ALL_DICE if not house.places[d])
    return [{"name": name_of(house, die), **_die(state, who, die)} for *_, die in supply]


def _blessings(state: State, who: int) -> View:
    heights, catalogue = state.houses[who].altars, state.catalogue
    return {
        altar.name: [
            name
            for name, height in zip(altar.blessings, catalogue.blessing_steps, strict=True)
            if heights[altar.name] >= height
        ]
        for altar in catalogue.book.altars
    }


def _counts(state: State, who: int) -> list[int]:
    return [MEASURES[monument.tile].of(state, who) for monument in state.monuments]


def _council(state: State) -> View:
    houses = range(len(state.houses))
    counts = [state.part(measures.inputs(state, who), _counts, who) for who in houses]
    standings = zip(state.monuments, *counts, strict=True)
    return {str(n + 1): state.part(each, _monument, n) for n, each in enumerate(standings)}


def _monument(state: State, number: int) -> View:
    monument = state.monuments[number]
    seats: list[View] = [
        {"rate": council.rate(state, monument, seat)} for seat in range(council.seat_count(state))
    ]
    for seat, who in enumerate(monument.seats):
        seats[seat] |= _owned(state, who)
        seats[seat] |= {"hero": "eteocles"} if seat == monument.hero_seat else {}
    counts = [MEASURES[monument.tile].of(state, who) for who in range(len(state.houses))]
    return {
        "tile": monument.tile,
        "seats": seats,
        "unrest": monument.unrest,
        "councillors": [state.houses[who].role for who in monument.councillors],
        "counts": {house.role: counts[who] for who, house in enumerate(state.houses)},
        "worth": {
            house.role: counts[who] * council.rates_of(state, monument, who)
            for who, house in enumerate(state.houses)
        },
    }


def _fates(state: State) -> View:
    return {str(n): _fate(state, n) for n in range(1, state.catalogue.figures.rounds + 1)}


def _fate(state: State, number: int) -> View:
    if conflict := state.catalogue.conflicts.get(number):
        most = conflict.bonus + state.catalogue.figures.attack_die
        return {
            "kind": "conflict",
            "gates": conflict.gates,
            "least": conflict.bonus + 1,
            "most": most,
        }
    tile = {"tile": state.fates[number - 1]} if number <= len(state.fates) else {}
    return {"kind": "prosperity", **tile}


def _score(state: State, who: int) -> View:
    house, final = state.houses[who], final_items(state, who)
    return {
        "vp": house.vp,
        "earned": {source: house.earned.get(source, 0) for source in SOURCES},
        "final": final,
        "total": house.vp + sum(final.values()),
        "by_round": list(house.rounds),
    }


def _antigone(state: State) -> View:
    solo, top = state.solo, state.heralds[len(state.gates) + SHOWN :]
    return {
        "destiny": solo.destiny,
        "challenges": list(solo.challenges),
        "deck": len(solo.deck),
        "played": list(solo.played),
        **({"herald": top[0]} if top else {}),
    }
