"""Damage, defeat and elimination."""

from quietus_core.champions.abilities import scopes
from quietus_core.champions.cards.face import CHARACTERS, SCHEMES
from quietus_core.champions.rules import figures, zones
from quietus_core.champions.rules.happenings import interrupt, respond, respond_to_all, trigger
from quietus_core.champions.rules.play import Play, procedure
from quietus_core.champions.rules.state import PLAYER_ZONES, Frame
from quietus_core.game import Role

_CAUSES = ("attack", "consequential")


def can_take(play: Play, card: str, source: str) -> bool:
    """A card that is no character only holds the damage."""
    if card not in play.pieces or play.face(card).type in SCHEMES:
        return False
    return not figures.value(play, card, "immune", harmer=source)


def heal(play: Play, card: str, amount: int) -> int:
    piece = play.pieces[card]
    if healed := min(amount, piece.damage):
        piece.damage -= healed
        play.tell("heal", "{card} heals {amount} damage.", card=card, amount=healed)
    return healed


def retaliate(play: Play, attacked: str, attacker: str, into: int) -> None:
    if figures.value(play, attacker, "ignores retaliate"):
        return
    if attacked in play.pieces and (amount := figures.value(play, attacked, "retaliate")):
        play.tell("retaliate", "{card} retaliates.", card=attacked, target=attacker)
        play.call("damage", card=attacker, amount=amount, source=attacked, by=attacked, into=into)


def can_be_defeated(play: Play, card: str, source: str) -> bool:
    proof = figures.is_permanent(play, card, source) or figures.is_barred(play, card, "be defeated")
    return not (proof or play.pieces[card].dying)


def defeat(play: Play, card: str, **how: object) -> None:
    piece = play.pieces[card]
    if can_be_defeated(play, card, str(how.get("source", ""))):
        piece.dying = True
        play.call("defeat", card=card, **how)


# Damage has a `card`, an `amount`, a `source` card and whom it is `by`. It may be part of an
# `attack`, with `keywords`. The procedure `report` learns whom it struck, damaged and defeated.


def _stopped(play: Play, frame: Frame) -> bool:
    gone = frame["card"] not in play.pieces
    if stopped := frame["amount"] <= 0 or frame.get("replaced", False) or gone:
        frame["at"] = ""
    return bool(stopped)


def _happening(play: Play, frame: Frame, kind: str) -> Frame:
    return trigger(
        kind,
        frame["card"],
        frame["by"],
        player=play.controller(frame["card"]),
        amount=frame["amount"],
        attack=frame.get("attack", False),
        consequential=frame.get("consequential", False),
    )


def _note(play: Play, frame: Frame, what: str) -> None:
    play.frame(frame.get("report", 0)).setdefault(what, []).append(frame["card"])


def _interrupt(play: Play, frame: Frame, kind: str) -> None:
    if ("interrupt", kind) in play.content.heard and not frame.get("firm"):
        interrupt(play, frame, _happening(play, frame, kind))


def _being_dealt(play: Play, frame: Frame) -> None:
    if _stopped(play, frame):
        return
    if can_take(play, frame["card"], frame["source"]):
        _interrupt(play, frame, "would_deal")
    else:
        play.tell("prevent", "{card} cannot take this damage.", card=frame["card"])
        frame["at"] = ""


def _tough(play: Play, frame: Frame) -> None:
    if _stopped(play, frame):
        return
    _note(play, frame, "dealt_to")
    report = play.frame(frame.get("report", 0))
    report["dealt"] = report.get("dealt", 0) + frame["amount"]
    if frame.get("attack"):
        frame["amount"] += figures.value(play, frame["card"], "frailty")
        frame["amount"] -= figures.value(play, frame["card"], "armour")
        if _stopped(play, frame):
            return
    was_tough = figures.spend_status(play, frame["card"], "tough")
    if was_tough and "piercing" not in frame.get("keywords", ()):
        text = "Being tough spares {card} {amount} damage."
        play.tell("prevent", text, card=frame["card"], amount=frame["amount"])
        frame["at"] = ""
    else:
        _interrupt(play, frame, "damage")


def _place(play: Play, frame: Frame) -> None:
    if _stopped(play, frame):
        return
    card, amount, by = frame["card"], frame["amount"], frame["by"]
    surplus, piece = amount - figures.remaining(play, card), play.pieces[card]
    piece.damage += amount
    play.count(f"taken {card}" if card in play.position.players else "taken", amount)
    if not play.controller(card) and (dealer := play.controller(by)):
        play.count(f"damage {dealer}", amount)
    facts = {"card": card, "amount": amount, "by": by, "total": piece.damage}
    play.tell("damage", "{card} takes {amount} damage.", **facts)
    _note(play, frame, "damaged")
    frame["after"] = [_happening(play, frame, "damage")]
    mortal = play.face(card).type in CHARACTERS
    outcome = {"taken": amount, "excess": max(surplus, 0) * mortal}
    scopes.report(play.frame(frame.get("report", -1)), outcome)
    if surplus >= 0 and mortal:
        heirs = {"minion": "villain", "ally": piece.player}
        frame["surplus"], frame["heir"] = surplus, heirs.get(play.face(card).type, "")
        how = {"source": frame["source"], "by": by, "report": frame.get("report", 0)}
        causes = {key: True for key in _CAUSES if frame.get(key)}
        defeat(play, card, into=frame["n"], **how, **causes)


