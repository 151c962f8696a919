"""An owner's file in the published shape. Its names hold markup, and two lines cannot be read."""

import json

HERO = "<u>Tern</u> [/b]"
RIDDLE = "<img src=x> [red]Jig"
TEXT = "<b>Action</b>: Whistle 2[per_hero] [[Sea]] jigs [star] &lt;script&gt; [blink]backwards."
VILLAINS = ["Asp", "Boar", "Crab", "Dhole", "Émeu", "Fox", "Gnu", "Hawk", "Ibex"]


def card(code, name, kind, group, faction="encounter", **more):
    printed = {"code": code, "name": name, "type_code": kind, "set_code": group}
    return printed | {"faction_code": faction} | more


def box():
    body = {"faction": "hero", "health": 20, "hand_size": 4}
    cards = [
        card("t1", HERO, "hero", "tern", attack=1, thwart=1, defense=1, back_link="t2", **body),
        card("t2", "Plain Tern", "alter_ego", "tern", recover=1, **body),
        card("t3", RIDDLE, "event", "tern", "hero", cost=0, quantity=40, text=TEXT),
    ]
    for number, name in enumerate(VILLAINS):
        group = f"v{number}"
        figures = {"health": 12, "attack": 1, "scheme": 1, "text": "It hums." * (number == 0)}
        cards += [
            card(f"{group}a", name, "villain", group, stage="I", **figures),
            card(f"{group}b", "The Plot", "main_scheme", group, threat=20),
            card(f"{group}c", "Lull", "treachery", group, quantity=5),
        ]
    return json.dumps(cards)
