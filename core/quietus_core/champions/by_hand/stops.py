"""The stop for an unread line, the stop for a look at hidden cards, and who may act by hand.

The rules cannot tell a person from a bot. So a stop goes round the table, bots pass it on, and the
first person that it reaches can carry it out.
"""

from quietus_core.champions.rules.play import Play, procedure
from quietus_core.champions.rules.state import Frame
from quietus_core.game import Role

STOPS, SKIPS = "by hand", "skipped"
"""Keys of the tally."""


def unread_cards(play: Play, role: Role) -> list[str]:
    """The cards for whose sake a player may act by hand. A resource card works from the hand."""
    stopped = [frame["source"] for frame in play.position.stack if frame["do"] == "by_hand"]
    if role not in play.pieces and not _is_asked(play, role):
        return []
    held = (card for card in play.pile(role, "hand") if play.face(card).type == "resource")
    active = (*play.pieces, *play.piles["resolving"], *held)
    looks = [frame["for"] for frame in [look_of(play, role)] if frame]
    unread = (card for card in active if play.face(card).unread)
    return [] if play.position.ending else list(dict.fromkeys([*stopped, *unread, *looks]))


def _is_asked(play: Play, role: Role) -> bool:
    return bool(play.position.question and role in play.position.question.roles)


def open_stop(play: Play) -> Frame:
    """The line being carried out, which is empty if there is none."""
    return play.nearest("by_hand")


def still_to_ask(play: Play, frame: Frame) -> list[Role]:
    """From the line's own player on. The eliminated come last, since the rest may all be bots."""
    playing = play.order(frame["player"])
    out = [role for role in play.content.roles if role not in playing]
    return [role for role in (*playing, *out) if role not in frame.get("passed", ())]


def default(play: Play, role: Role) -> str:
    """Whoever has made a start has finished, and anyone else leaves the line to the others."""
    frame = play.position.stack[-1]
    return "done" if frame["do"] == "look" or role in frame.get("helpers", ()) else "pass"


def _announce(play: Play, frame: Frame) -> None:
    play.count(STOPS, 1)
    text = "{card} must be carried out by hand: {line}"
    play.tell("unread", text, card=frame["source"], player=frame["player"], line=frame["line"])


def _carry_out(play: Play, frame: Frame) -> None:
    card, line, owner = frame["source"], frame["line"], frame["player"]
    if "answer" in frame:
        text = "{player} has carried out {card} by hand."
        play.tell("by_hand", text, player=frame["answer"][0], card=card)
    elif roles := still_to_ask(play, frame):
        whose = "" if roles[0] == owner else f" for {play.name(owner)}"
        text = f"Carry out {play.name(card)} by hand{whose}: {line}"
        play.ask(frame, "by_hand", roles[:1], text, source=card)
    elif not frame.get("helpers"):
        play.count(SKIPS, 1)
        text = "Nobody carries out {card}, so this is skipped: {line}"
        play.tell("skipped", text, card=card, line=line)


procedure("by_hand", _announce, _carry_out)


# A look is by a `player`, `for` an unread card, `into` an owner's deck or at what lies under a
# card. It shows the cards `seen`, or the `whole` deck with nothing of its order.


def look_of(play: Play, role: Role) -> Frame:
    """The look that a player is taking now, which is empty if there is none."""
    top = play.position.stack[-1] if play.position.stack else {}
    return top if top.get("do") == "look" and top["player"] == role else {}


def looked_at(play: Play, frame: Frame) -> list[str]:
    if "under" in frame:
        host = play.pieces.get(frame["under"])
        pile = host.under if host else []
    else:
        pile = play.pile(frame["into"], "deck")
    if frame.get("whole"):
        return sorted(pile)
    return [card for card in frame.get("seen", ()) if card in pile]


def _look(play: Play, frame: Frame) -> None:
    if "answer" not in frame and (cards := looked_at(play, frame)):
        text = "Move any of the cards that you are looking at, until you are done."
        play.ask(frame, "look", [frame["player"]], text, options=cards, secret=True)


procedure("look", _look)
