"""Random positions, played by the engine and by a literal reading of the rulebook."""

from operator import itemgetter
from random import Random

import pytest

from quietus_core.assassins import model
from quietus_core.assassins.content import defaults
from quietus_core.assassins.scenario_file import opening_state, read_scenario
from quietus_core.dice import ScriptedDice
from quietus_core.game import Refused
from tests.core.assassins.literal.literal import ASSASSINS, PROFILES, WAYS, beyond, name_of, square
from tests.core.assassins.literal.literal_play import Literal

body = itemgetter("kind", "facing", "status", "wounds")


def random_board(random, board, width, height, keep=()):
    solid = random.choice([0.05, 0.2, 0.35])
    squares = [(board, x, y) for y in range(height) for x in range(width)]
    floor = [at for n, at in enumerate(squares) if at in keep or n < 6 or random.random() > solid]
    lit = [at for at in floor if at not in keep]
    marks = "".join("." if at in floor else "#" for at in squares)
    return lit, {
        "map": "\n".join(marks[y * width :][:width] for y in range(height)),
        "walls": [
            f"{name_of(at)}|{name_of(beyond(at, way))}"
            for at in floor
            for way in "es"
            if random.random() < 0.06
        ],
        "arrows": {
            name_of(at): "".join(random.choices("nesw", k=random.choice([1, 1, 6])))
            for at in floor
            if random.random() < 0.3
        },
        "entries": [
            f"{name_of(at)} {random.choice('nesw')}"
            for at in random.sample(lit, random.randint(0, 6))
        ],
    }


def random_sites(random, width, height):
    sites, dark = [], set()
    for _ in range(random.randint(0, 4)):
        facing = random.choice("nesw")
        wide, deep = (3, 2) if facing in "ns" else (2, 3)
        left, top = random.randint(0, width - wide), random.randint(1, height - deep)
        squares = [("sanctum", left + x, top + y) for y in range(deep) for x in range(wide)]
        if dark.isdisjoint(squares):
            dark.update(squares)
            corners = f"{name_of(squares[0])}:{name_of(squares[-1])}"
            sites.append({"squares": corners, "facing": facing, "numeral": random.randint(1, 3)})
    return sites, dark


def random_figures(random, free):
    numbers = random.sample(range(1, 30), random.choice([1, 3, 5, 8, 16]))
    names = random.sample(ASSASSINS, random.randint(1, 4)) + ["drask"] * (random.random() < 0.5)
    for place, name in enumerate(names + [f"r{number}" for number in numbers]):
        kind = name if name in PROFILES else random.choice(["autogun", "autopistol", "marine"])
        statuses = ["active"] * 8 if name in ASSASSINS else ["patrol"] * 4 + ["alert"] * 2
        if squares := free["temple" if random.random() < 0.12 else "sanctum"]:
            at = squares.pop(random.randrange(len(squares)))
            yield {
                "id": name,
                "kind": kind,
                "board": at[0],
                "at": name_of(at),
                "facing": random.choice("nesw"),
                "status": random.choice([*statuses, "stunned"]) if place else "active",
                "wounds": random.choice([0, random.randrange(PROFILES[kind][1])]),
            }


def random_scenario(random):
    width, height = random.randint(6, 12), random.randint(4, 7)
    sites, dark = random_sites(random, width, height)
    lit, sanctum = random_board(random, "sanctum", width, height, dark)
    floor, temple = random_board(random, "temple", random.randint(6, 9), random.randint(2, 5))
    track, ritual = random.sample(floor, random.randint(0, 5)), random.choice([0, 0, 1, 3, 13])
    rooms = [{"number": number, "layout": ["oo.", "oo<"]} for number in (11, 12)]
    for number in random.sample(range(1, 11), random.choice([0, 0, 1, 4])):
        layout = ["".join(random.choices("......^>v<", k=3)) for _ in range(2)]
        rooms.append({"number": number, "layout": layout})
    random.shuffle(rooms)
    free = {"sanctum": lit, "temple": [at for at in floor if at not in track[:ritual][-1:]]}
    return {
        "dice": random.choices(range(1, 7), [4, 4, 4, 3, 3, 1], k=900),
        "events": random.choices(list(defaults.event_cards()), k=16),
        "rooms": rooms[random.random() < 0.2 :],
        "ritual": ritual,
        "control": random.random() < 0.6,
        "options": {
            "turns": random.choice(["single", "together"]),
            "chaos_order": random.choice(["auto", "auto", "manual"]),
        },
        "sanctum": {**sanctum, "sites": sites},
        "temple": {
            **temple,
            "arrivals": [name_of(at) for at in random.sample(floor, 4)],
            "track": [name_of(at) for at in track],
        },
        "figures": list(random_figures(random, free)),
    }


