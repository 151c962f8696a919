"""Cards of our own in the shape of the community's data, and a folder laid out as its clone is."""

import json
from itertools import count

BLOW = "<b>Hero Action</b> <i>(attack)</i>: Deal 4 damage to an enemy."
RIDDLE = "<b>Action</b>: Whistle until the kettle sings."
CONTENTS = (
    "<b>Contents</b>: Smelter (I) and Smelter (II). <i>(Smelter (II) and Smelter (III) instead for "
    "expert mode.)</i> Smelter and Standard encounter sets. One modular encounter set "
    "<i>(recommended: Soot and Cinders)</i>.\n<b>Setup</b>: Advance to stage 1B."
)


def card(code, name, kind, faction, group=None, **keys):
    printed = {"code": code, "name": name, "type_code": kind, "faction_code": faction}
    return printed | {"pack_code": "kiln", "position": 1, "quantity": 1, "set_code": group} | keys


def hero(number, group, name, ego):
    def own(offset, *printed, **keys):
        return card(f"{number + offset}", *printed, "hero", group, **keys)

    body = {"health": 10, "hand_size": 5, "is_unique": True, "traits": "Boatman."}
    powers = {"attack": 2, "thwart": 2, "defense": 1, "back_link": f"{number}b"}
    event = {"cost": 2, "quantity": 3, "resource_physical": 1, "text": BLOW}
    return [
        card(f"{number}a", name, "hero", "hero", group, **body, **powers),
        card(f"{number}b", ego, "alter_ego", "hero", group, **body, recover=3, hidden=True),
        *(own(n, f"{name} Blow {letter}", "event", **event) for n, letter in enumerate("ABCDE", 1)),
        card(f"{number + 6}", f"{ego}'s Debt", "obligation", "encounter", group, boost=2),
        card(
            f"{number + 7}", f"{name}'s Rival", "minion", "encounter", f"{group}_nemesis", health=3
        ),
    ]


def pool(number, faction, word):
    codes, paid = map(str, count(number)), {"resource_energy": 1, "deck_limit": 3}
    ally = {"health": 2, "attack": 1, "thwart": None, "attack_cost": 1, "is_unique": True}
    return [
        card(next(codes), f"{word} Riddle", "event", faction, cost=0, text=RIDDLE, **paid),
        *(
            card(next(codes), f"{word} {rank}", "ally", faction, cost=cost, **ally, **paid)
            for rank, cost in (("Mate", 2), ("Pilot", 3), ("Captain", 4))
        ),
        *(
            card(next(codes), f"{word} {deed}", "event", faction, cost=cost, text=BLOW, **paid)
            for deed, cost in (("Shove", 1), ("Heave", 2), ("Ram", 5), ("Sweep", 6), ("Storm", 4))
        ),
        card(next(codes), f"{word} Rope", "upgrade", faction, cost=1, **paid),
        card(next(codes), f"{word} Rations", "resource", faction, resource_wild=2, deck_limit=2),
    ]


def foe(code, name, kind, group, **keys):
    return card(code, name, kind, "encounter", group, **keys)


def villain(number, group, name, stages=("I", "II", "III"), contents=CONTENTS):
    figures = {"health": 5, "health_per_hero": True, "attack": 2, "scheme": 1}
    plot = {"threat": 8, "escalation_threat": 1, "hidden": True, "stage": "1B"}
    front = {"stage": "1A", "back_link": f"{number + 5}b", "text": contents}
    return [
        *(
            foe(f"{number + n}", name, "villain", group, stage=stage, **figures)
            for n, stage in enumerate(stages)
        ),
        foe(f"{number + 5}a", "Stoking Up", "main_scheme", group, **front),
        foe(f"{number + 5}b", "Stoking Up", "main_scheme", group, **plot),
        foe(f"{number + 6}", "Hot Air", "treachery", group, boost=1, quantity=8),
    ]


HEROES = [
    *hero(90010, "ferrier", "Ferrier", "Ines Ford"),
    *hero(90020, "glazier", "Glazier", "Tom Pane"),
    *pool(90100, "grit", "Grit"),
    *pool(90120, "guile", "Guile"),
    *pool(90140, "basic", "Plain"),
    {"code": "90190", "duplicate_of": "90104", "pack_code": "kiln", "quantity": 2},
    {"code": "90191", "duplicate_of": "80001", "pack_code": "kiln", "quantity": 1},
]
FOES = [
    *villain(90200, "smelter", "Smelter"),
    foe("90210", "Slag Heap", "side_scheme", "slag", base_threat=2),
    foe("90211", "Cinder Imp", "minion", "soot", health=2, attack=1, quantity=3),
    foe("90212", "Lull", "treachery", "standard", quantity=4),
    foe("90213", "Flashover", "treachery", "expert", text="Surge."),
]
SETS = [
    {"code": "soot", "name": "Soot and Cinders", "card_set_type_code": "modular"},
    {"code": "smelter", "name": "The Smelter", "card_set_type_code": "villain"},
]
DECK = """Hero: Ferrier
Aspect: Grit

3x Grit Shove
3x Grit Heave
3x Grit Rope
2x Grit Rations
1x Grit Mate
3x Plain Shove
3x Plain Heave
3x Plain Rope
3x Plain Ram
1x Plain Pilot
"""


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content, indent="\t")
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def clone(folder):
    translated = [{"code": "90104", "name": "Stoß", "type_code": "event"}]
    return write(
        folder,
        {
            "pack/kiln.json": HEROES,
            "pack/kiln_encounter.json": FOES,
            "sets.json": SETS,
            "packs.json": [{"code": "kiln", "name": "Kiln Box", "position": 1, "size": 60}],
            "types.json": [{"code": "ally", "name": "Ally"}],
            "package.json": {"name": "data", "dependencies": {}},
            "pyproject.toml": "[project]\nname = 'data'\n",
            "schema/card_schema.json": "{ not read",
            "translations/de/pack/kiln.json": translated,
            ".git/odd.json": "{ not read",
        },
    )
