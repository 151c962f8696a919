"""The keys of a scenario file, and the position that they describe."""

from collections.abc import Collection, Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from quietus_core.dice import Dice
from quietus_core.files import Mistakes, quoted, subkey, unknown
from quietus_core.scenarios import Commands
from quietus_core.thebes import engine
from quietus_core.thebes.book import shipped_book
from quietus_core.thebes.catalogue import ANTIGONE, CITIZEN, HOPLITE, PURSE, Step, catalogue_of
from quietus_core.thebes.grid import CELLS, COVERED, ENDS, ESTATE, ESTATE_ROWS, ROWS, SPACES
from quietus_core.thebes.play import Ones, Play, swapped
from quietus_core.thebes.rules.council import seat_count
from quietus_core.thebes.rules.fate import SHOWN, foresee
from quietus_core.thebes.rules.heroes import STANDS, seat_hero
from quietus_core.thebes.rules.opening import set_up
from quietus_core.thebes.rules.turn import STAGES
from quietus_core.thebes.state import (
    DICE,
    HAEMON_DIE,
    NOBODY,
    TOP_LEVEL,
    Gate,
    Monument,
    Post,
    State,
    Tile,
)

Four = Annotated[list[str], Meta(max_length=4)]


class HouseFile(Struct, frozen=True):
    vp: Annotated[int, Meta(le=999, ge=0)] = 10
    purse: dict[str, int] = {}
    citizens: Four = []
    hoplites: Four = []
    archon: str = ""
    altars: dict[str, Annotated[int, Meta(ge=0, le=10)]] = {}
    cleared: dict[str, Annotated[int, Meta(ge=0, le=COVERED)]] = {}
    hand: Annotated[list[str], Meta(max_length=3)] = []
    fulfilled: list[str] = []
    helpers: Annotated[list[Literal[1, 2]], Meta(max_length=4)] = []
    heroes: dict[str, str] = {}
    gates: list[Annotated[int, Meta(ge=1, le=7)]] = []


class TileFile(Struct, frozen=True):
    kind: str
    turns: Literal[0, 1, 2, 3] = 0
    owner: str = ""


class MonumentFile(Struct, frozen=True):
    tile: str
    seats: list[str] = []
    unrest: bool = False
    councillors: list[str] = []


class Scenario(Struct, frozen=True):
    players: Literal[1, 2, 3, 4] = 2
    round: Annotated[int, Meta(ge=1, le=10)] = 1
    turn: str = "p1"
    stage: Literal["place", "archon", "end"] = "place"
    challenges: list[str] = []
    destiny: Literal["dionysus", "ares"] = "dionysus"
    cards: list[str] = []
    tiles: dict[str, TileFile] = {}
    council: Annotated[list[MonumentFile], Meta(max_length=5)] = []
    heroes: list[str] = []
    heralds: list[str] = []
    display: Four = []
    prosperity: str = ""
    houses: dict[str, HouseFile] = {}
    dice: list[Annotated[int, Meta(ge=1, le=99)]] = []
    commands: Commands = []
    expect: dict[str, Any] = {}


def _known(key: str, name: str, what: str, known: Collection[str]) -> str:
    if name not in known:
        raise Mistakes([f"{key}: {unknown(name, what, known)}"])
    return name


def _all(key: str, names: Iterable[str], what: str, known: Collection[str]) -> tuple[str, ...]:
    return _distinct(key, [_known(key, name, what, known) for name in names])


def _distinct(key: str, names: list[str]) -> tuple[str, ...]:
    if twice := [name for name in names if names.count(name) > 1]:
        raise Mistakes([f"{key}: {quoted(twice[0])} is used twice."])
    return tuple(names)


def _filled(first: tuple[str, ...], rest: Iterable[str], count: int) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*first, *rest)))[:count]


def _free_heroes(state: State) -> list[str]:
    return [name for name in state.catalogue.heroes if name not in state.posts]


def _who(state: State, key: str, role: str) -> int:
    roles = [house.role for house in state.houses]
    return roles.index(_known(key, role, "role", roles))