def random_command(random, state, literal):
    """Mostly something on offer, and otherwise anything that might be."""
    role = random.choice(model.waiting(state) if random.random() < 0.9 else ASSASSINS)
    offered = model.commands(state, role)
    if offered and random.random() < 0.75:
        pads = {f"move {name_of(at)}" for pad in literal.pads.values() for at in pad}
        if (on_pads := sorted(pads.intersection(offered))) and random.random() < 0.6:
            return role, random.choice(on_pads)
        word = random.choice(sorted({command.split()[0] for command in offered}))
        return role, random.choice([each for each in offered if each.startswith(word)])
    route = [literal.figures[role].at if role in literal.figures else square("sanctum", "a1")]
    for _ in range(random.randint(1, 8)):
        route.append(random.choice(literal.adjacent(route[-1]) or [beyond(route[-1], "e")]))
    anyone, way = random.choice(list(literal.figures)), random.choice(list(WAYS))
    return role, random.choice(
        [f"move {' '.join(map(name_of, route[1:]))}"] * 5
        + [f"move {name_of(route[-1])}", f"omegon {way}", "sprint", "heal", "end", "auto"]
        + [f"{word} {anyone}" for word in ("shoot", "fight", "primaris", "next")]
    )


def check_the_route_on_offer(state, role, command, events):
    """A walk that halts has gone the first part of the route that its choice showed."""
    walked = [name for event in events if event.type == "move" for name in event.data["route"]]
    (choice,) = (each for each in model.choices(state, role) if each.command == command)
    assert choice.data["route"][: len(walked)] == walked


def compare(seed):
    """Play one position, and return the kinds of event that were seen."""
    random = Random(seed)
    file, seen = random_scenario(random), set()
    state, dice = opening_state(read_scenario(file)), ScriptedDice(file["dice"])
    literal = Literal(file)
    while not literal.result and literal.round <= 4:
        role, command = random_command(random, state, literal)
        offered, accepted = command in model.commands(state, role), True
        try:
            after, events = model.apply(state, role, command, dice)
            if offered and command.startswith("move"):
                check_the_route_on_offer(state, role, command, events)
            state = after
            seen.update(event.type for event in events)
        except Refused:
            accepted = False
        where = f"seed {seed}, {role} {command}"
        assert accepted == literal.accepts(f"{role} {command}"), where
        if command.count(" ") <= 1 and not command.startswith("face"):
            assert offered == accepted, where
        view, outcome = model.view(state), model.outcome(state)
        figures = {
            name: (square(each["board"], each["at"]), each.get("ready", False), *body(each))
            for name, each in view["figures"].items()
            if name != "familiar"
        }
        assert figures == {
            name: (each.at, each.ready, *body(vars(each))) for name, each in literal.figures.items()
        }, where
        assert (view["round"], view["ritual"]) == (literal.round, literal.ritual), where
        assert (view["control"], len(dice.left)) == (literal.control, len(literal.dice)), where
        assert (outcome and outcome.result) == literal.result, where
    return seen


def test_the_engine_agrees_roll_for_roll():
    seen = set().union(*map(compare, range(100)))
    assert seen >= {"teleport", "control", "halt", "leave", "order", "no_entry", "shrug", "over"}


@pytest.mark.slow
@pytest.mark.parametrize("first", range(1_000, 2_000, 250))
def test_the_engine_agrees_on_many_more_positions(first):
    for seed in range(first, first + 250):
        compare(seed)
