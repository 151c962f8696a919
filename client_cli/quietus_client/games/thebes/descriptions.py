"""What a spot is, and why it cannot be chosen."""

from quietus_client.games.thebes import names, scores, shapes
from quietus_core.game import Role, View

_ENTRIES = {"hero": "heroes", "roof": "roofs", "challenge": "challenges"}
_OUT_OF_REACH = {
    ("archon", "cell"): "Your archon cannot walk this far, or cannot pay for the path.",
    ("move", "cell"): "Your archon cannot walk this far, or cannot pay for the path.",
    ("build", "cell"): "A tile is built on an empty cell beside another tile.",
    ("place", "cell"): "Put a citizen on a die space beside this tile to trigger it.",
    ("place", "space"): "It has no free tile beside it.",
    ("seat", "monument"): "It is full, or has a citizen of yours already.",
    ("councillor", "monument"): "It has no unrest, or has your councillor tile already.",
}


def _entry(entry: View) -> str:
    return f"{entry['title']}: {entry['help']}"


def _with_terms(game: View, text: str) -> str:
    used = "S" in text.replace("2S", "S").split()
    return f"{text} (S: {game['legend']['terms']['S']})" if used else text


def _die(die: View) -> str:
    return f"{die['kind']} of level {die['level']}, strength {die['strength']}"


def _cell(view: View, cell: str) -> str:
    game = view["game"]
    if not (tile := game["city"]["tiles"].get(cell)):
        return _hero_at(view, cell) or f"{cell} is an empty cell."
    owner = f"{names.who(view, tile['owner'])}'s" if "owner" in tile else "neutral"
    entry = game["legend"]["tiles"][tile["kind"]]
    return _with_terms(game, f"{entry['title']} ({cell}, {owner}): {entry['help']}")


def _hero_at(view: View, at: str) -> str:
    for name, post in view["game"]["heroes"].items():
        if post.get("at") == at:
            hero = view["game"]["legend"]["heroes"][name]
            return f"{names.who(view, post['owner'])}'s {_entry(hero)}"
    return ""


def _space(view: View, space: str) -> str:
    if die := view["game"]["city"]["dice"].get(space):
        return f"{names.who(view, die['owner'])}'s {_die(die)}, on {space}."
    return _hero_at(view, space) or f"{space} is an empty die space."


def _estate(game: View, role: Role, at: str) -> str:
    held, action = game["houses"][role]["estate"][at], _entry(game["legend"]["actions"][at])
    if tile := game["legend"]["tiles"].get(held.get("tile")):
        return f"{_entry(tile)} Under it is {action}"
    return _with_terms(game, action)


def _gate(view: View, row: str) -> str:
    game = view["game"]
    gate, rule = game["gates"][row], game["legend"]["terms"]["gate"]
    if "defence" in gate:
        sides = ", ".join(
            f"{names.who(view, role)} {each['strength']} ({each['chance']:.0%})"
            for role, each in gate["defence"].items()
        )
        attack = f"{gate['least']} to {gate['most']} in round {gate['round']}"
        return f"Gate {row} faces {attack}. Hoplites in its row: {sides}. {rule}"
    if "holder" in gate:
        return f"{names.who(view, gate['holder'])} kept gate {row} in round {gate['round']}."
    return f"Gate {row} fell." if gate["status"] == "fallen" else f"No herald marks gate {row} yet."


def seats(view: View, number: str) -> str:
    """What a monument pays, and to whom."""
    game = view["game"]
    monument = game["council"][number]
    counts = ", ".join(f"{names.who(view, r)} {n}" for r, n in monument["counts"].items())
    rates = ", ".join(str(seat["rate"]) for seat in monument["seats"])
    unrest = f" Unrest: {game['legend']['terms']['unrest']}" if monument["unrest"] else ""
    return f"Its seats pay {rates} VP at the end. It counts: {counts}.{unrest}"


def _contract(game: View, name: str) -> str:
    if not (card := game["legend"]["contracts"].get(name)):
        return "The top of the deck is unseen, so taking it cannot be undone."
    price = ", ".join(card["goods"])
    return f"{card['colour'].title()} contract: {price} for {card['vp']} VP. {card['reward']}"