def position(file: Scenario, dice: Dice) -> State:
    """The set-up that a die of ones gives, changed as the file says. Raises `Mistakes`."""
    catalogue = catalogue_of(shipped_book())
    known = [each.name for each in catalogue.book.antigone.challenges]
    challenges = _all("challenges", file.challenges, "challenge", known)
    roles = list(catalogue.houses)[: file.players]
    play = set_up(catalogue, roles, challenges, Ones())
    state = play.state
    guard = state.stack[1:]
    state.round, state.order = file.round, tuple(range(len(state.houses)))
    foresee(play)
    _city(state, file)
    _council(state, file)
    for role in file.houses:
        _who(state, "houses", role)
    for who, house in enumerate(state.houses):
        _house(state, who, file.houses.get(house.role, HouseFile()))
    _distinct("houses", [house.archon for house in state.houses])
    _contracts(state, file)
    _fate(state, file)
    free = [name for name in state.heroes if name not in state.posts]
    state.heroes = _all("heroes", file.heroes, "free hero", _free_heroes(state))
    state.heroes = state.heroes or tuple(free)
    cards = tuple(_known("cards", name, "card", catalogue.cards) for name in file.cards)
    if state.antigone != NOBODY:
        state.solo = replace(state.solo, destiny=file.destiny, deck=cards or state.solo.deck)
    state.active = _who(state, "turn", _known("turn", file.turn, "player", roles))
    later = [Step("turn", who) for who in state.order[state.active + 1 :]]
    stages = [Step(stage, state.active) for stage in STAGES[STAGES.index(file.stage) :]]
    state.stack = [*guard, *stages, *later, Step("fate", NOBODY)][::-1]
    play = Play(state, dice, noting=False)
    engine.run_on(play)
    return play.state


def _city(state: State, file: Scenario) -> None:
    book, kinds = state.catalogue.book, tuple(state.catalogue.tiles)
    state.layout = tuple(kinds[at : at + COVERED] for at in range(0, len(kinds), COVERED))
    neutral = zip(book.centre, book.neutral, strict=True)
    state.tiles = {cell: Tile(kind, 0, NOBODY) for cell, kind in neutral}
    for cell, tile in file.tiles.items():
        key = subkey("tiles", _known("tiles", cell, "cell", CELLS))
        owner = _who(state, key, tile.owner) if tile.owner else NOBODY
        kind = _known(key, tile.kind, "tile", state.catalogue.tiles)
        state.tiles = {**state.tiles, cell: Tile(kind, tile.turns, owner)}


def _council(state: State, file: Scenario) -> None:
    names = _all("council", (each.tile for each in file.council), "tile", state.catalogue.monuments)
    monuments = []
    for each in file.council:
        seats = tuple(_who(state, "council", role) for role in _distinct("council", each.seats))
        tiles = tuple(_who(state, "council", r) for r in _distinct("council", each.councillors))
        if len(seats) > seat_count(state):
            raise Mistakes([f"council: a monument has only {seat_count(state)} seats."])
        monuments.append(Monument(each.tile, seats, NOBODY, each.unrest or bool(tiles), tiles))
        for who in tiles:
            state.houses[who].councillors = max(state.houses[who].councillors - 1, 0)
    others = [monument for monument in state.monuments if monument.tile not in names]
    state.monuments = (*monuments, *others[len(others) + len(monuments) - len(state.monuments) :])


def _dice(state: State, who: int, key: str, kind: str, written: list[str]) -> None:
    """Each is a level and perhaps a place, as in `3 b3-c3`."""
    house = state.houses[who]
    on_estate = kind == CITIZEN and house.role != ANTIGONE
    uncovered = [at for at, (row, column) in ESTATE.items() if column <= house.cleared[row]]
    for die, text in zip(DICE[kind], written, strict=False):
        level, _, place = text.strip().partition(" ")
        levels = [str(n) for n in range(1, TOP_LEVEL[die] + 1)]
        house.levels[die] = int(_known(key, level, "level", levels))
        if place:
            places = [*SPACES, *(uncovered if on_estate else ())]
            empty = [at for at in places if at not in state.board and at not in house.places]
            house.places[die] = _known(key, place.strip(), "empty place", empty)
        if house.places[die] in ENDS:
            state.board[house.places[die]] = who, die


