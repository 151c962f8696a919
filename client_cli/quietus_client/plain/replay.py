"""Stepping through a recording line by line."""

import re

from quietus_client.failure import Failure
from quietus_client.plain.console import ask, on_terminal
from quietus_client.plain.narrator import tell_events
from quietus_client.recording import Recording
from quietus_client.sdk.notices import Update
from quietus_client.table import wording
from quietus_client.table.drawing import draw_table
from quietus_client.table.timeline import Timeline, bots_move
from quietus_client.text import safe

_KEYS = "Enter steps on; or type back, first, last, a number, round N, or quit."


def replay(recording: Recording) -> None:
    """Step by step on a terminal. Anywhere else, the whole story and the last position."""
    if on_terminal():
        _step_through(recording)
        return
    for index, update in enumerate(recording):
        if move := bots_move(recording, index):
            print(safe(f"> {move}"))
        if told := tell_events(update.events, update.view):
            print(told)
    _show_position(recording[-1])


def show(recording: Recording, number: int) -> None:
    """One update, counted from 1, and the position that it left."""
    if not 1 <= number <= len(recording):
        raise Failure(f"This game has the updates 1 to {len(recording)}.")
    print(f"Update {number} of {len(recording)}")
    if move := bots_move(recording, number - 1):
        print(safe(f"> {move}"))
    print(tell_events(recording[number - 1].events, recording[number - 1].view))
    _show_position(recording[number - 1])


def _show_position(update: Update) -> None:
    try:
        print(draw_table(update.view, secrets=True), safe(wording.status(update.view)), sep="\n")
    except (LookupError, TypeError, ValueError, AttributeError):
        raise Failure(f"The position at update {update.seq} is damaged.") from None


def _step_through(recording: Recording) -> None:
    print(_KEYS)
    number, timeline = 1, Timeline(recording)
    while True:
        show(recording, number)
        while (wanted := _next_wanted(number, timeline)) == number:
            print(f"This is update {number} of {len(recording)}. {_KEYS}")
        if wanted is None:
            return
        number = wanted


def _next_wanted(number: int, timeline: Timeline) -> int | None:
    last = len(timeline.recording)
    if (word := ask("> ")) is None:
        return None
    if wanted := re.fullmatch(r"(?:r|round|turn) *(\d{1,9})", word):
        start = timeline.round_start(int(wanted[1]))
        return number if start is None else timeline.stops[start] + 1
    if word.isdecimal() and len(word) < 10:
        return max(1, min(last, int(word)))
    steps = {"next": min(last, number + 1), "back": max(1, number - 1), "first": 1, "last": last}
    meant = [to for name, to in (*steps.items(), ("quit", None)) if name.startswith(word)]
    return meant[0] if meant else number
