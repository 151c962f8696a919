"""Random kinds, cards and tactics: anything that the checks let through."""

from msgspec import convert

from quietus_core.assassins.board.cards import Card, Tactic
from quietus_core.assassins.board.schema import ASSASSINS, RENEGADES
from quietus_core.assassins.content import defaults
from quietus_core.assassins.missions.steps import VERBS, step_mistakes

KINDS = [*RENEGADES, "imp", "ogre"]
VALUES = {
    "who": ["self", "target", "assassins", "renegades", "renegades", "everyone"],
    "pick": ["nearest", "random"],
    "kinds": [["imp", "autogun"], ["drask"], ["eversor", "marine"]],
    "status": ["patrol", "alert", "stunned"],
    "without": ["rapt", "acrobat"],
    "within": [1, 3, 8],
    "of": ["target"],
    "seen": [True],
    "kind": ["imp", "ogre", "autogun"],
    "amount": [-2, -1, 1, 2, 3],
    "on": ["shoot", "fight"],
    "dice": [1, 3],
    "extra_dice": [-3, 2],
    "modifier": [-2, 2],
    "wounds": [2],
    "range": [-9, 4],
    "reroll": [True],
}


def random_source(random, kind, **keys):
    source = {"title": 'A "title" {0}', "text": "Some \\ text.", "steps": [], **keys}
    for _ in range(random.randint(1, 4)):
        do = random.choice(list(VERBS))
        verb = VERBS[do]
        for _ in range(20):
            given = [key for key in (*verb.keys, "amount") if random.random() < 0.25]
            step = {
                key: random.choice(VALUES[key]) for key in VALUES if key in (*verb.needs, *given)
            }
            longer = source | {"steps": [*source["steps"], {"do": do, **step}]}
            if not any(step_mistakes("", convert(longer, kind), [*ASSASSINS, *KINDS])):
                source = longer
                break
    return source if source["steps"] else random_source(random, kind, **keys)


def random_content(random):
    """The keys of a mission file, or of a scenario's `mission`."""
    cards = {f"c{n}": random_source(random, Card, psychic=n < 2) | {"count": 3} for n in range(6)}
    cards["mind-spike"] = random_source(random, Card, psychic=False, why="{target} {0}")
    aims = ["none", "none", "target", "direction"] * 2
    tactics = {f"t{n}": random_source(random, Tactic, aim=aim) for n, aim in enumerate(aims)}
    held = random.sample(list(tactics), 8)
    figures = {
        name: {"primaris": held.pop(), "omegon": held.pop(), "stamina": 4} for name in ASSASSINS
    }
    figures |= {name: {"name": name.title(), "supply": 4} for name in ("imp", "ogre")}
    figures["ogre"] |= {"like": "marine", "abilities": random.sample(list(defaults.abilities()), 3)}
    for name in random.sample([*ASSASSINS, *KINDS], 5):
        figures.setdefault(name, {})["shoot"] = {"range": random.choice([0, 2, 12])}
    return {"figures": figures, "cards": cards, "tactics": tactics}


def random_mission(random):
    return {
        "base": "standard",
        "ritual_end": random.choice([6, 10, 20]),
        "guards": ["imp", "ogre", "autogun"],
        "rooms": [{"number": 5, "stars": ["ogre", "imp"]}],
        **random_content(random),
    }