def _house(state: State, who: int, file: HouseFile) -> None:
    house, catalogue = state.houses[who], state.catalogue
    key = f"houses.{house.role}"
    if who == state.antigone and (file.purse or file.hand or file.helpers or file.heroes):
        raise Mistakes([f"{key}: she has no purse, hand, helpers or heroes."])
    _all(f"{key}.purse", file.purse, "good", PURSE)
    _all(f"{key}.altars", file.altars, "altar", catalogue.altars)
    _all(f"{key}.cleared", file.cleared, "row", ESTATE_ROWS)
    house.vp, house.earned = file.vp, {"start": file.vp}
    house.purse = dict.fromkeys(PURSE, 0) | file.purse
    house.altars = house.altars | file.altars
    house.cleared = tuple(file.cleared.get(row, 0) for row in ESTATE_ROWS)
    if who == state.antigone:
        state.solo = replace(state.solo, tiles=state.solo.tiles[sum(house.cleared) :])
    house.archon = _known(
        f"{key}.archon", file.archon or catalogue.book.archons[who], "tile on", state.tiles
    )
    house.hand = _all(f"{key}.hand", file.hand, "contract", catalogue.contracts)
    house.fulfilled = _all(f"{key}.fulfilled", file.fulfilled, "contract", catalogue.contracts)
    house.helpers = tuple(sorted(file.helpers))
    _dice(state, who, f"{key}.citizens", CITIZEN, file.citizens)
    _dice(state, who, f"{key}.hoplites", HOPLITE, file.hoplites)
    for name, place in file.heroes.items():
        _known(f"{key}.heroes", name, "free hero", _free_heroes(state))
        _post(state, Step("stand", who, what=name), f"{key}.heroes.{name}", place)


def _post(state: State, step: Step, key: str, place: str) -> None:
    stands = state.catalogue.heroes[step.what].stands
    if stands != "contract":
        _known(key, place, "open place", list(STANDS[stands].places(state, step.who)))
    state.posts = {**state.posts, step.what: Post(step.who, place)}
    if stands == "space":
        state.board[place] = step.who, HAEMON_DIE
    elif stands == "seat":
        seat_hero(state, step.who, int(place) - 1)


def _contracts(state: State, file: Scenario) -> None:
    known = state.catalogue.contracts
    held = [name for house in state.houses for name in (*house.hand, *house.fulfilled)]
    shown = _all("display", file.display, "contract", known)
    _distinct("houses", [*held, *shown])
    left = [name for name in sorted(known) if name not in held]
    size = state.catalogue.figures.display
    state.display = (*_filled(shown, left, size), *[""] * size)[:size]
    state.deck = tuple(name for name in left if name not in state.display)
    if post := state.posts.get("jocasta"):
        _known("heroes.jocasta", post.at, "shown contract", list(filter(None, state.display)))


def _fate(state: State, file: Scenario) -> None:
    book = state.catalogue.book
    past = [
        each.round for each in book.conflicts if each.round < state.round for _ in range(each.gates)
    ]
    holders = {
        row: _who(state, "houses", role) for role, h in file.houses.items() for row in h.gates
    }
    shown = _all("heralds", file.heralds, "herald", book.heralds)
    held = [cell for cell in book.heralds if int(cell[1]) in holders]
    _distinct("heralds", [*shown, *held])
    if len(held) > len(past) or len(shown) > min(SHOWN, len(ROWS) - len(past)):
        why = f"{len(past)} gates have been attacked by now, and up to {SHOWN} heralds are shown."
        raise Mistakes([f"round: {why}"])
    gone = _filled(tuple(held), (cell for cell in book.heralds if cell not in shown), len(past))
    state.heralds = _filled((*gone, *shown), book.heralds, len(past) + SHOWN)
    rows = [int(cell[1]) for cell in gone]
    state.gates = tuple(
        Gate(row, round, 0, holders.get(row, NOBODY)) for row, round in zip(rows, past, strict=True)
    )
    if file.prosperity:
        name = _known("prosperity", file.prosperity, "tile", state.catalogue.prosperity)
        if state.round in state.catalogue.conflicts:
            raise Mistakes([f"prosperity: round {state.round} ends in conflict."])
        state.fates = swapped(state.fates, state.round - 1, name)
