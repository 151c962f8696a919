"""Plays events out on a copy of the view, until the view that they lead to is shown."""

from collections.abc import Collection, Iterator
from copy import deepcopy
from itertools import pairwise

from quietus_client.games.thebes.city import crossed
from quietus_client.table.transcript import Event
from quietus_core.game import Role, View

_SECONDS = {
    "card": 1.1,
    "put": 0.7,
    "level": 0.35,
    "trigger": 0.4,
    "action": 0.6,
    "gain": 0.4,
    "build": 0.9,
    "fulfil": 0.8,
    "take": 0.5,
    "climb": 0.3,
    "seat": 0.9,
    "councillor": 0.7,
    "hero": 0.9,
    "stand": 0.6,
    "prosperity": 1.4,
    "attack": 1.3,
    "defence": 0.8,
    "gate": 1.0,
    "herald": 0.7,
}
_SECONDS_A_STEP = 0.4
_SHOWN_TO_ALL = ("defence", "gate")
OPENINGS = ("turn", "card", "prosperity", "attack", "round")
"""Events with which a new account begins."""


def seconds(event: Event, own: Collection[Role]) -> float:
    """A player's own moves were shown before they were made."""
    if event.get("role") in own and event["type"] not in _SHOWN_TO_ALL:
        return 0
    if event["type"] == "archon":
        return _SECONDS_A_STEP * (len(event["path"]) - 1)
    return _SECONDS.get(event["type"], 0)


def staged(game: View) -> View:
    changing = ("city", "houses", "scores", "gates")
    return game | {key: deepcopy(game[key]) for key in changing}


def touched(event: Event) -> set[str]:
    """The spots at which an event takes place."""
    spots = {f"cell:{cell}" for cell in [event.get("cell"), *event.get("path", ())] if cell}
    spots |= {f"space:{crossed(a, b)}" for a, b in pairwise(event.get("path", ()))}
    spots |= {f"space:{event[key]}" for key in ("to", "at") if event.get(key)}
    spots |= {f"{key}:{event[key]}" for key in ("altar", "monument", "contract") if key in event}
    if event["type"] in ("attack", "defence", "gate", "herald"):
        return {f"gate:{event['row']}"}
    return spots | ({f"score:{event['role']}"} if event["type"] == "gain" else set())


def frames(game: View, event: Event) -> Iterator[None]:
    """Changes a `staged` view, and yields whenever there is something new to see."""
    if event["type"] == "archon":
        for cell in event["path"][1:]:
            game["houses"][event["role"]]["archon"] = cell
            yield
    else:
        _apply(game, event)
        yield


def _apply(game: View, event: Event) -> None:
    role, dice, legend = event.get("role", ""), game["city"]["dice"], game["legend"]
    match event["type"]:
        case "round":
            game["round"] = event["round"]
        case "turn":
            game["step"] = {"role": role}
        case "attack" | "prosperity":
            game["step"] = {}
        case "put" | "level":
            dice.pop(event.get("from"), None)
            if (space := event.get("to") or event.get("at")) in legend["grid"]["spaces"]:
                strength = legend["strengths"][event["level"] - 1]
                die = {"kind": event["die"], "level": event["level"], "strength": strength}
                dice[space] = {"owner": role, **die}
        case "seat":
            dice.pop(event["at"], None)
        case "build":
            roofs, turns = legend["tiles"][event["tile"]]["roofs"], event["turns"]
            turned = roofs[-turns:] + roofs[:-turns]
            game["city"]["tiles"][event["cell"]] = {
                "kind": event["tile"],
                "roofs": turned,
                "owner": role,
            }
        case "climb":
            game["houses"][role]["altars"][event["altar"]] = event["height"]
        case "gate":
            fate = {"status": "held", "holder": role} if role else {"status": "fallen"}
            game["gates"][str(event["row"])] = {"round": game["round"], **fate}
        case "gain" | "pay":
            for what, n in event["amounts"].items():
                change = n if event["type"] == "gain" else -n
                if what == "vp":
                    game["scores"][role]["vp"] += change
                    game["scores"][role]["total"] += change
                elif purse := game["houses"][role].get("purse"):
                    purse[what] += change
