"""Windows, in which abilities interrupt a trigger or respond to it."""

from collections.abc import Iterator

from msgspec import Struct

from quietus_core.champions.abilities import scopes, triggers, usable
from quietus_core.champions.rules.play import Play, procedure
from quietus_core.champions.rules.state import Frame
from quietus_core.game import Role

_SAID = {
    "would_attack": "{subject} is about to attack {objects}.",
    "attack": "{subject} attacks {objects}.",
    "thwart": "{subject} thwarts {objects}.",
    "scheme": "{subject} schemes.",
    "defend": "{subject} defends against {objects}.",
    "would_deal": "{amount} damage is about to be dealt to {subject}.",
    "damage": "{subject} takes {amount} damage.",
    "would_defeat": "{subject} is about to be defeated.",
    "defeated": "{subject} is defeated.",
    "defeats": "{subject} defeats {objects}.",
    "would_threat": "{amount} threat is about to be placed on {subject}.",
    "threat": "{amount} threat is placed on {subject}.",
    "reveal": "{subject} is revealed.",
    "enter": "{subject} enters play.",
    "leave": "{subject} leaves play.",
    "engage": "{subject} engages {objects}.",
    "play": "{subject} plays {objects}.",
    "flip": "{subject} has changed form.",
    "recover": "{subject} recovers.",
    "would_thwart": "{subject} is about to thwart {objects}.",
    "would_scheme": "{subject} is about to scheme.",
    "would_complete": "{subject} is about to be completed.",
    "boost": "{subject} is turned up as a boost card.",
    "cleared": "The last threat is removed from {subject}.",
    "status_lost": "{subject} loses a status.",
    "status_gained": "{subject} gains a status.",
    "step_one": "The villain phase's first step is over.",
    "phase_begins": "The phase begins.",
    "phase_ends": "The phase ends.",
    "turn_begins": "{subject}'s turn begins.",
    "turn_ends": "{subject}'s turn ends.",
}


class Offer(Struct, frozen=True):
    """An ability that answers one of a window's triggers. `key` marks it as used."""

    card: str
    number: int
    scope: Frame
    key: str


def offers(play: Play, window: Frame, role: Role) -> Iterator[Offer]:
    """The optional abilities that a player can use, each with the first trigger that it answers."""
    codes, faces = _listening(play, window), play.content.card_faces
    own = [card for card in _in_play(play, codes) if play.controller(card) in (role, "")]
    held = [card for card in play.pile(role, "hand") if faces[card].code in codes]
    return _answers(play, window, own + [c for c in held if faces[c].type == "event"], role)


def _listening(play: Play, window: Frame) -> set[str]:
    """The codes of the faces that have an ability for some trigger of this kind."""
    codes: set[str] = set()
    for happening in window["triggers"]:
        codes.update(play.content.heard.get((window["timing"], happening["kind"]), ()))
    return codes


def _in_play(play: Play, codes: set[str]) -> list[str]:
    return [card for card, piece in play.pieces.items() if piece.face in codes]


def said(play: Play, window: Frame, happening: Frame) -> str:
    amount = play.frame(happening.get("frame", 0)).get("amount", happening.get("amount", 0))
    objects = " and ".join(map(play.name, happening["objects"]))
    template = _SAID[happening["kind"]]
    if window["timing"] == "interrupt" and happening["kind"] == "damage":
        template = "{subject} is about to take {amount} damage."
    words = {"subject": play.name(happening["subject"]), "objects": objects, "amount": amount}
    return template.format_map(words).replace(" .", ".")


def _answers(play: Play, window: Frame, cards: list[str], role: Role) -> Iterator[Offer]:
    """With no `role`, the forced abilities."""
    used = window.get("used", ())
    for card in cards:
        for number, ability in enumerate(play.face(card).abilities):
            if ability.kind != window["timing"] or ability.forced == bool(role):
                continue
            for at, happening in enumerate(window["triggers"]):
                copy = "any" if ability.limit == "instance" else card
                if (key := f"{copy} {play.face(card).code} {number} {at}") in used:
                    continue
                scope = triggers.answering(play, card, number, role, happening)
                if scope and not usable.obstacle(play, scope):
                    yield Offer(card, number, scope, key)
                    break


def _is_closed(play: Play, window: Frame) -> bool:
    if play.position.halted:
        return True
    if window["timing"] == "response":
        return False
    happening = window["triggers"][0]
    frame = play.frame(happening["frame"])
    absent = (
        happening["kind"] not in ("reveal", "boost") and happening["subject"] not in play.pieces
    )
    return absent or frame.get("replaced", False) or frame.get("amount", 1) <= 0


def _next_forced(play: Play, window: Frame) -> None:
    if _is_closed(play, window):
        return
    cards = _in_play(play, _listening(play, window))
    cards.sort(key=lambda card: bool(play.controller(card)))
    if offer := next(_answers(play, window, cards, ""), None):
        window.setdefault("used", []).append(offer.key)
        scopes.resolve(play, offer.scope)
        play.repeat()


def _next_player(play: Play, window: Frame) -> None:
    if _is_closed(play, window):
        return
    for role in play.order():
        player = play.position.players[role]
        if role in window.get("passed", ()) or player.passing:
            continue
        for offer in offers(play, window, role):
            if play.face(offer.card).code not in player.muted:
                window["answered"] = len(window.get("used", ()))
                text = "" if play.quiet else said(play, window, offer.scope["trigger"])
                play.ask(window, "window", [role], text)
                return


procedure("window", _next_forced, _next_player)
