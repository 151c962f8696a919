"""Announces what happens, so that abilities can interrupt it or respond to it.

A trigger is plain data: its `kind`, its `subject`, any `objects`, the `player` concerned, and
whatever else is true of it.
"""

from typing import Any

from quietus_core.champions.rules.play import Play
from quietus_core.champions.rules.state import Frame


def trigger(kind: str, subject: str, *objects: str, **facts: Any) -> Frame:
    return {"kind": kind, "subject": subject, "objects": [*objects], **facts}


def interrupt(play: Play, frame: Frame, happening: Frame) -> None:
    """Open a window on what `frame` is about to do."""
    if ("interrupt", happening["kind"]) in play.content.heard:
        play.call("window", timing="interrupt", triggers=[happening | {"frame": frame["n"]}])


def respond(play: Play, happenings: list[Frame], into: int = 0) -> None:
    """Open a window of responses, or leave them to the procedure `into`, which opens one later."""
    heard = []
    for each in happenings:
        if ("response", each["kind"]) in play.content.heard:
            heard.append(each)
    if heard and into and (collector := play.frame(into)):
        collector.setdefault("after", []).extend(heard)
    elif heard:
        play.call("window", timing="response", triggers=heard)


def announce(play: Play, frame: Frame, happening: Frame) -> None:
    """Open both windows on a moment of the round, at which the rules themselves do nothing."""
    interrupt(play, frame, happening)
    respond(play, [happening])


def respond_to_all(play: Play, frame: Frame) -> None:
    if after := frame.pop("after", None):
        respond(play, after, frame.get("into", 0))
