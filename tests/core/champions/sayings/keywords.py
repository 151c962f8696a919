"""Keywords and icons."""

from tests.core.champions.scenes import scene, worded

DAZE = {"daze": worded("event", "Action: Stun a minion.")}
SCRAP = {"scrap": worded("event", "Action: Discard an upgrade you control.", set_code="other")}
BLADE = {"blade": worded("upgrade", "Restricted."), "mace": worded("upgrade", "Restricted.")}
THORN = {"thorn": worded("minion", "Retaliate 2.", health=4)}
WARD = {"ward": worded("support", "Response: After a card is revealed, draw 1 card.")}
STUNNED = {"status": ["stunned"]}

SCENES = [
    scene("minion", "Guard.", "attack villain; attack gizmo", "refused=[0]; gizmo.damage=2"),
    scene(
        "minion",
        "Patrol. (While this minion is engaged with you, you cannot thwart it.)",
        "thwart main",
        "refused=[0]",
    ),
    scene("minion", "Retaliate 3.", "attack gizmo", "knight.damage=3"),
    scene(
        "ally",
        "Ranged.",
        "attack thorn with gizmo",
        "gizmo.damage=1; thorn.damage=1",
        cards=THORN,
        minions=["thorn"],
    ),
    scene(
        "ally",
        "Piercing.",
        "attack villain with gizmo",
        "ogre.damage=1; ogre.status=[]",
        villain={"status": ["tough"]},
    ),
    scene(
        "minion",
        "Overkill.",
        "end; defend page",
        "knight.damage=1; page.zone='discard'",
        play=[{"card": "page", "damage": 2}],
        villain=STUNNED,
    ),
    scene(
        "minion",
        "Quickstrike, toughness.",
        "end; pass",
        "knight.damage=2; gizmo.status=['tough']",
        encounter=["gizmo"],
        villain=STUNNED,
    ),
    scene("minion", "Stalwart.", "play daze", "refused=[0]", cards=DAZE, hand=["daze"]),
    scene(
        "minion",
        "Steady.",
        "play daze; end; pass",
        "knight.damage=2; gizmo.status=['stunned']",
        cards=DAZE,
        hand=["daze"],
        villain=STUNNED,
    ),
    scene(
        "minion",
        "Steady.",
        "play daze; play daze; end",
        "round=2; gizmo.status=[]",
        cards=DAZE,
        hand=["daze", "daze"],
        villain=STUNNED,
    ),
    scene(
        "minion", "Villainous.", "end; pass", "knight.damage=4", villain=STUNNED, encounter=["gale"]
    ),
    scene(
        "treachery", "Incite 2. Surge.", "end", "plot.threat=7; imp.zone='play'", encounter=["imp"]
    ),
    scene(
        "side_scheme",
        "Hinder 2[per_hero].",
        "end; p2 end",
        "gizmo.threat=4",
        pair=True,
        identity="squire",
        p2={"identity": "fletcher", "hand": []},
        encounter=["calm", "calm", "gizmo"],
    ),
    scene(
        "treachery",
        "Peril.\nWhen Revealed: Take 1 damage.",
        "end; p2 end",
        "knight.damage=1; p2.hand=['pebble','pebble']; waiting=['p2']; p2.facedown=0",
        pair=True,
        cards=WARD,
        p2={"identity": "fletcher", "play": ["ward"]},
        encounter=["calm", "gizmo"],
        villain=STUNNED,
    ),
    scene("upgrade", "Permanent. Setup.", "play scrap", "refused=[0]", cards=SCRAP, hand=["scrap"]),
    scene(
        "upgrade",
        "Permanent.",
        "play scrap",
        "refused=[0]",
        cards={"scrap": SCRAP["scrap"] | {"set_code": ""}},
        hand=["scrap"],
    ),
    scene(
        "upgrade",
        "Permanent.",
        "play scrap",
        "gizmo.zone='discard'",
        gizmo={"set_code": "other"},
        cards=SCRAP,
        hand=["scrap"],
    ),
    scene(
        "ally",
        "Permanent.",
        "end; defend gizmo",
        "gizmo.zone='play'",
        play=[{"card": "gizmo", "damage": 4}],
    ),
    scene(
        "upgrade",
        "Restricted.",
        "play gizmo; choose gizmo; choose mace",
        "refused=[1]; mace.zone='discard'",
        cards=BLADE,
        hand=["gizmo"],
        play=["blade", "mace"],
    ),
    scene(
        "support",
        "Uses (2 oil counters).\nAction: Remove an oil counter from here → draw a card.",
        "play gizmo; use gizmo; use gizmo",
        "gizmo.zone='discard'; p1.deck=6",
        hand=["gizmo"],
    ),
    scene(
        "environment",
        "",
        "end; pass",
        "knight.damage=6",
        gizmo={"scheme_amplify": 1},
        encounter=["gale"],
    ),
    scene(
        "ally",
        "",
        "play gizmo; play gizmo",
        "refused=[1]",
        gizmo={"is_unique": True},
        hand=["gizmo", "gizmo"],
    ),
    scene(
        "minion",
        "",
        "end",
        "imp.zone='play'",
        gizmo={"is_unique": True},
        identity="squire",
        minions=["gizmo"],
        encounter=["calm", "gizmo", "imp"],
    ),
]
