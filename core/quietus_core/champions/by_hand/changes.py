"""By-hand commands that change cards in play or set the enemy going.

Most resolve as the effect that a card would have, so the rules follow: tough, defeat, responses.
"""

from collections.abc import Callable
from typing import Any

from quietus_core.champions.abilities import scopes, usable
from quietus_core.champions.abilities.effects.characters import current_attack
from quietus_core.champions.by_hand import stops
from quietus_core.champions.by_hand.edit import Edit
from quietus_core.champions.cards.face import CHARACTERS, ENEMIES, FACEDOWN, Node
from quietus_core.champions.rules import figures, threat
from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Frame
from quietus_core.game import Role


def _scope(play: Play, role: Role, tag: str = "") -> Frame:
    """What an encounter card does is not the deed of the player who carries it out."""
    stop = stops.open_stop(play)
    playing = (each for each in (role, play.position.first) if each in play.pieces)
    you = next(playing)
    if tag and stop.get("player") in play.pieces:
        you = stop["player"]
    source = stop["source"] if stop and not tag and not play.controller(stop["source"]) else you
    return {"source": source, "you": you, "by": source, "tags": [tag] * bool(tag)}


def effect(
    node: Callable[..., Node], lacking: str, tag: str = ""
) -> tuple[Callable[..., str], Callable[..., None]]:
    """The `why` and `do` of an effect. `lacking` is formatted with the name of the first word."""

    def why(play: Play, role: Role, *words: Any) -> str:
        if usable.could(play, usable.dry(_scope(play, role, tag)), node(*words)):
            return ""
        return lacking.format(play.name(words[0]) if words else "")

    def do(play: Play, role: Role, *words: Any) -> None:
        scopes.resolve(play, _scope(play, role, tag) | {"effects": [node(*words)]})

    return why, do


def on(head: str) -> Callable[..., Node]:
    """The node of an effect on the first word, with the other words as its parts."""
    return lambda card, *parts: [head, ["card", card], *parts]


def _held(token: str) -> Callable[..., int]:
    return lambda play, role, card: getattr(play.pieces[card], token)


_why_not_struck, _strike = effect(on("damage"), "You cannot attack {} now.", "attack")


def _why_not_attacked(play: Play, role: Role, card: str, amount: int) -> str:
    if play.face(card).type not in ENEMIES:
        return f"{play.name(card)} is not an enemy."
    return _why_not_struck(play, role, card, amount)


def _why_no_threat(play: Play, role: Role, card: str, amount: int) -> str:
    return "" if play.pieces[card].threat else f"{play.name(card)} has no threat."


def _remove_threat(play: Play, role: Role, card: str, amount: int) -> None:
    """Even in a crisis, since the card being carried out may say so."""
    scope = _scope(play, role)
    threat.remove(play, card, amount, scope["source"], scope["by"])


def _why_no_status(play: Play, role: Role, card: str, status: str) -> str:
    return "" if status in play.pieces[card].status else f"{play.name(card)} is not {status}."


def _remove_status(play: Play, role: Role, card: str, status: str) -> None:
    play.pieces[card].lose(status)
    play.changed()


def _why_not_modified(play: Play, role: Role, card: str, key: str, period: str, _: int) -> str:
    face = play.face(card)
    own = ("attack", "scheme", "health") if face is FACEDOWN else face.numbers
    if face.type not in CHARACTERS or key not in own:
        return f"{play.name(card)} has no such figure."
    if period == "attack" and not current_attack(play, {}):
        return "No attack is under way."
    return ""


def _modify(sign: int) -> Callable[..., None]:
    def node(card: str, key: str, period: str, amount: int) -> Node:
        return ["lasting", ["card", card], [[key, sign * amount]], period]

    return effect(node, "")[1]


def _interrupted(play: Play) -> Frame:
    """What the innermost interrupt window is holding up, if it has not been replaced."""
    for frame in reversed(play.position.stack):
        if frame["do"] == "window" and frame["timing"] == "interrupt":
            held = play.frame(frame["triggers"][0]["frame"])
            return {} if held.get("replaced") or held.get("cancelled") else held
    return {}


def _pending(play: Play, role: Role) -> int:
    return int(_interrupted(play).get("amount", 0))


def _why_not_prevented(play: Play, role: Role, amount: int) -> str:
    return "" if _pending(play, role) > 0 else "No damage or threat is about to be placed."


def _prevent(play: Play, role: Role, amount: int) -> None:
    _interrupted(play)["amount"] = max(_pending(play, role) - amount, 0)


def _why_not_cancelled(play: Play, role: Role) -> str:
    return "" if _interrupted(play) else "Nothing is being interrupted."


def _cancel(play: Play, role: Role) -> None:
    frame = _interrupted(play)
    frame["cancelled" if frame["do"] == "reveal" else "replaced"] = True


def _hand_card(role: Role) -> Node:
    return ["discard", ["random", ["group", ["card"], [["in", ["card", role], ["hand"]]]], 1]]