def _fate(game: View, number: str) -> str:
    legend, fate = game["legend"], game["fate"][number]
    if tile := legend["prosperity"].get(fate.get("tile")):
        return f"Round {number} ends with {_entry(tile)}"
    if fate["kind"] == "conflict":
        return f"Round {number} ends in conflict. {legend['terms']['gate']}"
    return f"Round {number} ends in prosperity. Its tile is not yet in sight."


def describe(view: View, role: Role, spot: str) -> str:
    game, (kind, _, name) = view["game"], spot.partition(":")
    legend = game["legend"]
    match kind, name.split():
        case "cell", _:
            return _cell(view, name)
        case "space", _:
            return _space(view, name)
        case "action", _:
            return _estate(game, role, name)
        case "estate", [owner, at]:
            return _estate(game, owner, at)
        case "gate", _:
            return _gate(view, name)
        case "monument", _:
            tile = legend["monuments"][game["council"][name]["tile"]]
            return f"{_entry(tile)} {seats(view, name)}"
        case "contract", _:
            return _contract(game, name)
        case "fate", _:
            return _fate(game, name)
        case "die", _:
            dice = (die for die in game["houses"][role]["supply"] if die["name"] == name)
            return next((f"A {_die(d)}. {legend['terms'][d['kind']]}" for d in dice), "")
        case "helper", _:
            return f"A helper of strength {name}. {legend['terms']['helper']}"
        case "altar", _:
            altar = legend["altars"][name]
            return f"The altar of {altar['title']} promotes {altar['promotes']}s."
        case "step", [altar, number]:
            step = legend["altars"][altar]["steps"][int(number) - 1]
            blessing = legend["blessings"].get(step.get("blessing"))
            return f"Step {number}: {_entry(blessing) if blessing else step['help']}"
        case "purse", _:
            held = game["houses"][name]["purse"].items()
            goods = ", ".join(f"{n} {shapes.good(what).plain} {what}" for what, n in held)
            return f"{names.who(view, name)} has {goods}."
        case "score", _:
            return f"{names.who(view, name)}: {scores.items(game, name).plain}."
    return _entry(legend[_ENTRIES[kind]][name]) if kind in _ENTRIES else ""


def _unfulfilled(game: View, role: Role, name: str) -> str:
    lacking = game["lacking"].get(role, {}).get(name)
    if lacking is None:
        return "Take it at a Market first."
    if game.get("turn", {}).get("fulfilled"):
        return "You have fulfilled this turn's contract."
    return (
        "You lack " + ", ".join(f"{n} {good}" for good, n in lacking.items()) + "."
        if lacking
        else ""
    )


def why_not(view: View, role: Role, spot: str, *, begun: bool) -> str:
    """Of a spot that is not offered. `begun` is whether something has been picked already."""
    game, (kind, _, name) = view["game"], spot.partition(":")
    step = game["step"]
    held = game["houses"][role]["estate"].get(name, {})
    archons = {house["archon"]: each for each, house in game["houses"].items()}
    reason = ""
    if kind == "contract" and step["kind"] in ("place", "archon", "end") and not begun:
        reason = _unfulfilled(game, role, name)
    elif kind == "helper" and game.get("turn", {}).get("helped"):
        reason = "You have used this turn's helper."
    elif kind == "action" and held and step["kind"] == "place":
        reason = "Build its tile to open this space." if "tile" in held else "It is taken."
    elif kind == "action" and "tile" in held and step["kind"] in ("build", "remove") and not begun:
        reason = "Only the leftmost tile of a row can be taken."
    elif kind == "cell" and name in archons and step["kind"] != "build":
        reason = f"{names.who(view, archons[name])}'s archon stands on it."
    elif kind == "cell" and name not in game["city"]["tiles"] and step["kind"] != "build":
        reason = "It has no tile."
    elif kind in ("space", "action") and step["kind"] in ("place", "deploy") and not begun:
        reason = "First choose one of the lit dice."
    elif kind == "cell" and step["kind"] == "build" and not begun:
        reason = "First choose a tile of your estate."
    elif kind == "space" and begun and (name in game["city"]["dice"] or _hero_at(view, name)):
        reason = "It is taken."
    elif kind in ("gate", "fate", "score", "purse", "step", "estate", "challenge"):
        return ""
    return reason or _OUT_OF_REACH.get((step["kind"], kind)) or f"Not now. {step['text']}"