def _overkill(play: Play, frame: Frame) -> None:
    spills = "overkill" in frame.get("keywords", ()) and frame.get("heir") and frame["surplus"]
    if spills and frame["card"] not in play.pieces:
        same = {key: frame[key] for key in ("source", "by", "attack", "report")}
        play.call("damage", card=frame["heir"], amount=frame["surplus"], into=frame["n"], **same)


procedure("damage", _being_dealt, _tough, _place, _overkill, respond_to_all)


def _deal_each(play: Play, frame: Frame) -> None:
    for card in frame["cards"]:
        play.call("damage", card=card, into=frame["n"], **frame["damage"])


procedure("damage_all", _deal_each, respond_to_all)


def _spared(play: Play, frame: Frame) -> bool:
    piece = play.pieces.get(frame["card"])
    if piece and not frame.get("replaced"):
        return False
    if piece:
        piece.dying = False
    frame["at"] = ""
    return True


def _would_be_defeated(play: Play, frame: Frame) -> None:
    if not _spared(play, frame):
        interrupt(play, frame, trigger("would_defeat", frame["card"]))


def _is_defeated(play: Play, frame: Frame) -> None:
    if not _spared(play, frame):
        play.tell("defeat", "{card} is defeated.", card=frame["card"])
        interrupt(play, frame, _defeat(play, frame))


def _defeat(play: Play, frame: Frame) -> Frame:
    causes = {key: True for key in _CAUSES if key in frame}
    return trigger("defeated", frame["card"], player=_defeater(play, frame), **causes)


def _defeater(play: Play, frame: Frame) -> Role:
    return play.controller(frame["by"]) if frame.get("by") else ""


def _when_defeated(play: Play, frame: Frame) -> None:
    """A card that an interrupt took elsewhere has been defeated all the same."""
    if not (frame.get("replaced") and _spared(play, frame)):
        card, role = frame["card"], play.controller(frame["card"]) or play.addressee()
        scopes.resolve_all(play, card, "defeated", role, defeater=_defeater(play, frame))


def _leave(play: Play, frame: Frame) -> None:
    card, by = frame["card"], frame.get("by", "")
    _note(play, frame, "defeated")
    frame["after"] = [_defeat(play, frame)]
    if by:
        frame["after"].append(trigger("defeats", by, card, player=play.controller(by)))
    if card == "villain":
        _next_stage(play)
    elif card in play.position.players:
        _eliminate(play, card)
    elif card in play.pieces and play.pieces[card].dying:
        if under := play.pieces[card].under:
            play.tell("discard", "Face-down cards are discarded: {cards}.", True, cards=list(under))
        zones.retire(play, card)


procedure("defeat", _would_be_defeated, _is_defeated, _when_defeated, _leave, respond_to_all)


def _next_stage(play: Play) -> None:
    position, villain = play.position, play.pieces["villain"]
    if not position.stages:
        play.end("won", f"{play.name('villain')} is defeated in round {position.round}.")
        return
    position.past.append(villain.face)
    faces, stage = play.content.faces, position.stages.pop(0)
    # A villain of two sides goes on with the side that is up.
    sides = (code for code in (stage, faces[stage].back) if code in faces)
    same = (code for code in sides if faces[code].title == play.face("villain").title)
    villain.face, villain.damage, villain.dying = next(same, stage), 0, False
    play.changed()
    play.call("reveal", card="villain", player=position.first)


def _eliminate(play: Play, role: Role) -> None:
    position, others = play.position, play.order(role)[1:]
    play.tell("eliminated", "{player} is out of the game.", player=role)
    minions = play.engaged(role)
    zones.lift(play, role)
    for card, piece in list(play.pieces.items()):
        held = piece.player == role and card not in minions
        if card in play.pieces and (held or play.owner(card) == role):
            zones.discard(play, card)
    for zone in PLAYER_ZONES:
        for card in list(play.pile(role, zone)):
            if zone == "facedown":
                play.tell("discard", "{cards} is discarded unseen.", True, cards=[card])
                zones.discard(play, card)
            else:
                zones.move(play, card, "removed")
    if not others:
        play.end(
            "lost", f"Every hero has fallen to {play.name('villain')} by round {position.round}."
        )
        return
    if position.first == role:
        position.first = others[0]
    for minion in minions:
        play.pieces[minion].player, play.pieces[minion].engaged = others[0], play.next_serial()
        play.changed()
        play.tell("engage", "{card} engages {player}.", card=minion, player=others[0])
        play.call("quickstrike", card=minion)
    respond(play, [trigger("engage", minion, others[0], player=others[0]) for minion in minions])
