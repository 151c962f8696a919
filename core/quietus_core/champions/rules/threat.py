"""Threat, and the main scheme's stages."""

from quietus_core.champions.abilities import scopes
from quietus_core.champions.cards.face import SCHEMES
from quietus_core.champions.rules import damage, figures, zones
from quietus_core.champions.rules.happenings import interrupt, respond, trigger
from quietus_core.champions.rules.play import Play, procedure
from quietus_core.champions.rules.state import Frame


def why_not_removable(play: Play, card: str, thwarter: str = "") -> str:
    """Why no threat can come off a card, by a thwart if there is a `thwarter`; or nothing."""
    if card not in play.pieces or play.face(card).type not in SCHEMES:
        return f"{play.name(card)} is not a scheme in play."
    if not play.pieces[card].threat:
        return f"{play.name(card)} has no threat."
    if figures.value(play, card, "locked"):
        return f"Threat cannot be removed from {play.name(card)}."
    if card != "main":
        return ""
    for other in play.pieces:
        if play.face(other).numbers.get("crisis"):
            return f"{play.name(other)} is a crisis: no threat can come off the main scheme."
    for minion in play.engaged(play.controller(thwarter)) if thwarter else ():
        if figures.value(play, minion, "patrol"):
            return f"{play.name(minion)} patrols: you cannot thwart the main scheme."
    return ""


def remove(play: Play, card: str, amount: int, source: str, by: str, into: int = 0) -> None:
    piece = play.pieces[card]
    removed = min(amount, piece.threat)
    piece.threat -= removed
    if role := play.controller(by):
        play.count(f"thwarted {role}", removed)
    facts = {"card": card, "amount": removed, "by": by, "total": piece.threat}
    play.tell("threat_removed", "{amount} threat comes off {card}.", False, **facts)
    if not piece.threat and card != "main":
        damage.defeat(play, card, source=source, by=by, into=into)


def _being_placed(play: Play, frame: Frame) -> None:
    if frame["amount"] > 0:
        happening = trigger("would_threat", frame["card"], amount=frame["amount"])
        interrupt(play, frame, happening)


def _place(play: Play, frame: Frame) -> None:
    card, amount = frame["card"], frame["amount"]
    if amount <= 0 or frame.get("replaced") or card not in play.pieces:
        return
    piece = play.pieces[card]
    piece.threat += amount
    report = play.frame(frame.get("report", 0))
    report["placed"] = report.get("placed", 0) + amount
    play.count("threat main" if card == "main" else "threat", amount)
    play.tell(
        "threat", "{amount} threat goes on {card}.", card=card, amount=amount, total=piece.threat
    )
    if card != "main" or not advance_if_complete(play):
        step_one = frame.get("step_one", False)
        respond(play, [trigger("threat", card, amount=amount, step_one=step_one)])


procedure("threat", _being_placed, _place)


def advance_if_complete(play: Play) -> bool:
    position, main = play.position, play.pieces["main"]
    if not 0 < figures.value(play, "main", "threat") <= main.threat:
        return False
    play.count("completed", 1)
    play.tell("completed", "{card} is complete.", card="main")
    if not position.schemes or figures.value(play, "main", "final_stage"):
        villain, scheme = play.name("villain"), play.name("main")
        play.end("lost", f"{villain} completes {scheme} in round {position.round}.")
        return True
    position.past.append(main.face)
    main.threat, main.counters = 0, 0
    for card in [card for card, piece in play.pieces.items() if piece.on == "main"]:
        zones.discard(play, card)
    play.call("main_scheme", sides=position.schemes.pop(0))
    return True


def _side_a(play: Play, frame: Frame) -> None:
    if len(frame["sides"]) > 1:
        play.pieces["main"].face = frame["sides"][0]
        play.changed()
        for kind in ("setup", "revealed"):
            scopes.resolve_all(play, "main", kind, play.position.first)


def _side_b(play: Play, frame: Frame) -> None:
    play.pieces["main"].face = frame["sides"][-1]
    play.changed()
    play.call("reveal", card="main", player=play.position.first)


def _check_limit(play: Play, frame: Frame) -> None:
    advance_if_complete(play)


procedure("main_scheme", _side_a, _side_b, _check_limit)