# fmt: off
OF_CARDS = (
    Edit("damage", "TARGET N", "Damage", "Deal damage", "deals {1} damage to {0}",
         *effect(on("damage"), "{} cannot take damage.")),
    Edit("attack", "TARGET N", "Damage", "Deal damage as an attack", "attacks {0} for {1}",
         _why_not_attacked, _strike),
    Edit("heal", "TARGET N", "Damage", "Heal damage", "heals {1} damage from {0}",
         *effect(on("heal"), "{} has no damage to heal."), _held("damage")),
    Edit("add-threat", "TARGET N", "Threat", "Place threat", "places {1} threat on {0}",
         *effect(on("place_threat"), "{} is not a scheme.")),
    Edit("remove-threat", "TARGET N", "Threat", "Remove threat", "removes {1} threat from {0}",
         _why_no_threat, _remove_threat, _held("threat")),
    Edit("thwart", "TARGET N", "Threat", "Remove threat as a thwart", "thwarts {0} for {1}",
         *effect(on("remove_threat"), "You cannot thwart {} now.", "thwart"), _held("threat")),
    Edit("add-status", "TARGET STATUS", "Status", "Make it {1}", "makes {0} {1}",
         *effect(on("status"), "{} cannot be given that status.")),
    Edit("remove-status", "TARGET STATUS", "Status", "Remove {1}", "removes {1} from {0}",
         _why_no_status, _remove_status),
    Edit("exhaust", "TARGET", "Status", "Exhaust", "exhausts {0}",
         *effect(on("exhaust"), "{} is already exhausted.")),
    Edit("ready", "TARGET", "Status", "Ready", "readies {0}",
         *effect(on("ready"), "{} is not exhausted.")),
    Edit("flip", "TARGET", "Status", "Turn it over", "turns {0} over",
         *effect(on("flip_card"), "{} has no other side.")),
    Edit("add-counters", "TARGET N", "Counters", "Add counters", "adds {1} to the counters on {0}",
         *effect(on("add_counters"), "{} is not in play.")),
    Edit("remove-counters", "TARGET N", "Counters", "Remove counters",
         "takes {1} of the counters off {0}",
         *effect(on("remove_counters"), "{} has no counters."), _held("counters")),
)

OF_CHARACTERS = (
    Edit("enemy-attack", "TARGET PLAYER", "Activate", "It attacks {1}", "has {0} attack {1}",
         *effect(lambda card, role: on("attacks")(card, ["card", role]), "{} is not an enemy.")),
    Edit("enemy-scheme", "TARGET", "Activate", "It schemes", "has {0} scheme",
         *effect(on("schemes"), "{} is not an enemy.")),
    Edit("boost", "TARGET", "Activate", "Give it a boost card", "gives {0} a boost card",
         *effect(lambda card: on("boost")(card, 1), "{} is not attacking or scheming.")),
    Edit("raise", "TARGET FIGURE PERIOD N", "For {2}", "Raise {1}",
         "gives {0} +{3} {1} for {2}", _why_not_modified, _modify(1)),
    Edit("lower", "TARGET FIGURE PERIOD N", "For {2}", "Lower {1}",
         "gives {0} -{3} {1} for {2}", _why_not_modified, _modify(-1),
         lambda play, role, card, key, period: max(figures.value(play, card, key), 1)),
)

OF_INTERRUPTS = (
    Edit("prevent", "N", "What is about to happen", "Prevent some of it",
         "prevents {0} of the damage or threat", _why_not_prevented, _prevent, _pending),
    Edit("cancel", "", "What is about to happen", "Cancel it", "cancels what was about to happen",
         _why_not_cancelled, _cancel),
)

OF_PLAYERS = (
    Edit("draw", "PLAYER N", "{0}", "Draw cards", "has {0} draw {1}",
         *effect(on("draw"), "{} has no cards to draw.")),
    Edit("discard-random", "PLAYER", "{0}", "Discard a card at random",
         "has {0} discard a card at random", *effect(_hand_card, "{} has no cards in hand.")),
    Edit("deal", "PLAYER", "{0}", "Be dealt an encounter card", "deals {0} an encounter card",
         *effect(lambda role: on("deal_encounter")(role, 1), "{} is out of the game.")),
    Edit("surge", "PLAYER", "{0}", "Reveal the top encounter card",
         "has {0} reveal the top encounter card",
         *effect(on("reveal_top"), "{} is out of the game.")),
    Edit("form", "PLAYER", "{0}", "Change form", "has {0} change form",
         *effect(on("flip"), "{} is out of the game.")),
    Edit("discount", "PLAYER N", "{0}", "Pay less for the next card",
         "takes {1} off the cost of {0}'s next card",
         *effect(on("discount"), "{} is out of the game.")),
    Edit("accelerate", "", "The main scheme", "Add an acceleration token",
         "adds an acceleration token", *effect(lambda: ["accelerate", ["main"], 1], "")),
)
# fmt: on
