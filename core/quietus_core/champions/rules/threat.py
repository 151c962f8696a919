"""Threat, and the main scheme's stages."""

from collections.abc import Container

from quietus_core.champions.abilities import scopes
from quietus_core.champions.cards.face import SCHEMES, SIDE_SCHEMES
from quietus_core.champions.rules import damage, figures, zones
from quietus_core.champions.rules.happenings import interrupt, respond, trigger
from quietus_core.champions.rules.play import Play, procedure
from quietus_core.champions.rules.state import Frame


def why_not_removable(
    play: Play, card: str, thwarter: str = "", ignored: Container[str] = ()
) -> str:
    """Why no threat can come off a card, by a thwart if there is a `thwarter`; or nothing."""
    if card not in play.pieces or play.face(card).type not in SCHEMES:
        return f"{play.name(card)} is not a scheme in play."
    if not play.pieces[card].threat:
        return f"{play.name(card)} has no threat."
    if figures.value(play, card, "locked"):
        return f"Threat cannot be removed from {play.name(card)}."
    if thwarter and (
        figures.is_barred(play, thwarter, "thwart", card)
        or figures.is_barred(play, card, "be thwarted")
    ):
        return f"{play.name(thwarter)} cannot thwart {play.name(card)}."
    if card != "main":
        return ""

    def heeded(word: str) -> bool:
        return word not in ignored and not (
            thwarter and figures.value(play, thwarter, f"ignores {word}")
        )

    for other in figures.showing(play, "crisis"):
        if heeded("crisis"):
            return f"{play.name(other)} is a crisis: no threat can come off the main scheme."
    for minion in play.engaged(play.controller(thwarter)) if thwarter else ():
        if figures.value(play, minion, "patrol") and heeded("patrol"):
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
    if not piece.threat:
        respond(play, [trigger("cleared", card, player=role)], into)
        defeat_if_clear(play, card, source=source, by=by, into=into)


def defeat_if_clear(play: Play, card: str, **how: object) -> None:
    if (
        card in play.pieces
        and play.face(card).type in SIDE_SCHEMES
        and not play.pieces[card].threat
    ):
        damage.defeat(play, card, **how)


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


def _is_complete(play: Play) -> bool:
    return 0 < figures.value(play, "main", "threat") <= play.pieces["main"].threat


def advance_if_complete(play: Play) -> bool:
    if complete := _is_complete(play) and not play.nearest("completion"):
        play.call("completion")
    return complete


def _would_be_completed(play: Play, frame: Frame) -> None:
    interrupt(play, frame, trigger("would_complete", "main"))


def _when_completed(play: Play, frame: Frame) -> None:
    if frame.get("replaced") or not _is_complete(play):
        frame["at"] = ""
        return
    play.count("completed", 1)
    play.tell("completed", "{card} is complete.", card="main")
    scopes.resolve_all(play, "main", "completed", play.position.first)


def _clear_stage(play: Play) -> None:
    main = play.pieces["main"]
    play.position.past.append(main.face)
    main.threat, main.counters, main.kinds = 0, 0, {}
    for card in [card for card, piece in play.pieces.items() if piece.on == "main"]:
        zones.discard(play, card)


def stages_until(play: Play, stage: str) -> int:
    """How far ahead a stage such as "2a" is, or else the next one; 0 if it is not to come."""
    ahead = (play.content.faces[sides[-1]].stage for sides in play.position.schemes)
    wanted = stage.rstrip("a")
    return next((n for n, each in enumerate(ahead, 1) if wanted in ("", each.rstrip("ABab"))), 0)


def advance(play: Play, stage: str) -> None:
    """Go on to a later stage by a card's effect, which completes nothing."""
    schemes, count = play.position.schemes, stages_until(play, stage)
    _clear_stage(play)
    play.call("main_scheme", sides=schemes[count - 1])
    del schemes[:count]


def _advance(play: Play, frame: Frame) -> None:
    position = play.position
    if not position.schemes or figures.value(play, "main", "final_stage"):
        villain, scheme = play.name("villain"), play.name("main")
        play.end("lost", f"{villain} completes {scheme} in round {position.round}.")
        return
    _clear_stage(play)
    # The next stage takes this procedure's place, so that it can be completed in its turn.
    frame.update(do="main_scheme", at="side_a", sides=position.schemes.pop(0))


procedure("completion", _would_be_completed, _when_completed, _advance)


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
