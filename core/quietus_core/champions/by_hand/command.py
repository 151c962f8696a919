"""Reads a `manual` command, checks it, logs it and carries it out."""

from itertools import product
from typing import Any

from quietus_core.champions.by_hand import changes, moves, stops
from quietus_core.champions.by_hand.edit import MOST, WORDS, Edit, domain, worded
from quietus_core.champions.rules import naming
from quietus_core.champions.rules.naming import Command
from quietus_core.champions.rules.play import Play, illegal, listed
from quietus_core.game import Role

EDITS = {
    edit.verb: edit
    for edit in (
        *changes.OF_INTERRUPTS,
        *changes.OF_CARDS,
        *moves.OF_CARDS,
        *changes.OF_CHARACTERS,
        *changes.OF_PLAYERS,
        *moves.OF_DECKS,
    )
}

_EXPECTED = {
    "CARD": "a card that you can see",
    "TARGET": "a card in play",
    "PLAYER": "a player in the game",
    "DECK": "a player in the game, or encounter",
}


def why_closed(play: Play, role: Role) -> str:
    if play.position.ending:
        return "The game is over."
    if stops.unread_cards(play, role):
        return ""
    if role not in play.pieces:
        return "You are out of the game."
    return "Things are done by hand only while a card that the game cannot read is in play."


def carry_out(play: Play, role: Role, command: Command) -> None:
    """Any open decision is asked again afterwards, as things then stand."""
    if why := why_closed(play, role):
        raise illegal(why)
    edit, words = _read(play, role, command)
    _log(play, role, edit, words)
    if (stop := stops.open_stop(play)) and role not in stop.setdefault("helpers", []):
        stop["helpers"].append(role)
    edit.do(play, role, *words)
    play.position.question = None


def _read(play: Play, role: Role, command: Command) -> tuple[Edit, tuple[Any, ...]]:
    verb, *given = command.words or [""]
    if not (edit := EDITS.get(verb)):
        raise illegal(f"After manual, write one of: {', '.join(sorted(EDITS))}.")
    command.only(edit.usage, len(edit.kinds) + 1, len(edit.kinds) + 1)
    meanings = [_meanings(play, role, *each) for each in zip(edit.kinds, given, strict=True)]
    readings = list(product(*meanings))
    words = next((each for each in readings if not edit.why(play, role, *each)), None)
    if words is None:
        raise illegal(edit.why(play, role, *readings[0]))
    if edit.most:
        words = (*words[:-1], min(words[-1], edit.most(play, role, *words[:-1])))
    return edit, words


def _meanings(play: Play, role: Role, kind: str, word: str) -> list[Any]:
    if kind == "N":
        if not (word.isascii() and word.isdigit() and len(word) < 9 and 0 < int(word) <= MOST):
            raise illegal(f"{naming.quoted(word)} is not a number from 1 to {MOST}.")
        return [int(word)]
    if not (found := naming.matching(play, role, word, domain(play, role, kind))):
        expected = _EXPECTED.get(kind) or listed(list(WORDS[kind]), "or")
        raise illegal(f"{naming.quoted(word)} is not {expected}.")
    return found


def _log(play: Play, role: Role, edit: Edit, words: tuple[Any, ...]) -> None:
    said, card = worded(play, edit, words), {}
    reveals = edit.verb in moves.LOOKS
    if edit.veiled and edit.veiled(play, role, *words):
        said[0] = "a card"
    elif edit.kinds[:1] in (["CARD"], ["TARGET"]):
        # With open hands, everyone may already ask what a player is looking at.
        reveals |= play.content.closed and moves.is_unseen(play, words[0])
        card = {"card": words[0]}
    deed = edit.told.format(*said)
    play.tell("by_hand", "By hand, {player} {deed}.", reveals, player=role, deed=deed, **card)
