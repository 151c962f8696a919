"""Revealing an encounter card, or a new stage of the villain or the main scheme."""

from quietus_core.champions.abilities import groups, scopes, targets
from quietus_core.champions.rules import entering, figures, threat, zones
from quietus_core.champions.rules.happenings import interrupt, respond_to_all, trigger
from quietus_core.champions.rules.play import Play, procedure
from quietus_core.champions.rules.state import ENCOUNTER, Frame
from quietus_core.game import Role


def has_effects(play: Play, frame: Frame) -> bool:
    """Whether the card being revealed has When Revealed effects that could be cancelled."""
    card = frame["card"]
    keywords = frame.get("surge") or figures.value(play, card, "incite")
    abilities = scopes.of_kind(play, card, "revealed", frame["player"])
    return can_cancel(play, frame) and not frame.get("cancelled") and bool(keywords or abilities)


def can_cancel(play: Play, frame: Frame) -> bool:
    return bool(frame) and not figures.value(play, frame["card"], "cannot be cancelled")


def hosts(play: Play, card: str, role: Role) -> list[str]:
    """What a card could be attached to."""
    face = play.face(card)
    found = targets.select(
        play, {"source": card, "you": role}, face.rules.get("attach", ["villain"])
    )
    if most := face.rules.get("max_per_host"):
        taken = [
            piece.on for other, piece in play.pieces.items() if play.face(other).name == face.name
        ]
        found = [host for host in found if taken.count(host) < most]
    if "max_kind_per_host" in face.rules:
        most, kind = face.rules["max_kind_per_host"]
        taken = [play.pieces[other].on for other in groups.members(play, {"source": card}, kind)]
        found = [host for host in found if taken.count(host) < most]
    return [host for host in found if host in play.pieces]


def _recipient(play: Play, card: str, revealer: Role) -> Role:
    """The player whose obligation a card is, or nobody if they are not in the game."""
    face = play.face(card)
    for role in play.content.roles:
        sides = play.face(role), play.content.faces[play.face(role).back]
        if "give_to" in face.rules:
            theirs = any(side.title == face.rules["give_to"] for side in sides)
        else:
            theirs = any(side.set == face.set for side in sides if side.set)
        if theirs:
            return role if role in play.pieces else ""
    return "" if "give_to" in face.rules else revealer


def _turn_up(play: Play, frame: Frame) -> None:
    if frame["player"] not in play.pieces:
        frame["at"] = ""
        return
    if "card" not in frame:
        frame["card"], frame["from_deck"] = zones.take_top(play, ENCOUNTER, "resolving"), True
    elif frame["card"] not in play.pieces:
        zones.move(play, frame["card"], "resolving")
    if not (card := frame["card"]):
        frame["at"] = ""
        return
    code = play.face(card).code
    text = "{card} enters play." if card in play.pieces else "{player} reveals {card}."
    play.tell("reveal", text, True, player=frame["player"], card=card, code=code)
    surges = figures.value(play, card, "surge")
    frame["surge"], frame["peril"] = bool(surges), bool(figures.value(play, card, "peril"))


def _put_in_place(play: Play, frame: Frame) -> None:
    card, role, host = frame["card"], frame["player"], ""
    kind = play.face(card).type
    if card in play.pieces:
        entering.equip(play, card)
        return
    if kind == "treachery":
        return
    if kind == "obligation":
        role = _recipient(play, card, role)
    if not role or (kind == "minion" and entering.namesake(play, card)):
        play.tell("discard", "{card} cannot enter play, and surges.", card=card, cards=[card])
        zones.move(play, card, f"{ENCOUNTER}.discard" if role else "removed")
        frame["surge"], frame["at"] = True, "surge"
        return
    if kind == "attachment":
        options = frame.pop("answer", None) or hosts(play, card, role)
        if len(options) > 1:
            chooser = targets.chooser(play, {"you": role}, play.face(card).rules["attach"])
            text = f"Attach {play.name(card)} to which card?"
            play.ask(frame, "cards", [chooser], text, options=options, source=card)
        if not options:
            scopes.resolve_all(play, card, "unattached", role)
        if len(options) != 1:
            return
        host = options[0]
    frame["player"], frame["after"] = role, entering.enter(play, card, role, host)
    play.frame(frame.get("report", 0)).setdefault("entered", []).append(card)


def _happening(frame: Frame) -> Frame:
    from_deck = frame.get("from_deck", False)
    return trigger("reveal", frame["card"], player=frame["player"], from_deck=from_deck)


def _interrupts(play: Play, frame: Frame) -> None:
    interrupt(play, frame, _happening(frame))


def _incite(play: Play, frame: Frame) -> None:
    if not frame.get("cancelled") and (amount := figures.value(play, frame["card"], "incite")):
        play.call("threat", card="main", amount=amount)


def _when_revealed(play: Play, frame: Frame) -> None:
    if not frame.get("cancelled"):
        scopes.resolve_all(play, frame["card"], "revealed", frame["player"])


def _clear_away(play: Play, frame: Frame) -> None:
    if frame["card"] in play.piles["resolving"]:
        zones.discard(play, frame["card"])
    if frame.get("replaced"):
        frame["at"] = ""
        return
    frame.setdefault("after", []).append(_happening(frame))
    play.call("quickstrike", card=frame["card"])


def _clear_if_empty(play: Play, frame: Frame) -> None:
    threat.defeat_if_clear(play, frame["card"])


def _surge(play: Play, frame: Frame) -> None:
    frame["peril"] = False
    if frame["surge"] and not frame.get("cancelled") and not play.position.halted:
        play.tell("surge", "{card} surges.", card=frame["card"])
        play.call("reveal", player=frame["player"])


procedure(
    "reveal",
    _turn_up,
    _put_in_place,
    _interrupts,
    _incite,
    _when_revealed,
    _clear_away,
    respond_to_all,
    _clear_if_empty,
    _surge,
)
